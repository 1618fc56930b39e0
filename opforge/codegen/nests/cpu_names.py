"""What a CPU kernel calls its sizes, places and memory, and how it writes a loop."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import torch

from ...spec.axes.indices import Axis, Poly, key_of
from ...spec.graph import Node
from .cpu_plan import STRIP, TILE, Planned
from .homes import Home, word
from .loops import Level
from .memory import TRUE, Facts
from .narrowing import SMALL
from .statements import Statement


class Access(NamedTuple):
    pointer: str
    dtype: torch.dtype
    address: Poly
    valid: Node = TRUE


def braced(head: str, lines: Iterable[str]) -> list[str]:
    return [f"{head} {{".lstrip(), *("  " + line for line in lines), "}"]


def written(index: Poly, name: Callable[[Node], str]) -> str:
    terms = [
        " * ".join([*map(name, atoms), *([f"{factor}ll"] if factor != 1 or not atoms else [])])
        for atoms, factor in sorted(index.terms.items(), key=lambda t: [*map(key_of, t[0])])
    ]
    return f"({' + '.join(terms)})" if len(terms) > 1 else "".join(terms) or "0"


class CpuNames:
    def __init__(self, planned: Planned, stored: Iterable[Home], facts: Facts) -> None:
        assert planned.nesting is not None
        self.nesting, self.homes, self.facts = planned.nesting, planned.homes, facts
        self.stored, self.grid = set(stored), planned.kernel.grid
        self.sizes: dict[Node, str] = {}
        self.pointers: dict[Home | int, str] = {}
        self.numbers: dict[int, str] = {}
        self.declared: list[str] = []
        """What a thread keeps from one task to the next."""
        self.near: dict[Statement, Home] = {}
        """A float32 sum of the last few terms, or a scan's state."""
        self._serial = itertools.count()

    def is_small(self, size: Node) -> bool:
        is_planned = size.op == "size" and size.attr[0] in ("padded", "strip", "variable")
        return not is_planned and self.facts.below(size, SMALL)

    def place(self, axis: Axis) -> str:
        return f"i{self.rank(axis)}" if axis in self.nesting.order else f"j{axis.rank}"

    def rank(self, axis: Axis) -> int:
        return self.nesting.order.index(axis)

    def atom(self, x: Node) -> str:
        """A size or a position."""
        if x.op == "position":
            return self.place(x.attr)
        if x.attr[0] == "variable":
            return x.attr[1]
        return self.sizes.setdefault(x, f"s{len(self.sizes)}")

    def text(self, index: Poly | Node | None) -> str:
        """For an index that reads no data."""
        return written(Poly.of(0 if index is None else index), self.atom)

    def pointer(self, target: Home | int) -> str:
        return self.pointers.setdefault(target, f"m{len(self.pointers)}")

    def number(self, slot: int) -> str:
        return self.numbers.setdefault(slot, f"call.numbers[{len(self.numbers)}]")

    def fresh(self) -> str:
        return f"t{next(self._serial)}"

    def access(self, home: Home, indices: dict[Axis, Poly] | None = None) -> Access:
        return Access(self.pointer(home), home.dtype, home.address(indices))

    def own(self, s: Statement) -> Access:
        """Where its value goes, in this task's share."""
        home, share = self.homes[s.node], Poly()
        for axis in home.shared_by:
            share = share * word("parts", axis) + word("variable", f"part{self.rank(axis)}")
        return self.access(home)._replace(address=home.address() + share * home.share)

    def span(self, axis: Axis, bound: Sequence[Level]) -> str:
        """The places of an axis that are this task's, within the loops `bound`."""
        if Level(axis, "blocks") in bound:
            return f"block{self.rank(axis)}"
        if axis in self.grid and not axis == self.nesting.blocked == self.nesting.rows:
            return f"box{self.rank(axis)}"
        return f"Span{{0, {self.text(axis.size)}}}"

    def looped(
        self, level: Level, bound: Sequence[Level], lines: list[str], reverse: bool = False
    ) -> list[str]:
        axis, nesting = level.axis, self.nesting
        at, span = self.place(axis), self.span(axis, bound)
        if level.mode != "blocks" and reverse:
            return braced(f"for (i64 {at} = {span}.high - 1; {at} >= {span}.low; --{at})", lines)
        if level.mode != "blocks":
            return braced(f"for (i64 {at} = {span}.low; {at} < {span}.high; ++{at})", lines)
        k = self.rank(axis)
        if axis == nesting.tiled:
            block = f"const Span block{k} = runs.spans[run];"
            return braced("for (i64 run = 0; run < runs.count; ++run)", [block, *lines])
        first, step, width = f"{span}.low", str(STRIP), STRIP
        if axis == nesting.rows:  # tasks take turns, since under a mask some blocks have more work
            first, step, width = "0", str(TILE), TILE
            if axis in self.grid:
                first, step = f"part{k} * {TILE}", f"{self.text(word('parts', axis))} * {TILE}"
        block = f"const Span block{k} = {{start{k}, least(start{k} + {width}, {span}.high)}};"
        head = f"for (i64 start{k} = {first}; start{k} < {span}.high; start{k} += {step})"
        return braced(head, [block, *lines])

    def over_rest(
        self,
        axes: Sequence[Axis],
        last: Axis | None,
        bound: Sequence[Level],
        line: Callable[[str], str],
    ) -> list[str]:
        """`line(count)` for each run along `last`, at the places that `bound` leaves open."""
        open_ = [a for a in axes if Level(a) not in bound and Level(a, "within") not in bound]
        levels = [Level(axis) for axis in open_ if axis != last]
        rows = self.nesting.blocked
        if rows in open_ and rows == self.nesting.rows and Level(rows, "blocks") not in bound:
            levels.insert(0, Level(rows, "blocks"))
        lines = [line("1")]
        if last is not None and last in open_:
            span = self.span(last, [*bound, *levels])
            start = f"const i64 {self.place(last)} = {span}.low;"
            lines = braced("", [start, line(f"{span}.high - {span}.low")])
        for k in reversed(range(len(levels))):
            lines = self.looped(levels[k], [*bound, *levels[:k]], lines)
        return lines
