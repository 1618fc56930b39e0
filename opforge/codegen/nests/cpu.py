"""One kernel of a program over axes as C++, on what `templates/nest.h` has."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import torch

from ...spec.axes.indices import INDEX, Axis, Poly
from ...spec.graph import Graph, Node, walk
from .. import externs
from ..cpu import type_of
from .cpu_plan import STRIP, TILE, Planned, dims_inside, is_float_sum, kept_axes
from .cpu_statements import Writing, identity_of
from .cpu_values import Access, CpuValues
from .grouping import fetched
from .homes import Dimension, Home, word
from .loops import ForLoop, Level, descend
from .memory import Facts
from .narrowing import SMALL
from .statements import Statement

GRANULE = 128
"""An innermost axis is shared out in multiples of this, which keeps the terms of a sum in lanes."""
_BETWEEN_FLUSHES = 16
_BOUNDED = {"add": "+", "sub": "-", "mul": "*", "lt": "<", "le": "<=", "eq": "==", "ne": "!="}
_STORED = {torch.float32: "kF32", torch.float64: "kF64"}


@dataclass(frozen=True, eq=False)
class CpuSource:
    text: str
    sizes: list[Node]
    """What it reads from its words."""
    pointers: list[Home | int]
    """A stored value's home, or a slot."""
    numbers: list[int]
    scratch: list[Home]
    """Each has a size among `sizes` for its offset."""
    granules: dict[Axis, int]
    """The axes of its grid, each with what it is shared out in multiples of."""


def indented(lines: Iterable[str]) -> list[str]:
    return ["  " + line for line in lines]


def braced(head: str, lines: Iterable[str]) -> list[str]:
    return [f"{head} {{".lstrip(), *indented(lines), "}"]


