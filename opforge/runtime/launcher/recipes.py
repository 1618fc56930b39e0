"""Teaching the native launcher to repeat a call, without Python, for arguments of one kind."""

from __future__ import annotations

import array
import inspect
from collections.abc import Callable, Iterable
from typing import Any

import torch

from ...spec.op import Op
from ...spec.specs import FormulaSpec, OpSpec
from .. import autograd, torch_private, writes
from ..resolve import Call, resolve
from ..routines.mapping import Map
from ..routines.routine import Routine
from . import native
from .recorder import CallRecorder
from .table import Recipe, Table

Plan = Callable[[CallRecorder, tuple[Any, ...], dict[str, Any]], Any]
"""Makes a call on outlines, and gives its result."""


class Teacher:
    """Numbers are static at the bits of `positions` and under `names`.

    With `takes_sizes`, static numbers are symbols, so that one recipe serves many values.
    """

    def __init__(
        self, owner: Any, plan: Plan, positions: int, names: Iterable[str], takes_sizes: bool
    ) -> None:
        self.dispatch, self.plan, self.table = owner.dispatch, plan, Table()
        self.positions, self.names, self.takes_sizes = positions, frozenset(names), takes_sizes

    def state(self) -> tuple[Any, ...]:
        """`StateField` of the launcher."""
        how = self.positions, self.names, self.takes_sizes
        return self.table.families, self.dispatch, self.learn, *how, [b""]

    def _stand_in(self, recorder: CallRecorder, slot: int, x: Any, is_static: Any) -> Any:
        if isinstance(x, torch.Tensor):
            return recorder.tensor(slot, x)
        if not (is_static or isinstance(x, tuple | list)):
            return recorder.number(slot, x)
        return recorder.sizes(x) if self.takes_sizes else x

    def record(
        self, sizes: bytes, args: tuple[Any, ...], kwargs: dict[str, Any], pinned: bool
    ) -> Recipe:
        recorder = CallRecorder(array.array("q", sizes), len(args) + len(kwargs), pinned, _warm)
        try:
            given = [
                self._stand_in(recorder, i, x, self.positions >> i & 1) for i, x in enumerate(args)
            ]
            named = {
                name: self._stand_in(recorder, i, x, name in self.names)
                for i, (name, x) in enumerate(kwargs.items(), len(args))
            }
            return recorder.recipe(self.plan(recorder, tuple(given), named))
        finally:
            recorder.tape.is_open = False

    @torch_private.untraced
    def learn(self, key: bytes, sizes: bytes, /, *args: Any, **kwargs: Any) -> Any:
        if torch_private.default_device():
            return torch_private.without_default_device(self.learn, key, sizes, *args, **kwargs)
        # The key holds the addresses of strings and of tuples' types, so those must stay alive.
        kept = [x if isinstance(x, str) else type(x) for x in (*args, *kwargs.values(), *kwargs)]
        for pinned in (False, True):
            try:
                return self.table.add(key, self.record(sizes, args, kwargs, pinned), kept)
            except Exception:  # if the fault is the caller's, Python raises it again below
                continue
        result = self.dispatch(*args, **kwargs)
        self.table.add(key, None, kept)
        return (result,)


def _warm(record: autograd.Record) -> None:
    if record.entry == record.dispatch:
        accelerate(record)


def _made(recorder: CallRecorder, call: Call) -> Any:
    routine, targets = call.routine, call.targets
    if type(call) is not Call or (targets and (call.params or not isinstance(routine, Map))):
        return call.run()
    if targets:
        routine = writes.storing(routine, tuple(target.dtype for target in targets))
    results = recorder.run(routine, call.params, call.inputs, targets, call.dropped)
    return results if call.several else results[0]


def teacher_of(owner: Any, planner: Callable[..., Call | None] | None = None) -> Teacher:
    def of_copy(recorder: CallRecorder, args: Any, kwargs: Any) -> Any:
        call = planner(*args, **kwargs)  # type: ignore[misc]
        return args[0] if call is None else _made(recorder, call)

    def of_op(recorder: CallRecorder, args: Any, kwargs: Any) -> Any:
        return _made(recorder, resolve(owner, args, kwargs))

    if planner is not None:
        return Teacher(owner, of_copy, -1, (), False)
    if isinstance(owner, Routine):
        return Teacher(owner, lambda to, args, _: to.run(owner, args[0], args[1:]), 0, (), True)
    if not isinstance(owner, Op):
        return Teacher(owner, lambda to, args, _: owner.dispatch(*args), 0, (), True)
    if (front := owner.front) is not None:
        keywords = inspect.signature(front).parameters
        return Teacher(owner, lambda to, args, kwargs: front(*args, **kwargs), -1, keywords, True)
    spec = owner.spec
    if isinstance(spec, OpSpec):  # a whole number may give a shape
        return Teacher(owner, of_op, -1, [*spec.parameters.names, "input", "other"], True)
    names, is_formula = spec.parameters.names, isinstance(spec, FormulaSpec)
    run_time = set(names) - set(spec.static) if isinstance(spec, FormulaSpec) else set()
    static = ~sum(
        1 << i for i, name in enumerate(names[: spec.parameters.positional]) if name in run_time
    )
    synonyms = [
        word for word, name in zip(("input", "other"), names, strict=False) if name not in run_time
    ]
    fixed = [*(set(names) - run_time), *synonyms, "dim", "keepdim", "out"]
    return Teacher(owner, of_op, static, fixed, not is_formula)


def accelerate(owner: Any, planner: Callable[..., Call | None] | None = None) -> None:
    """Put the native launcher, if there can be one, in front of an op, a routine or a record.

    With `planner`, `owner` is a `dispatching` function that copies its first argument. `planner`
    takes the same arguments, and gives the call, or None where the result is that argument itself.
    """
    make = native.maker()
    if make is not None:
        owner.entry = make(teacher_of(owner, planner).state())
