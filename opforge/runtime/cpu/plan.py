"""Cutting work into blocks and tasks, as the `Plan` that `templates/driver.h` reads."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from ...codegen.cpu import Kernel
from ..layout import Layout
from ..work import Loop, Overlap, conversion, finishing
from . import machine
from .build import Unit, template_unit

HUGE_PAGES_FROM = 32 << 20
"""Below this, malloc hands out memory that it has used before, and no page faults are saved."""

_CYCLES_PER_THREAD = 12_000  # less work than this does not pay for waking a thread
_BYTES_PER_CYCLE = 24
_STAGING_BYTES = 16 << 10  # all buffers of a block together: half of a small L1 cache
_TILE_BYTES = 128 << 10  # the same for square blocks, which live in L2
_DIRECT_ELEMENTS = 16 << 10
_SHORT_ROW = 128
_TASKS_FOR_SUMS = 64
_LINE = 64
_SUM_TYPES = {torch.float32: 0, torch.float64: 1, torch.int64: 2}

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


def unit_of(kernel: Kernel) -> Unit:
    return Unit(kernel.machine.digest, kernel.source)


def _round_up(n: int, multiple: int) -> int:
    return -(-n // multiple) * multiple


def _even(size: int, most: int, multiple: int) -> int:
    """A block length of about `most` or less that cuts `size` evenly."""
    if size <= max(most, multiple):
        return size
    return _round_up(math.ceil(size / math.ceil(size / max(most, multiple))), multiple)


def _block(layout: Layout, granule: int, staged_bytes: int, most: int) -> tuple[int, int, bool]:
    """Rows and columns of a block of at most `most` elements, and whether it runs packed."""
    cols, rows = layout.sizes[:2]
    if cols < _SHORT_ROW and cols % granule and rows > 1:
        return _even(rows, min(most, _STAGING_BYTES // staged_bytes) // cols, granule), cols, True
    if layout.tiled:
        area = max(min(most, _TILE_BYTES // staged_bytes), _LINE * 16)
        side = 1 << (area.bit_length() - 1) // 2
        block_rows = _even(rows, max(side, area // cols), 16)
        return block_rows, _even(cols, area // block_rows, _LINE), False
    block_cols = _even(cols, most, _LINE)
    return _even(rows, min(most // block_cols, 256), 1), block_cols, False


def _sum_operand(term: torch.dtype, stored: torch.dtype) -> Operand:
    finish = unit_of(Kernel.of("finish", finishing(term, stored)))
    return Operand(
        term.itemsize,
        stored_size=stored.itemsize,
        sum_type=_SUM_TYPES[term.to_real()],
        finish=finish,
    )


def _huge(size: int) -> int:
    return size if size >= HUGE_PAGES_FROM else 0


def plan_loop(loop: Loop, fresh: dict[int, int]) -> Plan:
    layout, terms = loop.layout, loop.terms()
    kernel = Kernel.of(loop.name, terms)
    read = [x.dtype for x in terms.inputs if x.op == "input"]
    stored = [*read, *loop.graph.dtypes]
    written = len(stored) - loop.sums
    operands = [Operand(dtype.itemsize) for dtype in stored[:written]]
    operands += map(_sum_operand, terms.dtypes[written - len(read) :], stored[written:])
    for operand, dtype, offset, slot in zip(
        operands, stored, layout.offsets, loop.tensor_slots, strict=True
    ):
        operand.offset, operand.fresh_bytes = offset * dtype.itemsize, _huge(fresh.get(slot, 0))
    header = Header(
        granule=kernel.granule,
        inputs=len(read),
        outputs=written - len(read),
        sums=loop.sums,
        rank=len(layout.sizes),
        divisor=loop.divisor,
        reduced=sum(r << d for d, r in enumerate(layout.reduced)),
    )
    if not (loop.sums == 1 and terms.outputs == terms.inputs and read):
        header.kernel = unit_of(kernel)

    strided = [steps[0] != 1 for steps in layout.strides[:written]]
    staged = sum(o.size for o, needs in zip(operands, strided, strict=False) if needs)
    staged += sum(o.size for o in operands[written:]) if header.kernel else 0
    moved = sum(
        o.size for o, steps in zip(operands[:written], layout.strides, strict=False) if steps[0]
    )
    cycles = layout.numel * (kernel.cost + (moved + 4 * staged) / _BYTES_PER_CYCLE + loop.sums / 4)
    threads = int(cycles // _CYCLES_PER_THREAD)
    most = _STAGING_BYTES // staged if staged and not layout.tiled else _DIRECT_ELEMENTS
    if threads > 1:
        most = min(most, _round_up(layout.numel // (1 << threads.bit_length() - 1), _LINE))
    all_bytes = sum(o.size for o in operands)
    rows, cols, header.packed = _block(
        layout, kernel.granule, staged if layout.tiled and staged else all_bytes, most
    )
    header.block_rows, header.block_cols = rows, cols
    if any(strided) or (rows > 1 and cols % kernel.granule):
        header.strided_copy = template_unit("copy.cpp")

    # Even an operand that is contiguous goes through a buffer for the end of each row.
    for k, operand in enumerate(operands):
        whole = header.packed or k >= written or strided[k]
        operand.buffer = header.scratch_bytes
        length = (
            rows * (cols if whole else min(layout.sizes[0] % kernel.granule, cols)) + kernel.granule
        ) * operand.size
        if header.kernel or k < written:
            header.scratch_bytes += _round_up(
                length + (rows * _LINE if whole and not header.packed else 0), _LINE
            )

    blocks = [
        math.ceil(size / block) for size, block in zip(layout.sizes, (cols, rows), strict=False)
    ]
    blocks += layout.sizes[2:]
    header.tasks = math.prod(
        count for count, summed in zip(blocks, layout.reduced, strict=True) if not summed
    )
    if loop.sums:
        _split_sums(header, layout, math.prod(blocks) // header.tasks, threads)
    header.grain = math.ceil(header.tasks / max(threads, 1))
    outputs = operands[len(read) : written]
    header.stream = layout.numel * moved > machine.cache_bytes() and not any(
        o.fresh_bytes for o in outputs
    )
    strides = [
        [step * dtype.itemsize for step in steps]
        for steps, dtype in zip(layout.strides, stored, strict=True)
    ]
    return Plan(
        template_unit("sum.cpp" if loop.sums else "map.cpp"),
        header,
        operands,
        layout.sizes,
        strides,
    )


def _split_sums(header: Header, layout: Layout, blocks: int, threads: int) -> None:
    """Share the `blocks` that add to each tile of totals among tasks, where tiles are few."""
    tile = (1 if layout.reduced[0] else header.block_cols) * (
        1 if layout.reduced[1] else header.block_rows
    )
    terms_per_total = math.prod(
        size for size, summed in zip(layout.sizes, layout.reduced, strict=True) if summed
    )
    wanted = min(
        math.ceil(min(_TASKS_FOR_SUMS, max(threads, 1)) / header.tasks),
        blocks,
        max(terms_per_total // 64, 1),
    )
    header.splits = math.ceil(blocks / math.ceil(blocks / wanted))
    header.tasks *= header.splits
    header.scratch_bytes += header.sums * 2 * _round_up(tile, 8) * 16


def plan_overlap(overlap: Overlap, fresh: dict[int, int]) -> Plan:
    dtype, source, view = overlap.dtype, overlap.source, overlap.view
    term = torch.float64 if dtype is torch.float64 else torch.float32
    total = _sum_operand(term, dtype)
    total.offset, total.fresh_bytes = view.offset, _huge(fresh.get(overlap.slots[1], 0))
    threads = max((source.numel + overlap.size) // _CYCLES_PER_THREAD, 1)
    width = _round_up(min(2048, math.ceil(overlap.size / min(threads, _TASKS_FOR_SUMS))), _LINE)
    tasks = math.ceil(overlap.size / width)
    header = Header(
        inputs=1,
        sums=1,
        rank=len(view.shape),
        block_rows=overlap.size,
        block_cols=width,
        tasks=tasks,
        grain=math.ceil(tasks / threads),
        scratch_bytes=width * 24,
    )
    if term is not dtype:
        widen = Kernel.of("widen", conversion(dtype, term))
        header.kernel, header.granule = unit_of(widen), widen.granule
        header.strided_copy = template_unit("copy.cpp")
    operands = [Operand(dtype.itemsize, source.offset * dtype.itemsize), total]
    steps = [step * dtype.itemsize for step in source.strides]
    return Plan(template_unit("scatter.cpp"), header, operands, view.shape, [steps, view.strides])
