"""A linear layer and its cross-entropy, a block of tokens at a time."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
import torch.nn.functional as F

from ..ops.casts import cast
from ..ops.rows.losses import Loss
from ..spec import dtypes
from ..spec.errors import DtypeError
from ..spec.hooks import Hooks
from ..spec.stand_in import dispatching
from . import torch_private
from .products import product
from .resolve import dense

Tensor = torch.Tensor

_NAME = "linear_cross_entropy"
_BLOCKS = 16
"""A block's logits and their gradient are then an eighth of all the logits."""
_FEWEST_TOKENS, _MOST_TOKENS = 64, 4096
_FEWEST_LOGITS = 1 << 20


@dataclass(frozen=True)
class _Head:
    loss: Loss
    classes: tuple[int, ...]
    """The shape of one token's logits."""
    tokens: int
    """In a block."""

    def blocks(self, count: int) -> Iterator[slice]:
        return (slice(at, at + self.tokens) for at in range(0, max(count, 1), self.tokens))

    def rows(self, logits: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        return self.loss.of_rows(logits.unflatten(1, self.classes), target, counts=True)

    def recorded(self, x: Tensor, w: Tensor, bias: Tensor | None, target: Tensor) -> Any:
        """In steps that torch can differentiate in every way, and that keep the logits for it."""
        found = [self.rows(F.linear(x[at], w, bias), target[at]) for at in self.blocks(len(x))]
        return tuple(map(torch.cat, zip(*found, strict=True)))

    def sweep(
        self, given: Sequence[Any], needs: Sequence[bool], seed: Tensor | None = None
    ) -> tuple[Tensor, Tensor, list[Any]]:
        """The losses, their weights, and the wide gradients of the losses times `seed`, or 1."""
        x, w, bias, target = given
        wide = dtypes.compute_dtype(x.dtype)
        grads = [
            t.new_empty(t.shape, dtype=wide) if need else None
            for t, need in zip(given, needs, strict=False)
        ]
        room, found = x.new_empty(min(self.tokens, len(x)), len(w)), []
        for at in self.blocks(len(x)):
            block = x[at]
            logits = product(block, w.T, bias, out=room[: len(block)])
            if not any(needs):
                found.append(self.rows(logits, target[at]))
                continue
            # What is saved here is used here, so the hooks of a checkpoint must not see it.
            with torch.enable_grad(), torch_private.saving_as_it_is():
                logits = logits.detach().requires_grad_()
                losses, shares = self.rows(logits, target[at])
                own = torch.ones_like(losses) if seed is None else seed[at]
                (slopes,) = torch.autograd.grad(losses, logits, own)
            found.append((losses.detach(), shares.detach()))
            _add_block(grads, slopes, block, w, at)
            del slopes
        losses, shares = map(torch.cat, zip(*found, strict=True))
        return losses, shares, grads


def _add_block(grads: list[Any], slopes: Tensor, block: Tensor, w: Tensor, at: slice) -> None:
    for_x, for_w, for_bias = grads
    if for_x is not None:
        for_x[at] = product(slopes, w)
    if for_w is not None and for_w.dtype is w.dtype:
        product(slopes.T, block, out=for_w, add=at.start > 0)
    elif for_w is not None:
        (for_w.add_ if at.start else for_w.copy_)(slopes.T @ block)
    if for_bias is not None:
        (for_bias.add_ if at.start else for_bias.copy_)(slopes.sum(0, dtype=for_bias.dtype))


def _without_autocast(x: Tensor) -> contextlib.AbstractContextManager[Any]:
    kind = x.device.type
    is_known = torch.amp.is_autocast_available(kind)
    return torch.autocast(kind, enabled=False) if is_known else contextlib.nullcontext()


class _Blockwise(torch.autograd.Function):
    """A sum or a mean takes its gradients in forward, which saves a second product for logits."""

    @staticmethod
    def forward(ctx: Any, head: _Head, early: bool, *given: Any) -> Tensor:
        needs = [early and need for need in ctx.needs_input_grad[2:5]]
        losses, shares, grads = head.sweep(given, needs)
        ctx.head, ctx.rows, ctx.grads = head, losses.shape, grads if any(needs) else None
        ctx.count = shares.sum() if head.loss.reduction == "mean" else None
        # The options are saved so that torch refuses a backward pass after a write to one.
        ctx.save_for_backward(*given, *(x for x in head.loss if isinstance(x, Tensor)))
        return head.loss.reduced((losses, shares), given[0].dtype)

    @staticmethod
    def backward(ctx: Any, *incoming: Tensor) -> tuple[Any, ...]:
        head, given, needs = ctx.head, ctx.saved_tensors[:4], ctx.needs_input_grad[2:5]
        # They are handed on, so a second backward pass computes its own.
        grads, ctx.grads, dtype = ctx.grads, None, given[0].dtype
        seed = incoming[0].to(dtypes.compute_dtype(incoming[0].dtype))
        if ctx.count is not None:  # where no token counts, none has a gradient
            seed = seed / torch.where(ctx.count == 0, 1, ctx.count)
        with _without_autocast(given[0]):
            if torch.is_grad_enabled() or torch_private.is_transformed(seed):
                grads = _differentiable_gradients(head, given, needs, seed.expand(ctx.rows))
            elif grads is None:
                grads = head.sweep(given, needs, seed.expand(ctx.rows))[2]
            else:
                grads = [g if g is None else g.mul_(seed) for g in grads]
        return None, None, *(g if g is None else g.to(dtype) for g in grads), None


def _differentiable_gradients(
    head: _Head, given: Sequence[Any], needs: Sequence[bool], seed: Tensor
) -> list[Any]:
    again = torch.is_grad_enabled()
    with torch.enable_grad():
        # One tensor may be given twice, or be made from another, and each use has its own gradient.
        own = [t.view_as(t) if need else t for t, need in zip(given, needs, strict=False)]
        wanted = [t for t, need in zip(own, needs, strict=True) if need]
        losses = head.recorded(own[0], own[1], own[2], given[3])[0]
        found = iter(torch.autograd.grad(losses, wanted, seed, create_graph=again))
    return [next(found) if need else None for need in needs]


def _tokens_in_block(tokens: int, logits: int, options: Any) -> int:
    chosen = getattr(options, "batch_chunk_size", None)
    if isinstance(chosen, int) and chosen > 0:
        return chosen
    share = max(tokens / _BLOCKS, _FEWEST_LOGITS / max(logits, 1))
    return min(math.ceil(share / _FEWEST_TOKENS) * _FEWEST_TOKENS, _MOST_TOKENS)


def total_and_gradients(
    given: Sequence[Any], ignored: int, needs: Sequence[bool], fewest_in_block: int
) -> tuple[Any, ...]:
    """For input, weight, bias and target: the losses' sum, how many count, the sum's gradients."""
    x, w, *_ = given
    loss = Loss.checked("cross_entropy", x, None, ignored, "sum", 0.0, None, 0.0)
    head = _Head(loss, (len(w),), max(_tokens_in_block(len(x), len(w), None), fewest_in_block))
    losses, shares, grads = head.sweep(given, needs)
    return losses.sum(), shares.sum(), *grads


def _autocast(x: Any) -> Any:
    """x as autocast would give it to a matrix product."""
    if x is None or not x.is_floating_point() or x.dtype is torch.float64:
        return x
    kind = x.device.type
    is_on = torch.amp.is_autocast_available(kind) and torch.is_autocast_enabled(kind)
    return cast(x, torch.get_autocast_dtype(kind)) if is_on else x


def _check(x: Tensor, w: Tensor, bias: Tensor | None, target: Tensor) -> None:
    if x.dim() not in (1, 2):
        raise ValueError(
            f"{_NAME}: input must have shape (tokens, features) or (features,), not "
            f"{tuple(x.shape)}; flatten its leading dimensions, and those of target"
        )
    if w.dim() < 2 or w.shape[-1] != x.shape[-1] or (w.dim() > 2 and x.dim() == 1):
        raise ValueError(
            f"{_NAME}: linear_weight must have shape (classes, {x.shape[-1]}), not {tuple(w.shape)}"
        )
    if bias is not None and bias.shape != w.shape[:-1]:
        raise ValueError(
            f"{_NAME}: linear_bias must have shape {tuple(w.shape[:-1])}, not {tuple(bias.shape)}"
        )
    wanted = (*x.shape[:-1], *w.shape[0 if target.is_floating_point() else 1 : -1])
    if target.shape != wanted and (wanted or target.shape != (1,)):
        raise ValueError(f"{_NAME}: target must have shape {wanted}, not {tuple(target.shape)}")
    for name, other in (("input", x), ("linear_weight", w), ("linear_bias", bias)):
        if other is not None and (other.dtype is not x.dtype or x.dtype not in dtypes.FLOATS):
            raise DtypeError(
                f"{_NAME}: {name} is {dtypes.name_of(other.dtype)}, but input, linear_weight and "
                "linear_bias must have one float dtype; cast them"
            )


@dispatching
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
    x, w = dense(_NAME, "input", input), dense(_NAME, "linear_weight", linear_weight)
    bias = None if linear_bias is None else dense(_NAME, "linear_bias", linear_bias)
    x, w, bias = map(_autocast, (x, w, bias))
    _check(x, w, bias, dense(_NAME, "target", target))
    if ignore_index is not None and target.is_floating_point():
        raise ValueError(f"{_NAME}: ignore_index is for class numbers, not probabilities; drop it")
    ignored = -100 if ignore_index is None else ignore_index
    loss = Loss.checked(_NAME, x, weight, ignored, reduction, label_smoothing, softcap, z_loss)
    loss = loss.over(target, x.dtype)
    classes, is_single = tuple(w.shape[:-1]), x.dim() == 1
    if is_single:
        x, target = x[None], target.reshape(1, *classes[: target.is_floating_point()])
    if len(classes) > 1:
        w, bias = w.flatten(0, -2), bias if bias is None else bias.flatten()
    head = _Head(loss, classes, _tokens_in_block(len(x), len(w), options))
    others = [t for t in (target, weight, softcap, loss.z_loss) if isinstance(t, Tensor)]
    with _without_autocast(x):
        if Hooks.is_distributed(w):  # ranks divide the logits
            result = loss.reduced(head.rows(F.linear(x, w, bias), target), x.dtype)
        elif torch_private.is_transformed(x) or any(t.requires_grad for t in others):
            result = loss.reduced(head.recorded(x, w, bias, target), x.dtype)
        else:
            # In float16 the logits' gradient needs the loss's scale, which comes with backward.
            early = torch.is_grad_enabled() and reduction != "none" and x.dtype is not torch.float16
            result = _Blockwise.apply(head, early, x, w, bias, target)
    return result[0] if is_single and reduction == "none" else result
