"""The recorder, which writes the calls of traced values on a tape."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
from collections.abc import Callable, Iterator
from typing import Any

import torch

from ...fusion import Ref, Step, is_pointwise
from ...runtime import torch_private
from ...spec import dtypes
from ...spec.op import Op
from .. import functions, nested
from ..tensor import unwrapped
from . import infer
from .draws import Draws
from .symbols import Number, Overwritten, Symbol, Traced, active
from .tape import Action, Slot, Tape, under_autocast

_AUTOGRAD = ("backward", "grad", "requires_grad_", "retain_grad", "register_hook")
_NEED_VALUES = ("item", "tolist", "numpy")


def _without_gradients(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    with torch.no_grad():
        return function(*args, **kwargs)


def drawn_later(op: Op, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """A call that draws is left to each run, even if none of its arguments is traced."""
    recorder: Any = active.recorder
    if recorder is None:
        return None
    if any(getattr(x, "is_meta", False) for x in nested.leaves((args, kwargs))):  # a trial
        recorder.drew = True
        return None
    return recorder.record(op, args, kwargs, draws=True)


class Recorder:
    def __init__(self) -> None:
        self.drew = False
        """Whether an op that draws has been tried for the call that is being recorded."""
        self.tape = Tape()
        self.fed_storages: set[object] = set()
        """The storages that fed data has been written to."""
        self._seen: dict[Any, tuple[torch.Tensor, Slot]] = {}
        self._overwritten: dict[int, tuple[torch.Tensor, type, Symbol]] = {}

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        if active.recorder is not None:
            raise ValueError("capture cannot be called inside a captured function; call fn itself")
        active.recorder = self
        try:
            with torch.inference_mode(False), torch.enable_grad(), Draws(self):
                yield
        finally:
            active.recorder = None
            for tensor, kind, _ in self._overwritten.values():
                tensor.__class__ = kind

    def symbol(self, x: Any) -> Any:
        """x as a traced value if it is any kind of tensor. A real one is copied as it is now."""
        x = unwrapped(x)
        if isinstance(x, Symbol) and x.recorder is not self:
            raise ValueError("a traced tensor of another capture was used; feed its value instead")
        if not isinstance(x, torch.Tensor):
            return x
        if id(x) in self._overwritten:
            return self._overwritten[id(x)][2]
        state = object() if x.is_inference() else torch_private.version(x)
        key = (id(x), x.dtype, x.data_ptr(), state)
        if key not in self._seen:
            self._seen[key] = x, Slot(x.dtype, tuple(x.shape), fed=False)
            self.tape.constants[self._seen[key][1]] = x.detach().clone()
        return Traced(self, self._seen[key][1])

    def record(
        self,
        function: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        draws: bool = False,
    ) -> Any:
        """`draws` says that the call is random, so that only a run knows its results."""
        name = getattr(function, "__name__", "call")
        args, kwargs = nested.mapped(self.symbol, (args, kwargs))
        if name in _AUTOGRAD or (function is getattr and args[1] == "grad"):
            raise TypeError(f"`{name}` cannot be captured; use the program's with_gradients")
        if name in _NEED_VALUES:
            return function(args[0].value(f"`{name}`"))
        if function is functions.cast_:
            return _cast_(*args, **kwargs)
        symbols = {s.slot: s for s in nested.leaves((args, kwargs)) if isinstance(s, Symbol)}
        fused = None
        if _is_fusable(function, args, kwargs):
            assert isinstance(function, Op)
            slots = nested.mapped(lambda s: s.slot if isinstance(s, Symbol) else s, (args, kwargs))
            fused = infer.formula_step(function, *slots)
        if fused is not None:
            step, several = fused
            returned: Any = step.results if several else step.results[0]
        else:
            step, returned = self._opaque(name, function, args, kwargs, symbols, draws)
        self.tape.steps.append(step)
        if any(read.storage in self.fed_storages for read in symbols):
            self.fed_storages.update(result.storage for result in step.results)  # type: ignore[attr-defined]

        def as_symbol(leaf: Any) -> Any:
            if not isinstance(leaf, Slot):
                return leaf
            if leaf in symbols:
                return symbols[leaf]
            return (Number if leaf.shape is None else Traced)(self, leaf)

        return nested.mapped(as_symbol, returned)

    def _opaque(
        self,
        name: str,
        function: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        symbols: dict[Slot, Any],
        draws: bool,
    ) -> tuple[Step, Any]:
        reads = list(symbols)
        place = {slot: Ref(i) for i, slot in enumerate(reads)}
        args, kwargs = nested.mapped(
            lambda s: place[s.slot] if isinstance(s, Symbol) else s, (args, kwargs)
        )
        action = Action(name, function, args, kwargs)
        self.drew = False
        found = infer.outcome(action, reads, draws)
        if self.drew and not draws:
            found, draws = infer.outcome(action, reads, True), True
        if under_autocast() and not isinstance(function, Op):
            _refuse_autocast(name, reads, found)
        for slot in found.written:
            self._overwrite(name, slot.storage)
            if draws or any(read.fed or read.storage in self.fed_storages for read in reads):
                self.fed_storages.add(slot.storage)
        if not torch.is_grad_enabled():
            function = functools.partial(_without_gradients, function)
        writes = frozenset(slot.storage for slot in found.written)
        action = dataclasses.replace(
            action, function=function, picks=tuple(found.made), writes=writes
        )
        results = tuple(found.made.values())
        step = Step(None, tuple(map(Ref, reads)), results, barrier=bool(writes), origin=action)
        return step, found.returned

    def _overwrite(self, name: str, storage: object) -> None:
        """If `storage` is a real tensor's, that tensor stands for its traced value from here on."""
        real = [(x, slot) for x, slot in self._seen.values() if slot.storage is storage]
        if not real or id(real[0][0]) in self._overwritten:
            return
        tensor, slot = real[0]
        if torch_private.is_view(tensor) or torch_private.use_count(tensor) > 1:
            raise ValueError(
                f"`{name}` writes traced data to a tensor that is a view or has views, which "
                "would not see it; write to a clone, or compute a new tensor"
            )
        self._overwritten[id(tensor)] = tensor, type(tensor), Traced(self, slot)
        tensor.__class__ = Overwritten


