"""The loops of a Triton kernel over axes."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ...spec.axes.indices import INDEX, Axis, Poly
from ...spec.graph import Node
from ..triton_dialect import Triton
from .homes import Home, word
from .triton_plan import Tiled
from .triton_values import Cursor, Scope, TritonValues

_TRITON = Triton()


def indented(lines: Sequence[str]) -> list[str]:
    return ["    " + line for line in lines]


class BlockRange(NamedTuple):
    """The blocks of an axis that a mask leaves."""

    axis: Axis
    first: str
    trips: str


class TritonLoops:
    values: TritonValues

    def __init__(self, tiled: Tiled, homes: dict[Node, Home]) -> None:
        self.tiled, self.homes = tiled, homes
        self.root = Scope(None)
        self.turn = ""
        """The counter of the loop that was opened last."""

    def full(self, axes: Collection[Axis], value: Node, scope: Scope) -> str:
        text = _TRITON.constant(value, uniform=True)
        return self.values.named(
            f"tl.broadcast_to({text}, {self.values.shape(axes)})"
            if self.values.dims(axes)
            else text,
            scope,
        )

    def trips(self, axis: Axis) -> str:
        size, block = self.values.size(axis.size), self.tiled.blocks.get(axis, 1)
        return size if block == 1 else f"(({size} + {block - 1}) // {block})"

    def bind(
        self, axes: Sequence[Axis], turn: str, scope: Scope, stretch: BlockRange | None = None
    ) -> str:
        """Take a place along each axis from a flat count. Gives what is left of that."""
        values = self.values
        for axis in reversed(axes):
            (first, trips), block = self.blocks_of(axis, stretch), self.tiled.blocks.get(axis, 1)
            self.start(axis, values.named(f"({first} + {turn} % {trips}) * {block}", scope), scope)
            turn = values.named(f"{turn} // {trips}", scope)
        return turn

    def blocks_of(self, axis: Axis, stretch: BlockRange | None) -> tuple[str, str]:
        """The first block that a loop takes, and how many."""
        return stretch[1:] if stretch and stretch.axis == axis else ("zero", self.trips(axis))

    def stretch(self, axis: Axis, other: Axis, gaps: Sequence[Poly], scope: Scope) -> BlockRange:
        """The blocks of `axis` in which no gap is negative for all of the block of `other`. There
        is at least one, so that a softmax of none is NaN."""
        values, block, trips = self.values, self.tiled.blocks[axis], self.trips(axis)
        low, high = "zero", f"zero + {values.size(axis.size)}"
        for gap in gaps:
            slope = (gap.step(other) or Poly()).value or 0
            rest = gap.replaced({axis.position: Poly(), other.position: Poly()})
            rest += max(slope, 0) * (self.tiled.blocks[other] - 1)
            reach = f"({slope} * {scope.place(other).start} + {values.size(rest)})"
            if gap.step(axis) == 1:
                low = f"tl.maximum({low}, -{reach})"
            else:
                high = f"tl.minimum({high}, {reach} + 1)"
        first = values.named(f"tl.maximum(tl.minimum({low} // {block}, {trips} - 1), 0)", scope)
        count = f"tl.maximum(({high} + {block - 1}) // {block} - {first}, 1)"
        return BlockRange(axis, first, values.named(f"tl.minimum({count}, {trips})", scope))

    def start(self, axis: Axis, start: str, scope: Scope, end: str | None = None) -> None:
        values, place = self.values, Cursor(start)
        if axis in self.tiled.blocks:
            end, block = end or values.size(axis.size), self.tiled.blocks[axis]
            left = f"tl.minimum({end} - {start}, {block}).to(tl.int32)"
            place.live = values.named(f"{values.lanes(axis, [axis])} < {left}", scope)
        scope.places[axis] = place

    @contextmanager
    def loop(
        self,
        axes: Sequence[Axis],
        outer: Scope,
        *,
        is_split: bool = False,
        reverse: bool = False,
        stretch: BlockRange | None = None,
    ) -> Iterator[Scope]:
        """One loop over all blocks of `axes`. Its `turn` counts them."""
        if not axes:
            yield outer
            return
        values, scope = self.values, Scope(outer)
        trips = (self.blocks_of(axis, stretch)[1] for axis in axes)
        count = values.named(f"zero + {' * '.join(trips)}", outer)
        self.turn = turn = values.named("zero", outer) + "_turn"
        own = f"({count} - 1 - {turn})" if reverse else f"(zero + {turn})"
        if len(axes) == 1:
            first, block = self.blocks_of(axes[0], stretch)[0], self.tiled.blocks.get(axes[0], 1)
            self.start(axes[0], values.named(f"({first} + {own}) * {block}", scope), scope)
        else:
            self.bind(axes, own, scope, stretch)
        yield scope
        steps = (
            f"share, {count}, {values.size(word('shares', None))}" if is_split else f"zero, {count}"
        )
        plane, over = self.tiled.kernel.plane, f"range({steps})"
        # Where each turn loads both factors of a product, three turns' would not fit shared memory.
        if plane and len(set(axes) & set(plane)) != 1:
            over = f"tl.range({steps}, num_stages=2)"
        outer.lines += [f"for {turn} in {over}:", *indented(scope.lines)]

    @contextmanager
    def listed(self, segment: Node, outer: Scope) -> Iterator[Scope]:
        """A loop over the positions of the terms that have this key."""
        (_, key, order), (axis,), values, scope = (
            segment.args,
            segment.attr.over,
            self.values,
            Scope(outer),
        )
        starts = values.pointer(self.homes[order], INDEX)
        first, end = (
            values.named(values.load(starts, Poly.of(key) + k, (), outer), outer) for k in (0, 1)
        )
        self.start(axis, f"(zero + {first}_at)", scope, end)
        place, positions = (
            scope.places[axis],
            f"{starts} + {values.size(order.args[1])} + 2 + {first}_at",
        )
        if place.live:
            positions += f" + {values.lanes(axis, [axis])}, {place.live}, 0"
        place.listed = values.named(f"tl.load({positions})", scope)
        yield scope
        outer.lines += [
            f"for {first}_at in range({first}, {end}, {self.tiled.blocks.get(axis, 1)}):",
            *indented(scope.lines),
        ]
