"""What each rule asks about a call."""

from __future__ import annotations

from collections.abc import Callable

import torch

from ...backends import selection
from ...backends.errors import UnavailableError
from ..torch_private import example_size

Instead = Callable[[], torch.Tensor] | None

SHORTEST = 256
"""Queries, keys or steps of time. Below that, torch's kernels are about as fast, or faster."""


def are_measured(*tensors: torch.Tensor) -> bool:
    """Whether they are of the kind for which the rules were measured."""
    return (
        all(x.is_cpu and x.dtype is torch.float32 for x in tensors)
        and not torch.is_autocast_enabled("cpu")
        and selection.name_for(tensors[0].device) == "cpu"
        and _can_build()
    )


def _can_build() -> bool:
    from ...backends.cpu import compiler

    try:
        compiler.find()
    except UnavailableError:
        return False
    return True


def sizes(x: torch.Tensor) -> list[int]:
    """A symbolic size counts as it was traced, so that a rule asks for no further graph."""
    return [example_size(n) or 0 for n in x.shape]
