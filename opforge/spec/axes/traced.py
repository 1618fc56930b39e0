"""`TracedTensor`: a tensor in a formula of `@op`, held as a function from indices to a node.

A view is arithmetic on indices, so nothing moves. The functions run once the formula has ended,
when it is known which sizes are equal. Each is a generator that yields `(source, indices)` for
the elements that it needs, so that a long formula needs no deep stack.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import Any

import torch

from .. import dtypes, registry, temporaries
from .. import prims as p
from ..dtypes import Kind
from ..graph import Node, leaf, rewrite, walk
from ..rows.sizes import ShapeError, TracedSize, expr_of, hint_of, is_one, refuse_shapes
from ..rows.values import Dimensioned
from ..trace import state
from ..value import Value
from . import nodes
from .indices import INDEX, Axis, Poly, digits, flat_position
from .symbols import Fine, flattened

At = tuple[Poly, ...]
Steps = Generator[tuple["Source", Sequence[Poly]], Node, Any]
Element = Callable[[At], Node | Steps]

_MOST_SLICES = 2


class Source:
    """The elements of a tensor. Unlike the `TracedTensor` that names it, it never changes."""

    __slots__ = ("element", "known", "sizes", "slices")

    def __init__(self, sizes: tuple[Any, ...], element: Element) -> None:
        self.sizes, self.element = sizes, element
        self.known: dict[At, Node] = {}
        self.slices = 0
        """How often it is read at shifted places. Beyond a few, its elements form a table."""


def finished(steps: Steps) -> Any:
    """What a generator returns, given each element that it asks for."""
    stack: list[tuple[Any, Source | None, At]] = [(steps, None, ())]
    answer: Any = None
    while stack:
        running, owner, place = stack[-1]
        try:
            source, indices = running.send(answer)
        except StopIteration as stop:
            answer = stop.value
            stack.pop()
            if owner is not None:
                owner.known[place] = answer
            continue
        at = tuple(indices)
        if at not in source.known:
            found: Any = source.element(at)
            if inspect.isgenerator(found):
                stack.append((found, source, at))
                answer = None
                continue
            source.known[at] = found
        answer = source.known[at]
    return answer


class TracedTensor(Dimensioned):
    __slots__ = ("dtype", "source")

    def __init__(self, dtype: torch.dtype, sizes: Iterable[Any], element: Element) -> None:
        self.dtype, self.source = dtype, Source(tuple(sizes), element)

    @property
    def sizes(self) -> tuple[Any, ...]:  # type: ignore[override]
        return self.source.sizes

    @property
    def length(self) -> Any:
        """As a `Row` has it, for the formulas that serve both."""
        return self.sizes[-1] if self.sizes else None

    @property
    def kind(self) -> Kind:
        return Kind.TENSOR if self.sizes else Kind.ZERO_DIM

    def become(self, other: Any) -> None:
        if other.sizes != self.sizes:
            raise ShapeError(f"cannot write shape {other.sizes} in place over {self.sizes}")
        self.source = other.source

    def __getattr__(self, name: str) -> Any:
        if name in ("T", "mT", "H", "mH"):
            return state.rows.call_spelled(name, (self,), {})
        if (temporaries.functional(name, {}) or name) in registry.AXIS_SPELLINGS:
            return lambda *args, **kwargs: state.rows.call_spelled(name, (self, *args), kwargs)
        return super().__getattr__(name)

    def __getitem__(self, index: Any) -> Any:
        return state.rows.call_spelled("__getitem__", (self, index), {})

    def __len__(self) -> int:
        if not self.sizes:
            raise TypeError("a tensor with no dimensions has no length")
        return int(self.shape[0])

    def __iter__(self) -> Iterator[Any]:
        return iter(self.unbind(0))

    def __matmul__(self, other: Any) -> Any:
        return state.rows.call_spelled("matmul", (self, other), {})

    def __rmatmul__(self, other: Any) -> Any:  # type: ignore[override]
        return state.rows.call_spelled("matmul", (other, self), {})


def size_of(size: Any) -> Poly:
    """For an element's function alone, since sizes are settled only when those run."""
    return state.rows.symbols.poly(size)


