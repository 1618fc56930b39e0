"""Addition, multiplication, division, and the ops that only touch a sign."""

from __future__ import annotations

import math
from typing import Any

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.dtypes import Kind
from ..spec.graph import Node
from ..spec.value import Value, lift, promote
from ._rules import dividing, refuse
from .numerics.double_word import exponent_bias, is_finite


def _scaled(op: str, x: Any, y: Any, alpha: Value | None) -> list[Value]:
    """x and alpha*y, in the dtype of x and y."""
    x, y = promote(x, y)
    if alpha is None or lift(alpha).node.value == 1:
        return [x, y]
    if promote(y, alpha)[0].dtype is not y.dtype and y.dtype is not torch.bool:
        raise refuse(
            f"alpha of {op}", lift(alpha).dtype, f"the inputs are {dtypes.name_of(y.dtype)}"
        )
    return [x, y.like((y * alpha).node)]


@builtin(examples=({}, {"alpha": 3}))
def add(x: Value, y: Value, *, alpha: Value | None = None) -> Value:
    """x + y, or x + alpha*y. For bools it is `or`."""
    x, y = _scaled("add", x, y, alpha)
    return x.like(x.node | y.node if x.dtype is torch.bool else p.add(x.node, y.node))


@builtin(aliases=("subtract",), examples=({}, {"alpha": 3}))
def sub(x: Value, y: Value, *, alpha: Value | None = None) -> Value:
    """x - y, or x - alpha*y."""
    x, y = _scaled("sub", x, y, alpha)
    if x.dtype is torch.bool:
        raise refuse("sub", x.dtype, "use logical_xor")
    a, b = x.node, y.node
    return x.like(p.pair(p.real(a) - p.real(b), p.imag(a) - p.imag(b)) if x.is_complex() else a - b)


