"""Exponentials, logarithms, powers and trigonometry, from the C library in a wider type."""

from __future__ import annotations

from typing import Any

import mpmath
import numpy as np

from ..bounds.floats import Array, joined
from .table import define, each, pi, smooth, turning


def _log_of(base: int, like: Array) -> Any:
    return np.log(like.real.dtype.type(base))


def _expm1(z: Array) -> Array:
    if z.dtype.kind != "c":
        return np.expm1(z)
    x, y = z.real, z.imag
    return joined(np.expm1(x) * np.cos(y) - 2 * np.sin(y / 2) ** 2, np.exp(x) * np.sin(y))


def _log1p(z: Array) -> Array:
    if z.dtype.kind != "c":
        return np.log1p(z)
    x, y = z.real, z.imag
    far = np.log(joined(1 + x, y))
    return joined(np.where(abs(z) < 0.5, np.log1p(x * (2 + x) + y * y) / 2, far.real), far.imag)


def _log(base: int, real: Any) -> Any:
    return lambda x: np.log(x) / _log_of(base, x) if x.dtype.kind == "c" else real(x)


def _angle_of_exp2(y: Any) -> Any:
    """y * ln(2) less its whole turns, which takes as many more digits as y is large."""
    with mpmath.workprec(1200):
        angle = mpmath.fmod(float(y) * mpmath.ln2, 2 * mpmath.pi)
        return type(y)(float(angle)) + float(angle - float(angle))


def exp2(x: Array) -> Array:
    if x.dtype.kind != "c":
        return np.exp2(x)
    ln2, far = _log_of(2, x), np.isfinite(x.imag) & (abs(x.imag) > 64)
    angle = x.imag * ln2
    angle[far] = each(_angle_of_exp2, x.imag[far])
    return np.exp(joined(x.real * ln2, angle))


def _exponent_gap(x: Array, y: Array) -> Array:
    """x - y. Large imaginary parts are subtracted on the circle, where nothing is rounded away."""
    gap = x - y
    if gap.dtype.kind != "c":
        return gap
    phase = np.angle(np.exp(1j * x.imag) / np.exp(1j * y.imag))
    return joined(gap.real, np.where(abs(gap.imag) > np.pi, phase, gap.imag))


def _logaddexp(x: Array, y: Array) -> Array:
    if "c" not in (x.dtype.kind, y.dtype.kind):
        return np.logaddexp(x, y)
    larger, smaller = np.where(x.real < y.real, y, x), np.where(x.real < y.real, x, y)
    return larger + _log1p(np.exp(_exponent_gap(smaller, larger)))


def sigmoid(x: Array) -> Array:
    left = x.real < 0
    e = np.exp(np.where(left, x, -x))
    return np.where(left, e, 1) / (1 + e)


def _complex_share_scales(x: Array, y: Array) -> tuple[Array, ...]:
    """The exponential magnifies the rounding of the gap. For real values, moving x shows that."""
    if "c" not in (x.dtype.kind, y.dtype.kind):
        return ()
    gaps = _exponent_gap(x, y), _exponent_gap(y, x)
    return tuple(abs(sigmoid(gap)) * np.maximum(-gap.real, 0) for gap in gaps)


def sech_squared(x: Array) -> Array:
    return (1 / np.cosh(x)) ** 2


smooth("exp", np.exp, np.exp, monotone=True)
smooth(
    "exp2",
    exp2,
    lambda x: exp2(x) * _log_of(2, x),
    monotone=True,
)
smooth("expm1", _expm1, np.exp, monotone=True)
smooth("log", np.log, lambda x: 1 / x, monotone=True)
smooth("log2", _log(2, np.log2), lambda x: 1 / x / _log_of(2, x), monotone=True)
smooth("log10", _log(10, np.log10), lambda x: 1 / x / _log_of(10, x), monotone=True)
smooth("log1p", _log1p, lambda x: 1 / (1 + x), monotone=True, branch_points=(-1,))
smooth("sigmoid", sigmoid, lambda x: sigmoid(x) * sigmoid(-x), monotone=True)
smooth(
    "logaddexp",
    _logaddexp,
    lambda x, y: (sigmoid(_exponent_gap(x, y)), sigmoid(_exponent_gap(y, x))),
    monotone=True,
    slope_scale=_complex_share_scales,
)
smooth(
    "logaddexp2",
    np.logaddexp2,
    lambda x, y: (1 / (1 + np.exp2(y - x)), 1 / (1 + np.exp2(x - y))),
    monotone=True,
)


def _logit(x: Array, eps: Array | None = None) -> Array:
    p = x if eps is None else np.where(x < eps, eps, np.where(x > 1 - eps, 1 - eps, x))
    return np.where(abs(p - 0.5) < 0.25, 2 * np.arctanh(2 * p - 1), np.log(p) - np.log1p(-p))


def _logit_slope(x: Array, eps: Array | None = None) -> Array:
    low, outside = (0, np.nan) if eps is None else (eps, 0)
    return np.where((x < low) | (x > 1 - low), outside, 1 / (x * (1 - x)))


def _times_log(log: Any, offset: int) -> tuple[Any, Any]:
    return (
        lambda x, y: np.where((x == 0) & (y == y), 0, x * log(y)),
        lambda x, y: (np.where((x == 0) & (y + offset <= 0), 0, log(y)), x / (y + offset)),
    )


smooth("logit", _logit, _logit_slope, monotone=True)
smooth("xlogy", *_times_log(np.log, 0))
smooth("xlog1py", *_times_log(np.log1p, 1))
smooth(
    "entr",
    lambda x: np.where(x < 0, -np.inf, np.where(x == 0, 0, -x * np.log(x))),
    lambda x: -1 - np.log(x),
)


