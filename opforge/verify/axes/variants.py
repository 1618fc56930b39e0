"""The calls that each built-in `OpSpec` is checked with. The first of each is the main one."""

from __future__ import annotations

import math
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import torch

Make = Callable[[torch.dtype], dict[str, Any]]
"""The arguments for a dtype. It draws from torch's generator."""


def _normal(dtype: torch.dtype, **shapes: tuple[int, ...]) -> dict[str, Any]:
    return {name: torch.randn(n, dtype=torch.float64).to(dtype) for name, n in shapes.items()}


def _between(low: float, high: float, dtype: torch.dtype, *shape: int) -> torch.Tensor:
    return torch.empty(shape, dtype=torch.float64).uniform_(low, high).to(dtype)


def _attention(heads: int = 2, queries: int = 70, mask: str = "", **options: Any) -> Make:
    def make(dtype: torch.dtype) -> dict[str, Any]:
        found = _normal(
            dtype, query=(1, heads, queries, 16), key=(1, 2, 90, 16), value=(1, 2, 90, 24)
        )
        seen = torch.rand(queries, 90) < 0.7
        seen[:40, 32:], seen[50:, :64], seen[3:4] = False, False, False  # whole tiles, and a query
        if mask == "bool":
            found["attn_mask"] = seen
        elif mask == "float":
            found |= _normal(dtype, attn_mask=(heads, queries, 90))
            found["attn_mask"].masked_fill_(~seen, -math.inf)
        return found | options

    return make


def _batch_norm(shape: tuple[int, ...], *, running: bool, mean: float = 0, **options: Any) -> Make:
    def make(dtype: torch.dtype) -> dict[str, Any]:
        found = _normal(dtype, input=shape, weight=shape[1:2], bias=shape[1:2])
        found["input"] += mean
        found["running_mean"] = _between(-1, 1, dtype, shape[1]) if running else None
        found["running_var"] = _between(0.5, 2, dtype, shape[1]) if running else None
        return found | options

    return make


def _convolution(width: int, **options: Any) -> Make:
    return lambda dtype: _normal(dtype, x=(2, 5, 70), weight=(5, width), bias=(5,)) | options


def _scan(**options: Any) -> Make:
    return lambda dtype: {
        **_normal(dtype, u=(2, 5, 70), B=(2, 12, 70), C=(2, 12, 70), D=(5,), z=(2, 5, 70)),
        "delta": _between(0.01, 0.5, dtype, 2, 5, 70),
        "A": _between(-2, -0.01, dtype, 5, 12),
        **options,
    }


def _head(width: int = 16, *, extras: bool = False, **options: Any) -> Make:
    def make(dtype: torch.dtype) -> dict[str, Any]:
        found = _normal(dtype, input=(70, width), linear_weight=(90, width))
        found["input"] /= width**0.5
        found["target"] = torch.randint(90, (70,)).masked_fill(torch.rand(70) < 0.2, -100)
        if extras:
            found |= _normal(dtype, linear_bias=(90,)) | {"weight": _between(0.5, 2, dtype, 90)}
        return found | options

    return make


VARIANTS: dict[str, dict[str, Make]] = {
    "scaled_dot_product_attention": {
        "causal": _attention(is_causal=True),
        "large scores": _attention(scale=8.0),
        "boolean mask": _attention(mask="bool"),
        "bias": _attention(mask="float"),
        "every option": _attention(4, enable_gqa=True, window=20, softcap=3.0, dropout_p=0.25),
        "one query": _attention(queries=1),
    },
    "batch_norm": {
        "training": _batch_norm((4, 6, 5, 19), running=True, training=True, momentum=0.25),
        "evaluation": _batch_norm((4, 6, 5, 19), running=True, eps=1e-3),
        "large mean": _batch_norm(
            (70, 19), running=False, mean=50, training=True, weight=None, bias=None
        ),
    },
    "causal_conv1d": {
        "silu": _convolution(4, activation="silu"),
        "wide": _convolution(11, bias=None),
    },
    "selective_scan": {"gated": _scan(), "bare": _scan(D=None, z=None)},
    "linear_cross_entropy": {
        "in blocks": _head(options=SimpleNamespace(batch_chunk_size=32)),
        "each token": _head(reduction="none"),
        "every option": _head(260, extras=True, label_smoothing=0.125, softcap=4.0, z_loss=0.25),
    },
}
