"""From a recording to what later calls run: kernels, and torch's own steps around them."""

from __future__ import annotations

import collections
import functools
from collections.abc import Sequence
from typing import Any

import torch

from ...spec import limits
from .. import Ref
from . import kernels, operators, outside
from .axes import Axes, ConflictError, mixed
from .calls import Refused
from .recording import AsItIs, Called, Recording, Seen, found_in
from .replays import Instruction, Replay, by_torch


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
    return operators.name_of(call.function) in operators.ALONG


def _is_work(call: Called) -> bool:
    return not operators.is_view(call.function)


class _Planner:
    def __init__(self, name: str, recording: Recording, always: bool) -> None:
        self.name, self.recording, self.values = name, recording, recording.values
        self.always = always
        self.instructions: list[Instruction] = []
        self.fused: list[list[int]] = []
        """The results of each kernel's steps."""
        self.left: list[str] = []
        self.is_general = not recording.read_sizes
        self.readers = collections.Counter(ref.id for ref in found_in(recording.returned, Ref))
        self.feeds: dict[int, frozenset[int]] = collections.defaultdict(frozenset)
        """The tensors that the outside gets, and whose gradients reach each value."""
        self.feeds |= {value: frozenset([value]) for value in self.readers}
        calls: list[Called] = []
        for call in reversed(recording.calls):
            if any(map(self.readers.get, call.results)) or self.has_effect(call):
                self.readers.update(call.reads)
                flowing = recording.needs_gradient.intersection(call.results)
                for value in call.reads:
                    self.feeds[value] = self.feeds[value].union(*(self.feeds[y] for y in flowing))
                    self.feeds[value] |= {value} if outside.shows(call) else set()
                calls.append(call)
        group: list[Called] = []
        for call in reversed(calls):
            follows = any(member.results[0] in call.reads for member in group)
            if self.can_join(call, follows):
                group.append(call)
                continue
            if follows or outside.may_change(recording, call, group):
                self.close(group)
                group = []
            self.leave(call)
        self.close(group)

    def has_effect(self, call: Called) -> bool:
        """A step that stays torch's may raise for some values, as an index does."""
        if operators.is_kept(call.function):
            return True
        return _is_work(call) and not kernels.can_compute(call, self.values)

    def can_join(self, call: Called, follows: bool) -> bool:
        if isinstance(call.function, AsItIs):
            return False
        name = operators.name_of(call.function)
        if operators.is_view(call.function):
            is_turn = name in operators.RESHAPES | operators.TURNS | {"detach"}
            return follows and is_turn and not isinstance(call.args[-1], torch.dtype)
        if any(map(self.readers.get, call.results[1:])):
            return False
        if _is_along(call) and not mixed(call, len(self.values[call.reads[0]].shape)):
            return False  # as one row, a whole tensor would get one thread
        return kernels.can_compute(call, self.values)

    def leave(self, call: Called) -> None:
        if isinstance(call.function, AsItIs):
            self.instructions.append(Instruction(call, call.reads, call.results))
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
                self.left.append(f"`{operators.name_of(call.function) or owner.__name__}`")

    def close(self, group: list[Called]) -> None:
        """Each kernel takes as many of the steps as fit one loop."""
        if count := outside.cut_for_copies(self.recording, group):
            self.close(group[:count])
            group = group[count:]
        while group:
            count = next((n for n in range(len(group), 0, -1) if self.add(group[:n])), 0)
            if not count:
                self.leave(group[0])
            group = group[max(count, 1) :]

    def add(self, group: list[Called]) -> bool:
        if not _is_work(group[0]):
            return False
        calls: list[Called] = []
        for call in reversed(group):  # views of results are made outside
            if _is_work(call) or any(call.results[0] in later.reads for later in calls):
                calls.insert(0, call)
        steps = sum(map(_is_work, calls))
        if steps < 2 and not (self.always or _is_along(calls[0])):
            return False
        inside = collections.Counter(value for call in calls for value in call.reads)
        made = [call.results[0] for call in calls]
        inputs = [value for value in inside if value not in made]
        outputs = [value for value in made if self.readers[value] > inside[value]]
        if len(inputs) > limits.MAX_INPUTS or not 0 < len(outputs) <= limits.MAX_OUTPUTS:
            return False
        if any(call.results[0] in outputs for call in calls if not _is_work(call)):
            return False  # it would no longer share its base's memory
        if len({self.feeds[y] for y in outputs if y in self.recording.needs_gradient}) > 1:
            return False  # the caller may differentiate one result without the other, or by it
        try:
            run = self.kernel(calls, inputs, outputs)
        except ConflictError:
            return False
        self.instructions.append(Instruction(run, inputs, outputs))
        self.fused.append([call.results[0] for call in calls if _is_work(call)])
        for call in group:
            if call.results[0] not in made:
                self.leave(call)
        return True

    def is_direct(self, call: Called) -> bool:
        """Whether a row formula takes the step's tensors as they are."""
        name = operators.name_of(call.function)
        if not _is_along(call):
            return _is_work(call) or name == "detach"
        rank = len(self.values[call.reads[0]].shape)
        is_last = mixed(call, rank) == [rank - 1] and "group" not in name and "batch" not in name
        return is_last and len(self.values[call.results[0]].shape) == rank

    def kernel(self, calls: list[Called], inputs: list[int], outputs: list[int]) -> Any:
        values, needs = self.values, self.recording.needs_gradient
        before: dict[int, list[Any]] = {value: [] for value in inputs}
        after: dict[int, list[Any]] = {value: [] for value in outputs}
        is_direct = all(map(self.is_direct, calls))
        if is_direct:
            shapes = [values[value].shape for value in inputs]
            results = [values[value].shape for value in outputs]
        else:
            axes, self.is_general = Axes(calls, values), False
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
        op = kernels.op_for(self.name, calls, inputs, outputs, values, along_rows)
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


def replay_of(name: str, recording: Recording, *, always: bool) -> Replay:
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
    return Replay(planner.instructions, recording, planner.is_general, steps, summary)
