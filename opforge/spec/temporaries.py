"""In-place methods in a formula. They may write to a temporary that has no other name."""

from __future__ import annotations

import weakref
from typing import Any

import torch

from . import dtypes, registry
from .errors import DtypeError, SpecError
from .stand_in import InFormula


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_VIEWS = _names(
    "__getitem__ broadcast_tensors chunk contiguous detach dropout expand_as flatten narrow "
    "reshape reshape_as resolve_conj resolve_neg select split split_with_sizes squeeze unbind "
    "unflatten unsqueeze view view_as positive real imag conj conj_physical permute transpose t T "
    "mT H mH adjoint movedim moveaxis swapaxes swapdims expand broadcast_to diagonal unfold ravel "
    "view_as_real view_as_complex"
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


def written(name: str, target: Any, result: Any) -> Any:
    """`target`, which from now on holds `result`."""
    views = getattr(target, "_views", None) if isinstance(target, InFormula) else None
    if views is None or not target.is_tensor:
        raise SpecError(
            f"`{name}` writes in place to an input, which a formula cannot; use "
            f"`{name.removesuffix('_')}` with no `inplace=`, or `clone()` first"
        )
    if any(view() is not None and view() is not target for view in views) and result is not target:
        raise SpecError(f"`{name}` writes in place to a tensor that has a view; `clone()` it first")
    if not torch.can_cast(result.dtype, target.dtype):
        raise DtypeError(
            f"`{name}` cannot write {dtypes.name_of(result.dtype)} over "
            f"{dtypes.name_of(target.dtype)}; cast the tensor first"
        )
    target.become(result if result.dtype is target.dtype else result.to(target.dtype))
    return target
