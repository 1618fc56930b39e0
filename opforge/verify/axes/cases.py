"""The cases of an `OpSpec`, for one dtype."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import torch

from ...spec import dtypes, probe
from ...spec.axes import probe as axis_probe
from ...spec.errors import DtypeError
from ...spec.op import Op
from ..cases.case import Case, Tier
from ..cases.layouts import CONTIGUOUS, TRANSPOSED, Layout
from .call import AxisCall
from .variants import VARIANTS

_LAYOUTS = {
    "transposed": (Tier.COVERING, (TRANSPOSED,)),
    "channels-last": (Tier.COVERING, (Layout(order=(2,)),)),
    "stepped": (Tier.FULL, (Layout(step=2), Layout(step=3))),
    "sliced": (Tier.FULL, (Layout(padding=3, offset=1), CONTIGUOUS, TRANSPOSED)),
}
_LONG, _MOST_ELEMENTS = 203, 2**20
"""The length is several tiles of each back end, and a part of one."""


def _variants(op: Op, dtype: torch.dtype) -> dict[str, dict[str, Any]]:
    if op.front is not None:
        table = VARIANTS[op.spec.name] if dtype in dtypes.FLOATS else {}
        with axis_probe.seeded():
            return {label: make(dtype) for label, make in table.items()}
    try:
        return {"": axis_probe.arguments(op, probe.signature_for(op, dtype))}
    except DtypeError:
        return {}


def _other_sizes(op: Op, values: Mapping[str, Any]) -> Iterator[tuple[str, Tier, dict[str, Any]]]:
    """Each size in turn is changed wherever it occurs, if the op takes that."""
    tensors = [x for x in values.values() if isinstance(x, torch.Tensor)]
    # A smaller table would leave an index out of range.
    shrinks = not any(dtypes.is_integer(x.dtype) for x in tensors)
    sizes = sorted({n for x in tensors for n in x.shape} - {0, 1}, reverse=True)
    for rank, size in enumerate(sizes):
        longer = max(_LONG, size + 1) if rank == 0 else 2 * size + 1
        for choices in ((longer, size * (longer // size + 1)), *([(1,), (0,)] if shrinks else [])):
            for new in choices:
                counts = (math.prod(new if n == size else n for n in x.shape) for x in tensors)
                if max(counts) > _MOST_ELEMENTS:
                    continue
                if axis_probe.takes(op, changed := axis_probe.resized(values, {size: new})):
                    tier = Tier.COVERING if rank == 0 and new else Tier.FULL
                    yield f"{new} in place of {size}", tier, changed
                    break


def _of_variant(op: Op, dtype: torch.dtype, values: Mapping[str, Any]) -> Iterator[Case]:
    def case(label: str, tier: Tier, call: AxisCall, **how: Any) -> Case:
        run = functools.partial(call.run, **how)
        return Case(op.spec.name, dtype, label, tier, run, call.expect, gaps=call.gaps)

    call = AxisCall(op, values)
    basic = replace(case("contiguous", Tier.CORE, call, out=True), remark=call.notes)
    yield basic
    rank = max(x.dim() for x in call.tensors.values())
    for label, (tier, layouts) in _LAYOUTS.items():
        if rank > max(layouts[0].order, default=0) + (label == "channels-last"):
            yield replace(case(label, tier, call, layouts=layouts), expect=lambda: basic.expected)
    if dtypes.is_inexact(dtype):
        twice = AxisCall(op, values, order=2)
        yield replace(case("twice differentiated", Tier.COVERING, twice), rests_on=basic)
    for label, tier, changed in _other_sizes(op, values):
        other = case(label, tier, AxisCall(op, changed))
        yield replace(other, rests_on=basic, degenerate=label.startswith(("0 ", "1 ")))


def cases(op: Op, dtype: torch.dtype, is_main: bool) -> list[Case]:
    """Every case, of all tiers. There are none when the op does not take the dtype.

    Each is a few kernels to build, so the covering set has all only of the main variant and dtype.
    """
    found = []
    for k, (label, values) in enumerate(_variants(op, dtype).items()):
        for case in _of_variant(op, dtype, values):
            is_basic = case.tier is Tier.CORE
            if not ((is_main or not k) if is_basic else (is_main and not k)):
                case.tier = Tier.FULL
            case.label = f"{label}, {case.label}" if label else case.label
            found.append(case)
    return found
