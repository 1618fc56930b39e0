"""What this CPU can do, and how much memory there is."""

from __future__ import annotations

import contextlib
import functools
import os
import platform
import sys
from pathlib import Path

import torch

_AVX2 = ("-mavx2", "-mfma", "-mf16c")
ISA_FLAGS = {
    "avx512": (
        *_AVX2,
        "-mavx512f",
        "-mavx512vl",
        "-mavx512bw",
        "-mavx512dq",
        "-mtune=skylake-avx512",
        "-mprefer-vector-width=512",
    ),
    "avx2": (*_AVX2, "-mtune=haswell"),
    "sse2": (),
    "neon": (),
    "generic": (),
}
_USUAL_CACHE_BYTES = 32 << 20


def supported() -> tuple[str, ...]:
    """The instruction sets that run here, widest first."""
    processor = platform.machine().lower()
    if processor in ("aarch64", "arm64"):
        return ("neon",)
    if processor not in ("x86_64", "amd64"):
        return ("generic",)
    skip = {"AVX512": 0, "AVX2": 1}.get(torch.backends.cpu.get_cpu_capability(), 2)
    return ("avx512", "avx2", "sse2")[skip:]


@functools.cache
def isa() -> str:
    """The instruction set that kernels are built for: the widest, or `OPFORGE_ISA`."""
    choices = supported()
    chosen = os.environ.get("OPFORGE_ISA", "").lower() or choices[0]
    if chosen not in choices:
        raise ValueError(
            f"OPFORGE_ISA is {chosen!r}, but this CPU runs {', '.join(choices)}; set one of "
            "those, or unset it"
        )
    return chosen


@functools.cache
def cache_bytes() -> int:
    """The size of the largest cache."""
    try:
        sizes = [
            path.read_text().strip()
            for path in Path("/sys/devices/system/cpu/cpu0/cache").glob("index*/size")
        ]
        return max(int(size.removesuffix("K")) << 10 for size in sizes)
    except (OSError, ValueError):
        return _USUAL_CACHE_BYTES


def memory_bytes(root: Path = Path("/")) -> int:
    """The machine's, or the least limit of this process's control group and those above it."""
    found, groups = [sys.maxsize], ["0::/"]
    if hasattr(os, "sysconf"):
        found.append(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    with contextlib.suppress(OSError):
        groups = os.fsdecode((root / "proc/self/cgroup").read_bytes()).splitlines()
    for _, controllers, path in (line.split(":", 2) for line in groups):
        if not controllers or "memory" in controllers.split(","):
            name = "memory.limit_in_bytes" if controllers else "memory.max"  # version 1, or 2
            # A container may see its own group at the top, under whatever path the host has for it.
            for group in (Path(path), *Path(path).parents):
                file = root / "sys/fs/cgroup" / controllers / group.relative_to("/") / name
                with contextlib.suppress(OSError, ValueError):  # "max" is no limit
                    found.append(int(file.read_text()))
    return min(found)


def is_amd() -> bool:
    """Only AMD's processors have SSE4a."""
    return bool(torch.cpu.get_capabilities().get("sse4a"))


@functools.cache
def multiplies_pairs() -> bool:
    """Whether bfloat16 products go two to a lane. Only AMD's processors issue that instruction as
    often as a multiply-add."""
    return isa() == "avx512" and is_amd() and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def cores() -> int:
    """How many this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def vector_bytes() -> int:
    return {"avx512": 64, "avx2": 32}.get(isa(), 16)
