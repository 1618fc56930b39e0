"""What tracing found out about the values of an FX graph."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import fx

from ..backends.layout import dense_strides
from ..fusion import Info
from ..spec.geometry import Shape
from .torch_private import example_size, size_key


@dataclass(frozen=True)
class Piece:
    """The id of one input of a `cat`, once it lies in its place in the result."""

    cat: fx.Node
    position: int


class UnfusableError(Exception):
    """Says why an operator is left to torch."""


def value_of(source: Hashable) -> Any:
    """The fake value of a node, or of (node, position) for one of several results."""
    if isinstance(source, Piece):
        return value_of(source.cat.args[0][source.position])  # type: ignore[index, arg-type]
    if isinstance(source, tuple):
        return source[0].meta["val"][source[1]]
    return source.meta.get("val") if isinstance(source, fx.Node) else None


def shape_key(shape: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(map(size_key, shape))


def broadcast_key(
    tensors: Sequence[torch.Tensor], key: Callable[[Any], Any] = size_key
) -> tuple[Any, ...]:
    sizes = [1] * max((x.dim() for x in tensors), default=0)
    for x in tensors:
        for d, size in enumerate(map(key, x.shape), len(sizes) - x.dim()):
            sizes[d] = sizes[d] if size == 1 else size
    return tuple(sizes)


def info(source: Hashable) -> Info:
    x = value_of(source)
    return Info(x.dtype, x.dim(), (x.device, shape_key(x.shape)))


def memory_order(x: torch.Tensor) -> Shape:
    """The dimensions, fastest first. The views that follow were traced for these very strides."""
    shape: Any = tuple(map(example_size, x.shape))
    strides: Any = tuple(map(example_size, x.stride()))
    if None in shape or None in strides:
        raise UnfusableError("its shape depends on data")
    backwards = range(len(shape) - 1, -1, -1)
    for order in (backwards, sorted(backwards, key=lambda d: (strides[d], shape[d]))):
        dense = dense_strides(shape, order)
        if all(n < 2 or a == b for n, a, b in zip(shape, strides, dense, strict=True)):
            return tuple(order)
    raise UnfusableError("its result has gaps in memory")
