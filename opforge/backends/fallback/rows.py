"""A loop over rows, a stage at a time over whole tensors. It is the oracle for the fused ones."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch

from ...codegen.lower import stored_as
from ...codegen.stages import INDEX, stages
from ...spec.geometry import Geometry
from ...spec.totals import total_dtype
from ..work import RowLoop, conversion
from .evaluate import evaluate, lowered, pairwise_sum, read, write


def _folded(fold: str, terms: torch.Tensor) -> torch.Tensor:
    is_float = terms.is_floating_point()
    if fold == "sum":
        terms, start = terms.to(total_dtype(terms.dtype)), -0.0 if is_float else 0
    else:
        start = -math.inf if is_float else torch.iinfo(terms.dtype).min
        terms = terms.masked_fill(terms.isnan(), start)
    if not terms.shape[-1]:
        return terms.new_full((*terms.shape[:-1], 1), start)
    return pairwise_sum(terms, -1) if fold == "sum" else terms.amax(-1, keepdim=True)


def run_rows(loop: RowLoop, values: Sequence[Any]) -> None:
    places, cut = stages(loop.kernel)
    device = values[loop.strands[-1].slot].device
    shapes = [(*loop.sizes, 1 if p.extent is None else loop.lengths[p.extent]) for p in places]
    views = [
        Geometry(shape, (*strand.strides, strand.step), strand.offset)
        for shape, strand in zip(shapes, loop.strands, strict=False)
    ]
    held = {
        k: read(values[loop.strands[k].slot], stored_as(places[k].dtype), views[k])
        for k in range(loop.kernel.inputs)
    }
    numbers = [*(values[slot] for slot in loop.number_slots), 0]
    for stage in cut:
        length = 1 if stage.extent is None else loop.lengths[stage.extent]
        shape = (*loop.sizes, length)
        if INDEX in stage.reads:
            held[INDEX] = torch.arange(length, dtype=torch.int32, device=device)
        given = [held[k].expand(shape) for k in stage.reads]
        results = evaluate(lowered(stage.graph), [*numbers, *given], device)
        for k, result in zip(stage.writes, results, strict=True):
            fold, result = places[k].fold, result.expand(shape)
            if fold == "total":
                result = result.double()
                for dim in (d for d, summed in enumerate(loop.reduced) if summed):
                    result = pairwise_sum(result, dim)
                rounding = lowered(conversion(torch.float64, places[k].dtype))
                (result,) = evaluate(rounding, [result + 0], device)
            elif fold:
                result = _folded(fold, result).to(result.dtype)
            if k >= len(views):
                held[k] = result
            elif result.numel():
                write(values[loop.strands[k].slot], views[k]._replace(shape=result.shape), result)
