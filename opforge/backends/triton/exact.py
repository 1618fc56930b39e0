"""NumPy forms of what a GPU does otherwise than Triton's interpreter."""

from __future__ import annotations

from typing import Any

import numpy as np
import torch

from ..fallback import exact_fma


def fma(a: Any, b: Any, c: Any) -> Any:
    """`a*b + c`, rounded once."""
    return exact_fma.fma(*(torch.from_numpy(np.array(x)) for x in (a, b, c))).numpy()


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
