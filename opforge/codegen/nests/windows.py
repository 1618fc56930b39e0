"""Writing short axes out, and deciding which tables are worth their memory."""

from __future__ import annotations

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from ...spec import prims as p
from ...spec.axes import nodes
from ...spec.axes.indices import Axis, Poly, ordered
from ...spec.axes.nodes import Dims, dims_of
from ...spec.axes.program import is_window
from ...spec.graph import Node, rewrite, walk
from .memory import HEAVY, cost, in_range, light_children, lookup, natural

_MOST_COPIES, _MOST_NODES = 64, 2000
_WORTH_STORING = 12
"""The instructions that storing a value must save, to pay for the trip through memory."""

Indices = Mapping[Axis, Poly]


def rebuilt(original: Node, args: Sequence[Node]) -> Node:
    if original.op == "natural":
        return natural(map(Poly.of, args))
    if original.op == "reduce":
        return (nodes.total if original.attr.kind == "sum" else nodes.largest)(
            args[0], original.attr.over
        )
    if original.op == "lookup":
        return lookup(args[0].args[0], dims_of(args[0]), args[2:])
    if original.op == "fetch" and args[1].value is False:
        return p.zero(original.dtype)
    if original.op == "dot":
        m, n, k, over, factors = original.attr
        return nodes.dot(args[0], args[1], over, (m, n, k), factors)
    return nodes.simplified(original, args)


def _through_table(x: Node, indices: Indices) -> Node:
    dims = ordered(x.axes)
    return lookup(x, dims, [indices.get(axis, Poly.of(axis.position)) for axis in dims])


def moved(x: Node, indices: Indices, is_stored: Callable[[Node], bool]) -> Node:
    """x at other indices. What `is_stored` is not worked out again there, but read from a table."""
    changed = {axis for axis, index in indices.items() if index != axis.position}

    def stops(n: Node) -> bool:
        return not n.axes & changed or is_stored(n)

    def rule(n: Node, args: list[Node]) -> Node:
        if stops(n):
            return _through_table(n, indices) if n.axes & changed else n
        return indices[n.attr].node() if n.op == "position" else rebuilt(n, args)

    return rewrite([x], rule, lambda n: () if stops(n) else n.args)[0]


def is_heavy(n: Node) -> bool:
    return n.op in HEAVY


def short_axes(order: Sequence[Node]) -> set[Axis]:
    """The axes to write out: a window's offsets, and others that no loop would be repeated for."""
    indices = [index.axes for n in order if n.op == "load" for index in n.args[1:]]
    offsets = {axis for axes in indices if len(axes) > 1 for axis in axes}
    found = {axis for n in order for axis in n.axes if is_window(axis)}
    for n in order:
        if n.op in ("dot", "recur"):
            found -= n.axes | {axis for arg in n.args for axis in arg.axes}
        elif n.op == "reduce" and not all(map(is_window, n.attr.over)):
            found -= n.axes - offsets

    def copied(axes: set[Axis]) -> int:
        return sum(math.prod(axis.fixed or 1 for axis in n.axes & axes) for n in order)

    while copied(found) > 2 * len(order) + _MOST_NODES:
        found.remove(min(ordered(found), key=lambda axis: copied(found - {axis})))
    return found


def copies(x: Node, axes: Dims, short: set[Axis]) -> Iterator[tuple[Indices, Node]]:
    """x at each position of those of `axes` that are short."""
    own = [axis for axis in axes if axis in short]
    while math.prod(axis.fixed or 0 for axis in own) > _MOST_COPIES:
        own.pop(0)
    for point in itertools.product(*(range(axis.fixed or 0) for axis in own)):
        found = x
        for axis, at in zip(own, point, strict=True):
            found = _at(found, axis, at)
        yield dict(zip(own, map(Poly.of, point), strict=True)), found


@functools.lru_cache(maxsize=4096)
def _at(x: Node, axis: Axis, at: int) -> Node:
    """One axis at a time, since a sum within x may have another of the axes as its own."""
    return moved(x, {axis: Poly.of(at)}, lambda n: False)


