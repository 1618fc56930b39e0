"""Ops that are a step or two of arithmetic."""

from __future__ import annotations

import math
from typing import Any

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.value import Value, lift, promote
from ._rules import ORDERED_NUMBERS, refuse, require, taken_as
from .arithmetic import conj, sub
from .comparison import where


@builtin(in_place=False, examples=({}, {"alpha": 3}))
def rsub(x: Value, y: Value, alpha: Value | None = None) -> Value:
    """y - x, or y - alpha*x."""
    return sub(y, x, alpha=alpha)


@builtin()
def square(x: Value) -> Value:
    """x * x. Bools give int64."""
    x = promote(x, 2)[0]
    return x * x


@builtin(dtypes=dtypes.REALS)
def deg2rad(x: Value) -> Value:
    """An angle in degrees, in radians."""
    return x * (math.pi / 180)


@builtin(dtypes=dtypes.REALS)
def rad2deg(x: Value) -> Value:
    """An angle in radians, in degrees."""
    return x * (180 / math.pi)


@builtin(dtypes=(torch.float32, torch.float64), in_place=False, max_ulp=0)
def complex(real: Value, imag: Value) -> Value:
    """The complex number with these parts."""
    require("complex", (torch.float32, torch.float64), real, imag)
    real, imag = promote(real, imag)
    return Value(p.pair(real.node, imag.node), kind=real.kind)


def _lerp_gradient(grad: Value, x: Value, end: Value, weight: Value) -> tuple[Value, ...]:
    if grad.dtype.to_real() is torch.float64:  # differences of narrower operands would round
        x, end, weight = (
            Value(v.node, torch.promote_types(v.dtype, torch.float64), v.kind)
            for v in map(lift, (x, end, weight))
        )
    return grad * conj(1 - weight), grad * conj(weight), grad * conj(end - x)


@builtin(dtypes=(*dtypes.FLOATS, *dtypes.COMPLEX), gradient=_lerp_gradient)
def lerp(x: Value, end: Value, weight: Value) -> Value:
    """x + weight*(end - x). It starts from the nearer end, so weights 0 and 1 are exact."""
    given = lift(weight)
    x, end, weight = promote(x, end, weight, inexact=True)
    if not given.is_complex():
        weight = weight.real
    near_start = p.real(weight.node) < 0.5
    start = x.like(p.where(near_start, x.node, end.node))
    step = weight.like(p.where(near_start, weight.node, (weight - 1).node))
    return start + step * (end - x) if x.is_complex() else step.fma(end - x, start)


def _times(op: str, value: Any, x: Value) -> Value:
    if value is None:
        return x
    value = lift(value)
    factor = taken_as(op, "value", value, x)
    return (factor if value.is_complex() or not x.is_complex() else factor.real) * x


@builtin(dtypes=(*ORDERED_NUMBERS, *dtypes.COMPLEX), examples=({}, {"value": 3}))
def addcmul(x: Value, tensor1: Value, tensor2: Value, *, value: Value | None = None) -> Value:
    """x + value*tensor1*tensor2."""
    x, tensor1, tensor2 = promote(x, tensor1, tensor2)
    return x + _times("addcmul", value, tensor1) * tensor2


@builtin(dtypes=(*dtypes.FLOATS, *dtypes.COMPLEX), examples=({}, {"value": 3}))
def addcdiv(x: Value, tensor1: Value, tensor2: Value, *, value: Value | None = None) -> Value:
    """x + value*tensor1/tensor2."""
    x, tensor1, tensor2 = promote(x, tensor1, tensor2, inexact=True)
    return x + _times("addcdiv", value, tensor1) / tensor2


@builtin(examples=({"value": 2.5},), max_ulp=0)
def masked_fill(x: Value, mask: Value, value: Value) -> Value:
    """`value` where the mask is true, else x. The result has the dtype of x."""
    (x,), mask = promote(x), lift(mask)
    if mask.dtype is not torch.bool:
        raise refuse("the mask of masked_fill", mask.dtype, "compare it, as in `mask != 0`")
    return where(mask, taken_as("masked_fill", "value", value, x), x)


@builtin(examples=({"value": 2.5},), max_ulp=0)
def fill(x: Value, value: Value) -> Value:
    """`value`, with the shape and the dtype of x."""
    (x,) = promote(x)
    return promote(taken_as("fill", "value", value, x), x)[0]
