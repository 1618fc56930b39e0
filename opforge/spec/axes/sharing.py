"""Making one product of two that are each other's transpose.

A sum down the columns of a square matrix has a result along the axis of its rows. It is traced
with the two axes exchanged, and so has a product of its own beside a sum along the rows.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..graph import Node, rebuild, rewrite, walk
from . import nodes
from .indices import Axis, ordered


def _exchanged(x: Node, i: Axis, j: Axis) -> Node:
    names = {i: j, j: i}

    def is_changed(n: Node) -> bool:
        return n is x or not n.axes.isdisjoint(names)

    def rule(n: Node, args: list[Node]) -> Node:
        return nodes.renamed(n, args, names) if is_changed(n) else n

    return rewrite([x], rule, lambda n: n.args if is_changed(n) else ())[0]


def _with_one(roots: Sequence[Node], kept: Node, twin: Node) -> list[Node]:
    i, j = kept.attr[:2]
    readers = {kept: {kept}, twin: {twin}}
    for n in walk(roots):
        for own in readers.values():
            own |= set() if n.op in nodes.TENSORS or own.isdisjoint(n.args) else {n}

    def is_turned(n: Node) -> bool:
        is_sum = n.op in ("reduce", "dot") and not n.axes >= {i, j}
        return is_sum and n in readers[twin] and n not in readers[kept]

    def rule(n: Node, args: list[Node]) -> Node:
        if not is_turned(n):
            return rebuild(n, args)
        other = _exchanged(n, i, j)
        dims = ordered(other.axes)
        return nodes.load(nodes.table(other, dims), ({i: j, j: i}.get(a, a).position for a in dims))

    return rewrite(roots, rule, lambda n: () if is_turned(n) else n.args)


def with_shared_products(roots: Sequence[Node]) -> list[Node]:
    found, order = list(roots), walk(roots)
    squares = [n for n in order if n.op == "dot" and n.attr.m.size is n.attr.n.size]
    for dot in (n for n in squares if ordered(n.attr[:2]) == n.attr[:2]):
        if (twin := _exchanged(dot, *dot.attr[:2])) in squares:
            found = _with_one(found, dot, twin)
    return found
