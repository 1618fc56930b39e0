"""What each ATen operator means, for `fuse` and the `torch.compile` back end alike.

Most pointwise operators are the catalogue's op of the same name. The rest, such as torch's fused
backward operators, and all that work along a dimension, are written here as formulas.
"""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import torch

from ..ops.rows.norms import mean_and_inverse_deviation
from ..spec import registry
from ..spec.errors import SpecError
from ..spec.op import Op
from ..spec.value import Value
from . import eager
from .torch_private import schema


@functools.lru_cache(maxsize=4096)
def name_of(function: Any) -> str:
    """An operator's name, the same for its in-place form. Empty for any other function."""
    found = schema(function)
    if function is torch.ops.prims.convert_element_type.default:
        return "_to_copy"
    if found is None or not found.name.startswith("aten::"):
        return ""
    name = found.name.removeprefix("aten::").removeprefix("special_")
    return name.removesuffix("_") if found.is_mutable else name


def writes(function: Any) -> bool:
    return schema(function) is not None and schema(function).is_mutable


def is_view(function: Any) -> bool:
    return name_of(function) == "_unsafe_view" or bool(getattr(function, "is_view", False))


def draws(function: Any) -> bool:
    return torch.Tag.nondeterministic_seeded in getattr(function, "tags", ())


