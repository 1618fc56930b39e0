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
from ...spec.specs import OpSpec
from .arguments import example_dtype, example_shape, length_taken
from .cases import BOTH, FORWARD, GIVEN, Case
from .rows import USUAL_SHAPES
from .subjects import Subject, is_along_rows, parameters_of, usual_layout

DEFAULT_OPS = ("copysign", "swiglu", "bias_gelu")
_USUAL_LENGTH = 1024


def _usual_dtype(subject: Subject) -> torch.dtype:
    if not isinstance(subject, Op):
        return torch.float32
    return example_dtype(subject) if isinstance(subject.spec, OpSpec) else main_dtype(subject)


def _sized(subject: Subject, extent: int | Shape) -> tuple[int, Shape | None]:
    if not isinstance(extent, int):
        return math.prod(extent), extent
    if not (isinstance(subject, Op) and is_along_rows(subject)):
        return extent, None
    length = min(extent, _USUAL_LENGTH)
    length = length if subject.front else length_taken(subject, length)
    return _sized(subject, (max(extent // length, 1), length))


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
        """Every combination. `sizes` and `modes` apply where this choice leaves them open.

        With no size, shape or layout at all, a spec's `example` is timed as it is.
        """
        usual = sizes or (2**16, 2**24 if device.type == "cpu" else 2**26)
        extents: Sequence[int | Shape] = [*self.sizes, *self.shapes] or usual
        found = []
        for name, subject in subjects.items():
            arguments = {k: v for k, v in self.arguments.items() if k in parameters_of(subject)}
            dtypes = self.dtypes or [_usual_dtype(subject)]
            layouts = self.layouts or [usual_layout(subject)]
            along_rows = is_along_rows(subject)
            axes: list[Any] = [dtypes, extents, layouts, self.modes or modes]
            is_open = not (self.sizes or self.shapes or self.layouts or sizes)
            if shape := USUAL_SHAPES.get(name if getattr(subject, "front", None) else ""):
                scaled = [(max(n // math.prod(shape[1:]), 1), *shape[1:]) for n in self.sizes]
                axes[1] = [*scaled, *self.shapes] or [shape]
            elif is_open and isinstance(subject, Op) and (own := example_shape(subject)):
                axes[1:3] = [own], [GIVEN]
            for dtype, extent, layout, mode in itertools.product(*map(dict.fromkeys, axes)):
                size, shape = _sized(subject, extent)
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
