"""Fused ops for training: each is one kernel forward and one backward."""

from __future__ import annotations

from typing import Any

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.errors import DtypeError
from ..spec.value import Value, lift
from ._inexact import floats
from .activations import GELU_FORMS, gelu, silu
from .casts import cast
from .exponential import expm1, log, tanh
from .piecewise import relu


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
    scaled, largest = x / scale, torch.finfo(dtype).max
    return cast(scaled.like(p.lesser(largest, p.greater(-largest, scaled.node))), dtype)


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
    step_size = lr / _one_minus_power(beta1, step)
    spread = _root(exp_avg_sq) * (1 / _root(_one_minus_power(beta2, step))) + eps
    return param * (1 - lr * weight_decay) - step_size * exp_avg / spread, exp_avg, exp_avg_sq


def _root(x: Value) -> Value:
    return x.like(p.sqrt(x.node))
