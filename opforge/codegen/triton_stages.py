"""A kernel's stages as Triton takes them: pointwise functions, with the scans between them."""

from __future__ import annotations

import dataclasses
import functools
import itertools
from typing import Any, NamedTuple

import torch

from ..spec.graph import Graph, Node, const, leaf, rebuild, rewrite, substitute, walk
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


class Pick(NamedTuple):
    """A sum with one term. It takes a stage on the one element of each row that has it."""

    extent: int
    position: int
    """The place that says which element."""
    reads: tuple[int, ...]
    """The inputs that it is loaded from, as `u{k}`."""


class Sweep(NamedTuple):
    """A stage. Place k is read as `v{k}`, and what goes to it is `y{k}`.

    `at{k}` says whether an element's position is the row's value in place k.
    """

    extent: int | None
    reverse: bool
    reads: tuple[int, ...]
    writes: tuple[int, ...]
    pieces: tuple[Passage, ...]
    pick: Pick | None = None

    @property
    def marks(self) -> list[int]:
        return sorted({int(x[2:]) for piece in self.pieces for x in piece.takes if x[:2] == "at"})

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


def _places_read(stage: Stage) -> dict[Node, int]:
    return dict(zip(stage.graph.inputs[::-1], stage.reads[::-1], strict=False))


def _marked_at(x: Node, stage: Stage, places: list[Place]) -> int | None:
    """If x says whether an element is at its row's own position, that position's place."""
    if x.op != "eq":
        return None
    index, at = sorted(_places_read(stage).get(side, INDEX - 1) for side in x.args)
    return at if index == INDEX < at and places[at].extent is None else None


def _sweep(i: int, stage: Stage, places: list[Place], numbers: list[str]) -> Sweep:
    names = [*numbers, "", *("position" if k == INDEX else f"v{k}" for k in stage.reads)]
    inputs = list(stage.graph.inputs)
    marks: dict[Node, Node] = {}
    for x in walk(stage.graph.outputs):
        if (at := _marked_at(x, stage, places)) is not None:
            marks[x] = leaf(len(inputs), torch.bool)
            inputs.append(marks[x])
            names.append(f"at{at}")
    outputs = substitute(stage.graph.outputs, marks)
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


def _picked_at(y: Node, stage: Stage, places: list[Place], inputs: int) -> int | None:
    """If y is nothing but at one position, and follows from inputs there, that position's place."""
    nothing = const(-0.0 if y.dtype.is_floating_point else 0, y.dtype)
    if y.op != "where" or y.args[2] is not nothing:
        return None
    kept = {
        x for x, k in _places_read(stage).items() if k >= inputs and places[k].extent is not None
    }
    return _marked_at(y.args[0], stage, places) if kept.isdisjoint(walk([y])) else None


def _with_picks(stage: Stage, places: list[Place], inputs: int) -> list[tuple[Stage, int | None]]:
    """The stage, with a stage of its own and a position for each sum that has one term."""
    graph, found = stage.graph, dict[int | None, list[int]]()
    scans = any(x.op == "scan" for x in walk(graph.outputs))
    for j, (y, k) in enumerate(zip(graph.outputs, stage.writes, strict=True)):
        is_sum = places[k].fold == "sum" and not scans
        found.setdefault(_picked_at(y, stage, places, inputs) if is_sum else None, []).append(j)
    if None not in found or len(found) == 1:
        return [(stage, None)]

    def part(own: list[int]) -> Stage:
        outputs, dtypes, writes = (
            tuple(x[j] for j in own) for x in list[Any]((graph.outputs, graph.dtypes, stage.writes))
        )
        return stage._replace(graph=Graph(graph.inputs, outputs, dtypes), writes=writes)

    return [(part(found[at]), at) for at in sorted(found, key=lambda at: at is None)]


def _as_pick(sweep: Sweep, position: int, places: list[Place]) -> Sweep:
    (piece,) = sweep.pieces
    loaded = tuple(
        k for k in sweep.reads if places[k].extent is not None and f"v{k}" in piece.takes
    )
    names = {"position": f"v{position}", **{f"v{k}": f"u{k}" for k in loaded}}
    piece = piece._replace(takes=tuple(names.get(x, x) for x in piece.takes))
    reads = tuple(k for k in sweep.reads if places[k].extent is None)
    assert sweep.extent is not None
    return Sweep(None, False, reads, sweep.writes, (piece,), Pick(sweep.extent, position, loaded))


@functools.lru_cache(maxsize=1024)
def sweeps(kernel: RowKernel) -> Sweeps:
    wide, cut = stages(kernel)
    places = list(wide)
    for stage in cut:
        for k, dtype in zip(stage.writes, stage.graph.dtypes, strict=True):
            places[k] = places[k]._replace(dtype=dtype)
    numbers = [f"x{x.attr}" for x in kernel.graph.inputs if x.op == "number"]
    found: list[Sweep] = []
    for stage, at in [part for x in cut for part in _with_picks(x, places, kernel.inputs)]:
        sweep = _sweep(len(found), stage, places, numbers)
        found.append(sweep if at is None else _as_pick(sweep, at, places))
        for k in () if at is None else stage.writes:
            places[k] = places[k]._replace(fold=None)
    # A loop starts where the one before it ended, since that part is the likeliest to be cached.
    for before, i in itertools.pairwise(i for i, x in enumerate(found) if x.extent is not None):
        if not found[i].scans:
            found[i] = found[i]._replace(reverse=not found[before].reverse)
    return Sweeps(tuple(places), tuple(found))
