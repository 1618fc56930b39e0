"""Plain functions on top of the ops: `add_n`, `increment` and `cast_`."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Sequence
from typing import Any

import torch

from ..ops.arithmetic import add
from ..ops.casts import cast
from ..runtime import torch_private
from ..runtime.resolve import dense
from ..spec import dtypes
from ..spec.dtypes import Kind
from ..spec.op import Op
from ..spec.parameters import with_inputs
from ..spec.specs import ElementwiseSpec
from ..spec.stand_in import dispatching
from ..spec.value import Value

_TENSORS_PER_PASS = 32


@functools.lru_cache(maxsize=256)
def _adder(count: int, working: torch.dtype, stored: torch.dtype) -> Op:
    def formula(*terms: Value) -> Value:
        level = [Value(term.node, working) for term in terms]
        while len(level) > 1:
            odd = level[len(level) & ~1 :]
            level = [a + b for a, b in zip(level[::2], level[1::2], strict=False)] + odd
        return cast(level[0], stored)

    return Op(ElementwiseSpec("add_n", with_inputs(formula, count, "tensors")))


@dispatching
def add_n(tensors: Sequence[Any]) -> Any:
    """The sum of a list of tensors of any length, added pairwise and rounded once."""
    if not isinstance(tensors, list | tuple):
        raise TypeError(
            f"add_n: tensors must be a list or tuple of tensors, not {type(tensors).__name__}"
        )
    if not tensors:
        raise ValueError("add_n: tensors is empty; give at least one")
    level = [dense("add_n", f"tensors[{i}]", x) for i, x in enumerate(tensors)]
    stored = dtypes.result_type((x.dtype, Kind.TENSOR if x.dim() else Kind.ZERO_DIM) for x in level)
    working = dtypes.compute_dtype(stored)
    while len(level) > _TENSORS_PER_PASS:
        groups = [level[i : i + _TENSORS_PER_PASS] for i in range(0, len(level), _TENSORS_PER_PASS)]
        level = [_adder(len(group), working, working)(*group) for group in groups]
    return _adder(len(level), working, stored)(*level)


_increment = Op(
    ElementwiseSpec("increment", lambda x, value: cast(add(x, value), x.dtype), updates=("x",))
)


@dispatching
def increment(x: Any, value: float = 1.0) -> Any:
    """Add `value` in place to a tensor of one element, which keeps its dtype. Returns x."""
    if dense("increment", "x", x).numel() != 1:
        raise ValueError(
            f"increment: x must have one element, not shape {tuple(x.shape)}; use add_"
        )
    if isinstance(value, torch.SymFloat) and not dtypes.is_inexact(x.dtype):
        value = float(value)
    whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**63
    # An integer counter stays exact past the digits of a float.
    return _increment(x, int(value) if whole and not dtypes.is_inexact(x.dtype) else value)


def _why_not_swappable(x: torch.Tensor) -> str | None:
    if not torch_private.may_bypass_dispatcher([x]) and not torch_private.profiling():
        return "torch is tracing or transforming it"
    if torch_private.is_view(x) and x.requires_grad:
        return "it is a view, and its base would lose the gradient"
    if x.is_leaf and x.requires_grad:
        return "it is a leaf that requires grad, and would stop collecting it"
    if x.retains_grad or torch_private.has_hooks(x):
        return "it has gradient hooks"
    if torch_private.use_count(x) > 1:
        return "a view of it, or a backward pass that saved it, still needs it as it is"
    return "something holds a weak reference to it" if weakref.getweakrefcount(x) else None


@dispatching
def cast_(x: Any, dtype: Any) -> Any:
    """Change the dtype of the very tensor x, and return it. x gets new storage."""
    target = dtypes.as_dtype(dtype, "cast_: dtype")
    if dense("cast_", "x", x).dtype is target:
        return x
    cause = _why_not_swappable(x)
    if cause is not None:
        raise RuntimeError(
            f"cast_: the dtype of x cannot change, since {cause}; use cast, or an opforge.Tensor"
        )
    result = cast(x, target)
    if type(x) is torch.nn.Parameter:
        result = torch.nn.Parameter(result, requires_grad=False)
    vars(result).update(vars(x))
    torch.utils.swap_tensors(x, result)
    return x
