"""An FX graph of aten operators, as steps that may share kernels."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import fx

from ...runtime import library
from ...runtime.routines.mapping import Map
from ...spec import dtypes, geometry, limits
from ...spec.dtypes import Kind
from ...spec.geometry import Shape
from ...spec.graph import Graph
from ...spec.signature import Arg, Static
from . import aten, graphs, rows, torch_private
from .nodes import (
    Before,
    Piece,
    UnfusableError,
    argument,
    broadcast_key,
    is_tensor,
    keeps_its_turn,
    memory_order,
    shape_of,
    size_of,
    value_of,
)
from .torch_private import example_size

_ops = torch.ops.aten
_SUMS = (_ops.sum.default, _ops.sum.dim_IntList)
_MEANS = (_ops.mean.default, _ops.mean.dim)
CAT = _ops.cat.default
_MAX_PIECES = 8


class Summing(NamedTuple):
    """How a result is added up from the terms that the graph gives."""

    dims: Shape = ()
    mean: bool = False
    dropped: Shape = ()
    """The loop's dimensions that it does not have. A `squeeze` would make it a view."""


@dataclass(frozen=True, eq=False)
class Operation:
    origin: fx.Node
    reads: tuple[Hashable, ...]
    """One id for each input of the graph."""
    results: tuple[Hashable, ...]
    graph: Graph | None = None
    """None for a step that stays torch's, for the `reason`."""
    shape: tuple[Any, ...] = ()
    """Of its loop."""
    ends: tuple[Summing, ...] = ()
    """One for each result. A result that has dimensions here cannot be read in the same loop."""
    along_rows: bool = False
    reason: str = ""
    writes: bool = False

    @property
    def is_piece(self) -> bool:
        return isinstance(self.results[0], Piece)

    def left_out(self, reason: str) -> Operation:
        return dataclasses.replace(self, graph=None, reason=reason)


