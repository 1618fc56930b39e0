"""From what a user asks for to a list of cases."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from ...spec.op import Op
from ...spec.probe import main_dtype
from .cases import BOTH, FORWARD, Case
from .subjects import Subject, parameters_of, usual_layout

DEFAULT_OPS = ("copysign", "swiglu", "bias_gelu")


@dataclass(frozen=True)
class Choice:
    """An empty field leaves that choice open."""

    dtypes: Sequence[torch.dtype] = ()
    sizes: Sequence[int] = ()
    layouts: Sequence[str] = ()
    modes: Sequence[str] = ()
    arguments: Mapping[str, Any] = field(default_factory=dict)

    def cases(
        self,
        subjects: Mapping[str, Subject],
        device: torch.device,
        sizes: Sequence[int] = (),
        modes: Sequence[str] = (FORWARD, BOTH),
    ) -> list[Case]:
        """Every combination. `sizes` and `modes` apply where this choice leaves them open."""
        sizes = self.sizes or sizes or (2**16, 2**24 if device.type == "cpu" else 2**26)
        found = []
        for name, subject in subjects.items():
            arguments = {k: v for k, v in self.arguments.items() if k in parameters_of(subject)}
            dtypes = self.dtypes or [
                main_dtype(subject) if isinstance(subject, Op) else torch.float32
            ]
            layouts = self.layouts or [usual_layout(subject)]
            axes = (dict.fromkeys(axis) for axis in (dtypes, sizes, layouts, self.modes or modes))
            found += [Case(name, *chosen, arguments) for chosen in itertools.product(*axes)]  # type: ignore[arg-type, call-arg]
        return found

    def among(self, cases: Sequence[Case], names: Collection[str]) -> list[Case]:
        """Those of `cases` that fit."""
        return [
            case
            for case in cases
            if case.op in names
            and case.dtype in (self.dtypes or [case.dtype])
            and case.size in (self.sizes or [case.size])
            and case.layout in (self.layouts or [case.layout])
            and case.mode in (self.modes or [case.mode])
        ]
