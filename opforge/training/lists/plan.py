"""Sorting the items of a list into batches, and running them."""

from __future__ import annotations

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from ...backends import selection
from ...backends.batch import Batch, Runner
from ...backends.errors import UnavailableError
from ...backends.layout import geometry_of
from ...backends.schedule import Output
from ...backends.work import Loop
from ...runtime import autograd, torch_private, writes
from ...runtime.resolve import Call, resolve
from ...runtime.routines.mapping import Checking, Map, checking, map_of
from ...spec import faults
from ...spec.graph import Graph, rebuild, rewrite
from ...spec.op import Op
from ...spec.signature import plain
from .items import Items, Positions

_MOST_OPERANDS = 64  # the drivers keep a bit for each


class _Form(NamedTuple):
    """What the items of one batch have in common."""

    graph: Graph
    device: torch.device
    inputs: tuple[int, ...]
    """The column of each of the graph's inputs."""
    targets: tuple[int, ...]
    several: bool
    summed: bool
    still: frozenset[int]


class _Run(NamedTuple):
    form: _Form
    size: int
    made: tuple[Output, ...]
    """The results that are allocated."""


class _Group(NamedTuple):
    form: _Form
    items: list[int]
    made: list[tuple[Output, ...]]
    runner: Runner


@contextlib.contextmanager
def _naming_item(item: int) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError, RuntimeError, ZeroDivisionError) as error:
        if len(error.args) == 1 and isinstance(error.args[0], str):
            error.args = (f"{error} (in item {item} of the lists)",)
        raise


def checked(op: Op, items: Items, item: int) -> Call:
    """The call of one item. An error says which it was."""
    with _naming_item(item):
        call = resolve(op, *items.arguments(item))
        for x in (*call.inputs, *call.targets):
            if isinstance(x, torch.Tensor) and _lacks_storage(x):
                raise ValueError(
                    f"{op.spec.name}: the storage of a tensor of shape {tuple(x.shape)} was "
                    "freed or shrunk; restore it before the call"
                )
    return call


def _bytes(x: Any) -> int:
    """From a tensor's address to the end of its last element."""
    is_filled = isinstance(x, torch.Tensor) and x.numel()
    return geometry_of(x).bounds()[1] * x.itemsize if is_filled else 0


def _lacks_storage(x: torch.Tensor) -> bool:
    if not (torch_private.may_bypass_dispatcher([x]) and x.numel()):
        return False
    needed = x.storage_offset() * x.itemsize + _bytes(x)
    return x.untyped_storage().nbytes() < needed or not x.data_ptr()


def _values_alone(graph: Graph) -> Graph:
    """Without the calls that gradients come from, which tell a 0-dim tensor from the rest."""
    outputs = rewrite(
        graph.outputs,
        lambda n, args: args[0] if n.op == "result" else rebuild(n, args),
        lambda n: n.args[:1] if n.op == "result" else n.args,
    )
    return Graph(graph.inputs, tuple(outputs), graph.dtypes)


def _run_of(call: Call, names: Sequence[str], targets: tuple[int, ...]) -> _Run | None:
    """The item as a run of adjacent elements. None if it needs a call of its own."""
    routine, inputs = call.routine, call.inputs
    if type(routine) is not Map or autograd.needs_gradient([*inputs, *call.targets]):
        return None
    if len(inputs) != len(call.names) or not set(call.names) <= set(names):
        return None
    if (graph := faults.unchecked(routine.graph)) != routine.graph:  # `ListPlan` checks first
        routine = map_of(routine.name, graph, routine.mean, routine.order)
    routine = writes.storing(routine, tuple(target.dtype for target in call.targets))
    outputs = routine.outputs(inputs, call.params)
    if any(t.shape != y.shape for t, y in zip(call.targets, outputs, strict=False)):
        return None
    outputs[: len(targets)] = map(Output.of, call.targets)
    works = routine.works(inputs, call.params, outputs)
    if len(works) != 1 or not isinstance(loop := works[0], Loop) or not loop.layout.flat:
        return None
    read = loop.slots[: len(loop.graph.inputs)]
    strides = loop.layout.strides[: -len(loop.graph.outputs)]
    if len(loop.layout.strides) > _MOST_OPERANDS or (
        call.params and not strides
    ):  # a sum of nothing
        return None
    form = _Form(
        _values_alone(loop.terms()),
        next(x.device for x in inputs if isinstance(x, torch.Tensor)),
        tuple(names.index(call.names[slot]) for slot in read),
        targets,
        call.several,
        bool(call.params),
        frozenset(k for k, steps in enumerate(strides) if not steps[0]),
    )
    return _Run(form, loop.layout.numel, () if form.summed else tuple(outputs[len(targets) :]))


