"""Which of torch's operators a fused `forward` may run."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import torch

from ..aten import ALONG, by_name, draws, is_view, name_of, pointwise
from ..torch_private import schema
from .calls import Refused


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


RESHAPES = _names("view _unsafe_view _reshape_alias squeeze unsqueeze alias")
TURNS = _names("permute transpose t")
_MAKERS = _names(
    "empty empty_strided zeros ones full scalar_tensor arange eye linspace rand randn randint "
    "empty_like rand_like randn_like new_empty new_zeros new_ones new_full"
)
AROUND = _MAKERS | _names(
    "cat stack index index_select gather embedding flip repeat constant_pad_nd max min prod "
    "bernoulli native_dropout uniform normal fill zero copy _assert_async scatter glu var_mean"
)
"""A formula may have these around it. They stay torch's."""

_COLOURS = 3
"""A product with a matrix this small mixes a pixel's channels. It stays torch's too."""
_LOSSES = _names(
    "mse_loss smooth_l1_loss huber_loss binary_cross_entropy binary_cross_entropy_with_logits"
)


def is_kept(function: Any) -> bool:
    """Whether it must run even if nothing reads its result."""
    name = name_of(function)
    return not name or name == "_assert_async" or draws(function)


def reads_no_elements(function: Any) -> bool:
    return name_of(function) in _MAKERS


def check(function: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
    """Refuses, before it runs, an operator that no formula has or that would leave a trace."""
    name = name_of(function)
    if name in ("_local_scalar_dense", "equal", "nonzero", "masked_select"):
        raise Refused("it needs the values of a tensor, as `if` and `item()` do")
    is_known = name in ALONG or name in AROUND or name in _LOSSES or bool(pointwise(function))
    is_known = is_known or (name in ("mm", "bmm") and args[0].shape[-1] <= _COLOURS)
    if not (name and (is_known or is_view(function) or torch.Tag.pointwise in function.tags)):
        raise Refused(f"`{name or function}` is no elementwise or row formula")
    named = by_name(function, args, kwargs)
    if name in ("as_strided", "_reshape_alias") or torch.Tag.inplace_view in function.tags:
        raise Refused(f"`{name}` depends on how a tensor is stored")
    if name == "index" and any(i is not None and i.element_size() == 1 for i in args[1]):
        raise Refused("it indexes with a mask, so a shape depends on values")
    if name == "native_batch_norm" and named["training"] and named["running_mean"] is not None:
        raise Refused("it writes to an input, a parameter or a buffer")
    if any(a.is_out for a in schema(function).arguments):
        raise Refused(f"it gives `{name}` an `out`")
    if named.get("generator") is not None:
        raise Refused("it draws from a generator of its own")
