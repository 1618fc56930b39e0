"""Special functions: torch's float64 judges float32, and mpmath judges float64."""

from __future__ import annotations

import functools
from typing import Any

import mpmath
import numpy as np
import torch

from ..bounds.floats import Array, is_long
from .table import Function, each, pi, smooth

mp = mpmath.mp.clone()
mp.prec = 100


def _to_mp(x: Any) -> Any:
    top, bottom = x.as_integer_ratio()
    return mp.mpf(top) / bottom


def _from_mp(y: Any) -> np.longdouble:
    if not mp.isfinite(y):
        return np.longdouble(float(y))
    fraction, exponent = mp.frexp(y)
    head = float(fraction)
    digits = np.longdouble(head) + np.longdouble(float(fraction - head))
    return np.ldexp(digits, max(-99999, min(exponent, 99999)))


def _special(rough: Function, precise: Function, reach: float = np.inf) -> Function:
    """A function of real arrays. `precise` takes over from `rough` on long doubles.

    It leaves `rough` the zeros, poles and NaNs, and inputs beyond `reach`.
    """

    @functools.lru_cache(maxsize=1 << 15)
    def one(x: Any) -> Any:
        try:
            y = precise(_to_mp(x))
        except (ValueError, ZeroDivisionError):  # a pole
            return np.nan
        return np.nan if isinstance(y, mp.mpc) else _from_mp(y)

    def function(x: Array) -> Array:
        y = rough(torch.from_numpy(x.astype(np.float64))).numpy().astype(x.dtype)
        if is_long(x):
            chosen = (x != 0) & (abs(x) < reach)
            found = each(one, x[chosen])
            y[chosen] = np.where(np.isfinite(found), found, y[chosen])
        return y

    return function


def _newton(function: Function, slope: Function, start: Function) -> Function:
    """The inverse of `function`, from an estimate that is good in float64."""

    def inverse(y: Any) -> Any:
        x = mp.mpf(start(torch.tensor(float(y), dtype=torch.float64)).item())
        if not mp.isfinite(x):
            return x
        for _ in range(2):
            x -= (function(x) - y) / slope(x)
        return x

    return inverse


def _erfcx(x: Any) -> Any:
    if x > 1e6:
        return (1 - 1 / (2 * x * x) + 3 / (4 * x**4)) / (x * mp.sqrt(mp.pi))
    with mp.workprec(150):
        return mp.exp(x * x) * mp.erfc(x) if x > -200 else mp.inf


def _log_ndtr(x: Any) -> Any:
    if x < 0:
        return mp.log(_erfcx(-x / mp.sqrt(2)) / 2) - x * x / 2
    return mp.log1p(-mp.ncdf(-min(x, 200)))


def _lgamma(x: Any) -> Any:
    return mp.re(mp.loggamma(x))


def _trigamma(x: Array) -> Array:
    """Torch's float64 has only nine digits of this one."""
    t = np.where(x < 0.5, 1 - x, x)
    total = sum(1 / (t + k) ** 2 for k in range(40))
    u = 1 / (t + 40)
    tail = 1 / 6 - u * u * (1 / 30 - u * u * (1 / 42 - u * u * (1 / 30 - u * u * 5 / 66)))
    total = total + u + u * u / 2 + u**3 * tail
    return np.where(x < 0.5, (pi(x) / np.sin(pi(x) * (x - np.rint(x)))) ** 2 - total, total)


