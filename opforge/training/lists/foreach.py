"""`op.foreach`, and the sum of a formula over a list."""

from __future__ import annotations

import contextlib
import weakref
from collections.abc import Sequence
from typing import Any

import torch
from torch.compiler import is_dynamo_compiling

from ...backends import selection
from ...facade.tensor import Tensor, call_unwrapped
from ...runtime import torch_private
from ...spec import trace
from ...spec.bounded import Bounded
from ...spec.op import Op
from ...spec.specs import ElementwiseSpec, RowSpec
from ...spec.stand_in import handler_of
from .items import Items
from .plan import ListPlan, checked

_MAX_KEYS, _PLANS_PER_KEY = 256, 4
_plans: weakref.WeakKeyDictionary[Op, dict[Any, list[tuple[Any, ListPlan]]]] = (
    weakref.WeakKeyDictionary()
)


def foreach(op: Op, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
    spec = op.spec
    if not isinstance(spec, ElementwiseSpec | RowSpec) or op.front is not None:
        raise TypeError(f"{spec.name} is not elementwise, so it has no foreach; call it in a loop")
    items = Items(spec, args, kwargs)
    if is_dynamo_compiling():
        return [_called(op, items, i) for i in range(items.count)]
    return _eagerly(op, items, args, kwargs)


def _called(op: Op, items: Items, item: int) -> Any:
    args, kwargs = items.arguments(item)
    return op(*args, **kwargs)


@torch_private.untraced
def _eagerly(op: Op, items: Items, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
    if (batched := _batched(op, items)) is not None:
        results, _, alone = batched
        for i in alone:
            results[i] = _called(op, items, i)
        return results
    handler = handler_of(items.columns) or handler_of(items.out or ())
    if handler is Tensor:
        return call_unwrapped(op.foreach, args, kwargs)
    if handler is None and not trace.state.depth:
        for i in range(items.count):  # a call is not kept, since an item may resize another
            checked(op, items, i)
    return [_called(op, items, i) for i in range(items.count)]


def _is_watched() -> bool:
    """Whether torch has to see each call. A profiler is shown what runs without it."""
    levels, current = torch_private.DUAL_LEVEL
    return levels[current] >= 0 or any(
        query.python()
        for query in torch_private.OBSERVERS
        if query.python is not torch_private.profiling
    )


def _batched(op: Op, items: Items) -> tuple[list[Any], list[torch.Tensor], list[int]] | None:
    """`ListPlan.run` and the items that it left. None if it did nothing."""
    if (
        not items.count
        or trace.state.depth
        or _is_watched()
        or (outline := items.outline()) is None
    ):
        return None
    op.spec.parameters.outside.check()
    modes = torch.is_grad_enabled(), torch.is_inference_mode_enabled(), torch.get_default_dtype()
    key, tensors = (outline[0], modes, selection.forced()), outline[1]
    plans = _plans.get(op) or _plans.setdefault(op, Bounded(_MAX_KEYS))
    known = plans.get(key, [])
    plan = next((plan for fits, plan in known if fits(*tensors)), None)
    if plan is None:
        if not all(map(torch_private.is_plain, tensors)):
            return None
        plan = ListPlan(op, items)
        plans[key] = [(torch_private.guard(tensors), plan), *known[: _PLANS_PER_KEY - 1]]
    shown = torch_private.profiled_as if torch_private.profiling() else contextlib.nullcontext
    with shown(f"opforge::{op.spec.name}.foreach"):
        found = plan.run(items)
    return found and (*found, plan.alone)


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
