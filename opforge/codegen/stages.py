"""Cutting a graph of rows into stages, each of which visits its elements once.

A reduction ends a stage, since what follows needs all of the row. A stage's graph is pointwise
but for scans, which all run the way that the stage does.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch

from ..spec import prims as p
from ..spec import row_prims as r
from ..spec.graph import Graph, Node, leaf, rebuild, rewrite, walk
from .shortcuts import with_shortcuts, without_shortcuts

INDEX = -1
"""In place of a place: the element's position."""
_WORTH_KEEPING = 8  # primitives: fewer are computed again faster than they are stored and loaded
_MOST_STAGES_REDONE = 8
"""In a longer formula what is kept is never computed again, or each stage would hold all before."""


@dataclass(frozen=True)
class RowKernel:
    """A real graph with row primitives. Its operands are its tensor inputs, then its outputs."""

    name: str
    graph: Graph
    extents: tuple[int | None, ...]
    """Each operand's, or None if it has one value a row."""
    totals: int = 0
    """How many of the last outputs are added up over rows. They have an extent."""

    @property
    def inputs(self) -> int:
        return len(self.extents) - len(self.graph.outputs)


class Place(NamedTuple):
    """Where a stage reads or writes: an operand, or a value that later stages take up."""

    dtype: torch.dtype
    extent: int | None
    fold: str | None = None
    """It is "sum" or "max" if a row's elements are reduced into it, and "total" if rows are."""
    optional: bool = False
    """Whether its readers compute it again if the stage's last number says that it is not kept."""


class Stage(NamedTuple):
    extent: int | None
    """None for arithmetic on values of whole rows."""
    reverse: bool
    graph: Graph
    """Its inputs are all the kernel's numbers, whether optional places are kept, then `reads`."""
    reads: tuple[int, ...]
    writes: tuple[int, ...]
    flag: int | None = None
    """If few rows need the stage, the place that says which. It may run for the others too."""


class Stages(NamedTuple):
    places: tuple[Place, ...]
    """The operands come first."""
    stages: tuple[Stage, ...]


class _Visit(NamedTuple):
    sweep: int
    extent: int
    flag: Node | None = None


def _is_reduction(x: Node) -> bool:
    return x.op in ("sum", "max")


def _within(x: Node) -> Sequence[Node]:
    return () if _is_reduction(x) else x.args


