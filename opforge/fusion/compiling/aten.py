"""What an aten operator means for one element.

Most are the catalogue's op of the same name. The rest, such as torch's fused backward operators,
are written here in the catalogue's terms.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import torch

from ...spec import registry
from ...spec.errors import SpecError
from ...spec.value import Value
from . import torch_private

_FORMULAS: dict[str, Callable[..., Any]] = {}
_OVERLOADS = ("default", "Scalar", "Tensor")
_NOT_POINTWISE = ("flip", "permute_copy", "sum", "mean", "max", "min", "detach")


@functools.cache
def formula_for(target: Any) -> Callable[..., Any] | None:
    """A function of traced values that takes the operator's arguments, if it is pointwise."""
    if target is torch.ops.prims.convert_element_type.default:
        return lambda x, dtype: x.to(dtype)
    if not torch_private.is_aten(target):
        return None
    schema = torch_private.schema(target)
    name = name_of(target)
    if schema.is_mutable or any(result.alias_info for result in schema.returns):
        return None
    if name in _FORMULAS:
        return _FORMULAS[name]
    # Other overloads can mean something else: `max.dim` is no `maximum`.
    if (
        torch.Tag.pointwise not in target.tags
        and (schema.overload_name or "default") not in _OVERLOADS
    ):
        return None
    spelled = registry.SPELLINGS.get(name)
    return None if name in _NOT_POINTWISE or name in registry.COMPOSITES else spelled


def name_of(target: Any) -> str:
    return torch_private.schema(target).name.partition("::")[2].removeprefix("special_")


def _aten(function: Callable[..., Any]) -> None:
    _FORMULAS[function.__name__] = function


def _where(condition: Value, a: Any, b: Any) -> Value:
    return registry.BUILTINS["where"](condition, a, b)


@_aten
def _to_copy(x: Value, *, dtype: torch.dtype | None = None, **placement: Any) -> Value:
    """The caller sees to the device and the memory format."""
    return x if dtype is None else x.to(dtype)


@_aten
def full_like(x: Value, value: Any, *, dtype: torch.dtype | None = None, **placement: Any) -> Value:
    return registry.spelled("full_like")(x, value, dtype=dtype)


_FORMULAS["zeros_like"] = lambda x, **options: _FORMULAS["full_like"](x, 0, **options)
_FORMULAS["ones_like"] = lambda x, **options: _FORMULAS["full_like"](x, 1, **options)


@_aten
def sigmoid_backward(grad: Value, y: Value) -> Value:
    return grad * ((1 - y) * y).conj()


@_aten
def tanh_backward(grad: Value, y: Value) -> Value:
    return grad * (1 - y * y).conj()


@_aten
def silu_backward(grad: Value, x: Value) -> Value:
    return grad * registry.BUILTINS["silu_slope"](x)


@_aten
def gelu_backward(grad: Value, x: Value, *, approximate: str = "none") -> Value:
    return grad * registry.BUILTINS["gelu_slope"](x, approximate)


@_aten
def mish_backward(grad: Value, x: Value) -> Value:
    squashed = x.exp().log1p().tanh()
    return grad * (squashed + x * x.sigmoid() * (1 - squashed * squashed))


@_aten
def threshold_backward(grad: Value, x: Value, threshold: Any) -> Value:
    return _where(x <= threshold, 0, grad)


@_aten
def hardtanh_backward(grad: Value, x: Value, low: Any, high: Any) -> Value:
    return _where((x <= low) | (x >= high), 0, grad)


@_aten
def leaky_relu_backward(grad: Value, x: Value, slope: Any, is_result: bool) -> Value:
    return _where(x > 0, grad, grad * slope)


@_aten
def softplus_backward(grad: Value, x: Value, beta: Any, threshold: Any) -> Value:
    return _where(x * beta > threshold, grad, grad * (x * beta).sigmoid())


@_aten
def elu(x: Value, alpha: Any = 1, scale: Any = 1, input_scale: Any = 1) -> Value:
    return _where(x > 0, x * scale, (x * input_scale).expm1() * (alpha * scale))


@_aten
def elu_backward(
    grad: Value, alpha: Any, scale: Any, input_scale: Any, is_result: bool, x: Value
) -> Value:
    below = x + alpha * scale if is_result else (x * input_scale).exp() * (alpha * scale)
    return _where(x <= 0, grad * input_scale * below, grad * scale)


@_aten
def native_dropout_backward(grad: Value, mask: Value, scale: Any) -> Value:
    if mask.dtype is not torch.bool:
        raise SpecError("its mask is not bool")
    return grad * (mask.to(grad.dtype) * scale).to(grad.dtype)
