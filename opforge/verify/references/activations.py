"""The activations of `torch.nn.functional`, in forms that keep their tails."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..bounds.floats import Array
from .elementary import sech_squared, sigmoid
from .selection import clamp, maximum
from .special import density, ndtr, ndtr_by_tanh
from .table import define, number, pi, piecewise, smooth


def _times(x: Array, factor: Array) -> Array:
    """x times a factor that falls to zero faster than x grows."""
    return np.where(np.isneginf(x.real), -0.0, x * factor)


def _silu_slope(x: Array) -> Array:
    return sigmoid(x) * (1 + x * sigmoid(-x))


def _softplus(x: Array, beta: Any = 1, threshold: Any = 20) -> Array:
    scaled = (x * beta).astype(x.dtype)
    return np.where(scaled > threshold, x, np.logaddexp(0, scaled) / beta)


def _mish_slope(x: Array) -> Array:
    soft = np.logaddexp(0, x)
    return np.tanh(soft) + x * sigmoid(x) * sech_squared(soft)


def _tanh_argument(x: Array) -> tuple[Array, Array]:
    """Twice the argument of the tanh in GELU's approximation, and its derivative."""
    scale, cubic = 2 * np.sqrt(2 / pi(x)), number("0.044715", x)
    return scale * x * (1 + cubic * x * x), scale * (1 + 3 * cubic * x * x)


def gelu(x: Array, approximate: str = "none") -> Array:
    return _times(x, ndtr(x) if approximate == "none" else ndtr_by_tanh(x))


def gelu_slope(x: Array, approximate: str = "none") -> Array:
    if approximate == "none":
        return ndtr(x) + x * density(x)
    inner, slope = _tanh_argument(x)
    return sigmoid(inner) * (1 + x * slope * sigmoid(-inner))


def _elu(x: Array, alpha: Any = 1, scale: Any = 1, input_scale: Any = 1) -> Array:
    return scale * np.where(x > 0, x, alpha * np.expm1(x * input_scale))


def _elu_slope(x: Array, alpha: Any = 1, scale: Any = 1, input_scale: Any = 1) -> Array:
    return scale * np.where(x > 0, 1, alpha * input_scale * np.exp(x * input_scale))


def _selu_constants(x: Array) -> tuple[Any, Any]:
    return number("1.6732632423543772848170429916717", x), number(
        "1.0507009873554804934193349852946", x
    )


def _tanhshrink(x: Array) -> Array:
    # Lambert's continued fraction gives x - tanh(x) with nothing to cancel.
    rest: Any = 0
    for odd in range(27, 1, -2):
        rest = x * x / (odd + rest)
    near = x * rest / (1 + rest)
    return np.where(x == 0, 0, np.where(abs(x) < 1, near, x - np.tanh(x)))


def _softsign_gradient(g: Array, x: Array) -> tuple[Array]:
    shrink = 1 / (1 + abs(x))
    if x.dtype.kind != "c":
        return (g * shrink * shrink,)
    # It is not holomorphic: the slope is shrink^2 along x, and shrink across it.
    direction = np.exp(1j * np.angle(x))
    turned = g * np.conj(direction)
    return (direction * shrink * (turned.real * shrink + 1j * turned.imag),)


def _hardswish(x: Array) -> Array:
    return np.where(x >= 3, x, _times(x, np.maximum(x + 3, 0) / 6))


smooth("silu", lambda x: _times(x, sigmoid(x)), _silu_slope)
smooth("gelu", gelu, gelu_slope)
smooth("mish", lambda x: _times(x, np.tanh(np.logaddexp(0, x))), _mish_slope)
smooth(
    "softplus",
    _softplus,
    lambda x, beta=1, threshold=20: np.where(x * beta > threshold, 1, sigmoid(x * beta)),
)
smooth("logsigmoid", lambda x: -np.logaddexp(0, -x), lambda x: sigmoid(-x), monotone=True)
smooth("elu", _elu, _elu_slope, monotone=True)
smooth(
    "selu",
    lambda x: _elu(x, *_selu_constants(x)),
    lambda x: _elu_slope(x, *_selu_constants(x)),
    monotone=True,
)
smooth(
    "celu",
    lambda x, alpha=1: np.where(x > 0, x, alpha * np.expm1(x / alpha)),
    lambda x, alpha=1: np.where(x > 0, 1, np.exp(x / alpha)),
    monotone=True,
)
define(
    "softsign",
    lambda x: np.where(np.isinf(x), np.sign(x), x / (1 + abs(x))),
    _softsign_gradient,
    monotone=True,
)
smooth("tanhshrink", _tanhshrink, lambda x: np.tanh(x) ** 2, monotone=True)
smooth(
    "hardsigmoid",
    lambda x: np.clip(x + 3, 0, 6) / 6,
    lambda x: (abs(x) < 3) / number("6", x),
    monotone=True,
)
smooth("hardswish", _hardswish, lambda x: np.where(x <= -3, 0, np.where(x < 3, x / 3 + 0.5, 1)))

piecewise("relu", lambda x: maximum(x, np.zeros_like(x)), lambda x: x > 0)
piecewise(
    "relu6", lambda x: clamp(x, np.zeros_like(x), np.full_like(x, 6)), lambda x: (x > 0) & (x < 6)
)
piecewise("hardtanh", clamp, lambda x, low, high: (x > low) & (x < high))
piecewise(
    "leaky_relu",
    lambda x, slope: np.where(x > 0, x, x * slope),
    lambda x, slope: (np.where(x > 0, 1, slope), np.where(x > 0, 0, x)),
    monotone=False,
)
piecewise(
    "threshold",
    lambda x, threshold, value: np.where(x <= threshold, value, x),
    lambda x, threshold, value: (x > threshold, None, x <= threshold),
    monotone=False,
    jumps=True,
)
piecewise(
    "hardshrink",
    lambda x, width: np.where(abs(x) <= width, 0, x),
    lambda x, width: abs(x) > width,
    jumps=True,
)
piecewise(
    "softshrink",
    lambda x, width: np.where(abs(x) <= width, 0, x - np.copysign(width, x)),
    lambda x, width: (abs(x) > width, np.where(abs(x) > width, -np.sign(x), 0)),
)


def _levels(
    x: Array, scale: Array, zero_point: Array, low: Array, high: Array
) -> tuple[Array, Array]:
    nearest = np.rint(x / scale)
    return nearest, clamp(nearest, low - zero_point, high - zero_point)


def _fake_quantize_slopes(x: Array, scale: Array, *limits: Array) -> tuple[Array, ...]:
    """Straight through: as if the rounding were the identity."""
    nearest, level = _levels(x, scale, *limits)
    inside = nearest == level
    return inside, np.where(inside, level - x / scale, level), np.where(inside, 0, -scale)


smooth(
    "fake_quantize",
    lambda x, scale, *limits: _levels(x, scale, *limits)[1] * scale,
    _fake_quantize_slopes,
    jumps=True,
)
