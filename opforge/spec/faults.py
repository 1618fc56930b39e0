"""Values that torch refuses, such as a divisor of 0.

A fault is a flag that travels with its value, and that `where` selects as it selects the value. A
call fails if the flag of a result is set.
"""

from __future__ import annotations

import functools
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import torch

from . import prims as p
from . import row_prims as r
from .graph import Graph, Node, const, node, rebuild, rewrite, walk


class Fault(NamedTuple):
    error: type[Exception]
    message: str
    cpu_only: bool = False
    """Whether torch lets it pass on other devices."""

    def __repr__(self) -> str:
        return self.error.__name__  # a graph's hash does not depend on the wording


Flags = dict[Fault, Node]
_FALSE = const(False, torch.bool)


def checked(x: Node, is_bad: Node, fault: Fault) -> Node:
    """x, which carries `fault` where `is_bad` holds."""
    if is_bad is _FALSE:
        return x
    if x.dtype.is_complex:
        return p.pair(checked(p.real(x), is_bad, fault), checked(p.imag(x), is_bad, fault))
    return node("checked", x.dtype, x, is_bad, attr=fault)  # type: ignore[arg-type]


def has_checks(roots: Sequence[Node]) -> bool:
    return any(x.op == "checked" for x in walk(roots))


def without_checks(roots: Sequence[Node]) -> list[Node]:
    if not has_checks(roots):
        return list(roots)
    return rewrite(roots, lambda x, args: args[0] if x.op == "checked" else rebuild(x, args))


@functools.lru_cache(maxsize=4096)
def unchecked(graph: Graph) -> Graph:
    """The graph of the values alone."""
    outputs = tuple(without_checks(graph.outputs))
    return graph if outputs == graph.outputs else Graph(graph.inputs, outputs, graph.dtypes)


def value_children(x: Node) -> Sequence[Node]:
    """The arguments that a node's value needs. The others only give it derivatives."""
    return x.args[:1] if x.op in ("result", "standing") else x.args


def either(*all_flags: Flags) -> Flags:
    found: Flags = {}
    for flags in all_flags:
        for fault, flag in flags.items():
            found[fault] = flag if found.get(fault, flag) is flag else found[fault] | flag
    return found


def _spread(flag: Node, extent: Hashable) -> Node:
    varies = any(x.op == "input" or x.op in r.ALONG for x in walk([flag]))
    return r.spread(flag, extent) if varies else flag


def passed_on(x: Node, given: Sequence[Flags]) -> Flags:
    if x.op == "checked":
        return either(*given, {x.attr: x.args[1]})
    if x.op in ("where", "rarely"):
        own, a, b = given
        chosen = {f: p.where(x.args[0], a.get(f, _FALSE), b.get(f, _FALSE)) for f in a | b}
        return either(own, chosen)
    flags = either(*given)
    if x.op in ("sum", "max", "scan"):
        flags = {fault: r.anywhere(flag, r.extent_of(x)) for fault, flag in flags.items()}
    if x.op in ("spread", "scan"):
        flags = {fault: _spread(flag, r.extent_of(x)) for fault, flag in flags.items()}
    return flags


def flags_of(roots: Sequence[Node], extents: Sequence[Hashable] = ()) -> Flags:
    """Where any of `roots` carries each fault.

    In a row graph, `extents` has that of each root or None, and a flag has one value a row.
    """
    flags: dict[Node, Flags] = {}
    for x in walk(roots, value_children):
        flags[x] = passed_on(x, [flags[child] for child in value_children(x)])
    found = [flags[root] for root in roots]
    for k, extent in enumerate(extents):
        if extent is not None:
            found[k] = {fault: r.anywhere(flag, extent) for fault, flag in found[k].items()}
    merged = either(*found)
    return dict(zip(merged, without_checks(list(merged.values())), strict=True))
