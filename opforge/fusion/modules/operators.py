"""Which of torch's operators a fused `forward` may run, and the formula for each."""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import torch

from ...spec import registry
from .calls import Refused
from .torch_private import schema


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


RESHAPES = _names("view _unsafe_view _reshape_alias squeeze unsqueeze alias")
TURNS = _names("permute transpose t")
_MAKERS = _names(
    "empty empty_strided zeros ones full scalar_tensor arange eye linspace rand randn randint "
    "empty_like rand_like randn_like new_empty new_zeros new_ones new_full"
)
_KEPT = _MAKERS | _names(
    "cat stack index index_select gather embedding flip repeat constant_pad_nd max min prod "
    "bernoulli native_dropout uniform normal fill zero copy _assert_async scatter glu var_mean"
)
"""A formula may have these around it. They stay torch's."""

_POINTWISE: dict[str, Callable[..., Any]] = {
    "_to_copy": lambda x, **options: x,  # `eager.step` does the conversion
    "full_like": lambda x, value, dtype=None, **rest: torch.full_like(x, value, dtype=dtype),
    "zeros_like": lambda x, dtype=None, **rest: torch.zeros_like(x, dtype=dtype),
    "ones_like": lambda x, dtype=None, **rest: torch.ones_like(x, dtype=dtype),
    "rsub": lambda x, other, **options: registry.BUILTINS["sub"](other, x, **options),
    "elu": lambda x, alpha=1, scale=1, input_scale=1: torch.where(
        x > 0, x * scale, (x * input_scale).expm1() * (alpha * scale)
    ),
    "_prelu_kernel": lambda x, weight: torch.where(x > 0, x, weight * x),
    "log_sigmoid_forward": lambda x: registry.BUILTINS["logsigmoid"](x),
}
_COLOURS = 3
"""A product with a matrix this small mixes a pixel's channels. It stays torch's too."""
_LOSSES = _names(
    "mse_loss smooth_l1_loss huber_loss binary_cross_entropy binary_cross_entropy_with_logits"
)


class Along(NamedTuple):
    """An operator that mixes elements. Both functions take its arguments by name."""

    formula: Callable[..., Any]
    """Its first result, along the last dimension, which that keeps."""
    dims: Callable[..., Any]
    reduces: bool = False


def _row(name: str) -> Any:
    return registry.ROW_OPS[name].core


def _reduction(formula: Callable[..., Any]) -> Along:
    return Along(formula, lambda dim=None, **_: dim, True)


def _trailing(normalized_shape: Sequence[int], **_: Any) -> range:
    return range(-len(normalized_shape), 0)


def _layer_norm(input: Any, weight: Any, bias: Any, eps: float, **_: Any) -> Any:
    return _row("layer_norm")(input, weight, bias, eps)


def _batch_norm(input: Any, weight: Any, bias: Any, eps: float, **rest: Any) -> Any:
    if rest["training"]:
        return _layer_norm(input, weight, bias, eps)
    wide = torch.promote_types(input.dtype, torch.float32)
    y = (input.to(wide) - rest["running_mean"]) * (rest["running_var"].to(wide) + eps).rsqrt()
    y = y if weight is None else y * weight
    return y if bias is None else y + bias


def _lost(correction: Any) -> Any:
    return 1 if correction is None else correction


def _as(x: Any, dtype: Any) -> Any:
    return x if dtype is None else x.to(dtype)


ALONG: dict[str, Along] = {
    "sum": _reduction(lambda x, dtype=None, **_: _as(x, dtype).sum(-1, keepdim=True)),
    "mean": _reduction(lambda x, dtype=None, **_: _as(x, dtype).mean(-1, keepdim=True)),
    "linalg_vector_norm": _reduction(
        lambda x, ord, dtype, **_: torch.linalg.vector_norm(_as(x, dtype), ord, -1, True)
    ),
    "var": _reduction(lambda x, correction, **_: _row("var")(x, True, _lost(correction))),
    "std": _reduction(lambda x, correction, **_: _row("std")(x, True, _lost(correction))),
    "_softmax": Along(
        lambda x, half_to_float, **_: (x.float() if half_to_float else x).softmax(-1),
        lambda dim, **_: dim,
    ),
    "_log_softmax": Along(
        lambda x, half_to_float, **_: (x.float() if half_to_float else x).log_softmax(-1),
        lambda dim, **_: dim,
    ),
    "cumsum": Along(lambda x, dtype, **_: _as(x, dtype).cumsum(-1), lambda dim, **_: dim),
    "native_layer_norm": Along(_layer_norm, _trailing),
    "_fused_rms_norm": Along(
        lambda input, weight, eps, **_: _row("rms_norm")(input, weight, eps), _trailing
    ),
    # `axes.py` knows which elements these two mix.
    "native_group_norm": Along(_layer_norm, lambda **_: 1),
    "native_batch_norm": Along(_batch_norm, lambda **_: 1),
}
for _name in ("amax", "amin", "argmax", "argmin", "logsumexp", "any", "all"):
    ALONG[_name] = _reduction(lambda x, name=_name, **_: getattr(x, name)(-1, keepdim=True))


@functools.lru_cache(maxsize=4096)
def name_of(function: Any) -> str:
    """An operator's name, the same for its in-place form. Empty for any other function."""
    found = schema(function)
    if found is None or not found.name.startswith("aten::"):
        return ""
    name = found.name.removeprefix("aten::").removeprefix("special_")
    return name.removesuffix("_") if found.is_mutable else name


def writes(function: Any) -> bool:
    return bool(name_of(function)) and schema(function).is_mutable


def is_view(function: Any) -> bool:
    return name_of(function) in RESHAPES or getattr(function, "is_view", False)


def draws(function: Any) -> bool:
    return torch.Tag.nondeterministic_seeded in function.tags


def is_kept(function: Any) -> bool:
    """Whether it must run even if nothing reads its result."""
    name = name_of(function)
    return not name or name == "_assert_async" or draws(function)


def reads_no_elements(function: Any) -> bool:
    return name_of(function) in _MAKERS


def pointwise(function: Any) -> Callable[..., Any] | None:
    name = name_of(function)
    if name in _POINTWISE:
        return _POINTWISE[name]
    is_other = name in ALONG or name in _KEPT or name in registry.COMPOSITES or is_view(function)
    return None if is_other else registry.SPELLINGS.get(name)


def by_name(function: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    """Each of an operator's arguments, defaults too. Torch's `self` is `x`."""
    return {
        "x" if a.name == "self" else a.name: (
            args[i] if i < len(args) else kwargs.get(a.name, a.default_value)
        )
        for i, a in enumerate(schema(function).arguments)
    }


def check(function: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
    """Refuses, before it runs, an operator that no formula has or that would leave a trace."""
    name = name_of(function)
    if name in ("_local_scalar_dense", "equal", "nonzero", "masked_select"):
        raise Refused("it needs the values of a tensor, as `if` and `item()` do")
    is_known = name in ALONG or name in _KEPT or name in _LOSSES or bool(pointwise(function))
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
