"""`op.foreach`, and the sum of a formula over a list."""

from __future__ import annotations

import contextlib
import functools
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch.compiler import is_dynamo_compiling

from ...backends import selection
from ...runtime import torch_private
from ...spec import trace
from ...spec.op import Op
from ...spec.specs import ElementwiseSpec, RowSpec
from ...spec.stand_in import handler_of
from .forms import checked
from .items import Items
from .plan import ListPlan, Plans
from .signals import uninterrupted
from .survey import survey

_plans: weakref.WeakKeyDictionary[Op, Plans] = weakref.WeakKeyDictionary()


def foreach(op: Op, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
    spec = op.spec
    if not isinstance(spec, ElementwiseSpec | RowSpec) or op.front is not None:
        raise TypeError(f"{spec.name} is not elementwise, so it has no foreach; call it in a loop")
    items = Items(spec, args, kwargs)
    if is_dynamo_compiling():
        return [_called(op, items, i) for i in range(items.count)]
    return _eagerly(op, items, args, kwargs)


def counted(op: Op, args: tuple[Any, ...], counters: list[Any]) -> Repeat | None:
    """`op.foreach(*args)`, which adds 1 to each item's counter, unless that is None.

    Whatever stops it, an item has had both its call and its count, or neither. It gives a
    quicker way to make the call again, if there is one.
    """
    items = Items(op.spec, args, {}, counters)  # type: ignore[arg-type]
    if is_dynamo_compiling():
        _one_by_one(op, items, range(items.count), [None] * items.count)
        return None
    _eagerly(op, items, args, {})
    return items.repeat


def _called(op: Op, items: Items, item: int) -> Any:
    args, kwargs = items.arguments(item)
    return op(*args, **kwargs)


def _one_by_one(op: Op, items: Items, chosen: Sequence[int], results: list[Any]) -> list[Any]:
    done = []
    with uninterrupted() if items.is_counted else contextlib.nullcontext():
        try:
            for i in chosen:
                results[i] = _called(op, items, i)
                done.append(i)
        finally:
            torch_private.add_one(items.counters_of(done))
    return results


@torch_private.untraced
def _eagerly(op: Op, items: Items, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
    if (batched := _batched(op, items)) is not None:
        results, _, alone = batched
        return _one_by_one(op, items, alone, results) if alone else results
    handler = handler_of(items.columns) or handler_of(items.out or ())
    if handler is not None and handler.is_wrapper:
        return handler.__opforge__(op.foreach, args, kwargs)
    if handler is None and not trace.state.depth:
        for i in range(items.count):  # a call is not kept, since an item may resize another
            checked(op, items, i)
    return _one_by_one(op, items, range(items.count), [None] * items.count)


def _is_watched() -> bool:
    """Whether torch has to see each call. A profiler is shown what runs without it."""
    levels, current = torch_private.DUAL_LEVEL
    for query in torch_private.OBSERVERS:
        if query.python() and query.python is not torch_private.profiling:
            return True
    return levels[current] >= 0


def _settings() -> tuple[Any, ...]:
    modes = torch.is_grad_enabled(), torch.is_inference_mode_enabled()
    return *modes, torch.get_default_dtype(), selection.forced()


class Repeat:
    """The plan of a call of `counted` that left nothing open. It holds no tensor."""

    def __init__(self, op: Op, items: Items, plan: ListPlan, flags: bytes, kinds: bytes) -> None:
        self._op, self._plan, self._flags, self._kinds = op, plan, flags, kinds
        self._items = items.refilled([], [])
        self._key = list(map(type, items.columns)), items.count, _settings()

    def ready(self, args: tuple[Any, ...], counters: list[Any]) -> Callable[[], Any] | None:
        """The call, or None if the plan does not hold. A list of numbers must keep its type."""
        columns = [*args, counters]
        if self._key != (list(map(type, columns)), len(counters), _settings()):
            return None
        if trace.state.depth or not torch_private.may_bypass_dispatcher(()):
            return None
        found = survey([columns[c] for c in self._items.tensors], len(counters), self._flags)
        if found is None or found[0] != self._kinds or found[2]:
            return None
        self._op.spec.parameters.outside.check()
        return functools.partial(self._plan.run, self._items.refilled(columns, counters), found[1])


def _batched(op: Op, items: Items) -> tuple[list[Any], list[torch.Tensor], list[int]] | None:
    """`ListPlan.run`. None if it did nothing, as where the order of the items matters."""
    if (
        not items.count
        or trace.state.depth
        or _is_watched()
        or (outline := items.outline()) is None
    ):
        return None
    op.spec.parameters.outside.check()
    written = (*items.written, len(items.columns) - 1) if items.is_counted else items.written
    tensors = [items.columns[c] for c in items.tensors]
    flags = bytes([c in written for c in items.tensors])
    found = survey(tensors, items.count, flags)
    if found is None or found[2] or not tensors:
        return None
    shared = outline, _settings()
    plans = _plans.get(op) or _plans.setdefault(op, Plans())
    plan = plans.plan_for(op, items, shared, found[0])
    if plan.alone or plan.checks:
        plans.check(op, items, shared, plan)
    elif items.is_counted and plan.takes_any_size and items.is_told_by_types():
        items.repeat = Repeat(op, items, plan, flags, found[0])
    if not torch_private.profiling():
        return plan.run(items, found[1])
    with torch_private.profiled_as(f"opforge::{op.spec.name}.foreach"):
        return plan.run(items, found[1])


def shares_of(op: Op, tensors: Sequence[torch.Tensor], *numbers: float) -> list[torch.Tensor]:
    """Vectors whose elements add up to those of `op(x, *numbers)` for all x.

    `op` is a reduction that sums one float64.
    """
    shares: list[torch.Tensor] = []
    alone: Sequence[int] = range(len(tensors))
    if not is_dynamo_compiling():
        spec: Any = op.spec
        if (batched := _batched(op, Items(spec, (tensors, *numbers), {}))) is not None:
            _, shares, alone = batched
    return [*shares, *(op(tensors[i], *numbers).reshape(1) for i in alone)]
