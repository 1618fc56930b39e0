"""Ops in which an element's position counts: running sums, scans and rotary embeddings."""

from __future__ import annotations

from typing import Any

import torch

from ...spec import dtypes
from ...spec import prims as p
from ...spec import row_prims as r
from ...spec.axes import nodes, traced
from ...spec.axes.traced import TracedTensor
from ...spec.define import front_of, row_core
from ...spec.rows import parts
from ...spec.rows.sizes import ShapeError, expr_of, is_one
from ...spec.rows.values import Row
from ...spec.value import lift, promote
from .._rules import refuse
from ..arithmetic import fma
from ..comparison import where
from . import _fronts, _steps


def running(a: Any, b: Any, reverse: bool) -> Any:
    """h = a*h + b along the row, from h = b. No `a` stands for ones."""
    if b.length is None or is_one(b.length):
        return b
    if a is not None:  # the first factor meets no state, and must not turn that 0 into NaN
        a = where(_steps.positions(b) == (b.length - 1 if reverse else 0), 0, a)
    before = _before(a, b, reverse)
    return before + b if a is None else a * before + b if b.is_complex() else fma(a, before, b)


def _before(a: Any, b: Any, reverse: bool) -> Any:
    if isinstance(b, TracedTensor):
        factors = traced.aligned([b.new_ones(()) if a is None else a, b])
        return traced.scanned(
            factors, b.ndim - 1, lambda axis, ab: nodes.recur(ab[0], ab[1], axis, reverse)
        )
    b = parts.whole(b)
    if a is not None:
        a, b = parts.aligned([parts.whole(a), b])
    term = b.pieces[0].node
    factor = p.const(1, term.dtype) if a is None else a.pieces[0].node
    return b.with_nodes([r.scan(factor, term, expr_of(b.length), reverse)])


@row_core(static=("dtype",))
def _cumsum(x: Any, dtype: Any = None) -> Any:
    x = parts.tensor("cumsum", x if dtype is None else x.to(dtype))
    if x.is_complex():
        return _steps.on_nodes(p.pair, running(None, x.real, False), running(None, x.imag, False))
    if x.is_floating_point():
        return running(None, x, False)
    total = running(None, parts.relabelled(x, torch.int64), False)
    return total if dtype is None else total.to(dtype)


@row_core(domain={"a": (-1.0, 1.0)}, examples=({}, {"reverse": True}))
def _scan(a: Any, b: Any, reverse: bool = False) -> Any:
    b = parts.tensor("scan", b)
    _steps.check_flag("reverse", reverse)
    if isinstance(b, TracedTensor):
        dtype = (a * b).dtype
        if not dtypes.is_inexact(dtype):
            raise refuse("scan", dtype, "cast the inputs to a float dtype")
        both = parts.pointwise(lambda *values: tuple(promote(*values)), [a, b])
        return running(both[0], both[1], reverse)
    a = a if isinstance(a, Row) else parts.pointwise(lift, [a])
    values = (x.value(x.pieces[0].node) if isinstance(x, Row) else x for x in (a, b))
    dtype = dtypes.result_type((x.dtype, x.kind) for x in values)
    if dtype not in dtypes.FLOATS:
        raise refuse("scan", dtype, "cast the inputs to a float dtype")
    a = a if isinstance(a, Row) else Row.of(a, (), None)
    a, b = parts.aligned([parts.relabelled(a, dtype), parts.relabelled(b, dtype)])
    return running(a, b, reverse)


@row_core(examples=({}, {"interleaved": True}))
def _rope(x: Any, cos: Any, sin: Any, interleaved: bool = False) -> Any:
    x, dtype = _steps.working("rope", x)
    _steps.check_flag("interleaved", interleaved)
    if x.length is None or x.length % 2:
        raise ShapeError(f"rope: the last dimension of x must be even, but its shape is {x.sizes}")
    if interleaved:
        turned = torch.stack((-x[..., 1::2], x[..., ::2]), -1).flatten(-2)
    else:
        first, second = x.chunk(2, -1)
        turned = torch.cat((-second, first), -1)
    result = x * cos + turned * sin
    if result.is_complex():
        raise refuse("rope", result.dtype, "give it real tables")
    return parts.relabelled(result, dtype)


@front_of(_cumsum)
def cumsum(input: Any, dim: Any, *, dtype: Any = None, out: Any = None) -> Any:
    """The running sum along `dim`, added up wide. Integers and bools give int64."""
    if dim is None or isinstance(dim, tuple | list):
        raise TypeError(f"cumsum: dim must be one dimension, not {dim!r:.80}")
    if out is not None and dtype is None:
        dtype = _fronts.checked("cumsum", "out", out).dtype
    dtype = _fronts.autocast(input, dtype)
    return _fronts.written(
        "cumsum", _fronts.mapped("cumsum", lambda x: _cumsum(x, dtype), input, dim), out
    )


@front_of(_scan)
def scan(a: Any, b: Any, dim: int = -1, reverse: bool = False) -> Any:
    """h[t] = a[t]*h[t-1] + b[t] along `dim`, from h[0] = b[0]. With `reverse`, from the end."""
    if _fronts.is_row(_fronts.checked("scan", "b", b)):
        return _scan(a, parts.along("scan", b, dim), reverse)
    if dim == -1:
        return _scan(a, b, reverse)
    rank = max(getattr(a, "ndim", 0), b.dim())
    if type(dim) is not int or not -max(rank, 1) <= dim < max(rank, 1):
        raise ValueError(f"scan: dim must be one of the inputs' {rank} dimensions, not {dim!r:.80}")
    a, b = (
        x[(None,) * (rank - x.dim())].movedim(dim, -1) if getattr(x, "ndim", 0) else x
        for x in (a, b)
    )
    return _scan(a, b, reverse).movedim(-1, dim)


@front_of(_rope)
def rope(x: Any, cos: Any, sin: Any, interleaved: bool = False) -> Any:
    """x*cos + turned(x)*sin, in x's dtype, where `turned` maps each pair (a, b) to (-b, a).

    Pairs are half a row apart, or with `interleaved` neighbours.
    """
    return _rope(_fronts.checked("rope", "x", x), cos, sin, interleaved)
