"""Copies that reorder elements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..spec.define import register
from ..spec.geometry import Geometry, dimensions, row_major
from ..spec.op import Traits
from ..spec.specs import StridedSpec


def _permute(x: Any, dims: Sequence[int]) -> Geometry:
    order = dimensions("dims", dims, x.ndim)
    if len(order) != x.ndim:
        raise ValueError(f"dims must name each of the {x.ndim} dimensions once, not be {dims}")
    strides = row_major(x.shape)
    return Geometry(tuple(x.shape[d] for d in order), tuple(strides[d] for d in order), 0)


def _flip(x: Any, dims: Sequence[int]) -> Geometry:
    flipped, strides = dimensions("dims", dims, x.ndim), row_major(x.shape)
    return Geometry(
        tuple(x.shape),
        tuple(-stride if d in flipped else stride for d, stride in enumerate(strides)),
        sum((x.shape[d] - 1) * strides[d] for d in flipped),
    )


register(
    StridedSpec("permute_copy", _permute, doc="A contiguous copy with the dimensions reordered."),
    Traits(examples=({"dims": (1, 0)},), in_place=False),
)
register(
    StridedSpec("flip", _flip, doc="A contiguous copy, reversed along `dims`."),
    Traits(examples=({"dims": (1,)}, {"dims": (0,)}, {"dims": (0, 1)}), in_place=False),
)
