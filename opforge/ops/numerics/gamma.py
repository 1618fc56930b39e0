"""The logarithm of the gamma function and its derivatives, on float64 nodes."""

from __future__ import annotations

import functools
import math
from fractions import Fraction

import torch

from ...spec import prims as p
from ...spec.graph import Node, const
from . import circular, exponential, series
from .double_word import Double, exact_product, is_finite, is_infinite, pieces, product, widened
from .power import constant_integer_power, long_log

_F64 = torch.float64
_FAR = 8
"""From here up the asymptotic series serve."""
_DIGAMMA_ROOT = Fraction("1.46163214496836234126265954232572132846819620400644635")


def _lgamma_direct(x: Node) -> Node:
    """For x above -0.65. Below `_FAR` it steps to near 2 and takes one logarithm of the steps."""
    steps = p.floor(x + 0.65)
    t = x - steps
    factors = widened(const(1.0, _F64))
    for k in range(2, _FAR + 1):
        longer = product(factors, widened(t + k)) if k > 2 else widened(t + k)
        factors = Double(*(p.where(steps > k, a, b) for a, b in zip(longer, factors, strict=True)))
    far, lifted = x >= _FAR, steps < 2
    argument = p.where(far | lifted, p.where(steps < 1, abs(p.fma(x, x, x)), x), factors.high)
    logarithm = long_log(argument)

    sign = p.where(lifted, const(-1.0, _F64), 1.0)
    head = exact_product(t, p.polynomial(t, series.LGAMMA[_F64]))
    low = p.fma(sign, logarithm.low, head.low + factors.low / factors.high)
    near = p.fma(sign, logarithm.high, head.high) + low

    inverse = 1 / x
    correction = inverse * p.polynomial(inverse * inverse, series.STIRLING[_F64])
    correction = p.fma(x, logarithm.low, correction + (math.log(2 * math.pi) - 1) / 2)
    return p.where(far, p.fma(x - 0.5, logarithm.high - 1, correction), near)


def lgamma(x: Node) -> Node:
    reflect = x <= -0.65
    direct = _lgamma_direct(p.where(reflect, -x, x))
    reflected = -exponential.log(abs(x * circular.sincospi(x)[0]) * (1 / math.pi)) - direct
    pole = (x <= 0) & p.eq(p.floor(x), x) | is_infinite(x)
    unusual = p.where(pole, math.inf, p.where(reflect, reflected, direct))
    return p.rarely(~((x > 0) & is_finite(x)), unusual, direct)


def _digamma_positive(x: Node) -> Node:
    steps = p.floor(x)
    t = x - steps
    root, root_low = pieces(_DIGAMMA_ROOT - 1, _F64)
    base = ((t - root) - root_low) * p.polynomial(t - 0.5, series.DIGAMMA[_F64])
    inverse = 1 / x
    total = p.where(steps < 1, -inverse, 0.0)
    for k in reversed(range(1, _FAR - 1)):
        total = total + p.where(steps > k, 1 / (t + k), 0.0)
    tail = p.fma(inverse, p.polynomial(inverse * inverse, series.DIGAMMA_FAR[_F64]), 0.5)
    return p.where(x >= _FAR, p.fma(-inverse, tail, exponential.log(x)), base + total)


def digamma(x: Node) -> Node:
    direct = _digamma_positive(p.where(x < 0, 1 - x, x))
    sine, cosine = circular.sincospi(x)
    reflected = p.where(p.eq(sine, 0), math.nan, p.fma(cosine / sine, -math.pi, direct))
    return p.rarely(x < 0, reflected, direct)


@functools.cache
def _bernoulli(index: int) -> Fraction:
    earlier = sum(math.comb(index + 1, k) * _bernoulli(k) for k in range(index))
    return -Fraction(earlier) / (index + 1) if index else Fraction(1)


def _hurwitz(power: int, x: Node) -> Node:
    """The sum of (x + k)**-power over k from 0 up, by Euler and Maclaurin, for x >= 0."""
    count = 8 + power
    inverse = 1 / (x + count)
    weights = [
        float(_bernoulli(2 * j) * math.perm(power + 2 * j - 2, 2 * j - 1) / math.factorial(2 * j))
        for j in range(1, 11)
    ]
    tail = p.fma(p.polynomial(inverse * inverse, weights), inverse, 0.5)
    total = p.fma(tail, inverse, 1 / (power - 1)) * constant_integer_power(inverse, power - 1)
    for k in reversed(range(count)):
        total = total + 1 / constant_integer_power(x + k, power)
    return total


def polygamma(order: int, x: Node) -> Node:
    """The derivative of that order, from 1 up, of digamma."""
    total = _hurwitz(order + 1, p.where(x < 0, 1 - x, x)) * float(math.factorial(order))
    # Derivatives of -cot are polynomials in cot; that of cot**k is -k (cot**(k-1) + cot**(k+1)).
    weights = [0, -1]
    for _ in range(order):
        slopes = [-k * weight for k, weight in enumerate(weights)][1:]
        weights = [a + b for a, b in zip([*slopes, 0, 0], [0, 0, *slopes], strict=True)]
    sine, cosine = circular.sincospi(x)
    cotangent = cosine / sine
    scaled = [weight * math.pi ** (order + 1) for weight in weights[1 - order % 2 :: 2]]
    poles = p.polynomial(cotangent * cotangent, scaled)
    if order % 2:
        return p.rarely(x < 0, poles - total, total)
    poles = p.where(p.eq(sine, 0), -math.inf, poles * cotangent)
    return p.rarely(x < 0, poles - total, -total)
