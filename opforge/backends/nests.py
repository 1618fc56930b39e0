"""What the back ends share for a program over axes: a call's sizes, and memory between kernels."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

import torch

from ..codegen.nests.factors import fetched
from ..codegen.nests.grouping import NestKernel
from ..codegen.nests.homes import Home, spaced
from ..codegen.nests.memory import Facts, Layout, layout_of
from ..spec.axes.indices import Axis, Poly, ordered
from ..spec.axes.program import AxisProgram
from ..spec.axes.symbols import flattened
from ..spec.bounded import Bounded
from ..spec.graph import Node
from ..spec.rows.sizes import evaluate
from .work import NestWork

T = TypeVar("T")
Groups = tuple[list[Axis], list[Axis], list[Axis]]


class Sizes:
    """The value in one call of each size that a kernel names."""

    def __init__(self, nest: NestWork) -> None:
        self.params = (*nest.params, *nest.strides)
        self.planned: dict[tuple[Any, ...], int] = {}
        """What planning has decided: how many "parts" an axis has, a home's "shares", and so on."""

    def __call__(self, size: Poly | Node) -> Any:
        return Poly.of(size).evaluate(self.atom)

    def atom(self, atom: Node) -> Any:
        kind, about = atom.attr[:2]
        if kind in ("padded", "pitch"):
            lines = -(-self(about) // 16)
            return 16 * (min(lines | 1, 5) if kind == "pitch" else lines | atom.attr[2])
        if kind == "strip":
            return min(self(about), atom.attr[2])
        if kind == "tiles":
            return -(-self(about) // 64)
        return (
            self.planned[kind, about]
            if (kind, about) in self.planned
            else evaluate(atom.attr, self.params)
        )

    def count(self, axes: Iterable[Axis]) -> int:
        found = 1
        for axis in axes:
            found *= self(axis.size)
        return found

    def bytes_of(self, home: Home) -> int:
        return self(home.share) * self.planned.get(("shares", home), 1) * home.dtype.itemsize

    def offsets(self, homes: Iterable[Home]) -> tuple[list[int], int]:
        """Where each starts, when they lie end to end, and the bytes of all."""
        found = [0]
        for home in homes:
            found.append(found[-1] + spaced(self.bytes_of(home)))
        return found[:-1], found[-1]


def layout_for(nest: NestWork, sizes: Sizes) -> Layout:
    program = nest.program
    fines = [*program.fines, *(y.fine for y in program.results), *[()] * len(program.checks)]
    return tuple(
        layout_of([sizes(axis.size) for axis in flattened(fine)], strides)
        for fine, strides in zip(fines, nest.strides, strict=True)
    )


class Schedules(Generic[T]):
    """What was made of each program, for each layout and each set of facts about its sizes."""

    def __init__(self, make: Callable[[AxisProgram, Layout, Facts], T]) -> None:
        self._make = make
        self._known = Bounded[tuple[AxisProgram, Layout], list[tuple[Facts, T]]](1024)

    def find(self, nest: NestWork, sizes: Sizes) -> T:
        key = nest.program, layout_for(nest, sizes)
        known = self._known.get(key, [])
        for facts, found in known:
            if facts.hold_for(sizes):
                return found
        facts = Facts(sizes)
        found = self._make(*key, facts)
        self._known[key] = [*known, (facts, found)]
        return found


def held_in(arena: torch.Tensor, places: dict[Home, int], home: Home) -> torch.Tensor:
    """The arena from where a home starts, as its dtype."""
    return arena[places[home] :].view(home.dtype)


class _Matrices:
    """Memory with some axes as a batch, some as rows and some as columns."""

    def __init__(self, source: Home | int, address: Poly, groups: Groups, sizes: Sizes) -> None:
        axes = [axis for group in groups for axis in group]
        self.source, self.shape = source, [sizes(axis.size) for axis in axes]
        self.strides = [sizes(address.step(axis) or Poly()) for axis in axes]
        self.start = sizes(address.replaced({axis.position: Poly() for axis in axes}))
        self.flat = [sizes.count(group) for group in groups]

    def of(self, places: dict[Home, int], values: Sequence[Any], arena: torch.Tensor) -> Any:
        source = self.source
        x = values[source].detach() if isinstance(source, int) else held_in(arena, places, source)
        x = torch.view_as_real(x) if x.is_complex() else x
        return x.as_strided(self.shape, self.strides, x.storage_offset() + self.start)


class Product:
    """A product of torch's, between values that lie in memory. It may go straight to a result."""

    def __init__(
        self, nest: NestWork, kernel: NestKernel, homes: dict[Node, Home], sizes: Sizes
    ) -> None:
        dot, store = kernel.statements[0].node, kernel.store
        self.multiply, self.factors = nest.product, dot.attr.factors
        a, b = dot.args

        def place(x: Node) -> tuple[Home | int, Poly]:
            found = None if x in homes else fetched(x)
            if found is None:
                return homes[x], homes[x].address()
            return found.attr, Poly.of(found.args[0])

        def slowest_first(axes: Iterable[Axis], address: Poly) -> list[Axis]:
            return sorted(ordered(axes), key=lambda axis: -sizes(address.step(axis) or Poly()))

        target = place(dot) if store is None else (store.slot, store.address)
        kept = slowest_first(dot.axes, target[1])
        batch = [axis for axis in kept if axis in a.axes & b.axes]
        rows, columns = ([axis for axis in kept if axis in x.axes - set(batch)] for x in (a, b))
        over = slowest_first(dot.attr.over, place(a)[1])
        self.a = _Matrices(*place(a), (batch, rows, over), sizes)
        self.b = _Matrices(*place(b), (batch, over, columns), sizes)
        self.c = _Matrices(*target, (batch, rows, columns), sizes)
        terms = (
            [x for x in store.value.args if x is not dot]
            if store and store.value is not dot
            else []
        )
        self.terms = [_Matrices(*place(x), (batch, rows, columns), sizes) for x in terms]

    def __call__(self, places: dict[Home, int], values: Sequence[Any], arena: torch.Tensor) -> None:
        """`places` has the offset of each home in the `arena`."""
        a, b = (
            x.of(places, values, arena).view(self.factors).reshape(x.flat) for x in (self.a, self.b)
        )
        target = self.c.of(places, values, arena)
        for term in (x.of(places, values, arena) for x in self.terms):
            if term.data_ptr() != target.data_ptr():
                target.copy_(term)
        c = target.reshape(self.c.flat)
        self.multiply(a, b, c, bool(self.terms))
        if c.data_ptr() != target.data_ptr():
            target.copy_(c.view(target.shape))
