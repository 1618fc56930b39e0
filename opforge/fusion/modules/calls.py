"""What a call is given, and the modes that it runs in."""

from __future__ import annotations

import contextlib
import threading
from typing import Any, NamedTuple

import torch

from ...runtime.torch_private import is_plain
from ...spec import dtypes
from . import reach, torch_private

_MOST_ENTRIES = 1024
FAILURES = (RuntimeError, TypeError, ValueError, LookupError, OSError, AssertionError)
"""Not every `Exception`: a checkpoint raises one of its own to end a second run early."""


class _Latest(threading.local):
    cause: str | None = None


latest = _Latest()
"""This thread's last refusal, which a bare `except` may have swallowed."""


class Refused(BaseException):
    """Why a call stays torch's. It is no `Exception`, so that a `forward` seldom catches it."""

    by_size = False
    """Whether other sizes might be fused."""

    def __init__(self, cause: str, *, for_good: bool = False) -> None:
        super().__init__(cause)
        self.for_good = for_good
        """Whether that holds for every call of the module."""
        latest.cause = cause


class Stopped(NamedTuple):
    """A replay that could not go on."""

    cause: str
    is_lasting: bool
    answers: list[tuple[Any, Any]]
    """What each child has returned, and the generators after it. The first is for the start."""


def autocast_of(device: str) -> torch.dtype | None:
    return torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else None


def modes_of(training: bool) -> tuple[Any, ...]:
    is_cast = torch_private.is_any_autocast_enabled()
    casts = is_cast and (autocast_of("cpu"), autocast_of("cuda"))
    gradients = torch.is_grad_enabled(), torch.is_inference_mode_enabled()
    return training, gradients, torch.get_default_dtype(), casts


class ModuleCall:
    """Calls of one `kind` and the same `shapes` differ only in their tensors' elements."""

    def __init__(self, args: Any, kwargs: Any, training: bool, default_device: Any) -> None:
        self.args, self.kwargs, self.default_device = args, kwargs, default_device
        self.tensors: list[torch.Tensor] = []
        self._places: dict[int, int] = {}
        self._entries: list[Any] = [*kwargs]
        self._read((*args, *kwargs.values()))
        if not self.tensors:
            raise Refused("it was given no tensor")
        self.kind = (modes_of(training), default_device, *self._entries)
        self.shapes = tuple([(x.shape, x.stride()) for x in self.tensors])

    def __str__(self) -> str:
        described = (f"{dtypes.name_of(x.dtype)} {x.dim()}-d" for x in self.tensors)
        return f"{', '.join(described)} on {self.tensors[0].device}"

    def as_called(self) -> Any:
        """A context with the caller's default device, which is off while `fuse` itself runs."""
        return self.default_device or contextlib.nullcontext()

    def family(self) -> Any:
        """Equal for contiguous arguments that differ only in how many rows they have."""
        found = tuple(map(family_of, self.tensors))
        return None if None in found else ("rows", *found)

    def _read(self, items: Any) -> None:
        entries = self._entries
        for x in items:
            kind = type(x)
            if isinstance(x, torch.Tensor):
                if not is_plain(x):
                    raise Refused("a tensor is more than plain memory")
                place = self._places.setdefault(id(x), len(self.tensors))
                if place == len(self.tensors):
                    self.tensors.append(x)
                entries += (kind, place, x.dtype, x.device, x.requires_grad)
            elif kind in reach.PLAIN:
                entries += (kind, repr(x) if kind is float and (x == 0 or x != x) else x)
            elif len(entries) > _MOST_ENTRIES:
                raise Refused("it is given too much to check at each call")
            elif kind in (tuple, list, dict) or reach.is_record(kind):
                entries += (kind, len(x))
                self._read(x.items() if kind is dict else x)
            elif reach.is_constant(x):
                entries += (kind, repr(x))
            else:
                raise Refused(f"an argument is a {kind.__name__}, not a tensor or a plain value")


def family_of(x: torch.Tensor) -> tuple[int, ...] | None:
    shape = x.shape
    if 0 in shape or not x.is_contiguous():
        return None
    return (*[n == 1 for n in shape], *shape[-1:])
