"""Works for a program whose kernels would store a value that is larger than all its inputs.

That is the pairs of a product too wide for a kernel, such as the logits over a vocabulary, or the
states of a scan. Its rows go in blocks, so only a block's values are held.
"""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Iterable, Iterator, Sequence

from ..spec.axes.blocks import blocks, large_scans, paired
from ..spec.axes.indices import Axis, ordered
from ..spec.axes.program import WIDEST, AxisProgram, Paired
from ..spec.axes.symbols import value_of
from ..spec.geometry import Shape, row_major
from .schedule import Output
from .work import NestWork

_BLOCKS = 16
"""A block's pairs and their gradient are then an eighth of all the pairs."""
_FEWEST_PAIRS, _FEWEST_ROWS, _MOST_ROWS = 1 << 20, 64, 4096
_BLOCKS_OF_STATES, _FEWEST_STATES = 64, 1 << 21
"""Backward holds the states, their gradients, and a few more values for each."""
_LARGE_FACTOR = 1 << 20
"""Elements. A kernel would keep a copy for each thread, and several of its gradient."""


def _is_vocabulary(plane: Paired, params: Sequence[Shape]) -> bool:
    """Whether the rows meet one large matrix, which has many more rows than they are."""
    rows, columns = (value_of(axis.size, params) for axis in plane[:2])
    sizes = [[value_of(axis.size, params) for axis in axes] for axes in plane.factors]
    return columns > 2 * rows and any(len(x) == 2 and math.prod(x) > _LARGE_FACTOR for x in sizes)


@functools.lru_cache(maxsize=1024)
def _with_torchs_products(program: AxisProgram) -> AxisProgram:
    return dataclasses.replace(program, block_rows=program.block_rows or 0)


def _cuts(
    program: AxisProgram, params: Sequence[Shape], stores_states: bool
) -> Iterator[tuple[Axis, frozenset[Axis], int]]:
    """For each large value: the axis of its rows, the axes that make it large, a block's rows."""

    def count(axes: Iterable[Axis]) -> int:
        return math.prod(value_of(axis.size, params) for axis in axes)

    for i, j, widths, axes, _ in paired(program):
        if program.block_rows is not None or any(value_of(x, params) > WIDEST for x in widths):
            share = max(
                min(count([i]) / _BLOCKS, _MOST_ROWS), _FEWEST_PAIRS / max(count(axes - {i}), 1)
            )
            yield (
                i,
                frozenset({i, j}),
                program.block_rows or math.ceil(share / _FEWEST_ROWS) * _FEWEST_ROWS,
            )
    for scan in large_scans(program) if stores_states else ():
        if others := ordered(scan.axes - {scan.attr.axis}):
            i = max(others, key=lambda axis: count([axis]))
            least = _FEWEST_STATES / max(count(scan.axes - {i}), 1)
            yield i, scan.axes, math.ceil(max(count([i]) / _BLOCKS_OF_STATES, least))


def in_blocks(
    whole: NestWork, outputs: list[Output], stores_states: bool, first: int | None = None
) -> list[NestWork]:
    """It appends temporaries to `outputs`, whose slots start at `first`. `stores_states` says
    whether the back end keeps all states of a scan in memory."""
    params = whole.params
    if any(_is_vocabulary(plane, params) for plane in paired(whole.program)):
        whole = dataclasses.replace(whole, program=_with_torchs_products(whole.program))
    program = whole.program
    first = len(program.sources) if first is None else first

    def size(axis: Axis) -> int:
        return value_of(axis.size, params)

    for i, pairs, most in _cuts(program, params, stores_states):
        cut = blocks(program, i, pairs, len(params)) if size(i) > most else None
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
        return works + (in_blocks(rest, outputs, stores_states, first) if left else [])
    return [whole]
