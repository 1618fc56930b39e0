"""Exponentials, logarithms and hyperbolic functions of real nodes."""

from __future__ import annotations

import math
from fractions import Fraction

import torch

from ...spec import prims as p
from ...spec.graph import Node, const
from . import fitted
from .double_word import LN2, LN10, exponent_bias, fraction_bits
from .reduction import (
    Reduced,
    by_width,
    headroom,
    nearest,
    paired_polynomial,
    power_of_two,
    reduce,
    signed_like,
    two_words,
    unsigned_bits,
)


def _within(x: Node, limit: float) -> Node:
    return p.lesser(limit, p.greater(-limit, x))


def _in_two_steps(reduced: Reduced) -> Node:
    """The value for an offset of twice the bias: 2^n may be out of range, but its halves fit."""
    total, dtype = unsigned_bits(reduced.key), reduced.key.dtype
    first, second = power_of_two(total >> 1, dtype), power_of_two(total - (total >> 1), dtype)
    return p.fma(reduced.excess, first, first) * second


def exp(x: Node, doublings: int = 0) -> Node:
    """e^x * 2^doublings, with no overflow on the way. `doublings` is from -8 to 8."""
    clamped = _within(x, by_width(x, 120.0, 770.0))
    return _in_two_steps(reduce(clamped, 2 * exponent_bias(x.dtype) + doublings))


def decay(x: Node) -> Node:
    """e^x for x <= 0 or NaN, in two thirds of `exp`'s instructions.

    One word of ln(2) costs |x|/20 ULPs, where the rounding of x itself has cost up to |x|/2.
    """
    offset, factor = headroom(x.dtype)
    clamped = p.greater(-by_width(x, 110.0, 760.0), x)
    key, n = nearest(clamped, float(1 / LN2), offset)
    reduced = Reduced(key, p.fma(n, -float(LN2), clamped))
    coefficients = [c / factor for c in (1.0, 1.0, *fitted.EXP[x.dtype])]
    return p.polynomial(reduced.rest, coefficients) * reduced.scale


def exp2(x: Node) -> Node:
    x = _within(x, by_width(x, 160.0, 1100.0))
    key, n = nearest(x, 1.0, 2 * exponent_bias(x.dtype))
    return _in_two_steps(Reduced(key, (x - n) * float(LN2)))


def expm1(x: Node) -> Node:
    high, low = two_words(LN2, x.dtype)
    clamped = p.greater(-40.0, x)
    key, n = nearest(clamped, float(1 / LN2), exponent_bias(x.dtype))
    exact, correction = p.fma(n, -high, clamped), n * -low
    reduced = Reduced(key, exact + correction)
    # Subtracting 1 magnifies every earlier rounding, so it meets only the exact part of the rest.
    head = p.fma(reduced.scale, exact, reduced.scale - 1.0)
    tail = p.fma(reduced.rest * reduced.rest, reduced.curvature, correction)
    usual = p.copysign(p.fma(reduced.scale, tail, head), x)
    return p.rarely(x > by_width(x, 87.0, 708.0), exp(x), usual)


def _exponent(x: Node) -> tuple[Node, Node]:
    """For a normal x = 2^n * m with 3/4 <= m < 3/2: n, and n shifted to the exponent field."""
    width, bias = fraction_bits(x.dtype), exponent_bias(x.dtype)
    if x.dtype is torch.float32:
        n = (p.bits(x) - ((2 * bias - 1) << width - 1)) >> width
        return p.convert(n, x.dtype), n << width
    # AVX2 cannot convert 64-bit integers, so n is written into the fraction of 2^52.
    biased = (unsigned_bits(x) + (1 << width - 1)) >> width
    whole = p.bitcast(biased | (bias + width) << width, x.dtype) - (2.0**width + bias)
    return whole, p.bitcast((biased - bias) << width, torch.int64)


