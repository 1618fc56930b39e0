"""Parts of a tensor, and tensors joined from parts."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from ...spec import dtypes
from ...spec import prims as p
from ...spec.axes import traced
from ...spec.axes.indices import Poly, below
from ...spec.axes.traced import At, Steps, TracedTensor, size_of
from ...spec.dtypes import Kind
from ...spec.rows.sizes import ShapeError, is_one
from ...spec.trace import state
from . import indexed, views
from ._common import dimension, spelling, tensor, whole, wholes, with_entry


def taken(x: TracedTensor, d: int, start: Any, step: int, length: Any) -> TracedTensor:
    """`length` elements along `d`, `step` apart from `start`. They must exist."""
    source = x.source

    def element(at: At) -> Steps:
        return traced.shifted(source, with_entry(at, d, at[d] * step + size_of(start)))

    return TracedTensor(x.dtype, with_entry(x.sizes, d, length), element)


def _sliced(x: TracedTensor, d: int, part: slice) -> TracedTensor:
    size = x.sizes[d]

    def bound(value: Any, default: Any) -> Any:
        if value is None:
            return default
        value = whole("a slice", value)
        return max(value + size, 0) if value < 0 else min(value, size)

    step = 1 if part.step is None else int(whole("a slice", part.step))
    if step < 1:
        raise ValueError("the step of a slice must be positive")
    start, stop = bound(part.start, 0), bound(part.stop, size)
    span = stop - start if part.start is None else max(stop - start, 0)
    return taken(x, d, start, step, (span + (step - 1)) // step)


def _along(op: str, x: Any, dim: Any) -> tuple[TracedTensor, int]:
    found = tensor(op, x)
    if not found.ndim:
        raise ShapeError(f"`{op}` needs a tensor with at least one dimension")
    return found, dimension(op, dim, found.ndim)


@spelling("select")
def select(input: Any, dim: Any, index: Any) -> TracedTensor:
    (x, d), index = _along("select", input, dim), whole("an index", index)
    if not -x.sizes[d] <= index < x.sizes[d]:
        raise IndexError(f"index {index} is out of range for dimension {d} of shape {x.sizes}")
    return traced.without(taken(x, d, index + x.sizes[d] if index < 0 else index, 1, 1), [d])


def _entry(entry: Any) -> Any:
    if isinstance(entry, list | tuple):
        return state.rows.call_spelled("tensor", (entry,), {})
    return entry


@spelling("__getitem__")
def _getitem(x: TracedTensor, index: Any) -> TracedTensor:
    entries = [_entry(entry) for entry in (index if isinstance(index, tuple) else [index])]
    used = sum(entry is not None and entry is not ... for entry in entries)
    dots = [at for at, entry in enumerate(entries) if entry is ...] or [len(entries)]
    if used > x.ndim or len(dots) > 1:
        raise IndexError(f"{used} indices and {len(dots)} `...` do not fit {x.ndim} dimensions")
    entries[dots[0] : dots[0] + 1] = [slice(None)] * (x.ndim - used)
    is_all = [isinstance(e, slice) and e.start is e.stop is e.step is None for e in entries]
    x.source.slices += any(
        isinstance(e, slice) > own for e, own in zip(entries, is_all, strict=True)
    )
    d, by_tensors = 0, {}
    for entry, is_whole in zip(entries, is_all, strict=True):
        if entry is None:
            x = views.unsqueeze(x, d)
        elif isinstance(entry, slice):
            x = x if is_whole else _sliced(x, d, entry)
        elif isinstance(entry, TracedTensor) and not entry.ndim:  # torch takes it for an int
            x, d = indexed.picked("x[index]", x, {d: entry}, wraps=True), d - 1
        elif isinstance(entry, TracedTensor):
            by_tensors[d] = entry
        else:
            x, d = select(x, d, entry), d - 1
        d += 1
    return (
        indexed.picked("x[index]", x, by_tensors, wraps=True)
        if by_tensors
        else views.reshape(x, x.sizes)
    )


@spelling("narrow")
def narrow(input: Any, dim: Any, start: Any, length: Any) -> TracedTensor:
    (x, d), start, length = (
        _along("narrow", input, dim),
        whole("narrow", start),
        whole("narrow", length),
    )
    start = start + x.sizes[d] if start < 0 else start
    if start < 0 or length < 0 or start + length > x.sizes[d]:
        raise ShapeError(f"{length} elements from {start} do not fit a dimension of {x.sizes[d]}")
    x.source.slices += 1
    return taken(x, d, start, 1, length)


@spelling("split", "split_with_sizes")
def split(tensor: Any, split_size_or_sections: Any, dim: Any = 0) -> tuple[TracedTensor, ...]:
    (x, d), sizes = _along("split", tensor, dim), split_size_or_sections
    length = x.sizes[d]
    if isinstance(sizes, tuple | list):
        sizes = wholes("split", [sizes])
        if sum(sizes) != length or min(sizes) < 0:
            raise ShapeError(f"the sizes {sizes} do not add up to the dimension's {length}")
    else:
        size = whole("split", sizes)
        if size <= 0 and length != 0:
            raise ShapeError(f"cannot split a dimension into parts of {size}")
        full = int((length - 1) // size) if length != 0 else 0
        sizes = [*[size] * full, length - size * full]
    starts = itertools.accumulate(sizes, initial=0)
    return tuple(taken(x, d, start, 1, size) for start, size in zip(starts, sizes, strict=False))


@spelling("chunk")
def _chunk(input: Any, chunks: Any, dim: Any = 0) -> tuple[TracedTensor, ...]:
    (x, d), chunks = _along("chunk", input, dim), int(whole("chunk", chunks))
    if chunks < 1:
        raise ValueError(f"chunks must be positive, not {chunks}")
    size = x.sizes[d] // chunks
    return split(x, [size] * chunks if size * chunks == x.sizes[d] else size + 1, d)


@spelling("unbind")
def _unbind(input: Any, dim: Any = 0) -> tuple[TracedTensor, ...]:
    x, d = _along("unbind", input, dim)
    return tuple(select(x, d, i) for i in range(x.sizes[d]))


@spelling("diagonal")
def _diagonal(input: Any, offset: Any = 0, dim1: Any = 0, dim2: Any = 1) -> TracedTensor:
    x, offset = views.movedim(input, (dim1, dim2), (-2, -1)), whole("diagonal", offset)
    down, right = max(-offset, 0), max(offset, 0)
    length = max(min(x.sizes[-2] - down, x.sizes[-1] - right), 0)
    return traced.viewed(
        x,
        (*x.sizes[:-2], length),
        lambda at: (*at[:-1], at[-1] + size_of(down), at[-1] + size_of(right)),
    )


def joined(parts: Sequence[TracedTensor], d: int) -> TracedTensor:
    sources, lengths = [x.source for x in parts], [x.sizes[d] for x in parts]

    def element(at: At) -> Steps:
        found, start = [], Poly()
        for source, length in zip(sources, map(size_of, lengths), strict=True):
            index, start = at[d] - start, start + length
            is_before = below(index, length)
            if is_before.value is not False and below(index, 0).value is not True:
                own = with_entry(at, d, Poly() if length == 1 else index)
                found.append((is_before, (yield from traced.shifted(source, own))))
                if is_before.value:
                    break
        value = found[-1][1] if found else p.zero(dtypes.compute_dtype(dtype))
        for is_before, earlier in reversed(found[:-1]):
            value = p.where(is_before, earlier, value)
        return value

    dtype = parts[0].dtype
    return TracedTensor(dtype, with_entry(parts[0].sizes, d, sum(lengths)), element)


@spelling("cat", "concat", "concatenate")
def cat(tensors: Sequence[Any], dim: Any = 0) -> TracedTensor:
    given = [tensor("cat", x) for x in tensors]
    if not given:
        raise ShapeError("`cat` needs at least one tensor")
    dtype = dtypes.result_type((x.dtype, Kind.TENSOR) for x in given)
    if len({x.ndim for x in given}) > 1:  # as in torch, an empty vector fits any shape
        given = [x for x in given if x.ndim != 1 or x.sizes[0] != 0]
    first, d = _along("cat", given[0], dim)
    if any(
        x.ndim != first.ndim or with_entry(x.sizes, d) != with_entry(first.sizes, d) for x in given
    ):
        listed = " and ".join(str(x.sizes) for x in given)
        raise ShapeError(f"`cat` cannot join tensors of shapes {listed} along dimension {d}")
    if not all(is_one(x.sizes[d]) for x in given):
        state.rows.symbols.sums.append([x.sizes[d] for x in given])
    return joined([x if x.dtype is dtype else traced.relabelled(x, dtype) for x in given], d)


@spelling("stack")
def stack(tensors: Sequence[Any], dim: Any = 0) -> TracedTensor:
    return cat([views.unsqueeze(x, dim) for x in tensors], dim)
