"""Work that depends only on broadcast operands, done once for each of their elements.

It becomes a loop of its own, into a temporary that the main loop reads as one more broadcast
operand. The temporary has the dtype that the value was computed in, so no bit changes.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import torch

from ..codegen.emit import usual_children
from ..spec import prims as p
from ..spec.dtypes import NARROW_FLOATS
from ..spec.geometry import Geometry, Shape
from ..spec.graph import Graph, Node, leaf, rebuild, rewrite, substitute, walk
from .layout import dense_strides, stretched
from .schedule import Output
from .work import Work, loop

Operands = list[tuple[int, Geometry | None]]
Dims = frozenset[int]
"""The dimensions of the loop along which a value changes."""

# Work is counted in additions on one element.
_WEIGHTS = {"div": 5, "sqrt": 6, "quotient": 20, "fmod": 20, "gcd": 200, "extern": 60}
_WEIGHTS |= {"input": 0, "bitcast": 0, "real": 0, "imag": 0, "pair": 0}
_LIGHTEST = 8  # less than this hides behind the loop's loads and stores
_PER_STORED = 32
_PER_LAUNCH = {"cpu": 1 << 17, "cuda": 1 << 27}
_MOST_TEMPORARIES = 16


class _Part(NamedTuple):
    dims: Dims
    values: tuple[Node, ...]
    weight: int


@functools.lru_cache(maxsize=1024)
def _plain(graph: Graph) -> Graph:
    """Without the notes of calls, which tie a result to arguments that it may not read."""

    def rule(current: Node, args: list[Node]) -> Node:
        if current.op in ("real", "imag"):
            return p.real(args[0]) if current.op == "real" else p.imag(args[0])
        return args[0] if current.op == "result" else rebuild(current, args)

    outputs = rewrite(graph.outputs, rule, lambda n: n.args[:1] if n.op == "result" else n.args)
    return Graph(graph.inputs, tuple(outputs), graph.dtypes)


def _moved_halves(order: Sequence[Node]) -> set[Node]:
    """The values that lowering follows as the bits of a narrow float, NaN payload and all."""
    found: set[Node] = set()
    for current in order:
        moves = current.op in ("neg", "abs", "copysign", "where")
        if (current.op == "cast" and current.args[0].dtype in NARROW_FLOATS) or (
            moves and not found.isdisjoint(current.args)
        ):
            found.add(current)
    return found


@functools.lru_cache(maxsize=1024)
def _parts(graph: Graph, inputs: tuple[Dims | None, ...], whole: Dims) -> list[_Part]:
    """The last values that change along fewer dimensions than the loop, where they are costly."""
    graph = _plain(graph)
    order = walk(graph.outputs)
    dims = {x: own for x, own in zip(graph.inputs, inputs, strict=True) if own is not None}
    for current in order:
        if found := [dims[child] for child in current.args if child in dims]:
            dims[current] = frozenset().union(*found)
    moved = _moved_halves(order)

    def can_be_stored(n: Node) -> bool:
        return dims.get(n, whole) != whole and not n.dtype.is_complex and n not in moved

    def weight(values: Sequence[Node]) -> int:
        return sum(_WEIGHTS.get(n.op, 1) for n in walk(values, usual_children) if n in dims)

    groups: dict[Dims, list[Node]] = defaultdict(list)
    for current in walk(graph.outputs, lambda n: () if can_be_stored(n) else usual_children(n)):
        if can_be_stored(current) and weight([current]) >= _LIGHTEST:
            groups[dims[current]].append(current)
    return [_Part(own, tuple(values), weight(values)) for own, values in groups.items()]


@functools.lru_cache(maxsize=1024)
def _reading(graph: Graph, values: tuple[Node, ...]) -> Graph:
    """The graph with `values` as further inputs."""
    leaves = {n: leaf(i, n.dtype) for i, n in enumerate(values, len(graph.inputs))}
    outputs = substitute(_plain(graph).outputs, leaves)
    return Graph((*graph.inputs, *leaves.values()), tuple(outputs), graph.dtypes)


@functools.lru_cache(maxsize=1024)
def _writing(graph: Graph, values: tuple[Node, ...]) -> Graph:
    return Graph(graph.inputs, values, tuple(n.dtype for n in values))


def _changes_along(view: Geometry, shape: Shape) -> Dims:
    steps = stretched(view, shape)
    return frozenset(d for d, size in enumerate(shape) if size != 1 and steps[d] != 0)


def _within(view: Geometry, shape: Shape, dims: Dims, first: int) -> Geometry:
    """An input in a loop over `dims` alone, which leaves out the dimensions before `first`."""
    steps, rest = stretched(view, shape), range(first, len(shape))
    sizes = tuple(shape[d] if d in dims else 1 for d in rest)
    return Geometry(sizes, steps[first:], view.offset)


def pays_from(graph: Graph, still: frozenset[int], device: torch.device) -> float:
    """About the length from which a loop hoists, if the tensors `still` have one element."""
    whole, places = frozenset({0}), itertools.count()
    inputs = tuple(
        None if x.op != "input" else frozenset() if next(places) in still else whole
        for x in graph.inputs
    )
    per_launch = _PER_LAUNCH.get(device.type, math.inf)
    return min(
        (per_launch / part.weight for part in _parts(graph, inputs, whole)), default=math.inf
    )


class Hoister:
    """For one call. It appends its temporaries to `outputs`, and its loops to `works`."""

    def __init__(
        self, name: str, device: torch.device, first_output: int, outputs: list[Output]
    ) -> None:
        self.name, self.first_output, self.outputs = name, first_output, outputs
        self.per_launch, self.room = _PER_LAUNCH.get(device.type), _MOST_TEMPORARIES
        self.works: list[Work] = []

    def __call__(self, graph: Graph, shape: Shape, read: Operands) -> tuple[Graph, Operands]:
        """What is left for the loop over a non-empty `shape` to compute, and what it reads."""
        whole = frozenset(d for d, size in enumerate(shape) if size != 1)
        inputs = tuple(view and _changes_along(view, shape) for _, view in read)
        if self.per_launch is None or all(own in (None, whole) for own in inputs):
            return graph, read
        values: tuple[Node, ...] = ()
        stored: Operands = []
        for part in _parts(graph, inputs, whole):
            count = math.prod(shape[d] for d in part.dims)
            cost = self.per_launch + _PER_STORED * len(part.values) * count
            if len(part.values) <= self.room and part.weight * (math.prod(shape) - count) >= cost:
                values += part.values
                stored += self._store(graph, part, shape, read)
        return (_reading(graph, values), read + stored) if values else (graph, read)

    def _store(self, graph: Graph, part: _Part, shape: Shape, read: Operands) -> Operands:
        first = min(part.dims, default=len(shape))
        own = tuple(shape[d] if d in part.dims else 1 for d in range(first, len(shape)))
        strides = dense_strides(own, range(len(own))[::-1])
        written: Operands = []
        for value in part.values:
            written.append((self.first_output + len(self.outputs), Geometry(own, strides)))
            self.outputs.append(Output(own, strides, value.dtype))
        self.room -= len(written)
        read = [(slot, view and _within(view, shape, part.dims, first)) for slot, view in read]
        graph, read = self(_writing(graph, part.values), own, read)
        self.works.append(loop(self.name, graph, own, read + written))
        return written
