"""The machine primitives on NumPy's scalars, with the bits that a kernel gives."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from ..spec.dtypes import name_of
from ..spec.graph import Node, const


def _fma(a: Any, b: Any, c: Any) -> Any:
    """In Python's integers, whose true division is correctly rounded."""
    if not (math.isfinite(a) and math.isfinite(b) and a and b):
        return a * b + c
    if not math.isfinite(c):
        return c
    (p, q), (r, s), (t, u) = a.as_integer_ratio(), b.as_integer_ratio(), c.as_integer_ratio()
    above, below = p * r * u + t * q * s, q * s * u
    if a.itemsize == 4 and (extra := above.bit_length() - 53) > 0:
        # Rounded to odd it fits a double, and the second rounding comes out as a single one.
        above = (above >> extra | bool(above & (1 << extra) - 1)) << extra
    try:
        return type(a)(above / below)
    except OverflowError:
        return type(a)(math.inf if above > 0 else -math.inf)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{op: getattr(operator, op) for op in ("add", "sub", "mul", "neg", "xor")},
    **{op: getattr(operator, op) for op in ("lt", "le", "eq", "ne")},
    **{op: getattr(np, op) for op in ("sqrt", "floor", "trunc", "rint", "fmod", "gcd")},
    **dict.fromkeys(("where", "rarely"), lambda condition, a, b: a if condition else b),
    "div": operator.truediv,
    "fma": _fma,
    "and": operator.and_,
    "or": operator.or_,
    "not": operator.invert,
    "shl": operator.lshift,
    "shr": operator.rshift,
    "quotient": lambda a, b: (a - np.fmod(a, b)) // b,
    "lesser": lambda a, b: a if a < b else b,
    "greater": lambda a, b: a if a > b else b,
    "real": np.real,
    "imag": np.imag,
    "widen": lambda bits: np.float32(bits.view(np.float16)),
    "narrow": lambda x: np.float16(x).view(np.uint16),
}


def scalar_type(dtype: torch.dtype) -> Any:
    return np.dtype(name_of(dtype)).type


def function_of(current: Node) -> Callable[..., Any]:
    if current.op in ("convert", "bitcast"):
        method = "astype" if current.op == "convert" else "view"
        return operator.methodcaller(method, scalar_type(current.dtype))
    return _FUNCTIONS[current.op]


def folded(original: Node, constants: Sequence[Node]) -> Node:
    """The constant that a machine node is, given constants for its arguments."""
    with np.errstate(all="ignore"):
        value = function_of(original)(*(scalar_type(x.dtype)(x.value) for x in constants))
    return const(value.item(), original.dtype)