def _check_of(call: Call, names: Sequence[str]) -> tuple[Checking, list[int]] | None:
    """If the item's values can be at fault: what checks them, and the columns that it takes."""
    routine = call.routine
    if type(routine) is not Map or len(call.inputs) != len(call.names):
        return None
    if not faults.has_checks(routine.graph.outputs) or not set(call.names) <= set(names):
        return None
    if any(isinstance(x, torch.Tensor) and not x.numel() for x in call.inputs):
        return None
    return checking(routine.name, routine.graph), [names.index(name) for name in call.names]


def _runner(batch: Batch, device: torch.device) -> Runner | None:
    """None for the fallback, which takes one item at a time."""
    name, forced = selection.name_for(device), selection.forced()
    with contextlib.suppress(UnavailableError):
        backend = selection.named(name)
        if forced not in (None, backend):
            return None
        if name == "cpu" and device.type == "cpu":
            from ...backends.cpu.batch import CpuBatch

            return CpuBatch(batch)
        if name == "triton":
            from ...backends.triton.batch import TritonBatch

            return TritonBatch(batch, device)
    return None


class ListPlan:
    """Valid for all lists that have the same `Items.outline`. Making it checks every item."""

    def __init__(self, op: Op, items: Items) -> None:
        names, columns = items.spec.parameters.names, items.columns
        updated = [names.index(name) for name in getattr(items.spec, "updates", ())]
        self._written = (*updated, *range(len(names), len(columns)))
        self.alone: list[int] = []
        """The items that no batch takes."""
        self._groups: list[_Group] = []
        runs: dict[int, _Run] = {}
        alike: dict[Any, _Run | None] = {}
        checks: dict[Any, tuple[Checking, list[int]] | None] = {}
        self._checks: list[tuple[int, Checking, list[int]]] = []
        for i in range(items.count):
            key = tuple(items.key_of(c, x[i]) for c, x in enumerate(columns) if type(x) is list)
            if key not in alike:
                call = checked(op, items, i)
                alike[key], checks[key] = (
                    _run_of(call, names, self._written),
                    _check_of(call, names),
                )
            if (check := checks[key]) is not None:
                self._checks.append((i, *check))
            if (run := alike[key]) is None:
                self.alone.append(i)
            else:
                runs[i] = run
        self._gather(items, runs)
        self._measure(items, items.repeats)

    def _gather(self, items: Items, runs: dict[int, _Run]) -> None:
        # One element is a run whichever operands stand still, so it joins a longer item's batch.
        longer = {r.form._replace(still=frozenset()): r.form for r in runs.values() if r.size > 1}
        members = defaultdict(list)
        for i, run in runs.items():
            members[run.form if run.size > 1 else longer.get(run.form, run.form)].append(i)
        for form, chosen in members.items():
            made = [runs[i].made for i in chosen]
            sizes = tuple(runs[i].size for i in chosen)
            sources = zip(form.graph.inputs, form.inputs, strict=True)
            read = [type(items.columns[c]) for x, c in sources if x.op == "input"]
            counting = read.index(Positions) if Positions in read else None
            batch = Batch(
                items.spec.name, form.graph, sizes, form.still, counting, len(made[0]), form.summed
            )
            if (runner := _runner(batch, form.device)) is None:
                self.alone = sorted([*self.alone, *chosen])
            else:
                self._groups.append(_Group(form, chosen, made, runner))

    def _measure(self, items: Items, repeats: Sequence[int]) -> None:
        """Notes how far each tensor reaches. A column that repeats another counts as that one."""
        written = [repeats[c] for c in self._written]
        self._tensors: list[int] = []
        lengths: list[int] = []
        is_written: list[bool] = []
        for c, column in enumerate(items.columns):
            values = column if type(column) is list else [column]
            if any(isinstance(x, torch.Tensor) for x in values):
                self._tensors.append(c)
                if repeats[c] == c:
                    lengths += map(_bytes, values)
                    is_written += [c in written] * len(values)
        self._distinct = [c for c in self._tensors if repeats[c] == c]
        self._filled = np.flatnonzero(lengths)
        self._lengths = np.array(lengths, np.int64)[self._filled]
        self._is_written = np.array(is_written, bool)[self._filled]
        self._writes_twice = len(set(written)) < len(written) or any(
            type(items.columns[c]) is not list for c in written
        )
        self._apart: list[list[int]] = []

    def _meet(self, addresses: dict[int, list[int]]) -> bool:
        """Whether memory that is written may belong to a second tensor as well."""
        distinct = [addresses[c] for c in self._distinct]
        if not self._written or distinct == self._apart:
            return False
        starts = np.concatenate(distinct)[self._filled]
        order = starts.argsort()
        starts, ends, written = (
            starts[order],
            (starts + self._lengths)[order],
            self._is_written[order],
        )
        reach, reach_of_written = np.maximum.accumulate([ends, ends * written], axis=1)[:, :-1]
        if (
            self._writes_twice
            or (starts[1:] < np.where(written[1:], reach, reach_of_written)).any()
        ):
            return True
        self._apart = distinct
        return False

    def _check_values(self, items: Items) -> None:
        """Items whose checks read the very same values are checked once."""
        seen = set()
        for i, routine, columns in self._checks:
            given = [items.columns[c] for c in columns]
            given = [x[i] if type(x) is list else x for x in given]
            values = [given[k] for k in routine.reads]
            key = routine, *(i if type(x) is Positions else id(x) for x in values)
            if key not in seen:
                seen.add(key)
                given = [Positions.of(given[0]) if type(x) is Positions else x for x in given]
                with _naming_item(i):
                    routine.run([plain(x) for x in given], ())

    def run(self, items: Items) -> tuple[list[Any], list[torch.Tensor]] | None:
        """Runs the batches. Gives each item's result, with None for those that are `alone`, and
        the shares of a sum. Where the order of the items matters, it does nothing."""
        addresses = {c: _addresses(items.columns[c]) for c in self._tensors}
        if self._meet(addresses):
            return None
        self._check_values(items)
        results: list[Any] = [None] * items.count
        shares = []
        for group in self._groups:
            if (found := _launch(group, items, addresses, results)) is not None:
                shares.append(found)
        return results, shares


