"""What a step of a static program computes inside a kernel."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ..spec import faults, prims, trace
from ..spec.dtypes import Kind
from ..spec.signature import Static, static
from ..spec.specs import ElementwiseSpec, FormulaSpec, ReductionSpec
from ..spec.value import Value
from .kernels import Formula, Member, inputs_of, name_for, op_of
from .steps import Baked, FusedOp, Info, Ref, Step, is_number, named_arguments


@dataclass(frozen=True)
class _Inlined:
    spec: FormulaSpec
    arguments: tuple[Static | None, ...]
    """None for one that it reads."""
    results: tuple[tuple[torch.dtype, Kind], ...]

    def __call__(self, *read: Any) -> Sequence[Value]:
        rest = iter(read)
        given = [next(rest) if x is None else x.value for x in self.arguments]
        found = trace.inline(self.spec, given)
        found = found if isinstance(found, tuple) else (found,)
        if isinstance(self.spec, ReductionSpec):  # its terms are added before they are rounded
            return found
        return [
            Value(prims.cast(value.node, dtype), dtype, kind)
            for value, (dtype, kind) in zip(found, self.results, strict=True)
        ]


class _Raising(Formula):
    """Each step raises as it would alone, whatever a later `where` takes."""

    def __call__(self, *given: Any) -> tuple[Value, ...]:
        values = self.values(given)
        first, *rest = (values[i] for i in self.outputs)
        for fault, flag in faults.flags_of([y.node for y in values[self.inputs :]]).items():
            first = first.like(faults.checked(first.node, flag, fault))
        return first, *rest


def kernel_of(steps: list[Step], outputs: list[Hashable], info: Callable[[Any], Info]) -> FusedOp:
    members, numbers = [], dict[Hashable, Any]()
    for step in steps:
        reads, fixed = list[Hashable](), list[Static | None]()
        for spec, name, x in named_arguments(step):
            if isinstance(x, Ref) or is_number(spec, name, x):
                reads.append(x.id if isinstance(x, Ref) else (step, name))
                numbers |= {} if isinstance(x, Ref) else {reads[-1]: x}
                fixed.append(None)
            else:
                fixed.append(static(spec.name, name, x.value if isinstance(x, Baked) else x))
        results = tuple(
            (y.dtype, Kind.TENSOR if y.rank else Kind.ZERO_DIM) for y in map(info, step.results)
        )
        members.append(Member(_Inlined(spec, tuple(fixed), results), reads, step.results))
    outer, names = inputs_of(steps), [named_arguments(step)[0][0].name for step in steps]
    formula = _Raising.of(members, [*outer, *numbers], outputs)
    name = name_for(*["fused"] * (len(steps) > 1), *names)
    if isinstance(spec, ReductionSpec):
        op = op_of(formula, ReductionSpec, name, reduce=spec.reduce)
    else:
        op = op_of(formula, ElementwiseSpec, name)
    arguments = (*map(Ref, outer), *numbers.values())
    return FusedOp(op, arguments, tuple(outputs), steps[-1].options, tuple(steps))
