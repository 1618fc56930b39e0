"""The block that a program takes of a graph of rows.

All but its number of rows decides the order of a row's sums. So it follows from the graph, the
lengths and the inputs' strides along a row, and from nothing that changes with the batch.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ..spec.graph import walk
from ..spec.totals import unrounded
from .stages import RowKernel
from .triton import weight
from .triton_blocks import VECTOR_BYTES, power_of_two
from .triton_stages import sweeps

_MOST_THREADS = 512  # each may then have 128 registers
_LONG_FOR_A_ROW = 48  # instructions
_THINNED = range(16, 20)  # for an element: with fewer memory is the limit, and more need registers
_ROWS_ACROSS = 32
_MOST_CHUNKS = 64  # programs share a row that has more
_CHUNKS_PER_SEGMENT = 8


class Columns(NamedTuple):
    """For one extent; see `TritonRows.constants`."""

    cols: int
    span: int
    lanes: int


class RowBlock(NamedTuple):
    rows: int
    threads: int
    columns: dict[int, Columns]
    looped: frozenset[int]
    segments: int
    """How many programs share a row."""

    @property
    def cols(self) -> int:
        return max((x.cols for x in self.columns.values()), default=1)

    @property
    def most_segments(self) -> int:
        return min(self.cols, 1024)


def vector_of(kernel: RowKernel) -> int:
    """The elements in the widest access to the narrowest input."""
    inputs = sweeps(kernel).places[: kernel.inputs]
    return VECTOR_BYTES // min(
        (x.dtype.itemsize for x in inputs if x.extent is not None), default=4
    )


def _per_thread(kernel: RowKernel) -> int:
    """As many elements as leave a thread registers to work with."""
    places, cut = sweeps(kernel)
    graphs = [piece.graph for sweep in cut if sweep.extent is not None for piece in sweep.pieces]
    held = sum(x.extent is not None for x in places) + 2 * sum(len(x.scans) for x in cut)
    floats = {x.dtype for x in walk([y for graph in graphs for y in graph.outputs])}
    words = 2 if any(x.is_floating_point and x.itemsize == 8 for x in floats) else 1
    # A total is stored unrounded, but not in a batch of one row.
    heaviest = max((weight(unrounded(graph, len(graph.outputs))) for graph in graphs), default=0)
    count = 32 if held <= 3 and heaviest <= 48 else 16 if held <= 6 and heaviest <= 150 else 8
    if any(len(piece.gives) == 2 for sweep in cut for piece in sweep.scans):
        count = 8  # a recurrence keeps its factors and terms, in case it must start again
    return (count if held <= 12 else 4) // words


def can_be_parted(kernel: RowKernel, across: bool) -> bool:
    """See `TritonRows.parted`."""
    cut = sweeps(kernel).sweeps
    return not (across or any(x.scans for x in cut)) and len({x.extent for x in cut} - {None}) == 1


def _thins_out(kernel: RowKernel) -> bool:
    """Whether threads should take more elements than usual, to thin long arithmetic on whole rows
    out among them. That pays where instructions bind a kernel that holds just one input."""
    places, cut = sweeps(kernel)
    of_rows, of_elements = (
        sum(
            weight(x.graph)
            for sweep in cut
            if (sweep.extent is None) is whole
            for x in sweep.pieces
        )
        for whole in (True, False)
    )
    is_bound = of_rows > _LONG_FOR_A_ROW and of_elements in _THINNED
    return is_bound and sum(x.extent is not None for x in places) == 1


def _in_parts(kernel: RowKernel, extent: int, width: int) -> RowBlock:
    """A thread has elements of one row alone."""
    count = _per_thread(kernel)
    # The vectors of two threads are the least that memory hands over.
    lanes = max(width // (4 * count), 1) if _thins_out(kernel) else max(width // count, 2)
    threads = min(max(lanes, 256 if kernel.totals else 128), _MOST_THREADS)
    columns = Columns(width, lanes * min(vector_of(kernel), count), lanes)
    return RowBlock(threads // lanes, threads, {extent: columns}, frozenset(), 1)


def row_block(kernel: RowKernel, lengths: Mapping[int, int], across: bool) -> RowBlock:
    """`lengths` has each extent that is used. `across` says that a row's elements lie far apart."""
    count, vector = _per_thread(kernel), vector_of(kernel)
    scans = any(sweep.scans for sweep in sweeps(kernel).sweeps)
    least = _ROWS_ACROSS if across else 1
    fitting = count * _MOST_THREADS // least
    looped = {e for e, length in lengths.items() if length > fitting}
    if not looped and can_be_parted(kernel, across):
        ((extent, length),) = lengths.items()
        if length % vector == 0 and length > 2 * vector:
            return _in_parts(kernel, extent, power_of_two(length))
    if looped and (across or scans):
        count = min(count, 16)
    chunk = count * (_MOST_THREADS // 2) // least
    if looped and not across and _thins_out(kernel):
        count *= 2
    cols = {e: chunk if e in looped else power_of_two(n) for e, n in lengths.items()}
    chunks = max((-(-lengths[e] // chunk) for e in looped), default=0)
    widest = max(cols.values(), default=1)
    threads = min(max(widest * least // count, 256 if kernel.totals else 128), _MOST_THREADS)
    rows = max(threads * count // widest, 1)
    if widest <= 32 * vector and not across:  # a thread holds the values of each of its rows
        most = max(count // 16, 1) if widest >= vector else 2
        rows = max(threads * min(count, most * min(widest, vector)) // widest, 1)
    # Totals have a say in `threads`, so they must have none in what follows.
    plain = min(max(widest * least // count, 128), _MOST_THREADS)
    columns = {}
    for e, width in cols.items():
        together = 1 if across or lengths[e] % vector else min(vector, width, count)
        lanes = min(plain * (vector if across else 1) // least, width // together)
        columns[e] = Columns(width, lanes * together, lanes)
    block = RowBlock(rows, threads, columns, frozenset(looped), 1)
    if chunks <= _MOST_CHUNKS or scans:
        return block
    segments = min(chunks // _CHUNKS_PER_SEGMENT, block.most_segments)
    return block._replace(looped=frozenset(lengths), segments=segments)
