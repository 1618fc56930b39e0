"""Making one axis of two that every tensor lays out as one, such as an image's height and width."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...spec.axes import nodes
from ...spec.axes.indices import Axis, Poly, divided, ordered
from ...spec.axes.nodes import Dims, dims_of
from ...spec.graph import Node, node, rewrite, walk
from .memory import Facts, lookup
from .windows import is_heavy, moved, rebuilt

_MERGED = 3000
_SHORT = 64
_RING = ("add", "sub", "mul", "neg", "position")

Plane = tuple[Axis, Axis]


class Store(NamedTuple):
    slot: int
    value: Node
    address: Poly
    axes: Dims


def _is_index(n: Node) -> bool:
    return n.op in _RING and n.dtype is nodes.INDEX


def _joins(index: Poly, outer: Axis, inner: Axis) -> bool:
    """Whether it has the two positions only as outer * size + inner."""
    plain = index.replaced(
        {x: Poly() for x in index.atoms if x.op != "position" and x.axes & {outer, inner}}
    )
    both = [m for m in index.terms if {outer.position, inner.position} & set(m)]
    steps = plain.step(outer), plain.step(inner)
    is_plain = all(monomial in plain.terms for monomial in both)
    return (
        is_plain
        and steps[1] is not None
        and not steps[1].axes & {outer}
        and steps[0] == steps[1] * inner.size
    )


def _can_merge(stores: Sequence[Store], order: Sequence[Node], outer: Axis, inner: Axis) -> bool:
    pair = {outer, inner}
    indices = {store.address for store in stores} | {
        Poly.of(s.value) for s in stores if _is_index(s.value)
    }
    groups = [store.axes for store in stores]
    for n in order:
        args = n.args
        if n.op == "lookup":
            own = dict(zip(dims_of(args[0]), args[2:], strict=True))
            if any(own.get(axis, axis.position) is not axis.position for axis in pair):
                return False
            args = tuple(index for dim, index in own.items() if dim not in pair)
        elif n.op == "table":
            groups.append(n.attr.dims)
        elif n.op in ("reduce", "dot", "segment", "scatter"):
            groups.append(n.attr.over)
        if (n.op == "recur" and n.attr.axis in pair) or (
            n.op == "sorted" and pair & set(dims_of(args[0]))
        ):
            return False
        if n.op == "scatter" and pair & n.axes:
            return False
        if not _is_index(n):
            indices |= {Poly.of(arg) for arg in args if _is_index(arg) and arg.axes & pair}
    is_whole = all(len(pair & set(axes)) != 1 for axes in groups)
    return is_whole and all(_joins(index, outer, inner) for index in indices)


def _candidates(stores: Sequence[Store], order: Sequence[Node]) -> Iterator[tuple[Axis, Axis]]:
    addresses = [
        *(s.address for s in stores),
        *(Poly.of(n.args[0]) for n in order if n.op == "fetch"),
    ]
    found = (
        pair
        for address in dict.fromkeys(addresses)
        for pair in itertools.permutations(ordered(address.axes), 2)
        if address.step(pair[1]) not in (None, 0) and _joins(address, *pair)
    )
    return iter(dict.fromkeys(found))


def _renamed(axes: Sequence[Axis], outer: Axis, inner: Axis, new: Axis) -> Dims:
    return tuple(dict.fromkeys(new if axis in (outer, inner) else axis for axis in axes))


def _merge(stores: Sequence[Store], outer: Axis, inner: Axis, new: Axis) -> list[Store]:
    places = {outer.position: Poly(), inner.position: Poly.of(new.position)}

    def renamed(axes: Sequence[Axis]) -> Dims:
        return _renamed(axes, outer, inner, new)

    def rule(n: Node, args: list[Node]) -> Node:
        attr: Any = n.attr
        if n in places:
            return places[n].node()
        if _is_index(n):
            return Poly.of(node(n.op, n.dtype, *args, attr=attr)).node()
        if n.op == "lookup":
            own = dict(zip(dims_of(n.args[0]), args[2:], strict=True)) | {new: new.position}
            return node(n.op, n.dtype, *args[:2], *(own[dim] for dim in dims_of(args[0])))
        if n.op == "table":
            attr = attr._replace(dims=renamed(attr.dims))
        elif n.op in ("reduce", "dot", "segment", "scatter"):
            attr = attr._replace(over=renamed(attr.over))
        if n.op == "dot":
            attr = attr._replace(**{role: renamed([getattr(attr, role)])[0] for role in "mnk"})
        return node(n.op, n.dtype, *args, attr=attr)

    values = rewrite([store.value for store in stores], rule)
    return [
        Store(store.slot, value, store.address.replaced(places), renamed(store.axes))
        for store, value in zip(stores, values, strict=True)
    ]


def _joined_where_large(
    stores: Sequence[Store], outer: Axis, inner: Axis, new: Axis
) -> list[Store]:
    """For a short, fastest axis that sums take apart from the outer, as a group norm's do with
    channels last. Whatever has further axes runs along both as one, and what is small does not."""
    quotient, remainder = divided(Poly.of(new.position), Poly.of(inner.size))
    places, pair = {outer: quotient, inner: remainder}, {outer, inner}
    whole = Poly.of(outer.position) * inner.size + inner.position

    def rejoined(index: Poly) -> Poly:
        (q,), (r,) = quotient.atoms, remainder.atoms
        step = index.replaced({q: Poly(), r: Poly.of(1)}) - index.replaced({q: Poly(), r: Poly()})
        found = index + step * (Poly.of(new.position) - quotient * inner.size - remainder)
        return index if found.atoms & {q, r} else found

    def along_both(x: Node) -> Node:
        def rule(n: Node, args: list[Node]) -> Node:
            if args and n.op == "fetch":
                args = [rejoined(Poly.of(args[0])).node(), args[1]]
            return rebuilt(n, args) if args else n

        return rewrite(
            [moved(x, places, is_heavy)], rule, lambda n: () if new not in n.axes else n.args
        )[0]

    def rule(n: Node, args: list[Node]) -> Node:
        others = set(n.attr.over) - pair if n.op == "reduce" else set()
        if not (others and pair <= args[0].axes):
            return rebuilt(n, args)
        reduce = nodes.total if n.attr.kind == "sum" else nodes.largest
        first = reduce(along_both(args[0]), others)
        dims = ordered(first.axes)
        back = lookup(first, dims, [whole if dim == new else dim.position for dim in dims])
        return reduce(back, set(n.attr.over) & pair)

    found = []
    for store, value in zip(stores, rewrite([store.value for store in stores], rule), strict=True):
        if pair < set(store.axes) and _joins(store.address, outer, inner):
            address = store.address.replaced(
                {outer.position: Poly(), inner.position: Poly.of(new.position)}
            )
            found.append(
                Store(
                    store.slot, along_both(value), address, _renamed(store.axes, outer, inner, new)
                )
            )
        else:
            found.append(store._replace(value=value))
    return found


def _is_worth_joining(order: Sequence[Node], outer: Axis, inner: Axis) -> bool:
    fetched = [Poly.of(n.args[0]) for n in order if n.op == "fetch"]
    widest = max(fetched, key=lambda address: len(address.axes), default=Poly())
    sums = [n for n in order if n.op == "reduce" and n.args[0].axes >= widest.axes]
    return (
        widest.step(inner) == 1
        and _joins(widest, outer, inner)
        and all(n.op == "reduce" for n in order if is_heavy(n))
        and any({outer, inner} & set(n.attr.over) == {inner} for n in sums)
        and all(set(n.attr.over) - {outer, inner} for n in sums)
    )


def merged(
    stores: list[Store], planes: list[Plane], facts: Facts
) -> tuple[list[Store], list[Plane]]:
    for rank in itertools.count(_MERGED):
        order, apart = walk(store.value for store in stores), [*map(set, planes)]
        candidates = [pair for pair in _candidates(stores, order) if set(pair) not in apart]
        pair = next((pair for pair in candidates if _can_merge(stores, order, *pair)), None)
        partly = [pair for pair in candidates if not planes and _is_worth_joining(order, *pair)]
        partly = [] if pair else [own for own in partly if facts.below(own[1].size, _SHORT)]
        if pair is None and not partly:
            break
        outer, inner = pair or partly[0]
        new = Axis((Poly.of(outer.size) * inner.size).node(), rank)
        if pair is None:
            return _joined_where_large(stores, outer, inner, new), planes
        stores = _merge(stores, outer, inner, new)
        planes = [_renamed(plane, outer, inner, new) for plane in planes]  # type: ignore[misc]
    return stores, planes
