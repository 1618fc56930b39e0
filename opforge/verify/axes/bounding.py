"""Error bounds for what only an `OpSpec` can say: products, windows and sums by index."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ...spec import dtypes
from ..bounds.calls import NoReferenceError
from ..rows import rules, structure
from ..rows.bounded import Bounded, mapped, value_of
from ..rows.bounding import Bounding
from ..rows.decompositions import is_decomposed
from ..rows.rules import Estimate

_PRODUCTS = ("mm", "bmm", "mv", "dot")
_MOVES = rules.words("""
    diagonal_backward embedding reflection_pad1d reflection_pad2d replication_pad1d
    replication_pad2d tril triu unfold
""")
_SUMS = rules.words("""
    avg_pool2d avg_pool2d_backward index_add index_put max_pool2d_with_indices_backward
    reflection_pad1d_backward reflection_pad2d_backward replication_pad1d_backward
    replication_pad2d_backward scatter_add unfold_backward
""")


class AxisBounding(Bounding):
    """An op that has no rule gives its value with no bound."""

    is_rough = False
    """Whether it met a product or such an op. The norm of the error then says more."""

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func is torch.ops.aten.copy_.default and args[0]._base is not None:
            raise NoReferenceError("no error bound is known for a write to a part of a tensor")
        return super().__torch_dispatch__(func, types, args, kwargs)

    def _rule(self, name: str, func: Any) -> Callable[..., Any] | None:
        if name in _PRODUCTS:
            return self._product
        if name in (*_MOVES, *_SUMS):
            return _summed if name in _SUMS else structure.moved
        if name == "scatter_reduce":
            return lambda *call: (_summed if call[2][4] in ("sum", "mean") else self._unbounded)(
                *call
            )
        if name == "eye":
            return structure.made
        return super()._rule(name, func) or (None if is_decomposed(func) else self._unbounded)

    def _product(self, name: str, func: Any, args: list[Any], kwargs: Any, dtype: Any) -> Estimate:
        """Its terms may be added one by one, and its factors rounded to a half type or TF32."""
        self.is_rough = True
        a, b = (x.estimate for x in args)
        y = func(a.value, b.value)
        if not dtypes.is_inexact(dtype):
            return Estimate(y, None if a.error is b.error is None else rules.unknown_where(y == y))
        a, b = (self._factor(x, dtype) for x in (a, b))
        left, right = (x.value.abs().nan_to_num(0, 0) for x in (a, b))
        rounding = (a.value.shape[-1] / 2 + 1) * rules.unit(dtype)
        error = func(a.margin + left * rounding, right) + func(left + a.margin, b.margin)
        return Estimate(y, error.nan_to_num(math.inf, math.inf))

    def _factor(self, x: Estimate, dtype: torch.dtype) -> Estimate:
        if dtype is torch.float32 and torch.get_float32_matmul_precision() != "highest":
            dtype = torch.bfloat16
        # Backward may read a product of forward's, whose factors were rounded, in place of this.
        elif dtype not in dtypes.HALVES or (x.error is None and not self.differentiates):
            return x
        limits = torch.finfo(dtype)
        size = x.value.abs().nan_to_num(0, 0)
        return Estimate(x.value, x.margin + (size + limits.tiny * (size > 0)) * (limits.eps / 2))

    def _unbounded(self, name: str, func: Any, args: list[Any], kwargs: Any, dtype: Any) -> Any:
        self.is_rough, errors = True, list[Any]()
        mapped(lambda x: errors.append(x.estimate.error) if type(x) is Bounded else None, args)

        def estimate(y: Tensor) -> Estimate:
            is_exact = not dtypes.is_inexact(y.dtype) and all(e is None for e in errors)
            return Estimate(y, None if is_exact else rules.zeros_for(y) + math.inf)

        found = func(*mapped(value_of, args), **mapped(value_of, kwargs))
        return mapped(lambda y: y if y is None else estimate(y), found)


def _summed(name: str, func: Any, args: list[Any], kwargs: Any, dtype: Any) -> Any:
    """Each element is a sum of some of the operands'."""

    def with_rounding(x: Any) -> Any:
        if type(x) is not Bounded or not dtypes.is_inexact(x.dtype):
            return x
        error = rules.added(lambda terms: terms, x.estimate, x.numel(), dtype)
        return Bounded(x.eager, Estimate(x.estimate.value, error))

    if name == "index_add" and kwargs.get("alpha", 1) != 1:
        (value, error), alpha = args[3].estimate, kwargs["alpha"]
        scaled = Estimate(value * alpha, None if error is None else error * abs(alpha))
        args, kwargs = [*args[:3], Bounded(args[3].eager, scaled)], {}
    return structure.moved(name, func, mapped(with_rounding, args), kwargs, dtype)
