"""A machine graph, node by node, with torch's own ops.

Torch has few ops on wide unsigned integers, so those are held as the signed type of their size.
"""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ...codegen.emit import parts
from ...codegen.lower import lower
from ...spec import dtypes
from ...spec.errors import CpuOnlyError
from ...spec.geometry import Geometry
from ...spec.graph import Graph, Node, walk
from ...spec.totals import total_dtype
from .exact_fma import fma

Tensor = torch.Tensor


def _sqrt(x: Tensor) -> Tensor:
    """The correctly rounded root. Torch's own is a last place off on some machines."""
    if x.dtype is torch.float32:
        return x.double().sqrt().float()
    scale = torch.where(x < 1, x.new_tensor(2.0**100), 2.0**-100)  # keeps products in range
    x = x * scale * scale
    root = x.sqrt()
    # Tuckerman's test: the root is right when root * below < x <= root * above.
    below, above = root.nextafter(root * 0.5), root.nextafter(root * 2)
    lower, higher = fma(root, below, -x) >= 0, fma(root, above, -x) < 0
    return torch.where(lower, below, torch.where(higher, above, root)) / scale


def _fmod(x: Tensor, y: Tensor) -> Tensor:
    """Torch's own gives NaN where x / y overflows, so multiples of y are taken off first."""
    if x.dtype.is_floating_point:
        step = 2.0 ** (900 if x.dtype is torch.float64 else 100)
        x = x.fmod(y * step * step).fmod(y * step)
    return x.fmod(y)


_SAME: dict[str, Callable[..., Tensor]] = {
    "add": torch.add,
    "sub": torch.sub,
    "mul": torch.mul,
    "div": torch.div,
    "neg": torch.neg,
    "fma": fma,
    "sqrt": _sqrt,
    "floor": torch.floor,
    "trunc": torch.trunc,
    "rint": torch.round,
    "fmod": _fmod,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "not": operator.invert,
    "shl": operator.lshift,
    "eq": torch.eq,
    "ne": torch.ne,
    "where": torch.where,
    "rarely": torch.where,
    "real": torch.real,
    "imag": torch.imag,
    "widen": lambda bits: bits.view(torch.float16).float(),
    "narrow": lambda x: x.half().view(torch.int16),
}


def _held(dtype: torch.dtype) -> torch.dtype:
    return dtypes.SIGNED_OF_SIZE[dtype.itemsize] if dtype in dtypes.CAST_ONLY else dtype


def _less(a: Tensor, b: Tensor, dtype: torch.dtype) -> Tensor:
    if dtype is _held(dtype):
        return a < b
    top = torch.iinfo(a.dtype).min
    return a ^ top < b ^ top


def _shift_right(a: Tensor, count: Tensor, dtype: torch.dtype) -> Tensor:
    if dtype is _held(dtype):
        return a >> count
    sign_copies = torch.full_like(a, torch.iinfo(a.dtype).min) >> count << 1
    return a >> count & ~sign_copies


def _quotient(a: Tensor, b: Tensor, dtype: torch.dtype) -> Tensor:
    if dtype is _held(dtype):
        return torch.div(a, b, rounding_mode="trunc")
    # Halving the dividend makes it positive, and leaves the estimate at most one short.
    half = _shift_right(a, torch.ones_like(a), dtype)
    estimate = torch.where(b < 0, 0, torch.div(half, b.clamp(min=1), rounding_mode="trunc") << 1)
    return estimate + ~_less(a - estimate * b, b, dtype)


def _gcd(a: Tensor, b: Tensor, dtype: torch.dtype) -> Tensor:
    while (b != 0).any():
        rest = a - _quotient(a, torch.where(b == 0, 1, b), dtype) * b
        a, b = torch.where(b == 0, a, b), torch.where(b == 0, b, rest)
    return a


_BY_DTYPE: dict[str, Callable[[Tensor, Tensor, torch.dtype], Tensor]] = {
    "lt": _less,
    "le": lambda a, b, dtype: _less(a, b, dtype) | (a == b),
    "lesser": lambda a, b, dtype: torch.where(_less(a, b, dtype), a, b),
    "greater": lambda a, b, dtype: torch.where(_less(b, a, dtype), a, b),
    "shr": _shift_right,
    "quotient": _quotient,
    "gcd": _gcd,
}


