"""The graph: immutable, hash-consed nodes, and walks over them that never recurse."""

from __future__ import annotations

import hashlib
import struct
import threading
import weakref
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch

from . import dtypes
from .primitives import PRIMITIVES

Number = bool | int | float


def _operator(op: str, *, swap: bool = False) -> Callable[[Node, Node | Number], Node]:
    def method(self: Node, other: Node | Number) -> Node:
        return binary(op, other, self) if swap else binary(op, self, other)

    return method


class Node:
    """One value per element. Equal nodes are one object, so `is` compares whole expressions.

    Operators build primitives: both sides have one real dtype, a Python number takes that
    dtype, and nothing is promoted. `==` stays identity; `prims.eq` compares values.
    """

    __slots__ = ("__weakref__", "args", "attr", "axes", "dtype", "op")
    op: str
    dtype: torch.dtype
    args: tuple[Node, ...]
    attr: Any
    axes: frozenset[Any]
    """Those that its value varies along. Only the graph of an `OpSpec` names any."""

    __add__, __radd__ = _operator("add"), _operator("add", swap=True)
    __sub__, __rsub__ = _operator("sub"), _operator("sub", swap=True)
    __mul__, __rmul__ = _operator("mul"), _operator("mul", swap=True)
    __truediv__, __rtruediv__ = _operator("div"), _operator("div", swap=True)
    __and__, __rand__ = _operator("and"), _operator("and", swap=True)
    __or__, __ror__ = _operator("or"), _operator("or", swap=True)
    __xor__, __rxor__ = _operator("xor"), _operator("xor", swap=True)
    __lshift__, __rlshift__ = _operator("shl"), _operator("shl", swap=True)
    __rshift__, __rrshift__ = _operator("shr"), _operator("shr", swap=True)
    __lt__, __gt__ = _operator("lt"), _operator("lt", swap=True)
    __le__, __ge__ = _operator("le"), _operator("le", swap=True)

    def __neg__(self) -> Node:
        return self.args[0] if self.op == "neg" else node("neg", self.dtype, self)

    def __abs__(self) -> Node:
        return self if self.op == "abs" else node("abs", self.dtype, self)

    def __invert__(self) -> Node:
        return self.args[0] if self.op == "not" else node("not", self.dtype, self)

    def __bool__(self) -> bool:
        raise TypeError("a node has no truth value; use prims.where")

    def __repr__(self) -> str:
        return f"<{self.op} {dtypes.name_of(self.dtype)}>"

    @property
    def value(self) -> Any:
        """The number that a constant holds; None for any other node."""
        if self.op != "const":
            return None
        return struct.unpack("d", self.attr)[0] if self.dtype.is_floating_point else self.attr


_nodes: weakref.WeakValueDictionary[Hashable, Node] = weakref.WeakValueDictionary()
_lock = threading.RLock()


_NO_AXES: frozenset[Any] = frozenset()


def _axes(new: Node) -> frozenset[Any]:
    found = _NO_AXES
    for arg in new.args:
        if not arg.axes <= found:
            found = arg.axes if found <= arg.axes else found | arg.axes
    rule = PRIMITIVES[new.op].axes
    return found if rule is None else rule(found, new.attr)


def node(op: str, dtype: torch.dtype, *args: Node, attr: Hashable = None) -> Node:
    key = (op, dtype, args, attr)
    with _lock:
        found = _nodes.get(key)
        if found is None:
            if not PRIMITIVES[op].dtypes(dtype, *[arg.dtype for arg in args]):
                raise TypeError(f"`{op}` does not give {dtypes.name_of(dtype)} from {args}")
            found = _nodes[key] = Node()
            found.op, found.dtype, found.args, found.attr = key
            found.axes = _axes(found)
        return found


def const(value: Number, dtype: torch.dtype) -> Node:
    """`value` rounded or wrapped to `dtype`. Floats are keyed by bits: -0.0 is not 0.0."""
    if dtype is torch.bool:
        return node("const", dtype, attr=bool(value))
    if dtype is torch.float32:
        with np.errstate(over="ignore"):
            value = float(np.asarray(value).astype(np.float32))
    if dtype in (torch.float32, torch.float64):
        return node("const", dtype, attr=struct.pack("d", value))
    if isinstance(value, float) or not dtypes.is_integer(dtype):
        raise TypeError(f"no {dtypes.name_of(dtype)} constant holds {value!r}")
    low, count = torch.iinfo(dtype).min, 1 << 8 * dtype.itemsize
    return node("const", dtype, attr=(value - low) % count + low)


