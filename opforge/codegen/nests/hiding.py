"""Finding the masks under which a tile of pairs adds nothing, so that it can be skipped."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import torch

from ...spec import prims as p
from ...spec.axes import nodes
from ...spec.axes.indices import INDEX, Axis, Poly
from ...spec.graph import Node, const, rewrite, walk
from ..scalars import folded
from .memory import HEAVY, Facts
from .statements import Statement

_WIDENINGS = ("widen", "bitcast", "convert", "shl")


class Hiding(NamedTuple):
    conditions: list[Node]
    """A tile in which one of these holds everywhere adds nothing."""
    stored: dict[Statement, Node]
    """What each result with a value for each pair is there."""


def _step(n: Node, args: list[Node]) -> Node:
    """With 0 * x = 0 and -inf + x = -inf, which hold while the hidden values are finite."""
    values = [arg.value for arg in args]
    if n.op in ("where", "rarely"):
        is_decided = values[0] is not None or args[1] is args[2]
        return p.where(*args) if is_decided else args[1] if values[1:] == [0, 0] else n
    if args and None not in values:
        return args[0] if n.op == "copy" else folded(n, args)
    if n.op in ("and", "or") and n.dtype is torch.bool:
        return nodes.simplified(n, args)
    if n.dtype.is_floating_point:
        if (n.op == "mul" and 0 in values) or (n.op == "div" and values[0] == 0):
            return const(0, n.dtype)
        if n.op == "fma" and 0 in values[:2]:
            return args[2]
        if (n.op == "add" and -math.inf in values) or (n.op == "sub" and values[0] == -math.inf):
            return const(-math.inf, n.dtype)
    return n


def _fold(s: Statement, supposed: Node, value: Node) -> list[Node]:
    def children(n: Node) -> tuple[Node, ...]:
        is_opaque = n.op in (*HEAVY, "fetch", "lookup", "natural", "extern") and n.op != "copy"
        return () if n is supposed or is_opaque or not supposed.axes <= n.axes else n.args

    return rewrite(
        s.terms, lambda n, args: value if n is supposed else _step(n, args) if args else n, children
    )


def _adds_nothing(s: Statement, terms: list[Node]) -> bool:
    if s.kind == "reduce" and s.node.attr.kind == "max":
        return terms[0] is nodes.lowest(s.node.dtype)
    factors = terms[: 1 + (s.kind == "dot")]
    return s.kind in ("reduce", "dot", "scatter") and any(x.value == 0 for x in factors)


def _candidates(searched: Iterable[Node]) -> Iterator[tuple[Node, Node]]:
    """Conditions with either value, and masks that are added with the value -inf."""
    for n in searched:
        if n.op == "where":
            condition = ~n.args[0] if n.args[0].op == "not" else n.args[0]
            yield from ((condition, const(x, torch.bool)) for x in (True, False))
        elif n.op == "add" and n.dtype.is_floating_point:
            for x in n.args:
                core = walk([x], lambda y: y.args[:1] if y.op in _WIDENINGS else ())[0]
                yield from [(x, const(-math.inf, n.dtype))] * (core.op in ("fetch", "where"))


def hiding(
    leaving: Sequence[Statement], searched: Iterable[Node], is_known: Callable[[Node], bool]
) -> Hiding:
    """`leaving` has the statements that take something from a tile, and `is_known` says whether
    a value can be had before the tile is worked on."""
    found = Hiding([], {})
    for supposed, value in dict.fromkeys(_candidates(searched)):
        if not is_known(supposed):
            continue
        terms = {s: _fold(s, supposed, value) for s in leaving}
        stored = {s: own[0] for s, own in terms.items() if s.store}
        is_constant = all(
            x.op == "const" and found.stored.get(s, x) is x for s, x in stored.items()
        )
        if is_constant and all(_adds_nothing(s, own) for s, own in terms.items() if not s.store):
            is_float = value.dtype.is_floating_point
            found.conditions.append(
                p.eq(supposed, value) if is_float else supposed if value.value else ~supposed
            )
            found.stored.update(stored)
    return found


def band(hidden: Node, axis: Axis, other: Axis, facts: Facts) -> list[Poly | None]:
    """What must not be negative for a pair to be visible: each is plus or minus the position along
    `axis`, and a multiple of that along `other`, and sizes. None stands for any other condition."""

    def gaps(x: Node, holds: bool) -> Iterator[Poly | None]:
        if x.op == "not":
            yield from gaps(x.args[0], not holds)
        elif x.op == ("and" if holds else "or"):
            yield from (gap for arg in x.args for gap in gaps(arg, holds))
        elif x.op in ("lt", "le") and x.args[0].dtype is INDEX:
            gap = Poly.of(x.args[1]) - x.args[0] - int(x.op == "lt")
            yield (gap if holds else -gap - 1) if all(map(is_small, x.args)) else None
        else:
            yield None

    def is_small(x: Node) -> bool:
        """So that no step wraps."""
        terms = Poly.of(x).terms.items()
        atoms = [a for own, _ in terms for a in own if a.op != "position"]
        is_plain = all(len(own) < 2 and abs(factor) < 2**20 for own, factor in terms)
        return is_plain and all(a.op == "size" and facts.below(a, 2**40) for a in atoms)

    return [
        gap if gap is not None and gap.axes <= {axis, other} and gap.step(axis) in (1, -1) else None
        for gap in gaps(hidden, False)
    ]
