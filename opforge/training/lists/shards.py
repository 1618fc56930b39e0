"""DTensors, without importing them."""

from __future__ import annotations

import sys
from typing import Any


def distributed() -> Any:
    """The module of DTensor. None until the user's code has imported it."""
    return sys.modules.get("torch.distributed.tensor")


def sharded_type() -> Any:
    """For `isinstance`."""
    return getattr(distributed(), "DTensor", ())


def divided(x: Any) -> list[int]:
    """The dimensions of its mesh along which ranks hold different parts of x."""
    return [d for d, p in enumerate(x.placements) if not (p.is_replicate() or p.is_partial())]
