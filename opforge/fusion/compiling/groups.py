"""Which steps share a kernel."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import torch
from torch import fx

from ...runtime import library
from ...runtime.routines.mapping import Map
from ...spec import limits
from ...spec.graph import Graph, walk
from .. import aten
from ..grouper import Group, Grouper
from .graphs import ALONE
from .nodes import LAID_OUT, Summing, keeps_its_turn, shape_of, size_of, value_of
from .steps import Operation, Steps

_MAX_CHEAP_NODES = 16
_WORTH_A_KERNEL = 1 << 16  # elements: from here on a sum over rows is faster than torch's


class Kernel(NamedTuple):
    steps: tuple[Operation, ...]
    outputs: dict[Hashable, Summing]
    shape: tuple[Any, ...]
    along_rows: bool


Schedule = list[Kernel | Operation]


@functools.lru_cache(maxsize=4096)
def _is_costly(graph: Graph) -> bool:
    return len(walk(graph.outputs)) > _MAX_CHEAP_NODES


def _broadcasts(shape: Sequence[Any], whole: Sequence[Any]) -> bool:
    pairs = zip(reversed(shape), reversed(whole), strict=False)
    return len(shape) <= len(whole) and all(n == 1 or n == full for n, full in pairs)


class _Groups(Grouper):
    def can_join(self, step: Operation) -> bool:
        return step.graph is not None

    def has_effect(self, step: Operation) -> bool:
        return aten.writes(step.origin.target)

    def keeps_its_turn(self, step: Operation) -> bool:
        return step.graph is None and keeps_its_turn(step.origin)

    def partners(self, index: int) -> Iterable[list[int]]:
        return self.later(index), self.siblings(index)

    def kernel(self, group: Group) -> Kernel | None:
        """One loop for these steps, if there is one."""
        steps = [self.steps[index] for index in sorted(group)]
        ends = {y: end for step in steps for y, end in zip(step.results, step.ends, strict=True)}
        outputs = {y: ends[y] for y in self.outputs(group)}
        read = {x for step in steps for x in step.reads}
        if any(ends[x] != Summing() for x in read & ends.keys()):
            return None
        whole = max((step.shape for step in steps), key=lambda s: (len(s), sum(n != 1 for n in s)))
        along_rows = any(step.along_rows for step in steps)
        for step in steps:
            if step.shape == whole:
                continue
            if step.along_rows or step.is_piece or any(end.dims for end in step.ends):
                return None
            if _is_costly(step.graph) or not outputs.keys().isdisjoint(step.results):
                # It must not be repeated for each element, so it has to be a row's own value.
                if step.shape != (*whole[:-1], 1):
                    return None
                along_rows = True
            elif not _broadcasts(step.shape, whole):
                return None
        sums = {end[:2] for end in outputs.values() if end.dims}
        pieces = any(step.is_piece for step in steps)
        if len(sums) > 1 or (pieces and (sums or along_rows)):
            return None
        if along_rows and any(mean or len(whole) - 1 in dims for dims, mean in sums):
            return None
        if along_rows and not all(size_of(step.results[0]) for step in steps):
            return None
        if len({value_of(step.results[0]).device for step in steps}) > 1:
            return None
        inputs = len(read - ends.keys())
        if max(inputs, len(outputs)) > limits.MAX_OUTPUTS:
            return None
        return Kernel(tuple(steps), outputs, whole, along_rows)

    def fits(self, group: Group) -> bool:
        return self.kernel(group) is not None

    def siblings(self, index: int) -> list[int]:
        """The steps soon after this one that read a whole tensor which it reads too."""
        step = self.steps[index]
        return [
            k
            for x in step.reads
            if isinstance(value_of(x), torch.Tensor) and shape_of(x) == step.shape
            for k in self.near(index)
            if k in self.readers[x] and self.steps[k].shape == step.shape
        ]


def _pays_alone(step: Operation) -> bool:
    assert step.graph is not None
    node = step.origin
    if node.target in library.ROUTINES:  # the others are better off with their own plan
        return isinstance(library.ROUTINES[node.target], Map)
    if step.along_rows or LAID_OUT in node.meta:
        return True
    if step.ends[0].dims:
        return size_of(step.reads[0]) >= _WORTH_A_KERNEL
    return _is_costly(step.graph) or len(step.results) > 1


def schedule_of(graph: fx.Graph, left: Mapping[fx.Node, str]) -> tuple[Steps, Schedule]:
    """The nodes in `left` stay as they are, each for its reason."""
    steps = Steps(graph, left)
    groups = _Groups(steps.steps, steps.needed)
    schedule: Schedule = []
    alone: dict[fx.Node, str] = {}
    for group in groups.groups():
        step = groups.steps[min(group)]
        kernel = step.graph and groups.kernel(group)
        if step.graph is None:
            schedule += [step] * bool(step.reason)  # a `cat` comes to be with its pieces
        elif kernel and (len(group) > 1 or _pays_alone(step)):
            schedule.append(kernel)
        elif step.origin.target in library.ROUTINES:
            alone[step.origin] = f"{ALONE}, and has no neighbour to fuse with"
        else:
            schedule.append(step.left_out("it is cheap, and has no neighbour to fuse with"))
    # As it is, an op of ours takes all its arguments, also those that a kernel would not read.
    return schedule_of(graph, {**left, **alone}) if alone else (steps, schedule)
