"""What a capture leaves behind: values known by type, and the steps between them."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from ...fusion import Ref, Step
from ...spec.dtypes import name_of
from .. import nested

TRIALS = (840, 1680, 1, 0, 840 << 15)
"""Sizes that stand in for `None` while a shape is worked out. The first two divide by 1 to 8."""

Trials = tuple[Any, ...]
"""A value in each trial, or None where that trial failed."""

_serial = itertools.count()


@dataclass(frozen=True)
class Dim:
    """A size that only a run knows: what the sizes in `sources` broadcast to."""

    trials: Trials = field(default=TRIALS, compare=False)
    sources: frozenset[int] = field(default_factory=lambda: frozenset([next(_serial)]))

    def __repr__(self) -> str:
        return "None"


Shape = tuple[int | Dim, ...]


def broadcast(shapes: Sequence[Shape]) -> Shape:
    """The shape that `shapes` broadcast to, in any run in which they do."""
    result: list[int | Dim] = []
    for sizes in itertools.zip_longest(*map(reversed, shapes), fillvalue=1):
        fixed = [size for size in sizes if isinstance(size, int) and size != 1]
        free = [size for size in sizes if isinstance(size, Dim)]
        if fixed or not free:
            result.append(fixed[0] if fixed else 1)
            continue
        columns = zip(*(dim.trials for dim in free), strict=True)
        trials = tuple(next((n for n in column if n != 1), 1) for column in columns)
        result.append(Dim(trials, frozenset().union(*(dim.sources for dim in free))))
    return tuple(reversed(result))


@dataclass(frozen=True, eq=False)
class Slot:
    """A value of the program. It is its own id in the steps."""

    dtype: torch.dtype
    shape: Shape | None
    """None for a Python number, such as a size."""
    fed: bool
    """Whether it depends on a feed or a random draw."""
    storage: object = field(default_factory=object)
    """One object for all the values that may share memory."""
    trials: Trials = ()
    """A number's."""

    def __repr__(self) -> str:
        if self.shape is None:
            return "number"
        return f"{name_of(self.dtype)}{list(self.shape)}"

    def fits(self, shape: Sequence[int]) -> bool:
        own = self.shape or ()
        return len(shape) == len(own) and all(
            type(size) is Dim or size == given for size, given in zip(own, shape, strict=True)
        )


@dataclass(frozen=True)
class Action:
    """A call that is replayed as it was made. It is the `origin` of a step with no op."""

    name: str
    function: Callable[..., Any]
    args: tuple[Any, ...]
    """A `Ref` in here or in `kwargs` holds a position among the step's arguments."""
    kwargs: dict[str, Any] = field(default_factory=dict)
    picks: tuple[int, ...] = (0,)
    """Which leaves of what the function returns are the step's results."""
    writes: frozenset[object] = frozenset()
    """The storages that it writes to."""

    def bound(self, values: Sequence[Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
        return nested.mapped(
            lambda leaf: values[leaf.id] if type(leaf) is Ref else leaf, (self.args, self.kwargs)
        )

    def __call__(self, *values: Any) -> list[Any]:
        args, kwargs = self.bound(values)
        returned = self.function(*args, **kwargs)
        found = list(returned) if type(returned) is torch.Size else nested.leaves(returned)
        return [found[pick] for pick in self.picks if pick < len(found)]


def simple_step(
    name: str, function: Callable[..., Any], reads: Sequence[Slot], results: Sequence[Slot]
) -> Step:
    """A step that gives `function` the values `reads`, and takes `results` from it."""
    places = tuple(map(Ref, range(len(reads))))
    action = Action(name, function, places, picks=tuple(range(len(results))))
    return Step(None, tuple(map(Ref, reads)), tuple(results), origin=action)


def writes_of(step: Step) -> frozenset[object]:
    return step.origin.writes if step.op is None else frozenset()


def under_autocast() -> bool:
    return torch.is_autocast_enabled("cpu") or torch.is_autocast_enabled("cuda")


@dataclass
class Tape:
    steps: list[Step] = field(default_factory=list)
    constants: dict[Slot, torch.Tensor] = field(default_factory=dict)
