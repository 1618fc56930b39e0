"""Cutting a loop into blocks and tasks."""

from __future__ import annotations

import itertools
import math

from ...codegen.cpu import CpuKernel
from ...spec.dtypes import compute_dtype
from ...spec.tape import if_positive, max, min
from ..work import Loop, conversion
from . import machine, pool
from .build import can_have, template_unit
from .plan import (
    CYCLES_PER_THREAD,
    LINE,
    STAGING_BYTES,
    SUM_TYPES,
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

_BYTES_PER_CYCLE = 24
_TILE_BYTES = 128 << 10  # the same for square blocks, which live in L2
_TURNED_RUN = 1 << 10  # bytes that a transposing copy reads in a row
_DIRECT_ELEMENTS = 64 << 10
_GAPPED_FROM = 1 << 17  # elements; fewer are in the cache, where a buffer costs little
_SHORT_ROW = 128
_TERMS_PER_SHARE = 64  # keeps the partial sums far smaller than the input


def _even(size: int, most: int, multiple: int) -> int:
    """A block length of about `most` or less that cuts `size` evenly."""
    count = ceil(size, max(most, multiple))
    return min(size, round_up(ceil(size, count), multiple))


def _sums_its_input(loop: Loop) -> bool:
    """Whether the loop only adds up a tensor, which the driver can read with no kernel."""
    terms = loop.terms()
    if loop.sums != 1 or [x.op for x in terms.inputs] != ["input"]:
        return False
    dtype = terms.inputs[0].dtype
    return dtype.to_real() in SUM_TYPES and terms == conversion(dtype, compute_dtype(dtype))


def _only_transposes(loop: Loop) -> bool:
    """Whether the loop only moves elements from columns to rows, which takes no kernel either."""
    if loop.sums or not loop.layout.tiled or len(loop.tensor_slots) != 2:
        return False
    lowered, (source, target) = CpuKernel.of(loop.name, loop.graph).machine, loop.layout.strides
    return lowered.outputs == lowered.inputs and source[1] == 1 and target[0] == 1


def _kernel_for(loop: Loop) -> CpuKernel:
    """Where it pays, a kernel that skips gaps itself: buffers are filled one at a time, and
    memory gives most when all operands are read side by side."""
    kernel, layout = CpuKernel.of(loop.name, loop.terms()), loop.layout
    read = [x.dtype for x in kernel.machine.inputs if x.op == "input"]
    if loop.sums or layout.tiled or kernel.per_lane != 1:
        return kernel
    plain = (k for k, dtype in enumerate(read) if dtype.itemsize >= 4 and not dtype.is_complex)
    gapped = tuple(k for k in plain if layout.strides[k][0] == 2)
    if not gapped or layout.numel < _GAPPED_FROM or layout.sizes[0] < _SHORT_ROW:
        return kernel
    skipping = kernel._replace(gapped=gapped)
    return skipping if can_have(unit_of(skipping)) else kernel


class _LoopPlanner:
    def __init__(self, loop: Loop, fresh: dict[int, int]) -> None:
        self.layout = layout = loop.layout
        self.transposes = _only_transposes(loop)
        terms, has_kernel = loop.terms(), not (self.transposes or _sums_its_input(loop))
        self.kernel = _kernel_for(loop)
        read = [x.dtype for x in terms.inputs if x.op == "input"]
        self.stored = [*read, *loop.graph.dtypes]
        first_sum = len(self.stored) - loop.sums
        self.operands = [Operand(dtype.itemsize) for dtype in self.stored[:first_sum]]
        summed = terms.dtypes[first_sum - len(read) :] if has_kernel else read[: loop.sums]
        self.operands += map(
            sum_operand, summed, self.stored[first_sum:], [loop.divisor] * loop.sums
        )
        for k, slot in enumerate(loop.tensor_slots):
            self.operands[k].offset = layout.offsets[k] * self.stored[k].itemsize
            self.operands[k].fresh_bytes = huge(fresh.get(slot, 0))
        self.header = Header(
            kernel=unit_of(self.kernel) if has_kernel else None,
            granule=self.kernel.granule if has_kernel else 1,
            inputs=len(read),
            outputs=first_sum - len(read),
            sums=loop.sums,
            rank=len(layout.sizes),
            reduced=sum(summed << d for d, summed in enumerate(layout.reduced)),
            divisor=loop.divisor,
        )
        steps = [strides[0] for strides in layout.strides[:first_sum]]
        self.strided = any(step != 1 for step in steps)
        for k in self.kernel.gapped:  # to the driver, an element and its gap are one
            operand, steps[k] = self.operands[k], 1
            operand.stored_size, operand.size = operand.size, 2 * operand.size
        self.still = [k for k in range(min(len(read), 64)) if has_kernel and steps[k] == 0]
        """Inputs that stand still along a row. They need one granule of it, not the whole row."""
        self.staged = [step != 1 and k not in self.still for k, step in enumerate(steps)]
        """Whether each operand goes through a buffer for every element."""
        self.staged += [has_kernel] * loop.sums
        sizes = [operand.size for operand in self.operands]
        self.staged_bytes = sum(itertools.compress(sizes, self.staged))
        moved_bytes = sum(itertools.compress(sizes, steps))
        gaps = [1 if layout.tiled else abs(step) for step in steps]
        self.touched_bytes = sum(
            min(n * gap, LINE) for n, gap, step in zip(sizes, gaps, steps, strict=False) if step
        )
        """For each element, with the gaps that share its cache line."""
        copying = (moved_bytes + 4 * self.staged_bytes) / _BYTES_PER_CYCLE
        cycles = layout.numel * (self.kernel.cost + copying + loop.sums / 4)
        self.threads = max(math.floor(cycles / CYCLES_PER_THREAD), 1)
        """How many threads the work could keep busy, however many there are."""

    def plan(self) -> CpuPlan:
        header, layout = self.header, self.layout
        header.block_rows, header.block_cols, header.packed = self.block()
        if (
            self.strided
            or header.packed
            or (header.block_rows - 1) * (layout.sizes[0] % header.granule)
        ):
            header.strided_copy = template_unit("copy.cpp")
        if not self.transposes:
            self.place_buffers()
        self.share_out()
        header.stream = pool.goes_past_the_cache(layout.numel * self.touched_bytes, self.operands)
        strides = [
            [step * d.itemsize for step in steps]
            for steps, d in zip(layout.strides, self.stored, strict=True)
        ]
        driver = template_unit("sum.cpp" if header.sums else "map.cpp")
        return CpuPlan(driver, header, self.operands, layout.sizes, strides)

    def block(self) -> tuple[int, int, bool]:
        """A block's rows and columns, and whether it runs packed."""
        layout, granule = self.layout, self.header.granule
        cols, rows = layout.sizes[:2]
        # Each block costs some hundred cycles, so there are just enough to share them evenly.
        # Those of a sum decide its order, which must not depend on the machine.
        blocks = 2 * TASKS_FOR_SUMS if self.header.sums else 16 * machine.cores()
        blocks = min(4 * self.threads, blocks)
        share = ceil(layout.numel, 1 << blocks.bit_length() - 1 if self.header.sums else blocks)
        share = if_positive(self.threads - 1, share, _DIRECT_ELEMENTS)
        if cols == 1:
            return 1, 1, False
        if self.transposes:
            block_rows = _even(rows, _TURNED_RUN // self.operands[0].size, LINE)
            return (
                block_rows,
                _even(cols, min(4 * share, _DIRECT_ELEMENTS) // block_rows, LINE),
                False,
            )
        # With no kernel, only rows that are added to each other gain by lying end to end.
        uneven = cols % granule if self.header.kernel else layout.reduced[1] and cols % 16
        if rows > 1 and uneven and cols < _SHORT_ROW:
            most = min(share, STAGING_BYTES // sum(operand.size for operand in self.operands))
            return _even(rows, most // cols, granule), cols, True
        if layout.tiled:
            area = max(min(4 * share, _TILE_BYTES // max(self.staged_bytes, 1)), LINE * 16)
            # The kernel's rows gain most by being long. For a sum, the blocks fix its order.
            side = 1 << (area.bit_length() - (0 if self.header.sums else 1)) // 2
            block_rows = _even(rows, max(side, area // cols), 16)
            return block_rows, _even(cols, area // block_rows, LINE), False
        most = STAGING_BYTES // self.staged_bytes if self.staged_bytes else _DIRECT_ELEMENTS
        most = round_up(max(min(most, share), 1), LINE)
        if layout.flat:
            return 1, most, False
        block_cols = _even(cols, most, LINE)
        if cols <= 4 and layout.reduced[0] and not any(layout.reduced[1:]):
            return _even(rows, min(most // cols, 2048), 32), cols, False  # whole vectors of totals
        return _even(rows, min(most // block_cols, 512), 1), block_cols, False

    def place_buffers(self) -> None:
        header = self.header
        rows = header.block_rows
        for k, (operand, staged) in enumerate(zip(self.operands, self.staged, strict=True)):
            if staged or header.packed:
                length = (rows * header.block_cols + header.granule) * operand.size
                length += 0 if header.packed else rows * LINE
            else:  # only the end of each row, where that is not a whole granule
                uneven = self.layout.flat or self.layout.sizes[0] % header.granule
                length = rows * header.granule * operand.size if uneven or k in self.still else 0
            operand.buffer = header.scratch_bytes
            if header.kernel or k < header.inputs:
                header.scratch_bytes += round_up(length, LINE)

    def share_out(self) -> None:
        header, (cols, rows, *outer), reduced = self.header, self.layout.sizes, self.layout.reduced
        blocks = [ceil(cols, header.block_cols), ceil(rows, header.block_rows), *outer]
        header.tasks = math.prod(n for n, summed in zip(blocks, reduced, strict=True) if not summed)
        if header.sums:
            # Where tiles of totals are few, several tasks share the blocks that add to each.
            per_tile = math.prod(blocks) // header.tasks
            terms = math.prod(
                n for n, summed in zip(self.layout.sizes, reduced, strict=True) if summed
            )
            wanted = ceil(min(TASKS_FOR_SUMS, 2 * self.threads - 2), header.tasks)
            wanted = min(wanted, per_tile, terms // _TERMS_PER_SHARE)
            header.splits = max(wanted - wanted % 2, 1)
            header.tasks *= header.splits
            tile = (1 if reduced[0] else header.block_cols) * (
                1 if reduced[1] else header.block_rows
            )
            header.scratch_bytes += header.sums * 2 * round_up(tile, 8) * 16
        header.grain = ceil(header.tasks, self.threads)


def plan_loop(loop: Loop, fresh: dict[int, int]) -> CpuPlan:
    return _LoopPlanner(loop, fresh).plan()
