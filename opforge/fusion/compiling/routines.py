"""The routines that a compiled graph calls, and building their kernels all at once."""

from __future__ import annotations

import functools
import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch

from ...backends import selection
from ...backends.layout import broadcast_shape, dense_strides
from ...backends.schedule import Output
from ...backends.work import Refusal, Work, loop
from ...runtime.routines.mapping import Map
from ...runtime.routines.routine import Params, Routine
from ...runtime.routines.rows import Rows
from ...spec import row_prims
from ...spec.geometry import Geometry, Shape, row_major
from ...spec.graph import Graph, Node, leaf, rebuild, rewrite, walk
from ...spec.rows.ports import Port, RowGraph
from ..kernels import Formula, Member, inputs_of, name_for
from . import graphs, torch_private
from .groups import Kernel
from .nodes import Piece, Summing, argument, memory_order, shape_of, value_of


class Result(NamedTuple):
    """A tensor that takes the graph's next `pieces` outputs, side by side along `dim`."""

    order: Shape
    """Its dimensions in memory, fastest first."""
    single: Shape = ()
    """The loop's dimensions along which it has one element."""
    dropped: Shape = ()
    """Those of them that it does not have."""
    pieces: int = 1
    dim: int = 0

    def kept(self, loop: Shape) -> Shape:
        return tuple(1 if d in self.single else size for d, size in enumerate(loop))

    def output(self, loop: Shape, dtype: torch.dtype) -> Output:
        shape = tuple(
            size * self.pieces if d == self.dim else size
            for d, size in enumerate(self.kept(loop))
            if d not in self.dropped
        )
        return Output(shape, dense_strides(shape, self.order), dtype)


class Fused(Map):
    """A group's routine. It takes no `params`, so one call serves every shape.

    It only runs inside graphs that are differentiated already.
    """

    def __init__(self, name: str, graph: Graph, mean: bool, stored: tuple[Result, ...]) -> None:
        # With no `order`, a Map promises that contiguous inputs give contiguous, whole outputs.
        plain = set(stored) == {Result(tuple(reversed(range(len(stored[0].order)))))}
        super().__init__(name, graph, mean, None if plain else stored[0].order)
        self.stored, self.results = stored, len(stored)
        self.digest += repr(stored)

    def shapes(self, shapes: Sequence[Shape], params: Params) -> Params:
        shape = broadcast_shape(self.name, shapes)
        return (shape, *(result.kept(shape) for result in self.stored))

    def outputs(self, inputs: Sequence[Any], params: Params) -> list[Output]:
        shape = self.shapes([inputs[i].shape for i in self._tensors], params)[0]
        outputs, first = [], 0
        for result in self.stored:
            outputs.append(result.output(shape, self.graph.dtypes[first]))
            first += result.pieces
        return outputs

    def works(self, inputs: Sequence[Any], params: Params, outputs: list[Output]) -> list[Work]:
        shapes = self.shapes([inputs[i].shape for i in self._tensors], params)
        shape = shapes[0]
        if self.results == len(self.graph.outputs) or 0 in shape:
            kept = [
                Output(own, row_major(own), y.dtype) if result.dropped else y
                for y, own, result in zip(outputs, shapes[1:], self.stored, strict=True)
            ]
            works = super().works(inputs, shapes, kept)
            outputs += kept[len(outputs) :]
            return works
        graph, operands, works = self.hoisted(inputs, shape, outputs)
        for slot, (y, result) in enumerate(zip(outputs, self.stored, strict=False), len(inputs)):
            step = shape[result.dim] * y.strides[result.dim]
            operands += [(slot, Geometry(shape, y.strides, k * step)) for k in range(result.pieces)]
        return [*works, loop(self.name, graph, shape, operands)]


class FusedRows(Rows):
    """The same for a group that works along rows, all of one length."""

    def __init__(self, name: str, rows: RowGraph, stored: tuple[Result, ...]) -> None:
        count = len({port.tensor for port in rows.reads})
        super().__init__(name, rows, rows.graph.inputs[:count], None)
        self.stored = stored
        self.digest += repr(stored)

    def _loop(self, inputs: Sequence[Any]) -> Shape:
        tensors = [x for x, leaf in zip(inputs, self.sources, strict=True) if leaf.op == "input"]
        return broadcast_shape(self.name, [x.shape for x in tensors])

    def outputs(self, inputs: Sequence[Any], params: Params) -> list[Output]:
        shape = self._loop(inputs)
        return [
            y.output(shape, dtype) for y, dtype in zip(self.stored, self.rows.dtypes, strict=True)
        ]

    def works(self, inputs: Sequence[Any], params: Params, outputs: list[Output]) -> list[Any]:
        shape, starts = self._loop(inputs), (0,) * (len(self.rows.reads) + self.results)
        return super().works(inputs, (shape[:-1], shape[-1:], starts), outputs)


class Invocation(NamedTuple):
    routine: Routine
    inputs: list[Hashable]
    results: list[Hashable]
    """A `cat` stands for all its pieces."""


@dataclass(frozen=True)
class _Inlined:
    """A value is a node, and the dtype in which it would be stored."""

    graph: Graph

    def __call__(self, *read: tuple[Node, torch.dtype]) -> list[tuple[Node, torch.dtype]]:
        found = graphs.inlined(self.graph, [node for node, _ in read])
        return [*zip(found, self.graph.dtypes, strict=True)]


@functools.lru_cache(maxsize=4096)
def _graph(formula: Formula, inputs: tuple[Node, ...]) -> Graph:
    return Graph(inputs, *zip(*formula(*((x, x.dtype) for x in inputs)), strict=True))


