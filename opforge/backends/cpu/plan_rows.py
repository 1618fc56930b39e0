"""Cutting a loop over rows into blocks and tasks, for `templates/rows.cpp`."""

from __future__ import annotations

import functools
import math
from typing import NamedTuple

import torch

from ...codegen.cpu import GRANULE_BYTES, CpuKernel
from ...codegen.cpu_rows import StageKernel, widest_type
from ...codegen.stages import Place, RowKernel, Stage, stages
from ...spec.graph import Graph, walk
from ...spec.tape import max, min
from ..work import RowLoop
from . import machine, pool
from .build import Unit, template_unit
from .plan import (
    CYCLES_PER_THREAD,
    LINE,
    TASKS_FOR_SUMS,
    CpuPlan,
    Field,
    Header,
    Operand,
    ceil,
    huge,
    round_up,
    sum_operand,
    unit_of,
)

# These two decide the order of a row's sums, so they depend on its length alone.
_SHORT_ROW = 32
_SEGMENT = 1 << 14

_LONGEST_KEPT = 1 << 18
_BLOCK_BYTES = 128 << 10  # with the next block, half of a usual L2 cache
_AHEAD_BYTES = 256 << 10
_MOST_ROWS = 256
_FEW_ROWS = 16
_FEW_SEGMENTS = 4
_ROWS_A_SHARE = 128
_FOLDS = {
    ("sum", torch.float64): 1,
    ("sum", torch.int64): 2,
    ("max", torch.float32): 3,
    ("max", torch.float64): 4,
    ("max", torch.int32): 5,
    ("max", torch.int64): 6,
    ("sum", torch.float32): 7,
}


class _Compiled(NamedTuple):
    stage: Stage
    unit: Unit
    granule: int
    cost: int
    """Rough sixteenths of a cycle for each element, or for each row."""


@functools.lru_cache(maxsize=1024)
def compiled_stages(kernel: RowKernel) -> tuple[tuple[Place, ...], tuple[_Compiled, ...]]:
    places, cut = stages(kernel, keeping=True)
    found, widest = [], widest_type(cut)
    for i, stage in enumerate(cut):
        name, graph = f"{kernel.name}, stage {i}", stage.graph
        if stage.extent is None:
            # Nothing is optional here, so the number that says so is not passed.
            flag = len(graph.inputs) - len(stage.reads) - 1
            inputs = (*graph.inputs[:flag], *graph.inputs[flag + 1 :])
            values = CpuKernel.of(name, Graph(inputs, graph.outputs, graph.dtypes))
            unit, granule, cost = unit_of(values), values.granule, values.cost
        else:
            sweep = StageKernel.of(name, stage, places, widest)
            content = f"{sweep.machine.digest} {sweep.reverse} {sweep.kinds} {widest}"
            unit, granule, cost = (
                Unit(content, sweep.source),
                machine.vector_bytes() // sweep.widest,
                sweep.cost,
            )
        found.append(_Compiled(stage, unit, granule, math.ceil(16 * cost)))
    return places, tuple(found)


@functools.lru_cache(maxsize=1024)
def _scans(kernel: RowKernel) -> bool:
    return any(x.op == "scan" for x in walk(kernel.graph.outputs))


