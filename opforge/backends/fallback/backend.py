"""The back end of last resort: the machine graph, node by node, with torch's own ops.

It runs where there is no compiler or no back end for the device, and gives the same values.
Torch has few ops on wide unsigned integers, so those are held as the signed type of their size.
"""

from __future__ import annotations

import functools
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
from ...spec.totals import finishing, total_dtype
from ..work import Loop, Overlap, Step, Work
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
    "fmod": torch.fmod,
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


def _apply(node: Node, args: Sequence[Tensor], device: torch.device) -> Tensor:
    if node.op == "const":
        return _scalar(node.value, node.dtype, device)
    if node.op == "bitcast":
        return args[0].view(_held(node.dtype))
    if node.op == "convert":
        return args[0].view(node.args[0].dtype).to(node.dtype).view(_held(node.dtype))
    if node.op in _BY_DTYPE:
        return _BY_DTYPE[node.op](args[0], args[1], node.args[0].dtype)
    if node.op not in _SAME:
        raise CpuOnlyError(f"{node.attr} is C or C++, so it needs a compiler and CPU tensors")
    return _SAME[node.op](*args)


def _evaluate(machine: Graph, inputs: Sequence[Any], device: torch.device) -> list[Tensor]:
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


def _lowered(graph: Graph) -> Graph:
    return lower(graph, frozenset({torch.float16}))


def _window(x: Tensor, dtype: torch.dtype, view: Geometry) -> tuple[Tensor, list[int]]:
    """The view of x's memory with its strides made positive, and the dimensions to flip."""
    x = x.detach()
    start = x.storage_offset() * x.itemsize // dtype.itemsize + view.bounds()[0]
    raw = x.as_strided((1,), (1,)).view(_held(dtype))
    backwards = [d for d, stride in enumerate(view.strides) if stride < 0]
    return raw.as_strided(view.shape, [abs(s) for s in view.strides], start), backwards


def _read(x: Tensor, dtype: torch.dtype, view: Geometry) -> Tensor:
    window, backwards = _window(x, dtype, view)
    return window.flip(backwards) if backwards else window


def _write(x: Tensor, view: Geometry, value: Tensor) -> None:
    window, backwards = _window(x, value.dtype, view)
    window.copy_(value.expand(view.shape).flip(backwards) if backwards else value)


def _pairwise_sum(terms: Tensor, dim: int) -> Tensor:
    """Unlike torch's sum, its order does not depend on the thread count."""
    while (count := terms.shape[dim]) > 1:
        a, b, odd = terms.split([count // 2, count // 2, count % 2], dim)
        terms = torch.cat([a + b, odd], dim)
    return terms


def _run_loop(loop: Loop, values: Sequence[Any]) -> None:
    layout, terms = loop.layout, loop.terms()
    machine, device = _lowered(terms), values[loop.slots[-1]].device
    views = iter(map(functools.partial(Geometry, layout.sizes), layout.strides, layout.offsets))
    inputs = [
        _read(values[slot], leaf.dtype, next(views)) if leaf.op == "input" else values[slot]
        for leaf, slot in zip(machine.inputs, loop.slots, strict=False)
    ]
    results = _evaluate(machine, inputs, device)
    if len(results) > 1:  # a result can be an input itself, which another may be written over
        results = [result.clone() for result in results]
    slots = loop.slots[len(inputs) :]
    for k, (slot, view, result) in enumerate(zip(slots, views, results, strict=True)):
        if k >= len(results) - loop.sums:
            total = result.expand(layout.sizes).to(total_dtype(result.dtype))
            for dim in (d for d, summed in enumerate(layout.reduced) if summed):
                total = _pairwise_sum(total, dim)
            finish = _lowered(finishing(terms.dtypes[k], loop.graph.dtypes[k]))
            (result,) = _evaluate(finish, [total + 0, float(loop.divisor)], device)
            view = view._replace(shape=tuple(total.shape))
        _write(values[slot], view, result)


def _run_overlap(overlap: Overlap, values: Sequence[Any]) -> None:
    source, target = (values[slot] for slot in overlap.slots)
    terms = _read(source, overlap.dtype, overlap.source).double().flatten()
    positions = torch.arange(overlap.size, device=source.device).as_strided(*overlap.view)
    totals = terms.new_zeros(overlap.size).index_add_(0, positions.flatten(), terms)
    finish = _lowered(finishing(torch.float64, overlap.dtype))
    _write(
        target, Geometry((overlap.size,), (1,)), *_evaluate(finish, [totals, 1.0], source.device)
    )


class TorchBackend:
    name = "torch"

    def prepare(
        self, works: Sequence[Work], fresh: dict[int, int], device: torch.device
    ) -> list[Step]:
        return [
            functools.partial(_run_loop, work)
            if isinstance(work, Loop)
            else functools.partial(_run_overlap, work)
            for work in works
        ]
