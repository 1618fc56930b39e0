"""Optimisers whose step is one generated kernel over all their parameters."""

from .training.optim.adamw import AdamW
from .training.optim.define import _blank, define  # noqa: F401

define.__module__ = __name__

__all__ = ["AdamW", "define"]
