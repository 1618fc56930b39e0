"""What a call of a formula that draws is supplied with."""

from __future__ import annotations

import contextvars
import functools
import math
from collections.abc import Sequence
from typing import Any

import torch

from ..backends.outline import Outline
from ..spec.geometry import at_least_one
from ..spec.hooks import Hooks
from ..spec.rows.sizes import evaluate
from ..spec.rows.supplies import Supplied
from . import torch_private

_MOST_KEPT = 1 << 14
_SEEDS = 2**63 - 1
_CPU = torch.device("cpu")

fixed_seed = contextvars.ContextVar[int | None]("fixed_seed", default=None)
"""What `verify` has every call take in place of a draw."""


def supply(step: Supplied, inputs: Sequence[Any], shapes: Sequence[Any]) -> torch.Tensor:
    like = next(x for x in inputs if isinstance(x, torch.Tensor))
    device = like.device
    if step.sizes is None:
        if type(like) is Outline:  # the launcher draws at each call, and the recording does not
            seed = like.recorder.empty((), torch.int64, device)
            like.recorder.call(torch_private.without_default_device, _draw_into, seed)
            return seed
        if (fixed := fixed_seed.get()) is not None:
            return torch.full((), fixed, device=device)
        return Hooks.seed(_SEEDS, device)
    sizes = tuple([evaluate(size, shapes) for size in step.sizes])
    if type(like) is Outline:
        return like.recorder.supplied((*sizes[:-1], 1), device, _plain_starts, sizes, device)
    if torch_private.may_bypass_dispatcher(inputs):
        return _plain_starts(sizes, device)
    return Hooks.beside(_starts(sizes, device), inputs)


def _draw_into(seed: torch.Tensor) -> None:
    """It takes from the generator what `torch.randint` takes."""
    fixed = fixed_seed.get()
    seed.random_(_SEEDS) if fixed is None else seed.fill_(fixed)


@torch_private.untraced
def _plain_starts(sizes: Sequence[int], device: torch.device) -> torch.Tensor:
    is_kept = device == _CPU and math.prod(sizes[:-1]) <= _MOST_KEPT
    return _kept(sizes) if is_kept else _starts(sizes, device)


def _starts(sizes: Sequence[Any], device: torch.device) -> torch.Tensor:
    *lead, length = sizes
    step = at_least_one(length)
    return torch.arange(0, math.prod(lead) * step, step, device=device).view(*lead, 1)


@functools.lru_cache(maxsize=64)
def _kept(sizes: Sequence[int]) -> torch.Tensor:
    """For the CPU alone: a CUDA graph would outlast what is dropped from here."""
    with torch.inference_mode(False):
        return _starts(sizes, _CPU)
