"""Magnitudes, roots and powers."""

from __future__ import annotations

import builtins
import math
from collections.abc import Callable

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.define import builtin
from ..spec.dtypes import Kind
from ..spec.graph import Node, const
from ..spec.value import Value, lift, promote
from ._rules import on_whole_numbers
from .arithmetic import conj
from .comparison import where
from .numerics import complex_functions, power, roots
from .numerics.double_word import exact_sum


def _abs_gradient(grad: Value, x: Value) -> Value:
    return grad * sgn(x) if x.is_complex() else where(x > 0, grad, where(x < 0, -grad, 0))


@builtin(aliases=("absolute",), gradient=_abs_gradient, max_ulp=1)
def abs(x: Value) -> Value:
    """The magnitude of x, exact for real x. The minimum of a signed integer type stays as it is."""
    (x,) = promote(x)
    if x.is_complex():
        return Value(roots.hypot(p.real(x.node), p.imag(x.node)), kind=x.kind)
    return x.like(builtins.abs(x.node)) if x.dtype.is_signed else x


def _sgn_gradient(grad: Value, x: Value) -> Value | None:
    if not x.is_complex():
        return None
    unit = sgn(x)
    turn = (conj(unit) * grad).imag / abs(x)
    return where(x == 0, 0, unit.like(p.pair(-unit.imag.node, unit.real.node)) * turn)


@builtin(gradient=_sgn_gradient, max_ulp=2)
def sgn(x: Value) -> Value:
    """x / abs(x), and 0 at 0. For real x it is `sign`."""
    (x,) = promote(x)
    if x.is_complex():
        return x.like(roots.direction(x.node))
    if x.dtype is torch.bool:
        return x
    a = x.node
    positive = p.where(a > 0, const(1, a.dtype), 0)
    return x.like(p.where(a < 0, -1, positive) if x.dtype.is_signed else positive)


@builtin(gradient=lambda grad, x: grad / conj(2 * sqrt(x)), domain={"x": (0.0, 100.0)}, max_ulp=0.5)
def sqrt(x: Value) -> Value:
    """The square root, correctly rounded for real x."""
    (x,) = promote(x, inexact=True)
    return x.like(roots.complex_sqrt(x.node) if x.is_complex() else p.sqrt(x.node))


@builtin(
    gradient=lambda grad, x: grad * conj(-0.5 * rsqrt(x) / x),
    domain={"x": (0.01, 100.0)},
    max_ulp=1.5,
)
def rsqrt(x: Value) -> Value:
    """1 / sqrt(x)."""
    return 1 / sqrt(x)


def _hypot_gradient(grad: Value, x: Value, y: Value) -> tuple[Value, Value]:
    x, y = promote(x, y, inexact=True)
    # The length itself may overflow, or be a subnormal with few digits.
    size, limits = p.greater(abs(x).node, abs(y).node), torch.finfo(x.node.dtype)
    up = p.where(size < limits.tiny, const(1 / limits.eps, size.dtype), 1.0)
    factor = x.like(p.where(size > limits.max / 2, 0.5, up))
    x, y = x * factor, y * factor
    length = hypot(x, y)
    return grad * (x / length), grad * (y / length)


@builtin(gradient=_hypot_gradient, dtypes=dtypes.REALS, max_ulp=1)
def hypot(x: Value, y: Value) -> Value:
    """sqrt(x*x + y*y), with no overflow or underflow on the way."""
    x, y = promote(x, y, inexact=True)
    return x.like(roots.hypot(x.node, y.node))


def _square(x: Value) -> Value:
    return x * x


_SHORTCUTS: dict[float, Callable[[Value], Value]] = {
    0: lambda x: x.like(const(1.0, x.node.dtype.to_real())),
    1: lambda x: x,
    2: _square,
    3: lambda x: _square(x) * x,
    4: lambda x: _square(_square(x)),
    -1: lambda x: 1 / x,
    -2: lambda x: _square(1 / x),
    0.5: sqrt,
    -0.5: rsqrt,
}
"""Exponents that need no logarithm, when they are Python numbers."""