def unrolled(roots: Sequence[Node], short: set[Axis]) -> list[Node]:
    def rule(n: Node, args: list[Node]) -> Node:
        if n.op != "reduce" or not short & set(n.attr.over):
            return rebuilt(n, args)
        written, terms = zip(*copies(args[0], n.attr.over, short), strict=True)
        rest = set(n.attr.over) - set(written[0])
        if n.attr.kind == "max":
            return nodes.largest(
                functools.reduce(lambda a, b: p.greater(b, a), terms, nodes.lowest(n.dtype)), rest
            )
        return nodes.total(_added(terms), rest)

    return rewrite(roots, rule)


def _added(terms: Sequence[Node]) -> Node:
    """Pairwise, down to short runs, in which a product is added without rounding it first."""
    if len(terms) > 4:
        return _added(terms[: len(terms) // 2]) + _added(terms[len(terms) // 2 :])
    found = terms[0]
    for term in terms[1:]:
        is_product = term.op == "mul" and term.dtype.is_floating_point
        found = p.fma(term.args[0], term.args[1], found) if is_product else found + term
    return found


def inlined(roots: Sequence[Node], short: set[Axis], fits: Callable[[Node], bool]) -> list[Node]:
    """Each load of a table as the expression itself, down to the values that are better stored.

    Those are then read by `lookup`. `fits` says whether a value is small enough to store.
    """
    roots = list(roots)
    while True:
        order = walk(roots, _outside_tables)
        loads = {n: _opened(n, short) for n in order if _is_open(n)}
        if not loads:
            return roots
        roots = _with_inlined(roots, loads, _worth_storing(order, loads, fits))


def _is_open(n: Node) -> bool:
    return n.op == "load" and n.args[0].op == "table"


def _outside_tables(n: Node) -> Sequence[Node]:
    return n.args[1:] if _is_open(n) else n.args


def _opened(load: Node, short: set[Axis]) -> tuple[Node, dict[Axis, Poly]]:
    value, indices = (
        load.args[0].args[0],
        dict(zip(dims_of(load.args[0]), map(Poly.of, load.args[1:]), strict=True)),
    )
    for axis, index in indices.items():
        if axis in short and index.value is not None:
            value = _at(value, axis, index.value)
    return value, indices


def _worth_storing(
    order: Sequence[Node],
    loads: dict[Node, tuple[Node, dict[Axis, Poly]]],
    fits: Callable[[Node], bool],
) -> set[Node]:
    places: dict[Node, set[object]] = defaultdict(set)
    for load, (value, indices) in loads.items():
        for n in walk([value], light_children):
            own = [indices[axis] for axis in ordered(n.axes)]
            places[n].add(tuple(own))
            spanned = {axis for index in own for axis in index.axes}
            if len(spanned) > len(own) or not all(index.is_affine for index in own):
                places[n] |= {(load, 0), (load, 1)}  # each element may be read many times
    for n in order:
        if n in places:
            places[n].add(tuple(Poly.of(axis.position) for axis in ordered(n.axes)))
    found = {
        n
        for n, own in places.items()
        if n.axes and len(own) > 1 and n.dtype.itemsize >= 4 and not n.dtype.is_complex
        if not nodes.is_input(n) and (cost(n) - 3) * (len(own) - 1) > _WORTH_STORING and fits(n)
    }
    # A value for each offset of a window may be cheap, once those for the whole window are stored.
    whole = {n for n in found if not any(map(is_window, n.axes))}
    return whole | {n for n in found - whole if cost(n, whole) > _WORTH_STORING}


def _with_inlined(
    roots: list[Node], loads: dict[Node, tuple[Node, dict[Axis, Poly]]], stored: set[Node]
) -> list[Node]:
    def rule(n: Node, args: list[Node]) -> Node:
        if n not in loads:
            return rebuilt(n, args)
        dims = dims_of(n.args[0])
        indices = dict(zip(dims, map(Poly.of, args), strict=True))
        found = moved(loads[n][0], indices, lambda x: is_heavy(x) or x in stored)
        return p.where(in_range(dims, args), found, p.zero(n.dtype))

    return rewrite(roots, rule, _outside_tables)
