"""Repeating a recorded call, and finishing it in Python when a child does something unforeseen."""

from __future__ import annotations

import collections
import contextlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch

from .. import Ref, aten
from . import reach
from .calls import FAILURES, ModuleCall, Stopped, family_of
from .following import Follower
from .reads import Check, Reads
from .recording import Called, Held, Transcript, first_line, found_in, mapped
from .stand_ins import Proxy, real, variable_of


class Instruction(NamedTuple):
    run: Callable[..., Sequence[torch.Tensor]] | Called
    """A `Called` is a step that is not looked into."""
    reads: Sequence[int]
    results: Sequence[int]


def by_torch(call: Called, *tensors: torch.Tensor) -> list[torch.Tensor]:
    if aten.writes(call.function):  # a kernel that is yet to run may read the old value
        tensors = (tensors[0].clone(), *tensors[1:])
    rest = iter(tensors)
    args, kwargs = mapped((call.args, call.kwargs), Ref, lambda _: next(rest))
    with _autocast(call):
        return found_in(call.function(*args, **kwargs), torch.Tensor)


def _autocast(call: Called) -> Any:
    if call.autocast is None:
        return contextlib.nullcontext()
    device, dtype = call.autocast
    return torch.autocast(device, dtype, enabled=dtype is not None)


class _Generators:
    """The state of torch's generators, which `restore` goes back to."""

    def __init__(self, now: ModuleCall) -> None:
        self.cpu = torch.get_rng_state()
        self.gpus = {x.device: torch.cuda.get_rng_state(x.device) for x in now.tensors if x.is_cuda}

    def restore(self) -> None:
        torch.set_rng_state(self.cpu)
        for device, state in self.gpus.items():
            torch.cuda.set_rng_state(state, device)


