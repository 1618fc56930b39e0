"""From work to kernel calls: which loop, which block, which grid. Nothing here needs Triton.

Contiguous tensors take a flat loop, in which only the last block has a mask. Other layouts take
blocks of rows and columns, with no copy. A sum runs inside either loop, and a long one is shared
among programs and finished by another launch. In the gradient of an overlapping view, each position
collects what falls on it.

Accesses are 128 bits wide where pointers and rows are aligned to 16 bytes, and narrower in a kernel
that is bound by arithmetic. Indices within a block have 32 bits unless a blocked loop spans about
2^31 elements. A grid on AMD holds under 2^32 threads, so a larger call gives each thread more
elements.

Sums are float64 or int64. A T4, an L4 and RTX and Radeon cards run float64 at 1/16 to 1/64 of
float32's rate, so there they are pairs of float32, which hold 48 bits. If a pair overflows or meets
an infinity or a NaN, that part of the sum is done again in float64.
"""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ...codegen import float_pairs
from ...codegen import triton_blocks as blocks
from ...codegen.triton import Blocked, Flat, Gathered, TritonKernel, weight
from ...codegen.triton_blocks import VECTOR_BYTES, Size
from ...codegen.triton_numbers import hoisted
from ...spec.graph import Graph, leaf
from ...spec.tape import gcd, max, min
from ...spec.totals import total_dtype
from ..host import evaluator
from ..layout import Layout, dense_strides
from ..work import Loop, Overlap, RowLoop, Work, conversion
from .cards import ANY_CARD, Card
from .launch import Effort, Launch
from .plan_rows import RowPlan

NARROW_INDEX_LIMIT = 2**31 - 2**20
"""Below this extent indices have 32 bits. The margin is for a last block that sticks out."""

# The GPU's size is not asked, so that it has no say in the order of a sum.
_PROGRAMS_FOR_SUMS = 2048
_PROGRAMS_FOR_PAIRS = 512  # each converts its share to float64, which is dear on their cards
_STEPS_PER_SHARE = 8
_STEPS_OF_FLOAT64 = 16  # it has no wider type, so longer runs are added in levels

Sizing = Callable[[Work, int, Size], Size]
"""Given work, the elements that it visits, and the rule's block size: the size to use."""


def kind_of(layout: Layout) -> str:
    return "flat" if layout.flat else "tiled" if layout.tiled else "rows"


