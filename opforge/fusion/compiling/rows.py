"""What aten's operators along the last dimension mean, in the primitives of rows.

Each takes the row's length and then the operator's arguments, with floats in the type that they
are computed in. The graphs have no `spread`; a kernel gets them once it is whole.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import torch

from ...spec import prims as p
from ...spec import row_prims as r
from ...spec.value import Value

_ops = torch.ops.aten


class Formula(NamedTuple):
    function: Callable[..., Any]
    dims: int
    """The position of the argument that names the dimension, or gives the normalised shape."""
    over_rows: tuple[int, ...] = ()
    """The results that are added up over all rows."""


def _total(x: Value) -> Value:
    return Value(r.total(x.node, 0) + 0.0)  # a sum of -0.0 is 0.0


def _peak(x: Value) -> Value:
    return Value(r.largest(x.node, 0))


def _amax(n: Value, x: Value, *_: Any) -> Value:
    nans = r.largest(p.where(p.isnan(x.node), p.const(1.0, x.node.dtype), 0.0), 0)
    return Value(p.where(nans > 0, math.nan, _peak(x).node))


def _softmax(n: Value, x: Value, *_: Any) -> Value:
    powers = (x - _peak(x)).exp()
    return powers * (1 / _total(powers))


def _safe_softmax(n: Value, x: Value, *_: Any) -> Value:
    unmasked = r.largest(p.where(p.eq(x.node, -math.inf), p.const(0.0, x.node.dtype), 1.0), 0)
    return Value(p.where(unmasked > 0, _softmax(n, x).node, 0.0))


def _log_softmax(n: Value, x: Value, *_: Any) -> Value:
    below = x - _peak(x)
    return below - _total(below.exp()).log()


def _layer_norm(
    n: Value, x: Value, shape: Any, weight: Any, bias: Any, eps: float
) -> tuple[Value, ...]:
    # Counted from the peak, a constant row has its very value as its mean, as in torch.
    peak = _peak(x)
    mean = peak + _total(x - peak) / n
    gaps = x - mean
    scale = 1 / (_total(gaps * gaps) / n + eps).sqrt()
    y = gaps * scale if weight is None else gaps * scale * weight
    return y if bias is None else y + bias, mean, scale


def _layer_norm_backward(
    n: Value, grad: Value, x: Value, shape: Any, mean: Value, scale: Value, weight: Any, *_: Any
) -> tuple[Value, ...]:
    normal, pulled = (x - mean) * scale, grad if weight is None else grad * weight
    level, tilt = _total(pulled) / n, _total(pulled * normal) / n
    return (pulled - level - normal * tilt) * scale, grad * normal, grad


FORMULAS: dict[Any, Formula] = {
    _ops.sum.dim_IntList: Formula(lambda n, x, *_: _total(x), 1),
    _ops.mean.dim: Formula(lambda n, x, *_: _total(x) / n, 1),
    _ops.amax.default: Formula(_amax, 1),
    _ops.amin.default: Formula(lambda n, x, *_: -_amax(n, -x), 1),
    _ops._softmax.default: Formula(_softmax, 1),
    _ops._safe_softmax.default: Formula(_safe_softmax, 1),
    _ops._log_softmax.default: Formula(_log_softmax, 1),
    _ops._softmax_backward_data.default: Formula(lambda n, g, y, *_: (g - _total(g * y)) * y, 2),
    _ops._log_softmax_backward_data.default: Formula(
        lambda n, g, y, *_: g - y.exp() * _total(g), 2
    ),
    _ops.native_layer_norm.default: Formula(_layer_norm, 1),
    _ops.native_layer_norm_backward.default: Formula(_layer_norm_backward, 2, (1, 2)),
}
NORMS = (_ops.native_layer_norm.default, _ops.native_layer_norm_backward.default)


def runs_along_rows(node: Any, rank: int) -> bool:
    formula = FORMULAS.get(node.target)
    if formula is None or len(node.args) <= formula.dims or node.kwargs or not rank:
        return False
    dims = node.args[formula.dims]
    if node.target in NORMS:
        return len(dims) == 1
    return [d % rank for d in ([dims] if isinstance(dims, int) else dims or ())] == [rank - 1]
