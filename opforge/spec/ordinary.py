"""Letting a user's formula do what ordinary torch code does, where torch asks for real tensors."""

from __future__ import annotations

import builtins
import contextlib
import inspect
import os
import sys
import threading
from collections.abc import Iterator
from typing import Any

import torch
import torch.nn.functional as F
from torch.overrides import TorchFunctionMode

from . import applying, registry
from .stand_in import InFormula

_isinstance = isinstance
_LIBRARIES = tuple(
    os.path.dirname(path) + os.sep for path in (os.path.dirname(__file__), torch.__file__)
)
_MAKERS = (torch.tensor, torch.as_tensor, torch.scalar_tensor)
_lock = threading.Lock()
_running: list[None] = []


class _Made(threading.local):
    tensors: dict[int, torch.Tensor] | None = None
    """Those that the running formula made from numbers alone, by id."""


_made = _Made()


def is_constant(x: torch.Tensor) -> bool:
    """Whether the formula made it, as with `torch.tensor(0.5)`, so that nobody can change it."""
    return id(x) in (_made.tensors or ()) and x.dim() == 0 and not x.requires_grad


def _as_the_user_sees(x: Any, kinds: Any, /) -> bool:
    """`isinstance`. A `__class__` would also deceive torch's C++, which then reads wild memory."""
    if _isinstance(x, kinds):
        return True
    if not (_isinstance(x, InFormula) and x.is_tensor):
        return False
    caller = sys._getframe(1).f_code
    asks = caller is torch.is_tensor.__code__ or not caller.co_filename.startswith(_LIBRARIES)
    with contextlib.suppress(TypeError):
        return asks and issubclass(torch.Tensor, kinds)
    return False


def dropped_weight() -> Any:
    """The `weight` of the `F.l1_loss` that is running, which some versions of torch keep back.

    Each function mode calls it once more, so only an outer call may have the weight.
    """
    frame = inspect.currentframe()
    while frame is not None:
        if frame.f_code is F.l1_loss.__code__ and frame.f_locals["weight"] is not None:
            return frame.f_locals["weight"]
        frame = frame.f_back
    return None


class _Constants(TorchFunctionMode):
    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs, made = kwargs or {}, _made.tensors
        if func in _MAKERS and args and _isinstance(args[0], InFormula):
            return registry.SPELLINGS["as_tensor"](*args, **kwargs)
        if func is F.l1_loss:
            kwargs = {**kwargs, "weight": dropped_weight()}
        result = func(*args, **kwargs)
        if made is not None and type(result) is torch.Tensor:
            given = [x for arg in (*args, *kwargs.values()) for x in _items(arg)]
            tensors = [x for x in given if _isinstance(x, torch.Tensor)]
            if not _draws(func) and all(id(x) in made for x in tensors):
                made[id(result)] = result
            else:
                made.pop(id(result), None)
        return result


def _items(x: Any) -> Any:
    return x if _isinstance(x, tuple | list) else (x,)


def _draws(func: Any) -> bool:
    """Or may: a constant would repeat its one draw at every call."""
    name = getattr(func, "__name__", "")
    return func not in (*_MAKERS, torch.zeros, torch.ones, torch.full) and (
        name not in registry.SPELLINGS or name in registry.COMPOSITES or name in registry.RANDOM_OPS
    )


def _applied(function: Any, *args: Any, **kwargs: Any) -> Any:
    if any(_isinstance(x, InFormula) for x in args):
        return registry.SPELLINGS["autograd.Function"](function, *args, **kwargs)
    return applying.unwatched(function, *args, **kwargs)


@contextlib.contextmanager
def users_code() -> Iterator[None]:
    """Around code of a user's that is given traced values."""
    if _made.tensors is not None:
        yield
        return
    with _lock:
        builtins.isinstance = _as_the_user_sees  # type: ignore[assignment]
        _running.append(None)
    _made.tensors = {}
    try:
        with applying.watching(_applied), _Constants():
            yield
    finally:
        _made.tensors = None
        with _lock:
            _running.pop()
            if not _running:
                builtins.isinstance = _isinstance
