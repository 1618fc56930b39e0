"""Running a `forward` once, to see the operators that eager torch runs. It leaves no trace."""

from __future__ import annotations

import contextlib
import contextvars
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch
import torch.nn.functional as F
from torch import nn
from torch.overrides import TorchFunctionMode

from .. import Ref, aten, substitutes
from ..torch_private import schema
from . import operators, reach, torch_private
from .calls import ModuleCall, Refused, autocast_of, latest
from .following import Follower
from .reads import Reads, place_of
from .rehearsing import Rehearsal
from .stand_ins import Proxy, real, variable_of
from .torch_private import storage_of


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SIZES = _names("shape size numel nelement stride __len__ nbytes is_same_size")
_KNOWN = _SIZES | _names(
    "dtype device layout ndim dim ndimension requires_grad is_contiguous is_floating_point "
    "is_complex is_signed is_cuda is_cpu is_meta is_mps is_xpu is_sparse is_nested is_quantized "
    "element_size itemsize type get_device result_type promote_types __hash__ __setitem__"
)
"""The questions that calls of one kind and shape answer alike."""
_UNSEEN = _names(
    "tolist numpy __array__ __dlpack__ register_hook register_post_accumulate_grad_hook "
    "retain_grad requires_grad_ detach_ share_memory_ backward grad _base __set__ __delete__ "
    "__repr__ __format__ __deepcopy__"
)
"""What reads or changes a tensor without an operator, and must not even start."""
_PRODUCTS: tuple[Any, ...] = (F.linear, F.scaled_dot_product_attention, torch.matmul, torch.bmm)
_PRODUCTS += (torch.Tensor.matmul, torch.Tensor.__matmul__, torch.Tensor.bmm)
"""Between layers, these are called as they are."""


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


@dataclass(frozen=True)
class Held:
    """An argument that is an object which the `forward` read."""

    place: int


@dataclass(frozen=True, eq=False)
class AsItIs:
    """The function of a step that is not looked into: a child, a Function or a product."""

    callee: Any
    name: str
    is_inert: bool
    """Whether it changes nothing, and shows its arguments and its results to no one."""
    is_product: bool
    is_paused: bool
    """Whether the `forward` had turned gradients off."""
    returned: Any
    is_ours: bool
    """Whether a built-in of ours takes the call whole."""


