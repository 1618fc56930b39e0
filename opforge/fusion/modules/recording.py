"""Running a `forward` once, to see the operators that eager torch runs. It leaves no trace."""

from __future__ import annotations

import contextlib
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.autograd.function import BackwardCFunction
from torch.overrides import TorchFunctionMode

from ...runtime.torch_private import is_alias
from ...spec import applying
from .. import Ref
from . import operators, reach, torch_private
from .situation import PLAIN, Refused, Situation, active, autocast_of

aten = torch.ops.aten

_SIZES = {"shape", "size", "numel", "nelement", "stride", "__len__", "nbytes", "is_same_size"}
_UNSEEN = {"tolist", "numpy", "__array__", "__dlpack__", "data_ptr", "storage", "untyped_storage"}
_UNSEEN |= {"register_hook", "retain_grad", "requires_grad_", "backward", "grad", "grad_fn"}
_UNSEEN |= {"is_leaf", "storage_offset", "__set__", "__repr__", "__format__", "__deepcopy__"}
"""What reads or changes a tensor without an operator."""


class Seen(NamedTuple):
    """A tensor as eager torch made it."""

    dtype: torch.dtype
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    device: torch.device


class Called(NamedTuple):
    """Its arguments hold a `Ref` for each tensor. One that writes gives a new value."""

    function: Any
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    reads: tuple[int, ...]
    results: tuple[int, ...]
    autocast: tuple[str, torch.dtype | None] | None = None
    """The device and the dtype of autocast for this step, if they are not the caller's."""


@dataclass
class Transcript:
    inputs: int
    values: list[Seen] = field(default_factory=list)
    calls: list[Called] = field(default_factory=list)
    needs_gradient: set[int] = field(default_factory=set)
    returned: Any = None
    read_sizes: bool = False


def mapped(x: Any, kind: Any, change: Callable[[Any], Any]) -> Any:
    """x, with `change` of each `kind` of thing in its tuples, lists and dicts."""
    if isinstance(x, kind):
        return change(x)
    if type(x) is dict:
        return {key: mapped(item, kind, change) for key, item in x.items()}
    if isinstance(x, tuple | list) and type(x) is not torch.Size:
        return getattr(type(x), "_make", type(x))([mapped(item, kind, change) for item in x])
    return x


def found_in(x: Any, kind: Any) -> list[Any]:
    found: list[Any] = []
    mapped(x, kind, found.append)
    return found


class _Recorder(torch_private.DispatchMode):
    def __init__(self, inputs: list[torch.Tensor], device: str) -> None:
        super().__init__()
        self.device, self.autocast = device, autocast_of(device)
        self.gpus = sorted({x.device.index for x in inputs if x.is_cuda})
        self.recording = Transcript(len(inputs))
        self.tensors: list[torch.Tensor] = []
        self.nothing = torch.empty(0)
        """Stands for a derived value. One made later could be recorded itself."""
        self.current: dict[int, int | None] = {}
        """Each tensor's value, by id. None once it was overwritten through another view."""
        self.read_only = len(inputs)
        """How many of the first values must not be written to."""
        self.with_grad = torch.is_grad_enabled()
        self.known = {x.grad_fn for x in inputs}
        """The autograd nodes from before the call."""
        self.functions: set[Any] = set()
        """Those of the Functions that are steps."""
        for x in inputs:
            self.add(x)

    def add(self, x: torch.Tensor) -> int:
        self.current[id(x)] = len(self.tensors)
        self.tensors.append(x)
        self.recording.values.append(Seen(x.dtype, tuple(x.shape), x.stride(), x.device))
        return len(self.tensors) - 1

    def ref(self, x: torch.Tensor) -> Ref:
        if id(x) not in self.current:
            raise Refused("it uses a tensor that is neither an argument nor the module's own")
        if self.current[id(x)] is None:
            raise Refused("it reads a tensor after writing to another view of it")
        return Ref(self.current[id(x)])

    def has_made(self, x: torch.Tensor) -> bool:
        return self.ref(x).id >= self.recording.inputs

    def note(self, function: Any, args: Any, kwargs: Any, results: Any) -> None:
        reads = tuple(ref.id for ref in found_in((args, kwargs), Ref))
        made = tuple(map(self.add, found_in(results, torch.Tensor)))
        # Autocast is done with an operator before the recorder sees it, and must not act twice.
        dtype = None if torch_private.schema(function) else autocast_of(self.device)
        is_same = dtype is self.autocast or operators.is_view(function)
        autocast = None if is_same else (self.device, dtype)
        self.recording.calls.append(Called(function, tuple(args), kwargs, reads, made, autocast))

    def derived(self, function: Any, args: Any, kwargs: Any, like: Seen) -> Ref:
        """A value that eager torch did not make."""
        self.note(function, args, kwargs, ())
        self.recording.calls[-1] = self.recording.calls[-1]._replace(results=(len(self.tensors),))
        self.tensors.append(self.nothing)
        self.recording.values.append(like)
        return Ref(len(self.tensors) - 1)

    def detached(self, x: torch.Tensor) -> Ref:
        ref = self.ref(x)
        if not x.requires_grad:
            return ref
        return self.derived(aten.detach.default, (ref,), {}, self.recording.values[ref.id])

    def blank(self, x: torch.Tensor) -> Ref:
        """For an operator that reads no elements, and so need not wait for a kernel."""
        like = self.recording.values[self.ref(x).id]
        options = {"dtype": like.dtype, "device": like.device}
        return self.derived(torch.empty_strided, (like.shape, like.strides), options, like)

    def is_paused(self) -> bool:
        if torch.is_grad_enabled() and not self.with_grad:
            raise Refused("it turns gradients on")
        return self.with_grad and not torch.is_grad_enabled()

    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if torch_private.is_composite(func):  # in inference mode, torch hands those over whole
            with self:
                return torch_private.decomposed(func, args, kwargs)
        if func is aten.lift_fresh.default:
            self.note(args[0].clone().clone, (), {}, args[0])
            return args[0]
        operators.check(func, args, kwargs)
        is_paused = self.is_paused()
        ref = self.blank if operators.reads_no_elements(func) else self.ref
        ref = self.detached if is_paused and ref == self.ref else ref
        given = mapped((tuple(args), kwargs), torch.Tensor, ref)
        if operators.writes(func):
            self.overwrite(args[0], is_paused)
        # Around a draw alone, since it would also take back what other threads draw meanwhile.
        with torch.random.fork_rng(self.gpus, enabled=operators.draws(func)):
            results = func(*args, **kwargs)
        self.note(func, given[0], given[1], results)
        return results

    def overwrite(self, target: torch.Tensor, is_paused: bool) -> None:
        for value, x in enumerate(self.tensors):
            if is_alias(x, target):
                if value < self.read_only:
                    raise Refused("it writes to an input, a parameter or a buffer")
                if is_paused and x.requires_grad:
                    raise Refused("it writes to a tensor behind autograd's back")
                self.current[id(x)] = None

    def applied(self, function: Any, *args: Any, **kwargs: Any) -> Any:
        """An `autograd.Function` stays one step. What it runs is only checked."""
        ref = self.detached if self.is_paused() else self.ref
        given = mapped((args, kwargs), torch.Tensor, ref)
        calls, read_only, self.read_only = self.recording.calls, self.read_only, len(self.tensors)
        self.recording.calls = []
        results = applying.unwatched(function, *args, **kwargs)
        self.recording.calls, self.read_only = calls, read_only
        self.note(function.apply, given[0], given[1], results)
        with torch_private.no_function_modes():
            self.functions.update(y.grad_fn for y in found_in(results, torch.Tensor))
        return results

    def check_functions(self, returned: list[torch.Tensor]) -> None:
        """One that ran unseen left only its forward steps, and its backward would be lost."""
        nodes: list[Any] = [y.grad_fn for y in returned]
        seen = {None, *self.known}
        for node in nodes:
            if node not in seen:
                seen.add(node)
                nodes += [source for source, _ in node.next_functions]
                if isinstance(node, BackwardCFunction) and node not in self.functions:
                    raise Refused("it calls an `autograd.Function` by another name than `apply`")