def _scalar(value: Any, dtype: torch.dtype, device: torch.device) -> Tensor:
    return torch.tensor(value, dtype=dtype, device=device).view(_held(dtype))


def scan(a: Tensor, b: Tensor, reverse: bool) -> Tensor:
    """Along the last dimension, which b has in full. Plain sums take log(length) steps."""
    wide = total_dtype(b.dtype)
    factors, terms = (x.flip(-1) if reverse else x for x in torch.broadcast_tensors(a, b))
    states = torch.zeros_like(terms, dtype=wide)
    states[..., 1:] = terms[..., :-1]
    length, reach = states.shape[-1], 1
    if a.dim() == 0 and a == 1:
        while reach < length:
            states[..., reach:] = states[..., reach:] + states[..., :-reach]
            reach *= 2
    else:  # products of several factors could overflow where no state does
        for t in range(1, length):
            states[..., t] += factors[..., t - 1] * states[..., t - 1]
    return (states.flip(-1) if reverse else states).to(b.dtype)


def _apply(node: Node, args: Sequence[Tensor], device: torch.device) -> Tensor:
    if node.op == "const":
        return _scalar(node.value, node.dtype, device)
    if node.op == "scan":
        return scan(args[0], args[1], node.attr[1])
    if node.op == "bitcast":
        return args[0].view(_held(node.dtype))
    if node.op == "convert":
        return args[0].view(node.args[0].dtype).to(node.dtype).view(_held(node.dtype))
    if node.op in _BY_DTYPE:
        return _BY_DTYPE[node.op](args[0], args[1], node.args[0].dtype)
    if node.op not in _SAME:
        raise CpuOnlyError(f"{node.attr} is C or C++, so it needs a compiler and CPU tensors")
    return _SAME[node.op](*args)


def evaluate(machine: Graph, inputs: Sequence[Any], device: torch.device) -> list[Tensor]:
    values = {
        leaf: x if leaf.op == "input" else _scalar(x, leaf.dtype, device)
        for leaf, x in zip(machine.inputs, inputs, strict=True)
    }
    roots = [part for output in machine.outputs for part in parts(output)]
    order = walk(roots)
    uses = Counter([*roots, *(child for node in order for child in node.args)])
    for node in order:
        if node not in values:
            values[node] = _apply(node, [values[child] for child in node.args], device)
        for child in node.args:
            uses[child] -= 1
            if not uses[child]:
                del values[child]
    return [
        torch.complex(*(values[x] for x in out.args)) if out.op == "pair" else values[out]
        for out in machine.outputs
    ]


def lowered(graph: Graph) -> Graph:
    return lower(graph, frozenset({torch.float16}))


def _window(x: Tensor, dtype: torch.dtype, view: Geometry) -> tuple[Tensor, list[int]]:
    """The view of x's memory with its strides made positive, and the dimensions to flip."""
    x = x.detach()
    start = x.storage_offset() * x.itemsize // dtype.itemsize + view.bounds()[0]
    raw = x.as_strided((1,), (1,)).view(_held(dtype))
    backwards = [d for d, stride in enumerate(view.strides) if stride < 0]
    return raw.as_strided(view.shape, [abs(s) for s in view.strides], start), backwards


def read(x: Tensor, dtype: torch.dtype, view: Geometry) -> Tensor:
    if not view.numel:
        return x.new_empty(view.shape, dtype=_held(dtype))
    window, backwards = _window(x, dtype, view)
    return window.flip(backwards) if backwards else window


def write(x: Tensor, view: Geometry, value: Tensor) -> None:
    window, backwards = _window(x, value.dtype, view)
    window.copy_(value.expand(view.shape).flip(backwards) if backwards else value)


def pairwise_sum(terms: Tensor, dim: int) -> Tensor:
    """Unlike torch's sum, its order does not depend on the thread count."""
    while (count := terms.shape[dim]) > 1:
        a, b, odd = terms.split([count // 2, count // 2, count % 2], dim)
        terms = torch.cat([a + b, odd], dim)
    return terms
