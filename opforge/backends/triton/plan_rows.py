"""From a loop over rows to kernel calls. Nothing here needs Triton.

A row that fits the registers is read once: up to 16,384 elements for a light formula, and 8,192 or
4,096 for a heavier one. Short rows share a program, and a thread keeps to one of them. Each stage
reads a longer row again, but an element that a row picks is loaded by itself. Beyond 64 blocks, up
to 1,024 programs share a row and each stage is a launch, unless the formula has a scan.
Where a row's elements are 32 bytes or more apart, a program takes 32 or more neighbouring rows so
that accesses coalesce, and those limits are a 32nd.

Sums and scans are fixed trees of pairs, carried in two floats from block to block, so a row's bits
depend on neither the batch nor alignment. For a weight's gradient each of at most 256 programs
keeps a partial row, and a second launch adds those up. A scan whose products of factors overflow
does that block again step by step.

There is one kernel for each power of two of the length, and a second with narrow accesses for rows
that are not aligned to 16 bytes or are sliced with a step.
"""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable
from typing import Any

import torch

from ...codegen.triton import Step
from ...codegen.triton_blocks import VECTOR_BYTES, Size
from ...codegen.triton_row_blocks import row_block, vector_of
from ...codegen.triton_rows import Nest, TritonRows
from ...codegen.triton_stages import sweeps, without_number_arithmetic
from ...spec.geometry import Geometry, row_major
from ...spec.graph import Graph, leaf
from ...spec.tape import max, min
from .. import work
from ..host import evaluator
from ..work import Loop, RowLoop
from .launch import Effort, Launch

MOST_SHARES = 256
_ENOUGH_PROGRAMS = 1024
_FAR_BYTES = 32  # what memory hands over at the least
# Added one after the other, 8 terms in each of 256 shares lose no more than a pairwise sum does.
_RUN, _RUN_FOR_HALVES = 8, 32


