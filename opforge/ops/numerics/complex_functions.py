"""Exponentials, logarithms, hyperbolic functions and powers, from complex nodes to complex nodes.

Branch cuts, signed zeros and infinities are those of C99. A power of two is kept apart until
the last step, so that a part that fits does not overflow on the way.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import NamedTuple

import torch

from ...spec import prims as p
from ...spec.graph import Node, const
from . import circular, exponential, series
from .double_word import (
    LN2,
    LN10,
    PI,
    Double,
    constant,
    exact_product,
    exact_sum,
    exponent_bias,
    is_finite,
    is_infinite,
    ordered_sum,
    product,
    widened,
)
from .power import exp_parts, long_log, power_of_two
from .roots import rescaling


def _scaled(first: Node, second: Node, whole: Node) -> Node:
    """first * second * 2**whole, for a `whole` of up to three times the range of exponents."""
    third = p.rint(whole * (1 / 3))
    step = power_of_two(third)
    return first * step * second * step * power_of_two(p.fma(third, -2.0, whole))


def _from_polar(logarithm: Double, angle: Node, sine: Node, cosine: Node) -> Node:
    size, whole = exp_parts(logarithm, 3)
    re, im = _scaled(cosine, size, whole), _scaled(sine, size, whole)
    lost = is_infinite(logarithm.high) & ~is_finite(angle)
    vanishes = lost & (logarithm.high < 0)
    re = p.where(vanishes, 0.0, p.where(lost, math.inf, re))
    return p.pair(re, p.where(p.eq(angle, 0), angle, p.where(vanishes, 0.0, im)))


def exp(z: Node) -> Node:
    return _from_polar(widened(p.real(z)), p.imag(z), *circular.sincos(p.imag(z)))


def exp2(z: Node) -> Node:
    x = product(widened(p.real(z)), constant(LN2, p.real(z).dtype))
    return _from_polar(x, p.imag(z), *circular.sincos_of_doublings(p.imag(z)))


def expm1(z: Node) -> Node:
    x, (sine, cosine), plain = p.real(z), circular.sincos(p.imag(z)), exp(z)
    cosine_less_one = p.where(cosine > 0.5, -sine * sine / (1 + cosine), cosine - 1)
    near = p.fma(exponential.expm1(x), cosine, cosine_less_one)
    return p.pair(p.where(abs(x) < 1, near, p.real(plain) - 1), p.imag(plain))


def log_length(x: Double, y: Node) -> Double:
    """log(hypot(x, y)). The squares are exact, so it keeps its digits near the unit circle."""
    factor, _ = rescaling(p.greater(abs(x.high), abs(y)))
    a, a_low, b = x.high * factor, x.low * factor, y * factor
    a2, b2 = exact_product(a, a), exact_product(b, b)
    total = exact_sum(a2.high, b2.high)
    low = total.low + p.fma(a_low, p.fma(a, 2.0, a_low), a2.low + b2.low)
    logarithm, rest = long_log(total.high, factor), low / total.high
    head = exact_sum(logarithm.high, rest)
    high = p.where(p.eq(total.high, 0), -math.inf, head.high * 0.5)
    high = p.where(p.isnan(total.high), math.nan, high)
    high = p.where(is_infinite(x.high) | is_infinite(y), math.inf, high)
    low = 0.5 * p.fma(-0.5 * rest, rest, head.low + logarithm.low)
    return Double(high, p.where(is_finite(high), low, 0.0))


def _log(x: Double, y: Node, base: Fraction | None = None) -> Node:
    """The logarithm of x + iy. `base` is the natural logarithm of another base."""
    length, angle = log_length(x, y), circular.unsigned_angle(y, x.high)
    re = length.rounded()
    if base is not None:
        factor = constant(1 / base, y.dtype)
        re = p.where(is_finite(re), product(length, factor).rounded(), re)
        angle = product(angle, factor)
    return p.pair(re, p.copysign(angle.rounded(), y))


def log(z: Node) -> Node:
    return _log(widened(p.real(z)), p.imag(z))


def log2(z: Node) -> Node:
    return _log(widened(p.real(z)), p.imag(z), LN2)


def log10(z: Node) -> Node:
    return _log(widened(p.real(z)), p.imag(z), LN10)


def log1p(z: Node) -> Node:
    return _log(exact_sum(1.0, p.real(z)), p.imag(z))


class _Hyperbolic(NamedTuple):
    """sinh(x) and cosh(x), each divided by 2**whole."""

    sinh: Node
    cosh: Node
    whole: Node
    unit: Node
    """2**-whole, or close to 0 where that is too small to matter."""


def _hyperbolic(x: Double) -> _Hyperbolic:
    size, dtype = abs(x.high), x.high.dtype
    low = circular.with_sign_flipped(x.low, p.bits(x.high))
    up, k = exp_parts(Double(size, low), 3)
    unit = power_of_two(1 - p.lesser(k, exponent_bias(dtype) - 1.0))
    down = 0.25 / up * unit * unit
    z = size * size
    small = size + p.fma(size * z, p.polynomial(z, series.SINH[dtype]), low)
    sinh = p.copysign(p.where(size < 1, small * unit, up - down), x.high)
    return _Hyperbolic(sinh, up + down, k - 1, unit)


def _combine(x: Double, y: Node, sine: Node, cosine: Node, *, odd: bool) -> Node:
    """sinh(x + iy) if `odd`, else cosh(x + iy), given the sine and cosine of y."""
    h, at_zero = _hyperbolic(x), p.eq(x.high, 0)
    first, second = (h.sinh, h.cosh) if odd else (h.cosh, h.sinh)
    # The smaller factor goes first: scaling it up keeps the digits of a subnormal.
    re, im = _scaled(cosine, first, h.whole), _scaled(sine, second, h.whole)
    lost = ~is_finite(y)
    re = p.where(lost & is_infinite(x.high), math.inf, re)
    if odd:
        return p.pair(p.where(lost & at_zero, x.high, re), p.where(p.eq(y, 0), y, im))
    flat = circular.with_sign_flipped(y, p.bits(x.high))
    return p.pair(re, p.where(p.eq(y, 0), flat, p.where(lost & at_zero, 0.0, im)))


def sinh(z: Node) -> Node:
    return _combine(widened(p.real(z)), p.imag(z), *circular.sincos(p.imag(z)), odd=True)


def cosh(z: Node) -> Node:
    return _combine(widened(p.real(z)), p.imag(z), *circular.sincos(p.imag(z)), odd=False)


def tanh(z: Node) -> Node:
    x, y = p.real(z), p.imag(z)
    h, (sine, cosine) = _hyperbolic(widened(x)), circular.sincos(y)
    scaled = cosine * h.unit
    below = p.fma(h.sinh, h.sinh, scaled * scaled)
    re = p.where(is_infinite(x), p.copysign(1.0, x), h.sinh * h.cosh / below)
    im = sine * scaled / below * h.unit
    im = p.where(is_infinite(x) & ~is_finite(y), p.copysign(0.0, y), im)
    return p.pair(p.where(p.eq(x, 0), x, re), p.where(p.eq(y, 0), y, im))


def sigmoid(z: Node) -> Node:
    """1 / (1 + exp(-z)), from terms that do not cancel near the poles."""
    x, y = p.real(z), p.imag(z)
    sine, cosine = circular.sincos(y)
    decay, lack = exponential.exp(-abs(x)), -exponential.expm1(-abs(x))
    opposed = cosine < -0.5
    lift = p.where(opposed, sine * sine / (1 - cosine), 1 + cosine)
    below = p.fma(decay + decay, lift, lack * lack)
    below = p.where(decay < 0.25, p.fma(decay, p.fma(cosine, 2.0, decay), 1.0), below)
    left = p.where(opposed, lift - lack, cosine + decay)
    right = p.where(opposed, p.fma(decay, lift, lack), p.fma(decay, cosine, 1.0))
    re, im = p.where(x < 0, left * decay, right) / below, sine * decay / below
    lost = is_infinite(x) & ~is_finite(y)
    re = p.where(lost, p.where(x > 0, const(1.0, x.dtype), 0.0), re)
    return p.pair(re, p.where(p.eq(y, 0), y, p.where(lost, 0.0, im)))


def swapped(z: Node) -> Node:
    """i * conj(z). It turns an odd circular function into its hyperbolic twin, and back."""
    return p.pair(p.imag(z), p.real(z))


def sin(z: Node) -> Node:
    return swapped(sinh(swapped(z)))


def cos(z: Node) -> Node:
    return cosh(p.pair(-p.imag(z), p.real(z)))


def tan(z: Node) -> Node:
    return swapped(tanh(swapped(z)))


def sincospi(z: Node) -> tuple[Node, Node]:
    x, (sine, cosine) = p.real(z), circular.sincospi(p.real(z))
    y = product(widened(p.imag(z)), constant(PI, x.dtype))
    return (
        swapped(_combine(y, x, sine, cosine, odd=True)),
        _combine(Double(-y.high, -y.low), x, sine, cosine, odd=False),
    )


def sinc(z: Node) -> Node:
    """sin(pi z) / (pi z), for z away from 0."""
    x, y = p.real(z), p.imag(z)
    sine, cosine = circular.sincospi(x)
    h = _hyperbolic(product(widened(y), constant(PI, x.dtype)))
    re, im = sine * h.cosh, cosine * h.sinh
    factor, _ = rescaling(p.greater(abs(x), abs(y)))
    x, y = x * factor, y * factor
    below = p.fma(x, x, y * y) * math.pi
    parts = p.fma(re, x, im * y), p.fma(im, x, -re * y)
    return p.pair(*(_scaled(part / below, factor, h.whole) for part in parts))


def _dot(a: Double, b: Double, c: Double, d: Double) -> Double:
    """a*b + c*d, where a zero factor wins over an infinite one. b and d are logarithms."""
    room = 2.0**11  # above twice any logarithm, so that two overflows never meet in a NaN
    terms = []
    for factor, value in ((a, b), (c, d)):
        absent = p.eq(factor.high, 0) | p.eq(value.high, 0)
        high, low = product(value, Double(factor.high * (1 / room), factor.low * (1 / room)))
        terms.append(Double(p.where(absent, 0.0, high), p.where(absent, 0.0, low)))
    head = exact_sum(terms[0].high, terms[1].high)
    low = p.where(is_finite(head.high), head.low + (terms[0].low + terms[1].low), 0.0)
    return Double(*(part * room for part in ordered_sum(head.high, low)))


def power(z: Node, w: Node, less: int = 0) -> Node:
    """z ** (w - less). The exponent magnifies the angle's error, so it runs in complex128."""
    dtype, z, w = z.dtype, p.cast(z, torch.complex128), p.cast(w, torch.complex128)
    x, y, b = p.real(z), p.imag(z), p.imag(w)
    a = exact_sum(p.real(w), -less) if less else widened(p.real(w))
    length = log_length(widened(x), y)
    angle = ordered_sum(*circular.unsigned_angle(y, x))
    angle = Double(*(circular.with_sign_flipped(part, p.bits(y)) for part in angle))
    size, turn = _dot(a, length, widened(-b), angle), _dot(a, angle, widened(b), length)
    # Once the size has underflowed the angle no longer counts, and it may have overflowed.
    turn = Double(*(p.where(size.high < -750, 0.0, part) for part in turn))
    return p.cast(_from_polar(size, turn.high, *circular.long_sincos(turn)), dtype)
