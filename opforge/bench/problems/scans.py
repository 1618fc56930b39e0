"""h[t] = a[t]*h[t-1] + b[t] in plain torch, which has no op for it. The fastest way is timed."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ...spec.dtypes import compute_dtype

Way = Callable[[Tensor, Tensor], Tensor]

LONGEST_STEPPED = 4096
"""Beyond it, a call for each position costs more than the other ways do in all."""


def pairwise(a: Tensor, b: Tensor) -> Tensor:
    """Joins neighbours and scans the half as many pairs, so the work is in line with the length."""
    length = b.shape[-1]
    if length < 2:
        return b.clone()
    a_odd, firsts = a[..., 1::2], slice(0, length - 1, 2)
    odd = pairwise(a_odd * a[..., firsts], torch.addcmul(b[..., 1::2], a_odd, b[..., firsts]))
    h = torch.empty_like(b)
    h[..., 0], h[..., 1::2] = b[..., 0], odd
    h[..., 2::2] = torch.addcmul(b[..., 2::2], a[..., 2::2], odd[..., : (length - 1) // 2])
    return h


def doubling(a: Tensor, b: Tensor) -> Tensor:
    """Each step doubles how far back an element has looked. All its reads are contiguous."""
    step = 1
    while step < b.shape[-1]:
        later = torch.addcmul(b[..., step:], a[..., step:], b[..., :-step])
        b = torch.cat((b[..., :step], later), -1)
        a = torch.cat((a[..., :step], a[..., step:] * a[..., :-step]), -1)
        step *= 2
    return b if step > 1 else b.clone()


def stepped(a: Tensor, b: Tensor) -> Tensor:
    """One position of all rows at a time, on copies in which those lie side by side."""
    h = b.movedim(-1, 0).clone(memory_format=torch.contiguous_format)
    states, factors = h.unbind(), a.movedim(-1, 0).contiguous().unbind()
    for t in range(1, len(states)):
        states[t].addcmul_(factors[t], states[t - 1])
    return h.movedim(0, -1)


def scan_by(way: Way) -> Callable[..., Tensor]:
    """`opforge.scan` by `way`. Its gradient is a scan too, which beats autograd through slices."""

    class Scan(torch.autograd.Function):
        @staticmethod
        def forward(ctx: Any, a: Tensor, b: Tensor) -> Tensor:
            h = way(a, b)
            ctx.save_for_backward(a, h)
            return h

        @staticmethod
        def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, Tensor]:
            a, h = ctx.saved_tensors
            total = way(_delayed(a.flip(-1)), grad.flip(-1)).flip(-1)
            return total * _delayed(h), total

    def scan(a: Any, b: Tensor, dim: int = -1, reverse: bool = False) -> Tensor:
        dtype = torch.promote_types(a.dtype, b.dtype) if isinstance(a, Tensor) else b.dtype
        wide = compute_dtype(dtype)
        a, b = torch.broadcast_tensors(torch.as_tensor(a, dtype=wide, device=b.device), b.to(wide))
        a, b = a.movedim(dim, -1), b.movedim(dim, -1)
        h = Scan.apply(a.flip(-1), b.flip(-1)).flip(-1) if reverse else Scan.apply(a, b)
        return h.movedim(-1, dim).to(dtype)

    return scan


def _delayed(x: Tensor) -> Tensor:
    return torch.nn.functional.pad(x[..., :-1], (1, 0))
