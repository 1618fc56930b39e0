"""The smooth activations of `torch.nn.functional`."""

from __future__ import annotations

from typing import Any

from ..spec.define import builtin
from ..spec.dtypes import HALVES, Kind
from ..spec.faults import Fault
from ..spec.value import Value, lift, promote
from ._inexact import apply, bounded, floats
from ._rules import is_zero, refusing
from .arithmetic import conj
from .comparison import where
from .error_function import ndtr_slope
from .exponential import exp, expm1, sigmoid, sigmoid_slope, tanh, tanh_slope
from .numerics import error_function, exponential, logistic

_SELU_ALPHA = 1.6732632423543772848170429916717
_SELU_SCALE = 1.0507009873554804934193349852946


@builtin(gradient=lambda grad, x: grad * conj(silu_slope(x)), max_ulp=4)
def silu(x: Value) -> Value:
    """x * sigmoid(x)."""
    if x.is_complex():
        # Far left sigmoid is e^x, which underflows before the product does; so x takes half of it.
        half = where(x.real < -80, x.real * 0.5, 0)
        return x * exp(half) * sigmoid(x - half)
    return apply("silu", logistic.silu, x)


def _silu_curvature(x: Value) -> Value:
    finite = x if x.is_complex() else bounded(x, 800)
    return sigmoid_slope(x) * (2 - finite * tanh(x * 0.5))


@builtin(gradient=lambda grad, x: grad * conj(_silu_curvature(x)), private=True)
def silu_slope(x: Value) -> Value:
    """The derivative of silu."""
    if x.is_complex():
        return sigmoid(x) + x * sigmoid_slope(x)
    return apply("silu_slope", logistic.silu_slope, x)


def _is_half(x: Value) -> bool:
    """A GPU moves half types so fast that some functions need a shorter form to keep up.

    It stays within the op's `max_ulp` in float32, so a formula can go on from its result.
    """
    return x.dtype in HALVES


def _is_tanh_form(approximate: str) -> bool:
    if approximate not in ("none", "tanh"):
        raise ValueError(f"approximate must be 'none' or 'tanh', not {approximate!r}")
    return approximate == "tanh"


GELU_FORMS: tuple[dict[str, str], ...] = ({}, {"approximate": "tanh"})


@builtin(
    gradient=lambda grad, x, approximate: grad * gelu_slope(x, approximate),
    static=("approximate",),
    examples=GELU_FORMS,
    max_ulp=8,
)
def gelu(x: Value, approximate: str = "none") -> Value:
    """x * ndtr(x), or with `approximate="tanh"` its tanh form. Both are accurate in the tail."""
    if _is_tanh_form(approximate):
        return apply("gelu", logistic.gelu_tanh, x)
    return apply("gelu", lambda y: error_function.gelu(y, _is_half(x)), x)


def _gelu_curvature(x: Value, approximate: str) -> Value:
    x = bounded(x, 40)
    if not _is_tanh_form(approximate):
        return ndtr_slope(x) * (2 - x * x)
    linear, cubic = float(logistic.GELU_LINEAR), float(logistic.GELU_CUBIC)
    inner, rate = x * (linear + cubic * x * x), linear + 3 * cubic * x * x
    bend = 2 * rate + 6 * cubic * x * x - x * rate * rate * tanh(inner * 0.5)
    return sigmoid_slope(inner) * bend


@builtin(
    gradient=lambda grad, x, approximate: grad * _gelu_curvature(x, approximate),
    static=("approximate",),
    examples=GELU_FORMS,
    private=True,
)
def gelu_slope(x: Value, approximate: str = "none") -> Value:
    """The derivative of gelu."""
    if _is_tanh_form(approximate):
        return apply("gelu_slope", logistic.gelu_tanh_slope, x)
    return apply("gelu_slope", lambda y: error_function.gelu_slope(y, _is_half(x)), x)


