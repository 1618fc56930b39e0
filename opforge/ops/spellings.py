"""Torch functions that a formula may call and that are no op of their own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from ..spec import dtypes, registry
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.dtypes import Kind
from ..spec.errors import DtypeError, SpecError
from ..spec.stand_in import ARITHMETIC
from ..spec.value import Value, lift, spelling
from .composite import fill
from .extrema import maximum, minimum


def _binary_only(name: str, op: Callable[..., Any]) -> None:
    @spelling(name)
    def binary(x: Any, other: Any = None, *rest: Any, **options: Any) -> Any:
        # To torch, a number in second place is the dimension to reduce.
        is_number = isinstance(other, int | float) or getattr(other, "kind", None) is Kind.NUMBER
        if other is None or is_number or rest or options:
            raise SpecError(
                f"`{name}` of one tensor is a reduction, and a formula sees one element at a "
                f"time; to compare with a number use `{op.__name__}` or `clamp`"
            )
        return op(x, other)


_binary_only("max", maximum)
_binary_only("min", minimum)


@builtin(gradient=lambda grad, x: (None,), in_place=False, private=True, max_ulp=0)
def detach(x: Value) -> Value:
    """x, with no gradient."""
    return lift(x)


spelling("detach")(detach)


spelling("clone")(lambda x, memory_format=None: x.like(x.node))


@spelling("contiguous", "resolve_conj", "resolve_neg")
def _itself(x: Any, memory_format: Any = None) -> Any:
    return x


@spelling("view")
def _view(x: Value, dtype: Any = None, *rest: Any) -> Value:
    """The same bits as another dtype of the same size, with no gradient."""
    if isinstance(dtype, Value) and dtype.node.op == "number":
        dtype.needs_static("`view`", "pass a dtype")
    if rest or not isinstance(dtype, torch.dtype):
        raise SpecError("`view` takes a dtype here; to reshape, use @opforge.op")
    source, target = x.dtype, dtypes.as_dtype(dtype, "view")
    if source is target:
        return detach(x)
    if source.itemsize != target.itemsize or source.is_complex or target.is_complex:
        raise DtypeError(
            f"a formula cannot view {dtypes.name_of(source)} as {dtypes.name_of(target)}; both "
            "must be real and of one size"
        )
    # A half type is rounded first, as it would be in memory.
    bits = p.cast(x.node, torch.uint8 if source is torch.bool else source)
    node = (
        p.ne(p.bitcast(bits, torch.uint8), 0) if target is torch.bool else p.bitcast(bits, target)
    )
    return Value(node, target, x.kind)


@spelling("full_like")
def _full_like(x: Any, fill_value: Any, *, dtype: Any = None, memory_format: Any = None) -> Any:
    return fill(x if dtype is None else x.to(dtype), fill_value)


spelling("zeros_like")(lambda x, **options: _full_like(x, 0, **options))
spelling("ones_like")(lambda x, **options: _full_like(x, 1, **options))
spelling("is_complex")(lambda x: x.dtype.is_complex)
spelling("is_floating_point")(lambda x: x.dtype.is_floating_point)


def _spell_operator(operator: str, op: str) -> None:
    """With a tensor on its left, an operator may reach `__torch_function__` under its own name."""
    spelling(f"__{operator}__")(lambda x, y: registry.BUILTINS[op](x, y))
    spelling(f"__r{operator}__")(lambda x, y: registry.BUILTINS[op](y, x))


for _operator, _op in ARITHMETIC.items():
    _spell_operator(_operator, _op)
spelling("__rdiv__")(registry.SPELLINGS["__rtruediv__"])
spelling("__eq__")(registry.BUILTINS["eq"])
spelling("__invert__")(lambda x: registry.BUILTINS["bitwise_not"](x))
