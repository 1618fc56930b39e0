"""The calls that each built-in along a row is checked with. The first of each is the main one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch

from ...spec.dtypes import ALL, COMPLEX, FLOAT8, FLOATS, REALS, name_of
from ...spec.geometry import Shape
from ..cases.samples import Domain


class Drawn(NamedTuple):
    """A tensor whose values the case chooses."""

    shape: Shape
    dtype: torch.dtype
    domain: Domain = None
    ignored: int | None = None
    """A value that some of its elements have instead."""


Make = Callable[[torch.dtype, int, int], dict[str, Any]]
"""The arguments for a dtype, a number of rows and a length."""


def _along(**options: Any) -> Make:
    return lambda dtype, rows, n: {"input": Drawn((rows, n), dtype), "dim": -1, **options}


def _norm(*tensors: str, **options: Any) -> Make:
    return lambda dtype, rows, n: {
        "input": Drawn((rows, n), dtype),
        "normalized_shape": (n,),
        **dict.fromkeys(tensors, Drawn((n,), dtype)),
        **options,
    }


def _groups(*tensors: str) -> Make:
    def make(dtype: torch.dtype, rows: int, n: int) -> dict[str, Any]:
        each = 1 if n % 3 else 3
        x = Drawn((rows, 2 * each, n // each), dtype)
        return {"input": x, "num_groups": 2, **dict.fromkeys(tensors, Drawn((2 * each,), dtype))}

    return make


def _added(*tensors: str) -> Make:
    return lambda dtype, rows, n: {
        **dict.fromkeys(("x", "residual"), Drawn((rows, n), dtype)),
        **dict.fromkeys(tensors, Drawn((n,), dtype)),
    }


def _loss(soft: bool = False, weighted: bool = False, **options: Any) -> Make:
    def make(dtype: torch.dtype, rows: int, n: int) -> dict[str, Any]:
        target = Drawn((rows,), torch.int64, (0, n - 1), -100)
        return {
            "input": Drawn((rows, n), dtype),
            "target": Drawn((rows, n), dtype, (0, 1)) if soft else target,
            "weight": Drawn((n,), dtype, (0.25, 2)) if weighted else None,
            **{"reduction": "none", **options},
        }

    return make


def _rope(interleaved: bool) -> Make:
    return lambda dtype, rows, n: {
        "x": Drawn((rows, n + n % 2), dtype),
        **dict.fromkeys(("cos", "sin"), Drawn((rows, n + n % 2)[interleaved:], dtype, (-1, 1))),
        "interleaved": interleaved,
    }


def _scan(reverse: bool) -> Make:
    return lambda dtype, rows, n: {
        "a": Drawn((rows, n), dtype, (-1, 1)),
        "b": Drawn((rows, n), dtype),
        "reverse": reverse,
    }


def _dropped(p: float) -> Make:
    return lambda dtype, rows, n: {"input": Drawn((rows, n), dtype), "p": p}


def _rounded(target: torch.dtype) -> Make:
    return lambda dtype, rows, n: {"x": Drawn((rows, n), dtype), "dtype": target}


VARIANTS: dict[str, tuple[Sequence[torch.dtype], dict[str, Make]]] = {
    **dict.fromkeys(("softmax", "log_softmax"), (FLOATS, {"": _along()})),
    "logsumexp": ((*FLOATS, *COMPLEX, torch.int32), {"": _along()}),
    **dict.fromkeys(("amax", "amin", "argmax", "argmin"), (REALS, {"": _along()})),
    **dict.fromkeys(("var", "std"), ((*FLOATS, *COMPLEX), {"": _along()})),
    "cumsum": (ALL, {"": _along()}),
    "normalize": ((*FLOATS, *COMPLEX), {"": _along(), "p=1": _along(p=1.0), "p=3": _along(p=3.0)}),
    "rms_norm": (FLOATS, {"": _norm("weight"), "no weight": _norm(eps=1e-3)}),
    "layer_norm": (FLOATS, {"": _norm("weight", "bias"), "no weight": _norm()}),
    "group_norm": (FLOATS, {"": _groups("weight", "bias")}),
    "add_rms_norm": (FLOATS, {"": _added("weight")}),
    "cross_entropy": (
        FLOATS,
        {
            "": _loss(),
            "every option": _loss(False, True, label_smoothing=0.125, softcap=4.0, z_loss=0.25),
            "mean": _loss(reduction="mean", label_smoothing=0.125),
            "probabilities": _loss(soft=True),
        },
    ),
    "dropout": ((*FLOATS, *COMPLEX), {"": _dropped(0.1), "p=0.75": _dropped(0.75)}),
    "stochastic_round": (
        FLOATS,
        {f"to {name_of(d)}": _rounded(d) for d in (torch.bfloat16, torch.float16, *FLOAT8)},
    ),
    "rope": (FLOATS, {"": _rope(False), "interleaved": _rope(True)}),
    "scan": (FLOATS, {"": _scan(False), "reverse": _scan(True)}),
}
"""For each built-in, the dtypes that it takes and its variants."""
