"""A planned call: what to allocate, and the steps that fill it."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch

from ..spec.geometry import Geometry, Shape
from . import selection
from .layout import geometry_of
from .work import Refusal, Step, Work


class Output(NamedTuple):
    shape: Shape
    strides: Shape
    dtype: torch.dtype

    @property
    def view(self) -> Geometry:
        return Geometry(self.shape, self.strides)

    @staticmethod
    def of(tensor: torch.Tensor) -> Output:
        return Output(tuple(tensor.shape), tensor.stride(), tensor.dtype)


@dataclass(frozen=True)
class Schedule:
    """Valid for every call whose tensors have the shapes, strides and dtypes it was planned for."""

    name: str
    device: torch.device
    allocate: tuple[Output, ...]
    """The results that are not given as targets, then any temporaries."""
    steps: tuple[Step, ...]
    views: dict[int, Geometry]
    """Of the tensors that are given, by slot."""
    reusable: bool

    @staticmethod
    def plan(
        name: str, given: Sequence[Any], allocate: Sequence[Output], works: Sequence[Work | Refusal]
    ) -> Schedule:
        tensors = {slot: t for slot, t in enumerate(given) if isinstance(t, torch.Tensor)}
        devices = {t.device for t in tensors.values()}
        if len(devices) != 1:
            listed = " and ".join(sorted(map(str, devices)))
            raise ValueError(f"{name}: the tensors are on {listed}; move them to one device")
        (device,) = devices
        sizes = (math.prod(out.shape) * out.dtype.itemsize for out in allocate)
        loops = [work for work in works if not isinstance(work, Refusal)]
        steps = selection.prepare(loops, dict(enumerate(sizes, len(given))), device)
        first = max(len(steps) - len(loops), 0)  # the pool's steps come before all
        for at, work in enumerate(works, first):
            if isinstance(work, Refusal):
                steps.insert(at, work)
        views = {slot: geometry_of(t) for slot, t in tensors.items()}
        reusable = not any(getattr(step, "is_stand_in", False) for step in steps)
        return Schedule(name, device, tuple(allocate), tuple(steps), views, reusable)

    @functools.cached_property
    def extents(self) -> list[tuple[int, int]]:
        """For each given tensor that has elements: its slot, and how far it reaches."""
        return [(slot, view.bounds()[1]) for slot, view in self.views.items() if view.numel]

    def run(self, given: Sequence[Any]) -> list[torch.Tensor]:
        """Returns what it allocated."""
        for slot, extent in self.extents:
            tensor = given[slot]
            needed = (tensor.storage_offset() + extent) * tensor.itemsize
            if tensor.untyped_storage().nbytes() < needed or not tensor.data_ptr():
                raise ValueError(
                    f"{self.name}: a tensor of shape {tuple(tensor.shape)} needs {needed} "
                    "bytes, but "
                    "its storage was freed or shrunk; restore the storage before the call"
                )
        device = self.device
        made = [
            torch.empty_strided(s, t, dtype=dtype, device=device) for s, t, dtype in self.allocate
        ]
        values = (*given, *made)
        for step in self.steps:
            step(values)
        return made
