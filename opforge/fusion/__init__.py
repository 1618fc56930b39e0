"""Fusion: connected steps become one kernel. `fuse` here is the pass for static programs.

It shares `grouper.py` and `kernels.py` with `modules` and `compiling`, which also share the table
in `aten.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any

from .groups import Groups
from .programs import kernel_of
from .steps import Baked, FusedOp, Info, LeftOut, Ref, Step, is_pointwise, why_left_out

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
    repeatable = across_broadcasts if callable(across_broadcasts) else lambda _: across_broadcasts
    groups = Groups(steps, info, needed, repeatable)
    schedule: list[FusedOp | LeftOut] = []
    for group in groups.groups():
        members = [groups.steps[index] for index in sorted(group)]
        reason = why_left_out(members[0])
        if reason is None:
            schedule.append(kernel_of(members, groups.outputs(group), info))
        else:
            schedule.append(LeftOut(members[0], reason))
    return schedule
