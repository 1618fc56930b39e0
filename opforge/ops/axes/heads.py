"""A linear layer and its cross-entropy, as a formula that a user could have written."""

from __future__ import annotations

from typing import Any

import torch

from ...spec import dtypes
from ...spec.define import front_of, row_core
from ...spec.errors import DtypeError
from ...spec.hooks import Hooks
from ...spec.rows import parts
from ...spec.rows.sizes import ShapeError
from ...spec.specs import OpSpec
from ...spec.trace import state
from ..rows import _fronts
from ..rows.losses import Loss
from . import products

_NAME = "linear_cross_entropy"


def _example() -> dict[str, Any]:
    return {"x": torch.randn(70, 16), "w": torch.randn(90, 16), "target": torch.arange(70)}


@row_core(OpSpec, example=_example, static=("tokens",))
def _linear_cross_entropy(
    x: Any,
    w: Any,
    target: Any,
    bias: Any = None,
    weight: Any = None,
    ignore_index: Any = -100,
    smoothing: Any = None,
    softcap: Any = None,
    z_loss: Any = None,
    reduction: str = "mean",
    tokens: int | None = None,
) -> Any:
    """`tokens` is their number in a block."""
    state.rows.block_rows = tokens or state.rows.block_rows
    x, w, bias = products.autocast(x, w, bias)
    for name, other in (("input", x), ("linear_weight", w), ("linear_bias", bias)):
        if other is not None and (other.dtype is not x.dtype or x.dtype not in dtypes.FLOATS):
            raise DtypeError(
                f"{_NAME}: {name} is {dtypes.name_of(other.dtype)}, but input, linear_weight and "
                "linear_bias must have one float dtype; cast them"
            )
    classes = range(w.ndim - 1)
    rows = ["token"] * (x.ndim - 1)
    logits: Any = products.contracted(
        _NAME, x, [*rows, "feature"], w, [*classes, "feature"], [*rows, *classes]
    )
    logits = logits if bias is None else logits + bias
    if state.rows.autocast:
        logits = parts.relabelled(logits, dtypes.compute_dtype(logits.dtype))
    loss = Loss(_NAME, reduction, weight, ignore_index, smoothing, softcap, z_loss, None)
    return loss.of(logits, target)


def _check(x: Any, w: Any, bias: Any, target: Any) -> None:
    if x.dim() not in (1, 2):
        raise ShapeError(
            f"{_NAME}: input must have shape (tokens, features) or (features,), not "
            f"{tuple(x.shape)}; flatten its leading dimensions, and those of target"
        )
    if w.dim() < 2 or w.shape[-1] != x.shape[-1] or (w.dim() > 2 and x.dim() == 1):
        raise ShapeError(
            f"{_NAME}: linear_weight must have shape (classes, {x.shape[-1]}), not {tuple(w.shape)}"
        )
    if bias is not None and bias.shape != w.shape[:-1]:
        raise ShapeError(
            f"{_NAME}: linear_bias must have shape {tuple(w.shape[:-1])}, not {tuple(bias.shape)}"
        )
    wanted = (*x.shape[:-1], *w.shape[0 if target.is_floating_point() else 1 : -1])
    if target.shape != wanted and (wanted or target.shape != (1,)):
        raise ShapeError(f"{_NAME}: target must have shape {wanted}, not {tuple(target.shape)}")


@front_of(_linear_cross_entropy)
def linear_cross_entropy(
    input: Any,
    linear_weight: Any,
    target: Any,
    *,
    linear_bias: Any = None,
    weight: Any = None,
    reduction: str = "mean",
    ignore_index: int | None = None,
    label_smoothing: float = 0.0,
    options: Any = None,
    softcap: float | None = None,
    z_loss: float = 0.0,
) -> Any:
    """`cross_entropy` of `linear(input, linear_weight, linear_bias)`, without all the logits.

    Of torch's `options` it reads `batch_chunk_size`, the number of tokens in a block.
    """
    given = {"input": input, "linear_weight": linear_weight, "target": target}
    x, w, target = (_fronts.checked(_NAME, *item) for item in given.items())
    bias = None if linear_bias is None else _fronts.checked(_NAME, "linear_bias", linear_bias)
    _check(x, w, bias, target)
    if ignore_index is not None and target.is_floating_point():
        raise ValueError(f"{_NAME}: ignore_index is for class numbers, not probabilities; drop it")
    ignored = -100 if ignore_index is None else ignore_index
    loss = Loss.checked(_NAME, x, weight, ignored, reduction, label_smoothing, softcap, z_loss)
    if Hooks.is_distributed(w) and w.dim() == 2:  # ranks divide the logits
        logits = torch.nn.functional.linear(x, w, bias)
        return loss._replace(dtype=_fronts.autocast(logits, on_cpu=True)).of(logits, target)
    tokens = getattr(options, "batch_chunk_size", None)
    tokens = tokens if isinstance(tokens, int) and tokens > 0 else None
    terms = weight, ignored, loss.smoothing, softcap, loss.z_loss
    return _linear_cross_entropy(x, w, target, bias, *terms, reduction, tokens)