def _addresses(column: Any) -> list[int]:
    values = column if type(column) is list else [column]
    with contextlib.suppress(TypeError):
        return list(map(torch.Tensor.data_ptr, values))
    return [x.data_ptr() if isinstance(x, torch.Tensor) else 0 for x in values]


def _number(x: Any) -> Any:
    """A 0-dim CPU tensor beside a GPU's goes by value."""
    if isinstance(x, torch.Tensor):
        return int(x) if x.dtype is torch.bool else x.item()
    return plain(x)


def _launch(
    group: _Group, items: Items, addresses: dict[int, list[int]], results: list[Any]
) -> torch.Tensor | None:
    form, chosen, columns = group.form, group.items, items.columns

    def picked(values: list[Any]) -> list[Any]:
        if len(values) < items.count:
            return values * len(chosen)
        return values if len(chosen) == items.count else [values[i] for i in chosen]

    pointers, numbers = [], []
    for source, c in zip(form.graph.inputs, form.inputs, strict=True):
        if source.op == "input":
            pointers.append(picked(addresses.get(c, [0])))
        elif type(columns[c]) is list:
            own = [x if type(x) is float else _number(x) for x in picked(columns[c])]
            is_one = type(own[0]) is not complex and own[0] and own.count(own[0]) == len(own)
            numbers.append(own[0] if is_one else own)  # 0.0 would hide a -0.0
        else:
            numbers.append(_number(columns[c]))
    made = [
        [torch.empty_strided(s, t, dtype=dtype, device=form.device) for s, t, dtype in outputs]
        for outputs in zip(*group.made, strict=True)
    ]
    pointers += [*(picked(addresses[c]) for c in form.targets), *map(_addresses, made)]
    shares = group.runner(pointers, numbers)
    targets = [picked(columns[c]) for c in form.targets]
    for written in targets:
        torch_private.increment_version(written)
    if not form.summed:
        found = zip(*targets, *made, strict=True) if form.several else (*targets, *made)[0]
        for i, result in zip(chosen, found, strict=True):
            results[i] = result
    return shares
