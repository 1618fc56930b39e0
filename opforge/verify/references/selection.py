"""Comparisons, tests, and the ops that choose among their operands."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
import torch

from ..bounds import floats
from ..bounds.floats import Array
from .table import Function, piecewise, step

for _name in ("lt", "le", "gt", "ge"):
    step(_name, getattr(operator, _name))
step("eq", operator.eq, monotone=False)
step("ne", operator.ne, monotone=False)
for _name in ("isnan", "isinf", "isfinite", "isneginf", "isposinf", "isreal"):
    step(_name, getattr(np, _name))
step("signbit", np.signbit, sign_of=0)
piecewise(
    "heaviside",
    lambda x, at_zero: np.where(x == 0, at_zero, x > 0),
    lambda x, at_zero: (None, x == 0),
    jumps=True,
    monotone=False,
)


def _logical(function: Function) -> Function:
    return lambda _, *operands: function(*(x != 0 for x in operands))


for _name in ("logical_and", "logical_or", "logical_xor", "logical_not"):
    step(_name, _logical(getattr(np, _name)), raw=True, monotone=False)


def _nextafter(dtype: torch.dtype, x: Array, y: Array) -> Array:
    x, y = floats.cast(x, dtype), floats.cast(y, dtype)
    beyond = np.nextafter(x, y)
    # From just past x, round on in the same direction: that finds a half type's next value too.
    step = np.where(
        y > x, floats.rounded(beyond, dtype, np.ceil), floats.rounded(beyond, dtype, np.floor)
    )
    return np.where(np.isinf(x) & np.isfinite(beyond), np.copysign(torch.finfo(dtype).max, x), step)


piecewise("nextafter", _nextafter, lambda x, y: x != y, raw=True)


def _isclose(
    _: torch.dtype, x: Array, y: Array, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: bool = False
) -> Array:
    common = np.result_type(*(v.dtype for v in (x, y) if v.dtype.kind in "fc"), np.float32)
    a, b = x.astype(common), y.astype(common)
    rtol, atol = (np.asarray(v).astype(a.real.dtype) for v in (rtol, atol))
    close = (x == y) | (np.isfinite(abs(a - b)) & (abs(a - b) <= atol + abs(rtol * b)))
    return close | (np.isnan(a) & np.isnan(b) & equal_nan)


step("isclose", _isclose, raw=True, monotone=False)


def _ordered(choose: Function, zero: float) -> Function:
    """A minimum or maximum, which gives this zero when it has to choose between the two."""

    def function(x: Array, y: Array) -> Array:
        found = choose(x, y)
        return np.where((x == y) & (np.signbit(x) != np.signbit(y)), found.dtype.type(zero), found)

    return function


minimum, maximum = _ordered(np.minimum, -0.0), _ordered(np.maximum, 0.0)
piecewise("minimum", minimum, lambda x, y: ((x < y) + (x == y) / 2, (x > y) + (x == y) / 2))
piecewise("maximum", maximum, lambda x, y: ((x > y) + (x == y) / 2, (x < y) + (x == y) / 2))
piecewise("fmin", _ordered(np.fmin, -0.0), lambda x, y: (x <= y, x > y))
piecewise("fmax", _ordered(np.fmax, 0.0), lambda x, y: (x >= y, x < y))


def clamp(x: Array, low: Array | None = None, high: Array | None = None) -> Array:
    x = x if low is None else maximum(x, low)
    return x if high is None else minimum(x, high)


def _clamp_slopes(x: Array, low: Any = None, high: Any = None) -> tuple[Array, ...]:
    low, high = -np.inf if low is None else low, np.inf if high is None else high
    return (x >= low) & (x <= high), (x < low) & (low < high), (x > high) | (high < low)


piecewise("clamp", clamp, _clamp_slopes)
piecewise("clamp_min", maximum, lambda x, low: (x >= low, x < low))
piecewise("clamp_max", minimum, lambda x, high: (x <= high, x > high))
piecewise(
    "where",
    lambda condition, a, b: np.where(condition != 0, a, b),
    lambda condition, a, b: (None, 1, 1),
    guards=lambda condition, a, b: (None, condition != 0, condition == 0),
    nan_bits=True,
)


def _masked_fill(dtype: torch.dtype, x: Array, mask: Array, value: Array) -> Array:
    compute = torch.float32 if dtype.is_floating_point and dtype.itemsize < 4 else dtype
    return np.where(mask, floats.cast(value, compute), x)


piecewise(
    "masked_fill",
    _masked_fill,
    lambda x, mask, value: (1, None, 1),
    guards=lambda x, mask, value: (mask == 0, None, mask != 0),
    raw=True,
)
piecewise(
    "fill",
    lambda dtype, x, value: _masked_fill(dtype, x, np.array(True), value),
    lambda x, value: (None, 1),
    raw=True,
)


def _nan_to_num(
    dtype: torch.dtype, x: Array, nan: Any = None, posinf: Any = None, neginf: Any = None
) -> Array:
    if x.dtype.kind not in "fc":
        return x
    top = torch.finfo(dtype).max

    def replaced(part: Array) -> Array:
        given = zip((nan, posinf, neginf), (0.0, top, -top), strict=True)
        values = [np.asarray(d if v is None else v).astype(part.dtype) for v, d in given]
        return np.select([part != part, part == np.inf, part == -np.inf], values, part)

    return floats.per_part(replaced, x)


piecewise("nan_to_num", _nan_to_num, lambda x, *_: np.isfinite(x), raw=True, monotone=False)
