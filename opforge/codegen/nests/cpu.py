"""One kernel of a program over axes as C++, on what `templates/nest.h` has."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ...spec.axes.indices import Axis, Poly
from ...spec.graph import Graph, Node
from .. import externs
from ..cpu import type_of
from . import cpu_tiles
from .cpu_names import Access, CpuNames, braced
from .cpu_plan import TILE, Planned, dims_inside, is_float_sum, kept_axes
from .cpu_statements import Writing, identity_of, is_max, runs_in_lanes
from .cpu_values import CpuValues
from .homes import Home, spaced, word
from .loops import ForLoop, Level, descend
from .memory import Facts
from .statements import Statement

_GRANULE = 128
"""An innermost axis is shared out in multiples of this, which keeps the terms of a sum in lanes."""
_BETWEEN_FLUSHES = 32
_AHEAD = 12
"""How many listed terms before its turn each is asked for."""
_MANY_READS = 16
"""A loop with more has too few registers for their addresses, unless its length is compiled in."""
_ENTRY = (
    'extern "C" int OPFORGE_ENTRY(const Call::Words* words, char* const* data, '
    "const Number* numbers)"
)


@dataclass(frozen=True, eq=False)
class CpuSource:
    text: str
    sizes: list[Node]
    """What it reads from its words."""
    pointers: list[Home | int]
    """A stored value's home, or a slot."""
    numbers: list[int]
    scratch: list[Home]
    """They lie end to end. An "offset" among `sizes` says where one starts."""
    granules: dict[Axis, int]
    """The axes of its grid, each with what it is shared out in multiples of."""


