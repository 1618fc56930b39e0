"""The work that calls of a row op come to, forward and backward, found without any memory."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import torch

from ...backends.work import Refusal, Work
from ...runtime.routines.routine import Params
from ...runtime.routines.rows import Rows
from ...runtime.row_calls import routine_of, shapes_of, sized
from ...spec.dtypes import Kind, is_inexact
from ...spec.op import Op
from ...spec.rows.probe import row_shapes
from ...spec.rows.sizes import evaluate
from ...spec.rows.supplies import Supplied
from ...spec.rows.tracing import Pass
from ...spec.signature import Arg, Signature

_ELEMENTS, _FEWEST_ROWS = 2**26, 2048

LENGTHS = (64, 4096, 2**17)
ALL_LENGTHS = (*(2**bits for bits in range(6, 18)), 50257, 2**22)


def _planned(
    routine: Rows, inputs: Sequence[Any], params: Params
) -> tuple[list[Work], list[torch.Tensor]]:
    outputs = routine.outputs(inputs, params)
    made = [torch.empty_strided(s, t, dtype=dtype, device="meta") for s, t, dtype in outputs]
    return [x for x in routine.works(inputs, params, outputs) if not isinstance(x, Refusal)], made


def _inputs(op: Op, signature: Signature, length: int, across: bool) -> Iterator[Any]:
    shapes = row_shapes(op, signature, max(_ELEMENTS // length, _FEWEST_ROWS), length)
    for name, entry in zip(op.spec.parameters.names, signature, strict=True):
        if isinstance(entry, Arg) and entry.kind is Kind.NUMBER:
            yield torch.ones((), dtype=entry.dtype).item()
        elif isinstance(entry, Arg):
            x = torch.empty(shapes[name].shape, dtype=entry.dtype, device="meta")
            yield x.mT.contiguous().mT if across and x.dim() > 1 else x


def row_works(op: Op, signature: Signature, length: int, across: bool) -> dict[str, list[Work]]:
    """By pass. With `across`, the dimension before the rows' is the contiguous one.

    It stops at a call of an op with its own `gradient`, and leaves such a gradient out.
    """
    values = list(_inputs(op, signature, length, across))
    shapes, found = shapes_of(values), dict[str, list[Work]]()
    trace = op.trace_rows(signature, shapes, torch.device("cpu"))
    for index, step in enumerate(trace.steps):
        if isinstance(step, Supplied):
            sizes = [evaluate(size, shapes) for size in step.sizes or ()]
            shape = [*sizes[:-1], 1] if sizes else []
            values.append(torch.empty(shape, dtype=torch.int64, device="meta"))
            continue
        if not isinstance(step, Pass):
            break
        routine = routine_of(trace, index)
        params, numbers = sized(routine.name, trace, index, shapes)
        inputs = [*(values[i] for i in step.tensors), *numbers]
        works, results = _planned(routine, inputs, params)
        found.setdefault(routine.name, []).extend(works)
        values += results
        needs = tuple(x.op == "input" and is_inexact(x.dtype) for x in routine.sources)
        seeded = tuple(k for k, y in enumerate(results) if is_inexact(y.dtype))
        if routine.gradient is None and (derived := routine.derived_backward(needs, seeded)).writes:
            read = [[*inputs, *results][i] for i in derived.reads]
            works, _ = _planned(derived.routine, read, derived.params(params, shapes_of(inputs)))
            found.setdefault(derived.routine.name, []).extend(works)
    return found
