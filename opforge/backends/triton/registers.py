"""Asking NVIDIA's tools, which come with Triton, about the registers of a compiled kernel."""

from __future__ import annotations

import contextlib
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def number(pattern: str, text: str) -> int:
    found = re.findall(pattern, text)
    if not found:
        raise RuntimeError(f"the compiler's report has no {pattern!r}:\n{text[-400:]}")
    return max(map(int, found))


def output(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)
    return done.stdout + done.stderr


def of_binary(kernel: Any, binary: Path) -> tuple[int, int]:
    """Registers per thread, and bytes spilled."""
    from triton import knobs
    from triton.backends.nvidia.compiler import get_ptxas

    usage = output(knobs.nvidia.cuobjdump.path, "-res-usage", binary)
    registers = number(r"REG:(\d+)", usage)
    if not number(r"STACK:(\d+)", usage):
        return registers, 0
    # Not all that is on the stack was spilled, and only the assembler knows which is.
    source = binary.with_suffix(".ptx")
    source.write_text(kernel.asm["ptx"])
    name = re.findall(r"\.target (\w+)", kernel.asm["ptx"])[0]
    ptxas = get_ptxas(kernel.metadata.target.arch).path
    report = output(ptxas, "-v", "--fmad=false", f"--gpu-name={name}", source, "-o", binary)
    return registers, number(r"(\d+) bytes spill stores", report)


@contextlib.contextmanager
def binary_of(kernel: Any) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="opforge-") as folder:
        binary = Path(folder, "kernel.cubin")
        binary.write_bytes(kernel.asm["cubin"])
        yield binary


def spilled(kernel: Any) -> int:
    with binary_of(kernel) as binary:
        return of_binary(kernel, binary)[1]
