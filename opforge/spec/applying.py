"""Seeing calls of `torch.autograd.Function.apply`, for which torch has no hook."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

import torch

# `Function.apply` ends in `super().apply`, so this also sees `f = Mine.apply` from long ago.
_BASE: Any = torch.autograd.Function.__mro__[1]
_lock = threading.Lock()
_watchers: list[None] = []


class _Current(threading.local):
    handler: Callable[..., Any] | None = None


_current = _Current()


def unwatched(function: Any, *args: Any, **kwargs: Any) -> Any:
    """What torch does for `function.apply(...)`."""
    return super(_BASE, function).apply(*args, **kwargs)


def _apply(function: Any, *args: Any, **kwargs: Any) -> Any:
    return (_current.handler or unwatched)(function, *args, **kwargs)


@contextlib.contextmanager
def watching(handler: Callable[..., Any]) -> Iterator[None]:
    """In this thread, `function.apply(...)` gives `handler(function, ...)`."""
    with _lock:
        if not _watchers:
            _BASE.apply = classmethod(_apply)
        _watchers.append(None)
    outer, _current.handler = _current.handler, handler
    try:
        yield
    finally:
        _current.handler = outer
        with _lock:
            _watchers.pop()
            if not _watchers:
                del _BASE.apply
