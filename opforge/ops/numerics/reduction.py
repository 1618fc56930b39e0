"""e^x as 2^n * (1 + excess), which every exponential function starts from."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import torch

from ...spec import dtypes
from ...spec import prims as p
from ...spec.graph import Node, const
from . import fitted
from .double_word import LN2, exponent_bias, fraction_bits


def by_width(x: Node, single: float, double: float) -> float:
    return single if x.dtype is torch.float32 else double


def two_words(value: Fraction, dtype: torch.dtype, spare: int = 0) -> tuple[float, float]:
    """`value` as a float of `dtype` whose last `spare` bits are zero, and what remains."""
    unit = Fraction(2) ** (math.frexp(value)[1] - 1 - fraction_bits(dtype) + spare)
    high = round(value / unit) * unit
    return float(high), float(value - high)


def unsigned_bits(x: Node) -> Node:
    """For shifts to the right: AVX2 has no signed one on 64 bits."""
    return p.bitcast(x, dtypes.UNSIGNED_OF_SIZE[x.dtype.itemsize])


def paired_polynomial(x: Node, coefficients: Sequence[float]) -> Node:
    """Horner's rule in x^2 on pairs of terms. Its chain of dependent steps is half as long."""
    pairs = [p.polynomial(x, coefficients[i : i + 2]) for i in range(0, len(coefficients), 2)]
    total = pairs.pop()
    for pair in reversed(pairs):
        total = p.fma(total, x * x, pair)
    return total


def minus_magnitude(x: Node, limit: float) -> Node:
    """-min(|x|, limit), the same node for x and -x. NaN stays NaN."""
    source = x.args[0] if x.op == "neg" else x
    return p.greater(-limit, p.bitcast(p.bits(source) | torch.iinfo(p.bits(x).dtype).min, x.dtype))


def signed_like(size: Node, x: Node) -> Node:
    """`copysign` for a `size` whose sign bit is clear, which takes one instruction fewer."""
    return p.bitcast(p.bits(size) | p.bits(x) & torch.iinfo(p.bits(x).dtype).min, x.dtype)


class Reduced(NamedTuple):
    """An exponential as 2^n * e^rest, where |rest| is at most about ln(2)/2."""

    key: Node
    """A float whose lowest bits hold n, plus the offset that was asked for."""
    rest: Node

    @property
    def excess(self) -> Node:
        """e^rest - 1."""
        return p.fma(self.rest * self.rest, self.curvature, self.rest)

    @property
    def curvature(self) -> Node:
        """(e^rest - 1 - rest) / rest^2."""
        return paired_polynomial(self.rest, fitted.EXP[self.rest.dtype])

    @property
    def scale(self) -> Node:
        """2^n for an offset of the bias, and twice as much for each 1 above that."""
        return power_of_two(unsigned_bits(self.key), self.key.dtype)

    @property
    def value(self) -> Node:
        """scale * e^rest."""
        return p.fma(self.excess, self.scale, self.scale)

    def plus(self, constant: float) -> Node:
        """value + constant, with one rounding fewer where the two are of like size."""
        return p.fma(self.excess, self.scale, self.scale + constant)

    def times(self, factor: Node) -> Node:
        """value * factor, with one rounding fewer."""
        scaled = factor * self.scale
        return p.fma(self.excess, scaled, scaled)


def power_of_two(biased: Node, dtype: torch.dtype) -> Node:
    """The float whose exponent field is the lowest bits of the integer `biased`."""
    return p.bitcast(biased << fraction_bits(dtype), dtype)


def doubled(x: Node, key: Node) -> Node:
    """x * 2^n for a key with no offset, if that is a normal number. NaN gives any value."""
    shifted = unsigned_bits(key) << fraction_bits(x.dtype)
    return p.bitcast(unsigned_bits(x) + shifted, x.dtype)


def nearest(x: Node, factor: p.NodeLike, offset: int) -> tuple[Node, Node]:
    """The key, and the whole number n nearest to x * factor.

    Adding a number so large that it has no fraction bits rounds, and leaves n in the low bits.
    """
    shifter = 1.5 * 2.0 ** fraction_bits(x.dtype) + offset
    key = p.fma(x, factor, shifter)
    return key, key - shifter


def reduce(x: Node, offset: int) -> Reduced:
    """e^x."""
    high, low = two_words(LN2, x.dtype)
    key, n = nearest(x, float(1 / LN2), offset)
    return Reduced(key, p.fma(n, -low, p.fma(n, -high, x)))


def reduce_product(a: Node, b: Node, offset: int, small: Node | None = None) -> Reduced:
    """e^(a*b + small). Rounding the product would cost as many ULPs as the product is large."""
    high, low = two_words(LN2, a.dtype, spare=int(by_width(a, 8, 11)))  # n * high is exact
    key, n = nearest(a * const(float(1 / LN2), a.dtype), b, offset)
    rest = p.fma(a, b, n * -high)
    return Reduced(key, p.fma(n, -low, rest) if small is None else rest + p.fma(n, -low, small))


def headroom(dtype: torch.dtype) -> tuple[int, float]:
    """An offset that keeps a decaying exponential normal, and the factor that it puts on it.

    The caller's last operation takes that factor out. So a subnormal result is rounded once,
    with no branch, even where a large multiplier brings it back into the normal range.
    """
    bits = 40 if dtype is torch.float32 else 84
    return exponent_bias(dtype) + bits, 2.0**bits
