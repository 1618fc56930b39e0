"""Errors that a spec or a formula can cause, and the user's line behind them."""

from __future__ import annotations

import linecache
import os
import sys
import traceback
from collections.abc import Iterable

import torch

LIBRARIES = tuple(
    os.path.dirname(path) + os.sep for path in (os.path.dirname(__file__), torch.__file__)
)
_PLUMBING = ("dataclasses.py", "functools.py", "contextlib.py")


class SpecError(TypeError):
    """A spec, or a formula, that cannot become an op."""


class CpuOnlyError(SpecError):
    """The formula calls a C or C++ function, and the back end is not the one that can."""


class DtypeError(TypeError):
    """An op was given a dtype that it does not take."""


class NeedsShapesError(SpecError):
    """A formula asks for a rank or a size, and is being traced without shapes."""


class NeedsStaticError(SpecError):
    """A formula needs the concrete value of something that is only known at run time."""

    def __init__(self, message: str, parameter: int | None = None) -> None:
        super().__init__(message)
        self.parameter = parameter
        """Position among the graph's inputs, when the value is an input itself."""


def _first_outside(frames: Iterable[tuple[str, int]]) -> str:
    for path, line in frames:
        generated = path == "<string>" or path.endswith(_PLUMBING)
        if not path.startswith(LIBRARIES) and not generated:
            return f"\n  at {path}:{line}\n    {linecache.getline(path, line).strip()}".rstrip()
    return ""


def calling_line() -> str:
    """The user's line that is running now, formatted to end a message."""
    frames = traceback.walk_stack(sys._getframe())
    return _first_outside((frame.f_code.co_filename, line) for frame, line in frames)


def failing_line(error: BaseException) -> str:
    """The user's innermost line in `error`'s traceback, formatted to end a message."""
    frames = reversed(list(traceback.walk_tb(error.__traceback__)))
    return _first_outside((frame.f_code.co_filename, line) for frame, line in frames)
