"""Rounding to whole numbers, and signs."""

from __future__ import annotations

import math
from collections.abc import Callable

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.graph import Node
from ..spec.value import Value, promote
from ._rules import ORDERED_NUMBERS, refuse, require, truth


def _whole(rounding: Callable[[Node], Node], x: Value) -> Value:
    (x,) = promote(x)
    return x.like(rounding(x.node)) if x.is_floating_point() else x


@builtin(dtypes=ORDERED_NUMBERS, max_ulp=0)
def floor(x: Value) -> Value:
    """The largest whole number that is not above x."""
    return _whole(p.floor, x)


@builtin(dtypes=ORDERED_NUMBERS, max_ulp=0)
def ceil(x: Value) -> Value:
    """The smallest whole number that is not below x."""
    return _whole(p.ceil, x)


@builtin(aliases=("fix",), dtypes=ORDERED_NUMBERS, max_ulp=0)
def trunc(x: Value) -> Value:
    """x without its fraction."""
    return _whole(p.trunc, x)


def _to_decimals(x: Node, decimals: int) -> Node:
    limits = torch.finfo(x.dtype)
    # The power of ten is applied in two steps where it would overflow as one number.
    most = int(math.log10(limits.max))
    first = min(abs(decimals), most)
    factors = [10.0**n for n in (first, min(abs(decimals) - first, most)) if n]
    scaled = x
    for factor in factors:
        scaled = scaled * factor if decimals > 0 else scaled / factor
    rounded = p.rint(scaled)
    for factor in factors:
        rounded = rounded / factor if decimals > 0 else rounded * factor
    # A number with no digits that far down stays as it is, and so cannot overflow.
    return p.where(abs(scaled) < 2 / limits.eps, rounded, x)


@builtin(
    static=("decimals",),
    dtypes=ORDERED_NUMBERS,
    gradient=lambda grad, x, *, decimals: (None,),
    examples=({}, {"decimals": 2}, {"decimals": -1}),
)
def round(x: Value, *, decimals: int = 0) -> Value:
    """x rounded to `decimals` places, with ties to even."""
    if not isinstance(decimals, int):
        raise TypeError(f"decimals must be an int, not {decimals!r:.80}")
    (x,) = promote(x)
    if decimals < 0 and not x.is_floating_point():
        raise refuse("round with negative decimals", x.dtype)
    return _whole(lambda a: _to_decimals(a, decimals) if decimals else p.rint(a), x)


@builtin(dtypes=dtypes.FLOATS, max_ulp=0)
def frac(x: Value) -> Value:
    """x - trunc(x)."""
    return x - trunc(x)


@builtin(dtypes=dtypes.REALS, max_ulp=0)
def sign(x: Value) -> Value:
    """1, -1 or 0. Both zeros and NaN give 0."""
    (x,) = promote(x)
    if x.dtype is torch.bool:
        return x
    a = x.node
    return x.like(p.where(a > 0, 1, p.where(a < 0, -1, p.const(0, a.dtype))))


@builtin(dtypes=dtypes.REALS, in_place=False, max_ulp=0)
def signbit(x: Value) -> Value:
    """Whether x is negative. -0.0 is, and so is a NaN with its sign bit set."""
    (x,) = promote(x)
    return truth(p.signbit(x.node), x) if x.is_floating_point() else x < 0


@builtin(dtypes=dtypes.REALS, max_ulp=0)
def heaviside(x: Value, values: Value) -> Value:
    """1 where x is above zero, `values` where it is zero, and 0 elsewhere."""
    require("heaviside", dtypes.REALS, x, values)
    common, values = promote(x, values)
    step = p.cast((x > 0).node, common.node.dtype)
    return common.like(p.where((x == 0).node, values.node, step))
