"""The other ways to divide, and remainders."""

from __future__ import annotations

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.graph import Node
from ..spec.value import Value
from ._rules import ORDERED_NUMBERS, dividing, require
from .arithmetic import div


@builtin()
def true_divide(x: Value, y: Value) -> Value:
    """x / y. Integers give a float."""
    return div(x, y)


@builtin(dtypes=dtypes.REALS)
def floor_divide(x: Value, y: Value) -> Value:
    """x // y: the floor of the exact quotient. An integer y of 0 is an error on the CPU."""
    require("floor_divide", ORDERED_NUMBERS, x, y)
    return div(x, y, rounding_mode="floor")


@builtin()
def reciprocal(x: Value) -> Value:
    """1 / x."""
    return div(1, x)


@builtin(dtypes=dtypes.REALS, max_ulp=0)
def fmod(x: Value, y: Value) -> Value:
    """The remainder with the sign of x. An integer y of 0 is an error on the CPU."""
    require("fmod", ORDERED_NUMBERS, x, y)
    return dividing(p.fmod, x, y)


def _remainder(a: Node, b: Node) -> Node:
    rest = p.fmod(a, b)
    return p.where(p.ne(rest, 0) & ((rest < 0) ^ (b < 0)), rest + b, rest)


@builtin(dtypes=dtypes.REALS)
def remainder(x: Value, y: Value) -> Value:
    """x % y: the remainder with the sign of y. An integer y of 0 is an error on the CPU."""
    require("remainder", ORDERED_NUMBERS, x, y)
    return dividing(_remainder, x, y)
