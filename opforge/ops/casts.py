"""Conversion between dtypes, and the tensor methods that spell it."""

from __future__ import annotations

import functools
from typing import Any

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.dtypes import Kind
from ..spec.errors import SpecError
from ..spec.trace import state
from ..spec.value import Value, lift, spelling

_TARGETS = (torch.bfloat16, *(d for d in dtypes.STORABLE if d is not torch.bfloat16))


@builtin(
    static=("dtype",),
    dtypes=dtypes.STORABLE,
    examples=tuple({"dtype": dtype} for dtype in _TARGETS),
    in_place=False,
    max_ulp=0,
)
def cast(x: Value, dtype: Any) -> Value:
    """x as another dtype.

    To a float it rounds once, to nearest even. From a float to an integer it truncates and
    saturates, and NaN gives 0. Between integers it wraps.
    """
    x, target = lift(x), dtypes.as_dtype(dtype)
    return Value(p.cast(x.node, target), target, max(x.kind, Kind.ZERO_DIM))


@spelling("to", "type", "astype", "type_as")
def _to(x: Any, *targets: Any, **named: Any) -> Any:
    if not targets and "device" in named and "dtype" not in named:
        targets = (torch.device(named["device"]),)
    if targets and isinstance(device := targets[0], torch.device):
        if state.rows is None or device != state.rows.device:
            raise SpecError(f"a formula cannot move a tensor to {device}; do that before the call")
        targets = targets[1:]
        if not targets and "dtype" not in named:
            return x
    dtype = targets[0] if targets else named.get("dtype")
    if isinstance(dtype, Value) and dtype.node.op == "number":
        dtype.needs_static("a cast", "pass a dtype")
    return cast(x, dtype if isinstance(dtype, type) else getattr(dtype, "dtype", dtype))


CAST_METHODS = {"bool": torch.bool, "byte": torch.uint8, "char": torch.int8, "short": torch.int16}
CAST_METHODS |= {"int": torch.int32, "long": torch.int64, "half": torch.float16}
CAST_METHODS |= {"bfloat16": torch.bfloat16, "float": torch.float32, "double": torch.float64}
CAST_METHODS |= {"cfloat": torch.complex64, "cdouble": torch.complex128}
for _method, _dtype in CAST_METHODS.items():
    spelling(_method)(functools.partial(cast, dtype=_dtype))


@builtin(updates=("dst",), dtypes=dtypes.STORABLE, in_place=False, max_ulp=0)
def copy_(dst: Value, src: Value) -> Value:
    """Write src over dst, broadcast to its shape and `cast` to its dtype. Returns dst."""
    return cast(src, lift(dst).dtype)


@builtin(
    examples=({"scale": 2.5, "bias": -1.25}, {"scale": 3, "bias": 2, "bias_after_scale": False})
)
def scale(x: Value, scale: Any = 1.0, bias: Any = 0.0, bias_after_scale: bool = True) -> Value:
    """x*scale + bias, or (x + bias)*scale, cast to the dtype of x."""
    x = lift(x)
    # float32 would lose the low digits of a large integer.
    wide = x if dtypes.is_inexact(x.dtype) else cast(x, torch.int64)
    if wide is not x and any(lift(number).is_floating_point() for number in (scale, bias)):
        wide = cast(x, torch.float64)
    return cast(wide * scale + bias if bias_after_scale else (wide + bias) * scale, x.dtype)
