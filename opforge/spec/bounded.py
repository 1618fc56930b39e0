"""A table that cannot grow without end."""

from __future__ import annotations

import contextlib
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Bounded(dict[K, V]):
    """Once it is full, each new entry pushes the oldest out."""

    def __init__(self, most: int) -> None:
        self.most = most

    def __setitem__(self, key: K, value: V) -> None:
        super().__setitem__(key, value)
        with contextlib.suppress(RuntimeError, KeyError):  # another thread is at it too
            while len(self) > self.most:
                del self[next(iter(self))]
