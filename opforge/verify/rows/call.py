"""One call of a row op on given values: running it, and saying what it must give."""

from __future__ import annotations

import contextlib
import itertools
import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ...backends.work import faults_waived
from ...spec import dtypes
from ...spec.errors import SpecError
from ...spec.probe import tables_among
from ...spec.rows.tracing import Nested, RowTrace
from ...spec.signature import signature_of
from ...spec.specs import ElementwiseSpec
from ..bounds import floats, interval
from ..bounds.calls import DEFAULT_ULP, NoReferenceError, reference_of
from ..bounds.expected import Expected, stored
from ..bounds.interval import Interval
from ..cases import samples
from ..cases.case import FaultError, Note, Outcome
from ..cases.invocation import FormulaCall, result_labels
from ..cases.layouts import CONTIGUOUS, Layout, Placed
from . import draws, in_torch, rules
from .bounded import Bounded
from .bounding import Bounding
from .rules import Estimate

Seeder = Callable[[str, Tensor], Tensor]
"""The incoming gradient for the tensor of a label."""


def seed_for(label: str, like: Tensor) -> Tensor:
    drawn = samples.seeds(like.dtype, like.numel(), samples.generator(label))
    return floats.tensor_of(drawn, like.dtype).reshape(like.shape)


def arrays_of(values: Iterable[Any]) -> list[Any]:
    """Arguments as a reference takes them."""
    return [floats.widened(floats.array_of(x)) if isinstance(x, Tensor) else x for x in values]


def labelled(returned: Any) -> dict[str, Tensor]:
    """What a reference returned, as tensors under the labels of results."""
    found = [np.asarray(y) for y in in_torch.as_tuple(returned)]
    short = {"f": np.float64, "c": np.complex128}
    found = [y.astype(short.get(y.dtype.kind, y.dtype)) for y in found]
    return dict(zip(result_labels(len(found)), map(torch.tensor, found), strict=True))


def _derivatives(
    results: Sequence[Tensor], leaves: Mapping[str, Tensor], order: int, seed: Seeder
) -> Iterator[tuple[str, Tensor]]:
    """The results, then for each order the gradients of a weighted sum of the last."""
    level = dict(zip(result_labels(len(results)), results, strict=True))
    yield from level.items()
    for suffix in ("", ", second order")[: order if leaves else 0]:
        live = {label: y for label, y in level.items() if y.requires_grad}
        grads: Sequence[Tensor | None] = [None] * len(leaves)
        if live:
            grads = torch.autograd.grad(
                list(live.values()),
                list(leaves.values()),
                [seed(*item) for item in live.items()],
                create_graph=order > 1 and not suffix,
                allow_unused=True,
            )
        level = {
            f"gradient of {name}{suffix}": torch.zeros_like(x) if grad is None else grad
            for (name, x), grad in zip(leaves.items(), grads, strict=True)
        }
        yield from level.items()


