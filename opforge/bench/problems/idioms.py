"""What a torch user writes for the built-ins that torch has no function of the same name for.

Each takes the op's arguments in order. One that updates its inputs does so itself.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch.nn import functional

from ...spec.dtypes import as_dtype


def _adamw_step(
    param: Any,
    grad: Any,
    exp_avg: Any,
    exp_avg_sq: Any,
    step: float,
    lr: float,
    beta1: float,
    beta2: float,
    eps: float,
    weight_decay: float,
) -> tuple[Any, ...]:
    """The arithmetic of `torch.optim.AdamW(foreach=False)`."""
    param = param.mul_(1 - lr * weight_decay)
    mean = exp_avg.lerp_(grad, 1 - beta1)
    square = exp_avg_sq.mul_(beta2).addcmul_(grad, grad, value=1 - beta2)
    spread = (square.sqrt() / (1 - beta2**step) ** 0.5).add_(eps)
    return param.addcdiv_(mean, spread, value=-lr / (1 - beta1**step)), mean, square


def _scale(x: Any, scale: Any, bias: Any, bias_after_scale: bool) -> Any:
    result = x * scale + bias if bias_after_scale else (x + bias) * scale
    return result if result.dtype is x.dtype else result.to(x.dtype)


def _gelu(x: Any, approximate: str = "none") -> Any:
    if approximate == "none":
        return functional.gelu(x)
    return functional.gelu(x, approximate=approximate)


def _cast(x: Any, dtype: Any) -> Any:
    dtype = as_dtype(dtype)
    return x.clone() if dtype is x.dtype else x.to(dtype)


def _to_float8(x: Any, scale: Any, dtype: Any) -> Any:
    largest = torch.finfo(dtype := as_dtype(dtype)).max
    return (x / scale).clamp(-largest, largest).to(dtype)


IDIOMS: dict[str, Callable[..., Any]] = {
    "adamw_step_": _adamw_step,
    "bias_gelu": lambda x, bias, *options: _gelu(x + bias, *options),
    "cast": _cast,
    "copy_": lambda dst, src: dst.copy_(src),
    "fma": lambda x, y, z: torch.addcmul(z, x, y),
    "from_float8": lambda x, scale, dtype: x.to(as_dtype(dtype)) * scale,
    "geglu": lambda gate, up, *options: _gelu(gate, *options) * up,
    "scale": _scale,
    "softcap": lambda x, cap: torch.tanh(x / cap) * cap,
    "squared_relu": lambda x: torch.relu(x).square(),
    "swiglu": lambda gate, up: functional.silu(gate) * up,
    "to_float8": _to_float8,
    # Torch's own are views, which do no work; ours give new tensors.
    "conj": lambda x: torch.conj_physical(x) if x.is_complex() else x.clone(),
    "imag": lambda x: x.imag.clone() if x.is_complex() else torch.zeros_like(x),
    "positive": lambda x: x.clone(),
    "real": lambda x: x.real.clone(),
}
