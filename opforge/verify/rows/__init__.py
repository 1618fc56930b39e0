"""Checks of row formulas: the same torch code in float64, with a running error bound."""
