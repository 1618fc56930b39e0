"""Letting a user's formula do what ordinary torch code does, where torch asks for real tensors."""

from __future__ import annotations

import contextlib
import inspect
import threading
from collections.abc import Iterator, Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch.overrides import TorchFunctionMode

from . import applying, registry
from .errors import SpecError
from .outside import Read
from .stand_in import InFormula

_MAKERS = (torch.tensor, torch.as_tensor, torch.scalar_tensor)


class _Made(threading.local):
    tensors: dict[int, torch.Tensor] | None = None
    """Those that the running formula made from numbers alone, by id."""


_made = _Made()


def is_constant(x: torch.Tensor) -> bool:
    """Whether the formula made it, as with `torch.tensor(0.5)`, so that nobody can change it."""
    return id(x) in (_made.tensors or ()) and x.dim() == 0 and not x.requires_grad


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
        if func in _MAKERS and args and isinstance(args[0], InFormula):
            return registry.SPELLINGS["as_tensor"](*args, **kwargs)
        if func is F.l1_loss:
            kwargs = {**kwargs, "weight": dropped_weight()}
        result = func(*args, **kwargs)
        if made is not None and type(result) is torch.Tensor:
            given = [x for arg in (*args, *kwargs.values()) for x in _items(arg)]
            tensors = [x for x in given if isinstance(x, torch.Tensor)]
            if not _draws(func) and all(id(x) in made for x in tensors):
                made[id(result)] = result
            else:
                made.pop(id(result), None)
        return result


def _items(x: Any) -> Any:
    return x if isinstance(x, tuple | list) else (x,)


def _draws(func: Any) -> bool:
    """Or may: a constant would repeat its one draw at every call."""
    name = getattr(func, "__name__", "")
    return func not in (*_MAKERS, torch.zeros, torch.ones, torch.full) and (
        name not in registry.SPELLINGS or name in registry.COMPOSITES or name in registry.RANDOM_OPS
    )


def _applied(function: Any, *args: Any, **kwargs: Any) -> Any:
    if any(isinstance(x, InFormula) for x in args):
        return registry.SPELLINGS["autograd.Function"](function, *args, **kwargs)
    return applying.unwatched(function, *args, **kwargs)


def _is_stored_apply(read: Read) -> bool:
    owner = getattr(read.value, "__self__", None)
    is_applied = inspect.isclass(owner) and issubclass(owner, torch.autograd.Function)
    return is_applied and read.value.__name__ == "apply" and not read.place.text.endswith(".apply")


def refuse_unseen(reads: Sequence[Read] = ()) -> None:
    """If torch itself is running a Function on traced values, or would for one of `reads`."""
    if applying.SEES_ALL or _made.tensors is None:
        return
    if applying.is_running_unseen() or any(map(_is_stored_apply, reads)):
        raise SpecError(
            "this torch hides an `autograd.Function` whose `apply` was stored under another name, "
            "so its backward would be lost; call it as `Mine.apply(...)`"
        )


@contextlib.contextmanager
def users_code() -> Iterator[None]:
    """Around code of a user's that is given traced values."""
    if _made.tensors is not None:
        yield
        return
    _made.tensors = {}
    try:
        with applying.watching(_applied), applying.telling_unseen(), _Constants():
            yield
    finally:
        _made.tensors = None
