"""What a formula computes with: a node, with the dtype and the promotion weight torch gives it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

import torch

from . import dtypes, ordinary, prims, registry, temporaries
from .dtypes import Kind
from .errors import NeedsShapesError, NeedsStaticError, SpecError
from .graph import Node, const
from .signature import NUMBERS, plain
from .stand_in import InFormula

_OF_WHOLE_TENSORS = ("shape", "ndim", "dim", "size", "numel", "device", "is_cuda", "is_cpu")
_OF_WHOLE_TENSORS += ("new_zeros", "new_ones", "new_full")  # type: ignore[assignment]


class Value(InFormula):
    """A traced element. `node` has the compute dtype: float32 where `dtype` is a half type."""

    __slots__ = ("dtype", "kind", "node")
    priority = 100
    __array_ufunc__ = None  # a NumPy scalar on the left defers to the reflected operator

    def __init__(self, node: Node, dtype: torch.dtype | None = None, kind: Kind = Kind.TENSOR):
        self.dtype = dtype or node.dtype
        self.node = prims.cast(node, dtypes.compute_dtype(self.dtype))
        self.kind = kind

    def like(self, node: Node) -> Value:
        """`node`, with this value's dtype and kind."""
        return Value(node, self.dtype, self.kind)

    @property
    def is_tensor(self) -> bool:
        return self.kind is not Kind.NUMBER

    def can_become(self, other: Any) -> bool:
        return isinstance(other, Value) and other.kind is self.kind

    def become(self, other: Value) -> None:
        self.node = other.node

    def is_complex(self) -> bool:
        return self.dtype.is_complex

    def is_floating_point(self) -> bool:
        return self.dtype.is_floating_point

    @property
    def real(self) -> Value:
        return registry.BUILTINS["real"](self)

    @property
    def imag(self) -> Value:
        return registry.BUILTINS["imag"](self)

    @classmethod
    def __opforge__(
        cls, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        inline = getattr(function, "inline", None)
        if inline is None:
            raise SpecError(f"`{function.__name__}` is not pointwise, so a formula cannot call it")
        return inline(args, kwargs)

    @classmethod
    def __torch_function__(
        cls, function: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        return call_spelled(function.__name__, args, kwargs or {})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name in _OF_WHOLE_TENSORS and self.kind is not Kind.NUMBER:
            raise NeedsShapesError(f"`{name}` is not known here; pass it in as an argument")
        registry.spelled(temporaries.functional(name, {}) or name)
        return lambda *args, **kwargs: call_method(name, self, args, kwargs)

    def __repr__(self) -> str:
        return f"<traced {dtypes.name_of(self.dtype)}>"

    def needs_static(self, use: str, way_out: str) -> NoReturn:
        source = self.node.args[0] if self.node.op == "cast" else self.node
        raise NeedsStaticError(
            f"{use} needs a concrete value, but this one is only known at run time; {way_out}, "
            "or list the parameter in the spec's `static`",
            source.attr if source.op in ("input", "number") else None,
        )

    def __bool__(self) -> bool:
        self.needs_static("`if`, `and`, `or`, `min` or `max`", "use opforge.where(condition, a, b)")

    def __float__(self) -> float:
        self.needs_static("`float()` or a `math` function", "use opforge's or torch's function")

    def __index__(self) -> int:
        self.needs_static("`int()`, `range()` or an index", "use opforge.cast")

    def __array__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise SpecError("a formula cannot call NumPy on its inputs; use opforge's or torch's ops")

    def __setitem__(self, index: Any, value: Any) -> NoReturn:
        raise SpecError("a formula cannot assign to elements; use opforge.where(condition, a, b)")

    def __getitem__(self, index: Any) -> NoReturn:
        if isinstance(index, Value) and index.kind is not Kind.NUMBER:
            raise NeedsShapesError("a table's length is not known here")
        raise SpecError(
            "this formula sees one element at a time, so it cannot index or iterate; use "
            "@opforge.op"
        )


def without_writes(name: str, kwargs: dict[str, Any]) -> dict[str, Any]:
    """The keywords of torch's function `name`, less those that ask for no write."""
    kwargs = dict(kwargs)
    if kwargs.pop("inplace", False) or kwargs.pop("out", None) is not None:
        raise SpecError(f"a formula cannot write in place; drop `inplace=` or `out=` from `{name}`")
    return kwargs


def call_spelled(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Call the op behind torch's function `name`, given torch's arguments."""
    if args and (plain_name := temporaries.functional(name, kwargs)):
        rest = {key: x for key, x in kwargs.items() if key != "inplace"}
        return temporaries.written(name, args[0], call_spelled(plain_name, args, rest))
    result = registry.spelled(name)(*args, **without_writes(name, kwargs))
    return temporaries.noted(result, name, *args[:1])


def call_method(name: str, x: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Call the op behind `x.name(...)`."""
    if name == "where" and args:  # the one method whose tensor is not the first argument
        return call_spelled(name, (args[0], x, *args[1:]), kwargs)
    return call_spelled(name, (x, *args), kwargs)


def lift(operand: Any) -> Value:
    """`operand` as a Value. A Python number becomes a constant."""
    if isinstance(operand, Value):
        return operand
    operand = plain(operand)
    if isinstance(operand, NUMBERS):
        if isinstance(operand, complex):
            node = prims.pair(const(operand.real, torch.float64), operand.imag)
        else:
            node = const(operand, dtypes.number_dtype(operand))
        return Value(node, kind=Kind.NUMBER)
    if isinstance(operand, torch.Tensor):
        if ordinary.is_constant(operand):
            return Value(lift(operand.item()).node, operand.dtype, Kind.ZERO_DIM)
        raise SpecError(
            "a formula cannot use a tensor from outside; make it a parameter, or a Python number"
        )
    raise TypeError(f"expected a tensor or a number, not {operand!r:.80}")


def promote(*operands: Any, inexact: bool = False, beside: Value | None = None) -> list[Value]:
    """The operands in their common dtype, and all of the strongest kind among them.

    With `inexact`, integers and bools become the default float. `beside` is an operand, such
    as a condition, that makes the result a tensor but has no say in its dtype.
    """
    values = [lift(operand) for operand in operands]
    kind = max(value.kind for value in values)
    dtype = dtypes.result_type((value.dtype, value.kind) for value in values)
    if inexact and not dtypes.is_inexact(dtype):
        dtype = torch.float64 if kind is Kind.NUMBER else torch.get_default_dtype()
    if beside is not None and beside.kind > kind:
        dtype = dtypes.default_of(dtype) if kind is Kind.NUMBER else dtype
        kind = beside.kind
    return [Value(value.node, dtype, kind) for value in values]


def spelling(*names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Let formulas reach a plain function as `torch.<name>(x)` and `x.<name>()`."""

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        for name in names:
            registry.SPELLINGS[name] = function
        return function

    return register


def composite(name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """`spelling` for a function that is given a formula's tensors as they are, shapes and all."""
    registry.COMPOSITES.add(name)
    return spelling(name)
