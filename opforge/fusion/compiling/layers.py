"""Operators that are pointwise once their parts are written out."""

from __future__ import annotations

import operator
from typing import Any

import torch
from torch import fx

from ..masks import dropout_mask
from .nodes import Before, UnfusableError, memory_order, replace, size_of, value_of

_ops = torch.ops.aten


def open_up(graph: fx.Graph) -> None:
    for node in list(graph.nodes):
        if node.target is _ops.native_dropout.default and size_of((node, 0)):
            _dropout(node)
        elif node.target is _ops.bernoulli.p and size_of(node):
            _bernoulli(node)
        elif node.target is _ops._native_batch_norm_legit_no_training.default:
            _batch_norm(node)


def _bernoulli(node: Any) -> None:
    y, add = value_of(node), Before(node)
    if y.is_cpu and y.dtype is torch.bool and y.is_contiguous() and not node.kwargs:
        like, kept = node.args
        if isinstance(kept, float) and 0 < kept < 1:
            shape = [add.size(like, d) for d in range(y.dim())]
            node.replace_all_uses_with(add.giving(y, dropout_mask, shape, memory_order(y), kept))
            node.graph.erase_node(node)


def _dropout(node: Any) -> None:
    """On a GPU torch's is one kernel already, and no other draws its numbers."""
    x, p, train = node.args
    y, add = value_of(x), Before(node)
    if not y.is_cpu or not y.is_floating_point() or not isinstance(p, float) or not 0 < p < 1:
        return
    if train is False or any(user.target is not operator.getitem for user in node.users):
        return
    try:
        order = memory_order(value_of((node, 1)))
    except UnfusableError:
        return
    shape = [add.size(x, d) for d in range(y.dim())]
    mask = add.giving(value_of((node, 1)), dropout_mask, shape, order, 1 - p)
    scaling = _ops.native_dropout_backward.default
    results = add.laying_out(value_of((node, 0)), scaling, x, mask, 1 / (1 - p)), mask
    for user in list(node.users):
        user.replace_all_uses_with(results[user.args[1]])
        node.graph.erase_node(user)
    node.graph.erase_node(node)


def _batch_norm(node: Any) -> None:
    """With fixed statistics it is a factor and a term for each channel."""
    x, weight, bias, mean, variance, _, eps = node.args
    given = [value_of(t) for t in (x, weight, bias, mean, variance) if t is not None]
    y, users, add = given[0], [user for user in node.users if user.users], Before(node)
    if y.dtype not in (torch.float32, torch.float64) or any(t.dtype is not y.dtype for t in given):
        return
    if [user.args[1:] for user in users] != [(0,)] or not size_of(x):
        return
    factor = add(_ops.rsqrt.default, add(_ops.add.Tensor, variance, eps))
    factor = factor if weight is None else add(_ops.mul.Tensor, factor, weight)
    term = add(_ops.neg.default, add(_ops.mul.Tensor, mean, factor))
    term = term if bias is None else add(_ops.add.Tensor, bias, term)
    factor, term = (add(_ops.view.default, t, [-1] + [1] * (y.dim() - 2)) for t in (factor, term))
    scaled = add(_ops.mul.Tensor, x, factor)
    replace(users[0], add.laying_out(value_of(users[0]), _ops.add.Tensor, scaled, term))
