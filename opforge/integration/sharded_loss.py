"""Cross-entropy of a DTensor, computed where its logits lie.

Where ranks share the classes, each reduces its part of a row to five numbers. They exchange those
once, and each finishes the loss. The backward pass exchanges nothing.
"""

# The formulas give traced rows to torch's functions.
# mypy: disable-error-code="arg-type, call-overload"

from __future__ import annotations

import math
from typing import Any

import torch
from torch.distributed.tensor import DTensor, Partial, Replicate, Shard

from ..backends.schedule import Output
from ..ops.rows import _steps
from ..ops.rows.losses import NO_SUCH_CLASS, Loss, along_classes
from ..ops.rows.softmax import shifted
from ..spec.geometry import row_major
from ..spec.op import Op
from ..spec.rows import parts
from ..spec.specs import RowSpec
from .dtensor import replicated, wrap


def _summary(
    x: Any,
    target: Any,
    weight: Any,
    first: Any,
    classes: Any,
    ignore_index: Any,
    smoothing: Any,
    softcap: Any,
) -> Any:
    """For the classes from `first` on: `peak` and `rest`, the target's mass, that mass times the
    logits less the peak, and the row's weight in a mean. All are 0 for a row that is ignored."""
    x = _steps.working("cross_entropy", x)[0]
    if softcap is not None:
        x = softcap * (x / softcap).tanh()
    peak, below, rest = shifted(x)
    counted: Any = torch.ones_like(peak, dtype=torch.bool)
    if target.is_floating_point():
        chance = target if target.dtype is torch.float64 else parts.relabelled(target, x.dtype)
    else:
        target = parts.relabelled(target, torch.int64)[..., None]
        counted = target != ignore_index
        chance = parts.relabelled(_steps.positions(x) == (target - first).int(), x.dtype)
        rest = _steps.within(NO_SUCH_CLASS, rest, target, classes, counted)
    weight = 1 if weight is None else parts.relabelled(weight, x.dtype)
    share = parts.summed(chance * weight)
    if smoothing is not None:
        chance = chance * (1 - smoothing) + smoothing / classes
    mass = chance * weight
    terms = torch.where((mass == 0) & (below == -math.inf), 0, mass * below)
    found = (peak, rest, parts.summed(mass), parts.summed(terms), share)
    return torch.cat([torch.where(counted, value, 0) for value in found], -1)


def _finish(
    peak: Any,
    rest: Any,
    mass: Any,
    terms: Any,
    share: Any,
    target: Any,
    ignore_index: Any,
    z_loss: Any,
) -> Any:
    """Each row has one element for each rank. `target` is None for probabilities."""
    top = _steps.largest(torch.where(rest == -math.inf, -math.inf, peak))
    top = torch.where(top == -math.inf, 0, top)
    above = torch.logsumexp((peak - top) + rest, -1, True)
    loss = parts.summed(mass * ((top - peak) + above) - terms)
    if z_loss is not None:
        loss = loss + z_loss * (top + above).square()
    if target is None:
        return parts.dropped(loss), torch.ones_like(parts.dropped(loss))
    counted = parts.relabelled(target, torch.int64)[..., None] != ignore_index
    return parts.dropped(torch.where(counted, loss, 0)), share.sum(-1)


_summarise = Op(RowSpec("cross_entropy_of_shard", _summary))
_combine = Op(RowSpec("cross_entropy_of_ranks", _finish))


def _local(x: Any, mesh: Any, placements: list[Any], grads: list[Any] | None = None) -> Any:
    """A plain tensor is taken to be the same on every rank, as under torch's `loss_parallel`."""
    x = x if isinstance(x, DTensor) else replicated(x, mesh)
    return x.redistribute(mesh, placements).to_local(grad_placements=grads)


def _spread(local: torch.Tensor, mesh: Any, placements: list[Any], shape: Any) -> DTensor:
    return wrap(local, mesh, placements, Output(tuple(shape), row_major(shape), local.dtype))


def of_rows(loss: Loss, x: DTensor, target: Any, counts: bool) -> Any:
    """What `along_classes` gives, for logits whose last dimension is the classes."""
    mesh, last, lead = x.device_mesh, x.dim() - 1, x.shape[:-1]
    own: list[Any] = [
        Shard(p.dim % x.dim()) if type(p) is Shard else Replicate() for p in x.placements
    ]
    axes = [axis for axis, p in enumerate(own) if p == Shard(last)]
    by_rows: list[Any] = [Replicate() if axis in axes else p for axis, p in enumerate(own)]
    logits, weight, is_soft = _local(x, mesh, own), loss.weight, target.is_floating_point()
    target = _local(target, mesh, own if is_soft else by_rows)
    if weight is not None:
        held = [Shard(0) if axis in axes else Replicate() for axis in range(mesh.ndim)]
        summed = [Partial() if p.is_shard() else h for p, h in zip(by_rows, held, strict=True)]
        weight = _local(weight, mesh, held, summed)
    if isinstance(loss.z_loss, torch.Tensor):
        summed = [Partial() if p.is_shard() else Replicate() for p in by_rows]
        loss = loss._replace(z_loss=_local(loss.z_loss, mesh, [Replicate()] * mesh.ndim, summed))
    if axes:
        first, size = 0, x.shape[-1]
        for axis in axes:  # as `torch.chunk` cuts, once for each
            chunk = -(-size // mesh.size(axis))
            start = min(chunk * mesh.get_local_rank(axis), size)
            first, size = first + start, min(chunk, size - start)
        options = (loss.ignore_index, loss.smoothing, loss.softcap)
        summary = _summarise(logits, target, weight, first, x.shape[-1], *options)
        shape = (*lead, math.prod(map(mesh.size, axes)), summary.shape[-1])
        every = _local(_spread(summary.unsqueeze(-2), mesh, own, shape), mesh, by_rows)
        found = _combine(*every.unbind(-1), None if is_soft else target, options[0], loss.z_loss)
        if not counts:
            found = found[0].to(loss.result_dtype(found[0], x.dtype))
    else:
        found = along_classes(loss._replace(weight=weight), logits, target, counts)
    if counts:
        return tuple(_spread(y, mesh, by_rows, lead) for y in found)
    return _spread(found, mesh, by_rows, lead)