@dataclass
class Transcript:
    inputs: dict[int, int] = field(default_factory=dict)
    """For each value from outside, its place among the variables that were read."""
    values: list[Seen] = field(default_factory=list)
    calls: list[Called] = field(default_factory=list)
    needs_gradient: set[int] = field(default_factory=set)
    returned: Any = None
    read_sizes: bool = False
    draws: bool = False
    storages: list[int] = field(default_factory=list)
    """Equal for values that share memory."""
    exposed: set[int] = field(default_factory=set)
    """The storages that code outside the `forward` can write to."""
    saved: dict[int, set[int]] = field(default_factory=dict)
    """For each step's first result, the storages that autograd saved for that step."""
    inlined: list[range] = field(default_factory=list)
    """The values that each child made which was followed, and which is fused on its own too."""
    called: set[str] = field(default_factory=set)
    """The variables of the other children."""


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
    def __init__(self, now: ModuleCall, called: set[str]) -> None:
        super().__init__()
        self.device = "cpu" if now.tensors[0].is_cpu else "cuda"
        self.autocast = autocast_of(self.device)
        self.gpus = sorted({x.device.index for x in now.tensors if x.is_cuda})
        self.recording = Transcript(called=set(called))
        self.tensors: list[torch.Tensor] = []
        self.nothing = torch.empty(0)
        """Stands for a derived value. One made later could be recorded itself."""
        self.current: dict[int, int | None] = {}
        """Each tensor's value, by id. None once it was overwritten through another view."""
        self.read_only: dict[int, str] = {}
        """What the storages are that must not be written to."""
        self.with_grad = torch.is_grad_enabled()
        self.packed: set[int] = set()
        self.rehearsal: Rehearsal | None = None

    def add(self, x: torch.Tensor) -> int:
        self.current[id(x)] = len(self.tensors)
        self.tensors.append(x)
        with torch_private.no_function_modes():
            self.recording.values.append(Seen(x.dtype, tuple(x.shape), x.stride(), x.device))
        self.recording.storages.append(storage_of(x))
        return len(self.tensors) - 1

    def pack(self, x: torch.Tensor) -> None:
        """Autograd saves a step's arguments just before the step."""
        self.packed.add(storage_of(x))

    def ref(self, x: torch.Tensor) -> Ref:
        if id(x) not in self.current:
            raise Refused("it uses a tensor that is neither an argument nor the module's own")
        if self.current[id(x)] is None:
            raise Refused("it reads a tensor after writing to another view of it")
        return Ref(self.current[id(x)])

    def note(self, function: Any, args: Any, kwargs: Any, results: Any) -> None:
        reads = tuple(ref.id for ref in found_in((args, kwargs), Ref))
        made = tuple(map(self.add, found_in(results, torch.Tensor)))
        # Autocast is done with an operator before the recorder sees it, and must not act twice.
        dtype = None if schema(function) else autocast_of(self.device)
        is_same = dtype is self.autocast or aten.is_view(function)
        autocast = None if is_same else (self.device, dtype)
        self.recording.calls.append(Called(function, tuple(args), kwargs, reads, made, autocast))

    def derived(self, function: Any, args: Any, kwargs: Any, like: Seen) -> Ref:
        """A value that eager torch did not make."""
        is_view = aten.is_view(function)
        self.note(function, args, kwargs, ())
        self.recording.calls[-1] = self.recording.calls[-1]._replace(results=(len(self.tensors),))
        self.tensors.append(self.nothing)
        self.recording.values.append(like)
        self.recording.storages.append(self.recording.storages[args[0].id] if is_view else -1)
        return Ref(len(self.tensors) - 1)

    def detached(self, x: torch.Tensor) -> Ref:
        ref = self.ref(x)
        if not x.requires_grad:
            return ref
        return self.derived(
            torch.ops.aten.detach.default, (ref,), {}, self.recording.values[ref.id]
        )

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
        # Around a draw alone, since it would also take back what other threads draw meanwhile.
        with torch.random.fork_rng(self.gpus, enabled=aten.draws(func)):
            self.recording.draws |= aten.draws(func)
            if self.rehearsal:
                return self.rehearsal.operator(func, args, kwargs)
            return self.step(func, args, kwargs)

    def step(self, func: Any, args: Any, kwargs: Any) -> Any:
        if func is torch.ops.aten.lift_fresh.default:
            self.note(args[0].clone().clone, (), {}, args[0])
            return args[0]
        operators.check(func, args, kwargs)
        is_paused = self.is_paused()
        ref = self.blank if operators.reads_no_elements(func) else self.ref
        ref = self.detached if is_paused and ref == self.ref else ref
        given = mapped((tuple(args), kwargs), torch.Tensor, ref)
        if aten.writes(func):
            self.overwrite(args[0], is_paused)
        results = func(*args, **kwargs)
        self.recording.saved[len(self.tensors)], self.packed = self.packed, set()
        self.note(func, given[0], given[1], results)
        return results

    def overwrite(self, target: torch.Tensor, is_paused: bool) -> None:
        storage = storage_of(target)
        if storage in self.read_only:
            raise Refused(f"it writes to {self.read_only[storage]}")
        for x, own in zip(self.tensors, self.recording.storages, strict=True):
            if own == storage and x is not self.nothing:
                if is_paused and x.requires_grad:
                    raise Refused("it writes to a tensor behind autograd's back")
                self.current[id(x)] = None

    def as_it_is(
        self,
        callee: Any,
        name: str,
        way: reach.Way | None,
        args: Any,
        kwargs: Any,
        is_ours: bool = False,
    ) -> Any:
        """A step that later calls make themselves. A rehearsal says what it should return.

        A product has no `way`. What `is_ours` is rehearsed by torch, which so stays the judge.
        """
        is_inert = way in (None, reach.Way.INERT)
        given = [mapped(_passed(x), torch.Tensor, self.ref) for x in (args, (*kwargs.values(),))]
        self.rehearsal = Rehearsal(self.tensors, real((callee, args, kwargs)))
        try:
            results = self.rehearsal.run_callee(is_followed=not is_inert)
            with torch_private.no_function_modes():  # a hook may give another tensor for its own
                results = mapped(results, torch.Tensor, _twin)
        finally:
            self.rehearsal.close()
            self.rehearsal, self.packed = None, set()
        _check_returned(results, f"`{name}` returns")
        places = iter(range(len(self.tensors), 1 << 30))
        returned = mapped(results, torch.Tensor, lambda _: Ref(next(places)))
        held = _passed(callee) if type(callee) is Proxy else callee
        held = substitutes.faster(callee) if is_ours else held
        label = f"`{name}`{' (it has hooks)' if way is reach.Way.HOOKED else ''}"
        function = AsItIs(held, label, is_inert, way is None, self.is_paused(), returned, is_ours)
        self.note(function, given[0], dict(zip(kwargs, given[1], strict=True)), results)
        call = self.recording.calls[-1]
        for value in (*(() if is_inert else call.reads), *call.results):
            storage = self.recording.storages[value]
            self.read_only.setdefault(storage, f"a tensor that `{name}` has seen")
            self.recording.exposed.update(() if is_inert else [storage])
        return results


