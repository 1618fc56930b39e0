"""What a torch user writes for each built-in that works along a row. The arguments are ours."""

from __future__ import annotations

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


_WRITTEN: dict[str, Callable[..., Any]] = {
    "rope": _rope,
    "add_rms_norm": _add_rms_norm,
    "cross_entropy": _cross_entropy,
    "scan": scans.scan_by(scans.pairwise),
}


def row_idiom(name: str) -> Callable[..., Any]:
    module = torch if "softmax" in name or not hasattr(F, name) else F
    if name not in _WRITTEN and not hasattr(module, name):
        raise NotApplicableError(f"torch has no {name}")
    return _WRITTEN.get(name) or getattr(module, name)
