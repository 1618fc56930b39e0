"""Teaching the native launcher to repeat a call, without Python, for like arguments."""

from __future__ import annotations

import array
import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch

from ...backends.cpu.backend import CpuStep
from ...backends.schedule import Schedule
from ...spec.geometry import Shape
from ...spec.op import Op
from ...spec.specs import ElementwiseSpec, FormulaSpec, Spec
from .. import autograd, torch_private, writes
from ..resolve import Call, resolve, without
from ..routines.mapping import Map
from ..routines.routine import Params, Routine
from . import native

_MAX_RECIPES = 2048
_MAX_SLOTS = 64


class _Header(NamedTuple):
    """`Recipe` of the launcher, field for field."""

    given: int
    targets: int = 0
    made: int = 1
    steps: int = 0
    results: int = 1
    several: bool = False
    brief: bool = True

    def packed(self, words: Sequence[int]) -> bytes:
        return array.array("q", [*self, *words]).tobytes()


_ITSELF = (_Header(given=1).packed([0]), (), lambda x: (x,), None)
"""The entry of a call whose result is its first argument."""


@dataclass(frozen=True)
class _Position:
    """An argument's place among the positional arguments, followed by the keywords."""

    index: int


def _squeezing(function: Callable[..., Any], dims: Shape) -> Callable[..., Any]:
    return (lambda *given: [without(y, dims) for y in function(*given)]) if dims else function


def _recording(call: Call, shared: bool) -> Callable[..., Any]:
    """What runs a call under autograd. `shared` says that the shape may change."""
    record = autograd.Record.of(call.routine, call.params, call.inputs)
    if shared and any(
        need and not shape for need, shape in zip(record.needs, record.shapes, strict=True)
    ):
        return functools.partial(autograd.record, call.routine, call.params)  # a sum, of that shape
    return functools.partial(autograd.apply, record)


def _native_words(schedule: Schedule, results: int, dropped: Shape) -> list[int]:
    words = []
    for k, out in enumerate(schedule.allocate):
        shape, strides = out.shape, out.strides
        if dropped and k < results:  # a view may change the strides of dimensions of size 1
            y = without(torch.empty_strided(shape, strides, device="meta"), dropped)
            shape, strides = y.shape, y.stride()
        words += [native.dtype_codes()[out.dtype], len(shape), *shape, *strides]
    for step in schedule.steps:
        assert isinstance(step, CpuStep)
        words += [
            step.driver,
            step.plan.buffer_info()[0],
            len(step.tensor_slots),
            len(step.number_slots),
        ]
        words += [*step.tensor_slots, *step.number_slots]
    return words


def _entry(
    key: bytes, call: Call, sources: Sequence[Any], arguments: Sequence[Any]
) -> tuple[Any, ...] | None:
    """The recipe, its constants, the function that stands in for its steps, and what it needs kept.

    `sources` has a position or a constant for each input and target.
    """
    if type(call) is not Call:  # it is more than one call of a routine
        return None
    routine, targets = call.routine, call.targets
    given = [*call.inputs, *targets]
    kinds = [leaf.op for leaf in routine.sources] + ["input"] * len(targets)
    for value, source, kind in zip(given, sources, kinds, strict=True):
        if (arguments[source.index] if isinstance(source, _Position) else source) is not value:
            return None  # it was converted or moved
        if isinstance(value, torch.Tensor) and not (
            isinstance(source, _Position) and kind == "input"
        ):
            return None
    read = {source.index for source in sources if isinstance(source, _Position)}
    if any(isinstance(x, torch.Tensor) and i not in read for i, x in enumerate(arguments)):
        return None  # a tensor stands for a dimension or a size, and its value is not in the key
    recorded = autograd.needs_gradient(given)
    if len(given) + routine.results >= _MAX_SLOTS or (targets and (recorded or call.params)):
        return None
    if any(target.is_inference() or not target.numel() for target in targets):
        return None
    schedule, delegate, steps, brief = None, None, [], True
    shared = any(key[:8])
    if shared and not routine.pointwise:
        return None
    if recorded:
        delegate = _squeezing(_recording(call, shared), call.dropped)
    else:
        if targets:
            assert isinstance(routine, Map)
            routine = writes.storing(routine, tuple(target.dtype for target in targets))
        schedule = routine.schedule(call.inputs, call.params, targets)
        if schedule.device.type == "cpu" and all(
            isinstance(step, CpuStep) for step in schedule.steps
        ):
            steps, brief = (
                _native_words(schedule, routine.results, call.dropped),
                all(getattr(step, "brief", False) for step in schedule.steps),
            )
        elif shared:  # among shapes, which only the CPU back end's plans can be
            return None
        else:
            delegate = _squeezing(schedule.run_checked, call.dropped)
    made = routine.results if schedule is None else len(schedule.allocate)
    count = len(schedule.steps) if schedule else 0
    header = _Header(len(given), len(targets), made, count, routine.results, call.several, brief)
    where = [s.index if isinstance(s, _Position) else ~i for i, s in enumerate(sources)]
    return header.packed([*where, *steps]), tuple(sources), delegate, schedule


