"""Recording a routine for autograd."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from . import torch_private
from .routines.routine import Params, Pullback, Routine, Tensors


class Record:
    """What backward has to know of a call, but for the values. Like calls may share one."""

    def __init__(
        self, routine: Routine, params: Params, inputs: Sequence[Any], needs: tuple[bool, ...]
    ) -> None:
        self.routine, self.params, self.needs = routine, params, needs
        self.shapes = [getattr(x, "shape", ()) for x in inputs]
        needed = routine.needed(needs)
        self.numbers = [i for i in needed if not isinstance(inputs[i], torch.Tensor)]
        self.saved = [i for i in needed if i not in self.numbers]
        self.pullbacks: dict[tuple[int, ...], Pullback] = {}

    @staticmethod
    def of(routine: Routine, params: Params, inputs: Sequence[Any]) -> Record:
        needs = tuple([getattr(x, "requires_grad", False) for x in inputs])
        return Record(routine, params, inputs, needs)


def remember(ctx: Any, record: Record, inputs: Sequence[Any]) -> None:
    """Save the inputs that backward reads, and nothing else: it recomputes the rest."""
    ctx.record = record
    ctx.set_materialize_grads(False)
    if record.saved:
        ctx.save_for_backward(*map(inputs.__getitem__, record.saved))
    if record.numbers:
        ctx.numbers = tuple(map(inputs.__getitem__, record.numbers))


@torch_private.untraced
def pull_back(ctx: Any, *grads: torch.Tensor | None) -> tuple[torch.Tensor | None, ...]:
    record = ctx.record
    seeded: tuple[int, ...] = (0,)
    if len(grads) > 1 or grads[0] is None or grads[0].layout is not torch.strided:
        grads = tuple(
            [g if g is None or g.layout is torch.strided else g.to_dense() for g in grads]
        )
        seeded = tuple([k for k, grad in enumerate(grads) if grad is not None])
        if not seeded:
            return (None,) * (1 + len(record.needs))
    pullback = record.pullbacks.get(seeded)
    if pullback is None:
        held = [*record.saved, *record.numbers]
        pullback = record.routine.pullback(record.shapes, record.params, record.needs, held, seeded)
        record.pullbacks[seeded] = pullback
    try:
        values = ctx.saved_tensors + ctx.numbers if record.numbers else ctx.saved_tensors
    except RuntimeError as error:
        if "modified by an inplace operation" not in str(error):
            raise
        name = record.routine.name
        raise RuntimeError(
            f"{name}: its gradient needs its inputs, but one was modified by an inplace operation "
            f"after the call; write `x = x + y` for `x += y`, or give {name} a clone"
        ) from error
    return (None, *pullback(values, grads))


def keep_saved(target: torch.Tensor, inputs: Sequence[Any]) -> None:
    """Before `target` is overwritten, give a copy to our ops that saved it on the way to `inputs`.

    Torch's `relu` or `exp` saves its result and ours its input, which `h += h.relu()` overwrites.
    """
    for node in torch_private.recorded_since(target, inputs):
        if isinstance(getattr(node, "record", None), Record):
            torch_private.copy_saved(node, target)


class OpforgeFunction(torch.autograd.Function):
    """The record of an eager call on plain tensors."""

    @staticmethod
    def forward(ctx: Any, record: Record, *inputs: Any) -> Tensors:
        remember(ctx, record, inputs)
        return record.routine.entry(record.params, *inputs)

    backward = staticmethod(pull_back)


apply = torch_private.bare_apply(OpforgeFunction)


def record(routine: Routine, params: Params, *inputs: Any) -> Tensors:
    return apply(Record.of(routine, params, inputs), *inputs)


def needs_gradient(values: Sequence[Any]) -> bool:
    return torch.is_grad_enabled() and any(getattr(x, "requires_grad", False) for x in values)
