"""Loading the native launcher, `templates/launcher.cpp`. Without it, calls run in Python."""

from __future__ import annotations

import array
import contextlib
import ctypes
import functools
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from ...backends import selection
from ...backends.cpu import build
from ...backends.cpu.backend import torch_function
from ...backends.cpu.compiler import BARE, CompileError
from ...backends.errors import UnavailableError
from ...codegen import templating
from ...spec import dtypes
from ...spec.op import Op
from .. import torch_private

_GETTERS = (
    "dim",
    "sizes",
    "strides",
    "dtype",
    "device_index",
    "storage_offset",
    "storage_size",
    "data_ptr",
)
_ENTRY = sys.intern("entry")


def unit() -> build.Unit:
    include = sysconfig.get_paths()["include"]
    source = functools.partial(templating.read, "launcher.cpp")
    flags = (*BARE, "-DNDEBUG", f"-I{include}")
    return build.Unit(f"launcher {sys.version}", source, flags, alone=True)


def _may_be_built() -> bool:
    header = Path(sysconfig.get_paths()["include"], "Python.h")
    has_gil = not sysconfig.get_config_var("Py_GIL_DISABLED")
    return (
        sys.implementation.name == "cpython" and has_gil and (build.load(unit()) or header.exists())
    )


@functools.cache
def dtype_codes() -> dict[torch.dtype, int]:
    """Torch's number for each dtype."""
    return {
        d: ctypes.CFUNCTYPE(ctypes.c_int32)(
            torch_function(f"aoti_torch_dtype_{dtypes.name_of(d)}")
        )()
        for d in dtypes.STORABLE
    }


def _words(query: torch_private.Query) -> list[int]:
    native = 0
    with contextlib.suppress(UnavailableError):
        native = torch_function(query.symbol)
    return [native, query.argument, query.mask, id(query.python)]


@functools.cache
def maker() -> Callable[[tuple[Any, ...]], Callable[..., Any]] | None:
    """What makes a launcher from its state. None where this Python or torch cannot have one."""
    offsets = torch_private.native_offsets()
    try:
        if None in offsets or not _may_be_built():
            return None
        symbols = [f"aoti_torch_get_{name}" for name in _GETTERS]
        symbols += [
            "aoti_torch_empty_strided",
            "aoti_torch_delete_tensor_object",
            torch_private.WRAP_SYMBOL,
        ]
        functions = [torch_function(symbol) for symbol in symbols]
        itemsizes = {code: dtype.itemsize for dtype, code in dtype_codes().items()}
        (address,) = build.addresses([unit()])
    except (UnavailableError, CompileError):
        return None
    objects = (  # all of them live as long as the process
        *torch_private.PLAIN_TYPES,
        torch.dtype,
        torch.memory_format,
        torch_private.plain_key_bits,
        *torch_private.DUAL_LEVEL,
        selection.overrides,
        torch_private.increment_version,
        Op,
        _ENTRY,
    )
    queries = (*torch_private.SETTINGS, *torch_private.OBSERVERS)
    fields: list[Any] = [
        *functions,
        *offsets,
        *map(id, objects),
        *(word for query in queries for word in _words(query)),
        *(itemsizes.get(i, 0) for i in range(64)),
    ]
    entry = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_char_p, ctypes.py_object)(address)
    return functools.partial(entry, array.array("q", fields).tobytes())
