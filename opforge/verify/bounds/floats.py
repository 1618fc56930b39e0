"""Number formats in NumPy: tensors to arrays and back, rounding, casts and ULPs.

An array holds a dtype's values in the type that ops compute in: float32 for the narrow floats.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch

from ...spec import dtypes

Array = np.ndarray[Any, Any]

WIDER = {"f": "d", "d": "g", "F": "D", "D": "G"}
"""By NumPy's letters: 64 bits for 32, and long double for 64."""


class Format(NamedTuple):
    digits: int
    """Bits of the significand, the hidden one included."""
    tiny: float
    """The smallest normal number."""
    max: float


@functools.cache
def format_of(dtype: torch.dtype) -> Format:
    limits = torch.finfo(dtype)
    return Format(1 - round(np.log2(limits.eps)), limits.tiny, limits.max)


@functools.cache
def held_as(dtype: torch.dtype) -> np.dtype[Any]:
    return np.dtype(dtypes.name_of(dtypes.compute_dtype(dtype)))


def widened(x: Array) -> Array:
    """Floats with digits to spare, unless `has_no_wider_type`."""
    return x.astype(WIDER[x.dtype.char]) if x.dtype.char in WIDER else x


def is_long(x: Array) -> bool:
    """Whether x holds widened float64s."""
    return x.dtype.char == WIDER["d"]


def has_no_wider_type(dtype: torch.dtype) -> bool:
    """True of float64 on Apple silicon and Windows, whose long double has 64 bits too."""
    return dtype.to_real() is torch.float64 and np.dtype(WIDER["d"]).itemsize == 8


def parts(x: Array) -> list[Array]:
    return [x.real, x.imag] if x.dtype.kind == "c" else [x]


def joined(real: Array, imag: Array | None = None) -> Array:
    """The inverse of `parts`. `real + 1j * imag` would spoil infinities and signed zeros."""
    if imag is None:
        return real
    real, imag = np.broadcast_arrays(real, imag)
    z = np.empty(real.shape, np.result_type(real, imag, np.complex64))
    z.real, z.imag = real, imag
    return z


def per_part(function: Callable[..., Array], *arrays: Array) -> Array:
    return joined(*map(function, *map(parts, arrays)))


def size(x: Array) -> Array:
    """The magnitude of the larger part."""
    return np.maximum(abs(x.real), abs(x.imag)) if x.dtype.kind == "c" else abs(x)


def array_of(tensor: torch.Tensor) -> Array:
    """A copy of the values. NaNs keep their sign and payload, which torch's casts do not.

    A signalling NaN of a half type becomes quiet, as it does on its way to float32.
    """
    x = tensor.detach().cpu().resolve_conj().resolve_neg()
    if x.dtype is torch.bfloat16:
        x = (x.view(torch.int16).to(torch.int32) << 16).view(torch.float32)
    found = np.array((x.float() if x.dtype in dtypes.FLOAT8 else x).numpy(), held_as(x.dtype))
    if tensor.dtype in dtypes.HALVES:
        found.view(np.int32)[np.isnan(found)] |= 1 << 22
    return found


def tensor_of(x: Array, dtype: torch.dtype) -> torch.Tensor:
    """A tensor of values that `dtype` holds exactly."""
    if dtype is torch.bfloat16:
        return (torch.tensor(x).view(torch.int32) >> 16).to(torch.int16).view(dtype)
    return torch.from_numpy(x.astype(np.float16 if dtype is torch.float16 else x.dtype)).to(dtype)


def ulp(x: Array, dtype: torch.dtype) -> Array:
    """The spacing of `dtype` at the real value x, in x's own type."""
    digits, tiny, top = format_of(dtype)
    return np.ldexp(x.dtype.type(1), np.frexp(np.clip(abs(x), tiny, top))[1] - digits)


def rounded(x: Array, dtype: torch.dtype, direction: Callable[..., Array] = np.rint) -> Array:
    """Floats rounded once to `dtype`: to nearest even, or by `np.floor` or `np.ceil`.

    Infinity counts as the number after the largest.
    """
    if x.dtype.kind == "c":
        return per_part(lambda part: rounded(part, dtype.to_real(), direction), x)
    if x.dtype.char == held_as(dtype).char and dtype not in dtypes.NARROW_FLOATS:
        return x
    x = x.astype(np.promote_types(x.dtype, np.float64))
    step, top = ulp(x, dtype), format_of(dtype).max
    y = np.where(np.isfinite(x), direction(x / step) * step, x)
    beyond = top if dtype is torch.float8_e4m3fn else np.inf
    return np.where(abs(y) > top, np.copysign(beyond, y), y).astype(held_as(dtype))


def cast(x: Array, dtype: torch.dtype) -> Array:
    """The conversion that the manual promises, between any two dtypes."""
    target = held_as(dtype)
    if dtype is torch.bool:
        return x != 0
    if dtype.is_complex:
        real, imag = (*parts(x), np.zeros(x.shape))[:2]
        return joined(cast(real, dtype.to_real()), cast(imag, dtype.to_real()))
    x = x.real
    if x.dtype.kind != "f":
        if dtype not in dtypes.NARROW_FLOATS:
            return x.astype(target)
        if x.dtype.itemsize == 8:  # fold the bits that float64 lacks into one, to round once
            low, sticky = x.dtype.type(2047), x.dtype.type(2048)
            inexact = (abs(x.astype(np.float64)) >= 2.0**53) & (x & low != 0)
            x = np.where(inexact, x & ~low | sticky, x)
        return rounded(x.astype(np.float64), dtype)
    if dtype.is_floating_point:
        return rounded(x, dtype)
    limits, x = np.iinfo(target), widened(x)
    above, below = x >= float(limits.max + 1), x <= float(limits.min)
    whole = np.where(above | below | np.isnan(x), 0, x).astype(target)
    return np.where(above, target.type(limits.max), np.where(below, target.type(limits.min), whole))


def rank(x: Array) -> Array:
    """Integers in the order of the real values x, with -0.0 below 0.0."""
    if x.dtype.kind != "f":
        return x
    bits = x.view(f"i{x.dtype.itemsize}")
    return bits ^ ((bits >> (8 * x.dtype.itemsize - 1)) & np.iinfo(bits.dtype).max)


def same(a: Array, b: Array, nan_bits: bool = False) -> Array:
    """Where the bits agree. All NaNs count as one, unless `nan_bits` is set."""
    agree = [
        (rank(x) == rank(y)) | ((x != x) & (y != y) & (not nan_bits))
        for x, y in zip(parts(a), parts(b), strict=True)
    ]
    return agree[0] & agree[-1]


def ulp_error(got: Array, wanted: Array, dtype: torch.dtype) -> Array:
    """The distance from the true value in ULPs; for complex values, ULPs of the larger part."""
    wanted = wanted.astype(np.promote_types(wanted.dtype, np.float64))
    error = size(got - wanted) / ulp(size(wanted), dtype.to_real())
    return np.where(
        np.isfinite(error), error, np.where(same(got, rounded(wanted, dtype)), 0, np.inf)
    )


def text(value: Any) -> str:
    """A number in the fewest digits that give it back."""
    if isinstance(value, np.complexfloating):
        imag = text(value.imag)
        return f"({text(value.real)}{'' if imag.startswith('-') else '+'}{imag}j)"
    if isinstance(value, np.floating) and np.isnan(value):
        return "-nan" if np.signbit(value) else "nan"
    return str(value)