def _logarithm(n: Node, f: Node, ln_base: Fraction = Fraction(1)) -> Node:
    """The logarithm of 2^n * (1 + f), for -1/4 <= f <= 1/2."""
    # log(1 + f) = 2 atanh(s), and 2s = f - s*f, which leaves the exact f as the leading term.
    s = p.moderate_division(f, f + 2.0)
    lack = p.fma(s * s, p.polynomial(s * s, fitted.LOG[f.dtype]), -f)
    step_high, step_low = two_words(LN2 / ln_base, f.dtype)
    if ln_base == 1:
        return p.fma(n, step_high, f + p.fma(s, lack, n * step_low))
    high, low = two_words(1 / ln_base, f.dtype)
    small = p.fma(f, low, n * step_low) if step_low else f * low
    return p.fma(n, step_high, p.fma(f, high, p.fma(s * high, lack, small)))


def _beyond_domain(x: Node, edge: float) -> Node:
    """A logarithm at its pole `edge`, below it, at infinity and of NaN."""
    return p.where(p.eq(x, edge), -math.inf, p.where(x < edge, math.nan, x))


def _log_of_normal(x: Node, ln_base: Fraction, doublings: int = 0) -> Node:
    n, field = _exponent(x)
    f = p.bitcast(p.bits(x) - field, x.dtype) - 1.0
    return _logarithm(n - doublings if doublings else n, f, ln_base)


def log(x: Node, ln_base: Fraction = Fraction(1)) -> Node:
    tiny = torch.finfo(x.dtype).tiny
    subnormal = _log_of_normal(x * 2.0**60, ln_base, 60)
    slow = p.where((x > 0) & (x < tiny), subnormal, _beyond_domain(x, 0.0))
    unusual = ~((x >= tiny) & (x < math.inf))
    if x.dtype is torch.float32:  # the same, in fewer of a GPU's instructions
        unusual = p.bits(x) + (1 << 23) < 2 << 23
    return p.rarely(unusual, slow, _log_of_normal(x, ln_base))


def log2(x: Node) -> Node:
    return log(x, LN2)


def log10(x: Node) -> Node:
    return log(x, LN10)


def log1p_in_range(x: Node) -> Node:
    """log(1 + x) for -1 < x < 2^100, or NaN."""
    n, field = _exponent(x + 1.0)
    shrink = p.bitcast(p.bits(const(1.0, x.dtype)) - field, x.dtype)
    return _logarithm(n, p.fma(x, shrink, shrink - 1.0))


def log1p(x: Node) -> Node:
    slow = p.where((x > 0) & (x < math.inf), _log_of_normal(x, Fraction(1)), _beyond_domain(x, -1))
    return p.rarely(~((x > -1.0) & (x < 2.0**100)), slow, p.copysign(log1p_in_range(x), x))


def _odd_series(x: Node, table: fitted.Table) -> Node:
    square = x * x
    return p.fma(x * square, paired_polynomial(square, table[x.dtype]), x)


def sinh(x: Node) -> Node:
    size = abs(x)
    half = exp(size, -1)
    return signed_like(p.where(size < 1.0, _odd_series(size, fitted.SINH), half - 0.25 / half), x)


def cosh(x: Node) -> Node:
    half = exp(abs(x), -1)
    return half + 0.25 / half


def _tanh_of_large(size: Node) -> Node:
    """tanh from 5/8 up. It flattens so fast that one word of ln(2) is enough."""
    twice = p.lesser(40.0, size + size)
    key, n = nearest(twice, float(1 / LN2), exponent_bias(size.dtype))
    below = Reduced(key, p.fma(n, -float(LN2), twice)).plus(1.0)
    return 1.0 - p.moderate_division(2.0, below)


def tanh(x: Node) -> Node:
    size = abs(x)
    near_zero = _odd_series(size, fitted.TANH)
    return signed_like(p.where(size < 0.625, near_zero, _tanh_of_large(size)), x)


def tanhshrink(x: Node) -> Node:
    """x - tanh(x), without the cancellation near 0."""
    size, square = abs(x), x * x
    above = p.polynomial(square, fitted.TANHSHRINK[x.dtype])
    below = p.polynomial(square, fitted.TANHSHRINK_BELOW[x.dtype])
    near_zero = size * (square * (above / below))
    sign = x + 0.0  # -0.0 less itself is 0.0
    return signed_like(p.where(size < 2.0, near_zero, size - _tanh_of_large(size)), sign)
