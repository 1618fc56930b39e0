"""Eager's NaNs for attention, whose kernels skip what a mask hides.

Eagerly a hidden NaN or infinity still meets a weight of 0, and so spreads. Which results it reaches
depends on torch's kernel. So where a tensor holds such a value, or one that could overflow on the
way, torch's own results and gradients take the place of ours. That is decided inside two
operators, which a compiled graph holds like any other.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ...runtime.torch_private import is_plain

Tensor = torch.Tensor
Attention = Callable[..., Tensor]
"""It takes the queries, keys and values, and then any masks and terms."""

LONGEST = 1e10
"""The greatest norm of a factor, of the result and of its gradient."""
LARGEST_TERM = 1e26

WITHOUT_COPIES: dict[Any, Callable[..., Any]] = {}
"""For each operator, a function that may return its first argument itself."""

_LIBRARY = torch.library.Library("opforge", "FRAGMENT")
_references: list[Attention] = []


@functools.cache
def _number_of(reference: Attention) -> int:
    _references.append(reference)
    return _references.index(reference)


def _are_short(*tensors: Tensor) -> bool:
    return all(torch.linalg.vector_norm(x.detach()).item() < LONGEST for x in tensors)


def _copies(results: Sequence[Tensor]) -> Any:
    return type(results)(y.clone() for y in results)  # type: ignore[call-arg]


def _operator(schema: str, fake: Callable[..., Any]) -> Callable[[Any], Any]:
    def define(function: Callable[..., Any]) -> Callable[..., Any]:
        name = f"attention{function.__name__}"
        _LIBRARY.define(name + schema)
        _LIBRARY.impl(name, lambda *args: _copies(function(*args)), "CPU")
        _LIBRARY.impl(name, torch.library.fallthrough_kernel, "Autograd")
        torch.library.register_fake(f"opforge::{name}", fake, lib=_LIBRARY)
        operator = getattr(torch.ops.opforge, name).default
        WITHOUT_COPIES[operator] = function
        return lambda ours, *rest: (function if is_plain(rest[0][0]) else operator)(ours, *rest)

    return define


@_operator(
    "(Tensor ours, Tensor[] given, int reference) -> (Tensor, Tensor)",
    lambda ours, *_: (torch.empty_like(ours), ours.new_empty(())),
)
def _result(ours: Tensor, given: Sequence[Tensor], reference: int) -> tuple[Tensor, Tensor]:
    """With 1 beside it if it is ours, and else 0."""
    terms = [x for x in given[3:] if x.is_floating_point()]
    if not ours.numel() or (
        _are_short(ours, *given[:3]) and all(x.amax().item() < LARGEST_TERM for x in terms)
    ):
        return ours, ours.new_ones(())
    return torch.empty_like(ours).copy_(_references[reference](*given)), ours.new_zeros(())


@_operator(
    "(Tensor[] ours, Tensor[] given, int reference, int[] places, Tensor grad, Tensor was_ours)"
    " -> Tensor[]",
    lambda ours, *_: [*map(torch.empty_like, ours)],
)
def _gradients(
    ours: Sequence[Tensor],
    given: Sequence[Tensor],
    reference: int,
    places: Sequence[int],
    grad: Tensor,
    was_ours: Tensor,
) -> list[Tensor]:
    """Those of the tensors at `places`."""
    if was_ours.item() and _are_short(grad):
        return [*ours]
    is_recorded = torch.is_grad_enabled()
    with torch.enable_grad():
        given = [
            x.view_as(x) if is_recorded else x.detach().requires_grad_(i in places)
            for i, x in enumerate(given)
        ]
        y, leaves = _references[reference](*given), [given[i] for i in places]
        found = torch.autograd.grad(y, leaves, grad, create_graph=is_recorded)
    return [torch.empty_like(x).copy_(own) for x, own in zip(ours, found, strict=True)]


class _Entering(torch.autograd.Function):
    """Passes on the tensors at `places`. Two more results are there only for their gradients, in
    which `_Leaving` sends the result's gradient and its own verdict."""

    @staticmethod
    def forward(ctx: Any, reference: int, places: list[int], shape: Any, *given: Tensor) -> Any:
        ctx.how = reference, places
        ctx.save_for_backward(*given)
        ctx.set_materialize_grads(False)
        zeros = given[0].new_zeros(()).expand(shape), given[0].new_zeros(())
        return *zeros, *(given[i] for i in places)

    @staticmethod
    def backward(ctx: Any, grad: Tensor | None, was_ours: Tensor | None, *ours: Any) -> Any:
        given, places = ctx.saved_tensors, ctx.how[1]
        if grad is not None:  # a second derivative does not come through the result
            ours = _gradients(ours, given, *ctx.how, grad, was_ours)
        return None, None, None, *map(dict(zip(places, ours, strict=True)).get, range(len(given)))


class _Leaving(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, reference: int, given: list[Tensor], ours: Tensor, *_: Tensor) -> Tensor:
        y, was_ours = _result(ours, given, reference)
        ctx.save_for_backward(was_ours)
        return y

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> Any:
        return None, None, grad, grad, *ctx.saved_tensors


def guarded(
    ours: Attention, reference: Attention, given: Sequence[Tensor], like: Tensor
) -> torch.Tensor:
    """`ours(*given)`, or `reference(*given)` where the two could differ, copied into `like`."""
    number, inputs = _number_of(reference), [*given]
    places = [i for i, x in enumerate(given) if x.requires_grad and torch.is_grad_enabled()]
    if not places:
        return like.copy_(_result(ours(*given), inputs, number)[0])
    for_grad, for_verdict, *entered = _Entering.apply(number, places, like.shape, *given)
    for i, x in zip(places, entered, strict=True):
        inputs[i] = x
    return like.copy_(_Leaving.apply(number, [*given], ours(*inputs), for_grad, for_verdict))
