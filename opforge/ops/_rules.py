"""Dtype rules that several ops share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from ..spec import dtypes
from ..spec.dtypes import Kind
from ..spec.errors import DtypeError
from ..spec.graph import Node
from ..spec.value import Value, lift, promote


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

    When a Python int might not fit the common dtype, the op runs in int64 and its result wraps.
    """
    values = [lift(operand) for operand in operands]
    common = promote(*values)
    if any(may_not_fit(value, common[0].dtype) for value in values):
        return common[0].like(function(*(Value(v.node, torch.int64).node for v in values)))
    return common[0].like(function(*(value.node for value in common)))
