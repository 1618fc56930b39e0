"""Shapes and strides, as plain integers."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from . import limits

Shape = tuple[int, ...]


class Geometry(NamedTuple):
    """Element `i` of a view lies at `offset + sum(i * strides)`."""

    shape: Shape
    strides: Shape
    offset: int = 0

    @property
    def numel(self) -> int:
        return math.prod(self.shape)

    def bounds(self) -> tuple[int, int]:
        """The lowest position, and one past the highest. They are equal for an empty view."""
        if 0 in self.shape:
            return self.offset, self.offset
        reaches = [(n - 1) * stride for n, stride in zip(self.shape, self.strides, strict=True)]
        low = self.offset + sum(reach for reach in reaches if reach < 0)
        return low, self.offset + sum(reach for reach in reaches if reach > 0) + 1

    def overlaps_itself(self) -> bool:
        """Whether two elements lie at one position. The answer is exact."""
        if 0 in self.shape:
            return False
        dims = sorted((abs(s), n) for n, s in zip(self.shape, self.strides, strict=True) if n > 1)
        # A dimension that steps over all the smaller ones cannot cause an overlap.
        while dims and dims[-1][0] > sum(stride * (n - 1) for stride, n in dims[:-1]):
            dims.pop()
        if not dims:
            return False
        span = sum(stride * (n - 1) for stride, n in dims) + 1
        if dims[0][0] == 0 or math.prod(n for _, n in dims) > span:
            return True
        positions = np.zeros(1, np.int64)
        for stride, n in dims:
            positions = np.add.outer(np.arange(n) * stride, positions).ravel()
        return len(np.unique(positions)) < len(positions)


def at_least_one(size: Any) -> Any:
    """`max` would guard on a symbol, and torch 2.11's Dynamo cannot trace `sym_max` of an int."""
    return max(size, 1) if isinstance(size, int) else torch.sym_max(size, 1)


def row_major(shape: Sequence[int]) -> Shape:
    strides = [1] * len(shape)
    for d in range(len(shape) - 1, 0, -1):
        strides[d - 1] = strides[d] * at_least_one(shape[d])
    return tuple(strides)


def integer(argument: str, value: Any) -> int:
    if isinstance(value, torch.SymInt):
        return value  # type: ignore[return-value]
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{argument} must hold integers, not {value!r:.80}")
    whole = +value if isinstance(value, int) else operator.index(value)  # a symbol stays one
    if abs(whole) >= 2**63:
        raise ValueError(f"{argument} holds a number that does not fit in 64 bits")
    return whole


def integers(argument: str, values: Any) -> Shape:
    """`values` as a tuple of ints. A single int stands for a tuple of one."""
    if not isinstance(values, tuple | list | range):
        values = (values,)
    if len(values) > limits.MAX_DIMS:
        raise ValueError(f"{argument} has {len(values)} entries; the limit is {limits.MAX_DIMS}")
    return tuple(integer(argument, value) for value in values)


def dimensions(argument: str, dims: Any, rank: int) -> Shape:
    """`dims` counted from the front. As in torch, a 0-dim tensor answers to 0 and -1."""
    given, count = integers(argument, dims), max(rank, 1)
    for dim in given:
        if not -count <= dim < count:
            raise ValueError(f"{argument}: {dim} is out of range; use {-count} to {count - 1}")
    found = tuple(int(dim) % count for dim in given)
    if len(set(found)) < len(found):
        raise ValueError(f"{argument} names a dimension twice: {given}")
    return found if rank else ()


def checked(shape: Any, strides: Any, offset: Any, size: int, holder: str) -> Geometry:
    """The geometry of a view into `size` elements of `holder`, or an error that says why not."""
    view = Geometry(
        integers("shape", shape), integers("stride", strides), integer("offset", offset)
    )
    if len(view.shape) != len(view.strides):
        raise ValueError(f"shape {view.shape} and stride {view.strides} must have the same length")
    if any(n < 0 for n in view.shape) or math.prod(n for n in view.shape if n != 0) >= 2**63:
        raise ValueError(f"shape {view.shape} has a negative size, or too many elements")
    low, high = view.bounds()
    if low != high and (low < 0 or high > size):
        raise ValueError(
            f"shape {view.shape}, stride {view.strides} and offset {view.offset} reach elements "
            f"{low} to {high - 1}, but {holder} has {size}; use a smaller view"
        )
    return view
