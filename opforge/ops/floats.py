"""Ops on the representation of a float: its exponent, and its neighbours."""

from __future__ import annotations

import math
from typing import Any

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.graph import Node
from ..spec.signature import Arg
from ..spec.value import Value, lift, promote
from ._rules import per_part, require, taken_as
from .numerics.double_word import exponent_bias, fraction_bits

_BEYOND_ANY_EXPONENT = 4096


def _times_power_of_two(x: Node, exponent: Node) -> Node:
    """x * 2**exponent, rounded once. The exponent is an integer as wide as x."""
    mantissa, bias = fraction_bits(x.dtype), exponent_bias(x.dtype)

    def power(n: Node) -> Node:
        return p.bitcast((n + bias) << mantissa, x.dtype)

    none = p.const(0, exponent.dtype)
    for _ in range(2):
        # A step down stops a mantissa short of the subnormals, so only the last one rounds.
        down = p.where(exponent < 1 - bias, 2 - bias + mantissa, none)
        step = p.where(exponent > bias, bias, down)
        x, exponent = x * power(step), exponent - step
    return x * power(p.lesser(p.greater(exponent, 1 - bias), bias))


def _ldexp_gradient(grad: Value, x: Value, y: Value) -> tuple[Value, Value | None]:
    y = lift(y)
    for_x = ldexp(grad, y.conj())
    if not dtypes.is_inexact(y.dtype):
        return for_x, None
    return for_x, grad * ldexp(x, y).conj() * math.log(2)


@builtin(gradient=_ldexp_gradient, examples=({}, {"y": Arg(torch.int32)}))
def ldexp(x: Value, y: Value) -> Value:
    """x * 2**y. It overflows only if the result does, and a whole y rounds once."""
    given = lift(y)
    x, y = promote(x, y, inexact=True)
    power = p.real(y.node)
    whole = p.lesser(p.greater(p.trunc(power), -_BEYOND_ANY_EXPONENT), _BEYOND_ANY_EXPONENT)
    exponent = p.convert(p.convert(whole, torch.int32), p.bits(power).dtype)
    scaled = per_part(lambda part: _times_power_of_two(part, exponent), x)
    if not dtypes.is_inexact(given.dtype):
        return scaled
    rest = p.where(abs(power) < math.inf, power - p.trunc(power), power)
    rest = p.pair(rest, p.imag(y.node)) if given.is_complex() else rest
    return x.like((scaled * Value(rest, kind=x.kind).exp2()).node)


def _frexp_gradient(grads: tuple[Value, Value], x: Value) -> tuple[Value]:
    return (ldexp(grads[0], -frexp(x)[1]),)


@builtin(dtypes=dtypes.FLOATS, gradient=_frexp_gradient, in_place=False, max_ulp=0)
def frexp(x: Value) -> tuple[Value, Value]:
    """A mantissa of size 0.5 up to 1, and an int32 exponent. 0, inf and NaN give (x, 0)."""
    (x,) = promote(x, inexact=True)
    a = x.node
    mantissa, bias = fraction_bits(a.dtype), exponent_bias(a.dtype)
    subnormal = abs(a) < torch.finfo(a.dtype).tiny
    bits = p.bits(p.where(subnormal, a * 2.0**mantissa, a))
    field = (2 * bias + 1) << mantissa
    exponent = ((bits & field) >> mantissa) - (bias - 1)
    exponent = p.where(subnormal, exponent - mantissa, exponent)
    fraction = p.bitcast(bits & ~field | (bias - 1) << mantissa, a.dtype)
    ordinary = (abs(a) > 0) & (abs(a) < math.inf)
    return (
        x.like(p.where(ordinary, fraction, a)),
        Value(p.where(ordinary, exponent, 0), torch.int32, x.kind),
    )


def _neighbour(size: Node, outward: Node, dtype: torch.dtype) -> Node:
    """The magnitude next to `size` in `dtype`, which may be narrower than the node's own."""
    limits = torch.finfo(dtype)
    step = int(limits.eps / torch.finfo(size.dtype).eps)
    moved = p.bitcast(p.where(outward, p.bits(size) + step, p.bits(size) - step), size.dtype)
    if dtype is not torch.float16:
        return moved
    # float16 has fewer exponents than float32, so both ends of its range differ.
    moved = p.where(
        moved > limits.max, p.where(outward, math.inf, p.lesser(moved, limits.max)), moved
    )
    least = limits.tiny * limits.eps
    return p.where(size <= limits.tiny, p.where(outward, size + least, size - least), moved)


@builtin(dtypes=dtypes.FLOATS, gradient=lambda grad, x, y: (grad.where(x != y, 0), None), max_ulp=0)
def nextafter(x: Value, y: Value) -> Value:
    """The float next to x in the direction of y."""
    require("nextafter", dtypes.FLOATS, x, y)
    x, y = promote(x, y)
    a, b = (v.like(p.cast(v.node, v.dtype)).node for v in (x, y))
    start = p.where(p.eq(a, 0), b, a)
    moved = _neighbour(abs(a), (a < b) ^ (start < 0), x.dtype)
    unmoved = p.where(p.isnan(a), a, b)
    return x.like(p.where((a < b) | (a > b), p.copysign(moved, start), unmoved))


@builtin(examples=({}, {"nan": 1.5, "posinf": 100.0, "neginf": -2.0}), max_ulp=0)
def nan_to_num(x: Value, nan: Any = 0.0, posinf: Any = None, neginf: Any = None) -> Value:
    """x with NaN and the infinities replaced. By default those become the largest floats."""
    (x,) = promote(x)
    if not dtypes.is_inexact(x.dtype):
        return x
    largest = torch.finfo(x.dtype).max

    def replaced(part: Node) -> Node:
        result = part
        for name, found, given, default in (
            ("nan", p.isnan(part), nan, 0.0),
            ("posinf", p.eq(part, math.inf), posinf, largest),
            ("neginf", p.eq(part, -math.inf), neginf, -largest),
        ):
            value = taken_as("nan_to_num", name, default if given is None else given, Value(part))
            result = p.where(found, value.node, result)
        return result

    return per_part(replaced, x)
