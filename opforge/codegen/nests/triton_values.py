"""Values in a Triton kernel. Each is a tensor with a dimension for each of its blocked axes, and
is worked out in the outermost loop that has all of its axes."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

import torch

from ...spec.axes.indices import INDEX, Axis, Poly, both, key_of
from ...spec.axes.nodes import dims_of
from ...spec.graph import Node, walk
from ..triton_dialect import Triton, type_of
from .homes import Home
from .memory import TRUE, Facts
from .narrowing import SMALL, Narrowing, is_iota

_TRITON = Triton()
_LEAVES = ("fetch", "lookup", "natural", "position", "size", "number", "const", "running")
_NARROW_STEP = 2**20
"""A step below this, times a place within a block, fits 32 bits."""


@dataclass
class Cursor:
    """Where a loop is along an axis."""

    start: str
    """An int64: the position, or a block's first."""
    live: str | None = None
    """Of a block, the lanes that are before the axis's end."""
    listed: str | None = None
    """The positions themselves, where they are not in order."""


@dataclass(eq=False)
class Scope:
    parent: Scope | None
    places: dict[Axis, Cursor] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    known: dict[Node, str] = field(default_factory=dict)

    def of(self, axes: Collection[Axis]) -> Scope:
        """The innermost that binds one of `axes`."""
        scope = self
        while scope.parent and scope.places.keys().isdisjoint(axes):
            scope = scope.parent
        return scope

    def place(self, axis: Axis) -> Cursor:
        return self.of([axis]).places[axis]


