"""The part of a tape that some values need, fused and ready to run."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

import torch

from ...fusion import FusedOp, Info, Ref, Step, fuse
from ...spec.dtypes import name_of
from .tape import Slot, Tape, simple_step, writes_of


def gradients(loss: torch.Tensor, *wrt: torch.Tensor, create_graph: bool) -> Sequence[torch.Tensor]:
    """The function of a gradient step. The plan makes sure that `wrt` is being watched."""
    found: Sequence[Any] = [None] * len(wrt)
    if loss.requires_grad:
        found = torch.autograd.grad(
            loss, wrt, torch.ones_like(loss), True, create_graph, allow_unused=True
        )
    return [torch.zeros_like(x) if g is None else g for x, g in zip(wrt, found, strict=True)]


def _is_gradient(step: Step) -> bool:
    return step.op is None and step.origin.function is gradients


def _watch(x: torch.Tensor) -> torch.Tensor:
    return x if x.requires_grad else x.detach().requires_grad_()


def _watch_feed(x: torch.Tensor) -> torch.Tensor:
    """One tensor that is fed under two names has a gradient of its own for each."""
    return _watch(x).view_as(x)


def _live(steps: Sequence[Step], needed: Sequence[Slot]) -> list[Step]:
    wanted: set[Any] = set(needed)
    storages, kept = {slot.storage for slot in needed}, []
    for step in reversed(steps):
        if not (wanted.isdisjoint(step.results) and storages.isdisjoint(writes_of(step))):
            reads: list[Any] = step.reads
            wanted.update(reads)
            storages.update(slot.storage for slot in reads)
            kept.append(step)
    return kept[::-1]


def _with_watches(steps: list[Step]) -> tuple[list[Step], dict[Any, Slot]]:
    """Put a watch after the last write of each value whose gradient is taken.

    The watch also cuts fusion there: autograd cannot see a use inside a kernel.
    Returns the new steps, and what each watched value is called from then on.
    """
    watched: dict[Any, int] = {x: -1 for s in steps if _is_gradient(s) for x in s.reads[1:]}
    for index, step in enumerate(steps):
        changed = [x for x in watched if x.storage in writes_of(step)] if step.barrier else []
        watched.update({x: index for x in (*step.results, *changed) if x in watched})
    due: dict[int, list[Slot]] = {}
    for slot, index in watched.items():
        due.setdefault(index, []).append(slot)
    renamed: dict[Any, Slot] = {}
    result = []
    for index in range(-1, len(steps)):
        if index >= 0:
            arguments = tuple(
                Ref(renamed.get(a.id, a.id)) if isinstance(a, Ref) else a
                for a in steps[index].arguments
            )
            result.append(dataclasses.replace(steps[index], arguments=arguments))
        for slot in due.get(index, ()):
            renamed[slot] = dataclasses.replace(slot)
            watch = _watch_feed if index < 0 else _watch
            result.append(simple_step("watch", watch, [slot], [renamed[slot]]))
    return result, renamed


def _info(slot: Slot) -> Info:
    return Info(slot.dtype, None if slot.shape is None else len(slot.shape), slot.shape)


class Replay:
    def __init__(self, tape: Tape, needed: Sequence[Slot]) -> None:
        steps, renamed = _with_watches(_live(tape.steps, needed))
        self.needed = [renamed.get(slot, slot) for slot in needed]
        schedule = fuse(steps, _info, self.needed)
        self.units: list[Any] = [u if isinstance(u, FusedOp) else u.step for u in schedule]
        self._gradients = [u for u in self.units if isinstance(u, Step) and _is_gradient(u)]
        self._written = frozenset().union(*map(writes_of, steps))
        last_use: dict[Any, int] = {}
        for index, unit in enumerate(self.units):
            read = [a.id for a in unit.arguments if isinstance(a, Ref)]
            last_use.update(dict.fromkeys([*read, *unit.results], index))
        made = {slot for unit in self.units for slot in unit.results}
        sources = [slot for slot in dict.fromkeys([*last_use, *self.needed]) if slot not in made]
        self.feeds = {slot for slot in sources if slot not in tape.constants}
        self._constants = {None: {s: tape.constants[s] for s in sources if s in tape.constants}}
        self._source_storages = {slot.storage for slot in sources}
        self._dead: list[list[Slot]] = [[] for _ in self.units]
        for slot in last_use.keys() - self.needed:
            self._dead[last_use[slot]].append(slot)

    def run(self, feed: Mapping[Slot, torch.Tensor]) -> list[Any]:
        """The values `needed`. They are differentiable if a feed requires a gradient."""
        tracked = torch.is_grad_enabled() and any(x.requires_grad for x in feed.values())
        values: dict[Any, Any] = dict(feed)
        with contextlib.ExitStack() as modes:
            if self._gradients:
                modes.enter_context(torch.inference_mode(False))
                modes.enter_context(torch.enable_grad())
                values = {slot: x.clone() if x.is_inference() else x for slot, x in feed.items()}
            device = next((x.device for x in feed.values() if not x.is_cpu), None)
            for slot, x in self._constants_on(device).items():
                values[slot] = x.clone() if slot.storage in self._written else x
            for unit, dead in zip(self.units, self._dead, strict=True):
                given = [values[a.id] if type(a) is Ref else a for a in unit.arguments]
                if isinstance(unit, FusedOp):
                    found = self._launch(unit, given)
                else:
                    found = self._replay(unit, given, tracked, device)
                values.update(zip(unit.results, found, strict=True))
                for slot in dead:
                    del values[slot]
        results = []
        for slot in self.needed:
            x = values[slot]
            if slot.shape is not None:
                x = x.detach() if x.requires_grad and not tracked else x
                # A caller who changes a result must change neither a feed nor the next run.
                x = x.clone() if slot.storage in self._source_storages else x
            results.append(x)
        return results

    def _constants_on(self, device: Any) -> dict[Slot, torch.Tensor]:
        if device not in self._constants:
            with torch.inference_mode(False):
                self._constants[device] = {
                    s: x.to(device) for s, x in self._constants[None].items()
                }
        return self._constants[device]

    def _launch(self, kernel: FusedOp, given: list[Any]) -> Any:
        if self._written and any(getattr(x, "requires_grad", False) for x in given):
            # A kernel saves its inputs for backward, where its ops one by one might not have.
            for i, argument in enumerate(kernel.arguments):
                if type(argument) is Ref and argument.id.storage in self._written:
                    given[i] = given[i].clone()
        return kernel.op(*given, **kernel.options)

    def _replay(self, step: Step, given: list[Any], tracked: bool, device: Any) -> Any:
        if _is_gradient(step):
            return gradients(*given, create_graph=tracked or step is not self._gradients[-1])
        found = step.origin(*given)
        slots: Any = step.results
        tensors = [(s, x) for s, x in zip(slots, found, strict=False) if s.shape is not None]
        if len(found) != len(slots) or not all(
            x.dtype is slot.dtype and slot.fits(x.shape) for slot, x in tensors
        ):
            shown = ", ".join(f"{name_of(x.dtype)}{list(x.shape)}" for _, x in tensors)
            raise ValueError(
                f"`{step.origin.name}` gave {shown} in this run, but "
                f"{', '.join(map(repr, slots))} at capture; capture with these sizes fixed"
            )
        if device is not None and not any(isinstance(x, torch.Tensor) for x in given):
            return [x.to(device) if isinstance(x, torch.Tensor) else x for x in found]
        return found
