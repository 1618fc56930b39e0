"""The `CpuPlan` that `templates/driver.h` reads, and what the planners share."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch

from ...codegen import externs
from ...codegen.cpu import CpuKernel
from ...spec.graph import walk
from ...spec.totals import finishing, total_dtype
from ..work import conversion
from .build import Unit
from .compiler import BARE

HUGE_PAGES_FROM = 8 << 20
"""From 32 MiB malloc always takes new pages. Below that it does whenever it has trimmed its heap,
which two or three freed tensors of this size bring about."""

CYCLES_PER_THREAD = 12_000  # less work than this does not pay for waking a thread
STAGING_BYTES = 16 << 10  # all buffers of a block together: half of a small L1 cache
TASKS_FOR_SUMS = 64
LINE = 64
_LONG_BODY = 2000
SUM_TYPES = {
    torch.float32: 0,
    torch.float64: 1,
    torch.int64: 2,
    torch.bfloat16: 3,
    torch.float16: 4,
}

Field = int | Unit | None
"""A Unit stands for the address of its function."""


@dataclass(eq=False, repr=False)
class Operand:
    """The struct of that name."""

    size: int
    offset: int = 0
    buffer: int = 0
    fresh_bytes: int = 0
    stored_size: int = 0
    sum_type: int = 0
    finish: Field = None


@dataclass(eq=False, repr=False)
class Header:
    """The fixed part of the struct `CpuPlan`."""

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


class CpuPlan(NamedTuple):
    driver: Unit
    header: Header
    operands: list[Operand]
    sizes: Sequence[int]
    strides: Sequence[Sequence[int]]
    """For each operand."""
    further: Sequence[Field] = ()
    """What the driver reads after the struct."""
    shares_tasks: bool = False
    """Whether threads work together within one task."""

    def fields(self) -> list[Field]:
        """The struct, but for its first field."""
        operands = [value for operand in self.operands for value in vars(operand).values()]
        strides = [step for steps in zip(*self.strides, strict=True) for step in steps]
        return [*vars(self.header).values(), *operands, *self.sizes, *strides, *self.further]


@functools.lru_cache(maxsize=1024)
def unit_of(kernel: CpuKernel) -> Unit:
    # A library that calls a user's function only loads where that does, so it holds nothing else.
    alone = bool(externs.declarations(kernel.machine))
    # On a body this long -O2 takes over twice the time, and the vectors are explicit anyway.
    flags = (*BARE, "-O1") if len(walk(kernel.machine.outputs)) > _LONG_BODY else ()
    content = f"{kernel.machine.digest} {kernel.per_lane} {kernel.gapped} {kernel.counting}"
    return Unit(content, kernel.source, flags, alone)


def ceil(n: int, divisor: int) -> int:
    return -(-n // divisor)


def round_up(n: int, multiple: int) -> int:
    return ceil(n, multiple) * multiple


def sum_operand(term: torch.dtype, stored: torch.dtype, divisor: int = 1) -> Operand:
    rounding = conversion(total_dtype(term), stored)
    finish = unit_of(CpuKernel.of("finish", rounding if divisor == 1 else finishing(term, stored)))
    kind = SUM_TYPES[term.to_real()]
    return Operand(term.itemsize, stored_size=stored.itemsize, sum_type=kind, finish=finish)


def huge(size: int) -> int:
    return size if size >= HUGE_PAGES_FROM else 0
