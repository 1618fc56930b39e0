"""The names that pickles hold, which outlive the layout of the package.

A public class or function is stored as `opforge.<name>`, and the rest as a name in this module.
None of them may go, and a class among them must still take the attributes that it had.
"""

from __future__ import annotations

import sys
import types
from collections.abc import Mapping
from typing import Any

from .facade.programs.gradients import gradients
from .facade.programs.program import _Array
from .facade.programs.recorder import _without_gradients
from .facade.programs.tape import Action, Dim, Slot, Tape
from .fusion.modules.forward import FusedForward, blank, reduced, replica
from .fusion.steps import Ref, Step
from .spec.op import _blank, _builtin_named, _fill, _from_fields

_PARTS: tuple[Any, ...] = (_blank, _builtin_named, _fill, _from_fields)
_PARTS += (Action, Dim, Ref, Slot, Step, Tape, _Array, _without_gradients, gradients)
_PARTS += (FusedForward, blank, reduced, replica)

_FORMER_MODULES = {
    "arrays": "add_n_array array_length array_read array_write create_array create_array_like",
    "external": "",
    "external.extern": "extern",
    "facade": "",
    "facade.creation": "full full_like ones ones_like tensor zeros zeros_like",
    "functions": "add_n cast_ increment",
    "fusion": "",
    "fusion.steps": "Kernel Ref Step",
    "loader": "load",
    "programs": "",
    "programs.plan": "Plan gradients _watch _watch_feed",
    "programs.program": "Placeholder Program capture _Array",
    "programs.recorder": "_without_gradients",
    "programs.tape": "Action Dim Slot Tape",
    "strided": "as_strided as_strided_copy as_strided_scatter contiguous",
}
"""The modules under `opforge.runtime` that version 0.1 wrote into pickles, and their names."""


class _Dropped:
    """A piece of the plans that version 0.1 stored with a program. They are made anew."""


def pin(public: Mapping[str, Any]) -> None:
    """Give each class and function its lasting name, and keep its former one working."""
    for value in public.values():
        if isinstance(value, type | types.FunctionType):
            value.__module__ = "opforge"
    for part in _PARTS:
        part.__module__ = __name__
    known = dict.fromkeys(("Kernel", "Plan", "_watch", "_watch_feed"), _Dropped)
    known |= {**public, **{part.__name__: part for part in _PARTS}}
    for path, names in _FORMER_MODULES.items():
        module = types.ModuleType(f"opforge.runtime.{path}")
        vars(module).update({name: known[name] for name in names.split()})
        sys.modules[module.__name__] = module
