"""Graphs and calls that AOTAutograd would give another meaning. They run eagerly."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import fx

from ...spec.geometry import Geometry
from . import torch_private

_WRITING_OPERATORS = {"setitem", "__setitem__", "iadd", "isub", "imul", "itruediv", "ifloordiv"}
_WRITING_OPERATORS |= {"imod", "ipow", "iand", "ior", "ixor", "ilshift", "irshift"}


def _name(node: fx.Node) -> str:
    return str(getattr(node.target, "__name__", node.target)).partition(".")[0]


def may_write_through_strides(module: fx.GraphModule) -> bool:
    """Whether the graph has both `as_strided` and a write in place.

    Tracing turns such a write into a copy, which is wrong where the view overlaps itself or
    reaches outside the tensor that it was taken from.
    """
    graphs = [part.graph for part in module.modules() if isinstance(part, fx.GraphModule)]
    calls = [node for graph in graphs for node in graph.nodes if node.op.startswith("call")]
    return any(_name(node) in ("as_strided", "as_strided_") for node in calls) and any(
        _name(node) in _WRITING_OPERATORS
        or (_name(node).endswith("_") and not _name(node).endswith("__"))
        or "out" in node.kwargs
        or node.kwargs.get("inplace")
        for node in calls
    )


def unless_overlapping(
    compiled: Callable[..., Any],
    eager: Callable[..., Any],
    written: Sequence[bool],
    examples: Sequence[Any],
) -> Callable[..., Any]:
    """`compiled`, but for calls in which an input that is written overlaps another, or itself.

    Which inputs share memory is fixed at the first call, and nothing guards it.
    """
    if not any(written):
        return compiled
    tensors = [i for i, x in enumerate(examples) if isinstance(x, torch.Tensor)]
    # Tracing merges a written input with those that it overlaps, and then counts otherwise.
    watched = {i for i in tensors if len(written) != len(examples) or written[i]}

    def overlap(inputs: Sequence[Any]) -> bool:
        held = [(x, i in watched) for i in tensors for x in torch_private.plain_tensors(inputs[i])]
        if any(is_written and _overlaps_itself(x) for x, is_written in held):
            return True
        end = end_of_written = 0
        for start, stop, is_written in sorted(_addresses(*item) for item in held):
            if start < (end if is_written else end_of_written):
                return True
            end = max(end, stop)
            end_of_written = max(end_of_written, stop * is_written)
        return False

    if overlap(examples):
        return eager
    return lambda *inputs: (eager if overlap(inputs) else compiled)(*inputs)


def _addresses(x: torch.Tensor, is_written: bool) -> tuple[int, int, bool]:
    """Of its whole storage, all of which tracing takes to be one tensor's."""
    storage = x.untyped_storage()
    start = torch_private.storage_of(x) if x.is_meta else storage.data_ptr()
    return start, start + (1 if x.is_meta else storage.nbytes()), is_written


def _overlaps_itself(x: torch.Tensor) -> bool:
    return not x.is_contiguous() and Geometry(tuple(x.shape), x.stride()).overlaps_itself()
