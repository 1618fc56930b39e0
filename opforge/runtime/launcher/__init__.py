"""Repeating a call natively, once Python has planned it."""
