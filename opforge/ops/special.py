"""Entropy terms, the normal law's tails and quantiles, and gamma and Bessel functions."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable

import torch

from ..spec import prims as p
from ..spec.define import builtin
from ..spec.graph import Node
from ..spec.value import Value
from ._inexact import apply, floats, horner
from .arithmetic import fma
from .comparison import where
from .exponential import log, log1p
from .numerics import bessel, gamma, normal_tails, series
from .powers import sgn

_POSITIVE = {"x": (0.01, 30.0)}
_WIDE = {"x": (-20.0, 20.0)}
_MAX_DIMENSION = 256


def _times_log(x: Value, y: Value, logarithm: Value) -> Value:
    return where((x == 0) & (y == y), 0, x * logarithm)


def _log_slope(x: Value, y: Value) -> Value:
    return where((x == 0) & (y == 0), 0, x / y)


def _xlogy_gradient(grad: Value, x: Value, y: Value) -> tuple[Value, Value]:
    x, y = floats("xlogy", x, y)
    return where((x == 0) & (y <= 0), 0, xlogy(grad, y)), grad * _log_slope(x, y)


@builtin(gradient=_xlogy_gradient, domain={"y": (1e-3, 1e3)}, max_ulp=2.5)
def xlogy(x: Value, y: Value) -> Value:
    """x * log(y), and 0 where x is 0 and y is not NaN."""
    x, y = floats("xlogy", x, y)
    return _times_log(x, y, log(y))


def _xlog1py_gradient(grad: Value, x: Value, y: Value) -> tuple[Value, Value]:
    x, y = floats("xlog1py", x, y)
    return where((x == 0) & (y <= -1), 0, xlog1py(grad, y)), grad * _log_slope(x, y + 1)


@builtin(gradient=_xlog1py_gradient, domain={"y": (-0.99, 20.0)}, max_ulp=2.5, in_place=False)
def xlog1py(x: Value, y: Value) -> Value:
    """x * log1p(y), and 0 where x is 0 and y is not NaN."""
    x, y = floats("xlog1py", x, y)
    return _times_log(x, y, log1p(y))


@builtin(
    gradient=lambda grad, x: -grad * (1 + log(x)), domain=_POSITIVE, max_ulp=2.5, in_place=False
)
def entr(x: Value) -> Value:
    """-x * log(x). It is 0 at 0 and -inf below."""
    (x,) = floats("entr", x)
    return where(x < 0, -math.inf, where(x == 0, 0, -x * log(x)))


def _erfinv_gradient(grad: Value, x: Value) -> Value:
    # exp(y*y) would magnify the rounding of y = erfinv(x); this is erfcx(y) / erfc(y).
    y, left = erfinv(x), x < 0
    slope = math.sqrt(math.pi) / 2 * erfcx(where(left, -y, y)) / where(left, 1 + x, 1 - x)
    return grad * where(abs(x) == 1, math.inf, slope)


@builtin(gradient=_erfinv_gradient, domain={"x": (-0.99, 0.99)}, max_ulp=3.5)
def erfinv(x: Value) -> Value:
    """The inverse of the error function."""
    return apply("erfinv", normal_tails.erfinv, x)


def _ndtri_gradient(grad: Value, x: Value) -> Value:
    y, left = ndtri(x), x < 0.5
    slope = 1 / log_ndtr_slope(where(left, y, -y)) / where(left, x, 1 - x)
    return grad * where((x == 0) | (x == 1), math.inf, slope)


@builtin(gradient=_ndtri_gradient, domain={"x": (0.01, 0.99)}, max_ulp=4, in_place=False)
def ndtri(x: Value) -> Value:
    """The quantile of the standard normal distribution: the inverse of `ndtr`."""
    return apply("ndtri", normal_tails.ndtri, x)


def _erfcx_excess(x: Value) -> Value:
    """1 / (sqrt(pi) erfcx(x)) - x for x >= 0, where that difference would cancel."""
    return horner(1 - 8 / (x + 4), series.ERFCX_EXCESS[x.node.dtype]) / (x + 1)


def _erfcx_gradient(grad: Value, x: Value) -> Value:
    value = erfcx(x)
    half = where(x < 0, fma(x, value, -(math.pi**-0.5)), -_erfcx_excess(x) * value)
    return grad * (2 * half)


@builtin(gradient=_erfcx_gradient, domain={"x": (-5.0, 30.0)}, max_ulp=3, in_place=False)
def erfcx(x: Value) -> Value:
    """exp(x*x) * erfc(x), which neither overflows nor underflows for large x."""
    return apply("erfcx", normal_tails.erfcx, x)


@builtin(gradient=lambda grad, x: grad * log_ndtr_slope(x), domain=_WIDE, max_ulp=5, in_place=False)
def log_ndtr(x: Value) -> Value:
    """log(ndtr(x)), accurate in both tails."""
    return apply("log_ndtr", normal_tails.log_ndtr, x)


def _log_ndtr_slope_gradient(grad: Value, x: Value) -> Value:
    slope = log_ndtr_slope(x)
    far = math.sqrt(2) * _erfcx_excess(x * -math.sqrt(0.5))
    return -grad * slope * where(x < 0, far, x + slope)


@builtin(gradient=_log_ndtr_slope_gradient, domain=_WIDE, max_ulp=5, in_place=False, private=True)
def log_ndtr_slope(x: Value) -> Value:
    """The standard normal density over its distribution function."""
    return apply("log_ndtr_slope", normal_tails.log_ndtr_slope, x)


def _in_float64(op: str, function: Callable[[Node], Node], x: Value) -> Value:
    """Reflection cancels beside the roots on the negative axis; float32 keeps its digits so."""
    return apply(op, lambda a: function(p.cast(a, torch.float64)), x)


@builtin(
    aliases=("gammaln",), gradient=lambda grad, x: grad * digamma(x), domain=_POSITIVE, max_ulp=4
)
def lgamma(x: Value) -> Value:
    """log(abs(gamma(x))). Beside its roots below -2, the error in float64 is absolute."""
    return _in_float64("lgamma", gamma.lgamma, x)


@builtin(
    aliases=("psi",),
    gradient=lambda grad, x: grad * digamma_derivative(x, 1),
    domain=_POSITIVE,
    max_ulp=4,
)
def digamma(x: Value) -> Value:
    """The derivative of `lgamma`. Beside its negative roots, the error in float64 is absolute."""
    return _in_float64("digamma", gamma.digamma, x)


@builtin(
    static=("order",),
    gradient=lambda grad, x, order: grad * digamma_derivative(x, order + 1),
    examples=({"order": 1}, {"order": 2}),
    domain=_POSITIVE,
    max_ulp=6,
    in_place=False,
    private=True,
)
def digamma_derivative(x: Value, order: int) -> Value:
    """The derivative of `digamma` of an order from 1 up."""
    return _in_float64("digamma_derivative", functools.partial(gamma.polygamma, order), x)


@builtin(
    aliases=("multigammaln",),
    static=("p",),
    examples=({"p": 2}, {"p": 1}, {"p": 3}),
    domain={"x": (1.1, 30.0)},
)
def mvlgamma(x: Value, p: int) -> Value:
    """The logarithm of the multivariate gamma function of dimension p, for x > (p - 1) / 2."""
    if not isinstance(p, int):
        raise TypeError(f"p must be an int, not {type(p).__name__}")
    if not 1 <= p <= _MAX_DIMENSION:
        raise ValueError(f"p must be from 1 to {_MAX_DIMENSION}, not {p}")
    (x,) = floats("mvlgamma", x)
    wide = Value(x.node, torch.float64, x.kind)
    terms = (lgamma(wide - j / 2) for j in range(1, p))
    return x.like((sum(terms, lgamma(wide)) + p * (p - 1) / 4 * math.log(math.pi)).node)


def _bessel(op: str, order: int, x: Value, *, scaled: bool) -> Value:
    return apply(op, functools.partial(bessel.modified, order, scaled=scaled), x)


@builtin(
    spellings=("modified_bessel_i0",),
    gradient=lambda grad, x: grad * i1(x),
    domain=_WIDE,
    max_ulp=6,
)
def i0(x: Value) -> Value:
    """The modified Bessel function of the first kind of order 0."""
    return _bessel("i0", 0, x, scaled=False)


@builtin(
    gradient=lambda grad, x: grad * (i1e(x) - sgn(x) * i0e(x)),
    domain=_WIDE,
    max_ulp=7,
    in_place=False,
)
def i0e(x: Value) -> Value:
    """i0(x) * exp(-abs(x))."""
    return _bessel("i0e", 0, x, scaled=True)


def _i1_share(x: Value) -> Value:
    """i1(x) / (x i0(x)), which is 1/2 at 0."""
    near = horner(x * x, (1 / 2, -1 / 16, 1 / 96, -11 / 6144))
    return where(abs(x) < 0.01, near, i1e(x) / i0e(x) / x)


def _i1_gradient(grad: Value, x: Value) -> Value:
    return grad * where(abs(x) == math.inf, math.inf, i0(x) * (1 - _i1_share(x)))


@builtin(
    spellings=("modified_bessel_i1",),
    gradient=_i1_gradient,
    domain=_WIDE,
    max_ulp=6,
    in_place=False,
)
def i1(x: Value) -> Value:
    """The modified Bessel function of the first kind of order 1."""
    return _bessel("i1", 1, x, scaled=False)


def _i1e_gradient(grad: Value, x: Value) -> Value:
    return grad * where(abs(x) == math.inf, 0, i0e(x) * (1 - _i1_share(x)) - sgn(x) * i1e(x))


@builtin(gradient=_i1e_gradient, domain=_WIDE, max_ulp=7, in_place=False)
def i1e(x: Value) -> Value:
    """i1(x) * exp(-abs(x))."""
    return _bessel("i1e", 1, x, scaled=True)
