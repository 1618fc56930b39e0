"""The primitives that go from some axes to others. Their derivatives need no further ones.

A *tensor* is a node with dimensions and no axes: an input (`given`), an expression over all of
its axes (`table`), or an indexed sum (`add_at`). `load` reads one at any indices, and gives 0
outside it. `reduce` and `dot` take axes away, and `recur` runs along one.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import torch

from .. import dtypes
from .. import primitives as rule
from .. import prims as p
from ..graph import Node, const, node, rebuild, walk
from ..primitives import Across, Special, declare
from ..row_prims import per_part
from .indices import (
    INDEX,
    Axis,
    Poly,
    both,
    bounds,
    divided,
    fresh_axes,
    inside,
    is_natural,
    may_wrap,
    ordered,
    product,
)

Dims = tuple[Axis, ...]
TENSORS = ("given", "table", "add_at", "ruled")
Flow = tuple[Node, Node | None, frozenset[Axis]]


class Extents(NamedTuple):
    """The attribute of a tensor."""

    dims: Dims
    tag: int | str = 0
    """The position of an input or of a result, or "sum" or "max"."""
    over: Dims = ()
    """The axes of the terms of an `add_at`."""


class Reduce(NamedTuple):
    kind: str
    over: Dims


class Dot(NamedTuple):
    """The sum of a[m, k] * b[n, k]. It may be `over` further axes than k."""

    m: Axis
    n: Axis
    k: Axis
    over: Dims
    factors: torch.dtype
    """What its factors may be rounded to."""


class Recur(NamedTuple):
    """The state before each step: of h = a*h + b ("linear"), of the largest b ("max"), or the
    "real" or the "imag" part of a linear one whose a and b are each a pair of arguments."""

    kind: str
    axis: Axis
    reverse: bool


def lowest(dtype: torch.dtype) -> Node:
    return const(-math.inf if dtype.is_floating_point else torch.iinfo(dtype).min, dtype)


def given(position: int, dtype: torch.dtype, dims: Dims) -> Node:
    return node("given", dtype, attr=Extents(dims, position))


def table(value: Node, dims: Dims) -> Node:
    assert value.axes <= set(dims)
    return node("table", value.dtype, value, attr=Extents(dims))


def dims_of(tensor: Node) -> Dims:
    return tensor.attr.dims


def load(tensor: Node, indices: Iterable[Poly | Node]) -> Node:
    nodes = [Poly.of(index).node() for index in indices]
    if tensor.op == "table":
        value, dims = tensor.args[0], dims_of(tensor)
        if value.dtype.is_complex:
            return per_part(lambda part: load(table(part, dims), nodes), value)
        if all(axis.position is at for axis, at in zip(dims, nodes, strict=True)):
            return value
    return node("load", tensor.dtype, tensor, *nodes)


def whole(tensor: Node) -> Node:
    """A tensor as a value along its own dimensions."""
    return load(tensor, [axis.position for axis in dims_of(tensor)])


def in_range(dims: Dims, indices: Iterable[Poly | Node]) -> Node:
    return both(*(inside(Poly.of(at), axis.size) for axis, at in zip(dims, indices, strict=True)))


def total(x: Node, over: Iterable[Axis]) -> Node:
    """The sum over axes, added up wide and rounded once. For floats and int64."""
    over = frozenset(over)
    if x.dtype.is_complex:
        return per_part(lambda part: total(part, over), x)
    if x.value == 0:
        return x
    if over & x.axes:
        x = node("reduce", x.dtype, x, attr=Reduce("sum", ordered(over & x.axes)))
        over -= set(x.attr.over)
    if not over:
        return x
    count = product(axis.size for axis in over).node()
    return p.where(count > 0, x * p.cast(count, x.dtype), 0)


def largest(x: Node, over: Iterable[Axis]) -> Node:
    """The largest float, int32 or int64, or the lowest there is. It skips NaN, may give either
    zero, and has no derivative."""
    over = frozenset(over)
    lacking = over - x.axes
    if over & x.axes:
        x = node("reduce", x.dtype, x, attr=Reduce("max", ordered(over & x.axes)))
    elif x.dtype.is_floating_point:
        x = p.where(p.isnan(x), -math.inf, x)
    if not lacking:
        return x
    return p.where(product(axis.size for axis in lacking).node() > 0, x, lowest(x.dtype))


def anywhere(condition: Node, over: Iterable[Axis]) -> Node:
    if condition.value is False or not (over := frozenset(over)):
        return condition
    return largest(p.where(condition, const(1.0, torch.float32), -math.inf), over) > 0


def dot(
    a: Node, b: Node, over: Iterable[Axis], roles: Sequence[Axis | None], factors: torch.dtype
) -> Node:
    """The sum of a * b. It is a matrix product if they have the axes m, n and k as `roles` says."""
    over, (m, n, k) = frozenset(over), roles
    is_product = m in a.axes - b.axes and n in b.axes - a.axes and k in a.axes & b.axes
    if not (is_product and a.dtype.is_floating_point and m and n and k) or over & {m, n}:
        return total(a * b, over)
    used = over & (a.axes | b.axes)
    return total(node("dot", a.dtype, a, b, attr=Dot(m, n, k, ordered(used), factors)), over - used)


def recur(a: Node, b: Node, axis: Axis, reverse: bool) -> Node:
    """The state *before* each step of h = a*h + b, from 0. Its transpose is itself, reversed."""
    if not b.dtype.is_complex:
        return node("recur", b.dtype, a, b, attr=Recur("linear", axis, reverse))
    parts = p.real(a), p.imag(a), p.real(b), p.imag(b)
    return p.pair(
        *(
            node("recur", parts[0].dtype, *parts, attr=Recur(kind, axis, reverse))
            for kind in ("real", "imag")
        )
    )


def largest_before(x: Node, axis: Axis) -> Node:
    return node("recur", x.dtype, x, attr=Recur("max", axis, False))


def add_at(
    value: Node, indices: Sequence[Poly | Node], over: Iterable[Axis], dims: Dims, kind: str = "sum"
) -> Node:
    """A tensor with the sum, or the largest, of the values whose indices are each element's.

    A value whose indices are out of range is dropped.
    """
    nodes = [Poly.of(index).node() for index in indices]
    return node("add_at", value.dtype, value, *nodes, attr=Extents(dims, kind, ordered(over)))


def _cannot_wrap(x: Node) -> bool:
    """Whether it is an index made of a few positions and sizes, far from the ends of int64."""
    if x.dtype is not INDEX or may_wrap(x):
        return False
    terms = Poly.of(x).terms
    return all(len(t) < 2 and None not in bounds(Poly([(t, 1)]), is_natural) for t in terms)


def simplified(original: Node, args: Sequence[Node]) -> Node:
    """`rebuild`, which also decides what the bounds of indices and constant conditions do."""
    op, dtype = original.op, original.dtype
    if op == "load":
        return load(args[0], args[1:])
    if op == "where":
        return p.where(*args)
    if op == "cast":
        return p.cast(args[0], dtype)
    is_divided = op in ("quotient", "fmod") and dtype is INDEX and (args[1].value or 0) > 0
    if is_divided and _cannot_wrap(args[0]) and is_natural(Poly.of(args[0])):
        return divided(Poly.of(args[0]), Poly.of(args[1]))[op == "fmod"].node()
    if op == "result" and not dtypes.is_inexact(dtype):
        return args[0]
    if op in ("lt", "le", "eq", "ne") and all(map(_cannot_wrap, args)):
        gap = Poly.of(args[1]) - args[0]
        if is_natural(gap - 1) or is_natural(-gap - 1):
            return const(op == "ne" or (op != "eq" and is_natural(gap)), dtype)
        if op in ("lt", "le") and is_natural(gap if op == "le" else -gap):
            return const(op == "le", dtype)
        if gap == 0:
            return const(op == "eq", dtype)
    if dtype is torch.bool and op in ("and", "or", "not"):
        for x, other in zip(args, args[::-1], strict=True):
            if x.op == "const":
                is_decided = x.value is (op == "or")
                return const(not x.value, dtype) if op == "not" else x if is_decided else other
    return rebuild(original, args)


def renamed(original: Node, args: Sequence[Node], names: Mapping[Axis, Axis]) -> Node:
    """`rebuild`, with other axes in place of those that the node itself names."""
    attr = original.attr
    if original.op == "position":
        return names.get(attr, attr).position
    if original.op not in ("reduce", "dot", "recur"):
        return simplified(original, args)
    fields = (
        ordered(names.get(axis, axis) for axis in x) if type(x) is tuple else names.get(x, x)
        for x in attr
    )
    return node(original.op, original.dtype, *args, attr=type(attr)(*fields))


def masked(g: Node, guard: Node | None) -> Node:
    return g if guard is None else p.where(guard, g, p.zero(g.dtype))


def narrowed(
    g: Node, guard: Node | None, over: frozenset[Axis], *, is_last: bool
) -> tuple[Node, Node | None]:
    """A gradient added up over axes, and its guard, which is of no use if the step `is_last`."""
    if guard is None or not guard.axes & over:
        return total(g, over), guard
    return total(masked(g, guard), over), None if is_last else anywhere(guard, over)


def scattered(g: Node, over: frozenset[Axis], indices: Sequence[Node], dims: Dims) -> Node:
    """The transpose of a load: along `dims`, the sum of the g whose indices are that element's.

    Where the indices can be solved for the axes of g, that is a load the other way.
    """
    if g.dtype.is_complex:
        return per_part(lambda part: scattered(part, over, indices, dims), g)
    solved: dict[Axis, Poly] = {}
    taps: list[Axis] = []
    tests: list[Node] = []
    for dim, index in zip(dims, map(Poly.of, indices), strict=True):
        if not _solve(index, Poly.of(dim.position), solved, taps, tests, dims):
            return whole(add_at(g, indices, over, dims))
    own = tuple(solved)
    moved = load(table(total(g, over - set(own)), own), solved.values())
    return total(p.where(both(*tests), moved, 0), taps)


def _solve(
    index: Poly,
    target: Poly,
    solved: dict[Axis, Poly],
    taps: list[Axis],
    tests: list[Node],
    dims: Dims,
) -> bool:
    """Add to `solved` what makes `index` equal `target`. A window's offsets become `taps`."""
    unknown = sorted(index.axes - set(solved), key=lambda a: (-(a.fixed or math.inf), repr(a)))
    if not index.is_affine or any(axis.fixed is None for axis in unknown[1:]):
        return False
    steps = {axis: step.value for axis in unknown if (step := index.step(axis)) is not None}
    if None in steps.values():
        return False
    known = {axis.position: solved.get(axis, Poly()) for axis in index.axes}
    rest = target - index.replaced(known)
    if not unknown:
        tests.append(p.eq(rest.node(), 0) if rest.value is None else const(rest == 0, torch.bool))
        return True
    pivot, *offsets = unknown
    stride = steps[pivot] or 1
    if stride > 1 and [steps[axis] for axis in offsets] == [1]:  # only every stride-th offset fits
        count = -(-(offsets[0].fixed or 0) // stride)
        new = fresh_axes([const(count, torch.int64)] * (count != 1), (*dims, *taps))
        taps += new
        turn = Poly.of(new[0].position if new else 0)
        quotient, remainder = divided(rest, Poly.of(stride))
        solved |= {pivot: quotient - turn, offsets[0]: remainder + turn * stride}
        return True
    for axis in offsets:
        taps += fresh_axes([axis.size], (*dims, *taps))
        solved[axis] = Poly.of(taps[-1].position)
        rest -= solved[axis] * (steps[axis] or 0)
    solved[pivot], remainder = divided(rest * (1 if stride > 0 else -1), Poly.of(abs(stride)))
    if remainder != 0:
        tests.append(p.eq(remainder.node(), 0))
    return True


def _through_load(g: Node, guard: Node | None, y: Node, tensor: Node, *indices: Node) -> list[Flow]:
    dims = dims_of(tensor)
    found = scattered(masked(g, guard), y.axes, indices, dims)
    reached = None
    if guard is not None and not is_input(tensor):
        # What only a branch not taken reads has no gradient, even where its own slope is infinite.
        reached = scattered(masked(const(1.0, torch.float32), guard), y.axes, indices, dims) > 0
    return [(found, reached, frozenset(dims))]


def is_input(x: Node) -> bool:
    """Whether it is an input as it is stored, or a view of one."""
    while x.op in ("table", "cast", "load"):
        x = x.args[0]
    return x.op == "given"


def _through_add_at(g: Node, guard: Node | None, y: Node, value: Node, *at: Node) -> list[Flow]:
    if y.attr.tag == "max":
        return []
    return [(load(table(masked(g, guard), dims_of(y)), at), None, frozenset(y.attr.over))]


def _through_reduce(g: Node, guard: Node | None, y: Node, x: Node) -> list[Flow]:
    return [(g, guard, x.axes)] if y.attr.kind == "sum" else []


def _through_dot(g: Node, guard: Node | None, y: Node, a: Node, b: Node) -> list[Flow]:
    m, n, k, _, factors = y.attr
    g, axes = masked(g, guard), a.axes | b.axes
    return [
        (dot(g, b, axes - a.axes, (m, k, n), factors), None, a.axes),
        (dot(g, a, axes - b.axes, (n, k, m), factors), None, b.axes),
    ]


def _through_recur(g: Node, guard: Node | None, y: Node, *args: Node) -> list[Flow]:
    kind, axis, reverse = y.attr
    if kind == "max":
        return []
    if guard is not None and axis in guard.axes:
        one = const(1.0, torch.float32)
        g, guard = masked(g, guard), recur(one, masked(one, guard), axis, not reverse) > 0
    if kind == "linear":
        later = recur(args[0], g, axis, not reverse)
        return [(later * y, guard, y.axes), (later, guard, y.axes)]
    seed = p.pair(g, 0.0) if kind == "real" else p.pair(0.0, g)
    later = recur(p.pair(args[0], -args[1]), seed, axis, not reverse)
    h = recur(p.pair(*args[:2]), p.pair(*args[2:]), axis, reverse)
    (lr, li), (hr, hi) = later.args, h.args
    return [(x, guard, y.axes) for x in (lr * hr + li * hi, li * hr - lr * hi, lr, li)]


def _nothing(axes: frozenset[Axis], attr: object) -> frozenset[Axis]:
    return frozenset()


_declare = functools.partial(declare, dtypes=rule.anything, pointwise=False)
_declare("given", derivative=None)
_declare("load", derivative=Across(_through_load))
_declare("add_at", derivative=Across(_through_add_at), axes=_nothing)
_declare(
    "table",
    derivative=Across(lambda g, guard, y, x: [(g, guard, frozenset(dims_of(y)))]),
    axes=_nothing,
)
_declare("reduce", derivative=Across(_through_reduce), axes=lambda axes, a: axes - set(a.over))
_declare("dot", derivative=Across(_through_dot), axes=lambda axes, a: axes - set(a.over))
_declare("recur", derivative=Across(_through_recur), axes=lambda axes, a: axes | {a.axis})
# A use of an op that gives its own gradient. `rule` has the tables of the inputs, then those of
# their gradients, which read the seeds in its attribute. `ruled` has a result's table and the rule.
_declare("rule ruled", derivative=Special())


class GradientRule(NamedTuple):
    name: str
    seeds: tuple[Node, ...]
    inputs: int

    def __repr__(self) -> str:
        return repr((self.name, [seed.attr for seed in self.seeds], self.inputs))


def span(x: Node) -> frozenset[Axis]:
    """The axes that a gradient for x has."""
    return frozenset(dims_of(x)) if x.op in TENSORS else x.axes


def widened(x: Node) -> Node:
    return p.cast(x, dtypes.compute_dtype(x.dtype))


def is_power(x: Node) -> bool:
    """Whether it is e to some value."""
    return x.op == "result" and x.args[1].attr.spec.name in ("decay", "exp")


def _is_bounded_power(x: Node, over: frozenset[Axis]) -> bool:
    """Whether it is e to a value less the largest along these axes, and so at most 1."""
    if not is_power(x):
        return False
    power = x.args[1].args[0]
    peaks = [n for n in walk(power.args[1:]) if n.op == "reduce" and n.attr.kind == "max"]
    return power.op == "sub" and any(over & set(n.attr.over) for n in peaks)


def normalised(x: Node, over: frozenset[Axis]) -> tuple[Node, list[tuple[str, Node]]]:
    """x without the divisor of a softmax along these axes, and how that is to be applied.

    It can then follow a product, which saves a pass over the pairs, and backward finds the row's
    sum of products among the product's results. Any other divisor may be what keeps x in range.
    """

    def parted(x: Node, depth: int) -> tuple[Node, list[tuple[str, Node]]]:
        if x.op == "result" and x.args[1].attr.spec.name in ("div", "true_divide"):
            x = x.args[0]
        if x.op not in ("mul", "div") or not depth:
            return x, []
        for first, second in [x.args, x.args[::-1]][: 1 + (x.op == "mul")]:
            if not second.axes & over and _is_bounded_power(first, over):
                sums = [n for n in walk([second]) if n.op == "reduce" and n.args[0] is first]
                return (first, [(x.op, second)]) if sums else (x, [])
            core, applied = parted(first, depth - 1)
            if applied:
                return node(x.op, x.dtype, core, second), applied
        return x, []

    return parted(x, 3)
