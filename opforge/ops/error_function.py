"""The error function and the normal distribution."""

from __future__ import annotations

from ..spec.define import builtin
from ..spec.value import Value
from ._inexact import apply, bounded
from .numerics import error_function as real


@builtin(gradient=lambda grad, x: grad * erf_slope(x), max_ulp=2)
def erf(x: Value) -> Value:
    """The error function."""
    return apply("erf", real.erf, x)


@builtin(gradient=lambda grad, x: -grad * erf_slope(x), max_ulp=8)
def erfc(x: Value) -> Value:
    """1 - erf(x), accurate in the tail."""
    return apply("erfc", real.erfc, x)


@builtin(
    gradient=lambda grad, x: grad * (-2 * bounded(x, 40) * erf_slope(x)), max_ulp=4, private=True
)
def erf_slope(x: Value) -> Value:
    """2 / sqrt(pi) * e^(-x^2)."""
    return apply("erf_slope", real.erf_slope, x)


@builtin(gradient=lambda grad, x: grad * ndtr_slope(x), max_ulp=8, in_place=False)
def ndtr(x: Value) -> Value:
    """The standard normal distribution function, accurate in the tail."""
    return apply("ndtr", real.ndtr, x)


@builtin(gradient=lambda grad, x: grad * (-bounded(x, 40) * ndtr_slope(x)), max_ulp=4, private=True)
def ndtr_slope(x: Value) -> Value:
    """The standard normal density."""
    return apply("ndtr_slope", real.ndtr_slope, x)
