"""The routines that a compiled graph calls, and building their kernels all at once."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

import torch

from ..runtime import backends, calls
from ..runtime.fusion import Kernel, Ref
from ..runtime.launch import Output
from ..runtime.layout import broadcast_shape, dense_strides
from ..runtime.mapping import Map
from ..runtime.routine import Params, Routine
from ..runtime.work import Work
from ..spec import geometry
from ..spec.geometry import Shape
from ..spec.graph import Graph
from ..spec.signature import signature_of
from ..spec.specs import FormulaSpec, ReductionSpec
from . import torch_private
from .steps import memory_order, value_of


class Fused(Map):
    """A group's routine. It takes no `params`, so one call serves every shape.

    Each output lies in memory in its own order, and is summed over the dimensions `summed`.
    """

    def __init__(
        self, name: str, graph: Graph, mean: bool, orders: tuple[Shape, ...], summed: Shape
    ) -> None:
        # With no `order`, a Map promises that contiguous inputs give contiguous, whole outputs.
        plain = not summed and all(order == tuple(sorted(order, reverse=True)) for order in orders)
        super().__init__(name, graph, mean, None if plain else orders[0])
        self.orders, self.summed = orders, summed
        self.digest += repr((orders, summed))

    def shapes(self, shapes: Sequence[Shape], params: Params) -> Params:
        shape = broadcast_shape(self.name, shapes)
        kept = tuple(1 if d in self.summed else size for d, size in enumerate(shape))
        return (shape, *[kept] * self.results)

    def outputs(self, inputs: Sequence[Any], params: Params) -> list[Output]:
        shape = self.shapes([inputs[i].shape for i in self._tensors], params)[1]
        return [
            Output(shape, dense_strides(shape, order), dtype)
            for order, dtype in zip(self.orders, self.graph.dtypes, strict=True)
        ]

    def works(self, inputs: Sequence[Any], params: Params, outputs: list[Output]) -> list[Work]:
        shapes = self.shapes([inputs[i].shape for i in self._tensors], params)
        return super().works(inputs, shapes, outputs)


_fused = functools.lru_cache(maxsize=4096)(Fused)


def inputs_of(kernel: Kernel) -> list[Any]:
    return [value_of(x.id) if isinstance(x, Ref) else x for x in kernel.arguments]


def routine_for(kernel: Kernel) -> Fused:
    """Equal groups get the same routine."""
    spec, inputs = kernel.op.spec, inputs_of(kernel)
    assert isinstance(spec, FormulaSpec)
    graph = kernel.op.trace(signature_of(spec, inputs)).graph
    if not isinstance(spec, ReductionSpec):
        orders = tuple(memory_order(value_of(result)) for result in kernel.results)
        return _fused(spec.name, graph, False, orders, ())
    rank = max(x.dim() for x in inputs if isinstance(x, torch.Tensor))
    dims = geometry.dimensions("dim", kernel.options.get("dim") or range(rank), rank)
    mean = spec.reduce == "mean"
    graph = calls.summable(spec.name, graph, mean).graph
    return _fused(spec.name, graph, mean, (tuple(reversed(range(rank))),), dims)


def build(planned: Sequence[tuple[Routine, Sequence[Any], Params]]) -> None:
    """Build the CPU kernels of these calls on fake tensors, in few and parallel compiler calls.

    `backends.building_ahead` would also silence the ops that other threads run meanwhile.
    """
    if backends.name_for(torch.device("cpu")) != "cpu":
        return
    from ..runtime.cpu import build as builder
    from ..runtime.cpu.backend import CpuBackend

    backend = CpuBackend()
    wanted = backend.wanted = []
    for routine, fakes, params in planned:
        if all(x.is_cpu for x in fakes if isinstance(x, torch.Tensor)):
            inputs = [
                _example(x, source.op) for x, source in zip(fakes, routine.sources, strict=True)
            ]
            outputs = routine.outputs(inputs, params)
            works = routine.works(inputs, params, outputs)
            sizes = (math.prod(y.shape) * y.dtype.itemsize for y in outputs)
            backend.prepare(works, dict(enumerate(sizes, len(inputs))))
    if wanted:
        builder.addresses(wanted)


def _example(x: Any, kind: str) -> Any:
    if kind == "number":
        return 0
    shape: Any = [torch_private.example_size(size) for size in x.shape]
    strides: Any = [torch_private.example_size(stride) for stride in x.stride()]
    with torch_private.real_tensors():
        return torch.empty_strided(shape, strides, dtype=x.dtype, device="meta")
