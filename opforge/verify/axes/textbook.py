"""The built-ins that are an `OpSpec`, in the simplest of torch's ops.

Torch derives their gradients, and their steps give the error bound. Their values are checked
against `references/layers.py`.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F
from torch.overrides import TorchFunctionMode

from ..rows import draws, references


def _each_channel(values: Any, x: Any) -> Any:
    return None if values is None else values.reshape(len(values), *[1] * (x.dim() - 2))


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
    if training:
        dims = [0, *range(2, input.dim())]
        centred = references.centred(input, dims)
        variance = (centred * centred).mean(dims, True)
    else:
        centred = input - _each_channel(running_mean, input).detach()
        variance = _each_channel(running_var, input).detach()
    y = centred / (variance + eps).sqrt()
    y = references.affine(y, _each_channel(weight, input), _each_channel(bias, input))
    return references.like(y, input)


def running_statistics(
    input: Any, running_mean: Any, running_var: Any, momentum: Any = 0.1, **others: Any
) -> tuple[Any, Any]:
    """What `batch_norm` leaves in them, in training."""
    x, dims = input.detach(), [0, *range(2, input.dim())]
    pairs = (running_mean, x.mean(dims)), (running_var, references.var(x, dims))
    mean, variance = (references.like(old + momentum * (new - old), old) for old, new in pairs)
    return mean, variance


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
    if enable_gqa:
        key, value = (x.repeat_interleave(query.shape[-3] // x.shape[-3], -3) for x in (key, value))
    scores = query @ key.mT * (1 / math.sqrt(max(query.shape[-1], 1)) if scale is None else scale)
    if softcap is not None:
        scores = softcap * (scores / softcap).tanh()
    seen = torch.ones(scores.shape[-2:], dtype=torch.bool)
    seen = seen.tril() if is_causal else seen
    seen = seen if window is None else seen.tril(window - 1).triu(1 - window)
    if attn_mask is not None and attn_mask.dtype is torch.bool:
        seen = seen & attn_mask
    elif attn_mask is not None:
        seen, scores = seen & (attn_mask != -math.inf), references.like(scores + attn_mask, query)
    sees_any = seen.any(-1, keepdim=True)
    weights = torch.where(sees_any, torch.where(seen, scores, -math.inf), 0).softmax(-1) * sees_any
    return draws.dropout(weights, dropout_p, bool(dropout_p)) @ value


def causal_conv1d(x: Any, weight: Any, bias: Any = None, activation: Any = None) -> Any:
    padded, steps = F.pad(x, (weight.shape[1] - 1, 0)), x.shape[2]
    y = sum(padded[..., k : k + steps] * weight[:, k, None] for k in range(weight.shape[1]))
    y = references.affine(y, None, _each_channel(bias, x))
    return references.like(y if activation is None else F.silu(y), x)


def selective_scan(u: Any, delta: Any, A: Any, B: Any, C: Any, D: Any = None, z: Any = None) -> Any:
    decay = (delta[:, :, None] * A[:, :, None]).exp()
    y = (references.scan(decay, (delta * u)[:, :, None] * B[:, None]) * C[:, None]).sum(2)
    y = y if D is None else y + u * D[:, None]
    return references.like(y if z is None else y * F.silu(z), u)


def linear_cross_entropy(
    input: Any,
    linear_weight: Any,
    target: Any,
    *,
    linear_bias: Any = None,
    ignore_index: int | None = None,
    options: Any = None,
    **others: Any,
) -> Any:
    logits = references.affine(input @ linear_weight.T, None, linear_bias)
    ignored = -100 if ignore_index is None else ignore_index
    return references.cross_entropy(logits, target, ignore_index=ignored, **others)


_ALL = batch_norm, scaled_dot_product_attention, causal_conv1d, selective_scan, linear_cross_entropy
TEXTBOOK: dict[str, Callable[..., Any]] = {f.__name__: f for f in _ALL}


def _pad(input: Any, pad: Any, mode: str = "constant", value: Any = None) -> Any:
    if mode != "circular":
        return F.pad(input, pad, mode, value)
    for k, (before, after) in enumerate(zip(pad[::2], pad[1::2], strict=True)):
        dim = input.dim() - 1 - k
        first, end = max(-before, 0), input.shape[dim] + min(after, 0)
        around = torch.arange(-max(before, 0), end - first + max(after, 0)) % (end - first)
        input = input.index_select(dim, first + around)
    return input


class InPlaceOfTorch(TorchFunctionMode):
    """Plain code for those of torch's functions whose own steps cannot be followed twice back."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        plain: dict[Any, Callable[..., Any]] = {
            F.scaled_dot_product_attention: scaled_dot_product_attention,
            F.group_norm: references.group_norm,
            F.pad: _pad,
        }
        return plain.get(func, func)(*args, **kwargs or {})
