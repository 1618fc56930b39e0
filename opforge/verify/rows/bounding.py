"""Running torch code, and torch's own derivatives of it, on tensors that carry an error bound."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.utils._python_dispatch import TorchDispatchMode

from ...spec import dtypes
from ..bounds.calls import NoReferenceError
from . import rules, structure
from .bounded import Bounded, eager_of, estimate_of, lifted, mapped, resolved, value_of
from .decompositions import decomposition_of
from .rules import Estimate

_aten = torch.ops.aten


class Bounding(TorchDispatchMode):
    """While it is on, every op gives a `Bounded`."""

    def __init__(self, call: Callable[..., Any], overflows: bool = True) -> None:
        super().__init__()
        self.call = call
        """Runs a call of an opforge op as torch code."""
        self.overflows = overflows
        """Whether a step may leave its dtype's range. A built-in scales its rows, and must not."""
        self.differentiates = False
        self.terms: torch.dtype | None = None
        """A dtype that a sum's terms may round to, as for a float32 weight beside float64."""
        self.additions: torch.dtype | None = None
        """A dtype that each addition may round to, as when two passes' gradients meet."""

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # which would import Dynamo

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        args, kwargs = mapped(lifted, args), mapped(lifted, kwargs or {})
        name = func.overloadpacket.__name__
        if name in ("copy_", "fill_", "zero_"):
            with self:
                source = torch.zeros_like(args[0]) + (args[1] if args[1:] else 0)
                result: Any = Tensor.to(source, args[0].dtype)
        elif name.endswith("_") and not name.endswith("__"):
            fresh = getattr(getattr(_aten, name[:-1]), func._overloadname)
            result = self._result(name[:-1], fresh, args, kwargs)
        else:
            return self._result(name, func, args, kwargs)
        args[0].eager, args[0].estimate = result.eager.to(args[0].dtype), result.estimate
        return args[0]

    def _result(self, name: str, func: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        if name in ("view", "_unsafe_view") and type(args[1]) is not torch.dtype:
            name, func = "reshape", _aten.reshape.default
        if name in ("max", "min") and func._overloadname == "other":
            name, func = f"{name}imum", getattr(_aten, f"{name}imum").default
        if name == "_efficientzerotensor":  # which has no memory behind it
            name, func = "zeros", _aten.zeros.default
        rule = self._rule(name, func)
        if rule is None:
            return self._decomposed(func, args, kwargs)
        eager = func(*mapped(eager_of, args), **mapped(eager_of, kwargs))
        if not isinstance(eager, Tensor | tuple | list):
            return func(*mapped(value_of, args), **kwargs)
        if name == "sum" and self.terms and dtypes.is_inexact(args[0].dtype):
            x = args[0].estimate
            slack = x.value.abs().nan_to_num(0, 0) * torch.finfo(self.terms).eps
            args[0] = Bounded(args[0].eager, Estimate(x.value, x.margin + slack))
        if isinstance(eager, Tensor):
            return Bounded(resolved(eager), rule(name, func, args, kwargs, eager.dtype))
        found = rule(name, func, args, kwargs, next(y for y in eager if y is not None).dtype)
        pairs = zip(eager, found, strict=True)
        return type(eager)([y if y is None else Bounded(y, estimate) for y, estimate in pairs])

    def _rule(self, name: str, func: Any) -> Callable[..., Any] | None:
        if torch.Tag.nondeterministic_seeded in func.tags or func is _aten.view.dtype:
            raise NoReferenceError(f"no error bound is known for `{name}` in a row formula")
        if name in structure.MOVES:
            return structure.moved
        if name in structure.FACTORIES or name in ("_local_scalar_dense", "is_same_size"):
            return structure.made
        if name in ("lerp", "addcmul", "addcdiv"):  # their sum may cancel
            return None
        if torch.Tag.pointwise in func.tags or name in rules.ALSO_POINTWISE:
            return self._pointwise
        if name in ("view_as_real", "view_as_complex"):
            return structure.reinterpreted
        return (
            structure.reduced
            if name in (*structure.EXTREMES, "sum", "mean", "cumsum", "any", "all")
            else None
        )

    def _decomposed(self, func: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        with self:
            if (found := func.decompose(*args, **kwargs)) is not NotImplemented:
                return found
        dtypes_wanted = mapped(
            lambda y: getattr(y, "dtype", None), func(*mapped(eager_of, args), **kwargs)
        )

        def as_dtype(x: Any, dtype: Any) -> Any:
            is_float = type(x) is Bounded and dtype is not None and dtypes.is_inexact(x.dtype)
            return Bounded(x.eager.to(dtype), x.estimate) if is_float else x

        # Half types compute in float32, and are not rounded on the way in or out.
        args = mapped(
            lambda x: as_dtype(x, dtypes.compute_dtype(getattr(x, "dtype", torch.bool))), args
        )
        with self:
            found = decomposition_of(func)(*args, **kwargs)
        if isinstance(found, Tensor):
            return as_dtype(found, dtypes_wanted)
        return tuple(map(as_dtype, found, dtypes_wanted))

    def _pointwise(
        self, name: str, func: Any, args: list[Any], kwargs: dict[str, Any], dtype: torch.dtype
    ) -> Estimate:
        places = [i for i, x in enumerate(args) if type(x) is Bounded]
        operands = [args[i].estimate for i in places]
        kinds = {dtype.to_real(), *(args[i].dtype.to_real() for i in places)}
        is_single = torch.float64 not in kinds and any(kind.is_floating_point for kind in kinds)
        if is_single and name != "pow":
            args = [
                torch.tensor(x, dtype=torch.float32).item() if type(x) is float else x for x in args
            ]
        given, named = mapped(value_of, args), mapped(value_of, kwargs)

        def function(*values: Tensor) -> Tensor:
            for i, value in zip(places, values, strict=True):
                given[i] = value
            return resolved(func(*given, **named))

        if name in ("_to_copy", "clone") and dtypes.is_inexact(dtype):
            x = Estimate(function(operands[0].value), operands[0].error)
            is_exact = dtype in (args[0].dtype, torch.float64, torch.complex128)
            if self.differentiates and not is_exact:  # gradients may be added up first
                x = Estimate(x.value, x.margin + x.value.abs() * (torch.finfo(dtype).eps / 2))
            return x if is_exact else Estimate(x.value, _or_none(rules.narrowed(x, dtype)))
        y = function(*(x.value for x in operands))
        if y.dtype is not rules.wide(dtype):  # integers gave the default float
            operands = [
                x if name == "where" and not i else Estimate(x.value.to(rules.wide(dtype)), x.error)
                for i, x in enumerate(operands)
            ]
            y = function(*(x.value for x in operands))
        steps = rules.steps_of(name, args) + len(kwargs) * (name in ("add", "sub"))
        if name.endswith("_backward") and steps:  # a derivative is taken at an input nearby
            operands[1:] = [_nearby(x, dtype) for x in operands[1:]]
        error = _carried(name, function, args, kwargs, operands, y)
        if not dtypes.is_inexact(dtype):
            if name == "_to_copy" and dtypes.is_inexact(args[0].dtype) and dtype is not torch.bool:
                lost = ~((operands[0].value.real - y).abs() < 1)  # torch leaves it undefined
                error = _or_none(Estimate(y, error).margin + rules.unknown_where(lost))
            return Estimate(y, error)
        if steps and name != "where":
            error = self._rounded(name, Estimate(y, error), steps, operands, dtype)
        return Estimate(y, error)

    def _rounded(
        self, name: str, y: Estimate, steps: int, operands: Sequence[Estimate], dtype: torch.dtype
    ) -> Tensor:
        size, limits = y.value.abs(), torch.finfo(dtypes.compute_dtype(dtype))
        finite, is_named = size.nan_to_num(0, 0), steps > 4
        error = finite * (steps * rules.unit(dtype))
        if self.differentiates and name == "add":  # each term may go on alone, and be added last
            unit = 4 * rules.unit(dtype) + (
                torch.finfo(self.additions).eps if self.additions else 0
            )
            error += sum(x.value.abs().nan_to_num(0, 0) for x in operands) * unit
        if name == "pow" and is_named:  # the exponent may have been rounded
            error += torch.xlogy(finite, finite).abs().nan_to_num(0) * rules.unit(dtype)
        if is_named or self.overflows:
            error += finite.clamp(max=limits.tiny)
        if self.overflows and finite.numel() and finite.max() > limits.max:
            error.masked_fill_(finite > limits.max, math.inf)
        if name == "gelu" or name.endswith("_backward"):  # torch's float64 loses their tails
            error += operands[0].value.abs().nan_to_num(0, 0) * 2.0**-50
        for x in operands if is_named and size.sum().isnan() else ():
            error.masked_fill_(size.isnan() & x.value.isinf(), math.inf)  # ours is the limit
        return error if y.error is None else error + y.error


def _or_none(error: Tensor) -> Tensor | None:
    return error if error.any() else None


def _nearby(x: Estimate, dtype: torch.dtype) -> Estimate:
    if not dtypes.is_inexact(x.value.dtype):
        return x
    return Estimate(x.value, x.margin + x.value.abs().nan_to_num(0, 0) * (4 * rules.unit(dtype)))


def _carried(
    name: str,
    function: Callable[..., Tensor],
    args: list[Any],
    kwargs: dict[str, Any],
    operands: list[Estimate],
    y: Tensor,
) -> Tensor | None:
    if all(x.error is None for x in operands):
        return None
    if name in rules.COMPARISONS:
        return _or_none(rules.comparison(*map(estimate_of, args)))
    if name == "where":
        return rules.choice(*map(estimate_of, args))
    if name == "masked_fill":
        return rules.choice(*(estimate_of(args[i]) for i in (1, 2, 0)))
    if (
        name in ("add", "sub", "mul")
        and not kwargs
        and y.is_floating_point()
        and y.sum().isfinite()
    ):
        a, b = map(estimate_of, args[:2])
        if len(args) == 2 and torch.bool not in (a.value.dtype, b.value.dtype):
            return rules.product(a, b) if name == "mul" else a.margin + b.margin
    return rules.carried(function, operands, y)  # type: ignore[no-any-return]
