"""What a torch user writes for each built-in along dimensions. The arguments are ours."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from . import scans
from .cases import NotApplicableError


def _rope(x: Tensor, cos: Tensor, sin: Tensor, interleaved: bool = False) -> Tensor:
    if interleaved:
        turned = torch.stack((-x[..., 1::2], x[..., ::2]), -1).flatten(-2)
    else:
        first, second = x.chunk(2, -1)
        turned = torch.cat((-second, first), -1)
    return x * cos + turned * sin


def _add_rms_norm(x: Tensor, residual: Tensor, weight: Any = None, eps: Any = None) -> Any:
    total = x + residual
    return F.rms_norm(total, total.shape[-1:], weight, eps), total


def _cross_entropy(
    input: Tensor, target: Tensor, *args: Any, softcap: Any = None, **kwargs: Any
) -> Tensor:
    if kwargs.pop("z_loss", 0):
        raise NotApplicableError("torch's cross_entropy has no z_loss")
    logits = input if softcap is None else softcap * torch.tanh(input / softcap)
    return F.cross_entropy(logits, target, *args, **kwargs)


def _attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Any = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    window: Any = None,
    softcap: Any = None,
    **options: Any,
) -> Tensor:
    if window is None and softcap is None:
        given = (query, key, value, attn_mask, dropout_p, is_causal)
        return F.scaled_dot_product_attention(*given, **options)
    queries, keys = (torch.arange(x.shape[-2], device=x.device) for x in (query, key))
    gap, reach = queries[:, None] - keys, window or math.inf
    seen = (gap < reach) & (gap >= 0 if is_causal else gap > -reach)
    if attn_mask is not None and attn_mask.dtype is torch.bool:
        seen, attn_mask = seen & attn_mask, None
    mask = torch.where(seen, 0 if attn_mask is None else attn_mask, -math.inf).to(query.dtype)
    if softcap is None:
        return F.scaled_dot_product_attention(query, key, value, mask, dropout_p, **options)
    if options.get("enable_gqa"):
        heads = query.shape[-3]
        key, value = (x.repeat_interleave(heads // x.shape[-3], -3) for x in (key, value))
    scale = query.shape[-1] ** -0.5 if options.get("scale") is None else options["scale"]
    scores = softcap * (query @ key.mT * (scale / softcap)).tanh()
    return F.dropout((scores + mask).softmax(-1), dropout_p) @ value


def causal_conv1d(x: Tensor, weight: Tensor, bias: Any = None, activation: Any = None) -> Tensor:
    channels, width = weight.shape
    y = F.conv1d(x, weight[:, None], bias, padding=width - 1, groups=channels)[..., : x.shape[2]]
    return y if activation is None else F.silu(y)


def selective_scan_by(way: scans.Way) -> Callable[..., Tensor]:
    scan = scans.scan_by(way)

    def selective_scan(
        u: Tensor, delta: Tensor, A: Tensor, B: Tensor, C: Tensor, D: Any = None, z: Any = None
    ) -> Tensor:
        decays = (delta[:, :, None] * A[..., None]).exp()
        y = (scan(decays, (delta * u)[:, :, None] * B[:, None]) * C[:, None]).sum(2)
        y = y if D is None else y + D[:, None] * u
        return y if z is None else y * F.silu(z)

    return selective_scan


_WRITTEN: dict[str, Callable[..., Any]] = {
    "rope": _rope,
    "add_rms_norm": _add_rms_norm,
    "cross_entropy": _cross_entropy,
    "scaled_dot_product_attention": _attention,
    "causal_conv1d": causal_conv1d,
    "selective_scan": selective_scan_by(scans.pairwise),
    "scan": scans.scan_by(scans.pairwise),
}


def row_idiom(name: str) -> Callable[..., Any]:
    module = torch if "softmax" in name or not hasattr(F, name) else F
    if name not in _WRITTEN and not hasattr(module, name):
        raise NotApplicableError(f"torch has no {name}")
    return _WRITTEN.get(name) or getattr(module, name)
