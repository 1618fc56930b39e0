"""Exponentials, logarithms, hyperbolic functions and the logistic function."""

from __future__ import annotations

import math
from typing import Any

import torch

from ..spec import prims as p
from ..spec.define import builtin
from ..spec.value import Value, promote
from ._inexact import apply, floats
from .arithmetic import conj
from .casts import cast
from .comparison import where
from .numerics import complex_functions, logistic
from .numerics import exponential as real

_LN2, _LN10 = math.log(2), math.log(10)
_WIDE = {"x": (-20.0, 20.0)}
_POSITIVE = {"x": (1e-3, 1e3)}


@builtin(gradient=lambda grad, x: grad * conj(exp(x)), max_ulp=2, domain=_WIDE)
def exp(x: Value) -> Value:
    """e^x."""
    return apply("exp", real.exp, x, complex_functions.exp)


@builtin(gradient=lambda grad, x: grad * (conj(exp2(x)) * _LN2), max_ulp=2, domain=_WIDE)
def exp2(x: Value) -> Value:
    """2^x."""
    return apply("exp2", real.exp2, x, complex_functions.exp2)


@builtin(gradient=lambda grad, x: grad * conj(exp(x)), max_ulp=2, domain=_WIDE)
def expm1(x: Value) -> Value:
    """e^x - 1, accurate near 0."""
    return apply("expm1", real.expm1, x, complex_functions.expm1)


@builtin(gradient=lambda grad, x: grad / conj(x), max_ulp=2, domain=_POSITIVE)
def log(x: Value) -> Value:
    """The natural logarithm."""
    return apply("log", real.log, x, complex_functions.log)


@builtin(gradient=lambda grad, x: grad * (1 / _LN2) / conj(x), max_ulp=2, domain=_POSITIVE)
def log2(x: Value) -> Value:
    """The logarithm to base 2."""
    return apply("log2", real.log2, x, complex_functions.log2)


@builtin(gradient=lambda grad, x: grad * (1 / _LN10) / conj(x), max_ulp=2, domain=_POSITIVE)
def log10(x: Value) -> Value:
    """The logarithm to base 10."""
    return apply("log10", real.log10, x, complex_functions.log10)


@builtin(gradient=lambda grad, x: grad / conj(x + 1), max_ulp=2, domain={"x": (-0.99, 20.0)})
def log1p(x: Value) -> Value:
    """log(1 + x), accurate near 0."""
    return apply("log1p", real.log1p, x, complex_functions.log1p)


@builtin(gradient=lambda grad, x: grad * conj(cosh(x)), max_ulp=3, domain=_WIDE)
def sinh(x: Value) -> Value:
    """The hyperbolic sine."""
    return apply("sinh", real.sinh, x, complex_functions.sinh)


@builtin(gradient=lambda grad, x: grad * conj(sinh(x)), max_ulp=2, domain=_WIDE)
def cosh(x: Value) -> Value:
    """The hyperbolic cosine."""
    return apply("cosh", real.cosh, x, complex_functions.cosh)


@builtin(gradient=lambda grad, x: grad * conj(tanh_slope(x)), max_ulp=2)
def tanh(x: Value) -> Value:
    """The hyperbolic tangent."""
    return apply("tanh", real.tanh, x, complex_functions.tanh)


@builtin(
    gradient=lambda grad, x: grad * conj(-2 * tanh(x) * tanh_slope(x)), max_ulp=4, private=True
)
def tanh_slope(x: Value) -> Value:
    """1 / cosh(x)^2."""
    if x.is_complex():
        # The result has long been 0 where cosh overflows.
        vanishes = abs(x.real) > math.log(torch.finfo(x.dtype).max) - 1
        secant = where(vanishes, 0, 1 / cosh(x))
        return secant * secant
    return apply("tanh_slope", lambda x: logistic.sigmoid_slope(x + x, 4.0), x)


@builtin(gradient=lambda grad, x: grad * conj(sigmoid_slope(x)), max_ulp=4, aliases=("expit",))
def sigmoid(x: Value) -> Value:
    """1 / (1 + e^-x)."""
    return apply("sigmoid", logistic.sigmoid, x, complex_functions.sigmoid)


@builtin(
    gradient=lambda grad, x: grad * conj(tanh(x * -0.5) * sigmoid_slope(x)), max_ulp=4, private=True
)
def sigmoid_slope(x: Value) -> Value:
    """sigmoid(x) * sigmoid(-x)."""
    if x.is_complex():
        return sigmoid(x) * sigmoid(-x)
    return apply("sigmoid_slope", logistic.sigmoid_slope, x)


def _logit_gradient(grad: Value, x: Value, eps: Any) -> tuple[Value, Value | None]:
    if eps is None:
        return where((x < 0) | (x > 1), math.nan, grad / (x * (1 - x))), None
    low, high = _logit_range(x, eps)
    inside = where((x < low) | (x > high), 0.0, grad / (x * (1 - x)))
    at_edge = grad / (low * high)
    return inside, where(x < low, at_edge, where(x > high, -at_edge, 0.0))


def _logit_range(x: Value, eps: Value) -> tuple[Value, Value]:
    low = floats("logit", x, eps)[1]
    return low, 1 - low


@builtin(
    gradient=_logit_gradient, max_ulp=3, domain={"x": (0.0, 1.0)}, examples=({}, {"eps": 0.125})
)
def logit(x: Value, eps: Value | None = None) -> Value:
    """log(x / (1 - x)). With `eps`, x is first clamped to [eps, 1 - eps]."""
    if eps is not None:
        low, high = _logit_range(x, eps)
        x = where(x < low, low, where(x > high, high, x))
    return apply("logit", logistic.logit, x)


def _gap(x: Value, y: Value) -> Value:
    """x - y as an exponent: 0 between equal infinities, and less whole turns if complex."""
    x, y = promote(x, y, inexact=True)
    a, b = p.real(x.node), p.real(y.node)
    gap = p.where(p.eq(a, b) & p.eq(abs(a), math.inf), 0.0, a - b)
    if not x.is_complex():
        return x.like(gap)
    # Rounding the difference of large angles would lose the phase.
    turn, rotation = x.imag - y.imag, exp(x.imag * 1j) * exp(y.imag * -1j)
    return x.like(p.pair(gap, where(abs(turn) > 8, rotation.angle(), turn).node))


def _shares(grad: Value, gap: Value) -> tuple[Value, Value]:
    return grad * conj(sigmoid(gap)), grad * conj(sigmoid(-gap))


@builtin(gradient=lambda grad, x, y: _shares(grad, _gap(x, y)), in_place=False)
def logaddexp(x: Value, y: Value) -> Value:
    """log(e^x + e^y), with no overflow."""
    x, y = promote(x, y, inexact=True)
    if x.dtype is torch.complex64:  # the exponentials can cancel, which magnifies their errors
        return cast(logaddexp(*(cast(z, torch.complex128) for z in (x, y))), x.dtype)
    swap, gap = x.real < y.real, _gap(x, y)
    return where(swap, y, x) + log1p(exp(where(swap, gap, -gap)))


@builtin(gradient=lambda grad, x, y: _shares(grad, _gap(x, y) * _LN2), in_place=False)
def logaddexp2(x: Value, y: Value) -> Value:
    """log2(2^x + 2^y), with no overflow."""
    x, y = floats("logaddexp2", x, y)
    gap = _gap(x, y)
    return where(x < y, y, x) + log1p(exp2(where(x < y, gap, -gap))) * (1 / _LN2)
