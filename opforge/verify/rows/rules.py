"""How far a right kernel may be from the value of each of torch's ops.

An `Estimate` is a float64 value and a bound on the error that a kernel has made up to there.
Each rule carries its operands' errors through the op, and adds the op's own rounding.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ...spec import dtypes

words = str.split

_FUNCTION_STEPS = 8
"""What a named function or its derivative may lose, in roundings."""

_EXACT = words("""
    abs neg sign sgn round floor ceil trunc relu maximum minimum fmax fmin clamp clamp_min
    clamp_max copysign threshold threshold_backward hardtanh hardtanh_backward nan_to_num
    conj_physical _conj_physical _conj _neg_view complex masked_fill _to_copy
""")
_ARITHMETIC = words("add sub rsub mul div true_divide sqrt reciprocal")
COMPARISONS = ("lt", "le", "gt", "ge", "eq", "ne")
ALSO_POINTWISE = {*_EXACT, "polar", "floor_divide"}


class Estimate(NamedTuple):
    value: Tensor
    error: Tensor | None = None
    """Real, and None for exact. Infinite where no bound follows. For an integer or a bool it is
    infinite where rounding may have decided the value."""

    @property
    def margin(self) -> Tensor:
        return zeros_for(self.value) if self.error is None else self.error


def zeros_for(x: Tensor) -> Tensor:
    return torch.zeros(x.shape, dtype=torch.float64)


def wide(dtype: torch.dtype) -> torch.dtype:
    return (
        torch.complex128
        if dtype.is_complex
        else torch.float64
        if dtype.is_floating_point
        else dtype
    )


def unit(dtype: torch.dtype) -> float:
    """The relative error of a step: a ULP. In float64 the estimate itself errs as much."""
    eps = torch.finfo(dtypes.compute_dtype(dtype)).eps
    return eps * (2 if dtype.to_real() is torch.float64 else 1) * (2 if dtype.is_complex else 1)


def unknown_where(mask: Tensor) -> Tensor:
    return zeros_for(mask).masked_fill_(mask, math.inf)


def _gap(a: Tensor, b: Tensor) -> Tensor:
    if not dtypes.is_inexact(a.dtype):
        return unknown_where(a != b)
    gap = (a - b).abs()
    if gap.sum().isnan():
        same = (a == b) | (a.isnan() & b.isnan())
        gap = gap.nan_to_num(math.inf, math.inf).masked_fill(same, 0)
    return gap


def _ends(x: Estimate) -> Iterator[Tensor]:
    """Where a pointwise function is furthest from its value: at an end, or at a pole at 0."""
    value, error = x.value, x.margin
    for direction in (1, -1, 1j, -1j)[: 4 if value.is_complex() else 2]:
        yield value + error * direction
    reaches_zero = value.abs() < error
    if reaches_zero.any():
        yield value.masked_fill(reaches_zero, 0)


def carried(function: Callable[..., Tensor], operands: Sequence[Estimate], y: Tensor) -> Any:
    """How far the pointwise `function` moves as each operand moves within its error."""
    values, total = [x.value for x in operands], None
    for i, x in enumerate(operands):
        if x.error is None:
            continue
        if dtypes.is_inexact(x.value.dtype):
            gaps = (_gap(function(*values[:i], end, *values[i + 1 :]), y) for end in _ends(x))
            moved = functools.reduce(torch.maximum, gaps).masked_fill(x.error.isinf(), math.inf)
        else:
            moved = x.error.expand(y.shape)
        total = moved if total is None else total + moved
    return total


def product(a: Estimate, b: Estimate) -> Tensor:
    error = torch.addcmul(a.margin * b.value.abs(), a.value.abs() + a.margin, b.margin)
    return error.nan_to_num(math.inf, math.inf)


def steps_of(name: str, args: Sequence[Any]) -> int:
    """How many roundings an op makes. A Python number may have been rounded too."""
    if name in _EXACT:
        return 0
    if name == "pow" and type(args[1]) in (int, float) and args[1] in (0, 1, 2, 3, 0.5, -1):
        return 2
    return 1 + any(type(x) is float for x in args) if name in _ARITHMETIC else _FUNCTION_STEPS


def comparison(a: Estimate, b: Estimate) -> Tensor:
    """Floats that are equal in all of float64's digits are one value, reached in two ways."""
    slack = a.margin + b.margin
    if not (dtypes.is_inexact(a.value.dtype) or dtypes.is_inexact(b.value.dtype)):
        return slack
    x, y = (v.value if dtypes.is_inexact(v.value.dtype) else v.value.double() for v in (a, b))
    is_same = (x == y) & (slack < x.abs() / 64)
    return unknown_where((slack > 0) & ((x - y).abs() <= slack) & ~is_same | slack.isinf())


def choice(condition: Estimate, a: Estimate, b: Estimate) -> Tensor:
    error = torch.where(condition.value, a.margin, b.margin)
    if condition.error is None:
        return error
    gap = _gap(*torch.broadcast_tensors(a.value * 1, b.value * 1))
    return torch.where(condition.error > 0, gap + a.margin + b.margin, error)


def narrowed(x: Estimate, dtype: torch.dtype) -> Tensor:
    """After a cast to a narrower float. The value stays, since a gradient need not be rounded."""
    ends = [x.value] if x.error is None else list(_ends(x))
    gaps = (_gap(end.to(dtype).to(x.value.dtype), x.value) for end in ends)
    return functools.reduce(torch.maximum, gaps, x.margin)


def added(add: Callable[[Tensor], Tensor], x: Estimate, terms: int, dtype: torch.dtype) -> Any:
    """A sum loses what a balanced tree can, and one rounding."""
    if not dtypes.is_inexact(x.value.dtype):
        return None if x.error is None else add(x.error)
    depth = math.ceil(math.log2(max(terms, 1))) / 2 + 1
    size = x.value.abs().nan_to_num(0, 0)
    return add(x.margin + size * (depth * unit(dtype)))


def extreme(x: Estimate, dims: Any, smallest: bool) -> tuple[Tensor, Tensor]:
    """The errors of the largest value over `dims` and of its position, with `dims` kept."""
    value, error = x.value.double() * (-1 if smallest else 1), x.margin
    rivals = ~(value + error < (value - error).amax(dims, True))
    others = (rivals & (value != value.amax(dims, True))).to(torch.uint8).amax(dims, True) > 0
    worst = error.masked_fill(~rivals, 0).amax(dims, True)
    return worst, unknown_where(others & (worst > 0) | worst.isinf())
