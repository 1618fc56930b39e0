"""AdamW, built from the spec of `adamw_step_`."""

from __future__ import annotations

from typing import Any

import torch
from torch.optim.adamw import adamw as torch_adamw
from torch.optim.optimizer import ParamsT

from ...ops.extrema import maximum
from ...ops.fused import adamw_descent, adamw_step_
from ...spec.geometry import Shape
from ...spec.specs import ElementwiseSpec
from ..lists.foreach import Repeat
from ..lists.items import Positions
from ..lists.signals import uninterrupted
from .rounding import round_stochastically
from .rule import STEP, Rule, wide
from .stepping import DEFAULT_ROUNDING, Alike, FormulaOptimizer, Group, State, number

_spec: Any = adamw_step_.spec


def _amsgrad(
    param: Any,
    grad: Any,
    exp_avg: Any,
    exp_avg_sq: Any,
    max_exp_avg_sq: Any,
    step: Any,
    lr: Any,
    beta1: Any,
    beta2: Any,
    eps: Any,
    weight_decay: Any,
) -> Any:
    numbers = (step, lr, beta1, beta2, eps, weight_decay)
    _, exp_avg, exp_avg_sq = _spec.formula(param, grad, exp_avg, exp_avg_sq, *numbers)
    largest = maximum(max_exp_avg_sq, exp_avg_sq)
    return adamw_descent(param, exp_avg, largest, *numbers), exp_avg, exp_avg_sq, largest


_UPDATED = (*_spec.updates, "max_exp_avg_sq")
_PLAIN = Rule(_spec, _UPDATED[1:-1])
_AMSGRAD = Rule(ElementwiseSpec("amsgrad_step_", _amsgrad, updates=_UPDATED), _UPDATED[1:])


class AdamW(FormulaOptimizer, torch.optim.AdamW):
    """`torch.optim.AdamW`, with its arguments and `state_dict`, in one launch for each group.

    With a `rounding` of "stochastic" or "compensated", bfloat16 parameters train as float32 ones
    do; "nearest" is torch's. `foreach` and `fused` only say where the state's step counts live.
    A `differentiable` group takes torch's own update.
    """

    __module__ = "opforge.optim"

    def __init__(
        self,
        params: ParamsT,
        lr: float | torch.Tensor = 1e-3,
        betas: tuple[float | torch.Tensor, float | torch.Tensor] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
        *,
        maximize: bool = False,
        foreach: bool | None = None,
        capturable: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
        rounding: str = DEFAULT_ROUNDING,
    ) -> None:
        super().__init__(
            params,
            *(lr, betas, eps, weight_decay, amsgrad),
            maximize=maximize,
            foreach=foreach,
            capturable=capturable,
            differentiable=differentiable,
            fused=fused,
        )
        self.defaults["rounding"] = rounding
        for group in self.param_groups:
            group["rounding"] = self._rounding(group)

    @property
    def _step_supports_amp_scaling(self) -> bool:
        """With `fused=True`, a GradScaler would otherwise leave the unscaling to `step`."""
        return False

    @_step_supports_amp_scaling.setter
    def _step_supports_amp_scaling(self, ignored: bool) -> None:
        pass

    def _rule(self, group: Group) -> Rule:
        return _AMSGRAD if group["amsgrad"] else _PLAIN

    def _hyper(self, group: Group) -> list[Any]:
        given = (group["lr"], *group["betas"], group["eps"], group["weight_decay"])
        return [number(x) if isinstance(x, torch.Tensor) else float(x) for x in given]

    def _layouts(self, group: Group, param: torch.Tensor) -> dict[str, tuple[Shape, torch.dtype]]:
        return dict.fromkeys(self._rule(group).state, (tuple(param.shape), wide(param.dtype)))

    def _widen(self, state: State) -> None:
        before = state.get("exp_avg_sq")
        super()._widen(state)
        # Where it has underflowed, the square of the mean is the least that it can have been.
        if getattr(before, "dtype", None) is torch.float16 and "exp_avg" in state:
            state["exp_avg_sq"] = state["exp_avg_sq"].where(before != 0, state["exp_avg"] ** 2)

    def _update(self, group: Group, sorts: list[Alike]) -> Repeat | None:
        if not group["differentiable"]:
            return super()._update(group, sorts)
        with torch.enable_grad(), uninterrupted():
            for alike in sorts:
                self._update_in_torch(group, alike)
        return None

    def _update_in_torch(self, group: Group, alike: Alike) -> None:
        """Torch's differentiable update, on float32 copies of what is rounded stochastically."""
        rule, mode, states = self._rule(group), alike.mode, alike.states
        stored = dict(zip(rule.written, alike.written, strict=True))
        found = {n: [x.float() for x in xs] if n in mode.narrow else xs for n, xs in stored.items()}
        params, means, squares, *maxima = found.values()
        taken = [state[STEP].detach().clone() for state in states] if mode.narrow else []
        named = ("amsgrad", "foreach", "capturable", "differentiable", "fused", "maximize")
        torch_adamw(
            params,
            [grad.to(mean.dtype) for grad, mean in zip(alike.grads, means, strict=True)],
            *(means, squares, maxima[0] if maxima else [], [state[STEP] for state in states]),
            has_complex=params[0].is_complex(),
            beta1=group["betas"][0],
            beta2=group["betas"][1],
            **{name: group[name] for name in (*named, "lr", "eps", "weight_decay")},
        )
        for k, name in enumerate(mode.narrow):
            for x, new, state, step in zip(stored[name], found[name], states, taken, strict=True):
                drawn = state["seed"], number(step), Positions.of(x)
                x.copy_(round_stochastically(new, *drawn, x.dtype, k))