def _refuse_autocast(name: str, reads: list[Slot], found: infer.Outcome) -> None:
    """Autocast passes meta tensors by, so the dtype of a new float tensor cannot be known."""
    given = {slot.storage for slot in reads if slot.shape is not None}
    made = [slot for slot in found.made.values() if slot.shape is not None]
    if given and any(s.dtype.is_floating_point and s.storage not in given for s in made):
        raise TypeError(
            f"`{name}` cannot be captured under torch.autocast, which a program would drop; "
            "capture without it, and cast the inputs with .to(dtype)"
        )


def _is_fusable(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    if not (isinstance(function, Op) and is_pointwise(function.spec)) or function.front:
        return False
    spec: Any = function.spec
    if getattr(spec, "updates", ()) or kwargs.get("out") is not None:
        return False
    # A traced number must be a plain operand: a bool or a static one picks the kernel.
    named = dict(zip(spec.parameters.names, args, strict=False)) | kwargs
    operands = sum(
        isinstance(value, Number) and value.slot.dtype is not torch.bool
        for name, value in named.items()
        if name in spec.parameters.names and name not in spec.static
    )
    numbers = sum(isinstance(leaf, Number) for leaf in nested.leaves((args, kwargs)))
    return numbers == operands and torch.is_grad_enabled()


def _cast_(x: Any, dtype: Any) -> Traced:
    if not isinstance(x, Traced):
        raise TypeError(f"cast_: argument 'x' must be a tensor, not {type(x).__name__}")
    x.slot = x.to(dtypes.as_dtype(dtype, "cast_: dtype")).slot
    return x
