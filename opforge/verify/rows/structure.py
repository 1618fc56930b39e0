"""The estimates of the ops that are not pointwise: those that make, move or reduce elements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ...spec import dtypes
from ..bounds import floats
from . import rules
from .bounded import Bounded, eager_of, estimate_of, mapped, value_of
from .rules import Estimate

MOVES = rules.words("""
    alias as_strided cat clone constant_pad_nd detach diagonal expand flip gather index
    index_select lift_fresh narrow permute repeat reshape roll scatter select select_backward
    select_scatter slice slice_backward slice_scatter split split_with_sizes squeeze stack t
    transpose unbind unsqueeze scatter_add index_add index_put
""")
_POSITIONS = ("index", "indices")
FACTORIES = rules.words("""
    arange empty empty_like full full_like new_empty new_full new_ones new_zeros ones ones_like
    scalar_tensor zeros zeros_like
""")
EXTREMES = ("amax", "amin", "max", "min", "argmax", "argmin")


def made(name: str, func: Any, args: list[Any], kwargs: dict[str, Any], dtype: Any) -> Estimate:
    given = kwargs | {"dtype": dtypes.compute_dtype(dtype)}
    return Estimate(func(*mapped(eager_of, args), **mapped(eager_of, given)).to(rules.wide(dtype)))


def reinterpreted(name: str, func: Any, args: list[Any], kwargs: Any, dtype: Any) -> Estimate:
    x = args[0].estimate
    y = func(x.value.contiguous())
    return Estimate(y, x.margin.sum(-1) if y.is_complex() else x.margin[..., None].expand(y.shape))


def moved(name: str, func: Any, args: list[Any], kwargs: dict[str, Any], dtype: Any) -> Any:
    """Errors move as the values do. Where a position is in doubt, no bound follows."""
    names, doubts, inexact = [a.name for a in func._schema.arguments], list[Any](), False

    def value(x: Any) -> Any:
        return value_of(x).to(rules.wide(dtype)) if type(x) is Bounded else x

    def error(x: Any) -> Any:
        nonlocal inexact
        inexact |= type(x) is Bounded and x.estimate.error is not None
        return x.estimate.margin if type(x) is Bounded else x

    values, errors = [], []
    for parameter, x in zip(names, args, strict=False):
        if parameter in _POSITIONS:
            given = x if isinstance(x, list) else [x]
            doubts += [t.estimate.error for t in given if type(t) is Bounded]
        values.append(mapped(value_of if parameter in _POSITIONS else value, x))
        errors.append(
            values[-1]
            if parameter in _POSITIONS
            else 0
            if parameter == "value"
            else mapped(error, x)
        )
    y, doubts = func(*values, **kwargs), [doubt for doubt in doubts if doubt is not None]
    if not isinstance(y, Tensor):
        moved = func(*errors, **kwargs) if inexact else [None] * len(y)
        return list(map(Estimate, y, moved))
    found: Any = func(*errors, **kwargs) if inexact or doubts else None
    for doubt in doubts:
        along_rows = name == "gather" or name.startswith("scatter")
        found = found + (doubt.sum(args[1], keepdim=True) if along_rows else doubt.sum())
    return Estimate(y, found)


def reduced(name: str, func: Any, args: list[Any], kwargs: dict[str, Any], dtype: Any) -> Any:
    x, rest = args[0].estimate, args[1:]
    if kwargs.get("dtype") not in (None, args[0].dtype) and dtypes.is_inexact(dtype):
        x = Estimate(x.value.to(rules.wide(dtype)), x.error)
        x = Estimate(x.value, rules.narrowed(x, dtype))
    y = func(x.value, *rest, **mapped(value_of, kwargs))
    first = y if isinstance(y, Tensor) else y[0]
    if name in ("sum", "mean", "cumsum"):
        terms = x.value.numel() // max(first.numel(), 1)
        terms = x.value.shape[rest[0]] if name == "cumsum" and x.value.dim() else terms
        if dtype in (torch.float64, torch.complex128) and x.value.numel() > 1:
            y = _in_long_double(name, x.value, rest[0] if rest else None).reshape(y.shape)
        return Estimate(y, rules.added(lambda t: func(t, *rest), x, terms, dtype))
    errors: Sequence[Any] = (None, None)
    if x.error is not None and x.value.numel():
        dims = () if not rest or rest[0] is None else rest[0]
        if name in ("any", "all"):
            errors = [rules.comparison(x, estimate_of(0)).amax(dims)] * 2
        else:
            errors = rules.extreme(x, dims, name.endswith("min"))
        errors = [error.reshape(first.shape) for error in errors]
    if isinstance(y, Tensor):
        return Estimate(y, errors[name.startswith("arg")])
    return list(map(Estimate, y, errors))


def _in_long_double(name: str, x: Tensor, dims: Any) -> Tensor:
    """Torch may add one by one, and so lose more than a float64 kernel is allowed to."""
    axis = dims if isinstance(dims, int) else tuple(dims or ()) or None
    total = getattr(np, name)(floats.widened(x.to(rules.wide(x.dtype)).numpy() * 1.0), axis)
    return torch.from_numpy(np.array(total, np.complex128 if x.is_complex() else np.float64))
