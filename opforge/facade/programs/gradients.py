"""Gradient steps, and the steps that make autograd watch the values that they ask about."""

from __future__ import annotations

import dataclasses
import functools
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import torch

from ...fusion import Ref, Step
from ...runtime import torch_private
from .tape import Action, Slot, simple_step, writes_of


def gradients(loss: torch.Tensor, *wrt: torch.Tensor, create_graph: bool) -> Sequence[torch.Tensor]:
    """The function of a gradient step. The plan makes sure that `wrt` is being watched."""
    found: Sequence[Any] = [None] * len(wrt)
    if loss.requires_grad:
        found = torch.autograd.grad(
            loss, wrt, torch.ones_like(loss), True, create_graph, allow_unused=True
        )
    return [torch.zeros_like(x) if g is None else g for x, g in zip(wrt, found, strict=True)]


def is_gradient(step: Step) -> bool:
    return step.op is None and step.origin.function is gradients


def _watch(x: torch.Tensor) -> torch.Tensor:
    return x if x.requires_grad else x.detach().requires_grad_()


def _watch_feed(x: torch.Tensor) -> torch.Tensor:
    """One tensor that is fed under two names has a gradient of its own for each."""
    return _watch(x).view_as(x)


class _Writable(torch.autograd.Function):
    """The same memory as a tensor that requires grad and is no leaf, so that it can be written."""

    @staticmethod
    def forward(ctx: Any, anchor: torch.Tensor, held: list[torch.Tensor]) -> torch.Tensor:
        return held[0].detach()

    @staticmethod
    def backward(ctx: Any, *grads: torch.Tensor) -> tuple[None, None]:
        return None, None


def _watch_written(x: torch.Tensor) -> torch.Tensor:
    if x.requires_grad or not (x.is_floating_point() or x.is_complex()):
        return x
    return _Writable.apply(torch.empty(0, device=x.device, requires_grad=True), [x])


def _view_again(action: Action, *values: Any) -> list[Any]:
    """`values` are the action's arguments, then its old results. Copies among those are kept."""
    given, old = values[: -len(action.picks)], values[-len(action.picks) :]
    return [
        new if torch_private.is_view(x) and torch_private.share_storage(x, new) else x
        for x, new in zip(old, action(*given), strict=True)
    ]


def _bars_autograd(step: Step) -> bool:
    """Torch refuses `out=`, and a write to one of several views, once a gradient is required."""
    return step.op is None and (
        step.origin.kwargs.get("out") is not None
        or (len(step.results) > 1 and bool(_views(step)) and not is_gradient(step))
    )


def _views(step: Step) -> set[object]:
    """The storages that a step's results may share with what it reads."""
    reads: Any = step.reads
    results: Any = step.results
    return {x.storage for x in reads} & {x.storage for x in results}


class _Watches:
    """Rewrites steps in order, and knows what each value is called by now."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.renamed: dict[Any, Slot] = {}

    def add(self, step: Step) -> None:
        arguments = tuple(
            Ref(self.renamed.get(a.id, a.id)) if isinstance(a, Ref) else a for a in step.arguments
        )
        self.steps.append(dataclasses.replace(step, arguments=arguments))

    def replace(self, name: str, function: Any, reads: Sequence[Any], old: Sequence[Any]) -> None:
        """From here on, `old` are what `function` makes of `reads` and themselves."""
        new = [dataclasses.replace(slot) for slot in old]
        self.add(simple_step(name, function, [*reads, *old], new))
        self.renamed.update(zip(old, new, strict=True))

    def renew_views(self, slot: Slot, earlier: Sequence[Step]) -> None:
        """Take the views of `slot` again: autograd does not lead older ones through its watch."""
        family: set[Any] = {slot}
        for step in earlier:
            if slot.storage in _views(step) and not step.barrier and family & set(step.reads):
                family.update(step.results)
                again = functools.partial(_view_again, step.origin)
                self.replace(f"{step.origin.name}_again", again, step.reads, step.results)


def with_watches(steps: list[Step]) -> tuple[list[Step], dict[Any, Slot]]:
    """Put a watch after the last write of each value whose gradient is taken.

    The watch also cuts fusion there: autograd cannot see a use inside a kernel. Only a run knows
    if a write to a `reshape` or a `detach` counts as one, so written memory is watched from its
    start too. Returns the new steps, and what each value is called in the end.
    """
    made: dict[Any, int] = {x: -1 for s in steps if is_gradient(s) for x in s.reads[1:]}
    first: dict[object, tuple[int, Any]] = {}
    last_write: dict[object, int] = {}
    barred: set[object] = set()
    for index, step in enumerate(steps):
        results: Any = step.results
        made.update({x: index for x in results if x in made})
        for x in results:
            first.setdefault(x.storage, (index, x))
        last_write.update(dict.fromkeys(writes_of(step), index))
        if _bars_autograd(step):
            barred |= writes_of(step) | _views(step)
    early: dict[int, list[Slot]] = defaultdict(list)
    due: dict[int, list[Slot]] = defaultdict(list)
    for slot in sorted(made, key=made.__getitem__):
        written = last_write.get(slot.storage, -1)
        due[max(made[slot], written)].append(slot)
        if written > made[slot] and slot.storage not in barred:
            for index, start in (first[slot.storage], (made[slot], slot)):
                early[index].append(start)
    watches = _Watches()
    for slot in due[-1]:
        watches.replace("watch", _watch_feed, [], [slot])
    for index, step in enumerate(steps):
        watches.add(step)
        for slot in dict.fromkeys(early[index]):
            watches.replace("watch", _watch_written, [], [slot])
        for slot in due[index]:
            watches.replace("watch", _watch, [], [slot])
            watches.renew_views(slot, steps[made[slot] + 1 : index])
    return watches.steps, watches.renamed
