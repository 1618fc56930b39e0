"""In a file of `torch.export`, a formula that is traced with shapes is one op on its own inputs.

The kernels that it is cut into, and their `params`, may then change from release to release.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import torch

from ..spec.rows.tracing import RowTrace, trace_rows
from . import library, naming, row_calls
from .routines.routine import Routine, Tensors

_traces: dict[str, list[RowTrace]] = {}
"""By name. They are of one formula, and serve other shapes."""


def call(traced: RowTrace, inputs: Sequence[Any]) -> Tensors:
    return library.as_tuple(op_for(traced)(*inputs))


def op_for(traced: RowTrace) -> Any:
    name = naming.name_of_call(traced)
    kinds = ["Scalar" if shape is None else "Tensor" for shape in traced.example[2]]
    inputs = ", ".join(f"{kind} x{i}" for i, kind in enumerate(kinds))
    results, draws = len(traced.results), traced.supplied > 0
    return library.composite(name, inputs, results, lambda *args: run(traced, args), draws)


def trace_of(routine: Routine) -> RowTrace | None:
    """The trace of which the routine is a pass."""
    first = routine.origin[0] if isinstance(routine.origin, tuple) else None
    return first if isinstance(first, RowTrace) else None


def traces_called(name: str) -> Iterator[RowTrace]:
    """Of the ops of this name that torch has seen."""
    for routine in list(library.ROUTINES.values()):
        if routine.name == name and (traced := trace_of(routine)) is not None:
            yield traced


def run(like: RowTrace, inputs: Sequence[Any]) -> Tensors:
    """The formula of a trace, on inputs of any shapes."""

    def ranks(shapes: Sequence[Any]) -> list[int | None]:
        return [None if shape is None else len(shape) for shape in shapes]

    (spec, signature, example, _), shapes = like.example, row_calls.shapes_of(inputs)
    known = _traces.setdefault(naming.name_of_call(like), [like])
    shapes = [None if own is None else shape for own, shape in zip(example, shapes, strict=True)]
    fitting = (t for t in known if ranks(t.example[2]) == ranks(shapes) and t.holds_for(shapes))
    if (traced := next(fitting, None)) is None:
        device = next(x.device for x in inputs if isinstance(x, torch.Tensor))
        known.append(traced := trace_rows(spec, signature, shapes, device))
    return row_calls.run_steps(spec.name, traced, inputs)
