"""Where our ops differ from torch on purpose. Each row says what the result must be instead."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import mpmath
import numpy as np
import torch
from exact_numbers import converted, wrapped
from opdb_samples import Sample, call_torch, op_of, our_order
from other_torch import BCOMPLEX32

from opforge.spec import dtypes


class Case(NamedTuple):
    """The elements of a sample on which we and torch disagree, and the dtype of our result."""

    entry: Any
    sample: Sample
    dtype: torch.dtype

    @property
    def name(self):
        return op_of(self.entry).spec.name

    @property
    def operands(self):
        """The positional arguments in our op's order, all as tensors of one shape."""
        args = our_order(self.entry, self.sample.args)
        return torch.broadcast_tensors(
            *(torch.as_tensor(np.asarray(a)) if not torch.is_tensor(a) else a for a in args)
        )

    def each(self, function, dtype):
        """`function` of each element's Python numbers."""
        rows = list(zip(*(x.tolist() for x in self.operands), strict=True))
        distinct = {repr(row): row for row in rows}
        results = {key: function(*row) for key, row in distinct.items()}
        return torch.tensor([results[repr(row)] for row in rows], dtype=dtype)

    def finite(self):
        return torch.stack([x.isfinite() for x in self.operands]).all(0)


@dataclass(frozen=True)
class Difference:
    title: str
    """Its row in the manual."""
    reason: str
    ops: str | None = None
    """Our names for the ops that it applies to. None is all."""
    right: Callable | None = None
    """Gives the right values of a `Case`, or None where the row does not apply."""
    only: Callable | None = None
    """Gives a mask of the elements that it applies to. Default: all."""
    scale: Callable | None = None
    """The size that an error is relative to, where the result can cancel."""
    changes_dtype: bool = False
    alike: Callable | None = None
    """Where no value is the right one: a mask of where ours and torch's are of one kind."""
    refuses: Callable | None = None
    """Whether we raise a TypeError, given the entry, the sample and torch's result."""

    def covers(self, name):
        return self.ops is None or name in self.ops.split()


def _widest(x):
    return x.to(torch.complex128 if x.is_complex() else torch.float64)


def _torch_in_float64(case):
    if case.name == "cast" or (case.dtype is not torch.bool and dtypes.is_integer(case.dtype)):
        return None
    is_mask = case.name in ("where", "masked_fill")
    wide = case.sample.map(lambda x: x if is_mask and x.dtype is torch.bool else _widest(x))
    return call_torch(case.entry, *wide)


def _in_complex64(case):
    theirs = call_torch(case.entry, *case.sample)
    return theirs.to(torch.complex64) if theirs.dtype is BCOMPLEX32 else None


def _largest_term(case):
    """Each of these ops is its first operand plus a term, so that operand is what cancels."""
    return _widest(case.operands[0]).abs().nan_to_num(0, 0, 0)


def _all_zeros(case):
    return torch.stack([x == 0 for x in case.operands]).all(0)


def _ordered_zeros(case):
    if case.name.startswith("relu"):
        return case.operands[0].abs()
    pick = min if case.name in ("minimum", "fmin", "clamp_max") else max
    return case.each(lambda *zeros: pick(zeros, key=lambda z: math.copysign(1, z)), case.dtype)


def _cast(case):
    return case.each(lambda x: converted(x, case.dtype), case.dtype)


def _integer_copysign(case):
    def copysign(x, y):
        if not case.dtype.is_signed:
            return x
        return wrapped(-abs(x) if math.copysign(1, y) < 0 else abs(x), case.dtype)

    x = case.operands[0]
    return None if x.is_floating_point() else case.each(copysign, x.dtype)


def _divisors(case):
    return case.each(lambda a, b: wrapped(getattr(math, case.name)(a, b), case.dtype), case.dtype)


