"""The machine and the settings that a figure depends on."""

from __future__ import annotations

import contextlib
import importlib.metadata
import os
import platform
import re
from pathlib import Path
from typing import Any

import torch

from ... import __version__
from ...backends.cpu import machine

_PACKAGES = ("triton", "numpy", "numba", "numexpr")
_VARIABLES = ["THP_MEM_ALLOC_ENABLE", "OMP_NUM_THREADS", "OMP_WAIT_POLICY", "OMP_PROC_BIND"]
_VARIABLES += ["OPFORGE_ISA", "ATEN_CPU_CAPABILITY"]


def _found_in(path: str, pattern: str) -> str | None:
    with contextlib.suppress(OSError):
        if found := re.search(pattern, Path(path).read_text()):
            return found[1]
    return None


def describe(device: torch.device) -> dict[str, Any]:
    versions = {"opforge": __version__, "python": platform.python_version()}
    versions["torch"] = str(torch.__version__)
    for package in _PACKAGES:
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            versions[package] = importlib.metadata.version(package)
    return {
        "device": str(device),
        "gpu": torch.cuda.get_device_name(device) if device.type == "cuda" else None,
        "cpu": _found_in("/proc/cpuinfo", r"model name\s*: (.+)") or platform.machine(),
        "cores": machine.cores(),
        "threads": torch.get_num_threads(),
        "isa": machine.isa(),
        "cache_bytes": machine.cache_bytes(),
        "system": platform.platform(),
        "load": os.getloadavg()[0],
        "huge_pages": {
            name: _found_in(f"/sys/kernel/mm/transparent_hugepage/{name}", r"\[(.+)\]")
            for name in ("enabled", "defrag")
        },
        "variables": {name: os.environ[name] for name in _VARIABLES if name in os.environ},
        "versions": versions,
    }


def headline(environment: dict[str, Any]) -> str:
    versions = environment["versions"]
    software = f"opforge {versions['opforge']}, torch {versions['torch']}"
    if environment["gpu"]:
        return f"{environment['gpu']}; {software}, triton {versions.get('triton')}"
    settings = [f"{environment['threads']} threads", environment["isa"]]
    settings += [f"huge pages: {mode}" for mode in [environment["huge_pages"]["enabled"]] if mode]
    settings += [f"{name}={value}" for name, value in environment["variables"].items()]
    return f"{environment['cpu']}, {', '.join(settings)}; {software}"
