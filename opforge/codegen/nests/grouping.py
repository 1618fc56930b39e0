"""Putting statements into kernels.

A kernel has a *grid*: the axes along which its statements need nothing from another place, so
that threads can share them out. A value that is larger than any input or result is *transient*:
each kernel that needs it works it out again, and none stores it.
"""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...spec.axes.indices import Axis
from ...spec.axes.program import AxisProgram
from ...spec.graph import Node, walk
from .factors import fetched, plane_of
from .memory import Facts
from .merging import Plane, Store
from .prepare import Prepared
from .statements import Statement, batch_of, held_nodes, in_order, loop_order

_SHORT = 65


@dataclass(frozen=True)
class NestKernel:
    statements: tuple[Statement, ...]
    """Each after those that it reads."""
    grid: frozenset[Axis]
    plane: Plane | None = None
    store: Store | None = None
    """The result that a product of torch's goes to, alone or added to an input."""

    @property
    def is_generated(self) -> bool:
        """Otherwise it is one sort or one product, which a library does."""
        return self.plane is not None or self.statements[0].kind not in ("sorted", "dot")


@dataclass(frozen=True)
class Grouped:
    kernels: list[NestKernel]
    held: frozenset[Node]
    transient: frozenset[Node]
    order: list[Axis]


def _direct(
    stores: Sequence[Store], every: Sequence[Node], planes: Sequence[Plane]
) -> dict[Node, Store]:
    """The products of torch's that only one result reads, as they are or added to an input."""
    uses = Counter([*(x for n in every for x in n.args), *(s.value for s in stores)])
    found: dict[Node, Store] = {}
    for store in stores:
        terms = store.value.args if store.value.op == "add" else (store.value,)
        for dot in (x for x in terms if x.op == "dot" and uses[x] == uses[store.value] == 1):
            is_plain = all(x is dot or fetched(x) is x for x in terms)
            is_whole = dot.axes == set(store.axes) and not plane_of(Statement(dot).domain, planes)
            found |= {dot: store} if is_plain and is_whole else {}
    return found


