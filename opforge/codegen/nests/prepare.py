"""From a program and its layouts to stores of machine nodes, with all addresses worked out."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import torch

from ...spec import prims as p
from ...spec.axes import nodes
from ...spec.axes.indices import INDEX, Axis, Poly, digits, flat, ordered, product
from ...spec.axes.nodes import Dims, Reduce, dims_of
from ...spec.axes.program import AxisProgram, computed_children, large_planes
from ...spec.axes.symbols import flattened
from ...spec.graph import Node, node, rewrite, walk
from ..lower import lower_stores
from . import windows
from .memory import Facts, Layout, in_range, lookup, strides_of
from .merging import Store, merged
from .windows import is_heavy, moved, rebuilt

_LISTED, _PRIVATE = 1000, 2000
"""Ranks of the axes that indexed sums bring, which no others have."""


class Prepared(NamedTuple):
    stores: list[Store]
    planes: list[tuple[Axis, Axis]]

    def rewritten(self, rule: Callable[[Node, list[Node]], Node]) -> Prepared:
        pairs = zip(self.stores, rewrite([store.value for store in self.stores], rule), strict=True)
        return self._replace(stores=[store._replace(value=x) for store, x in pairs])


def _parts(x: Node, address: Poly) -> Iterator[tuple[Node, Poly]]:
    """A complex tensor is read and written as reals."""
    if x.dtype.is_complex:
        yield from ((p.real(x), address * 2), (p.imag(x), address * 2 + 1))
    else:
        yield x, address


def _address(slot: int, dims: Dims, indices: Sequence[Poly | Node], layout: Layout) -> Poly:
    strides = strides_of(slot, dims, layout)
    return sum((stride * index for stride, index in zip(strides, indices, strict=True)), Poly())


def _stores(program: AxisProgram, layout: Layout) -> tuple[list[Store], set[Axis]]:
    written = [(p.cast(y.value, y.dtype), flattened(y.fine)) for y in program.results]
    written += [(check.flag, ()) for check in program.checks]

    def stripped(n: Node, args: list[Node]) -> Node:
        if n.op in ("real", "imag"):
            return p.real(args[0]) if n.op == "real" else p.imag(args[0])
        return args[0] if n.op in ("result", "standing", "ruled") else rebuilt(n, args)

    values = rewrite([value for value, _ in written], stripped, computed_children)
    short, stores = windows.short_axes(walk(values)), []
    values = windows.unrolled(values, short)
    for slot, (value, (_, dims)) in enumerate(
        zip(values, written, strict=True), len(program.sources)
    ):
        for fixed, copy in windows.copies(value, dims, short):
            address = _address(slot, dims, [fixed.get(a, a.position) for a in dims], layout)
            loops = tuple(axis for axis in dims if axis not in fixed)
            stores += [Store(slot, x, at, loops) for x, at in _parts(copy, address)]
    return stores, short


class _Addressing:
    """Turns the loads of inputs into fetches, and indexed sums into loops over sorted terms."""

    def __init__(self, program: AxisProgram, layout: Layout, scatters: bool) -> None:
        self.program, self.layout, self.scatters = program, layout, scatters
        self.listed: dict[tuple[Node, Node], Axis] = {}
        self.sums: dict[Node, tuple[Node, Dims]] = {}

    def __call__(self, n: Node, args: list[Node]) -> Node:
        if n.op in ("real", "imag"):
            return p.real(args[0]) if n.op == "real" else p.imag(args[0])
        if n.op != "load":
            return rebuilt(n, args)
        source, dims, indices = args[0], dims_of(args[0]), args[1:]
        if source.op == "add_at":
            if source not in self.sums:
                self.sums[source] = self.indexed_sum(source)
            return lookup(*self.sums[source], indices)
        address, valid = (
            _address(source.attr.tag, dims, indices, self.layout),
            in_range(dims, indices),
        )
        places = [address * 2, address * 2 + 1] if n.dtype.is_complex else [address]
        dtype = n.dtype.to_real()
        found = [
            rebuilt(node("fetch", dtype, attr=source.attr.tag), [at.node(), valid]) for at in places
        ]
        return p.pair(*found) if n.dtype.is_complex else found[0]

    def indexed_sum(self, source: Node) -> tuple[Node, Dims]:
        (dims, kind, over), value, indices = source.attr, source.args[0], source.args[1:]
        direct = {
            dim: index.attr
            for dim, index in zip(dims, indices, strict=True)
            if index.op == "position" and index.attr.size is dim.size and indices.count(index) == 1
        }
        data = frozenset().union(
            *(x.axes for dim, x in zip(dims, indices, strict=True) if dim not in direct)
        )
        passed = {dim: axis for dim, axis in direct.items() if axis not in data}
        keyed = {dim: index for dim, index in zip(dims, indices, strict=True) if dim not in passed}
        terms = ordered(frozenset().union(*(index.axes for index in keyed.values())))
        rest = [axis for axis in over if axis not in (*terms, *passed.values())]
        value = (nodes.total if kind == "sum" else nodes.largest)(value, rest)
        if not self.program.covers(terms):
            return self.scattered(source, value, (*terms, *passed.values()), {})
        is_in_rows = direct and not passed and data - set(direct.values())
        if is_in_rows and self.scatters and kind == "sum" and value.dtype.is_floating_point:
            return self.scattered(source, value, terms, direct)
        sizes = [dim.size for dim in keyed]
        count = product(sizes).node()
        key = p.where(
            in_range(tuple(keyed), list(keyed.values())), flat(keyed.values(), sizes).node(), count
        )
        order = node("sorted", INDEX, nodes.table(node("copy", INDEX, key), terms), count)
        own = flat((dim.position for dim in keyed), sizes).node()
        listed = self.listed.setdefault(
            (order, own), Axis(product(a.size for a in terms).node(), _LISTED + len(self.listed))
        )
        places = dict(
            zip(terms, digits(Poly.of(listed.position), (a.size for a in terms)), strict=True)
        )
        places |= {axis: Poly.of(dim.position) for dim, axis in passed.items()}
        value = moved(value, places, is_heavy)
        return node("segment", value.dtype, value, own, order, attr=Reduce(kind, (listed,))), dims

    def scattered(
        self, source: Node, value: Node, over: Dims, batch: dict[Axis, Axis]
    ) -> tuple[Node, Dims]:
        """With no sort: for an index that each pair works out, of which there are too many, and
        for one that stays within its own row. `batch` has the terms' axis for each such row's."""
        (dims, kind, _), indices = source.attr, source.args[1:]
        own = tuple(batch.get(dim, Axis(dim.size, _PRIVATE + k)) for k, dim in enumerate(dims))
        if self.scatters and kind == "sum":
            at = {axis: x for axis, x in zip(own, indices, strict=True) if axis not in over}
            found = flat(at.values(), (axis.size for axis in at)).node()
            place = p.where(in_range(tuple(at), list(at.values())), found, -1)
            summed = ordered(set(over) - set(own))
            attr = nodes.Extents((*batch.values(), *at), kind, summed)
            return node("scatter", value.dtype, value, place, attr=attr), own
        hits = [p.eq(index, dim.position) for index, dim in zip(indices, own, strict=True)]
        terms = p.where(
            functools.reduce(Node.__and__, hits),
            value,
            0 if kind == "sum" else nodes.lowest(value.dtype),
        )
        return (nodes.total if kind == "sum" else nodes.largest)(terms, over), own


def _exact_tables(n: Node, args: list[Node]) -> Node:
    """A stored value has a dimension for each of its axes, and for no other."""
    if n.op != "lookup" or args[0].args[0].axes == set(dims_of(args[0])):
        return rebuilt(n, args)
    value, dims = args[0].args[0], dims_of(args[0])
    own = {dim: index for dim, index in zip(dims, args[2:], strict=True) if dim in value.axes}
    return p.where(args[1], lookup(value, tuple(own), list(own.values())), p.zero(n.dtype))


def prepare(
    program: AxisProgram,
    layout: Layout,
    native: frozenset[torch.dtype],
    scatters: bool,
    facts: Facts,
) -> Prepared:
    """`native` has the half types that the back end converts by itself, and `scatters` says
    whether it has `scatter`."""
    stores, written_out = _stores(program, layout)
    values = [store.value for store in stores]
    pairs = [(x.rows, x.columns) for x in large_planes(program, walk(values))]

    def fits(n: Node) -> bool:
        return not any({i, j} <= n.axes for i, j in pairs) and facts.fits(program, n.axes)

    values = windows.inlined(values, written_out, fits)
    values = rewrite(rewrite(values, _Addressing(program, layout, scatters)), _exact_tables)
    stores = [store._replace(value=value) for store, value in zip(stores, values, strict=True)]
    stores, pairs = merged(stores, pairs, facts)
    values = lower_stores([store.value for store in stores], native)
    stores = [store._replace(value=value) for store, value in zip(stores, values, strict=True)]
    return Prepared(stores, pairs)
