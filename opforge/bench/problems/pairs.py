"""Attention, and other formulas over all pairs, with the kernels that torch has for them."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ...ops.axes.attention import scaled_dot_product_attention
from ...spec.define import op
from .cases import NotApplicableError
from .terms import Function, unseen
from .workloads import Source, Workload

_CHANCE = 0.1
_CAP = 30.0
_WINDOW = 256

Kernel = Callable[..., Function]


def _gaps(q: Tensor, k: Tensor) -> Tensor:
    device = q.device
    return torch.arange(q.shape[-2], device=device)[:, None] - torch.arange(
        k.shape[-2], device=device
    )


def _scores(q: Tensor, k: Tensor) -> Tensor:
    return q @ k.mT * q.shape[-1] ** -0.5


def _causal(scores: Tensor, q: Tensor, k: Tensor) -> Tensor:
    return scores.masked_fill(_gaps(q, k) < 0, -math.inf).softmax(-1)


def attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return _scores(q, k).softmax(-1) @ v


def causal_attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return _causal(_scores(q, k), q, k) @ v


def dropout_attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return F.dropout(_causal(_scores(q, k), q, k), _CHANCE) @ v


def softcap_attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return _causal(_CAP * (_scores(q, k) / _CAP).tanh(), q, k) @ v


def bias_attention(q: Tensor, k: Tensor, v: Tensor, bias: Tensor) -> Tensor:
    return _causal(_scores(q, k) + bias, q, k) @ v


def window_attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    gap = _gaps(q, k)
    return _scores(q, k).masked_fill((gap < 0) | (gap >= _WINDOW), -math.inf).softmax(-1) @ v


def sigmoid_attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return _scores(q, k).sigmoid() @ v


def relu_attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return _scores(q, k).relu().square().tril() @ v


def retention(q: Tensor, k: Tensor, v: Tensor, rate: Tensor) -> Tensor:
    decay = (-rate[:, None, None] * _gaps(q, k).clamp(min=0)).exp()
    return (_scores(q, k) * decay).tril() @ v


def kernel_sum(x: Tensor, y: Tensor, weights: Tensor) -> Tensor:
    squares = x.square().sum(-1)[:, None] + y.square().sum(-1) - 2 * x @ y.mT
    return (squares * (-0.5 / x.shape[-1])).exp() @ weights


def contrastive(a: Tensor, b: Tensor) -> Tensor:
    scores, matched = _scores(a, b), (a * b).sum(-1) * a.shape[-1] ** -0.5
    return (scores.logsumexp(0) + scores.logsumexp(1) - 2 * matched).mean()


def distillation(x: Tensor, head: Tensor, y: Tensor, other: Tensor) -> Tensor:
    student, teacher = _scores(x, head).log_softmax(-1), _scores(y, other).log_softmax(-1)
    return (teacher.exp() * (teacher - student)).sum(-1).mean()


def _penalty(attend: Function) -> Function:
    def penalty(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
        (slope,) = torch.autograd.grad(attend(q, k, v).square().sum(), q, create_graph=True)
        return slope.square().sum()

    return penalty


def _compiled_penalty(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    """A compiled graph has no second derivative, but it can hold the first."""
    return torch.func.grad(lambda q: causal_attention(q, k, v).square().sum())(q).square().sum()


def _fused(**options: Any) -> Kernel:
    return lambda *tensors: functools.partial(F.scaled_dot_product_attention, **options)


def _fused_window(q: Tensor, k: Tensor, v: Tensor) -> Function:
    gap = _gaps(q, k)
    return functools.partial(F.scaled_dot_product_attention, attn_mask=(gap >= 0) & (gap < _WINDOW))


def _fused_bias(q: Tensor, k: Tensor, v: Tensor, bias: Tensor) -> Function:
    hidden = _gaps(q, k) < 0
    return lambda q, k, v, bias: F.scaled_dot_product_attention(
        q, k, v, bias.masked_fill(hidden, -math.inf)
    )


def _flex(seen: Function | None = None, score: Function | None = None) -> Kernel:
    """`score` is given the further tensors, and then FlexAttention's arguments."""

    def kernel(q: Tensor, k: Tensor, *others: Tensor) -> Function:
        from torch.nn.attention.flex_attention import create_block_mask, flex_attention

        if q.requires_grad and q.device.type == "cpu":
            raise NotApplicableError("it has no backward on a CPU")
        blocks = seen and create_block_mask(seen, None, None, q.shape[-2], k.shape[-2], q.device)

        def attend(q: Tensor, k: Tensor, v: Tensor, *rest: Tensor) -> Any:
            changed = score and (lambda s, b, h, i, j: score(*rest, s, b, h, i, j))
            return flex_attention(q, k, v, changed, blocks)

        return torch.compile(unseen(attend), fullgraph=True, dynamic=False)

    return kernel


def _is_past(batch: Tensor, head: Tensor, i: Tensor, j: Tensor) -> Tensor:
    return i >= j


def _alike(count: int) -> Callable[[Source], list[Tensor]]:
    return lambda new: [new.main() for _ in range(count)]


_QKV = _alike(3)
_is_causal = functools.partial(scaled_dot_product_attention, is_causal=True)
_UNMASKED = {"fused": _fused(), "flex": _flex()}
_CAUSAL = {"fused": _fused(is_causal=True), "flex": _flex(_is_past)}


def _own(formula: Function, make: Any = _QKV, **kernels: Kernel) -> Workload:
    return Workload(op(formula), formula, make, kernels=kernels)


PAIRS = {
    "attention": Workload(scaled_dot_product_attention, attention, _QKV, kernels=_UNMASKED),
    "causal_attention": Workload(_is_causal, causal_attention, _QKV, kernels=_CAUSAL),
    "own_causal_attention": _own(causal_attention, **_CAUSAL),
    "one_query": Workload(
        scaled_dot_product_attention,
        attention,
        lambda new: [new.floats(*new.shape[:2], 1, new.shape[3]), new.main(), new.main()],
        kernels=_UNMASKED,
    ),
    "dropout_attention": _own(dropout_attention, fused=_fused(is_causal=True, dropout_p=_CHANCE)),
    "softcap_attention": _own(
        softcap_attention, flex=_flex(_is_past, lambda s, b, h, i, j: _CAP * (s / _CAP).tanh())
    ),
    "bias_attention": _own(
        bias_attention,
        lambda new: [*_QKV(new), new.floats(*new.shape[1:3], new.shape[2])],
        fused=_fused_bias,
        flex=_flex(_is_past, lambda bias, s, b, h, i, j: s + bias[h, i, j]),
    ),
    "gradient_penalty": Workload(
        _penalty(op(causal_attention)), _penalty(causal_attention), _QKV, _compiled_penalty
    ),
    "window_attention": _own(
        window_attention,
        fused=_fused_window,
        flex=_flex(lambda b, h, i, j: (i >= j) & (i - j < _WINDOW)),
    ),
    "sigmoid_attention": _own(sigmoid_attention),
    "relu_attention": _own(relu_attention),
    "retention": _own(
        retention, lambda new: [*_QKV(new), new.floats(new.shape[1], bounds=(0.001, 0.02))]
    ),
    "kernel_sum": _own(kernel_sum),
    "contrastive": _own(contrastive, _alike(2)),
    "distillation": _own(
        distillation,
        lambda new: [
            x for _ in range(2) for x in (new.floats(new.shape[0] // 8, new.shape[1]), new.main())
        ],
    ),
}
