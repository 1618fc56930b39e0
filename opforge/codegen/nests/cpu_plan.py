"""The CPU's kernels for a program, each with its loops and the memory of what it holds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import torch

from ...spec.axes.indices import INDEX, Axis, Poly
from ...spec.axes.nodes import dims_of
from ...spec.axes.program import AxisProgram
from ...spec.graph import Node, walk
from .factors import fetched, with_factors
from .grouping import Grouped, Grouping, NestKernel
from .hiding import Hiding, hiding
from .homes import Dimension, Home, library_home, padded, word
from .loops import ForLoop, Level, Nesting
from .memory import Facts
from .merging import Plane
from .prepare import Prepared
from .statements import Statement

TILE, RUN = 64, 256
"""`kTile` and `kRun` of `nest.h`."""
STRIP = 256
"""The block of an innermost axis that is shared out although other loops run inside the grid."""


@dataclass(eq=False)
class Planned:
    kernel: NestKernel
    nesting: Nesting | None
    """None for what a library does."""
    homes: dict[Node, Home]
    """Of all that it writes or reads. Those that are not `stored` are a thread's own."""
    hidden: Hiding


def is_float_sum(s: Statement) -> bool:
    is_sum = s.kind == "scatter" or (s.kind in ("reduce", "segment") and s.node.attr.kind == "sum")
    return is_sum and s.node.dtype.is_floating_point


def block_of(nesting: Nesting, axis: Axis) -> Poly:
    return word("strip", axis.size, {nesting.rows: TILE, nesting.tiled: RUN}.get(axis, STRIP))


def start_of(nesting: Nesting, axis: Axis) -> Poly:
    """Where the block that is being worked on starts."""
    return word("variable", f"block{nesting.order.index(axis)}.low")


def dims_inside(
    nesting: Nesting, axes: Sequence[Axis], outer: Sequence[ForLoop]
) -> list[Dimension]:
    """The dimensions that a value needs, if it is written and read within these loops."""
    bound, found = [loop.level for loop in outer], []
    for axis in (a for a in axes if Level(a) not in bound and Level(a, "within") not in bound):
        if Level(axis, "blocks") in bound:
            found.append(Dimension(axis, block_of(nesting, axis), start_of(nesting, axis)))
        elif axis == nesting.tiled and bound[: len(nesting.spine)] == nesting.spine:
            found.append(Dimension(axis, Poly.of(axis.size), word("variable", "runs.spans[0].low")))
        else:
            found.append(Dimension(axis, Poly.of(axis.size)))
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
        dims.append(Dimension(last.axis, padded(last.extent, odd=not is_stored), last.origin))
    spread = s.over & nesting.kernel.grid
    return Home(
        torch.float64 if is_float_sum(s) else s.node.dtype,
        tuple(dims),
        tuple(axis for axis in nesting.order if axis in spread),
        is_float_sum(s) and s.node.dtype is torch.float64,
    )


def _stored_factors(dot: Node, plane: Plane | None) -> list[bool]:
    """An input is read where it lies, unless a block of rows is taken from it."""
    is_plain = [
        (found := fetched(x)) is not None and (plane is not None or found is x) for x in dot.args
    ]
    return [
        not plain or (plane is not None and plane[0] in x.axes)
        for plain, x in zip(is_plain, dot.args, strict=True)
    ]


def _hidden(kernel: NestKernel, columns: Axis | None, grouped: Grouped) -> Hiding:
    held, own = grouped.held, {s.node for s in kernel.statements if not s.store}
    along = [s for s in kernel.statements if columns in s.domain]
    leaving = [s for s in along if s.store or s.node not in grouped.transient or columns in s.over]
    outside = {*kernel.grid, columns}
    if any(s.ordered_axes for s in along) or not all(s.store or s.over & outside for s in leaving):
        return Hiding([], {})

    def is_known(x: Node) -> bool:
        sources = walk([x], lambda n: () if n in held else n.args)
        return columns in x.axes <= outside and own.isdisjoint(sources)

    return hiding(leaving, (n for s in along for n in s.expression(held)), is_known)


def plan(
    program: AxisProgram, prepared: Prepared, facts: Facts
) -> tuple[list[Planned], dict[Node, Home]]:
    """The kernels, and the homes of the values that are stored between them."""
    grouping = Grouping(program, with_factors(prepared, _stored_factors), facts)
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
            stored |= {} if kernel.store else {s.node: library_home(s.node, grouped.order)}
            found.append(Planned(kernel, None, stored, Hiding([], {})))
            continue
        nesting = Nesting(kernel, grouped)
        own = {
            s.node: _home(nesting, s, s.node in later) for s in nesting.statements if not s.store
        }
        own |= {n: Home.whole(INDEX, dims) for n, dims in sorted_by.items() if n in own}
        stored |= {n: home for n, home in own.items() if n in later}
        hidden = _hidden(kernel, nesting.tiled, grouped)
        found.append(Planned(kernel, nesting, stored | own, hidden))
    return found, stored
