"""Which kernels `verify --compile-only` builds: a covering set of op, dtype and loop."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import torch

from ...backends.triton.cards import Card
from ...backends.triton.launch import Launch
from ...backends.triton.nests import TritonNestPlan
from ...backends.triton.plan import TritonPlan
from ...backends.work import NestWork, Overlap, Work
from ...export import samples
from ...export.axes import axis_passes, over_axes
from ...export.kernels import Pass, passes, signature_of
from ...spec.dtypes import ALL, STORABLE, as_dtype, is_inexact, name_of
from ...spec.errors import DtypeError
from ...spec.geometry import Geometry
from ...spec.op import Op
from ...spec.probe import main_dtype
from ...spec.registry import BUILTINS
from ...spec.signature import Arg
from ...spec.specs import StridedSpec
from . import axis_cases, row_cases
from .budgets import BUDGETS

_MANY_OPS = 8
_SHAPE = (4096, 4096)
_BEYOND_32_BITS = (2**20, 4096)
_SUMS = {"sum of all": (), "sum of rows": (4096,), "sum of columns": (4096, 1)}
LOOPS = (*samples.LAYOUTS, "wide", *_SUMS, "overlap")


@dataclass(frozen=True)
class Case:
    op: str
    kernel: str
    dtype: str
    loop: str
    works: tuple[Work, ...]

    def calls(self, card: Card) -> list[Launch]:
        plans = (
            TritonNestPlan(work) if isinstance(work, NestWork) else TritonPlan(work, card=card)
            for work in self.works
        )
        return [call for plan in plans for call in plan.calls]


def _works(op: Op, found: Sequence[Pass], loop: str, dtype: torch.dtype) -> dict[str, list[Work]]:
    """By pass. It is empty if the op has no use for such a loop."""
    strided = isinstance(op.spec, StridedSpec)
    if loop == "overlap":  # the gradient of a view of sliding windows
        source, view = Geometry((8, 4096), (1, 8)), Geometry((8, 4096), (1, 2))
        overlap = Overlap(dtype.to_real(), (0, 1), source, view, 8200)
        return {found[-1].name: [overlap]} if strided and is_inexact(dtype) else {}
    works: dict[str, list[Work]] = {}
    for i, each in enumerate(found):
        count, shape = len(each.graph.outputs), _BEYOND_32_BITS if loop == "wide" else _SHAPE
        layout = "rows" if loop == "wide" else loop
        kept = [_SUMS.get(loop, ())] * each.sums
        if loop in _SUMS:
            layout = "flat"
            if not each.sums:
                if strided or not i:
                    continue
                kept = [*[shape] * (count - 1), _SUMS[loop]]  # the last input was broadcast
        works[each.name] = [*samples.loops(each.name, each.graph, layout, shape, kept)[0]]
    return works


def _cases(name: str, op: Op, dtype: torch.dtype | None, loop: str) -> list[Case]:
    found = [each for each in passes(op, dtype) if isinstance(each, Pass)]
    read = [x.dtype for x in found[0].graph.inputs if x.op == "input"]
    dtype = dtype or (torch.float32 if isinstance(op.spec, StridedSpec) else read[-1])
    return [
        Case(name, kernel, name_of(dtype), loop, tuple(works))
        for kernel, works in _works(op, found, loop, dtype).items()
    ]


def _row_cases(name: str, op: Op, dtype: torch.dtype | None, full: bool) -> Iterator[Case]:
    signature = signature_of(op, dtype)
    dtype = dtype or next(entry.dtype for entry in signature if isinstance(entry, Arg))
    lengths = row_cases.ALL_LENGTHS if full else row_cases.LENGTHS
    for length, across in [*((n, False) for n in lengths), *((n, True) for n in (64, 4096) * full)]:
        loop = f"{'strided ' * across}rows of {length}"
        for kernel, works in row_cases.row_works(op, signature, length, across).items():
            yield Case(name, kernel, name_of(dtype), loop, tuple(works))


def _axis_cases(name: str, op: Op, dtype: torch.dtype | None, full: bool) -> Iterator[Case]:
    signature, shown = signature_of(op, dtype), name_of(dtype or main_dtype(op))
    for label, values in axis_cases.calls(op, signature, full):
        for each in axis_passes(op, values):
            yield Case(name, each.name, shown, label, tuple(each.nests))


class Covering:
    """Each op gets its main kernels, those with a budget, and new pairs of dtype and loop.

    A catalogue covers every pair that way. A few ops cover every dtype and every loop each.
    """

    def __init__(self, ops: Mapping[str, Op], dtypes: Sequence[torch.dtype], full: bool) -> None:
        self._asked, self._full, self._few = dtypes, full, len(ops) < _MANY_OPS
        self._pairs = [(dtype, loop) for dtype in dtypes or STORABLE for loop in LOOPS]
        self._covered: set[tuple[torch.dtype, str]] = set()
        self._share = math.ceil(2 * len(self._pairs) / max(len(ops), 1))

    def cases(self, name: str, op: Op) -> Iterator[Case]:
        main: Sequence[torch.dtype | None] = [None]
        axial = over_axes(op)
        core, of_dtype = (axial, _axis_cases) if axial else (getattr(op, "core", op), _row_cases)
        if not isinstance(op.spec, StridedSpec) and core.needs_shapes(signature_of(core, None)):
            main = [None, torch.bfloat16]
            for asked in self._asked or main:
                with contextlib.suppress(DtypeError):
                    yield from of_dtype(name, core, asked, self._full)
            return
        for asked in self._asked or main:
            with contextlib.suppress(DtypeError):
                yield from _cases(name, op, asked, "flat")
        for budget in BUDGETS:
            held = as_dtype(budget.dtype)
            if name in budget.ops and held in (self._asked or [held]) and op is BUILTINS.get(name):
                for loop in budget.loops:
                    yield from _cases(name, op, held, loop)
        own: list[tuple[torch.dtype, str]] = []
        for dtype, loop in self._pairs:
            if self._few:
                wanted = dtype not in [d for d, _ in own] or loop not in [k for _, k in own]
            else:  # what only few ops have a use for goes to the first that has
                scarce = loop == "overlap" or dtype not in ALL
                scarce |= loop in _SUMS and not is_inexact(dtype)
                wanted = (dtype, loop) not in self._covered and (scarce or len(own) < self._share)
            with contextlib.suppress(DtypeError):
                if (wanted or self._full) and (cases := _cases(name, op, dtype, loop)):
                    own.append((dtype, loop))
                    self._covered.add((dtype, loop))
                    yield from cases
