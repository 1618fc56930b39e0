"""Choosing the back end for a device."""

from __future__ import annotations

import contextlib
import functools
import importlib.util
import threading
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch

from .errors import UnavailableError
from .work import Backend, Step, Work

NAMES = ("cpu", "triton", "torch")


@dataclass(frozen=True, eq=False)
class Override:
    """A back end that takes calls whatever their device, with no fallback."""

    backend: Backend
    thread: int | None = None
    """The one thread that it applies to. None for all."""


overrides: list[Override] = []
"""Innermost last. The launcher stands aside while there is any."""


@functools.cache
def named(name: str) -> Backend:
    if name == "cpu":
        from .cpu.backend import CpuBackend

        return CpuBackend()
    if name == "triton":
        if importlib.util.find_spec("triton") is None:
            raise UnavailableError("Triton is not installed; `pip install triton`")
        from .triton.backend import TritonBackend

        return TritonBackend()
    from .fallback.backend import TorchBackend

    return TorchBackend()


def forced() -> Backend | None:
    """The back end that this thread's calls have been sent to, if any."""
    for override in reversed(overrides):
        if override.thread in (None, threading.get_ident()):
            return override.backend
    return None


def name_for(device: torch.device) -> str:
    backend = forced()
    return backend.name if backend else {"cpu": "cpu", "cuda": "triton"}.get(device.type, "torch")


def prepare(works: Sequence[Work], fresh: dict[int, int], device: torch.device) -> list[Step]:
    """`Backend.prepare` of the device's back end, or of the fallback where that cannot run."""
    backend = forced()
    if backend is not None:
        return backend.prepare(works, fresh, device)
    name = name_for(device)
    if name == "torch":
        warn_of_fallback(f"there is no back end for {device.type} tensors")
    try:
        steps = named(name).prepare(works, fresh, device)
    except UnavailableError as error:
        warn_of_fallback(str(error))
        return named("torch").prepare(works, fresh, device)
    if name != "cpu":
        return steps
    from .cpu import pool

    return [*pool.steps(fresh), *steps]


@functools.cache
def warn_of_fallback(cause: str) -> None:
    warnings.warn(
        f"opforge: {cause}. Ops are evaluated with torch's own, which is right but slow. "
        "Run `opforge doctor` for the fix.",
        RuntimeWarning,
        stacklevel=2,
    )


@contextlib.contextmanager
def overridden(backend: Backend, thread: int | None = None) -> Iterator[None]:
    override = Override(backend, thread)
    overrides.append(override)
    try:
        yield
    finally:
        overrides.remove(override)


@contextlib.contextmanager
def use_backend(name: str) -> Iterator[None]:
    """Run every call of the process on one back end, with no fallback.

    On CPU tensors "triton" is the interpreter.
    """
    if name not in NAMES:
        raise ValueError(f"backend must be one of {', '.join(NAMES)}, not {name!r}")
    with overridden(named(name)):
        yield


@contextlib.contextmanager
def building_ahead() -> Iterator[None]:
    """Build at once, in few compiler calls, the CPU kernels that the calls inside would need.

    The calls themselves only take note: their results are zeros, and `out=` is left alone.
    Those of other threads run as usual.
    """
    from .cpu.backend import Collector

    collector = Collector()
    with overridden(collector, threading.get_ident()):
        yield
    collector.build()
