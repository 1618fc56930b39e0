"""An FX graph of aten operators, as steps that may share kernels."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import fx

from ...runtime import library
from ...runtime.routines.routine import Routine
from ...spec import dtypes, geometry, limits
from ...spec.dtypes import Kind
from ...spec.geometry import Shape
from ...spec.graph import Graph
from ...spec.signature import Arg, Static
from .. import aten
from . import graphs, own_ops
from .graphs import ALONE
from .nodes import (
    Before,
    Piece,
    Summing,
    UnfusableError,
    argument,
    broadcast_key,
    is_tensor,
    memory_order,
    shape_key,
    shape_of,
    size_in,
    size_of,
    value_of,
)
from .torch_private import example_size, size_key

_ops = torch.ops.aten
_SUMS = (_ops.sum.default, _ops.sum.dim_IntList)
_MEANS = (_ops.mean.default, _ops.mean.dim)
CAT = _ops.cat.default
_MAX_PIECES = 8
_VIEW = "it is a view, and computes nothing"
_SHORT = "its rows have less than two elements, or there are none"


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

    @property
    def is_piece(self) -> bool:
        return isinstance(self.results[0], Piece)

    def left_out(self, reason: str) -> Operation:
        return dataclasses.replace(self, graph=None, reason=reason)


class Steps:
    """The graph's steps, in its order. Those in `left` stay as they are, each for its reason."""

    def __init__(self, graph: fx.Graph, left: Mapping[fx.Node, str]) -> None:
        self.steps: list[Operation] = []
        self.ids: dict[fx.Node, Hashable] = {}
        """Where a node's value has another id than the node itself."""
        for node in list(graph.nodes):
            if node.op == "output":
                self.needed = set(map(self.id, node.all_input_nodes))
            elif node.op != "placeholder" and node not in self.ids:
                try:
                    if node in left:
                        raise UnfusableError(left[node])
                    found = self._cat(node) if node.target is CAT else [self._fusable(node)]
                except UnfusableError as reason:
                    found = [self._opaque(node, str(reason))]
                self.steps += found

    def id(self, node: fx.Node) -> Hashable:
        return self.ids.get(node, node)

    def _opaque(self, node: fx.Node, reason: str) -> Operation:
        return Operation(node, self._reads(node.all_input_nodes), (node,), reason=reason)

    def _fusable(self, node: Any) -> Operation:
        routine, target = library.ROUTINES.get(node.target), node.target
        is_pointwise = node.op == "call_function" and aten.pointwise(target) is not None
        if aten.is_view(target):
            raise UnfusableError(_VIEW)
        if aten.writes(target) or not (
            routine or is_pointwise or aten.name_of(target) in aten.ALONG
        ):
            raise UnfusableError("opforge has no faster kernel for it with these arguments")
        value = value_of(node)
        several = isinstance(value, tuple | list)
        results = [(node, k) for k, y in enumerate(value) if y is not None] if several else [node]
        _check_tensors([*map(value_of, results)], node)
        if routine is not None:
            step = self._by_hand(node, routine, results)
        elif is_pointwise:
            step = self._pointwise(node, results)
        elif aten.is_along_last(target, node.args, node.kwargs, value_of(node.args[0]).dim()):
            step = self._along_rows(node, results)
        elif target in (*_SUMS, *_MEANS):
            step = self._reduction(node)
        else:
            raise UnfusableError("it does not run along the last dimension alone")
        self.ids.update({user: (node, user.args[1]) for user in node.users if several})
        return step

    def _reads(self, given: Sequence[Any]) -> tuple[Hashable, ...]:
        return tuple(self.id(x) for x in given if isinstance(x, fx.Node))

    def _pointwise(self, node: Any, results: Sequence[Hashable]) -> Operation:
        stored, given = [*map(value_of, results)], [*node.args, *node.kwargs.values()]
        if any(isinstance(x, list | tuple) for x in given):
            raise UnfusableError("it takes a list")
        context = tuple(node.kwargs), stored[0].device, torch.get_default_dtype()
        for y in stored:
            _check_loop(given, y.shape)
        graph = graphs.checked(graphs.pointwise(node.target, _signature(given), *context))
        if len(graph.dtypes) < len(stored):
            raise UnfusableError(graphs.FEWER_RESULTS)
        if graph.dtypes != tuple(y.dtype for y in stored):
            raise UnfusableError("opforge's op would give another dtype than torch's")
        ends = (Summing(),) * len(results)
        return Operation(
            node, self._reads(given), tuple(results), graph, shape_of(results[0]), ends
        )

    def _by_hand(self, node: Any, routine: Routine, results: Sequence[Hashable]) -> Operation:
        graph, inputs, loop, ends, along_rows = own_ops.opened(node, routine, results)
        if along_rows and (not all(map(example_size, loop)) or size_key(loop[-1]) == 1):
            raise UnfusableError(_SHORT)
        given = [self._prepared(node, x.source, x.missing) for x in inputs]
        _check_loop(given, loop)
        picks, summed = tuple(x.position for x in inputs), tuple(bool(end.dims) for end in ends)
        graph = graphs.checked(graphs.by_hand(graph, _signature(given), picks, summed))
        return Operation(
            node, self._reads(given), tuple(results), graph, shape_key(loop), ends, along_rows
        )

    def _prepared(self, reader: fx.Node, x: Any, missing: Sequence[int]) -> Any:
        """A size as a node, and a tensor with the dimensions that it needs to broadcast."""
        if isinstance(x, torch.SymInt):
            x = size_in(reader.graph, x)
            if x is None:
                raise UnfusableError(f"{ALONE}, since it takes a size that the graph lacks")
            if isinstance(x, fx.Node) and x.op != "placeholder":
                self.steps.append(self._opaque(x, "it is a size"))
        for dim in sorted(missing, reverse=True):
            x = Before(reader)(_ops.unsqueeze.default, x, dim)
            self.steps.append(self._opaque(x, _VIEW))
        return x

    def _along_rows(self, node: Any, results: Sequence[Hashable]) -> Operation:
        source, along = node.args[0], aten.ALONG[aten.name_of(node.target)]
        x, named = value_of(source), aten.by_name(node.target, node.args, node.kwargs)
        named = aten.without_sizes(named)
        inputs = [t for t in named.values() if isinstance(t, fx.Node)]
        kinds = {dtypes.compute_dtype(value_of(t).dtype) for t in filter(is_tensor, inputs)}
        if x.dtype not in dtypes.FLOATS or len(kinds) > 1:
            raise UnfusableError("its tensors are not floats of one width")
        if not size_of(source) or shape_of(source)[-1] == 1:
            raise UnfusableError(_SHORT)
        lead = tuple(range(x.dim() - 1))
        if along.rest_over_rows and not lead:
            raise UnfusableError("it has a single row")
        every = value_of(node) if isinstance(value_of(node), tuple | list) else [value_of(node)]
        length = Before(node).size(source, -1)
        found = graphs.along_rows(
            node.target,
            tuple(named),
            _signature([length, *named.values()]),
            tuple(_example_shape(t) for t in inputs),
            tuple(None if y is None else y.dtype for y in every),
            x.device,
        )
        graph = graphs.checked(found)
        if isinstance(length, fx.Node) and length.op != "placeholder":
            self.steps.append(self._opaque(length, "it is a size"))
        ends = tuple(
            Summing(lead, dropped=lead)
            if k and along.rest_over_rows
            else Summing(dropped=(len(lead),) * (y.dim() < x.dim()))
            for k, y in enumerate(every)
            if y is not None
        )
        reads = self._reads([length, *inputs])
        return Operation(node, reads, tuple(results), graph, shape_of(source), ends, True)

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


def _example_shape(x: fx.Node) -> Shape | None:
    """Torch's own trace is for one choice of the sizes that are 1, and a formula's is too."""
    return tuple(1 if n == 1 else 2 for n in shape_of(x)) if is_tensor(x) else None


def _check_loop(given: Sequence[Any], loop: Sequence[Any]) -> None:
    """A kernel finds its loop from its tensors."""
    tensors = [value_of(x) for x in given if is_tensor(x)]
    if not tensors:
        raise UnfusableError("it takes no tensor")
    # Tracing has guarded that sizes which meet are equal, however differently they are written.
    if broadcast_key(tensors, example_size) != tuple(map(example_size, loop)):
        raise UnfusableError("its result does not have the shape of its inputs")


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
