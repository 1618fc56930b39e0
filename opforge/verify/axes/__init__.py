"""Checking an `OpSpec`: a formula along any dimensions, with products, windows and indices."""
