"""What can be timed, and the problem that a case makes of it."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import Any, NamedTuple

import torch

from ...spec.op import Op
from ...spec.specs import FormulaSpec, ReductionSpec, RowSpec
from .cases import Case
from .copies import WINDOWS, Reordering, Selection
from .formulas import Formula
from .problem import Problem
from .row_suite import dropout_add_norm, own_rms_norm
from .rows import Fronted
from .suite import less_lgamma
from .workloads import Layer, Workload

Subject = Op | torch.memory_format | Workload
"""What can be timed: an op, `contiguous` to a memory format, or a workload of the suite."""


class Called(NamedTuple):
    """An op with the arguments of a call, by name."""

    op: Op
    given: Mapping[str, Any]


EXTRAS: dict[str, Subject] = {
    "contiguous": torch.contiguous_format,
    "channels_last": torch.channels_last,
    "windows": WINDOWS,
    "own_rms_norm": own_rms_norm,
    "dropout_add_norm": dropout_add_norm,
    "less_lgamma": less_lgamma,
}
"""What can be timed beside the catalogue's ops."""


def parameters_of(subject: Subject) -> tuple[str, ...]:
    if not isinstance(subject, Op):
        return ()
    if subject.front is not None:
        return tuple(inspect.signature(subject).parameters)
    options = ("dim", "keepdim") if isinstance(subject.spec, ReductionSpec) else ()
    return (*subject.spec.parameters.names, *options)


def is_along_rows(subject: Subject) -> bool:
    return isinstance(subject, Op) and isinstance(subject.spec, RowSpec)


def usual_layout(subject: Subject) -> str:
    if subject is torch.contiguous_format:
        return "transposed"
    return "row" if isinstance(subject, Op) and _has_bias(subject) else "flat"


def _has_bias(op: Op) -> bool:
    parameters = op.spec.parameters
    is_tensor = "bias" in parameters.names[1:] and "bias" not in parameters.defaults
    return is_tensor and isinstance(op.spec, FormulaSpec) and not is_along_rows(op)


def problem_of(subject: Subject | Called, case: Case, device: torch.device) -> Problem:
    if isinstance(subject, torch.memory_format):
        return Reordering(subject, case, device)
    if isinstance(subject, Workload):
        return Layer(subject, case, device)
    op, given = subject if isinstance(subject, Called) else (subject, None)
    if op.front is not None:
        return Fronted(op, case, device, given)
    kind = Formula if isinstance(op.spec, FormulaSpec) else Selection
    return kind(op, case, device, given)
