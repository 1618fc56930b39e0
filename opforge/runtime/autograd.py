"""Recording a routine for autograd."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from . import torch_private
from .routine import Params, Routine, Tensors


def remember(ctx: Any, routine: Routine, params: Params, inputs: Sequence[Any]) -> None:
    """Save the inputs that backward reads, and nothing else: it recomputes the rest."""
    needs = ctx.needs_input_grad[2:]
    held: list[Any] = [None] * len(inputs)
    saved = []
    for i in routine.needed(needs):
        if isinstance(inputs[i], torch.Tensor):
            saved.append(i)
        else:
            held[i] = inputs[i]
    ctx.save_for_backward(*[inputs[i] for i in saved])
    ctx.set_materialize_grads(False)
    ctx.call = routine, params, needs, held, saved, [getattr(x, "shape", ()) for x in inputs]


def pull_back(ctx: Any, *grads: torch.Tensor | None) -> tuple[torch.Tensor | None, ...]:
    routine, params, needs, held, saved, shapes = ctx.call
    if len(grads) == 1 and grads[0] is None:
        return (None,) * (2 + len(needs))
    inputs = held.copy()
    for i, tensor in zip(saved, ctx.saved_tensors, strict=True):
        inputs[i] = tensor
    return (None, None, *routine.backward(inputs, shapes, params, needs, grads))


class OpforgeFunction(torch.autograd.Function):
    """The record of an eager call on plain tensors."""

    @staticmethod
    def forward(ctx: Any, routine: Routine, params: Params, *inputs: Any) -> Tensors:
        remember(ctx, routine, params, inputs)
        return routine.entry(params, *inputs)

    backward = staticmethod(pull_back)


record = torch_private.bare_apply(OpforgeFunction)


def needs_gradient(values: Sequence[Any]) -> bool:
    return torch.is_grad_enabled() and any(getattr(x, "requires_grad", False) for x in values)
