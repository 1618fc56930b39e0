"""NumPy forms of what a GPU does otherwise than Triton's interpreter."""

from __future__ import annotations

import ctypes
import ctypes.util
import functools
from typing import Any

import numpy as np


@functools.cache
def _c_fma() -> np.ufunc:
    function = ctypes.CDLL(ctypes.util.find_library("m")).fma
    function.argtypes, function.restype = [ctypes.c_double] * 3, ctypes.c_double
    return np.frompyfunc(function, 3, 1)


def _two_sum(a: Any, b: Any) -> tuple[Any, Any]:
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def _sum_to_odd(a: Any, b: Any) -> Any:
    """`a + b`, with the last bit set if it is inexact. A coarser rounding of that is right."""
    total, lost = _two_sum(a, b)
    inexact = np.abs(lost) > 0
    overshot = inexact & (np.signbit(lost) != np.signbit(total))
    return (total.view(np.int64) - overshot | inexact).view(np.float64)


def _halves(x: Any) -> tuple[Any, Any]:
    scaled = x * (2.0**27 + 1)
    high = scaled - (scaled - x)
    return high, x - high


def fma(a: Any, b: Any, c: Any) -> Any:
    """`a*b + c`, rounded once."""
    if c.dtype == np.float32:
        return _sum_to_odd(a.astype(np.float64) * b, c.astype(np.float64)).astype(np.float32)
    product = a * b
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    error = a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2
    total, lost = _two_sum(c, product)
    result = total + _sum_to_odd(lost, error)
    # That is exact unless a step overflowed or underflowed, and it loses the sign of a zero.
    plain = (a == 0) | (b == 0) | ~np.isfinite(a) | ~np.isfinite(b) | np.isnan(c)
    plain |= (error == 0) & (np.abs(product) > 2.0**-900)
    result = np.where(plain, product + c, result)
    hard = ~plain & ~(np.isfinite(result) & (np.abs(product) > 2.0**-900))
    if hard.any():
        result[hard] = _c_fma()(a[hard], b[hard], c[hard])
    return result


def to_bfloat16(x: Any) -> Any:
    """The bits of float32 values rounded to nearest even. NaN becomes the GPU's own."""
    bits = x.view(np.uint32)
    rounded = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16
    return np.where(np.isnan(x), 0x7FFF, rounded).astype(np.uint16)


def with_plain_nans(x: Any) -> Any:
    """Below float64, every NaN that an NVIDIA GPU computes has all bits set but the sign."""
    if x.itemsize < 8 and (nans := np.isnan(x)).any():
        bits = x.view(f"i{x.itemsize}")
        return np.where(nans, np.iinfo(bits.dtype).max, bits).view(x.dtype)
    return x
