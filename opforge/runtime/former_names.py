"""The names and stored `params` in the `torch.export` files of versions 0.1 and 0.2.

A name of 0.1 has 12 digits, from the expanded graph. One of 0.2 has 16, from the formula, but left
out some of it. In both, computations that shared a name were numbered as they came. Such a name
becomes an op that passes each call on to the one computation that it can mean.

`former_names.json` has the former names of built-ins under today's. It is frozen, and was made by
`tools/former_names.py`.
"""

from __future__ import annotations

import functools
import itertools
import json
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch

from ..spec import registry
from ..spec.faults import without_checks
from ..spec.graph import Node, walk
from ..spec.rows.supplies import Supplied
from ..spec.rows.tracing import Pass, RowTrace, trace_rows
from ..spec.signature import Static
from ..spec.specs import FormulaSpec
from . import exporting, library, naming, row_calls, torch_private
from .routines.routine import Params, Routine, Tensors
from .routines.rows import Rows

_FORMER = re.compile(r"((\w+)_([0-9a-f]{12}|[0-9a-f]{16}))(_\d{1,6})?")
# Torch matches a file's arguments to these by name, and would drop those that it did not find.
_INPUTS = "Tensor x0, SymInt[] params" + "".join(f", Tensor? x{i}=None" for i in range(1, 63))
_guessed: dict[str, str] = {}
"""For a computation that was taken by its op's name alone, the former name that it serves."""


class _Meaning(NamedTuple):
    name: str
    """Today's."""
    results: int
    bind: Callable[[Sequence[Any], Params], Callable[[], Tensors] | None]
    """The call for what a file gives, or None if that does not fit."""
    is_guess: bool = False


def op_for(name: str) -> Any:
    """None if nothing that has run can be meant."""
    if not _FORMER.fullmatch(name) or not (meanings := _meanings(name, len(library.ROUTINES))):
        return None
    if len({meaning.results for meaning in meanings}) > 1:
        raise _ambiguous(name, len(meanings))
    return library.composite(name, _INPUTS, meanings[0].results, functools.partial(_run, name))


def _run(name: str, first: torch.Tensor, flat: Sequence[int], *rest: Any) -> Tensors:
    inputs, params = [first, *(x for x in rest if x is not None)], library.unflatten(flat)
    meanings = _meanings(name, len(library.ROUTINES))
    # Two names stood for two computations, so one guess cannot serve both.
    free = [m for m in meanings if not m.is_guess or _guessed.get(m.name, name) == name]
    fitting = {m.name: (m, call) for m in free if (call := m.bind(inputs, params))}
    taken = [own for own in fitting if _guessed.get(own) == name] or list(fitting)
    if len(taken) > 1:
        raise _ambiguous(name, len(taken))
    if not taken:
        given = ", ".join(str(x.dtype).removeprefix("torch.") for x in inputs)
        raise LookupError(
            f"{name} was saved by an earlier opforge, and no op that has run here fits its "
            f"inputs ({given}). Run the model first, as it was saved, or export it again"
        )
    meaning, call = fitting[taken[0]]
    if meaning.is_guess:
        _guessed[meaning.name] = name
    return call()


def _ambiguous(name: str, count: int) -> LookupError:
    return LookupError(
        f"{name} was saved by an earlier opforge, and is ambiguous: it may mean {count} of the "
        "ops that have run here. Load the file in a process that ran only its own, or export "
        "the model again"
    )


@functools.cache
def _table() -> dict[str, dict[str, list[str]]]:
    """By built-in and former digits, today's names. Where there are several, they compute alike."""
    table: dict[str, dict[str, list[str]]] = {}
    for now, former in json.loads(Path(__file__).with_suffix(".json").read_text()).items():
        for digits in former.split():
            table.setdefault(now.rpartition("_")[0], {}).setdefault(digits, []).append(now)
    return table


@functools.lru_cache(maxsize=1024)
def _meanings(name: str, _registered: int) -> list[_Meaning]:
    name, op, digits, _ = _FORMER.fullmatch(name).groups()  # type: ignore[union-attr]
    named = [routine for routine in list(library.ROUTINES.values()) if routine.name == op]
    if today := _table().get(op, {}).get(digits):
        return [meaning for meaning in map(_meaning, named) if meaning.name in today][:1]
    if len(digits) == 16:
        return [_meaning(routine) for routine in named if name in _second_names(routine)]
    if same := [routine for routine in named if naming.hashed(routine.digest)[:12] == digits]:
        return list(map(_meaning, same))
    return [_meaning(r)._replace(is_guess=True) for r in named if _goes_by_name(r)]


