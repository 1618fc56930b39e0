"""Seeing calls of `torch.autograd.Function.apply`, for which torch has no hook."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

import torch

_BASE: Any = torch.autograd.Function.__mro__[1]
_OWN = vars(torch.autograd.Function)["apply"]
SEES_ALL = isinstance(_OWN, classmethod)
"""Up to torch 2.13 it ends in `super().apply`, where even a stored `f = Mine.apply` is seen."""
_OWNER: Any = _BASE if SEES_ALL else torch.autograd.Function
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
            _OWNER.apply = classmethod(_apply)
        _watchers.append(None)
    outer, _current.handler = _current.handler, handler
    try:
        yield
    finally:
        _current.handler = outer
        with _lock:
            _watchers.pop()
            if not _watchers and SEES_ALL:
                del _OWNER.apply
            elif not _watchers:
                _OWNER.apply = _OWN


def telling_unseen() -> contextlib.AbstractContextManager[Any]:
    """Turns forward mode on, which torch turns off while it runs a Function itself."""
    if SEES_ALL:
        return contextlib.nullcontext()
    return torch.autograd.forward_ad._set_fwd_grad_enabled(True)


def is_running_unseen() -> bool:
    """Within `telling_unseen`."""
    return not torch._C._is_fwd_grad_enabled()
