"""Which steps share a kernel, and the order in which the kernels run."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any

from ..spec import limits
from .steps import Info, Step, has_effect, is_number, named_arguments, reduces, why_left_out

MAX_STEPS = 128
"""Past this, a kernel takes longer to build and gains nothing: its values outgrow the registers."""


_Group = frozenset[int]


class Groups:
    """A partition of the steps, by position, that grows from the last step to the first."""

    def __init__(
        self,
        steps: list[Step],
        info: Callable[[Any], Info],
        needed: set[Hashable],
        repeatable: Callable[[Step], bool],
    ) -> None:
        self.steps, self.info, self.needed, self.repeatable = steps, info, needed, repeatable
        self.of = [frozenset([index]) for index in range(len(steps))]
        self.fusable = [why_left_out(step) is None for step in steps]
        self.readers: dict[Hashable, set[int]] = defaultdict(set)
        self.sources: list[set[int]] = []
        self.epoch: list[int] = []
        writer: dict[Hashable, int] = {}
        barriers = 0
        for index, step in enumerate(steps):
            for value in step.reads:
                self.readers[value].add(index)
            self.sources.append({writer[value] for value in step.reads if value in writer})
            writer.update(dict.fromkeys(step.results, index))
            barriers += has_effect(step)
            self.epoch.append(barriers)

    def outputs(self, group: _Group) -> list[Hashable]:
        return [
            value
            for index in sorted(group)
            for value in self.steps[index].results
            if value in self.needed or not self.readers[value] <= group
        ]

    def join_readers(self, index: int) -> None:
        step = self.steps[index]
        if not self.fusable[index] or reduces(step):
            return
        readers = [
            reader
            for reader in sorted(set().union(*(self.readers[value] for value in step.results)))
            if self.fusable[reader] and self.epoch[reader] == self.epoch[index]
            if self.repeatable(step) or self._same_loop(step, self.of[reader])
        ]
        # Joining all at once can work where joining one cannot: the value is then never stored.
        for chosen in (readers, *([reader] for reader in readers)):
            merged = self.of[index].union(*(self.of[reader] for reader in chosen))
            if merged != self.of[index] and self._fits(merged) and not self._cyclic(merged, index):
                for member in merged:
                    self.of[member] = merged

    def _same_loop(self, step: Step, group: _Group) -> bool:
        shape = self.info(step.results[0]).shape
        return all(
            len(set(member.reads)) == 1
            if reduces(member)
            else self.info(member.results[0]).shape == shape
            for member in (self.steps[index] for index in group)
        )

    def _fits(self, group: _Group) -> bool:
        members, outputs = [self.steps[index] for index in group], self.outputs(group)
        reductions = [step for step in members if reduces(step)]
        if reductions:
            if not set(outputs) <= set(reductions[0].results):
                return False
        elif len({self.info(value).shape for value in outputs}) > 1:
            return False
        read = {value for step in members for value in step.reads}
        read.difference_update(*(step.results for step in members))
        numbers = sum(is_number(*named) for step in members for named in named_arguments(step))
        # The backward kernel reads the inputs and a gradient per output, and writes one per input.
        return (
            len(members) <= MAX_STEPS
            and max(len(read), len(outputs)) <= limits.MAX_OUTPUTS
            and len(read) + numbers + len(outputs) <= limits.MAX_INPUTS
        )

    def _before(self, group: _Group) -> set[_Group]:
        return {self.of[s] for index in group for s in self.sources[index] if s not in group}

    def _cyclic(self, merged: _Group, first: int) -> bool:
        """Whether a path leaves `merged` and comes back. No step before `first` is on one."""
        stack, seen = list(self._before(merged)), set()
        while stack:
            group = stack.pop()
            if group <= merged:
                return True
            if group not in seen and max(group) > first:
                seen.add(group)
                stack.extend(self._before(group))
        return False

    def in_order(self) -> list[_Group]:
        """Each group after those it reads, and otherwise where its last step was."""
        waiting = {group: self._before(group) for group in set(self.of)}
        after: dict[_Group, list[_Group]] = defaultdict(list)
        for group, before in waiting.items():
            for source in before:
                after[source].append(group)
        ready = sorted(max(group) for group, before in waiting.items() if not before)
        order = []
        while ready:
            order.append(self.of[heapq.heappop(ready)])
            for group in after[order[-1]]:
                waiting[group].remove(order[-1])
                if not waiting[group]:
                    heapq.heappush(ready, max(group))
        return order
