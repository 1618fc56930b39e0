"""The primitives that every op is made of, beyond the operators of `Node`.

They work on real nodes of a dtype that arithmetic runs in. A complex node is only ever taken
apart or put together, and a half type only ever cast.

Of the operators, `/` is for floats, `>>` is arithmetic on signed types, a shift count must be
below the width, and integers wrap.
"""

from __future__ import annotations

from collections.abc import Sequence

import torch

from . import dtypes
from . import primitives as rule
from .graph import Node, Number, alike, binary, const, node
from .primitives import Choice, Special, declare

NodeLike = Node | Number

# Leaves, a use of a spec that gives its own gradient, and a value that `faults.py` has flagged
declare("const input number", rule.anything, derivative=None)
declare("call result", rule.anything, derivative=Special(), machine=False)
declare("checked", rule.flagged, derivative=lambda g, y, a, flag: (g, None), machine=False)
declare("extern", rule.anything, derivative=Special())

# Arithmetic
declare("add", rule.same, derivative=lambda g, y, a, b: (g, g))
declare("sub", rule.same, derivative=lambda g, y, a, b: (g, -g))
declare("mul", rule.same, derivative=lambda g, y, a, b: (g * b, g * a))
declare("div", rule.same_float, derivative=lambda g, y, a, b: (g / b, -g * (y / b)))
declare("fma", rule.same_float, derivative=lambda g, y, a, b, c: (g * b, g * a, g))
declare("neg", rule.same, derivative=lambda g, y, a: (-g,))
declare("sqrt", rule.same_float, derivative=lambda g, y, a: (g / (y + y),))
declare("fmod", rule.same, derivative=lambda g, y, a, b: (g, -g * rint((a - y) / b)))
declare("floor trunc rint", rule.same_float, derivative=None)

# Signs and bits
declare(
    "abs",
    rule.same,
    derivative=lambda g, y, a: (where(isnan(a), 0, _flip(g, a, signbit(a))),),
    machine=False,
)
declare(
    "copysign",
    rule.same_float,
    derivative=lambda g, y, a, b: (_flip(g, a, signbit(a) ^ signbit(b)), None),
    machine=False,
)
declare("signbit", rule.test, derivative=None, machine=False)
declare("and or xor not shl shr quotient gcd", rule.same_whole, derivative=None)

# Choice
declare("lt le eq ne", rule.test, derivative=None)
declare("where rarely", rule.chosen, derivative=Choice(lambda condition, a, b: condition))
declare("lesser", rule.same, derivative=Choice(lambda a, b: a < b))
declare("greater", rule.same, derivative=Choice(lambda a, b: a > b))

# Conversion. Only lowering makes `widen` and `narrow`, between a half type's bits and float32.
declare(
    "cast",
    rule.between_reals,
    derivative=lambda g, y, a: (cast(g, dtypes.compute_dtype(a.dtype)),),
    machine=False,
)
declare("convert", rule.between_reals, derivative=lambda g, y, a: (cast(g, a.dtype),))
declare("bitcast", lambda y, a: y.itemsize == a.itemsize, derivative=None)
declare("widen narrow", lambda y, a: {y, a} == {torch.float32, torch.uint16}, derivative=None)
declare(
    "pair",
    lambda y, re, im: y.is_complex and rule.same(y.to_real(), re, im),
    derivative=lambda g, y, re, im: (real(g), imag(g)),
)
declare("real", lambda y, z: y is z.to_real(), derivative=lambda g, y, z: (pair(g, 0.0),))
declare("imag", lambda y, z: y is z.to_real(), derivative=lambda g, y, z: (pair(0.0, g),))


def _flip(g: Node, x: Node, sign: Node) -> Node:
    """g, negated where `sign` is set, and 0 where x is zero."""
    return where(eq(x, 0), 0, where(sign, -g, g))


def eq(a: NodeLike, b: NodeLike) -> Node:
    return binary("eq", a, b)


def ne(a: NodeLike, b: NodeLike) -> Node:
    return binary("ne", a, b)


def isnan(x: Node) -> Node:
    return ne(x, x)


def where(condition: Node, a: NodeLike, b: NodeLike) -> Node:
    a, b = alike(a, b)
    if condition.op == "const":
        return a if condition.value else b
    if a is b:
        return a
    if a.dtype.is_complex:
        return pair(where(condition, real(a), real(b)), where(condition, imag(a), imag(b)))
    return node("where", a.dtype, condition, a, b)


def rarely(condition: Node, slow: NodeLike, usual: NodeLike) -> Node:
    """`where`, but a back end may skip `slow` for a block in which no element needs it."""
    slow, usual = alike(slow, usual)
    return node("rarely", slow.dtype, condition, slow, usual)


def lesser(a: NodeLike, b: NodeLike) -> Node:
    """`where(a < b, a, b)` as one instruction: b on a tie, and when either is NaN."""
    return binary("lesser", a, b)


