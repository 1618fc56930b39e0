"""What the items of one kind have in common, worked out from the call of one of them."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import torch

from ...backends import hoisting, selection
from ...backends.batch import Batch, Runner
from ...backends.errors import UnavailableError
from ...runtime import autograd, torch_private, writes
from ...runtime.resolve import Call, resolve
from ...runtime.routines.mapping import Checking, Map, checking
from ...spec import faults
from ...spec.graph import Graph, rebuild, rewrite
from ...spec.op import Op
from ...spec.signature import plain
from ...spec.totals import unrounded
from .items import Items, Positions
from .survey import Role, lacks_storage

_MOST_OPERANDS = 64  # the drivers keep a bit for each


class ValueCheck(NamedTuple):
    """Looks for values that the op refuses, which a batch does not."""

    routine: Checking
    columns: tuple[int, ...]

    def run(self, items: Items, item: int, seen: set[Any]) -> None:
        """Items whose checks read the very same values are checked once, by way of `seen`."""
        given = [x[item] if type(x := items.columns[c]) is list else x for c in self.columns]
        read = [given[k] for k in self.routine.reads]
        key = self.routine, *(item if type(x) is Positions else id(x) for x in read)
        if key not in seen:
            seen.add(key)
            given = [Positions.of(given[0]) if type(x) is Positions else plain(x) for x in given]
            with _naming_item(item):
                self.routine.run(given, ())


class Form(NamedTuple):
    """Items of one form share a launch, whatever their sizes."""

    batch: Batch
    device: torch.device
    inputs: tuple[int, ...]
    """The column of each of the graph's inputs."""
    lead: int
    """A column whose tensors have the layout of the results."""
    several: bool
    is_one_element: bool
    alone_from: float
    """The size from which a call of its own pays, by the work that it hoists."""
    check: ValueCheck | None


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
            is_memory = isinstance(x, torch.Tensor) and torch_private.may_bypass_dispatcher([x])
            if is_memory and lacks_storage(x):
                raise ValueError(
                    f"{op.spec.name}: the storage of a tensor of shape {tuple(x.shape)} was "
                    "freed or shrunk; restore it before the call"
                )
    return call


def _columns_of(call: Call, items: Items) -> tuple[int, ...] | None:
    """That of each input, if the call is just a `Map` of the item's own values."""
    names = items.spec.parameters.names
    if type(call.routine) is not Map or len(call.inputs) != len(call.names):
        return None
    return tuple(map(names.index, call.names)) if set(call.names) <= set(names) else None


def check_of(call: Call, items: Items) -> ValueCheck | None:
    """None if the item's values cannot be at fault."""
    routine: Any = call.routine
    if (columns := _columns_of(call, items)) is None or not faults.has_checks(
        routine.graph.outputs
    ):
        return None
    if any(isinstance(x, torch.Tensor) and not x.numel() for x in call.inputs):
        return None
    return ValueCheck(checking(routine.name, routine.graph), columns)


def form_of(call: Call, items: Items, roles: Mapping[int, int]) -> Form | None:
    """None if each such item needs a call of its own. `roles` is by column."""
    routine: Any = call.routine
    inputs = _columns_of(call, items)
    if inputs is None or autograd.needs_gradient([*call.inputs, *call.targets]):
        return None
    graph = writes.storing(routine, tuple(target.dtype for target in call.targets)).graph
    read = [c for c, x in zip(inputs, graph.inputs, strict=True) if x.op == "input"]
    moving = [c for c in read if roles.get(c) == Role.LIKE_THE_LEAD]
    if not moving or any(roles[c] != Role.LIKE_THE_LEAD for c in items.written):
        return None
    kinds = [type(items.columns[c]) for c in read]
    counting = kinds.index(Positions) if Positions in kinds else None
    if len(read) + len(graph.outputs) > _MOST_OPERANDS or routine.order is not None:
        return None
    if counting is not None and roles[0] != Role.LIKE_THE_LEAD:
        return None
    still = frozenset(k for k, c in enumerate(read) if roles.get(c) == Role.ONE_ELEMENT)
    device = next(x.device for x in call.inputs if isinstance(x, torch.Tensor))
    summed = bool(call.params)
    fresh = 0 if summed else len(graph.outputs) - len(items.written)
    graph = _values_alone(unrounded(faults.unchecked(graph), summed))
    batch = Batch(routine.name, graph, still, counting, fresh, summed)
    alone_from = hoisting.pays_from(graph, still, device) if still else math.inf
    is_one = not any(isinstance(x, torch.Tensor) and x.dim() for x in call.inputs)
    return Form(
        batch, device, inputs, moving[0], call.several, is_one, alone_from, check_of(call, items)
    )


def _values_alone(graph: Graph) -> Graph:
    """Without the calls that gradients come from, which tell a 0-dim tensor from the rest."""
    outputs = rewrite(
        graph.outputs,
        lambda n, args: args[0] if n.op == "result" else rebuild(n, args),
        lambda n: n.args[:1] if n.op == "result" else n.args,
    )
    return Graph(graph.inputs, tuple(outputs), graph.dtypes)


@functools.lru_cache(maxsize=1024)
def runner_of(batch: Batch, device: torch.device, forced: object) -> Runner | None:
    """None for the fallback, which takes one item at a time."""
    name = selection.name_for(device)
    with contextlib.suppress(UnavailableError):
        if forced not in (None, selection.named(name)):
            return None
        if name == "cpu" and device.type == "cpu":
            from ...backends.cpu.batch import CpuBatch

            return CpuBatch(batch)
        if name == "triton":
            from ...backends.triton.batch import TritonBatch

            return TritonBatch(batch, device)
    return None
