"""Torch's functions that a built-in of ours takes whole, for `fuse` and the back end alike.

A rule takes the arguments of a call. It gives what to call instead, or None unless eager torch
accepts them, ours means the same, and ours was measured to be faster.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F

from ..backends import selection
from ..backends.errors import UnavailableError
from ..spec import registry
from .torch_private import example_size

Instead = Callable[[], torch.Tensor] | None

_SHORTEST = 256
"""Queries, keys or steps of time. Below that, torch's kernels are about as fast, or faster."""
_WIDTHS = range(32, 129)
_FEWEST_SCORES = 1 << 19
_FEWEST_SCORES_WITH_BIAS = 1 << 22
_TAPS = (3, 4)
_FEWEST_FILTERED = 1 << 18


def _are_measured(*tensors: torch.Tensor) -> bool:
    """Whether they are of the kind for which the rules were measured."""
    return (
        all(x.is_cpu and x.dtype is torch.float32 for x in tensors)
        and not torch.is_autocast_enabled("cpu")
        and selection.name_for(tensors[0].device) == "cpu"
        and _can_build()
    )


def _can_build() -> bool:
    from ..backends.cpu import compiler

    try:
        compiler.find()
    except UnavailableError:
        return False
    return True


def _sizes(x: torch.Tensor) -> list[int]:
    """A symbolic size counts as it was traced, so that a rule asks for no further graph."""
    return [example_size(n) or 0 for n in x.shape]


def _needs_gradient(*tensors: Any) -> bool:
    return torch.is_grad_enabled() and any(x is not None and x.requires_grad for x in tensors)


def _fits(mask: list[int], scores: list[int]) -> bool:
    pairs = zip(mask[::-1], scores[::-1], strict=False)
    return len(mask) in (2, 4) and all(n in (1, whole) for n, whole in pairs)


def _attention(
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attn_mask: torch.Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Instead:
    given, mask = (query, key, value), attn_mask
    if not _are_measured(*given) or any(x.dim() != 4 for x in given):
        return None
    (batch, heads, queries, width), (_, own_heads, keys, _) = _sizes(query), _sizes(key)
    scores = batch * heads * queries * keys
    if min(queries, keys) < _SHORTEST or width not in _WIDTHS or scores < _FEWEST_SCORES:
        return None
    # These are the calls that eager gives to its fused kernel, but for a bias.
    if any(_sizes(x) != [batch, own_heads, keys, width] for x in (key, value)):
        return None
    is_grouped = enable_gqa and own_heads > 0 and heads % own_heads == 0
    if not (own_heads == heads or is_grouped) or any(x.stride(-1) != 1 for x in given):
        return None
    # The switches under `cuda` are those of `sdpa_kernel`, and hold for the CPU too.
    if not (torch.backends.cuda.flash_sdp_enabled() and torch.backends.cuda.math_sdp_enabled()):
        return None
    if dropout_p != 0 or not (scale is None or 0 < scale < math.inf):
        return None
    trains, is_bias = _needs_gradient(*given, mask), _needs_gradient(mask)
    if mask is None:
        pays = is_causal or trains
    elif is_causal or not mask.is_cpu or not _fits(_sizes(mask), [batch, heads, queries, keys]):
        pays = False
    elif is_bias:
        pays = _are_measured(mask) and scores >= _FEWEST_SCORES_WITH_BIAS and width <= 64
    else:  # without backward, a mask that hides little is slower
        pays = mask.dtype is torch.bool and trains

    def instead() -> torch.Tensor:
        # The caller may overwrite what eager does not save: a mask, and beside a bias any input.
        inputs = [x.clone() if is_bias else x for x in given]
        y = registry.AXIS_OPS["scaled_dot_product_attention"](
            *inputs,
            mask.clone() if mask is not None and trains else mask,
            is_causal=is_causal,
            scale=None if scale is None else float(scale),
            enable_gqa=enable_gqa,
        )
        return (query.new_empty(query.shape) if is_bias else torch.empty_like(query)).copy_(y)

    return instead if pays else None


def _is(given: Any, number: int) -> bool:
    """Whether an option of a convolution along one dimension is this number."""
    return given in (number, (number,), [number])


def _depthwise_conv1d(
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
    if not _are_measured(*given) or input.dim() != 3 or weight.dim() != 3:
        return None
    (batch, channels, length), taps = _sizes(input), _sizes(weight)[2]
    if _sizes(weight) != [channels, 1, taps] or (bias is not None and _sizes(bias) != [channels]):
        return None
    if taps not in _TAPS or length < _SHORTEST or batch * channels * length < _FEWEST_FILTERED:
        return None
    if not (example_size(groups) == channels and _is(stride, 1) and _is(dilation, 1)):
        return None

    def instead() -> torch.Tensor:
        padded = F.pad(input, (0, taps - 1))
        return registry.AXIS_OPS["causal_conv1d"](padded, weight[:, 0], bias).contiguous()

    return instead if _is(padding, taps - 1) else None


RULES: dict[Any, Callable[..., Instead]] = {
    F.scaled_dot_product_attention: _attention,
    F.conv1d: _depthwise_conv1d,
}


@functools.cache
def faster(function: Any) -> Callable[..., torch.Tensor]:
    """A function of `RULES`, which runs ours wherever its rule says so."""

    def run(*args: Any, **kwargs: Any) -> torch.Tensor:
        instead = RULES[function](*args, **kwargs)
        return instead() if instead else function(*args, **kwargs)

    run.__name__ = function.__name__
    return run
