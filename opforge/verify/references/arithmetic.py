"""Arithmetic, signs, casts, integer and bit operations."""

from __future__ import annotations

import math
import operator
from fractions import Fraction
from typing import Any

import numpy as np
import torch

from ..bounds import floats
from ..bounds.floats import Array, joined, per_part
from .elementary import exp2
from .table import Function, by_slopes, define, each, pi, piecewise, smooth, step


def _is_complex(*arrays: Array) -> bool:
    return any(x.dtype.kind == "c" for x in arrays)


def _dot(a: Array, b: Array, c: Array, d: Array) -> Array:
    """a*b + c*d. Where that overflows, the exponents are kept apart until the end."""
    plain = a * b + c * d
    (a, i), (b, j), (c, k), (d, m) = map(np.frexp, (a, b, c, d))
    top = np.maximum(i + j, k + m)
    rest = np.ldexp(a * b, i + j - top) + np.ldexp(c * d, k + m - top)
    return np.where(np.isfinite(rest) & ~np.isfinite(plain), np.ldexp(rest, top), plain)


def _mul(x: Array, y: Array) -> Array:
    if _is_complex(x) and _is_complex(y):
        return joined(_dot(x.real, y.real, -x.imag, y.imag), _dot(x.real, y.imag, x.imag, y.real))
    x, y = (y, x) if _is_complex(y) else (x, y)
    return per_part(lambda part: part * y, x)


def _scaled(y: Array, alpha: Array | None, beside: Array) -> Array:
    y = y.astype(np.result_type(y, beside))
    return y if alpha is None else _mul(y, alpha)


def _or_one(factor: Array | None) -> Any:
    return 1 if factor is None else factor


def _whole(function: Function) -> Function:
    """A function of Python integers that gives 0 for a zero divisor, and wraps to 64 bits."""

    def wrapped(a: Any, b: Any) -> int:
        return function(int(a), int(b)) % 2**64 if b else 0

    return lambda x, y: each(wrapped, x, y, dtype=np.uint64).view(np.int64)


def _truncated(a: int, b: int) -> int:
    return math.trunc(Fraction(a, b))


def _nearest(top: int, bottom: int, single: bool = False) -> float:
    """A ratio as a float64; with `single`, as one that rounds on to the nearest float32."""
    try:
        near = top / bottom
    except OverflowError:
        return math.inf if top > 0 else -math.inf
    if (
        single
        and near != (exact := Fraction(top, bottom))
        and int(math.frexp(near)[0] * 2**53) % 2 == 0
    ):
        return math.nextafter(near, math.inf if exact > near else -math.inf)  # round to odd
    return near


