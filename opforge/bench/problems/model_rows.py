"""Formulas along a row that public models hold. None of them was used to tune the kernels."""

from __future__ import annotations

import torch
import torch.nn.functional as F
from torch import Tensor

from ...spec.define import rowwise
from .workloads import Source, Workload

_EPS = 1e-6
_CAP = 50.0


def gemma_norm(x: Tensor, weight: Tensor) -> Tensor:
    """Its weight is kept less 1."""
    wide = x.float()
    unit = wide * (wide.square().mean(-1, keepdim=True) + _EPS).rsqrt()
    return (unit * (weight.float() + 1)).to(x.dtype)


def cohere_norm(x: Tensor, weight: Tensor) -> Tensor:
    centred = x.float() - x.float().mean(-1, keepdim=True)
    unit = centred * (centred.square().mean(-1, keepdim=True) + _EPS).rsqrt()
    return (unit * weight.float()).to(x.dtype)


def gated_norm(x: Tensor, gate: Tensor, weight: Tensor) -> Tensor:
    """Mamba-2's."""
    gated = x * F.silu(gate)
    return gated * (gated.square().mean(-1, keepdim=True) + _EPS).rsqrt() * weight


def capped_softmax(scores: Tensor, mask: Tensor) -> Tensor:
    """Gemma 2's weights of attention."""
    return ((scores / _CAP).tanh() * _CAP + mask).softmax(-1)


def router_z_loss(logits: Tensor) -> Tensor:
    """The Switch Transformer's, for each token."""
    return logits.logsumexp(-1).square()


def dice_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Mask2Former's, for each mask."""
    chances = logits.sigmoid()
    return 1 - (2 * (chances * labels).sum(-1) + 1) / (chances.sum(-1) + labels.sum(-1) + 1)


def _with_weight(new: Source) -> list[Tensor]:
    return [new.main(), new.floats(new.shape[-1])]


def _with_causal_mask(new: Source) -> list[Tensor]:
    scores = new.main()
    return [scores, scores.new_full(scores.shape[-2:], torch.finfo(scores.dtype).min).triu(1)]


MODEL_ROWS = {
    function.__name__: Workload(rowwise(function), function, make, fixed=fixed)
    for function, make, fixed in (
        (gemma_norm, _with_weight, ()),
        (cohere_norm, _with_weight, ()),
        (gated_norm, lambda new: [new.main(), *_with_weight(new)], ()),
        (capped_softmax, _with_causal_mask, (1,)),
        (router_z_loss, lambda new: [new.main()], ()),
        (dice_loss, lambda new: [new.main(), new.main((0, 1)).round()], (1,)),
    )
}
