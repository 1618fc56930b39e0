"""What `opforge.Tensor` adds to the cost of a small call."""

from __future__ import annotations

import importlib
from dataclasses import dataclass

import torch

from .timing import Effort, Timing, WallClock, interleaved

_SIZE = 64


@dataclass(frozen=True)
class Overhead:
    call: str
    plain: Timing
    """The op that the call runs, on torch's tensors."""
    wrapped: Timing

    @property
    def added(self) -> float:
        return self.wrapped.median - self.plain.median


def measure(device: torch.device, effort: Effort) -> list[Overhead]:
    of = importlib.import_module("...", __package__)
    a, b = (torch.randn(_SIZE, device=device) for _ in range(2))
    x, y = of.Tensor(a), of.Tensor(b)
    pairs = {
        "add(x, y)": (lambda: of.add(a, b), lambda: of.add(x, y)),
        "x * y": (lambda: of.mul(a, b), lambda: x * y),
        "x * 2.0": (lambda: of.mul(a, 2.0), lambda: x * 2.0),
        "x.copysign(y)": (lambda: of.copysign(a, b), lambda: x.copysign(y)),
        "x.sum()": (lambda: of.sum(a), lambda: x.sum()),
    }
    found = []
    for text, (plain, wrapped) in pairs.items():
        torch.testing.assert_close(wrapped().torch(), plain(), rtol=0, atol=0)
        timings = interleaved({"plain": plain, "wrapped": wrapped}, WallClock(device), effort)
        found.append(Overhead(text, timings["plain"], timings["wrapped"]))
    return found
