"""Torch's losses of single elements, as a formula reaches them through `torch.nn.functional`."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch

from ..spec import registry
from ..spec.errors import SpecError
from ..spec.faults import Fault
from ..spec.op import Op
from ..spec.ordinary import dropped_weight
from ..spec.rows import parts
from ..spec.rows.values import Dimensioned
from ..spec.specs import ElementwiseSpec
from ..spec.trace import state
from ..spec.value import Value, composite, lift
from ._rules import refusing


def _reduced(name: str, reduction: str, losses: Any, weight: Any) -> Any:
    if reduction == "mean" and weight is not None and name in ("l1_loss", "mse_loss"):
        return losses.sum() / weight.sum()  # of torch's losses, only these divide by their weights
    if reduction == "batchmean":
        return losses.sum() / (losses.shape[0] if losses.ndim else 1)
    return losses.mean() if reduction == "mean" else losses.sum()


def _loss(function: Callable[..., Any]) -> Callable[..., Any]:
    name = function.__name__

    @composite(name)
    def unreduced(
        *args: Any,
        reduction: Any = "mean",
        size_average: Any = None,
        reduce: Any = None,
        **options: Any,
    ) -> Any:
        if size_average is not None or reduce is not None:
            reduction = "none" if reduce is False else "mean"
        if getattr(state.rows, "has_axes", False) and reduction in ("sum", "mean", "batchmean"):
            return _reduced(name, reduction, function(*args, **options), options.get("weight"))
        if not isinstance(reduction, str) or reduction != "none":
            raise SpecError(
                f"in a formula `{name}` must have reduction='none', not {reduction!r:.80}; to add "
                "it up in the same pass, use @opforge.op"
            )
        return function(*args, **options)

    return function


def _weighted(loss: Any, weight: Any) -> Any:
    return loss if weight is None else loss * weight


def _known(number: Any) -> Any:
    """A constant's value. NaN, which fails no check, for what only a call knows."""
    known = number.node.value if isinstance(number, Value) else number
    return known if isinstance(known, int | float) else math.nan


def _refusing(loss: Any, operand: Any, is_bad: Callable[[Any], Any], message: str) -> Any:
    """`loss`, with a ValueError where `is_bad(operand)`."""

    def checked(y: Any, x: Any) -> Value:
        y, fault = lift(y), Fault(ValueError, message)
        return y.like(refusing(y.node, lift(x).node, is_bad, fault))

    return parts.pointwise(checked, [loss, operand])


@_loss
def mse_loss(input: Any, target: Any, weight: Any = None) -> Any:
    return _weighted((input - target).square(), weight)


@_loss
def l1_loss(input: Any, target: Any, weight: Any = None) -> Any:
    return _weighted(abs(input - target), dropped_weight() if weight is None else weight)


@_loss
def smooth_l1_loss(input: Any, target: Any, beta: Any = 1.0) -> Any:
    if _known(beta) < 0:
        raise ValueError(f"`beta` of smooth_l1_loss must not be negative, but is {_known(beta)}")
    gap = input - target
    loss = torch.where(abs(gap) >= beta, abs(gap) - 0.5 * beta, 0.5 * gap * gap / beta)
    return _refusing(loss, beta, lambda x: x < 0, "`beta` of smooth_l1_loss must not be negative")


@_loss
def huber_loss(input: Any, target: Any, delta: Any = 1.0, weight: Any = None) -> Any:
    if _known(delta) <= 0:
        raise ValueError(f"`delta` of huber_loss must be positive, not {_known(delta)}")
    gap = input - target
    loss = torch.where(abs(gap) >= delta, (abs(gap) - 0.5 * delta) * delta, 0.5 * gap * gap)
    loss = _refusing(loss, delta, lambda x: x <= 0, "`delta` of huber_loss must be positive")
    return _weighted(loss, weight)


def _of_probability(x: Any, target: Any) -> Any:
    loss = (target - 1) * (-x).log1p().clamp_min(-100) - target * x.log().clamp_min(-100)
    return torch.where((target < 0) | (target > 1), math.nan, loss)


def _of_probability_gradient(grad: Any, x: Any, target: Any) -> tuple[Any, Any]:
    """Torch's, which still pulls at a probability of 0 or 1, where the loss is cut off."""
    return grad * (x - target) / ((1 - x) * x).clamp_min(1e-12), -grad * x.logit()


_binary = Op(
    ElementwiseSpec("binary_cross_entropy", _of_probability, gradient=_of_probability_gradient)
)


def _is_no_probability(x: Any) -> Any:
    return ((x >= 0) & (x <= 1)) ^ True


@_loss
def binary_cross_entropy(input: Any, target: Any, weight: Any = None) -> Any:
    loss = _binary(input, target)
    for name, x in (("input", input), ("target", target)):
        message = f"`{name}` of binary_cross_entropy must be from 0 to 1"
        way_out = "; for logits, use binary_cross_entropy_with_logits" * (x is input)
        loss = _refusing(loss, x, _is_no_probability, message + way_out)
    return _weighted(loss, weight)


@_loss
def binary_cross_entropy_with_logits(
    input: Any, target: Any, weight: Any = None, pos_weight: Any = None
) -> Any:
    logsigmoid = registry.BUILTINS["logsigmoid"]
    # Two terms of one sign, so that a confident right answer keeps its small loss.
    loss = (target - 1) * logsigmoid(-input) - _weighted(target, pos_weight) * logsigmoid(input)
    return _weighted(loss, weight)


@_loss
def kl_div(input: Any, target: Any, log_target: bool = False) -> Any:
    if log_target:
        return target.exp() * (target - input)
    return torch.xlogy(target, target) - target * input


@_loss
def poisson_nll_loss(
    input: Any, target: Any, log_input: bool = True, full: bool = False, eps: Any = 1e-8
) -> Any:
    loss = input.exp() - target * input if log_input else input - target * (input + eps).log()
    if not full:
        return loss
    count = torch.zeros_like(loss) + target
    stirling = count * count.log() - count + 0.5 * (2 * math.pi * count).log()
    return loss + torch.where(count <= 1, 0, stirling)


_variance = Op(
    ElementwiseSpec(
        "least_variance",
        lambda var, eps: torch.where(var < 0, math.nan, var.clamp_min(eps)),
        gradient=lambda grad, var, eps: (grad, None),
    )
)


@_loss
def gaussian_nll_loss(
    input: Any, target: Any, var: Any, full: bool = False, eps: Any = 1e-6
) -> Any:
    if _known(var) < 0:
        raise ValueError(f"`var` of gaussian_nll_loss must not be negative, but is {_known(var)}")
    if isinstance(var, Dimensioned) and state.rows.along_rows and var.shape == input.shape[:-1]:
        var = parts.unsqueezed(parts.as_row(var), 0)  # type: ignore[arg-type]
    message = "`var` of gaussian_nll_loss must not be negative"
    var = _refusing(_variance(var, eps), var, lambda x: x < 0, message)
    loss = 0.5 * (var.log() + (input - target).square() / var)
    return loss + 0.5 * math.log(2 * math.pi) if full else loss
