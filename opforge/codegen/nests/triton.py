"""One kernel of a program over axes as Triton source."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import torch

from ...spec import dtypes
from ...spec.axes import nodes
from ...spec.axes.indices import INDEX, Axis, Poly, ordered
from ...spec.graph import Node, const, walk
from ..triton import Flat, identifier
from ..triton_dialect import Triton, type_of
from .hiding import hiding
from .homes import Home, word
from .memory import Facts
from .statements import Statement
from .triton_plan import Tiled
from .triton_values import Cursor, Scope, TritonValues

_TRITON = Triton()


@dataclass(frozen=True, eq=False)
class TritonNest:
    """It answers what a `Launch` asks of a kernel."""

    name: str
    body: tuple[str, ...]
    targets: tuple[Home | int, ...]
    dtypes: list[torch.dtype]
    given: tuple[Node, ...]
    """The numbers that it takes, and the sizes that are floats."""
    sizes: tuple[Node, ...]
    form = Flat()
    constants = ()

    @property
    def entry(self) -> str:
        return identifier(self.name)

    @property
    def title(self) -> str:
        return self.name

    @property
    def pointers(self) -> list[int]:
        return list(range(len(self.targets)))

    @property
    def numbers(self) -> dict[str, torch.dtype]:
        return {f"x{k}": x.dtype for k, x in enumerate(self.given)}

    @property
    def fixed(self) -> list[str]:
        return [f"n{k}" for k in range(len(self.sizes))]

    def functions(self) -> str:
        taken = [
            *(f"p{k}" for k in self.pointers),
            *self.numbers,
            *self.fixed,
        ]
        return f"@triton.jit\ndef {self.entry}({', '.join(taken)}):\n" + "".join(
            f"    {s}\n" for s in self.body
        )


def _indented(lines: Sequence[str]) -> list[str]:
    return ["    " + line for line in lines]


def _identity(s: Statement, dtype: torch.dtype) -> Node:
    if getattr(s.node.attr, "kind", "") == "max":
        return nodes.lowest(dtype)
    return const(-0.0 if dtype.is_floating_point and s.kind not in ("dot", "recur") else 0, dtype)


class TritonWriter:
    def __init__(
        self, tiled: Tiled, homes: dict[Node, Home], held: Collection[Node], facts: Facts
    ) -> None:
        self.tiled, self.homes, self.held = tiled, homes, held
        self.own = {s.node: s for s in tiled.kernel.statements if not s.store}
        plain = {n for n, s in self.own.items() if s.kind == "hold" and n.op != "copy"}
        self.values = TritonValues(tiled.blocks, homes, set(held) - plain, facts, self.worked_out)
        self.root = Scope(None)
        self.turn = ""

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

    def bind(self, axes: Sequence[Axis], turn: str, scope: Scope) -> str:
        """Take a place along each axis from a flat count. Gives what is left of that."""
        values = self.values
        for axis in reversed(axes):
            block, trips = self.tiled.blocks.get(axis, 1), self.trips(axis)
            self.start(
                axis, values.named(f"{turn} % {trips}" + f" * {block}" * (block > 1), scope), scope
            )
            turn = values.named(f"{turn} // {trips}", scope)
        return turn

    def start(self, axis: Axis, start: str, scope: Scope, end: str | None = None) -> None:
        values, place = self.values, Cursor(start)
        if axis in self.tiled.blocks:
            end, block = end or values.size(axis.size), self.tiled.blocks[axis]
            left = f"tl.minimum({end} - {start}, {block}).to(tl.int32)"
            place.live = values.named(f"{values.lanes(axis, [axis])} < {left}", scope)
        scope.places[axis] = place

    @contextmanager
    def loop(
        self, axes: Sequence[Axis], outer: Scope, *, is_split: bool = False, reverse: bool = False
    ) -> Iterator[Scope]:
        """One loop over all blocks of `axes`. Its `turn` counts them."""
        if not axes:
            yield outer
            return
        values, scope = self.values, Scope(outer)
        count = values.named(
            " * ".join(["zero + 1 * " + self.trips(axes[0]), *map(self.trips, axes[1:])]), outer
        )
        self.turn = turn = values.named("zero", outer) + "_turn"
        own = f"({count} - 1 - {turn})" if reverse else f"(zero + {turn})"
        if len(axes) == 1:
            self.start(
                axes[0], values.named(f"{own} * {self.tiled.blocks.get(axes[0], 1)}", scope), scope
            )
        else:
            self.bind(axes, own, scope)
        yield scope
        steps = (
            f"share, {count}, {values.size(word('shares', None))}" if is_split else f"zero, {count}"
        )
        plane, over = self.tiled.kernel.plane, f"range({steps})"
        # Where each turn loads both factors of a product, three turns' would not fit shared memory.
        if plane and len(set(axes) & set(plane)) != 1:
            over = f"tl.range({steps}, num_stages=2)"
        outer.lines += [f"for {turn} in {over}:", *_indented(scope.lines)]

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
            *_indented(scope.lines),
        ]

    def looped(self, s: Statement) -> tuple[Axis, ...]:
        order = [*self.tiled.blocks]
        return tuple(
            sorted(
                ordered(s.over - self.tiled.whole),
                key=lambda a: order.index(a) if a in order else -1,
            )
        )

    def worked_out(self, n: Node, scope: Scope) -> str | None:
        s = self.own.get(n)
        if s is None:
            return None
        if s.kind == "hold":
            return self.values.value(s.terms[0], scope)
        return self.summed(self.beside(s, scope), scope)[s]

    def needs(self, s: Statement) -> set[Node]:
        return {
            n
            for n in walk(s.terms, lambda n: n.args if n in self.own or n not in self.held else ())
            if n in self.own
        }

    def beside(self, s: Statement, scope: Scope) -> list[Statement]:
        """It, and the sums that can share its loop."""
        found = [s]
        for t in self.own.values() if self.looped(s) and s.kind != "segment" else ():
            is_like = (
                t is not s and t.kind in ("reduce", "dot") and self.looped(t) == self.looped(s)
            )
            is_here = (
                t.node.axes - self.tiled.whole == s.node.axes - self.tiled.whole
                and scope.of(t.node.axes) is scope
            )
            if is_like and is_here and t.node not in scope.known:
                waiting = {n for u in (*found, t) for n in self.needs(u)}
                is_next = all(
                    n in scope.of(n.axes).known or n in self.needs(s) or n.axes & t.over
                    for n in self.needs(t)
                )
                found += [t] if is_next and not waiting & {u.node for u in (*found, t)} else []
        return found

    def summed(self, group: Sequence[Statement], scope: Scope) -> dict[Statement, str]:
        values, axes, first = self.values, self.looped(group[0]), group[0]
        is_split = first.node in self.tiled.shares
        wide = {s: torch.float64 if self.is_wide(s) and axes else s.node.dtype for s in group}
        totals = {s: self.full(s.node.axes, _identity(s, wide[s]), scope) for s in group}
        errors = {
            s: self.full(s.node.axes, const(0, wide[s]), scope)
            for s in group
            if self.is_wide(s) and s.node.dtype is torch.float64
        }
        looping = (
            self.listed(first.node, scope)
            if first.kind == "segment"
            else self.loop(axes, scope, is_split=is_split)
        )
        with looping as inner:
            tests = self.visible(group, inner) if axes and self.tiled.kernel.plane else []
            start, before = len(inner.lines), dict(inner.known)
            for s in group:
                inner.lines.append(self.step(s, totals[s], errors.get(s), wide[s], inner))
            if tests:
                inner.lines[start:], inner.known = (
                    [f"if {' & '.join(tests)}:", *_indented(inner.lines[start:])],
                    before,
                )
        for s in group:
            is_kept_wide = is_split or wide[s] is s.node.dtype
            scope.known[s.node] = (
                totals[s]
                if is_kept_wide
                else values.named(f"{totals[s]}.to({type_of(s.node.dtype)})", scope)
            )
        return {s: scope.known[s.node] for s in group}

    @staticmethod
    def is_wide(s: Statement) -> bool:
        return s.kind != "dot" and s.node.attr.kind == "sum" and s.node.dtype.is_floating_point

    def visible(self, group: Sequence[Statement], scope: Scope) -> list[str]:
        """Whether a tile is worked on. The first always is, so that a softmax of none is NaN."""
        turn, plane = self.turn, set(self.tiled.kernel.plane or ())
        bound = {axis for s in group for axis in s.domain} - self.tiled.whole

        def is_known(x: Node) -> bool:
            sources = walk([x], lambda n: () if n in self.held else n.args)
            return (
                bool(x.axes & plane & set(scope.places))
                and x.axes <= bound
                and self.own.keys().isdisjoint(sources)
            )

        tests = []
        for condition in hiding(
            group, (n for s in group for n in s.expression(self.held)), is_known
        ).conditions:
            seen = " & ".join(
                [
                    self.values.value(~condition, scope),
                    *self.values.live(condition.axes, condition.axes, scope),
                ]
            )
            tests.append(self.values.named(f"anywhere({seen}) | ({turn} == 0)", scope))
        return tests

    def masked(
        self, x: Node, over: Collection[Axis], identity: Node, scope: Scope
    ) -> tuple[str, set[Axis]]:
        """x with `identity` past the ends of the axes that are summed, and its axes then."""
        values, axes = self.values, {*x.axes, *over}
        text, live = (
            values.spread(values.value(x, scope), x.axes, axes),
            values.live(over, axes, scope),
        )
        if live:
            text = values.named(
                f"tl.where({' & '.join(live)}, {text}, {_TRITON.constant(identity, True)})", scope
            )
        return text, axes

    def step(
        self, s: Statement, total: str, error: str | None, wide: torch.dtype, scope: Scope
    ) -> str:
        values = self.values
        if s.kind == "dot":
            return f"{total} = {self.product(s, total, scope)}"
        term, axes = self.masked(s.terms[0], s.over, _identity(s, s.node.dtype), scope)
        is_max = s.node.attr.kind == "max"
        if is_max and s.node.dtype.is_floating_point:
            term = values.named(f'tl.where({term} == {term}, {term}, float("-inf"))', scope)
        for d, axis in reversed(list(enumerate(values.dims(axes)))):
            if axis in s.over:
                term = values.named(f"tl.{'max' if is_max else 'sum'}({term}, {d})", scope)
        term = values.spread(term, axes - s.over, s.node.axes)
        if error:
            return f"{total}, {error} = add_to_pair({total}, {error}, {term})"
        return (
            f"{total} = tl.where({term} > {total}, {term}, {total})"
            if is_max
            else f"{total} += {term}.to({type_of(wide)})"
        )

    def product(self, s: Statement, total: str, scope: Scope) -> str:
        (m, n, k, _, narrow), dims = s.node.attr, self.values.dims
        rows, columns = dims({m, n})
        factors = []
        for axis, wanted in ((rows, [rows, k]), (columns, [k, columns])):
            x = s.node.args[axis == n]
            text = self.masked(x, [k], const(0, x.dtype), scope)[0]
            text += f".to({type_of(narrow)})" * (narrow in dtypes.HALVES)
            factors.append(text if dims(wanted) == wanted else f"tl.trans({text})")
        precision = ', input_precision="ieee"' * (narrow is torch.float32)
        return (
            f"tl.dot({', '.join(factors)}, {total}{precision}, out_dtype={type_of(s.node.dtype)})"
        )

    def scan(self, s: Statement) -> None:
        (kind, axis, reverse), values, dtype = s.node.attr, self.values, s.node.dtype
        others, in_blocks = s.node.axes - {axis}, axis in self.tiled.blocks
        shape = [
            math.prod(self.tiled.blocks[a] for a in values.dims(others)),
            self.tiled.blocks.get(axis, 1),
        ]
        only_adds = s.terms[0].value == 1 and kind == "linear"
        wide = torch.float64 if only_adds and dtype.is_floating_point and not in_blocks else dtype
        if in_blocks:
            state, other = (
                values.named(f"tl.full([{shape[0]}, 1], 0, {type_of(dtype)})", self.root)
                for _ in range(2)
            )
        else:
            state, other = (self.full(others, _identity(s, wide), self.root) for _ in range(2))
        with self.loop([axis], self.root, reverse=reverse) as scope:
            terms = [values.spread(values.value(x, scope), x.axes, s.node.axes) for x in s.terms]
            if in_blocks:
                live = values.masks(s.node.axes, scope)
                a, b = (
                    values.named(f"tl.reshape(tl.where({live}, {x}, {start}), {shape})", scope)
                    for x, start in zip(terms, (1, 0), strict=True)
                )
                step = (
                    f"{other} = running_sum({b}, {state}, {other}"
                    if only_adds
                    else f"= recurrence({a}, {b}, {state}, tl.full([{shape[0]}, 1], 1, tl.int1)"
                )
                scope.lines.append(
                    f"before, {state}{', ' if only_adds else ' '}{step}, {int(reverse)})"
                )
                self.keep(s, f"tl.reshape(before, {values.shape(s.node.axes)})", scope)
                return
            self.keep(s, f"{other if kind == 'imag' else state}.to({type_of(dtype)})", scope)
            if kind in ("real", "imag"):
                ar, ai, br, bi = terms
                real = f"{ar} * {state} - {ai} * {other} + {br}"
                scope.lines.append(
                    f"{state}, {other} = {real}, {ar} * {other} + {ai} * {state} + {bi}"
                )
            elif kind == "max":
                scope.lines.append(f"{state} = tl.where({terms[0]} > {state}, {terms[0]}, {state})")
            else:
                kept = state if only_adds else f"{terms[0]} * {state}"
                scope.lines.append(f"{state} = {kept} + {terms[1]}.to({type_of(wide)})")

    def keep(self, s: Statement, text: str, scope: Scope) -> None:
        home = self.tiled.shares.get(s.node) or self.homes[s.node]
        pointer = self.values.pointer(home, home.dtype)
        if home.shared_by:
            pointer, text = (
                f"{pointer} + share * {self.values.size(home.share)}",
                f"{text}.to({type_of(home.dtype)})",
            )
        self.values.store(pointer, home.address(), s.node.axes, scope, text)

    def opened(self) -> None:
        """Find this program's block of the grid."""
        root, order = self.root, [*self.tiled.blocks]
        root.lines += ["zero = tl.full((), 0, tl.int64)"]
        grid = sorted(
            ordered(self.tiled.kernel.grid), key=lambda a: order.index(a) if a in order else -1
        )
        root.lines.append(f"share = {self.bind(grid, '(zero + tl.program_id(0))', root)}")
        for axis in self.values.dims(self.tiled.whole):
            self.start(axis, "zero", root)

    def source(self, name: str) -> TritonNest:
        self.opened()
        values, root = self.values, self.root
        for s in self.tiled.kernel.statements:
            if s.kind == "recur":
                self.scan(s)
            elif not s.store and s.node in self.homes:
                self.keep(s, values.value(s.node, root), root)
        stores = [s.store for s in self.tiled.kernel.statements if s.store]
        for inner in dict.fromkeys(frozenset(x.axes) - set(root.places) for x in stores):
            looped = sorted(ordered(inner), key=lambda axis: axis in self.tiled.blocks)
            with self.loop(looped, root) as scope:
                for slot, x, address, axes in stores:
                    if set(axes) - set(root.places) == inner:
                        text = values.spread(values.value(x, scope), x.axes, axes)
                        values.store(values.pointer(slot, x.dtype), address, axes, scope, text)
        return self.finished(name)

    def finishing(self, name: str) -> TritonNest:
        """The kernel that adds the shares of a split one up."""
        self.opened()
        values, root = self.values, self.root
        for n, shares in self.tiled.shares.items():
            s, home, scope = self.own[n], self.homes[n], Scope(root)
            total = self.full(n.axes, _identity(s, shares.dtype), root)
            pointer = f"{values.pointer(shares, shares.dtype)} + part * {values.size(shares.share)}"
            term = values.named(values.load(pointer, shares.address(), n.axes, scope), scope)
            is_max = getattr(n.attr, "kind", "") == "max"
            scope.lines.append(
                f"{total} = tl.where({term} > {total}, {term}, {total})"
                if is_max
                else f"{total} += {term}"
            )
            root.lines += [
                f"for part in range(zero, {values.size(word('shares', None))}):",
                *_indented(scope.lines),
            ]
            values.store(
                values.pointer(home, home.dtype),
                home.address(),
                n.axes,
                root,
                f"{total}.to({type_of(home.dtype)})",
            )
        return self.finished(f"{name}_finish")

    def finished(self, name: str) -> TritonNest:
        values = self.values
        kinds = [dtype for _, dtype in values.pointers.values()]
        return TritonNest(
            name,
            tuple(self.root.lines),
            tuple(values.pointers),
            kinds,
            tuple(values.numbers),
            tuple(values.sizes),
        )
