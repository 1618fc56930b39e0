"""Batch norm in training as sums and pointwise steps, which then join their neighbours.

Each pass reads the activations twice: once for two sums a channel, and once for its result.
"""

from __future__ import annotations

import functools
import operator
from typing import Any

import torch
from torch import fx

from . import torch_private
from .nodes import Before, is_dense, shape_key, shape_of, size_of, value_of

_ops = torch.ops.aten
_add, _sub, _mul, _div = _ops.add.Tensor, _ops.sub.Tensor, _ops.mul.Tensor, _ops.div.Tensor
_FEWEST = 1 << 18
"""Elements. For fewer, the further calls cost more than the passes save."""


def split(graph: fx.Graph) -> None:
    for node in list(graph.nodes):
        if node.target is _ops._native_batch_norm_legit_functional.default:
            x, weight, bias, *running, is_training, momentum, eps = node.args
            if is_training and _pays(node, x, weight, bias, *running):
                _Norm(node, x).forward(weight, bias, eps, running, momentum)
        elif node.target is _ops._native_batch_norm_legit.no_stats:
            x, weight, bias, is_training, momentum, eps = node.args
            if is_training and _pays(node, x, weight, bias):
                _Norm(node, x).forward(weight, bias, eps, [], momentum)
        elif node.target is _ops.native_batch_norm_backward.default:
            grad, x, weight, _, _, mean, inverse, is_training, *_ = node.args
            if is_training and _pays(node, x, grad, weight, mean, inverse):
                _Norm(node, x).backward(grad, weight, mean, inverse)


def _pays(node: fx.Node, x: fx.Node, *others: fx.Node | None) -> bool:
    given = [value_of(t) for t in (x, *others) if t is not None]
    return (
        all(t.is_cpu and t.dtype is torch.float32 for t in given)
        and size_of(x) >= _FEWEST
        and shape_of(x)[1] != 1
        and is_dense(given[0])
        and all(user.target is operator.getitem for user in node.users)
    )


class _Norm:
    def __init__(self, node: fx.Node, x: fx.Node) -> None:
        self.node, self.x, self.add, rank = node, x, Before(node), value_of(x).dim()
        self.dims, self.by_channel = [0, *range(2, rank)], [-1] + [1] * (rank - 2)
        sizes = [self.add.size(x, d) for d in self.dims]
        self.count = functools.reduce(functools.partial(self.number, operator.mul), sizes)

    def number(self, function: Any, *given: Any) -> Any:
        is_known = not any(isinstance(n, fx.Node) for n in given)
        return function(*given) if is_known else self.add(function, *given)

    def total(self, terms: fx.Node) -> fx.Node:
        return self.add(_ops.sum.dim_IntList, terms, self.dims)

    def spread(self, values: fx.Node) -> fx.Node:
        return self.add(_ops.view.default, values, self.by_channel)

    def cast(self, x: fx.Node, dtype: torch.dtype) -> fx.Node:
        return self.add(_ops._to_copy.default, x, dtype=dtype)

    def forward(self, weight: Any, bias: Any, eps: Any, running: list[Any], momentum: Any) -> None:
        """The sums are in float64, and about a channel's first value, so nothing cancels."""
        add, first = self.add, self.x
        for d in reversed(self.dims):
            first = add(_ops.select.int, first, d, 0)
        first = self.cast(add(_ops.nan_to_num.default, first, 0.0, 0.0, 0.0), torch.float64)
        gaps = add(_sub, self.cast(self.x, torch.float64), self.spread(first))
        total, squares = self.total(gaps), self.total(add(_mul, gaps, gaps))
        offset = add(_div, total, self.count)
        squares = add(_sub, squares, add(_mul, total, offset))
        mean = self.cast(add(_add, first, offset), torch.float32)
        variance = add(_add, add(_div, squares, self.count), eps)
        inverse = self.cast(add(_ops.rsqrt.default, variance), torch.float32)
        factor = inverse if weight is None else add(_mul, inverse, weight)
        y = add(_mul, add(_sub, self.x, self.spread(mean)), self.spread(factor))
        y = y if bias is None else add(_add, y, self.spread(bias))
        unbiased = add(_div, squares, self.number(operator.sub, self.count, 1))
        rest = self.number(operator.sub, 1, momentum)
        moved = [
            add(_add, add(_mul, self.cast(new, torch.float32), momentum), add(_mul, old, rest))
            for old, new in zip(running, (mean, unbiased), strict=False)
        ]
        self.give(y, mean, inverse, *moved)

    def backward(self, grad: Any, weight: Any, mean: Any, inverse: Any) -> None:
        add = self.add
        torch_private.keep_in_backward(self.node)
        # Written otherwise than in forward, or torch would take it from there.
        centred = add(_add, self.x, self.spread(add(_ops.neg.default, mean)))
        for_bias, moment = self.total(grad), self.total(add(_mul, grad, centred))
        for_weight = add(_mul, moment, inverse)
        level = self.spread(add(_div, for_bias, self.count))
        slope = self.spread(add(_div, add(_mul, for_weight, inverse), self.count))
        factor = self.spread(inverse if weight is None else add(_mul, weight, inverse))
        rest = add(_sub, add(_sub, grad, level), add(_mul, centred, slope))
        self.give(add(_mul, rest, factor), for_weight, for_bias)

    def give(self, whole: Any, *small: fx.Node) -> None:
        expected = value_of((self.node, 0))
        strides = shape_key(value_of(whole).stride())
        if expected is not None and strides != shape_key(expected.stride()):
            whole = self.add.laying_out(expected, whole.target, *whole.args)
        results, users = (whole, *small), list(self.node.users)
        for user in users:
            user.replace_all_uses_with(results[user.args[1]])  # type: ignore[index]
            self.node.graph.erase_node(user)
        self.node.graph.erase_node(self.node)
