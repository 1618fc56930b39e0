"""Hypotenuses and complex roots, scaled so that no square overflows or underflows."""

from __future__ import annotations

import math

import torch

from ...spec import prims as p
from ...spec.graph import Node, const
from .double_word import exact_product, is_infinite

# The size past which to scale, the factor for small values, and that for large ones.
_SCALES = {
    torch.float32: (2.0**40, 2.0**100, 2.0**-80),
    torch.float64: (2.0**400, 2.0**700, 2.0**-700),
}


def rescaling(size: Node) -> tuple[Node, Node]:
    """A power of 4 that brings `size` to where its square keeps all digits, and its inverse."""
    edge, up, down = _SCALES[size.dtype]
    large, small, one = size > edge, size < 1 / edge, const(1.0, size.dtype)
    factor = p.where(large, down, p.where(small, up, one))
    return factor, p.where(large, 1 / down, p.where(small, 1 / up, one))


def _ordered(x: Node, y: Node) -> tuple[Node, Node]:
    """The larger magnitude and the smaller. A NaN stays in one of them."""
    return p.greater(abs(x), abs(y)), p.lesser(abs(y), abs(x))


def _scaled_hypot(a: Node, b: Node) -> Node:
    """For a >= b >= 0 of moderate size. One Newton step takes out the rounding of the squares."""
    root = p.sqrt(p.fma(a, a, b * b))
    whole, part = exact_product(root, root), exact_product(a, a)
    excess = p.fma(-b, b, whole.high - part.high) + (whole.low - part.low)
    return p.where(root > 0, root - excess / (root + root), root)


def hypot(x: Node, y: Node) -> Node:
    a, b = _ordered(x, y)
    factor, inverse = rescaling(a)
    length = _scaled_hypot(a * factor, b * factor) * inverse
    return p.where(is_infinite(x) | is_infinite(y), math.inf, length)


def direction(z: Node) -> Node:
    """z / |z|, and 0 at 0."""
    x, y = p.real(z), p.imag(z)
    a, b = _ordered(x, y)
    factor, _ = rescaling(a)
    a, b = a * factor, b * factor
    length, at_zero = p.sqrt(p.fma(a, a, b * b)), p.eq(x, 0) & p.eq(y, 0)
    return p.pair(*(p.where(at_zero, 0.0, part * factor / length) for part in (x, y)))


def complex_sqrt(z: Node) -> Node:
    """The principal root. The sign of a zero imaginary part picks the side of the cut."""
    x, y = p.real(z), p.imag(z)
    a, b = _ordered(x, y)
    factor, inverse = rescaling(a)
    a, b = a * factor, b * factor
    major = p.sqrt(0.5 * p.fma(abs(x), factor, p.sqrt(p.fma(a, a, b * b)))) * p.sqrt(inverse)
    major = p.where(is_infinite(x) | is_infinite(y), math.inf, major)
    minor = p.where(p.eq(y, 0) & ~p.isnan(x) | is_infinite(y), abs(y), abs(y) / (major + major))
    left = x < 0
    return p.pair(p.where(left, minor, major), p.copysign(p.where(left, major, minor), y))
