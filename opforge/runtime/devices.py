"""Calls that mix devices. As in torch, a 0-dim CPU tensor goes along with tensors anywhere."""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import torch

from ..spec import dtypes, prims
from ..spec.graph import Graph, leaf, substitute
from . import autograd, torch_private


def destination(op: str, tensors: Mapping[str, torch.Tensor]) -> torch.device | None:
    """Where the 0-dim CPU tensors have to go. None if all tensors are on one device already."""
    if len({x.device for x in tensors.values()}) == 1:
        return None
    placed = {name: x.device for name, x in tensors.items() if not _goes_along(x)}
    (first, device), *others = placed.items()
    for name, other in others:
        if other != device:
            raise ValueError(
                f"{op}: {first!r} is on {device} but {name!r} is on {other}; move them to one "
                "device"
            )
    return device


def _goes_along(x: Any) -> bool:
    return isinstance(x, torch.Tensor) and x.is_cpu and not x.dim()


def moved(x: Any, device: torch.device) -> Any:
    """x on `device`, if it is a 0-dim CPU tensor."""
    if not _goes_along(x):
        return x
    if torch_private.is_plain(x):  # torch passes the value to its kernel, and records that
        return torch.empty((), dtype=x.dtype, device=device).fill_(x)
    return x.to(device)


def brought_to(
    device: torch.device, graph: Graph, inputs: Sequence[Any]
) -> tuple[Graph, list[Any]]:
    """The same call with no tensor left on the CPU. A copy would wait for the GPU."""
    inputs, numbers = list(inputs), []
    is_eager = torch_private.may_bypass_dispatcher(inputs)
    for i, x in enumerate(inputs):
        if not _goes_along(x):
            continue
        if is_eager and not autograd.needs_gradient([x]) and x.dtype not in dtypes.CAST_ONLY:
            inputs[i] = int(x) if x.dtype is torch.bool else x.item()
            numbers.append((i, dtypes.number_dtype(inputs[i])))
        else:
            inputs[i] = moved(x, device)
    return _taking_numbers(graph, tuple(numbers)) if numbers else graph, inputs


@functools.lru_cache(maxsize=1024)
def _taking_numbers(graph: Graph, numbers: tuple[tuple[int, torch.dtype], ...]) -> Graph:
    """`graph` with those inputs as numbers of those dtypes. They promote as the tensors did."""
    new = {graph.inputs[i]: leaf(i, dtype, number=True) for i, dtype in numbers}
    narrowed = {old: prims.cast(number, old.dtype) for old, number in new.items()}
    inputs = tuple(new.get(source, source) for source in graph.inputs)
    return Graph(inputs, tuple(substitute(graph.outputs, narrowed)), graph.dtypes)
