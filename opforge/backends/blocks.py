"""Works for a program whose products are too wide for a kernel, such as those over a vocabulary.

Its rows go in blocks, with torch's products between the kernels, so only a block's pairs are held.
"""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Sequence

from ..spec.axes.blocks import Paired, blocks, paired
from ..spec.axes.indices import Axis
from ..spec.axes.program import WIDEST, AxisProgram
from ..spec.axes.symbols import value_of
from ..spec.geometry import Shape, row_major
from .schedule import Output
from .work import NestWork

_BLOCKS = 16
"""A block's pairs and their gradient are then an eighth of all the pairs."""
_FEWEST_PAIRS, _FEWEST_ROWS, _MOST_ROWS = 1 << 20, 64, 4096
_LARGE_FACTOR = 1 << 20
"""Elements. A kernel would keep a copy for each thread, and several of its gradient."""


def _is_vocabulary(plane: Paired, params: Sequence[Shape]) -> bool:
    """Whether the rows meet one large matrix, which has many more rows than they are."""
    rows, columns = (value_of(axis.size, params) for axis in plane[:2])
    sizes = [[value_of(axis.size, params) for axis in axes] for axes in plane.factors]
    return columns > 2 * rows and any(len(x) == 2 and math.prod(x) > _LARGE_FACTOR for x in sizes)


def _rows_in_block(rows: int, pairs_in_row: int) -> int:
    share = max(min(rows / _BLOCKS, _MOST_ROWS), _FEWEST_PAIRS / max(pairs_in_row, 1))
    return math.ceil(share / _FEWEST_ROWS) * _FEWEST_ROWS


@functools.lru_cache(maxsize=1024)
def _with_torchs_products(program: AxisProgram) -> AxisProgram:
    return dataclasses.replace(program, block_rows=program.block_rows or 0)


def in_blocks(whole: NestWork, outputs: list[Output], first: int | None = None) -> list[NestWork]:
    """It appends temporaries to `outputs`, whose slots start at `first`."""
    params = whole.params
    if any(_is_vocabulary(plane, params) for plane in paired(whole.program)):
        whole = dataclasses.replace(whole, program=_with_torchs_products(whole.program))
    program = whole.program
    first = len(program.sources) if first is None else first

    def size(axis: Axis) -> int:
        return value_of(axis.size, params)

    for i, j, widths, axes, _ in paired(program):
        if program.block_rows is None and all(
            value_of(width, params) <= WIDEST for width in widths
        ):
            continue
        most = program.block_rows or _rows_in_block(size(i), math.prod(map(size, axes - {i})))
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
            fields = (own_program, block, (*steps, *strides), whole.product, both, start)
            works.append(NestWork(whole.name, *fields))
        left = [k for k in range(count, len(places)) if k - count not in cut.finals]
        rest = dataclasses.replace(
            whole,
            program=cut.rest,
            strides=(*steps, *(whole.strides[k] for k in left)),
            places=(*given, *(places[k] for k in left)),
        )
        return works + (in_blocks(rest, outputs, first) if left else [])
    return [whole]
