"""A group of steps as one formula, for static programs, `fuse` and the back end alike.

Each of those says what one of its steps computes. Here the values lose their ids, so that equal
groups are equal formulas, and share an op or a routine.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from ..spec.op import Op
from ..spec.parameters import with_inputs

Compute = Callable[..., Sequence[Any]]
"""From what a step reads to its results. Those of equal steps are equal, and can be hashed."""


class Member(NamedTuple):
    compute: Compute
    reads: Sequence[Hashable]
    results: Sequence[Hashable]


class Formula(NamedTuple):
    """A position counts the inputs, and then the members' results."""

    inputs: int
    members: tuple[tuple[Compute, tuple[int, ...]], ...]
    outputs: tuple[int, ...]

    @classmethod
    def of(
        cls, members: Sequence[Member], inputs: Sequence[Hashable], outputs: Iterable[Hashable]
    ) -> Formula:
        values = (*inputs, *(y for member in members for y in member.results))
        position = {value: i for i, value in enumerate(values)}.__getitem__
        steps = tuple((member.compute, tuple(map(position, member.reads))) for member in members)
        return cls(len(inputs), steps, tuple(map(position, outputs)))

    def values(self, given: Sequence[Any]) -> list[Any]:
        values = list(given)
        for compute, reads in self.members:
            values += compute(*map(values.__getitem__, reads))
        return values

    def __call__(self, *given: Any) -> tuple[Any, ...]:
        return tuple(map(self.values(given).__getitem__, self.outputs))


def inputs_of(steps: Sequence[Any]) -> list[Any]:
    """What these steps read that is none of their results."""
    made = {y for step in steps for y in step.results}
    return [x for x in dict.fromkeys(x for step in steps for x in step.reads) if x not in made]


def name_for(*parts: str) -> str:
    return "_".join(dict.fromkeys(parts))[:60]


@functools.lru_cache(maxsize=4096, typed=True)
def op_of(formula: Formula, kind: Any, name: str, **fields: Any) -> Op:
    """`kind` is the class of its spec."""
    return Op(kind(name, with_inputs(lambda *given: formula(*given), formula.inputs), **fields))
