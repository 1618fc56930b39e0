"""`fuse`: the steps of a module's `forward` become kernels, between the layers that it calls.

A call is first tried with no effects. `following` sees what its Python reads, and `recording` the
operators that torch runs. Those become a replay, which serves each call of that kind for which the
reads still give the same.
"""

from __future__ import annotations

from typing import TypeVar

import torch

from .forward import FusedForward

M = TypeVar("M", bound=torch.nn.Module)


def fuse(module: M, *, log: bool = False) -> M:
    """Fuse the elementwise and row steps in the `forward` of each submodule.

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
        else:
            FusedForward.give(child, name, bool(log))
    return module