def axes_for(sizes: Iterable[Any], beside: Iterable[Poly] = ()) -> Fine:
    """Axes to run over dimensions of these sizes, other than those that the indices have."""
    avoid = [axis for index in beside for axis in index.axes]
    return state.rows.symbols.axes(map(size_of, sizes), avoid)


def places(fine: Fine) -> list[Poly]:
    return [flat_position(dim) for dim in fine]


def read(tensor: Node, fine: Fine, at: Sequence[Poly]) -> Node:
    """An element of a tensor node, and 0 outside it."""
    pairs = list(zip(fine, at, strict=True))
    indices = [x for dim, index in pairs for x in digits(index, (axis.size for axis in dim))]
    found = nodes.widened(nodes.load(tensor, indices))
    for index in (index for dim, index in pairs if not dim and index != 0):
        found = p.where(p.eq(index.node(), 0), found, p.zero(found.dtype))
    return found


def tabled(source: Source) -> Steps:
    """Gives all of a tensor as a node, and the axes of its dimensions."""
    fine = axes_for(source.sizes)
    return nodes.table((yield source, places(fine)), flattened(fine)), fine


def looked_up(source: Source, at: Sequence[Poly]) -> Steps:
    """Gives an element through a table: it is worked out once, and is 0 outside the tensor."""
    table, fine = yield from tabled(source)
    return read(table, fine, at)


def shifted(source: Source, at: Sequence[Poly]) -> Steps:
    """Gives an element for a slice or the like. Outside the tensor it may be anything."""
    if source.slices > _MOST_SLICES:
        return (yield from looked_up(source, at))
    return (yield source, at)


def viewed(
    x: TracedTensor, sizes: Iterable[Any], place: Callable[[At], Iterable[Poly]]
) -> TracedTensor:
    """A tensor whose element `at` is x's at `place(at)`."""
    source = x.source

    def element(at: At) -> Steps:
        return (yield source, tuple(place(at)))

    return TracedTensor(x.dtype, sizes, element)


def broadcast(shapes: Sequence[Sequence[Any]]) -> tuple[Any, ...]:
    found: list[Any] = [1] * max(map(len, shapes))
    for shape in shapes:
        for d, size in enumerate(shape, len(found) - len(shape)):
            if is_one(found[d]):
                found[d] = size
            elif not is_one(size) and size != found[d]:
                if found[d] != 1 and size != 1:
                    refuse_shapes(shapes)
                found[d] = size if found[d] == 1 else found[d]
    return tuple(found)


def within(sizes: Sequence[Any], at: Sequence[Poly]) -> list[Poly]:
    """The indices of a tensor of these sizes that is broadcast to have the element `at`."""
    own = at[len(at) - len(sizes) :]
    is_single = [hint_of(n) == 1 and n == 1 for n in sizes]
    return [Poly() if single else index for single, index in zip(is_single, own, strict=True)]


def expanded(x: TracedTensor, sizes: Sequence[Any]) -> TracedTensor:
    own = x.sizes
    return viewed(x, sizes, lambda at: within(own, at))


def aligned(tensors: Sequence[TracedTensor]) -> list[TracedTensor]:
    sizes = broadcast([x.sizes for x in tensors])
    return [expanded(x, sizes) for x in tensors]


def without(x: TracedTensor, dims: Sequence[int]) -> TracedTensor:
    """x less dimensions of size 1."""
    rank = len(x.sizes)

    def place(at: At) -> list[Poly]:
        rest = iter(at)
        return [Poly() if d in dims else next(rest) for d in range(rank)]

    return viewed(x, (n for d, n in enumerate(x.sizes) if d not in dims), place)


def settled(template: Node, leaves: dict[Node, Node]) -> Node:
    """A pointwise graph with nodes for its placeholders, and its sizes in their final form."""

    def filled(n: Node, args: list[Node]) -> Node:
        if n.op == "size" and n.attr[0] == "unsettled":
            return size_of(n.attr[1]).node()
        return leaves[n] if n in leaves else nodes.simplified(n, args)

    return rewrite([template], filled)[0]


