"""A program over axes, node by node, with one dimension of a torch tensor for each axis.

It shares no schedule with the other back ends, and keeps every value whole.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import torch

from ...codegen.lower import stored_as
from ...spec import dtypes
from ...spec import prims as p
from ...spec.axes import nodes
from ...spec.axes.indices import Axis, ordered
from ...spec.axes.program import computed_children
from ...spec.axes.symbols import flattened, value_of
from ...spec.geometry import Geometry
from ...spec.graph import Graph, Node, leaf, node, walk
from ...spec.primitives import PRIMITIVES
from ...spec.totals import total_dtype
from ..work import NestWork
from .evaluate import evaluate, lowered, pairwise_sum, read, scan, write

Tensor = torch.Tensor


@functools.lru_cache(maxsize=4096)
def _one_step(op: str, dtype: torch.dtype, attr: Any, kinds: tuple[torch.dtype, ...]) -> Graph:
    inputs = tuple(leaf(i, kind) for i, kind in enumerate(kinds))
    found = node(op, dtype, *inputs, attr=attr)
    return lowered(Graph(inputs, (p.cast(found, dtypes.compute_dtype(dtype)),), (dtype,)))


class _Evaluation:
    """A value is held as it is in memory. Its dimensions are its axes in their order, or those
    of a tensor node."""

    def __init__(self, nest: NestWork, given: Sequence[Any], device: torch.device) -> None:
        self.nest, self.given, self.device = nest, given, device
        self.known: dict[Node, Tensor] = {}

    def sizes(self, axes: Sequence[Axis]) -> tuple[int, ...]:
        return tuple(value_of(axis.size, self.nest.params) for axis in axes)

    def along(self, x: Node, axes: Sequence[Axis]) -> Tensor:
        own = ordered(x.axes)
        found = self.known[x].permute([own.index(axis) for axis in axes if axis in own])
        return found[tuple(slice(None) if axis in own else None for axis in axes)].expand(
            self.sizes(axes)
        )

    def run(self, roots: Sequence[Node]) -> None:
        order = walk(roots, computed_children)
        uses = Counter([*roots, *(child for n in order for child in computed_children(n))])
        for n in order:
            self.known[n] = self.value(n, ordered(n.axes))
            for child in computed_children(n):
                uses[child] -= 1
                if not uses[child]:
                    del self.known[child]

    def value(self, n: Node, axes: tuple[Axis, ...]) -> Tensor:
        if n.op == "ruled":
            return self.known[n.args[0]]
        if n.op in ("result", "standing"):
            return self.along(n.args[0], axes)
        if n.op in ("number", "size"):
            number = self.given[n.attr] if n.op == "number" else value_of(n, self.nest.params)
            return torch.tensor(number, dtype=n.dtype, device=self.device)
        if PRIMITIVES[n.op].pointwise:
            machine = _one_step(n.op, n.dtype, n.attr, tuple(arg.dtype for arg in n.args))
            (found,) = evaluate(machine, [self.along(arg, axes) for arg in n.args], self.device)
            return found.expand(self.sizes(axes))
        return getattr(self, f"_{n.op}")(n, axes)

    def _position(self, n: Node, axes: tuple[Axis, ...]) -> Tensor:
        return torch.arange(*self.sizes(axes), device=self.device)

    def _given(self, n: Node, axes: tuple[Axis, ...]) -> Tensor:
        view = Geometry(self.sizes(n.attr.dims), self.nest.strides[n.attr.tag])
        return read(self.given[n.attr.tag], stored_as(n.dtype), view)

    def _table(self, n: Node, axes: tuple[Axis, ...]) -> Tensor:
        return self.along(n.args[0], n.attr.dims)

    def _flat(self, dims: Sequence[Axis], indices: Sequence[Node], axes: Sequence[Axis]) -> Tensor:
        """Flat indices, where one past the last stands for all that are out of range."""
        place = torch.zeros(self.sizes(axes), dtype=torch.int64, device=self.device)
        is_inside = place == 0
        for size, index in zip(self.sizes(dims), indices, strict=True):
            at = self.along(index, axes)
            place, is_inside = place * size + at, is_inside & (at >= 0) & (at < size)
        return place.where(is_inside, math.prod(self.sizes(dims)))

    def _load(self, n: Node, axes: tuple[Axis, ...]) -> Tensor:
        source = self.known[n.args[0]].flatten()
        return torch.cat([source, source.new_zeros(1)])[
            self._flat(n.args[0].attr.dims, n.args[1:], axes)
        ]

    def _add_at(self, n: Node, axes: tuple[Axis, ...]) -> Tensor:
        dims, kind, over = n.attr
        places = self._flat(dims, n.args[1:], over).flatten()
        terms = self.along(n.args[0], over).flatten().to(total_dtype(n.dtype))
        start = 0 if kind == "sum" else nodes.lowest(n.dtype).value
        found = terms.new_full((math.prod(self.sizes(dims)) + 1,), start)
        found.scatter_reduce_(0, places, terms, "sum" if kind == "sum" else "amax")
        return found[:-1].view(self.sizes(dims)).to(n.dtype)

    def _reduce(self, n: Node, axes: tuple[Axis, ...]) -> Tensor:
        kind, over = n.attr
        terms = self.along(n.args[0], (*axes, *over)).flatten(len(axes))
        start = -0.0 if kind == "sum" else nodes.lowest(n.dtype).value
        terms = torch.cat([terms, terms.new_full((*terms.shape[:-1], 1), start)], -1)
        if kind == "max":
            return terms.where(terms == terms, start).amax(-1)
        return pairwise_sum(terms.to(total_dtype(n.dtype)), -1)[..., 0].to(n.dtype)

    def _dot(self, n: Node, axes: tuple[Axis, ...]) -> Tensor:
        labels = [*axes, *n.attr.over]
        given = [
            x
            for a in n.args
            for x in (self.known[a].double(), [*map(labels.index, ordered(a.axes))])
        ]
        return torch.einsum(*given, [*range(len(axes))]).to(n.dtype)

    def _recur(self, n: Node, axes: tuple[Axis, ...]) -> Tensor:
        kind, axis, reverse = n.attr
        d, given = axes.index(axis), [self.along(x, axes).to(total_dtype(x.dtype)) for x in n.args]
        if kind == "linear" and n.args[0].value == 1:
            ones, row = given[0].new_ones(()), given[1].movedim(d, -1)
            return scan(ones, row, reverse).movedim(-1, d).to(n.dtype)
        if kind in ("real", "imag"):
            given = [torch.complex(*given[:2]), torch.complex(*given[2:])]
        found = torch.full_like(given[-1], nodes.lowest(n.dtype).value if kind == "max" else 0)
        steps = list(range(found.shape[d]))[:: -1 if reverse else 1]
        for last, t in itertools.pairwise(steps):
            state, *terms = (x.select(d, last) for x in (found, *given))
            found.select(d, t).copy_(
                state.fmax(*terms) if kind == "max" else terms[0] * state + terms[1]
            )
        return (found.imag if kind == "imag" else found.real).to(n.dtype)


def run_nest(nest: NestWork, given: Sequence[Any]) -> None:
    given = nest.given(given)
    program, first = nest.program, len(nest.program.sources)
    evaluation = _Evaluation(nest, given, given[first].device)
    written = [(p.cast(y.value, y.dtype), flattened(y.fine)) for y in program.results]
    written += [(check.flag, ()) for check in program.checks]
    evaluation.run([value for value, _ in written])
    for slot, (value, dims) in enumerate(written, first):
        view = Geometry(evaluation.sizes(dims), nest.strides[slot])
        if view.numel:
            write(given[slot], view, evaluation.along(value, dims))
