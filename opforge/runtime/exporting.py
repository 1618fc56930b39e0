"""In a file of `torch.export`, a formula that is traced with shapes is one op on its own inputs.

The kernels that it is cut into, and their `params`, may then change from release to release.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import torch

from ..spec.axes.tracing import AxisTrace, trace_axes
from ..spec.dtypes import Kind
from ..spec.rows.tracing import RowTrace, trace_rows
from ..spec.signature import Arg
from . import axis_calls, library, naming, row_calls
from .routines.routine import Routine, Tensors

Trace = RowTrace | AxisTrace

_traces: dict[str, list[Any]] = {}
"""By name. They are of one formula, and serve other shapes."""


def call(traced: Trace, inputs: Sequence[Any]) -> Tensors:
    return library.as_tuple(op_for(traced)(*inputs))


def op_for(traced: Trace) -> Any:
    name = naming.name_of_call(traced)
    given = [entry for entry in traced.example[1] if isinstance(entry, Arg)]
    kinds = ["Scalar" if entry.kind is Kind.NUMBER else "Tensor" for entry in given]
    inputs = ", ".join(f"{kind} x{i}" for i, kind in enumerate(kinds))
    if isinstance(traced, AxisTrace):
        results, draws = len(traced.program.results), traced.draws
    else:
        results, draws = len(traced.results), traced.supplied > 0
    return library.composite(name, inputs, results, lambda *args: run(traced, args), draws)


def trace_of(routine: Routine) -> RowTrace | None:
    """The trace of which the routine is a pass."""
    first = routine.origin[0] if isinstance(routine.origin, tuple) else None
    return first if isinstance(first, RowTrace) else None


def traces_called(name: str) -> Iterator[Trace]:
    """Of the ops of this name that torch has seen, and of an `OpSpec` that has run at all."""
    for routine in list(library.ROUTINES.values()):
        if routine.name == name and (traced := trace_of(routine)) is not None:
            yield traced
    for op in naming.ops_called(name):
        yield from op.axis_traces()


def run(like: Trace, inputs: Sequence[Any]) -> Tensors:
    """The formula of a trace, on inputs of any shapes."""

    def ranks(shapes: Sequence[Any]) -> list[int | None]:
        return [None if shape is None else len(shape) for shape in shapes]

    spec, signature, example, _ = like.example
    known = _traces.setdefault(naming.name_of_call(like), [like])
    shapes: Any
    if isinstance(like, AxisTrace):
        shapes = axis_calls.params_of(signature, inputs)
    else:
        pairs = zip(example, row_calls.shapes_of(inputs), strict=True)
        shapes = [None if own is None else shape for own, shape in pairs]
    fitting = (t for t in known if ranks(t.example[2]) == ranks(shapes) and t.holds_for(shapes))
    if (traced := next(fitting, None)) is None:
        device = next(x.device for x in inputs if isinstance(x, torch.Tensor))
        if isinstance(like, AxisTrace):
            with like.modes():
                traced = trace_axes(spec, signature, shapes, device)
        else:
            traced = trace_rows(spec, signature, shapes, device)
        known.append(traced)
    if isinstance(traced, AxisTrace):
        return axis_calls.run(traced, shapes, inputs)
    return row_calls.run_steps(spec.name, traced, inputs)
