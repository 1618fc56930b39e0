"""Optimisers whose update is one generated kernel per parameter."""

from .frontend.optim import AdamW

__all__ = ["AdamW"]
