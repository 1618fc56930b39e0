"""Where a held value lies in memory."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import torch

from ...spec.axes.indices import INDEX, Axis, Poly, key_of, product
from ...spec.axes.nodes import dims_of
from ...spec.graph import Node, node

_ALIGNMENT = 128


def word(kind: str, *about: Any) -> Poly:
    """A size that the planner works out for each call, or the kernel's "variable" of a name."""
    keys = [key_of(x) if isinstance(x, Node) else x for x in about]
    return Poly.of(node("size", INDEX, attr=(kind, *about, *keys)))


def padded(size: Node | Poly, *, odd: bool = False) -> Poly:
    """Whole cache lines of floats. An `odd` number of them spreads rows over the cache's sets."""
    return word("padded", Poly.of(size).node(), odd)


def spaced(size: int) -> int:
    """The bytes from one home to the next. An odd number of lines keeps them off each other's
    sets in the cache."""
    return (-(-size // _ALIGNMENT) | 1) * _ALIGNMENT


@dataclass(frozen=True)
class Dimension:
    axis: Axis
    extent: Poly
    origin: Poly = field(default_factory=Poly)
    """The position that its first element is for."""


@dataclass(frozen=True, eq=False)
class Home:
    """A dense array, slowest dimension first."""

    dtype: torch.dtype
    dims: tuple[Dimension, ...]
    shared_by: tuple[Axis, ...] = ()
    """A sum along these axes of its kernel's grid has a whole array for each part of them."""
    has_errors: bool = False
    """Whether each array is followed by one of what its sums have rounded away."""

    @cached_property
    def length(self) -> Poly:
        return product(dim.extent for dim in self.dims)

    @property
    def errors(self) -> Poly:
        return self.length * self.has_errors

    @property
    def share(self) -> Poly:
        """From one part's array to the next."""
        return padded(self.length + self.errors) if self.shared_by else self.length + self.errors

    def address(self, indices: Mapping[Axis, Poly] | None = None) -> Poly:
        found = Poly()
        for dim in self.dims:
            found = (
                found * dim.extent + (indices or {}).get(dim.axis, dim.axis.position) - dim.origin
            )
        return found

    @staticmethod
    def whole(dtype: torch.dtype, axes: Sequence[Axis], **fields: Any) -> Home:
        return Home(dtype, tuple(Dimension(axis, Poly.of(axis.size)) for axis in axes), **fields)


def library_home(x: Node, order: Sequence[Axis]) -> Home:
    """Of a product of torch's, or of sorted positions: where each key's start, then those."""
    if x.op == "sorted":
        keys = product(axis.size for axis in dims_of(x.args[0]))
        return Home(INDEX, (Dimension(Axis(x.args[1]), keys + x.args[1] + 2),))
    axes = sorted(x.axes, key=lambda axis: (axis == x.attr.n, axis == x.attr.m, order.index(axis)))
    return Home.whole(x.dtype, axes)
