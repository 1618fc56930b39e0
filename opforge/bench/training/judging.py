"""Whether a training step gave eager's results."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

TOLERANCE = 1e-4
"""For each tensor: its largest difference from eager's, over eager's largest magnitude."""
_NEGLIGIBLE = 1e-4


class Widening(TorchFunctionMode):
    """Models cast to float32 for their norms and their loss, which would spoil a float64 run."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        def wide(x: Any) -> Any:
            return torch.float64 if x is torch.float32 else x

        func = torch.Tensor.double if func is torch.Tensor.float else func
        return func(*map(wide, args), **{name: wide(x) for name, x in (kwargs or {}).items()})


def largest_error(found: list[Any], expected: list[Any]) -> float:
    """Over predictions, loss and gradients. A NaN or a missing gradient counts as infinite."""
    if any((x is None) != (y is None) for x, y in zip(found, expected, strict=True)):
        return math.inf
    pairs = [(x, y) for x, y in zip(found, expected, strict=True) if y is not None]
    # A gradient that is 0 but for rounding, such as that of a key's bias, has no digits to compare.
    floor = max([0.0, *(float(y.abs().max()) for _, y in pairs[2:])]) * _NEGLIGIBLE
    errors = [
        float((x - y).abs().max() / y.abs().max().clamp(min=floor + torch.finfo(y.dtype).tiny))
        for x, y in pairs
    ]
    return math.inf if any(map(math.isnan, errors)) else max(errors)


def judged(
    found: list[Any], eager: list[Any], in_float64: Callable[[], list[Any]]
) -> tuple[bool, float, str | None]:
    """Whether `found` is right, its error against eager, and a note if float64 had to decide.

    Over a large vocabulary it is eager's gradients that are off, by many times the tolerance.
    """
    gap = largest_error(found, eager)
    if gap <= TOLERANCE or math.isinf(gap) or largest_error(found[:2], eager[:2]) > TOLERANCE:
        return gap <= TOLERANCE, gap, None
    exact = in_float64()
    own, eagers = (largest_error(results, exact) for results in (found, eager))
    return own < eagers, gap, f"it is {own:.0e} from float64, and eager {eagers:.0e}"
