"""The primitives that work along a row. Their derivatives need no others.

A node is uniform, or has one value a row, or one for each element. The last kind belongs to an
*extent*, which names one of the lengths that a formula works with. Only these primitives go from
one kind to another, and each has an extent in its attribute.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable

import torch

from . import primitives as rule
from . import prims as p
from .graph import Node, const, node, rebuild, rewrite, walk
from .primitives import Guarded, declare

LONGEST_ROW = 2**31 - 128
"""Positions are int32, with room for a last vector that sticks out."""
ALONG = ("spread", "sum", "max", "scan", "index")

_Flows = list[tuple[Node, Node | None]]


def per_part(function: Callable[[Node], Node], x: Node) -> Node:
    return p.pair(function(p.real(x)), function(p.imag(x))) if x.dtype.is_complex else function(x)


def spread(x: Node, extent: Hashable) -> Node:
    """A row's value at each of its elements."""
    return per_part(lambda x: x if x.op == "const" else node("spread", x.dtype, x, attr=extent), x)


def total(x: Node, extent: Hashable) -> Node:
    """A row's sum, added up wide or pairwise and rounded once. For floats and int64."""
    return per_part(lambda x: node("sum", x.dtype, x, attr=extent), x)


def largest(x: Node, extent: Hashable) -> Node:
    """A row's largest float, int32 or int64, and the lowest there is if it is empty.

    It skips NaN, may give either zero, and has no derivative.
    """
    return node("max", x.dtype, x, attr=extent)


def scan(a: Node, b: Node, extent: Hashable, reverse: bool) -> Node:
    """The state *before* each step of h = a*h + b, from 0. For floats and int64.

    Leaving an element's own step out makes its transpose the same scan the other way.
    """
    return node("scan", b.dtype, a, b, attr=(extent, reverse))


def index(extent: Hashable) -> Node:
    """Each element's position."""
    return node("index", torch.int32, attr=extent)


def standing(value: Node, surrogate: Node) -> Node:
    """`value`, with the derivatives of `surrogate`, which is itself never computed."""
    return node("standing", value.dtype, value, surrogate)


def shortcut(general: Node, usual: Node, holds: Node) -> Node:
    """A row's value `general`, for which a back end may take `usual` where `holds` is true.

    Either must lead to a right result, as a scale or a centre does. It has no derivative.
    """
    return node("shortcut", general.dtype, general, usual, holds)


def extent_of(x: Node) -> Hashable:
    return x.attr[0] if x.op == "scan" else x.attr


def with_extent(x: Node, args: list[Node], extent: Hashable) -> Node:
    return node(x.op, x.dtype, *args, attr=(extent, x.attr[1]) if x.op == "scan" else extent)


def below_spreads(x: Node) -> tuple[Node, ...]:
    """A node's arguments, for a walk that stays among elements."""
    return () if x.op == "spread" else x.args


def _for_whole_row(guard: Node | None) -> Node | None:
    """`guard` as one value a row, if it is the same for all elements."""
    if guard is None or any(
        n.op in ("input", "index", "scan") for n in walk([guard], below_spreads)
    ):
        return None

    def lifted(n: Node, args: list[Node]) -> Node:
        return n.args[0] if n.op == "spread" else rebuild(n, args)

    return rewrite([guard], lifted, below_spreads)[0]


def anywhere(condition: Node, extent: Hashable) -> Node:
    """Whether it holds at some element of a row."""
    found = _for_whole_row(condition)
    if found is None:
        return largest(p.where(condition, const(1, torch.int32), 0), extent) > 0
    return found


def _masked(g: Node, guard: Node | None) -> Node:
    return g if guard is None or _for_whole_row(guard) is not None else p.where(guard, g, 0)


def _through_spread(g: Node, guard: Node | None, y: Node, x: Node) -> _Flows:
    counts = None if guard is None else anywhere(guard, y.attr)
    return [(total(_masked(g, guard), y.attr), counts)]


def _through_sum(g: Node, guard: Node | None, y: Node, x: Node) -> _Flows:
    return [(spread(g, y.attr), None if guard is None else spread(guard, y.attr))]


def _through_scan(g: Node, guard: Node | None, y: Node, a: Node, b: Node) -> _Flows:
    extent, reverse = y.attr
    later = scan(a, _masked(g, guard), extent, not reverse)
    if guard is not None and _for_whole_row(guard) is None:
        counted = p.where(guard, const(1.0, torch.float32), 0)
        guard = scan(const(1.0, torch.float32), counted, extent, not reverse) > 0
    return [(later * y, guard), (later, guard)]


declare("spread", rule.same, derivative=Guarded(_through_spread), pointwise=False)
declare("sum", rule.same, derivative=Guarded(_through_sum), pointwise=False)
declare("scan", rule.same, derivative=Guarded(_through_scan), pointwise=False)
declare("max index", rule.same, derivative=None, pointwise=False)
declare(
    "shortcut", lambda y, a, b, holds: rule.chosen(y, holds, a, b), derivative=None, pointwise=False
)
declare("standing", rule.same, derivative=lambda g, y, a, b: (None, g), pointwise=False)
