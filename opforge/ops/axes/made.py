"""Tensors that a formula makes. They are arithmetic on indices, and are never stored."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ...spec import dtypes
from ...spec import prims as p
from ...spec.axes import traced
from ...spec.axes.indices import flat
from ...spec.axes.traced import At, TracedTensor, size_of
from ...spec.errors import SpecError
from ...spec.graph import Node
from ...spec.rows.sizes import ShapeError, TracedSize
from ...spec.trace import state
from ...spec.value import lift
from ..comparison import where
from ._common import spelling, tensor, whole, wholes

_MOST_LISTED = 256


def _typed(x: Any, options: dict[str, Any]) -> Any:
    """The device is that of the inputs, whichever is named."""
    if options.get("requires_grad"):
        raise SpecError("a tensor that a formula makes has no gradient; make it a parameter")
    dtype = options.get("dtype")
    return x if dtype in (None, x.dtype) else x.to(dtype)


def positions(length: Any) -> TracedTensor:
    return traced.from_indices((length,), lambda at: at[0].node())


@spelling("arange")
def arange(*bounds: Any, **options: Any) -> TracedTensor:
    given = dict(
        zip(("start", "end", "step") if len(bounds) > 1 else ("end",), bounds, strict=False)
    )
    given = {"start": 0, "step": 1} | options | given
    start, end, step = (given[name] for name in ("start", "end", "step"))
    if step == 0:
        raise ValueError("the step of `arange` must not be 0")
    if any(isinstance(x, float) or not getattr(x, "whole", True) for x in (start, end, step)):
        length = max(math.ceil((float(end) - float(start)) / float(step)), 0)
        found = positions(length).double() * step + start
        return _typed(found, options | {"dtype": options.get("dtype") or torch.get_default_dtype()})
    start, end, step = wholes("arange", (start, end, step))
    span, stride = (end - start, step) if step > 0 else (start - end, -step)
    length = (span + (stride - 1)) // stride
    found = traced.from_indices(
        (0 if length < 0 else length,), lambda at: (at[0] * size_of(step) + size_of(start)).node()
    )
    return _typed(found, options)


@spelling("linspace")
def _linspace(start: Any, end: Any, steps: Any, **options: Any) -> TracedTensor:
    steps = whole("linspace", steps)
    at, step = positions(steps), (end - start) / max(steps - 1, 1)
    is_early = at < max(steps // 2, 1)  # each half counts from its own end, which is then exact
    found = where(is_early, at.double() * step + start, end - (steps - 1 - at).double() * step)
    return _typed(found, options | {"dtype": options.get("dtype") or torch.get_default_dtype()})


@spelling("full")
def full(size: Sequence[Any], fill_value: Any, **options: Any) -> TracedTensor:
    sizes = wholes("full", [size])
    if any(n < 0 for n in sizes):
        raise ShapeError(f"shape {tuple(sizes)} has a negative size")
    if options.get("dtype") is not None and not isinstance(fill_value, TracedTensor):
        number = state.rows.number(fill_value) if isinstance(fill_value, TracedSize) else fill_value
        fill_value = lift(number).to(options["dtype"])
        fill_value = type(fill_value)(fill_value.node, options["dtype"], dtypes.Kind.ZERO_DIM)
    return traced.expanded(_typed(state.rows.result(fill_value), options), sizes)


def _spell_filled(name: str, value: int) -> None:
    def filled(*given: Any, size: Any = None, **options: Any) -> TracedTensor:
        options["dtype"] = options.get("dtype") or torch.get_default_dtype()
        return full(wholes(name, given or (size,)), value, **options)

    spelling(name)(filled)
    spelling(f"new_{name}")(
        lambda x, *size, dtype=None, **options: filled(*size, dtype=dtype or x.dtype, **options)
    )


_spell_filled("zeros", 0)
_spell_filled("ones", 1)


@spelling("new_full")
def _new_full(
    x: Any, size: Any, fill_value: Any, *, dtype: Any = None, **options: Any
) -> TracedTensor:
    return full(size, fill_value, dtype=dtype or x.dtype, **options)


@spelling("full_like")
def _full_like(input: Any, fill_value: Any, *, dtype: Any = None, **options: Any) -> TracedTensor:
    x = state.rows.result(input)
    return full(x.sizes, fill_value, dtype=dtype or x.dtype, **options)


spelling("zeros_like")(lambda input, **options: _full_like(input, 0, **options))
spelling("ones_like")(lambda input, **options: _full_like(input, 1, **options))


@spelling("eye")
def _eye(n: Any, m: Any = None, **options: Any) -> TracedTensor:
    same = positions(whole("eye", n))[:, None] == positions(whole("eye", n if m is None else m))
    return _typed(same, options | {"dtype": options.get("dtype") or torch.get_default_dtype()})


def _triangle(op: str, x: Any, diagonal: Any) -> TracedTensor:
    x = tensor(op, x)
    if x.ndim < 2:
        raise ShapeError(f"`{op}` needs at least 2 dimensions, not shape {x.sizes}")
    gap = positions(x.sizes[-1]) - positions(x.sizes[-2])[:, None]
    diagonal = whole(op, diagonal)
    kept = gap <= diagonal if op == "tril" else gap >= diagonal
    return x & kept if x.dtype is torch.bool else where(kept, x, 0)


spelling("tril")(lambda input, diagonal=0: _triangle("tril", input, diagonal))
spelling("triu")(lambda input, diagonal=0: _triangle("triu", input, diagonal))


@spelling("tensor")
def _listed(data: Any, **options: Any) -> TracedTensor:
    """A few numbers, such as a stencil's weights."""
    given = np.asarray(data)
    if given.size > _MOST_LISTED or given.dtype.kind not in "bifc":
        raise SpecError(
            f"`torch.tensor` in a formula takes up to {_MOST_LISTED} plain numbers; make the "
            "tensor outside, and pass it in"
        )
    values = [lift(x) for x in given.ravel().tolist() or [0.0]]
    dtype = options.get("dtype") or dtypes.default_of(values[0].dtype)
    entries = [value.to(dtype).node for value in values]

    def entry(at: At) -> Node:
        index, found = flat(at, map(size_of, given.shape)).node(), entries[-1]
        for i, value in enumerate(entries[:-1]):
            found = p.where(p.eq(index, i), value, found)
        return found

    return traced.from_indices(given.shape, entry, dtype)


spelling("new_tensor")(lambda x, data, dtype=None, **rest: _listed(data, dtype=dtype or x.dtype))
