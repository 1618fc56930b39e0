"""The built-ins that are an `OpSpec`, by their definitions: a channel, query or step at a time.

Each takes the built-in's arguments, with a wide NumPy array for each tensor.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from .random import Draws


def _silu(x: Any) -> Any:
    return x / (1 + np.exp(-x))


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
    """In training, running statistics that are given come back too, as they must be left."""
    y, means, variances = np.empty_like(input), [], []
    for c in range(input.shape[1]):
        x = input[:, c]
        mean = x.sum() / x.size if training else running_mean[c]
        squares = np.square(x - mean).sum()
        y[:, c] = (x - mean) / np.sqrt((squares / x.size if training else running_var[c]) + eps)
        y[:, c] = y[:, c] * (1 if weight is None else weight[c]) + (0 if bias is None else bias[c])
        means.append(mean)
        variances.append(squares / (x.size - 1))
    if running_mean is None or not training or not input.size:
        return y
    pairs = (running_mean, means), (running_var, variances)
    return y, *((1 - momentum) * old + momentum * np.array(new) for old, new in pairs)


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
    draws: Draws,
) -> Any:
    if enable_gqa:
        heads = np.arange(query.shape[-3])
        key, value = (x[..., heads * x.shape[-3] // len(heads), :, :] for x in (key, value))
    (queries, width), keys = query.shape[-2:], key.shape[-2]
    shape = (*np.broadcast_shapes(query.shape[:-2], key.shape[:-2]), queries, keys)
    mask = np.broadcast_to(True if attn_mask is None else attn_mask, shape)
    kept = draws.kept(shape, dropout_p) * (0 if dropout_p == 1 else 1 / (1 - dropout_p))
    scale = 1 / np.sqrt(query.dtype.type(max(width, 1))) if scale is None else scale
    batch = np.broadcast_shapes(shape[:-2], value.shape[:-2])
    y, j = np.zeros((*batch, queries, value.shape[-1]), query.dtype), np.arange(keys)
    for i in range(queries):
        scores = (key * query[..., i, None, :]).sum(-1) * scale
        scores = scores if softcap is None else softcap * np.tanh(scores / softcap)
        own = mask[..., i, :]
        scores = np.where(own, scores, -np.inf) if own.dtype == bool else scores + own
        if is_causal:
            scores[..., j > i] = -np.inf
        if window is not None:
            scores[..., abs(i - j) >= window] = -np.inf
        powers = np.exp(scores - scores.max(-1, keepdims=True, initial=-np.inf))
        weights = np.where(scores == -np.inf, 0, powers / powers.sum(-1, keepdims=True))
        y[..., i, :] = ((weights * kept[..., i, :])[..., None] * value).sum(-2)
    return y


def causal_conv1d(x: Any, weight: Any, bias: Any = None, activation: Any = None) -> Any:
    y = np.zeros_like(x)
    for t in range(x.shape[2]):
        for back in range(min(weight.shape[1], t + 1)):
            y[:, :, t] += weight[:, -1 - back] * x[:, :, t - back]
    y = y if bias is None else y + bias[:, None]
    return y if activation is None else _silu(y)


def selective_scan(u: Any, delta: Any, A: Any, B: Any, C: Any, D: Any = None, z: Any = None) -> Any:
    y, h = np.zeros_like(u), np.zeros((len(u), *A.shape), u.dtype)
    for t in range(u.shape[2]):
        step = delta[:, :, t, None]
        h = np.exp(step * A) * h + step * u[:, :, t, None] * B[:, None, :, t]
        y[:, :, t] = (h * C[:, None, :, t]).sum(-1) + (0 if D is None else D * u[:, :, t])
    return y if z is None else y * _silu(z)


def linear_cross_entropy(
    input: Any,
    linear_weight: Any,
    target: Any,
    *,
    linear_bias: Any = None,
    weight: Any = None,
    reduction: str = "mean",
    ignore_index: int | None = None,
    label_smoothing: float = 0.0,
    options: Any = None,
    softcap: Any = None,
    z_loss: float = 0.0,
) -> Any:
    weight = np.ones(len(linear_weight), input.dtype) if weight is None else weight
    losses, extras, shares = np.zeros((3, len(input)), input.dtype)
    counted = np.flatnonzero(target != (-100 if ignore_index is None else ignore_index))
    for t in counted:
        logits = (linear_weight * input[t]).sum(-1) + (0 if linear_bias is None else linear_bias)
        logits = logits if softcap is None else softcap * np.tanh(logits / softcap)
        total = np.logaddexp.reduce(logits)
        each, own = weight * (total - logits), int(target[t])
        losses[t] = (1 - label_smoothing) * each[own] + label_smoothing * each.mean()
        extras[t], shares[t] = z_loss * total**2, weight[own]
    if reduction == "mean":
        return np.array(losses.sum() / shares.sum() + extras.sum() / len(counted))
    return losses + extras if reduction == "none" else np.array((losses + extras).sum())


_ALL = batch_norm, scaled_dot_product_attention, causal_conv1d, selective_scan, linear_cross_entropy
LAYERS: dict[str, Callable[..., Any]] = {f.__name__: f for f in _ALL}
