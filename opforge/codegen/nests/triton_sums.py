"""The sums, maxima and products of a Triton kernel over axes, and the loops that they share."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import torch

from ...spec import dtypes
from ...spec.axes import nodes
from ...spec.axes.indices import INDEX, Axis, ordered, product
from ...spec.graph import Node, const, node, rebuild, rewrite, walk
from ..triton_dialect import Triton, type_of
from . import rescaling
from .hiding import band, hiding
from .homes import Home
from .memory import Facts
from .rescaling import Rescaling
from .statements import Statement
from .triton_loops import BlockRange, TritonLoops, indented
from .triton_plan import Tiled
from .triton_values import Cursor, Scope, TritonValues

_TRITON = Triton()
_TURN = Axis(const(0, INDEX), -1)
"""What changes from one turn of a loop to the next has this axis, and so stays inside it."""


def identity_of(s: Statement, dtype: torch.dtype) -> Node:
    if getattr(s.node.attr, "kind", "") == "max":
        return nodes.lowest(dtype)
    return const(-0.0 if dtype.is_floating_point and s.kind not in ("dot", "recur") else 0, dtype)


class TritonSums(TritonLoops):
    def __init__(
        self, tiled: Tiled, homes: dict[Node, Home], held: Collection[Node], facts: Facts
    ) -> None:
        super().__init__(tiled, homes)
        self.held = held
        self.own = {s.node: s for s in tiled.kernel.statements if not s.store}
        plain = {n for n, s in self.own.items() if s.kind == "hold" and n.op != "copy"}
        self.values = TritonValues(tiled.blocks, homes, set(held) - plain, facts, self.worked_out)
        self.rescaled: dict[Statement, tuple[Statement, Rescaling]] = {}
        """For a maximum, and for each sum that follows it in its loop."""
        for s in self.own.values():
            is_peak = s.kind == "reduce" and s.node.attr.kind == "max" and not tiled.shares
            if is_peak and (found := rescaling.rescaling(s, self.waiting_for(s), tiled.powers)):
                self.rescaled |= dict.fromkeys((s, *found.sums), (s, found))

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
        if s in self.rescaled:
            peak, found = self.rescaled[s]
            return self.summed([peak, *found.sums], scope, found)[s]
        return self.summed(self.beside(s, scope), scope)[s]

    def is_alike(self, s: Statement, t: Statement) -> bool:
        """Whether t is another sum, along the same axes and for the same places."""
        whole = self.tiled.whole
        is_sum = (
            t is not s
            and t.kind in ("reduce", "dot")
            and t.node.axes - whole == s.node.axes - whole
        )
        return is_sum and self.looped(t) == self.looped(s) != ()

    def waiting_for(self, peak: Statement) -> list[Statement]:
        """The sums that could run in its loop, but for needing it."""
        had = {peak.node, *self.needs(peak)}
        return [
            t
            for t in self.own.values()
            if self.is_alike(peak, t) and (t.kind == "dot" or t.node.attr.kind == "sum")
            if all(n in had or n.axes & set(self.looped(t)) for n in self.needs(t))
        ]

    def needs(self, s: Statement) -> set[Node]:
        return {
            n
            for n in walk(s.terms, lambda n: n.args if n in self.own or n not in self.held else ())
            if n in self.own
        }

    def beside(self, s: Statement, scope: Scope) -> list[Statement]:
        """It, and the sums that can share its loop."""
        found = [s]
        for t in self.own.values() if s.kind != "segment" else ():
            is_open = t not in self.rescaled and t.node not in scope.known
            if is_open and self.is_alike(s, t) and scope.of(t.node.axes) is scope:
                waiting = {n for u in (*found, t) for n in self.needs(u)}
                is_next = all(
                    n in scope.of(n.axes).known or n in self.needs(s) or n.axes & t.over
                    for n in self.needs(t)
                )
                found += [t] if is_next and not waiting & {u.node for u in (*found, t)} else []
        return found

    def summed(
        self, group: Sequence[Statement], scope: Scope, rescaled: Rescaling | None = None
    ) -> dict[Statement, str]:
        """With `rescaled`, the first is the maximum that the others follow."""
        values, axes, first = self.values, self.looped(group[0]), group[0]
        is_split = first.node in self.tiled.shares
        wide = {s: torch.float64 if self.is_wide(s) and axes else s.node.dtype for s in group}
        totals = {s: self.full(s.node.axes, identity_of(s, wide[s]), scope) for s in group}
        errors = {
            s: self.full(s.node.axes, const(0, wide[s]), scope)
            for s in group
            if self.is_wide(s) and s.node.dtype is torch.float64
        }
        stretch, hidden = self.visible(group, scope)
        looping = (
            self.listed(first.node, scope)
            if first.kind == "segment"
            else self.loop(axes, scope, is_split=is_split, stretch=stretch)
        )
        with looping as inner:
            tests = [self.shows(condition, inner) for condition in hidden]
            if axes and not tests and self.tiled.is_crowded:
                # Always true. Triton moves no factor out of a branch, and loads none ahead for it.
                tests = [f"{inner.place(axes[-1]).start} < {values.size(axes[-1].size)}"]
            start, before = len(inner.lines), dict(inner.known)
            steps = dict(zip(group, group, strict=True))
            if rescaled:
                steps = self.following(first, rescaled, (totals, errors), inner)
            for s, own in steps.items():
                inner.lines.append(self.step(own, totals[s], errors.get(s), wide[s], inner))
            if tests:
                inner.lines[start:], inner.known = (
                    [f"if {' & '.join(tests)}:", *indented(inner.lines[start:])],
                    before,
                )
        if rescaled and rescaled.shift is first.node:  # the softmax of nothing visible is NaN
            count = values.size(product(axis.size for axis in axes))
            is_void = values.named(f'({totals[first]} == float("-inf")) & ({count} > 0)', scope)
            for s in rescaled.sums:
                mask = values.spread(is_void, first.node.axes, s.node.axes)
                scope.lines.append(f'{totals[s]} = tl.where({mask}, float("nan"), {totals[s]})')
        for s in group:
            is_kept_wide = is_split or wide[s] is s.node.dtype
            scope.known[s.node] = (
                totals[s]
                if is_kept_wide
                else values.named(f"{totals[s]}.to({type_of(s.node.dtype)})", scope)
            )
        return {s: scope.known[s.node] for s in group}

    def following(
        self,
        peak: Statement,
        rescaled: Rescaling,
        kept: tuple[dict[Statement, str], ...],
        scope: Scope,
    ) -> dict[Statement, Statement]:
        """Take the maximum's step, and rescale what is `kept` of the sums. Gives each of those
        with the maximum so far in its terms."""
        values, total, dtype = self.values, kept[0][peak], peak.node.dtype
        old, new = (node("running", dtype, peak.node, _TURN.position, attr=k) for k in (0, 1))
        scope.places[_TURN] = Cursor(self.turn)
        scope.known |= {old: values.named(total, scope), new: total}
        scope.lines.append(self.step(peak, total, None, dtype, scope))
        shift = rescaling.finite(new)
        factor = values.value(rescaling.applied(rescaled.power, old - shift), scope)
        for s, name in ((s, own[s]) for own in kept for s in rescaled.sums if s in own):
            scope.lines.append(f"{name} *= {values.spread(factor, peak.node.axes, s.node.axes)}")

        def children(n: Node) -> Sequence[Node]:
            return () if n is rescaled.shift or values.is_leaf(n) else n.args

        def rule(n: Node, args: list[Node]) -> Node:
            return shift if n is rescaled.shift else rebuild(n, args) if args else n

        return {
            s: Statement(rebuild(s.node, rewrite(s.terms, rule, children))) for s in rescaled.sums
        }

    @staticmethod
    def is_wide(s: Statement) -> bool:
        return s.kind != "dot" and s.node.attr.kind == "sum" and s.node.dtype.is_floating_point

    def visible(
        self, group: Sequence[Statement], scope: Scope
    ) -> tuple[BlockRange | None, list[Node]]:
        """The blocks that their loop takes, and the further conditions that hide a tile."""
        plane = set(self.tiled.kernel.plane or ())
        looped = plane & set(self.looped(group[0]))
        bound = {axis for s in group for axis in s.domain} - self.tiled.whole

        def is_known(x: Node) -> bool:
            sources = walk([x], lambda n: () if n in self.held else n.args)
            return bool(x.axes & looped) and x.axes <= bound and self.own.keys().isdisjoint(sources)

        searched = (n for s in group for n in s.expression(self.held))
        conditions = hiding(group, searched, is_known).conditions if looped else []
        if len(looped) != 1 or not plane <= bound:
            return None, conditions
        (axis,), (other,) = looped, plane - looped
        gaps = {x: band(x, axis, other, self.values.facts) for x in conditions}
        every = [gap for own in gaps.values() for gap in own if gap is not None]
        stretch = self.stretch(axis, other, every, scope) if every else None
        return stretch, [x for x, own in gaps.items() if any(gap is None for gap in own)]

    def shows(self, hidden: Node, scope: Scope) -> str:
        """Whether a tile is worked on. The first always is, so that a softmax of none is NaN."""
        values = self.values
        seen = [values.value(~hidden, scope), *values.live(hidden.axes, hidden.axes, scope)]
        return values.named(f"anywhere({' & '.join(seen)}) | ({self.turn} == 0)", scope)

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
            if set(values.dims(s.domain)) == set(s.node.attr[:3]):
                return f"{total} = {self.product(s, total, scope)}"
            # It belongs to another plane than the kernel's, so its tiles are no matrices.
            s = Statement(nodes.total(s.terms[0] * s.terms[1], s.over))
        term, axes = self.masked(s.terms[0], s.over, identity_of(s, s.node.dtype), scope)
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
