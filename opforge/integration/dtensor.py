"""Routines on DTensors: each rank runs the kernel on its own shard.

`to_local` and `from_local` are differentiable, so the backward pass is the local one too.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Sequence
from typing import Any

import torch
from torch.distributed.tensor import DTensor, Partial, Placement, Replicate

from ..backends.layout import broadcast_shape
from ..backends.schedule import Output
from ..runtime.routines.mapping import Map, map_of
from ..runtime.routines.routine import Params, Routine, Tensors
from ..runtime.routines.rows import Rows
from ..spec import derive
from ..spec.geometry import Shape
from ..spec.graph import Graph, leaf
from ..spec.rows.ports import Port

Split = Any
"""How one mesh dimension divides the loop: a sharding of one of its dimensions, or None."""


def run(routine: Routine, params: Params, inputs: Sequence[Any]) -> Tensors:
    mesh = _mesh_of(routine.name, inputs)
    outputs = routine.outputs(inputs, params)
    if isinstance(routine, Rows):
        return _run_rows(routine, params, inputs, outputs)
    if not (isinstance(routine, Map) and routine.pointwise):  # it can reach into any shard
        whole = [Replicate()] * mesh.ndim
        gathered = [
            x.redistribute(mesh, whole).to_local() if isinstance(x, DTensor) else x for x in inputs
        ]
        results = routine.entry(params, *gathered)
        return tuple(wrap(y, mesh, whole, out) for y, out in zip(results, outputs, strict=True))
    spread = [x for x in inputs if isinstance(x, DTensor)]
    shape = routine.shapes([x.shape for x in spread], params)[0]
    splits = [_split(shape, spread, axis) for axis in range(mesh.ndim)]
    local = [_shard(x, shape, splits) if isinstance(x, DTensor) else x for x in inputs]
    if params:
        held = [x.shape for x in local if isinstance(x, torch.Tensor)]
        loop = _local_loop(shape, splits, broadcast_shape(routine.name, held))
        if routine.mean:
            local += [1.0 * math.prod(_summed_sizes(out.shape, shape)) for out in outputs]
            routine = _dividing(routine)
        params = (loop, *(_local_output(out.shape, shape, loop) for out in outputs))
    return tuple(
        wrap(y, mesh, _placements(out.shape, shape, splits, Partial()), out)
        for y, out in zip(routine.entry(params, *local), outputs, strict=True)
    )


def _run_rows(
    routine: Rows, params: Params, inputs: Sequence[Any], outputs: Sequence[Output]
) -> Tensors:
    """Leading dimensions stay sharded. A row that is sharded is gathered."""
    lead, rows = params[0], routine.rows
    spread = {i: x for i, x in enumerate(inputs) if isinstance(x, DTensor)}
    mesh = _mesh_of(routine.name, inputs)

    def dims_for(ports: Sequence[Port], tensor: int, shape: Shape, d: int) -> set[int | None]:
        """The tensor's dimensions that follow the loop's dimension d, counted from the end."""
        found = [p.lead[d] if len(p.lead) >= -d else None for p in ports if p.tensor == tensor]
        return {None if dim is None or shape[dim] != lead[d] else dim for dim in found}

    def split_of(axis: int) -> tuple[int, int, Any] | None:
        """The loop's dimension that a mesh dimension divides, and the input that says so."""
        for (i, x), d in itertools.product(spread.items(), range(-len(lead), 0)):
            follows = dims_for(rows.reads, i, x.shape, d) == {
                getattr(x.placements[axis], "dim", -1)
            }
            if follows and all(
                len(dims_for(rows.reads, j, y.shape, d)) < 2 for j, y in spread.items()
            ):
                return d, i, x.placements[axis]
        return None

    splits = [split_of(axis) for axis in range(mesh.ndim)]

    def placed(ports: Sequence[Port], tensor: int, shape: Shape, otherwise: Placement) -> list[Any]:
        dims = [s and next(iter(dims_for(ports, tensor, shape, s[0])), None) for s in splits]
        return [
            Replicate() if s is None else otherwise if dim is None else _moved(s[2], dim)
            for s, dim in zip(splits, dims, strict=True)
        ]

    local = list(inputs)
    for i, x in spread.items():
        wanted = placed(rows.reads, i, x.shape, Replicate())
        x = x if list(x.placements) == wanted else x.redistribute(mesh, wanted)
        local[i] = x.to_local(grad_placements=placed(rows.reads, i, x.shape, Partial()))
    loop, shapes = list(lead), [list(out.shape) for out in outputs]
    for d, i, sharding in filter(None, splits):
        loop[d] = local[i].shape[sharding.dim]
        for k, out in enumerate(outputs):
            for dim in dims_for(rows.writes, k, out.shape, d) - {None}:
                shapes[k][dim] = loop[d]  # type: ignore[index]
    results = routine.entry((tuple(loop), *params[1:3], *map(tuple, shapes)), *local)
    return tuple(
        wrap(y, mesh, placed(rows.writes, k, out.shape, Partial()), out)
        for k, (y, out) in enumerate(zip(results, outputs, strict=True))
    )