@builtin(
    gradient=lambda grad, x: grad * sigmoid(-x),
    spellings=("log_sigmoid",),
    in_place=False,
    max_ulp=3,
)
def logsigmoid(x: Value) -> Value:
    """log(sigmoid(x)), with no overflow."""
    form = logistic.short_softplus if _is_half(x) else logistic.softplus
    return apply("logsigmoid", lambda x: -form(-x), x)


@builtin(examples=({}, {"beta": 2.5, "threshold": 4.0}), in_place=False)
def softplus(x: Value, beta: Any = 1.0, threshold: Any = 20.0) -> Value:
    """log(1 + e^(beta*x)) / beta, or x itself where beta*x is above `threshold`."""
    is_number = lift(beta).kind is Kind.NUMBER
    x, beta, threshold = floats("softplus", x, beta, threshold)
    soft = -logsigmoid(-(x * beta))
    scaled = soft * (1 / beta) if is_number and _is_half(x) else soft / beta
    return where(x * beta > threshold, x, scaled)


@builtin(gradient=lambda grad, x: grad * mish_slope(x), max_ulp=6)
def mish(x: Value) -> Value:
    """x * tanh(softplus(x))."""
    return apply("mish", logistic.mish, x)


def _mish_curvature(x: Value) -> Value:
    x = bounded(x, 800)
    soft, rate = -logsigmoid(-x), sigmoid(x)
    return rate * tanh_slope(soft) * (2 + x * (sigmoid(-x) - 2 * rate * tanh(soft)))


@builtin(gradient=lambda grad, x: grad * _mish_curvature(x), private=True)
def mish_slope(x: Value) -> Value:
    """The derivative of mish."""
    return apply("mish_slope", logistic.mish_slope, x)


@builtin(gradient=lambda grad, x: grad * conj(tanh(x) * tanh(x)), in_place=False, max_ulp=6)
def tanhshrink(x: Value) -> Value:
    """x - tanh(x), accurate near 0."""
    if x.is_complex():
        # Lambert's continued fraction for tanh leaves nothing to cancel.
        rest = x * x / 19
        for odd in range(17, 1, -2):
            rest = x * x / (odd + rest)
        return where(abs(x) < 1, x * rest / (1 + rest), x - tanh(x))
    return apply("tanhshrink", exponential.tanhshrink, x)


def _softsign_gradient(grad: Value, x: Value) -> Value:
    below = abs(x) + 1
    if x.is_complex():  # along x it flattens as on the real line, and across x it does not
        across = (grad * conj(x.sgn())).imag * x.sgn() * 1j
        return (grad / below + across * (1 - 1 / below)) / below
    return grad / below / below


@builtin(gradient=_softsign_gradient, in_place=False, max_ulp=2)
def softsign(x: Value) -> Value:
    """x / (1 + |x|)."""
    (x,) = promote(x, inexact=True)
    if x.is_complex():
        return where(abs(x) > 2.0**60, x.sgn(), x / (abs(x) + 1))
    x = bounded(x, 2.0**60)
    return x / (abs(x) + 1)


@builtin(examples=({}, {"alpha": 0.75}))
def elu(x: Value, alpha: Any = 1.0) -> Value:
    """x where it is positive, else alpha * (e^x - 1)."""
    x, alpha = floats("elu", x, alpha)
    return where(x <= 0, alpha * expm1(x), x)


@builtin(examples=({}, {"alpha": 0.75}))
def celu(x: Value, alpha: Any = 1.0) -> Value:
    """x where it is positive, else alpha * (e^(x/alpha) - 1)."""
    x, alpha = floats("celu", x, alpha)
    y = where(x <= 0, alpha * expm1(x / alpha), x)
    fault = Fault(ValueError, "`alpha` of celu must not be 0; use relu")
    return y.like(refusing(y.node, alpha.node, is_zero, fault))


@builtin()
def selu(x: Value) -> Value:
    """elu, with the constants that keep a layer's mean at 0 and its variance at 1."""
    (x,) = floats("selu", x)
    return where(x <= 0, _SELU_SCALE * _SELU_ALPHA * expm1(x), _SELU_SCALE * x)