def _whole_power(a: Any, b: Any) -> int:
    if b < 0:
        return int(a) ** (int(b) % 2) % 2**64 if a in (1, -1) else 0
    return pow(int(a), int(b), 2**64)


def _pow(x: Array, y: Array) -> Array:
    if x.dtype.kind in "bi":
        return each(_whole_power, x, y, dtype=np.uint64).view(np.int64)
    return np.power(x, y)


def _pow_by_number(x: Array, y: Array) -> Array:
    """As in torch, `** 0.5` is the square root. C's pow differs from it at -0.0 and -inf."""
    if x.dtype.kind != "f" or y.dtype.kind != "f":
        return _pow(x, y)
    return np.select([y == 0.5, y == -0.5], [np.sqrt(x), 1 / np.sqrt(x)], _pow(x, y))


def _pow_slopes(x: Array, y: Array) -> tuple[Array, Array]:
    x = x.astype(np.result_type(x, y))
    limits, size = np.finfo(x.dtype), abs(x**y)
    is_lost = (x == 0) | (size < limits.tiny) | (size > limits.max)
    by_base = np.where(y == 0, 0, y * np.where(is_lost, x ** (y - 1), x**y / x))
    return by_base, np.where((x == 0) & (y.real >= 0) & (y.imag == 0), 0, x**y * np.log(x))


smooth(
    "pow float_power",
    _pow,
    _pow_slopes,
    value_scale=turning(_pow, lambda x, y: y * np.log(x + 0j)),
    by_number=_pow_by_number,
)
smooth("sqrt", np.sqrt, lambda x: 0.5 / np.sqrt(x), exact="f", monotone=True)
smooth("rsqrt", lambda x: 1 / np.sqrt(x), lambda x: -0.5 / np.sqrt(x) / x)
smooth("hypot", np.hypot, lambda x, y: (x / np.hypot(x, y), y / np.hypot(x, y)))


def _sin_pi(x: Array) -> Array:
    """sin(pi x), with the whole periods taken off exactly."""
    whole = np.rint(x.real)
    return np.sin(pi(x) * (x - whole)) * (1 - 2 * np.remainder(whole, 2))


def _sinc(x: Array) -> Array:
    return np.where(x == 0, 1, np.where(np.isinf(x), 0, _sin_pi(x) / (pi(x) * x)))


def _sinc_slope(x: Array) -> Array:
    t, whole = pi(x) * x, np.rint(x.real)
    term = -t / 3
    series = term
    for k in range(2, 14):
        term = term * -t * t * k / ((k - 1) * 2 * k * (2 * k + 1))
        series = series + term
    rest = np.where(x.real < whole, whole - x, x - whole)
    cos = np.sin(pi(x) * (0.5 - rest)) * (1 - 2 * np.remainder(whole, 2))
    return np.where(abs(t) < 1, pi(x) * series, (cos - _sinc(x)) / x)


def _root_of_one_less_square(x: Array) -> Array:
    if x.dtype.kind == "c":  # by parts, so that a zero's sign still picks the side of the cut
        return np.sqrt(joined(1 - x.real, -x.imag)) * np.sqrt(joined(1 + x.real, x.imag))
    return np.sqrt((1 - x) * (1 + x))


def _asinh_slope(x: Array) -> Array:
    if x.dtype.kind == "c":
        return 1 / _root_of_one_less_square(joined(-x.imag, x.real))
    return 1 / np.hypot(x, 1)


def _acosh_slope(x: Array) -> Array:
    if x.dtype.kind == "c":
        return 1 / (np.sqrt(joined(x.real - 1, x.imag)) * np.sqrt(joined(x.real + 1, x.imag)))
    return 1 / (np.sqrt(x - 1) * np.sqrt(x + 1))


def _atan2_slopes(y: Array, x: Array) -> tuple[Array, Array]:
    radius = np.hypot(x, y)
    return x / radius / radius, -y / radius / radius


def _polar_gradient(g: Array, radius: Array, angle: Array) -> tuple[Array, Array]:
    cos, sin = np.cos(angle), np.sin(angle)
    return g.real * cos + g.imag * sin, radius * (g.imag * cos - g.real * sin)


smooth("sin", np.sin, np.cos, periodic=True)
smooth("cos", np.cos, lambda x: -np.sin(x), periodic=True)
smooth("tan", np.tan, lambda x: (1 / np.cos(x)) ** 2, periodic=True)
smooth("sinc", _sinc, _sinc_slope, periodic=True, signed_roots=False)
smooth(
    "asin",
    np.arcsin,
    lambda x: 1 / _root_of_one_less_square(x),
    monotone=True,
    branch_points=(-1, 1),
)
smooth(
    "acos",
    np.arccos,
    lambda x: -1 / _root_of_one_less_square(x),
    monotone=True,
    branch_points=(-1, 1),
)
smooth("atan", np.arctan, lambda x: 1 / (1 + x * x), monotone=True, branch_points=(-1j, 1j))
smooth("atan2", np.arctan2, _atan2_slopes)
smooth("sinh", np.sinh, np.cosh, monotone=True)
smooth("cosh", np.cosh, np.sinh)
smooth("tanh", np.tanh, sech_squared, monotone=True)
smooth("asinh", np.arcsinh, _asinh_slope, monotone=True, branch_points=(-1j, 1j))
smooth("acosh", np.arccosh, _acosh_slope, monotone=True, branch_points=(-1, 1))
smooth("atanh", np.arctanh, lambda x: 1 / ((1 - x) * (1 + x)), monotone=True, branch_points=(-1, 1))
define(
    "polar",
    lambda r, angle: joined(r * np.cos(angle), r * np.sin(angle)),
    _polar_gradient,
    slope_scale=lambda r, angle: (1, abs(r)),
    periodic=True,
)
