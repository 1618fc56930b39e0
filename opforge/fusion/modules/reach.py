"""What Python code can read, told without running it."""

from __future__ import annotations

import dis
import enum
import functools
import logging
import numbers
import re
import sys
import types
from pathlib import Path
from typing import Any

import torch

from .torch_private import OPERATORS

_LIBRARIES = sys.stdlib_module_names | {"torch", "numpy", "opforge"}
CONSTANTS = (
    *(enum.Enum, numbers.Number, str, range, slice, frozenset, re.Pattern, logging.Logger),
    *(types.EllipsisType, types.UnionType, types.MethodDescriptorType, types.WrapperDescriptorType),
    *(types.GetSetDescriptorType, types.MemberDescriptorType),
    *(torch.layout, torch.memory_format, torch.finfo, torch.iinfo, *OPERATORS),
)
"""While one of these stays the same object, a `forward` gets the same from it."""
SEEDING = frozenset({"manual_seed", "manual_seed_all", "set_rng_state", "fork_rng"})


class _Bare:
    """Its instances hold nothing but a `__dict__`."""


@functools.cache
def is_library(module: str) -> bool:
    """Whether its code has no settings of the user's."""
    return module.partition(".")[0] in _LIBRARIES


@functools.cache
def is_installed(module: str) -> bool:
    """Such code is followed within its own file alone, or each call would read whole packages."""
    if is_library(module):
        return True
    package = sys.modules.get(module.partition(".")[0])
    path = Path(getattr(package, "__file__", None) or "")
    return path.name == "__init__.py" and any(path.parent.parent.glob("*.dist-info"))


@functools.lru_cache(maxsize=4096)
def names_in(code: types.CodeType) -> tuple[frozenset[str], tuple[str, ...]]:
    """Each name and string in the code, and those of them that are globals."""
    names = {*code.co_names, *(c for c in code.co_consts if isinstance(c, str))}
    outer = {step.argval for step in dis.get_instructions(code) if step.opname.endswith("_GLOBAL")}
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            names.update(names_in(inner)[0])
            outer.update(names_in(inner)[1])
    return frozenset(names), tuple(sorted(outer))


@functools.lru_cache(maxsize=4096)
def followed_bases(kind: type) -> tuple[type, ...]:
    is_left = is_library if issubclass(kind, torch.nn.Module) else is_installed
    return tuple(base for base in kind.__mro__ if not is_left(base.__module__))


def hides_state(x: Any) -> bool:
    """Whether it holds more than its `__dict__`, as an iterator or a generator of numbers does."""
    if isinstance(x, types.SimpleNamespace):
        return False
    kind = type(x)
    bare = _Bare if kind.__dictoffset__ else object
    return kind.__basicsize__ > bare.__basicsize__ or bool(kind.__itemsize__)
