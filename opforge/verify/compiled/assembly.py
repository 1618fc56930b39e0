"""Reading what Triton compiled: the width of its accesses, its registers, its arithmetic."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from ...backends.triton.registers import binary_of, number, of_binary, output
from . import paths

_PTX_ACCESS = re.compile(r"\b(ld|st)\.global[\w.:]*?(?:\.v(\d))?\.[bufs](\d+)\s")
_AMD_ACCESS = re.compile(r"\b(?:global|buffer|flat)_(load|store)_(\w+)")
_AMD_BITS = {"dwordx4": 128, "dwordx3": 96, "dwordx2": 64, "dword": 32, "short": 16, "byte": 8}
# A float multiply or add that names no rounding is one that ptxas may fuse with another.
_PTX_INEXACT = re.compile(
    r"\b(?:\w+(?:\.\w+)*?\.(?:approx|ftz|full)\b[\w.]*|(?:add|sub|mul)\.f(?:32|64))"
)
_AMD_FLUSHING = re.compile(r"\.amdhsa_float_denorm_mode_\w+ [012]")

_PTX_MATRIX = re.compile(r"\b(?:mma\.sync|wgmma\.mma_async|tcgen05\.mma)\b")
_AMD_MATRIX = re.compile(r"\bv_(?:mfma|wmma)_")
_PTX_FLOAT_ATOMIC = re.compile(r"\b(?:atom|red)\.[\w.:]*\.b?f\d\d")
_AMD_FLOAT_ATOMIC = re.compile(r"_atomic_(?:\w+_b?f\d\d|cmpswap)")


@dataclass(frozen=True)
class Reading:
    load_bits: int
    """The widest load from global memory; 0 if there is none."""
    store_bits: int
    registers: int
    spilled_bytes: int
    shared_bytes: int
    tensor_cores: bool
    float_atomics: bool
    inexact: tuple[str, ...]
    """Instructions and modes that approximate, flush subnormals or allow contraction."""
    path: tuple[paths.Count, ...]
    """A thread's common path, by depth of loops."""


def read(kernel: Any) -> Reading:
    """`kernel` is what `triton.compile` returns."""
    from triton import knobs

    if "amdgcn" in kernel.asm:
        return _read_amd(kernel.asm["amdgcn"], kernel.name, kernel.metadata.shared)
    text = re.sub(r"//.*|^\s*\.(?:file|loc)\b.*", "", kernel.asm["ptx"], flags=re.MULTILINE)
    widths = {"ld": 0, "st": 0}
    for kind, count, bits in _PTX_ACCESS.findall(text):
        widths[kind] = max(widths[kind], int(count or 1) * int(bits))
    with binary_of(kernel) as binary:
        path = paths.common_path(output(knobs.nvidia.nvdisasm.path, "-c", binary), paths.SASS)
        registers, spilled = of_binary(kernel, binary)
    inexact = tuple(sorted(set(_PTX_INEXACT.findall(text))))
    uses = (bool(pattern.search(text)) for pattern in (_PTX_MATRIX, _PTX_FLOAT_ATOMIC))
    memory = widths["ld"], widths["st"], registers, spilled, kernel.metadata.shared
    return Reading(*memory, next(uses), next(uses), inexact, path)


def _read_amd(text: str, entry: str, shared: int) -> Reading:
    widths = {"load": 0, "store": 0}
    for kind, unit in _AMD_ACCESS.findall(text):
        bits = next((bits for name, bits in _AMD_BITS.items() if name in unit), 0)
        widths[kind] = max(widths[kind], bits)
    return Reading(
        widths["load"],
        widths["store"],
        number(r"\.vgpr_count:\s+(\d+)", text),
        4 * number(r"\.vgpr_spill_count:\s+(\d+)", text),
        shared,
        bool(_AMD_MATRIX.search(text)),
        bool(_AMD_FLOAT_ATOMIC.search(text)),
        tuple(sorted(set(_AMD_FLUSHING.findall(text)))),
        paths.common_path(text.partition(f"\n{entry}:")[2], paths.AMDGCN),
    )
