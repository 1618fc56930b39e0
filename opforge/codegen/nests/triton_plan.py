"""Triton's kernels for a program: what each does, and in which blocks.

A program of a kernel has one block of the grid, and loops over all that is summed. So there are
no atomics, and a product's gradients take one kernel over the rows and one over the columns. A
sum with too few results to fill a GPU is split into shares, which a second kernel adds up.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch

from ...spec.axes.indices import INDEX, Axis, product
from ...spec.axes.nodes import dims_of
from ...spec.axes.program import AxisProgram
from ...spec.graph import Node
from ..triton_dialect import expand
from .factors import fetched, plane_of, with_factors
from .grouping import Grouping, NestKernel
from .homes import Home, library_home
from .memory import Facts
from .merging import Plane
from .prepare import Prepared
from .rescaling import powers_in
from .statements import Statement

_ENOUGH = 512
"""Results of a sum that keep a GPU busy without splitting it."""
_TILE, _LISTED, _LEAST_FACTOR = 1024, 16, 16


@dataclass(frozen=True)
class Tiled:
    kernel: NestKernel
    blocks: dict[Axis, int]
    """In the order of a tile's dimensions. Other axes are taken one place at a time."""
    whole: frozenset[Axis]
    """The widths of products, which are one block."""
    threads: int
    shares: dict[Node, Home]
    """Where the parts of its sums go, if it is split."""
    powers: Sequence[Node] = ()
    """The program's forms of e^x."""

    @property
    def is_crowded(self) -> bool:
        """Whether the factors of its products would not fit the registers from turn to turn."""
        size, load = _load(self.kernel, [self.blocks[axis] for axis in self.whole])
        return bool(self.whole) and (size > 2 or load > 512)


def _widths(statements: Iterable[Statement], plane: Plane | None) -> frozenset[Axis]:
    return frozenset(a for s in statements if s.kind == "dot" for a in s.node.attr[:3]) - set(
        plane or ()
    )


def _kept(s: Statement) -> frozenset[Axis]:
    return s.domain if s.store else s.node.axes - s.ordered_axes


class _Grouping(Grouping):
    always_stored = ("sorted", "recur", "segment", "copy")

    def kernel_of(self, statements: Iterable[Statement]) -> NestKernel:
        members = tuple(dict.fromkeys(statements))
        plane = next((found for s in members if (found := plane_of(s.domain, self.planes))), None)
        plane = None if any(s.kind == "segment" for s in members) else plane
        first = next(s for s in members if s.store or s.node not in self.transient)
        return NestKernel(
            members, _kept(first) - (_widths(members, plane) if plane else set()), plane
        )

    def is_split(self, kernel: NestKernel) -> bool:
        roots = [s for s in kernel.statements if s.store or s.node not in self.transient]
        if roots[0].kind not in ("reduce", "dot") or not roots[0].over - _widths(
            kernel.statements, kernel.plane
        ):
            return False
        if kernel.plane:
            return not kernel.grid & set(kernel.plane)
        return self.facts.below(product(axis.size for axis in kernel.grid).node(), _ENOUGH)

    def joined(self, kernel: NestKernel, s: Statement) -> NestKernel | None:
        alone, both = (
            self.kernel_of(self.closures[s]),
            self.kernel_of([*kernel.statements, *self.closures[s]]),
        )
        roots = [t for t in kernel.statements if t.store or t.node not in self.transient]
        whole = _widths(both.statements, both.plane) if both.plane else frozenset()
        if (
            not alone.is_generated
            or alone.plane not in (None, kernel.plane)
            or both.grid != kernel.grid
        ):
            return None
        if "recur" in (s.kind, roots[0].kind) or s.kind == "segment":
            return None
        inside = self.needs[s] & set(roots)
        for t in inside:  # it must be in registers, at the place that is read
            is_direct = all(
                self.reads[u].get(t.node, t.node.axes) == t.node.axes for u in self.closures[s]
            )
            is_rebound = any(u.over & t.node.axes - whole for u in self.closures[s])
            if not is_direct or is_rebound or _kept(t) - whole != kernel.grid:
                return None
        is_alike = _kept(s) - whole == kernel.grid
        if self.is_split(kernel):
            return (
                both
                if is_alike
                and not inside
                and s.kind in ("reduce", "dot")
                and s.over - whole == roots[0].over - whole
                else None
            )
        if is_alike:
            return (
                both
                if inside
                or s.over == roots[0].over
                or set(self.closures[s]) & set(kernel.statements)
                else None
            )
        is_row = (
            s.store
            and inside
            and _kept(s) > kernel.grid
            and any(t.domain >= s.domain for t in kernel.statements)
        )
        return both if is_row and roots[0].kind != "segment" else None


