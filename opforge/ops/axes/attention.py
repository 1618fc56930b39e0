"""Attention, as a formula that a user could have written."""

from __future__ import annotations

import math
from typing import Any

import torch

from ...spec import dtypes
from ...spec.define import front_of, row_core
from ...spec.rows import parts
from ...spec.rows.sizes import ShapeError
from ...spec.specs import OpSpec
from .._rules import refuse
from ..comparison import where
from ..random import dropout
from ..rows import _fronts, _steps
from ..rows.softmax import decayed
from . import made, products

_NAME = "scaled_dot_product_attention"


def _example() -> dict[str, Any]:
    return {name: torch.randn(2, 3, 70, 16) for name in "qkv"} | {"is_causal": True}


@row_core(OpSpec, example=_example)
def _scaled_dot_product_attention(
    q: Any,
    k: Any,
    v: Any,
    mask: Any = None,
    dropout_p: Any = None,
    is_causal: bool = False,
    scale: Any = None,
    is_grouped: bool = False,
    window: Any = None,
    softcap: Any = None,
    kept: Any = None,
) -> Any:
    """`kept` is a dropout mask that was drawn elsewhere. It does not scale the result."""
    q, k, v = products.autocast(q, k, v)
    if not (q.dtype is k.dtype is v.dtype and q.dtype in dtypes.FLOATS):
        raise refuse(_NAME, q.dtype, "give query, key and value one float dtype")
    if is_grouped:
        k, v = (x.repeat_interleave(q.shape[-3] // x.shape[-3], -3) for x in (k, v))
    is_boolean = mask is not None and mask.dtype is torch.bool
    if is_boolean:  # a key that no query sees may hold anything
        is_seen = mask.any(-2)[..., None] if mask.ndim > 1 else mask[..., None]
        k, v = where(is_seen, k, 0), where(is_seen, v, 0)
    scores = q @ k.mT
    scores = scores * (max(q.shape[-1], 1) ** -0.5 if scale is None else scale)
    if softcap is not None:
        scores = softcap * (scores / softcap).tanh()
    if mask is not None:
        if torch.broadcast_tensors(mask, scores)[0].shape != scores.shape:
            raise ShapeError(
                f"attn_mask has shape {tuple(mask.shape)}, but the scores {tuple(scores.shape)}"
            )
        scores = (
            where(mask, scores, -math.inf)
            if is_boolean
            else parts.relabelled(scores + mask, q.dtype)
        )
    gap = made.positions(q.shape[-2])[:, None] - made.positions(k.shape[-2])
    if is_causal:
        scores = where(gap >= 0, scores, -math.inf)
    if window is not None:
        scores = where((gap < window) & (gap > -window), scores, -math.inf)
    peak = _steps.largest(scores)
    powers = decayed(scores - where(peak == -math.inf, 0, peak))
    total = parts.summed(powers)
    weights = powers if dropout_p is None else dropout(powers, dropout_p)
    weights = weights if kept is None else where(kept, weights, 0)
    return (weights @ v) * (1 / where(total == 0, 1, total))


@front_of(_scaled_dot_product_attention)
def scaled_dot_product_attention(
    query: Any,
    key: Any,
    value: Any,
    attn_mask: Any = None,
    dropout_p: Any = 0.0,
    is_causal: bool = False,
    *,
    scale: Any = None,
    enable_gqa: bool = False,
    window: Any = None,
    softcap: Any = None,
) -> Any:
    """softmax(query @ key.mT * scale + attn_mask) @ value, with no scores in memory.

    With `window` w, query i sees key j only if |i - j| < w. `softcap` c turns a scaled score s
    into c*tanh(s/c), before the mask is added. A query that sees no key gives 0.
    """
    given = {"query": query, "key": key, "value": value}
    q, k, v = (tuple(_fronts.checked(_NAME, *item).shape) for item in given.items())
    if min(map(len, (q, k, v))) < 2 + bool(enable_gqa) or q[-1] != k[-1] or k[-2] != v[-2]:
        raise ShapeError(
            f"{_NAME}: shapes {q}, {k} and {v} must end in (queries, width), (keys, width) and "
            "(keys, any width)"
        )
    if enable_gqa and any(
        heads == 0 or q[-3] // heads * heads != q[-3] for heads in (k[-3], v[-3])
    ):
        raise ShapeError(
            f"{_NAME}: the {k[-3]} and {v[-3]} heads of key and value must divide the "
            f"query's {q[-3]}"
        )
    if attn_mask is not None:
        dtype = _fronts.checked(_NAME, "attn_mask", attn_mask).dtype
        if dtype is not torch.bool and not dtype.is_floating_point:
            raise refuse(f"attn_mask of {_NAME}", dtype, "give bools or floats")
    if isinstance(dropout_p, int | float) and not 0 <= dropout_p <= 1:
        raise ValueError(f"{_NAME}: dropout_p must be from 0 to 1, not {dropout_p}")
    if isinstance(window, bool | float) or (isinstance(window, int) and window < 1):
        raise ValueError(f"{_NAME}: window must be a positive int, or None, not {window}")
    if isinstance(softcap, int | float) and not 0 < softcap < math.inf:
        raise ValueError(f"{_NAME}: softcap must be positive and finite, or None, not {softcap}")
    chance = None if isinstance(dropout_p, int | float) and dropout_p == 0 else dropout_p
    options = (chance, bool(is_causal), scale, bool(enable_gqa), window, softcap)
    return _scaled_dot_product_attention(query, key, value, attn_mask, *options)
