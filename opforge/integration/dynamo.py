"""What Dynamo sees of an op: one call, which AOTAutograd then traces on fake tensors.

Dynamo never walks through argument checks, formula tracing or registration, so none of them can
break its graph, and all it guards on is which op was called, and what its formula read.
"""

from __future__ import annotations

import types
from typing import Any

import torch

from ..spec.op import Op
from ..spec.stand_in import Compiled, handler_of

_OUT = "opforge_out"

_unchanged = types.ModuleType("unchanged")
"""By an op's key, whether all that its formula read from outside still holds. Dynamo does not look
into a module's `__getattr__`, and asks it again as a guard."""


def _holds(key: str) -> bool:
    if key not in Compiled.callables:
        raise AttributeError(key)
    return Compiled.callables[key].spec.parameters.outside.holds()


vars(_unchanged)["__getattr__"] = _holds


def call(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """Call an op, or a `dispatching` function."""
    handler = handler_of((*args, *kwargs.values()))
    if handler is not None:
        return handler.__opforge__(function, args, kwargs)
    if function.key.startswith("cast_#"):
        return _outside_graph(function, args, kwargs)
    is_users = isinstance(function, Op) and function.traits is None
    if is_users and not getattr(_unchanged, function.key):
        return opforge_call(function.key, *args, **kwargs)  # which raises
    out = kwargs.get("out")
    if isinstance(out, torch.Tensor) and out.numel():
        # Dynamo refuses an `out=` that is not contiguous, for fear that it is resized. This is not.
        kwargs = {name if name != "out" else _OUT: value for name, value in kwargs.items()}
    return opforge_call(function.key, *args, **kwargs)


@torch.compiler.allow_in_graph
def opforge_call(key: str, /, *args: Any, **kwargs: Any) -> Any:
    function = Compiled.callables[key]
    if _OUT in kwargs:
        kwargs["out"] = kwargs.pop(_OUT)
    return (function.entry if isinstance(function, Op) else function)(*args, **kwargs)


@torch.compiler.disable(reason="opforge.cast_ changes a tensor's dtype; use opforge.cast")
def _outside_graph(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return function(*args, **kwargs)