def _port(tensor: int, rank: int, is_long: bool, dropped: Shape = ()) -> Port:
    own = iter(range(rank))
    dims = [None if d in dropped else next(own) for d in range(rank)]
    return Port(tensor, tuple(dims[:-1]), dims[-1] if dims else None, extent=0 if is_long else None)


@functools.lru_cache(maxsize=4096)
def _fused_rows(
    name: str, graph: Graph, reads: tuple[Port, ...], stored: tuple[Result, ...], rank: int
) -> FusedRows:
    """Spreads each value of a row just where it meets elements."""
    long = {x for x, port in zip(graph.inputs, reads, strict=True) if port.extent is not None}

    def spread(x: Node) -> Node:
        return x if x in long else row_prims.spread(x, 0)

    firsts: dict[Node, Node] = {}

    def at_start(x: Node, args: list[Node]) -> Node:
        if x.op == "input":
            return firsts.setdefault(x, leaf(len(reads) + len(firsts), x.dtype))
        return x.args[0] if x.op == "spread" else rebuild(x, args)

    def rule(x: Node, args: list[Node]) -> Node:
        reduces = x.op in ("sum", "max")
        if graphs.is_first_element(x):
            row = args[0].args[1]  # its first element needs no pass, if the inputs' give it
            if not any(n.op in ("index", "scan") for n in walk([row], row_prims.below_spreads)):
                return rewrite([row], at_start, row_prims.below_spreads)[0]
        if x.op not in row_prims.ALONG and long.isdisjoint(args):
            return rebuild(x, args)
        made = rebuild(x, [spread(arg) for arg in args])
        long.update([made] * (not reduces))
        return made

    writes = tuple(
        _port(k, rank, rank - 1 not in y.single, y.dropped) for k, y in enumerate(stored)
    )
    outputs = tuple(
        y if port.extent is None else spread(y)
        for y, port in zip(rewrite(graph.outputs, rule), writes, strict=True)
    )
    reads += tuple(reads[x.attr]._replace(extent=None) for x in firsts)
    graph = Graph((*graph.inputs, *firsts.values()), outputs, graph.dtypes)
    rows = RowGraph(graph, reads, writes, graph.dtypes)
    return FusedRows(name, rows, stored)


_fused = functools.lru_cache(maxsize=4096)(Fused)


def _leaf(position: int, value: Any) -> Node:
    if isinstance(value, torch.Tensor):
        return leaf(position, value.dtype)
    dtype = torch.int64 if isinstance(value, torch.SymInt) else torch.float64
    return leaf(position, dtype, number=True)


def _result(source: Any, end: Summing, kernel: Kernel) -> Result:
    last = len(kernel.shape) - 1
    if isinstance(source, Piece):
        cat: Any = source.cat
        dim = argument(cat, 1, 0) % (last + 1)
        return Result(memory_order(value_of(cat)), pieces=len(cat.args[0]), dim=dim)
    is_short = kernel.along_rows and (last in end.dropped or shape_of(source)[-1] == 1)
    return Result(memory_order(value_of(source)), (*end.dims, *[last] * is_short), end.dropped)


def call_of(kernel: Kernel) -> Invocation:
    """Equal groups get the same routine."""
    outer = inputs_of(kernel.steps)
    members = [Member(_Inlined(x.graph), x.reads, x.results) for x in kernel.steps if x.graph]
    leaves = tuple(_leaf(i, value_of(x)) for i, x in enumerate(outer))
    graph = _graph(Formula.of(members, outer, kernel.outputs), leaves)
    stored = {
        y.cat if isinstance(y, Piece) else y: _result(y, end, kernel)
        for y, end in kernel.outputs.items()
        if not isinstance(y, Piece) or y.position == 0
    }
    names = [step.origin.target.__name__.partition(".")[0].strip("_") for step in kernel.steps]  # type: ignore[union-attr]
    name = name_for("fused", *names)
    routine: Routine
    if kernel.along_rows:
        shapes = [
            shape_of(x) if t.op == "input" else () for x, t in zip(outer, graph.inputs, strict=True)
        ]
        reads = tuple(_port(i, len(s), s[-1:] not in ((), (1,))) for i, s in enumerate(shapes))
        routine = _fused_rows(name, graph, reads, tuple(stored.values()), len(kernel.shape))
    else:
        mean = any(end.mean for end in kernel.outputs.values())
        routine = _fused(name, graph, mean, tuple(stored.values()))
    return Invocation(routine, outer, list(stored))


def build(planned: Sequence[tuple[Routine, Sequence[Any], Params]]) -> None:
    """Build the CPU kernels of these calls on fake tensors, in few and parallel compiler calls."""
    if selection.name_for(torch.device("cpu")) != "cpu":
        return
    from ...backends.cpu.backend import Collector

    backend = Collector()
    for routine, fakes, params in planned:
        if all(x.is_cpu for x in fakes if isinstance(x, torch.Tensor)):
            inputs = [
                _example(x, source.op) for x, source in zip(fakes, routine.sources, strict=True)
            ]
            outputs = routine.outputs(inputs, params)
            works = [
                w for w in routine.works(inputs, params, outputs) if not isinstance(w, Refusal)
            ]
            sizes = (math.prod(y.shape) * y.dtype.itemsize for y in outputs)
            backend.prepare(works, dict(enumerate(sizes, len(inputs))), torch.device("cpu"))
    backend.build()


def _example(x: Any, kind: str) -> Any:
    if kind == "number":
        return 0
    shape: Any = [torch_private.example_size(size) for size in x.shape]
    strides: Any = [torch_private.example_size(stride) for stride in x.stride()]
    with torch_private.real_tensors():
        return torch.empty_strided(shape, strides, dtype=x.dtype, device="meta")
