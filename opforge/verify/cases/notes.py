"""Where a user's formula may not do what its author meant, however right the kernel is."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import numpy as np

from ...spec import dtypes
from ...spec.graph import walk
from ..bounds import floats
from ..bounds.calls import NoReferenceError
from ..bounds.evaluate import Stepwise, Truth
from ..bounds.floats import Array
from ..bounds.gradients import has_own_gradient
from .case import Note, Outcome
from .invocation import Invocation, result_labels

_LOST_ULP = 1024
"""Three decimal digits."""

_APART = 1e-4
"""Two right forms of one derivative agree better than this, beyond their bounds."""


def _sensitivity(call: Invocation, k: int, true: Array) -> Array:
    """How far the true value moves when each input moves by a ULP: error that no form avoids."""
    formula = call.formula
    leaves = {node: formula.truth[node] for node in formula.graph.inputs}
    total = np.zeros(true.shape)
    for node, x in leaves.items():
        if dtypes.is_inexact(node.dtype):
            eps = np.finfo(floats.held_as(formula.graph.dtypes[k])).eps
            moved = Truth({**leaves, node: x + x * eps}, formula.count)
            total = total + floats.size(moved[formula.graph.outputs[k]] - true)
    return total


def _oddness(call: Invocation) -> Array:
    """How far each element's inputs are from 1 in size."""
    sizes = (floats.size(x).astype(float) for x in call.formula.inputs.values())
    return np.sum([abs(np.log2(np.where(size == 0, 1, size))) for size in sizes], 0)


def _plainest(call: Invocation, among: Array) -> int:
    candidates = np.flatnonzero(among)
    return int(candidates[np.argmin(_oddness(call)[candidates])])


def _at(inputs: Mapping[str, Array], i: int) -> str:
    return "at " + ", ".join(f"{name} = {floats.text(x[i])}" for name, x in inputs.items())


def _losses(call: Invocation, outcome: Outcome) -> Iterator[Note]:
    formula = call.formula
    finite = np.logical_and.reduce([np.isfinite(x) for x in formula.inputs.values()])
    labels = result_labels(len(formula.graph.outputs))
    for k, (label, dtype) in enumerate(zip(labels, formula.graph.dtypes, strict=True)):
        if not dtypes.is_inexact(dtype):
            continue
        got, true = floats.array_of(outcome[label]), formula.truth[formula.graph.outputs[k]]
        fits = finite & np.isfinite(floats.rounded(true, dtype))
        error = floats.size(got - true)
        lost = fits & np.isfinite(got) & (floats.ulp_error(got, true, dtype) > _LOST_ULP)
        lost &= (error > 64 * _sensitivity(call, k, true)) & (true != 0)
        lost &= floats.size(true) > floats.format_of(dtype).tiny
        ruined = lost & (error > floats.size(true) / 4)
        for verb, where in (
            ("loses digits", ruined if ruined.any() else lost),
            ("overflows", fits & ~np.isfinite(got)),
        ):
            if where.any():
                i = _plainest(call, where)
                yield Note(
                    f"the formula {verb}",
                    f"{_at(formula.inputs, i)} its {label} is {floats.text(got[i])}, and the true "
                    f"value is {floats.text(floats.rounded(true, dtype)[i])}",
                )


def _lost_roundings(call: Invocation, outcome: Outcome) -> Iterator[Note]:
    """A result that is nothing but a step's rounding error, as in a Kahan sum, vanishes here."""
    formula = call.formula
    labels = result_labels(len(formula.graph.outputs))
    for label, output, dtype in zip(
        labels, formula.graph.outputs, formula.graph.dtypes, strict=True
    ):
        if dtype not in dtypes.HALVES:
            continue
        leaves = {node: formula.truth[node] for node in formula.graph.inputs}
        eager = floats.rounded(Stepwise(leaves, formula.count)[output], dtype)
        got = floats.array_of(outcome[label])
        # Among inputs of very unlike sizes, float32 drops the same digits as a half type.
        oddness = np.nan_to_num(_oddness(call), nan=np.inf)
        usable = formula.in_range() & (oddness <= np.sort(oddness)[formula.count // 4])
        usable &= np.isfinite(eager) & (eager != 0)
        vanished = usable & (abs(got) < abs(eager) / 64)
        if vanished.sum() > max(0.75 * usable.sum(), 8):
            i = _plainest(call, vanished)
            yield Note(
                "rounding once changes the formula's meaning",
                f"{_at(formula.inputs, i)} its {label} is {floats.text(got[i])}, and would be "
                f"{floats.text(eager[i])} with each step rounded as in torch. Steps run in "
                "float32; write `.to(x.dtype)` where one must round",
            )


def _own_gradients(call: Invocation) -> Iterator[Note]:
    if not any(map(has_own_gradient, walk(call.graph.outputs))):
        return
    try:
        derived = call.gradient_terms(as_written=False)
    except NoReferenceError:
        yield Note("its `gradient` is checked as written, since no derivative is known")
        return
    for name, written in call.gradient_terms().items():
        true = derived[name]
        gap = floats.size(written.low - true.low) - written.width - true.width
        apart = gap > _APART * floats.size(true.low) + np.finfo(true.low.dtype).tiny
        apart &= call.formula.in_range() & ~written.unbounded & ~true.unbounded
        if apart.any():
            i = _plainest(call, apart)
            yield Note(
                f"its `gradient` for {name} is checked as written, and differs from the derivative",
                f"{_at(call.shown(), i)} it gives {written.high[i]:.5g}, and the derivative gives "
                f"{true.high[i]:.5g}; they differ at {apart.sum()} of {len(apart)} inputs",
            )


def on(call: Invocation, is_main: bool, outcome: Outcome) -> list[Note]:
    """For a call that has one element of each result for each element of its inputs."""
    losses = _losses(call, outcome) if is_main else ()
    return [*losses, *_lost_roundings(call, outcome), *_own_gradients(call)]
