"""What tracing found out about the values of an FX graph, and changing such a graph."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import fx

from ...backends.layout import dense_strides
from ...runtime import library
from ...spec.geometry import Shape
from .. import aten
from ..torch_private import schema
from .torch_private import example_size, is_aten, size_function, size_key, symbols_of

LAID_OUT = "opforge_laid_out"


@dataclass(frozen=True)
class Piece:
    """The id of one input of a `cat`, once it lies in its place in the result."""

    cat: fx.Node
    position: int


class Summing(NamedTuple):
    """How a result is added up from the terms that the graph gives."""

    dims: Shape = ()
    mean: bool = False
    dropped: Shape = ()
    """The loop's dimensions that it does not have. A `squeeze` would make it a view."""


class UnfusableError(Exception):
    """Says why an operator is left to torch."""


def value_of(source: Hashable) -> Any:
    """The fake value of a node, or of (node, position) for one of several results."""
    if isinstance(source, Piece):
        return value_of(source.cat.args[0][source.position])  # type: ignore[index, arg-type]
    if isinstance(source, tuple):
        return source[0].meta["val"][source[1]]
    return source.meta.get("val") if isinstance(source, fx.Node) else None


def shape_key(shape: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(map(size_key, shape))


def broadcast_key(
    tensors: Sequence[torch.Tensor], key: Callable[[Any], Any] = size_key
) -> tuple[Any, ...]:
    sizes = [1] * max((x.dim() for x in tensors), default=0)
    for x in tensors:
        for d, size in enumerate(map(key, x.shape), len(sizes) - x.dim()):
            sizes[d] = sizes[d] if size == 1 else size
    return tuple(sizes)


def shape_of(source: Hashable) -> tuple[Any, ...]:
    return shape_key(value_of(source).shape)


def is_tensor(x: Any) -> bool:
    return isinstance(x, fx.Node) and isinstance(value_of(x), torch.Tensor)


def size_of(source: Hashable) -> int:
    """How many elements it had while it was traced; 0 if that depends on data."""
    return example_size(value_of(source).numel()) or 0


def argument(node: Any, position: int, default: Any = None) -> Any:
    return node.args[position] if position < len(node.args) else default


def is_view(target: Any) -> bool:
    return target is operator.getitem or aten.is_view(target)


def is_result(node: fx.Node) -> bool:
    return any(user.op == "output" for user in node.users)


class Before:
    """Adds calls ahead of a node. They share its marks, such as those of a checkpoint."""

    def __init__(self, node: fx.Node) -> None:
        self.node = node
        self.mode = next(value_of(x) for x in node.all_input_nodes if is_tensor(x)).fake_mode

    def __call__(self, target: Any, *args: Any, **kwargs: Any) -> fx.Node:
        fakes: Any = fx.node.map_arg((args, kwargs), value_of)
        with self.mode:
            return self.giving(target(*fakes[0], **fakes[1]), target, *args, **kwargs)

    def giving(self, value: Any, target: Any, *args: Any, **kwargs: Any) -> fx.Node:
        with self.node.graph.inserting_before(self.node):
            made = self.node.graph.call_function(target, args, kwargs)
        made.meta = {**self.node.meta, "val": value}
        for stale in ("tensor_meta", LAID_OUT):
            made.meta.pop(stale, None)
        return made

    def size(self, x: fx.Node, dim: int) -> Any:
        """From an input of the graph if one has it, so that x need not be stored for its sake."""
        size = value_of(x).shape[dim]
        if isinstance(size, int):
            return size
        for given in x.graph.find_nodes(op="placeholder"):
            value = value_of(given)
            if isinstance(value, torch.SymInt) and size_key(value) == size_key(size):
                return given
        return self(torch.ops.aten.sym_size.int, x, dim % value_of(x).dim())

    def laying_out(self, value: Any, target: Any, *args: Any, **kwargs: Any) -> fx.Node:
        """A call whose result must have the strides of `value`, whatever torch would give it."""
        made = self.giving(value, target, *args, **kwargs)
        made.meta[LAID_OUT] = True
        return made


def size_in(graph: fx.Graph, size: Any) -> Any:
    """A size as an int, or as a node that needs only the graph's inputs. None if they lack it."""
    key = size_key(size)
    if isinstance(key, int):
        return key
    inputs = graph.find_nodes(op="placeholder")
    known = {size_key(value_of(x)): x for x in inputs if isinstance(value_of(x), torch.SymInt)}
    if key in known:
        return known[key]
    symbols = symbols_of(size)
    if not known.keys() >= set(symbols):
        return None
    with graph.inserting_after(inputs[-1]):
        made = graph.call_function(size_function(size, symbols), tuple(known[s] for s in symbols))
    made.meta["val"] = size
    return made


def replace(old: fx.Node, new: fx.Node) -> None:
    old.replace_all_uses_with(new)
    erase(old)


def erase(node: fx.Node) -> None:
    """Remove a node that nothing reads, and what only it read."""
    stack = [node]
    while stack:
        node = stack.pop()
        if not node.users and node.op == "call_function" and not keeps_its_turn(node):
            sources = node.all_input_nodes
            node.graph.erase_node(node)
            stack += [source for source in sources if not source.users]


def keeps_its_turn(node: fx.Node) -> bool:
    """Random numbers, checks, collectives and unknown operators stay in their order."""
    if node.op != "call_function" or node.target in library.ROUTINES:
        return False
    if is_aten(node.target):
        return aten.draws(node.target) or not schema(node.target).returns or node.is_impure()
    return getattr(node.target, "__module__", None) != operator.getitem.__module__


def memory_order(x: torch.Tensor) -> Shape:
    """The dimensions, fastest first. The views that follow were traced for these very strides."""
    shape: Any = tuple(map(example_size, x.shape))
    strides: Any = tuple(map(example_size, x.stride()))
    if None in shape or None in strides:
        raise UnfusableError("its shape depends on data")
    backwards = range(len(shape) - 1, -1, -1)
    for order in (backwards, sorted(backwards, key=lambda d: (strides[d], shape[d]))):
        dense = dense_strides(shape, order)
        if all(n < 2 or a == b for n, a, b in zip(shape, strides, dense, strict=True)):
            return tuple(order)
    raise UnfusableError("its result has gaps in memory")


def is_dense(x: torch.Tensor) -> bool:
    """Whether it is known to have no gaps in memory, and no element twice."""
    try:
        memory_order(x)
    except UnfusableError:
        return False
    return True
