"""From a recording to what later calls run: kernels, and torch's own steps around them."""

from __future__ import annotations

import collections
import functools
from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

import torch

from ...spec import limits
from .. import Ref, aten
from ..grouper import Group, Grouper
from ..kernels import inputs_of
from . import operators, outside
from .axes import Axes, ConflictError
from .calls import Refused
from .recording import AsItIs, Called, Seen, Transcript, found_in
from .replays import Instruction, Rerun, by_torch
from .steps import can_compute, op_for


def _is_contiguous(seen: Seen) -> bool:
    expected = 1
    for size, stride in zip(reversed(seen.shape), reversed(seen.strides), strict=True):
        if size != 1 and stride != expected:
            return False
        expected *= size
    return True


def _laid_out(seen: Seen, y: torch.Tensor) -> torch.Tensor:
    """y with eager's strides, on which a later `view` may rely."""
    if all(n == 1 or a == b for n, a, b in zip(seen.shape, seen.strides, y.stride(), strict=True)):
        return y
    return y.new_empty_strided(seen.shape, seen.strides).copy_(y)


def _is_along(call: Called) -> bool:
    return aten.name_of(call.function) in aten.ALONG


def _is_work(call: Called) -> bool:
    return not aten.is_view(call.function)


class _Loop(NamedTuple):
    calls: list[Called]
    inputs: list[int]
    outputs: list[int]
    axes: Axes | None
    """None if it takes its tensors as they are."""


class _Groups(Grouper):
    def __init__(self, recording: Transcript, apart: Collection[int] = ()) -> None:
        """The steps `apart` share a kernel with no others."""
        self.recording, self.values, self.apart = recording, recording.values, apart
        super().__init__(recording.calls, [ref.id for ref in found_in(recording.returned, Ref)])
        self.feeds: dict[Hashable, frozenset[Hashable]] = collections.defaultdict(frozenset)
        """The tensors that the outside gets, and whose gradients reach each value."""
        self.feeds |= {value: frozenset([value]) for value in self.needed}
        for call in reversed(self.steps):
            flowing = recording.needs_gradient.intersection(call.results)
            for value in call.reads:
                self.feeds[value] = self.feeds[value].union(*(self.feeds[y] for y in flowing))
                self.feeds[value] |= {value} if outside.shows(call) else set()
        for index, call in enumerate(self.steps):
            for other in outside.may_change(recording, call, self.steps):
                self.sources[max(index, other)].add(min(index, other))

    def keeps_its_turn(self, call: Called) -> bool:
        """A step that stays torch's may raise for some values, as an index does."""
        if operators.is_kept(call.function):
            return True
        return _is_work(call) and not can_compute(call, self.values)

    def can_join(self, call: Called) -> bool:
        if isinstance(call.function, AsItIs):
            return False
        name = aten.name_of(call.function)
        if aten.is_view(call.function):
            is_turn = name in operators.RESHAPES | operators.TURNS | {"detach"}
            return is_turn and not isinstance(call.args[-1], torch.dtype)
        later = set(call.results[1:])
        if later and later & self.needed.union(*(step.reads for step in self.steps)):
            return False
        if _is_along(call) and not aten.mixed(*call[:3], len(self.values[call.reads[0]].shape)):
            return False  # as one row, a whole tensor would get one thread
        return can_compute(call, self.values)

    def partners(self, index: int) -> Iterator[list[int]]:
        """Its readers, or else the steps with a like result: a call costs more than a step."""
        yield self.later(index)
        call, near = self.steps[index], [k for k in self.near(index) if self.joinable[k]]
        if _is_work(call) and len(self.of[index]) == 1:
            shape = self.values[call.results[0]].shape
            near = [k for k in near if _is_work(self.steps[k])]
            yield [k for k in near if self.values[self.steps[k].results[0]].shape == shape]

    def loop(self, group: Group) -> _Loop | None:
        """One loop for these steps, if there is one. Views of its inputs are made outside."""
        inner: dict[int, Called] = {}
        made: set[int] = set()
        for index in sorted(group):
            call = self.steps[index]
            if _is_work(call) or call.reads[0] in made:
                inner[index] = call
                made.add(call.results[0])
        calls = [*inner.values()]
        inputs = inputs_of(calls)
        outputs: list[Any] = [y for y in self.outputs(frozenset(inner)) if y in made]
        if len(inputs) > limits.MAX_INPUTS or not 0 < len(outputs) <= limits.MAX_OUTPUTS:
            return None
        if any(call.results[0] in outputs for call in calls if not _is_work(call)):
            return None  # it would no longer share its base's memory
        if len({self.feeds[y] for y in outputs if y in self.recording.needs_gradient}) > 1:
            return None  # the caller may differentiate one result without the other, or by it
        if all(map(self._is_direct, calls)):
            return _Loop(calls, inputs, outputs, None)
        try:
            axes = Axes(calls, self.values)
            for value in outputs:
                axes.out_of(value)
        except ConflictError:
            return None
        return _Loop(calls, inputs, outputs, axes)

    def fits(self, group: Group) -> bool:
        return len({k in self.apart for k in group}) == 1 and self.loop(group) is not None

    def _is_direct(self, call: Called) -> bool:
        """Whether a row formula takes the step's tensors as they are."""
        if not _is_along(call):
            return _is_work(call) or aten.name_of(call.function) == "detach"
        rank = len(self.values[call.reads[0]].shape)
        is_last = aten.is_along_last(*call[:3], rank)
        return is_last and len(self.values[call.results[0]].shape) == rank


