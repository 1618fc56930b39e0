"""Fused ops for training: each is one kernel forward and one backward."""

from __future__ import annotations

from typing import Any

import torch

from ..spec import dtypes
from ..spec.define import builtin
from ..spec.errors import DtypeError
from ..spec.value import Value, lift
from ._inexact import floats
from .activations import GELU_FORMS, gelu, silu
from .casts import cast
from .comparison import where
from .exponential import expm1, log, tanh
from .extrema import clamp
from .piecewise import relu
from .powers import sqrt
from .rounding import round
from .trigonometry import sin


@builtin(in_place=False)
def swiglu(gate: Value, up: Value) -> Value:
    """silu(gate) * up."""
    gate, up = floats("swiglu", gate, up)
    return silu(gate) * up


@builtin(static=("approximate",), examples=GELU_FORMS, in_place=False)
def geglu(gate: Value, up: Value, approximate: str = "none") -> Value:
    """gelu(gate) * up."""
    gate, up = floats("geglu", gate, up)
    return gelu(gate, approximate) * up


@builtin(static=("approximate",), examples=GELU_FORMS, in_place=False)
def bias_gelu(x: Value, bias: Value, approximate: str = "none") -> Value:
    """gelu(x + bias)."""
    return gelu(x + bias, approximate)


@builtin(dtypes=(*dtypes.INTEGERS, *dtypes.FLOATS), in_place=False)
def squared_relu(x: Value) -> Value:
    """relu(x)^2."""
    positive = relu(x)
    return positive * positive


@builtin(in_place=False, domain={"x": (-100.0, 100.0)})
def softcap(x: Value, cap: Any = 30.0) -> Value:
    """cap * tanh(x / cap): close to x near 0, and never beyond ±cap."""
    x, cap = floats("softcap", x, cap)
    return cap * tanh(x / cap)


@builtin(in_place=False, domain={"alpha": (0.1, 4.0)})
def snake(x: Value, alpha: Value) -> Value:
    """x + sin(alpha*x)^2 / alpha, a periodic activation. At alpha = 0 it is its limit, x."""
    x, alpha = floats("snake", x, alpha)
    wave = sin(alpha * x)
    return x + wave * where(alpha == 0, x, wave / alpha)


def _levels(x: Value, scale: Any, zero_point: Any, low: Any, high: Any) -> tuple[Value, Value]:
    """The nearest multiple of `scale`, and the nearest one that the integer range holds."""
    nearest = round(x / scale)
    return nearest, clamp(nearest, low - zero_point, high - zero_point)


def _straight_through(grad: Value, x: Value, scale: Any, *limits: Any) -> tuple[Value | None, ...]:
    nearest, level = _levels(x, scale, *limits)
    inside = nearest == level
    for_scale = grad * where(inside, level - x / scale, level)
    return where(inside, grad, 0), for_scale, where(inside, 0, -grad * scale), None, None


@builtin(
    gradient=_straight_through,
    dtypes=dtypes.FLOATS,
    domain={"scale": (0.01, 0.1)},
    in_place=False,
)
def fake_quantize(
    x: Value, scale: Any, zero_point: Any = 0, quant_min: Any = -128, quant_max: Any = 127
) -> Value:
    """x as it comes back from integers in [quant_min, quant_max], which are `scale` apart.

    The gradient treats the rounding as the identity. So it passes straight through to x inside
    the range and is 0 outside, and `scale` and `zero_point` can be learned.
    """
    return _levels(x, scale, zero_point, quant_min, quant_max)[1] * scale


def _float8(op: str, dtype: Any) -> torch.dtype:
    dtype = dtypes.as_dtype(dtype)
    if dtype not in dtypes.FLOAT8:
        raise DtypeError(f"{op} needs float8_e4m3fn or float8_e5m2, not {dtypes.name_of(dtype)}")
    return dtype


@builtin(
    static=("dtype",),
    dtypes=dtypes.FLOATS,
    examples=tuple({"scale": 0.25, "dtype": dtype} for dtype in dtypes.FLOAT8),
    in_place=False,
)
def to_float8(x: Value, scale: Any, dtype: Any = torch.float8_e4m3fn) -> Value:
    """x / scale as a float8 dtype, saturating at its largest finite value.

    `from_float8` with the same scale undoes it. That is the scale that `torch._scaled_mm` takes.
    """
    dtype = _float8("to_float8", dtype)
    largest = torch.finfo(dtype).max
    return cast(clamp(x / scale, -largest, largest), dtype)


@builtin(
    static=("dtype",),
    dtypes=(*dtypes.FLOAT8, *dtypes.FLOATS),
    examples=({"scale": 0.25}, {"scale": 0.25, "dtype": torch.bfloat16}),
    in_place=False,
)
def from_float8(x: Value, scale: Any, dtype: Any = torch.float32) -> Value:
    """x * scale as `dtype`, for a float8 x."""
    dtype = dtypes.as_dtype(dtype)
    wide = torch.float64 if torch.float64 in (dtype, lift(x).dtype) else torch.float32
    return cast(cast(x, wide) * scale, dtype)


def _one_minus_power(base: Value, step: Value) -> Value:
    """1 - base^step, with all its digits when base is close to 1."""
    return -expm1(step * log(base))


def adamw_descent(param: Value, exp_avg: Value, exp_avg_sq: Value, *numbers: Any) -> Value:
    """The parameter after a step, given the new averages."""
    step, lr, beta1, beta2, eps, weight_decay = numbers
    step_size = lr / _one_minus_power(beta1, step)
    spread = sqrt(exp_avg_sq) * (1 / sqrt(_one_minus_power(beta2, step))) + eps
    return param * (1 - lr * weight_decay) - step_size * exp_avg / spread


@builtin(
    updates=("param", "exp_avg", "exp_avg_sq"),
    dtypes=dtypes.FLOATS,
    examples=({"step": 3},),
    domain={"exp_avg_sq": (0.0, 4.0)},
    in_place=False,
)
def adamw_step_(
    param: Value,
    grad: Value,
    exp_avg: Value,
    exp_avg_sq: Value,
    step: Any,
    lr: Any = 1e-3,
    beta1: Any = 0.9,
    beta2: Any = 0.999,
    eps: Any = 1e-8,
    weight_decay: Any = 1e-2,
) -> tuple[Value, Value, Value]:
    """One step of `torch.optim.AdamW`, written over `param` and both averages.

    `step` counts from 1.
    """
    exp_avg = exp_avg + (1 - beta1) * (grad - exp_avg)
    exp_avg_sq = exp_avg_sq * beta2 + (1 - beta2) * grad * grad
    moved = adamw_descent(param, exp_avg, exp_avg_sq, step, lr, beta1, beta2, eps, weight_decay)
    return moved, exp_avg, exp_avg_sq
