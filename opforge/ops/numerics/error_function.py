"""The error function, the normal distribution and GELU, on real nodes.

A Gaussian tail is an exponential times a slowly changing rational function, so it keeps its
relative accuracy down to the last subnormal.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import torch

from ...spec import prims as p
from ...spec.graph import Node
from . import fitted
from .double_word import LN2
from .reduction import (
    by_width,
    doubled,
    headroom,
    minus_magnitude,
    paired_polynomial,
    reduce_product,
    signed_like,
    two_words,
)

_DENSITY_AT_ZERO = 1 / math.sqrt(2 * math.pi)


class _Tail(NamedTuple):
    """The area under a Gaussian up to `left` is `bell * ratio`."""

    left: Node
    bell: Node
    """The Gaussian times the headroom."""
    ratio: Node
    """Divided by the headroom."""


def _fraction(left: Node, above: fitted.Table, below: fitted.Table) -> tuple[Node, Node]:
    """The two sides of a tail's ratio. The tables are in -left."""
    _, one = headroom(left.dtype)
    top = [c * (-1) ** i / one for i, c in enumerate(above[left.dtype])]
    *bottom, last = (c * (-1) ** i for i, c in enumerate(below[left.dtype]))
    denominator = bottom.pop() + left if last > 0 else bottom.pop() - left
    for coefficient in reversed(bottom):
        denominator = p.fma(denominator, left, coefficient)
    return p.polynomial(left, top), denominator


def _tail(left: Node, other: Node, above: fitted.Table, below: fitted.Table) -> _Tail:
    """For the Gaussian e^(left * other)."""
    bell = reduce_product(left, other, headroom(left.dtype)[0]).value
    return _Tail(left, bell, p.moderate_division(*_fraction(left, above, below)))


def _short_bell(left: Node) -> Node:
    """e^(-left^2 / 2) times the headroom, in float32. NaN gives any value."""
    high, low = two_words(2 * LN2, left.dtype, spare=8)
    shifter = 1.5 * 2.0**23
    key = p.fma(left * left, float(-1 / (2 * LN2)), shifter)
    whole = p.fma(key, high, -shifter * high)  # exact
    rest = p.fma(whole, low / high, p.fma(left, left, whole))
    series = (1.0, *fitted.SHORT_EXP[left.dtype])
    scaled = [c * (-0.5) ** i * headroom(left.dtype)[1] for i, c in enumerate(series)]
    return doubled(p.polynomial(rest, scaled), key)


def _erfc_tail(x: Node) -> _Tail:
    left = minus_magnitude(x, by_width(x, 10.3, 27.4))
    return _tail(left, -left, fitted.ERFC, fitted.ERFC_BELOW)


def _normal_tail(x: Node, short: bool = False) -> _Tail:
    """`short` is for half types. It takes fewer steps, and rounds a little more often."""
    left = minus_magnitude(x, by_width(x, 14.7, 38.8))
    if short:
        above, below = _fraction(left, fitted.NORMAL, fitted.NORMAL_BELOW)
        return _Tail(left, _short_bell(left), above * p.moderate_division(1.0, below))
    return _tail(left, left * -0.5, fitted.NORMAL, fitted.NORMAL_BELOW)


def erf(x: Node) -> Node:
    size, square = abs(x), x * x
    near_zero = p.fma(size, p.polynomial(square, fitted.ERF[x.dtype]), size)
    if x.dtype is torch.float32:
        # What erf lacks to 1 only needs absolute accuracy, which is had without an exponential.
        past, (at_one, *rise) = p.lesser(3.0, size - 1.0), fitted.ERFC_ROOT[x.dtype]
        root = p.fma(past, paired_polynomial(past, rise), at_one)
        far = p.fma(-(root * root), root * root, 1.0)
    else:
        tail = _erfc_tail(x)
        far = p.fma(-tail.bell, tail.ratio, 1.0)
    return signed_like(p.where(size < 1.0, near_zero, far), x)


def erfc(x: Node) -> Node:
    _, bell, ratio = _erfc_tail(x)
    return p.where(x < 0, p.fma(-bell, ratio, 2.0), bell * ratio)


def erf_slope(x: Node) -> Node:
    return _erfc_tail(x).bell * (2 / math.sqrt(math.pi) / headroom(x.dtype)[1])


def ndtr(x: Node) -> Node:
    _, bell, ratio = _normal_tail(x)
    return p.where(x > 0, p.fma(-bell, ratio, 1.0), bell * ratio)


def ndtr_slope(x: Node) -> Node:
    return _normal_tail(x).bell * (_DENSITY_AT_ZERO / headroom(x.dtype)[1])


def gelu(x: Node, short: bool = False) -> Node:
    left, bell, ratio = _normal_tail(x, short)
    return p.fma(left * bell, ratio, p.greater(-0.0, x))


def gelu_slope(x: Node, short: bool = False) -> Node:
    left, bell, ratio = _normal_tail(x, short)
    on_left = bell * p.fma(left, _DENSITY_AT_ZERO / headroom(x.dtype)[1], ratio)
    return p.where(x > 0, 1.0 - on_left, on_left)
