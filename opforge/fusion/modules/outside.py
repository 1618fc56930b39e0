"""What code outside a `forward` may do to its tensors: in a child's hook, or after the call."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any

import torch

from .recording import AsItIs, Called, Recording
from .torch_private import storage_of


def shows(call: Called) -> bool:
    """Whether the step hands its tensors to code that was not followed."""
    return isinstance(call.function, AsItIs) and not call.function.is_inert


def may_change(recording: Recording, call: Called, waiting: Sequence[Called]) -> bool:
    """Whether the step could write to what earlier steps read, which then cannot wait for it."""
    if not shows(call):
        return False
    reached = {recording.storages[value] for value in (*call.reads, *recording.inputs)}
    return any(recording.storages[value] in reached for step in waiting for value in step.reads)


def to_copy(
    recording: Recording,
    calls: Sequence[Called],
    inputs: Sequence[int],
    flowing: Collection[int],
    kernel: Callable[..., Any],
) -> list[int]:
    """The inputs that a kernel saves and eager's steps do not, and that the outside may overwrite.

    `flowing` has the values that get a gradient.
    """
    steps = [call.results[0] for call in calls if call.results[0] in flowing]
    free = recording.exposed.difference(*(recording.saved.get(step, ()) for step in steps))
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
