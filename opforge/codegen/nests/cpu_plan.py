"""The CPU's kernels for a program, each with its loops and the memory of what it holds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from ...spec.axes.indices import INDEX, Axis, Poly, product
from ...spec.axes.nodes import dims_of
from ...spec.axes.program import Program
from ...spec.graph import Node
from .grouping import Grouping, Kernel, fetched, with_factors
from .hiding import Hiding, hiding
from .homes import Dim, Home, padded, word
from .loops import Level, Loop, Nesting
from .merging import Plane
from .prepare import Prepared
from .statements import Statement

TILE, RUN = 64, 256
"""`kTile` and `kRun` of `nest.h`."""
STRIP = 256
"""The block of an innermost axis that is shared out although other loops run inside the grid."""


@dataclass(eq=False)
class Planned:
    kernel: Kernel
    nesting: Nesting | None
    """None for what a library does."""
    homes: dict[Node, Home]
    """Of all that it writes or reads. Those that are not `stored` are a thread's own."""
    hidden: Hiding


def is_float_sum(s: Statement) -> bool:
    is_sum = s.kind == "scatter" or (s.kind in ("reduce", "segment") and s.node.attr.kind == "sum")
    return is_sum and s.node.dtype.is_floating_point


def block_of(nesting: Nesting, axis: Axis) -> int:
    return RUN if axis == nesting.tiled else TILE if axis == nesting.rows else STRIP


def start_of(nesting: Nesting, axis: Axis) -> Poly:
    """Where the block that is being worked on starts."""
    return word("variable", f"block{nesting.order.index(axis)}.low")


def dims_inside(nesting: Nesting, axes: Sequence[Axis], outer: Sequence[Loop]) -> list[Dim]:
    """The dimensions that a value needs, if it is written and read within these loops."""
    bound, found = [loop.level for loop in outer], []
    for axis in (a for a in axes if Level(a) not in bound and Level(a, "within") not in bound):
        if Level(axis, "blocks") in bound:
            found.append(Dim(axis, Poly.of(block_of(nesting, axis)), start_of(nesting, axis)))
        elif axis == nesting.tiled and bound[: len(nesting.spine)] == nesting.spine:
            found.append(Dim(axis, Poly.of(axis.size), word("variable", "runs.spans[0].low")))
        else:
            found.append(Dim(axis, Poly.of(axis.size)))
    return found


def kept_axes(nesting: Nesting, s: Statement) -> list[Axis]:
    """The axes of its value, in the order of its loops."""
    if s.kind == "scatter":
        return list(s.node.attr.dims)
    inner = s.node.attr[:2] if s.kind == "dot" else ()
    axes = [*(level.axis for level in nesting.levels(s)), *inner]
    return [axis for axis in dict.fromkeys(reversed(axes)) if axis in s.node.axes][::-1]


def _home(nesting: Nesting, s: Statement, is_stored: bool) -> Home:
    axes, readers = kept_axes(nesting, s), [t for t in nesting.statements if s in nesting.needs[t]]
    products = [t.node for t in (s, *readers) if t.kind == "dot"]
    whole_vectors = [n.attr.n for n in products if s.node in (n, n.args[1])]
    axes.sort(key=lambda axis: axis in whole_vectors)
    paths = zip(*(nesting.paths[t] for t in (s, *readers)), strict=False)
    outer = [] if is_stored else [loops[0] for loops in paths if len(set(loops)) == 1]
    dims = dims_inside(nesting, axes, outer)
    if dims and (products or (len(dims) > 1 and dims[-1].axis == nesting.columns)):
        last = dims.pop()
        dims.append(Dim(last.axis, padded(last.extent, odd=not is_stored), last.origin))
    spread = nesting.kernel.grid if s.kind == "scatter" else s.over & nesting.kernel.grid
    return Home(
        torch.float64 if is_float_sum(s) else s.node.dtype,
        tuple(dims),
        tuple(axis for axis in nesting.order if axis in spread),
        is_float_sum(s) and s.node.dtype is torch.float64,
    )


def library_home(s: Statement, order: Sequence[Axis]) -> Home:
    if s.kind == "sorted":
        keys = product(axis.size for axis in dims_of(s.node.args[0]))
        return Home(INDEX, (Dim(Axis(s.node.args[1]), keys + s.node.args[1] + 2),))
    axes = sorted(
        s.node.axes,
        key=lambda axis: (axis == s.node.attr.n, axis == s.node.attr.m, order.index(axis)),
    )
    return Home.whole(s.node.dtype, axes)


def _stored_factors(dot: Node, plane: Plane | None) -> list[bool]:
    """An input is read where it lies, unless a block of rows is taken from it."""
    is_plain = [
        (found := fetched(x)) is not None and (plane is not None or found is x) for x in dot.args
    ]
    return [
        not plain or (plane is not None and plane[0] in x.axes)
        for plain, x in zip(is_plain, dot.args, strict=True)
    ]


def plan(program: Program, prepared: Prepared) -> tuple[list[Planned], dict[Node, Home]]:
    """The kernels, and the homes of the values that are stored between them."""
    grouping = Grouping(program, with_factors(prepared, _stored_factors))
    grouped, stored, found = grouping.grouped(), dict[Node, Home](), []
    sorted_by = {n.args[0].args[0]: dims_of(n.args[0]) for n in grouped.held if n.op == "sorted"}
    for k, kernel in enumerate(grouped.kernels):
        later = {
            n
            for other in grouped.kernels[k + 1 :]
            for s in other.statements
            for n in grouping.reads[s]
        }
        later -= grouped.transient
        if not kernel.is_generated:
            (s,) = kernel.statements
            stored[s.node] = library_home(s, grouped.order)
            found.append(Planned(kernel, None, stored, Hiding([], {})))
            continue
        nesting = Nesting(
            kernel, grouped, frozenset(n for n, home in stored.items() if home.shared_by)
        )
        own = {
            s.node: _home(nesting, s, s.node in later) for s in nesting.statements if not s.store
        }
        own |= {n: Home.whole(INDEX, dims) for n, dims in sorted_by.items() if n in own}
        stored |= {n: home for n, home in own.items() if n in later}
        hidden = (
            hiding(kernel, grouped.held, grouped.transient) if nesting.tiled else Hiding([], {})
        )
        found.append(Planned(kernel, nesting, stored | own, hidden))
    return found, stored
