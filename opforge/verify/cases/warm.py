"""Repeating a case through the native launcher, which serves nearly every call of a real program.

It stands aside while a back end is forced, as one is for the first run of each case.
"""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

import torch

from ...backends import selection
from ...runtime import dispatch
from ...runtime.launcher import native
from ...spec.dtypes import name_of
from .case import Case, Mismatch, Outcome, repeated

_RUNS = 2
"""The first replays what an earlier case taught the launcher, or else teaches it."""


def is_served(backend: str, device: torch.device) -> bool:
    """Whether a plain call on `device` goes to this back end, and through the launcher."""
    return backend != "torch" and selection.name_for(device) == backend and bool(native.maker())


def launching(wanted: bool) -> contextlib.AbstractContextManager[None]:
    return dispatch.launching_at_once() if wanted else contextlib.nullcontext()


def outcomes(case: Case, device: torch.device) -> list[Outcome]:
    """All stay alive, or a result that was never written could land on the right values."""
    return [case.run(device) for _ in range(_RUNS)]


def _described(x: torch.Tensor) -> str:
    strides = tuple(stride for stride, n in zip(x.stride(), x.shape, strict=True) if n > 1)
    steps = f" and strides {strides}" if strides and x.numel() else ""
    return f"a {name_of(x.dtype)} tensor of shape {tuple(x.shape)}{steps}"


def differences(case: Case, cold: Outcome, warm: Sequence[Outcome]) -> list[Mismatch]:
    """A warm call must give the dtypes, shapes, strides and bits of the first."""
    for outcome in warm:
        found: list[Mismatch | None] = []
        for what, first in cold.items():
            got, label = outcome[what], f"{what}, when the call is warm"
            expected = (case.repeats or case).expected.get(what.removesuffix(" in `out`"))
            if _described(got) != _described(first):
                found.append(Mismatch(label, _described(got), _described(first)))
            elif expected is not None:
                found.append(repeated(label, got, first, expected, "the first call gave"))
        if any(found):
            return [mismatch for mismatch in found if mismatch is not None]
    return []
