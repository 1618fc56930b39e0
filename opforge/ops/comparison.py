"""Comparisons and `where`."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import torch

from ..spec import prims as p
from ..spec.define import builtin
from ..spec.graph import Node
from ..spec.value import Value, lift, promote
from ._rules import may_not_fit, refuse, truth


def _compare(name: str, test: Callable[[Node, Node], Node], x: Any, y: Any) -> Value:
    if name in ("eq", "ne") and any(isinstance(v, str | torch.dtype | None) for v in (x, y)):
        traced = x if isinstance(x, Value) else y
        if isinstance(traced, Value):
            traced.needs_static(
                "a comparison with a string, dtype or None", "compare with a number"
            )
    x, y = lift(x), lift(y)
    a, b = promote(x, y)
    if a.is_complex():
        if name not in ("eq", "ne"):
            raise refuse(name, a.dtype, "complex numbers have no order; compare abs or real parts")
        re, im = test(p.real(a.node), p.real(b.node)), test(p.imag(a.node), p.imag(b.node))
        return truth(re & im if name == "eq" else re | im, a)
    if a.dtype is torch.bool:
        return truth(test(p.cast(a.node, torch.int8), p.cast(b.node, torch.int8)), a)
    result = test(a.node, b.node)
    for number, narrowed in ((x, a), (y, b)):
        if may_not_fit(number, a.dtype):
            # Out of range, the number compares with every element as it does with zero.
            whole, zero = number.node, p.const(0, number.dtype)
            fits = p.eq(p.cast(narrowed.node, whole.dtype), whole)
            if whole.dtype is torch.uint64:
                fits = p.const(False, torch.bool)
            result = p.where(fits, result, test(whole, zero) if number is x else test(zero, whole))
    return truth(result, a)


@builtin(max_ulp=0)
def eq(x: Value, y: Value) -> Value:
    """x == y."""
    return _compare("eq", p.eq, x, y)


@builtin(aliases=("not_equal",), max_ulp=0)
def ne(x: Value, y: Value) -> Value:
    """x != y."""
    return _compare("ne", p.ne, x, y)


@builtin(aliases=("less",), max_ulp=0)
def lt(x: Value, y: Value) -> Value:
    """x < y."""
    return _compare("lt", operator.lt, x, y)


@builtin(aliases=("less_equal",), max_ulp=0)
def le(x: Value, y: Value) -> Value:
    """x <= y."""
    return _compare("le", operator.le, x, y)


@builtin(aliases=("greater",), max_ulp=0)
def gt(x: Value, y: Value) -> Value:
    """x > y."""
    return _compare("gt", operator.gt, x, y)


@builtin(aliases=("greater_equal",), max_ulp=0)
def ge(x: Value, y: Value) -> Value:
    """x >= y."""
    return _compare("ge", operator.ge, x, y)


@builtin(in_place=False, max_ulp=0)
def where(condition: Value, input: Value, other: Value) -> Value:
    """`input` where the condition holds, else `other`.

    Within a formula, the branch that is not taken adds exactly 0 to the gradient.
    """
    condition = lift(condition)
    if condition.dtype is not torch.bool:
        raise refuse("the condition of where", condition.dtype, "compare it, as in `mask != 0`")
    a, b = promote(input, other, beside=condition)
    return a.like(p.where(condition.node, a.node, b.node))
