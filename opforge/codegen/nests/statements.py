"""What a kernel does at each point of some axes: store a result, or hold a value for later."""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from ...spec.axes.indices import Axis, Poly, ordered
from ...spec.axes.nodes import dims_of
from ...spec.graph import Node, walk
from .memory import HEAVY, magnitude
from .merging import Store


def batch_of(scatter: Node) -> frozenset[Axis]:
    """The axes along which each place has a tensor of its own."""
    return scatter.axes & scatter.args[1].axes


@dataclass(frozen=True, eq=False)
class Statement:
    """Either `store` is written, or `node` is worked out and held."""

    node: Node
    store: Store | None = None

    @functools.cached_property
    def kind(self) -> str:
        """ "store", "hold", or the op of a heavy node."""
        op = self.node.op
        return "store" if self.store else op if op in HEAVY and op != "copy" else "hold"

    @property
    def terms(self) -> Sequence[Node]:
        """The values that it needs at each point."""
        is_own = self.store is None and self.node.op in HEAVY
        return self.node.args if is_own else (self.node,)

    @functools.cached_property
    def over(self) -> frozenset[Axis]:
        return frozenset(
            self.node.attr.over if self.kind in ("reduce", "dot", "segment", "scatter") else ()
        )

    @functools.cached_property
    def domain(self) -> frozenset[Axis]:
        if self.store:
            return frozenset(self.store.axes)
        return self.over | (batch_of(self.node) if self.kind == "scatter" else self.node.axes)

    @property
    def ordered_axes(self) -> frozenset[Axis]:
        """Those that it must run along from one end to the other."""
        if self.kind == "recur":
            return frozenset({self.node.attr.axis})
        return self.over if self.kind == "segment" else frozenset()

    def expression(self, held: Collection[Node]) -> list[Node]:
        """The nodes of its terms, down to those that other statements hold."""
        own = self.node if self.kind == "hold" else None
        return walk(
            self.terms, lambda n: () if n.op == "table" or (n in held and n is not own) else n.args
        )

    def reads(self, held: Collection[Node]) -> dict[Node, frozenset[Axis]]:
        """The held values that it reads, and the axes along which it reads only its own place."""
        found: dict[Node, frozenset[Axis]] = {}
        for n in self.expression(held):
            if n in held and (n is not self.node or self.store):
                value, axes = n, n.axes
            elif n.op == "lookup":
                value, pairs = n.args[0].args[0], zip(dims_of(n.args[0]), n.args[2:], strict=True)
                axes = frozenset(dim for dim, index in pairs if index is dim.position)
            elif n.op == "table" and self.kind == "sorted":
                value, axes = n.args[0], frozenset()
            else:
                continue
            axes = axes & batch_of(value) if value.op == "scatter" else axes
            found[value] = found.get(value, axes) & axes
        return found


def in_order(
    roots: Iterable[Statement], needs: Callable[[Statement], Sequence[Statement]]
) -> list[Statement]:
    """These and all that they need, each after what it needs."""
    return walk(roots, needs)  # type: ignore[arg-type,return-value]


def held_nodes(roots: Iterable[Node]) -> list[Node]:
    order = walk(roots)
    tabled = {n.args[0] for n in order if n.op == "table"}
    return [n for n in order if n.op in HEAVY or n in tabled]


def _steps(address: Poly) -> list[list[Axis]]:
    """Its axes from the slowest to the fastest. Those behind one index that is data go together."""
    steps: dict[Axis, int] = {}
    for monomial, factor in address.terms.items():
        for axis in {axis for atom in monomial for axis in atom.axes}:
            steps[axis] = steps.get(axis, 0) + magnitude(Poly([(monomial, factor)]))
    sizes = sorted(set(steps.values()), reverse=True)
    return [[axis for axis in ordered(steps) if steps[axis] == size] for size in sizes]


def loop_order(stores: Sequence[Store]) -> list[Axis]:
    """All axes from the outermost to the innermost, as the largest tensors lie in memory."""
    order = walk(store.value for store in stores)
    addresses = [
        *(Poly.of(n.args[0]) for n in order if n.op == "fetch"),
        *(s.address for s in stores),
    ]
    chains = [[list(ordered(n.args[1].axes)), [*n.attr.over]] for n in order if n.op == "segment"]
    chains += [_steps(x) for x in sorted(dict.fromkeys(addresses), key=lambda x: -len(x.axes))]
    chains += [[[n.attr.m], [n.attr.n]] for n in order if n.op == "dot"]
    axes = {axis for n in order for axis in n.axes} | {a for x in addresses for a in x.axes}
    axes |= {axis for n in order if n.op in ("segment", "scatter") for axis in n.attr.over}
    inside: dict[Axis, set[Axis]] = {
        axis: set() for axis in (*axes, *(a for s in stores for a in s.axes))
    }
    for chain in chains:
        for k, slow in enumerate(chain):
            for outer, inner in ((a, b) for a in slow for fast in chain[k + 1 :] for b in fast):
                if outer not in inside[inner]:
                    for axis, own in inside.items():
                        if axis == outer or outer in own:
                            own |= {inner, *inside[inner]}
    return sorted(ordered(inside), key=lambda axis: -len(inside[axis]))
