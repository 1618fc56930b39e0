"""Ops inside torch's own machinery."""