def _install(
    owner: Any,
    learn: Callable[..., Any],
    positions: int,
    names: Sequence[str],
    elementwise: bool,
) -> None:
    """Numbers are static at the bits of `positions` and under `names`."""
    make = native.maker()
    if make is not None:
        table: dict[bytes, tuple[Any, ...]] = {}
        owner.entry = make(
            (
                table,
                owner.dispatch,
                functools.partial(learn, owner, table),
                positions,
                frozenset(names),
                elementwise,
                [b""],
            )
        )


def _remember(
    table: dict[bytes, Any], key: bytes, entry: tuple[Any, ...] | None, arguments: Sequence[Any]
) -> None:
    if len(table) >= _MAX_RECIPES:
        table.clear()
    # The key holds the addresses of strings and of tuples' types, so those must stay alive.
    table[key] = (*(entry or [None]), [x if isinstance(x, str) else type(x) for x in arguments])


@torch_private.untraced
def _learn_op(op: Op, table: dict[bytes, Any], key: bytes, /, *args: Any, **kwargs: Any) -> Any:
    arguments = [*args, *kwargs.values()]
    if not any(isinstance(x, torch.Tensor) for x in arguments):
        return op.dispatch(*args, **kwargs)
    call, spec = resolve(op, args, kwargs), op.spec
    by_name = _places(spec, len(args), tuple(kwargs))
    written = getattr(spec, "updates", ()) or ["out"] * len(call.targets)
    sources = [*map(by_name.get, call.names), *call.inputs[len(call.names) :]]
    entry = _entry(key, call, [*sources, *map(by_name.get, written)], arguments)
    _remember(table, key, entry, [*arguments, *kwargs])
    # Running the call here would make its routine learn a recipe too.
    return call.run() if entry is None else op.entry(*args, **kwargs)


@functools.lru_cache(maxsize=1024)
def _places(spec: Spec, positional: int, keywords: tuple[str, ...]) -> dict[str, Any]:
    """Each parameter's position or default, in every call of one form."""
    places = [_Position(i) for i in range(positional + len(keywords))]
    named = dict(zip(keywords, places[positional:], strict=True))
    bound, options = spec.bind(places[:positional], named)
    return dict(zip(spec.parameters.names, bound, strict=True)) | options


@torch_private.untraced
def _learn_routine(
    routine: Routine, table: dict[bytes, Any], key: bytes, params: Params, *inputs: Any
) -> Any:
    call = Call(routine, list(inputs), [], params, several=True)
    arguments = [params, *inputs]
    _remember(
        table,
        key,
        _entry(key, call, [_Position(i + 1) for i in range(len(inputs))], arguments),
        arguments,
    )
    return routine.dispatch(params, *inputs)


@torch_private.untraced
def _learn_copy(
    planner: Any, function: Any, table: dict[bytes, Any], key: bytes, /, *args: Any, **kwargs: Any
) -> Any:
    if args and isinstance(args[0], torch.Tensor):
        arguments = [*args, *kwargs.values()]
        try:
            call = planner(*args, **kwargs)
        except TypeError:  # which must name the function, not its planner
            return function.dispatch(*args, **kwargs)
        entry = _ITSELF if call is None else _entry(key, call, [_Position(0)], arguments)
        _remember(table, key, entry, [*arguments, *kwargs])
        if entry is not None:
            return function.entry(*args, **kwargs)
    return function.dispatch(*args, **kwargs)


def accelerate(owner: Any, planner: Callable[..., Call | None] | None = None) -> None:
    """Put the native launcher in front of an op or a routine, if there can be one.

    With `planner`, `owner` is a `dispatching` function that copies its first argument. `planner`
    takes the same arguments, and gives the call, or None where the result is that argument itself.
    """
    if planner is not None:
        return _install(owner, functools.partial(_learn_copy, planner), -1, (), False)
    if isinstance(owner, Routine):
        follows_inputs = getattr(owner, "order", None) is None
        return _install(owner, _learn_routine, 0, (), owner.pointwise and follows_inputs)
    spec = owner.spec
    names = spec.parameters.names
    run_time = set(names) - set(spec.static) if isinstance(spec, FormulaSpec) else set()
    static = ~sum(
        1 << i for i, name in enumerate(names[: spec.parameters.positional]) if name in run_time
    )
    synonyms = [
        word for word, name in zip(("input", "other"), names, strict=False) if name not in run_time
    ]
    return _install(
        owner,
        _learn_op,
        static,
        [*(set(names) - run_time), *synonyms, "dim", "keepdim", "out"],
        isinstance(spec, ElementwiseSpec),
    )
