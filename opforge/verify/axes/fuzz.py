"""A random formula of `@op` as a case. Before its own indices it is given wrong ones."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from ...spec import dtypes
from ...spec.op import Op
from ...spec.specs import OpSpec
from ..cases.case import Case, FaultError, Outcome, Tier
from ..cases.layouts import Layout
from ..rows.fuzz import pick, random_layout
from .call import AxisCall
from .formulas import random_formula


def _spoiled(at: torch.Tensor, rng: np.random.Generator) -> torch.Tensor:
    """With some indices just out of range, far out, and where a product with a stride wraps."""
    bits = torch.iinfo(at.dtype).bits
    far = [2**k + d for k in (15, 29, 30, 31, 32, 61, 62, 63) for d in (-1, 0) if k - d < bits + 1]
    sizes = [n for n in (*range(1, 20), *far, *far) if n < 2 ** (bits - 1)]
    wrong = [pick(rng, (n, -n - 1)) for n in (pick(rng, sizes) for _ in range(len(at)))]
    is_kept = torch.from_numpy(rng.random(len(at)) < pick(rng, (0, 0.5, 0.9)))
    return torch.where(is_kept, at, torch.tensor(wrong, dtype=at.dtype))


def _is_refused(function: Callable[..., Any], values: Sequence[Any], *errors: Any) -> bool:
    try:
        function(*values)
    except errors:
        return True
    return False


def case_of(seed: int, only: Sequence[torch.dtype] = ()) -> Case | None:
    """None if `only` names dtypes, and no float."""
    if only and not (only := [dtype for dtype in only if dtype in dtypes.FLOATS]):
        return None
    rng = np.random.default_rng([seed, 2])
    formula, (x, y, at), text = random_formula(seed, is_long=seed % 3 == 2, with_given_indices=True)
    dtype = pick(rng, only or (torch.float32, torch.float64))
    values = {"x": x.detach().to(dtype), "y": y.detach().to(dtype), "at": at}
    op = Op(OpSpec(f"axis_formula_{seed}", formula))
    call, spoiled = AxisCall(op, values), [_spoiled(at, rng) for _ in range(8)]
    layouts = [random_layout(rng) for _ in range(5)] if rng.random() < 0.5 else [Layout()]

    def run(device: torch.device) -> Outcome:
        # On a GPU a wrong index is an assertion, after which the process cannot go on.
        for wrong in spoiled if device.type == "cpu" else ():
            # Backward too, with the checks waived. Its values mean nothing, and sanitizers watch.
            dataclasses.replace(call, values=values | {"at": wrong}).run(device, layouts)
            given = values["x"], values["y"], wrong
            if not _is_refused(formula, given, IndexError, RuntimeError):
                wide = [x.double() if x.is_floating_point() else x for x in given]
                torch.testing.assert_close(op(*wide), formula(*wide), equal_nan=True)
            elif not _is_refused(op, given, IndexError):
                raise FaultError(f"it takes the indices {wrong.tolist()}, which torch refuses")
        return call.run(device, layouts)

    steps = [line.strip() for line in text.splitlines()[1:]]
    described = f"x: {dtypes.name_of(dtype)} {tuple(x.shape)}; at: {at.tolist()}"
    label = "; ".join([*steps, described])
    return Case(op.spec.name, dtype, label, Tier.CORE, run, call.expect, gaps=call.gaps)
