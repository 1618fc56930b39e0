"""A kernel's stages as Triton takes them: pointwise functions, with the scans between them."""

from __future__ import annotations

import dataclasses
import functools
import itertools
from typing import NamedTuple

import torch

from ..spec.graph import Graph, Node, leaf, rebuild, rewrite, substitute, walk
from .shortcuts import without_shortcuts
from .stages import INDEX, Place, RowKernel, Stage, stages
from .triton_numbers import hoisted


class Passage(NamedTuple):
    """A pointwise function, and the variables that it takes and gives."""

    graph: Graph
    takes: tuple[str, ...]
    gives: tuple[str, ...]
    """For a scan's piece: the factor, unless that is 1, and the term."""
    scan: str = ""
    """The variable for the states, if this is a scan's piece."""


class Sweep(NamedTuple):
    """A stage. Place k is read as `v{k}`, and what goes to it is `y{k}`."""

    extent: int | None
    reverse: bool
    reads: tuple[int, ...]
    writes: tuple[int, ...]
    pieces: tuple[Passage, ...]

    @property
    def scans(self) -> tuple[Passage, ...]:
        return self.pieces[:-1]


class Sweeps(NamedTuple):
    places: tuple[Place, ...]
    """Totals have the dtype of their terms: they are added pairwise, not wide."""
    sweeps: tuple[Sweep, ...]


@functools.lru_cache(maxsize=1024)
def without_number_arithmetic(kernel: RowKernel) -> tuple[RowKernel, Graph]:
    """The kernel, and the graph by which the host works out its numbers."""
    graph = kernel.graph
    outputs = rewrite(
        without_shortcuts(graph.outputs),
        lambda n, args: args[0] if n.op == "spread" else rebuild(n, args),
    )
    graph, on_host = hoisted(Graph(graph.inputs, tuple(outputs), graph.dtypes))
    return dataclasses.replace(kernel, graph=graph), on_host


def _sweep(i: int, stage: Stage, numbers: list[str]) -> Sweep:
    names = [*numbers, "", *("position" if k == INDEX else f"v{k}" for k in stage.reads)]
    inputs = list(stage.graph.inputs)
    outputs = list(stage.graph.outputs)
    states: dict[Node, Node] = {}

    def piece(results: list[Node], dtypes: tuple[torch.dtype, ...], gives: list[str]) -> Passage:
        whole = Graph(tuple(inputs), tuple(substitute(results, states)), dtypes)
        graph, kept = whole.pruned()
        return Passage(graph, tuple(names[i] for i in kept), tuple(gives))

    pieces = []
    for j, scan in enumerate(x for x in walk(outputs) if x.op == "scan"):
        skipped = scan.args[0].value == 1
        args = list(scan.args[skipped:])
        name = f"h{i}_{j}"
        gives = [f"{name}_factor", f"{name}_term"][skipped:]
        pieces.append(piece(args, tuple(x.dtype for x in args), gives)._replace(scan=name))
        states[scan] = leaf(len(inputs), scan.dtype)
        inputs.append(states[scan])
        names.append(name)
    pieces.append(piece(outputs, stage.graph.dtypes, [f"y{k}" for k in stage.writes]))
    reads = tuple(k for k in stage.reads if k != INDEX)
    return Sweep(stage.extent, stage.reverse, reads, stage.writes, tuple(pieces))


@functools.lru_cache(maxsize=1024)
def sweeps(kernel: RowKernel) -> Sweeps:
    wide, cut = stages(kernel)
    places = list(wide)
    for stage in cut:
        for k, dtype in zip(stage.writes, stage.graph.dtypes, strict=True):
            places[k] = places[k]._replace(dtype=dtype)
    numbers = [f"x{x.attr}" for x in kernel.graph.inputs if x.op == "number"]
    found = [_sweep(i, x, numbers) for i, x in enumerate(cut)]
    # A loop starts where the one before it ended, since that part is the likeliest to be cached.
    for before, i in itertools.pairwise(i for i, x in enumerate(cut) if x.extent is not None):
        if not found[i].scans:
            found[i] = found[i]._replace(reverse=not found[before].reverse)
    return Sweeps(tuple(places), tuple(found))
