"""The smaller or the larger of two values, and clamping."""

from __future__ import annotations

from typing import Any

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.graph import Node
from ..spec.value import Value, promote
from ._rules import on_whole_numbers, require
from .comparison import where
from .logical import isnan


def _is_plain_constant(a: Node) -> bool:
    """Whether `a` is known to be neither a zero nor NaN, so that one instruction is enough."""
    return a.value is not None and abs(a.value) > 0


def _extreme(a: Node, b: Node, *, largest: bool) -> Node:
    pick = p.greater if largest else p.lesser
    if not a.dtype.is_floating_point or _is_plain_constant(a):
        return pick(a, b)
    if _is_plain_constant(b):
        return pick(b, a)
    # The two orders differ only for NaN and for unlike zeros. The union of their bits is NaN if
    # either is, and is -0.0 if either is.
    one, other = p.bits(pick(a, b)), p.bits(pick(b, a))
    union = p.bitcast(one | other, a.dtype)
    return p.copysign(union, p.bitcast(one & other, a.dtype)) if largest else union


def _choose(op: str, x: Value, y: Value, *, largest: bool, skip_nan: bool = False) -> Value:
    def choose(a: Node, b: Node) -> Node:
        if skip_nan and a.dtype.is_floating_point:
            a, b = p.where(p.isnan(a), b, a), p.where(p.isnan(b), a, b)
        return _extreme(a, b, largest=largest)

    require(op, dtypes.REALS, x, y)
    return on_whole_numbers(choose, x, y)


def _shared_on_ties(grad: Value, x: Value, y: Value) -> tuple[Value, Value]:
    share = where(x == y, grad * 0.5, grad)
    return where(x < y, 0, share), where(x > y, 0, share)


def _to_one(grad: Value, first: Value) -> tuple[Value, Value]:
    return where(first, grad, 0), where(first, 0, grad)


@builtin(dtypes=dtypes.REALS, gradient=_shared_on_ties, max_ulp=0)
def maximum(x: Value, y: Value) -> Value:
    """The larger of x and y, or NaN if either is. 0.0 is above -0.0."""
    return _choose("maximum", x, y, largest=True)


@builtin(dtypes=dtypes.REALS, gradient=lambda grad, x, y: _shared_on_ties(grad, y, x), max_ulp=0)
def minimum(x: Value, y: Value) -> Value:
    """The smaller of x and y, or NaN if either is. -0.0 is below 0.0."""
    return _choose("minimum", x, y, largest=False)


@builtin(
    dtypes=dtypes.REALS,
    gradient=lambda grad, x, y: _to_one(grad, (x >= y) | isnan(y)),
    in_place=False,
    max_ulp=0,
)
def fmax(x: Value, y: Value) -> Value:
    """The larger of x and y. If just one is NaN, it is the other."""
    return _choose("fmax", x, y, largest=True, skip_nan=True)


@builtin(
    dtypes=dtypes.REALS,
    gradient=lambda grad, x, y: _to_one(grad, (x <= y) | isnan(y)),
    in_place=False,
    max_ulp=0,
)
def fmin(x: Value, y: Value) -> Value:
    """The smaller of x and y. If just one is NaN, it is the other."""
    return _choose("fmin", x, y, largest=False, skip_nan=True)


@builtin(
    dtypes=dtypes.REALS,
    gradient=lambda grad, x, min: (where(x >= min, grad, 0), where(x < min, grad, 0)),
    max_ulp=0,
)
def clamp_min(x: Value, min: Value) -> Value:
    """`maximum(x, min)`, but on a tie x has all of the gradient."""
    return _choose("clamp_min", x, min, largest=True)


@builtin(
    dtypes=dtypes.REALS,
    gradient=lambda grad, x, max: (where(x <= max, grad, 0), where(x > max, grad, 0)),
    max_ulp=0,
)
def clamp_max(x: Value, max: Value) -> Value:
    """`minimum(x, max)`, but on a tie x has all of the gradient."""
    return _choose("clamp_max", x, max, largest=False)


def _clamp_gradient(grad: Value, x: Value, min: Any, max: Any) -> tuple[Value | None, ...]:
    if min is None:
        return where(x <= max, grad, 0), None, where(x > max, grad, 0)
    if max is None:
        return where(x >= min, grad, 0), where(x < min, grad, 0), None
    x, min, max = promote(x, min, max)
    return (
        where((x >= min) & (x <= max), grad, 0),
        where((x < min) & (min < max), grad, 0),
        where((x > max) | (max < min), grad, 0),
    )


@builtin(
    aliases=("clip",),
    dtypes=dtypes.REALS,
    gradient=_clamp_gradient,
    examples=({"min": -1, "max": 2}, {"min": -0.5}, {"max": 1.5}),
    max_ulp=0,
)
def clamp(x: Value, min: Any = None, max: Any = None) -> Value:
    """x, held between `min` and `max`, or NaN if any of them is. Either bound may be None."""
    if min is None and max is None:
        raise ValueError("at least one of `min` and `max` must be given")
    if min is None or max is None:
        return _choose("clamp", x, max if min is None else min, largest=max is None)
    require("clamp", dtypes.REALS, x, min, max)
    return on_whole_numbers(
        lambda a, low, high: _extreme(_extreme(a, low, largest=True), high, largest=False),
        x,
        min,
        max,
    )
