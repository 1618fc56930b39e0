"""Steps that run a plan's calls, on a GPU or in the interpreter."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

import torch

from ...codegen.triton_blocks import Size, power_of_two
from ..errors import UnavailableError
from ..work import NestWork, Step, Work
from . import tuned
from .nests import TritonNestPlan
from .plan import Sizing, TritonPlan

_LARGEST_INTERPRETED_BLOCK = 1 << 16


def _interpreted_size(work: Work, count: int, rule: Size) -> Size:
    """The interpreter pays for each program. Two are enough to have a full block and a tail."""
    area = min(power_of_two(count) // 2, _LARGEST_INTERPRETED_BLOCK)
    return Size(max(rule.per_thread, area // rule.threads), rule.threads)


class _Sequence:
    """Several calls, and the temporaries between them."""

    def __init__(self, plan: TritonPlan, steps: Sequence[Step], device: torch.device) -> None:
        self.temporaries, self.steps, self.device = plan.temporaries[::-1], steps, device

    def __call__(self, values: Sequence[Any]) -> None:
        made = [torch.empty(n, dtype=dtype, device=self.device) for n, dtype in self.temporaries]
        values = (*values, *made)
        for step in self.steps:
            step(values)

    def record(self, recorder: Any, values: Sequence[Any]) -> None:
        device = next(x.device for x in values if isinstance(x, torch.Tensor))
        made = [recorder.empty((n,), dtype, device) for n, dtype in self.temporaries]
        for step in self.steps:
            recorder.step(step, [*values, *made])


def _nest_step(work: NestWork, device: torch.device) -> Step:
    if device.type == "cuda":
        from .device import DeviceStep

        return TritonNestPlan(work).step(functools.partial(DeviceStep, device=device), device)
    if device.type != "cpu":
        raise UnavailableError(f"the Triton back end does not take {device.type} tensors")
    from .interpreter import InterpretedStep

    return TritonNestPlan(work).step(InterpretedStep, device)


def step_of(work: Work, device: torch.device, sizing: Sizing | None = None) -> Step:
    """`sizing` overrides the choice of block size."""
    steps: list[Step]
    if isinstance(work, NestWork):
        return _nest_step(work, device)
    if device.type == "cuda":
        from .device import DeviceStep, card_of

        plan = TritonPlan(
            work, sizing or functools.partial(tuned.size_for, device), card_of(device)
        )
        steps = [DeviceStep(call, device) for call in plan.calls]
    elif device.type == "cpu":
        from .interpreter import InterpretedStep

        plan = TritonPlan(work, sizing or _interpreted_size)
        steps = [InterpretedStep(call) for call in plan.calls]
    else:
        raise UnavailableError(f"the Triton back end does not take {device.type} tensors")
    return _Sequence(plan, steps, device) if plan.temporaries else steps[0]


class TritonBackend:
    name = "triton"

    def prepare(
        self, works: Sequence[Work], fresh: dict[int, int], device: torch.device
    ) -> list[Step]:
        return [step_of(work, device) for work in works]
