"""`clip_grad_norm_`: one launch for the norm, and one for the scaling."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import torch
from torch.compiler import is_dynamo_compiling

from ...ops.arithmetic import mul
from ...ops.casts import cast
from ...runtime import torch_private
from ...runtime.resolve import dense
from ...spec import registry
from ...spec.op import Op
from ...spec.specs import ElementwiseSpec, ReductionSpec
from ...spec.stand_in import StandIn
from . import shards
from .foreach import shares_of


def _power(x: Any, order: float) -> Any:
    """In float64, where no square of a narrower type overflows."""
    size = cast(x, torch.complex128).abs() if x.is_complex() else cast(x, torch.float64)
    return size * size if order == 2 else size.abs() if order == 1 else size.abs() ** order


def _norm_and_factor(total: Any, max_norm: Any, order: float, dtype: torch.dtype) -> Any:
    norm = total.sqrt() if order == 2 else total if order == 1 else total ** (1 / order)
    return cast(norm, dtype), (max_norm / (norm + 1e-6)).clamp(max=1.0)


_powers = Op(ReductionSpec("norm_terms", _power, static=("order",)))
_finish = Op(ElementwiseSpec("norm_and_factor", _norm_and_factor, static=("order", "dtype")))
_scale, _sum = mul.in_place, registry.BUILTINS["sum"]


def _total(tensors: Sequence[torch.Tensor], order: float) -> torch.Tensor:
    shares = [x.to(tensors[0].device) for x in shares_of(_powers, tensors, order)]
    return _sum(shares[0] if len(shares) == 1 else torch.cat(shares))


def _total_over_ranks(grads: Sequence[Any], order: float) -> torch.Tensor:
    """Gradients that are sharded alike exchange one number."""
    kind, alike = shards.sharded_type(), {}  # type: Any, dict[Any, list[Any]]
    for grad in grads:
        split = None
        if isinstance(grad, kind):
            whole = [
                shards.distributed().Replicate() if p.is_partial() else p for p in grad.placements
            ]
            if whole != list(grad.placements):
                grad = grad.redistribute(placements=whole)
            split, grad = (grad.device_mesh, tuple(shards.divided(grad))), grad.to_local()
        alike.setdefault(split, []).append(grad)
    totals = []
    for split, local in alike.items():
        totals.append(_total(local, order).to(grads[0].device))
        for dim in split[1] if split else ():
            torch.distributed.all_reduce(totals[-1], group=split[0].get_group(dim))
    return _sum(torch.stack(totals))


def _clip(grads: list[Any], max_norm: float, order: float, must_be_finite: bool) -> torch.Tensor:
    if not grads:
        return torch.tensor(0.0)
    for grad in grads:
        if grad.layout is not torch.strided:
            dense("clip_grad_norm_", "grad", grad)  # refuses it
    kind = shards.sharded_type()
    spread = [grad for grad in grads if isinstance(grad, kind)]
    is_wide = any(grad.dtype in (torch.float64, torch.complex128) for grad in grads)
    if order == 0 or math.isinf(order):  # nothing is added up that could overflow or round
        total: Any = torch.nn.utils.get_total_norm([x for x in grads if x.numel()], order)
        total, order = (
            cast(total.full_tensor() if isinstance(total, kind) else total, torch.float64),
            1.0,
        )
    else:
        total = (_total_over_ranks if spread else _total)(grads, order)
    norm, factor = _finish(total, max_norm, order, torch.float64 if is_wide else torch.float32)
    if must_be_finite and not norm.isfinite():
        raise RuntimeError(
            "clip_grad_norm_: the total norm of the gradients is non-finite, so it cannot be "
            "clipped; pass error_if_nonfinite=False to scale them all the same"
        )
    local = [x.to_local() if isinstance(x, kind) else x for x in grads] if spread else grads
    if (
        not is_dynamo_compiling()
        and factor.is_cpu
        and torch_private.may_bypass_dispatcher([factor])
    ):
        if factor.item() != 1:  # reading it waits for nothing
            _scale.foreach(local[::-1], factor.item())  # the last are still in the cache
    else:
        for device in dict.fromkeys([x.device for x in local]):
            _scale.foreach([x for x in local if x.device == device], factor.to(device))
    if spread:
        torch.autograd.graph.increment_version(spread)
        return kind.from_local(norm, spread[0].device_mesh, run_check=False)
    return norm


def clip_grad_norm_(
    parameters: Any,
    max_norm: float,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> Any:
    """Scale the gradients so that their joint norm is at most `max_norm`. Returns that norm.

    It takes torch's arguments, of which `foreach` has no effect. The norm is added up in
    float64, and is float32 for half types. Only `error_if_nonfinite` waits for a GPU.
    """
    if torch_private.default_device():
        return torch_private.without_default_device(
            clip_grad_norm_, parameters, max_norm, norm_type, error_if_nonfinite
        )
    is_one = isinstance(parameters, torch.Tensor | StandIn) or not isinstance(parameters, Iterable)
    given = [parameters] if is_one else list(parameters)
    if not given and isinstance(parameters, Iterator):
        warnings.warn("clip_grad_norm_: `parameters` is an exhausted generator", stacklevel=2)
    max_norm, order = float(max_norm), float(norm_type)
    if math.isnan(order):
        raise ValueError("clip_grad_norm_: norm_type is NaN; pass a number or inf")
    wrapper = None
    for x in given:
        if isinstance(x, torch.Tensor):
            continue
        if not (isinstance(x, StandIn) and x.is_wrapper):
            raise TypeError(
                f"clip_grad_norm_: `parameters` must be a tensor or an iterable of tensors, but "
                f"holds a {type(x).__name__}; for a module, pass its parameters()"
            )
        wrapper = type(x)
    grads = [x.grad for x in given]
    args = [grad for grad in grads if grad is not None], max_norm, order, error_if_nonfinite
    with torch.no_grad():
        return _clip(*args) if wrapper is None else wrapper.__opforge__(_clip, args, {})
