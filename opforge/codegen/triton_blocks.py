"""How many elements a program takes, and in what shape: a rule, so that no call autotunes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..spec.tape import max, min, pinned

VECTOR_BYTES = 16

_LINE_BYTES = 128
_BRIEF, _LIGHT = 16, 48  # instructions per element
_INSTRUCTIONS_PER_THREAD = 1200  # past this, the elements of a thread crowd its registers
_TOLERATED_PADDING = 1.15


class Size(NamedTuple):
    per_thread: int
    threads: int

    @property
    def area(self) -> int:
        return self.per_thread * self.threads


def power_of_two(n: int) -> int:
    """The least one that is not below n."""
    return 1 << (max(n, 1) - 1).bit_length()


def size_by_rule(itemsizes: Sequence[int], weight: int, kind: str, sums: int) -> Size:
    """`itemsizes` are those of the operands that move, and `weight` is instructions per element.

    A thread takes one full vector of the narrowest operand. A light kernel takes two of the
    widest, since it needs more loads in flight to fill the bus. A heavy one is bound by
    arithmetic, so it gives up vectors for registers.
    """
    narrowest, widest = min(itemsizes), max(itemsizes)
    count = min(VECTOR_BYTES // narrowest, 4 * VECTOR_BYTES // widest)
    if weight <= _LIGHT and len(itemsizes) <= 4:
        count = max(count, min(2 * VECTOR_BYTES // widest, 8))
    if weight > _BRIEF and widest <= 2 and not sums:  # so that finding its place counts for less
        count = 32 if kind == "rows" else 16
    if sums:  # each element in flight holds a 64-bit total per sum
        count = min(count, max(16 // power_of_two(sums), 2))
    if len(itemsizes) > 12:
        count = min(count, VECTOR_BYTES // widest, 4)
    while count > 1 and count * weight > _INSTRUCTIONS_PER_THREAD:
        count //= 2
    # A tile must span whole cache lines in both directions.
    return Size(count, 256 if kind == "tiled" else 128)


def shape(area: int, cols: int, rows: int, itemsize: int, preferred: int) -> tuple[int, int]:
    """Rows and columns of a block: the nearest to `preferred` columns that wastes few lanes."""

    def padded(width: int) -> int:
        return -(-cols // width) * -(-rows // (area // width))

    least = pinned(min(power_of_two(cols), _LINE_BYTES // itemsize, preferred, area))
    widths = [1 << bits for bits in range(least.bit_length() - 1, area.bit_length())]
    limit = min(map(padded, widths)) * _TOLERATED_PADDING
    widths.sort(key=lambda width: abs(width.bit_length() - preferred.bit_length()))
    width = next(width for width in widths if padded(width) <= limit)
    return area // width, width
