"""The ways into this package. Each part of torch that is slow to import is met only once the
user's code has imported it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

from ..runtime.routines.routine import Params, Routine, Tensors


def call_compiled(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    # Dynamo traces this function, and carries out the import as it does so.
    from . import dynamo

    return dynamo.call(function, args, kwargs)


def detour(routine: Routine, params: Params, inputs: Sequence[Any]) -> Tensors | None:
    distributed = getattr(sys.modules.get("torch.distributed.tensor"), "DTensor", ())
    if any(isinstance(x, distributed) for x in inputs):
        from . import dtensor

        return dtensor.run(routine, params, inputs)
    if "torch._inductor.decomposition" in sys.modules:
        from . import inductor

        inductor.offer_decomposition(routine)
    return None
