"""Putting steps into groups that can still run one after the other."""

from __future__ import annotations

import abc
import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

Group = frozenset[int]


class Partition(abc.ABC):
    """A partition of the steps, by position, that grows from the last step to the first.

    A step has `reads` and `results`. No group reaches across a step that `has_effect`.
    """

    def __init__(
        self, steps: Sequence[Any], needed: set[Hashable], has_effect: Callable[[Any], bool]
    ) -> None:
        self.steps, self.needed = steps, needed
        self.of = [frozenset([index]) for index in range(len(steps))]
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

    def outputs(self, group: Group) -> list[Hashable]:
        return [
            value
            for index in sorted(group)
            for value in self.steps[index].results
            if value in self.needed or not self.readers[value] <= group
        ]

    @abc.abstractmethod
    def fits(self, group: Group) -> bool:
        """Whether one kernel can compute these steps."""

    def later(self, index: int) -> list[int]:
        """The steps that read this one's results, with no effect in between."""
        readers = set().union(*(self.readers[value] for value in self.steps[index].results))
        return [reader for reader in sorted(readers) if self.epoch[reader] == self.epoch[index]]

    def join(self, index: int, readers: Sequence[int]) -> None:
        # Joining all at once can work where joining one cannot: the value is then never stored.
        for chosen in (readers, *([reader] for reader in readers)):
            merged = self.of[index].union(*(self.of[reader] for reader in chosen))
            if merged != self.of[index] and self.fits(merged) and not self._cyclic(merged, index):
                for member in merged:
                    self.of[member] = merged

    def _before(self, group: Group) -> set[Group]:
        return {self.of[s] for index in group for s in self.sources[index] if s not in group}

    def _cyclic(self, merged: Group, first: int) -> bool:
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

    def in_order(self) -> list[Group]:
        """Each group after those it reads, and otherwise where its last step was."""
        waiting = {group: self._before(group) for group in set(self.of)}
        after: dict[Group, list[Group]] = defaultdict(list)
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