_LIMITS = {  # at -inf, and at inf
    "silu": (-0.0, math.inf),
    "mish": (-0.0, math.inf),
    "softsign": (-1.0, 1.0),
    "sinc": (0.0, 0.0),
    "i0": (math.inf, math.inf),
    "i1": (-math.inf, math.inf),
}


def _limit(case):
    return (
        None
        if case.dtype.is_complex
        else case.each(lambda x: _LIMITS[case.name][x > 0], case.dtype)
    )


def _inverse(z):
    return np.where(np.isinf(z), 0, 1 / z)


_AS_IN_C99 = {
    "add": np.add,
    "sub": np.subtract,
    "rsub": lambda x, y: y - x,
    "neg": np.negative,
    "log1p": lambda z: np.log(1 + z),
    "expm1": lambda z: np.exp(z) - 1,
    "reciprocal": _inverse,
    "rsqrt": lambda z: _inverse(np.sqrt(z)),
    "sigmoid": lambda z: _inverse(1 + np.exp(-z)),
}


def _as_in_c99(case):
    if not case.dtype.is_complex:
        return None
    with np.errstate(all="ignore"):
        operands = (x.to(torch.complex128).numpy() for x in case.operands)
        return torch.from_numpy((_AS_IN_C99 | {"div": np.divide})[case.name](*operands))


def _power(x, y):
    return x**y if x else 1 if y == 0 else 0 if y.real > 0 else mpmath.nan


def _log_gamma(x, p=1):
    terms = (mpmath.log(abs(mpmath.gamma(x - k / 2))) for k in range(p))
    return sum(terms) + p * (p - 1) * mpmath.log(mpmath.pi) / 4


def _log_add_exp(x, y):
    """On the branch of the logarithm that torch takes: the one around the larger operand."""
    larger, smaller = (y, x) if x.real < y.real else (x, y)
    return larger + mpmath.log1p(mpmath.exp(smaller - larger))


_TRUE_VALUES = {
    "digamma": mpmath.digamma,
    "exp2": lambda x: 2**x,
    "float_power": _power,
    "ldexp": lambda x, y: x * 2**y,
    "lgamma": _log_gamma,
    "logaddexp": _log_add_exp,
    "logit": lambda x, eps=None: mpmath.log(x / (1 - x)),
    "mvlgamma": _log_gamma,
    "ndtr": lambda x: math.erfc(-x / mpmath.sqrt(2)) / 2,  # mpmath's own would take minutes
    "pow": _power,
    "sigmoid": lambda x: 1 / (1 + mpmath.exp(-x)),
    "silu": lambda x: x / (1 + mpmath.exp(-x)),
    "sinc": mpmath.sincpi,
    "tanhshrink": lambda x: x - mpmath.tanh(x),
}


def _true_value(case):
    kind = complex if case.dtype.is_complex else float

    def evaluate(*numbers):
        with mpmath.workprec(200):
            exact = (mpmath.mpmathify(number) for number in numbers)
            return kind(_TRUE_VALUES[case.name](*exact, **case.sample.kwargs))

    return case.each(evaluate, torch.complex128 if case.dtype.is_complex else torch.float64)


def _true_product(case):
    with mpmath.workprec(200):
        return case.each(lambda *z: complex(mpmath.mpc(z[0]) * z[-1]), torch.complex128)