class Grouping:
    """The policy of the CPU, where a sum may run along the grid, in a part for each thread."""

    always_stored: tuple[str, ...] = ("sorted", "scatter", "segment")

    def __init__(self, program: AxisProgram, prepared: Prepared, facts: Facts) -> None:
        self.facts, self.rank = facts, max(len(store.axes) for store in prepared.stores)
        self.planes, stores = prepared.planes, prepared.stores
        self.order = loop_order(stores)
        found = held_nodes(store.value for store in stores)
        self.held, every = frozenset(found), walk(store.value for store in stores)
        self.statements = {n: Statement(n) for n in found}
        kept = {n.args[0] for n in every if n.op == "table"}
        kept |= {
            x for s in self.statements.values() if s.kind == "segment" for x in s.reads(self.held)
        }
        own_rows = set[Node]()
        for n in (n for n in every if n.op == "dot"):
            plane = plane_of(self.statements[n].domain, self.planes)
            for x in n.args:
                (own_rows if plane and plane[0] in x.axes else kept).add(x)
            kept |= set() if plane else {n}
        self.transient = frozenset(
            n
            for n in found
            if n not in kept and n.op not in self.always_stored
            if n in own_rows or plane_of(n.axes, self.planes) or not program.covers(n.axes)
        )
        roots = [self.statements[n] for n in found if n not in self.transient]
        self.direct = _direct(stores, every, self.planes)
        self.roots = roots + [
            Statement(x.value, x) for x in stores if x not in self.direct.values()
        ]
        self.reads = {s: s.reads(self.held) for s in (*self.statements.values(), *self.roots)}
        self.closures = {s: self.closure(s) for s in self.roots}
        self.needs = {
            s: {self.statements[n] for t in own for n in self.reads[t] if n not in self.transient}
            for s, own in self.closures.items()
        }

    def closure(self, root: Statement) -> list[Statement]:
        """It, after the transient values that it needs."""

        def children(s: Statement) -> list[Statement]:
            return [self.statements[n] for n in self.reads[s] if n in self.transient]

        return in_order([root], children)

    def kernel_of(self, statements: Iterable[Statement]) -> NestKernel:
        members = tuple(dict.fromkeys(statements))
        own = {s.node for s in members if not s.store}
        grid = frozenset.intersection(*(s.domain - s.ordered_axes for s in members))
        for s in members:
            grid = grid.intersection(*(axes for n, axes in self.reads[s].items() if n in own))
        tiled_by = (plane_of(s.domain, self.planes) for s in members if s.kind != "segment")
        planes = [plane for plane in tiled_by if plane]
        if not planes:  # a large result of a short sum is better finished where it is made
            large = [s for s in members if s.over and len(s.node.axes) >= max(self.rank, 2)]
            grid -= {a for s in large for a in s.over & grid if self.facts.below(a.size, _SHORT)}
            # Each share of a scatter within rows would be as large as its result.
            grid -= {a for s in members if s.kind == "scatter" and batch_of(s.node) for a in s.over}
            return NestKernel(members, grid)
        products = [s.node.attr[:3] for s in members if s.kind == "dot"]
        tiled = {axis for roles in products for axis in roles} | {planes[0][1]}
        return NestKernel(members, grid - (tiled - {planes[0][0]}), planes[0])

    def leads_to(self, s: Statement, domain: frozenset[Axis]) -> bool:
        """Whether it, or a statement that needs it, runs over all of `domain`."""
        later = {s}
        for other in self.roots:
            if self.needs[other] & later:
                later.add(other)
        return any(t.domain >= domain for other in later for t in self.closures[other])

    def joined(self, kernel: NestKernel, s: Statement) -> NestKernel | None:
        alone, members = self.kernel_of(self.closures[s]), set(kernel.statements)
        domains = [t.domain for t in kernel.statements]
        is_related = members & (self.needs[s] | set(self.closures[s])) or s.domain in domains
        if not (alone.is_generated and is_related) or alone.plane not in (None, kernel.plane):
            return None
        both = self.kernel_of([*kernel.statements, *self.closures[s]])
        if both.plane and any(t.kind == "segment" for t in both.statements):
            return None  # its key must be known outside its loop, and columns are innermost
        if both.grid == kernel.grid and (both.grid or not alone.grid or not s.domain):
            is_larger = len(alone.grid) > len(both.grid) and all(s.domain > own for own in domains)
            return None if is_larger else both
        largest = max(domains, key=len)
        fastest = max(largest, key=self.order.index, default=None)
        is_parallel = both.grid - {fastest} and (
            kernel.plane is None or kernel.plane[0] in both.grid
        )
        # A sum may take away the axes that it runs along, if no other statement needs them.
        is_last = all(
            kernel.grid - both.grid <= t.over or t.node in self.transient for t in members
        )
        is_alike = len(s.domain) <= len(largest) and (is_last or self.leads_to(s, largest))
        return both if is_parallel and is_alike and kernel.plane is None else None

    def grouped(self) -> Grouped:
        kernels, done, waiting = [], set[Statement](), list(self.roots)
        while waiting:
            ready = [s for s in waiting if self.needs[s] <= done]
            seed = min(ready, key=lambda s: max(len(t.domain) for t in self.closures[s]))
            kernel = self.kernel_of(self.closures[seed])
            done.add(seed)
            for s in waiting if kernel.is_generated else ():
                if s not in done and self.needs[s] <= done and (both := self.joined(kernel, s)):
                    kernel = both
                    done.add(s)
            kernels.append(dataclasses.replace(kernel, store=self.direct.get(seed.node)))
            waiting = [s for s in waiting if s not in done]
        return Grouped(kernels, self.held, self.transient, self.order)
