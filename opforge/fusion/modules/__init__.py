"""`fuse`: a module whose `forward` is a formula becomes one op.

A call is run once under a recorder, which sees the operators that eager torch runs. Those become
a plan of kernels and views, which serves each later call of that kind.
"""

from __future__ import annotations

import functools
from typing import TypeVar

import torch

from .forward import FusedForward, replica

M = TypeVar("M", bound=torch.nn.Module)


def fuse(module: M, *, log: bool = False) -> M:
    """Make one op of each submodule whose `forward` is an elementwise or a row formula.

    It changes `module` in place and returns it. Results stay eager torch's, and a call that
    cannot be fused runs the original `forward`. A module is judged at its first call with each
    kind of input, and `log=True` then prints the verdict.
    """
    if not isinstance(module, torch.nn.Module):
        raise TypeError(
            f"fuse: `module` must be a torch.nn.Module, not {type(module).__name__}; for a "
            "function use @opforge.elementwise or @opforge.rowwise"
        )
    for name, child in module.named_modules():
        own = vars(child).get("forward")
        if isinstance(own, FusedForward):
            own.log = own.log or bool(log)
        elif forward := FusedForward.of(child, name, bool(log)):
            vars(child)["forward"] = forward
            vars(child)["_replicate_for_data_parallel"] = functools.partial(replica, forward)
    return module
