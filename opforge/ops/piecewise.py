"""The piecewise activations of `torch.nn.functional`.

Which side of each comparison holds the kink decides the gradient there, and it is torch's.
"""

from __future__ import annotations

from typing import Any

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.dtypes import Kind
from ..spec.faults import Fault
from ..spec.value import Value, lift, promote
from ._inexact import floats
from ._rules import on_whole_numbers, refuse, refusing
from .comparison import where


def _stand_in(op: str, x: Value, value: Any) -> Value:
    """A value that may replace x. Beside integers, a Python float is truncated, as in torch."""
    x, value = lift(x), lift(value)
    for dtype in (x.dtype, promote(x, value)[0].dtype):
        if dtype.is_complex or dtype is torch.bool:
            raise refuse(op, dtype)
    if dtypes.is_integer(x.dtype) and value.kind is Kind.NUMBER and value.is_floating_point():
        return Value(value.node, torch.int64, Kind.NUMBER)
    return value


@builtin(max_ulp=0, dtypes=(*dtypes.INTEGERS, *dtypes.FLOATS))
def relu(x: Value) -> Value:
    """max(x, 0)."""
    return where(x <= 0, 0, x)


@builtin(max_ulp=0, examples=({}, {"min_val": -2, "max_val": 3}))
def hardtanh(x: Value, min_val: Any = -1, max_val: Any = 1) -> Value:
    """x clamped to [min_val, max_val]. The gradient is 0 at both ends."""
    return on_whole_numbers(
        lambda x, low, high: p.where(x >= high, high, p.where(x <= low, low, x)),
        x,
        _stand_in("hardtanh", x, min_val),
        _stand_in("hardtanh", x, max_val),
    )


@builtin(max_ulp=0, dtypes=(*dtypes.INTEGERS, *dtypes.FLOATS))
def relu6(x: Value) -> Value:
    """x clamped to [0, 6]."""
    return hardtanh(x, 0, 6)


@builtin(max_ulp=0, spellings=("_threshold",), examples=({"threshold": 1, "value": 9},))
def threshold(x: Value, threshold: Any, value: Any) -> Value:
    """`value` where x is at or below `threshold`, else x."""
    value = _stand_in("threshold", x, value)
    return where(x <= threshold, value, x)


@builtin(examples=({}, {"negative_slope": 0.25}), spellings=("_prelu_kernel",))
def leaky_relu(x: Value, negative_slope: Any = 0.01) -> Value:
    """x where it is positive, else negative_slope * x. The slope may be a learned tensor."""
    x, negative_slope = floats("leaky_relu", x, negative_slope)
    return where(x > 0, x, x * negative_slope)


@builtin(max_ulp=0, in_place=False, examples=({}, {"lambd": 1.25}))
def hardshrink(x: Value, lambd: Any = 0.5) -> Value:
    """0 where |x| is at most `lambd`, else x."""
    x, lambd = floats("hardshrink", x, lambd)
    return x.like(p.where(abs(x.node) <= lambd.node, 0.0, x.node))


@builtin(in_place=False, examples=({}, {"lambd": 1.25}))
def softshrink(x: Value, lambd: Any = 0.5) -> Value:
    """x moved toward 0 by `lambd`, and 0 where |x| is at most that."""
    x, lambd = floats("softshrink", x, lambd)
    a, by = x.node, lambd.node
    shrunk = p.where(abs(a) <= by, 0.0, a - p.where(a < 0, -by, by))
    fault = Fault(ValueError, "`lambd` of softshrink must not be negative")
    return x.like(refusing(shrunk, by, lambda by: by < 0, fault))


@builtin()
def hardsigmoid(x: Value) -> Value:
    """(x + 3) / 6, clamped to [0, 1]."""
    (x,) = floats("hardsigmoid", x)
    return where(x >= 3, 1.0, where(x <= -3, 0.0, (x + 3) / 6))


def _hardswish_gradient(grad: Value, x: Value) -> Value:
    return where(x >= 3, grad, where(x <= -3, 0.0, grad * ((x + 1.5) / 3)))


@builtin(gradient=_hardswish_gradient)
def hardswish(x: Value) -> Value:
    """x * hardsigmoid(x)."""
    (x,) = floats("hardswish", x)
    return where(x >= 3, x, where(x <= -3, -0.0, x * ((x + 3) / 6)))
