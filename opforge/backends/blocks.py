"""Works for a program whose products are too wide for a kernel, such as those over a vocabulary.

Its rows go in blocks, with torch's products between the kernels, so only a block's pairs are held.
"""

from __future__ import annotations

import dataclasses
import math

from ..spec.axes.blocks import blocks, paired
from ..spec.axes.indices import Axis
from ..spec.axes.program import WIDEST
from ..spec.axes.symbols import value_of
from ..spec.geometry import row_major
from .schedule import Output
from .work import NestWork

_PAIRS = 1 << 22
_LEAST_ROWS = 256
"""With fewer, a product waits for its wide factor to come from memory."""


def in_blocks(whole: NestWork, outputs: list[Output], first: int | None = None) -> list[NestWork]:
    """It appends temporaries to `outputs`, whose slots start at `first`."""
    program, params = whole.program, whole.params
    first = len(program.sources) if first is None else first

    def size(axis: Axis) -> int:
        return value_of(axis.size, params)

    for i, j, widths, axes in paired(program):
        if all(value_of(width, params) <= WIDEST for width in widths):
            continue
        most = max(_PAIRS // max(math.prod(map(size, axes - {i})), 1), _LEAST_ROWS)
        cut = blocks(program, i, j, len(params)) if size(i) > most else None
        if cut is None:
            continue
        count = len(program.sources)
        places = whole.places or tuple((slot, 0) for slot in range(len(whole.strides)))
        sums, strides = [], []
        for dims, final, y in zip(cut.dims, cut.finals, cut.first.results, strict=True):
            if final is None:
                shape = tuple(map(size, dims))
                sums.append((first + len(outputs), 0))
                outputs.append(Output(shape, row_major(shape), y.dtype))
            else:
                sums.append(places[count + final])
            strides.append(outputs[-1].strides if final is None else whole.strides[count + final])
        given, steps = (*places[:count], *sums), (*whole.strides[:count], *strides)
        works, rows = [], -(-size(i) // -(-size(i) // most))
        for start in range(0, size(i), rows):
            written = [
                (slot, start * own[dims.index(i)] if i in dims else 0)
                for (slot, _), own, dims in zip(sums, strides, cut.dims, strict=True)
            ]
            block = (*params, (start, min(rows, size(i) - start)))
            own_program, both = cut.later if start else cut.first, (*given, *written)
            works.append(NestWork(whole.name, own_program, block, (*steps, *strides), both, start))
        left = [k for k in range(count, len(places)) if k - count not in cut.finals]
        rest = dataclasses.replace(
            whole,
            program=cut.rest,
            strides=(*steps, *(whole.strides[k] for k in left)),
            places=(*given, *(places[k] for k in left)),
        )
        return works + (in_blocks(rest, outputs, first) if left else [])
    return [whole]
