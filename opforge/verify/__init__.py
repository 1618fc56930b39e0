"""Checking kernels against independent references."""
