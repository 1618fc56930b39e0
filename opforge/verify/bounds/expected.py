"""What a call of a formula must return, and what its gradients must be."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from ...spec import dtypes
from ...spec.graph import Graph, Node
from . import floats, gradients, interval
from .calls import builtin_name
from .evaluate import Bounds, Truth, ulps_allowed
from .floats import Array
from .interval import Interval


@dataclass(frozen=True)
class Expected:
    bound: Interval
    dtype: torch.dtype
    inputs: Mapping[str, Array]
    """What each element was computed from, where that is one value per input."""
    true: Array | None = None
    """The unrounded value, where the bound is a number of ULPs around it."""
    nan_bits: bool = False
    unrounded: Array | None = None
    """A composite's true value, to measure its error by. NaN where a step leaves the range."""
    norm: tuple[Array, float] | None = None
    """True values, and the largest norm of the error over those that are finite."""


def stored(bound: Interval, dtype: torch.dtype) -> Interval:
    return bound.map(lambda x: floats.cast(x, dtype))


def _call_behind(output: Node) -> tuple[Node, Node] | None:
    """The `result` and `call` nodes of the op itself."""
    while output.op == "cast":
        output = output.args[0]
    return (output, output.args[1]) if output.op == "result" else None


class Formula:
    """A named graph at given inputs, each a flat array of the same length."""

    def __init__(self, graph: Graph, inputs: Mapping[str, Array]) -> None:
        self.graph, self.inputs = graph, inputs
        leaves = dict(zip(graph.inputs, inputs.values(), strict=True))
        self.count = len(next(iter(inputs.values())))
        self._exact = {node: Interval.exactly(x) for node, x in leaves.items()}
        self.bounds = Bounds(self._exact, self.count)
        self.truth = Truth({node: floats.widened(x) for node, x in leaves.items()}, self.count)

    def in_range(self) -> Array:
        """Where no step overflows or underflows. Past either, an error may be of any size."""
        fits = np.ones(self.count, bool)
        for output in self.graph.outputs:
            self.truth[output]
        for node, x in self.truth.values.items():
            if node.op != "call" and dtypes.is_inexact(node.dtype):
                size, limits = floats.size(x), floats.format_of(node.dtype)
                fits &= (size == 0) | ((limits.tiny <= size) & (size <= limits.max))
        return fits

    def unrounded(self, k: int) -> Array:
        true = self.truth[self.graph.outputs[k]]
        return np.where(self.in_range(), true, np.nan)

    def result(self, k: int) -> Expected:
        """Output k, before it is stored."""
        output, dtype = self.graph.outputs[k], self.graph.dtypes[k]
        expected = Expected(self.bounds[output], dtype, self.inputs)
        found = _call_behind(output)
        if found is None:
            return expected
        call = found[1]
        use, spec = self.bounds.use_of(call), call.attr.spec
        if use is not None and use.exact:
            return replace(expected, nan_bits=use.reference.nan_bits)
        if use is None and not (spec.max_ulp and dtypes.is_inexact(dtype)):
            return expected
        true = self.truth[output]
        if self.bounds.is_whole(call) and builtin_name(spec) is not None:
            return replace(expected, true=true if dtypes.is_inexact(dtype) else None)
        running = self._running(found[0], true, dtype)
        if running is None:
            return replace(expected, true=true if dtypes.is_inexact(dtype) else None)
        bound, near_jump = running
        if spec.max_ulp is None:
            return replace(expected, bound=bound)
        if not dtypes.is_inexact(dtype):
            return replace(expected, bound=expected.bound.giving_up(near_jump))
        ulps = spec.max_ulp if use is None else ulps_allowed(use)
        claimed = interval.within(true, ulps, dtype)
        return replace(expected, bound=claimed.giving_up(near_jump), true=true)

    def _running(
        self, result: Node, true: Array, dtype: torch.dtype
    ) -> tuple[Interval, Array] | None:
        """The true value, give or take the error that the formula's own steps can make."""
        enclosing = Bounds(self._exact, self.count, enclosing=True)
        if not enclosing.can_enter(result):
            return None
        steps = enclosing[result.args[0]]
        if not dtypes.is_inexact(dtype):
            exactly = Interval.exactly(true.astype(floats.held_as(dtype)))
            return exactly.giving_up(steps.uncertain | steps.unbounded), enclosing.near_jump
        compute = dtypes.compute_dtype(dtype)
        margin = steps.width + floats.ulp(floats.size(true), compute.to_real())
        bound = interval.outward(true, true, compute).padded(margin, compute)
        # Where a step is not finite, the formula as written decides; so it does if the
        # reference has no value, as at inf * 0.
        as_written = ~np.isfinite(margin) | ~np.isfinite(steps.low) | ~np.isfinite(true)
        written = self.bounds[result]
        bound = Interval(
            np.where(as_written, written.low, bound.low),
            np.where(as_written, written.high, bound.high),
            np.where(as_written, written.unbounded, steps.unbounded),
        )
        return bound, enclosing.near_jump

    def gradients(
        self, seeds: Mapping[int, Interval], wrt: Sequence[int], as_written: bool = True
    ) -> list[Interval]:
        """For gradients of some outputs, those of the inputs `wrt`, before they are stored.

        Without `as_written`, a user's own `gradient` gives way to the formula's derivative.
        """
        outputs = [self.graph.outputs[k] for k in seeds]
        leaves = [self.graph.inputs[i] for i in wrt]
        return gradients.pull_back(outputs, list(seeds.values()), leaves, self.bounds, as_written)
