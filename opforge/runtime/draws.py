"""What a call of a formula that draws is supplied with."""

from __future__ import annotations

import contextvars
import functools
import math
from collections.abc import Sequence
from typing import Any

import torch

from ..backends.outline import Outline, UnrecordableError
from ..spec.hooks import Hooks
from ..spec.rows.sizes import evaluate
from ..spec.rows.supplies import Supplied
from . import torch_private

_MOST_KEPT = 1 << 14

fixed_seed = contextvars.ContextVar[int | None]("fixed_seed", default=None)
"""What `verify` has every call take in place of a draw."""


def supply(step: Supplied, inputs: Sequence[Any], shapes: Sequence[Any]) -> torch.Tensor:
    like = next(x for x in inputs if isinstance(x, torch.Tensor))
    if type(like) is Outline:  # recording a call must leave the generator alone
        raise UnrecordableError("it draws")
    if step.sizes is None and (seed := fixed_seed.get()) is not None:
        return torch.full((), seed, device=like.device)
    if step.sizes is None:
        return Hooks.seed(2**63 - 1, like.device)
    sizes = tuple([evaluate(size, shapes) for size in step.sizes])
    if like.is_cpu and torch_private.may_bypass_dispatcher(inputs):
        return _kept(sizes) if math.prod(sizes[:-1]) <= _MOST_KEPT else _starts(sizes, like.device)
    return Hooks.beside(_starts(sizes, like.device), inputs)


def _starts(sizes: Sequence[Any], device: torch.device) -> torch.Tensor:
    *lead, length = sizes
    step = torch.sym_max(length, 1)
    return torch.arange(0, math.prod(lead) * step, step, device=device).view(*lead, 1)


@functools.lru_cache(maxsize=64)
def _kept(sizes: Sequence[int]) -> torch.Tensor:
    """For the CPU alone: a CUDA graph would outlast what is dropped from here."""
    with torch.inference_mode(False):
        return _starts(sizes, torch.device("cpu"))
