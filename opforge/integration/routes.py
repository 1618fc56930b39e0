"""The ways into this package. Each part of torch that is slow to import is met only once the
user's code has imported it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

import torch

from ..runtime.routines.routine import Params, Routine, Tensors


def call_compiled(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    # Dynamo traces this function, and carries out the import as it does so.
    from . import dynamo

    return dynamo.call(function, args, kwargs)


def is_distributed(x: Any) -> bool:
    return isinstance(x, getattr(sys.modules.get("torch.distributed.tensor"), "DTensor", ()))


def beside(x: Any, inputs: Sequence[Any]) -> Any:
    spread = next(filter(is_distributed, inputs), None)
    if spread is None:
        return x
    from . import dtensor

    return dtensor.replicated(x, spread.device_mesh)


def cross_entropy(loss: Any, x: Any, target: Any, counts: bool) -> Any:
    from . import sharded_loss

    return sharded_loss.of_rows(loss, x, target, counts)


def without(y: Any, dims: Sequence[int]) -> Any:
    if not is_distributed(y):
        return None
    from . import dtensor

    return dtensor.without(y, dims)


def seed(high: int, device: torch.device) -> torch.Tensor:
    if "torch._inductor.decomposition" in sys.modules:
        from . import inductor

        if (found := inductor.repeatable_seed(high, device)) is not None:
            return found
    return torch.randint(high, (), device=device)


def detour(routine: Routine, params: Params, inputs: Sequence[Any]) -> Tensors | None:
    if any(map(is_distributed, inputs)):
        from . import dtensor

        return dtensor.run(routine, params, inputs)
    if "torch._inductor.decomposition" in sys.modules:
        from . import inductor

        inductor.offer_decomposition(routine)
    return None
