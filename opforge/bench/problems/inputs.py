"""Seeded inputs in each layout."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from ...spec.geometry import Shape
from .cases import NotApplicableError

LAYOUTS: tuple[str, ...] = (
    "flat",
    "row",
    "column",
    "short",
    "transposed",
    "channels-last",
    "stepped",
    "halves",
)
LAYOUTS += ("scalar",)

_SHORT = 3
_MAX_CHANNELS = 64


@dataclass(frozen=True)
class Draw:
    """How the values of one input are drawn."""

    dtype: torch.dtype
    bounds: tuple[float, float] | None = None
    """Uniform within these. With none, floats are standard normal and integers are 1 to 7."""

    def __call__(self, shape: Shape, generator: torch.Generator) -> torch.Tensor:
        dtype = self.dtype
        wide = dtype if dtype.is_complex or dtype is torch.float64 else torch.float32
        values = torch.empty(shape, dtype=wide, device=generator.device)
        if dtype is torch.bool:
            return values.normal_(generator=generator) > 0
        if not (dtype.is_floating_point or dtype.is_complex):
            limits = torch.iinfo(dtype)
            low, high = self.bounds or (1, 7)
            low, high = max(low, limits.min, -(2**62)), min(high, limits.max, 2**62)
            whole = torch.empty_like(values, dtype=torch.int64)
            ends = math.ceil(low), max(math.ceil(low), math.floor(high)) + 1
            return whole.random_(*ends, generator=generator).to(dtype)
        if self.bounds is None:
            return values.normal_(generator=generator).to(dtype)
        largest = torch.finfo(dtype).max / 2
        low, high = (min(max(bound, -largest), largest) for bound in self.bounds)
        return values.uniform_(low, high, generator=generator).to(dtype)


def shape_of(size: int, rank: int) -> Shape:
    """A shape of about `size` elements: as square as can be, or (N, C, H, W) for rank 4."""
    if rank == 1:
        return (size,)
    if rank == 2:
        is_power = size.bit_count() == 1
        columns = 1 << size.bit_length() // 2 if is_power else (math.isqrt(size) - 1) | 1
        return size // columns, columns
    if rank == 4:
        channels = min(_MAX_CHANNELS, 1 << (size.bit_length() + 2) // 3, size)
        batch, *image = shape_of(size // channels, 3)
        return batch, channels, *image
    batch = 1 << (size.bit_length() - 1) // 4
    return batch, *shape_of(size // batch, 2)


def make(
    draws: Sequence[Draw],
    size: int | Shape,
    layout: str,
    device: torch.device,
    *,
    rank: int = 1,
    odd: int = -1,
    is_bias: bool = False,
) -> list[torch.Tensor]:
    """One tensor per draw.

    `size` is a count of elements or a shape. `rank` is that of the layouts that leave it open.
    Input `odd` is the one that is broadcast or transposed. With `is_bias` it is per channel in
    the channels-last layout.
    """
    generator = torch.Generator(device).manual_seed(0)
    odd, alone = odd % len(draws), len(draws) == 1
    shape = _shape_in(layout, size, rank)
    *outer, columns = shape
    if alone and layout in ("row", "column", "scalar"):
        raise NotApplicableError(f"the {layout} layout broadcasts one input against another")
    if layout == "halves":
        return _halves(draws, (*outer, 2 * columns), generator)

    def tensor(draw: Draw, is_odd: bool) -> torch.Tensor:
        if layout == "channels-last" and is_odd and is_bias:
            return draw((shape[1], 1, 1), generator)
        if layout in ("stepped", "channels-last") or (layout == "transposed" and is_odd):
            return rows(draw, shape, layout, generator)
        if layout == "short" and alone:
            return draw((*outer, columns + 1), generator)[..., :columns]
        if layout == "flat" or not is_odd:
            return draw(shape, generator)
        return draw({"column": (*outer, 1), "scalar": ()}.get(layout, (columns,)), generator)

    return [tensor(draw, i == odd) for i, draw in enumerate(draws)]


def _shape_in(layout: str, size: int | Shape, rank: int) -> Shape:
    if not isinstance(size, int):
        if layout == "short":
            raise NotApplicableError("the short layout has a shape of its own")
        return size
    if layout == "short":
        return max(size // _SHORT, 1), _SHORT
    return shape_of(size, {"flat": rank, "stepped": rank, "channels-last": 4}.get(layout, 2))


def rows(draw: Draw, shape: Shape, layout: str, generator: torch.Generator) -> torch.Tensor:
    """One tensor of `shape`, in a layout that broadcasts nothing."""
    if layout == "flat":
        return draw(shape, generator)
    *outer, length = shape
    if layout in ("stepped", "halves"):
        wide = draw((*outer, 2 * length), generator)
        return wide[..., ::2] if layout == "stepped" else wide[..., :length]
    if layout == "transposed" and outer:
        return draw((*outer[:-1], length, outer[-1]), generator).mT
    if layout == "channels-last" and len(shape) == 4:
        return draw((shape[0], *shape[2:], shape[1]), generator).permute(0, 3, 1, 2)
    if layout in ("transposed", "channels-last"):
        raise NotApplicableError(f"the {layout} layout does not fit shape {shape}")
    raise NotApplicableError(f"the {layout} layout is for elementwise ops")


def _halves(draws: Sequence[Draw], shape: Shape, generator: torch.Generator) -> list[torch.Tensor]:
    """Neighbours that are drawn alike share one tensor, as a gate and its value do."""
    tensors: list[torch.Tensor] = []
    while len(tensors) < len(draws):
        first, *rest = draws[len(tensors) :]
        tensors += first(shape, generator).chunk(2, -1)[: 2 if rest[:1] == [first] else 1]
    return tensors


def footprint(tensor: torch.Tensor) -> int:
    """The bytes of a tensor's elements, counting a broadcast one once."""
    dims = zip(tensor.shape, tensor.stride(), strict=True)
    return math.prod(n for n, stride in dims if stride or not n) * tensor.itemsize
