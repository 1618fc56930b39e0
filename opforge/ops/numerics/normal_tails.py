"""The scaled complementary error function, and the quantiles and logarithm of the normal law."""

from __future__ import annotations

import math
from fractions import Fraction

from ...spec import prims as p
from ...spec.graph import Node
from . import exponential, series
from .double_word import Double, exact_product, exact_sum, is_finite, pieces
from .power import long_exp

_SQRT2 = Fraction(math.isqrt(2 << 256), 1 << 128)


def _erfcx_of_size(size: Node) -> Node:
    bounded = p.lesser(2.0**64, size)
    t = p.fma(bounded / (bounded + 4), 2.0, -1.0)
    excess = p.polynomial(t, series.ERFCX[size.dtype])
    below = exact_sum(size, 0.5)
    inverse = 1 / below.high
    first = (excess + 0.5) * inverse
    missing = p.fma(-first, below.low, p.fma(-first, below.high, 0.5) + excess)
    return p.where(size > 2.0**64, math.pi**-0.5 / size, p.fma(missing, inverse, first))


def erfcx(x: Node) -> Node:
    right = _erfcx_of_size(abs(x))
    return p.where(x < 0, p.fma(long_exp(exact_product(x, x)), 2.0, -right), right)


def _mills(x: Node) -> tuple[Node, Double]:
    """ndtr(-|x|) * exp(x*x/2), and -x*x/2."""
    return 0.5 * _erfcx_of_size(abs(x) * math.sqrt(0.5)), exact_product(x * -0.5, x)


def log_ndtr(x: Node) -> Node:
    ratio, exponent = _mills(x)
    left = p.fma(x * -0.5, x, exponential.log(ratio))
    return p.where(x < 0, left, exponential.log1p(-long_exp(exponent, ratio)))


def log_ndtr_slope(x: Node) -> Node:
    """The normal density over the distribution function."""
    ratio, exponent = _mills(x)
    bell, peak = long_exp(exponent), (2 * math.pi) ** -0.5
    return p.where(x < 0, peak, peak * bell) / p.where(x < 0, ratio, p.fma(-ratio, bell, 1.0))


def _erfinv_of_size(size: Node, complement: Node, gap: Node) -> Double:
    """erfinv(size), given 1 - size and 1 - size**2 as well."""
    tail = gap < math.exp(-4)
    w = -exponential.log(p.where(tail, complement, gap))
    central = exact_product(size, p.polynomial(w - 2, series.ERFINV[size.dtype]))
    t = p.sqrt(w)
    lag = p.polynomial(p.sqrt(0.125 / w * t) - 0.25, series.ERFINV_TAIL[size.dtype])
    high = p.where(tail, t, central.high)
    return Double(high, p.where(is_finite(high), p.where(tail, -lag, central.low), 0.0))


def erfinv(x: Node) -> Node:
    return p.copysign(_erfinv_of_size(abs(x), 1 - abs(x), p.fma(-x, x, 1.0)).rounded(), x)


def ndtri(probability: Node) -> Node:
    x = p.fma(probability, 2.0, -1.0)
    complement = 2 * p.lesser(1 - probability, probability)
    high, low = _erfinv_of_size(abs(x), complement, complement * (2 - complement))
    root, root_low = pieces(_SQRT2, x.dtype)
    size = p.where(is_finite(high), p.fma(high, root, p.fma(high, root_low, low * root)), high)
    return p.copysign(size, x)
