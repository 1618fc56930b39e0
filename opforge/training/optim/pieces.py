"""From a parameter and its state to the plain, real tensors that a step's op takes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch

from ...spec.geometry import Shape
from ..lists import shards


def as_real(x: torch.Tensor) -> torch.Tensor:
    return torch.view_as_real(x.resolve_conj()) if x.is_complex() else x


def _blocks(param: Any, block: int) -> int:
    """How many blocks the largest shard has. Every rank keeps that many."""
    sizes = [*param.shape, 1 + param.is_complex()]
    if isinstance(param, shards.sharded_type()):
        for d in shards.divided(param):
            dim = param.placements[d].dim
            sizes[dim] = -(-sizes[dim] // param.device_mesh.size(d))
    return -(-math.prod(sizes) // block)


def shape_seen(param: torch.Tensor, block: int | None) -> Shape:
    """The shape in which the formula meets a parameter."""
    if block is not None:
        return _blocks(param, block), block
    return (*param.shape, 2) if param.is_complex() else tuple(param.shape)


def zeros(param: Any, shape: Shape, dtype: torch.dtype, block: int | None) -> torch.Tensor:
    """New state, which lies in memory and on the ranks as the parameter does."""
    if block is None:
        like = param if dtype.is_complex else as_real(param)
        if shape == like.shape:
            return torch.zeros_like(like, dtype=dtype)
        return param.new_zeros(shape, dtype=dtype)
    local = torch.zeros(shape, dtype=dtype, device=param.device)
    if not isinstance(param, shards.sharded_type()):
        return local
    module, divided = shards.distributed(), shards.divided(param)
    placements = [
        module.Shard(0) if d in divided else module.Replicate()
        for d in range(len(param.placements))
    ]
    return module.DTensor.from_local(local, param.device_mesh, placements, run_check=False)


def local(tensors: Sequence[Any], grad: Any) -> list[Any]:
    """This rank's part of a parameter, of its state and then of its gradient."""
    param = tensors[0]
    if grad.placements != param.placements:
        grad = grad.redistribute(placements=param.placements)
    torch.autograd.graph.increment_version(param)
    return [x.to_local() for x in (*tensors, grad)]


def shard_number(param: Any) -> int:
    """The same on ranks that hold the same part, and different on the others."""
    number, place = 0, param.device_mesh.get_coordinate()
    for d in shards.divided(param):
        number = number * param.device_mesh.size(d) + place[d]
    return number


def in_blocks(
    param: torch.Tensor, state: Sequence[torch.Tensor], grad: torch.Tensor, block: int
) -> list[list[torch.Tensor]]:
    """The whole blocks of a contiguous parameter as rows, then what is left as a shorter row."""
    rows, rest = divmod(param.numel(), block)
    flat, found = (param.view(-1), grad.reshape(-1)), []
    for first, count, length in ((0, rows, block), (rows, 1, rest)):
        if count and length:
            own = [x[first * block :][: count * length].view(count, length) for x in flat]
            found.append([own[0], *(x[first : first + count, :length] for x in state), own[1]])
    return found
