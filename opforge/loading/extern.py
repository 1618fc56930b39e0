"""`extern`: a call, inside a formula, of a function in the C or C++ files of a `load`."""

from __future__ import annotations

import re
import sys
import threading
import traceback
from typing import TYPE_CHECKING, Any

import torch

from ..spec import prims, trace
from ..spec.errors import DtypeError, SpecError
from ..spec.graph import node
from ..spec.value import Value, promote

if TYPE_CHECKING:
    from .sources import Sources

SOURCES: dict[str, Sources] = {}
"""By the `__name__` of each module that was loaded with them.

A formula is traced long after its `load`, and even in another process if it was pickled. The name
of its module is what it still has then.
"""


class _Loading(threading.local):
    sources: Sources | None = None


loading = _Loading()


def _sources_of_caller(symbol: str) -> Sources:
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if frame.f_globals.get("__name__") in SOURCES:
            return SOURCES[frame.f_globals["__name__"]]
    if loading.sources is None:
        raise SpecError(
            f"extern({symbol!r}) has no C or C++ file to look in; in this process, load its spec "
            'file together with one: opforge.load("name", ["specs.py", "functions.cpp"])'
        )
    return loading.sources


def extern(symbol: str, *args: Any) -> Any:
    """Inside a formula, call the C or C++ function `symbol` of the files given to `load`.

    The arguments are promoted to one dtype, which is the result's too. The function sees a half
    type as float, and a complex one as `std::complex`, or in C as `_Complex`.
    """
    if not (
        isinstance(symbol, str) and re.fullmatch(r"([A-Za-z_]\w*::)*[A-Za-z_]\w*", symbol, re.A)
    ):
        raise SpecError(
            f"extern: symbol must be the name of a C or C++ function, not {symbol!r:.80}"
        )
    if not trace.state.depth:
        raise SpecError(f"extern({symbol!r}) can only be called in a formula; define an op with it")
    if not args:
        raise SpecError(f"extern({symbol!r}) needs at least one argument")
    values = promote(*args)
    dtype = values[0].node.dtype
    if dtype is torch.bool:
        raise DtypeError(f"extern({symbol!r}) takes no bool; cast the input")
    function = _sources_of_caller(symbol).function(symbol, dtype, len(values))
    nodes = [value.node for value in values]
    if dtype.is_complex:
        nodes = [part(z) for z in nodes for part in (prims.real, prims.imag)]
    result: Value = values[0].like(node("extern", dtype, *nodes, attr=function))
    return result
