"""What code outside a `forward` may do to its tensors: in a child's hook, or after the call."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

import torch

from .recording import AsItIs, Called, Transcript
from .torch_private import storage_of


def shows(call: Called) -> bool:
    """Whether the step hands its tensors to code that was not followed."""
    return isinstance(call.function, AsItIs) and not call.function.is_inert


def may_change(recording: Transcript, call: Called, steps: Sequence[Called]) -> list[int]:
    """The steps whose tensors this one could write to, and which so stay on their side of it."""
    if not shows(call):
        return []
    return [
        index
        for index, step in enumerate(steps)
        if step is not call
        and any(recording.storages[value] in recording.exposed for value in step.reads)
    ]


def _unsaved(recording: Transcript, steps: Iterable[int]) -> set[int]:
    """The storages that the outside may overwrite before the backward of these steps."""
    return recording.exposed.difference(*(recording.saved.get(step, ()) for step in steps))


def cut_for_copies(recording: Transcript, group: Sequence[Called]) -> int:
    """How many steps to run apart, since their result is less to keep than copies of their inputs.

    So it is with a residual sum before a norm.
    """
    made = [call.results[0] for call in group]
    free = _unsaved(recording, made)
    sizes = {v: math.prod(recording.values[v].shape) for c in group for v in (*c.reads, *c.results)}
    large = {value for value in sizes if value not in made and sizes[value] == max(sizes.values())}
    reading = [any(recording.storages[v] in free for v in large & {*c.reads}) for c in group]
    count = max((i + 1 for i, reads in enumerate(reading) if reads), default=0)
    joins = len(large & {value for call in group[:count] for value in call.reads}) > 1
    return count if joins and any(map(recording.saved.get, made[count:])) else 0


def to_copy(
    recording: Transcript,
    calls: Sequence[Called],
    inputs: Sequence[int],
    flowing: Collection[int],
    kernel: Callable[..., Any],
) -> list[int]:
    """The inputs that a kernel saves and eager's steps do not, and that the outside may overwrite.

    `flowing` has the values that get a gradient.
    """
    steps = [call.results[0] for call in calls if call.results[0] in flowing]
    free = _unsaved(recording, steps)
    at_risk = [value for value in inputs if recording.storages[value] in free]
    if not (steps and at_risk):
        return []
    samples = {}
    for value in inputs:
        seen, needs = recording.values[value], value in recording.needs_gradient
        size = 1 + sum((n - 1) * step for n, step in zip(seen.shape, seen.strides, strict=True))
        ones = torch.ones(size, dtype=seen.dtype, device=seen.device)
        samples[value] = ones.as_strided(seen.shape, seen.strides).requires_grad_(needs)
    kept: list[torch.Tensor] = []
    with torch.autograd.graph.saved_tensors_hooks(kept.append, lambda x: x):
        kernel(*samples.values())
    saved = set(map(storage_of, kept))
    kept.clear()
    return [value for value in at_risk if storage_of(samples[value]) in saved]