def _floor_divide(x: Array, y: Array) -> Array:
    if x.dtype.kind != "f":
        return _whole(operator.floordiv)(x, y)

    def one(a: Any, b: Any) -> float:
        (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
        return _nearest(p * s // (q * r), 1, x.dtype == np.float32)

    found, plain = np.floor_divide(x, y), np.isfinite(x / y) & (abs(x / y) >= 1)
    found[plain] = each(one, x[plain], y[plain])
    return found


def _div(x: Array, y: Array, rounding_mode: str | None = None) -> Array:
    if rounding_mode == "floor":
        return _floor_divide(x, y)
    if rounding_mode == "trunc":
        return np.trunc(x / y) if x.dtype.kind == "f" else _whole(_truncated)(x, y)
    return x / y if _is_complex(y) else per_part(lambda part: part / y, x)


def _fma(x: Array, y: Array, z: Array) -> Array:
    if x.dtype.kind != "f" or x.dtype.itemsize > 8:
        return x * y + z
    found = np.where(np.isfinite(x) & np.isfinite(y) & np.isinf(z), z, x * y + z)
    plain = np.isfinite(x) & np.isfinite(y) & np.isfinite(z) & (x != 0) & (y != 0)

    def one(a: Any, b: Any, c: Any) -> float:
        (p, q), (r, s), (t, u) = a.as_integer_ratio(), b.as_integer_ratio(), c.as_integer_ratio()
        return _nearest(p * r * u + t * q * s, q * s * u, x.dtype == np.float32)

    found[plain] = each(one, x[plain], y[plain], z[plain])
    return found


def _remainder(x: Array, y: Array) -> Array:
    if x.dtype.kind != "f":
        return _whole(operator.mod)(x, y)
    rest = np.remainder(x, y)
    return np.where(np.fmod(x, y) == 0, np.copysign(0, x), rest)  # torch's zero, not Python's


def _fmod(x: Array, y: Array) -> Array:
    if x.dtype.kind == "f":
        return np.fmod(x, y)
    return _whole(lambda a, b: a - b * _truncated(a, b))(x, y)


define(
    "add",
    lambda x, y, alpha=None: x + _scaled(y, alpha, x),
    by_slopes(lambda x, y, alpha=None: (1, _or_one(alpha), y)),
    exact="fc",
    monotone=True,
    piecewise=True,
)
piecewise(
    "sub",
    lambda x, y, alpha=None: x - _scaled(y, alpha, x),
    lambda x, y, alpha=None: (1, -_or_one(alpha), -y),
)
piecewise(
    "rsub",
    lambda x, y, alpha=None: y - _scaled(x, alpha, y),
    lambda x, y, alpha=None: (-_or_one(alpha), 1, -x),
)
piecewise("mul", _mul, lambda x, y: (y, x))
piecewise("square", lambda x: _mul(x, x), lambda x: 2 * x, monotone=False)
piecewise("fma", _fma, lambda x, y, z: (y, x, 1))
smooth(
    "div true_divide",
    _div,
    lambda x, y, rounding_mode=None: () if rounding_mode else (1 / y, -x / y / y),
    exact="f",
)
smooth("reciprocal", lambda x: 1 / x, lambda x: -1 / x / x, exact="f")
step("floor_divide", _floor_divide, monotone=False)
_SAW: dict[str, Any] = {"monotone": False, "jumps": True}
piecewise("remainder", _remainder, lambda x, y: (1, -np.floor_divide(x, y)), **_SAW)
piecewise("fmod", _fmod, lambda x, y: (1, -np.rint((x - np.fmod(x, y)) / y)), **_SAW)
piecewise("frac", lambda x: x - np.trunc(x), lambda x: 1, **_SAW)

piecewise("neg", np.negative, lambda x: -1, nan_bits=True)
piecewise("detach", lambda x: x, lambda x: ())
piecewise("positive", lambda x: x, lambda x: 1, nan_bits=True)
_LINEAR: dict[str, Any] = {"exact": "fc", "monotone": True, "piecewise": True}
define("conj", lambda x: np.conj(x).astype(x.dtype), lambda g, x: (np.conj(g),), **_LINEAR)
define("real", np.real, lambda g, x: (g,), **_LINEAR)
define("imag", np.imag, lambda g, x: (joined(np.zeros_like(g), g),), **_LINEAR)
define("complex", joined, lambda g, re, im: (g.real, g.imag), **_LINEAR)


def _sgn(x: Array) -> Array:
    if not _is_complex(x):
        return _sign(x)
    return np.where(x == 0, 0, per_part(lambda part: part / abs(x), x))


def _sign(x: Array) -> Array:
    return (x > 0).astype(np.int8) - (x < 0)


def _sgn_gradient(g: Array, x: Array) -> tuple[Array, ...]:
    if not _is_complex(x):
        return ()
    unit = _sgn(x)
    return (np.where(x == 0, 0, 1j * unit * (g * np.conj(unit)).imag / abs(x)),)


def _angle_gradient(g: Array, x: Array) -> tuple[Array, ...]:
    return (np.where(x == 0, 0, 1j * g * _sgn(x) / abs(x)),) if _is_complex(x) else ()


def _angle(x: Array) -> Array:
    return np.angle(x) if _is_complex(x) else np.where(x != x, x, np.where(x < 0, pi(x), 0))


define("abs", abs, lambda g, x: (g * _sgn(x),), exact="f", nan_bits=True)
define("sgn", _sgn, _sgn_gradient, exact="f", jumps=True)
step("sign", _sign)
define("angle", _angle, _angle_gradient, exact="f", jumps=True)


def _copysign(dtype: torch.dtype, x: Array, y: Array) -> Array:
    negative = np.signbit(y) if y.dtype.kind == "f" else y < 0
    if dtype.is_floating_point:
        x = x.astype(floats.held_as(dtype))
        return np.where(negative, -abs(x), abs(x))
    return np.where(negative, -abs(x), abs(x)) if x.dtype.kind == "i" else x


piecewise(
    "copysign",
    _copysign,
    lambda x, y: np.where(np.signbit(y), -1, 1) * _sign(x),
    raw=True,
    nan_bits=True,
    sign_of=1,
    monotone=False,
)
piecewise("cast", lambda dtype, x, _: floats.cast(x, dtype), lambda x, _: 1, raw=True)
piecewise("copy_", lambda dtype, _, x: floats.cast(x, dtype), lambda _, x: (None, 1), raw=True)


def _ldexp(dtype: torch.dtype, x: Array, n: Array) -> Array:
    x = floats.widened(x.astype(floats.held_as(dtype if _is_complex(x) else dtype.to_real())))
    n = n.astype(np.result_type(x.real, n))
    whole = np.where(np.isfinite(n.real), np.trunc(n.real), 0)
    power = np.clip(whole, -20000, 20000).astype(np.int32)
    x = _mul(x, exp2(n - whole))
    return per_part(lambda part: np.ldexp(part, power), x)


def _ldexp_slopes(x: Array, n: Array) -> tuple[Array, Array]:
    power = exp2(n.astype(np.result_type(x, n, np.float64)))
    return power, x * power * np.log(power.real.dtype.type(2))


smooth("ldexp", _ldexp, _ldexp_slopes, raw=True)
define(
    "frexp",
    np.frexp,
    lambda g, x: (np.ldexp(g[0], -np.frexp(x)[1]),),
    exact="f",
    piecewise=True,
    jumps=True,
)


def _round(x: Array, decimals: Any = 0) -> Array:
    if x.dtype.kind != "f" or not np.any(decimals):
        return np.rint(x) if x.dtype.kind == "f" else x
    scale = np.asarray(10.0 ** abs(decimals)).astype(x.dtype)
    y = np.where(decimals > 0, np.rint(x * scale) / scale, np.rint(x / scale) * scale)
    return np.where(
        abs(np.where(decimals > 0, x * scale, x / scale)) < 2 / np.finfo(x.dtype).eps, y, x
    )


def _unless_whole(function: Function) -> Function:
    return lambda x: function(x) if x.dtype.kind == "f" else x


step("round", _round)
step("floor", _unless_whole(np.floor))
step("ceil", _unless_whole(np.ceil))
step("trunc", _unless_whole(np.trunc))


def _shift(function: Function) -> Function:
    def one(a: Any, count: Any) -> int:
        return function(int(a), int(count) if 0 <= count < 64 else 64) % 2**64

    return lambda x, y: each(one, x, y, dtype=np.uint64).view(np.int64)


def _of_integers(function: Function) -> Function:
    return lambda x, y: each(
        lambda a, b: function(int(a), int(b)) % 2**64, x, y, dtype=np.uint64
    ).view(np.int64)


define("bitwise_and", operator.and_)
define("bitwise_or", operator.or_)
define("bitwise_xor", operator.xor)
define("bitwise_not", operator.invert)
define("bitwise_left_shift", _shift(operator.lshift))
define("bitwise_right_shift", _shift(operator.rshift))
define("gcd", _of_integers(math.gcd))
define("lcm", _of_integers(math.lcm))

# These have no bound of their own: they meet the one that follows from their formula.
smooth("deg2rad", lambda x: x * (pi(x) / 180), lambda x: pi(x) / 180, monotone=True)
smooth("rad2deg", lambda x: x * (180 / pi(x)), lambda x: 180 / pi(x), monotone=True)
smooth(
    "lerp",
    lambda a, b, w: np.where(w.real < 0.5, a + w * (b - a), b - (1 - w) * (b - a)),
    lambda a, b, w: (1 - w, w, b - a),
)
smooth(
    "addcmul",
    lambda x, a, b, value=None: x + _or_one(value) * a * b,
    lambda x, a, b, value=None: (1, _or_one(value) * b, _or_one(value) * a, a * b),
)
smooth(
    "addcdiv",
    lambda x, a, b, value=None: x + _or_one(value) * a / b,
    lambda x, a, b, value=None: (1, _or_one(value) / b, -_or_one(value) * a / b / b, a / b),
)