DIFFERENCES = [
    Difference(
        "Rounding",
        "Torch rounds steps on the way, in half types too. Ours is its float64 result, rounded.",
        right=_torch_in_float64,
    ),
    Difference(
        "Contraction",
        "Torch fuses a product and a sum on some machines. Each step of ours rounds on all.",
        "add sub rsub lerp addcmul addcdiv",
        right=_torch_in_float64,
        scale=_largest_term,
    ),
    Difference(
        "Order of zeros",
        "Which zero torch picks depends on the element's position. -0.0 is below 0.0.",
        "minimum maximum fmin fmax clamp_min clamp_max relu relu6",
        right=_ordered_zeros,
        only=_all_zeros,
    ),
    Difference(
        "Casts",
        "Out of range, torch's result is the machine's. Ours saturates, and rounds once.",
        "cast",
        right=_cast,
    ),
    Difference(
        "`copysign` of integers",
        "A float cannot hold every int64, so the result keeps the dtype of x.",
        "copysign",
        right=_integer_copysign,
        changes_dtype=True,
    ),
    Difference(
        "`gcd` and `lcm`",
        "Torch gives a negative divisor for the least integer of a dtype.",
        "gcd lcm",
        right=_divisors,
    ),
    Difference(
        "Complex infinities and zeros",
        "Torch makes NaN of infinities and loses the sign of zeros. Ours follow C99.",
        " ".join(_AS_IN_C99),
        right=_as_in_c99,
        only=lambda case: ~case.finite() | (case.name == "neg"),
    ),
    Difference(
        "Complex infinities and zeros",
        "Torch 2.11 makes NaN of a division by zero through `__rdiv__`.",
        "div",
        right=_as_in_c99,
        only=lambda case: (case.operands[1] == 0) & (torch.__version__ < "2.13"),
    ),
    Difference(
        "Limits",
        "Torch gives NaN at an infinity where the function has a limit.",
        " ".join(_LIMITS),
        right=_limit,
        only=lambda case: case.operands[0].isinf(),
    ),
    Difference(
        "Tails and roots",
        "Torch's form cancels or overflows, in float64 too. Ours is the true value.",
        " ".join(_TRUE_VALUES),
        right=_true_value,
        only=Case.finite,
    ),
    Difference(
        "Near a root",
        "Two terms cancel there. The error is relative to them, not to the result.",
        "digamma lgamma mvlgamma logaddexp",
        right=_true_value,
        only=lambda case: case.finite() & (case.operands[0].real < 0),
        scale=lambda case: 1.0,
    ),
    Difference(
        "Complex products",
        "A product of two parts can overflow where the part of the result does not.",
        "mul square",
        right=_true_product,
        only=lambda case: case.finite() & case.dtype.is_complex,
    ),
    Difference(
        "Direction of a complex infinity",
        "An infinite power's angle has no digits left. Only that it is infinite counts.",
        "pow float_power",
        alike=lambda ours, theirs: ours.isinf() & theirs.isinf() & ours.is_complex(),
    ),
    Difference(
        "Complex powers with no limit",
        "Torch gives what its logarithm and exponential happen to. There is no such number.",
        "pow float_power",
        right=lambda case: case.each(lambda x, y: complex(math.nan, math.nan), torch.complex128),
        only=lambda case: (
            ~(case.operands[0].isfinite() | case.operands[1].isfinite()) & case.dtype.is_complex
        ),
    ),
    Difference(
        "Complex values with no limit",
        "No standard says which parts are NaN. Only that the result is not finite counts.",
        "logaddexp" if torch.__version__ < "2.14" else "logaddexp addcdiv",
        alike=lambda ours, theirs: ~(ours.isfinite() | theirs.isfinite()) & ours.is_complex(),
    ),
    Difference(
        "Newer torch",
        "It gives -0.0 the angle pi. Ours stays that of 2.13.",
        "angle",
        right=lambda case: case.operands[0].abs(),
        only=lambda case: _all_zeros(case) & (not case.operands[0].is_complex()),
    ),
    Difference(
        "Newer torch",
        "It has a complex type of two bfloat16. Ours stays complex64.",
        "where",
        right=_in_complex64,
        changes_dtype=True,
    ),
    Difference(
        "complex32",
        "Torch calls it experimental, and few of its own ops take it.",
        refuses=lambda entry, sample, result: result.dtype is torch.complex32,
    ),
    Difference(
        "Numbers alone",
        "Without a tensor, nothing says which device the result belongs on.",
        refuses=lambda entry, sample, result: not sample.tensors,
    ),
]
