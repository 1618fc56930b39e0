"""The cases of a row op, for one dtype."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...spec import dtypes, probe
from ...spec.errors import DtypeError
from ...spec.geometry import Shape
from ...spec.op import Op
from ...spec.rows.probe import row_shapes
from ...spec.signature import Arg
from ..bounds import floats
from ..cases import samples
from ..cases.case import Case, Outcome, Tier
from ..cases.layouts import CONTIGUOUS, TRANSPOSED, Layout
from .call import RowCall, seed_for
from .variants import VARIANTS, Drawn

_ROWS, _LENGTH = 19, 75
"""No other size is 19, so a dimension of that size counts rows."""

_SIZES = {
    "rows of 1": (5, 1),
    "rows of 3": (67, 3),
    "rows of 16": (35, 16),
    "rows of 257": (5, 257),
    "rows of 1024": (3, 1024),
    "one row": (1, 131),
    "no rows": (0, 6),
    "rows of 0": (3, 0),
}
_LONG = {"long rows": (3, 9001), "one very long row": (1, 140_003)}
_LAYOUTS = {
    "transposed": (TRANSPOSED,),
    "stepped": (Layout(step=2), Layout(step=3)),
    "sliced": (Layout(padding=3, offset=1), CONTIGUOUS, TRANSPOSED),
}
_COPIES = 64
"""Of the rows, in the batch that is large enough for threads."""

Variant = Callable[[int, int], Mapping[str, Any]]
"""The arguments for a number of rows and a length, with a `Drawn` for each tensor."""


class _Pattern(NamedTuple):
    """What the tensors hold."""

    change: Callable[[Any, torch.dtype], Any] = lambda x, dtype: x
    """Of the first tensor's values, as a float64 matrix of its rows."""
    repeats: int | None = None
    """A dimension along which every tensor repeats three values, and each gradient one."""


_ORDINARY = _Pattern()


def _special(x: Any, dtype: torch.dtype) -> Any:
    """A few rows get what breaks kernels. The others show that it stays in its row."""
    middle = x.shape[1] // 2
    edits: list[tuple[Any, Any]] = [(middle, np.nan), (-1, np.nan), (-1, np.inf), (0, -np.inf)]
    edits += [(slice(middle), -np.inf), (..., -np.inf), (..., 0.0), (..., 1.5)]
    for row, (where, value) in zip(x[1::3], edits, strict=False):
        row[where] = value
    return x


def _extreme(x: Any, dtype: torch.dtype) -> Any:
    """Large means, squares that leave the range, ties and subnormals."""
    digits, tiny, top = floats.format_of(dtype)
    far = min(top, 2.0**200) ** 0.55
    x[0::6] += 2.0 ** (digits - 4)
    x[1::6] *= far
    x[2::6] /= far
    x[3::6, ::2] = 40.0
    x[4::6, 1::2] = tiny / 4
    return x


