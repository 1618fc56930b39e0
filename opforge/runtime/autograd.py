"""Recording a routine for autograd."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import torch

from ..spec.geometry import Shape
from . import torch_private
from .routines.routine import Params, Routine, Tensors

Gradients = tuple[torch.Tensor | None, ...]


class Record:
    """What backward has to know of a call, but for sizes and values. Like calls share one.

    `dropped` has the dimensions of size 1 that the routine's results were made without.
    """

    def __init__(
        self, routine: Routine, needs: tuple[bool, ...], numbers: tuple[bool, ...], dropped: Shape
    ) -> None:
        self.routine, self.needs, self.dropped = routine, needs, sorted(dropped)
        needed = routine.needed(needs)
        self.numbers = [i for i in needed if i < len(needs) and numbers[i]]
        self.saved = [i for i in needed if i not in self.numbers]
        self.entry: Callable[..., Gradients] = self.dispatch
        """As on an op, a native launcher may come in front of `dispatch`."""
        self.calls = 0

    @staticmethod
    def of(
        routine: Routine, inputs: Sequence[Any], needs: Any = None, dropped: Shape = ()
    ) -> Record:
        needs = needs or tuple([getattr(x, "requires_grad", False) for x in inputs])
        numbers = tuple([not isinstance(x, torch.Tensor) for x in inputs])
        return _record(routine, needs, numbers, dropped)

    def ticket(self, params: Params, inputs: Sequence[Any], results: Any) -> tuple[Any, ...]:
        """What `remember` takes. Only the inputs and results that backward reads are kept."""
        sizes = (*[getattr(x, "shape", ()) for x in inputs], *params)
        values = (*inputs, *results)
        numbers, saved = (tuple([values[i] for i in held]) for held in (self.numbers, self.saved))
        return (self, (sizes, *numbers)), saved, results

    def dispatch(self, sizes: Params, *values: Any) -> Gradients:
        """`values` has the numbers that were kept, the tensors, then a gradient for each result."""
        held, count = [*self.numbers, *self.saved], len(self.needs)
        grads = [g if g is None else self._dense(g) for g in values[len(held) :]]
        seeded = tuple([k for k, grad in enumerate(grads) if grad is not None])
        if not seeded:
            return (None,) * (1 + count)
        pull = self.routine.pullback(sizes[:count], sizes[count:], self.needs, held, seeded)
        return (None, *pull(values[: len(held)], grads))

    def _dense(self, grad: torch.Tensor) -> torch.Tensor:
        grad = grad if grad.layout is torch.strided else grad.to_dense()
        for d in self.dropped:
            grad = grad.unsqueeze(d)
        return grad


_record = functools.lru_cache(maxsize=4096)(Record)


@torch_private.untraced
def remember(ctx: Any, ticket: tuple[Any, ...], *inputs: Any) -> Tensors:
    # These are the attributes that `save_for_backward` and `set_materialize_grads` set.
    ctx.opforge_call, ctx.to_save, results = ticket
    ctx.materialize_grads = False
    return results


@torch_private.untraced
def pull_back(ctx: Any, *grads: torch.Tensor | None) -> Gradients:
    record, known = ctx.opforge_call
    try:
        saved = ctx.saved_tensors
    except RuntimeError as error:
        refuse(record, error)
    return record.entry(*(known + saved + grads))


@torch_private.untraced
def refuse(record: Record, error: BaseException) -> NoReturn:
    """Raise what reading the saved tensors raised, with the op's name if one was overwritten."""
    if "modified by an inplace operation" not in str(error):
        raise error
    name = record.routine.name
    raise RuntimeError(
        f"{name}: its gradient needs its inputs, but one was modified by an inplace operation "
        f"after the call; write `x = x + y` for `x += y`, or give {name} a clone"
    ) from error


def keep_saved(target: torch.Tensor, inputs: Sequence[Any]) -> None:
    """Before `target` is overwritten, give a copy to our ops that saved it on the way to `inputs`.

    Torch's `relu` or `exp` saves its result and ours its input, which `h += h.relu()` overwrites.
    """
    for node in torch_private.recorded_since(target, inputs):
        if hasattr(node, "opforge_call"):
            torch_private.copy_saved(node, target)


class OpforgeFunction(torch.autograd.Function):
    """The record of an eager call on plain tensors. Its results are computed beforehand."""

    forward = staticmethod(remember)
    backward = staticmethod(pull_back)


apply = torch_private.bare_apply(OpforgeFunction, pull_back)

NODE_FIELDS = ("opforge_call", "to_save", "materialize_grads", "saved_tensors", "entry", refuse)
"""`Node` of `templates/node.h`."""


def go_native(forward: Any, backward: Any) -> None:
    """Have autograd call the launcher's twins of `remember` and `pull_back`."""
    OpforgeFunction.forward = forward  # type: ignore[method-assign]
    torch_private.bare_apply(OpforgeFunction, backward)


def needs_gradient(values: Sequence[Any]) -> bool:
    return torch.is_grad_enabled() and any(getattr(x, "requires_grad", False) for x in values)
