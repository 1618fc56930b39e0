"""Totals held as two float32, `high + low`, for GPUs that have almost no float64."""

from __future__ import annotations

import torch

from ..spec import prims as p
from ..spec.dtypes import HALVES
from ..spec.graph import Graph, Node, leaf
from ..spec.tape import single


def can_pair(graph: Graph, sums: int) -> bool:
    """Whether there are sums, and all add float32 terms and store nothing wider."""
    summed = list(zip(graph.outputs, graph.dtypes, strict=True))[len(graph.outputs) - sums :]
    narrow = (torch.float32, *HALVES)
    return bool(sums) and all(x.dtype is torch.float32 and to in narrow for x, to in summed)


def as_pair(count: int) -> tuple[float, float]:
    high = single(count)
    return high, single(count - high)


def _to_odd(nearest: Node, lost: Node) -> Node:
    """`nearest + lost` rounded to odd, so that rounding it to a half type rounds only once."""
    bits = p.bits(nearest)
    toward_zero = p.where((bits ^ p.bits(lost)) < 0, bits - 1, bits)
    return p.where(p.eq(lost, 0), nearest, p.bitcast(toward_zero | 1, nearest.dtype))


def finishing(stored: torch.dtype) -> Graph:
    """From a finite total and a divisor, both pairs, to the element that is stored."""
    high, low = leaf(0, torch.float32), leaf(1, torch.float32)
    by, by_low = leaf(2, torch.float32, number=True), leaf(3, torch.float32, number=True)
    first = high / by
    rest = p.fma(-first, by, high) + p.fma(-first, by_low, low)
    second = rest / by
    # A division keeps ties exact, but its result would lose digits near the subnormal range.
    result = p.where(abs(first) < 2.0**-90, p.fma(rest, 1 / by, first), first + second)
    if stored in HALVES:
        result = p.where(p.eq(result, 0), result, _to_odd(result, second - (result - first)))
    return Graph((high, low, by, by_low), (result,), (stored,))