class _RowPlanner:
    def __init__(self, loop: RowLoop, fresh: dict[int, int]) -> None:
        self.loop, kernel = loop, loop.kernel
        self.places, self.stages = compiled_stages(kernel)
        self.lengths = [-1 if p.extent is None else loop.lengths[p.extent] for p in self.places]
        self.longest = max([1, *loop.lengths])
        self.across = self.longest < _SHORT_ROW
        self.rows = math.prod(loop.sizes)
        self.count = len(loop.strands)
        self.first_total = self.count - kernel.totals
        segment = self.longest if _scans(kernel) else min(self.longest, _SEGMENT)
        self.segments = ceil(self.longest, segment)
        # Each share of the rows has totals of its own, which cost more than a few rows do.
        spares_totals = kernel.totals and self.segments >= _FEW_SEGMENTS
        few = _ROWS_A_SHARE * self.segments if spares_totals else _FEW_ROWS
        self.split = self.segments > 1 and self.rows < few
        is_needed = any(p.extent is not None and not p.optional for p in self.places[self.count :])
        self.kept = self.longest <= _LONGEST_KEPT or self.segments == 1 or is_needed
        self.sweeps = [
            c for c in self.stages if c.stage.extent is not None and c.stage.flag is None
        ]
        self.lanes = self.sweeps[0].granule if self.sweeps else 1
        self.moving = [k for k in range(self.first_total) if loop.strands[k].strides[0] != 0]
        self.operands = [
            sum_operand(torch.float64, place.dtype) if place.fold else Operand(place.dtype.itemsize)
            for place in self.places[: self.count]
        ]
        for operand, strand, place in zip(self.operands, loop.strands, self.places, strict=False):
            operand.offset = strand.offset * place.dtype.itemsize
            operand.fresh_bytes = huge(fresh.get(strand.slot, 0))
        self.header = Header(
            strided_copy=template_unit("copy.cpp"),
            inputs=kernel.inputs,
            outputs=self.first_total - kernel.inputs,
            sums=kernel.totals,
            rank=1 + len(loop.sizes),
            block_cols=segment,
            reduced=sum(summed << d for d, summed in enumerate(loop.reduced, 1)),
        )

    def is_staged(self, k: int) -> bool:
        """Whether an operand's elements go through a buffer."""
        if k >= self.first_total or self.lengths[k] < 0:
            return False
        return self.across or self.loop.strands[k].step != 1

    def share_out(self) -> None:
        header, loop, moving = self.header, self.loop, self.moving
        held = [*moving, *range(self.count, len(self.places))]
        row_bytes = sum(max(self.lengths[k], 0) * self.places[k].dtype.itemsize for k in held)
        cost = sum(
            compiled.cost * (1 if (e := compiled.stage.extent) is None else loop.lengths[e] + 16)
            for compiled in self.stages
            if compiled.stage.flag is None
        )
        threads = max(self.rows * (cost + row_bytes) // (16 * CYCLES_PER_THREAD), 1)
        most = min(
            _BLOCK_BYTES // max(row_bytes, 1),
            _MOST_ROWS,
            ceil(self.rows, min(2 * threads - 1, TASKS_FOR_SUMS)),
        )
        # Rows that lie side by side are read a cache line's worth at a time.
        turned = [k for k in moving if self.is_staged(k) and loop.strands[k].strides[0] == 1]
        multiple = max(
            [16 if self.across else 1, *(LINE // self.places[k].dtype.itemsize for k in turned)]
        )
        if turned and not self.across:
            most = max(most, min(4 * multiple, (256 << 10) // max(row_bytes, 1)))
        most = 1 << max(most, 1).bit_length() - 1  # such blocks tend to be shared evenly
        header.block_rows = min(max(most // multiple, 1) * multiple, loop.sizes[0])
        self.looks_ahead = len(self.sweeps) > 1 and header.block_rows * row_bytes <= _AHEAD_BYTES
        moved = sum(max(self.lengths[k], 0) * self.places[k].dtype.itemsize for k in moving)
        header.stream = pool.goes_past_the_cache(self.rows * moved, self.operands)
        blocks = [ceil(loop.sizes[0], header.block_rows), *loop.sizes[1:]]
        header.tasks = math.prod(n for n, r in zip(blocks, loop.reduced, strict=True) if not r)
        if header.sums and not self.split:
            terms = math.prod(n for n, r in zip(loop.sizes, loop.reduced, strict=True) if r)
            # Shares are few beside the rows, which keeps the partial sums small.
            wanted = min(
                TASKS_FOR_SUMS, 2 * threads - 2, max(terms // _ROWS_A_SHARE, min(terms // 4, 4))
            )
            wanted = ceil(wanted, header.tasks) if header.tasks < _FEW_ROWS else 1
            wanted = max(min(wanted, math.prod(blocks) // header.tasks), 1)
            header.splits = wanted - wanted % 2 if wanted > 1 else 1
            header.tasks *= header.splits
        header.grain = header.tasks if self.split else ceil(header.tasks, threads)

    def lay_out(self) -> list[Field]:
        """`Layout` and the places. Staging comes first: a thread that runs segments has no more."""
        rows, end = self.header.block_rows, 0
        buffers = [(0, 0)] * len(self.places)

        def give(k: int, size: int, pitch: int = 0) -> None:
            nonlocal end
            buffers[k], end = (end, pitch), end + round_up(size, LINE)

        def give_grid(k: int, cols: int) -> None:
            runs, run = (ceil(rows, self.lanes), cols * self.lanes) if self.across else (rows, cols)
            # The spare cache line keeps the rows of a buffer from sharing cache sets.
            pitch = round_up(run * self.places[k].dtype.itemsize, LINE) + LINE
            give(k, runs * pitch, pitch)

        inner = range(self.count, len(self.places))
        for k in filter(self.is_staged, range(self.count)):
            give_grid(k, min(self.lengths[k], self.header.block_cols))
        for k in inner:
            if self.places[k].optional and not self.kept:
                give_grid(k, self.header.block_cols)
            elif self.lengths[k] >= 0:
                give_grid(k, self.lengths[k])
        values = end
        for k, place in enumerate(self.places):
            if self.lengths[k] < 0:
                size = 8 if place.fold == "sum" else place.dtype.itemsize
                pitch = round_up(rows, GRANULE_BYTES) * size
                give(k, pitch * (self.segments if place.fold else 1), pitch)
        totals = end
        for k in range(self.first_total, self.count):
            give(k, (self.lengths[k] * (self.lanes if self.across else 1) + 16) * 8)
        summed = self.places[self.first_total : self.count]
        low = end - totals
        # To a half type, float32 is wide enough for many rows.
        between_flushes = 63 if all(place.dtype.itemsize < 4 for place in summed) else 3
        self.header.scratch_bytes = end + low
        words: list[Field] = [
            len(self.places),
            len(self.stages),
            self.lanes,
            self.across,
            self.kept,
            self.looks_ahead,
            self.split,
        ]
        words += [values, totals, low, between_flushes]
        for place, length, (buffer, pitch) in zip(self.places, self.lengths, buffers, strict=True):
            fold = _FOLDS.get((place.fold or "", place.dtype), 0)
            words += [place.dtype.itemsize, length, buffer, pitch, fold]
        return words

    def streams(self) -> dict[Stage, list[int]]:
        """The operands that each stage prefetches, two at most."""
        strands, found = self.loop.strands, {c.stage: list[int]() for c in self.sweeps}
        for k in self.moving:
            if self.lengths[k] < 0 or strands[k].step != 1:
                continue
            users = [c for c in self.sweeps if k in (*c.stage.reads, *c.stage.writes)]
            # The next block can be fetched at any time, and best while there is much to compute.
            able = sorted(self.sweeps, key=lambda c: (len(found[c.stage]), -c.cost))
            for compiled in (able if self.looks_ahead else users)[:1]:
                found[compiled.stage].append(k)
        return found

    def plan(self) -> CpuPlan:
        loop = self.loop
        self.share_out()
        words = self.lay_out()
        streams = self.streams()
        for stage, unit, granule, _ in self.stages:
            fetched = [*streams.get(stage, ()), -1, -1][:2]
            length = -1 if stage.extent is None else loop.lengths[stage.extent]
            uses = (*stage.reads, *stage.writes)
            flag = -1 if stage.flag is None else stage.flag
            words += [unit, length, flag, *fetched, granule, len(stage.reads), len(uses), *uses]
        strides = [
            [step * place.dtype.itemsize for step in (strand.step, *strand.strides)]
            for strand, place in zip(loop.strands, self.places, strict=False)
        ]
        sizes = (self.longest, *loop.sizes)
        driver = template_unit("rows.cpp")
        return CpuPlan(driver, self.header, self.operands, sizes, strides, words, self.split)


def plan_rows(loop: RowLoop, fresh: dict[int, int]) -> CpuPlan:
    return _RowPlanner(loop, fresh).plan()
