"""`Bounded`: a tensor that carries a float64 value and an error bound."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ...spec import dtypes
from ...spec.stand_in import StandIn
from ..bounds.calls import NoReferenceError
from . import rules
from .rules import Estimate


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
    def __torch_dispatch__(cls, *args: Any, **kwargs: Any) -> Any:
        raise NoReferenceError("a tensor of the formula was used after it ended")

    @classmethod
    def __opforge__(cls, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        mode = torch.utils._python_dispatch._get_current_dispatch_mode()
        return mode.call(function, args, kwargs)  # type: ignore[union-attr]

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


def mapped(function: Callable[[Any], Any], x: Any) -> Any:
    if isinstance(x, tuple | list):
        return [mapped(function, item) for item in x]
    return {k: mapped(function, v) for k, v in x.items()} if type(x) is dict else function(x)


def lifted(x: Any) -> Any:
    return Bounded(x.detach().cpu()) if isinstance(x, Tensor) and type(x) is not Bounded else x


def eager_of(x: Any) -> Any:
    return x.eager if type(x) is Bounded else torch.device("cpu") if type(x) is torch.device else x


def value_of(x: Any) -> Any:
    return (
        x.estimate.value
        if type(x) is Bounded
        else rules.wide(x)
        if type(x) is torch.dtype
        else eager_of(x)
    )


def resolved(x: Tensor) -> Tensor:
    return x.resolve_conj().resolve_neg() if x.is_conj() or x.is_neg() else x


def estimate_of(x: Any) -> Estimate:
    if type(x) is Bounded:
        return x.estimate
    return Estimate(torch.tensor(x, dtype=dtypes.number_dtype(x)))
