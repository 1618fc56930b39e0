"""From what a user asks for to a list of cases."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from ...spec.geometry import Shape
from ...spec.op import Op
from ...spec.probe import main_dtype
from .cases import BOTH, FORWARD, Case
from .subjects import Subject, is_along_rows, parameters_of, usual_layout

DEFAULT_OPS = ("copysign", "swiglu", "bias_gelu")
_USUAL_LENGTH = 1024


def _sized(extent: int | Shape, along_rows: bool) -> tuple[int, Shape | None]:
    if not isinstance(extent, int):
        return math.prod(extent), extent
    length = min(extent, _USUAL_LENGTH)
    return _sized((extent // length, length), True) if along_rows else (extent, None)


@dataclass(frozen=True)
class Choice:
    """An empty field leaves that choice open."""

    dtypes: Sequence[torch.dtype] = ()
    sizes: Sequence[int] = ()
    layouts: Sequence[str] = ()
    modes: Sequence[str] = ()
    arguments: Mapping[str, Any] = field(default_factory=dict)
    shapes: Sequence[Shape] = ()

    def cases(
        self,
        subjects: Mapping[str, Subject],
        device: torch.device,
        sizes: Sequence[int] = (),
        modes: Sequence[str] = (FORWARD, BOTH),
    ) -> list[Case]:
        """Every combination. `sizes` and `modes` apply where this choice leaves them open."""
        usual = sizes or (2**16, 2**24 if device.type == "cpu" else 2**26)
        extents: Sequence[int | Shape] = [*self.sizes, *self.shapes] or usual
        found = []
        for name, subject in subjects.items():
            arguments = {k: v for k, v in self.arguments.items() if k in parameters_of(subject)}
            dtypes = self.dtypes or [
                main_dtype(subject) if isinstance(subject, Op) else torch.float32
            ]
            layouts = self.layouts or [usual_layout(subject)]
            along_rows = is_along_rows(subject)
            axes: list[Any] = [dtypes, extents, layouts, self.modes or modes]
            for dtype, extent, layout, mode in itertools.product(*map(dict.fromkeys, axes)):
                size, shape = _sized(extent, along_rows)
                found.append(Case(name, dtype, size, layout, mode, arguments, shape, along_rows))
        return found

    def among(self, cases: Sequence[Case], names: Collection[str]) -> list[Case]:
        """Those of `cases` that fit."""
        is_sized = self.sizes or self.shapes
        return [
            case
            for case in cases
            if case.op in names
            and case.dtype in (self.dtypes or [case.dtype])
            and (case.size in self.sizes or case.shape in self.shapes or not is_sized)
            and case.layout in (self.layouts or [case.layout])
            and case.mode in (self.modes or [case.mode])
        ]
