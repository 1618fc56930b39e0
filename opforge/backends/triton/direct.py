"""Which compiled kernels the native launcher may hand to the CUDA driver itself.

It repeats what Triton's launcher does for the plainest kernel. Triton's own takes every other.
"""

from __future__ import annotations

import ctypes
import functools
import re
import sys
from collections.abc import Mapping
from typing import Any

import triton

_VERSIONS = ("3.6.", "3.7.", "3.8.")
"""Those whose launcher is known."""
_USUAL = {
    "num_ctas": 1,
    "global_scratch_size": 0,
    "profile_scratch_size": 0,
    "launch_cooperative_grid": False,
    "launch_pdl": False,
}
_WARP = 32
_PLAIN_SHARED_BYTES = 48 << 10
_SCRATCH_POINTERS = [64, 64]
_PASSING = {"fp64": 1, "fp32": 2}


def passing(kind: str) -> int:
    """`Passing` of `templates/recipe.h`, for Triton's name of a type."""
    return _PASSING.get(kind, 0)


@functools.cache
def _driver_functions() -> tuple[int, ...] | None:
    try:
        library = ctypes.CDLL("libcuda.so.1")
        functions = library.cuLaunchKernelEx, library.cuCtxGetCurrent
    except (OSError, AttributeError):
        return None
    return tuple(ctypes.cast(function, ctypes.c_void_p).value or 0 for function in functions)


def _is_plain(kernel: Any, signature: Mapping[str, str]) -> bool:
    metadata = kernel.metadata
    kinds = [kind for kind in signature.values() if kind != "constexpr"]
    if not (
        triton.__version__.startswith(_VERSIONS)
        and sys.byteorder == "little"
        and metadata.target.backend == "cuda"
        and metadata.shared <= _PLAIN_SHARED_BYTES
        and all(getattr(metadata, name, None) == usual for name, usual in _USUAL.items())
        and all(re.fullmatch(r"\*\w+|[iu](8|16|32|64)|fp32|fp64", kind) for kind in kinds)
    ):
        return False
    # The machine code has the last word on what the kernel takes.
    declared = kernel.asm["ptx"].partition(".entry")[2].partition(")")[0]
    widths = [int(bits) for bits in re.findall(r"\.param \.[a-z](\d+)", declared)]
    expected = [64 if kind[0] == "*" else int(kind.lstrip("iufp")) for kind in kinds]
    return widths == expected + _SCRATCH_POINTERS


def fields(kernel: Any, signature: Mapping[str, str]) -> list[int]:
    """The first five of `GpuStep`, for a kernel that is loaded. All 0 leave it to Triton."""
    functions = _driver_functions() if _is_plain(kernel, signature) else None
    if functions is None:
        return [0] * 5
    return [*functions, kernel.function, _WARP * kernel.metadata.num_warps, kernel.metadata.shared]
