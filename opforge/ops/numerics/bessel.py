"""The modified Bessel functions of the first kind, of orders 0 and 1."""

from __future__ import annotations

import math

from ...spec import prims as p
from ...spec.graph import Node
from . import series
from .double_word import widened
from .power import long_exp

_TABLES = ((series.I0, series.I0_FAR), (series.I1, series.I1_FAR))


def modified(order: int, x: Node, *, scaled: bool) -> Node:
    """i0(x) or i1(x), times exp(-|x|) if `scaled`."""
    size, (near_table, far_table) = abs(x), _TABLES[order]
    near = p.polynomial(x * x, near_table[x.dtype])
    near = near * size if order else near
    far = p.polynomial(16 / size - 1, far_table[x.dtype]) / p.sqrt(size)
    if scaled:
        near = long_exp(widened(-size), near)
    else:
        far = p.where(size > 1000, math.inf, long_exp(widened(size), far))
    result = p.where(size < 8, near, far)
    return p.copysign(result, x) if order else result
