"""Putting steps into groups that each become a kernel, and can still run one after the other.

Static programs, `fuse` and the back end each say what one of their kernels can hold. Which steps
meet, and the order of the groups, are decided here.
"""

from __future__ import annotations

import abc
import heapq
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

Group = frozenset[int]

MAX_STEPS = 128
"""Past this, a kernel takes longer to build and gains nothing: its values outgrow the registers."""
_NEAR = 32  # steps: to wait longer for a shared loop would hold on to too much memory


class Grouper(abc.ABC):
    """A partition of the steps, by position, that grows from the last step to the first.

    A step has `reads` and `results`, and each value is written once. A step is dropped unless it
    leads to a value that is `needed`, has an effect or keeps its turn.
    """

    def __init__(self, steps: Sequence[Any], needed: Iterable[Hashable]) -> None:
        self.needed = set(needed)
        self.steps = self._live(steps)
        self.joinable = [self.can_join(step) for step in self.steps]
        self.of = [frozenset([index]) for index in range(len(self.steps))]
        self.readers: dict[Hashable, set[int]] = defaultdict(set)
        self.sources: list[set[int]] = []
        """For each step, those that must run before it."""
        self.epoch: list[int] = []
        writer: dict[Hashable, int] = {}
        barriers, last_turn = 0, set[int]()
        for index, step in enumerate(self.steps):
            for value in step.reads:
                self.readers[value].add(index)
            self.sources.append({writer[value] for value in step.reads if value in writer})
            if self.keeps_its_turn(step):
                self.sources[index] |= last_turn
                last_turn = {index}
            writer.update(dict.fromkeys(step.results, index))
            barriers += self.has_effect(step)
            self.epoch.append(barriers)

    @abc.abstractmethod
    def can_join(self, step: Any) -> bool:
        """Whether any kernel can compute it."""

    @abc.abstractmethod
    def fits(self, group: Group) -> bool:
        """Whether one kernel can compute these steps."""

    def has_effect(self, step: Any) -> bool:
        """No group reaches across such a step."""
        return False

    def keeps_its_turn(self, step: Any) -> bool:
        """Such steps, as draws are, run in their order."""
        return False

    def partners(self, index: int) -> Iterable[list[int]]:
        """Sets of later steps for this one to join, the best first."""
        return [self.later(index)]

    def groups(self) -> list[Group]:
        """In an order in which they can run. A step that joins no other is a group of one."""
        for index in reversed(range(len(self.steps))):
            for partners in self.partners(index) if self.joinable[index] else ():
                self._join(index, [k for k in partners if self.joinable[k]])
        return self._in_order()

    def _live(self, steps: Sequence[Any]) -> list[Any]:
        wanted, kept = set(self.needed), []
        for step in reversed(steps):
            stays = self.has_effect(step) or self.keeps_its_turn(step)
            if stays or not wanted.isdisjoint(step.results):
                wanted.update(step.reads)
                kept.append(step)
        return kept[::-1]

    def outputs(self, group: Group) -> list[Hashable]:
        return [
            value
            for index in sorted(group)
            for value in self.steps[index].results
            if value in self.needed or not self.readers[value] <= group
        ]

    def later(self, index: int) -> list[int]:
        """The steps that read this one's results, with no effect in between."""
        readers = set().union(*(self.readers[value] for value in self.steps[index].results))
        return [reader for reader in sorted(readers) if self.epoch[reader] == self.epoch[index]]

    def near(self, index: int) -> list[int]:
        """The steps soon after this one, with no effect in between."""
        last = min(index + _NEAR, len(self.steps) - 1)
        return [k for k in range(index + 1, last + 1) if self.epoch[k] == self.epoch[index]]

    def _join(self, index: int, readers: Sequence[int]) -> None:
        # Joining all at once can work where joining one cannot: the value is then never stored.
        for chosen in (readers, *([reader] for reader in readers)):
            merged = self.of[index].union(*(self.of[reader] for reader in chosen))
            if merged == self.of[index] or len(merged) > MAX_STEPS:
                continue
            if self.fits(merged) and not self._cyclic(merged, index):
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

    def _in_order(self) -> list[Group]:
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
