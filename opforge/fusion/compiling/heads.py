"""An output layer whose logits only the loss reads: `linear_cross_entropy` never holds them all."""

from __future__ import annotations

import operator
import types
from typing import Any

import torch
from torch import fx

from ...ops.axes.heads import linear_cross_entropy
from ...runtime.torch_private import saving_as_it_is
from . import torch_private
from .buffers import PRODUCTS
from .losses import BACKWARD, MEAN, NONE, cross_entropies
from .nodes import Before, replace, shape_of, size_of, value_of
from .views import RESHAPES

_ops = torch.ops.aten
_FEWEST_LOGITS = 1 << 24
_FEWEST_IN_BLOCK = 512
"""Tokens. Each block adds to the weight's whole gradient, which fewer would not pay for."""
_INPUT, _WEIGHT, _BIAS = range(3)


def take_in_blocks(graph: fx.Graph) -> None:
    for logs, loss in cross_entropies(graph):
        layer = logs
        while len((source := layer.args[0]).users) == 1:
            layer = source
            if layer.target not in RESHAPES:
                break
        if layer.target in PRODUCTS and _pays(layer, logs) and loss.args[3] != NONE:
            _Head(layer, logs, loss).rewrite()


def _pays(layer: Any, logs: Any) -> bool:
    """The weight's gradient is held from forward on, so the logits must be the larger."""
    if layer.kwargs or "recompute" in layer.meta or shape_of(layer) != shape_of(logs):
        return False
    *bias, x, weight = layer.args
    if any(value_of(t).layout is not torch.strided for t in layer.args):
        return False
    tokens = torch_private.example_size(value_of(x).shape[0]) or 0
    return (
        all(shape_of(b) == shape_of(layer)[1:] for b in bias)
        and tokens >= 4 * _FEWEST_IN_BLOCK
        and size_of(layer) >= max(_FEWEST_LOGITS, 2 * size_of(weight))
    )


def blockwise(x: Any, weight: Any, bias: Any, target: Any, ignored: int, needs: Any) -> Any:
    """The losses' sum, how many count, and the sum's gradients for input, weight and bias."""
    given: list[Any] = [
        t if t is None else t.detach().requires_grad_(need)
        for t, need in zip((x, weight.T, bias), needs, strict=True)
    ]
    options = types.SimpleNamespace(batch_chunk_size=max(len(x) // 16, _FEWEST_IN_BLOCK))
    # What is saved here is used here, so the hooks of a checkpoint must not see it.
    with torch.enable_grad(), saving_as_it_is():
        total = linear_cross_entropy(
            *given[:2],
            target,
            linear_bias=given[2],
            reduction="sum",
            ignore_index=ignored,
            options=options,
        )
        wanted = [t for t, need in zip(given, needs, strict=True) if need]
        grads = iter(torch.autograd.grad(total, wanted) if wanted else ())
    count = (target != ignored).sum().to(x.dtype)
    return total.detach(), count, *(next(grads) if need else None for need in needs)


def _turned(node: Any) -> tuple[fx.Node, bool]:
    """A matrix, and whether the node is its transpose."""
    if node.target is not _ops.t.default:
        return node, False
    matrix, is_turned = _turned(node.args[0])
    return matrix, not is_turned


class _Head:
    def __init__(self, layer: Any, logs: Any, loss: Any) -> None:
        *bias, self.x, self.weight = layer.args
        self.bias, self.layer, self.loss = next(iter(bias), None), layer, loss
        self.first = next((user for user in logs.users if user.target is BACKWARD), None)

    def gradients(self) -> dict[fx.Node, tuple[int, bool]] | None:
        """What reads the logits' gradient: whose gradient it is, and whether it is transposed."""
        if self.first is None:
            return {}
        (slopes,) = self.first.users
        while [user.target in RESHAPES for user in slopes.users] == [True]:
            (slopes,) = slopes.users
        if shape_of(slopes) != shape_of(self.layer):
            return None
        (x, x_turned), (weight, weight_turned) = _turned(self.x), _turned(self.weight)
        products = {
            ((slopes, False), (weight, not weight_turned)): (_INPUT, False),
            ((slopes, True), (x, x_turned)): (_WEIGHT, False),
            ((x, not x_turned), (slopes, False)): (_WEIGHT, True),
        }
        found, readers = {}, list(slopes.users)
        for node in readers:
            if node.target is _ops.t.default:
                readers += node.users
            elif node.target is _ops.mm.default and tuple(map(_turned, node.args)) in products:
                found[node] = products[tuple(map(_turned, node.args))]  # type: ignore[index]
            elif node.target is _ops.sum.dim_IntList and node.args == (slopes, [0], True):
                found[node] = _BIAS, False
            else:
                return None
        has_bias = self.bias is not None or (_BIAS, False) not in found.values()
        return found if has_bias else None

    def rewrite(self) -> None:
        gradients = self.gradients()
        if gradients is None:
            return
        _, target, _, reduction, ignored = self.loss.args
        needs = [any(k == whose for whose, _ in gradients.values()) for k in range(3)]
        add, x, weight = Before(self.loss), value_of(self.x), value_of(self.weight)
        shapes = [(), (), x.shape, weight.shape[::-1], weight.shape[1:]]
        with add.mode:
            values = tuple(x.new_empty(shape) for shape in shapes)
        given = self.x, self.weight, self.bias, target, ignored, needs
        found = add.giving(values, blockwise, *given)
        total, count, *sums = (
            add.giving(values[k], operator.getitem, found, k) if need else None
            for k, need in enumerate([True, True, *needs])
        )
        results: Any = add(_ops.div.Tensor, total, count) if reduction == MEAN else total, count
        for node, (whose, is_turned) in gradients.items():
            replace(node, self.scaled(node, sums[whose], count, is_turned))
        for user in list(self.loss.users):
            replace(user, results[user.args[1]])

    def scaled(self, node: Any, grad: Any, count: Any, is_turned: bool) -> fx.Node:
        assert self.first is not None
        add, seed = Before(node), self.first.args[0]
        if self.loss.args[3] == MEAN:  # where no token counts, none has a gradient
            seed = add(_ops.div.Tensor, seed, add(_ops.clamp.default, count, 1))
        if is_turned:
            grad = add(_ops.t.default, grad)
        elif value_of(grad).dim() == 1:
            grad = add(_ops.unsqueeze.default, grad, 0)
        return add.laying_out(value_of(node), _ops.mul.Tensor, grad, seed)
