"""`a*b + c` rounded once, from torch ops that each round.

Rounding the small part of the sum to odd keeps a trace of what was lost, so that the last
rounding falls on the right side (Boldo and Melquiond, 2008).
"""

from __future__ import annotations

import math
from fractions import Fraction

import torch

Tensor = torch.Tensor


def _two_sum(a: Tensor, b: Tensor) -> tuple[Tensor, Tensor]:
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def sum_to_odd(a: Tensor, b: Tensor) -> Tensor:
    """`a + b` in float64, with the last bit set if it is inexact."""
    total, error = _two_sum(a, b)
    even = total.view(torch.int64) & 1 == 0
    return torch.where(even & (error.abs() > 0), total.nextafter(error * math.inf), total)


def _halves(x: Tensor) -> tuple[Tensor, Tensor]:
    scaled = x * (2.0**27 + 1)
    high = scaled - (scaled - x)
    return high, x - high


def _by_fractions(a: float, b: float, c: float) -> float:
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    try:
        return math.copysign(float(exact), -1 if exact < 0 else 1)
    except OverflowError:
        return -math.inf if exact < 0 else math.inf


def fma(a: Tensor, b: Tensor, c: Tensor) -> Tensor:
    if a.dtype is torch.float32:
        return sum_to_odd(a.double() * b.double(), c.double()).float()
    a, b, c = torch.broadcast_tensors(a, b, c)
    product = a * b
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    lost = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low
    total, error = _two_sum(c, product)
    result = total + sum_to_odd(error, lost)
    factors_finite = a.isfinite() & b.isfinite()
    ordinary = factors_finite & c.isfinite() & (a != 0) & (b != 0)
    result = torch.where(ordinary, result, torch.where(factors_finite & c.isinf(), c, product + c))
    # Near the ends of the range the steps above overflow or drop bits.
    extreme = ordinary & (~result.isfinite() | (product.abs() < 2.0**-900))
    if extreme.any():
        exact = map(_by_fractions, *(x[extreme].tolist() for x in (a, b, c)))
        result[extreme] = result.new_tensor(list(exact))
    return result
