"""Circular functions, their inverses and the inverse hyperbolic ones, and polar coordinates."""

from __future__ import annotations

import math

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.graph import const
from ..spec.value import Value, promote
from ._inexact import apply, horner
from ._rules import refuse
from .arithmetic import conj, fma
from .comparison import where
from .exponential import tanh_slope
from .numerics import circular, complex_functions, inverses, roots
from .powers import hypot, rsqrt

_UNIT = {"x": (-0.99, 0.99)}


def _shifted(x: Value, by: float) -> Value:
    """x + by. Unlike `add`, it keeps an imaginary -0.0, which picks the side of a branch cut."""
    return x.like(p.pair(p.real(x.node) + by, p.imag(x.node))) if x.is_complex() else x + by


def _times_i(z: Value) -> Value:
    return z.like(p.pair(-p.imag(z.node), p.real(z.node)))


def _asin_slope(x: Value) -> Value:
    if x.is_complex():
        return rsqrt(_shifted(-x, 1)) * rsqrt(_shifted(x, 1))
    return rsqrt(fma(-x, x, 1))


def _atanh_slope(x: Value) -> Value:
    return 1 / (1 - x) / (1 + x) if x.is_complex() else 1 / fma(-x, x, 1)


@builtin(gradient=lambda grad, x: grad * conj(cos(x)), max_ulp=2)
def sin(x: Value) -> Value:
    """The sine of x radians, accurate however large x is."""
    return apply("sin", lambda a: circular.sincos(a)[0], x, complex_functions.sin)


@builtin(gradient=lambda grad, x: -grad * conj(sin(x)), max_ulp=2)
def cos(x: Value) -> Value:
    """The cosine of x radians, accurate however large x is."""
    return apply("cos", lambda a: circular.sincos(a)[1], x, complex_functions.cos)


def _tan_gradient(grad: Value, x: Value) -> Value:
    # Away from the real axis tan(x)**2 is nearly -1, and the sum would cancel.
    return grad * (conj(tanh_slope(_times_i(x))) if x.is_complex() else fma(tan(x), tan(x), 1))


@builtin(gradient=_tan_gradient, max_ulp=2)
def tan(x: Value) -> Value:
    """The tangent of x radians, accurate however large x is."""
    return apply("tan", circular.tan, x, complex_functions.tan)


@builtin(
    aliases=("arcsin",),
    gradient=lambda grad, x: grad * conj(_asin_slope(x)),
    domain=_UNIT,
    max_ulp=1.5,
)
def asin(x: Value) -> Value:
    """The inverse sine."""
    return apply("asin", circular.asin, x, inverses.complex_asin)


@builtin(
    aliases=("arccos",),
    gradient=lambda grad, x: -grad * conj(_asin_slope(x)),
    domain=_UNIT,
    max_ulp=1.5,
)
def acos(x: Value) -> Value:
    """The inverse cosine."""
    return apply("acos", circular.acos, x, inverses.complex_acos)


def _atan_gradient(grad: Value, x: Value) -> Value:
    if x.is_complex():
        return grad * conj(_atanh_slope(_times_i(x)))
    large = abs(x) > 2.0**40  # the square could overflow while its inverse is still a subnormal
    return grad / where(large, x, 1) / where(large, x, fma(x, x, 1))


@builtin(aliases=("arctan",), gradient=_atan_gradient, max_ulp=2)
def atan(x: Value) -> Value:
    """The inverse tangent."""
    return apply("atan", circular.atan, x, inverses.complex_atan)


def _asinh_gradient(grad: Value, x: Value) -> Value:
    return grad * conj(_asin_slope(_times_i(x))) if x.is_complex() else grad / hypot(x, 1)


@builtin(aliases=("arcsinh",), gradient=_asinh_gradient, max_ulp=2.5)
def asinh(x: Value) -> Value:
    """The inverse hyperbolic sine."""
    return apply("asinh", inverses.asinh, x, inverses.complex_asinh)


@builtin(
    aliases=("arccosh",),
    gradient=lambda grad, x: grad * conj(rsqrt(_shifted(x, -1)) * rsqrt(_shifted(x, 1))),
    domain={"x": (1.01, 100.0)},
    max_ulp=2.5,
)
def acosh(x: Value) -> Value:
    """The inverse hyperbolic cosine."""
    return apply("acosh", inverses.acosh, x, inverses.complex_acosh)


