"""The back end of last resort. It runs where there is no compiler or no back end for the device,
and gives the same values."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import torch

from ...spec.geometry import Geometry
from ...spec.totals import finishing, total_dtype
from ..work import Loop, NestWork, Overlap, RowLoop, Step, Work
from .evaluate import evaluate, lowered, pairwise_sum, read, write
from .nests import run_nest
from .rows import run_rows


def _run_loop(loop: Loop, values: Sequence[Any]) -> None:
    layout, terms = loop.layout, loop.terms()
    machine, device = lowered(terms), values[loop.slots[-1]].device
    views = iter(map(functools.partial(Geometry, layout.sizes), layout.strides, layout.offsets))
    inputs = [
        read(values[slot], leaf.dtype, next(views)) if leaf.op == "input" else values[slot]
        for leaf, slot in zip(machine.inputs, loop.slots, strict=False)
    ]
    results = evaluate(machine, inputs, device)
    if len(results) > 1:  # a result can be an input itself, which another may be written over
        results = [result.clone() for result in results]
    slots = loop.slots[len(inputs) :]
    for k, (slot, view, result) in enumerate(zip(slots, views, results, strict=True)):
        if k >= len(results) - loop.sums:
            total = result.expand(layout.sizes).to(total_dtype(result.dtype))
            for dim in (d for d, summed in enumerate(layout.reduced) if summed):
                total = pairwise_sum(total, dim)
            finish = lowered(finishing(terms.dtypes[k], loop.graph.dtypes[k]))
            (result,) = evaluate(finish, [total + 0, float(loop.divisor)], device)
            view = view._replace(shape=tuple(total.shape))
        write(values[slot], view, result)


def _run_overlap(overlap: Overlap, values: Sequence[Any]) -> None:
    source, target = (values[slot] for slot in overlap.slots)
    terms = read(source, overlap.dtype, overlap.source).double().flatten()
    positions = torch.arange(overlap.size, device=source.device).as_strided(*overlap.view)
    totals = terms.new_zeros(overlap.size).index_add_(0, positions.flatten(), terms)
    finish = lowered(finishing(torch.float64, overlap.dtype))
    write(target, Geometry((overlap.size,), (1,)), *evaluate(finish, [totals, 1.0], source.device))


class TorchBackend:
    name = "torch"

    def prepare(
        self, works: Sequence[Work], fresh: dict[int, int], device: torch.device
    ) -> list[Step]:
        runners: dict[type, Any] = {Loop: _run_loop, Overlap: _run_overlap, RowLoop: run_rows}
        runners[NestWork] = run_nest
        return [functools.partial(runners[type(work)], work) for work in works]
