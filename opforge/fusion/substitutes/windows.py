"""The rules for depthwise convolutions and pooling."""

from __future__ import annotations

import functools
import math
from typing import Any

import torch
import torch.nn.functional as F

from ...runtime.autograd import needs_gradient
from ...spec import registry
from ...spec.op import Op
from ...spec.specs import OpSpec
from ..torch_private import example_size
from .measured import SHORTEST, Instead, are_measured, sizes

_TAPS = (3, 4)
_FEWEST_FILTERED = 1 << 18
_SIDES = (2, 3)
_FEWEST_POOLED = 1 << 19
_MANY_POOLED = 1 << 23
"""From here on torch's backward spends most of its time on fresh memory."""


def _is(given: Any, number: int) -> bool:
    """Whether an option of a convolution along one dimension is this number."""
    return given in (number, (number,), [number])


def depthwise_conv1d(
    input: torch.Tensor,
    weight: torch.Tensor,
    bias: torch.Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
) -> Instead:
    """As a state space model has it: padded so that its first results are a causal filter's."""
    given = (input, weight) if bias is None else (input, weight, bias)
    if not are_measured(*given) or input.dim() != 3 or weight.dim() != 3:
        return None
    (batch, channels, length), taps = sizes(input), sizes(weight)[2]
    if sizes(weight) != [channels, 1, taps] or (bias is not None and sizes(bias) != [channels]):
        return None
    if taps not in _TAPS or length < SHORTEST or batch * channels * length < _FEWEST_FILTERED:
        return None
    if not (example_size(groups) == channels and _is(stride, 1) and _is(dilation, 1)):
        return None

    def instead() -> torch.Tensor:
        padded = F.pad(input, (0, taps - 1))
        return registry.AXIS_OPS["causal_conv1d"](padded, weight[:, 0], bias).contiguous()

    return instead if _is(padding, taps - 1) else None


def _square(option: Any) -> int | None:
    """An option's value, if it is one constant for both dimensions."""
    first, *rest = option if isinstance(option, tuple | list) and option else [option]
    return first if type(first) is int and rest in ([], [first]) else None


def _window(x: torch.Tensor, size: Any, stride: Any, padding: Any) -> tuple[int, int, int] | None:
    """The side, stride and padding of a measured kind of pooling, on images of fixed size."""
    side, margin = _square(size), _square(padding)
    step = side if stride in (None, (), []) else _square(stride)
    if side is None or step is None or margin is None or x.dim() != 4 or not are_measured(x):
        return None
    is_large = math.prod(sizes(x)) >= _FEWEST_POOLED and min(sizes(x)[1:]) >= 8
    is_fixed = all(type(n) is int for n in x.shape[2:])
    is_usual = side in _SIDES and 1 <= step <= side and margin in (0, 1)
    return (side, step, margin) if is_large and is_fixed and is_usual else None


@functools.cache
def _pooling(function: Any, window: tuple[int, int, int], **options: bool) -> Op:
    return Op(OpSpec(function.__name__, lambda x: function(x, *window, **options)))


def _pooled(x: torch.Tensor, op: Op) -> Instead:
    for layout in (torch.contiguous_format, torch.channels_last):
        if x.is_contiguous(memory_format=layout):
            return lambda: op(x).contiguous(memory_format=layout)
    return None


def avg_pool2d(
    input: torch.Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> Instead:
    window = _window(input, kernel_size, stride, padding)
    if window is None or ceil_mode or divisor_override is not None:
        return None
    is_heavy = needs_gradient([input]) and math.prod(sizes(input)) >= _MANY_POOLED
    if not (input.is_contiguous() or window[1] == 1 or is_heavy):
        return None
    return _pooled(input, _pooling(F.avg_pool2d, window, count_include_pad=count_include_pad))


def max_pool2d(
    input: torch.Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    dilation: Any = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Instead:
    window = _window(input, kernel_size, stride, padding)
    if window is None or ceil_mode or return_indices or _square(dilation) != 1:
        return None
    if needs_gradient([input]):  # where windows overlap, torch's indices serve it better
        pays = window[0] == window[1] and math.prod(sizes(input)) >= _MANY_POOLED
    else:
        pays = input.is_contiguous()
    return _pooled(input, _pooling(F.max_pool2d, window)) if pays else None
