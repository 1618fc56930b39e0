"""Calls that each have a shape not met before, as batches of changing lengths do."""

from __future__ import annotations

import gc
import importlib
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ...backends import selection
from .timing import synchronize

COUNT = 5000
_LONGEST = 256
_PER_TURN = 100
_FOR_WARMING = 50

Shape = tuple[int, int]
Memory = Callable[..., torch.Tensor]
"""Gives a tensor of any shape."""

CASES: dict[str, tuple[Callable[..., Any], Callable[[Memory, int, int], list[torch.Tensor]]]] = {
    "x * y": (lambda lib, x, y: lib.mul(x, y), lambda new, m, n: [new(m, n), new(m, n)]),
    "x * row": (lambda lib, x, y: lib.mul(x, y), lambda new, m, n: [new(m, n), new(n)]),
    "x + column": (lambda lib, x, y: lib.add(x, y), lambda new, m, n: [new(m, n), new(m, 1)]),
    "x * y.T": (lambda lib, x, y: lib.mul(x, y), lambda new, m, n: [new(m, n), new(n, m).T]),
    "sum(x, 0)": (lambda lib, x: lib.sum(x, 0), lambda new, m, n: [new(m, n)]),
    "mean(x, 1)": (lambda lib, x: lib.mean(x, 1), lambda new, m, n: [new(m, n)]),
    "flip(x, (0,))": (lambda lib, x: lib.flip(x, (0,)), lambda new, m, n: [new(m, n)]),
    "softmax(x, -1)": (lambda lib, x: lib.softmax(x, -1), lambda new, m, n: [new(m, n)]),
    "rms_norm(x, w)": (
        lambda lib, x, w: lib.rms_norm(x, w.shape, w),
        lambda new, m, n: [new(m, n), new(n)],
    ),
}


@dataclass(frozen=True)
class NewShapes:
    """Mean seconds per call, with all the planning that the shapes brought about."""

    call: str
    backward: bool
    shapes: int
    ours: float
    eager: float

    @property
    def cost(self) -> float:
        """As a multiple of eager's."""
        return self.ours / self.eager


def _measure(name: str, backward: bool, shapes: Sequence[Shape], device: torch.device) -> NewShapes:
    libraries = importlib.import_module("...", __package__), torch
    function, inputs_of = CASES[name]
    pools = torch.rand(3, _LONGEST**2, generator=torch.Generator().manual_seed(0)).to(device)

    def arguments(shape: Shape) -> tuple[list[torch.Tensor], torch.Tensor]:
        pool = iter(pools)

        def new(*sizes: int) -> torch.Tensor:
            return next(pool)[: torch.Size(sizes).numel()].view(sizes)

        inputs = [x.detach().requires_grad_(backward) for x in inputs_of(new, *shape)]
        return inputs, new(*function(torch, *inputs).shape)

    def call(library: Any, inputs: list[torch.Tensor], seed: torch.Tensor) -> Any:
        y = function(library, *inputs)
        return (y, *torch.autograd.grad(y, inputs, seed)) if backward else y

    def check(given: tuple[list[torch.Tensor], torch.Tensor]) -> None:
        found, wanted = (call(library, *given) for library in libraries)
        torch.testing.assert_close(found, wanted, rtol=1e-3, atol=1e-3)

    # Kernels and the launcher are built beforehand. The launcher meets only one shape meanwhile.
    with selection.use_backend(selection.name_for(device)):
        for shape in shapes[:_FOR_WARMING]:
            check(arguments(shape))
    for _ in range(_FOR_WARMING):
        check(arguments(shapes[0]))
    seconds, timed = [0.0, 0.0], shapes[_FOR_WARMING:]
    for turn, start in enumerate(range(0, len(timed), _PER_TURN)):
        batch = [arguments(shape) for shape in timed[start : start + _PER_TURN]]
        for k in (turn % 2, 1 - turn % 2):
            synchronize(device)
            began = time.perf_counter()
            for given in batch:
                call(libraries[k], *given)
            synchronize(device)
            seconds[k] += time.perf_counter() - began
        check(batch[-1])
    return NewShapes(name, backward, len(timed), *(total / len(timed) for total in seconds))


def measure(device: torch.device) -> list[NewShapes]:
    sizes = range(2, _LONGEST + 1)
    shapes = random.Random(0).sample([(m, n) for m in sizes for n in sizes], COUNT + _FOR_WARMING)
    collecting = gc.isenabled()
    gc.disable()
    try:
        return [_measure(name, both, shapes, device) for name in CASES for both in (False, True)]
    finally:
        if collecting:
            gc.enable()
