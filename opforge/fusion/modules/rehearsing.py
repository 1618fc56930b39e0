"""Learning what a child would return, with none of its effects and none of its hooks.

Only the shapes and dtypes of the result are used, and each real call checks them.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from torch import nn

from .. import aten
from ..torch_private import schema
from . import torch_private
from .calls import Refused
from .following import Follower
from .reads import Reads
from .stand_ins import Proxy, real
from .torch_private import storage_of

_SKIPPED = {"mm", "addmm", "bmm"}


class Rehearsal(Follower):
    rehearses = True

    def __init__(self, outer: Sequence[torch.Tensor], call: tuple[Any, Any, Any]) -> None:
        """`call` has the callee and its arguments, and `outer` the caller's tensors."""
        super().__init__(Reads(call, ()))
        self.read_only = set(map(storage_of, outer))
        self.outer = set(map(id, outer))

    def run_callee(self, *, is_followed: bool) -> Any:
        callee, args, kwargs = self.given("v0") if is_followed else self.reads["v0"]
        return callee(*args, **kwargs)

    def tensor(self, x: torch.Tensor, variable: str) -> torch.Tensor:
        """A buffer is copied, since a batch norm's statistics change in place."""
        if id(x) in self.outer or isinstance(x, nn.Parameter):
            self.read_only.add(storage_of(x))
            return x
        with torch_private.unrecorded():
            return x.clone()

    def child(self, child: Proxy, args: Any, kwargs: Any) -> Any:
        return child.forward(*args, **kwargs)

    def applied(self, function: Proxy, args: Any, kwargs: Any) -> Any:
        kind, members = real(function), {"forward": staticmethod(function.forward)}
        if kind.setup_context is not torch.autograd.Function.setup_context:
            members["setup_context"] = staticmethod(function.setup_context)
        return type(kind.__name__, (torch.autograd.Function,), members).apply(*args, **kwargs)  # type: ignore[attr-defined]

    def operator(self, func: Any, args: Any, kwargs: Any) -> Any:
        name = aten.name_of(func)
        if not name:
            raise Refused(f"a child runs `{func}`, which may have effects")
        if name in ("_local_scalar_dense", "equal"):  # a loop could wait for a value for ever
            raise Refused("a child needs the values of a tensor, as `if` and `item()` do")
        if name in _SKIPPED and not aten.writes(func):
            return args[-2].new_zeros(*args[-2].shape[:-1], args[-1].shape[-1])
        named = aten.by_name(func, args, kwargs).values()
        for parameter, x in zip(schema(func).arguments, named, strict=True):
            is_written = parameter.alias_info is not None and parameter.alias_info.is_write
            is_written |= parameter.name.startswith("running_")
            for y in (x if isinstance(x, list) else [x]) if is_written else ():
                if isinstance(y, torch.Tensor) and storage_of(y) in self.read_only:
                    raise Refused("a child writes to its input or to a parameter")
        return func(*args, **kwargs)