class CpuWriter(CpuNames):
    def __init__(self, planned: Planned, stored: Iterable[Home], facts: Facts) -> None:
        super().__init__(planned, stored, facts)
        self.hidden = planned.hidden

    def filled(self, s: Statement, at: Access, home: Home, bound: Sequence[Level]) -> list[str]:
        axes, lines = [dim.axis for dim in home.dims], []
        starts = [(Poly(), identity_of(s, home.dtype)), (home.errors, "0")]
        for offset, start in starts[: 1 + home.has_errors]:
            place = f"{at.pointer}, {self.text(at.address + offset)}"
            text = f"fill<{type_of(home.dtype)}>({place}, {{}}, {start});"
            lines += self.over_rest(axes, axes[-1] if axes else None, bound, text.format)
        return lines

    def opened(self, s: Statement, outer: Sequence[ForLoop]) -> list[str]:
        """What comes before the innermost loop that a sum or a scan runs along, if vectors run
        along another axis."""
        nesting, path = self.nesting, self.nesting.paths[s]
        inside = [loop.level for loop in path[len(outer) + 1 :]]
        axes = [a for a in kept_axes(nesting, s) if any(level.axis == a for level in inside)]
        dims = tuple(dims_inside(nesting, axes, outer))
        if s.kind == "recur":
            is_wide = s.node.dtype.is_floating_point and s.terms[0].value == 1
            dtype = torch.float64 if is_wide else s.node.dtype
            is_complex = len(s.terms) == 4  # the imaginary part then lies where errors would
            home = Home(dtype, dims, has_errors=is_complex or (is_wide and dtype is s.node.dtype))
        else:
            is_single = s.node.dtype is torch.float32 and is_float_sum(s) and s.kind != "scatter"
            is_small = inside and not set(inside[:-1]) & set(nesting.spine)
            if not (is_single and is_small and path[-1].is_leaf):
                return []
            home = Home(torch.float32, dims)
        self.near[s] = home
        return self.filled(s, self.access(home), home, [loop.level for loop in outer])

    def flushed(self, s: Statement, bound: Sequence[Level]) -> list[str]:
        axes = [dim.axis for dim in self.near[s].dims]
        ends = (self.own(s), self.access(self.near[s]))
        places = ", ".join(f"{at.pointer}, {self.text(at.address)}" for at in ends)
        return self.over_rest(axes, axes[-1], bound, f"flush({places}, {{}});".format)

    def body(self, items: Sequence[ForLoop | Statement], outer: tuple[ForLoop, ...]) -> list[str]:
        bound, lines, scalars = [loop.level for loop in outer], [], list[Statement]()
        if any(isinstance(x, ForLoop) and x.level == (self.nesting.tiled, "blocks") for x in items):
            lines += cpu_tiles.runs(self, self.hidden, [s for s, _ in descend(items)], bound)
        for item in (*items, None):
            if isinstance(item, Statement) and item.kind != "dot":
                scalars.append(item)
                continue
            lines += braced("", Writing(self, scalars, None).scalars()) if scalars else []
            scalars = []
            if isinstance(item, ForLoop):
                lines += self.loop(item, outer)
            elif item is not None:
                lines += cpu_tiles.product(self, item, bound)
        return lines

    def loop(self, loop: ForLoop, outer: tuple[ForLoop, ...]) -> list[str]:
        axis, bound = loop.level.axis, [other.level for other in outer]
        is_vector, inside = runs_in_lanes(loop), dict(descend([loop], outer))
        before, sums = [], []
        for s, path in inside.items():
            along = [other for other in path if other.level.axis in s.over | s.ordered_axes]
            is_assigned = is_vector and along == [loop] and s.kind != "scatter"
            if s.over and along[:1] == [loop] and not is_assigned:
                before += self.filled(s, self.own(s), self.homes[s.node], bound)
            if along[-1:] == [loop] and not is_vector:
                before += self.opened(s, outer)
                sums += [s] if s in self.near and s.kind != "recur" else []
        if is_vector:
            lines = Writing(self, list(inside), axis).vectors(self.span(axis, bound), loop)
            return [*before, *braced("", lines)]
        lines, after = self.body(loop.body, (*outer, loop)), []
        if sums:
            counter, name = self.fresh(), self.fresh()
            flushes = [line for s in sums for line in self.flushed(s, bound)]
            before += [f"i64 {counter} = 0;", *braced(f"const auto {name} = [&]", flushes), ";"]
            lines += [f"if (++{counter} % {_BETWEEN_FLUSHES} == 0) {name}();"]
            after = [f"if ({counter} % {_BETWEEN_FLUSHES}) {name}();"]
        for s in inside:
            if s.kind == "segment" and axis in s.over:
                return [
                    *before,
                    *self.listed(s.node, self.fetched_early(inside, bound), lines),
                    *after,
                ]
        return [*before, *self.looped(loop.level, bound, lines, bool(loop.reverse)), *after]

    def listed(self, segment: Node, early: list[str], lines: list[str]) -> list[str]:
        """A loop over the positions of the terms that have this key."""
        (_, key, order), at, axis = segment.args, self.fresh(), segment.attr.over[0]
        starts, first = f"((const i64*){self.pointer(self.homes[order])})", self.text(key)
        place = f"const i64 {self.place(axis)} = {starts}[{self.text(order.args[1])} + 2 + {{}}];"
        later = place.format(f"least({at} + {_AHEAD}, {self.text(axis.size)} - 1)")
        ends = f"{at} = {starts}[{first}], end = {starts}[{first} + 1]"
        body = [*braced("", [later, *early]), place.format(at), *lines]
        return braced(f"for (i64 {ends}; {at} < end; ++{at})", body)

    def fetched_early(self, inside: dict[Statement, Any], bound: Sequence[Level]) -> list[str]:
        """Asks for the memory of a listed term, which lies far from the last one's."""
        lines = []
        for s in (s for s in inside if s.kind == "segment" and len(inside[s]) <= len(bound) + 2):
            inner = inside[s][-1].level.axis
            values, calls = CpuValues(self, None, self.nesting.held), []
            span = "Span{0, 1}" if inner in s.over else self.span(inner, bound)
            for n in s.expression(self.nesting.held):
                if n.op == "fetch" and n.axes & s.over:
                    at = values.source(n)[0]
                    is_run = inner not in s.over and at.address.step(inner) == 1
                    count = f"{span}.high - {span}.low" if is_run else "1"
                    place = f"{at.pointer}, {values.scalar(at.address)}"
                    calls.append(f"fetch_early<{type_of(at.dtype)}>({place}, {count});")
            start = [] if inner in s.over else [f"const i64 {self.place(inner)} = {span}.low;"]
            is_live = f"if ({span}.low < {span}.high)"
            lines += braced(is_live, [*start, *values.before, *calls])
        return lines

    def granules(self) -> dict[Axis, int]:
        nesting = self.nesting
        leaves = {path[-1].level.axis for path in nesting.paths.values() if path[-1:]}
        inner = {a for a in leaves if nesting.spine[-1:] == [Level(a)] and a == nesting.order[-1]}
        found = {a: _GRANULE if a in inner else 1 for a in nesting.order if a in self.grid}
        if nesting.blocked and nesting.blocked in found:
            found[nesting.blocked] = TILE if nesting.blocked == nesting.rows else 32
        return found

    def boxes(self) -> list[str]:
        """The part of the grid that is this task's."""
        lines = ["i64 rest = task;"]
        for axis, granule in reversed(self.granules().items()):
            k, parts, size = self.rank(axis), self.text(word("parts", axis)), self.text(axis.size)
            ends = ", ".join(f"cut({size}, part{k} + {end}, {parts}, {granule})" for end in (0, 1))
            lines += [f"const i64 part{k} = rest % {parts};", f"rest /= {parts};"]
            lines.append(f"const Span box{k} = {{{ends}}};")
        return lines

    def fixed_sizes(self) -> set[Node]:
        """The lengths of innermost loops that read many taps of a window along other axes."""
        found = set()
        for s, path in self.nesting.paths.items():
            reads = [n for n in s.expression(self.nesting.held) if n.op in ("fetch", "lookup")]
            if len(reads) >= _MANY_READS and path and path[-1].level.axis.size.op == "size":
                axis, windowed = path[-1].level.axis, {a for n in reads for a in n.args[1].axes}
                found |= {axis.size} if windowed and axis not in windowed else set()
        return found

    def folds(self, given: Sequence[Home | int]) -> list[str]:
        """Statements that add the shares of each sum up, into the first."""
        lines = []
        for s in self.nesting.statements:
            home = self.homes.get(s.node)
            if not s.store and home and home.shared_by:
                counts = (home.length, home.errors, home.share, word("shares", home))
                kind = f"{type_of(home.dtype)}, {str(is_max(s)).lower()}"
                listed = ", ".join(map(self.text, counts))
                lines.append(f"fold<{kind}>(call, data[{given.index(home)}], {listed});")
        return lines

    def source(self) -> CpuSource:
        nesting, fixed = self.nesting, self.fixed_sizes()

        def is_fixed(x: Node) -> bool:
            is_derived = x.attr[0] in ("padded", "strip")
            return x in fixed or (is_derived and all(map(is_fixed, Poly.of(x.attr[1]).atoms)))

        body = self.body(nesting.body, ())
        loop = "for (i64 task; (task = call.next()) < call.words.tasks;)"
        tasks = braced(loop, [*self.boxes(), *body])
        own = [x for x in self.pointers if isinstance(x, Home) and x not in self.stored]
        given = [target for target in self.pointers if target not in own]
        small = [home for home in own if all(map(is_fixed, home.share.atoms))]
        scratch = [*small, *(home for home in own if home not in small)]
        lengths = (spaced(self.facts.exactly(x.share) * x.dtype.itemsize) for x in small)
        offsets = [*map(str, itertools.accumulate(lengths, initial=0))][:-1]
        offsets += [self.text(word("offset", k)) for k in range(len(small), len(scratch))]
        places = [f"call.data[{k}]" for k in range(len(given))]
        places += [f"scratch + {offset}" for offset in offsets]
        pairs = zip((*given, *scratch), places, strict=True)
        head = [f"char* const {self.pointers[x]} = {place};" for x, place in pairs]
        if any(s.kind == "dot" for s in nesting.statements):
            head.append("const Library& library = *call.words.library();")
        folds = self.folds(given)
        sizes = [
            f"const i64 {name} = "
            + (f"{self.facts.exactly(x)};" if is_fixed(x) else f"call.words.sizes[{k}];")
            for k, (x, name) in enumerate(self.sizes.items())
        ]
        work = [*sizes, *head, *self.declared, *tasks]
        lines = [*braced("const auto work = [](Call& call, char* scratch)", work), ";"]
        lines += ["Call call{*words, data, numbers, work};", "if (call.run()) return 1;"]
        lines += [*(sizes if folds else ()), *folds, "return call.failed;"]
        terms = Graph((), tuple(x for s in nesting.statements for x in s.terms), ())
        text = ['#include "nest.h"', "namespace opforge {", *braced(_ENTRY, lines), "}", ""]
        whole = externs.declarations(terms) + "\n".join(text)
        return CpuSource(whole, [*self.sizes], given, [*self.numbers], scratch, self.granules())
