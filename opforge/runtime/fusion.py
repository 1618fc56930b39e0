"""Fusion: connected elementwise steps, and a sum or mean that ends them, become one op.

The pass knows values only by id, so static programs and the `torch.compile` back end share it.
"""

from __future__ import annotations

import functools
import heapq
import inspect
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch

from ..spec import limits, prims, trace
from ..spec.dtypes import Kind
from ..spec.op import Op
from ..spec.signature import ALWAYS_STATIC, Static, plain, static
from ..spec.specs import ElementwiseSpec, FormulaSpec, ReductionSpec
from ..spec.value import Value

MAX_STEPS = 128
"""Past this, a kernel takes longer to build and gains nothing: its values outgrow the registers."""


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

    @property
    def reads(self) -> list[Hashable]:
        return [argument.id for argument in self.arguments if isinstance(argument, Ref)]


@dataclass(frozen=True)
class Kernel:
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


def fuse(
    steps: Sequence[Step],
    info: Callable[[Any], Info],
    needed: Collection[Hashable],
    *,
    across_broadcasts: bool | Callable[[Step], bool] = True,
) -> list[Kernel | LeftOut]:
    """A schedule that computes the values `needed`, and drops the steps that they do not need.

    `steps` come in an order in which they could run, and each id is written once. `info` is
    asked only about the results of steps that have an op. With `across_broadcasts`, a step may
    join a group of another shape, at the price of being repeated for each element there. A
    function says which steps may.
    """
    live = _live(steps, needed)
    repeatable = across_broadcasts if callable(across_broadcasts) else lambda _: across_broadcasts
    groups = _Groups(live, info, set(needed), repeatable)
    for index in reversed(range(len(live))):
        groups.join_readers(index)
    schedule: list[Kernel | LeftOut] = []
    for group in groups.in_order():
        members = [live[index] for index in sorted(group)]
        reason = why_left_out(members[0])
        if reason is None:
            schedule.append(_kernel(members, groups.outputs(group), info))
        else:
            schedule.append(LeftOut(members[0], reason))
    return schedule


def why_left_out(step: Step) -> str | None:
    """Why `step` can be part of no kernel; None if it can."""
    if step.op is None:
        return "it is not an opforge op"
    spec = step.op.spec
    if not isinstance(spec, FormulaSpec):
        return "it moves elements"
    if step.barrier or getattr(spec, "updates", False):
        return "it writes in place"
    for name, argument in zip(spec.parameters.names, step.arguments, strict=True):
        if name in spec.static and isinstance(argument, Ref):
            return f"its static argument {name!r} is only known at run time"
    return None


def _has_effect(step: Step) -> bool:
    return step.barrier or (step.op is not None and bool(getattr(step.op.spec, "updates", ())))


def _reduces(step: Step) -> bool:
    return step.op is not None and isinstance(step.op.spec, ReductionSpec)


def _live(steps: Sequence[Step], needed: Iterable[Hashable]) -> list[Step]:
    wanted, kept = set(needed), []
    for step in reversed(steps):
        if _has_effect(step) or not wanted.isdisjoint(step.results):
            wanted.update(step.reads)
            kept.append(step)
    return kept[::-1]


_Group = frozenset[int]


class _Groups:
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
            barriers += _has_effect(step)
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
        if not self.fusable[index] or _reduces(step):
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
            if _reduces(member)
            else self.info(member.results[0]).shape == shape
            for member in (self.steps[index] for index in group)
        )

    def _fits(self, group: _Group) -> bool:
        members, outputs = [self.steps[index] for index in group], self.outputs(group)
        reductions = [step for step in members if _reduces(step)]
        if reductions:
            if not set(outputs) <= set(reductions[0].results):
                return False
        elif len({self.info(value).shape for value in outputs}) > 1:
            return False
        read = {value for step in members for value in step.reads}
        read.difference_update(*(step.results for step in members))
        numbers = sum(_is_number(*named) for step in members for named in _arguments(step))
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


def _arguments(step: Step) -> list[tuple[FormulaSpec, str, Any]]:
    assert step.op is not None
    spec = step.op.spec
    assert isinstance(spec, FormulaSpec)
    return [(spec, n, plain(a)) for n, a in zip(spec.parameters.names, step.arguments, strict=True)]


def _is_number(spec: FormulaSpec, name: str, argument: Any) -> bool:
    return name not in spec.static and not isinstance(argument, (Ref, Baked, *ALWAYS_STATIC))


class _Member(NamedTuple):
    """A step with ids replaced by positions, so that equal groups compare equal."""

    spec: FormulaSpec
    arguments: tuple[int | Static, ...]
    """A position counts the kernel's inputs, and then the members' results."""
    results: tuple[tuple[torch.dtype, Kind], ...]


def _kernel(steps: list[Step], outputs: list[Hashable], info: Callable[[Any], Info]) -> Kernel:
    inner = [value for step in steps for value in step.results]
    outer = [v for v in dict.fromkeys(v for step in steps for v in step.reads) if v not in inner]
    numbers = [named[2] for step in steps for named in _arguments(step) if _is_number(*named)]
    position = {value: i for i, value in enumerate(outer)}
    position |= {value: len(outer) + len(numbers) + i for i, value in enumerate(inner)}
    next_number = iter(range(len(outer), len(outer) + len(numbers)))

    def place(spec: FormulaSpec, name: str, argument: Any) -> int | Static:
        if isinstance(argument, Ref):
            return position[argument.id]
        if _is_number(spec, name, argument):
            return next(next_number)
        return static(spec.name, name, argument.value if isinstance(argument, Baked) else argument)

    members = tuple(
        _Member(
            _arguments(step)[0][0],
            tuple(place(*named) for named in _arguments(step)),
            tuple(
                (found.dtype, Kind.TENSOR if found.rank else Kind.ZERO_DIM)
                for found in map(info, step.results)
            ),
        )
        for step in steps
    )
    op = _op(len(outer) + len(numbers), members, tuple(position[value] for value in outputs))
    arguments = (*map(Ref, outer), *numbers)
    return Kernel(op, arguments, tuple(outputs), steps[-1].options, tuple(steps))


@functools.lru_cache(maxsize=4096)
def _op(inputs: int, members: tuple[_Member, ...], outputs: tuple[int, ...]) -> Op:
    def formula(*given: Any) -> tuple[Value, ...]:
        values = list(given)
        for spec, arguments, results in members:
            found = trace.inline(
                spec, [a.value if isinstance(a, Static) else values[a] for a in arguments]
            )
            found = found if isinstance(found, tuple) else (found,)
            if isinstance(spec, ReductionSpec):  # its terms are added before they are rounded
                values.extend(found)
            else:
                values.extend(
                    Value(prims.cast(value.node, dtype), dtype, kind)
                    for value, (dtype, kind) in zip(found, results, strict=True)
                )
        return tuple(values[i] for i in outputs)

    formula.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [inspect.Parameter(f"x{i}", inspect.Parameter.POSITIONAL_ONLY) for i in range(inputs)]
    )
    names = [member.spec.name for member in members]
    name = "_".join(["fused"] * (len(names) > 1) + list(dict.fromkeys(names)))[:60]
    last = members[-1].spec
    if isinstance(last, ReductionSpec):
        return Op(ReductionSpec(name, formula, reduce=last.reduce))
    return Op(ElementwiseSpec(name, formula))
