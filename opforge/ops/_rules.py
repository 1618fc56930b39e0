"""Dtype rules that several ops share."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ..spec import dtypes, faults
from ..spec import prims as p
from ..spec.dtypes import Kind
from ..spec.errors import DtypeError
from ..spec.faults import Fault
from ..spec.graph import Node
from ..spec.value import Value, lift, promote

ORDERED_NUMBERS = (*dtypes.INTEGERS, *dtypes.FLOATS)
WHOLE = (torch.bool, *dtypes.INTEGERS)
_BY_ZERO = Fault(
    ZeroDivisionError,
    "an integer is divided by zero; replace such divisors first, as with where(y == 0, 1, y)",
    cpu_only=True,
)


def refuse(op: str, dtype: torch.dtype, way_out: str = "cast the input") -> DtypeError:
    return DtypeError(f"{op} does not take {dtypes.name_of(dtype)}; {way_out}")


def truth(node: Node, like: Value) -> Value:
    """A bool node as the result of a test on `like`."""
    return Value(node, torch.bool, like.kind)


def may_not_fit(operand: Value, dtype: torch.dtype) -> bool:
    """Whether `operand` is a Python int that the integer `dtype` might not hold."""
    if operand.kind is not Kind.NUMBER or operand.dtype is dtype:
        return False
    if not (dtypes.is_integer(dtype) and dtypes.is_integer(operand.dtype)):
        return False
    known, limits = operand.node.value, torch.iinfo(dtype)
    return known is None or not limits.min <= known <= limits.max


def on_whole_numbers(function: Callable[..., Node], *operands: Any) -> Value:
    """`function` of the promoted operands, for ops that do not commute with wrapping.

    When a Python int does not fit the common dtype, the op runs in int64 and its result wraps.
    """
    values = [lift(operand) for operand in operands]
    common = promote(*values)
    dtype = common[0].dtype
    result = function(*(value.node for value in common))
    doubtful = [p.cast(v.node, torch.int64) for v in values if may_not_fit(v, dtype)]
    if doubtful and dtype is not torch.int64:
        wide = function(
            *(
                p.cast((given if given.kind is Kind.NUMBER else promoted).node, torch.int64)
                for given, promoted in zip(values, common, strict=True)
            )
        )
        misfits = (p.ne(p.cast(p.cast(n, dtype), torch.int64), n) for n in doubtful)
        result = p.rarely(functools.reduce(operator.or_, misfits), p.cast(wide, dtype), result)
    return common[0].like(result)


def refusing(x: Node, operand: Node, is_bad: Callable[[Any], Any], fault: Fault) -> Node:
    """x, with a fault where `is_bad(operand)`. That is given a constant as a Python number."""
    if operand.value is None:
        return faults.checked(x, is_bad(operand), fault)
    return faults.checked(x, p.const(is_bad(operand.value), torch.bool), fault)


def is_zero(x: Any) -> Any:
    return p.eq(x, 0) if isinstance(x, Node) else x == 0


def dividing(function: Callable[[Node, Node], Node], x: Any, y: Any) -> Value:
    """`on_whole_numbers` for a quotient or a remainder."""

    def of_nodes(a: Node, b: Node) -> Node:
        found = function(a, b)
        return found if a.dtype.is_floating_point else refusing(found, b, is_zero, _BY_ZERO)

    return on_whole_numbers(of_nodes, x, y)


def per_part(function: Callable[[Node], Node], x: Value) -> Value:
    """`function` of a real value, or of each part of a complex one."""
    if x.is_complex():
        return x.like(p.pair(function(p.real(x.node)), function(p.imag(x.node))))
    return x.like(function(x.node))


def taken_as(op: str, argument: str, value: Any, x: Value) -> Value:
    """`value` in the dtype of x, for an argument that has no say in the result's dtype."""
    value = lift(value)
    if value.is_complex() and not x.is_complex():
        raise refuse(
            f"`{argument}` of {op}", value.dtype, f"the input is {dtypes.name_of(x.dtype)}"
        )
    return Value(value.node, x.dtype, value.kind)


def require(op: str, taken: Sequence[torch.dtype], *operands: Any) -> None:
    """Refuse a common dtype that is not `taken`. A spec's `dtypes` leaves Python numbers out."""
    dtype = promote(*operands)[0].dtype
    if dtype not in taken:
        raise refuse(op, dtype)
