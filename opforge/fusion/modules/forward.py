"""What stands in for a fused module's `forward`."""

from __future__ import annotations

import functools
import sys
import threading
import types
import weakref
from collections.abc import Callable, Iterable
from operator import attrgetter, is_
from typing import TYPE_CHECKING, Any, NamedTuple

import torch
from torch import Tensor, is_grad_enabled, nn
from torch.compiler import is_dynamo_compiling

from ...runtime.torch_private import default_device, guard, untraced, without_default_device
from ...spec.bounded import Bounded
from . import reach, torch_private
from .calls import FAILURES, ModuleCall, Refused, Stopped, modes_of
from .torch_private import has_function_mode, is_jit_tracing, is_watched

if TYPE_CHECKING:
    from .reads import Check
    from .replays import Rerun

_MOST_KINDS = 32
_MOST_SHAPES = 1024
_MOST_SHAPES_BETWEEN_LAYERS = 16
"""Judging such a module costs more than a call of it."""
_FEW_ELEMENTS = 1 << 14
"""Below that, as in generation, the time of a call is mostly Python's."""
_ORIGINAL = object()
_judging = threading.Lock()
"""Torch notes a dispatch mode in globals, which two threads would leave wrong for good."""


def _say(name: str, module: nn.Module, verdict: str) -> None:
    kind = type(module).__name__
    print(f"opforge: {f'{name} ({kind})' if name else kind}: {verdict}", file=sys.stderr)


class _Variant(NamedTuple):
    """What serves a call for as long as the `forward` would read the same."""

    check: Check
    replay: Rerun | None
    """None runs the original."""


_UNFUSED = _Variant(lambda *_: (), None)


def _matching(variants: Iterable[_Variant], module: nn.Module, now: ModuleCall) -> tuple[Any, Any]:
    for variant in variants:
        if (found := variant.check(module, now.tensors)) is not None:
            return variant, found
    return None, None


def _repeater(now: ModuleCall, training: bool, check: Check, kernel: Any, places: Any) -> Any:
    """Serves calls that are just like this one, of tensors alone, with little Python."""
    count, modes, fits = len(now.args), modes_of(training), guard(now.tensors)

    @untraced
    def repeat(module: nn.Module, args: Any) -> Any:
        if len(args) != count or has_function_mode() or is_watched():
            return _ORIGINAL
        found = modes_of(module.training) == modes and fits(*args) and check(module, args)
        try:
            return kernel(*map(found.__getitem__, places))[0] if found else _ORIGINAL
        except FAILURES:  # the long way meets it again, and knows what to do
            return _ORIGINAL

    return repeat


