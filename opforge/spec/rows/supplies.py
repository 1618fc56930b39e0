"""Tensors that a trace asks each call to make for it, and a trace as a graph of elements."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from ..graph import Graph, Node, leaf, rebuild, rewrite, walk
from .ports import RowGraph
from .sizes import Expr


@dataclass(frozen=True, eq=False)
class Supplied:
    """A step that makes one int64 tensor: the call's seed, if it has no `sizes`.

    Else it has the flat index of each row's first element, in a tensor of those sizes.
    """

    sizes: tuple[Expr, ...] | None = None


@functools.lru_cache(maxsize=1024)
def of_elements(rows: RowGraph, sources: tuple[Node, ...]) -> tuple[Graph, Sequence[int]]:
    """The pass of a pointwise formula as a plain graph, and the extents whose positions it reads.

    Its inputs are `sources`, then those positions.
    """
    indices = [n for n in walk(rows.graph.outputs) if n.op == "index"]
    positions = [leaf(len(sources) + i, torch.int32) for i in range(len(indices))]
    leaves = {
        x: sources[port.tensor] for x, port in zip(rows.graph.inputs, rows.reads, strict=True)
    }
    leaves |= dict(zip(indices, positions, strict=True))

    def plain(node: Node, args: list[Node]) -> Node:
        if node in leaves:
            return leaves[node]
        return args[0] if node.op == "spread" else rebuild(node, args)

    outputs = tuple(rewrite(rows.graph.outputs, plain))
    return Graph((*sources, *positions), outputs, rows.dtypes), [n.attr for n in indices]
