"""Where a user's formula itself loses digits or overflows, however right the kernel is."""

from __future__ import annotations

import numpy as np

from ...spec import dtypes
from ..bounds import floats
from ..bounds.evaluate import Truth
from ..bounds.floats import Array
from .case import Outcome
from .invocation import Invocation, result_labels

_LOST_ULP = 1024
"""Three decimal digits."""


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


def _plainest(call: Invocation, among: Array) -> int:
    """The element whose inputs are closest to 1 in size."""
    oddness = np.zeros(len(among))
    for x in call.formula.inputs.values():
        size = floats.size(x).astype(float)
        oddness += abs(np.log2(np.where(size == 0, 1, size)))
    candidates = np.flatnonzero(among)
    return int(candidates[np.argmin(oddness[candidates])])


def losses(call: Invocation, outcome: Outcome) -> list[str]:
    formula, notes = call.formula, []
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
                at = ", ".join(f"{n} = {floats.text(x[i])}" for n, x in formula.inputs.items())
                notes.append(
                    f"the formula {verb} in {dtypes.name_of(dtype)}: at {at} its {label} is "
                    f"{floats.text(got[i])}, and the true value is "
                    f"{floats.text(floats.rounded(true, dtype)[i])}"
                )
    return notes