class FusedForward:
    """An attribute of the module itself, which so keeps its class.

    It holds the module weakly, since a cycle would keep the weights until the collector runs.
    """

    stands_in = True

    def __init__(self, module: nn.Module, name: str, log: bool, never: str | None = None) -> None:
        self.name, self.log = name, log
        self.__qualname__ = f"{type(module).__qualname__}.forward"
        self.never = never
        """Why no call of the module is fused."""
        self.kinds: dict[Any, Bounded[Any, list[_Variant]]] = {}
        """For each kind of call and each set of shapes."""
        self.changes = 0
        """How often it was judged again, because something that it reads had changed."""
        self.verdicts: list[str] = []
        self._repeat: Callable[..., Any] | None = None
        self._passed: set[Any] = set()
        """The dtypes and modes in which a small call without gradients has run the original."""
        self._class, self._state = type(module), vars(module)
        self._module: Any = weakref.ref(module, self._outlive)
        vars(module)["__reduce_ex__"] = functools.partial(reduced, self)
        vars(module)["_replicate_for_data_parallel"] = functools.partial(replica, self)

    @classmethod
    def give(cls, module: nn.Module, name: str, log: bool) -> None:
        kind, never = type(module), None
        if "forward" in vars(module) or isinstance(module, torch.jit.ScriptModule):
            never = "its `forward` is not its class's Python code"
        elif hasattr(kind, "__copy__"):
            never = "it has a `__copy__`, whose copy could run this module"
        elif kind.forward is nn.Module.forward:
            return
        elif isinstance(module, reach.LAYERS) and kind.forward.__module__.startswith("torch."):
            never = f"it is a layer, {kind.__name__}"
        if never is None:
            vars(module)["forward"] = cls(module, name, log)
        elif log:
            _say(name, module, f"not fused: {never}")

    @property
    def module(self) -> nn.Module:
        module = self._module()
        if module is None:  # as a bound method would have, its holder still has a module
            module = object.__new__(self._class)
            vars(module).update(self._state)
            self._module = lambda: module
        return module

    def _outlive(self, _: Any) -> None:
        """The module is gone. This is freed with it, unless someone holds its `forward`."""
        self._state = _without(self, self._state)

    def __reduce__(self) -> tuple[Any, ...]:
        return FusedForward, (self.module, self.name, self.log, self.never)

    @property
    def __wrapped__(self) -> Any:
        return types.MethodType(type(self.module).forward, self.module)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`inspect` finds a method's source by this, and so TorchScript does."""
        return types.MethodType

    # Libraries inspect a `forward` as they would a method.
    __name__ = property(attrgetter("__wrapped__.__name__"))
    __code__ = property(attrgetter("__wrapped__.__code__"))
    __globals__ = property(attrgetter("__wrapped__.__globals__"))
    __func__ = property(attrgetter("__wrapped__.__func__"))
    __self__ = property(attrgetter("module"))

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        # Each Python frame counts here: in generation, products have just emptied the cache.
        if (module := self._module()) is None:
            module = self.module
        if is_dynamo_compiling() or self.never:
            return type(module).forward(module, *args, **kwargs)
        if self._repeat and not kwargs and (result := self._repeat(module, args)) is not _ORIGINAL:
            return result
        x, small = args[0] if args else next(iter(kwargs.values()), None), None
        if type(x) is Tensor and not (is_grad_enabled() or is_jit_tracing()):
            small = (x.dtype, module.training) if 0 < x.numel() < _FEW_ELEMENTS else None
        if small not in self._passed:
            device = default_device()
            result = without_default_device(self._fused, module, args, kwargs, device, small)
            if result is not _ORIGINAL:
                return result
        return type(module).forward(module, *args, **kwargs)

    def _fused(self, module: nn.Module, args: Any, kwargs: Any, device: Any, small: Any) -> Any:
        if is_watched():
            self._note("not fused: torch is tracing the call")
            return _ORIGINAL
        try:
            now = ModuleCall(args, kwargs, module.training, device)
            variants, variant, found = self._looked_up(module, now)
        except Refused as refusal:
            self._note(f"not fused: {refusal}")
            variant = _UNFUSED
        if variant is None:
            return _ORIGINAL
        check, replay = variant
        if replay is None or (small and self.name and not replay.saves_calls):
            self._passed.update([small] if small else ())
            return _ORIGINAL
        result = replay.run(found, check, now)
        if type(result) is not Stopped:
            is_bare = len(args) == len(now.tensors) and all(map(is_, args, now.tensors))
            if is_bare and replay.alone and not (kwargs or device):
                self._repeat = _repeater(now, module.training, check, *replay.alone)
            return result
        self._repeat = None
        stopped, result = result, replay.finish(result, found, now)
        # A checkpoint's second run must go as its first did, so there nothing is decided.
        if stopped.is_lasting and not torch_private.saves_through_hooks() and variant in variants:
            variants.remove(variant)
            if replay.has_finished:  # as after a weight was frozen, it may do again
                self.changes += 1
            else:
                variants.append(_UNFUSED)
                self._note(f"not fused for {now}: {stopped.cause}")
        return result

    def _looked_up(self, module: nn.Module, now: ModuleCall) -> tuple[Any, _Variant | None, Any]:
        """The variants for such a call, the one that serves it, and what its check found."""
        by_shapes: Any = self.kinds.get(now.kind)
        variants = by_shapes and (by_shapes.get(now.shapes) or by_shapes.get(now.family()))
        variant, found = _matching(variants or (), module, now)
        if variant is None and self._may_judge(by_shapes, variants) and _judging.acquire(False):
            try:
                variants = self._judge(module, now, variants)
            finally:
                _judging.release()
            variant, found = _matching(variants[-1:], module, now)
        return variants, variant, found

    def _may_judge(self, by_shapes: Any, variants: Any) -> bool:
        if len(self.kinds) + self.changes >= _MOST_KINDS and (variants or by_shapes is None):
            self._note(f"not fused for further kinds of call: it has had {_MOST_KINDS}")
            return False
        is_full = not variants and len(by_shapes or ()) >= _MOST_SHAPES_BETWEEN_LAYERS
        if is_full and self._holds_layers:
            self._note(f"not fused for further shapes: it has had {_MOST_SHAPES_BETWEEN_LAYERS}")
            return False
        return True

    @functools.cached_property
    def _holds_layers(self) -> bool:
        return reach.layer_in(self.module) is not None

    def _judge(self, module: nn.Module, now: ModuleCall, variants: Any) -> list[_Variant]:
        from .plans import replay_of
        from .recording import first_line, record

        recording, reads, refusal = record(module, now, self._holds_layers)
        replay, is_general = None, refusal is not None and not refusal.by_size
        cause = None if refusal is None else str(refusal)
        try:
            replay = (
                None if cause else replay_of(type(module).__name__, recording, always=not self.name)
            )
        except Refused as error:
            cause, is_general = str(error), not recording.read_sizes
        except Exception as error:
            cause = first_line(error)
        if refusal is not None and refusal.for_good:
            self.never = cause
        if replay is None:
            self._note(f"not fused{'' if self.never else f' for {now}'}: {cause}")
        else:
            self._note(f"fused for {now}: {replay.summary}")
            is_general = replay.is_general
        # Running the original is always right, and most modules that hold layers come to that.
        variant = _UNFUSED if self._holds_layers and not replay else _Variant(reads.check(), replay)
        self.changes += bool(variants)
        by_shapes = self.kinds.setdefault(now.kind, Bounded(_MOST_SHAPES))
        key = (is_general and now.shapes not in by_shapes and now.family()) or now.shapes
        if key not in by_shapes:
            by_shapes[key] = []
        by_shapes[key].append(variant)
        return by_shapes[key]

    def _note(self, verdict: str) -> None:
        if verdict not in self.verdicts:
            self.verdicts.append(verdict)
            if self.log:
                _say(self.name, self.module, verdict)


