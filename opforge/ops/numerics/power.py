"""Real and integer powers."""

from __future__ import annotations

import math
from fractions import Fraction

import torch

from ...spec import prims as p
from ...spec.graph import Node, const
from . import series
from .double_word import (
    LN2,
    Double,
    exact_product,
    exponent_bias,
    fraction_bits,
    is_infinite,
    is_odd,
    ordered_sum,
    pieces,
    product,
)


def _split(x: Node) -> tuple[Node, Node]:
    """k and m with x = 2**k * m and m between sqrt(1/2) and sqrt(2), for a positive x."""
    digits = fraction_bits(x.dtype)
    subnormal = x < torch.finfo(x.dtype).tiny
    bits = p.bits(p.where(subnormal, x * 2.0**digits, x))
    start = int((exponent_bias(x.dtype) - 2 + math.sqrt(2)) * 2**digits)
    whole = (bits - start) >> digits
    k = p.convert(p.convert(whole, torch.int32), x.dtype)
    return p.where(subnormal, k - digits, k), p.bitcast(bits - (whole << digits), x.dtype)


def long_log(x: Node, root: Node | None = None) -> Double:
    """log(x) for a finite positive x, with about 11 bits more than the dtype has.

    With `root`, a power of two, it is log(x / root**2).
    """
    k, m = _split(x)
    if root is not None:
        k = p.fma(_split(root)[0], -2.0, k)
    # log(m) = 2 atanh(s) = 2s + s**3 (2/3 + ...), where s = (m - 1) / (m + 1).
    f = m - 1
    below = ordered_sum(2.0, f)
    inverse = 1 / below.high
    s = f * inverse
    s_low = p.fma(-s, below.low, p.fma(-s, below.high, f)) * inverse
    square = exact_product(s, s)
    cube = exact_product(square.high, s)
    cube = Double(cube.high, p.fma(3 * square.high, s_low, p.fma(square.low, s, cube.low)))
    third, third_low = pieces(Fraction(2, 3), x.dtype)
    rest = p.polynomial(square.high, (third_low, *series.ATANH_TAIL[x.dtype]))
    tail = product(cube, ordered_sum(third, rest))
    ln2, ln2_low = pieces(LN2, x.dtype)
    scale = exact_product(k, ln2)
    first = ordered_sum(scale.high, s + s)
    second = ordered_sum(first.high, tail.high)
    low = p.fma(k, ln2_low, scale.low) + p.fma(s_low, 2.0, tail.low)
    return ordered_sum(second.high, low + (first.low + second.low))


def power_of_two(whole: Node) -> Node:
    """2**whole, for a float that holds the exponent of a normal number."""
    digits = fraction_bits(whole.dtype)
    # Adding 2**digits leaves the biased exponent in the lowest bits.
    biased = whole + (2.0**digits + exponent_bias(whole.dtype))
    return p.bitcast(p.bits(biased) << digits, whole.dtype)


def exp_parts(x: Double, ranges: int = 2) -> tuple[Node, Node]:
    """m near 1 and a whole k with exp(x) = m * 2**k. k stays within `ranges` exponent ranges."""
    dtype = x.high.dtype
    limit = 0.67 * ranges * exponent_bias(dtype)
    high = p.lesser(limit, p.greater(-limit, x.high))
    low = p.where(abs(x.high) < limit, x.low, 0.0)
    ln2, ln2_low = pieces(LN2, dtype)
    k = p.rint(high * float(1 / LN2))
    r = ordered_sum(p.fma(k, -ln2, high), p.fma(k, -ln2_low, low))
    head = ordered_sum(1.0, r.high)
    rest = p.polynomial(r.high, series.EXP_TAIL[dtype])
    return head.high + p.fma(r.high * r.high, rest, p.fma(r.low, head.high, head.low)), k


def long_exp(x: Double, factor: Node | None = None) -> Node:
    """exp(x), or factor * exp(x) with no overflow on the way."""
    size, whole = exp_parts(x)
    half = p.floor(whole * 0.5)
    size = size if factor is None else size * factor
    return size * power_of_two(half) * power_of_two(whole - half)


def real_power(x: Node, y: Node, y_low: Node | None = None) -> Node:
    """x ** (y + y_low), with the special cases of IEEE 754."""
    size, logarithm = abs(x), long_log(abs(x))
    high, low = exact_product(logarithm.high, y)
    low = p.fma(logarithm.low, y, low)
    if y_low is not None:
        low = p.fma(logarithm.high, y_low, low)
    usual = long_exp(Double(high, low))

    grows = (size > 1) ^ (y < 0)
    extreme = p.eq(size, 0) | is_infinite(x) | is_infinite(y)
    special = p.where(extreme, p.where(grows, const(math.inf, x.dtype), 0.0), usual)
    special = p.where(p.eq(size, 1), 1.0, special)
    whole, odd = p.eq(p.trunc(y), y), is_odd(y)
    if y_low is not None:
        whole = whole & (p.eq(p.trunc(y_low), y_low) | is_infinite(y))
        odd = odd ^ (is_odd(y_low) & ~is_infinite(y))
    special = p.where(whole & odd, p.copysign(special, x), special)
    undefined = p.isnan(x) | p.isnan(y) | (x < 0) & (x > -math.inf) & ~whole
    special = p.where(p.eq(y, 0) | p.eq(x, 1), 1.0, p.where(undefined, math.nan, special))
    return p.rarely(~((x > 0) & (x < math.inf) & (abs(y) < math.inf)), special, usual)


def constant_integer_power(x: Node, exponent: int) -> Node:
    """x ** exponent by repeated squaring, for an exponent from 1 up."""
    result = x
    for digit in f"{exponent:b}"[1:]:
        result = result * result * x if digit == "1" else result * result
    return result


def integer_power(x: Node, y: Node) -> Node:
    """x ** y, wrapping. A negative power is 0 unless x is 1 or -1."""
    one = const(1, x.dtype)
    if y.value is not None and y.value >= 0:
        return constant_integer_power(x, y.value) if y.value else one
    partial, square = [one], x
    for bit in range(8 * x.dtype.itemsize - x.dtype.is_signed):
        partial.append(p.where(p.ne(y & 1 << bit, 0), partial[-1] * square, partial[-1]))
        square = square * square
    result = p.rarely(y >= 16, partial[-1], partial[4])
    if not x.dtype.is_signed:
        return result
    return p.where((y < 0) & p.ne(abs(x), 1), 0, result)
