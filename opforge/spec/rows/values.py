"""`Row`: a traced tensor with a shape, whose last dimension is made of pieces."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

import torch

from .. import dtypes, registry, temporaries
from ..dtypes import Kind
from ..errors import SpecError
from ..graph import Node
from ..trace import state
from ..type_checks import apparent_class
from ..value import Value
from .sizes import Shaped, ShapeError, TracedSize, is_one, tracer


class Stretch(NamedTuple):
    """`length` elements of a row, `step` apart from `start`. The numbers may be sizes.

    Where the length is the constant 1, the node has one value a row.
    """

    start: Any
    step: int
    length: Any
    node: Node


class Shape(tuple[Any, ...]):
    stands_for, __class__ = torch.Size, apparent_class()

    def numel(self) -> Any:
        count = 1
        for size in self:
            count = count * size
        return count

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Shape(found) if isinstance(index, slice) else found


class Dimensioned(Shaped):
    """The questions that a formula may ask of a tensor."""

    __slots__ = ()
    dtype: torch.dtype
    sizes: tuple[Any, ...]

    @classmethod
    def __torch_function__(
        cls, function: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        return tracer().call_spelled(function.__name__, args, kwargs or {})

    @property
    def shape(self) -> Shape:
        state.rows.consulted = True
        return Shape(self.sizes)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def device(self) -> torch.device:
        return state.rows.device

    @property
    def is_cuda(self) -> bool:
        return self.device.type == "cuda"

    @property
    def is_cpu(self) -> bool:
        return self.device.type == "cpu"

    @property
    def is_tensor(self) -> bool:
        return True

    def can_become(self, other: Any) -> bool:
        return not isinstance(self, Stacked) and other.sizes == self.sizes

    def become(self, other: Any) -> None:
        if not isinstance(self, Row) or other.sizes != self.sizes:
            raise ShapeError(f"cannot write shape {other.sizes} in place over {self.sizes}")
        self.lead, self.length, self.pieces = other.lead, other.length, other.pieces

    def dim(self) -> int:
        return self.ndim

    def size(self, dim: int | None = None) -> Any:
        return self.shape if dim is None else self.shape[dim]

    def numel(self) -> Any:
        return self.shape.numel()

    def is_complex(self) -> bool:
        return self.dtype.is_complex

    def is_floating_point(self) -> bool:
        return self.dtype.is_floating_point

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in ("real", "imag"):
            return registry.BUILTINS[name](self)
        if name not in registry.ROW_SPELLINGS and not temporaries.functional(name, {}):
            registry.spelled(name, along_rows=True)
        tracer = state.rows
        if name == "where":
            return lambda condition, other: tracer.call_spelled(name, (condition, self, other), {})
        return lambda *args, **kwargs: tracer.call_spelled(name, (self, *args), kwargs)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, Row):
            return state.rows.call_spelled("table[code]", (self, index), {})
        return state.rows.call_spelled("__getitem__", (self, index), {})

    def __setitem__(self, index: Any, value: Any) -> NoReturn:
        raise SpecError("a formula cannot assign to elements; use torch.where or torch.cat")

    def __iter__(self) -> Iterator[Any]:
        raise SpecError("iterating goes along the first dimension; use `unbind(-1)` for the last")

    def __matmul__(self, other: Any) -> NoReturn:
        raise SpecError(registry.needs_axes("@"))

    __rmatmul__ = __matmul__

    def __bool__(self) -> bool:
        raise SpecError(
            "`if`, `and`, `or`, `min` or `max` needs a concrete value, but a tensor's are only "
            "known at run time; use torch.where(condition, a, b)"
        )

    def __float__(self) -> float:
        raise SpecError("`float()` or a `math` function cannot take a tensor; use torch's function")

    def __array__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise SpecError("a formula cannot call NumPy on its inputs; use opforge's or torch's ops")

    def __repr__(self) -> str:
        return f"<traced {dtypes.name_of(self.dtype)} {self.sizes}>"


class Row(Dimensioned):
    """With a `length` of None it has one value a row and no dimension for it, like `x.sum(-1)`."""

    __slots__ = ("dtype", "lead", "length", "pieces")

    def __init__(
        self,
        dtype: torch.dtype,
        lead: tuple[Any, ...],
        length: TracedSize | int | None,
        pieces: tuple[Stretch, ...],
    ) -> None:
        self.dtype, self.lead, self.length, self.pieces = dtype, lead, length, pieces

    @staticmethod
    def of(value: Value, lead: tuple[Any, ...], length: TracedSize | int | None) -> Row:
        """A row of one piece."""
        piece = Stretch(0, 1, 1 if length is None else length, value.node)
        return Row(value.dtype, lead, length, (piece,))

    @property
    def sizes(self) -> tuple[Any, ...]:  # type: ignore[override]
        return self.lead if self.length is None else (*self.lead, self.length)

    @property
    def has_one_value(self) -> bool:
        return self.length is None or is_one(self.length)

    def value(self, node: Node) -> Value:
        return Value(node, self.dtype, Kind.TENSOR if self.sizes else Kind.ZERO_DIM)

    def with_nodes(self, nodes: list[Node]) -> Row:
        pieces = (piece._replace(node=n) for piece, n in zip(self.pieces, nodes, strict=True))
        return Row(self.dtype, self.lead, self.length, tuple(pieces))


class Stacked(Dimensioned):
    """Rows side by side in a new last dimension of a few entries, as `torch.stack` gives."""

    __slots__ = ("dtype", "items", "sizes")

    def __init__(self, items: list[Row]) -> None:
        self.items, self.dtype, self.sizes = items, items[0].dtype, (*items[0].sizes, len(items))
