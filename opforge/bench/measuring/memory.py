"""Bytes: those that autograd keeps, the peak of a call, and those that the machine has."""

from __future__ import annotations

import contextlib
import ctypes
import platform
import re
from pathlib import Path

import torch

from ...backends.cpu import machine, pool
from ..problems.inputs import footprint
from .timing import Call, synchronize


def saved_bytes(call: Call) -> int:
    """The bytes of the distinct tensors that `call` saves for backward."""
    saved = {}

    def pack(tensor: torch.Tensor) -> torch.Tensor:
        saved[tensor.data_ptr(), tensor.shape, tensor.stride()] = tensor.detach()
        return tensor.detach()

    with torch.autograd.graph.saved_tensors_hooks(pack, lambda tensor: tensor):
        call()
    return sum(map(footprint, saved.values()))


def _status_bytes(field: str) -> int:
    found = re.search(rf"{field}:\s*(\d+) kB", Path("/proc/self/status").read_text())
    if found is None:
        raise OSError(f"the kernel does not report {field}")
    return int(found[1]) << 10


def peak_bytes(call: Call, device: torch.device) -> int | None:
    """How far memory in use rises during `call`. None where the system cannot tell."""
    if device.type == "cuda":
        synchronize(device)
        torch.cuda.reset_peak_memory_stats(device)
        before = torch.cuda.memory_allocated(device)
        call()
        return torch.cuda.max_memory_allocated(device) - before
    pool.empty()  # or the call would be given memory that is resident already
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
    with contextlib.suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")  # sets the peak to what is resident now
        before = _status_bytes("VmRSS")
        call()
        return _status_bytes("VmHWM") - before if device.type == "cpu" else None
    return None


def capacity(device: torch.device) -> int:
    if device.type == "cuda":
        return torch.cuda.get_device_properties(device).total_memory
    return machine.memory_bytes()
