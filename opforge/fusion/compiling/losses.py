"""Cross-entropy as work on rows, so that the log-probabilities are neither stored nor saved."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from typing import Any

import torch
from torch import fx

from . import torch_private
from .nodes import Before, replace, size_of, value_of
from .views import RESHAPES

_ops = torch.ops.aten
_FORWARD, BACKWARD = _ops.nll_loss_forward.default, _ops.nll_loss_backward.default
NONE, MEAN = 0, 1


def cross_entropies(graph: fx.Graph) -> Iterator[tuple[Any, Any]]:
    """The nodes of the log-probabilities and of the loss."""
    for loss in graph.find_nodes(op="call_function", target=_FORWARD):
        logs = loss.args[0]
        if logs.target is _ops._log_softmax.default and _stands_alone(logs, loss):
            yield logs, loss


def split_cross_entropy(graph: fx.Graph) -> None:
    for logs, loss in cross_entropies(graph):
        _Loss(logs, loss).rewrite()


def _stands_alone(logs: Any, loss: Any) -> bool:
    """Whether only this loss and its gradient read the log-probabilities."""
    x, (_, target, weight, *_) = value_of(logs.args[0]), loss.args
    if x.dim() != 2 or logs.args[1] % 2 != 1 or weight is not None or not size_of(logs):
        return False
    if x.dtype not in (torch.float32, torch.float64) or value_of(target).dtype is not torch.int64:
        return False
    others = [user for user in logs.users if user is not loss]
    if not others:
        return True
    first, *rest = sorted(others, key=lambda user: user.target is not BACKWARD)
    return (
        first.target is BACKWARD
        and [user.target for user in rest] == [_ops._log_softmax_backward_data.default]
        and list(first.users) == rest
    )


def _before_widening(x: Any, add: Before) -> fx.Node:
    """The logits as they are stored, where they were only cast up for the loss."""
    cast = x.args[0] if x.target in RESHAPES else x
    if cast.target is not _ops._to_copy.default:
        return x
    narrow, wide = value_of(cast.args[0]), value_of(cast)
    if narrow.dtype not in (torch.float16, torch.bfloat16) or narrow.device != wide.device:
        return x
    if not (narrow.is_contiguous() and wide.is_contiguous()):
        return x
    return cast.args[0] if cast is x else add(x.target, cast.args[0], x.args[1])


class _Loss:
    def __init__(self, logs: Any, loss: Any) -> None:
        self.logs, self.loss, self.dtype = logs, loss, value_of(logs).dtype
        _, self.target, _, self.reduction, self.ignored = loss.args

    def rewrite(self) -> None:
        backward = [user for user in self.logs.users if user.target is BACKWARD]
        results = self.forward(Before(self.loss))
        for first in backward:
            (last,) = first.users
            replace(last, self.backward(Before(last), first.args[0]))
        for user in list(self.loss.users):
            replace(user, results[user.args[1]])

    def forward(self, add: Before) -> list[fx.Node]:
        self.stored = x = _before_widening(self.logs.args[0], add)
        # Torch's own op still picks the targets' logits, and so checks the targets.
        both = add(_FORWARD, x, self.target, None, NONE, self.ignored)
        picked = add(_ops.unsqueeze.default, add(operator.getitem, both, 0), 1)
        if value_of(x).dtype is not self.dtype:
            x = add(_ops._to_copy.default, x, dtype=self.dtype)
        self.peak = add(_ops.amax.default, x, [1], True)
        powers = add(_ops.exp.default, add(_ops.sub.Tensor, x, self.peak))
        self.rest = add(_ops.log.default, add(_ops.sum.dim_IntList, powers, [1], True))
        each = add(_ops.add.Tensor, add(_ops.add.Tensor, self.peak, picked), self.rest)
        self.skipped = add(
            _ops.eq.Scalar, add(_ops.unsqueeze.default, self.target, 1), self.ignored
        )
        each = add(_ops.masked_fill.Scalar, each, self.skipped, 0)
        counted = add(_ops.ne.Scalar, self.target, self.ignored)
        self.count = add(_ops.sum.default, counted, dtype=self.dtype)
        if self.reduction == NONE:
            return [add(_ops.sum.dim_IntList, each, [1]), self.count]
        total = add(_ops.sum.default, each)
        return [
            add(_ops.div.Tensor, total, self.count) if self.reduction == MEAN else total,
            self.count,
        ]

    def backward(self, add: Before, grad: Any) -> fx.Node:
        torch_private.keep_in_backward(add.node)
        if self.reduction == MEAN:
            grad = add(_ops.div.Tensor, grad, self.count)
        elif self.reduction == NONE:
            grad = add(_ops.unsqueeze.default, grad, 1)
        x, device = self.stored, value_of(grad).device
        zero = add(_ops.scalar_tensor.default, 0, dtype=self.dtype, device=device)
        share = add(_ops.where.self, self.skipped, zero, grad)
        # Written otherwise than in forward, or torch would take it from there.
        below = add(_ops.add.Tensor, x, add(_ops.neg.default, self.peak))
        logs = add(_ops.sub.Tensor, below, self.rest)
        places = add(_ops.arange.default, add.size(x, 1), dtype=torch.int32, device=device)
        target = add(_ops.unsqueeze.default, self.target, 1)
        hit = add(_ops.eq.Tensor, places, add(_ops._to_copy.default, target, dtype=torch.int32))
        spread = add(_ops.mul.Tensor, add(_ops.exp.default, logs), share)
        found = add(_ops.sub.Tensor, spread, add(_ops.where.self, hit, share, zero))
        return add.laying_out(value_of(add.node), _ops.clone.default, found)
