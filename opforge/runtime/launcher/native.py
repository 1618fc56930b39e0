"""Loading the native launcher, `templates/launcher.cpp`. Without it, calls run in Python."""

from __future__ import annotations

import array
import contextlib
import ctypes
import functools
import os
import sys
import sysconfig
import threading
import warnings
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
from ...spec.op import FrontedOp, Op
from .. import autograd, torch_private
from . import codes, self_test

Maker = Callable[[tuple[Any, ...] | bool | None], Any]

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
_kept: list[Any] = []
"""The objects whose addresses the launcher holds."""
_lock = threading.RLock()


def unit() -> build.Unit:
    include = sysconfig.get_paths()["include"]
    source = functools.partial(templating.read, "launcher.cpp")
    flags = (
        *BARE,
        "-DNDEBUG",
        f"-DOPFORGE_OBSERVERS={len(torch_private.OBSERVERS)}",
        f"-I{include}",
    )
    return build.Unit(f"launcher {sys.version}", source, flags, alone=True)


def _may_be_built() -> bool:
    header = Path(sysconfig.get_paths()["include"], "Python.h")
    has_gil = not sysconfig.get_config_var("Py_GIL_DISABLED")
    return (
        sys.implementation.name == "cpython" and has_gil and (build.load(unit()) or header.exists())
    )


def _words(query: torch_private.Query) -> list[int]:
    native = 0
    with contextlib.suppress(UnavailableError):
        native = torch_function(query.symbol)
    return [native, query.argument, query.mask, id(query.python)]


def is_turned_off() -> bool:
    return os.environ.get("OPFORGE_LAUNCHER") == "0"


def maker() -> Maker | None:
    """What makes a launcher from its state. None where this Python or torch cannot have one."""
    with _lock:  # the trial must be over before any other launcher exists
        return _tried_maker()


def surveyor() -> Callable[..., Any] | None:
    """The function of `templates/survey.h`, which reads tensors as a launcher does."""
    make = maker()
    return make and make(True)


@functools.cache
def _tried_maker() -> Maker | None:
    offsets = None if is_turned_off() else torch_private.native_offsets()
    if offsets is None:
        return None
    try:
        if not _may_be_built():
            return None
        # The trial sees no other thread's back end or dual level, and leaves `Op` alone.
        alone: Any = ({_ENTRY: -1}, _ENTRY, [], ())
        fault = self_test.fault(_maker(offsets, *alone))
    except (UnavailableError, CompileError):
        return None
    except Exception as error:  # a torch that has changed may raise anything
        fault = f"{type(error).__name__}: {error}"
    if fault is None:
        classes = (Op, FrontedOp, *FrontedOp.__subclasses__())
        make = _maker(offsets, *torch_private.DUAL_LEVEL, selection.overrides, classes)
        autograd.go_native(*make(None))
        return make
    warnings.warn(
        f"opforge: the native launcher does not work with torch {torch.__version__} ({fault}), so "
        "each call costs some 50 microseconds more. OPFORGE_LAUNCHER=0 silences this.",
        RuntimeWarning,
        stacklevel=2,
    )
    return None


def _maker(offsets: tuple[int, int], *watched: Any) -> Maker:
    """`watched` has the dict and the key of the dual level, the overrides, and the ops' classes."""
    symbols = [f"aoti_torch_get_{name}" for name in _GETTERS]
    symbols += ["aoti_torch_empty_strided", "aoti_torch_delete_tensor_object"]
    itemsizes = {code: dtype.itemsize for dtype, code in codes.dtypes().items()}
    objects = (
        *torch_private.PLAIN_TYPES,
        torch.dtype,
        torch.memory_format,
        torch_private.plain_key_bits,
        *watched,
        _ENTRY,
        *autograd.NODE_FIELDS,
    )
    _kept.append(objects)
    queries = (*torch_private.SETTINGS, *torch_private.OBSERVERS)
    fields: list[Any] = [
        *map(torch_function, [*symbols, torch_private.WRAP_SYMBOL]),
        *offsets,
        *map(id, objects),
        *(word for query in queries for word in _words(query)),
        *(itemsizes.get(i, 0) for i in range(64)),
    ]
    (address,) = build.addresses([unit()])
    entry = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_char_p, ctypes.py_object)(address)
    return functools.partial(entry, array.array("q", fields).tobytes())