class Rerun:
    def __init__(
        self,
        instructions: list[Instruction],
        recording: Transcript,
        is_general: bool,
        steps: int,
        summary: str,
    ) -> None:
        self.recording, self.summary = recording, summary
        self.is_general = is_general
        """Whether it serves any number of rows."""
        self.saves_calls = steps > 2 + 2 * len(instructions)
        """Whether its kernels stand for so many `steps` that it is faster on any size."""
        self.has_finished = False
        last = {value: i for i, step in enumerate(instructions) for value in step.reads}
        for ref in found_in(recording.returned, Ref):
            last.pop(ref.id, None)
        self.instructions = [
            (*step, [value for value in set(step.reads) if last.get(value) == i])
            for i, step in enumerate(instructions)
        ]
        """Each with the values that it is the last to read."""
        calls = [step.run for step in instructions if isinstance(step.run, Called)]
        held = found_in([(call.function.callee, call.args, call.kwargs) for call in calls], Held)
        self.places = [*recording.inputs.values(), *(x.place for x in held)]
        """The variables whose very objects it uses."""
        self.expected = {value: self._expected(value) for call in calls for value in call.results}
        self.alone: tuple[Any, list[int]] | None = None
        """If one kernel is all that it runs, that and the places of its arguments."""
        (run, reads, results), *rest = instructions
        if not rest and recording.returned == Ref(results[0]):
            self.alone = run, [recording.inputs[value] for value in reads]

    def _expected(self, value: int) -> tuple[Any, ...]:
        dtype, shape, strides, device = self.recording.values[value]
        layout = (*[n == 1 for n in shape], *shape[-1:]) if self.is_general else (shape, strides)
        return dtype, device, value in self.recording.needs_gradient, layout

    def run(self, found: Sequence[Any], check: Check, now: ModuleCall) -> Any:
        """`found` is what `check` gave. The result is the call's, or a `Stopped`."""
        values: dict[int, torch.Tensor] = {}
        for value, place in self.recording.inputs.items():
            values[value] = found[place]
        answers = [(None, _Generators(now) if self.recording.draws else None)]
        for run, reads, results, spent in self.instructions:
            if isinstance(run, Called):
                step, answer = run.function, self._called(run, values, found, now)
                if not step.is_product:
                    answers.append((answer, _Generators(now) if self.recording.draws else None))
                if not self._take(answer, step.returned, values):
                    return Stopped(f"{step.name} gave another kind of result", True, answers)
                if not (step.is_inert or self._is_current(found, check)):
                    return Stopped(f"{step.name} changed what the `forward` reads", True, answers)
            else:
                try:
                    for i, y in enumerate(run(*map(values.get, reads))):
                        values[results[i]] = y
                except FAILURES as error:
                    is_lasting = not isinstance(error, torch.OutOfMemoryError)
                    return Stopped(first_line(error), is_lasting, answers)
            for value in spent:
                del values[value]
        self.has_finished, returned = True, self.recording.returned
        if type(returned) is Ref:
            return values[returned.id]
        return mapped(returned, Ref, lambda ref: values[ref.id])

    def _called(self, call: Called, values: Any, found: Sequence[Any], now: ModuleCall) -> Any:
        step = call.function
        callee = found[step.callee.place] if type(step.callee) is Held else step.callee
        is_usual = not (call.autocast or step.is_paused or now.default_device)
        if is_usual and not call.kwargs and len(call.args) == 1 and type(call.args[0]) is Ref:
            return callee(values[call.reads[0]])
        args, kwargs = mapped(
            (call.args, call.kwargs),
            Ref | Held,
            lambda x: values[x.id] if type(x) is Ref else found[x.place],
        )
        with_grad = torch.is_grad_enabled() and not step.is_paused
        with now.as_called(), _autocast(call), torch.set_grad_enabled(with_grad):
            return callee(*args, **kwargs)

    def _take(self, y: Any, expected: Any, values: dict[int, torch.Tensor]) -> bool:
        """Whether a step gave what it did in rehearsal. Its tensors go into `values`."""
        kind = type(expected)
        if kind is Ref:
            if type(y) is not torch.Tensor or y.layout is not torch.strided or y.is_nested:
                return False
            values[expected.id] = y
            layout = family_of(y) if self.is_general else (y.shape, y.stride())
            return (y.dtype, y.device, y.requires_grad, layout) == self.expected[expected.id]
        if not isinstance(expected, tuple | list | dict):
            return reach.is_same(y, expected)
        if type(y) is not kind or len(y) != len(expected):
            return False
        if isinstance(expected, dict):
            y, expected = y.items(), expected.items()
        return all(self._take(item, own, values) for item, own in zip(y, expected, strict=True))

    def _is_current(self, found: Sequence[Any], check: Check) -> bool:
        again = check(found[0], found[1])
        return again is not None and all(again[i] is found[i] for i in self.places)

    def finish(self, stopped: Stopped, found: Sequence[Any], now: ModuleCall) -> Any:
        """Runs the `forward` from its start, but no child that has run already."""
        module, answers = found[0], collections.deque(stopped.answers)
        if (generators := answers.popleft()[1]) is not None:
            generators.restore()
        with now.as_called():
            if not answers:
                return type(module).forward(module, *now.args, **now.kwargs)
            follower = _Resumed(Reads(module, now.tensors, found), self.recording.called, answers)
            return real(follower.run(now.args, now.kwargs))


class _Resumed(Follower):
    """Up to the last child that has run, each read gives what it gave when the call began."""

    def __init__(self, reads: Reads, called: set[str], answers: collections.deque[Any]) -> None:
        super().__init__(reads)
        self.called, self.answers = called, answers

    def child(self, child: Proxy, args: Any, kwargs: Any) -> Any:
        self.way_of(child)
        if variable_of(child) in self.called:
            return self.applied(child, args, kwargs)
        return self.forward(child, args, kwargs)

    def applied(self, function: Proxy, args: Any, kwargs: Any) -> Any:
        answer, generators = self.answers.popleft()
        if generators is not None:
            generators.restore()
        if not self.answers:
            self.reads.earlier = ()
            self.go_live()
        return answer
