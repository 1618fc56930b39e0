"""Turning a function of real nodes into an op's result."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..spec import prims as p
from ..spec.graph import Node
from ..spec.value import Value, lift, promote
from ._rules import refuse

NodeFunction = Callable[[Node], Node]


def floats(op: str, *operands: Any) -> list[Value]:
    """The operands in their common float dtype. Integers become floats; complex is refused."""
    values = promote(*operands, inexact=True)
    if values[0].is_complex():
        raise refuse(op, values[0].dtype, "take the real part")
    return values


def apply(op: str, function: NodeFunction, x: Any, on_complex: NodeFunction | None = None) -> Value:
    """`function` of x as a float, or `on_complex` of a complex x."""
    if on_complex is not None and lift(x).is_complex():
        return lift(x).like(on_complex(lift(x).node))
    (x,) = floats(op, x)
    return x.like(function(x.node))


def bounded(x: Value, limit: float) -> Value:
    """x held within ±limit, so that a factor that has decayed to 0 never meets an infinity."""
    x = lift(x)
    return x.like(p.lesser(limit, p.greater(-limit, x.node)))


def horner(x: Value, coefficients: Sequence[float]) -> Value:
    """A polynomial of a real or complex x, the constant term first."""
    if not x.is_complex():
        return x.like(p.polynomial(x.node, coefficients))
    total = lift(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = total * x + coefficient
    return total
