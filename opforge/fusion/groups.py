"""Which steps of a program share a kernel."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any

from ..spec import limits
from .partition import Group, Partition
from .steps import Info, Step, has_effect, is_number, named_arguments, reduces, why_left_out

MAX_STEPS = 128
"""Past this, a kernel takes longer to build and gains nothing: its values outgrow the registers."""


class Groups(Partition):
    def __init__(
        self,
        steps: list[Step],
        info: Callable[[Any], Info],
        needed: set[Hashable],
        repeatable: Callable[[Step], bool],
    ) -> None:
        super().__init__(steps, needed, has_effect)
        self.info, self.repeatable = info, repeatable
        self.fusable = [why_left_out(step) is None for step in steps]

    def join_readers(self, index: int) -> None:
        step = self.steps[index]
        if not self.fusable[index] or reduces(step):
            return
        readers = [
            reader
            for reader in self.later(index)
            if self.fusable[reader]
            if self.repeatable(step) or self._same_loop(step, self.of[reader])
        ]
        self.join(index, readers)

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
            len(members) <= MAX_STEPS
            and max(len(read), len(outputs)) <= limits.MAX_OUTPUTS
            and len(read) + numbers + len(outputs) <= limits.MAX_INPUTS
        )
