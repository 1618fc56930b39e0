"""Fusion: connected elementwise steps, and a sum or mean that ends them, become one op.

The pass knows values only by id, so static programs and the `torch.compile` back end share it.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any

from .groups import Groups
from .kernels import kernel_of
from .steps import Baked, FusedOp, Info, LeftOut, Ref, Step, has_effect, is_pointwise, why_left_out

__all__ = ["Baked", "FusedOp", "Info", "LeftOut", "Ref", "Step", "fuse", "is_pointwise"]


def fuse(
    steps: Sequence[Step],
    info: Callable[[Any], Info],
    needed: Collection[Hashable],
    *,
    across_broadcasts: bool | Callable[[Step], bool] = True,
) -> list[FusedOp | LeftOut]:
    """A schedule that computes the values `needed`, and drops the steps that they do not need.

    `steps` come in an order in which they could run, and each id is written once. `info` is
    asked only about the results of steps that have an op. With `across_broadcasts`, a step may
    join a group of another shape, at the price of being repeated for each element there. A
    function says which steps may.
    """
    live = _live(steps, needed)
    repeatable = across_broadcasts if callable(across_broadcasts) else lambda _: across_broadcasts
    groups = Groups(live, info, set(needed), repeatable)
    for index in reversed(range(len(live))):
        groups.join_readers(index)
    schedule: list[FusedOp | LeftOut] = []
    for group in groups.in_order():
        members = [live[index] for index in sorted(group)]
        reason = why_left_out(members[0])
        if reason is None:
            schedule.append(kernel_of(members, groups.outputs(group), info))
        else:
            schedule.append(LeftOut(members[0], reason))
    return schedule


def _live(steps: Sequence[Step], needed: Iterable[Hashable]) -> list[Step]:
    wanted, kept = set(needed), []
    for step in reversed(steps):
        if has_effect(step) or not wanted.isdisjoint(step.results):
            wanted.update(step.reads)
            kept.append(step)
    return kept[::-1]
