"""Letting `isinstance` in a user's code see a traced value as what it stands for.

`isinstance` asks an object for its `__class__`, but so does torch's C++, which would then read wild
memory. So the answer depends on who asks: only a user's own call of `isinstance` is told.
"""

from __future__ import annotations

import abc
import dis
import functools
import sys
import typing
from collections.abc import Callable, Iterator, Sequence
from types import CodeType, FrameType
from typing import Any

import torch

from .errors import LIBRARIES, SpecError
from .reaching import Chain, chains_in, instructions, is_library

_CALL = "PRECALL" if "PRECALL" in dis.opmap else "CALL"
_ABSTRACT = abc.ABCMeta.__instancecheck__.__code__
_LEGACY = type(torch.FloatTensor)
"""Its `__instancecheck__` is C++."""


def _arguments(steps: Sequence[dis.Instruction], first: int) -> tuple[int, int] | None:
    """For a function that step `first` loads: where its second argument starts, and its call."""
    depth, second, has_branched = 2, first + 1, False
    at_target: dict[int, int] = {}
    for at, step in enumerate(steps[first + 1 :], first + 1):
        depth = at_target.get(step.offset, depth)
        if depth < 2:
            break
        if (step.opname, step.arg, depth) == (_CALL, 2, 4):
            return second, at
        second = at if depth <= 3 and not has_branched else second
        if step.opcode in dis.hasjrel:
            at_target[step.argval] = depth + dis.stack_effect(step.opcode, step.arg, jump=True)
            has_branched = True
        depth += dis.stack_effect(step.opcode, step.arg, jump=False)
    return None


@functools.lru_cache(maxsize=4096)
def _questions(code: CodeType) -> dict[int, Sequence[Chain]]:
    """By the offset of each call of `isinstance`, what it loads for the classes."""
    steps, found = instructions(code), dict[int, Sequence[Chain]]()
    for first, step in enumerate(steps):
        if (step.opname, step.argval) == ("LOAD_GLOBAL", "isinstance") and (step.arg or 0) & 1:
            second, call = _arguments(steps, first) or (0, 0)
            end = next((x for x in steps[call:] if x.opname not in (_CALL, "CALL")), step)
            offsets = range(steps[call].offset, end.offset) if call else ()
            found |= dict.fromkeys(offsets, chains_in(steps[second:call])[0])
    return found


def _classes(x: Any) -> Iterator[Any]:
    items = x.values() if type(x) is dict else x if type(x) in (tuple, list) else None
    items = typing.get_args(x) if items is None and typing.get_origin(x) else items
    yield from (x,) if items is None else (y for item in items for y in _classes(item))


def _check_classes(frame: FrameType, chains: Sequence[Chain]) -> None:
    for scope, name, hops in chains:
        scopes = (frame.f_locals,) if scope == "local" else (frame.f_globals, frame.f_builtins)
        x = next((names[name] for names in scopes if name in names), None)
        for way, key in hops:
            x = way(x, key)
        for kind in _classes(x):
            if type(kind) is _LEGACY or (callable(kind) and not issubclass(type(kind), type)):
                raise SpecError(
                    f"in a formula `isinstance` cannot take `{getattr(kind, '__name__', name)}`; "
                    "name a class such as `torch.Tensor`, and test `x.dtype` for the dtype"
                )


def _user_asks(frame: Any) -> bool:
    frame = frame.f_back if frame.f_code is _ABSTRACT else frame
    code = frame.f_code
    if code is not torch.is_tensor.__code__ and (
        code.co_filename.startswith(LIBRARIES) or is_library(frame.f_globals)
    ):
        return False
    chains = _questions(code).get(frame.f_lasti)
    _check_classes(frame, chains or ())
    return chains is not None


def apparent_class(otherwise: Callable[[Any], type] = type) -> Any:
    """A `__class__` for objects that have a `stands_for`. `otherwise` answers all other askers."""
    return property(lambda x: x.stands_for if _user_asks(sys._getframe(1)) else otherwise(x))
