"""One call of an `OpSpec` on given values, and what it must give.

Each element has the running error bound of the same code in torch. A product's is far above its
usual error, so there the whole tensor must also be nearly as close to float64 as eager torch is.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from ...spec import dtypes
from ...spec.axes import probe
from ..bounds.calls import NoReferenceError
from ..bounds.expected import Expected
from ..references.layers import LAYERS
from ..rows import draws, in_torch
from ..rows.bounded import Bounded
from ..rows.call import RowCall, arrays_of, labelled
from ..rows.rules import Estimate
from . import textbook
from .bounding import AxisBounding

_ATTENTION = "scaled_dot_product_attention"
_RUNNING = ("running_mean", "running_var")
_TIMES_EAGER = 2
_ODDS = 1e6
"""Against a right kernel's error passing the limit by chance."""


def _call_in_torch(op: Any, args: Sequence[Any], kwargs: Any, as_written: bool = True) -> Any:
    if getattr(op, "front", None) is not None and op.spec.name in textbook.TEXTBOOK:
        return textbook.TEXTBOOK[op.spec.name](*args, **kwargs)
    return in_torch.call(op, args, kwargs, as_written)


@dataclass(eq=False)
class AxisCall(RowCall):
    @cached_property
    def _tables(self) -> list[str]:
        """The tensors that get no gradient."""
        return [name for name in _RUNNING if self.op.front is not None and name in self.tensors]

    @property
    def _moves_statistics(self) -> bool:
        """`batch_norm` writes to them, and they then count as further results."""
        is_training = self._tables and self.values.get("training")
        return bool(is_training and self.values["input"].numel())

    def _call(self, tensors: Mapping[str, Tensor], **options: Any) -> Any:
        if not self._moves_statistics:
            return super()._call(tensors, **options)
        running = {name: tensors[name].clone() for name in _RUNNING}
        return super()._call({**tensors, **running}), *running.values()

    @cached_property
    def draws(self) -> bool:  # type: ignore[override]
        if self.op.front is not None:
            return bool(self.values.get("dropout_p"))
        return probe.traced(self.op, self.values).draws

    _trace = None
    _between_passes = None

    def _bounding(self) -> AxisBounding:
        self._mode = AxisBounding(_call_in_torch, overflows=self.op.front is None)
        return self._mode

    def _in_torch(self, values: dict[str, Any], as_written: bool) -> Any:
        with textbook.InPlaceOfTorch():
            found = _call_in_torch(self.op, (), values, as_written)
        return (found, *textbook.running_statistics(**values)) if self._moves_statistics else found

    def _referenced(self) -> dict[str, Tensor]:
        if self.op.front is None:
            return super()._referenced()
        given = dict(zip(self.values, arrays_of(self.values.values()), strict=True))
        if self.spec.name == _ATTENTION:
            given["draws"] = draws.generator()
        return labelled(LAYERS[self.spec.name](**given))

    def _limits(self, found: Mapping[str, Bounded]) -> dict[str, float]:
        if not self._mode.is_rough or torch.get_float32_matmul_precision() != "highest":
            return {}
        floats = {label: y for label, y in found.items() if dtypes.is_inexact(y.dtype)}
        wide = {label for label, y in floats.items() if y.dtype.to_real() is torch.float64}
        limits = {label: _limit(y) for label, y in floats.items() if label not in wide}
        if any(floats[label].estimate.margin.isinf().any() for label in wide):
            # Nothing wider is at hand to find eager's error, so that of float32 is scaled.
            narrow = {torch.float64: torch.float32, torch.complex128: torch.complex64}
            values = {name: x.to(narrow.get(x.dtype, x.dtype)) for name, x in self.tensors.items()}
            single = replace(self, values={**self.values, **values}, gaps=[])
            ratio = 2 * torch.finfo(torch.float64).eps / torch.finfo(torch.float32).eps
            with contextlib.suppress(NoReferenceError):
                estimates = single._estimates().items()
                limits |= {label: _limit(y) * ratio for label, y in estimates if label in wide}
        return limits

    def _expected_of(
        self, found: Mapping[str, Bounded], true: Mapping[str, Tensor]
    ) -> dict[str, Expected]:
        limits = {label: n for label, n in self._limits(found).items() if n < math.inf}
        narrowed = dict(found)
        for label, limit in limits.items():
            value, margin = found[label].estimate.value, found[label].estimate.margin
            margin = torch.where(found[label].eager.isfinite(), margin.clamp(max=limit), margin)
            narrowed[label] = Bounded(found[label].eager, Estimate(value, margin))
        expected = super()._expected_of(narrowed, true)
        for label, limit in limits.items():
            y = found[label]
            value = true.get(label, y.estimate.value).expand(y.shape)
            value = value.masked_fill(~y.eager.isfinite(), math.nan)
            expected[label] = replace(expected[label], norm=(value.numpy(), limit))
        return expected


def _limit(y: Bounded) -> float:
    """The largest norm that the error of y may have. It is infinite where eager gives no measure.

    The fewer the values that make up eager's error, the likelier it is small by chance.
    """
    true = y.estimate.value
    counted = true.isfinite() & y.eager.isfinite()
    errors, true = (y.eager.to(true.dtype) - true)[counted].abs(), true[counted].abs()
    limits = torch.finfo(y.dtype)
    rounding = (true + limits.tiny * (true > 0)) * (limits.eps / 4)
    errors = max(errors, rounding, key=lambda x: float(x.norm()))
    if not errors.any():
        return math.inf
    squares = (errors / errors.max()).square()
    count = float(squares.sum() ** 2 / squares.square().sum())
    return _TIMES_EAGER * float(errors.norm()) * _ODDS ** (1 / count)
