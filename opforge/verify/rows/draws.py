"""Torch's random functions, with the numbers that the reference generator gives for one seed."""

from __future__ import annotations

import contextlib
import contextvars
from collections.abc import Callable, Iterator
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._python_dispatch import _disable_current_modes

from ...runtime import draws
from ...spec import dtypes
from ..references.random import Draws, neighbour
from . import rules
from .bounded import Bounded
from .rules import Estimate

_SEED = 0x243F6A88_85A308D3
_NORMAL_ULP = 4

_current: contextvars.ContextVar[Draws] = contextvars.ContextVar("draws")


@contextlib.contextmanager
def seeded() -> Iterator[None]:
    """Kernels take the reference's seed, on every device, and leave torch's generators alone."""
    token = draws.fixed_seed.set(_SEED)
    try:
        yield
    finally:
        draws.fixed_seed.reset(token)


def generator() -> Draws:
    """The numbers that a call under `seeded` gets."""
    return Draws(_SEED)


def _given(values: Any, dtype: torch.dtype, ulps: float = 0) -> Bounded:
    with _disable_current_modes():
        value = torch.as_tensor(values).to(rules.wide(dtype))
        error = value.abs() * (ulps * rules.unit(dtype)) if ulps else None
        return Bounded(value.to(dtype), Estimate(value, error))


def _rand_like(input: Tensor, *, dtype: Any = None, **ignored: Any) -> Bounded:
    dtype = dtype or input.dtype
    return _given(_current.get().uniform(input.shape, dtype), dtype)


def _randn_like(input: Tensor, *, dtype: Any = None, **ignored: Any) -> Bounded:
    dtype = dtype or input.dtype
    return _given(_current.get().normal(input.shape, dtype), dtype, _NORMAL_ULP)


def dropout(input: Tensor, p: Any = 0.5, training: bool = True, **named: Any) -> Tensor:
    if not named.get("train", training):
        return input
    chance = float(p)
    factor = _current.get().kept(input.shape, chance) * (0.0 if chance == 1 else 1 / (1 - chance))
    return input * _given(factor, input.dtype.to_real(), 1)


class _Rounding(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Bounded, dtype: torch.dtype) -> Bounded:
        ctx.dtype = x.dtype
        chances, top = _current.get().chances(x.shape, x.dtype, dtype), torch.finfo(dtype).max

        def rounded(value: Tensor) -> Tensor:
            y = torch.as_tensor(neighbour(value.numpy(), chances, dtype))
            return (y.clamp(-top, top) if dtype is torch.float8_e4m3fn else y).to(dtype).double()

        with _disable_current_modes():
            y, error = rounded(x.estimate.value), None
            if x.estimate.error is not None:
                error = rules.carried(rounded, [x.estimate], y)
            return Bounded(y.to(dtype), Estimate(y, error))

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> Any:
        return grads[0].to(ctx.dtype), None


def stochastic_round(x: Tensor, dtype: Any) -> Any:
    return _Rounding.apply(x, dtypes.as_dtype(dtype))


RANDOM_REFERENCES: dict[str, Callable[..., Any]] = {
    "dropout": dropout,
    "stochastic_round": stochastic_round,
}
_IN_PLACE_OF: dict[Any, Callable[..., Any]] = {
    torch.rand_like: _rand_like,
    torch.randn_like: _randn_like,
    torch.dropout: dropout,
    F.dropout: dropout,
}


class _Replacing(TorchFunctionMode):
    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        return _IN_PLACE_OF.get(func, func)(*args, **kwargs or {})


@contextlib.contextmanager
def drawing() -> Iterator[None]:
    """Around one run of a formula as torch code."""
    token = _current.set(generator())
    try:
        with _Replacing():
            yield
    finally:
        _current.reset(token)
