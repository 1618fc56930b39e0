"""The nodes that read memory, which take the place of loads once layouts are known."""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

import torch

from ...spec import primitives as rule
from ...spec import prims as p
from ...spec.axes.indices import INDEX, Axis, Poly, is_natural, may_wrap, product
from ...spec.axes.nodes import TENSORS, Dims, table
from ...spec.axes.program import AxisProgram
from ...spec.axes.symbols import flattened
from ...spec.graph import Node, const, node, walk
from ...spec.primitives import declare

_declare = functools.partial(declare, dtypes=rule.anything, derivative=None, pointwise=False)
# fetch(address, valid; slot) reads an input, lookup(table, valid, *indices) a value that an
# earlier kernel stored, and natural(*gaps) says whether no gap is negative. A `copy` is its
# argument in memory of its own.
_declare("fetch lookup natural copy")
# sorted(table of keys; their count) has the positions of each key's terms.
_declare("sorted")
# segment(value, key, sorted) is a `reduce` whose first axis runs over the positions of that key.
_declare("segment", axes=lambda axes, attr: axes - set(attr.over))
# scatter(value, address) adds each value to an element of a small tensor, or drops it at -1.
# Those of its dimensions that its terms have too come first, and each place there has a tensor.
_declare("scatter", axes=lambda axes, attr: frozenset(attr.dims))
# running(maximum, turn) is the maximum of the terms so far.
_declare("running")

HEAVY = ("reduce", "dot", "recur", "segment", "scatter", "sorted", "copy")
"""What takes loops or memory of its own, and so is no part of an expression."""

TRUE = const(True, torch.bool)


def _needs_both_ends(index: Poly) -> bool:
    steps = [index.step(axis) for axis in index.axes]
    has_fixed_steps = index.is_affine and all(step and step.value for step in steps)
    return not has_fixed_steps or may_wrap(index.node())


def natural(gaps: Iterable[Poly]) -> Node:
    gaps = list(dict.fromkeys(gaps))
    open_ = [gap for gap in gaps if not is_natural(gap)]
    if any(is_natural(-gap - 1) for gap in open_):
        return const(False, torch.bool)
    # An index that passes one end of int64 comes in at the other, so both ends are checked.
    open_ = gaps if any(map(_needs_both_ends, open_)) else open_
    return node("natural", torch.bool, *(gap.node() for gap in open_)) if open_ else TRUE


def in_range(dims: Dims, indices: Sequence[Poly | Node]) -> Node:
    pairs = zip(dims, map(Poly.of, indices), strict=True)
    ends = [(at, Poly.of(dim.size) - 1 - at) for dim, at in pairs]
    return natural(gap for both in ends if not all(map(is_natural, both)) for gap in both)


def lookup(value: Node, dims: Dims, indices: Sequence[Poly | Node]) -> Node:
    """The stored `value` at other indices than its own, and 0 outside it."""
    at, valid = [Poly.of(index).node() for index in indices], in_range(dims, indices)
    if at == [axis.position for axis in dims]:
        return value
    if valid.value is False:
        return p.zero(value.dtype)
    return node("lookup", value.dtype, table(value, dims), valid, *at)


def light_children(n: Node) -> Sequence[Node]:
    """A node's arguments, for a walk that stays within one expression."""
    return () if n.op in HEAVY or n.op in TENSORS else n.args


_COSTS = {"div": 4, "sqrt": 5, "quotient": 10, "extern": 30, "lookup": 2, "load": 2, "fetch": 2}
_FREE = ("const", "number", "size", "position", "bitcast", "natural", *TENSORS)


def cost(x: Node, held: Collection[Node] = ()) -> int:
    """Rough instructions for one value, beyond those for its addresses and for what is `held`."""

    def children(n: Node) -> Sequence[Node]:
        return () if n.op in ("load", "fetch", "lookup") or n in held else light_children(n)

    return sum(_COSTS.get(n.op, 1) for n in walk([x], children) if n.axes and n.op not in _FREE)


class Stride(NamedTuple):
    """How an axis of a tensor steps, in a form that serves all sizes."""

    axis: int
    kind: str
    """"zero"; "dense", if it steps just over the axes before it; or else "free"."""


Layout = tuple[tuple[Stride, ...], ...]
"""For each slot, its axes from the fastest to the slowest."""


def layout_of(sizes: Sequence[int], strides: Sequence[int]) -> tuple[Stride, ...]:
    found, step = [], 1
    for k in sorted(range(len(sizes)), key=lambda k: (strides[k], sizes[k] != 1, -k)):
        kind = "dense" if strides[k] == step else "free" if strides[k] or not sizes[k] else "zero"
        found.append(Stride(k, kind))
        step = strides[k] * sizes[k] if kind != "zero" else step
    return tuple(found)


def strides_of(slot: int, dims: Sequence[Axis], layout: Layout) -> list[Poly]:
    """A free stride is a size that reads the call's strides, which end its `params`."""
    found, step = [Poly()] * len(dims), Poly.of(1)
    for rank, (k, kind) in enumerate(layout[slot]):
        if kind == "free":
            step = Poly.of(node("size", INDEX, attr=("dim", slot - len(layout), k, rank)))
        if kind != "zero":
            found[k], step = step, step * dims[k].size
    return found


def magnitude(step: Poly) -> int:
    """Orders the steps of one address, with no call at hand."""

    def value(atom: Node) -> int:
        is_stride = atom.op == "size" and atom.attr[0] == "dim" and len(atom.attr) == 4
        return 2 * 1000 ** atom.attr[3] if is_stride else 100 if atom.op == "size" else 1

    return abs(step.evaluate(value))


class Facts:
    """What a schedule asked about the sizes of the call that it was made for. It serves all calls
    that give the same answers."""

    def __init__(self, value_of: Callable[[Node], int]) -> None:
        self.value_of = value_of
        self.answers: dict[tuple[Node, int], bool] = {}

    def less(self, size: Node, limit: int) -> bool:
        return self.answers.setdefault((size, limit), self.value_of(size) < limit)

    def below(self, size: Node, limit: int) -> bool:
        """Whether its magnitude is."""
        return self.less(size, limit) and not self.less(size, 1 - limit)

    def exactly(self, size: Poly | Node) -> int:
        """For a size that is compiled in."""
        whole = Poly.of(size).node()
        found = self.value_of(whole)
        self.answers |= {(whole, found): False, (whole, found + 1): True}
        return found

    def fits(self, program: AxisProgram, axes: Iterable[Axis]) -> bool:
        """Whether a value along these axes is not much larger than an input or a result."""
        axes = list(axes)
        if program.covers(axes):
            return True
        shapes = (*program.fines, *(y.fine for y in program.results))
        room = sum((product(a.size for a in flattened(fine)) for fine in shapes), Poly())
        return self.less((product(axis.size for axis in axes) - room).node(), 1)

    def hold_for(self, value_of: Callable[[Node], int]) -> bool:
        return all((value_of(n) < limit) is was for (n, limit), was in self.answers.items())
