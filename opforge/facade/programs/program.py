"""`capture`, `Placeholder` and `Program`."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch

from ...runtime import torch_private
from ...runtime.resolve import dense
from ...spec import dtypes, limits
from ...spec.dtypes import name_of
from ...spec.signature import plain
from ..arrays import TensorArray
from ..creation import from_numpy
from ..tensor import Tensor, unwrapped
from .gradients import gradients
from .listing import listing
from .recorder import Recorder
from .replay import Replay
from .symbols import Traced, active
from .tape import Dim, Slot, Tape, simple_step, writes_of


@dataclass(frozen=True)
class Placeholder:
    """An input of a program. `None` in `shape` is a dimension of any size."""

    shape: Sequence[int | None]
    dtype: Any = "float32"

    def __post_init__(self) -> None:
        given = self.shape
        shape = tuple(map(plain, given)) if isinstance(given, tuple | list) else None
        if shape is None or not all(size is None or type(size) is int for size in shape):
            raise TypeError(
                f"Placeholder: shape must be a tuple of ints and None, not {given!r:.80}"
            )
        if any(size is not None and size < 0 for size in shape):
            raise ValueError(f"Placeholder: shape {shape} has a negative size; None means any size")
        if len(shape) > limits.MAX_DIMS:
            raise ValueError(f"Placeholder: shape may have {limits.MAX_DIMS} dimensions at most")
        object.__setattr__(self, "shape", shape)
        object.__setattr__(self, "dtype", dtypes.as_dtype(self.dtype, "Placeholder: dtype"))


class _Array(NamedTuple):
    dtype: torch.dtype
    items: tuple[Slot, ...]


def _slots(value: Slot | _Array) -> tuple[Slot, ...]:
    return value.items if isinstance(value, _Array) else (value,)


def _names(argument: str, given: Any, known: Mapping[str, Any]) -> list[str]:
    names = [given] if isinstance(given, str) else given
    if not isinstance(names, list | tuple | Mapping) or not all(isinstance(n, str) for n in names):
        raise TypeError(f"{argument} takes names, not {given!r:.80}")
    for name in names:
        if name not in known:
            choices = ", ".join(map(repr, known)) or "none"
            raise ValueError(f"{argument} names {name!r}; the names it can take are {choices}")
    return list(dict.fromkeys(names))


class Program:
    """A captured function. `capture` makes one, and it never changes."""

    def __init__(
        self, tape: Tape, inputs: dict[str, Slot], results: dict[str, Slot | _Array]
    ) -> None:
        self._tape, self._inputs, self._results = tape, inputs, results
        self._plans: dict[tuple[str, ...], Replay] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_plans": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _plans={})

    def _plan(self, fetch: tuple[str, ...]) -> Replay:
        if fetch not in self._plans:
            needed = [slot for name in fetch for slot in _slots(self._results[name])]
            self._plans[fetch] = Replay(self._tape, needed)
        return self._plans[fetch]

    def run(self, feed: Mapping[str, Any], fetch: Sequence[str] | None = None) -> dict[str, Any]:
        """The results named in `fetch`, or all. Only what they need is computed, or must be fed.

        They are `opforge.Tensor`s if a feed is one, and else torch's tensors.
        """
        if default := torch_private.default_device():
            return torch_private.without_default_device(self._run, feed, fetch, default)
        return self._run(feed, fetch, None)

    def _run(
        self, feed: Mapping[str, Any], fetch: Sequence[str] | None, default: torch.device | None
    ) -> dict[str, Any]:
        if active.recorder is not None:
            raise ValueError("a program cannot run inside a captured function; call its function")
        if not isinstance(feed, Mapping):
            raise TypeError(f"feed must be a dict of tensors by name, not {type(feed).__name__}")
        names = tuple(self._results if fetch is None else _names("fetch", fetch, self._results))
        plan = self._plan(names)
        fed = {
            self._inputs[n]: self._checked(n, feed[n]) for n in _names("feed", feed, self._inputs)
        }
        for name, slot in self._inputs.items():
            if slot in plan.feeds and slot not in fed:
                raise ValueError(f"feed lacks {name!r}; give it a tensor of type {slot}")
        found: Any = iter(plan.run({slot: fed[slot] for slot in plan.feeds}, default))
        if any(isinstance(x, Tensor) for x in feed.values()):
            found = map(Tensor, found)
        results = {}
        for name in names:
            value = self._results[name]
            items = [next(found) for _ in _slots(value)]
            is_array = isinstance(value, _Array)
            results[name] = TensorArray._holding(value.dtype, items) if is_array else items[0]
        return results

    def _checked(self, name: str, given: Any) -> torch.Tensor:
        slot, x = self._inputs[name], unwrapped(given)
        if isinstance(x, np.ndarray | np.generic):
            dtypes.as_dtype(x.dtype, f"feed {name!r}")
            x = from_numpy(x)
        if dense("feed", name, x).dtype is not slot.dtype:
            raise TypeError(
                f"feed {name!r} has dtype {name_of(x.dtype)}, but the program takes "
                f"{name_of(slot.dtype)}; cast it"
            )
        if not slot.fits(x.shape):
            raise ValueError(
                f"feed {name!r} has shape {tuple(x.shape)}, but the program takes {slot.shape}"
            )
        return x

    def with_gradients(self, loss: str, wrt: Sequence[str] | Mapping[str, str]) -> Program:
        """A program with further results: the gradient of `loss` for each name in `wrt`.

        The gradient for "x" is named "x.grad", and replaces a result of that name. A dict as
        `wrt` gives other names. A loss of several elements counts as their sum.
        """
        if not isinstance(loss, str):
            raise TypeError(f"loss must be the name of a result, not {loss!r:.80}")
        target = self._results[_names("loss", loss, self._results)[0]]
        if isinstance(target, _Array) or not dtypes.is_inexact(target.dtype):
            raise TypeError(f"loss {loss!r} must be one float or complex tensor")
        known = self._results | self._inputs
        results = dict(self._results)
        made: dict[Slot, Slot] = {}
        for name in _names("wrt", wrt, known):
            value = known[name]
            if not dtypes.is_inexact(value.dtype):
                raise TypeError(f"wrt {name!r} is {name_of(value.dtype)}, which has no gradient")
            if any(slot in self._tape.constants for slot in _slots(value)):
                raise ValueError(
                    f"wrt {name!r} depends on no feed, so what uses it may have been computed at "
                    "capture; make it an input"
                )
            grads = tuple(
                made.setdefault(slot, Slot(slot.dtype, slot.shape, fed=True))
                for slot in _slots(value)
            )
            label = wrt[name] if isinstance(wrt, Mapping) else f"{name}.grad"
            if not isinstance(label, str):
                raise TypeError(f"wrt gives {name!r} the name {label!r:.80}; it must be a string")
            results[label] = _Array(value.dtype, grads) if isinstance(value, _Array) else grads[0]
        step = simple_step("gradients", gradients, [target, *made], list(made.values()))
        tape = Tape([*self._tape.steps, step], self._tape.constants)
        return Program(tape, self._inputs, results)

    def __repr__(self) -> str:
        positions: dict[str, Any] = {}
        start = 0
        for name, value in self._results.items():
            end = start + len(_slots(value))
            positions[name], start = range(start, end) if isinstance(value, _Array) else start, end
        return listing(self._plan(tuple(self._results)), self._inputs, positions)


def capture(fn: Callable[..., Mapping[str, Any]], inputs: Mapping[str, Placeholder]) -> Program:
    """Run `fn` once on traced tensors, and return what it did as a program.

    `fn` is given `inputs` as keyword arguments, and returns a dict of tensors or tensor arrays.
    """
    _check_capture(fn, inputs)
    slots = {
        name: Slot(p.dtype, tuple(Dim() if n is None else n for n in p.shape), fed=True)
        for name, p in inputs.items()
    }
    recorder = Recorder()
    with recorder.recording():
        returned = fn(**{name: Traced(recorder, slot) for name, slot in slots.items()})
        if not isinstance(returned, Mapping) or not all(isinstance(n, str) for n in returned):
            raise TypeError(
                f"capture: fn must return a dict of tensors by name, not {returned!r:.80}; "
                'write `return {"y": y}`'
            )
        results = {name: _result(recorder, name, value) for name, value in returned.items()}
    steps = recorder.tape.steps
    written = frozenset().union(*map(writes_of, steps))
    for name, slot in slots.items():
        if slot.storage in written:  # the function's writes go to a copy of the feed
            slots[name] = dataclasses.replace(slot, storage=object())
            steps.insert(0, simple_step("clone", torch.clone, [slots[name]], [slot]))
    return Program(recorder.tape, slots, results)


def _check_capture(fn: Any, inputs: Any) -> None:
    if not callable(fn):
        raise TypeError(f"capture: fn must be a function, not {type(fn).__name__}")
    if not isinstance(inputs, Mapping):
        raise TypeError(f"capture: inputs must be a dict of Placeholders, not {inputs!r:.80}")
    for name, given in inputs.items():
        if not (isinstance(name, str) and isinstance(given, Placeholder)):
            raise TypeError(
                f"capture: inputs must map names to Placeholders, not {name!r} to "
                f"{type(given).__name__}"
            )
    try:
        inspect.signature(fn).bind(**inputs)
    except TypeError as error:
        raise TypeError(f"capture: the names in inputs must be fn's parameters: {error}") from None
    except ValueError:  # it has no signature, so the call will tell
        pass


def _result(recorder: Recorder, name: str, value: Any) -> Slot | _Array:
    if isinstance(value, TensorArray):
        return _Array(value.dtype, tuple(recorder.symbol(item).slot for item in value._items))
    symbol = recorder.symbol(value)
    if not isinstance(symbol, Traced):
        raise TypeError(
            f"capture: result {name!r} must be a tensor or a TensorArray, "
            f"not {type(value).__name__}"
        )
    return symbol.slot