class CpuWriter:
    def __init__(self, planned: Planned, stored: Iterable[Home], facts: Facts) -> None:
        assert planned.nesting is not None
        self.nesting, self.homes, self.hidden = planned.nesting, planned.homes, planned.hidden
        self.stored, self.grid = set(stored), planned.kernel.grid
        self.is_small = lambda size: not _is_planned(size) and facts.below(size, SMALL)
        self._sizes: dict[Node, str] = {}
        self._pointers: dict[Home | int, str] = {}
        self._numbers: dict[int, str] = {}
        self._serial = itertools.count()
        self.declared: list[str] = []
        """What a thread keeps from one task to the next."""
        self.near: dict[Statement, Home] = {}
        """A float32 sum of the last few terms, or a scan's state."""

    def size(self, atom: Node) -> str:
        if atom.attr[0] == "variable":
            return atom.attr[1]
        return self._sizes.setdefault(atom, f"s{len(self._sizes)}")

    def place(self, axis: Axis) -> str:
        order = self.nesting.order
        return f"i{order.index(axis)}" if axis in order else f"j{axis.rank}"

    def pointer(self, target: Home | int) -> str:
        return self._pointers.setdefault(target, f"m{len(self._pointers)}")

    def number(self, slot: int) -> str:
        return self._numbers.setdefault(slot, f"call.numbers[{len(self._numbers)}]")

    def shares(self, home: Home) -> str:
        return self.text(word("shares", home))

    def fresh(self) -> str:
        return f"t{next(self._serial)}"

    def text(self, index: Poly | Node) -> str:
        """For an index that reads no data."""
        return CpuValues(self, None, ()).scalar(Poly.of(index))

    def own(self, s: Statement) -> Access:
        """Where its value goes, in this task's share."""
        home, share = self.homes[s.node], Poly()
        for axis in home.shared_by:
            share = share * word("parts", axis) + word(
                "variable", f"part{self.nesting.order.index(axis)}"
            )
        return Access(self.pointer(home), home.dtype, home.address() + share * home.share)

    def span(self, axis: Axis, bound: Sequence[Level]) -> str:
        """The places of an axis that are this task's, within the loops `bound`."""
        if Level(axis, "blocks") in bound:
            return f"block{self.nesting.order.index(axis)}"
        if axis in self.grid and not axis == self.nesting.blocked == self.nesting.rows:
            return f"box{self.nesting.order.index(axis)}"
        return f"Span{{0, {self.text(axis.size)}}}"

    def looped(
        self, level: Level, bound: Sequence[Level], lines: list[str], reverse: bool = False
    ) -> list[str]:
        axis, nesting = level.axis, self.nesting
        at, span = self.place(axis), self.span(axis, bound)
        if level.mode != "blocks":
            ends = (
                (f"{span}.high - 1", f">= {span}.low", "--")
                if reverse
                else (f"{span}.low", f"< {span}.high", "++")
            )
            return braced(f"for (i64 {at} = {ends[0]}; {at} {ends[1]}; {ends[2]}{at})", lines)
        k = nesting.order.index(axis)
        if axis == nesting.tiled:
            return braced(
                "for (i64 run = 0; run < runs.count; ++run)",
                [f"const Span block{k} = runs.spans[run];", *lines],
            )
        first, step, width = f"{span}.low", str(STRIP), STRIP
        if axis == nesting.rows:  # tasks take turns, since under a mask some blocks have more work
            first, step, width = "0", str(TILE), TILE
            if axis in self.grid:
                first, step = f"part{k} * {TILE}", f"{self.text(word('parts', axis))} * {TILE}"
        block = f"const Span block{k} = {{start{k}, least(start{k} + {width}, {span}.high)}};"
        return braced(
            f"for (i64 start{k} = {first}; start{k} < {span}.high; start{k} += {step})",
            [block, *lines],
        )

    def over_rest(
        self,
        axes: Sequence[Axis],
        last: Axis | None,
        bound: Sequence[Level],
        line: Callable[[str], str],
    ) -> list[str]:
        """`line(count)` for each run along `last`, at all places of `axes` that `bound` leaves open."""
        open_ = [a for a in axes if Level(a) not in bound and Level(a, "within") not in bound]
        levels = [Level(axis) for axis in open_ if axis != last]
        rows = self.nesting.blocked
        if rows in open_ and rows == self.nesting.rows and Level(rows, "blocks") not in bound:
            levels.insert(0, Level(rows, "blocks"))
        lines = [line("1")]
        if last is not None and last in open_:
            span = self.span(last, [*bound, *levels])
            lines = braced(
                "",
                [f"const i64 {self.place(last)} = {span}.low;", line(f"{span}.high - {span}.low")],
            )
        for k in reversed(range(len(levels))):
            lines = self.looped(levels[k], [*bound, *levels[:k]], lines)
        return lines

    def filled(
        self, at: Access, home: Home, axes: Sequence[Axis], bound: Sequence[Level], value: str
    ) -> list[str]:
        last, kind = home.dims[-1].axis if home.dims else None, type_of(home.dtype)
        lines = []
        for offset, start in [(Poly(), value), (home.errors, "0")][: 1 + home.has_errors]:
            place = f"{at.pointer}, {self.text(at.address + offset)}"
            lines += self.over_rest(
                axes, last, bound, f"fill<{kind}>({place}, {{}}, {start});".format
            )
        return lines

    def started(self, s: Statement, bound: Sequence[Level]) -> list[str]:
        """What comes before the outermost loop that a sum or a scan runs along."""
        axes, lines = kept_axes(self.nesting, s), []
        if s.over:
            home = self.homes[s.node]
            lines += self.filled(self.own(s), home, axes, bound, identity_of(s, home.dtype))
        return lines

    def opened(self, s: Statement, outer: Sequence[ForLoop]) -> list[str]:
        """What comes before the innermost such loop, if vectors run along another axis."""
        nesting, path = self.nesting, self.nesting.paths[s]
        inside = [loop.level for loop in path[len(outer) + 1 :]]
        axes = [
            axis for axis in kept_axes(nesting, s) if any(level.axis == axis for level in inside)
        ]
        dims, bound = dims_inside(nesting, axes, outer), [loop.level for loop in outer]
        if s.kind == "recur":
            is_wide = s.node.dtype.is_floating_point and s.terms[0].value == 1
            dtype, is_paired = torch.float64 if is_wide else s.node.dtype, len(s.terms) == 4
            self.near[s] = home = Home(dtype, tuple(dims), has_errors=is_paired)
        elif s.node.dtype is torch.float32 and is_float_sum(s) and s.kind != "scatter" and inside:
            if not path[-1].is_leaf or set(inside[:-1]) & set(nesting.spine):
                return []
            self.near[s] = home = Home(torch.float32, tuple(dims))
        else:
            return []
        at = Access(self.pointer(home), home.dtype, home.address())
        return self.filled(at, home, axes, bound, identity_of(s, home.dtype))

    def flushed(self, s: Statement, bound: Sequence[Level]) -> list[str]:
        near, far = self.near[s], self.own(s)
        places = f"{far.pointer}, {self.text(far.address)}, {self.pointer(near)}, {self.text(near.address())}"
        axes = [dim.axis for dim in near.dims]
        return self.over_rest(axes, axes[-1], bound, f"flush({places}, {{}});".format)

    def body(self, items: Sequence[ForLoop | Statement], outer: tuple[ForLoop, ...]) -> list[str]:
        bound, lines = [loop.level for loop in outer], []
        tiled = self.nesting.tiled
        if any(isinstance(item, ForLoop) and item.level == (tiled, "blocks") for item in items):
            lines += self.runs(items, bound)
        for kind, group in itertools.groupby(
            items, lambda item: getattr(item, "kind", "") in ("", "dot")
        ):
            if not kind:
                lines += braced("", Writing(self, list(group), None).scalars())  # type: ignore[arg-type]
            for item in group if kind else ():
                lines += (
                    self.loop(item, outer)
                    if isinstance(item, ForLoop)
                    else self.product(item, bound)
                )
        return lines

    def loop(self, loop: ForLoop, outer: tuple[ForLoop, ...]) -> list[str]:
        axis, bound = loop.level.axis, [other.level for other in outer]
        before, sums = [], []
        for s, path in descend([loop], outer):
            along = [other for other in path if other.level.axis in s.over | s.ordered_axes]
            before += self.started(s, bound) if along[:1] == [loop] else []
            if along[-1:] == [loop] and not (loop.is_leaf and Writing.runs_in_lanes(loop)):
                before += self.opened(s, outer)
                sums += [s] if s in self.near and s.kind != "recur" else []
        segment = next(
            (s.node for s, _ in descend([loop]) if s.kind == "segment" and axis in s.over), None
        )
        if loop.is_leaf and Writing.runs_in_lanes(loop):
            return [
                *before,
                *braced("", Writing(self, loop.body, axis).vectors(self.span(axis, bound), loop)),
            ]  # type: ignore[arg-type]
        lines, after = self.body(loop.body, (*outer, loop)), []
        if sums:
            counter, name = self.fresh(), self.fresh()
            flushes = [line for s in sums for line in self.flushed(s, bound)]
            before += [f"i64 {counter} = 0;", *braced(f"const auto {name} = [&]", flushes), ";"]
            lines += [f"if (++{counter} % {_BETWEEN_FLUSHES} == 0) {name}();"]
            after = [f"if ({counter} % {_BETWEEN_FLUSHES}) {name}();"]
        if segment is not None:
            return [*before, *self.listed(segment, lines), *after]
        return [*before, *self.looped(loop.level, bound, lines, bool(loop.reverse)), *after]

    def listed(self, segment: Node, lines: list[str]) -> list[str]:
        """A loop over the positions of the terms that have this key."""
        _, key, order = segment.args
        starts, at = f"((const i64*){self.pointer(self.homes[order])})", self.fresh()
        first = self.text(key)
        place = f"const i64 {self.place(segment.attr.over[0])} = {starts}[{self.text(order.args[1])} + 2 + {at}];"
        return braced(
            f"for (i64 {at} = {starts}[{first}], end = {starts}[{first} + 1]; {at} < end; ++{at})",
            [place, *lines],
        )

    def product(self, s: Statement, bound: Sequence[Level]) -> list[str]:
        (m, n, k, *_), (a, b), dtype = s.node.attr, s.node.args, s.node.dtype
        spans = {axis: self.span(axis, bound) for axis in (m, n, k)}
        lines = [f"const i64 {self.place(axis)} = {span}.low;" for axis, span in spans.items()]

        def grid(at: Access, *axes: Axis) -> str:
            steps = [self.text(at.address.step(axis) or Poly()) for axis in axes]
            return ", ".join(
                [f"{at.pointer} + ({self.text(at.address)}) * {at.dtype.itemsize}", *steps]
            )

        def source(x: Node) -> Access:
            if x in self.homes:
                return CpuValues(self, None, ()).access(self.homes[x])
            found = fetched(x)
            assert found is not None
            return Access(self.pointer(found.attr), found.dtype, Poly.of(found.args[0]))

        right = f"{{{grid(source(b), k)}, {TILE}}}"
        if all(t.node is not b for t in self.nesting.statements):
            pitch, name = word("pitch", n.size), self.fresh()
            home = Home(dtype, (Dimension(k, pitch * k.size * word("tiles", n.size)),))
            tiles = f"{self.text(pitch)}, {self.text(pitch * k.size)}"
            whole = source(b)._replace(
                address=source(b).address.replaced({k.position: Poly(), n.position: Poly()})
            )
            steps = ", ".join(self.text(source(b).address.step(axis) or Poly()) for axis in (k, n))
            kind = _STORED.get(whole.dtype, "kFloat16" if b.op == "widen" else "kBFloat16")
            self.declared.append(f"Packed {name};")
            lines.append(
                f"{name}.need(library, {{{self.pointer(home)}, {tiles}}}, {{{grid(whole)}, {steps}}}, "
                f"Stored::{kind}, {spans[k]}, {spans[n]}, {int(Level(k, 'blocks') in bound)});"
            )
            first = f"{self.place(n)} / {TILE} * {self.text(pitch * k.size)} + {self.text(pitch * k.position)}"
            right = f"{{{self.pointer(home)} + ({first}) * {dtype.itemsize}, {tiles}}}"
        counts = ", ".join(f"{spans[axis]}.high - {spans[axis]}.low" for axis in (m, n, k))
        adds = any(level.axis in s.over for level in bound)
        factors = f"{{{grid(source(a), m, k)}}}, {right}, {grid(self.own(s), m)}"
        lines.append(
            f"library.multiply[{int(dtype is torch.float64)}]({{{factors}, {counts}, {str(adds).lower()}}});"
        )
        return braced("", lines)

    def runs(self, items: Sequence[ForLoop | Statement], bound: Sequence[Level]) -> list[str]:
        """The columns that these rows see, after writing what results have in the others."""
        nesting, lines, tests = self.nesting, [], []
        rows, columns = nesting.rows, nesting.tiled
        assert rows is not None and columns is not None
        for s, _ in descend(items):
            if s.store and s in self.hidden.stored:
                values = CpuValues(self, None, ())
                at, step = s.store.address, self.text(s.store.address.step(columns) or Poly())
                text = f"fill_stepped({self.pointer(s.store.slot)}, {self.text(at)}, {step}, {{}}, {values.uniform(self.hidden.stored[s])}[0]);"
                lines += self.over_rest(s.store.axes, columns, bound, text.format)
        for condition in self.hidden.conditions:
            tests += braced("", self.hides(condition, bound))
        memory = self.pointer(
            Home(INDEX, (Dimension(columns, word("tiles", columns.size) * 2 + 2),))
        )
        head = f"const Runs runs({memory}, {self.text(columns.size)}, [&](i64 low, i64 high)"
        return [*lines, *braced(head, [*tests, "return false;"]), ");"]

    def hides(self, condition: Node, bound: Sequence[Level]) -> list[str]:
        """Returns true if it holds in a whole tile: by bounds, or else by trying each pair."""
        rows, columns = self.nesting.rows, self.nesting.tiled
        assert rows is not None and columns is not None
        held = {n for n, home in self.homes.items() if home in self.stored}
        tile = {columns: "low, high - 1"}
        if Level(rows, "blocks") in bound:
            tile[rows] = "{0}.low, {0}.high - 1".format(self.span(rows, bound))
        values, texts = CpuValues(self, None, held), dict[Node, str]()
        is_exact = True
        for n in walk(
            [condition],
            lambda n: n.args if n.axes & set(tile) and _has_bounds(n) and n not in held else (),
        ):
            args = [texts.get(x, "") for x in n.args]
            if not n.axes & set(tile):
                text = f"Bounds({values.uniform(n)}[0]{' != 0' * (n.dtype is torch.bool)})"
            elif n.op == "position":
                text = f"Bounds({tile[n.attr]})"
            elif not _has_bounds(n) or n in held:
                text, is_exact = (
                    "Bounds(0, 1)" if n.dtype is torch.bool else "Bounds::open()",
                    False,
                )
            else:
                text = _bounded(n, args)
            texts[n] = values.named(text, values.before)
        lines = [*values.before, f"if ({texts[condition]}.low) return true;"]
        if is_exact:
            return lines
        each = Writing(self, [], columns, held).any_lane(~condition, "Span{low, high}")
        if rows in tile and rows in condition.axes:
            each = self.looped(Level(rows, "within"), bound, each)
        return [
            *lines,
            *braced(f"if ({texts[condition]}.high && [&]", [*each, "return true;"]),
            "()) return true;",
        ]

    def source(self) -> CpuSource:
        nesting, order = self.nesting, self.nesting.order
        lines = self.body(nesting.body, ())
        leaves = {
            path[-1].level.axis for path in nesting.paths.values() if path and path[-1].is_leaf
        }
        granules = {a: GRANULE if a in leaves else 1 for a in order if a in self.grid}
        if nesting.blocked in granules:
            granules[nesting.blocked] = TILE if nesting.blocked == nesting.rows else 32  # type: ignore[index]
        boxes = ["i64 rest = task;"]
        for axis, granule in reversed(granules.items()):
            k, parts = order.index(axis), self.text(word("parts", axis))
            ends = (
                f"cut({self.text(axis.size)}, part{k}{more}, {parts}, {granule})"
                for more in ("", " + 1")
            )
            boxes += [
                f"const i64 part{k} = rest % {parts};",
                f"rest /= {parts};",
                f"const Span box{k} = {{{', '.join(ends)}}};",
            ]
        scratch = [
            home for home in self._pointers if isinstance(home, Home) and home not in self.stored
        ]
        given = [target for target in self._pointers if target not in scratch]
        head = [f"char* const {self._pointers[x]} = call.data[{k}];" for k, x in enumerate(given)]
        head += [
            f"char* const {self._pointers[x]} = scratch + {self.text(word('offset', k))};"
            for k, x in enumerate(scratch)
        ]
        head[:0] = [
            f"const i64 {name} = call.words.sizes[{k}];"
            for k, name in enumerate(self._sizes.values())
        ]
        if any(s.kind == "dot" for s in nesting.statements):
            head.append("const Library& library = *call.words.library();")
        tasks = braced("for (i64 task; (task = call.next()) < call.words.tasks;)", [*boxes, *lines])
        work = braced(
            "const auto work = [](Call& call, char* scratch)", [*head, *self.declared, *tasks]
        )
        entry = 'extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, const Number* numbers)'
        function = braced(entry, [*work, ";", "return Call{*words, data, numbers, work}.run();"])
        terms = Graph((), tuple(x for s in nesting.statements for x in s.terms), ())
        text = "\n".join(['#include "nest.h"', "namespace opforge {", *function, "}", ""])
        return CpuSource(
            externs.declarations(terms) + text,
            [*self._sizes],
            given,
            [*self._numbers],
            scratch,
            granules,
        )


def _is_planned(size: Node) -> bool:
    """Whether it is a stride, or the like: only what a formula computes with is kept small."""
    return size.op == "size" and (
        size.attr[0] in ("padded", "variable") or (size.attr[0] == "dim" and size.attr[1] < 0)
    )


def _has_bounds(n: Node) -> bool:
    is_whole = all(x.dtype in (INDEX, torch.bool) for x in (n, *n.args))
    on_bools = n.op in ("and", "or", "not") and n.dtype is torch.bool
    return is_whole and (
        on_bools or n.op in (*_BOUNDED, "neg", "where", "lesser", "greater", "quotient")
    )


def _bounded(n: Node, args: Sequence[str]) -> str:
    if n.op in ("neg", "not"):
        return f"{'-' if n.op == 'neg' else '~'}{args[0]}"
    sign = {"and": "&", "or": "|", **_BOUNDED}.get(n.op)
    return (
        f"{args[0]} {sign} {args[1]}"
        if sign
        else f"{'select' if n.op == 'where' else n.op}({', '.join(args)})"
    )