class TritonValues:
    def __init__(
        self,
        blocks: dict[Axis, int],
        homes: dict[Node, Home],
        held: Collection[Node],
        facts: Facts,
        own: Callable[[Node, Scope], str | None],
    ) -> None:
        """`own` works out a held value of this kernel, and gives None for any other."""
        self.blocks, self.homes, self.held, self.facts, self.own = (
            blocks,
            homes,
            set(held),
            facts,
            own,
        )
        self.sizes: dict[Node, str] = {}
        self.pointers: dict[Home | int, tuple[str, torch.dtype]] = {}
        self.numbers: dict[Node, str] = {}
        self._serial = itertools.count()
        self.narrowing = Narrowing(self.is_leaf, lambda size: facts.below(size, SMALL))

    def is_leaf(self, n: Node) -> bool:
        return (
            n.op in _LEAVES
            or n in self.held
            or (n.op in ("real", "imag") and n.args[0].op == "number")
        )

    def named(self, text: str, scope: Scope) -> str:
        name = f"t{next(self._serial)}"
        scope.lines.append(_TRITON.assign(name, text))
        return name

    def pointer(self, target: Home | int, dtype: torch.dtype) -> str:
        return self.pointers.setdefault(target, (f"p{len(self.pointers)}", dtype))[0]

    def dims(self, axes: Collection[Axis]) -> list[Axis]:
        return [axis for axis in self.blocks if axis in axes]

    def shape(self, axes: Collection[Axis]) -> str:
        return str([self.blocks[axis] for axis in self.dims(axes)])

    def spread(self, name: str, own: Collection[Axis], axes: Collection[Axis]) -> str:
        """A value of the axes `own`, so that it broadcasts against one of `axes`."""
        if len(self.dims(own)) in (0, len(self.dims(axes))):
            return name
        return f"{name}[{', '.join(':' if axis in own else 'None' for axis in self.dims(axes))}]"

    def lanes(self, axis: Axis, axes: Collection[Axis]) -> str:
        return self.spread(f"tl.arange(0, {self.blocks[axis]})", [axis], axes)

    def live(self, among: Iterable[Axis], axes: Collection[Axis], scope: Scope) -> list[str]:
        return [
            self.spread(scope.place(axis).live or "", [axis], axes) for axis in self.dims({*among})
        ]

    def size(self, index: Poly | Node) -> str:
        """For sizes alone."""
        return self._sum(
            Poly.of(index), lambda atom: self.sizes.setdefault(atom, f"n{len(self.sizes)}")
        )

    @staticmethod
    def _sum(index: Poly, name: Callable[[Node], str]) -> str:
        terms = [
            " * ".join(
                [*map(name, monomial), *([str(factor)] if factor != 1 or not monomial else [])]
            )
            for monomial, factor in sorted(index.terms.items(), key=lambda t: [*map(key_of, t[0])])
        ]
        return f"({' + '.join(terms) or 0})"

    def address(self, pointer: str, index: Poly, axes: Collection[Axis], scope: Scope) -> str:
        """A pointer for each lane. Within a block, steps are 32-bit where they can be."""
        offsets, evenly = [], set()
        for axis in self.dims(axes):
            step = index.step(axis)
            if step is not None and not step.axes and not scope.place(axis).listed:
                is_narrow = all(x.op == "size" for x in step.atoms) and self.facts.below(
                    step.node(), _NARROW_STEP
                )
                if is_narrow:
                    evenly.add(axis)
                    factor = (
                        f" * {self.size(step)}{'' if step.value is not None else '.to(tl.int32)'}"
                    )
                    offsets.append(self.lanes(axis, axes) + factor * (step != 1))

        def atom(x: Node) -> str:
            if x.op == "position" and x.attr in evenly:
                return scope.place(x.attr).start
            return self.spread(self._written(x, scope), x.axes, axes)

        offsets += [
            f"0 * {self.lanes(a, axes)}" for a in self.dims(axes) if a not in evenly | index.axes
        ]
        return " + ".join([pointer, self._sum(index, atom), *offsets])

    def masks(self, axes: Collection[Axis], scope: Scope, valid: Node = TRUE) -> str:
        found = self.live(axes, axes, scope)
        found += [] if valid is TRUE else [self.spread(self.value(valid, scope), valid.axes, axes)]
        return " & ".join(found)

    def load(
        self, pointer: str, index: Poly, axes: Collection[Axis], scope: Scope, valid: Node = TRUE
    ) -> str:
        masks = self.masks(axes, scope, valid)
        place = self.address(pointer, index, axes, scope)
        return f"tl.load({place}, {masks}, 0)" if masks else f"tl.load({place})"

    def store(
        self, pointer: str, index: Poly, axes: Collection[Axis], scope: Scope, text: str
    ) -> None:
        masks = self.masks(axes, scope)
        given = [self.address(pointer, index, axes, scope), text, *[masks] * bool(masks)]
        scope.lines.append(f"tl.store({', '.join(given)})")

    def value(self, root: Node, scope: Scope) -> str:
        return self._written(self.narrowing([root])[0], scope)

    def _written(self, root: Node, scope: Scope) -> str:
        def children(n: Node) -> Sequence[Node]:
            return () if n in scope.of(n.axes).known or self.is_leaf(n) or is_iota(n) else n.args

        for n in walk([root], children):
            home = scope.of(n.axes)
            if n not in home.known:
                home.known[n] = self._one(n, home)
        return scope.of(root.axes).known[root]

    def _one(self, n: Node, scope: Scope) -> str:
        if n.op == "const":
            return _TRITON.constant(n, uniform=True)
        if n in self.held:
            if found := self.own(n, scope):
                return found
            home = self.homes[n]
            text = self.load(self.pointer(home, home.dtype), home.address(), n.axes, scope)
            return self.named(text, scope)
        if n.op == "natural":
            return self.value(both(*(gap >= 0 for gap in n.args)), scope)
        if n.op == "position" or is_iota(n):
            (axis,) = n.axes
            place, kind = scope.place(axis), type_of(n.dtype)
            lanes = (
                f" + {self.lanes(axis, n.axes)}" if axis in self.blocks and not place.listed else ""
            )
            return self.named(f"{place.listed or place.start}.to({kind}){lanes}", scope)
        if n.op == "size" and n.dtype is INDEX:
            return self.size(n)[1:-1]
        if n.op in ("size", "number", "real", "imag"):
            return self.numbers.setdefault(n, f"x{len(self.numbers)}")
        if n.op == "fetch":
            return self.named(
                self.load(
                    self.pointer(n.attr, n.dtype), Poly.of(n.args[0]), n.axes, scope, n.args[1]
                ),
                scope,
            )
        if n.op == "lookup":
            value, dims = n.args[0].args[0], dims_of(n.args[0])
            home, indices = (
                self.homes[value],
                dict(zip(dims, map(Poly.of, n.args[2:]), strict=True)),
            )
            return self.named(
                self.load(
                    self.pointer(home, home.dtype), home.address(indices), n.axes, scope, n.args[1]
                ),
                scope,
            )
        args = [self.spread(scope.of(x.axes).known[x], x.axes, n.axes) for x in n.args]
        return self.named(_TRITON.expression(n, args), scope)
