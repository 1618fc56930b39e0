"""What the fusion pass takes, and what it gives back."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch

from ..spec.op import Op
from ..spec.signature import ALWAYS_STATIC, plain
from ..spec.specs import ElementwiseSpec, FormulaSpec, ReductionSpec


@dataclass(frozen=True)
class Ref:
    """An argument that is one of the graph's values."""

    id: Any


@dataclass(frozen=True)
class Baked:
    """A number to compile into the kernel. A bare number stays a run-time argument."""

    value: complex


class Info(NamedTuple):
    dtype: torch.dtype
    rank: int | None
    """None for a Python number that is only known at run time."""
    shape: Hashable
    """Equal keys promise one shape and one device on every run. Unequal keys promise nothing."""


@dataclass(frozen=True, eq=False)
class Step:
    op: Op | None
    """None for a step that the pass cannot look into."""
    arguments: tuple[Any, ...]
    """One `Ref` or constant per parameter of `op`. With no op, a `Ref` per value that is read."""
    results: tuple[Hashable, ...]
    options: Mapping[str, Any] = field(default_factory=dict)
    """A reduction's `dim` and `keepdim`."""
    barrier: bool = False
    """Whether it has an effect. It is then always run, and nothing moves across it."""
    origin: Any = None
    """The caller's own record of the step."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def __post_init__(self) -> None:
        """A built-in's last parameters may be left out, as they are in an older pickle."""
        if self.op is not None and self.op.traits is not None:
            parameters = self.op.spec.parameters
            later = parameters.names[len(self.arguments) :]
            vars(self)["arguments"] = (*self.arguments, *map(parameters.defaults.get, later))

    @property
    def reads(self) -> list[Hashable]:
        return [argument.id for argument in self.arguments if isinstance(argument, Ref)]


@dataclass(frozen=True)
class FusedOp:
    """`op(*arguments, **options)` gives a tuple: one tensor per id in `results`."""

    op: Op
    arguments: tuple[Any, ...]
    """Each a `Ref` or a Python number."""
    results: tuple[Hashable, ...]
    options: Mapping[str, Any]
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class LeftOut:
    """A step that the caller runs as it is."""

    step: Step
    reason: str


def is_pointwise(spec: object) -> bool:
    """Whether its formula is one of single elements, which at most are added up at the end."""
    return isinstance(spec, ElementwiseSpec | ReductionSpec)


def why_left_out(step: Step) -> str | None:
    """Why `step` can be part of no kernel; None if it can."""
    if step.op is None:
        return "it is not an opforge op"
    spec = step.op.spec
    if not isinstance(spec, FormulaSpec):
        return "it moves elements"
    if not is_pointwise(spec):
        return "it is not pointwise"
    if step.barrier or getattr(spec, "updates", False):
        return "it writes in place"
    if isinstance(spec, ReductionSpec) and spec.keeps_dtype(step.arguments):
        return "it is a sum in a dtype of its own"
    for name, argument in zip(spec.parameters.names, step.arguments, strict=True):
        if name in spec.static and isinstance(argument, Ref):
            return f"its static argument {name!r} is only known at run time"
    return None


def has_effect(step: Step) -> bool:
    return step.barrier or (step.op is not None and bool(getattr(step.op.spec, "updates", ())))


def reduces(step: Step) -> bool:
    return step.op is not None and isinstance(step.op.spec, ReductionSpec)


def named_arguments(step: Step) -> list[tuple[FormulaSpec, str, Any]]:
    assert step.op is not None
    spec = step.op.spec
    assert isinstance(spec, FormulaSpec)
    return [(spec, n, plain(a)) for n, a in zip(spec.parameters.names, step.arguments, strict=True)]


def is_number(spec: FormulaSpec, name: str, argument: Any) -> bool:
    return name not in spec.static and not isinstance(argument, (Ref, Baked, *ALWAYS_STATIC))
