"""Giving large outputs the memory of earlier ones, through `templates/pool.cpp`."""

from __future__ import annotations

import ctypes
import functools
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from .. import torch_private
from ..errors import UnavailableError
from ..work import Step
from . import build, machine
from .compiler import CompileError
from .plan import HUGE_PAGES_FROM, Operand

_USUAL_LIMIT = 1 << 30
_SHARE_OF_MEMORY = 16

_Entry = ctypes.CFUNCTYPE(
    ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64, ctypes.c_int64
)


@functools.cache
def limit() -> int:
    """The most bytes that are kept."""
    if sys.platform != "linux":
        return 0
    memory = machine.memory_bytes()
    given = os.environ.get("OPFORGE_POOL_MIB", "").strip()
    if given and not given.isdecimal():
        raise ValueError(
            f"OPFORGE_POOL_MIB is {given!r}; set it to a whole number of MiB, or to 0 to keep "
            "no memory"
        )
    return min(int(given) << 20, memory) if given else min(_USUAL_LIMIT, memory // _SHARE_OF_MEMORY)


@functools.cache
def entry() -> Callable[..., int] | None:
    """The pool's one function, if it can be built."""
    try:
        (address,) = build.addresses([build.template_unit("pool.cpp")])
    except (UnavailableError, CompileError):
        return None
    # Pages that a child shares are copied on the next write, which is slower than new ones.
    os.register_at_fork(before=empty)
    return _Entry(address)


def empty() -> int:
    """Give the system all that is kept. Returns how many bytes that was."""
    pool = entry() if entry.cache_info().currsize else None
    return pool(None, None, 0, 0) if pool else 0


def serves(size: int) -> bool:
    """Whether a new output of `size` bytes gets its memory here."""
    return size >= HUGE_PAGES_FROM and size <= limit()


def goes_past_the_cache(touched: int, operands: Sequence[Operand]) -> bool:
    """Whether a loop over so many bytes should store past the cache."""
    # The system has just cleared a fresh huge page, so that one is in the cache anyway.
    fresh = any(x.fresh_bytes and not serves(x.fresh_bytes) for x in operands)
    return 3 * touched > 2 * machine.cache_bytes() and not fresh


@dataclass(frozen=True)
class _Trade:
    """The step that gives new tensors their memory. Their data pointers change."""

    pool: Callable[..., int]
    slots: list[int]
    holds_no_sizes: bool = True

    def __call__(self, values: Sequence[Any]) -> None:
        if not torch_private.is_profiling():  # the profiler only counts torch's own memory
            for y in (values[slot] for slot in self.slots):
                self.pool(torch_private.storage_address(y), y.data_ptr(), y.nbytes, limit())


def steps(fresh: dict[int, int]) -> list[Step]:
    """What has to run before anything is written to the newly allocated slots."""
    slots = [slot for slot, size in fresh.items() if serves(size)]
    pool = entry() if slots else None
    return [_Trade(pool, slots)] if pool else []