@builtin(
    aliases=("arctanh",),
    gradient=lambda grad, x: grad * conj(_atanh_slope(x)),
    domain=_UNIT,
    max_ulp=2.5,
)
def atanh(x: Value) -> Value:
    """The inverse hyperbolic tangent."""
    return apply("atanh", inverses.atanh, x, inverses.complex_atanh)


def _atan2_gradient(grad: Value, x: Value, y: Value) -> tuple[Value, Value]:
    x, y = promote(x, y, inexact=True)
    factor = x.like(roots.rescaling(p.greater(abs(x.node), abs(y.node)))[0])
    x, y = x * factor, y * factor
    square = fma(x, x, y * y)
    origin = square == 0
    return (
        where(origin, 0, grad * (y / square * factor)),
        where(origin, 0, grad * (-x / square * factor)),
    )


@builtin(aliases=("arctan2",), gradient=_atan2_gradient, dtypes=dtypes.REALS, max_ulp=2)
def atan2(x: Value, y: Value) -> Value:
    """The angle whose tangent is x / y, in the quadrant that their signs give."""
    x, y = promote(x, y, inexact=True)
    return x.like(circular.atan2(x.node, y.node))


def _angle_gradient(grad: Value, x: Value) -> Value | None:
    if not x.is_complex():
        return None
    by_imag, by_real = _atan2_gradient(grad, x.imag, x.real)
    return x.like(p.pair(by_real.node, by_imag.node))


@builtin(gradient=_angle_gradient, in_place=False, max_ulp=2)
def angle(x: Value) -> Value:
    """The argument of x, in radians. For real x it is pi below zero, else 0."""
    (x,) = promote(x, inexact=True)
    if x.is_complex():
        return atan2(x.imag, x.real)
    a = x.node
    return x.like(p.where(p.isnan(a), a, p.where(a < 0, const(math.pi, a.dtype), 0.0)))


@builtin(dtypes=(torch.float32, torch.float64), in_place=False)
def polar(abs: Value, angle: Value) -> Value:
    """The complex number with this magnitude and this angle."""
    size, angle = promote(abs, angle, inexact=True)
    if size.is_complex():
        raise refuse("polar", size.dtype, "pass a real magnitude and angle")
    return Value(p.pair((size * cos(angle)).node, (size * sin(angle)).node), kind=size.kind)


def _sincospi_gradient(grad: tuple[Value, Value], x: Value) -> Value:
    sine, cosine = sincospi(x)
    return math.pi * (grad[0] * conj(cosine) - grad[1] * conj(sine))


@builtin(gradient=_sincospi_gradient, max_ulp=2, in_place=False, private=True)
def sincospi(x: Value) -> tuple[Value, Value]:
    """sin(pi x) and cos(pi x), without rounding pi x."""
    (x,) = promote(x, inexact=True)
    sine, cosine = (complex_functions if x.is_complex() else circular).sincospi(x.node)
    return x.like(sine), x.like(cosine)


def _sinc_series(x: Value) -> list[float]:
    """Taylor's coefficients in x*x, as many as the dtype needs while |x| < 1/2."""
    count = 12 if p.real(x.node).dtype is torch.float64 else 7
    return [(-(math.pi**2)) ** k / math.factorial(2 * k + 1) for k in range(count)]


def _sinc_gradient(grad: Value, x: Value) -> Value:
    near = x * horner(x * x, [2 * k * c for k, c in enumerate(_sinc_series(x))][1:])
    far = (sincospi(x)[1] - sinc(x)) / x
    if x.is_complex():
        # Far from the real axis cot(pi x) is -i or i, and the cosine overflows before the result.
        cotangent = x.imag.sign() * -1j
        far = where(abs(x.imag) > 8, sinc(x) * (math.pi * cotangent - 1 / x), far)
    return grad * conj(where(abs(x) < 0.5, near, far))


@builtin(gradient=_sinc_gradient, max_ulp=3)
def sinc(x: Value) -> Value:
    """sin(pi x) / (pi x), and 1 at 0."""
    (x,) = promote(x, inexact=True)
    if x.is_complex():
        far = x.like(complex_functions.sinc(x.node))
    else:
        whole = x.like(p.trunc(x.node)) == x
        far = where(whole, 0, sincospi(x)[0] / math.pi / x)
    return where(abs(x) < 0.25, horner(x * x, _sinc_series(x)[:-2]), far)
