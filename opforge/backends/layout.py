"""The layout plan that both back ends run: broadcast, order the dimensions, merge them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ..spec import limits
from ..spec.geometry import Geometry, Shape, at_least_one, row_major
from . import torch_private
from .outline import Outline


def known(condition: Any) -> bool:
    """Whether a condition on sizes holds. False if it depends on data that tracing cannot see."""
    if isinstance(condition, bool):
        return condition
    from torch.fx.experimental.symbolic_shapes import guard_or_false

    return guard_or_false(condition)


def broadcast_shape(op: str, shapes: Sequence[Sequence[int]]) -> Shape:
    rank = max(map(len, shapes), default=0)
    if rank > limits.MAX_DIMS:
        raise ValueError(f"{op}: a tensor has {rank} dimensions; the limit is {limits.MAX_DIMS}")
    result = [1] * rank
    for shape in shapes:
        for d, size in enumerate(shape, rank - len(shape)):
            if known(result[d] == 1):
                result[d] = size
            elif not known(size == 1) and not known(size == result[d]):
                if not known(size != result[d]):  # as in torch, such a size does not broadcast
                    torch_private.check_at_run_time(size == result[d])
                    continue
                listed = " and ".join(str(tuple(shape)) for shape in shapes)
                raise ValueError(
                    f"{op}: shapes {listed} do not broadcast: in dimension {d - rank}, "
                    f"{result[d]} and {size} must be equal or one of them 1"
                )
    return tuple(result)


def same_shape(a: Sequence[int], b: Sequence[int]) -> bool:
    """`==` on tuples compares sizes before lengths, which would guard on symbolic ones."""
    return len(a) == len(b) and all(known(m == n) for m, n in zip(a, b, strict=True))


def geometry_of(tensor: torch.Tensor) -> Geometry:
    """Where a tensor's elements lie, counted from its data pointer."""
    return Geometry(tuple(tensor.shape), tensor.stride())


def stretched(view: Geometry, shape: Shape) -> Shape:
    """The strides of `view` broadcast to `shape`."""
    lead = len(shape) - len(view.shape)
    own = zip(view.shape, view.strides, shape[lead:], strict=True)
    return (0,) * lead + tuple(stride if known(size == full) else 0 for size, stride, full in own)


def fastest_first(shape: Shape, operands: Sequence[Shape]) -> list[int]:
    """The dimensions by stride. The first operand that can tell two apart decides, as in torch."""

    def comparison(a: int, b: int) -> int:
        for strides in operands:
            if known(strides[a] == 0) or known(strides[b] == 0):
                continue
            if not known(strides[a] == strides[b]):
                ahead = known(abs(strides[a]) >= abs(strides[b]))
                return 1 if ahead and not known(strides[a] == -strides[b]) else -1
            if known(shape[a] > shape[b]):
                return 1
        return 0

    order = list(reversed(range(len(shape))))
    for start in range(1, len(order)):
        moving = start
        for other in reversed(range(start)):
            verdict = comparison(order[other], order[moving])
            if verdict < 0:
                break
            if verdict > 0:
                order[other], order[moving] = order[moving], order[other]
                moving = other
    return order


def dense_strides(shape: Shape, order: Sequence[int]) -> Shape:
    """The strides of a tensor with no gaps, whose dimensions are `order`, fastest first."""
    strides, step = [0] * len(shape), 1
    for d in order:
        strides[d] = step
        step = step * at_least_one(shape[d])
    return tuple(strides)


def _is_contiguous(x: torch.Tensor) -> bool:
    return x.is_contiguous() if type(x) is Outline else torch_private.is_contiguous(x)


def strides_like(shape: Shape, tensors: Sequence[torch.Tensor]) -> Shape:
    """The strides that torch gives the result of a pointwise op on `tensors`."""
    if all(same_shape(t.shape, shape) and _is_contiguous(t) for t in tensors):
        return row_major(shape)
    return dense_strides(
        shape, fastest_first(shape, [stretched(geometry_of(t), shape) for t in tensors])
    )


@dataclass(frozen=True)
class Layout:
    """A loop nest, fastest dimension first, with at least two: the columns and the rows."""

    sizes: Shape
    strides: tuple[Shape, ...]
    """For each operand, in elements."""
    offsets: Shape
    reduced: tuple[bool, ...]
    """Which dimensions the summed operands are summed over."""
    tiled: bool
    """Whether some operand runs fastest along the rows, so that square blocks pay."""

    @property
    def numel(self) -> int:
        return math.prod(self.sizes)

    @property
    def flat(self) -> bool:
        """Whether the loop is one run that every operand follows or stands still in."""
        return self.numel == self.sizes[0] and all(strides[0] in (0, 1) for strides in self.strides)


def plan_layout(
    shape: Shape, inputs: Sequence[Geometry], outputs: Sequence[Geometry], sums: Sequence[Geometry]
) -> Layout:
    """The loop over a non-empty `shape`. Operands are numbered inputs, outputs, sums."""
    views = [*inputs, *outputs, *sums]
    strides = [stretched(view, shape) for view in views]
    by_say = strides[len(inputs) : len(inputs) + len(outputs)] + strides[: len(inputs)]
    kept = [d for d, size in enumerate(shape) if size != 1]
    order = fastest_first(
        tuple(shape[d] for d in kept), [tuple(s[d] for d in kept) for s in by_say]
    )
    dims: list[tuple[int, Shape]] = []
    for d in (kept[i] for i in order):
        steps = tuple(s[d] for s in strides)
        if dims and all(
            step == dims[-1][0] * inner for step, inner in zip(steps, dims[-1][1], strict=True)
        ):
            dims[-1] = (dims[-1][0] * shape[d], dims[-1][1])
        else:
            dims.append((shape[d], steps))
    across = _fastest_elsewhere(dims, len(inputs) + len(outputs))
    if across is None and len(dims) > 2 and dims[0][0] * dims[1][0] < 64:
        dims.insert(1, dims.pop(max(range(1, len(dims)), key=lambda d: dims[d][0])))
    elif across is not None:
        dims.insert(1, dims.pop(across))
    reduced = [bool(sums) and steps[-1] == 0 for _, steps in dims]
    if not dims:
        dims.append((1, (1,) * len(views)))
    if len(dims) == 1:
        dims.append((1, (0,) * len(views)))
    return Layout(
        tuple(size for size, _ in dims),
        tuple(zip(*(steps for _, steps in dims), strict=True)),
        tuple(view.offset for view in views),
        (*reduced, *[False] * (len(dims) - len(reduced))),
        across is not None,
    )


def _fastest_elsewhere(dims: Sequence[tuple[int, Shape]], operands: int) -> int | None:
    """A dimension along which some operand is closer in memory than along the columns."""
    for k in range(operands):
        moving = [(abs(steps[k]), d) for d, (_, steps) in enumerate(dims) if steps[k]]
        if moving and dims[0][1][k] and min(moving)[1] != 0:
            return min(moving)[1]
    return None
