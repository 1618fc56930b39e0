"""The built-ins along a row as a textbook has them, in the simplest of torch's ops.

They run in float64, torch derives their gradients, and their steps give the error bound. So each
is in a form that keeps the digits that its built-in promises to keep.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch

from ...spec.dtypes import compute_dtype, is_inexact


def _dims(x: Any, dim: Any) -> list[int]:
    dims = [dim] if isinstance(dim, int) else list(dim or range(x.dim()))
    return dims if x.dim() else [0]


def _count(x: Any, dims: list[int]) -> int:
    return math.prod(x.shape[d] for d in dims) if x.dim() else 1


def _cast(x: Any, dtype: Any) -> Any:
    return x if dtype is None else x.to(dtype)


def _working(x: Any) -> Any:
    return x if is_inexact(x.dtype) else x.to(torch.get_default_dtype())


def _ordered(x: Any) -> Any:
    return x.byte() if x.dtype is torch.bool else x


def like(y: Any, x: Any) -> Any:
    return y if y.dtype is x.dtype else y.to(x.dtype)


def _given(x: Any) -> Any:
    """x with no gradient and no error, to choose a shift that does not change the result."""
    return getattr(x, "taken_as_exact", x.detach)()


def _logs(x: Any, dims: list[int]) -> tuple[Any, Any]:
    """The largest value, and what logsumexp has beyond it."""
    if not _count(x, dims):
        zero = x.sum(dims, True)
        return zero, zero - math.inf
    peak = _given(x).amax(dims, True)
    peak = peak.masked_fill(~peak.isfinite(), 0)
    below = x - peak
    tops = _given(below) == 0
    small = torch.where(tops, below.expm1(), below.exp()).sum(dims, True)
    return peak, (small + (tops.sum(dims, True) - 1)).log1p()


def _legacy(x: Any, dim: Any) -> list[int]:
    return [int(x.dim() not in (0, 1, 3)) if dim is None else dim]


def softmax(input: Any, dim: Any = None, dtype: Any = None) -> Any:
    x, dims = _cast(input, dtype), _legacy(input, dim)
    powers = (x - _given(x).amax(dims, True)).exp() if x.numel() else x
    return powers / powers.sum(dims, True)


def log_softmax(input: Any, dim: Any = None, dtype: Any = None) -> Any:
    x = _cast(input, dtype)
    peak, rest = _logs(x, _legacy(x, dim))
    is_infinite = (_given(x) == math.inf).sum(_legacy(x, dim), True) > 0
    return ((x - peak) - rest) * torch.where(is_infinite, math.nan, torch.ones_like(peak))


def logsumexp(input: Any, dim: Any, keepdim: bool = False) -> Any:
    dims = _dims(input, dim)
    if input.is_complex():
        peak = _logs(input.real, dims)[0]
        rest = (input - peak).exp().sum(dims, True).log()
    else:
        peak, rest = _logs(_working(input), dims)
    return peak + rest if keepdim else (peak + rest).squeeze(dims)


def centred(x: Any, dims: list[int]) -> Any:
    """Taking the largest off first is all but exact where the mean is large."""
    if x.numel() and not x.is_complex():
        x = x - _given(x).amax(dims, True)
    return x - x.mean(dims, True)


def _squared(x: Any) -> Any:
    return x.real * x.real + x.imag * x.imag if x.is_complex() else x * x


def var(
    input: Any,
    dim: Any = None,
    unbiased: Any = None,
    keepdim: bool = False,
    *,
    correction: Any = None,
) -> Any:
    dims = _dims(input, dim)
    lost = correction if correction is not None else 1 if unbiased is None else int(unbiased)
    return _squared(centred(input, dims)).sum(dims, keepdim) / max(_count(input, dims) - lost, 0)


def _root(x: Any, order: float = 2) -> Any:
    """With a gradient of 0 at 0."""
    safe = torch.where(x == 0, 1, x)
    return torch.where(x == 0, 0, safe.sqrt() if order == 2 else safe ** (1 / order))


def length(x: Any, order: Any, dim: Any, keepdim: bool) -> Any:
    dims, order = _dims(x, dim), 2 if order is None else order
    if abs(order) == math.inf:
        return (torch.amax if order > 0 else torch.amin)(x.abs(), dims, keepdim)
    if order in (0, 1):
        return (x.abs() if order else (x != 0).to(x.dtype.to_real())).sum(dims, keepdim)
    return _root((_squared(x) if order == 2 else x.abs() ** order).sum(dims, keepdim), order)


def normalize(input: Any, p: Any = 2.0, dim: Any = 1, eps: Any = 1e-12) -> Any:
    return input / length(input, p, dim, True).clamp_min(eps)


def affine(y: Any, weight: Any, bias: Any) -> Any:
    y = y if weight is None else y * weight
    return y if bias is None else y + bias


def _trailing(shape: Any) -> list[int]:
    return list(range(-1 if isinstance(shape, int) else -len(shape), 0))


def rms_norm(input: Any, normalized_shape: Any, weight: Any = None, eps: Any = None) -> Any:
    eps = torch.finfo(compute_dtype(input.dtype)).eps if eps is None else eps
    square = (input * input).mean(_trailing(normalized_shape), True)
    return like(affine(input / (square + eps).sqrt(), weight, None), input)


def layer_norm(
    input: Any, normalized_shape: Any, weight: Any = None, bias: Any = None, eps: Any = 1e-5
) -> Any:
    y = rms_norm(centred(input, _trailing(normalized_shape)), normalized_shape, None, eps)
    return like(affine(y, weight, bias), input)


def group_norm(
    input: Any, num_groups: int, weight: Any = None, bias: Any = None, eps: Any = 1e-5
) -> Any:
    rows = input.reshape(len(input), num_groups, math.prod(input.shape[1:]) // num_groups)
    y = layer_norm(rows, 1, eps=eps).reshape(input.shape)
    each = (t if t is None else t.reshape(len(t), *[1] * (y.dim() - 2)) for t in (weight, bias))
    return like(affine(y, *each), input)


def add_rms_norm(x: Any, residual: Any, weight: Any = None, eps: Any = None) -> Any:
    total = (x + residual).to(torch.result_type(x, residual))
    return like(rms_norm(total, 1, weight, eps), x), total


def cross_entropy(
    input: Any,
    target: Any,
    weight: Any = None,
    size_average: None = None,
    ignore_index: int = -100,
    reduce: None = None,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
    *,
    softcap: Any = None,
    z_loss: float = 0.0,
) -> Any:
    dim = min(input.dim() - 1, 1)
    x = input if softcap is None else softcap * (input / softcap).tanh()
    x, classes = x.movedim(dim, -1), input.shape[dim]
    weights = x.new_ones(classes) if weight is None else weight
    if target.is_floating_point():
        chances, counted = target.movedim(dim, -1), torch.ones_like(x.sum(-1), dtype=torch.bool)
        share = counted
    else:
        counted = target != ignore_index
        x = torch.where(counted[..., None], x, 0)
        chances = (torch.arange(classes) == target[..., None]).to(x.dtype)
        share = (chances * weights).sum(-1)
    if label_smoothing:
        chances = chances * (1 - label_smoothing) + label_smoothing / max(classes, 1)
    logs = log_softmax(x, -1)
    logs = torch.where((chances == 0) & (logs == -math.inf), 0, logs)
    losses = -(chances * weights * logs).sum(-1)
    losses = torch.where(counted, losses, 0)
    if reduction != "none":
        losses = losses.sum() / share.sum() if reduction == "mean" else losses.sum()
    if z_loss:
        extra = torch.where(counted, z_loss * logsumexp(x, -1).square(), 0)
        if reduction != "none":
            extra = extra.sum() / counted.sum() if reduction == "mean" else extra.sum()
        losses = losses + extra
    return losses if target.dtype is torch.float64 else like(losses, input)


def rope(x: Any, cos: Any, sin: Any, interleaved: bool = False) -> Any:
    pairs = x.reshape(*x.shape[:-1], *((x.shape[-1] // 2, 2)[:: 1 if interleaved else -1]))
    a, b = pairs.unbind(-1 if interleaved else -2)
    turned = torch.stack((-b, a), -1 if interleaved else -2).reshape(x.shape)
    return like(x * cos + turned * sin, x)


def scan(a: Any, b: Any, dim: int = -1, reverse: bool = False) -> Any:
    """Each round doubles the number of steps that every position has taken in."""
    dtype = torch.result_type(a, b)
    a, b = torch.broadcast_tensors(
        a + torch.zeros_like(b, dtype=dtype), b.to(dtype) if b.dtype is not dtype else b
    )
    a, b = (t.movedim(dim, -1).flip(-1) if reverse else t.movedim(dim, -1) for t in (a, b))
    for reach in (2**k for k in range(max(b.shape[-1] - 1, 0).bit_length())):
        b = torch.cat((b[..., :reach], a[..., reach:] * b[..., :-reach] + b[..., reach:]), -1)
        a = torch.cat((a[..., :reach], a[..., reach:] * a[..., :-reach]), -1)
    return (b.flip(-1) if reverse else b).movedim(-1, dim) * 1


ROW_REFERENCES: dict[str, Callable[..., Any]] = {
    **{f.__name__: f for f in (softmax, log_softmax, logsumexp, var, normalize, cross_entropy)},
    **{f.__name__: f for f in (rms_norm, layer_norm, group_norm, add_rms_norm, rope, scan)},
    **{name: getattr(torch, name) for name in ("amax", "amin", "cumsum")},
    "argmax": lambda input, *args, **kwargs: _ordered(input).argmax(*args, **kwargs),
    "argmin": lambda input, *args, **kwargs: _ordered(input).argmin(*args, **kwargs),
    "std": lambda *args, **kwargs: _root(var(*args, **kwargs)),
}
