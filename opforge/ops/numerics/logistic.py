"""The logistic function, what is built on it, and their derivatives, on real nodes.

Each is worked out at -|x|, where nothing overflows or cancels, and mirrored. A function and its
derivative start from the same nodes, so a kernel that needs both computes one exponential.
"""

from __future__ import annotations

from fractions import Fraction

from ...spec import prims as p
from ...spec.graph import Node
from . import fitted
from .exponential import log, log1p, log1p_in_range
from .reduction import (
    Reduced,
    by_width,
    doubled,
    headroom,
    minus_magnitude,
    reduce,
    reduce_product,
    two_words,
)

GELU_LINEAR = Fraction("1.5957691216057307117597842397375274739034")
"""sqrt(8/pi). The tanh form of GELU is x * sigmoid(GELU_LINEAR * x + GELU_CUBIC * x^3)."""
GELU_CUBIC = GELU_LINEAR * Fraction("0.044715")


def _decay(x: Node) -> tuple[Node, Reduced, float]:
    """-|x|, its exponential times the headroom, and 1 times the headroom."""
    offset, one = headroom(x.dtype)
    left = minus_magnitude(x, by_width(x, 112.0, 760.0))
    return left, reduce(left, offset), one


def sigmoid(x: Node) -> Node:
    _, decay, one = _decay(x)
    return p.moderate_division(p.where(x > 0, one, decay.value), decay.plus(one))


def sigmoid_slope(x: Node, factor: float = 1.0) -> Node:
    """The derivative of sigmoid, times a small power of two."""
    _, decay, one = _decay(x)
    # (1 + e)^2 multiplied out: squaring the rounded sum would double its error.
    unit = 1 / (one * factor)
    square = p.fma(decay.value, p.fma(decay.value, unit, 2 / factor), one / factor)
    return p.moderate_division(decay.value, square)


def _gated(x: Node, left: Node, decay: Reduced, one: float) -> Node:
    """x * sigmoid(u(x)) for an odd u, given the exponential of u(left)."""
    return p.greater(-0.0, x) + p.moderate_division(decay.times(left), decay.plus(one))


def _gated_slope(x: Node, stretch: Node, decay: Reduced, one: float) -> Node:
    """The derivative of `_gated`. `stretch` is left * u'(left)."""
    total = decay.plus(one)
    on_left = p.moderate_division(
        decay.value * p.fma(stretch + 1.0, one, decay.value), total * total
    )
    return p.where(x > 0, 1.0 - on_left, on_left)


def silu(x: Node) -> Node:
    return _gated(x, *_decay(x))


def silu_slope(x: Node) -> Node:
    return _gated_slope(x, *_decay(x))


def _cubic_decay(x: Node) -> tuple[Node, Reduced, float]:
    """`_decay` for GELU's cubic, which is carried in two words: its error is the tail's."""
    offset, one = headroom(x.dtype)
    left = minus_magnitude(x, by_width(x, 11.0, 21.7))
    linear, linear_low = two_words(GELU_LINEAR, x.dtype, spare=6)  # linear - factor is exact
    cubic, cubic_low = two_words(GELU_CUBIC, x.dtype)
    square = left * left
    factor = p.fma(square, cubic, linear)
    lost = p.fma(square, cubic, linear - factor) + p.fma(square, cubic_low, linear_low)
    lost = p.fma(p.fma(left, left, -square), cubic, lost)
    return left, reduce_product(left, factor, offset, left * lost), one


def gelu_tanh(x: Node) -> Node:
    return _gated(x, *_cubic_decay(x))


def gelu_tanh_slope(x: Node) -> Node:
    left, decay, one = _cubic_decay(x)
    stretch = left * p.fma(left * left, float(3 * GELU_CUBIC), float(GELU_LINEAR))
    return _gated_slope(x, stretch, decay, one)


def softplus(x: Node) -> Node:
    """log(1 + e^x)."""
    _, decay, one = _decay(x)
    return p.greater(0.0, x) + log1p_in_range(decay.value * (1 / one))


def short_softplus(x: Node) -> Node:
    """For half types: one polynomial in place of the logarithm's reduction and division."""
    (key, rest), (_, one) = reduce(minus_magnitude(x, 112.0), 0), headroom(x.dtype)
    series = [c * one for c in (1.0, 1.0, *fitted.EXP[x.dtype])]
    e = doubled(p.polynomial(rest, series), key) * (1 / one)
    return p.greater(-0.0, x) + p.fma(e * e, p.polynomial(e, fitted.LOG1P[x.dtype]), e)


def _mish_fraction(x: Node, e: Node) -> tuple[Node, Node]:
    """For e = e^-|x|: e * above / below is tanh(softplus(x)), or for x > 0 what that lacks to 1."""
    above = p.where(x > 0, e + e, e + 2.0)
    return above, p.where(x > 0, p.fma(above, e + 1.0, 1.0), p.fma(above, e, 2.0))


def mish(x: Node) -> Node:
    """x * tanh(softplus(x))."""
    left, decay, one = _decay(x)
    above, below = _mish_fraction(x, decay.value * (1 / one))
    return p.greater(-0.0, x) + decay.times(left) * above / (below * one)


def mish_slope(x: Node) -> Node:
    left, decay, one = _decay(x)
    e = decay.value * (1 / one)
    above, below = _mish_fraction(x, e)
    bend = left * p.fma(e, 4.0, 4.0) * p.where(x > 0, e, 1.0)
    small = decay.value * (above + bend / below) / (below * one)
    return p.where(x > 0, 1.0 - small, small)


def logit(x: Node) -> Node:
    """log(x / (1 - x)), without the cancellation near 1/2."""
    distance = p.fma(x, 2.0, -1.0)
    usual = p.copysign(log1p(abs(distance) / p.lesser(x, 1.0 - x)), distance)
    return p.rarely((x < 2.0**-60) | (x > 1.0), log(x / (1.0 - x)), usual)
