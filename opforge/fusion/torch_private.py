"""The private torch API that `fuse` and the back end both rely on."""

from __future__ import annotations

from typing import Any


def schema(function: Any) -> Any:
    """An operator's schema; None for any other callable."""
    return getattr(function, "_schema", None)
