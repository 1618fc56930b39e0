"""From a formula that is traced with shapes to the routines that run it."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import torch

from ..spec.errors import SpecError
from ..spec.graph import leaf
from ..spec.hooks import Hooks
from ..spec.op import Op
from ..spec.rows.gradients import gradient_spec
from ..spec.rows.sizes import ShapeError, evaluate
from ..spec.rows.supplies import Supplied, of_elements
from ..spec.rows.tracing import Nested, Pass, RowTrace
from ..spec.signature import Arg, Static
from .draws import supply
from .routines.routine import Grads, Params
from .routines.rows import Rows, rows_of


class _Given:
    """A spec's own `gradient`, for the routine of its one pass."""

    def __init__(self, trace: RowTrace) -> None:
        self.trace = trace
        self.op_for = functools.cache(self._op_for)

    def _op_for(self, needs: tuple[bool, ...]) -> Op:
        spec, signature = self.trace.example[:2]
        return Op(
            gradient_spec(spec, signature, len(self.trace.results), self.trace.several, needs)
        )

    def __call__(
        self, inputs: Sequence[Any], grads: Sequence[Any], needs: tuple[bool, ...]
    ) -> Grads:
        args = [entry for entry in self.trace.example[1] if isinstance(entry, Arg)]
        found = iter(self.op_for(needs[: len(args)])(*grads, *inputs[: len(args)]))
        return [next(found) if need else None for need in needs]


@functools.lru_cache(maxsize=4096)
def routine_of(trace: RowTrace, index: int) -> Rows:
    spec, step = trace.example[0], trace.steps[index]
    assert isinstance(step, Pass)
    if spec.gradient is not None and len(trace.steps) - trace.supplied > 1:
        raise SpecError(
            f"{spec.name}: a formula with a `gradient` must be one pass over rows, so its results "
            "must have the same leading shape, and it cannot slice a scan or call an op that has "
            "a `gradient`; leave `gradient` out to have it derived"
        )
    sources = tuple(leaf(i, dtype, number=number) for i, (dtype, number) in enumerate(step.sources))
    return rows_of(spec.name, step.rows, sources, spec.gradient and _Given(trace), (trace, index))


def sized(
    name: str, trace: RowTrace, index: int, shapes: Sequence[Any]
) -> tuple[Params, list[Any]]:
    """A pass's `params`, and the sizes that it takes as numbers after its tensors."""
    step = trace.steps[index]
    assert isinstance(step, Pass)
    try:
        params = tuple(tuple([evaluate(n, shapes) for n in sizes]) for sizes in step.params)
    except ShapeError as error:
        listed = " and ".join(str(tuple(shape)) for shape in shapes if shape is not None)
        raise ShapeError(f"{name}: in shapes {listed}, {error}") from None
    return params, [evaluate(size, shapes) for size in step.numbers]


def run_steps(name: str, trace: RowTrace, inputs: Sequence[Any]) -> tuple[torch.Tensor, ...]:
    shapes, values = shapes_of(inputs), list(inputs)
    for index, step in enumerate(trace.steps):
        if isinstance(step, Nested):
            given = [x.value if isinstance(x, Static) else values[x] for x in step.arguments]
            found = step.op.spec.parameters.call(step.op, given)
            values += found if isinstance(found, tuple) else [found]
        elif isinstance(step, Supplied):
            values.append(supply(step, inputs, shapes))
        else:
            params, numbers = sized(name, trace, index, shapes)
            tensors = [values[i] for i in step.tensors]
            values += routine_of(trace, index).entry(params, *tensors, *numbers)
    return tuple(values[i] for i in trace.results)


def for_elements(trace: RowTrace, inputs: Sequence[Any]) -> list[Any]:
    """The inputs of the graph that `of_elements` makes of the trace's one pass."""
    shapes, last = shapes_of(inputs), len(trace.steps) - 1
    routine, steps = routine_of(trace, last), list[Any](trace.steps)
    params, numbers = sized(routine.name, trace, last, shapes)
    values = [*inputs, *(supply(step, inputs, shapes) for step in steps[:last])]
    device = next(x.device for x in inputs if isinstance(x, torch.Tensor))
    positions = [
        Hooks.beside(torch.arange(params[1][extent], dtype=torch.int32, device=device), inputs)
        for extent in of_elements(routine.rows, routine.sources)[1]
    ]
    return [*(values[i] for i in steps[last].tensors), *numbers, *positions]


def shapes_of(inputs: Sequence[Any]) -> list[Any]:
    return [x.shape if isinstance(x, torch.Tensor) else None for x in inputs]
