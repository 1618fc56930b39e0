"""Ops that give a bool: logic, and tests of what kind of number a value is."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.graph import Node
from ..spec.value import Value, lift, promote
from ._rules import truth


def _connect(connective: Callable[..., Node], *operands: Value) -> Value:
    # Each operand is tested in its own dtype: promotion could turn a small number into zero.
    values = [promote(operand)[0] for operand in operands]
    result = connective(*(p.cast(value.node, torch.bool) for value in values))
    return Value(result, torch.bool, max(value.kind for value in values))


@builtin(max_ulp=0)
def logical_and(x: Value, y: Value) -> Value:
    """Whether neither x nor y is zero."""
    return _connect(operator.and_, x, y)


@builtin(max_ulp=0)
def logical_or(x: Value, y: Value) -> Value:
    """Whether x or y is not zero."""
    return _connect(operator.or_, x, y)


@builtin(max_ulp=0)
def logical_xor(x: Value, y: Value) -> Value:
    """Whether just one of x and y is zero."""
    return _connect(operator.xor, x, y)


@builtin(max_ulp=0)
def logical_not(x: Value) -> Value:
    """Whether x is zero."""
    return _connect(operator.invert, x)


def _in_any_part(test: Callable[[Node], Node], x: Value) -> Value:
    """Whether `test` holds for a float, or for either part of a complex value."""
    (x,) = promote(x)
    if x.is_complex():
        return truth(test(p.real(x.node)) | test(p.imag(x.node)), x)
    return truth(test(x.node) if x.is_floating_point() else p.const(False, torch.bool), x)


@builtin(in_place=False, max_ulp=0)
def isnan(x: Value) -> Value:
    """Whether x, or a part of it, is NaN."""
    return _in_any_part(p.isnan, x)


@builtin(in_place=False, max_ulp=0)
def isinf(x: Value) -> Value:
    """Whether x, or a part of it, is infinite."""
    return _in_any_part(lambda a: p.eq(abs(a), math.inf), x)


@builtin(in_place=False, max_ulp=0)
def isfinite(x: Value) -> Value:
    """Whether no part of x is infinite or NaN."""
    return logical_not(_in_any_part(lambda a: ~(abs(a) < math.inf), x))


@builtin(dtypes=dtypes.REALS, in_place=False, max_ulp=0)
def isposinf(x: Value) -> Value:
    """Whether x is inf."""
    return _in_any_part(lambda a: p.eq(a, math.inf), x)


@builtin(dtypes=dtypes.REALS, in_place=False, max_ulp=0)
def isneginf(x: Value) -> Value:
    """Whether x is -inf."""
    return _in_any_part(lambda a: p.eq(a, -math.inf), x)


@builtin(in_place=False, max_ulp=0)
def isreal(x: Value) -> Value:
    """Whether the imaginary part of x is zero."""
    (x,) = promote(x)
    return truth(p.eq(p.imag(x.node), 0) if x.is_complex() else p.const(True, torch.bool), x)


@builtin(examples=({}, {"rtol": 0.25, "atol": 0.5, "equal_nan": True}), in_place=False)
def isclose(
    x: Value, y: Value, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False
) -> Value:
    """Whether x equals y, or both are finite and |x - y| <= atol + rtol*|y|."""
    close = x == y
    if equal_nan:
        close = close | (isnan(x) & isnan(y))
    a, b = promote(x, y)
    if not dtypes.is_inexact(a.dtype):
        a, b = (Value(lift(v).node, torch.float64, a.kind) for v in (x, y))

    def size(v: Value) -> Value:
        return v.abs() if v.is_complex() else v.like(abs(v.node))

    distance = size(a - b)
    return close | (isfinite(distance) & (distance <= atol + size(rtol * b)))