def _sum_of_products(a: Node, b: Node, c: Node, d: Node) -> Node:
    """a*b + c*d, rounded at each step, but as if a product could not overflow."""
    plain, up = a * b + c * d, 2.0 ** (exponent_bias(a.dtype) // 2 + 2)
    a, b, c, d = (factor * (1 / up) for factor in (a, b, c, d))
    scaled = a * b + c * d
    return p.rarely(~is_finite(plain), p.where(is_finite(scaled), scaled * up * up, plain), plain)


@builtin(
    gradient=lambda grad, x, y: (grad * conj(y), grad * conj(x)),
    in_place=False,
    dtypes=dtypes.COMPLEX,
    private=True,
)
def complex_multiply(x: Value, y: Value) -> Value:
    """x * y for complex values, with no overflow on the way to a part that fits."""
    x, y = promote(x, y)
    a, b, c, d = p.real(x.node), p.imag(x.node), p.real(y.node), p.imag(y.node)
    return x.like(p.pair(_sum_of_products(a, c, -b, d), _sum_of_products(a, d, b, c)))


@builtin(aliases=("multiply",))
def mul(x: Value, y: Value) -> Value:
    """x * y. A real factor scales each part of a complex one, so inf stays inf."""
    x_is_complex, y_is_complex = lift(x).is_complex(), lift(y).is_complex()
    x, y = promote(x, y)
    if not x.is_complex():
        return x.like(x.node & y.node if x.dtype is torch.bool else x.node * y.node)
    if x_is_complex and y_is_complex:
        return complex_multiply(x, y)
    a, b, c, d = p.real(x.node), p.imag(x.node), p.real(y.node), p.imag(y.node)
    return x.like(p.pair(a * c, b * c if x_is_complex else a * d))


def _divide_complex(x: Node, y: Node) -> Node:
    """Smith's method, on operands scaled so that no step overflows or loses a subnormal."""
    limits = torch.finfo(x.dtype)
    one = p.const(1.0, x.dtype.to_real())

    def scaled(z: Node) -> tuple[Node, Node, Node]:
        size = p.greater(abs(p.real(z)), abs(p.imag(z)))
        up = p.where(size < limits.tiny / limits.eps, limits.eps**-2, one)
        factor = p.where(size > limits.max / 4, 0.25, up)
        return p.real(z) * factor, p.imag(z) * factor, factor

    (a, b, x_factor), (c, d, y_factor) = scaled(x), scaled(y)
    swap = abs(c) < abs(d)
    a, b, c, d = (
        p.where(swap, b, a),
        p.where(swap, -a, b),
        p.where(swap, d, c),
        p.where(swap, -c, d),
    )
    # The diagonal is spelled out for inf / inf: a finite number over an infinite one is zero.
    ratio = p.where(p.eq(d, c), one, p.where(p.eq(d, -c), -one, d / c))
    ratio = p.where(p.eq(d, 0), 0.0, ratio)
    denominator = p.where(p.eq(c, 0), 0.0, p.fma(d, ratio, c))
    plain, back = p.eq(d, 0), y_factor / x_factor
    re = p.where(plain, a, p.fma(b, ratio, a)) / denominator
    im = p.where(plain, b, p.fma(-a, ratio, b)) / denominator
    return p.pair(re * back, im * back)


def _quotient_gradient(grad: Value, x: Value, y: Value) -> tuple[Value, Value]:
    return grad / conj(y), -grad * conj(x / y / y)


@builtin(gradient=_quotient_gradient, in_place=False, dtypes=dtypes.COMPLEX, private=True)
def complex_divide(x: Value, y: Value) -> Value:
    """x / y for complex values, with no overflow on the way to a result that fits."""
    x, y = promote(x, y)
    return x.like(_divide_complex(x.node, y.node))


def _floor_of_ratio(a: Node, b: Node) -> tuple[Node, Node, Node]:
    """floor(a / b), exact while every integer near it is a float; then its estimate and rest."""
    estimate = p.floor(a / b)
    rest = p.where(p.eq(estimate, 0), a, p.fma(-estimate, b, a))
    # The division may have rounded up to a whole number. The sign of the rest is exact.
    too_high = ((rest < 0) & (b > 0)) | ((rest > 0) & (b < 0))
    return p.where(too_high, estimate - 1, estimate), estimate, rest


def _floor_quotient(a: Node, b: Node) -> Node:
    if not a.dtype.is_floating_point:
        rest = p.fmod(a, b)
        return p.quotient(a, b) - p.cast(p.ne(rest, 0) & ((rest ^ b) < 0), a.dtype)
    whole, estimate, rest = _floor_of_ratio(a, b)
    # Where floats are sparser than integers, the floor can be a tie that the quotient is not.
    large = p.where(abs(estimate) < math.inf, estimate + _floor_of_ratio(rest, b)[0], estimate)
    large = p.where(p.eq(abs(a), math.inf) & p.ne(b, 0), math.nan, large)
    return p.rarely(abs(estimate) >= 2 / torch.finfo(a.dtype).eps, large, whole)


def _truncated_quotient(a: Node, b: Node) -> Node:
    return p.trunc(a / b) if a.dtype.is_floating_point else p.quotient(a, b)


@builtin(
    aliases=("divide",),
    examples=({}, {"rounding_mode": "floor"}, {"rounding_mode": "trunc"}),
    static=("rounding_mode",),
)
def div(x: Value, y: Value, *, rounding_mode: str | None = None) -> Value:
    """x / y, or rounded by "floor" or "trunc". An integer y of 0 is an error on the CPU."""
    if rounding_mode is None:
        y_is_complex = lift(y).is_complex()
        x, y = promote(x, y, inexact=True)
        if y_is_complex:
            return complex_divide(x, y)
        a, b = x.node, p.real(y.node)
        return x.like(p.pair(p.real(a) / b, p.imag(a) / b) if x.is_complex() else a / b)
    if rounding_mode not in ("floor", "trunc"):
        raise ValueError(f"rounding_mode must be None, 'floor' or 'trunc', not {rounding_mode!r}")
    dtype = promote(x, y)[0].dtype
    if dtype.is_complex or dtype is torch.bool:
        raise refuse(f"div with rounding_mode={rounding_mode!r}", dtype)
    return dividing(_floor_quotient if rounding_mode == "floor" else _truncated_quotient, x, y)


@builtin(in_place=False, max_ulp=0)
def positive(x: Value) -> Value:
    """+x, as a new tensor."""
    (x,) = promote(x)
    if x.dtype is torch.bool:
        raise refuse("positive", x.dtype)
    return x


@builtin(aliases=("negative",), max_ulp=0)
def neg(x: Value) -> Value:
    """-x. It flips the sign of zeros and NaNs too."""
    (x,) = promote(x)
    if x.dtype is torch.bool:
        raise refuse("neg", x.dtype, "use logical_not")
    return x.like(p.pair(-p.real(x.node), -p.imag(x.node)) if x.is_complex() else -x.node)


@builtin(aliases=("conj_physical",), max_ulp=0)
def conj(x: Value) -> Value:
    """The complex conjugate, as a new tensor. Real values come back equal."""
    (x,) = promote(x)
    return x.like(p.pair(p.real(x.node), -p.imag(x.node))) if x.is_complex() else x


@builtin(in_place=False, max_ulp=0)
def real(x: Value) -> Value:
    """The real part, as a new tensor."""
    (x,) = promote(x)
    return Value(p.real(x.node), kind=x.kind) if x.is_complex() else x


@builtin(in_place=False, max_ulp=0)
def imag(x: Value) -> Value:
    """The imaginary part, as a new tensor. For real values it is zero."""
    (x,) = promote(x)
    return Value(p.imag(x.node), None if x.is_complex() else x.dtype, x.kind)


@builtin(max_ulp=0)
def copysign(x: Value, y: Value) -> Value:
    """The magnitude of x with the sign bit of y.

    An integer or bool x keeps its dtype, unless y is a float tensor.
    """
    x, y = lift(x), lift(y)
    common = promote(x, y)[0]
    if common.is_complex():
        raise refuse("copysign", common.dtype, "take the real part")
    negative = p.signbit(y.node) if y.is_floating_point() else p.cast(y.node, torch.float64) < 0
    if y.dtype in dtypes.INTEGERS:
        negative = y.node < 0
    if x.is_floating_point() or (y.is_floating_point() and y.kind is not Kind.NUMBER):
        if y.node.dtype is common.node.dtype:
            return common.like(p.copysign(common.node, y.node))
        # Converting y could lose the sign of a NaN, so only its sign is carried over.
        sign = p.where(negative, p.const(-1.0, common.node.dtype), 1.0)
        return common.like(p.copysign(common.node, sign))
    if not x.dtype.is_signed:
        return Value(x.node, x.dtype, common.kind)
    return Value(p.where(negative ^ (x.node < 0), -x.node, x.node), x.dtype, common.kind)


@builtin(dtypes=dtypes.REALS)
def fma(x: Value, y: Value, z: Value) -> Value:
    """x*y + z, rounded once."""
    x, y, z = promote(x, y, z)
    return x.like(p.fma(x.node, y.node, z.node)) if x.is_floating_point() else x * y + z