erf = _special(torch.erf, mp.erf, 200)
erfc = _special(torch.erfc, mp.erfc, 200)
erfcx = _special(torch.special.erfcx, _erfcx)
ndtr = _special(lambda x: torch.erfc(x * -(0.5**0.5)) / 2, mp.ncdf, 200)
log_ndtr = _special(torch.special.log_ndtr, _log_ndtr)
ndtr_by_tanh = _special(
    lambda x: torch.sigmoid((8 / np.pi) ** 0.5 * x * (1 + 0.044715 * x * x)),
    lambda x: 1 / (1 + mp.exp(-mp.sqrt(8 / mp.pi) * x * (1 + mp.mpf("0.044715") * x * x))),
    200,
)
erfinv = _special(
    torch.erfinv, _newton(mp.erf, lambda x: 2 * mp.exp(-x * x) / mp.sqrt(mp.pi), torch.erfinv), 1
)
ndtri = _special(torch.special.ndtri, _newton(mp.ncdf, mp.npdf, torch.special.ndtri), 1)
lgamma = _special(torch.lgamma, _lgamma)
digamma = _special(torch.digamma, mp.digamma)
i0 = _special(
    lambda x: torch.where(x.isinf(), x.abs(), torch.i0(x)), functools.partial(mp.besseli, 0), 800
)
i1 = _special(
    lambda x: torch.where(x.isinf(), x, torch.special.i1(x)).copysign(x),
    functools.partial(mp.besseli, 1),
    800,
)
i0e = _special(torch.special.i0e, lambda x: mp.besseli(0, x) * mp.exp(-abs(x)), 1e15)
i1e = _special(
    lambda x: torch.special.i1e(x).copysign(x), lambda x: mp.besseli(1, x) * mp.exp(-abs(x)), 1e15
)


def density(x: Array) -> Array:
    return np.exp(-x * x / 2) / np.sqrt(2 * pi(x))


def _bell(x: Array) -> Array:
    return 2 * np.exp(-x * x) / np.sqrt(pi(x))


def _erfcx_slope(x: Array) -> Array:
    u = 1 / (2 * x * x)
    series: Any = 1
    for odd in range(41, 1, -2):
        series = 1 - odd * u * series
    return np.where(x > 10, -u * series, x * erfcx(x) * np.sqrt(pi(x)) - 1) * 2 / np.sqrt(pi(x))


def _mvlgamma(x: Array, p: int) -> Array:
    return sum(lgamma(x - k / 2) for k in range(p)) + p * (p - 1) / 4 * np.log(pi(x))


smooth("erf", erf, _bell, monotone=True)
smooth("erfc", erfc, lambda x: -_bell(x), monotone=True)
smooth("erfcx", erfcx, _erfcx_slope, monotone=True, slope_scale=lambda x: x < 10)
smooth(
    "erfinv",
    erfinv,
    lambda x: 1 / _bell(erfinv(x)),
    monotone=True,
    slope_scale=lambda x: erfinv(x) ** 2 / _bell(erfinv(x)),
)
smooth("ndtr", ndtr, density, monotone=True)
smooth(
    "ndtri",
    ndtri,
    lambda x: 1 / density(ndtri(x)),
    monotone=True,
    slope_scale=lambda x: ndtri(x) ** 2 / density(ndtri(x)),
)
smooth(
    "log_ndtr",
    log_ndtr,
    lambda x: np.sqrt(2 / pi(x)) / erfcx(-x / np.sqrt(x.dtype.type(2))),
    monotone=True,
)


def _reflected(function: Function) -> Function:
    """Below zero the value is a difference with that at 1 - x, and float64 has no spare digits."""
    return lambda x: np.where(x < 0, abs(function(1 - x)) + 1, 0) if is_long(x) else 0


smooth("lgamma", lgamma, digamma, periodic=True, value_scale=_reflected(lgamma))
smooth("digamma", digamma, _trigamma, periodic=True, value_scale=_reflected(digamma))
smooth("mvlgamma", _mvlgamma, None, periodic=True)


def _over(function: Function, x: Array) -> Array:
    """i1(x) / x or its scaled form, which are 1/2 at 0."""
    return np.where(x == 0, 0.5, function(x) / x)


smooth("i0", i0, i1)
smooth("i1", i1, lambda x: i0(x) - _over(i1, x), monotone=True)
smooth("i0e", i0e, lambda x: i1e(x) - np.sign(x) * i0e(x), slope_scale=lambda x: 2 * i0e(x))
smooth(
    "i1e",
    i1e,
    lambda x: i0e(x) - _over(i1e, x) - np.sign(x) * i1e(x),
    slope_scale=lambda x: 2 * i0e(x),
)