def by_name(function: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    """Each of an operator's arguments, defaults too. The first is `x`, whatever torch calls it."""
    return {
        a.name if i else "x": args[i] if i < len(args) else kwargs.get(a.name, a.default_value)
        for i, a in enumerate(schema(function).arguments)
    }


# On elements

_POINTWISE: dict[str, Callable[..., Any]] = {
    "_to_copy": lambda x, *_, **__: x,  # `eager.step` does the conversion
    "full_like": lambda x, value, dtype=None, **_: torch.full_like(x, value, dtype=dtype),
    "zeros_like": lambda x, dtype=None, **_: torch.zeros_like(x, dtype=dtype),
    "ones_like": lambda x, dtype=None, **_: torch.ones_like(x, dtype=dtype),
    "log_sigmoid_forward": lambda x: registry.BUILTINS["logsigmoid"](x),
}
_NOT_POINTWISE = ("flip", "permute_copy", "max", "min")
_PLAIN_OVERLOADS = ("", "Scalar", "Tensor", "Scalar_Other")


@functools.lru_cache(maxsize=4096)
def pointwise(function: Any) -> Callable[..., Any] | None:
    """A function of traced values that takes the operator's arguments, if it is pointwise."""
    name = name_of(function)
    if name in _POINTWISE:
        return _POINTWISE[name]
    if not name or name in (*ALONG, *_NOT_POINTWISE, *registry.COMPOSITES) or is_view(function):
        return None
    # Other overloads can mean something else than the function of that name.
    is_plain = schema(function).overload_name in _PLAIN_OVERLOADS
    return (
        registry.SPELLINGS.get(name) if is_plain or torch.Tag.pointwise in function.tags else None
    )


def at_each_element(
    function: Any, args: Sequence[Any], kwargs: Mapping[str, Any], device: torch.device
) -> tuple[Value, ...]:
    """What a pointwise operator gives eagerly, as traced values. It writes to none of them."""
    name, formula = name_of(function), pointwise(function)
    assert formula is not None
    if name in ("add", "sub", "rsub") and len(args) == 3:
        args, kwargs = args[:2], {**kwargs, "alpha": args[2]}

    def original(*args: Any, **kwargs: Any) -> Any:
        found = (getattr(torch.ops.aten, name) if writes(function) else function)(*args, **kwargs)
        return found[0] if name == "log_sigmoid_forward" else found

    found = eager.step(name, original, formula, args, kwargs, device)
    return found if isinstance(found, tuple) else (found,)


def _on_elements(formula: Callable[..., Any]) -> None:
    _POINTWISE[formula.__name__] = formula


@_on_elements
def sigmoid_backward(grad: Any, y: Any) -> Any:
    return grad * ((1 - y) * y).conj()


@_on_elements
def tanh_backward(grad: Any, y: Any) -> Any:
    return grad * (1 - y * y).conj()


@_on_elements
def silu_backward(grad: Any, x: Any) -> Any:
    return grad * registry.BUILTINS["silu_slope"](x)


@_on_elements
def gelu_backward(grad: Any, x: Any, *, approximate: str = "none") -> Any:
    return grad * registry.BUILTINS["gelu_slope"](x, approximate)


@_on_elements
def mish_backward(grad: Any, x: Any) -> Any:
    squashed = x.exp().log1p().tanh()
    return grad * (squashed + x * x.sigmoid() * (1 - squashed * squashed))


@_on_elements
def threshold_backward(grad: Any, x: Any, threshold: Any) -> Any:
    return torch.where(x <= threshold, 0, grad)


@_on_elements
def hardtanh_backward(grad: Any, x: Any, low: Any, high: Any) -> Any:
    return torch.where((x <= low) | (x >= high), 0, grad)


@_on_elements
def leaky_relu_backward(grad: Any, x: Any, slope: Any, is_result: bool) -> Any:
    return torch.where(x > 0, grad, grad * slope)


@_on_elements
def softplus_backward(grad: Any, x: Any, beta: Any, threshold: Any) -> Any:
    return torch.where(x * beta > threshold, grad, grad * (x * beta).sigmoid())


@_on_elements
def elu(x: Any, alpha: Any = 1, scale: Any = 1, input_scale: Any = 1) -> Any:
    return torch.where(x <= 0, (x * input_scale).expm1() * (alpha * scale), x * scale)


@_on_elements
def elu_backward(
    grad: Any, alpha: Any, scale: Any, input_scale: Any, is_result: bool, x: Any
) -> Any:
    below = x + alpha * scale if is_result else (x * input_scale).exp() * (alpha * scale)
    return torch.where(x <= 0, grad * input_scale * below, grad * scale)


@_on_elements
def native_dropout_backward(grad: Any, mask: Any, scale: Any) -> Any:
    if mask.dtype is not torch.bool:
        raise SpecError("its mask is not bool")
    return grad * (mask.to(grad.dtype) * scale).to(grad.dtype)


def _sloping(name: str, gradient: Callable[..., Any]) -> None:
    """The built-in with torch's gradient, which is another where the value is not finite."""
    spec = registry.BUILTINS[name].spec
    _POINTWISE[name] = Op(dataclasses.replace(spec, gradient=gradient))


def _at_nan(name: str, slope: float) -> None:
    own = registry.BUILTINS[name].spec.gradient
    _sloping(name, lambda grad, x: torch.where(x.isnan(), grad * slope, own(grad, x)))


_sloping("acosh", lambda grad, x: grad * ((x.abs() - 1).rsqrt() * (x.abs() + 1).rsqrt()))
_sloping("hardsigmoid", lambda grad, x: torch.where(x.abs() < 3, grad / 6, 0))
_sloping("fmod", lambda grad, x, y: (grad, -grad * (x / y).trunc()))
_sloping("remainder", lambda grad, x, y: (grad, -grad * x.div(y, rounding_mode="floor")))
_at_nan("hardswish", 1)
_at_nan("i1", 0.5)
_at_nan("i1e", 0.5)


# Along dimensions


class Along(NamedTuple):
    """An operator that mixes elements. Each function takes its arguments `by_name`."""

    formula: Callable[..., Any]
    """Its first result, as a row formula that keeps the last dimension."""
    dims: Callable[..., Any] = lambda dim=None, **_: dim
    reduces: bool = False
    by_channel: bool = False
    """Whether `dims` only names the channels, and the rows are all else or a group of it."""
    rest: Callable[..., tuple[Any, ...]] = lambda **_: ()
    """Its further results, if they are known."""
    rest_over_rows: bool = False
    """Whether those are still to be added up over all rows."""


def mixed(function: Any, args: Sequence[Any], kwargs: Mapping[str, Any], rank: int) -> list[int]:
    """The dimensions that an operator of `ALONG` works along. Empty for all of them."""
    dims = ALONG[name_of(function)].dims(**by_name(function, args, kwargs))
    dims = [] if dims is None else [dims] if isinstance(dims, int) else dims
    return sorted(d % rank for d in dims) if rank else []


def is_along_last(function: Any, args: Sequence[Any], kwargs: Mapping[str, Any], rank: int) -> bool:
    along = ALONG.get(name_of(function))
    is_plain = along is not None and not along.by_channel
    return is_plain and mixed(function, args, kwargs, rank) == [rank - 1]


def without_sizes(named: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that a formula of `ALONG` reads, so that one trace serves every shape."""
    sizes = ("dim", "keepdim", "normalized_shape", "N", "C", "HxW", "group", "output_mask")
    return {name: x for name, x in named.items() if name not in sizes}


def _row(name: str) -> Any:
    return registry.ROW_OPS[name].core


def _as(x: Any, dtype: Any) -> Any:
    return x if dtype is None else x.to(dtype)


def _sum(x: Any, dtype: Any = None, **_: Any) -> Any:
    return _as(x, dtype).sum(-1, keepdim=True)


def _mean(x: Any, dtype: Any = None, **_: Any) -> Any:
    return _as(x, dtype).mean(-1, keepdim=True)


def _deviation(name: str, x: Any, correction: Any, **_: Any) -> Any:
    return _row(name)(x, True, 1 if correction is None else correction)


def _kept(method: str, x: Any, **_: Any) -> Any:
    return getattr(x, method)(-1, keepdim=True)


def _safe_softmax(x: Any, dtype: Any, **_: Any) -> Any:
    x = _as(x, dtype)
    return torch.where((x == -math.inf).all(-1, keepdim=True), 0, x.softmax(-1))


def _trailing(normalized_shape: Sequence[int], **_: Any) -> range:
    return range(-len(normalized_shape), 0)


def _layer_norm(x: Any, weight: Any, bias: Any, eps: float, **_: Any) -> Any:
    return _row("layer_norm")(x, weight, bias, eps)


def _layer_norm_backward(x: Any, input: Any, mean: Any, rstd: Any, weight: Any, **_: Any) -> Any:
    normal, pulled = (input - mean) * rstd, x if weight is None else x * weight
    return (pulled - _mean(pulled) - normal * _mean(pulled * normal)) * rstd


def _batch_norm(x: Any, weight: Any, bias: Any, eps: float, **rest: Any) -> Any:
    if rest["training"]:
        return _layer_norm(x, weight, bias, eps)
    wide = torch.promote_types(x.dtype, torch.float32)
    y = (x.to(wide) - rest["running_mean"]) * (rest["running_var"].to(wide) + eps).rsqrt()
    y = y if weight is None else y * weight
    return y if bias is None else y + bias


_REDUCTIONS: dict[str, Callable[..., Any]] = {
    "sum": _sum,
    "mean": _mean,
    "linalg_vector_norm": lambda x, ord, dtype, **_: torch.linalg.vector_norm(
        _as(x, dtype), ord, -1, True
    ),
    **{name: functools.partial(_deviation, name) for name in ("var", "std")},
    **{
        name: functools.partial(_kept, name)
        for name in ("amax", "amin", "argmax", "argmin", "logsumexp", "any", "all")
    },
}
ALONG: dict[str, Along] = {
    **{name: Along(formula, reduces=True) for name, formula in _REDUCTIONS.items()},
    "cumsum": Along(lambda x, dtype, **_: _as(x, dtype).cumsum(-1)),
    "_softmax": Along(
        lambda x, half_to_float, **_: (x.float() if half_to_float else x).softmax(-1)
    ),
    "_log_softmax": Along(
        lambda x, half_to_float, **_: (x.float() if half_to_float else x).log_softmax(-1)
    ),
    "_safe_softmax": Along(_safe_softmax),
    "_softmax_backward_data": Along(lambda x, output, **_: (x - _sum(x * output)) * output),
    "_log_softmax_backward_data": Along(lambda x, output, **_: x - output.exp() * _sum(x)),
    "native_layer_norm": Along(
        _layer_norm, _trailing, rest=lambda x, eps, **_: mean_and_inverse_deviation(x, eps)
    ),
    "native_layer_norm_backward": Along(
        _layer_norm_backward,
        _trailing,
        rest=lambda x, input, mean, rstd, **_: (x * ((input - mean) * rstd), x),
        rest_over_rows=True,
    ),
    "_fused_rms_norm": Along(
        lambda x, weight, eps, **_: _row("rms_norm")(x, weight, eps), _trailing
    ),
    "native_group_norm": Along(_layer_norm, lambda **_: 1, by_channel=True),
    "native_batch_norm": Along(_batch_norm, lambda **_: 1, by_channel=True),
}
