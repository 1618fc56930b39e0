"""Steps that run a plan through its driver."""

from __future__ import annotations

import array
import contextlib
import ctypes
import functools
import os
import struct
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ..errors import UnavailableError
from ..work import Loop, NestWork, Overlap, RowLoop, Step, Work
from . import build
from .build import Unit
from .plan import CpuPlan
from .plan_loop import plan_loop
from .plan_overlap import plan_overlap
from .plan_rows import plan_rows

_Driver = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)


@functools.cache
def torch_function(symbol: str) -> int:
    """The address of a function in libtorch, or in whatever it links."""
    try:
        return ctypes.cast(ctypes.CDLL(torch._C.__file__)[symbol], ctypes.c_void_p).value or 0
    except AttributeError:
        raise UnavailableError(f"torch {torch.__version__} does not export {symbol}") from None


@functools.cache
def _parallel_for() -> int:
    # After threaded work, a forked child would wait for ever on libgomp's threads, which it
    # does not have. Pausing the pool first lets both sides start a new one.
    with contextlib.suppress(UnavailableError):
        pause = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(
            torch_function("omp_pause_resource_all")
        )
        os.register_at_fork(before=lambda: pause(1))
    return torch_function("torch_parallel_for")


def packed(number: complex) -> bytes:
    if isinstance(number, int):
        return struct.pack("Qd", number % 2**64, 0.0)
    return struct.pack("dd", number.real, number.imag)


class CpuStep:
    def __init__(self, work: Any, plan: CpuPlan) -> None:
        fields = plan.fields()
        self.driver, *rest = build.addresses(_units(plan))
        found = iter(rest)
        words = [next(found) if type(x) is Unit else 0 if x is None else x for x in fields]
        self.words = [_parallel_for(), *words]
        self.tensor_slots = work.slots if isinstance(work, Overlap) else work.tensor_slots
        self.number_slots = () if isinstance(work, Overlap) else work.number_slots
        self.tasks = plan.header.tasks + plan.shares_tasks
        """If it is 1, the step ends too soon to be worth releasing the GIL for."""

    @functools.cached_property
    def _call(self) -> Callable[[bytes, int], int]:
        plan = struct.pack(f"{len(self.words)}q", *self.words)
        return functools.partial(_Driver(self.driver), plan)

    def __call__(self, values: Sequence[Any]) -> None:
        pointers = array.array("Q", [values[slot].data_ptr() for slot in self.tensor_slots])
        numbers = array.array("d", b"".join([packed(values[slot]) for slot in self.number_slots]))
        if self._call(pointers.tobytes(), numbers.buffer_info()[0]):
            raise MemoryError("opforge: no memory is left for a kernel's scratch space")


class _Idle:
    """The step of a call that only takes note of its kernels."""

    is_stand_in = True

    def __init__(self, fresh: Sequence[int]) -> None:
        self.fresh = fresh

    def __call__(self, values: Sequence[Any]) -> None:
        for slot in self.fresh:
            values[slot].zero_()


def _units(plan: Any) -> list[Unit]:
    if not isinstance(plan, CpuPlan):
        return plan.units
    return [plan.driver, *(field for field in plan.fields() if type(field) is Unit)]


def _plan_nest(work: NestWork, fresh: dict[int, int]) -> Any:
    from .nests import CpuNestPlan  # a first call of any other op need not wait for this import

    return CpuNestPlan(work, fresh)


def _plans(works: Sequence[Work], fresh: dict[int, int]) -> list[Any]:
    planners: dict[type, Any] = {Loop: plan_loop, Overlap: plan_overlap, RowLoop: plan_rows}
    return [planners.get(type(work), _plan_nest)(work, fresh) for work in works]


class CpuBackend:
    name = "cpu"

    def prepare(
        self, works: Sequence[Work], fresh: dict[int, int], device: torch.device
    ) -> list[Step]:
        plans = _plans(works, fresh)
        build.addresses([unit for plan in plans for unit in _units(plan)])
        return [
            CpuStep(work, plan) if isinstance(plan, CpuPlan) else plan.step(_parallel_for(), packed)
            for work, plan in zip(works, plans, strict=True)
        ]


class Collector:
    """A back end that runs nothing, and notes which kernels the CPU back end would need."""

    name = "cpu"

    def __init__(self) -> None:
        self.wanted: list[Unit] = []

    def prepare(
        self, works: Sequence[Work], fresh: dict[int, int], device: torch.device
    ) -> list[Step]:
        self.note(works, fresh, device)
        return [_Idle(list(fresh))]

    def note(self, works: Sequence[Work], fresh: dict[int, int], device: torch.device) -> None:
        self.wanted += [unit for plan in _plans(works, fresh) for unit in _units(plan)]

    def build(self) -> None:
        if self.wanted:
            build.addresses(self.wanted)