class _Questions(TorchFunctionMode):
    def __init__(self, recording: Transcript) -> None:
        super().__init__()
        self.recording = recording

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name = getattr(func, "__name__", "")
        name = getattr(func.__self__, "__name__", "") if name == "__get__" else name
        if name in _UNSEEN:
            raise Refused(f"it uses a tensor's `{name}`")
        if kwargs and kwargs.get("requires_grad"):
            raise Refused("it makes a tensor that requires a gradient")
        self.recording.read_sizes |= name in _SIZES
        return func(*args, **(kwargs or {}))


def _python_generators() -> tuple[Any, Any]:
    state = np.random.get_state()
    return random.getstate(), tuple(tuple(x) if isinstance(x, np.ndarray) else x for x in state)


@contextlib.contextmanager
def _undone(now: Situation) -> Iterator[None]:
    """Puts attributes and generators back, and refuses a `forward` that needed that."""
    if now.names & reach.SEEDING:
        raise Refused("it sets a generator's state")
    put_back = now.remembered()
    drawn = "random" in now.names and _python_generators()  # else a draw is another thread's
    active.recording = True
    try:
        # A checkpoint around the call counts what is saved, and must not see this run.
        with torch.autograd.graph.saved_tensors_hooks(lambda x: None, lambda x: x):
            yield
    finally:
        active.recording = False
        draws = drawn and _python_generators() != drawn
        if drawn and draws:
            random.setstate(drawn[0])
            np.random.set_state(drawn[1])
        if put_back() or draws:
            refusal = Refused("it draws in Python" if draws else "it writes to an attribute")
            refusal.for_good = not draws
            raise refusal


def record(module: torch.nn.Module, now: Situation, args: Any, kwargs: Any) -> Transcript | None:
    """None if the `forward` raises, which the caller then lets it do in earnest."""
    recorder = _Recorder(now.tensors, now.device)
    recording = recorder.recording
    try:
        with _undone(now), applying.watching(recorder.applied), _Questions(recording), recorder:
            returned = type(module).forward(module, *args, **kwargs)
        if any(vars(y) for y in found_in(returned, torch.Tensor) if recorder.has_made(y)):
            raise Refused("it gives a tensor an attribute")
        recorder.check_functions(found_in(returned, torch.Tensor))
        recording.returned = mapped(returned, torch.Tensor, recorder.ref)
        _check_returned(recording.returned)
    except Refused as refusal:
        refusal.by_size = recording.read_sizes
        raise
    except Exception:
        return None
    recording.needs_gradient = {i for i, x in enumerate(recorder.tensors) if x.requires_grad}
    return recording


def _check_returned(x: Any) -> None:
    if isinstance(x, tuple | list) or type(x) is dict:
        for item in x.values() if isinstance(x, dict) else x:
            _check_returned(item)
    elif type(x) not in PLAIN and not isinstance(x, Ref):
        raise Refused(f"it returns a {type(x).__name__}")
