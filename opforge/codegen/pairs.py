"""bfloat16 two to a 32-bit lane, where a shift or a mask converts each and nothing is shuffled."""

from __future__ import annotations

from collections.abc import Container

import torch

from ..spec import prims as p
from ..spec.graph import Graph, Node, node, rebuild, rewrite, walk
from . import conversions
from .emit import varying_nodes
from .lower import lower

_LONGEST_BODY = 300  # the body is written twice, and in a longer one conversions hardly count
_UPPER = 0xFFFF0000


def _fits(machine: Graph, words: Container[Node]) -> bool:
    """Whether every tensor is only ever widened from bfloat16, or narrowed to it."""
    order = walk(machine.outputs)
    readers = [n for n in order if any(child in words for child in n.args)]
    return (
        len(varying_nodes(order)) <= _LONGEST_BODY
        and not any(n.op == "extern" for n in order)
        and all(n.op == "widen" and n.attr is torch.bfloat16 for n in readers)
        and all(n.op == "narrow" and n.attr is torch.bfloat16 for n in machine.outputs)
    )


def paired(
    graph: Graph, native: frozenset[torch.dtype], counting: int | None = None
) -> Graph | None:
    """The machine graph on uint32 pairs of elements. None unless all tensors are bfloat16.

    The tensor `counting` is the exception. It has the position of each pair's first, which is even.
    """
    tensors = [x for x in graph.inputs if x.op == "input"]
    position = None if counting is None else tensors.pop(counting)
    if {*graph.dtypes, *(x.dtype for x in tensors)} != {torch.bfloat16}:
        return None
    machine = lower(graph, native | {torch.bfloat16})
    halves = [x for x in machine.inputs if x.op == "input" and x is not position]
    words = {x: node(x.op, torch.uint32, attr=x.attr) for x in halves}
    if not _fits(machine, words):
        return None

    def rounded(is_upper: bool) -> list[Node]:
        def rule(current: Node, args: list[Node]) -> Node:
            if position is not None:
                if current is position:
                    return position | 1 if is_upper else position
                if current is position >> 1:  # so what follows from it is done once for both
                    return current
                if current.op == "where" and current.args[0] is p.eq(position & 1, 0):
                    return args[1 + is_upper]
            if current.op == "widen" and current.args[0] in words:
                word = words[current.args[0]]
                return p.bitcast(word & _UPPER if is_upper else word << 16, torch.float32)
            if current.op in ("widen", "narrow") and current.attr not in native:
                return conversions.bfloat16_by_bits(current.op, args[0])
            return rebuild(current, args)

        values = rewrite([output.args[0] for output in machine.outputs], rule)
        return list(map(conversions.bfloat16_in_upper_half, values))

    outputs = (a >> 16 | b & _UPPER for a, b in zip(rounded(False), rounded(True), strict=True))
    inputs = tuple(words.get(x, x) for x in machine.inputs)
    return Graph(inputs, tuple(outputs), (torch.uint32,) * len(machine.outputs))
