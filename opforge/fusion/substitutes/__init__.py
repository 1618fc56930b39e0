"""Torch's functions that a formula takes whole, for `fuse` and the back end alike.

A rule takes the arguments of a call. It gives what to call instead, or None unless eager torch
accepts them, ours means the same, and ours was measured to be faster.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F

from . import attention, layers, windows
from .measured import Instead

RULES: dict[Any, Callable[..., Instead]] = {
    F.scaled_dot_product_attention: attention.called,
    F.conv1d: windows.depthwise_conv1d,
    F.avg_pool2d: windows.avg_pool2d,
    F.max_pool2d: windows.max_pool2d,
    F.embedding: layers.embedding,
    F.group_norm: layers.group_norm,
}


@functools.cache
def faster(function: Any) -> Callable[..., torch.Tensor]:
    """A function of `RULES`, which runs ours wherever its rule says so."""

    def run(*args: Any, **kwargs: Any) -> torch.Tensor:
        instead = RULES[function](*args, **kwargs)
        return instead() if instead else function(*args, **kwargs)

    run.__name__ = function.__name__
    return run
