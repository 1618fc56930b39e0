"""Torch's numbers for dtypes and kinds of device, as its stable C functions take them."""

from __future__ import annotations

import ctypes
import functools

import torch

from ...backends.cpu.backend import torch_function
from ...spec.dtypes import STORABLE, name_of


def _ask(symbol: str) -> int:
    return ctypes.CFUNCTYPE(ctypes.c_int32)(torch_function(f"aoti_torch_{symbol}"))()


@functools.cache
def dtypes() -> dict[torch.dtype, int]:
    return {dtype: _ask(f"dtype_{name_of(dtype)}") for dtype in STORABLE}


@functools.cache
def device_type(name: str) -> int:
    return _ask(f"device_type_{name}")