def _with_fullest_first(loop: RowLoop, rows: int) -> RowLoop:
    """Blocks cut the first dimension. Where they would be mostly empty, another takes its place."""

    def filled(d: int) -> float:
        return loop.sizes[d] / (-(-loop.sizes[d] // rows) * rows)

    able = [d for d, summed in enumerate(loop.reduced) if summed or not loop.kernel.totals]
    best = max(able, key=filled)
    if filled(0) >= 0.7 * filled(best):
        return loop

    def moved(values: tuple[Any, ...]) -> tuple[Any, ...]:
        return (values[best], *values[:best], *values[best + 1 :])

    strands = tuple(x._replace(strides=moved(x.strides)) for x in loop.strands)
    return dataclasses.replace(
        loop, strands=strands, sizes=moved(loop.sizes), reduced=moved(loop.reduced)
    )


class RowPlan:
    """`calls`, then the loops in `finishing`, which add partial totals up.

    Slots -1, -2, ... are `temporaries`. Offsets below `narrow` have 32 bits.
    """

    def __init__(
        self, loop: RowLoop, sizing: Callable[[Any, int, Size], Size], narrow: int
    ) -> None:
        self.rows, on_host = without_number_arithmetic(loop.kernel)
        self.places, self.sweeps = sweeps(self.rows)
        self.lengths = {
            s.extent: loop.lengths[s.extent] for s in self.sweeps if s.extent is not None
        }
        self.across = any(
            abs(strand.step) * place.dtype.itemsize >= _FAR_BYTES
            and self.lengths.get(place.extent, 0) > 1  # type: ignore[arg-type]
            for strand, place in zip(loop.strands[: self.rows.inputs], self.places, strict=False)
        )
        block = row_block(self.rows, self.lengths, self.across)
        rule = Size(block.rows * block.cols // block.threads, block.threads)
        area = sizing(loop, math.prod(loop.sizes) * block.cols, rule).area
        self.block = block = block._replace(rows=max(area // block.cols, block.rows))
        far = self.across and any(x.strides[0] == 1 for x in loop.strands) and loop.sizes[0] >= 8
        self.loop = loop = loop if far else _with_fullest_first(loop, block.rows)
        self.counts = [-(-loop.sizes[0] // block.rows), *loop.sizes[1:]]
        self.full = len(loop.strands) - self.rows.totals
        self.kernel = TritonRows.of(self.rows, self._nest(narrow))
        self.steps = math.prod(
            c for c, x in zip(self.counts, self.kernel.nest.inner, strict=True) if x
        )
        self.outer = math.prod(self.counts) // self.steps
        shares = max(_ENOUGH_PROGRAMS // (self.outer * block.segments), 1)
        self.each = -(-self.steps // (min(shares, MOST_SHARES) if self.rows.totals else shares))
        self.shares = -(-self.steps // self.each)
        stored = self.rows.graph.dtypes[self.full - self.rows.inputs :]
        self.run = _RUN_FOR_HALVES if all(x.itemsize <= 2 for x in stored) else _RUN
        self.temporaries: list[tuple[int, torch.dtype]] = []
        self.tensors = tuple(map(self._tensor, self.kernel.pointers))
        phases: list[int | None] = [None]
        if block.segments > 1:
            last = len(self.sweeps) - 1
            phases = [i for i, x in enumerate(self.sweeps) if x.extent is not None or i == last]
        self.calls = [self._launch(phase, evaluator(on_host)) for phase in phases]
        extents = dict.fromkeys(self.rows.extents[self.full :])
        self.finishing = [self._finishing(e) for e in extents if e is not None and loop.lengths[e]]

    def _nest(self, narrow: int) -> Nest:
        loop, block = self.loop, self.block
        steps: list[tuple[Step, Step]] = []
        reach = 0
        for k, (strand, extent) in enumerate(
            zip(loop.strands[: self.full], self.rows.extents, strict=False)
        ):
            known = (1, 0) if k < self.rows.inputs else (1,)
            length = 1 if extent is None else loop.lengths[extent]
            along = 1 if length <= 1 else strand.step if strand.step in known else None
            between = strand.strides[0] if self.across and strand.strides[0] in known else None
            steps.append((along, between))
            within = block.rows * abs(strand.strides[0]) + (length + block.cols) * abs(strand.step)
            reach = max(reach, within)
        keeps = any(x.extent in block.looped for x in self.places[len(loop.strands) :])
        inner = loop.reduced if self.rows.totals else (keeps,) * len(loop.sizes)
        phase = 0 if block.segments > 1 else None
        return Nest(tuple(steps), inner, block.looped, self.across, reach >= narrow, phase)

    def _chunks(self, extent: int) -> int:
        return -(-self.lengths[extent] // self.block.columns[extent].cols)

    def _tensor(self, k: int) -> tuple[int, int]:
        """The slot that pointer k is to, and the bytes to add."""
        place, block = self.places[k], self.block
        if k < self.full:
            return self.loop.strands[k].slot, self.loop.strands[k].offset * place.dtype.itemsize
        size = self.outer * self.shares
        if place.extent is None:
            size = math.prod(self.counts) * block.rows * block.segments
        elif place.fold:
            at_once = 1 if place.extent in block.looped else self.run
            size *= self.lengths[place.extent] * (1 + (self.each > at_once))
        else:
            size *= self._chunks(place.extent) * block.rows * block.columns[place.extent].cols
        self.temporaries.append((size, place.dtype))
        return -len(self.temporaries), 0

    def _values(self) -> dict[str, Any]:
        block = self.block
        values = {"m": self.loop.sizes[0], "ROWS": block.rows, "RUN": self.run}
        values |= {"steps": self.steps, "each": self.each, "shares": self.shares}
        values |= {"segments": block.segments, "SEGMENTS": block.most_segments}
        values |= {f"c{d}": count for d, count in enumerate(self.counts)}
        for e, (cols, span, lanes) in block.columns.items():
            values |= {f"n{e}": self.lengths[e], f"COLS{e}": cols}
            values |= {f"SPAN{e}": span, f"LANES{e}": lanes}
        for k, strand in enumerate(self.loop.strands):
            values[f"t{k}"] = strand.step
            values |= {f"s{k}_{d}": stride for d, stride in enumerate(strand.strides)}
        return values

    def _multiples(self, values: dict[str, Any]) -> dict[str, int]:
        """Whole vectors or nothing, so that few lengths need a kernel of their own."""
        found, vector = {}, vector_of(self.rows)
        for k, (along, between) in enumerate(self.kernel.nest.steps):
            strides = [f"s{k}_{d}" for d in range(len(self.counts))]
            extent, own = self.rows.extents[k], VECTOR_BYTES // self.places[k].dtype.itemsize
            if extent is None or 1 not in (along, between):
                continue
            size, strides = (
                (f"n{extent}", strides) if along == 1 else ("m", [f"t{k}", *strides[1:]])
            )
            if values[size] % vector == 0:
                found[size] = vector
                if all(values[name] % min(own, vector) == 0 for name in strides):
                    found |= dict.fromkeys(strides, min(own, vector))
        return found

    def _launch(self, phase: int | None, host: Any) -> Launch:
        block, values = self.block, self._values()
        kernel = dataclasses.replace(self.kernel, nest=self.kernel.nest._replace(phase=phase))
        own = self.sweeps if phase is None else self.sweeps[phase : phase + 1]
        segments = block.segments if any(x.extent is not None for x in own) else 1
        trips = [float(self.steps / self.shares)] * any(kernel.nest.inner)
        if any(e not in block.looped for e in self.rows.extents[self.full :]):
            runs = -(-self.each // self.run)
            trips = [runs, trips[0] / runs]
        trips += [max(map(self._chunks, block.looped)) / segments] if block.looped else []
        elements = math.prod(self.loop.sizes) * max([1, *self.lengths.values()])
        touched = {k for x in own for k in (*x.reads, *x.writes) if k < len(self.loop.strands)}
        return Launch(
            kernel,
            self.tensors,
            self.loop.number_slots,
            values,
            self.outer * self.shares * segments,
            block.threads,
            self._multiples(values),
            host,
            Effort(elements, max(sum(map(self._bytes, touched)), 1), tuple(trips)),
        )

    def _bytes(self, k: int) -> int:
        strand, extent = self.loop.strands[k], self.rows.extents[k]
        length = self.loop.lengths[extent] if extent is not None and strand.step else 1
        rows = math.prod(n for n, step in zip(self.loop.sizes, strand.strides, strict=True) if step)
        return rows * length * self.places[k].dtype.itemsize

    def _finishing(self, extent: int) -> Loop:
        loop, first = self.loop, self.rows.inputs
        totals = [k for k in range(self.full, len(loop.strands)) if self.rows.extents[k] == extent]
        kept = [d for d, summed in enumerate(loop.reduced) if not summed][::-1]
        shape = (*(loop.sizes[d] for d in kept), self.shares, loop.lengths[extent])
        operands = [(self.tensors[k][0], Geometry(shape, row_major(shape))) for k in totals]
        for strand in (loop.strands[k] for k in totals):
            strides = (*(strand.strides[d] for d in kept), 0, strand.step)
            target = Geometry((*shape[:-2], 1, shape[-1]), strides, strand.offset)
            operands.append((strand.slot, target))
        shares = tuple(leaf(i, self.places[k].dtype) for i, k in enumerate(totals))
        graph = Graph(shares, shares, tuple(self.rows.graph.dtypes[k - first] for k in totals))
        return work.loop("shares", graph, shape, operands, len(totals))