def _with_long_rows(layout: Layout) -> Layout:
    """Where a block would be nearly empty, the longest outer dimension becomes the rows."""
    sizes = layout.sizes
    longest = max(range(1, len(sizes)), key=sizes.__getitem__)
    if sizes[0] * sizes[1] >= 256 or longest == 1:
        return layout
    order = [0, longest, *(d for d in range(1, len(sizes)) if d != longest)]

    def reordered(values: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(values[d] for d in order)

    strides = tuple(map(reordered, layout.strides))
    return Layout(reordered(sizes), strides, layout.offsets, reordered(layout.reduced), False)


def _reach(sizes: Sequence[int], strides: Sequence[int]) -> int:
    return sum(size * abs(stride) for size, stride in zip(sizes, strides, strict=True))


def _bytes(sizes: Sequence[int], strides: Sequence[int], itemsize: int) -> int:
    return itemsize * math.prod(size for size, step in zip(sizes, strides, strict=True) if step)


def _divisors(count: int) -> dict[str, float]:
    high, low = float_pairs.as_pair(count)
    return {"divisor": 1.0 * count, "by_high": high, "by_low": low}


def _splits(programs: int, steps: int, in_levels: bool, paired: bool) -> int:
    """How many programs share a sum of `steps` blocks, when `programs` have sums of their own."""
    enough = _PROGRAMS_FOR_PAIRS if paired else _PROGRAMS_FOR_SUMS
    busy = min(enough // programs, -(-steps // _STEPS_PER_SHARE))
    return max(busy, -(-steps // _STEPS_OF_FLOAT64) if in_levels else 1)


def _multiples(layout: Layout, itemsizes: Sequence[int], totals: int) -> dict[str, int]:
    found = {"totals": gcd(totals, 2)}
    for d in (0, 1):
        along = [k for k, strides in enumerate(layout.strides) if strides[d] == 1]
        vectors = {k: VECTOR_BYTES // itemsizes[k] for k in along}
        length = found[f"n{d}"] = gcd(layout.sizes[d], max(vectors.values(), default=1))
        for k in along:
            others = {f"s{k}_{e}": step for e, step in enumerate(layout.strides[k]) if e != d}
            found |= dict.fromkeys(others, gcd(length, vectors[k], *others.values()))
    return found


class TritonPlan:
    """The calls that do one work. Slots -1, -2, ... are temporaries, made for each run."""

    def __init__(
        self, work: Any, sizing: Sizing = lambda work, count, size: size, card: Card = ANY_CARD
    ) -> None:
        self.calls: list[Launch] = []
        self.temporaries: list[tuple[int, torch.dtype]] = []
        self._sizing, self._card = sizing, card
        if isinstance(work, Overlap):
            self._overlap(work)
        elif isinstance(work, RowLoop):
            rows = RowPlan(work, sizing, NARROW_INDEX_LIMIT)
            self.calls, self.temporaries = rows.calls, rows.temporaries
            for loop in rows.finishing:
                self._loop(loop, False, may_split=False)
        else:
            summed = work.terms().dtypes[len(work.graph.dtypes) - work.sums :]
            self._loop(work, any(dtype.to_real() is torch.float64 for dtype in summed))
        for call in self.calls:
            call.require_fit(card)

    def _loop(self, loop: Loop, in_levels: bool, may_split: bool = True) -> None:
        layout = _with_long_rows(loop.layout)
        loop = dataclasses.replace(loop, layout=layout)
        graph, on_host = hoisted(loop.graph)
        paired = self._card.weak_float64 and float_pairs.can_pair(graph, loop.sums)
        kernel = TritonKernel(loop.name, graph, loop.sums, paired=paired)
        itemsizes = [dtype.itemsize for dtype in kernel.dtypes]
        moving = [size for size, steps in zip(itemsizes, layout.strides, strict=True) if steps[0]]
        moving = moving or itemsizes
        rule = blocks.size_by_rule(moving, weight(kernel.terms), kind_of(layout), loop.sums)
        size = self._sizing(loop, layout.numel, rule)
        # Half is left for blocks that stick out.
        while layout.numel // size.per_thread > self._card.max_threads // 2:
            size = size._replace(per_thread=2 * size.per_thread)
        flat = layout.flat and (layout.reduced[0] or not loop.sums)
        rows, cols = (1, size.area) if flat else self._block(layout, size.area, min(moving))
        counts = [-(-layout.sizes[0] // cols), -(-layout.sizes[1] // rows), *layout.sizes[2:]]
        steps = math.prod(c for c, summed in zip(counts, layout.reduced, strict=True) if summed)
        programs = math.prod(counts) // steps
        splits = _splits(programs, steps, in_levels, paired) if loop.sums and may_split else 1
        slots, totals, finish = loop.tensor_slots, 0, None
        if splits > 1:
            layout, slots, totals, finish = self._share(loop, splits)
            itemsizes[-loop.sums :] = [x.dtype.itemsize for x in finish.graph.inputs]
        values: dict[str, Any] = {"steps": steps, "splits": splits, "totals": totals}
        values |= {**_divisors(loop.divisor), "SPLIT": splits > 1}
        values |= {"n": layout.numel, "BLOCK": cols, "ROWS": rows, "COLS": cols}
        values |= {"n0": layout.sizes[0], "n1": layout.sizes[1]}
        values |= {f"c{d}": count for d, count in enumerate(counts)}
        for k, strides in enumerate(layout.strides):
            values |= {f"s{k}_{d}": stride for d, stride in enumerate(strides)}
        form = self._flat(loop) if flat else self._blocked(loop, layout, totals * splits)
        offsets = (offset * size for offset, size in zip(layout.offsets, itemsizes, strict=True))
        moved = sum(map(_bytes, [layout.sizes] * len(itemsizes), layout.strides, itemsizes))
        moved += sum(itemsizes[len(itemsizes) - loop.sums :]) * totals * (splits - 1)
        self.calls.append(
            Launch(
                dataclasses.replace(kernel, form=form),
                tuple(zip(slots, offsets, strict=True)),
                loop.number_slots,
                values,
                programs * splits,
                size.threads,
                _multiples(layout, itemsizes, totals),
                evaluator(on_host),
                Effort(self._elements(layout.numel), moved, (steps / splits,)),
            )
        )
        if finish is not None:
            self._loop(finish, in_levels)

    def _elements(self, own: int) -> int:
        return self.calls[0].effort.elements if self.calls else own

    @staticmethod
    def _block(layout: Layout, area: int, itemsize: int) -> tuple[int, int]:
        cols, rows = layout.sizes[:2]
        preferred = 256
        if layout.tiled:
            preferred = 1 << area.bit_length() // 2
        elif layout.reduced[0] != layout.reduced[1]:  # long in the direction that is summed
            preferred = area if layout.reduced[0] else 128
        return blocks.shape(area, cols, rows, itemsize, preferred)

    @staticmethod
    def _flat(loop: Loop) -> Flat:
        read = loop.layout.strides[: -len(loop.graph.outputs)]
        return Flat(frozenset(k for k, strides in enumerate(read) if not strides[0]))

    @staticmethod
    def _blocked(loop: Loop, layout: Layout, partial: int) -> Blocked:
        first_output = len(layout.strides) - len(loop.graph.outputs)
        first_sum = len(layout.strides) - loop.sums

        def known(k: int, d: int) -> int | None:
            stride = layout.strides[k][d]
            still = k < first_output or (k >= first_sum and layout.reduced[d])
            return stride if stride == 1 or (stride == 0 and still) else None

        steps = tuple((known(k, 0), known(k, 1)) for k in range(len(layout.strides)))
        reach = max(_reach(layout.sizes, strides) for strides in layout.strides)
        # A complex128 is addressed by its halves.
        halves = 2 if loop.sums or torch.complex128 in TritonKernel("", loop.graph).dtypes else 1
        wide = max(layout.numel, reach * halves, partial * halves) >= NARROW_INDEX_LIMIT
        return Blocked(steps, layout.reduced, wide)

    def _share(self, loop: Loop, splits: int) -> tuple[Layout, tuple[int, ...], int, Loop]:
        """Sends the sums to temporaries. Gives the layout and slots that do so, the number of
        totals in each share, and the loop that adds the shares up."""
        layout, count = loop.layout, loop.sums
        kept = [d for d, summed in enumerate(layout.reduced) if not summed]
        dense = dense_strides(layout.sizes, kept)
        dims = [
            (layout.sizes[d], dense[d], [strides[d] for strides in layout.strides[-count:]])
            for d in kept
        ]
        finish = self._finish(
            list(zip(loop.terms().dtypes[-count:], loop.graph.dtypes[-count:], strict=True)),
            dims,
            splits,
            list(zip(loop.slots[-count:], layout.offsets[-count:], strict=True)),
            loop.divisor,
        )
        shared = dataclasses.replace(
            layout,
            strides=(*layout.strides[:-count], *[dense] * count),
            offsets=(*layout.offsets[:-count], *[0] * count),
        )
        slots = (*loop.tensor_slots[:-count], *finish.slots[:count])
        return shared, slots, math.prod(size for size, _, _ in dims), finish

    def _finish(
        self,
        dtypes: Sequence[tuple[torch.dtype, torch.dtype]],
        dims: Sequence[tuple[int, int, Sequence[int]]],
        splits: int,
        targets: Sequence[tuple[int, int]],
        divisor: int,
    ) -> Loop:
        """The loop from new temporaries of `splits` shares to the targets' slots and offsets.

        `dtypes` has each sum's term and stored type. `dims` has the size of each dimension that
        is kept, its stride in a share, and its stride in each target.
        """
        count, totals = len(dtypes), math.prod(size for size, _, _ in dims)
        shares = tuple(leaf(i, total_dtype(term)) for i, (term, _) in enumerate(dtypes))
        slots = [-1 - len(self.temporaries) - i for i in range(count)]
        self.temporaries += [(splits * totals, share.dtype) for share in shares]
        nest = [(size, (*[step] * count, *steps), False) for size, step, steps in dims if size > 1]
        nest.insert(min(len(nest), 1), (splits, (*[totals] * count, *[0] * count), True))
        if len(nest) == 1:
            nest.append((1, (0,) * 2 * count, False))
        sizes, strides, reduced = zip(*nest, strict=True)
        offsets = (*[0] * count, *(offset for _, offset in targets))
        return Loop(
            "shares",
            Graph(shares, shares, tuple(stored for _, stored in dtypes)),
            (*slots, *(slot for slot, _ in targets)),
            Layout(sizes, tuple(zip(*strides, strict=True)), offsets, reduced, False),
            count,
            divisor,
        )

    def _overlap(self, work: Overlap) -> None:
        view, source, dtype = work.view, work.source, work.dtype
        values: dict[str, Any] = {"n": work.size, "first": view.offset, "totals": work.size}
        below, trials = 0, 1
        for d, (size, stride) in enumerate(zip(view.shape, view.strides, strict=True)):
            choices = min(size, below // stride + 1) if stride else size
            values |= {f"n{d}": size, f"c{d}": choices, f"s{d}": source.strides[d], f"v{d}": stride}
            below, trials = below + (size - 1) * stride, trials * choices
        values["last"] = view.offset + below
        block = self._sizing(work, work.size * trials, Size(4, 128))
        rows, cols = blocks.shape(block.area, work.size, trials, dtype.itemsize, 128)
        programs, steps = -(-work.size // cols), -(-trials // rows)
        in_levels, graph = dtype is torch.float64, conversion(dtype, dtype)
        paired = self._card.weak_float64 and float_pairs.can_pair(graph, 1)
        splits = _splits(programs, steps, in_levels, paired)
        values |= {"steps": steps, "splits": splits, **_divisors(1)}
        values |= {"ROWS": rows, "COLS": cols, "SPLIT": splits > 1}
        reach = max(work.size * splits, trials, _reach(source.shape, source.strides), 2 * below)
        form = Gathered(len(view.shape), view.strides.count(0), reach >= NARROW_INDEX_LIMIT // 2)
        target, finish = work.slots[1], None
        if splits > 1:
            whole = [(work.size, 1, [1])]
            finish = self._finish([(dtype, dtype)], whole, splits, [(target, 0)], 1)
            target = finish.slots[0]
        kernel = TritonKernel("overlap", graph, 1, form, paired)
        tensors = ((work.slots[0], source.offset * dtype.itemsize), (target, 0))
        count = math.prod(view.shape)
        effort = Effort(count, (count + work.size) * dtype.itemsize, (steps / splits,))
        self.calls.append(
            Launch(kernel, tensors, (), values, programs * splits, block.threads, effort=effort)
        )
        if finish is not None:
            self._loop(finish, in_levels)
