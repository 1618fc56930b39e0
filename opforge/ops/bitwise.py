"""Ops on whole numbers only: bits, shifts and divisors."""

from __future__ import annotations

import operator
from collections.abc import Callable

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.graph import Node
from ..spec.value import Value, promote
from ._rules import WHOLE, on_whole_numbers, require


def _on_bits(op: str, function: Callable[..., Node], *operands: Value) -> Value:
    require(op, WHOLE, *operands)
    values = promote(*operands)
    return values[0].like(function(*(value.node for value in values)))


@builtin(dtypes=WHOLE, max_ulp=0)
def bitwise_and(x: Value, y: Value) -> Value:
    """x & y."""
    return _on_bits("bitwise_and", operator.and_, x, y)


@builtin(dtypes=WHOLE, max_ulp=0)
def bitwise_or(x: Value, y: Value) -> Value:
    """x | y."""
    return _on_bits("bitwise_or", operator.or_, x, y)


@builtin(dtypes=WHOLE, max_ulp=0)
def bitwise_xor(x: Value, y: Value) -> Value:
    """x ^ y."""
    return _on_bits("bitwise_xor", operator.xor, x, y)


@builtin(dtypes=WHOLE, max_ulp=0)
def bitwise_not(x: Value) -> Value:
    """~x. For bools it is `not`."""
    return _on_bits("bitwise_not", operator.invert, x)


def _on_integers(op: str, function: Callable[[Node, Node], Node], x: Value, y: Value) -> Value:
    require(op, dtypes.INTEGERS, x, y)
    return on_whole_numbers(function, x, y)


def _within_width(count: Node) -> Node:
    return (count >= 0) & (count < 8 * count.dtype.itemsize)


def _shift_left(a: Node, count: Node) -> Node:
    # LLVM would make a choice after the shift into PTX's own, which reads 32 bits of the count.
    return p.where(_within_width(count), a, 0) << (count & (8 * a.dtype.itemsize - 1))


def _shift_right(a: Node, count: Node) -> Node:
    within = _within_width(count)
    shifted = a >> p.where(within, count, 8 * a.dtype.itemsize - 1)
    return shifted if a.dtype.is_signed else p.where(within, shifted, 0)


@builtin(dtypes=WHOLE, domain={"y": (-2, 66)}, max_ulp=0)
def bitwise_left_shift(x: Value, y: Value) -> Value:
    """x << y. A count that is negative or past the width gives 0."""
    return _on_integers("bitwise_left_shift", _shift_left, x, y)


@builtin(dtypes=WHOLE, domain={"y": (-2, 66)}, max_ulp=0)
def bitwise_right_shift(x: Value, y: Value) -> Value:
    """x >> y. A count that is negative or past the width gives 0, or -1 for a negative x."""
    return _on_integers("bitwise_right_shift", _shift_right, x, y)


def _magnitude(a: Node) -> Node:
    """|a| as an unsigned integer, which holds that of the minimum too."""
    return p.bitcast(abs(a), dtypes.UNSIGNED_OF_SIZE[a.dtype.itemsize])


def _gcd(a: Node, b: Node) -> Node:
    return p.bitcast(p.gcd(_magnitude(a), _magnitude(b)), a.dtype)


def _lcm(a: Node, b: Node) -> Node:
    m, n = _magnitude(a), _magnitude(b)
    return p.bitcast(p.quotient(m, p.gcd(m, n)) * n, a.dtype)


@builtin(dtypes=WHOLE, max_ulp=0)
def gcd(x: Value, y: Value) -> Value:
    """The greatest common divisor. gcd(0, 0) is 0."""
    return _on_integers("gcd", _gcd, x, y)


@builtin(dtypes=WHOLE, max_ulp=0)
def lcm(x: Value, y: Value) -> Value:
    """The least common multiple, or 0 if x or y is. One that does not fit wraps."""
    return _on_integers("lcm", _lcm, x, y)
