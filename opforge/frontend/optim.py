"""AdamW, built from the spec of `adamw_step_`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

import torch
from torch.optim.adamw import adamw as torch_adamw

from ..ops.fused import adamw_step_
from ..runtime import torch_private
from ..spec.op import Op
from ..spec.specs import ElementwiseSpec

_descent: Any = adamw_step_.spec


def _ascent(
    param: Any,
    grad: Any,
    exp_avg: Any,
    exp_avg_sq: Any,
    step: Any,
    lr: Any,
    beta1: Any,
    beta2: Any,
    eps: Any,
    weight_decay: Any,
) -> Any:
    numbers = (step, lr, beta1, beta2, eps, weight_decay)
    return _descent.formula(param, -grad, exp_avg, exp_avg_sq, *numbers)


_ascent_step = Op(ElementwiseSpec("adamw_ascent_", _ascent, updates=_descent.updates))


class AdamW(torch.optim.AdamW):
    """`torch.optim.AdamW`, with its arguments and `state_dict`, in one pass per parameter.

    `foreach` and `fused` only say where the state's step counts live. A group with `amsgrad`,
    `capturable` or `differentiable` takes torch's own update.
    """

    __module__ = "opforge.optim"

    @property
    def _step_supports_amp_scaling(self) -> bool:
        """With `fused=True`, a GradScaler would otherwise leave the unscaling to `step`."""
        return False

    @_step_supports_amp_scaling.setter
    def _step_supports_amp_scaling(self, ignored: bool) -> None:
        pass

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        """Update every parameter that has a gradient. Returns what `closure` does."""
        if _is_captured() and not all(group["capturable"] for group in self.param_groups):
            raise RuntimeError(
                "AdamW: a CUDA graph would freeze the step count, since capturable is False; "
                "pass capturable=True"
            )
        loss = None
        if closure is not None:
            with torch.enable_grad():
                loss = closure()
        for group in self.param_groups:
            with torch.set_grad_enabled(group["differentiable"]):
                self._update(group)
        return loss

    def _update(self, group: dict[str, Any]) -> None:
        params, grads, averages, squares, maxima, steps = torch_private.adam_tensors(self, group)
        if group["amsgrad"] or group["capturable"] or group["differentiable"]:
            named = ("amsgrad", "foreach", "capturable", "differentiable", "fused", "maximize")
            torch_adamw(
                params,
                grads,
                averages,
                squares,
                maxima,
                steps,
                has_complex=any(param.is_complex() for param in params),
                beta1=group["betas"][0],
                beta2=group["betas"][1],
                **{name: group[name] for name in (*named, "lr", "eps", "weight_decay")},
            )
            return
        torch_private.add_one(steps)
        update = _ascent_step if group["maximize"] else adamw_step_
        numbers = [
            _number(x) for x in (group["lr"], *group["betas"], group["eps"], group["weight_decay"])
        ]
        distributed = getattr(sys.modules.get("torch.distributed.tensor"), "DTensor", ())
        for *state, step in zip(params, grads, averages, squares, steps, strict=True):
            param = state[0]
            if isinstance(param, distributed) and len({x.placements for x in state}) == 1:
                state = [x.to_local() for x in state]
                torch.autograd.graph.increment_version(param)
            if param.is_complex():
                state[1] = state[1].resolve_conj()
                state = [torch.view_as_real(x) for x in state]
            update(*state, _number(step), *numbers)


def _is_captured() -> bool:
    """Whether a CUDA graph is being recorded by hand. Inductor looks after its own."""
    if torch.compiler.is_compiling() or not torch.cuda.is_initialized():
        return False
    return torch.cuda.is_current_stream_capturing()


def _number(x: Any) -> Any:
    """A float, unless reading it would wait for a GPU or break a compiled graph."""
    if not isinstance(x, torch.Tensor):
        return float(x)
    if x.is_cpu and not torch.compiler.is_compiling():
        return float(x)
    return x.reshape(())
