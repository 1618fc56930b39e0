"""The values of one innermost loop as C++: what is the same for all of it, and a vector's worth."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Collection, MutableMapping, Sequence

import torch

from ...spec.axes.indices import INDEX, Axis, Poly, both
from ...spec.axes.nodes import dims_of
from ...spec.graph import Node, walk
from ..cpu import Cpp, type_of
from ..emit import usual_children
from .cpu_names import Access, CpuNames, written
from .homes import Home
from .memory import TRUE
from .narrowing import Narrowing, is_iota

_CPP = Cpp()
_LEAVES = ("fetch", "lookup", "natural", "position", "size", "number", "const")


class CpuValues:
    """Writes into `before`, which runs once, and into `lines`, the body that is being written.

    An *inner* body is for whole vectors whose indices are all in range. An *edge* body has
    `lanes`, those before the loop's end, and checks each index.
    """

    def __init__(self, names: CpuNames, axis: Axis | None, held: Collection[Node]) -> None:
        self.names, self.axis, self.held = names, axis, held
        self.before: list[str] = []
        self.lines: list[str] = []
        self.is_edge = False
        self.widest = 4
        self.limits: dict[Poly, str] = {}
        """For each gap that an inner body takes to be in range, what narrows a `Span` to that."""
        self._uniform: dict[Node, str] = {}
        self._spread: dict[Node, str] = {}
        self._varying: MutableMapping[Node, str] = {}
        self._lanes: dict[str, str] = {}
        self.narrowing = Narrowing(self.is_leaf, names.is_small)

    def start(self, is_edge: bool) -> None:
        self.lines, self.is_edge, self._varying, self._lanes = [], is_edge, {}, {}

    def is_leaf(self, n: Node) -> bool:
        is_part = n.op in ("real", "imag") and n.args[0].op == "number"
        return n.op in _LEAVES or n in self.held or is_part

    def named(self, text: str, lines: list[str]) -> str:
        name = self.names.fresh()
        lines.append(_CPP.assign(name, text))
        return name

    def scalar(self, index: Poly) -> str:
        """As an i64. Along the loop's axis, it is for a vector's first lane."""

        def atom(x: Node) -> str:
            return self.names.atom(x) if x.op in ("size", "position") else f"{self.uniform(x)}[0]"

        return written(index, atom)

    def uniform(self, root: Node) -> str:
        """As a vector of one lane."""
        known = self._uniform
        for n in walk([root], lambda n: () if n in known or self.is_leaf(n) else n.args):
            if n.op == "const":
                known[n] = _CPP.constant(n, uniform=True)
            elif n not in known:
                text = (
                    self._uniform_leaf(n)
                    if self.is_leaf(n)
                    else _CPP.expression(n, [known[x] for x in n.args])
                )
                known[n] = self.named(text, self.before)
        return known[root]

    def _holds(self, valid: Node) -> str:
        return " && ".join(f"{self.scalar(Poly.of(gap))} >= 0" for gap in valid.args)

    def _uniform_leaf(self, n: Node) -> str:
        if n.op == "natural":
            return f"splat<1>(i8(-({self._holds(n)})))"
        if n.op in ("size", "position") and n.dtype is INDEX:
            return f"splat<1>(i64({self.scalar(Poly.of(n))}))"
        if n.op == "size":
            return f"splat<1>(reinterpret<f64>({self.names.atom(n)}))"
        if n.op in ("number", "real", "imag"):
            number = self.names.number((n if n.op == "number" else n.args[0]).attr)
            part = "im" if n.op == "imag" else "re"
            return f"splat<1>(reinterpret<{type_of(n.dtype)}>({number}.{part}))"
        return self._read(n, self._one)

    def _one(self, at: Access) -> str:
        text = f"load<{type_of(at.dtype)}, 1>({at.pointer}, {self.scalar(at.address)})"
        return (
            text
            if at.valid is TRUE
            else f"({self._holds(at.valid)} ? {text} : Vec<{type_of(at.dtype)}, 1>{{}})"
        )

    def source(self, n: Node) -> tuple[Access, Home | None]:
        """Of a fetch, a lookup or a held value."""
        if n in self.held:
            return self.names.access(self.names.homes[n]), self.names.homes[n]
        if n.op == "fetch":
            return Access(self.names.pointer(n.attr), n.dtype, Poly.of(n.args[0]), n.args[1]), None
        home = self.names.homes[n.args[0].args[0]]
        indices = dict(zip(dims_of(n.args[0]), map(Poly.of, n.args[2:]), strict=True))
        return self.names.access(home, indices)._replace(valid=n.args[1]), home

    def _read(self, n: Node, load: Callable[[Access], str]) -> str:
        at, home = self.source(n)
        text = load(at)
        if home and home.has_errors:
            text = f"settled({text}, {load(at._replace(address=at.address + home.errors))})"
        return text if at.dtype is n.dtype else f"rounded({text})"

    def varies(self, n: Node) -> bool:
        return self.axis in n.axes or (n.op == "natural" and self.axis is not None)

    def vector(self, root: Node) -> str:
        return self._written(self.narrowing([root])[0])

    def index(self, root: Node) -> str:
        return self._written(self.narrowing.index(root))

    def define(self, n: Node, name: str) -> None:
        """Say what a held value is, for the statements that follow in this body."""
        for same in (n, *self.narrowing([n])):
            (self._varying if self.axis else self._uniform)[same] = name

    def _written(self, root: Node) -> str:
        if self.axis is None:
            return self.uniform(root)

        def children(n: Node) -> Sequence[Node]:
            is_done = n in self._varying or not self.varies(n) or self.is_leaf(n) or is_iota(n)
            return () if is_done else usual_children(n)

        for n in walk([root], children):
            if n not in self._varying:
                self._varying[n] = self._vector(n)
        return self._varying[root]

    def _vector(self, n: Node) -> str:
        if n.dtype is not torch.bool:
            self.widest = max(self.widest, n.dtype.to_real().itemsize)
        if n.op == "const":
            return _CPP.constant(n, uniform=False)
        if not self.varies(n):
            if n not in self._spread:
                self._spread[n] = self.named(_CPP.spread(n, self.uniform(n)), self.before)
            return self._spread[n]
        if n.op == "natural":
            return self._mask(n)
        if n not in self.held and (n.op == "position" or is_iota(n)):
            kind, place = type_of(n.dtype), self.names.place(next(iter(n.axes)))
            return self.named(f"convert<{kind}>(iota(Range<N>{{}})) + {kind}({place})", self.lines)
        if self.is_leaf(n):
            return self.named(self._read(n, self.load), self.lines)
        if n.op == "where" and self._varying[n.args[0]] == self._vector(TRUE):
            return self._varying[n.args[1]]
        if n.op != "rarely":
            return self.named(_CPP.expression(n, [self._varying[x] for x in n.args]), self.lines)
        outer, name = (self.lines, self._varying, self._lanes), self.names.fresh()
        self.lines, self._varying, self._lanes = [], ChainMap({}, outer[1]), dict(outer[2])
        slow, body = self._written(n.args[1]), self.lines
        self.lines, self._varying, self._lanes = outer
        self.lines += _CPP.branch(
            name, self._varying[n.args[0]], self._varying[n.args[2]], body, slow
        )
        return name

    def _steps(self, index: Poly) -> tuple[Poly, Poly] | None:
        """What it is at the loop's place 0, and its step, if that is the same all along."""
        assert self.axis is not None
        step = index.step(self.axis)
        return None if step is None else (index - step * self.axis.position, step)

    def _even(self, valid: Node) -> tuple[list[Poly], list[Poly]]:
        """Its gaps that are the same all along the loop, and those that step evenly."""
        found = {gap: steps for gap in map(Poly.of, valid.args) if (steps := self._steps(gap))}
        for gap, steps in found.items():
            self.limits.setdefault(gap, ".where({}, {})".format(*map(self.scalar, steps)))
        level = [gap for gap, steps in found.items() if steps[1] == 0]
        return level, [gap for gap in found if gap not in level]

    def lanes(self, valid: Node = TRUE) -> str:
        """In an edge body, the lanes at which the gaps that step are not negative."""
        span = "all" + "".join(self.limits[gap] for gap in self._even(valid)[1])
        if self.is_edge and self.axis and span not in self._lanes:
            text = f"{span}.lanes<N>({self.names.place(self.axis)})"
            self._lanes[span] = self.named(text, self.lines)
        return self._lanes.get(span, "")

    def _if_level(self, valid: Node, text: str) -> str:
        """In an edge body, zeros unless the gaps that do not step are all in range."""
        tests = [f"{self.scalar(gap)} >= 0" for gap in self._even(valid)[0]]
        if not (self.is_edge and tests):
            return text
        return f"({' && '.join(tests)} ? {text} : decltype({text}){{}})"

    def _mask(self, valid: Node) -> str:
        uneven = both(*(gap >= 0 for gap in valid.args if not self._steps(Poly.of(gap))))
        lanes, mask = self.lanes(valid), self.vector(uneven)
        if not self.is_edge:
            return mask
        even = self._if_level(valid, f"{lanes}.mask<N>()")
        return self.named(even if uneven is TRUE else f"both({even}, {mask})", self.lines)

    def load(self, at: Access) -> str:
        if self.axis is None:
            return self._one(at)
        kind, steps = type_of(at.dtype), self._steps(at.address)
        if steps is None or not all(self._steps(Poly.of(gap)) for gap in at.valid.args):
            along = Poly(t for t in at.address.terms.items() if self.axis in Poly([t]).axes)
            index, mask = self.index(along.node()), self._mask(at.valid)
            start = self.scalar(at.address - along)
            return f"gather<{kind}>({at.pointer}, {start}, {index}, {mask})"
        lanes, start = self.lanes(at.valid), self.scalar(at.address)
        if steps[1] == 2 and not self.is_edge:
            return f"load_gapped<{kind}, N>({at.pointer} + ({start}) * sizeof({kind}), 0)"
        given = [at.pointer, start, *[self.scalar(steps[1])] * (steps[1] != 1)]
        function = "load" if steps[1] == 1 else "load_stepped"
        text = f"{function}<{kind}, N>({', '.join([*given, *[lanes] * self.is_edge])})"
        return self._if_level(at.valid, text)

    @property
    def count(self) -> str:
        return f"{self.lanes()}.high" if self.is_edge else "N"

    def store(self, at: Access, text: str) -> None:
        place = f"{at.pointer}, {self.scalar(at.address)}"
        step = at.address.step(self.axis) if self.axis else Poly.of(1)
        assert step is not None
        if step == 1:
            self.write(f"store({place}, {text}{f', {self.lanes()}' if self.is_edge else ''});")
        else:
            self.write(f"store_stepped({place}, {self.scalar(step)}, {text}, {self.count});")

    def write(self, line: str) -> None:
        (self.lines if self.axis else self.before).append(line)

    def neutral(self, text: str, identity: str) -> str:
        """`text`, with what changes nothing in the lanes past the loop's end."""
        return (
            f"select({self.lanes()}.mask<N>(), {text}, splat<N>({identity}))"
            if self.is_edge
            else text
        )
