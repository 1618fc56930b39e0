"""Cutting a program in two, so that its pairs can be worked out a block of rows at a time."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import NamedTuple

from .. import prims as p
from ..graph import Node, node, rebuild, rewrite, walk
from . import nodes
from .indices import INDEX, Axis, Poly, ordered
from .nodes import Dims
from .program import AxisProgram, AxisResult, Paired, computed_children, large_planes
from .symbols import flattened


class Blocks(NamedTuple):
    """Both programs for a block take the first row and the count as a last entry of `params`."""

    first: AxisProgram
    later: AxisProgram
    """Its further inputs are the results so far, and it adds to those that lack the rows."""
    dims: tuple[Dims, ...]
    """Of each of their results, with all rows."""
    finals: tuple[int | None, ...]
    """For each, the result of the whole program that it is, if any."""
    rest: AxisProgram
    """Its further inputs are those results, and it gives the others and the checks."""


def _plain(program: AxisProgram) -> list[Node]:
    def stripped(n: Node, args: list[Node]) -> Node:
        return args[0] if n.op in ("result", "standing", "ruled") else rebuild(n, args)

    roots = [*(y.value for y in program.results), *(check.flag for check in program.checks)]
    return rewrite(roots, stripped, computed_children)


def _domain(n: Node) -> frozenset[Axis]:
    return n.axes | set(n.attr.over if n.op in ("reduce", "dot") else ())


@functools.lru_cache(maxsize=1024)
def paired(program: AxisProgram) -> list[Paired]:
    return large_planes(program, walk(_plain(program)))


@functools.lru_cache(maxsize=1024)
def large_scans(program: AxisProgram) -> list[Node]:
    """Those with more states than any input or result has elements."""
    return [n for n in walk(_plain(program)) if n.op == "recur" and not program.covers(n.axes)]


def _exits(roots: Sequence[Node], i: Axis, pairs: frozenset[Axis]) -> tuple[list[Node], set[Node]]:
    """The sums over the pairs, less those that must wait for all rows of another. And the values
    that follow from these a row at a time."""
    found, after, late, scanned = [], set[Node](), set[Node](), set[Node]()
    for n in walk(roots):
        is_scan = n.op == "recur" and n.attr.axis == i
        joins_rows = is_scan or i in _domain(n) - n.axes or n.op in nodes.TENSORS
        is_exit = pairs <= _domain(n) and not pairs <= n.axes
        if is_scan or any(
            x in scanned and i in x.axes for x in n.args if n.op not in nodes.TENSORS
        ):
            scanned.add(n)
        if is_exit and late.isdisjoint(n.args):
            found.append(n)
        if is_exit or not after.isdisjoint(n.args):
            after.add(n)
            if joins_rows or not late.isdisjoint(n.args):
                late.add(n)
    return ([], set()) if scanned.intersection(found) else (found, after - late - scanned)


def _of_block(exits: Sequence[Node], i: Axis, own: Axis, first: Node) -> list[Node]:
    def has_rows(n: Node) -> bool:
        return i in n.axes or n in exits

    def rule(n: Node, args: list[Node]) -> Node:
        if not has_rows(n):
            return n
        if n.op == "position":
            return (Poly.of(own.position) + first).node()
        return nodes.renamed(n, args, {i: own})

    return rewrite(exits, rule, lambda n: n.args if has_rows(n) else ())


@functools.lru_cache(maxsize=1024)
def blocks(program: AxisProgram, i: Axis, pairs: frozenset[Axis], place: int) -> Blocks | None:
    """For the values that have all the axes `pairs`, of which the rows `i` are one. None if they
    must be in memory whole. `place` is that of the new entry of `params`."""
    roots, count = _plain(program), len(program.sources)
    every, by_rows = _exits(roots, i, pairs)
    if not every:
        return None
    shown = [flattened(y.fine) for y in program.results]
    finished = [
        k for k, axes in enumerate(shown) if roots[k] in by_rows and i in roots[k].axes == set(axes)
    ]
    others = [x for k, x in enumerate(roots) if k not in finished]
    read = set(walk(others, lambda n: () if n in every else n.args))
    exits = [n for n in every if n in read]
    first, rows = (node("size", INDEX, attr=("dim", place, k)) for k in (0, 1))
    own, finals, dims = Axis(rows), list[int | None](), list[Dims]()
    for n in exits:
        same = (k for k, y in enumerate(program.results) if roots[k] is n and y.dtype is n.dtype)
        whole = (k for k in same if set(shown[k]) == n.axes and k not in finished)
        finals.append(final := next(whole, None))
        slowest = sorted(ordered(n.axes), key=lambda a: (n.op == "dot" and a == n.attr.n, a != i))
        dims.append(tuple(slowest) if final is None else shown[final])
    made = [*exits, *(roots[k] for k in finished)]
    kinds = [*(n.dtype for n in exits), *(program.results[k].dtype for k in finished)]
    finals, dims = [*finals, *finished], [*dims, *(shown[k] for k in finished)]
    sums = [nodes.given(count + k, dtype, dims[k]) for k, dtype in enumerate(kinds)]
    sources = (*program.sources, *sums)
    fines = (*program.fines, *(tuple((axis,) for axis in axes) for axes in dims))
    parts, added = [], []
    for n, value, total, axes in zip(made, _of_block(made, i, own, first), sums, dims, strict=True):
        parts.append(AxisResult(value, tuple((own if a == i else a,) for a in axes), total.dtype))
        combine = p.greater if n.op == "reduce" and n.attr.kind == "max" else p.add
        added.append(
            parts[-1]._replace(value=value if i in n.axes else combine(value, nodes.whole(total)))
        )
    known = dict(zip(exits, map(nodes.whole, sums), strict=False))
    left = rewrite(roots, lambda n, args: known[n] if n in known else rebuild(n, args))
    results = [y._replace(value=left[k]) for k, y in enumerate(program.results) if k not in finals]
    flags = zip(program.checks, left[len(program.results) :], strict=True)
    checks = tuple(check._replace(flag=x) for check, x in flags)
    rest = AxisProgram(sources, fines, tuple(results), checks, program.block_rows)
    both = (
        AxisProgram(sources, fines, tuple(own), (), program.block_rows) for own in (parts, added)
    )
    return Blocks(next(both), next(both), tuple(dims), tuple(finals), rest)
