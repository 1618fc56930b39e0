"""Choosing the back end for a device."""

from __future__ import annotations

import contextlib
import functools
import importlib.util
import warnings
from collections.abc import Iterator

import torch

from .work import Backend

NAMES = ("cpu", "triton", "torch")

forced: list[str] = []
"""The back ends that `use_backend` has asked for. The last one runs every call."""


class UnavailableError(RuntimeError):
    """A back end cannot run here."""


@functools.cache
def named(name: str) -> Backend:
    if name == "cpu":
        from .cpu.backend import CpuBackend

        return CpuBackend()
    if name == "triton":
        if importlib.util.find_spec("triton") is None:
            raise UnavailableError("Triton is not installed; `pip install triton`")
        from .gpu.backend import TritonBackend

        return TritonBackend()
    from .fallback import TorchBackend

    return TorchBackend()


def name_for(device: torch.device) -> str:
    return forced[-1] if forced else {"cpu": "cpu", "cuda": "triton"}.get(device.type, "torch")


@functools.cache
def warn_of_fallback(cause: str) -> None:
    warnings.warn(
        f"opforge: {cause}. Ops are evaluated with torch's own, which is right but slow. "
        "Run `opforge doctor` for the fix.",
        RuntimeWarning,
        stacklevel=2,
    )


@contextlib.contextmanager
def use_backend(name: str) -> Iterator[None]:
    """Run every call of the process on one back end, with no fallback.

    On CPU tensors "triton" is the interpreter.
    """
    if name not in NAMES:
        raise ValueError(f"backend must be one of {', '.join(NAMES)}, not {name!r}")
    forced.append(name)
    try:
        yield
    finally:
        forced.pop()


@contextlib.contextmanager
def building_ahead() -> Iterator[None]:
    """Build at once, in few compiler calls, the CPU kernels that the calls inside would need.

    The calls themselves only take note: their results are zeros, and `out=` is left alone.
    """
    from .cpu import build
    from .cpu.backend import CpuBackend

    backend = named("cpu")
    assert isinstance(backend, CpuBackend)
    wanted = backend.wanted = []
    try:
        with use_backend("cpu"):
            yield
    finally:
        backend.wanted = None
    build.addresses(wanted)
