"""Problems made of a layer's work: one function for opforge, and one for each peer."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import torch
from torch import Tensor

from ...spec.geometry import Shape
from . import inputs
from .cases import Case, NotApplicableError
from .inputs import Draw
from .problem import Problem
from .terms import Function


class Source:
    """Seeded inputs in the dtype of a case."""

    def __init__(self, case: Case, device: torch.device) -> None:
        assert case.shape is not None
        self.case, self.shape = case, case.shape
        self.generator = torch.Generator(device).manual_seed(0)

    def main(self, bounds: tuple[float, float] | None = None) -> Tensor:
        """A tensor with the shape and layout of the case."""
        draw = Draw(self.case.dtype, bounds)
        return inputs.rows(draw, self.shape, self.case.layout, self.generator)

    def floats(self, *shape: int, bounds: tuple[float, float] | None = None) -> Tensor:
        return Draw(self.case.dtype, bounds)(shape, self.generator)

    def indices(self, shape: Shape, below: int) -> Tensor:
        return Draw(torch.int64, (0, below - 1))(shape, self.generator)


@dataclass(frozen=True)
class Workload:
    """Each function takes the tensors that `make` gives."""

    ours: Function
    plain: Function
    make: Callable[[Source], Sequence[Tensor]]
    compiled: Function | None = None
    """What `torch.compile` is given, where it cannot take `plain`."""
    others: Sequence[Function] = ()
    """Further ways for eager torch."""
    kernels: Mapping[str, Callable[..., Function]] = field(default_factory=dict)
    """For each of torch's own kernels that is a peer: from the tensors to its function."""
    fixed: tuple[int, ...] = ()
    """The tensors of floats that take no gradient."""


class Layer(Problem):
    def __init__(self, workload: Workload, case: Case, device: torch.device) -> None:
        super().__init__(case)
        self.workload, self.tensors = workload, list(workload.make(Source(case, device)))
        self.kernels, self.fixed = workload.kernels, workload.fixed

    def ours(self, outputs: int = 0) -> Function:
        return self.workload.ours

    def in_torch(self, compiled: bool = False) -> Function:
        return (compiled and self.workload.compiled) or self.workload.plain

    def other_ways(self, compiled: bool) -> list[Function]:
        return [] if compiled else list(self.workload.others)

    def on_arrays(self, library: str) -> Function:
        raise NotApplicableError("it is timed on elementwise ops")
