"""Matrix products through the faster of the two libraries that torch is built with.

Torch multiplies float32 with MKL, which leaves AVX-512 unused on AMD's processors. oneDNN uses it.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

import torch

from ..backends.cpu import machine, pool
from . import torch_private
from .routines.mapping import reordering

Tensor = torch.Tensor

_SHORTEST_SIDE = 16
_WORTH_A_COPY = 128  # columns
_WORTH_A_CALL, _WORTH_A_NEW_SHAPE = 1 << 21, 1 << 26
"""Multiplications for each thread. oneDNN takes most of a millisecond to prepare for a shape."""
_BLOCK, _FEWEST_IN_BLOCK = 1 << 20, 256
"""Elements, and rows or columns. oneDNN has no `out=`, and copies a transposed first factor."""
_CALLS_ALIKE = 16
"""A formula's products are repeated, for each block and for each step of training."""
_TERMS = 1 << 10
"""oneDNN adds thousands in a row. Over a whole vocabulary that loses digits that MKL keeps."""


@functools.cache
def onednn_is_faster() -> bool:
    return (
        torch_private.onednn_linear is not None
        and torch.backends.mkl.is_available()
        and machine.is_amd()
        and "avx512" in machine.supported()
    )


def suits_onednn(sizes: Sequence[int], calls: int | None) -> bool:
    """For rows, terms and columns. So many `calls` will have these sizes; None is for good."""
    least = _WORTH_A_CALL + (_WORTH_A_NEW_SHAPE // calls if calls else 0)
    return (
        math.prod(sizes) >= least * torch.get_num_threads()
        and min(sizes) >= _SHORTEST_SIDE
        and onednn_is_faster()
    )


def _takes_onednn(a: Tensor, b: Tensor, bias: Tensor | None, calls: int | None) -> bool:
    if torch.compiler.is_compiling() or a.dtype is not torch.float32 or not a.is_cpu:
        return False
    given = (a, b) if bias is None else (a, b, bias)
    return (
        type(a) in torch_private.PLAIN_TYPES
        and suits_onednn((*a.shape, b.shape[1]), calls)
        and all(map(torch_private.is_plain, given))
        and (a.is_contiguous() or b.shape[1] >= _WORTH_A_COPY)
        and b.stride() in ((b.shape[1], 1), (1, b.shape[0]))  # with gaps it is 1000 times slower
        and (bias is None or (bias.shape, bias.stride()) == (b.shape[1:], (1,)))
        and bool(torch.backends.mkldnn.enabled)
    )


def empty(like: Tensor, *shape: int) -> Tensor:
    """If it is large, in memory that an earlier result had."""
    made = like.new_empty(shape)
    if type(made) is Tensor and made.is_cpu:
        for step in pool.steps({0: made.nbytes}):
            step([made])
    return made


def product(
    a: Tensor,
    b: Tensor,
    bias: Tensor | None = None,
    *,
    out: Tensor | None = None,
    add: bool = False,
    calls: int | None = 1,
) -> Tensor:
    """`a @ b + bias`, with no gradient. With `add`, and no bias, it is added to `out`."""
    rows, columns = a.shape[0], b.shape[1]
    if out is None and pool.serves(rows * columns * a.itemsize):
        out = empty(a, rows, columns)
    if not _takes_onednn(a, b, bias, calls):
        if out is not None and add:
            return out.addmm_(a, b)
        return torch.mm(a, b, out=out) if bias is None else torch.addmm(bias, a, b, out=out)
    with torch_private.profiled_as("opforge::product"):
        if a.shape[1] <= 4 * _TERMS:
            return _in_blocks(a, b, bias, out, add)
        for start in range(0, a.shape[1], _TERMS):
            at, is_later = slice(start, start + _TERMS), start > 0
            part = b[at] if b.is_contiguous() else _contiguous(b[at].T).T
            out = _in_blocks(a[:, at], part, None if is_later else bias, out, add or is_later)
    assert out is not None
    return out


def of_batches(a: Tensor, b: Tensor, out: Tensor, add: bool) -> None:
    """Write `a @ b` to `out`, or add it. For factors of a half type, `out` is float32."""
    if a.dtype is out.dtype and len(out) == 1:
        product(a[0], b[0], out=out[0], add=add, calls=_CALLS_ALIKE)
    elif a.dtype is out.dtype:
        out.baddbmm_(a, b, beta=add)
    elif a.is_cuda:
        torch.baddbmm(out, a, b, out_dtype=out.dtype, beta=add, out=out)
    else:
        _of_halves(a, b, out, add)


@functools.cache
def _multiplies_natively(dtype: torch.dtype) -> bool:
    """Without instructions for a half type, torch takes many times as long as for float32."""
    names = ("avx512_bf16", "amx_bf16", "bf16") if dtype is torch.bfloat16 else ()
    return any(map(torch.cpu.get_capabilities().get, names))


def _of_halves(a: Tensor, b: Tensor, out: Tensor, add: bool) -> None:
    """In pieces along the longest side, so that no whole tensor is copied in another dtype."""
    sides = [*a.shape[1:], b.shape[2]]
    longest = sides.index(max(sides))
    for at in _blocks(max(sides[longest], 1), max(len(a) * sorted(sides)[1], 1)):
        m, k, n = (at if d == longest else slice(None) for d in range(3))
        x, y, z, adds = a[:, m, k], b[:, k, n], out[:, m, n], add or bool(k.start)
        if not _multiplies_natively(a.dtype):
            of_batches(x.float(), y.float(), z, adds)
        else:
            (z.add_ if adds else z.copy_)(torch.bmm(x, y, out=x.new_empty(z.shape)))


def _in_blocks(a: Tensor, b: Tensor, bias: Tensor | None, out: Tensor | None, add: bool) -> Tensor:
    rows, columns = a.shape[0], b.shape[1]
    if out is None and (a.is_contiguous() or a.numel() <= 4 * _BLOCK):
        return _onednn(a, b.T, bias)
    out = a.new_empty(rows, columns) if out is None else out
    store = Tensor.add_ if add else Tensor.copy_
    if columns > rows and b.stride(0) == 1 and a.is_contiguous():
        for at in _blocks(columns, rows):
            store(out[:, at], _onednn(a, b.T[at], None if bias is None else bias[at]))
    else:
        for at in _blocks(rows, max(columns, 0 if a.is_contiguous() else a.shape[1])):
            store(out[at], _onednn(a[at], b.T, bias))
    return out


def _blocks(count: int, other: int) -> list[slice]:
    size = max(_BLOCK // other // _FEWEST_IN_BLOCK, 1) * _FEWEST_IN_BLOCK
    return [slice(start, start + size) for start in range(0, count, size)]


def _onednn(x: Any, weight: Tensor, bias: Tensor | None) -> Tensor:
    return torch_private.onednn_linear(_contiguous(x), weight, bias, "none", [], "")


def _contiguous(x: Tensor) -> Tensor:
    return (
        x if x.is_contiguous() else reordering(x.dtype, 2, torch.contiguous_format).run([x], ())[0]
    )
