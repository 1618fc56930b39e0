"""The private torch API that `fuse` and the back end both rely on."""

from __future__ import annotations

import ctypes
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


class TwisterState(ctypes.Structure):
    """The start of what the CPU generator's `get_state` gives."""

    _WORDS = 624
    _fields_ = (
        ("seed", ctypes.c_uint64),
        ("left", ctypes.c_int32),
        ("seeded", ctypes.c_int32),
        ("next", ctypes.c_uint64),
        ("words", ctypes.c_uint64 * _WORDS),
    )

    @property
    def used(self) -> int:
        """How many of the words are spent."""
        return self._WORDS if self.left == 1 else self.next

    @used.setter
    def used(self, count: int) -> None:
        self.left, self.next = self._WORDS + 1 - count, count
