"""What a trace with shapes remembers: its tensors, the parts of them that it read, its guards."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from .. import dtypes
from ..dtypes import Kind
from ..graph import Node, leaf
from ..value import Value
from .sizes import Expr, TracedSize, expr_of, hint_of, is_one
from .values import Row


class Part(NamedTuple):
    """A `Port` while it is traced, with sizes for its start and length."""

    tensor: int
    lead: tuple[int | None, ...] = ()
    along: int | None = None
    start: Any = 0
    step: int = 1
    length: Any = 1


class Leaves:
    def __init__(self, device: torch.device) -> None:
        self.device = device
        self.consulted = False
        """Whether the formula asked for a rank or a size, and so may go another way in a call."""
        self.guards: dict[Expr, bool] = {}
        self.tensors: list[tuple[torch.dtype, tuple[Any, ...] | None]] = []
        """The inputs, then what is computed on the way. A Python number has no shape."""
        self.parts: dict[Node, Part] = {}
        self.numbers: dict[Expr, Node] = {}
        self._equal: dict[Expr, Expr] = {}
        self._alike: dict[Any, list[Node]] = {}
        """The leaves, by what their parts are in the call that is being traced."""
        self._count = 0

    def _leaf(self, dtype: torch.dtype, *, number: bool = False) -> Node:
        self._count += 1
        return leaf(self._count - 1, dtype, number=number)

    def add_number(self, dtype: torch.dtype) -> Value:
        node = self._leaf(dtype, number=True)
        self.parts[node] = Part(len(self.tensors))
        self.tensors.append((dtype, None))
        return Value(node, dtype, Kind.NUMBER)

    def add_tensor(self, stored: torch.dtype, dtype: torch.dtype, sizes: Sequence[Any]) -> Row:
        """All of a further tensor, which holds values of `dtype` as `stored`."""
        self.tensors.append((stored, tuple(sizes)))
        position, rank = len(self.tensors) - 1, len(sizes)
        part = Part(position)
        if rank:
            part = Part(position, tuple(range(rank - 1)), rank - 1, length=sizes[-1])
        value = Value(self.read(part), dtype)
        return Row.of(value, tuple(sizes[:-1]), sizes[-1] if rank else None)

    def read(self, part: Part) -> Node:
        """The leaf for a part. Parts that coincide share one, so that gradients meet in it."""
        key: Any = (
            *part[:3],
            part.step,
            is_one(part.length),
            hint_of(part.start),
            hint_of(part.length),
        )
        if not all(type(n) is int for n in key[-2:]):  # torch's symbols have no hash
            key = key[:-2]
        for node in self._alike.setdefault(key, []):
            known = self.parts[node]
            pairs = (known.start, part.start), (known.length, part.length)
            if all(hint_of(a) == hint_of(b) and a == b for a, b in pairs):
                self.unite(known.length, part.length)
                return node
        node = self._leaf(self.tensors[part.tensor][0])
        self.parts[node] = part
        self._alike[key].append(node)
        return node

    def number(self, size: TracedSize) -> Value:
        """A size as a number that the kernel is given."""
        dtype = dtypes.number_dtype(0 if size.whole else 0.0)
        if size.expr not in self.numbers:
            self.numbers[size.expr] = self._leaf(dtype, number=True)
        return Value(self.numbers[size.expr], dtype, Kind.NUMBER)

    def unite(self, a: Any, b: Any) -> None:
        """Note that two lengths are guarded to be equal, so that one loop can serve both."""
        a, b = self.extent(expr_of(a)), self.extent(expr_of(b))
        if a != b:
            self._equal[b] = a

    def extent(self, length: Expr) -> Expr:
        """The one expression that stands for all lengths that are equal to this one."""
        while length in self._equal:
            length = self._equal[length]
        return length