def greater(a: NodeLike, b: NodeLike) -> Node:
    """`where(a > b, a, b)` as one instruction: b on a tie, and when either is NaN."""
    return binary("greater", a, b)


def fma(a: NodeLike, b: NodeLike, c: NodeLike) -> Node:
    """`a*b + c` of floats, rounded once."""
    a, b, c = alike(a, b, c)
    return node("fma", a.dtype, a, b, c)


def moderate_division(a: NodeLike, b: NodeLike) -> Node:
    """`a / b` with the same bits, where a GPU need not look out for the ends of the range.

    b is from 2^-100 to 2^100. So are the sizes of a and of the quotient, unless a is zero or b
    is a power of two; then the quotient need only be finite. Either may be NaN.
    """
    a, b = alike(a, b)
    return node("div", a.dtype, a, b, attr="moderate")


def polynomial(x: Node, coefficients: Sequence[float]) -> Node:
    """Horner's rule on fused multiply-adds. The constant term comes first."""
    total = const(coefficients[-1], x.dtype)
    for coefficient in reversed(coefficients[:-1]):
        total = fma(total, x, coefficient)
    return total


def sqrt(x: Node) -> Node:
    return node("sqrt", x.dtype, x)


def floor(x: Node) -> Node:
    return node("floor", x.dtype, x)


def ceil(x: Node) -> Node:
    return -floor(-x)


def trunc(x: Node) -> Node:
    return node("trunc", x.dtype, x)


def rint(x: Node) -> Node:
    """Round to the nearest integer, ties to even."""
    return node("rint", x.dtype, x)


def copysign(magnitude: NodeLike, sign: NodeLike) -> Node:
    return binary("copysign", magnitude, sign)


def signbit(x: Node) -> Node:
    """Whether a float's sign bit is set, as it is for -0.0 and some NaNs."""
    return node("signbit", torch.bool, x)


def quotient(a: NodeLike, b: NodeLike) -> Node:
    """Integer division toward zero. By zero it is 0, and the minimum by -1 wraps."""
    return binary("quotient", a, b)


def fmod(a: NodeLike, b: NodeLike) -> Node:
    """The exact remainder with the sign of a. For integers it is 0 when b is 0."""
    return binary("fmod", a, b)


def gcd(a: NodeLike, b: NodeLike) -> Node:
    """The greatest common divisor of two unsigned integers."""
    return binary("gcd", a, b)


def bitcast(x: Node, dtype: torch.dtype) -> Node:
    """The same bits as another dtype of the same size. It has no gradient."""
    if x.dtype.itemsize != dtype.itemsize:
        raise TypeError(f"cannot reinterpret {x.dtype} as {dtype}")
    if x.op == "bitcast":
        x = x.args[0]
    return x if x.dtype is dtype else node("bitcast", dtype, x)


def bits(x: Node) -> Node:
    """A float's bits as a signed integer."""
    return bitcast(x, dtypes.SIGNED_OF_SIZE[x.dtype.itemsize])


def convert(x: Node, dtype: torch.dtype) -> Node:
    """The machine's own conversion. From a float to an integer, x must be in range."""
    return x if x.dtype is dtype else node("convert", dtype, x)


def cast(x: Node, dtype: torch.dtype) -> Node:
    """The conversion that `opforge.cast` documents, between any two dtypes."""
    if x.dtype is dtype:
        return x
    if dtype.is_complex:
        part = dtype.to_real()
        return pair(cast(real(x), part), cast(imag(x), part) if x.dtype.is_complex else 0.0)
    if x.dtype.is_complex:
        return ne(real(x), 0) | ne(imag(x), 0) if dtype is torch.bool else cast(real(x), dtype)
    saturates = x.dtype.is_floating_point and dtypes.is_integer(dtype)
    if x.op == "const" and dtype not in dtypes.NARROW_FLOATS and not saturates:
        return const(x.value, dtype)
    return node("cast", dtype, x)


def pair(re: NodeLike, im: NodeLike) -> Node:
    """The complex number with these parts."""
    re, im = alike(re, im)
    return node("pair", re.dtype.to_complex(), re, im)


def real(z: Node) -> Node:
    if not z.dtype.is_complex:
        return z
    return z.args[0] if z.op == "pair" else node("real", z.dtype.to_real(), z)


def imag(z: Node) -> Node:
    if not z.dtype.is_complex:
        return const(0, z.dtype)
    return z.args[1] if z.op == "pair" else node("imag", z.dtype.to_real(), z)


def zero(dtype: torch.dtype) -> Node:
    return cast(const(0, torch.int64), dtype)


def add(a: Node, b: Node) -> Node:
    """`a + b`, for complex nodes too."""
    return pair(real(a) + real(b), imag(a) + imag(b)) if a.dtype.is_complex else a + b