class _Planner:
    def __init__(self, name: str, recording: Transcript, always: bool) -> None:
        self.name, self.recording, self.values = name, recording, recording.values
        self.instructions: list[Instruction] = []
        self.fused: list[list[int]] = []
        """The results of each kernel's steps."""
        self.left: list[str] = []
        self.is_general = not recording.read_sizes
        groups = _Groups(recording)
        order, apart = groups.groups(), set()
        for members in (sorted(group) for group in order if len(group) > 1):
            count = outside.cut_for_copies(recording, [groups.steps[k] for k in members])
            apart.update(members[:count])
        if apart:
            groups = _Groups(recording, apart)
            order = groups.groups()
        for group in order:
            loop = groups.loop(group) if groups.joinable[min(group)] else None
            work = [call for call in loop.calls if _is_work(call)] if loop else []
            is_worth_it = len(work) > 1 or always or any(map(_is_along, work))
            inside = {id(call) for call in loop.calls} if loop and is_worth_it else set()
            for index in sorted(group):
                if id(groups.steps[index]) not in inside:
                    self.leave(groups.steps[index])
            if loop and inside:
                self.instructions.append(Instruction(self.kernel(*loop), loop.inputs, loop.outputs))
                self.fused.append([call.results[0] for call in work])

    def leave(self, call: Called) -> None:
        if isinstance(call.function, AsItIs):
            self.instructions.append(Instruction(call, call.reads, call.results))
            if call.function.is_ours:
                self.fused.append([call.results[0]])
            else:
                self.left.append(call.function.name)
            is_rows = all(_is_contiguous(self.values[value]) for value in call.results)
            self.is_general &= is_rows and not call.function.is_product
            return
        run = functools.partial(by_torch, call)
        self.instructions.append(Instruction(run, call.reads, call.results))
        if any(self.values[value].shape for value in (*call.reads, *call.results)):
            self.is_general = False
            if _is_work(call) and call.reads:
                owner = getattr(call.function, "__self__", call.function)
                self.left.append(f"`{aten.name_of(call.function) or owner.__name__}`")

    def kernel(
        self, calls: list[Called], inputs: list[int], outputs: list[int], axes: Axes | None
    ) -> Any:
        values, needs = self.values, self.recording.needs_gradient
        before: dict[int, list[Any]] = {value: [] for value in inputs}
        after: dict[int, list[Any]] = {value: [] for value in outputs}
        if axes is None:
            shapes = [values[value].shape for value in inputs]
            results = [values[value].shape for value in outputs]
        else:
            self.is_general = False
            for value in inputs:
                before[value] += [axes.into(value)] if values[value].shape else []
            for value in outputs:
                after[value].append(axes.out_of(value))
            shapes = [axes.into(value).shape for value in inputs]
            results = [axes.into(value).shape for value in outputs]
        flowing = set(outputs) & needs
        for call in reversed(calls):
            if call.results[0] in flowing:
                flowing |= set(call.reads) & needs
        for value in set(inputs) & needs - flowing:  # its gradient stays None, and is not zeros
            before[value].append(torch.detach)
        for value in outputs:
            if _is_contiguous(values[value]):
                after[value].append(torch.Tensor.contiguous)
            else:
                after[value].append(functools.partial(_laid_out, values[value]))
                self.is_general = False
            if flowing and value not in needs:
                after[value].append(torch.detach)
        along_rows = any(map(_is_along, calls)) or any(y != _widest(shapes) for y in results)
        op = op_for(self.name, calls, inputs, outputs, values, along_rows)
        run = functools.partial(_launch, op, _in_order(before), _in_order(after))
        for value in outside.to_copy(self.recording, calls, inputs, flowing, run):
            before[value].insert(0, torch.clone)
        return functools.partial(_launch, op, _in_order(before), _in_order(after))


def _widest(shapes: Sequence[Sequence[int]]) -> tuple[int, ...]:
    rank = max(map(len, shapes))
    return tuple(max(s[d] for s in shapes if len(s) >= -d) for d in range(-rank, 0))


def _in_order(changes: dict[int, list[Any]]) -> list[tuple[int, Any]]:
    return [(i, change) for i, own in enumerate(changes.values()) for change in own]


def _launch(op: Any, before: list[Any], after: list[Any], *tensors: Any) -> list[Any]:
    given = [*tensors]
    for i, change in before:
        given[i] = change(given[i])
    found = [*op(*given)]
    for i, change in after:
        found[i] = change(found[i])
    return found


def replay_of(name: str, recording: Transcript, *, always: bool) -> Rerun:
    """With `always`, a single elementwise step becomes a kernel too."""
    is_empty = any(0 in recording.values[value].shape for value in recording.inputs)
    planner = None if is_empty else _Planner(name, recording, False)
    if planner and always and not planner.fused and not recording.called:
        planner = _Planner(name, recording, True)
    left = planner and ", ".join(dict.fromkeys(planner.left))
    if not planner or not planner.fused:
        why = f"no two steps can share a kernel ({left})" if left else "it computes nothing"
        raise Refused(why if planner else "a tensor is empty")
    if recording.called and all(
        any(all(value in child for value in made) for child in recording.inlined)
        for made in planner.fused
    ):
        raise Refused("there is nothing to fuse between its children")
    steps, count = sum(map(len, planner.fused)), len(planner.fused)
    summary = f"{steps} step{'s' * (steps > 1)} in {count} kernel{'s' * (count > 1)}"
    summary += f"; {left} left to torch" if left else ""
    return Rerun(planner.instructions, recording, planner.is_general, steps, summary)