class _Plan:
    def __init__(self, op: Op, dtype: torch.dtype, is_main: bool) -> None:
        self.op, self.dtype, self.is_main = op, dtype, is_main
        self.rng = samples.generator(op.spec.name, dtype)

    def variants(self) -> dict[str, Variant]:
        if self.op.front is not None:
            takes, table = VARIANTS[self.op.spec.name]
            taken = table if self.dtype in takes else {}
            return {label: functools.partial(make, self.dtype) for label, make in taken.items()}
        try:
            signature = probe.signature_for(self.op, self.dtype)
        except DtypeError:
            return {}
        entries = dict(zip(self.op.spec.parameters.names, signature, strict=True))
        known, example = probe.example_values(self.op), probe.example_arguments(self.op) or {}
        fixed = {name: value for name, value in known.items() if not isinstance(value, Arg)}

        def variant(rows: int, length: int) -> dict[str, Any]:
            values = dict(fixed)
            for name, (shape, below) in row_shapes(self.op, signature, rows, length).items():
                dtype, given = entries[name].dtype, example.get(name)  # type: ignore[union-attr]
                domain = (getattr(self.op.spec, "domain", None) or {}).get(name)
                if domain is None and below is not None:
                    domain = (0, below - 1)
                elif domain is None and given is not None and given.numel():
                    domain = _range_of(given)
                values[name] = Drawn(shape, dtype, domain)
            return values

        return {"": variant}

    def drawn(self, x: Drawn, pattern: _Pattern, is_first: bool) -> Tensor:
        values = samples.ordinary(x.dtype, math.prod(x.shape), self.rng, x.domain).reshape(x.shape)
        if is_first and x.dtype.is_floating_point and x.domain is None and values.size:
            rows = values.astype(np.float64).reshape(-1, x.shape[-1] if x.shape else 1)
            values = floats.rounded(pattern.change(rows, x.dtype), x.dtype).reshape(x.shape)
        if pattern.repeats is not None and values.ndim > -1 - pattern.repeats:
            values = values.take(np.arange(x.shape[pattern.repeats]) % 3, pattern.repeats)
        if x.ignored is not None:
            values.reshape(-1)[2::5] = x.ignored
        return floats.tensor_of(np.array(values), x.dtype)

    def call(
        self, variant: Variant, size: Shape, pattern: _Pattern = _ORDINARY, order: int = 1
    ) -> RowCall | None:
        values = dict(variant(*size))
        tensors = {name: x for name, x in values.items() if isinstance(x, Drawn)}
        if any(x.domain and x.domain[0] > x.domain[1] for x in tensors.values()):
            return None  # a position in an empty row
        first = next((name for name, x in tensors.items() if x.domain is None), None)
        values |= {name: self.drawn(x, pattern, name == first) for name, x in tensors.items()}
        return RowCall(self.op, values, order, seed_for if pattern.repeats is None else _alike)

    def case(self, label: str, tier: Tier, call: RowCall, **how: Any) -> Case:
        run = functools.partial(call.run, **how)
        return Case(self.op.spec.name, self.dtype, label, tier, run, call.expect, gaps=call.gaps)

    def cases(self) -> Iterator[Case]:
        for i, (label, variant) in enumerate(self.variants().items()):
            for case in self.of_variant(variant, i == 0):
                case.label = f"{label}, {case.label}" if label else case.label
                yield case

    def of_variant(self, variant: Variant, is_first: bool) -> Iterator[Case]:
        """Each dtype, layout and order is a kernel to build, so only the main ones have all."""
        usual = Tier.COVERING if self.is_main else Tier.FULL
        first = usual if is_first else Tier.FULL
        common = Tier.COVERING if is_first or self.is_main else Tier.FULL
        call = self.call(variant, (_ROWS, _LENGTH))
        assert call is not None
        basic = self.case("contiguous", Tier.CORE if common is Tier.COVERING else common, call)
        basic.run, basic.remark = functools.partial(call.run, out=is_first), call.notes
        yield basic
        for label, layouts in _LAYOUTS.items():
            case = self.case(label, first, call, layouts=layouts, out=True)
            yield replace(case, expect=lambda: basic.expected)
        for label, run in (("one row at a time", _apart), ("among many rows", _among_many)):
            case = replace(basic, label=label, tier=first, run=functools.partial(run, call))
            # A random number belongs to a place in the batch, and a mean's gradient to its size.
            is_of_batch = call.draws or (call.op.front and call.values.get("reduction") == "mean")
            if _rows_dim(next(iter(call.tensors.values()))) is not None and not is_of_batch:
                yield replace(case, repeats=basic, remark=None, across_batches=True)
        plans = [(label, usual, size, _ORDINARY, 1) for label, size in _SIZES.items()]
        plans += [("long rows", first, _LONG["long rows"], _ORDINARY, 1)]
        plans += [("one very long row", Tier.FULL, _LONG["one very long row"], _ORDINARY, 1)]
        if dtypes.is_inexact(self.dtype):
            plans += [
                ("twice differentiated", first, (7, 37), _ORDINARY, 2),
                ("special values", common, (43, 37), _Pattern(_special), 1),
                ("large and small rows", common, (16, 37), _Pattern(_extreme), 1),
                ("a row of like terms", first, (2, 8191), _Pattern(repeats=-1), 1),
                ("many like rows", first, (4099, 4), _Pattern(repeats=-2), 1),
            ]
        for label, tier, size, pattern, order in plans:
            if (other := self.call(variant, size, pattern, order)) and not _is_refused(other):
                is_thin = min(size) < 2 or pattern.change is _special
                yield replace(self.case(label, tier, other), rests_on=basic, degenerate=is_thin)


