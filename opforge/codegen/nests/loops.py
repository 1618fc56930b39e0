"""The loops of a CPU kernel: which statements share one, and what is kept between them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch

from ...spec.axes.indices import Axis, Poly
from ...spec.graph import Node, walk
from .grouping import Grouped, NestKernel
from .memory import cost
from .statements import Statement, in_order

_WORTH_HOISTING = 4
_WORTH_KEEPING = 14


class Level(NamedTuple):
    """A loop: over "all" of an axis, over its "blocks", or "within" the block."""

    axis: Axis
    mode: str = "all"


@dataclass(eq=False)
class ForLoop:
    level: Level
    body: list[ForLoop | Statement] = field(default_factory=list)
    reverse: bool | None = None
    """None if the order does not matter."""

    @property
    def is_leaf(self) -> bool:
        """Whether it can run a vector at a time."""
        is_plain = all(isinstance(s, Statement) and s.kind != "dot" for s in self.body)
        return is_plain and self.level.mode != "blocks"


def descend(
    body: Sequence[ForLoop | Statement], path: tuple[ForLoop, ...] = ()
) -> Iterator[tuple[Statement, tuple[ForLoop, ...]]]:
    for item in body:
        yield from (
            descend(item.body, (*path, item)) if isinstance(item, ForLoop) else [(item, path)]
        )


class Nesting:
    def __init__(self, kernel: NestKernel, grouped: Grouped) -> None:
        self.kernel, self.held = kernel, set(grouped.held)
        self.statements = list(kernel.statements)
        self.rows: Axis | None = kernel.plane[0] if kernel.plane else None
        self.columns: Axis | None = kernel.plane[1] if kernel.plane else None
        axes = frozenset().union(*(s.domain for s in self.statements))
        order = sorted(axes, key=lambda a: (a == self.columns, grouped.order.index(a)))
        self.blocked: Axis | None = None
        if any(s.kind == "dot" for s in self.statements):
            # A scan would start anew in each block.
            is_whole = any(self.rows in s.ordered_axes for s in self.statements)
            self.blocked = None if is_whole else self.rows
        elif order and order[-1] in kernel.grid and axes != kernel.grid:
            self.blocked = order[-1]
        self.order = sorted(
            order, key=lambda a: a not in kernel.grid or a == self.blocked == order[-1]
        )
        outer = [Level(axis) for axis in self.order if axis in kernel.grid and axis != self.blocked]
        self.spine = [*outer, *([Level(self.blocked, "blocks")] if self.blocked else [])]
        is_scanned = any(self.columns in s.ordered_axes for s in self.statements)
        self.tiled = self.columns if self.rows in kernel.grid and not is_scanned else None
        """The axis that is taken in runs of visible tiles."""
        self._hold(self._invariant())
        self._hold(self._per_row())
        self._hold(self._repeated())

    def levels(self, s: Statement) -> list[Level]:
        found = [level for level in self.spine if level.axis in s.domain]
        is_tiled = self.tiled in s.domain and len(found) == len(self.spine)
        rest = [a for a in self.order if a in s.domain and Level(a) not in found]
        if s.kind == "dot":
            rest = [axis for axis in rest if axis not in s.node.attr[:3]]
        elif self.blocked == self.rows:
            rest.sort(key=lambda axis: axis != self.rows)
        found += [Level(self.tiled, "blocks")] if self.tiled and is_tiled else []
        return found + [Level(a, "within" if Level(a, "blocks") in found else "all") for a in rest]

    def looks_up(self, s: Statement, value: Node) -> bool:
        return any(n.op == "table" and n.args[0] is value for n in s.expression(self.held))

    def _hold(self, values: Sequence[Node]) -> None:
        """Give values statements of their own, and find the loops anew."""
        self.held.update(values)
        self.statements += map(Statement, dict.fromkeys(values))
        own = {s.node: s for s in self.statements if not s.store}
        self.reads = {s: s.reads(self.held) for s in self.statements}
        self.needs = {
            s: {own[n]: a for n, a in self.reads[s].items() if n in own} for s in self.reads
        }
        self.statements = in_order(self.statements, lambda s: [*self.needs[s]])
        self.body = self._nest(self.statements, 0)
        self.paths = dict(descend(self.body))

    def _nest(self, statements: Sequence[Statement], depth: int) -> list[ForLoop | Statement]:
        levels = {s: self.levels(s)[depth:] for s in statements}
        waiting, body = list(statements), list[ForLoop | Statement]()
        # A costly value is worth a loop of its own, in which it has whole vectors.
        apart = {s for s in waiting if len(levels[s]) == 1 and self._cost(s) >= _WORTH_KEEPING}
        deep = {s for s in waiting if len(levels[s]) > 1 or s.kind == "dot"}
        while waiting:
            ready = [s for s in waiting if set(waiting).isdisjoint(self.needs[s])]
            spine = self.spine[depth : depth + 1]
            seed = min(
                ready, key=lambda s: (len(levels[s]) > 0, levels[s][:1] == spine, len(levels[s]))
            )
            if not levels[seed]:
                body.append(seed)
                waiting.remove(seed)
                continue
            loop, inside = ForLoop(levels[seed][0]), list[Statement]()
            for s in list(waiting):
                others = deep if s in apart else apart if s in deep else set()
                if loop.level.mode != "blocks" and not spine and others & {seed, *inside}:
                    continue
                if levels[s][:1] == [loop.level] and self._fits(s, loop, inside, waiting):
                    inside.append(s)
                    waiting.remove(s)
                    if s.kind == "recur" and s.node.attr.axis == loop.level.axis:
                        loop.reverse = s.node.attr.reverse
            loop.body = self._nest(inside, depth + 1)
            body.append(loop)
        return body

    def _fits(
        self, s: Statement, loop: ForLoop, inside: list[Statement], waiting: list[Statement]
    ) -> bool:
        axis = loop.level.axis
        if (
            s.kind == "recur"
            and s.node.attr.axis == axis
            and loop.reverse is (not s.node.attr.reverse)
        ):
            return False
        needs = self.needs[s]
        return all(t not in waiting and (t not in inside or axis in needs[t]) for t in needs)

    def _varying(self, s: Statement, stops: set[Node]) -> list[Node]:
        """Its nodes that have its innermost axis, less addresses, and down to `stops`."""
        fastest = self.levels(s)[-1].axis
        own = s.node if s.kind == "hold" else None

        def children(n: Node) -> Sequence[Node]:
            is_leaf = (n in self.held and n is not own) or n in stops or fastest not in n.axes
            return () if is_leaf or n.op in ("fetch", "lookup", "natural") else n.args

        return [n for n in walk(s.terms, children) if fastest in n.axes and n is not own]

    def _looped(self) -> list[Statement]:
        return [s for s in self.statements if s.kind != "dot" and self.levels(s)]

    def _can_hold(self, n: Node) -> bool:
        is_pair = self.rows in n.axes and self.columns in n.axes and not n.axes >= self.kernel.grid
        return n.dtype is not torch.bool and n not in self.held and not is_pair

    def _invariant(self) -> list[Node]:
        """Values that an outer loop would work out, or collect from far apart, again and again."""
        found = []
        for s in self._looped():
            fastest = self.levels(s)[-1].axis
            listed = s.over if s.kind == "segment" else set()
            lacking = {
                n for n in self._varying(s, set()) if s.domain - n.axes and not n.axes & listed
            }
            lacking = {n for n in lacking if self._can_hold(n)}
            for n in (n for n in self._varying(s, lacking) if n in lacking):
                parts = walk([n], lambda x: () if x in self.held or x.op == "table" else x.args)
                steps = [Poly.of(x.args[0]).step(fastest) for x in parts if x.op == "fetch"]
                is_gathered = any(x.op == "lookup" for x in parts)
                is_slow = is_gathered or any(step not in (0, 1) for step in steps)
                if is_slow or cost(n, self.held) >= _WORTH_HOISTING + 2 * len(steps):
                    found.append(n)
        return found

    def _cost(self, s: Statement) -> int:
        return sum(cost(x, self.held - {s.node}) for x in s.terms)

    def _per_row(self) -> list[Node]:
        """Costly values that an innermost loop would work out alone, before it starts."""
        found = []
        for s in self._looped():
            unfit = {self.levels(s)[-1].axis, *(s.over if s.kind == "segment" else ())}
            own = [] if s.store and s.node in self.held else [s.node]
            parents = [*own, *(n for n in self._varying(s, set()) if n not in self.held)]
            for x in (x for n in parents for x in n.args if x.dtype.is_floating_point):
                is_apart = x.axes and not x.axes & unfit and x.op != "table" and self._can_hold(x)
                found += [x] if is_apart and cost(x, self.held) >= _WORTH_KEEPING else []
        return found

    def _repeated(self) -> list[Node]:
        """Costly values that several innermost loops would each work out."""
        loops: dict[ForLoop, set[Node]] = {}
        for s in self._looped():
            own = (n for n in self._varying(s, set()) if n.axes >= self.kernel.grid)
            loops.setdefault(self.paths[s][-1], set()).update(own)
        counts = Counter(n for own in loops.values() for n in own)
        shared = {n for n, count in counts.items() if count > 1 and self._can_hold(n)}
        if len(self.kernel.grid) < 2 and not (
            self.rows or any(s.ordered_axes for s in self.statements)
        ):
            # A thread would keep a whole image, or a channel of all images.
            shared = {n for n in shared if len(n.axes - self.kernel.grid) < 2}
        reached = (n for s in self._looped() for n in self._varying(s, shared) if n in shared)
        return [n for n in dict.fromkeys(reached) if cost(n, self.held) >= _WORTH_KEEPING]