class _Cutter:
    """Sweeps are numbered. Even ones run forward and odd ones in reverse, where a scan asks."""

    def __init__(self, kernel: RowKernel, keeping: bool) -> None:
        graph, self.keeping = kernel.graph, keeping
        tensors = [x for x in graph.inputs if x.op == "input"]
        self.numbers = [x for x in graph.inputs if x.op == "number"]
        dtypes = [*(x.dtype for x in tensors), *graph.dtypes]
        self.places = list(map(Place, dtypes, kernel.extents))
        for k in range(len(dtypes) - kernel.totals, len(dtypes)):
            self.places[k] = self.places[k]._replace(fold="total")
        self.held: dict[Node, int] = {x: k for k, x in enumerate(tensors)}
        """The place of each node that the stages so far have left in one."""
        outputs = rewrite(
            graph.outputs, lambda n, args: args[0] if n.op == "spread" else rebuild(n, args)
        )
        self.flags: dict[Node, Node] = {}
        if keeping and not any(x.op == "scan" for x in walk(outputs)):
            outputs, self.flags = with_shortcuts(outputs)
        else:
            outputs = without_shortcuts(outputs)
        self.extent: dict[Node, int | None] = {}
        self.varies: set[Node] = set()
        self.ready: dict[Node, int] = {}
        self.directions: dict[Node, frozenset[int]] = {}
        self.sinks: dict[_Visit, list[tuple[Node, Node | int]]] = defaultdict(list)
        """Each node to compute, and the node or the output that it is for."""
        for current in walk(outputs):
            self._measure(current)
        placed = list(enumerate(outputs, len(tensors)))
        self.for_rows = [(y, k) for k, y in placed if kernel.extents[k] is None]
        self._place_outputs([(y, k) for k, y in placed if kernel.extents[k] is not None])
        self._keep_scans()
        self.stages: list[Stage] = []

    def _measure(self, x: Node) -> None:
        ready = max((self.ready[a] for a in x.args), default=0)
        directions = frozenset[int]().union(*(self.directions[a] for a in x.args))
        extent = next((self.extent[a] for a in x.args if self.extent[a] is not None), None)
        if x.op == "input":
            extent = self.places[self.held[x]].extent
        elif x.op in ("index", "scan"):
            extent = r.extent_of(x)  # type: ignore[assignment]
        if x.op == "scan":
            ready, directions = ready + (ready % 2 != x.attr[1]), frozenset([int(x.attr[1])])
        elif _is_reduction(x):
            flag = self.flags.get(x)
            sweep = max(self._sweep_for(x.args[0]), 0 if flag is None else self.ready[flag])
            self.sinks[_Visit(sweep, x.attr, flag)].append((x.args[0], x))
            ready, directions, extent = sweep + 1, frozenset(), None
        self.ready[x], self.directions[x], self.extent[x] = ready, directions, extent
        if x.op == "input" or x.op in r.ALONG or not self.varies.isdisjoint(x.args):
            self.varies.add(x)

    def _sweep_for(self, x: Node) -> int:
        return self.ready[x] + (self.directions[x] == {1 - self.ready[x] % 2})

    def _place_outputs(self, outputs: Sequence[tuple[Node, int]]) -> None:
        """All in the last sweep of their extent, so that memory is written in one."""
        wanted = [(self._sweep_for(y), self.places[k].extent) for y, k in outputs]
        for (y, k), (own, extent) in zip(outputs, wanted, strict=True):
            last = max(sweep for sweep, other in wanted if other == extent)
            assert extent is not None
            self.sinks[_Visit(own if self.directions[y] else last, extent)].append((y, k))

    def _keep_scans(self) -> None:
        """A scan that a sweep the other way needs is stored by a sweep of its own."""
        kept: set[Node] = set()
        for sweep in reversed(range(1 + max((key.sweep for key in self.sinks), default=0))):
            roots = [x for key, sinks in self.sinks.items() if key[0] == sweep for x, _ in sinks]
            for x in self._elements(roots, sweep):
                if self._runs_against(x, sweep) and x not in kept:
                    kept.add(x)
                    self.sinks[_Visit(self.ready[x], x.attr[0])].append((x, x))

    @staticmethod
    def _runs_against(x: Node, sweep: int) -> bool:
        return x.op == "scan" and x.attr[1] != sweep % 2

    def _elements(self, roots: Sequence[Node], sweep: int) -> list[Node]:
        """What a sweep computes for each element, and the values that this starts from."""
        return walk(
            roots,
            lambda x: () if self.extent[x] is None or self._runs_against(x, sweep) else x.args,
        )

    def _worth_keeping(self, keys: Sequence[_Visit]) -> dict[Node, _Visit]:
        """Costly nodes that several sweeps compute, and the first of those."""
        first: dict[Node, _Visit] = {}
        found: dict[Node, _Visit] = {}
        for key in keys:
            roots = [x for x, _ in self.sinks[key]]
            own = {x for x in self._elements(roots, key[0]) if self.extent[x] is not None}

            def children(x: Node, own: set[Node] = own) -> Sequence[Node]:
                return () if x not in own or (x in first and x.dtype.is_floating_point) else x.args

            for x in walk(roots, children):
                if x in first and x.dtype in (torch.float32, torch.float64):
                    cone = walk(
                        [x], lambda n: () if self.extent[n] is None or n in found else n.args
                    )
                    cost = sum(self.extent[n] is not None and n.op != "bitcast" for n in cone)
                    if cost > _WORTH_KEEPING and not self.directions[x]:
                        found[x] = first[x]
            first.update(dict.fromkeys(own - first.keys(), key))
        return found

    def _new_place(self, x: Node, place: Place) -> int:
        self.places.append(place)
        self.held[x] = len(self.places) - 1
        return self.held[x]

    def cut(self) -> Stages:
        keys = sorted(self.sinks, key=lambda key: key[:2])
        keep = (
            self._worth_keeping([key for key in keys if key.flag is None]) if self.keeping else {}
        )
        optional = sum(key.flag is None for key in keys) <= _MOST_STAGES_REDONE
        for key in keys:
            sweep, extent, flag = key
            sinks = self.sinks[key]
            kept = [x for x, first in keep.items() if first == key]
            roots = [*(x for x, _ in sinks), *kept]
            starts = [x for x in self._elements(roots, sweep) if self.extent[x] is None]
            starts += [] if flag is None or flag in starts else [flag]
            self._for_rows([(x, None) for x in starts if x in self.varies and x not in self.held])
            graph, reads = self._graph(roots, sweep)
            writes = [to if isinstance(to, int) else self._place_for(to) for _, to in sinks]
            writes += [self._new_place(x, Place(x.dtype, extent, None, optional)) for x in kept]
            scans = any(x.op == "scan" for x in walk(graph.outputs))
            self._add(extent, scans and sweep % 2 == 1, graph, reads, writes)
            if flag in self.held:
                self.stages[-1] = self.stages[-1]._replace(flag=self.held[flag])
        self._for_rows(self.for_rows)
        return Stages(tuple(self.places), tuple(self.stages))

    def _place_for(self, x: Node) -> int:
        fold = x.op if _is_reduction(x) else None
        return self._new_place(x, Place(x.dtype, self.extent[x], fold))

    def _for_rows(self, sinks: Sequence[tuple[Node, int | None]]) -> None:
        if sinks:
            graph, reads = self._graph([x for x, _ in sinks], None)
            writes = [
                self._new_place(x, Place(x.dtype, None)) if k is None else k for x, k in sinks
            ]
            self._add(None, False, graph, reads, writes)

    def _add(
        self, extent: int | None, reverse: bool, graph: Graph, reads: list[int], writes: list[int]
    ) -> None:
        stored = tuple(
            y.dtype if self.places[k].fold else self.places[k].dtype
            for y, k in zip(graph.outputs, writes, strict=True)
        )
        graph = Graph(graph.inputs, graph.outputs, stored)
        self.stages.append(Stage(extent, reverse, graph, tuple(reads), tuple(writes)))

    def _graph(self, roots: Sequence[Node], sweep: int | None) -> tuple[Graph, list[int]]:
        """`roots` in terms of what is held."""
        numbers = {x: leaf(i, x.dtype, number=True) for i, x in enumerate(self.numbers)}
        is_kept = leaf(len(numbers), torch.int64, number=True)
        reads: dict[int, Node] = {}

        def read(k: int) -> Node:
            dtype = torch.int32 if k == INDEX else self.places[k].dtype
            return reads.setdefault(k, leaf(len(numbers) + 1 + len(reads), dtype))

        def is_read(x: Node) -> bool:
            if x.op == "scan":
                return sweep is None or self._runs_against(x, sweep)
            return x in self.held and not self.places[self.held[x]].optional

        def rule(x: Node, args: list[Node]) -> Node:
            if is_read(x):
                return read(self.held[x])
            if x.op in ("number", "index"):
                return numbers[x] if x.op == "number" else read(INDEX)
            if x.op == "scan":  # even one of constants differs from element to element
                a, b = args
                b = b if x.args[1] in self.varies else p.where(read(INDEX) < 0, b + 1, b)
                return rebuild(x, [a, b])
            if x in self.held:
                return p.rarely(p.eq(is_kept, 0), rebuild(x, args), read(self.held[x]))
            return rebuild(x, args)

        outputs = rewrite(roots, rule, lambda x: () if is_read(x) else _within(x))
        return Graph((*numbers.values(), is_kept, *reads.values()), tuple(outputs), ()), list(reads)


@functools.lru_cache(maxsize=1024)
def stages(kernel: RowKernel, keeping: bool = False) -> Stages:
    """With `keeping`, a costly value that several stages need is stored by the first, and
    shortcuts are taken."""
    return _Cutter(kernel, keeping).cut()