def _range_of(x: Tensor) -> samples.Domain:
    """The range of an example's integers, or of floats of which none is negative."""
    if x.dtype is torch.bool or x.is_complex() or x.dtype in dtypes.CAST_ONLY:
        return None
    low, high = x.min().item(), x.max().item()
    return (low, high) if dtypes.is_integer(x.dtype) or 0 <= low < high < math.inf else None


def _is_refused(call: RowCall) -> bool:
    """An empty row has no extreme."""
    empty = any(x.shape[-1:] == (0,) for x in call.tensors.values())
    return empty and call.spec.name in ("amax", "amin", "argmax", "argmin") and bool(call.op.front)


def _alike(label: str, like: Tensor) -> Tensor:
    return torch.full(like.shape, 0.7, dtype=like.dtype)


def _rows_dim(x: Tensor) -> int | None:
    return x.shape.index(_ROWS) if _ROWS in x.shape else None


def _rebatched(call: RowCall, device: torch.device, rows: Sequence[int]) -> Outcome:
    """The call on these of its rows. It gives what has a part for each row."""
    chosen = torch.tensor(rows)

    def taken(x: Tensor) -> Tensor:
        return x if (dim := _rows_dim(x)) is None else x.index_select(dim, chosen)

    def seed(label: str, like: Tensor) -> Tensor:
        return taken(call.seed(label, whole[label]))

    whole = call.run(device)
    values = {**call.values, **{name: taken(x) for name, x in call.tensors.items()}}
    found = RowCall(call.op, values, call.order, seed).run(device)
    return {label: y for label, y in found.items() if _rows_dim(whole[label]) is not None}


def _apart(call: RowCall, device: torch.device) -> Outcome:
    outcome = call.run(device)
    for rows in ([0], [_ROWS - 1], [9, 3, 4]):
        for label, y in _rebatched(call, device, rows).items():
            dim = outcome[label].shape.index(_ROWS)
            outcome[label] = outcome[label].index_copy(dim, torch.tensor(rows, device=device), y)
    return outcome


def _among_many(call: RowCall, device: torch.device) -> Outcome:
    """It gives the last copy, and runs on another number of threads."""
    outcome, threads = call.run(device), torch.get_num_threads()
    with contextlib.ExitStack() as stack:
        stack.callback(torch.set_num_threads, threads)
        torch.set_num_threads(3 if threads == 2 else 2)
        many = _rebatched(call, device, [5, *list(range(_ROWS)) * _COPIES])
    for label, y in many.items():
        outcome[label] = y.narrow(outcome[label].shape.index(_ROWS), -_ROWS, _ROWS)
    return outcome


def takes(op: Op, dtype: torch.dtype) -> bool:
    """Whether the op's cases in `dtype` are those of this module."""
    with contextlib.suppress(DtypeError):
        return op.front is not None or op.needs_shapes(probe.signature_for(op, dtype))
    return False


def cases(op: Op, dtype: torch.dtype, is_main: bool) -> list[Case]:
    """Every case, of all tiers. There are none when the op does not take the dtype."""
    return list(_Plan(op, dtype, is_main).cases())
