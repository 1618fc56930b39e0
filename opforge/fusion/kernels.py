"""A group of steps as one op."""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

import torch

from ..spec import faults, prims, trace
from ..spec.dtypes import Kind
from ..spec.op import Op
from ..spec.parameters import with_inputs
from ..spec.signature import Static, static
from ..spec.specs import ElementwiseSpec, FormulaSpec, ReductionSpec
from ..spec.value import Value
from .steps import Baked, FusedOp, Info, Ref, Step, is_number, named_arguments


class _Member(NamedTuple):
    """A step with ids replaced by positions, so that equal groups compare equal."""

    spec: FormulaSpec
    arguments: tuple[int | Static, ...]
    """A position counts the kernel's inputs, and then the members' results."""
    results: tuple[tuple[torch.dtype, Kind], ...]


def kernel_of(steps: list[Step], outputs: list[Hashable], info: Callable[[Any], Info]) -> FusedOp:
    inner = [value for step in steps for value in step.results]
    outer = [v for v in dict.fromkeys(v for step in steps for v in step.reads) if v not in inner]
    numbers = [named[2] for step in steps for named in named_arguments(step) if is_number(*named)]
    position = {value: i for i, value in enumerate(outer)}
    position |= {value: len(outer) + len(numbers) + i for i, value in enumerate(inner)}
    next_number = iter(range(len(outer), len(outer) + len(numbers)))

    def place(spec: FormulaSpec, name: str, argument: Any) -> int | Static:
        if isinstance(argument, Ref):
            return position[argument.id]
        if is_number(spec, name, argument):
            return next(next_number)
        return static(spec.name, name, argument.value if isinstance(argument, Baked) else argument)

    members = tuple(
        _Member(
            named_arguments(step)[0][0],
            tuple(place(*named) for named in named_arguments(step)),
            tuple(
                (found.dtype, Kind.TENSOR if found.rank else Kind.ZERO_DIM)
                for found in map(info, step.results)
            ),
        )
        for step in steps
    )
    op = _op(len(outer) + len(numbers), members, tuple(position[value] for value in outputs))
    arguments = (*map(Ref, outer), *numbers)
    return FusedOp(op, arguments, tuple(outputs), steps[-1].options, tuple(steps))


@functools.lru_cache(maxsize=4096)
def _op(inputs: int, members: tuple[_Member, ...], outputs: tuple[int, ...]) -> Op:
    def formula(*given: Any) -> tuple[Value, ...]:
        values = list(given)
        for spec, arguments, results in members:
            found = trace.inline(
                spec, [a.value if isinstance(a, Static) else values[a] for a in arguments]
            )
            found = found if isinstance(found, tuple) else (found,)
            if isinstance(spec, ReductionSpec):  # its terms are added before they are rounded
                values.extend(found)
            else:
                values.extend(
                    Value(prims.cast(value.node, dtype), dtype, kind)
                    for value, (dtype, kind) in zip(found, results, strict=True)
                )
        first, *rest = (values[i] for i in outputs)
        # Each step raises as it would alone, whatever a later `where` takes.
        for fault, flag in faults.flags_of([y.node for y in values[inputs:]]).items():
            first = first.like(faults.checked(first.node, flag, fault))
        return first, *rest

    with_inputs(formula, inputs)
    names = [member.spec.name for member in members]
    name = "_".join(["fused"] * (len(names) > 1) + list(dict.fromkeys(names)))[:60]
    last = members[-1].spec
    if isinstance(last, ReductionSpec):
        return Op(ReductionSpec(name, formula, reduce=last.reduce))
    return Op(ElementwiseSpec(name, formula))
