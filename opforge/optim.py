"""Optimisers whose update is one generated kernel per parameter."""

from .integration.optim import AdamW

__all__ = ["AdamW"]
