"""The part of a tape that some values need, fused and ready to run."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from typing import Any

import torch

from ...fusion import FusedOp, Info, Ref, Step, fuse
from ...spec.dtypes import name_of
from .gradients import gradients, is_gradient, with_watches
from .tape import Slot, Tape, under_autocast, writes_of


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


def _info(slot: Slot) -> Info:
    return Info(slot.dtype, None if slot.shape is None else len(slot.shape), slot.shape)


class Replay:
    def __init__(self, tape: Tape, needed: Sequence[Slot]) -> None:
        steps, renamed = with_watches(_live(tape.steps, needed))
        self.needed = [renamed.get(slot, slot) for slot in needed]
        schedule = fuse(steps, _info, self.needed)
        self.units: list[Any] = [u if isinstance(u, FusedOp) else u.step for u in schedule]
        self._gradients = [u for u in self.units if isinstance(u, Step) and is_gradient(u)]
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

    def run(self, feed: Mapping[Slot, torch.Tensor], default: torch.device | None) -> list[Any]:
        """The values `needed`. They are differentiable if a feed requires a gradient.

        Tensors that the program makes start on the `default` device, unless a feed is elsewhere.
        """
        if default and any(x.device.type != default.type for x in feed.values()):
            default = None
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
                    found = self._replay(unit, given, tracked, device, default)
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

    def _replay(
        self, step: Step, given: list[Any], tracked: bool, device: Any, default: Any
    ) -> Any:
        if is_gradient(step):
            return gradients(*given, create_graph=tracked or step is not self._gradients[-1])
        makes = not any(isinstance(x, torch.Tensor) for x in given)
        with default if makes and default else contextlib.nullcontext():
            found = step.origin(*given)
        slots: Any = step.results
        tensors = [(s, x) for s, x in zip(slots, found, strict=False) if s.shape is not None]
        if len(found) != len(slots) or not all(
            x.dtype is slot.dtype and slot.fits(x.shape) for slot, x in tensors
        ):
            shown = ", ".join(f"{name_of(x.dtype)}{list(x.shape)}" for _, x in tensors)
            cure = (
                "run it outside autocast" if under_autocast() else "capture with these sizes fixed"
            )
            raise ValueError(
                f"`{step.origin.name}` gave {shown} in this run, but "
                f"{', '.join(map(repr, slots))} at capture; {cure}"
            )
        if makes and device is not None:
            return [x.to(device) if isinstance(x, torch.Tensor) else x for x in found]
        return found
