"""Writes in a formula. Each name of the tensor sees one, and its other views are outdated."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable
from typing import Any, NoReturn

import torch

from . import dtypes, registry
from .errors import DtypeError, SpecError
from .stand_in import ARITHMETIC, InFormula


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_VIEWS = _names(
    "__getitem__ broadcast_tensors chunk contiguous detach dropout expand_as flatten narrow "
    "reshape reshape_as resolve_conj resolve_neg select split split_with_sizes squeeze unbind "
    "unflatten unsqueeze view view_as positive real imag conj conj_physical permute transpose t T "
    "mT H mH adjoint movedim moveaxis swapaxes swapdims expand broadcast_to diagonal unfold ravel "
    "view_as_real view_as_complex einsum meshgrid"
)
_CASTS = _names("to type type_as bool byte char short int long half bfloat16 float double")


def noted(result: Any, name: str = "", source: Any = None) -> Any:
    """Notes that the result of `name` is new memory, or where torch gives a view, `source`'s."""
    for y in result if isinstance(result, tuple) else (result,):
        if isinstance(y, InFormula) and y is not source:
            is_view = name in _VIEWS or (name in _CASTS and y.dtype is getattr(source, "dtype", 0))
            y._views = getattr(source, "_views", None) if is_view else []
            if y._views is not None:
                y._views.append(weakref.ref(y))
    return result


def functional(name: str, kwargs: dict[str, Any]) -> str | None:
    """For a call that writes to its first argument, the name of the one that does not."""
    if kwargs.get("inplace"):
        return name
    is_method = name.endswith("_") and not name.endswith("__") and name not in registry.SPELLINGS
    tables = (registry.SPELLINGS, registry.ROW_SPELLINGS, registry.AXIS_SPELLINGS)
    known = any(name[:-1] in table for table in tables)
    return name[:-1] if is_method and known and name[:-1] not in _VIEWS else None


class _OfInput(list[Any]):
    """The `_views` of an input."""


def as_input(x: Any) -> Any:
    """What a user's function is given for x, so that its `+=` leaves the caller's alone."""
    if type(x) is tuple:
        return tuple(map(as_input, x))
    if not (isinstance(x, InFormula) and x.is_tensor):
        return x
    own = object.__new__(type(x))
    for kind in type(x).__mro__:
        for name in vars(kind).get("__slots__", ()):
            if not name.startswith("_"):
                setattr(own, name, getattr(x, name))
    own._views = _OfInput([weakref.ref(own)])
    return own


def _refuse_stale(self: Any) -> NoReturn:
    raise SpecError(
        "a write in place went to a tensor that has a view, which is read afterwards; `clone()` "
        "the tensor first, or write `y = y + 1` for `y += 1`"
    )


@functools.cache
def _stale(kind: type) -> type:
    """The class of a traced tensor that keeps its shape and dtype, but not its elements."""
    held = dict.fromkeys(("node", "pieces", "items", "source"), property(_refuse_stale))
    return type(kind.__name__, (kind,), {"__slots__": (), **held})


def _outdate(target: Any, kept: Any) -> None:
    views = [view() for view in getattr(target, "_views", None) or ()]
    for x in (target, *views):
        if x is not None and x is not kept:
            kind: Any = type(x)
            vars(object)["__class__"].__set__(x, _stale(kind))


def _write(target: Any, result: Any) -> Any:
    if result is not target:
        target.become(result if result.dtype is target.dtype else result.to(target.dtype))
        _outdate(target, target)
    return target


def written(name: str, target: Any, result: Any) -> Any:
    """`target`, which from now on holds `result`."""
    views = getattr(target, "_views", None) if isinstance(target, InFormula) else None
    if views is None or type(views) is _OfInput or not target.is_tensor:
        raise SpecError(
            f"`{name}` writes in place to an input, which a formula cannot; use "
            f"`{name.removesuffix('_')}` with no `inplace=`, or `clone()` first"
        )
    if not torch.can_cast(result.dtype, target.dtype):
        raise DtypeError(
            f"`{name}` cannot write {dtypes.name_of(result.dtype)} over "
            f"{dtypes.name_of(target.dtype)}; cast the tensor first"
        )
    return _write(target, result)


def _augmented(name: str) -> Callable[[Any, Any], Any]:
    """`+=` and its like. Where the tensor cannot hold the result, only this name gets it."""

    def method(self: Any, other: Any) -> Any:
        result = getattr(self, f"__{name}__")(other)
        if not self.is_tensor or result is NotImplemented:
            return result
        if torch.can_cast(result.dtype, self.dtype) and self.can_become(result):
            return _write(self, result)
        _outdate(self, None)
        return result

    return method


for _name in ARITHMETIC:
    setattr(InFormula, f"__i{_name}__", _augmented(_name))
