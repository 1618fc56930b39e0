"""Checking kernels that are compiled for a GPU and not run."""
