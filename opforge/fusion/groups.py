"""Which steps of a program share a kernel."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from ..spec import limits
from .grouper import Group, Grouper
from .steps import Info, Step, has_effect, is_number, named_arguments, reduces, why_left_out


class Groups(Grouper):
    def __init__(
        self,
        steps: Sequence[Step],
        info: Callable[[Any], Info],
        needed: Iterable[Hashable],
        repeatable: Callable[[Step], bool],
    ) -> None:
        super().__init__(steps, needed)
        self.info, self.repeatable = info, repeatable

    def can_join(self, step: Step) -> bool:
        return why_left_out(step) is None

    def has_effect(self, step: Step) -> bool:
        return has_effect(step)

    def partners(self, index: int) -> Iterable[list[int]]:
        step = self.steps[index]
        readers = [] if reduces(step) else [k for k in self.later(index) if self.joinable[k]]
        return [[k for k in readers if self.repeatable(step) or self._same_loop(step, self.of[k])]]

    def _same_loop(self, step: Step, group: Group) -> bool:
        shape = self.info(step.results[0]).shape
        return all(
            len(set(member.reads)) == 1
            if reduces(member)
            else self.info(member.results[0]).shape == shape
            for member in (self.steps[index] for index in group)
        )

    def fits(self, group: Group) -> bool:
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
            max(len(read), len(outputs)) <= limits.MAX_OUTPUTS
            and len(read) + numbers + len(outputs) <= limits.MAX_INPUTS
        )
