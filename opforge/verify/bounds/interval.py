"""The values that a right kernel may give: one closed interval per element."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from . import floats
from .floats import Array, parts, per_part, rank

_MAX_CORNERS = 32


@dataclass(frozen=True)
class Interval:
    """`low` and `high` bound each part of a complex value. Both NaN means that NaN is due."""

    low: Array
    high: Array
    unbounded: Array
    """Where no bound follows, as past a pole that rounding may have crossed."""

    @staticmethod
    def exactly(x: Array) -> Interval:
        return Interval(x, x, np.zeros(x.shape, bool))

    def map(self, function: Callable[[Array], Array]) -> Interval:
        """Apply a function of the values that keeps their order."""
        low = function(self.low)
        return Interval(low, low if self.high is self.low else function(self.high), self.unbounded)

    def reshaped(self, function: Callable[[Array], Array]) -> Interval:
        return Interval(function(self.low), function(self.high), function(self.unbounded))

    def giving_up(self, mask: Array | np.bool_) -> Interval:
        return Interval(self.low, self.high, self.unbounded | mask)

    @functools.cached_property
    def uncertain(self) -> Array:
        if self.low is self.high:
            return np.zeros(self.low.shape, bool)
        return ~floats.same(self.low, self.high)

    @property
    def width(self) -> Array:
        low, high = floats.widened(self.low), floats.widened(self.high)
        return np.where(self.uncertain, floats.size(high - low), 0)

    def padded(self, margin: Array, dtype: torch.dtype) -> Interval:
        """Wider by at least `margin` on each side."""
        if self.low.dtype.kind == "c":
            margin = floats.joined(margin, margin)
        low, high = floats.widened(self.low) - margin, floats.widened(self.high) + margin
        return outward(low, high, dtype).giving_up(self.unbounded)

    def holds(self, x: Array, nan_bits: bool = False) -> Array:
        inside = np.ones(x.shape, bool)
        for value, low, high in zip(parts(x), parts(self.low), parts(self.high), strict=True):
            between = (rank(low) <= rank(value)) & (rank(value) <= rank(high))
            inside &= between | ((value != value) & (low != low) & (not nan_bits))
        return inside | self.unbounded


def outward(low: Array, high: Array, dtype: torch.dtype) -> Interval:
    """The least interval of `dtype` around real bounds."""
    top = floats.format_of(dtype).max
    low = per_part(lambda x: np.clip(x, None, np.where(np.isinf(x), x, top)), low)
    high = per_part(lambda x: np.clip(x, np.where(np.isinf(x), x, -top), None), high)
    low, high = floats.rounded(low, dtype, np.floor), floats.rounded(high, dtype, np.ceil)
    return Interval(low, high, np.zeros(low.shape, bool))


def reference_ulps(dtype: torch.dtype) -> int:
    """What a reference may be off by. A complex one rounds a phase of up to 1024 radians."""
    if not floats.has_no_wider_type(dtype):
        return 0
    return 4096 if dtype.is_complex else 4


def within(x: Array, ulps: float, dtype: torch.dtype, scale: Array | float = 0) -> Interval:
    """The values within `ulps` of the true value x.

    A real result must have x's sign, and be x itself where that is zero, infinite or NaN. A
    complex one is measured against its larger part. For a half type this is the float32 before
    the store, so half a ULP here is one ULP after it.
    """
    compute = torch.float32 if dtype.itemsize < 4 else dtype
    size = floats.size(x)
    margin = (ulps + reference_ulps(dtype)) * floats.ulp(np.fmax(size, scale), compute.to_real())
    if compute is not dtype:
        margin = np.maximum(margin, floats.ulp(size, dtype) / 2)
    if x.dtype.kind == "c":
        margin = floats.joined(margin, margin)
        low, high = x - margin, x + margin
    else:
        sharp = (x == 0) | ~np.isfinite(x)
        low = np.where(sharp, x, np.where((x > 0) & (x <= margin), 0.0, x - margin))
        high = np.where(sharp, x, np.where((x < 0) & (-x <= margin), -0.0, x + margin))
    nearest = floats.rounded(x, compute)
    ends = [floats.rounded(low, compute, np.ceil), floats.rounded(high, compute, np.floor), nearest]
    return hull(np.stack(ends)).giving_up(~np.isfinite(nearest) & (x.dtype.kind == "c"))


def either_zero(bound: Interval) -> Interval:
    """`bound`, with the sign of a zero left free."""
    low = per_part(lambda x: np.where(x == 0, -abs(x), x), bound.low)
    return Interval(
        low, per_part(lambda x: np.where(x == 0, abs(x), x), bound.high), bound.unbounded
    )


def hull(rows: Array) -> Interval:
    """The least interval around each column."""
    if len(rows) == 1:
        return Interval.exactly(rows[0])

    def end(choose: Callable[..., Array]) -> Array:
        return per_part(lambda x: np.take_along_axis(x, choose(rank(x), 0)[None], 0)[0], rows)

    sometimes_nan = np.zeros(rows.shape[1:], bool)
    for part in parts(rows):
        sometimes_nan |= (part != part).any(0) & ~(part != part).all(0)
        sometimes_nan |= (part == np.inf).any(0) & (part == -np.inf).any(0)  # 0 * inf lies between
    return Interval(end(np.argmin), end(np.argmax), sometimes_nan)


def merged(intervals: Interval) -> Interval:
    """The least interval around each column of intervals."""
    if len(intervals.low) == 1:
        return intervals.reshaped(lambda x: x[0])
    whole = hull(np.concatenate([intervals.low, intervals.high]))
    return whole.giving_up(intervals.unbounded.any(0))


def corners(boxes: Sequence[Interval]) -> tuple[list[Array], bool]:
    """For each box, one row per corner of their product; and whether those are all corners."""
    moving = [
        (i, k)
        for i, box in enumerate(boxes)
        if box.uncertain.any()
        for k in range(len(parts(box.low)))
    ]
    complete = 2 ** len(moving) <= _MAX_CORNERS
    if complete:
        picks = np.array(list(itertools.product((False, True), repeat=len(moving))), bool)
    else:
        picks = np.random.default_rng(0).random((_MAX_CORNERS // 2, len(moving))) < 0.5
        picks = np.concatenate([picks, ~picks])
    rows = []
    for i, box in enumerate(boxes):
        chosen = [
            np.where(picks[:, moving.index((i, k)), None], high, low)
            if (i, k) in moving
            else np.broadcast_to(low, (len(picks), len(low)))
            for k, (low, high) in enumerate(zip(parts(box.low), parts(box.high), strict=True))
        ]
        rows.append(floats.joined(*chosen))
    return rows, complete


def added(x: Array, axes: tuple[int, ...]) -> Array:
    """The sums along `axes`, pairwise. NumPy's own are that only along memory."""
    kept = [d for d in range(x.ndim) if d not in axes]
    shape = [1 if d in axes else n for d, n in enumerate(x.shape)]
    rows = x.transpose(*kept, *axes).reshape(math.prod(shape), math.prod(x.shape[d] for d in axes))
    return np.ascontiguousarray(rows).sum(1).reshape(shape)


