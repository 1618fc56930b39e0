"""From a formula that is traced with shapes to the routines that run it."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import torch

from ..spec import dtypes, registry
from ..spec.errors import SpecError
from ..spec.graph import leaf
from ..spec.hooks import Hooks
from ..spec.op import Op
from ..spec.rows.gradients import gradient_spec
from ..spec.rows.sizes import ShapeError, evaluate
from ..spec.rows.supplies import Supplied, of_elements
from ..spec.rows.tracing import Nested, Pass, RowTrace
from ..spec.signature import Arg, Static, signature_of
from .draws import supply
from .lookups import looked_up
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

    def transposed(self, inputs: Sequence[Any], zeros: Sequence[Any], tangents: Grads) -> Grads:
        count = sum(isinstance(entry, Arg) for entry in self.trace.example[1])
        op, given = (
            self.op_for(tuple(t is not None for t in tangents[:count])),
            [*zeros, *inputs[:count]],
        )
        shapes = shapes_of(given)
        trace = op.trace_rows(signature_of(op.spec, given), shapes, zeros[0].device)  # type: ignore[arg-type]
        passes = [(i, s) for i, s in enumerate(trace.steps) if isinstance(s, Pass)]
        values = _all_values(op.spec.name, trace, given)
        flows = dict(zip(trace.results, (t for t in tangents if t is not None), strict=True))
        linear = {k for k, zero in enumerate(zeros) if dtypes.is_inexact(zero.dtype)}
        for step, first in zip(trace.steps, trace.firsts, strict=True):
            if isinstance(step, Nested) and not linear.isdisjoint(step.arguments):
                raise SpecError(
                    f"{op.spec.name}: forward mode needs a `gradient` that passes its incoming "
                    "gradient to no op that has a `gradient` too"
                )
            if isinstance(step, Pass) and not linear.isdisjoint(step.tensors):
                linear |= {
                    first + k for k, d in enumerate(step.rows.dtypes) if dtypes.is_inexact(d)
                }
        for index, step in reversed(passes):
            params, numbers = sized(op.spec.name, trace, index, shapes)
            own, first = [*(values[i] for i in step.tensors), *numbers], trace.firsts[index]
            needs = (*(i in linear for i in step.tensors), *[False] * len(numbers))
            grads = [flows.get(first + k) for k in range(len(step.rows.dtypes))]
            seeded = tuple(k for k, grad in enumerate(grads) if grad is not None)
            pull = routine_of(trace, index).pullback(
                shapes_of(own), params, needs, range(len(own)), seeded
            )
            for i, flow in zip(step.tensors, pull(own, grads), strict=False):
                if flow is not None:
                    flows[i] = flows[i] + flow if i in flows else flow
        return [flows.get(k) for k in range(len(zeros))]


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
    return tuple(map(_all_values(name, trace, inputs).__getitem__, trace.results))


def _all_values(name: str, trace: RowTrace, inputs: Sequence[Any]) -> list[Any]:
    shapes, values = shapes_of(inputs), list(inputs)
    for index, step in enumerate(trace.steps):
        if isinstance(step, Nested):
            given = [x.value if isinstance(x, Static) else values[x] for x in step.arguments]
            run = functools.partial(looked_up, name) if step.op in registry.LOOKUP else step.op
            found = step.op.spec.parameters.call(run, given)
            values += found if isinstance(found, tuple) else [found]
        elif isinstance(step, Supplied):
            values.append(supply(step, inputs, shapes))
        else:
            params, numbers = sized(name, trace, index, shapes)
            tensors = [values[i] for i in step.tensors]
            values += routine_of(trace, index).entry(params, *tensors, *numbers)
    return values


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
