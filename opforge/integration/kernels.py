"""The routines that a compiled graph calls, and building their kernels all at once."""

from __future__ import annotations

import functools
import math
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import torch

from ..backends import selection
from ..backends.layout import broadcast_shape, dense_strides
from ..backends.schedule import Output
from ..backends.work import Refusal, Work, loop
from ..fusion import FusedOp, Ref
from ..runtime.resolve import summable
from ..runtime.routines.mapping import Map
from ..runtime.routines.routine import Params, Routine
from ..spec import geometry
from ..spec.geometry import Geometry, Shape, row_major
from ..spec.graph import Graph
from ..spec.signature import signature_of
from ..spec.specs import FormulaSpec, ReductionSpec
from . import torch_private
from .nodes import Piece, memory_order, value_of
from .steps import CAT


class Result(NamedTuple):
    """A tensor that takes the graph's next `pieces` outputs, side by side along `dim`."""

    order: Shape
    """Its dimensions in memory, fastest first."""
    pieces: int = 1
    dim: int = 0
    dropped: Shape = ()
    """The summed dimensions that it does not keep. A `squeeze` would make it a view."""


class Fused(Map):
    """A group's routine. It takes no `params`, so one call serves every shape.

    It only runs inside graphs that are differentiated already.
    """

    def __init__(
        self, name: str, graph: Graph, mean: bool, stored: tuple[Result, ...], summed: Shape
    ) -> None:
        # With no `order`, a Map promises that contiguous inputs give contiguous, whole outputs.
        plain = not summed and set(stored) == {Result(_last_first(len(stored[0].order)))}
        super().__init__(name, graph, mean, None if plain else stored[0].order)
        self.stored, self.summed, self.results = stored, summed, len(stored)
        self.digest += repr((stored, summed))

    def shapes(self, shapes: Sequence[Shape], params: Params) -> Params:
        shape = broadcast_shape(self.name, shapes)
        kept = tuple(1 if d in self.summed else size for d, size in enumerate(shape))
        return (shape, *[kept] * self.results)

    def outputs(self, inputs: Sequence[Any], params: Params) -> list[Output]:
        piece = self.shapes([inputs[i].shape for i in self._tensors], params)[1]
        outputs, first = [], 0
        for order, pieces, dim, dropped in self.stored:
            shape = tuple(size * pieces if d == dim else size for d, size in enumerate(piece))
            shape = tuple(size for d, size in enumerate(shape) if d not in dropped)
            outputs.append(Output(shape, dense_strides(shape, order), self.graph.dtypes[first]))
            first += pieces
        return outputs

    def works(self, inputs: Sequence[Any], params: Params, outputs: list[Output]) -> list[Work]:
        shapes = self.shapes([inputs[i].shape for i in self._tensors], params)
        if self.summed:
            kept = [Output(shapes[1], row_major(shapes[1]), y.dtype) for y in outputs]
            works = super().works(inputs, shapes, kept)
            outputs += kept[len(outputs) :]
            return works
        if self.results == len(self.graph.outputs) or 0 in shapes[0]:
            return super().works(inputs, shapes, outputs)
        shape = shapes[0]
        graph, operands, works = self.hoisted(inputs, shape, outputs)
        for slot, (y, result) in enumerate(zip(outputs, self.stored, strict=False), len(inputs)):
            step = shape[result.dim] * y.strides[result.dim]
            operands += [(slot, Geometry(shape, y.strides, k * step)) for k in range(result.pieces)]
        return [*works, loop(self.name, graph, shape, operands)]


def _last_first(rank: int) -> Shape:
    return tuple(reversed(range(rank)))


_fused = functools.lru_cache(maxsize=4096)(Fused)


def inputs_of(kernel: FusedOp) -> list[Any]:
    return [value_of(x.id) if isinstance(x, Ref) else x for x in kernel.arguments]


def results_of(kernel: FusedOp) -> list[Hashable]:
    """The ids of the tensors that its routine returns: a `cat` stands for all its pieces."""
    return list(dict.fromkeys(x.cat if isinstance(x, Piece) else x for x in kernel.results))


def _result(source: Any) -> Result:
    y = value_of(source)
    if getattr(source, "target", None) is not CAT:
        return Result(memory_order(y))
    pieces, dim = source.args[0], source.args[1] if len(source.args) > 1 else 0
    return Result(memory_order(y), len(pieces), dim % y.dim())


def routine_for(kernel: FusedOp) -> Fused:
    """Equal groups get the same routine."""
    spec, inputs = kernel.op.spec, inputs_of(kernel)
    assert isinstance(spec, FormulaSpec)
    graph = kernel.op.trace(signature_of(spec, inputs)).graph
    if not isinstance(spec, ReductionSpec):
        return _fused(spec.name, graph, False, tuple(map(_result, results_of(kernel))), ())
    rank = max(x.dim() for x in inputs if isinstance(x, torch.Tensor))
    dims = geometry.dimensions("dim", kernel.options.get("dim") or range(rank), rank)
    mean = spec.reduce == "mean"
    graph = summable(spec.name, graph, mean).graph
    dropped = () if kernel.options.get("keepdim") else dims
    result = Result(_last_first(rank - len(dropped)), dropped=dropped)
    return _fused(spec.name, graph, mean, (result,), dims)


def build(planned: Sequence[tuple[Routine, Sequence[Any], Params]]) -> None:
    """Build the CPU kernels of these calls on fake tensors, in few and parallel compiler calls."""
    if selection.name_for(torch.device("cpu")) != "cpu":
        return
    from ..backends.cpu.backend import Collector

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
