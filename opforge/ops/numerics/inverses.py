"""The inverse hyperbolic functions, and the inverse circular ones of complex nodes."""

from __future__ import annotations

import math

import torch

from ...spec import prims as p
from ...spec.graph import Node
from . import circular
from .complex_functions import swapped
from .double_word import fraction_bits, is_infinite
from .exponential import log1p
from .roots import complex_sqrt, hypot

_LN2 = math.log(2)


def _is_large(size: Node) -> Node:
    """Whether adding 1 to `size` no longer changes a result."""
    return size > 2.0 ** (fraction_bits(size.dtype) + 2)


def _log1p_or_log_twice(size: Node, usual: Node) -> Node:
    large = _is_large(size)
    logarithm = log1p(p.where(large, size, usual))
    return p.where(large, logarithm + _LN2, logarithm)


def asinh(x: Node) -> Node:
    size = abs(x)
    usual = p.fma(size, size / (1 + p.sqrt(p.fma(size, size, 1.0))), size)
    return p.copysign(_log1p_or_log_twice(size, usual), x)


def acosh(x: Node) -> Node:
    above = x - 1
    result = _log1p_or_log_twice(x, above + p.sqrt(p.fma(above, above, above + above)))
    return p.where(x < 1, math.nan, result)


def atanh(x: Node) -> Node:
    size = abs(x)
    twice = size + size
    result = 0.5 * log1p(p.fma(twice, size / (1 - size), twice))
    return p.copysign(p.where(size > 1, math.nan, result), x)


def _arc(z: Node) -> tuple[Node, Node, Node, Node]:
    """Whether z is large, sqrt(1 - z), sqrt(1 + z), and the imaginary part of asin(z).

    These are Kahan's forms, in which no sum cancels. A large z has its asymptote instead.
    """
    x, y = p.real(z), p.imag(z)
    large = _is_large(abs(x)) | _is_large(abs(y))
    minus, plus = complex_sqrt(p.pair(1 - x, -y)), complex_sqrt(p.pair(1 + x, y))
    cross = p.fma(p.real(minus), p.imag(plus), -p.imag(minus) * p.real(plus))
    height = asinh(p.where(large, hypot(x * 0.5, y * 0.5), abs(cross)))
    return large, minus, plus, p.copysign(p.where(large, height + _LN2, height), y)


def complex_asin(z: Node) -> Node:
    x, (large, minus, plus, height) = p.real(z), _arc(z)
    across = p.fma(p.real(minus), p.real(plus), -p.imag(minus) * p.imag(plus))
    angle = circular.atan2(x, abs(p.where(large, p.imag(z), across)))
    return p.pair(p.where(p.eq(x, 0), x, angle), height)


def complex_acos(z: Node) -> Node:
    x, (large, minus, plus, height) = p.real(z), _arc(z)
    angle = circular.unsigned_angle(
        p.where(large, p.imag(z), p.real(minus)), p.where(large, x, p.real(plus))
    ).rounded()
    return p.pair(p.where(p.eq(x, 0), math.pi / 2, p.where(large, angle, angle + angle)), -height)


def complex_asinh(z: Node) -> Node:
    return swapped(complex_asin(swapped(z)))


def complex_acosh(z: Node) -> Node:
    turned = complex_acos(z)
    return p.pair(abs(p.imag(turned)), p.copysign(p.real(turned), p.imag(z)))


def complex_atanh(z: Node) -> Node:
    x, y = abs(p.real(z)), p.imag(z)
    gap, shift = 1 - x, fraction_bits(x.dtype) + 8
    # Beside a pole y*y underflows, and the logarithm is that of 2/y, taken in two steps.
    pole = p.eq(x, 1) & (abs(y) < 16 * math.sqrt(torch.finfo(x.dtype).tiny))
    above = p.where(pole, 2.0 ** (1 - shift), 4 * x)
    logarithm = log1p(above / p.where(pole, abs(y), p.fma(gap, gap, y * y)))
    re = p.where(pole, p.fma(logarithm, 0.5, shift * _LN2 / 2), 0.25 * logarithm)
    im = 0.5 * circular.atan2(y + y, p.fma(-y, y, p.fma(-x, x, 1.0)))

    large, half = _is_large(x) | _is_large(abs(y)), hypot(x * 0.5, y * 0.5)
    far = p.where(is_infinite(half), 0.0, 0.25 * x / half / half)
    re = p.where(p.eq(x, 0), 0.0, p.where(large, far, re))
    far_angle = p.where(p.isnan(y) | p.isnan(half), math.nan, p.copysign(math.pi / 2, y))
    return p.pair(p.copysign(re, p.real(z)), p.where(large, far_angle, im))


def complex_atan(z: Node) -> Node:
    return swapped(complex_atanh(swapped(z)))
