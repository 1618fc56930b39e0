"""The private torch API that `fuse` and the back end both rely on."""

from __future__ import annotations

from typing import Any

import torch


def schema(function: Any) -> Any:
    """An operator's schema; None for any other callable."""
    return getattr(function, "_schema", None)


def example_size(size: Any) -> int | None:
    """The value that a size had while it was traced, with no guard. None if it depends on data."""
    if not isinstance(size, torch.SymInt):
        return size
    return size.node.hint
