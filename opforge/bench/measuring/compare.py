"""Whether two contenders did the same work. How exact ours is, is `verify`'s business."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch

from ...spec.dtypes import is_inexact

_CHUNK = 1 << 18
_TOLERATED_SHARE = 1e-3
"""Rounding can move an element across a jump, as in `round(x / step)`; it moves few."""
_SUM_SLACK = 64
_LOOSEST = 1 / 16


@dataclass(frozen=True)
class Difference:
    text: str
    is_serious: bool


def tolerance_of(dtype: torch.dtype) -> float:
    """Relative to an element's size plus that of a typical one. Eager rounds at every step."""
    if not is_inexact(dtype):
        return 0.0
    eps = torch.finfo(dtype).eps
    return max(min(8 * eps, _LOOSEST), eps) if eps > 1e-4 else 1024 * eps


def _chunks(x: torch.Tensor) -> Iterator[torch.Tensor]:
    """Pieces that fit the cache, in a dtype that has arithmetic."""
    x = torch.atleast_1d(x.detach())
    size = _CHUNK if x.device.type == "cpu" else 64 * _CHUNK
    yield from x.split(max(size // max(math.prod(x.shape[1:]), 1), 1))


def _count(ours: torch.Tensor, theirs: torch.Tensor, tolerance: float) -> int:
    """How many elements differ."""
    if is_inexact(ours.dtype) or is_inexact(theirs.dtype):
        is_double = tolerance < 1e-6
        wide = torch.float64 if is_double else torch.float32
        wide = wide.to_complex() if ours.is_complex() or theirs.is_complex() else wide
    else:
        wide, tolerance = torch.int64, 0.0
    count, floor = 0, None
    for a, b in zip(_chunks(ours), _chunks(theirs), strict=True):
        a, b = a.to(wide), b.to(wide)
        if floor is None:
            sizes = b.abs().double().nan_to_num(0, 0, 0)
            # The median, since the mean of something like 1/x is that of its few largest values.
            typical = sizes[sizes > 0].median().nan_to_num(0) if sizes.any() else 0.0
            floor = tolerance * float(typical)
        if not torch.equal(a, b):
            close = torch.isclose(a, b, tolerance, floor, equal_nan=True) if tolerance else a == b
            count += a.numel() - int(close.sum())
    return count


def difference(
    ours: Sequence[torch.Tensor], theirs: Sequence[torch.Tensor], inputs: Sequence[torch.Tensor]
) -> Difference | None:
    """How a peer's results differ from ours, beyond rounding."""
    if [x.shape for x in ours] != [x.shape for x in theirs]:
        shapes = [", ".join(str(tuple(x.shape)) for x in results) for results in (theirs, ours)]
        return Difference("its results have shapes {}, and ours {}".format(*shapes), True)
    largest = max(x.numel() for x in (*inputs, *ours))
    coarsest = max(tolerance_of(x.dtype) for x in inputs)
    found = []
    for k, (a, b) in enumerate(zip(ours, theirs, strict=True)):
        tolerance = max(coarsest, tolerance_of(a.dtype), tolerance_of(b.dtype))
        if a.numel() < largest:  # a sum, which peers add up in a narrow type
            tolerance = max(min(tolerance * _SUM_SLACK, _LOOSEST), tolerance)
        if count := _count(a, b, tolerance):
            text = f"result {k} differs from ours in {count} of {a.numel()} elements"
            found.append(Difference(text, count > _TOLERATED_SHARE * a.numel()))
    return max(found, key=lambda d: d.is_serious, default=None)