def _goes_by_name(routine: Routine) -> bool:
    """Whether a name of 0.1 may mean it with no more to go by than its inputs."""
    if isinstance(routine, Rows) or routine.name.endswith(("_backward", "_tangent")):
        return False
    origin = routine.origin
    while isinstance(origin, tuple) and not isinstance(origin[0], FormulaSpec):
        origin = origin[0]
    if not isinstance(origin, tuple):
        return origin is None and routine.name != "cast"
    if not naming.is_builtin(origin[0]):
        return True
    statics = [entry.value for entry in origin[1] if isinstance(entry, Static)]
    return routine.name not in _table() and all(value is None for value in statics)


def _meaning(routine: Routine) -> _Meaning:
    name, bind = naming.name_of(routine), functools.partial(_as_stored, routine)
    if (traced := exporting.trace_of(routine)) is not None and len(routine.origin) == 2:
        index, count = routine.origin[1], len(traced.example[2])
        if naming.is_builtin(traced.example[0]):
            whole = functools.partial(_as_a_whole, traced)
            return _Meaning(naming.name_of_call(traced), len(traced.results), whole)
        if isinstance(index, int) and traced.steps[index].tensors[:count] == (*range(count),):  # type: ignore[union-attr]
            bind = functools.partial(_as_a_pass, traced, index)
    return _Meaning(name, routine.results, bind)


def _fit(inputs: Sequence[Any], sources: Sequence[Node]) -> bool:
    return len(inputs) == len(sources) and all(
        x.dtype is source.dtype and not (source.op == "number" and x.dim())
        for x, source in zip(inputs, sources, strict=True)
    )


def _as_stored(routine: Routine, inputs: Sequence[Any], params: Params) -> Any:
    return _fit(inputs, routine.sources) and (lambda: library.call(routine, params, inputs))


def _as_a_whole(traced: RowTrace, inputs: Sequence[Any], params: Params) -> Any:
    """A built-in was one kernel, which took the op's inputs first."""
    own = [
        x.item() if shape is None and torch_private.may_bypass_dispatcher([x]) else x
        for x, shape in zip(inputs, traced.example[2], strict=False)
    ]
    return lambda: exporting.run(traced, own)


def _as_a_pass(traced: RowTrace, index: int, inputs: Sequence[Any], stored: Params) -> Any:
    """One kernel of a user's formula. Built-ins in it may read other parts and sizes today."""
    routine, step = row_calls.routine_of(traced, index), traced.steps[index]
    tensors = inputs[: len(step.tensors)]  # type: ignore[union-attr]
    if not _fit(tensors, routine.sources[: len(tensors)]):
        return None
    try:
        params, numbers = row_calls.sized(routine.name, traced, index, row_calls.shapes_of(tensors))
    except (ValueError, IndexError):
        return None
    # Only `params` say where a slice starts, so they tell apart formulas that shared a name.
    fits = (params[0], params[3:]) == (stored[0], stored[3:]) and all(
        now == then if len(now) == len(then) else all(n in (0, *now) for n in then)
        for now, then in zip(params[1:3], stored[1:3], strict=True)
    )
    return fits and (lambda: library.call(routine, params, [*tensors, *numbers]))


def _second_names(routine: Routine) -> Iterator[str]:
    """What 0.2 may have called it. Which sizes a kernel took as numbers was up to the built-ins."""
    sources = [(source.op, source.dtype) for source in routine.sources]
    namer, traced = _SecondNamer(), exporting.trace_of(routine)
    yield namer.routine(routine, sources)
    if traced is not None and isinstance(index := routine.origin[1], int):
        tensors = sources[: len(traced.steps[index].tensors)]  # type: ignore[union-attr]
        for count in range(4):
            for kinds in itertools.product((torch.int64, torch.float64), repeat=count):
                yield namer.routine(routine, [*tensors, *(("number", kind) for kind in kinds)])


class _SecondNamer(naming.Namer):
    def optional(self, name: str, kind: Any) -> Any:
        return kind

    def nodes(self, roots: Sequence[Node], depth: int) -> str:
        """Only an index was checked then, by a further output."""
        checks = [x for x in walk(roots) if x.op == "checked" and x.attr.error is IndexError]
        flags = [functools.reduce(operator.or_, (x.args[1] for x in checks))] if checks else []
        return super().nodes(without_checks([*roots, *flags]), depth)

    def rows(self, traced: RowTrace) -> Any:
        return _second_rows(traced)


@functools.lru_cache(maxsize=1024)
def _second_rows(traced: RowTrace) -> Any:
    spec, signature = traced.example[:2]
    if spec.name in registry.ROW_OPS and naming.is_builtin(spec):
        passes = [step.rows for step in traced.steps if isinstance(step, Pass)]
        return signature, [sorted({str(port[:3]) for port in rows.reads}) for rows in passes]
    with naming.keeping_calls():
        steps = trace_rows(*traced.example).steps
    nodes = functools.partial(_SecondNamer().nodes, depth=naming.DEEPEST)
    return [
        (nodes(step.rows.graph.outputs), step.rows.reads, step.rows.writes)
        if isinstance(step, Pass)
        else (step.op.spec.name, step.arguments)
        for step in steps
        if not isinstance(step, Supplied)
    ]
