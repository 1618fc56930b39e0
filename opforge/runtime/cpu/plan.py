"""Cutting work into blocks and tasks, as the `Plan` that `templates/driver.h` reads."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from ...codegen import externs
from ...codegen.cpu import Kernel
from ...spec.dtypes import compute_dtype
from ...spec.geometry import Geometry
from ...spec.graph import walk
from ...spec.totals import finishing
from ..work import Loop, Overlap, conversion
from . import machine
from .build import Unit, template_unit
from .compiler import BARE

HUGE_PAGES_FROM = 32 << 20
"""Below this, malloc hands out memory that it has used before, and no page faults are saved."""

_CYCLES_PER_THREAD = 12_000  # less work than this does not pay for waking a thread
_BYTES_PER_CYCLE = 24
_STAGING_BYTES = 16 << 10  # all buffers of a block together: half of a small L1 cache
_TILE_BYTES = 128 << 10  # the same for square blocks, which live in L2
_DIRECT_ELEMENTS = 16 << 10
_SHORT_ROW = 128
_TASKS_FOR_SUMS = 64
_TERMS_PER_SHARE = 64  # keeps the partial sums far smaller than the input
_WINDOW_TOTALS = 2048
_SHORT_WINDOW = 64
_LINE = 64
_LONG_BODY = 2000
_SUM_TYPES = {
    torch.float32: 0,
    torch.float64: 1,
    torch.int64: 2,
    torch.bfloat16: 3,
    torch.float16: 4,
}

Field = int | Unit | None
"""A Unit stands for the address of its function."""


@dataclass
class Operand:
    size: int
    offset: int = 0
    buffer: int = 0
    fresh_bytes: int = 0
    stored_size: int = 0
    sum_type: int = 0
    finish: Field = None


@dataclass
class Header:
    strided_copy: Field = None
    kernel: Field = None
    granule: int = 1
    inputs: int = 0
    outputs: int = 0
    sums: int = 0
    rank: int = 0
    block_rows: int = 1
    block_cols: int = 1
    packed: int = 0
    tasks: int = 1
    grain: int = 1
    splits: int = 1
    reduced: int = 0
    divisor: int = 1
    stream: int = 0
    scratch_bytes: int = 0


@dataclass
class Plan:
    driver: Unit
    header: Header
    operands: list[Operand]
    sizes: Sequence[int]
    strides: Sequence[Sequence[int]]
    """For each operand."""

    def fields(self) -> list[Field]:
        """The struct, but for its first field."""
        operands = [value for operand in self.operands for value in vars(operand).values()]
        strides = [step for steps in zip(*self.strides, strict=True) for step in steps]
        return [*vars(self.header).values(), *operands, *self.sizes, *strides]


@functools.lru_cache(maxsize=1024)
def unit_of(kernel: Kernel) -> Unit:
    # A library that calls a user's function only loads where that does, so it holds nothing else.
    alone = bool(externs.declarations(kernel.machine))
    # On a body this long -O2 takes over twice the time, and the vectors are explicit anyway.
    flags = (*BARE, "-O1") if len(walk(kernel.machine.outputs)) > _LONG_BODY else ()
    return Unit(kernel.machine.digest, kernel.source, flags, alone)


def _ceil(n: int, divisor: int) -> int:
    return -(-n // divisor)


def _round_up(n: int, multiple: int) -> int:
    return _ceil(n, multiple) * multiple


def _even(size: int, most: int, multiple: int) -> int:
    """A block length of about `most` or less that cuts `size` evenly."""
    count = _ceil(size, max(most, multiple))
    return size if count == 1 else _round_up(_ceil(size, count), multiple)


def _sum_operand(term: torch.dtype, stored: torch.dtype) -> Operand:
    finish = unit_of(Kernel.of("finish", finishing(compute_dtype(term), stored)))
    kind = _SUM_TYPES[term.to_real()]
    return Operand(term.itemsize, stored_size=stored.itemsize, sum_type=kind, finish=finish)


def _huge(size: int) -> int:
    return size if size >= HUGE_PAGES_FROM else 0


def _sums_its_input(loop: Loop) -> bool:
    """Whether the loop only adds up a tensor, which the driver can read with no kernel."""
    terms = loop.terms()
    if loop.sums != 1 or [x.op for x in terms.inputs] != ["input"]:
        return False
    dtype = terms.inputs[0].dtype
    return dtype.to_real() in _SUM_TYPES and terms == conversion(dtype, compute_dtype(dtype))


class _LoopPlanner:
    def __init__(self, loop: Loop, fresh: dict[int, int]) -> None:
        self.layout = layout = loop.layout
        terms, has_kernel = loop.terms(), not _sums_its_input(loop)
        self.kernel = Kernel.of(loop.name, terms)
        read = [x.dtype for x in terms.inputs if x.op == "input"]
        self.stored = [*read, *loop.graph.dtypes]
        first_sum = len(self.stored) - loop.sums
        self.operands = [Operand(dtype.itemsize) for dtype in self.stored[:first_sum]]
        summed = terms.dtypes[first_sum - len(read) :] if has_kernel else read
        self.operands += map(_sum_operand, summed, self.stored[first_sum:])
        for k, slot in enumerate(loop.tensor_slots):
            self.operands[k].offset = layout.offsets[k] * self.stored[k].itemsize
            self.operands[k].fresh_bytes = _huge(fresh.get(slot, 0))
        self.header = Header(
            kernel=unit_of(self.kernel) if has_kernel else None,
            granule=self.kernel.granule,
            inputs=len(read),
            outputs=first_sum - len(read),
            sums=loop.sums,
            rank=len(layout.sizes),
            reduced=sum(summed << d for d, summed in enumerate(layout.reduced)),
            divisor=loop.divisor,
        )
        steps = [strides[0] for strides in layout.strides[:first_sum]]
        self.strided = any(step != 1 for step in steps)
        self.still = [k for k in range(min(len(read), 64)) if has_kernel and steps[k] == 0]
        """Inputs that stand still along a row. They need one granule of it, not the whole row."""
        self.staged = [step != 1 and k not in self.still for k, step in enumerate(steps)]
        """Whether each operand goes through a buffer for every element."""
        self.staged += [has_kernel] * loop.sums
        sizes = [operand.size for operand in self.operands]
        self.staged_bytes = sum(itertools.compress(sizes, self.staged))
        self.moved_bytes = sum(itertools.compress(sizes, steps))
        copying = (self.moved_bytes + 4 * self.staged_bytes) / _BYTES_PER_CYCLE
        cycles = layout.numel * (self.kernel.cost + copying + loop.sums / 4)
        self.threads = max(int(cycles // _CYCLES_PER_THREAD), 1)
        """How many threads the work could keep busy, however many there are."""

    def plan(self) -> Plan:
        header, layout = self.header, self.layout
        header.block_rows, header.block_cols, header.packed = self.block()
        if self.strided or (header.block_rows > 1 and layout.sizes[0] % header.granule):
            header.strided_copy = template_unit("copy.cpp")
        self.place_buffers()
        self.share_out()
        # The system has just cleared a fresh huge page, so that one is in the cache anyway.
        fresh = any(operand.fresh_bytes for operand in self.operands)
        header.stream = layout.numel * self.moved_bytes > machine.cache_bytes() and not fresh
        strides = [
            [step * d.itemsize for step in steps]
            for steps, d in zip(layout.strides, self.stored, strict=True)
        ]
        driver = template_unit("sum.cpp" if header.sums else "map.cpp")
        return Plan(driver, header, self.operands, layout.sizes, strides)

    def block(self) -> tuple[int, int, bool]:
        """A block's rows and columns, and whether it runs packed."""
        layout, granule = self.layout, self.header.granule
        cols, rows = layout.sizes[:2]
        share = layout.numel // (4 * self.threads) if self.threads > 1 else _DIRECT_ELEMENTS
        if cols < _SHORT_ROW and cols % granule and rows > 1:
            most = min(share, _STAGING_BYTES // sum(operand.size for operand in self.operands))
            return _even(rows, most // cols, granule), cols, True
        if layout.tiled:
            area = max(min(4 * share, _TILE_BYTES // max(self.staged_bytes, 1)), _LINE * 16)
            block_rows = _even(rows, max(1 << (area.bit_length() - 1) // 2, area // cols), 16)
            return block_rows, _even(cols, area // block_rows, _LINE), False
        most = _STAGING_BYTES // self.staged_bytes if self.staged_bytes else _DIRECT_ELEMENTS
        most = _round_up(max(min(most, share), 1), _LINE)
        if layout.flat:  # the launcher runs this plan for other lengths too
            return 1, most, False
        block_cols = _even(cols, most, _LINE)
        return _even(rows, min(most // block_cols, 256), 1), block_cols, False

    def place_buffers(self) -> None:
        header = self.header
        rows = header.block_rows
        for k, (operand, staged) in enumerate(zip(self.operands, self.staged, strict=True)):
            if staged or header.packed:
                length = (rows * header.block_cols + header.granule) * operand.size
                length += 0 if header.packed else rows * _LINE
            else:  # only the end of each row, where that is not a whole granule
                uneven = self.layout.flat or self.layout.sizes[0] % header.granule
                length = rows * header.granule * operand.size if uneven or k in self.still else 0
            operand.buffer = header.scratch_bytes
            if header.kernel or k < header.inputs:
                header.scratch_bytes += _round_up(length, _LINE)

    def share_out(self) -> None:
        header, (cols, rows, *outer), reduced = self.header, self.layout.sizes, self.layout.reduced
        blocks = [_ceil(cols, header.block_cols), _ceil(rows, header.block_rows), *outer]
        header.tasks = math.prod(n for n, summed in zip(blocks, reduced, strict=True) if not summed)
        if header.sums:
            # Where tiles of totals are few, several tasks share the blocks that add to each.
            per_tile = math.prod(blocks) // header.tasks
            terms = math.prod(
                n for n, summed in zip(self.layout.sizes, reduced, strict=True) if summed
            )
            wanted = _ceil(min(_TASKS_FOR_SUMS, 2 * self.threads - 2), header.tasks)
            wanted = max(min(wanted, per_tile, terms // _TERMS_PER_SHARE), 1)
            header.splits = _ceil(per_tile, _ceil(per_tile, wanted))
            header.tasks *= header.splits
            tile = (1 if reduced[0] else header.block_cols) * (
                1 if reduced[1] else header.block_rows
            )
            header.scratch_bytes += header.sums * 2 * _round_up(tile, 8) * 16
        header.grain = _ceil(header.tasks, self.threads)


def plan_loop(loop: Loop, fresh: dict[int, int]) -> Plan:
    return _LoopPlanner(loop, fresh).plan()


def _swapped(view: Geometry) -> Geometry:
    """`view` with its first two dimensions exchanged."""
    shape, strides = ((values[1], values[0], *values[2:]) for values in view[:2])
    return Geometry(shape, strides, view.offset)


def plan_overlap(overlap: Overlap, fresh: dict[int, int]) -> Plan:
    dtype, source, view = overlap.dtype, overlap.source, overlap.view
    term = torch.float64 if dtype is torch.float64 else torch.float32
    total = _sum_operand(term, dtype)
    total.offset, total.fresh_bytes = view.offset, _huge(fresh.get(overlap.slots[1], 0))
    threads = max((source.numel + overlap.size) // _CYCLES_PER_THREAD, 1)
    most = _WINDOW_TOTALS
    if len(view.shape) > 1 and view.strides[0] == view.strides[1] and view.shape[0] < _SHORT_WINDOW:
        # Each short window would wait for the stores of the one before it. Going across the
        # windows does not, and stays in the L1 cache if a task takes few enough of them.
        source, view = _swapped(source), _swapped(view)
        most = min(most, _STAGING_BYTES // max(abs(source.strides[0]) * dtype.itemsize, 1) + 1)
    width = _round_up(min(most, _ceil(overlap.size, min(threads, _TASKS_FOR_SUMS))), _LINE)
    tasks = _ceil(overlap.size, width)
    header = Header(
        inputs=1,
        sums=1,
        rank=len(view.shape),
        block_rows=overlap.size,
        block_cols=width,
        tasks=tasks,
        grain=_ceil(tasks, threads),
        scratch_bytes=width * 24,
    )
    if term is not dtype:
        widen = Kernel.of("widen", conversion(dtype, term))
        header.kernel, header.granule = unit_of(widen), widen.granule
        header.strided_copy = template_unit("copy.cpp")
    operands = [Operand(dtype.itemsize, source.offset * dtype.itemsize), total]
    steps = [step * dtype.itemsize for step in source.strides]
    return Plan(template_unit("scatter.cpp"), header, operands, view.shape, [steps, view.strides])