def pointwise(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    """`function` of plain values, applied at each element of the tensors among `arguments`."""
    arguments = [state.rows.number(x) if isinstance(x, TracedSize) else x for x in arguments]
    given = {i: x for i, x in enumerate(arguments) if isinstance(x, TracedTensor)}
    if not given:
        return function(*arguments)
    sizes = broadcast([x.sizes for x in given.values()])
    holders = {x.source: leaf(-1 - i, dtypes.compute_dtype(x.dtype)) for i, x in given.items()}
    values = {i: Value(holders[x.source], x.dtype, x.kind) for i, x in given.items()}
    results = function(*(values.get(i, x) for i, x in enumerate(arguments)))

    def spread(value: Value) -> TracedTensor:
        template = value.node

        def element(at: At) -> Steps:
            used, leaves = set(walk([template])), {}
            for source, holder in holders.items():
                if holder in used:
                    leaves[holder] = yield source, within(source.sizes, at)
            return settled(template, leaves)

        return TracedTensor(value.dtype, sizes, element)

    return tuple(map(spread, results)) if isinstance(results, tuple) else spread(results)


def relabelled(x: TracedTensor, dtype: torch.dtype) -> TracedTensor:
    return pointwise(lambda value: Value(value.node, dtype), [x])


def from_indices(
    sizes: Iterable[Any], function: Callable[[At], Node], dtype: Any = INDEX
) -> TracedTensor:
    return TracedTensor(dtype, sizes, lambda at: p.cast(function(at), dtypes.compute_dtype(dtype)))


def reduced(x: TracedTensor, dims: Sequence[int], kind: str) -> TracedTensor:
    """The "sum" or the "max" over `dims`, which are kept. A sum starts from -0.0."""
    source = x.source

    def over(at: list[Poly], free: At, lengths: Sequence[Poly], start: Poly) -> Steps:
        fine = state.rows.symbols.axes(lengths, (axis for index in free for axis in index.axes))
        for d, index in zip(dims, places(fine), strict=True):
            at[d] = index + start
        return (nodes.total if kind == "sum" else nodes.largest)(
            (yield source, at), flattened(fine)
        )

    def element(at: At) -> Steps:
        free = tuple(index for d, index in enumerate(at) if d not in dims)
        if len(dims) != 1:
            return (
                yield from over(list(at), free, [size_of(source.sizes[d]) for d in dims], Poly())
            )
        found, start = None, Poly()  # each part of a `cat` keeps the axis that it had
        for length in state.rows.symbols.pieces(source.sizes[dims[0]]):
            part = yield from over(list(at), free, [length], start)
            found = part if found is None else (p.add if kind == "sum" else p.greater)(found, part)
            start += length
        return found

    return TracedTensor(x.dtype, (1 if d in dims else n for d, n in enumerate(x.sizes)), element)


def scanned(
    operands: Sequence[TracedTensor], dim: int, step: Callable[[Axis, list[Node]], Node]
) -> TracedTensor:
    """What `step` makes of the axis along `dim` and of the operands, which have one shape."""
    sources, sizes = [x.source for x in operands], operands[-1].sizes

    def along(at: Sequence[Poly], axis: Axis) -> Steps:
        values = []
        for source in sources:
            values.append((yield source, at))
        return step(axis, values)

    def element(at: At) -> Steps:
        length, index = size_of(sizes[dim]).node(), at[dim].node()
        others = {axis for d, other in enumerate(at) if d != dim for axis in other.axes}
        if index.op == "position" and index.attr.size is length and index.attr not in others:
            return (yield from along(at, index.attr))
        fine = list(axes_for(sizes))
        if len(fine[dim]) != 1:
            fine[dim] = (Axis(length, len(flattened(tuple(fine)))),)
        value = yield from along(places(tuple(fine)), fine[dim][0])
        return read(nodes.table(value, flattened(tuple(fine))), tuple(fine), at)

    return TracedTensor(operands[-1].dtype, sizes, element)


def is_same(a: Any, b: Any) -> bool:
    """Whether two sizes are equal in every call. It adds no guard."""
    return bool(expr_of(a) == expr_of(b))
