"""Optimisers whose step is a formula over lists of tensors."""