def _power(x: Value, exponent: Value, less: int) -> Value:
    """x ** (exponent - less) in floats, where the difference is not rounded."""
    x, exponent = lift(x), lift(exponent)
    is_number = exponent.kind is Kind.NUMBER and not exponent.is_complex()
    known = exponent.node.value if is_number else None
    x, y = promote(x, exponent, inexact=True)
    if known is not None and known - less in _SHORTCUTS:
        return _SHORTCUTS[known - less](x)
    if x.is_complex():
        chosen = complex_functions.power(x.node, y.node, less)
        for key, shortcut in _SHORTCUTS.items() if is_number and known is None else ():
            taken, short = p.eq(p.real(y.node), key + less), shortcut(x).node
            chosen = p.pair(*(p.rarely(taken, f(short), f(chosen)) for f in (p.real, p.imag)))
        return x.like(chosen)
    high, low = exact_sum(y.node, -less) if less else (y.node, None)
    general = power.real_power(x.node, high, low)
    if not is_number or known is not None:
        return x.like(general)
    return x.like(_by_exponent(x, p.real(y.node), less, general))


def _by_exponent(x: Value, exponent: Node, less: int, general: Node) -> Node:
    """Choose a shortcut at run time. All elements agree, so only one branch runs."""
    taken = {key: p.eq(exponent, key + less) for key in _SHORTCUTS}
    results = {key: shortcut(x).node for key, shortcut in _SHORTCUTS.items()}
    chosen, none = results[0], ~taken[0]
    for key in list(_SHORTCUTS)[1:]:
        choose = p.where if key in (1, 2, 3, 4) else p.rarely
        chosen, none = choose(taken[key], results[key], chosen), none & ~taken[key]
    return p.rarely(none, general, chosen)


def _power_gradient(
    grad: Value, x: Value, exponent: Value, less: int = 0
) -> tuple[Value | None, Value | None]:
    x, exponent = lift(x), lift(exponent)
    base, y = promote(x, exponent, inexact=True)
    y = y - less if less else y
    by_base = by_exponent = None
    if x.kind is not Kind.NUMBER and exponent.node.value != less:
        lower = reduced_power(x, exponent, less + 1)
        slope = y * lower
        if not less and not y.is_complex() and exponent.node.value is None:
            # A small exponent can bring back a power that overflows by itself.
            lost = (abs(lower) == math.inf) & (base != 0) & (abs(base) < math.inf)
            slope = y.like(p.rarely(lost.node, (y * pow(x, exponent) / base).node, slope.node))
        if exponent.node.value is None:
            slope = where(y == 0, where(abs(lower) < math.inf, slope, 0), slope)
        by_base = grad * conj(slope)
    if exponent.kind is not Kind.NUMBER and dtypes.is_inexact(exponent.dtype):
        value = reduced_power(x, exponent, less) if less else pow(x, exponent)
        flat = (base == 0) & (y.real >= 0)
        by_exponent = grad * conj(where(flat, 0, value * base.log()))
    return by_base, by_exponent


@builtin(
    gradient=_power_gradient,
    static=("less",),
    examples=({"less": 1},),
    domain={"x": (0.1, 10.0), "exponent": (-4.0, 4.0)},
    max_ulp=2,
    in_place=False,
    private=True,
)
def reduced_power(x: Value, exponent: Value, less: int) -> Value:
    """x ** (exponent - less). Rounding the difference would cost log(x) ULPs."""
    return _power(x, exponent, less)


@builtin(
    gradient=_power_gradient,
    examples=({}, {"exponent": 2}, {"exponent": 1.7}),
    domain={"x": (0.1, 10.0), "exponent": (-4.0, 4.0)},
    max_ulp=2,
)
def pow(x: Value, exponent: Value) -> Value:
    """x ** exponent. A negative power of an integer is 0, unless it is 1 or -1."""
    x, exponent = lift(x), lift(exponent)
    common = promote(x, exponent)[0]
    known = exponent.node.value
    # Python's own `2 ** -8` is a float, and only a constant exponent can rule that out.
    may_be_fraction = common.kind is Kind.NUMBER and (known is None or known < 0)
    if dtypes.is_inexact(common.dtype) or may_be_fraction:
        return _power(x, exponent, 0)
    if common.dtype is torch.bool:
        return common.like(x.node | ~exponent.node)
    return on_whole_numbers(power.integer_power, x, exponent)


@builtin(domain={"x": (0.1, 10.0), "exponent": (-4.0, 4.0)}, max_ulp=2)
def float_power(x: Value, exponent: Value) -> Value:
    """x ** exponent in float64 or complex128, whatever the dtypes of the inputs."""
    x, exponent = lift(x), lift(exponent)
    wide = torch.complex128 if x.is_complex() or exponent.is_complex() else torch.float64
    x, exponent = (
        v if v.kind is Kind.NUMBER else Value(v.node, wide, v.kind) for v in (x, exponent)
    )
    if x.kind is Kind.NUMBER and exponent.kind is Kind.NUMBER:
        x = Value(x.node, wide, Kind.ZERO_DIM)
    return pow(x, exponent)