def _twin(x: torch.Tensor) -> torch.Tensor:
    return x.detach().requires_grad_(x.requires_grad)


def _passed(x: Any) -> Any:
    """An argument of a step that is not looked into."""
    kind = type(x)
    if kind is Proxy and variable_of(x).startswith("v"):
        return Held(place_of(variable_of(x)))
    if kind is tuple or reach.is_record(kind):
        return getattr(kind, "_make", kind)(map(_passed, x))
    if not (isinstance(x, torch.Tensor) or reach.is_constant(x) or reach.is_pure(x)):
        raise Refused(f"it gives a child a {type(real(x)).__name__}, which that could change")
    return x


class _Questions(TorchFunctionMode):
    def __init__(self, recorder: _Recorder, between_layers: bool) -> None:
        super().__init__()
        self.recorder, self.products = recorder, _PRODUCTS if between_layers else ()

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        name, kwargs = getattr(func, "__name__", ""), kwargs or {}
        name = getattr(func.__self__, "__name__", "") if name == "__get__" else name
        if name in _UNSEEN:
            raise Refused(f"it uses a tensor's `{name}`")
        if self.recorder.rehearsal:
            return func(*args, **kwargs)
        if func in substitutes.RULES:
            self.recorder.recording.read_sizes = True
            if substitutes.RULES[func](*real(args), **real(kwargs)):
                return self.recorder.as_it_is(func, name, None, args, kwargs, is_ours=True)
        if func in self.products and "out" not in kwargs:
            return self.recorder.as_it_is(func, name.strip("_"), None, args, kwargs)
        if kwargs.get("requires_grad"):
            raise Refused("it makes a tensor that requires a gradient")
        self.recorder.recording.read_sizes |= name in _SIZES
        found = func(*args, **kwargs)
        is_of_tensors = found_in((args, kwargs), torch.Tensor) and found is not NotImplemented
        if is_of_tensors and name not in _KNOWN and not found_in(found, torch.Tensor):
            raise Refused(f"it uses a tensor's `{name}`")
        return found


class _Again(BaseException):
    """A child could not be followed, so it is called as it is."""


