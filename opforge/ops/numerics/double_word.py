"""Numbers held as the sum of two floats, for steps that need more digits than the dtype has."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

import torch

from ...spec import prims as p
from ...spec.graph import Node, alike, const

PI = Fraction("3.14159265358979323846264338327950288419716939937510582097494459")
LN2 = Fraction("0.69314718055994530941723212145817656807550013436025525412068001")
LN10 = Fraction("2.30258509299404568401799145468436420760110148862877297603332790")


class Double(NamedTuple):
    """The number `high + low`, where `low` is far the smaller."""

    high: Node
    low: Node

    def rounded(self) -> Node:
        return self.high + self.low


def fraction_bits(dtype: torch.dtype) -> int:
    return 23 if dtype is torch.float32 else 52


def exponent_bias(dtype: torch.dtype) -> int:
    return 127 if dtype is torch.float32 else 1023


def pieces(value: Fraction, dtype: torch.dtype, count: int = 2) -> list[float]:
    """Floats of `dtype` that add up to `value`, the largest first."""
    found = []
    for _ in range(count):
        found.append(const(float(value), dtype).value)
        value -= Fraction(found[-1])
    return found


def constant(value: Fraction, dtype: torch.dtype) -> Double:
    return Double(*(const(piece, dtype) for piece in pieces(value, dtype)))


def widened(x: Node) -> Double:
    return Double(x, const(0.0, x.dtype))


def ordered_sum(a: p.NodeLike, b: p.NodeLike) -> Double:
    """a + b exactly, when a is zero or its exponent is not below that of b."""
    a, b = alike(a, b)
    high = a + b
    return Double(high, b - (high - a))


def exact_sum(a: p.NodeLike, b: p.NodeLike) -> Double:
    a, b = alike(a, b)
    high = a + b
    from_b = high - a
    return Double(high, (a - (high - from_b)) + (b - from_b))


def exact_product(a: Node, b: p.NodeLike) -> Double:
    high = a * b
    return Double(high, p.fma(a, b, -high))


def product(a: Double, b: Double) -> Double:
    high, low = exact_product(a.high, b.high)
    return Double(high, p.fma(a.high, b.low, p.fma(a.low, b.high, low)))


def is_finite(x: Node) -> Node:
    return abs(x) < math.inf


def is_infinite(x: Node) -> Node:
    return p.eq(abs(x), math.inf)


def is_odd(whole: Node) -> Node:
    """Whether a float that holds an integer holds an odd one."""
    half = whole * 0.5
    return p.ne(p.trunc(half), half)
