"""Torch's ways to cut, join and reshape the last dimension, in a row formula."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Sequence
from typing import Any

import torch

from ...spec import dtypes, limits, registry
from ...spec.dtypes import Kind
from ...spec.errors import SpecError
from ...spec.rows import parts
from ...spec.rows.sizes import ShapeError, TracedSize, is_one
from ...spec.rows.values import Row, Stacked
from ...spec.value import Value
from ..comparison import where
from . import _steps
from ._steps import spelling


def _whole_number(op: str, value: Any) -> Any:
    if isinstance(value, Value):
        known = value.node.value
        return value.needs_static(f"`{op}`", "pass a constant") if known is None else known
    if isinstance(value, Row | Stacked):
        raise SpecError(f"`{op}` cannot take a tensor for a position here; use @opforge.op")
    if isinstance(value, bool) or not (isinstance(value, int) or getattr(value, "whole", False)):
        raise TypeError(f"`{op}` takes whole numbers, not {value!r:.80}")
    return value


def _last(op: str, x: Any, dim: Any) -> Row:
    row = parts.along(op, x, _whole_number(op, dim))
    if row.length is None:
        raise ShapeError(f"`{op}` needs a tensor with at least one dimension")
    return row


def _sliced(row: Row, part: slice) -> Row:
    def bound(value: Any, default: Any) -> Any:
        if value is None:
            return default
        value = _whole_number("a slice", value)
        return max(value + row.length, 0) if value < 0 else min(value, _steps.count(row))

    step = 1 if part.step is None else int(_whole_number("a slice", part.step))
    if step < 1:
        raise ValueError("the step of a slice must be positive")
    start, stop = bound(part.start, 0), bound(part.stop, row.length)
    span = stop - start if part.start is None else max(stop - start, 0)
    return parts.take(row, start, step, (span + (step - 1)) // step)


@spelling("select")
def select(x: Any, dim: Any, index: Any) -> Row:
    if isinstance(x, Stacked) and parts.names_last(x, dim):
        return x.items[int(_whole_number("select", index))]
    row, index = _last("select", x, dim), _whole_number("an index", index)
    if not -row.length <= index < row.length:  # type: ignore[operator]
        error = IndexError(f"index {index} is out of range for a row of {row.length}")
        _ = row.shape  # another call's rows may be long enough
        raise error
    return parts.dropped(parts.take(row, index + row.length if index < 0 else index, 1, 1))


@spelling("__getitem__")
def _getitem(x: Row | Stacked, index: Any) -> Any:
    entries = list(index) if isinstance(index, tuple) else [index]
    is_ellipsis = [entry is ... for entry in entries]
    used = sum(entry is not None and entry is not ... for entry in entries)
    # Only without an ellipsis does the rank decide what the indices mean.
    if used > (len(x.sizes) if any(is_ellipsis) else x.ndim):
        raise ShapeError(f"{used} indices are too many for {x.ndim} dimensions")
    if not any(is_ellipsis):
        entries.append(...)
        is_ellipsis.append(True)
    at = is_ellipsis.index(True)
    entries[at : at + 1] = [slice(None)] * max(len(x.sizes) - used, 0)
    kept = [i for i, entry in enumerate(entries) if entry is not None]
    for i in kept:
        entry = entries[i]
        if isinstance(entry, slice) and entry.start is entry.stop is entry.step is None:
            continue
        if i != kept[-1]:
            raise SpecError(f"this indexes a leading dimension, but {registry.ALONG_THE_LAST}")
        if isinstance(entry, slice):
            x = _sliced(_last("a slice", x, -1), entry)
        else:
            x = select(x, -1, entry)
            del entries[i]
    for from_end, entry in enumerate(reversed(entries)):
        if entry is None:
            x = parts.unsqueezed(parts.as_row(x), from_end)
    return x


@spelling("narrow")
def _narrow(x: Any, dim: Any, start: Any, length: Any) -> Row:
    row, start = _last("narrow", x, dim), _whole_number("narrow", start)
    start, length = start + row.length if start < 0 else start, _whole_number("narrow", length)
    if start < 0 or length < 0 or start + length > row.length:
        raise ShapeError(f"{length} elements from {start} do not fit a row of {row.length}")
    return parts.take(row, start, 1, length)


@spelling("split", "split_with_sizes")
def split(tensor: Any, split_size_or_sections: Any, dim: Any = 0) -> tuple[Row, ...]:
    row, sizes = _last("split", tensor, dim), split_size_or_sections
    if isinstance(sizes, tuple | list):
        sizes = [_whole_number("split", size) for size in sizes]
        if sum(sizes) != row.length or min(sizes) < 0:
            raise ShapeError(f"the sizes {sizes} do not add up to the row's {row.length}")
    else:
        size = _whole_number("split", sizes)
        if size <= 0 and row.length != 0:
            raise ShapeError(f"cannot split a row into parts of {size}")
        full = int((row.length - 1) // size) if row.length != 0 else 0  # type: ignore[operator]
        sizes = [*[size] * _few("split", full), row.length - size * full]
    starts = itertools.accumulate(sizes, initial=0)
    return tuple(
        parts.take(row, start, 1, size) for start, size in zip(starts, sizes, strict=False)
    )


@spelling("chunk")
def _chunk(input: Any, chunks: Any, dim: Any = 0) -> tuple[Row, ...]:
    row, chunks = _last("chunk", input, dim), int(_whole_number("chunk", chunks))
    if chunks < 1:
        raise ValueError(f"chunks must be positive, not {chunks}")
    length: Any = row.length
    even = length % chunks == 0
    return split(row, [length // chunks] * chunks if even else length // chunks + 1, -1)


@spelling("unbind")
def _unbind(input: Any, dim: Any = 0) -> tuple[Row, ...]:
    if isinstance(input, Stacked) and parts.names_last(input, dim):
        return tuple(input.items)
    row = _last("unbind", input, dim)
    _ = row.shape  # how many there are is for the call to say
    return tuple(select(row, -1, i) for i in range(_few("unbind", _steps.count(row))))


def _few(op: str, count: Any) -> int:
    if count > limits.MAX_FORMULA_OPS:
        raise SpecError(
            f"`{op}` would give {count} parts, but a formula may call {limits.MAX_FORMULA_OPS} ops "
            "at most; work on the whole row, as with `sum(-1)`"
        )
    return operator.index(count)


def _alike(op: str, tensors: Sequence[Any], key: Any) -> list[Row]:
    """The tensors in their common dtype. `key` gives the sizes that they must agree in."""
    rows = [parts.tensor(op, x) for x in tensors]
    if not rows or any(key(row) != key(rows[0]) for row in rows):
        listed = " and ".join(str(row.sizes) for row in rows)
        raise ShapeError(f"`{op}` cannot join tensors of shapes {listed or 'none'}")
    dtype = dtypes.result_type((row.dtype, Kind.TENSOR) for row in rows)
    return [parts.relabelled(row, dtype) for row in rows]


@spelling("cat", "concat", "concatenate")
def cat(tensors: Sequence[Any], dim: Any = 0) -> Row:
    rows = [_last("cat", x, dim) for x in tensors]
    return parts.joined(_alike("cat", rows, lambda row: row.lead))


@spelling("stack")
def stack(tensors: Sequence[Any], dim: Any = 0) -> Stacked:
    stacked = Stacked(_alike("stack", tensors, lambda row: row.sizes))
    if not parts.names_last(stacked, _whole_number("stack", dim)):
        raise SpecError(f"`stack` adds dimension {dim}, but {registry.ALONG_THE_LAST}")
    return stacked


@spelling("flatten")
def flatten(input: Any, start_dim: Any = 0, end_dim: Any = -1) -> Any:
    if parts.names_last(input, end_dim):
        if parts.names_last(input, start_dim):
            return input
        if isinstance(input, Stacked) and (start_dim == -2 or start_dim == input.ndim - 2):
            rows = [_last("flatten", item, -1) for item in input.items]
            return parts.joined(rows, interleaved=True)
    raise SpecError(f"`flatten` can only follow a `stack`, since {registry.ALONG_THE_LAST}")


@spelling("unflatten")
def _unflatten(input: Any, dim: Any, sizes: Sequence[Any]) -> Any:
    row = _last("unflatten", input, dim)
    return reshape(row, *row.lead, *sizes)


@spelling("reshape", "view")
def reshape(x: Any, *shape: Any) -> Any:
    """Adds dimensions of size 1, or goes between a row and its pairs, triples and so on."""
    shape = tuple(shape[0]) if len(shape) == 1 and isinstance(shape[0], tuple | list) else shape
    if len(shape) == 1 and isinstance(shape[0], torch.dtype):
        return parts.pointwise(lambda v: registry.spelled("view")(v, *shape), [x])
    own, sizes = x.shape, [_whole_number("reshape", size) for size in shape]
    given = [size for size in sizes if type(size) is not int or size != -1]
    if len(given) < len(sizes):
        rest = math.prod(given)
        missing = own.numel() // rest if rest != 0 else 0
        sizes = [missing if type(size) is int and size == -1 else size for size in sizes]
    if math.prod(sizes) != own.numel():
        raise ShapeError(f"shape {tuple(shape)} does not fit a tensor of shape {tuple(own)}")
    if tuple(sizes) == own:
        return x
    if isinstance(x, Stacked) and tuple(sizes[:-1]) == own[:-2]:
        return flatten(x, -2)
    row = parts.as_row(x)
    if len(sizes) == len(own) + 1 and tuple(sizes[:-2]) == own[:-1] and not is_one(sizes[-1]):
        if is_one(sizes[-2]):
            return parts.unsqueezed(row, 1)
        if isinstance(sizes[-1], int) and sizes[-1] <= _MOST_STACKED:
            row = _last("reshape", row, -1)
            return Stacked([parts.take(row, i, sizes[-1], sizes[-2]) for i in range(sizes[-1])])
    if tuple(sizes) == own[:-1]:
        return _squeeze(row, -1)
    left, new = list(own), []
    for from_end, size in enumerate(reversed(sizes)):
        if left and not (is_one(size) and len(sizes) - from_end > len(left)) and size == left[-1]:
            left.pop()
        elif size == 1:
            new.append(from_end)
        else:
            break
    if left or len(new) + len(own) != len(sizes):
        raise SpecError(
            f"a formula cannot reshape {tuple(own)} to {tuple(sizes)}, since that makes other "
            "rows; reshape before the call"
        )
    for from_end in new:
        row = parts.unsqueezed(row, from_end)
    return row


_MOST_STACKED = 8

spelling("view_as", "reshape_as")(lambda x, other: reshape(x, other.shape))


@spelling("unsqueeze")
def _unsqueeze(input: Any, dim: Any) -> Row:
    row, dim = parts.tensor("unsqueeze", input), int(_whole_number("unsqueeze", dim))
    from_end = -1 - dim if dim < 0 else row.ndim - dim
    if not 0 <= from_end <= len(row.sizes):
        raise ShapeError(f"dimension {dim} is out of range for shape {row.sizes}")
    return parts.unsqueezed(row, from_end)


@spelling("squeeze")
def _squeeze(input: Any, dim: Any = None) -> Row:
    row = parts.tensor("squeeze", input)
    if dim is None and all(size != 1 for size in row.shape[:-1]):
        dim = -1
    if row.length is None and (not row.lead or row.lead[-1] != 1) and parts.names_last(row, dim):
        return row
    row = parts.along("squeeze", row, dim)
    if row.length == 1:
        return parts.dropped(parts.take(row, 0, 1, 1))
    _ = row.shape  # in another call the dimension may go
    return row


@spelling("expand_as")
def _expand_as(x: Any, other: Any) -> Row:
    row = parts.aligned([parts.tensor("expand_as", x), parts.tensor("expand_as", other)])[0]
    if row.sizes != other.sizes:
        raise ShapeError(f"cannot expand shape {x.sizes} to {other.sizes}")
    return row


@spelling("arange")
def _arange(*bounds: Any, dtype: Any = None, device: Any = None, **named: Any) -> Row:
    given = dict(
        zip(("start", "end", "step") if len(bounds) > 1 else ("end",), bounds, strict=False)
    )
    given = {"start": 0, "step": 1} | given | named
    start, end, step = (_whole_number("arange", given[name]) for name in ("start", "end", "step"))
    span, stride = (end - start, step) if step > 0 else (start - end, -step)
    length = (span + (stride - 1)) // stride
    if not isinstance(length, TracedSize) or length < 0:
        length = max(length, 0)
    steps = Row.of(Value(parts.positions(length), torch.int64), (), length)
    if not (is_one(step) and type(start) is int and start == 0):
        steps = steps * step + start
    return steps if dtype is None else steps.to(dtype)


@spelling("gather")
def gather(input: Any, dim: Any, index: Any, *, sparse_grad: bool = False) -> Row:
    row, index = _last("gather", input, dim), parts.tensor("gather", index)
    if index.dtype not in (torch.int32, torch.int64):
        raise _steps.refuse("`index` of gather", index.dtype, "it must be int32 or int64")
    if index.sizes != (*row.lead, 1):
        raise ShapeError(
            f"`gather` takes one position a row, so its index must have shape {(*row.lead, 1)}, "
            f"not {index.sizes}"
        )
    return _at(row, index)


def _at(row: Row, index: Row) -> Row:
    index = parts.take(index, 0, 1, 1)
    message = "`index` of gather holds a position that is negative or past the end of the row"
    found = _steps.within(message, _steps.picked(row, index), index, row.length)
    return parts.relabelled(found, row.dtype)


@spelling("take_along_dim")
def _take_along_dim(input: Any, indices: Any, dim: Any = None) -> Row:
    row = _last("take_along_dim", input, dim)
    return gather(row, -1, where(indices < 0, indices + row.length, indices))
