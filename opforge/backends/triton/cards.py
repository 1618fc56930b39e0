"""What a plan must know of the GPU that will run it."""

from __future__ import annotations

from typing import Any, NamedTuple

MAX_PROGRAMS = 2**31 - 1

_FAST_FLOAT64 = (60, 70, 80, 90, 100)  # NVIDIA's others run it at 1/32 or 1/64 of float32's rate


class Card(NamedTuple):
    weak_float64: bool = False
    max_threads: int = 2**63
    """In one grid."""

    @staticmethod
    def of(target: Any) -> Card:
        """`target` is Triton's `GPUTarget`."""
        if target.backend == "hip":
            return Card(not target.arch.startswith("gfx9"), 2**32 - 1)
        return Card(target.arch not in _FAST_FLOAT64)

    def holds(self, programs: int, threads: int) -> bool:
        return programs <= MAX_PROGRAMS and programs * threads <= self.max_threads


ANY_CARD = Card()
