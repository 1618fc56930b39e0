"""The cases of an elementwise op or a reduction, for one dtype."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from ...spec import dtypes, probe
from ...spec.errors import DtypeError
from ...spec.geometry import Shape
from ...spec.op import Op
from ...spec.signature import Arg
from ...spec.specs import FormulaSpec, ReductionSpec
from ..bounds import floats
from ..bounds.calls import builtin_name
from ..references import REFERENCES
from . import notes, samples
from .case import Case, Note, Outcome, Tier
from .invocation import Invocation, result_labels
from .layouts import ARRANGEMENTS, CONTIGUOUS, TRANSPOSED, Layout

_BROADCASTS: dict[str, tuple[Shape, ...]] = {
    "broadcast row": ((19, 37), (37,)),
    "broadcast column": ((19, 1), (19, 37)),
    "broadcast both": ((19, 1), (1, 37)),
    "broadcast channel": ((3, 5, 4, 9), (5, 1, 1)),
    "broadcast 0-dim": ((67,), ()),
    "empty by broadcasting": ((0, 1), (5,)),
}
"""The shapes that the tensors take in turn."""

_REDUCTIONS: dict[str, tuple[Shape, Shape | None, bool]] = {
    "all": ((21, 55), None, False),
    "rows": ((21, 55), (1,), False),
    "columns": ((21, 55), (0,), True),
    "outer and inner": ((5, 7, 33), (0, 2), False),
    "middle": ((5, 7, 33), (1,), True),
    "long": ((3, 70001), (1,), False),
}

_LIKE_TERMS: dict[str, tuple[Shape, int]] = {"rows": ((4, 8191), 1), "columns": ((8191, 4), 0)}
"""Shapes, and a dimension that repeats one value. Rounding errors of random terms cancel, and
hide the order of a sum. Those of like terms pile up, unless it is pairwise or in a wider type."""

_LIKE_GRADIENTS = (1021, 4)

_REPEATS = 128
"""Copies of the samples in the case that is large enough for threads."""


class _Plan:
    """Cases for one op and dtype. What the covering set leaves out depends on nothing else."""

    def __init__(self, op: Op, dtype: torch.dtype, is_main: bool) -> None:
        assert isinstance(op.spec, FormulaSpec)
        self.op, self.spec, self.dtype, self.is_main = op, op.spec, dtype, is_main
        self.rng = samples.generator(op.spec.name, dtype)

    def tiers(self, names: Sequence[str], first: Tier) -> dict[str, Tier]:
        """One of the names, by lot, is in tier `first`; the others are in the next."""
        chosen = self.rng.integers(len(names))
        return {name: Tier(first + (i != chosen)) for i, name in enumerate(names)}

    def case(self, label: str, tier: Tier, call: Invocation, **how: Any) -> Case:
        run = functools.partial(call.run, **how)
        return Case(self.spec.name, self.dtype, label, tier, run, call.expect, gaps=call.gaps)

    def remark(self, call: Invocation) -> Callable[[Outcome], list[Note]] | None:
        is_users = builtin_name(self.spec) is None
        return functools.partial(notes.on, call, self.is_main) if is_users else None

    def domain(self, name: str) -> samples.Domain:
        return (self.spec.domain or {}).get(name)

    def sampled(self, fixed: Mapping[str, Any], tensors: Mapping[str, torch.dtype]) -> Invocation:
        # A built-in's own reference holds everywhere, so its domain only guides the samples.
        confined = builtin_name(self.spec) not in REFERENCES
        domains = list(map(self.domain, tensors))
        columns = samples.columns(list(tensors.values()), domains, self.rng, confined)
        drawn = dict(zip(tensors, map(floats.tensor_of, columns, tensors.values()), strict=True))
        return Invocation(self.op, {**fixed, **drawn})

    def shaped(
        self, fixed: Mapping[str, Any], tensors: Mapping[str, torch.dtype], shapes: Sequence[Shape]
    ) -> Invocation:
        """Ordinary values, since a sum of special ones is NaN whatever the kernel does."""
        drawn = {}
        for i, (name, dtype) in enumerate(tensors.items()):
            shape = shapes[0 if name in getattr(self.spec, "updates", ()) else i % len(shapes)]
            x = samples.ordinary(dtype, math.prod(shape), self.rng, self.domain(name))
            drawn[name] = floats.tensor_of(x, dtype).reshape(shape)
        return Invocation(self.op, {**fixed, **drawn})

    def variants(self) -> Iterator[tuple[str, dict[str, Any], dict[str, torch.dtype]]]:
        """For each example that takes the dtype: a label, its other arguments, and its tensors."""
        examples = self.op.traits.examples if self.op.traits else ({},)
        for example in examples:
            try:
                signature = probe.signature_for(self.op, self.dtype, example)
            except DtypeError:
                continue
            known = probe.example_values(self.op, example)
            fixed = {name: value for name, value in known.items() if not isinstance(value, Arg)}
            entries = zip(self.spec.parameters.names, signature, strict=True)
            tensors = {n: e.dtype for n, e in entries if n not in fixed and isinstance(e, Arg)}
            if self.dtype in tensors.values() or not tensors:
                yield "".join(f"{k}={v}, " for k, v in example.items()), fixed, tensors

    def cases(self) -> Iterator[Case]:
        for i, (label, fixed, tensors) in enumerate(self.variants()):
            if not tensors:  # every parameter has a default
                tensors = {self.spec.parameters.names[0]: self.dtype}
            if isinstance(self.spec, ReductionSpec):
                found = self.reductions(fixed, tensors)
            else:
                found = self.elementwise(fixed, tensors, is_first=i == 0)
            for case in found:
                case.label = label + case.label
                yield case

    def reductions(self, fixed: dict[str, Any], tensors: dict[str, torch.dtype]) -> Iterator[Case]:
        for label, tier in self.tiers(list(_REDUCTIONS), Tier.CORE).items():
            shape, dim, keepdim = _REDUCTIONS[label]
            tier = Tier.COVERING if label == "long" else tier
            call = replace(self.shaped(fixed, tensors, [shape]), dim=dim, keepdim=keepdim)
            yield self.case(f"over {label}", tier, call, out=True)
            if label != "long":
                layouts = (TRANSPOSED, Layout(step=2))
                yield self.case(f"over {label}, strided", Tier.COVERING, call, layouts=layouts)
        for label, (shape, along) in _LIKE_TERMS.items() if dtypes.is_inexact(self.dtype) else ():
            few = self.shaped(fixed, tensors, [(*shape[:along], 1, *shape[along + 1 :])])
            many = {name: x.expand(shape) for name, x in few.tensors.items()}
            call = Invocation(self.op, {**fixed, **many}, dim=(along,), needs=())
            yield self.case(f"over {label} of like terms", Tier.CORE, call)
        if len(tensors) > 1:
            call = replace(self.shaped(fixed, tensors, _BROADCASTS["broadcast row"]), dim=(1,))
            yield self.case("over rows, broadcast", Tier.COVERING, call)
        flat = self.sampled(fixed, tensors)
        column = {name: x[:, None] for name, x in flat.tensors.items()}
        call = Invocation(self.op, {**flat.values, **column}, dim=(1,))
        yield replace(self.case("over one element", Tier.CORE, call), remark=self.remark(call))

    def elementwise(
        self, fixed: dict[str, Any], tensors: dict[str, torch.dtype], is_first: bool
    ) -> Iterator[Case]:
        call = self.sampled(fixed, tensors)
        flat = self.case("contiguous", Tier.CORE, call, out=is_first)
        flat.remark = self.remark(call)
        yield flat
        for label, tier in self.tiers(list(ARRANGEMENTS), Tier.CORE).items():
            shape, layouts = ARRANGEMENTS[label]
            tier = tier if is_first else Tier.FULL
            case = self.case(label, tier, call, layouts=layouts, shape=shape, out=True)
            yield replace(case, repeats=flat)
        if not is_first:
            return
        usual = Tier.COVERING if self.is_main else Tier.FULL
        yield replace(flat, label="large", tier=usual, run=_large(call), repeats=flat, remark=None)
        for label, shape in (("0-dim", ()), ("empty", (3, 0))):
            case = self.case(label, usual, self.shaped(fixed, tensors, [shape]), out=True)
            yield replace(case, rests_on=flat)
        for case in self.unlike(call, fixed, tensors, usual):
            yield replace(case, rests_on=flat) if case.label.startswith("empty") else case

    def unlike(
        self, call: Invocation, fixed: dict[str, Any], tensors: dict[str, torch.dtype], usual: Tier
    ) -> Iterator[Case]:
        """Cases whose operands differ in shape, kind or dtype, and the in-place form."""
        traits, (first, *others) = self.op.traits, tensors
        is_first = first == self.spec.parameters.names[0]
        fits = is_first and self.op.trace(call.signature).graph.dtypes == (tensors[first],)
        if traits and traits.in_place and fits:
            yield self.case("in place", usual, Invocation(self.op.in_place, call.values))
        if not others:
            return
        updates = getattr(self.spec, "updates", ())
        tiers = self.tiers(list(_BROADCASTS)[:-1], Tier.CORE) if self.is_main else {}
        for label, shapes in _BROADCASTS.items():
            if not updates or np.broadcast_shapes(*shapes) == shapes[0]:
                spread = self.shaped(fixed, tensors, shapes)
                layouts = (CONTIGUOUS, Layout(offset=1))
                yield self.case(label, tiers.get(label, usual), spread, layouts=layouts, out=True)
        last = others[-1]
        if dtypes.is_inexact(tensors[last]):
            yield self.case(
                f"gradient of {last} alone", usual, replace(call, needs=[last], gaps=[])
            )
        if last in updates:
            return
        if dtypes.is_inexact(tensors[last]):
            few = self.shaped(fixed, tensors, [_LIKE_GRADIENTS[1:]]).tensors
            many = {
                name: x if name == last else x.expand(_LIKE_GRADIENTS) for name, x in few.items()
            }
            summing = Invocation(self.op, {**fixed, **many}, needs=[last], alike=0)
            yield self.case(f"gradient of {last} from like terms", usual, summing)
        changed = {f"{last} in {dtypes.name_of(d)}": d for d in _partners(tensors[last])}
        for label, dtype in changed.items():
            if not updates and self.takes(mixed := self.sampled(fixed, {**tensors, last: dtype})):
                yield self.case(label, usual, mixed)
        tier = Tier.COVERING if self.dtype in (torch.int8, torch.bfloat16) else usual
        for number in _numbers(tensors[last], self.domain(last)):
            rest = {name: dtype for name, dtype in tensors.items() if name != last}
            if self.takes(with_number := self.sampled({**fixed, last: number}, rest)):
                yield self.case(f"{last}={number!r}", tier, with_number)

    def takes(self, call: Invocation) -> bool:
        try:
            self.op.trace(call.signature)
        except TypeError:
            return False
        return True


def _partners(dtype: torch.dtype) -> list[torch.dtype]:
    """Dtypes to mix with `dtype`."""
    if dtype is torch.bool or dtype in dtypes.CAST_ONLY:
        return []
    return [torch.bfloat16 if dtype is torch.float32 else torch.float32]


def _numbers(dtype: torch.dtype, domain: samples.Domain) -> list[Any]:
    """Python numbers to stand in for a tensor. 200 does not fit in int8."""
    if dtype is torch.bool:
        return []
    numbers: list[Any] = [0.3, -0.0, 2.0] if dtypes.is_inexact(dtype) else [3, -2, 200]
    if domain is None:
        return numbers
    return [n for n in numbers if domain[0] <= n <= domain[1]] or [type(numbers[0])(domain[1])]


def _large(call: Invocation) -> Any:
    def run(device: torch.device) -> Outcome:
        """The samples many times over. It gives a copy that differs from the first, if any does."""
        tiled = {name: x.to(device).repeat(_REPEATS) for name, x in call.tensors.items()}
        results = [y.reshape(_REPEATS, -1) for y in call.call(tiled)]
        outcome = {}
        for label, y in zip(result_labels(len(results)), results, strict=True):
            x = floats.array_of(y)
            outcome[label] = y[int((~floats.same(x, x[:1])).any(1).argmax())]
        return outcome

    return run


def cases(op: Op, dtype: torch.dtype, is_main: bool) -> list[Case]:
    """Every case, of all tiers. There are none when the op does not take the dtype."""
    return list(_Plan(op, dtype, is_main).cases())
