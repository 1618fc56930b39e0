"""A trial of the launcher, which reads torch's objects by offsets and symbols that may change."""

from __future__ import annotations

import array
import ctypes
from collections.abc import Callable
from typing import Any

import torch
from torch.overrides import BaseTorchFunctionMode

from ...backends.schedule import Output
from .. import autograd, torch_private
from . import codes
from .recorder import CPU_STEP, CallRecorder
from .table import Table

_DRIVER = ctypes.CFUNCTYPE(
    ctypes.c_int, ctypes.c_void_p, ctypes.POINTER(ctypes.c_size_t), ctypes.POINTER(ctypes.c_double)
)


def fault(make: Callable[..., Any]) -> str | None:
    """What a launcher from `make` gets wrong, if anything."""
    table, float64 = Table(), codes.dtypes()[torch.float64]
    learn, declined = lambda key, sizes, *args: (key + sizes,), lambda *args: "declined"
    state: Any = (table.families, declined, learn, 0, frozenset(), False, [b""])
    launch = make(state)
    with torch.inference_mode(False), torch.enable_grad():
        x = torch.empty(40, dtype=torch.float64, device="cpu").as_strided((2, 3), (1, 7), 5)
        torch_private.is_plain(x)
        key = launch(x, 0.5)
        described = array.array("q", [float64, 2, 2, 1, 3, 4]).tobytes()
        sizes = array.array("q", [2, 3, 7]).tobytes()
        if not isinstance(key, bytes) or described not in key or not key.endswith(sizes):
            return "it misreads a tensor's dtype, shape or strides"
        tracked = x.detach().requires_grad_()
        with torch.no_grad():
            untracked = launch(tracked, 0.5)
        if untracked != key or launch(tracked, 0.5) == key:
            return "it misreads what needs a gradient"
        if launch(x.to(torch.complex128).conj(), 0.5) != "declined":
            return "it takes a lazy conjugate for plain memory"
        with BaseTorchFunctionMode():
            if launch(x, 0.5) != "declined":
                return "it does not see torch's modes"
        return _fault_of_replay(launch, table, key.removesuffix(sizes), x)


def _fault_of_replay(
    launch: Callable[..., Any], table: Table, key: bytes, x: torch.Tensor
) -> str | None:
    """Run a recipe that writes to x and to a new tensor, with a Python function for a kernel."""
    seen: list[Any] = []

    def note(plan: Any, data: Any, numbers: Any) -> int:
        seen.extend([data[0], data[1], numbers[0]])
        return 0

    driver, version = _DRIVER(note), torch_private.version(x)
    recorder = CallRecorder([2, 3, 7], 2, False, lambda record: None)
    given, (two, three, _) = recorder.tensor(0, x), recorder.tape.inputs
    made = recorder.allocate(Output((two * 2, three + 2), (1, two * 2), x.dtype), x.device)
    address = ctypes.cast(driver, ctypes.c_void_p).value
    recorder.act(CPU_STEP, [address, 1, 2, 1, given.slot, made.slot, 1])
    recorder.call(torch_private.increment_version, (given,))
    table.add(key, recorder.recipe((given, made)))
    written, y = launch(x, 0.25)
    if (type(y), y.dtype, y.shape, y.stride()) != (torch.Tensor, torch.float64, (4, 5), (1, 4)):
        return "it allocates the wrong tensor"
    if seen != [x.data_ptr(), y.data_ptr(), 0.25]:
        return "it hands a kernel the wrong arguments"
    if written is not x or torch_private.version(x) != version + 1:
        return "it does not tell autograd of a write"
    tracked = x.detach().requires_grad_()
    autograd.apply((None, (), (y,)), tracked)
    return None if y.grad_fn else "autograd does not record the very tensor that it is given"
