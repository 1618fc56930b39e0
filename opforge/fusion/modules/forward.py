"""What stands in for a fused module's `forward`."""

from __future__ import annotations

import sys
import threading
import types
from typing import TYPE_CHECKING, Any

import torch
from torch import nn
from torch.compiler import is_compiling

from ...runtime.torch_private import default_device, without_default_device
from ...spec.bounded import Bounded
from .situation import Refused, Situation, active

if TYPE_CHECKING:
    from .plans import Plan

_MOST_KINDS = 32
_MOST_SHAPES = 1024
_FAILURES = (RuntimeError, TypeError, ValueError, LookupError, OSError, AssertionError)
"""Not every `Exception`: a checkpoint raises one of its own to end a second run early."""
_PRODUCTS = (nn.Linear, nn.Bilinear, nn.Embedding, nn.EmbeddingBag, nn.RNNBase, nn.RNNCellBase)
_CONVOLUTIONS = (nn.Conv1d, nn.Conv2d, nn.Conv3d)
_TRANSPOSED = (nn.ConvTranspose1d, nn.ConvTranspose2d, nn.ConvTranspose3d)
_judging = threading.Lock()
"""Torch notes a dispatch mode in globals, which two threads would leave wrong for good."""


def _say(name: str, module: nn.Module, verdict: str) -> None:
    kind = type(module).__name__
    print(f"opforge: {f'{name} ({kind})' if name else kind}: {verdict}", file=sys.stderr)


def _never_a_formula(module: nn.Module) -> str | None:
    """Known without a call, so that most of a model pays nothing."""
    for child in module.modules():
        if isinstance(child, _PRODUCTS + _CONVOLUTIONS + _TRANSPOSED):
            return f"it {'is' if child is module else 'holds'} a layer, {type(child).__name__}"
    return None


class FusedForward:
    """An attribute of the module itself, which so keeps its class."""

    def __init__(self, module: nn.Module, name: str, log: bool, never: str | None = None) -> None:
        self.module, self.name, self.log = module, name, log
        self.never = never
        """Why no call of the module is fused."""
        self.kinds: dict[Any, Bounded[Any, Plan | None]] = {}
        """For each kind of call, the plan for each set of shapes. None runs the original."""
        self.verdicts: list[str] = []

    @classmethod
    def of(cls, module: nn.Module, name: str, log: bool) -> FusedForward | None:
        if "forward" in vars(module) or isinstance(module, torch.jit.ScriptModule):
            if log:
                _say(name, module, "not fused: its `forward` is not its class's Python code")
            return None
        never = _never_a_formula(module)
        if type(module).forward is nn.Module.forward or (never and not log):
            return None
        return cls(module, name, log, never)

    def __reduce__(self) -> tuple[Any, ...]:
        return FusedForward, (self.module, self.name, self.log, self.never)

    @property
    def __wrapped__(self) -> Any:
        return types.MethodType(type(self.module).forward, self.module)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`inspect` finds a method's source by this, and so TorchScript does."""
        return types.MethodType

    def __getattr__(self, name: str) -> Any:
        """Libraries inspect a `forward` as they would a method."""
        if name in ("__name__", "__qualname__", "__code__", "__func__", "__self__", "__globals__"):
            return getattr(self.__wrapped__, name)
        raise AttributeError(name)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        module = self.module
        if is_compiling() or active.recording:
            return type(module).forward(module, *args, **kwargs)
        found = self._plan_for(args, kwargs)
        if found is None:
            return type(module).forward(module, *args, **kwargs)
        plan, now = found
        try:
            return without_default_device(plan.run, now.tensors)
        except _FAILURES as error:
            cause, is_lasting = _first_line(error), not isinstance(error, torch.OutOfMemoryError)
        result = type(module).forward(module, *args, **kwargs)
        if is_lasting:
            self.kinds[now.kind][now.shapes] = None
            self._note(f"not fused for {now}: {cause}")
        return result

    def _plan_for(self, args: Any, kwargs: Any) -> tuple[Plan, Situation] | None:
        try:
            if self.never:
                raise Refused(self.never)
            now = without_default_device(Situation, self.module, args, kwargs, default_device())
        except (Refused, Exception) as refusal:  # an attribute may object to being read
            self._note(f"not fused: {refusal}")
            return None
        plans = self.kinds.get(now.kind)
        if plans is None:
            if len(self.kinds) >= _MOST_KINDS:
                self._note(f"not fused for further kinds of call: it has had {_MOST_KINDS}")
                return None
            plans = self.kinds[now.kind] = Bounded(_MOST_SHAPES)
        plan: Any = plans.get(now.shapes, plans)
        if plan is plans:
            plan = plans.get(without_default_device(now.family), plans)
        if plan is plans:
            if not _judging.acquire(blocking=False):
                return None
            try:
                plan = self._judge(now, plans, args, kwargs)
            finally:
                _judging.release()
        return plan and (plan, now)

    def _judge(self, now: Situation, plans: Any, args: Any, kwargs: Any) -> Plan | None:
        from .plans import plan_of
        from .recording import record

        plan = None
        try:
            recording = record(self.module, now, args, kwargs)
            if recording is None:
                return None
            name = type(self.module).__name__
            plan = without_default_device(plan_of, name, recording, always=not self.name)
            self._note(f"fused for {now}: {plan.summary}")
            is_general = plan.is_general
        except Refused as refusal:
            self.never = str(refusal) if refusal.for_good else None
            self._note(f"not fused{'' if self.never else f' for {now}'}: {refusal}")
            is_general = not refusal.by_size
        except Exception as error:
            self._note(f"not fused for {now}: {_first_line(error)}")
            is_general = False
        plans[(is_general and now.family()) or now.shapes] = plan
        return plan

    def _note(self, verdict: str) -> None:
        if verdict not in self.verdicts:
            self.verdicts.append(verdict)
            if self.log:
                _say(self.name, self.module, verdict)


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0] or type(error).__name__


def replica(forward: FusedForward) -> nn.Module:
    """`DataParallel` copies a module's attributes, and each copy must run on its own weights."""
    module: Any = forward.module
    copy = type(module)._replicate_for_data_parallel(module)
    del vars(copy)["forward"], vars(copy)["_replicate_for_data_parallel"]
    return copy