class _Trial(Follower):
    def __init__(self, reads: Reads, recorder: _Recorder) -> None:
        super().__init__(reads)
        self.recorder = recorder
        self.attributes: list[tuple[dict[str, Any], dict[str, Any]]] = []

    def tensor(self, x: torch.Tensor, variable: str) -> torch.Tensor:
        recorder, storage = self.recorder, storage_of(x)
        recorder.recording.inputs[recorder.add(x)] = place_of(variable)
        recorder.recording.exposed.add(storage)
        recorder.read_only[storage] = "an input, a parameter or a buffer"
        self.attributes.append((vars(x), vars(x).copy()))
        return x

    def child(self, child: Proxy, args: Any, kwargs: Any) -> Any:
        recording, way, module = self.recorder.recording, self.way_of(child), real(child)
        self.refuse_writes()
        if way is not reach.Way.BARE or reach.layer_in(module):
            recording.called.add(variable_of(child))
        if variable_of(child) in recording.called:
            if way is not reach.Way.INERT:
                self.refuse_context()
            return self.recorder.as_it_is(child, type(module).__name__, way, args, kwargs)
        first = len(recording.values)
        try:
            found = self.forward(child, args, kwargs)
            self.refuse_writes()
        except Refused:
            recording.called.add(variable_of(child))
            raise _Again from None
        if reach.stands_in(vars(module).get("forward")):
            recording.inlined.append(range(first, len(recording.values)))
        return found

    def applied(self, function: Proxy, args: Any, kwargs: Any) -> Any:
        self.refuse_writes()
        self.refuse_context()
        kind = real(function)
        return self.recorder.as_it_is(kind.apply, kind.__name__, reach.Way.BARE, args, kwargs)

    def put_back(self) -> bool:
        """Undoes what was done to the attributes of tensors, and says whether anything was."""
        changed = [
            (own, old)
            for own, old in self.attributes
            if own.keys() != old.keys() or any(map(operator.is_not, own.values(), old.values()))
        ]
        for own, old in changed:
            own.clear()
            own.update(old)
        return bool(changed)


@contextlib.contextmanager
def _undone(follower: _Trial) -> Iterator[None]:
    latest.cause, with_grad = None, torch.is_grad_enabled()
    try:
        # A checkpoint around the call counts what is saved, and must not see this run.
        with torch.autograd.graph.saved_tensors_hooks(follower.recorder.pack, lambda x: x):
            yield
    finally:
        is_changed = follower.put_back() or torch.is_grad_enabled() != with_grad
        torch.set_grad_enabled(with_grad)
    if latest.cause or is_changed:
        raise Refused(latest.cause or "it changes a tensor's attribute, or the mode of autograd")


class Judged(NamedTuple):
    """What a `forward` did, or why it cannot be fused, and the reads on which that depends."""

    recording: Transcript
    reads: Reads
    refusal: Refused | None


def record(module: nn.Module, now: ModuleCall, between_layers: bool) -> Judged:
    called: set[str] = set()
    while True:
        recorder, reads = _Recorder(now, called), Reads(module, now.tensors)
        follower, recording = _Trial(reads, recorder), recorder.recording
        try:
            with _undone(follower), now.as_called(), _Questions(recorder, between_layers), recorder:
                returned = contextvars.copy_context().run(follower.run, now.args, now.kwargs)
            follower.finish()
            _conclude(recorder, returned)
            return Judged(recording, reads, None)
        except _Again:
            called = recording.called
        except Refused as refusal:
            kept = Refused(str(refusal), for_good=refusal.for_good)  # with no frames in it
            kept.by_size = recording.read_sizes
            return Judged(recording, reads, kept)
        except Exception as error:
            kept = Refused(f"its trial run raised {type(error).__name__}: {first_line(error)}")
            kept.by_size = True
            return Judged(recording, reads, kept)
        finally:
            reads.require_like_tensors()
            follower.close()
            recorder.tensors.clear()


def _conclude(recorder: _Recorder, returned: Any) -> None:
    recording = recorder.recording
    _check_returned(returned, "it returns")
    for y in found_in(returned, torch.Tensor):
        if vars(y) and recorder.ref(y).id not in recording.inputs:
            raise Refused("it gives a tensor an attribute")
        recording.exposed.add(storage_of(y))
    recording.returned = mapped(returned, torch.Tensor, recorder.ref)
    recording.needs_gradient = {i for i, x in enumerate(recorder.tensors) if x.requires_grad}


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0] or type(error).__name__


def _check_returned(x: Any, who: str) -> None:
    if isinstance(x, tuple | list) or type(x) is dict:
        for item in x.values() if isinstance(x, dict) else x:
            _check_returned(item, who)
    elif not (reach.is_constant(x) or isinstance(x, torch.Tensor)):
        raise Refused(f"{who} a {type(real(x)).__name__}")
