"""What kernels are run on: a back end and a device."""

from __future__ import annotations

import importlib.util
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from ..backends import selection
from ..backends.errors import UnavailableError


@dataclass(frozen=True)
class Target:
    backend: str
    device: torch.device
    missing: str | None = None
    """Why it cannot run here."""

    @property
    def is_native(self) -> bool:
        """Whether a launch is cheap, as it is not in Triton's interpreter or the fallback."""
        return self.backend == "cpu" or (self.backend == "triton" and self.device.type != "cpu")

    @property
    def description(self) -> str:
        if self.backend == "cpu":
            return "generated C++ on the CPU"
        if self.backend == "torch":
            return f"the fallback on torch's ops, on {self.device}"
        if self.device.type == "cpu":
            return "Triton in its interpreter, not on a GPU"
        return f"Triton on {torch.cuda.get_device_name(self.device)}"

    def as_json(self) -> dict[str, str]:
        return {"name": self.backend, "device": str(self.device), "description": self.description}


def _why_missing(backend: str) -> str | None:
    if backend == "triton" and importlib.util.find_spec("triton") is None:
        return "Triton is not installed"
    if backend != "cpu":
        return None
    from ..ops.arithmetic import neg

    try:
        with selection.use_backend("cpu"):
            neg(torch.ones(1))
    except UnavailableError as error:
        return str(error).splitlines()[0]
    return None


def targets(device: torch.device | None = None, names: Sequence[str] = ()) -> list[Target]:
    """The named back ends on `device`; by default all that it has, and Triton on a GPU if any."""
    cpu = torch.device("cpu")
    if device is not None and device.type != "cpu":
        usable = ("triton", "torch") if device.type == "cuda" else ("torch",)
        for name in names:
            if name not in usable:
                raise ValueError(f"the {name} back end does not run on {device}; use {usable[0]}")
        names = names or usable
    gpu = torch.device("cuda") if torch.cuda.is_available() else cpu
    return [
        Target(name, device or (gpu if name == "triton" else cpu), _why_missing(name))
        for name in dict.fromkeys(names or selection.NAMES)
    ]