class Steps:
    """The steps that the graph needs, in its order."""

    def __init__(self, graph: fx.Graph) -> None:
        self.steps: list[Operation] = []
        self.ids: dict[fx.Node, Hashable] = {}
        """Where a node's value has another id than the node itself."""
        self._last_ordered: list[fx.Node] = []
        for node in list(graph.nodes):
            if node.op == "output":
                self.needed = {*map(self.id, node.all_input_nodes), *self._last_ordered}
            elif node.op != "placeholder" and node not in self.ids:
                try:
                    found = self._cat(node) if node.target is CAT else [self._fusable(node)]
                except UnfusableError as reason:
                    found = [self._opaque(node, str(reason))]
                self.steps += found
        wanted, kept = set(self.needed), []
        for step in reversed(self.steps):
            if step.writes or not wanted.isdisjoint(step.results):
                wanted.update(step.reads)
                kept.append(step)
        self.steps = kept[::-1]

    def id(self, node: fx.Node) -> Hashable:
        return self.ids.get(node, node)

    def _opaque(self, node: fx.Node, reason: str) -> Operation:
        reads = list(map(self.id, node.all_input_nodes))
        schema = torch_private.schema(node.target)
        if keeps_its_turn(node):
            reads, self._last_ordered = [*reads, *self._last_ordered], [node]
        writes = schema is not None and schema.is_mutable
        return Operation(node, tuple(reads), (node,), reason=reason, writes=writes)

    def _fusable(self, node: Any) -> Operation:
        routine = library.ROUTINES.get(node.target)
        formula = node.op == "call_function" and aten.formula_for(node.target)
        by_hand = isinstance(routine, Map) and routine.pointwise
        if not (by_hand or formula or node.target in (*_SUMS, *_MEANS, *rows.FORMULAS)):
            if getattr(node.target, "is_view", False) or node.target is _ops._unsafe_view.default:
                raise UnfusableError("it is a view, and computes nothing")
            raise UnfusableError("it is not an op on elements or rows that opforge has")
        value = value_of(node)
        several = isinstance(value, tuple | list)
        results = [(node, k) for k, y in enumerate(value) if y is not None] if several else [node]
        _check_tensors([*map(value_of, results)], node)
        if by_hand or formula:
            step = self._pointwise(node, routine, results)
        elif rows.runs_along_rows(node, value_of(node.args[0]).dim()):
            step = self._along_rows(node, results)
        elif node.target in (*_SUMS, *_MEANS):
            step = self._reduction(node)
        else:
            raise UnfusableError("it does not run along the last dimension alone")
        self.ids.update({user: (node, user.args[1]) for user in node.users if several})
        return step

    def _reads(self, given: Sequence[Any]) -> tuple[Hashable, ...]:
        return tuple(self.id(x) for x in given if isinstance(x, fx.Node))

    def _pointwise(self, node: Any, routine: Any, results: Sequence[Hashable]) -> Operation:
        stored = [*map(value_of, results)]
        given = _numbers_restored(routine, node) if routine else [*node.args, *node.kwargs.values()]
        if any(isinstance(x, list | tuple) for x in given):
            raise UnfusableError("it takes a list")
        tensors = [value_of(x) for x in given if is_tensor(x)]
        if not tensors:
            raise UnfusableError("it takes no tensor")
        if routine:
            found = graphs.by_hand(routine.graph, _signature(given))
        else:
            context = tuple(node.kwargs), stored[0].device, torch.get_default_dtype()
            found = graphs.pointwise(node.target, _signature(given), *context)
        graph = graphs.checked(found)
        if graph.dtypes != tuple(y.dtype for y in stored):
            raise UnfusableError("opforge's op would give another dtype than torch's")
        # Tracing has guarded that sizes which meet are equal, however differently they are written.
        shape = broadcast_key(tensors, example_size)
        if any(tuple(map(example_size, y.shape)) != shape for y in stored):
            raise UnfusableError("its result does not have the shape of its inputs")
        ends = (Summing(),) * len(results)
        return Operation(
            node, self._reads(given), tuple(results), graph, shape_of(results[0]), ends
        )

    def _along_rows(self, node: Any, results: Sequence[Hashable]) -> Operation:
        source = node.args[0]
        x, row = value_of(source), rows.FORMULAS[node.target]
        allowed = (
            {x.dtype, dtypes.compute_dtype(x.dtype)} if node.target in rows.NORMS else {x.dtype}
        )
        values = [value_of(t) for t in (*filter(is_tensor, node.args), *results)]
        if x.dtype not in dtypes.FLOATS or any(t.dtype not in allowed for t in values):
            raise UnfusableError("its tensors are not floats of one dtype")
        if not size_of(source) or shape_of(source)[-1] == 1:
            raise UnfusableError("its rows have less than two elements, or there are none")
        length = Before(node).size(source, -1)
        if isinstance(length, fx.Node) and length.op != "placeholder":
            self.steps.append(self._opaque(length, "it is a size"))
        given = [length, *(None if isinstance(a, list | tuple) else a for a in node.args)]
        every = value_of(node) if isinstance(value_of(node), tuple | list) else [value_of(node)]
        stored = tuple(None if y is None else y.dtype for y in every)
        graph = graphs.checked(graphs.along_rows(node.target, _signature(given), stored))
        lead = tuple(range(x.dim() - 1))
        if row.over_rows and not lead:
            raise UnfusableError("it has a single row")
        ends = tuple(
            Summing(lead, dropped=lead)
            if k in row.over_rows
            else Summing(dropped=(len(lead),) * (y.dim() < x.dim()))
            for k, y in enumerate(every)
            if y is not None
        )
        return Operation(
            node, self._reads(given), tuple(results), graph, shape_of(source), ends, True
        )

    def _cat(self, node: fx.Node) -> list[Operation]:
        """A copy of each piece, so that a kernel can store it in place; then the whole."""
        sources: Any = node.args[0]
        y = value_of(node)
        _check_tensors([y], node)
        kinds = {(shape_of(x), value_of(x).dtype) for x in sources}
        if len(kinds) > 1 or len(sources) > _MAX_PIECES or node.kwargs:
            raise UnfusableError("its pieces are many, or differ in shape or dtype")
        if value_of(sources[0]).dim() != y.dim():
            raise UnfusableError("its pieces are empty")
        pieces = tuple(Piece(node, k) for k in range(len(sources)))
        graph, ends = graphs.copies(y.dtype, len(pieces)), (Summing(),) * len(pieces)
        return [
            Operation(node, self._reads(sources), pieces, graph, shape_of(sources[0]), ends),
            Operation(node, pieces, (node,)),
        ]

    def _reduction(self, node: Any) -> Operation:
        source: Any = node.args[0]
        x, y = value_of(source), value_of(node)
        if y.dtype is not x.dtype or x.dtype not in (*dtypes.FLOATS, torch.int64):
            raise UnfusableError("it changes the dtype as it adds")
        if not x.dim() or memory_order(y) != tuple(reversed(range(y.dim()))):
            raise UnfusableError("it has nothing to add, or a result that is not contiguous")
        dims = tuple(
            sorted(geometry.dimensions("dim", argument(node, 1) or range(x.dim()), x.dim()))
        )
        end = Summing(dims, node.target in _MEANS, () if y.dim() == x.dim() else dims)
        graph = graphs.copies(x.dtype, 1)
        return Operation(node, (self.id(source),), (node,), graph, shape_of(source), (end,))


