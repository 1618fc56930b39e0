"""Ways to lay a tensor out in memory, each inside a buffer whose other bytes are guarded."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch

from ...spec import dtypes
from ...spec.geometry import Geometry, Shape

_GUARD, _GUARD_BYTES = 0xA5, 256


class Layout(NamedTuple):
    """`order` lists the dimensions fastest first, counted from the last; the rest follow."""

    order: Shape = ()
    step: int = 1
    padding: int = 0
    """Elements left out after each run of the fastest dimension."""
    offset: int = 0

    def geometry(self, shape: Sequence[int]) -> Geometry:
        rank = len(shape)
        order = dict.fromkeys([*(d for d in self.order if d < rank), *range(rank)])
        strides, stride = [0] * rank, self.step
        for i, d in enumerate(order):
            strides[-1 - d] = stride
            stride = stride * max(shape[-1 - d], 1) + self.padding * (i == 0)
        return Geometry(tuple(shape), tuple(strides), self.offset)


CONTIGUOUS = Layout()
TRANSPOSED = Layout(order=(1,))

ARRANGEMENTS: dict[str, tuple[Shape, tuple[Layout, ...]]] = {
    "unaligned": ((1155,), (Layout(offset=1), Layout(offset=3))),
    "stepped": ((1155,), (Layout(step=2), Layout(step=3))),
    "sliced": ((21, 55), (Layout(padding=3, offset=2),)),
    "transposed": ((33, 35), (TRANSPOSED,)),
    "one transposed": ((35, 33), (TRANSPOSED, CONTIGUOUS, CONTIGUOUS)),
    "channels-last": ((3, 5, 7, 11), (Layout(order=(2,)),)),
    "permuted": ((5, 3, 11, 7), (Layout(order=(3, 1, 0)), Layout(order=(1, 2), step=2))),
}
"""A shape for the samples, and the layouts that the operands take in turn."""


class Placed:
    """A tensor in a buffer of its own."""

    def __init__(self, shape: Shape, dtype: torch.dtype, layout: Layout, device: torch.device):
        view = layout.geometry(shape)
        self._view = view._replace(offset=view.offset + _GUARD_BYTES // dtype.itemsize)
        size = self._view.bounds()[1] * dtype.itemsize + _GUARD_BYTES
        self._bytes = torch.full((size,), _GUARD, dtype=torch.uint8, device=device)
        # Detached, so that autograd takes it for a tensor of its own and not for a view.
        self.tensor = self._bytes.view(dtype).as_strided(*self._view).detach()
        self._before = self._bytes.clone()

    @classmethod
    def holding(cls, values: torch.Tensor, layout: Layout, device: torch.device) -> Placed:
        placed = cls(tuple(values.shape), values.dtype, layout, device)
        # As integers, since a strided copy of floats may change a NaN.
        carrier = dtypes.SIGNED_OF_SIZE.get(values.itemsize, values.dtype)
        placed.tensor.view(carrier).copy_(values.view(carrier))
        placed._before = placed._bytes.clone()
        return placed

    def is_unchanged(self) -> bool:
        return torch.equal(self._bytes, self._before)

    def guards_are_intact(self) -> bool:
        width, (shape, strides, offset) = self.tensor.itemsize, self._view
        outside = self._bytes.clone()
        if math.prod(shape):
            own = (*shape, width), (*(s * width for s in strides), 1), offset * width
            outside.as_strided(*own).fill_(_GUARD)
        return bool((outside == _GUARD).all())