def alike(*operands: Node | Number) -> tuple[Node, ...]:
    """The operands as nodes of the one dtype that the nodes among them have."""
    found = {operand.dtype for operand in operands if isinstance(operand, Node)}
    if len(found) != 1:
        raise TypeError(f"a primitive takes nodes of one dtype, not {operands}")
    (dtype,) = found
    return tuple(x if isinstance(x, Node) else const(x, dtype) for x in operands)


COMPARISONS = frozenset({"lt", "le", "eq", "ne"})


def binary(op: str, a: Node | Number, b: Node | Number) -> Node:
    a, b = alike(a, b)
    return node(op, torch.bool if op in COMPARISONS else a.dtype, a, b)


def walk(
    roots: Iterable[Node], children: Callable[[Node], Sequence[Node]] = lambda n: n.args
) -> list[Node]:
    """Every node that `roots` reach, each after its children."""
    order: list[Node] = []
    seen: set[Node] = set()
    stack = [(root, False) for root in reversed(list(roots))]
    while stack:
        current, expanded = stack.pop()
        if expanded:
            order.append(current)
        elif current not in seen:
            seen.add(current)
            stack.append((current, True))
            stack.extend((child, False) for child in reversed(children(current)))
    return order


def rebuild(original: Node, args: Sequence[Node]) -> Node:
    return node(original.op, original.dtype, *args, attr=original.attr)


def rewrite(
    roots: Sequence[Node],
    rule: Callable[[Node, list[Node]], Node],
    children: Callable[[Node], Sequence[Node]] = lambda n: n.args,
) -> list[Node]:
    """Map each node, children first, to `rule(node, its mapped children)`."""
    done: dict[Node, Node] = {}
    for current in walk(roots, children):
        done[current] = rule(current, [done[child] for child in children(current)])
    return [done[root] for root in roots]


def substitute(roots: Sequence[Node], leaves: dict[Node, Node]) -> list[Node]:
    return rewrite(roots, lambda n, args: leaves[n] if n in leaves else rebuild(n, args))


def leaf(index: int, dtype: torch.dtype, *, number: bool = False) -> Node:
    """Input `index` of a graph: a tensor's element, or a number that is the same for all."""
    return node("number" if number else "input", dtype, attr=index)


@dataclass(frozen=True)
class Graph:
    """A function from one element of each input to one element of each output.

    An output node has the dtype that it is computed in. The store rounds it to its entry
    in `dtypes`.
    """

    inputs: tuple[Node, ...]
    outputs: tuple[Node, ...]
    dtypes: tuple[torch.dtype, ...]

    @cached_property
    def digest(self) -> str:
        """A hash of the content, the same in every process."""
        order = walk((*self.inputs, *self.outputs))
        index = {current: i for i, current in enumerate(order)}
        rows = [(n.op, n.dtype, [index[a] for a in n.args], n.attr) for n in order]
        text = repr((rows, [index[n] for n in self.outputs], self.dtypes))
        return hashlib.sha256(text.encode()).hexdigest()

    def select(self, outputs: Sequence[int]) -> Graph:
        return Graph(
            self.inputs,
            tuple(self.outputs[i] for i in outputs),
            tuple(self.dtypes[i] for i in outputs),
        )

    def pruned(self, *keep: Node) -> tuple[Graph, tuple[int, ...]]:
        """This graph without the inputs that it never reads, and the positions of those kept."""
        reached = {*walk(self.outputs), *keep}
        kept = tuple(i for i, source in enumerate(self.inputs) if source in reached)
        old = [self.inputs[i] for i in kept]
        new = tuple(node(source.op, source.dtype, attr=i) for i, source in enumerate(old))
        if len(kept) == len(self.inputs):
            return self, kept
        outputs = substitute(self.outputs, dict(zip(old, new, strict=True)))
        return Graph(new, tuple(outputs), self.dtypes), kept
