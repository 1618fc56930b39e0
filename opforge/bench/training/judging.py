"""Whether a training step gave eager's results."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from ...spec.dtypes import HALVES

TOLERANCE = 1e-4
"""For each tensor: its largest difference from eager's, over eager's largest magnitude."""
HALF_MARGIN = 2
"""In a half type: how many times as far from float64 as eager a way may be."""
_NEGLIGIBLE = 1e-4
_ROUNDING = 1e-5
"""As a share of the largest value that a ReLU gets."""


class Widening(TorchFunctionMode):
    """Models cast to float32 for their norms and their loss, which would spoil a float64 run."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        def wide(x: Any) -> Any:
            return torch.float64 if x is torch.float32 else x

        func = torch.Tensor.double if func is torch.Tensor.float else func
        return func(*map(wide, args), **{name: wide(x) for name, x in (kwargs or {}).items()})


class Kink(torch.nn.Module):
    """A ReLU that notes which side of 0 each value took, or once `is_fixed` takes those sides.

    Among millions of values a few lie within rounding of 0, and their gradient is all or nothing.
    """

    def __init__(self) -> None:
        super().__init__()
        self.is_fixed, self.passed = False, torch.ones((), dtype=torch.bool)
        self.is_fair = True
        """Whether each value that was put on its other side lay within rounding of 0."""

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        if self.is_fixed:
            moved = x.detach().abs() * ((x > 0) != self.passed)
            self.is_fair = bool(moved.max() <= _ROUNDING * x.detach().abs().max())
            return x * self.passed
        self.passed = x > 0
        return x.relu()


def with_kinks(model: torch.nn.Module) -> tuple[torch.nn.Module, list[Kink]]:
    """A copy that has a `Kink` for each ReLU."""
    model = copy.deepcopy(model)
    names = [name for name, module in model.named_modules() if type(module) is torch.nn.ReLU]
    kinks = [Kink() for _ in names]
    for name, kink in zip(names, kinks, strict=True):
        model.set_submodule(name, kink)
    return model, kinks


def _errors(found: list[Any], expected: list[Any]) -> list[float]:
    """In predictions, loss and gradients. A NaN or a missing gradient counts as infinite."""
    if any((x is None) != (y is None) for x, y in zip(found, expected, strict=True)):
        return [math.inf] * 3
    pairs = [(x, y) for x, y in zip(found, expected, strict=True) if y is not None]
    # A gradient that is 0 but for rounding, such as that of a key's bias, has no digits to compare.
    floor = max([0.0, *(float(y.abs().max()) for _, y in pairs[2:])]) * _NEGLIGIBLE
    errors = [
        float((x - y).abs().max() / y.abs().max().clamp(min=floor + torch.finfo(y.dtype).tiny))
        for x, y in pairs
    ]
    errors = [math.inf if math.isnan(error) else error for error in errors]
    return [*errors[:2], max(errors[2:], default=0.0)]


def largest_error(found: list[Any], expected: list[Any]) -> float:
    return max(_errors(found, expected))


def _is_near_in_half(found: list[Any], eager: list[Any], exact: list[Any]) -> bool:
    """In the largest errors, and in each tensor's norm, so that one which eager gets all wrong
    excuses no other."""
    rounding = torch.finfo(eager[0].dtype).eps / 2
    pairs = [*zip(_errors(found, exact), _errors(eager, exact), strict=True)]
    bounds = [(own, max(eagers, rounding)) for own, eagers in pairs]
    bounds += [
        ((x - z).norm(), max((y - z).norm(), rounding * z.norm()))
        for x, y, z in zip(found, eager, exact, strict=True)
        if z is not None
    ]
    return all(own <= HALF_MARGIN * bound for own, bound in bounds)


def judged(
    found: list[Any], eager: list[Any], in_float64: Callable[[], list[Any]]
) -> tuple[bool, float, str | None]:
    """Whether `found` is right, its error against eager, and a note if float64 had to decide.

    Over a large vocabulary it is eager's gradients that are off, by many times the tolerance. In
    a half type all its results are.
    """
    gap, is_half = largest_error(found, eager), eager[0].dtype in HALVES
    if gap <= TOLERANCE or math.isinf(gap):
        return gap <= TOLERANCE, gap, None
    if not is_half and largest_error(found[:2], eager[:2]) > TOLERANCE:
        return False, gap, None
    exact = in_float64()
    own, eagers = (largest_error(results, exact) for results in (found, eager))
    is_right = _is_near_in_half(found, eager, exact) if is_half else own < eagers
    return is_right, gap, f"it is {own:.0e} from float64, and eager {eagers:.0e}"
