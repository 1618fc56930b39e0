"""Products and running extremes along a dimension, all made of scans."""

from __future__ import annotations

import math
from typing import Any

import torch

from ...spec import dtypes
from ...spec.axes import nodes, traced
from ...spec.axes.traced import TracedTensor
from ..comparison import where
from ..rows import _fronts, _steps, extremes, sequences
from . import indexed, made, windows
from ._common import spelling, tensor


def _cumprod(x: TracedTensor) -> TracedTensor:
    if not x.ndim:
        return x
    first = traced.expanded(made.positions(x.length) == 0, x.sizes)
    return sequences.running(x, where(first, x, 0), False)


def _multiplied(op: str, x: Any, dtype: Any) -> tuple[TracedTensor, torch.dtype]:
    """x in the dtype that it is multiplied in, and the dtype of the result."""
    x = tensor(op, x if dtype is None else x.to(dtype))
    wide = x.dtype if dtypes.is_inexact(x.dtype) else torch.int64
    return traced.relabelled(x, wide), dtype or wide


@spelling("cumprod")
def cumprod(input: Any, dim: Any, *, dtype: Any = None) -> TracedTensor:
    x, dtype = _multiplied("cumprod", input, dtype)
    return traced.relabelled(_fronts.mapped("cumprod", _cumprod, x, dim), dtype)


@spelling("prod")
def prod(input: Any, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> TracedTensor:
    def last(x: TracedTensor, keep: bool) -> TracedTensor:
        if not x.ndim:
            return x
        found = (
            x.new_ones((*x.sizes[:-1], 1))
            if x.length == 0
            else _steps.picked(_cumprod(x), x.length - 1)
        )
        return found if keep else found[..., 0]

    x, dtype = _multiplied("prod", input, dtype)
    return traced.relabelled(_fronts.reduced("prod", last, x, dim, keepdim), dtype)


def _largest_so_far(x: TracedTensor) -> TracedTensor:
    """For integers, or floats whose NaN may be skipped. It has no gradient."""
    before = traced.scanned(
        [x], x.ndim - 1, lambda axis, values: nodes.largest_before(values[0], axis)
    )
    return where(x > before, x, before).detach()


def _running_extreme(op: str, smallest: bool, input: Any, dim: Any) -> extremes.Extreme:
    def last_record(x: TracedTensor) -> TracedTensor:
        if not x.ndim:
            return x.new_zeros((), dtype=torch.int64)
        keys = extremes.keys_of(op, x, smallest, zeros_tie=True)
        return _largest_so_far(where(keys == _largest_so_far(keys), made.positions(x.length), 0))

    places = _fronts.mapped(op, last_record, tensor(op, input), dim)
    return extremes.Extreme(indexed.gather(input, dim, places), places)  # type: ignore[arg-type]


spelling("cummax")(lambda input, dim: _running_extreme("cummax", False, input, dim))
spelling("cummin")(lambda input, dim: _running_extreme("cummin", True, input, dim))


@spelling("logcumsumexp")
def _logcumsumexp(input: Any, dim: Any) -> TracedTensor:
    """The running sum is kept relative to the largest finite value so far."""

    def along(given: TracedTensor) -> TracedTensor:
        x, dtype = _steps.working("logcumsumexp", given)
        if not x.ndim:
            return given
        least = torch.finfo(x.dtype).min
        peak = _largest_so_far(where(x.isfinite(), x, least))
        fall = (windows.pad(peak, (1, -1), value=least) - peak).exp()
        total = sequences.running(fall, where(x == math.inf, 0, (x - peak).exp()), False)
        is_infinite = _largest_so_far(where(x.isnan(), 2, (x == math.inf).int())) == 1
        return traced.relabelled(where(is_infinite, math.inf, peak + total.log()), dtype)

    return _fronts.mapped("logcumsumexp", along, tensor("logcumsumexp", input), dim)