def without(y: DTensor, dims: Sequence[int]) -> DTensor:
    """y without `dims`, of size 1. Torch's own views refuse, or mistake, a shard of that size."""
    mesh, kept = y.device_mesh, [d for d in range(y.dim()) if d not in dims]
    held: list[Any] = [Replicate() if getattr(p, "dim", None) in dims else p for p in y.placements]
    if held != list(y.placements):
        y = y.redistribute(mesh, held)
    local = y.to_local(grad_placements=[Replicate() if p.is_partial() else p for p in held])
    placements = [_moved(p, kept.index(p.dim)) if hasattr(p, "dim") else p for p in held]
    out = Output(tuple(y.shape[d] for d in kept), tuple(y.stride(d) for d in kept), y.dtype)
    return wrap(local.squeeze(tuple(dims)), mesh, placements, out)


def replicated(x: torch.Tensor, mesh: Any) -> DTensor:
    return DTensor.from_local(x, mesh, [Replicate()] * mesh.ndim, run_check=False)


def _mesh_of(name: str, inputs: Sequence[Any]) -> Any:
    first, *others = [x.device_mesh for x in inputs if isinstance(x, DTensor)]
    if any(mesh != first for mesh in others):
        raise ValueError(f"{name}: the DTensors are on different meshes; put them on one")
    if any(isinstance(x, torch.Tensor) and not isinstance(x, DTensor) and x.dim() for x in inputs):
        raise TypeError(
            f"{name}: a plain tensor is mixed with DTensors; "
            "convert it with distribute_tensor or DTensor.from_local"
        )
    return first


def _moved(sharding: Any, dim: int) -> Any:
    """The same kind of sharding, on another dimension."""
    if sharding.dim == dim:
        return sharding
    extra = {"split_factor": sharding.split_factor} if hasattr(sharding, "split_factor") else {}
    return type(sharding)(dim, **extra)


def _split(shape: Shape, tensors: Sequence[DTensor], axis: int) -> Split:
    """The first input that is sharded decides, so those that agree with it stay where they are."""
    for x in tensors:
        sharding: Any = x.placements[axis]
        if not (sharding.is_replicate() or sharding.is_partial()):
            dim = sharding.dim + len(shape) - x.dim()
            if x.shape[sharding.dim] == shape[dim]:
                return _moved(sharding, dim)
    return None


def _placements(
    own: Sequence[int], shape: Shape, splits: Sequence[Split], otherwise: Placement
) -> list[Placement]:
    """Those of a tensor of shape `own`. `otherwise` is for a split that it is constant along."""
    found: list[Placement] = []
    for split in splits:
        if split is None:
            found.append(Replicate())
            continue
        dim = split.dim - len(shape) + len(own)
        follows = dim >= 0 and own[dim] == shape[split.dim]
        found.append(_moved(split, dim) if follows else otherwise)
    return found


def _shard(x: DTensor, shape: Shape, splits: Sequence[Split]) -> torch.Tensor:
    wanted = _placements(x.shape, shape, splits, Replicate())
    if list(x.placements) != wanted:
        x = x.redistribute(x.device_mesh, wanted)
    # Each rank holds only its own part of the gradient of an input that is broadcast.
    return x.to_local(grad_placements=_placements(x.shape, shape, splits, Partial()))


def _local_loop(shape: Shape, splits: Sequence[Split], held: Shape) -> Shape:
    divided = {split.dim for split in splits if split is not None}
    return tuple(held[d - len(shape)] if d in divided else size for d, size in enumerate(shape))


def _local_output(own: Shape, shape: Shape, loop: Shape) -> Shape:
    return tuple(loop[d] if own[d] == shape[d] else 1 for d in range(-len(own), 0))


def _summed_sizes(own: Shape, shape: Shape) -> list[int]:
    return [shape[d] for d in range(-len(shape), 0) if d < -len(own) or own[d] != shape[d]]


@functools.lru_cache(maxsize=256)
def _dividing(mean: Map) -> Map:
    """A mean as a sum of terms over the whole count, which is right for uneven shards too."""
    graph = mean.graph
    counts = [leaf(len(graph.inputs) + k, torch.float64, number=True) for k in range(mean.results)]
    terms = tuple(map(derive.divide, graph.outputs, counts))
    divided = Graph((*graph.inputs, *counts), terms, graph.dtypes)
    return map_of(mean.name, divided, origin=mean.origin_after("divided"))


def wrap(local: torch.Tensor, mesh: Any, placements: Sequence[Placement], out: Output) -> DTensor:
    return DTensor.from_local(
        local, mesh, placements, run_check=False, shape=torch.Size(out.shape), stride=out.strides
    )