def _signature(given: Sequence[Any]) -> graphs.Signature:
    def entry(x: Any) -> Arg | Static:
        if not isinstance(x, fx.Node):
            return Static(x)
        value = value_of(x)
        if isinstance(value, torch.Tensor):
            return Arg(value.dtype, Kind.TENSOR if value.dim() else Kind.ZERO_DIM)
        return Arg(torch.int64 if isinstance(value, torch.SymInt) else torch.float64, Kind.NUMBER)

    return tuple(map(entry, given))


def _check_tensors(results: Sequence[Any], node: fx.Node) -> None:
    given = [*results, *map(value_of, node.all_input_nodes)]
    if not all(isinstance(x, torch.Tensor | torch.SymInt | torch.SymFloat) for x in given):
        raise UnfusableError("it takes or gives something that is no tensor or number")
    tensors = [x for x in given if isinstance(x, torch.Tensor)]
    if any(x.layout is not torch.strided or x.dtype not in dtypes.ALL for x in tensors):
        raise UnfusableError("a tensor is sparse, or has a dtype that ops do not take")
    if any(example_size(size) is None for x in tensors for size in (*x.shape, *x.stride())):
        raise UnfusableError("its shape depends on data")
    if len({x.device for x in tensors}) > 1 or tensors[0].device.type not in ("cpu", "cuda"):
        raise UnfusableError("its tensors are not all on the CPU, or all on one GPU")
    if any(x.dim() > limits.MAX_DIMS for x in tensors):
        raise UnfusableError("a tensor has too many dimensions")
    if node.kwargs.get("pin_memory"):
        raise UnfusableError("its result is pinned")
    for x in results:
        memory_order(x)


def constant_in(node: Any) -> Any:
    """The number that `library.as_tensor` made this node from: a constant, a size, or None."""
    if node.target is _ops.full.default and not node.args[0]:
        return node.args[1]
    if node.target is _ops.mul.Tensor and node.args[0].target is _ops.ones.default:
        factor = node.args[1]
        if not isinstance(factor, fx.Node):
            return float(factor)
        if isinstance(value_of(factor), torch.SymFloat):
            return factor
    return None


def _numbers_restored(routine: Map, node: fx.Node) -> list[Any]:
    given = [
        constant_in(x) if source.op == "number" else x
        for x, source in zip(node.args, routine.sources, strict=False)
    ]
    if any(x is None for x in given):
        # As a tensor, it would have the arithmetic on it repeated for every element.
        raise UnfusableError("it takes a number that changes from call to call")
    return given
