"""A parameter's saved state, made fit for a formula with nothing lost, or refused by name."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import torch

from ...spec.dtypes import is_inexact, name_of
from ...spec.geometry import Shape
from ..lists import shards
from . import pieces
from .rule import STEP, Rule

Layouts = Mapping[str, tuple[Shape, torch.dtype]]


def fitted(
    where: str, rule: Rule, layouts: Layouts, param: torch.Tensor, saved: Mapping[Any, Any]
) -> dict[Any, torch.Tensor]:
    """The tensors of `saved` but for its step count. `where` starts the message of a refusal."""
    if missing := [name for name in layouts if not isinstance(saved.get(name), torch.Tensor)]:
        raise ValueError(
            f"{where} lacks {_listed(missing)}, and has {_listed(saved)}; rename its keys, or "
            "delete it to start from zeros"
        )
    if STEP not in saved and rule.reads_step:
        raise ValueError(f"{where} lacks 'step', which the formula reads; add the steps taken")
    tensors = {k: x for k, x in saved.items() if isinstance(x, torch.Tensor) and k != STEP}
    if STEP not in saved and (unread := [name for name in tensors if name not in layouts]):
        raise ValueError(
            f"{where} has {_listed(unread)}, which the formula would not use; delete that, or "
            "give the formula such a state"
        )
    for name, (shape, dtype) in layouts.items():
        x = tensors[name] if dtype.is_complex else pieces.as_real(tensors[name])
        is_local = rule.block is not None and isinstance(x, shards.sharded_type())
        found = tuple((x.to_local() if is_local else x).shape)  # type: ignore[attr-defined]
        kept = _kept(x.dtype, dtype)
        if found != tuple(shape) or kept is None:
            raise ValueError(
                f"{where} has {name!r} as {name_of(x.dtype)} of shape {found}, where "
                f"{name_of(dtype)} of shape {tuple(shape)} is needed; convert it, or load the "
                "state that was saved with these parameters"
            )
        tensors[name] = x.to(kept)
    return {name: x.to(param.device) for name, x in tensors.items()}


def _listed(names: Any) -> str:
    return ", ".join(map(repr, names))


def _kept(saved: torch.dtype, new: torch.dtype) -> torch.dtype | None:
    """The dtype for state of which new state would have `new`. None if there is none."""
    if saved is new:
        return saved
    if not (is_inexact(saved) and is_inexact(new)):
        return None
    return torch.float32 if new.itemsize < 4 else new
