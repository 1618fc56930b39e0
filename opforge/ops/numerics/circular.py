"""Sine, cosine, tangent and their inverses, on real nodes."""

from __future__ import annotations

import math

from ...spec import prims as p
from ...spec.graph import Node, const
from . import series
from .angles import Angle, reduce, reduce_doublings, reduce_half_turns
from .double_word import PI, Double, constant, exact_sum, is_infinite, ordered_sum


def _near_zero(r: Double) -> tuple[Double, Double]:
    """The sine and cosine of a reduced angle."""
    dtype = r.high.dtype
    z = p.fma(r.high, r.high, r.high * (r.low + r.low))
    tail = p.fma(r.high * z, p.polynomial(z, series.SIN[dtype]), p.fma(r.low * z, -0.125, r.low))
    slope = p.polynomial(z, (-0.5, *series.COS[dtype]))
    cosine = p.fma(z, slope, 1.0)
    return ordered_sum(r.high, tail), Double(cosine, p.fma(z, slope, 1 - cosine))


def with_sign_flipped(x: Node, bits: Node) -> Node:
    """x, negated where the integer `bits` is negative."""
    return p.bitcast(p.bits(x) ^ bits & 1 << 8 * x.dtype.itemsize - 1, x.dtype)


def _on_circle(angle: Angle, x: Node) -> tuple[Node, Node]:
    """The sine and cosine of `angle`, taken with the sign of x."""
    sine, cosine = (value.high for value in _near_zero(angle.rest))
    odd, to_sign = p.ne(angle.quarters & 1, 0), 8 * x.dtype.itemsize - 2
    return (
        with_sign_flipped(p.where(odd, cosine, sine), angle.quarters << to_sign ^ p.bits(x)),
        with_sign_flipped(p.where(odd, sine, cosine), angle.quarters + 1 << to_sign),
    )


def sincos(x: Node) -> tuple[Node, Node]:
    return _on_circle(reduce(abs(x)), x)


def long_sincos(x: Double) -> tuple[Node, Node]:
    """For an angle in two floats. The low one is dropped when it is no longer small."""
    quarters, rest = reduce(abs(x.high))
    low = p.where(abs(x.low) < 2.0**-6, with_sign_flipped(x.low, p.bits(x.high)), 0.0)
    return _on_circle(Angle(quarters, exact_sum(rest.high, rest.low + low)), x.high)


def sincos_of_doublings(x: Node) -> tuple[Node, Node]:
    """sin(ln(2) x) and cos(ln(2) x)."""
    return _on_circle(reduce_doublings(abs(x)), x)


def sincospi(x: Node) -> tuple[Node, Node]:
    """sin(pi x) and cos(pi x), with exact zeros."""
    return _on_circle(reduce_half_turns(abs(x)), x)


def tan(x: Node) -> Node:
    quarters, rest = reduce(abs(x))
    sine, cosine = _near_zero(rest)
    odd = p.ne(quarters & 1, 0)
    above = Double(*(p.where(odd, c, s) for s, c in zip(sine, cosine, strict=True)))
    below = Double(*(p.where(odd, s, c) for s, c in zip(sine, cosine, strict=True)))
    inverse = 1 / below.high
    first = above.high * inverse
    missing = p.fma(-first, below.low, p.fma(-first, below.high, above.high) + above.low)
    sign = quarters << 8 * x.dtype.itemsize - 1 ^ p.bits(x)
    return with_sign_flipped(p.fma(missing, inverse, first), sign)


def _from_quarters(quarters: Node, high: Node, low: Node) -> Double:
    """quarters * pi/2 + high + low, where `quarters` is 0, 1 or 2."""
    quarter = constant(PI / 2, high.dtype)
    head = ordered_sum(quarters * quarter.high, high)
    return Double(head.high, p.fma(quarters, quarter.low, head.low + low))


def _arcsine(size: Node) -> tuple[Node, Double]:
    """Whether size > 1/2, and then acos(size) / 2, else asin(size)."""
    outer = size > 0.5
    z = p.where(outer, p.fma(size, -0.5, 0.5), size * size)
    root = p.sqrt(z)
    low = p.where(outer & (z > 0), p.fma(-root, root, z) / (root + root), 0.0)
    s = p.where(outer, root, size)
    return outer, Double(s, p.fma(s * z, p.polynomial(z, series.ASIN[size.dtype]), low))


def asin(x: Node) -> Node:
    outer, (high, low) = _arcsine(abs(x))
    reflected = _from_quarters(const(1.0, x.dtype), -2 * high, -2 * low)
    return p.copysign(p.where(outer, reflected.rounded(), high + low), x)


def acos(x: Node) -> Node:
    outer, (high, low) = _arcsine(abs(x))
    sign = p.copysign(1.0, x)
    factor = p.where(outer, sign + sign, -sign)
    return _from_quarters(p.where(outer, 1 - sign, 1.0), factor * high, factor * low).rounded()


def _arctangent(ratio: Node, quarters: Node, sign: Node) -> Double:
    z = ratio * ratio
    signed = ratio * sign
    return _from_quarters(quarters, signed, signed * z * p.polynomial(z, series.ATAN[z.dtype]))


def atan(x: Node) -> Node:
    size, one = abs(x), const(1.0, x.dtype)
    steep = size > 1
    ratio = p.where(steep, 1 / size, size)
    angle = _arctangent(ratio, p.where(steep, one, 0.0), p.where(steep, -1.0, one))
    return p.copysign(angle.rounded(), x)


def unsigned_angle(y: Node, x: Node) -> Double:
    """atan2(|y|, x)."""
    a, b = abs(y), abs(x)
    steep, sign = a > b, p.copysign(1.0, x)
    ratio = p.where(steep, b, a) / p.where(steep, a, b)
    diagonal = p.where(is_infinite(x), const(1.0, x.dtype), 0.0)
    ratio = p.where(p.eq(a, b) & (p.eq(a, 0) | p.eq(a, math.inf)), diagonal, ratio)
    return _arctangent(ratio, p.where(steep, 1.0, 1 - sign), p.where(steep, -sign, sign))


def atan2(y: Node, x: Node) -> Node:
    return p.copysign(unsigned_angle(y, x).rounded(), y)
