"""A call of an opforge op as plain torch code. No tracing and no kernel has a part in it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from ...fusion.eager import FAVOURING, favours_on_ties
from ...spec import dtypes
from ...spec.specs import FormulaSpec, ReductionSpec
from ..bounds.calls import NoReferenceError, builtin_name
from ..sweep import torch_function
from .draws import RANDOM_REFERENCES
from .references import ROW_REFERENCES

_SPELLED: dict[str, Callable[..., Any]] = {
    "cast": lambda x, dtype: x.to(dtypes.as_dtype(dtype)),
    "fma": lambda x, y, z: x * y + z,
    "swiglu": lambda gate, up: gate * gate.sigmoid() * up,
    "geglu": lambda gate, up, form: up * torch.nn.functional.gelu(gate, approximate=form),
    "softcap": lambda x, cap: (x / cap).tanh() * cap,
    "snake": lambda x, alpha: x + x * x * alpha * (x * alpha / torch.pi).sinc().square(),
}


def as_tuple(found: Any) -> tuple[Any, ...]:
    return tuple(found) if isinstance(found, tuple | list) else (found,)


def call(op: Any, args: Sequence[Any], kwargs: dict[str, Any], as_written: bool = True) -> Any:
    """Without `as_written`, the op's own `gradient` gives way to the formula's derivative."""
    spec = getattr(op, "spec", None)
    if not isinstance(spec, FormulaSpec):
        raise NoReferenceError(f"no error bound is known for `{op.__name__}` in a row formula")
    if op.front is not None:
        if spec.name in RANDOM_REFERENCES:
            return RANDOM_REFERENCES[spec.name](*args, **kwargs)
        if spec.name not in ROW_REFERENCES:
            return op.front(*args, **kwargs)
        return ROW_REFERENCES[spec.name](*args, **kwargs)
    values, options = spec.bind(args, kwargs)
    name = builtin_name(spec)
    if name is not None and not isinstance(spec, ReductionSpec):
        if name in _SPELLED:
            return _SPELLED[name](*values)
        if (function := torch_function(name)) is not None:
            return function(*args, **kwargs)
    if spec.gradient is not None and as_written and name is None:
        found = _Given.apply(spec, *values)
    else:
        found = spec.parameters.call(spec.formula, values)
    if not isinstance(spec, ReductionSpec):
        return found
    reduce, options = getattr(torch, spec.reduce), {"dim": None, **options}
    totals = tuple(reduce(y, **options) for y in as_tuple(found))
    return totals if isinstance(found, tuple) else totals[0]


def with_our_ties() -> AbstractContextManager[Any]:
    """In it a tie in `clamp` or `fmax` has the gradient of torch 2.13, as in a formula."""
    return nullcontext() if favours_on_ties() else _FavouringOnTies()


class _FavouringOnTies(TorchFunctionMode):
    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name, kwargs = getattr(func, "__name__", ""), dict(kwargs or {})
        if name.removesuffix("_") not in FAVOURING:
            return func(*args, **kwargs)
        x, *rest = args or [kwargs.pop("input")]
        before = x.clone() if name.endswith("_") else x
        y = getattr(torch, name.removesuffix("_"))(before, *rest, **kwargs)
        y = torch.where(before == y, before, y)
        return x.copy_(y) if name.endswith("_") else y


class _Given(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, spec: FormulaSpec, *values: Any) -> Any:
        found = spec.parameters.call(spec.formula, values)
        ctx.spec, ctx.values, ctx.several = spec, values, isinstance(found, tuple | list)
        results = tuple(y.clone() for y in as_tuple(found))
        return results if ctx.several else results[0]

    @staticmethod
    def backward(ctx: Any, *grads: Any) -> Any:
        spec, values = ctx.spec, dict(zip(ctx.spec.parameters.names, ctx.values, strict=True))
        incoming = grads if ctx.several else grads[0]
        found = as_tuple(spec.parameters.call(spec.gradient, ctx.values, incoming))
        names = [name for name in values if name not in spec.static]
        if len(found) != len(names):
            names = [n for n in names if not isinstance(values[n], bool | str | torch.dtype | None)]
        given = dict(zip(names, found, strict=True))
        return None, *(
            _fitted(given.get(name), x) if needed else None
            for (name, x), needed in zip(values.items(), ctx.needs_input_grad[1:], strict=True)
        )


def _fitted(grad: Any, x: Any) -> Any:
    if grad is None:
        return None
    grad = grad + torch.zeros_like(x)
    return (grad if x.is_complex() else grad.real).sum_to_size(x.shape)
