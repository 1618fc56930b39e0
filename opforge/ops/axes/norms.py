"""Norms with statistics for each channel."""

from __future__ import annotations

import math
from typing import Any

import torch

from ...spec.define import front_of, row_core
from ...spec.errors import SpecError
from ...spec.rows import parts
from ...spec.rows.sizes import ShapeError
from ...spec.specs import OpSpec
from ..rows import _fronts, _steps
from ..rows.norms import by_channel, standardised
from ._common import spelling


def _example() -> tuple[Any, ...]:
    return torch.randn(4, 6, 5, 7), torch.randn(6), torch.randn(6)


@row_core(OpSpec, example=_example)
def _batch_norm(
    x: Any,
    weight: Any = None,
    bias: Any = None,
    mean: Any = None,
    variance: Any = None,
    eps: Any = 1e-5,
) -> Any:
    """Without a mean it takes the batch's, and gives that and the unbiased variance too."""
    x, dtype = _steps.working("batch_norm", x)
    _steps.check_numbers(eps=eps)
    if mean is None:
        y, mean, squares = standardised(x, (0, *range(2, x.ndim)), eps)
        variance = squares / (x.shape[0] * math.prod(x.shape[2:]) - 1)
        return by_channel(y, weight, bias, dtype), mean.detach(), variance.detach()
    mean, variance = (
        parts.relabelled(t.detach(), x.dtype)[(..., *[None] * (x.ndim - 2))]
        for t in (mean, variance)
    )
    return by_channel((x - mean) * (variance + eps).rsqrt(), weight, bias, dtype)


def _check(op: str, x: Any, least: int, **per_channel: Any) -> None:
    if _fronts.checked(op, "input", x).ndim < least:
        raise ShapeError(
            f"{op}: the input needs {least} dimensions or more, not shape {tuple(x.shape)}"
        )
    for name, given in per_channel.items():
        if given is not None and _fronts.checked(op, name, given).shape != x.shape[1:2]:
            raise ShapeError(
                f"{op}: {name} has shape {tuple(given.shape)}, not ({x.shape[1]},), which is one "
                "value a channel"
            )


def _no_writes(op: str) -> SpecError:
    return SpecError(
        f"`{op}` would write to its running statistics, which a formula cannot; pass None for "
        "them, return the new ones first, and name them in the spec's `updates`"
    )


@front_of(_batch_norm)
def batch_norm(
    input: Any,
    running_mean: Any,
    running_var: Any,
    weight: Any = None,
    bias: Any = None,
    training: bool = False,
    momentum: Any = 0.1,
    eps: Any = 1e-5,
) -> Any:
    """Each channel less its mean, over its deviation, times a weight and plus a bias.

    In training these are the batch's, and the running statistics move toward them in place.
    """
    op, running = "batch_norm", {"running_mean": running_mean, "running_var": running_var}
    _check(op, input, 2, weight=weight, bias=bias, **running)
    if (running_mean is None) != (running_var is None) or (running_mean is None and not training):
        raise ValueError(f"{op}: give both running_mean and running_var, or in training neither")
    if not training:
        return _batch_norm(input, weight, bias, running_mean, running_var, eps)
    count = input.shape[0] * math.prod(input.shape[2:])
    if count == 1:
        raise ValueError(
            f"{op}: training needs more than 1 value a channel, not shape {tuple(input.shape)}"
        )
    if running_mean is not None and not isinstance(input, torch.Tensor):
        raise _no_writes(op)
    y, *found = _batch_norm(input, weight, bias, None, None, eps)
    if running_mean is not None and count != 0:
        for old, new in zip(running.values(), found, strict=True):
            old.detach().copy_(old.detach().to(new.dtype).lerp(new.detach(), momentum))
    return y


@spelling("instance_norm")
def _instance_norm(
    input: Any,
    running_mean: Any = None,
    running_var: Any = None,
    weight: Any = None,
    bias: Any = None,
    use_input_stats: bool = True,
    momentum: Any = 0.1,
    eps: Any = 1e-5,
) -> Any:
    op = "instance_norm"
    if not use_input_stats:
        return batch_norm(input, running_mean, running_var, weight, bias, False, momentum, eps)
    _check(op, input, 3, weight=weight, bias=bias)
    if running_mean is not None or running_var is not None:
        raise _no_writes(op)
    if math.prod(input.shape[2:]) == 1:
        raise ValueError(
            f"{op}: it needs more than 1 value a channel, not shape {tuple(input.shape)}"
        )
    x, dtype = _steps.working(op, input)
    return by_channel(standardised(x, tuple(range(2, x.ndim)), eps)[0], weight, bias, dtype)