def _power_of_two(size: Node, facts: Facts, least: int, most: int) -> int:
    while least < most and not facts.below(size, least + 1):
        least *= 2
    return least


def _load(kernel: NestKernel, widths: Iterable[int]) -> tuple[int, int]:
    """The bytes of a factor's element, and of one row of a factor for each product."""
    sizes = [s.node.attr.factors.itemsize for s in kernel.statements if s.kind == "dot"]
    size = max(sizes, default=4)
    return size, size * max(widths, default=16) * max(len(sizes), 2)


def _blocks(kernel: NestKernel, order: list[Axis], facts: Facts) -> tuple[dict[Axis, int], int]:
    """And the threads of a program."""
    statements = kernel.statements
    if kernel.plane:
        whole = sorted(_widths(statements, kernel.plane), key=order.index)
        widths = {axis: _power_of_two(axis.size, facts, _LEAST_FACTOR, 1 << 20) for axis in whole}
        size, load = _load(kernel, widths.values())
        own, other = sorted(kernel.plane, key=lambda axis: axis not in kernel.grid)
        tile = (32, 16) if load <= 1024 else (16, 16)
        if size == 2 and load <= 1024:  # the largest that sm_80 and sm_90 hold in registers
            tile = (64, 32) if load < 512 else (64, 16) if load < 1024 else (32, 16)
        if any(s.kind != "dot" and len(s.domain & {own, other, *whole}) > 2 for s in statements):
            tile = (16, 16)
        return {own: tile[0], other: tile[1], **widths}, 256
    listed = {axis for s in statements if s.kind == "segment" for axis in s.over}
    keyed = {axis for s in statements if s.kind == "segment" for axis in s.node.args[1].axes}
    axes = sorted({axis for s in statements for axis in s.domain} - keyed, key=order.index)
    stepped = {
        a
        for s in statements
        for a in s.ordered_axes
        if s.kind == "recur" and not (a == axes[-1] and runs_in_blocks(s))
    }
    blocks, room = {}, _TILE // (1 + any(len(s.expression(())) > 150 for s in statements))
    for axis in [axis for axis in axes if axis not in stepped][:-3:-1]:
        most = _LISTED if axis in listed else room // _LISTED if listed else room
        blocks[axis] = _power_of_two(axis.size, facts, 2, max(most, 2))
        room //= blocks[axis]
        if room < 2:
            break
    return dict(reversed(blocks.items())), min(max(math.prod(blocks.values()) // 4, 64), 256)


def runs_in_blocks(scan: Statement) -> bool:
    return scan.node.attr.kind == "linear" and scan.node.dtype.is_floating_point


def _stored_factors(dot: Node, plane: Plane | None) -> list[bool]:
    return [plane is None and fetched(x) is not x for x in dot.args]


def plan(
    program: AxisProgram, prepared: Prepared, facts: Facts
) -> tuple[list[Tiled], dict[Node, Home], frozenset[Node]]:
    """The kernels, the homes of what is stored between them, and all that is held."""
    grouping = _Grouping(program, with_factors(prepared.rewritten(expand), _stored_factors), facts)
    grouped, stored, found = grouping.grouped(), dict[Node, Home](), []
    powers = powers_in(program)
    sorted_by = {n.args[0].args[0]: dims_of(n.args[0]) for n in grouped.held if n.op == "sorted"}
    for k, kernel in enumerate(grouped.kernels):
        later = {
            n
            for other in grouped.kernels[k + 1 :]
            for s in other.statements
            for n in grouping.reads[s]
        }
        own = [
            s.node for s in kernel.statements if not s.store and s.node in later - grouped.transient
        ]
        if not kernel.is_generated:
            stored |= {n: library_home(n, grouped.order) for n in own}
            found.append(Tiled(kernel, {}, frozenset(), 0, {}))
            continue
        shares = {}
        for n in own:
            axes = sorted_by.get(n) or sorted(n.axes, key=grouped.order.index)
            stored[n] = Home.whole(INDEX if n in sorted_by else n.dtype, axes)
            if grouping.is_split(kernel):
                wide = torch.float64 if n.dtype.is_floating_point else n.dtype
                shares[n] = Home.whole(wide, axes, shared_by=n.attr.over)
        blocks, threads = _blocks(kernel, grouped.order, facts)
        whole = _widths(kernel.statements, kernel.plane) if kernel.plane else frozenset()
        found.append(Tiled(kernel, blocks, whole, threads, shares, powers))
    return found, stored, grouped.held
