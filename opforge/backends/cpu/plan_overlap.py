"""Cutting the gradient of a view that overlaps itself into tasks."""

from __future__ import annotations

import torch

from ...codegen.cpu import CpuKernel
from ...spec.geometry import Geometry
from ...spec.tape import max, min
from ..work import Overlap, conversion
from .build import template_unit
from .plan import (
    CYCLES_PER_THREAD,
    LINE,
    STAGING_BYTES,
    TASKS_FOR_SUMS,
    CpuPlan,
    Header,
    Operand,
    ceil,
    huge,
    round_up,
    sum_operand,
    unit_of,
)

_WINDOW_TOTALS = 2048
_SHORT_WINDOW = 64


def _swapped(view: Geometry) -> Geometry:
    """`view` with its first two dimensions exchanged."""
    shape, strides = ((values[1], values[0], *values[2:]) for values in view[:2])
    return Geometry(shape, strides, view.offset)


def plan_overlap(overlap: Overlap, fresh: dict[int, int]) -> CpuPlan:
    dtype, source, view = overlap.dtype, overlap.source, overlap.view
    term = torch.float64 if dtype is torch.float64 else torch.float32
    total = sum_operand(term, dtype)
    total.offset, total.fresh_bytes = view.offset, huge(fresh.get(overlap.slots[1], 0))
    threads = max((source.numel + overlap.size) // CYCLES_PER_THREAD, 1)
    most = _WINDOW_TOTALS
    if len(view.shape) > 1 and view.strides[0] == view.strides[1] and view.shape[0] < _SHORT_WINDOW:
        # Each short window would wait for the stores of the one before it. Going across the
        # windows does not, and stays in the L1 cache if a task takes few enough of them.
        source, view = _swapped(source), _swapped(view)
        most = min(most, STAGING_BYTES // max(abs(source.strides[0]) * dtype.itemsize, 1) + 1)
    width = round_up(min(most, ceil(overlap.size, min(threads, TASKS_FOR_SUMS))), LINE)
    tasks = ceil(overlap.size, width)
    header = Header(
        inputs=1,
        sums=1,
        rank=len(view.shape),
        block_rows=overlap.size,
        block_cols=width,
        tasks=tasks,
        grain=ceil(tasks, threads),
        scratch_bytes=width * 24,
    )
    if term is not dtype:
        widen = CpuKernel.of("widen", conversion(dtype, term))
        header.kernel, header.granule = unit_of(widen), widen.granule
        header.strided_copy = template_unit("copy.cpp")
    operands = [Operand(dtype.itemsize, source.offset * dtype.itemsize), total]
    steps = [step * dtype.itemsize for step in source.strides]
    return CpuPlan(
        template_unit("scatter.cpp"), header, operands, view.shape, [steps, view.strides]
    )
