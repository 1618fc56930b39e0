"""Finding the masks under which a tile of pairs adds nothing, so that it can be skipped."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import NamedTuple

import torch

from ...spec import prims as p
from ...spec.axes import nodes
from ...spec.graph import Node, const, rewrite, walk
from ..host import folded
from .grouping import Kernel
from .memory import HEAVY
from .statements import Statement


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


def hiding(kernel: Kernel, held: Collection[Node], transient: Collection[Node]) -> Hiding:
    assert kernel.plane is not None
    columns, own = kernel.plane[1], {s.node for s in kernel.statements if not s.store}
    along = [s for s in kernel.statements if columns in s.domain]
    leaving = [s for s in along if s.store or s.node not in transient or columns in s.over]
    if any(s.ordered_axes for s in along) or any(
        not (s.store or s.over & {*kernel.grid, columns}) for s in leaving
    ):
        return Hiding([], {})
    candidates: dict[tuple[Node, Node], None] = {}
    for n in (n for s in along for n in s.expression(held)):
        if n.op == "where":
            candidates |= dict.fromkeys((n.args[0], const(x, torch.bool)) for x in (True, False))
        elif n.op == "add" and n.dtype.is_floating_point:
            masks = (x for x in n.args if x.op in ("fetch", "widen", "bitcast", "convert", "where"))
            candidates |= dict.fromkeys((x, const(-math.inf, n.dtype)) for x in masks)
    found = Hiding([], {})
    for supposed, value in candidates:
        sources = walk([supposed], lambda n: () if n in held else n.args)
        is_known = columns in supposed.axes <= {*kernel.grid, columns} and own.isdisjoint(sources)
        if (
            not is_known
            or supposed.op == "not"
            or (
                value.dtype.is_floating_point
                and not any(n.op in ("fetch", "where") for n in sources)
            )
        ):
            continue
        terms = {s: _fold(s, supposed, value) for s in leaving}
        stored = {s: own_terms[0] for s, own_terms in terms.items() if s.store}
        if all(x.op == "const" and found.stored.get(s, x) is x for s, x in stored.items()):
            if all(_adds_nothing(s, own_terms) for s, own_terms in terms.items() if not s.store):
                is_bool = value.dtype is torch.bool
                found.conditions.append(
                    (supposed if value.value else ~supposed) if is_bool else p.eq(supposed, value)
                )
                found.stored.update(stored)
    return found
