"""Cross-entropy."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import torch

from ...spec import dtypes
from ...spec.axes.traced import TracedTensor
from ...spec.define import front_of, row_core
from ...spec.errors import SpecError
from ...spec.hooks import Hooks
from ...spec.op import Op
from ...spec.rows import parts
from ...spec.rows.sizes import ShapeError
from ...spec.rows.values import Row
from ...spec.signature import Arg
from ...spec.specs import ElementwiseSpec, ReductionSpec
from ...spec.stand_in import InFormula
from ..casts import cast
from ..comparison import where
from . import _fronts, _steps
from .softmax import shifted, surprise

_TARGET = Arg(torch.int64)
NO_SUCH_CLASS = (
    "`target` of cross_entropy holds a class that is negative or past the end of the logits; "
    "count classes from 0, and set labels to skip to `ignore_index`, which is -100 by default"
)


@row_core(
    static=("dtype",),
    examples=(
        {"target": _TARGET},
        {"target": _TARGET, "smoothing": 0.125, "softcap": 4.0, "z_loss": 0.25},
        {"target": _TARGET, "weight": Arg(torch.float32), "smoothing": 0.125},
        {"target": Arg(torch.float32)},
    ),
)
def _cross_entropy(
    x: Any,
    target: Any,
    weight: Any = None,
    ignore_index: Any = -100,
    smoothing: Any = None,
    softcap: Any = None,
    z_loss: Any = None,
    dtype: Any = None,
    counts: bool = False,
) -> Any:
    """Each row's loss. With `counts` it is not rounded, and the row's weight in a mean follows."""
    x, dtype = _steps.working("cross_entropy", x, dtype)
    options = {"label_smoothing": smoothing, "softcap": softcap, "z_loss": z_loss}
    given = {name: value for name, value in options.items() if value is not None}
    _steps.check_numbers(ignore_index=ignore_index, **given)
    if softcap is not None:
        x = softcap * (x / softcap).tanh()
    peak, below, rest = shifted(x)
    classes, counted = _steps.count(x), peak.ones_like(dtype=torch.bool)
    share: Any = 1.0
    if target.is_floating_point():
        dtype = torch.float64 if target.dtype is torch.float64 else dtype
        if smoothing is not None:
            target = target * (1 - smoothing) + smoothing / classes
        mass = target if weight is None else target * weight
        terms = where((mass == 0) & (below == -math.inf), 0, mass * below)
        rest = rest if classes != 0 else rest.zeros_like()
        loss = rest * parts.summed(mass.to(terms.dtype)) - parts.summed(terms)
    else:
        target = parts.relabelled(target, torch.int64)[..., None]
        counted = target != ignore_index
        if weight is not None:
            share = parts.relabelled(_steps.picked(weight, target), x.dtype)
        if smoothing is None and z_loss is None and isinstance(x, Row):
            loss = surprise(x, target) * share
        else:  # these take all the digits of `rest`
            loss = ((peak - _steps.picked(x, target)) + rest) * share
        if smoothing is not None and weight is None:
            loss = loss * (1 - smoothing) + (rest - parts.summed(below) / classes) * smoothing
        elif smoothing is not None:
            weight = parts.relabelled(weight, x.dtype)
            uniform = rest * parts.summed(weight) - parts.summed(below * weight)
            loss = loss * (1 - smoothing) + uniform * (smoothing / classes)
        loss = _steps.within(NO_SUCH_CLASS, loss, target, classes, counted)
    if z_loss is not None:
        loss = loss + z_loss * (peak + rest).square()
    loss = parts.dropped(where(counted, loss, 0))
    if not counts:
        return parts.relabelled(loss, dtype)
    share = parts.aligned([parts.dropped(where(counted, share, 0.0)), loss])[0]
    return loss, parts.relabelled(share, loss.dtype)


_totals = Op(ReductionSpec("cross_entropy_totals", lambda loss, share: (loss, share)))
_ratio = Op(ElementwiseSpec("cross_entropy_mean", lambda a, b, dtype: cast(a / b, dtype)))


def _unless_zero(value: Any) -> Any:
    return None if isinstance(value, int | float) and value == 0 else value


class Loss(NamedTuple):
    """The options of a call, with None for those that change nothing."""

    op: str
    reduction: str
    weight: Any
    ignore_index: Any
    smoothing: Any
    softcap: Any
    z_loss: Any
    dtype: torch.dtype | None
    """What autocast makes of the result."""

    @staticmethod
    def checked(
        op: str,
        x: Any,
        weight: Any,
        ignore_index: Any,
        reduction: str,
        smoothing: Any,
        softcap: Any,
        z_loss: Any,
    ) -> Loss:
        if reduction not in ("none", "sum", "mean"):
            raise ValueError(
                f"{op}: reduction must be 'none', 'sum' or 'mean', not {reduction!r:.80}"
            )
        if isinstance(smoothing, int | float) and not 0 <= smoothing <= 1:
            raise ValueError(f"{op}: label_smoothing must be from 0 to 1, not {smoothing}")
        if isinstance(softcap, int | float) and not 0 < softcap < math.inf:
            raise ValueError(f"{op}: softcap must be positive and finite, or None, not {softcap}")
        options = (ignore_index, _unless_zero(smoothing), softcap, _unless_zero(z_loss))
        return Loss(op, reduction, weight, *options, _fronts.autocast(x, on_cpu=True))

    def over(self, target: Any, logits: torch.dtype) -> Loss:
        """For all the targets of a call. A mean divides by their class weights, which `z_loss`
        has none of, so it takes on the mean weight of the rows that count."""
        weight, z_loss = self.weight, self.z_loss
        if not (
            self.reduction == "mean"
            and isinstance(weight, torch.Tensor | TracedTensor)
            and weight.numel()
            and isinstance(z_loss, int | float | torch.Tensor | InFormula)
            and dtypes.is_integer(target.dtype)
        ):
            return self
        weight, target = (
            x.full_tensor() if Hooks.is_distributed(x) else x for x in list[Any]((weight, target))
        )
        weight, target = weight.flatten().to(dtypes.compute_dtype(logits)), target.flatten().long()
        counted = target != self.ignore_index
        shares = weight.gather(0, target.clamp(0, len(weight) - 1)).where(counted, 0)
        return self._replace(z_loss=z_loss * (shares.sum() / counted.sum().clamp(min=1)))

    def of_rows(self, x: Any, target: Any, counts: bool) -> Any:
        """What `_cross_entropy` gives, for tensors laid out as torch's loss takes them."""
        op, weight = self.op, self.weight
        if not (target.is_floating_point() or dtypes.is_integer(target.dtype)):
            raise _steps.refuse(
                f"`target` of {op}", target.dtype, "give class numbers or probabilities"
            )
        given = tuple(x.shape), tuple(target.shape)
        if x.dim() > 2:
            x = x.movedim(1, -1)
            target = target.movedim(1, -1) if target.dim() == x.dim() else target
        elif x.dim() == 1 and target.shape == (1,) and not target.is_floating_point():
            target = target.squeeze(-1)
        if not x.dim() or target.shape != (x.shape if target.is_floating_point() else x.shape[:-1]):
            raise ShapeError(
                f"{op}: target has shape {given[1]} for an input of shape {given[0]}; "
                "probabilities have the input's shape, and class numbers lack its dimension of "
                "classes"
            )
        if weight is not None and _fronts.checked(op, "weight", weight).shape != x.shape[-1:]:
            raise ShapeError(
                f"{op}: weight has shape {tuple(weight.shape)}, not one value for each of "
                f"{x.shape[-1]} classes"
            )
        is_spread = type(x) is not torch.Tensor and Hooks.is_distributed(x)
        return (Hooks.cross_entropy if is_spread else along_classes)(self, x, target, counts)

    def result_dtype(self, losses: Any, logits: torch.dtype) -> torch.dtype:
        return torch.float64 if losses.dtype is torch.float64 else self.dtype or logits

    def of(self, x: Any, target: Any) -> Any:
        """The call's result."""
        if self.reduction == "none":
            return self.of_rows(x, target, counts=False)
        losses, shares = self.over(target, x.dtype).of_rows(x, target, counts=True)
        dtype = self.result_dtype(losses, x.dtype)
        total, count = _totals(losses, shares)
        if self.reduction == "mean":
            return _ratio(total, count, dtype)
        return total if total.dtype is dtype else cast(total, dtype)


def along_classes(loss: Loss, x: Any, target: Any, counts: bool) -> Any:
    return _cross_entropy(x, target, *loss[2:], counts)


@front_of(_cross_entropy)
def cross_entropy(
    input: Any,
    target: Any,
    weight: Any = None,
    size_average: bool | None = None,
    ignore_index: int = -100,
    reduce: bool | None = None,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
    *,
    softcap: float | None = None,
    z_loss: float = 0.0,
) -> Any:
    """Torch's loss on logits, for class numbers or probabilities.

    `softcap` c first turns the logits into c*tanh(x/c). `z_loss` z adds z*logsumexp^2 for each
    row that counts. An ignored row has loss and gradient 0, whatever it holds.
    """
    op = "cross_entropy"
    if size_average is not None or reduce is not None:
        reduction = "none" if reduce is False else "sum" if size_average is False else "mean"
    x, target = _fronts.checked(op, "input", input), _fronts.checked(op, "target", target)
    loss = Loss.checked(op, x, weight, ignore_index, reduction, label_smoothing, softcap, z_loss)
    if _fronts.is_row(x) and reduction != "none":
        raise SpecError(f"in a formula `{op}` must have reduction='none'; use @opforge.op")
    return loss.of(x, target)
