"""Running torch code, and torch's own derivatives of it, on tensors that carry an error bound."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.utils._python_dispatch import TorchDispatchMode

from ...spec import dtypes
from ...spec.stand_in import StandIn
from ..bounds.calls import NoReferenceError
from . import rules
from .decompositions import decomposition_of
from .rules import Estimate

_MOVES = rules.words("""alias as_strided cat clone constant_pad_nd detach diagonal expand flip gather index
    index_select lift_fresh narrow permute repeat reshape roll scatter select select_backward
    select_scatter slice slice_backward slice_scatter split split_with_sizes squeeze stack t
    transpose unbind unsqueeze scatter_add index_add index_put""")
_POSITIONS = ("index", "indices")
_FACTORIES = rules.words("""arange empty empty_like full full_like new_empty new_full new_ones new_zeros ones
    ones_like scalar_tensor zeros zeros_like""")
_EXTREMES = ("amax", "amin", "max", "min", "argmax", "argmin")
_aten = torch.ops.aten


class Bounded(Tensor, StandIn):
    """It has the dtype that eager torch gives, and computes in float64."""

    eager: Tensor
    estimate: Estimate

    @staticmethod
    def __new__(cls, eager: Tensor, estimate: Estimate | None = None) -> Bounded:
        self = Tensor._make_wrapper_subclass(cls, eager.shape, dtype=eager.dtype)
        self.eager = eager
        self.estimate = estimate or Estimate(eager.to(rules.wide(eager.dtype)))
        return self

    __torch_function__ = torch._C._disabled_torch_function_impl  # type: ignore[assignment]

    @classmethod
    def __torch_dispatch__(cls, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        raise NoReferenceError("a tensor of the formula was used after it ended")

    @classmethod
    def __opforge__(cls, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        mode = torch.utils._python_dispatch._get_current_dispatch_mode()
        assert isinstance(mode, Bounding)
        return mode.call(function, args, kwargs)

    def taken_as_exact(self) -> Bounded:
        return Bounded(self.eager, Estimate(self.estimate.value))

    def __repr__(self) -> str:  # type: ignore[override]
        return f"Bounded({self.estimate})"


def _rounding(name: str) -> Callable[..., Any]:
    def cast(self: Bounded, *args: Any, **kwargs: Any) -> Any:
        """A formula carries out a cast to the half type that a value has already."""
        result = getattr(Tensor, name)(self, *args, **kwargs)
        return (
            self.float().to(self.dtype)
            if result is self and self.dtype in dtypes.HALVES
            else result
        )

    return cast


for _name in ("to", "type", "type_as", "half", "bfloat16"):
    setattr(Bounded, _name, _rounding(_name))


def _mapped(function: Callable[[Any], Any], x: Any) -> Any:
    if isinstance(x, tuple | list):
        return [_mapped(function, item) for item in x]
    return {k: _mapped(function, v) for k, v in x.items()} if type(x) is dict else function(x)


def _lifted(x: Any) -> Any:
    return Bounded(x.detach().cpu()) if isinstance(x, Tensor) and type(x) is not Bounded else x


def _eager(x: Any) -> Any:
    return x.eager if type(x) is Bounded else torch.device("cpu") if type(x) is torch.device else x


def _value(x: Any) -> Any:
    return (
        x.estimate.value
        if type(x) is Bounded
        else rules.wide(x)
        if type(x) is torch.dtype
        else _eager(x)
    )


def _plain(x: Tensor) -> Tensor:
    return x.resolve_conj().resolve_neg() if x.is_conj() or x.is_neg() else x


def _estimate(x: Any) -> Estimate:
    if type(x) is Bounded:
        return x.estimate
    return Estimate(torch.tensor(x, dtype=dtypes.number_dtype(x)))


class Bounding(TorchDispatchMode):
    """While it is on, every op gives a `Bounded`."""

    def __init__(self, call: Callable[..., Any], overflows: bool = True) -> None:
        super().__init__()
        self.call = call
        """Runs a call of an opforge op as torch code."""
        self.overflows = overflows
        """Whether a step may leave its dtype's range. A built-in scales its rows, and must not."""
        self.differentiates = False
        self.additions: torch.dtype | None = None
        """A dtype that each addition may round to, as when two passes' gradients meet."""

    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        return False  # which would import Dynamo

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        args, kwargs = _mapped(_lifted, args), _mapped(_lifted, kwargs or {})
        name = func.overloadpacket.__name__
        if name in ("copy_", "fill_", "zero_"):
            with self:
                source = torch.zeros_like(args[0]) + (args[1] if args[1:] else 0)
                result = Tensor.to(source, args[0].dtype)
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
        eager = func(*_mapped(_eager, args), **_mapped(_eager, kwargs))
        if not isinstance(eager, Tensor | tuple | list):
            return func(*_mapped(_value, args), **kwargs)
        if isinstance(eager, Tensor):
            return Bounded(_plain(eager), rule(name, func, args, kwargs, eager.dtype))
        found = rule(name, func, args, kwargs, eager[0].dtype)
        return type(eager)([Bounded(y, estimate) for y, estimate in zip(eager, found, strict=True)])

    def _rule(self, name: str, func: Any) -> Callable[..., Any] | None:
        if torch.Tag.nondeterministic_seeded in func.tags or func is _aten.view.dtype:
            raise NoReferenceError(f"no error bound is known for `{name}` in a row formula")
        if name in _MOVES:
            return _moved
        if name in _FACTORIES or name in ("_local_scalar_dense", "is_same_size"):
            return _made
        if torch.Tag.pointwise in func.tags or name in rules.ALSO_POINTWISE:
            return self._pointwise
        if name in ("view_as_real", "view_as_complex"):
            return _reinterpreted
        return _reduced if name in (*_EXTREMES, "sum", "mean", "cumsum", "any", "all") else None

    def _decomposed(self, func: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        with self:
            if (found := func.decompose(*args, **kwargs)) is not NotImplemented:
                return found
        dtypes_wanted = _mapped(
            lambda y: getattr(y, "dtype", None), func(*_mapped(_eager, args), **kwargs)
        )

        def as_dtype(x: Any, dtype: Any) -> Any:
            is_float = type(x) is Bounded and dtype is not None and dtypes.is_inexact(x.dtype)
            return Bounded(x.eager.to(dtype), x.estimate) if is_float else x

        # Half types compute in float32, and are not rounded on the way in or out.
        args = _mapped(lambda x: as_dtype(x, dtypes.compute_dtype(getattr(x, "dtype", None))), args)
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
        given, named = _mapped(_value, args), _mapped(_value, kwargs)

        def function(*values: Tensor) -> Tensor:
            for i, value in zip(places, values, strict=True):
                given[i] = value
            return _plain(func(*given, **named))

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
        return _or_none(rules.comparison(*map(_estimate, args)))
    if name == "where":
        return rules.choice(*map(_estimate, args))
    if name == "masked_fill":
        return rules.choice(*(_estimate(args[i]) for i in (1, 2, 0)))
    if (
        name in ("add", "sub", "mul")
        and not kwargs
        and y.is_floating_point()
        and y.sum().isfinite()
    ):
        a, b = map(_estimate, args[:2])
        if len(args) == 2 and torch.bool not in (a.value.dtype, b.value.dtype):
            return rules.product(a, b) if name == "mul" else a.margin + b.margin
    return rules.carried(function, operands, y)  # type: ignore[no-any-return]


def _made(name: str, func: Any, args: list[Any], kwargs: dict[str, Any], dtype: Any) -> Estimate:
    given = kwargs | {"dtype": dtypes.compute_dtype(dtype)}
    return Estimate(func(*_mapped(_eager, args), **_mapped(_eager, given)).to(rules.wide(dtype)))


def _reinterpreted(name: str, func: Any, args: list[Any], kwargs: Any, dtype: Any) -> Estimate:
    x = args[0].estimate
    y = func(x.value.contiguous())
    return Estimate(y, x.margin.sum(-1) if y.is_complex() else x.margin[..., None].expand(y.shape))


def _moved(name: str, func: Any, args: list[Any], kwargs: dict[str, Any], dtype: Any) -> Any:
    """Errors move as the values do. Where a position is in doubt, no bound follows."""
    names, doubts, inexact = [a.name for a in func._schema.arguments], [], False

    def value(x: Any) -> Any:
        return _value(x).to(rules.wide(dtype)) if type(x) is Bounded else x

    def error(x: Any) -> Any:
        nonlocal inexact
        inexact |= type(x) is Bounded and x.estimate.error is not None
        return x.estimate.margin if type(x) is Bounded else x

    values, errors = [], []
    for parameter, x in zip(names, args, strict=False):
        if parameter in _POSITIONS:
            _mapped(lambda t: type(t) is Bounded and doubts.append(t.estimate.error), x)
        values.append(_mapped(_value if parameter in _POSITIONS else value, x))
        errors.append(
            values[-1]
            if parameter in _POSITIONS
            else 0
            if parameter == "value"
            else _mapped(error, x)
        )
    y, doubts = func(*values, **kwargs), [doubt for doubt in doubts if doubt is not None]
    if not isinstance(y, Tensor):
        moved = func(*errors, **kwargs) if inexact else [None] * len(y)
        return list(map(Estimate, y, moved))
    found = func(*errors, **kwargs) if inexact or doubts else None
    for doubt in doubts:
        along_rows = name == "gather" or name.startswith("scatter")
        found = found + (doubt.sum(args[1], keepdim=True) if along_rows else doubt.sum())
    return Estimate(y, found)


def _reduced(name: str, func: Any, args: list[Any], kwargs: dict[str, Any], dtype: Any) -> Any:
    x, rest = args[0].estimate, args[1:]
    if kwargs.get("dtype") not in (None, args[0].dtype) and dtypes.is_inexact(dtype):
        x = Estimate(x.value.to(rules.wide(dtype)), x.error)
        x = Estimate(x.value, rules.narrowed(x, dtype))
    y = func(x.value, *rest, **_mapped(_value, kwargs))
    first = y if isinstance(y, Tensor) else y[0]
    if name in ("sum", "mean", "cumsum"):
        terms = x.value.numel() // max(first.numel(), 1)
        terms = x.value.shape[rest[0]] if name == "cumsum" and x.value.dim() else terms
        return Estimate(y, rules.added(lambda t: func(t, *rest), x, terms, dtype))
    errors: Sequence[Any] = (None, None)
    if x.error is not None and x.value.numel():
        dims = () if not rest or rest[0] is None else rest[0]
        if name in ("any", "all"):
            errors = [rules.comparison(x, _estimate(0)).amax(dims)] * 2
        else:
            errors = rules.extreme(x, dims, name.endswith("min"))
        errors = [error.reshape(first.shape) for error in errors]
    if isinstance(y, Tensor):
        return Estimate(y, errors[name.startswith("arg")])
    return list(map(Estimate, y, errors))
