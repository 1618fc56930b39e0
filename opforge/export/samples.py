"""The work that typical calls of an op come to, found without running it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ..backends.work import Loop
from ..runtime.routines.mapping import map_of
from ..spec.dtypes import Kind
from ..spec.geometry import Shape
from ..spec.graph import Graph
from ..spec.op import Op
from ..spec.rows.probe import row_shapes
from ..spec.signature import Signature, Static

LAYOUTS = ("flat", "rows", "tiled", "general")
_ROWS, _LENGTH = 10, 96


def _tensor(layout: str, shape: Shape, dtype: torch.dtype, last: bool) -> torch.Tensor:
    """It is the last tensor of a call that sets the layout apart."""
    rows, cols = shape
    strides = (cols, 1)
    if last and layout == "rows":
        strides = (0, 1)
    elif last and layout == "tiled":
        strides = (1, rows)
    elif last and layout == "general":
        strides = (3 * cols + 1, 3)
    return torch.empty_strided(shape, strides, dtype=dtype, device="meta")


def row_arguments(op: Op, signature: Signature) -> list[Any]:
    """Small arguments that a formula which reads shapes takes. Their values mean nothing."""
    inputs = row_shapes(op, signature, _ROWS, _LENGTH)

    def value(name: str, entry: Any) -> Any:
        if isinstance(entry, Static):
            return entry.value
        if entry.kind is Kind.NUMBER:
            return torch.ones((), dtype=entry.dtype).item()
        return torch.zeros(inputs[name].shape, dtype=entry.dtype)

    return list(map(value, op.spec.parameters.names, signature))


def loops(
    name: str, graph: Graph, layout: str, shape: Shape, kept: Sequence[Shape] = ()
) -> tuple[list[Loop], list[Any]]:
    """The loops of one call, and what is in each slot: a meta tensor, or a number.

    `kept` has the shapes that the outputs are summed down to. Left out, none is summed.
    """
    tensors = [x for x in graph.inputs if x.op == "input"]
    inputs = [
        _tensor(layout, shape, x.dtype, x is tensors[-1])
        if x in tensors
        else torch.ones((), dtype=x.dtype).item()
        for x in graph.inputs
    ]
    routine = map_of(name, graph, False, (1, 0))
    params = (shape, *(kept or [shape] * len(graph.outputs)))
    outputs = routine.outputs(inputs, params)
    works = routine.works(inputs, params, outputs)
    made = [torch.empty_strided(s, t, dtype=dtype, device="meta") for s, t, dtype in outputs]
    return [work for work in works if isinstance(work, Loop)], [*inputs, *made]