def depth_of_sum(count: int, dtype: torch.dtype) -> int:
    """The roundings that a term may go through in a sum of `count`.

    Short runs may add up in a row for float64, which has no wider type, and for a half type.
    """
    depth = max(count - 1, 0).bit_length()
    return depth if dtype.to_real() is torch.float32 else min(max(count - 1, 0), 2 * depth)


def summed(
    terms: Interval,
    axes: tuple[int, ...],
    dtype: torch.dtype,
    by: int = 1,
    roundings: float | None = None,
) -> Interval:
    """The sums along `axes`, divided `by` a count.

    Each term may be rounded `roundings` times on its way; by default, as in a balanced tree.
    """
    low, high = floats.widened(terms.low), floats.widened(terms.high)
    if low.dtype.kind not in "fc":
        total = low.sum(axes, np.int64, keepdims=True)
        return Interval.exactly(total).giving_up(
            (terms.unbounded | terms.uncertain).any(axes, keepdims=True)
        )
    if roundings is None:
        roundings = depth_of_sum(math.prod(low.shape[axis] for axis in axes), dtype) + (by > 1)
    scale = np.maximum(floats.size(low), floats.size(high)).sum(axes, keepdims=True)
    compute = torch.float32 if dtype.itemsize < 4 else dtype
    limits = torch.finfo(compute)
    roundings *= 1 + floats.has_no_wider_type(compute)  # then the sums below round as much
    margin = roundings * limits.eps / 2 * scale / by
    total = outward(added(low, axes) / by, added(high, axes) / by, compute).padded(margin, compute)
    return total.giving_up(terms.unbounded.any(axes, keepdims=True) | ~(scale < limits.max))
