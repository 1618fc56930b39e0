"""Torch's fused ops in simpler ones, which have rules for their errors."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from torch._decomp import decomposition_table

from ..bounds.calls import NoReferenceError
from . import references


def _norm(x: Any, order: Any = 2, dim: Any = None, keepdim: bool = False, dtype: Any = None) -> Any:
    return references.length(x if dtype is None else x.to(dtype), order, dim, keepdim)


def _deviation(root: bool, with_mean: bool) -> Callable[..., Any]:
    def deviation(x: Any, dim: Any = None, *, correction: Any = None, keepdim: bool = False) -> Any:
        y = references.var(x, dim, None, keepdim, correction=correction)
        y = y.sqrt() if root else y
        return (y, x.mean(dim, keepdim)) if with_mean else y

    return deviation


def _layer_norm(x: Any, shape: Any, weight: Any, bias: Any, eps: float) -> Any:
    dims = list(range(-len(shape), 0))
    inverse = (references.var(x, dims, False, True) + eps).rsqrt()
    return references.layer_norm(x, shape, weight, bias, eps), x.mean(dims, True), inverse


def _group_norm(x: Any, weight: Any, bias: Any, *sizes: Any) -> Any:
    *_, groups, eps = sizes
    rows = x.reshape(x.shape[0], groups, math.prod(x.shape[1:]) // groups)
    inverse = (references.var(rows, -1, False) + eps).rsqrt()
    return references.group_norm(x, groups, weight, bias, eps), rows.mean(-1), inverse


_OWN: dict[str, Callable[..., Any]] = {
    "_softmax": lambda x, dim, _: references.softmax(x, dim),
    "_log_softmax": lambda x, dim, _: references.log_softmax(x, dim),
    "_softmax_backward_data": lambda g, y, dim, _: y * (g - (g * y).sum(dim, True)),
    "_log_softmax_backward_data": lambda g, y, dim, _: g - y.exp() * g.sum(dim, True),
    "logsumexp": references.logsumexp,
    "linalg_vector_norm": _norm,
    "norm": _norm,
    "var": _deviation(False, False),
    "std": _deviation(True, False),
    "var_mean": _deviation(False, True),
    "std_mean": _deviation(True, True),
    "native_layer_norm": _layer_norm,
    "native_group_norm": _group_norm,
}
"""Torch's own decompositions of these end in ops of `prims`, which are as fused."""


def is_decomposed(func: Any) -> bool:
    has_own = func.overloadpacket.__name__ in _OWN or func in decomposition_table
    return func.namespace == "aten" and (has_own or func._can_decompose())


def decomposition_of(func: Any) -> Callable[..., Any]:
    name = func.overloadpacket.__name__
    found = _OWN.get(name) or decomposition_table.get(func)
    if found is None or func.namespace != "aten":
        raise NoReferenceError(f"no error bound is known for `{name}` in a row formula")
    return found
