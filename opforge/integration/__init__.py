"""Ops inside torch's own machinery. Importing this package installs the hooks, and is cheap.

Each part of torch that is slow to import is met only once the user's code has imported it.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

from ..runtime import library
from ..runtime.routine import Params, Routine, Tensors
from ..spec import operand
from ..spec.op import Op
from . import checkout


def _call_compiled(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    # Dynamo traces this function, and carries out the import as it does so.
    from . import dynamo

    return dynamo.call(function, args, kwargs)


def _detour(routine: Routine, params: Params, inputs: Sequence[Any]) -> Tensors | None:
    distributed = getattr(sys.modules.get("torch.distributed.tensor"), "DTensor", ())
    if any(isinstance(x, distributed) for x in inputs):
        from . import dtensor

        return dtensor.run(routine, params, inputs)
    if "torch._inductor.decomposition" in sys.modules:
        from . import inductor

        inductor.offer_decomposition(routine)
    return None


Op.execute_compiled = operand.Compiled.call = _call_compiled
library.detours.append(_detour)
checkout.announce_backend()