def _without(forward: FusedForward, state: dict[str, Any]) -> dict[str, Any]:
    """A module's attributes, but for those that `fuse` gave it."""
    own = ("__reduce_ex__", "_replicate_for_data_parallel")
    return {name: x for name, x in state.items() if name not in own and x is not forward}


def reduced(forward: FusedForward, protocol: int) -> Any:
    """A module's own `__reduce_ex__`, so that even a shallow copy has a `forward` of its own."""
    module = forward.module
    found: Any = type(module).__reduce_ex__(module, protocol)
    state = found[2] if isinstance(found, tuple) and len(found) > 2 else None
    if type(state) is not dict or state.get("forward") is not forward:
        return found
    making = (found[0], found[1], forward.name, forward.log)
    return blank, making, _without(forward, state), *found[3:]


def blank(make: Any, args: Any, name: str, log: bool) -> nn.Module:
    """A fused module that is yet to get its attributes."""
    module = make(*args)
    vars(module)["forward"] = FusedForward(module, name, log)
    return module


def replica(forward: FusedForward) -> nn.Module:
    """`DataParallel` copies a module's attributes, and each copy must run on its own weights."""
    module: Any = forward.module
    copy = type(module)._replicate_for_data_parallel(module)
    copy.__dict__ = _without(forward, vars(copy))
    return copy
