"""What the back ends share for a program over axes: a call's sizes, and the memory between kernels."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

import torch

from ..codegen.nests.grouping import fetched
from ..codegen.nests.homes import Home
from ..codegen.nests.memory import Facts, Layout, layout_of
from ..spec.axes.indices import Axis, Poly, ordered
from ..spec.axes.program import AxisProgram
from ..spec.axes.symbols import flattened
from ..spec.bounded import Bounded
from ..spec.graph import Node
from ..spec.rows.sizes import evaluate
from .work import NestWork

T = TypeVar("T")

_ALIGNMENT = 128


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
            found.append(found[-1] + (-(-self.bytes_of(home) // _ALIGNMENT) | 1) * _ALIGNMENT)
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


class Product:
    """A product of torch's, between values that lie in memory."""

    def __init__(self, dot: Node, homes: dict[Node, Home], sizes: Sizes) -> None:
        a, b = dot.args
        kept = [dim.axis for dim in homes[dot].dims]
        batch = [axis for axis in kept if axis in a.axes & b.axes]
        rows, columns = (
            [axis for axis in kept if axis in x.axes and axis not in batch] for x in (a, b)
        )
        over = sorted(ordered(dot.attr.over), key=lambda axis: axis == dot.attr.k)
        self.views = []
        for x, groups in ((a, (rows, over)), (b, (over, columns)), (dot, (rows, columns))):
            found = None if x in homes else fetched(x)
            address = homes[x].address() if found is None else Poly.of(found.args[0])
            axes = [*batch, *groups[0], *groups[1]]
            start = address.replaced({axis.position: Poly() for axis in axes})
            shape, strides = (
                [sizes(axis.size) for axis in axes],
                [sizes(address.step(axis) or Poly()) for axis in axes],
            )
            matrices = [sizes.count(group) for group in (batch, *groups)]
            self.views.append(
                (homes[x] if found is None else found.attr, shape, strides, sizes(start), matrices)
            )

    def __call__(self, places: dict[Home, int], values: Sequence[Any], arena: torch.Tensor) -> None:
        """`places` has the offset of each home in the `arena`."""
        tensors = []
        for source, shape, strides, start, _ in self.views:
            x = (
                values[source].detach()
                if isinstance(source, int)
                else held_in(arena, places, source)
            )
            tensors.append(x.as_strided(shape, strides, x.storage_offset() + start))
        a, b = (x.reshape(own[-1]) for x, own in zip(tensors[:2], self.views, strict=False))
        with torch.autocast(arena.device.type, enabled=False):
            if tensors[2].is_contiguous():
                torch.bmm(a, b, out=tensors[2].view(self.views[2][-1]))
            else:
                tensors[2].copy_(torch.bmm(a, b).view(tensors[2].shape))