@dataclass(eq=False)
class RowCall(FormulaCall):
    order: int = 1
    """How many times it is differentiated."""
    seed: Seeder = seed_for
    gaps: list[str] = field(default_factory=list)
    options: Mapping[str, Any] = field(default_factory=dict)
    """A reduction's `dim` and `keepdim`."""

    @property
    def updates(self) -> Sequence[str]:
        return getattr(self.spec, "updates", ())

    @cached_property
    def tensors(self) -> dict[str, Tensor]:
        return {name: x for name, x in self.values.items() if isinstance(x, Tensor)}

    @cached_property
    def _tables(self) -> list[str]:
        return tables_among(self.op, self.values)

    def _but_tables(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        return {name: x for name, x in inputs.items() if name not in self._tables}

    def _leaves(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        takes = (*dtypes.FLOATS, *dtypes.COMPLEX) if self.order else ()
        return {
            n: x.requires_grad_() for n, x in self._but_tables(inputs).items() if x.dtype in takes
        }

    def _call(self, tensors: Mapping[str, Tensor], **options: Any) -> Any:
        values, options = {**self.values, **tensors}, {**self.options, **options}
        with draws.seeded(), faults_waived():
            if self.op.front is not None:
                return self.op(**values, **options)
            bound = self.spec.parameters.bind(self.spec.name, (), values)
            return self.spec.parameters.call(lambda *a, **k: self.op(*a, **k, **options), bound)

    def run(
        self, device: torch.device, layouts: Sequence[Layout] = (CONTIGUOUS,), out: bool = False
    ) -> Outcome:
        """Call the op, forward and backward, with its tensors in these layouts.

        With `out`, and for an op that updates its inputs, it also writes between guard bytes.
        """
        turns, seeds = itertools.cycle(layouts), []

        def seed(label: str, like: Tensor) -> Tensor:
            seeds.append(Placed.holding(self.seed(label, like), next(turns), device))
            return seeds[-1].tensor

        placed = {n: Placed.holding(x, next(turns), device) for n, x in self.tensors.items()}
        inputs = {name: p.tensor.detach() for name, p in placed.items()}
        leaves = self._leaves(inputs)
        returned = self._call(inputs | {name: inputs[name].clone() for name in self.updates})
        results, outcome = in_torch.as_tuple(returned), {}
        try:
            for label, y in _derivatives(results, leaves, self.order, seed):
                outcome[label] = y.detach()
        except SpecError as error:
            self.gaps[:] = [f"no gradient: {str(error).splitlines()[0]}"]
        plain = {name: p.tensor for name, p in placed.items()}
        written = [placed.pop(name) for name in self.updates]
        if written:
            self._call(plain)
        elif out and (self.op.front is None or "out" in self.op.__signature__.parameters):
            written = [Placed(y.shape, y.dtype, next(turns), device) for y in results]
            targets = tuple(p.tensor for p in written)
            self._call(plain, out=targets if isinstance(returned, tuple) else targets[0])
        for label, p in zip(result_labels(len(results)), written, strict=False):
            outcome[f"{label} in `out`"] = p.tensor
            if not p.guards_are_intact():
                raise FaultError("the guard bytes around an output were overwritten")
        for name, p in (*placed.items(), *(("gradient", p) for p in seeds)):
            if not p.is_unchanged():
                raise FaultError(f"the input {name}, or a guard byte around it, was overwritten")
        return outcome

    def _bounding(self) -> Bounding:
        return Bounding(in_torch.call, overflows=self.op.front is None)

    def _in_torch(self, values: dict[str, Any], as_written: bool) -> Any:
        return in_torch.call(self.op, (), values, as_written)

    def _estimates(self, as_written: bool = True) -> dict[str, Bounded]:
        mode = self._bounding()
        inputs: dict[str, Tensor] = {name: Bounded(x) for name, x in self.tensors.items()}
        leaves, found = self._leaves(inputs), dict[str, Any]()
        seeds = _Outside(self.seed)
        drawing = draws.drawing() if self.draws else contextlib.nullcontext()
        if self.draws and self._trace and any(isinstance(s, Nested) for s in self._trace.steps):
            raise NoReferenceError("it draws, and calls a row op that has a `gradient` of its own")
        try:
            with warnings.catch_warnings(), torch.enable_grad(), mode:
                warnings.simplefilter("ignore")
                with drawing, in_torch.with_our_ties():
                    given = self._in_torch({**self.values, **inputs, **self.options}, as_written)
                results = self._as_stored(in_torch.as_tuple(given), inputs)
                mode.differentiates, mode.additions = True, self._between_passes
                kinds = {dtypes.compute_dtype(x.dtype.to_real()) for x in leaves.values()}
                mode.terms = torch.float32 if len(kinds) > 1 else None
                for label, y in _derivatives(results, leaves, self.order, seeds):
                    found[label] = y
        except Exception as error:
            cause = str(error).splitlines()[0] if str(error) else type(error).__name__
            if not isinstance(error, NoReferenceError):
                cause = f"torch cannot run the formula: {cause}"
            if not found:
                raise NoReferenceError(cause) from error
            self.gaps[:] = [f"a gradient was not checked: {cause}"]
        return found

    def _as_stored(self, results: Sequence[Any], inputs: Mapping[str, Tensor]) -> list[Tensor]:
        found = [y if isinstance(y, Tensor) else torch.full((), y) for y in results]
        if isinstance(self.spec, ElementwiseSpec):
            found = [
                torch.broadcast_tensors(y, *self._but_tables(inputs).values())[0] for y in found
            ]
        for k, name in enumerate(self.updates):
            found[k] = found[k].to(inputs[name].dtype).expand(inputs[name].shape)
        return found

    @cached_property
    def _trace(self) -> RowTrace | None:
        """None for a built-in."""
        if self.op.front is not None:
            return None
        values = self.spec.parameters.bind(self.spec.name, (), self.values)
        signature = signature_of(self.spec, values)
        shapes = [
            tuple(x.shape) if isinstance(x, Tensor) else None
            for x, entry in zip(values, signature, strict=True)
            if hasattr(entry, "kind")
        ]
        return self.op.trace_rows(signature, shapes, torch.device("cpu"))

    @property
    def draws(self) -> bool:
        if self._trace is None:
            return self.spec.name in draws.RANDOM_REFERENCES
        return self._trace.supplied > 0

    @property
    def _between_passes(self) -> torch.dtype | None:
        """The inputs' narrowest float, if the formula takes several passes that each store it."""
        kinds, trace = {x.dtype for x in self.tensors.values()} & set(dtypes.FLOATS), self._trace
        if not kinds or trace is None or len(trace.steps) - trace.supplied == 1:
            return None
        return max(kinds, key=lambda dtype: torch.finfo(dtype).eps)

    def _referenced(self) -> dict[str, Tensor]:
        """What the spec's own `reference` gives."""
        reference = reference_of(self.spec) if self.op.traits is None else None
        if reference is None:
            return {}
        values = self.spec.parameters.bind(self.spec.name, (), self.values)
        return labelled(reference.value(*arrays_of(values)))

    def expect(self) -> dict[str, Expected]:
        true = self._referenced()
        try:
            found = self._estimates()
        except NoReferenceError as error:
            if not true:
                raise
            self.gaps[:] = [f"no gradient was checked: {error}"]
            max_ulp = DEFAULT_ULP if self.spec.max_ulp is None else self.spec.max_ulp
            results = in_torch.as_tuple(self._call(self.tensors))
            return {
                label: _expected(_around(given, Estimate(given), y.dtype), y.dtype, True, max_ulp)
                for (label, given), y in zip(true.items(), results, strict=True)
            }
        return self._expected_of(found, true)

    def _expected_of(
        self, found: Mapping[str, Bounded], true: Mapping[str, Tensor]
    ) -> dict[str, Expected]:
        """`true` has the values of a reference, which take the place of the formula's."""
        expected = {}
        for label, y in found.items():
            is_result = label.startswith("result")
            estimate = _around(true[label], y.estimate, y.dtype) if label in true else y.estimate
            max_ulp = self.spec.max_ulp if is_result and not self.op.traits else None
            expected[label] = _expected(estimate, y.dtype, is_result, max_ulp)
        return expected

    def notes(self, outcome: Outcome) -> list[Note]:
        """Where the spec's own `gradient` is not the derivative."""
        if self.spec.gradient is None or self.op.traits is not None:
            return []
        first, found = replace(self, order=1, gaps=[]), []
        with contextlib.suppress(NoReferenceError):
            written, derived = first._estimates(), first._estimates(as_written=False)
            for label in (label for label in written if label.startswith("gradient")):
                a, b = written[label].estimate, derived.get(label, written[label]).estimate
                gap = (a.value - b.value).abs() - 16 * (a.margin + b.margin)
                apart = (gap > 1e-4 * b.value.abs()).nonzero()
                if len(apart):
                    at = tuple(apart[0].tolist())
                    found.append(
                        Note(
                            f"its `gradient` for {label.removeprefix('gradient of ')} is checked "
                            "as written, and differs from the derivative",
                            f"at index {list(at)} it gives {a.value[at].item():.5g}, and the "
                            f"derivative gives {b.value[at].item():.5g}; they differ at "
                            f"{len(apart)} of {gap.numel()} elements",
                        )
                    )
        return found


@dataclass
class _Outside:
    """Draws seeds as plain tensors, which `Bounding` would otherwise take over."""

    seed: Seeder

    def __call__(self, label: str, like: Tensor) -> Tensor:
        with torch.utils._python_dispatch._disable_current_modes():
            return Bounded(self.seed(label, like))


def _around(true: Tensor, estimate: Estimate, dtype: torch.dtype) -> Estimate:
    given = true.expand(estimate.value.shape).to(rules.wide(dtype))
    doubt = rules.unknown_where(~(estimate.value.isfinite() & given.isfinite()))
    return Estimate(given, estimate.margin + doubt)


def _expected(
    estimate: Estimate, dtype: torch.dtype, is_result: bool, max_ulp: float | None
) -> Expected:
    value, error = estimate.value.numpy(), estimate.margin.numpy()
    value, error = np.array(value), np.array(np.broadcast_to(error, value.shape))
    if not dtypes.is_inexact(dtype):
        return Expected(Interval.exactly(value).giving_up(error > 0), dtype, {})
    compute, is_finite = dtypes.compute_dtype(dtype), np.isfinite(value)
    # Where torch's gradient is not finite, ours may be: an untaken branch adds exactly 0.
    unbounded = ~(error < math.inf) | (~is_finite & (dtype.is_complex or not is_result))
    margin = np.where(is_finite & ~unbounded, error, 0)
    if max_ulp is not None:
        margin = max_ulp * floats.ulp(floats.size(np.where(is_finite, value, 0)), dtype.to_real())
    wide = floats.joined(margin, margin) if dtype.is_complex else margin
    bound = stored(interval.outward(value - wide, value + wide, compute), dtype)
    # A ULP says little of a value that is a small difference of large ones.
    true = np.where(margin <= 1024 * rules.unit(dtype) * floats.size(value), value, np.nan)
    bound = interval.either_zero(bound).giving_up(unbounded)
    return Expected(bound, dtype, {}, unrounded=true if is_result else None)
