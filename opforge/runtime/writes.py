"""Writing results into tensors that exist: `out=` and in-place ops."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch

from ..backends.layout import geometry_of, stretched
from ..backends.work import conversion
from ..spec import dtypes, prims
from ..spec.dtypes import name_of
from ..spec.geometry import Shape
from ..spec.graph import Graph
from . import autograd, torch_private
from .routines.mapping import Map, map_of

_MAX_OVERLAP_WORK: Any = 10_000  # NumPy's stubs allow only 0 and -1


def check_targets(
    op: str,
    names: Sequence[str],
    targets: Sequence[Any],
    results: Sequence[tuple[Shape, torch.dtype]],
    device: torch.device,
    tracked: bool,
) -> None:
    """Refuse, before anything is written, targets that cannot take `results`.

    `tracked` says whether autograd records the write.
    """
    for name, target, (shape, dtype) in zip(names, targets, results, strict=False):
        if not isinstance(target, torch.Tensor):
            raise TypeError(
                f"{op}: {name} is written to, so it must be a tensor, not {type(target).__name__}"
            )
        if (
            target.layout is not torch.strided
            or target.is_nested
            or target.dtype not in dtypes.STORABLE
        ):
            raise TypeError(f"{op}: {name} must be a dense tensor of a dtype that opforge takes")
        if target.device != device:
            raise ValueError(
                f"{op}: {name} is on {target.device} but the inputs are on {device}; move it"
            )
        if not torch.can_cast(dtype, target.dtype):
            raise TypeError(
                f"{op}: the result is {name_of(dtype)}, which {name} of "
                f"{name_of(target.dtype)} cannot hold; "
                "cast it explicitly"
            )
        if target.shape != shape and not (name == "out" and target.numel() == 0):
            raise ValueError(
                f"{op}: {name} has shape {tuple(target.shape)} but the result has {shape}"
            )
        if not target.is_contiguous() and geometry_of(target).overlaps_itself():
            raise ValueError(
                f"{op}: {name} overlaps itself, as an expanded tensor does; clone it first"
            )
        if target.is_inference() and not torch.is_inference_mode_enabled():
            raise RuntimeError(
                f"{op}: {name} is an inference tensor, which only inference mode can write to; "
                "clone it"
            )
        if target.is_leaf and autograd.needs_gradient([target]):
            raise RuntimeError(
                f"{op}: {name} is a leaf that requires grad, and cannot be written in place; "
                "use torch.no_grad()"
            )
    if torch_private.may_bypass_dispatcher(targets):
        for name, target, (_, dtype) in zip(names, targets, results, strict=False):
            if tracked and dtypes.is_inexact(dtype) and torch_private.is_guarded_view(target):
                raise RuntimeError(
                    f"{op}: {name} is a view of a leaf that requires grad, or one made by "
                    "`unbind`, `split` or under no_grad, so autograd cannot follow an in-place "
                    "write; clone it, or use torch.no_grad()"
                )
        for (a, first), (b, second) in itertools.combinations(zip(names, targets, strict=True), 2):
            if first is second or share_memory(first, second):
                raise ValueError(
                    f"{op}: {a} and {b} are both written to, but share memory; clone one"
                )


def _addresses(tensor: torch.Tensor) -> Any:
    """An array that is never read. It lies where `tensor` does, on whichever device."""
    size = tensor.itemsize
    interface = {"version": 3, "typestr": f"|V{size}", "data": (tensor.data_ptr(), True)}
    interface |= {"shape": tuple(tensor.shape), "strides": tuple(s * size for s in tensor.stride())}
    return np.asarray(SimpleNamespace(__array_interface__=interface))


def share_memory(a: torch.Tensor, b: torch.Tensor) -> bool:
    if not (a.numel() and b.numel() and a.data_ptr() and b.data_ptr()):
        return False
    low, high = sorted((a, b), key=torch.Tensor.data_ptr)
    if low.data_ptr() + geometry_of(low).bounds()[1] * low.itemsize <= high.data_ptr():
        return False
    try:
        return np.shares_memory(_addresses(a), _addresses(b), max_work=_MAX_OVERLAP_WORK)
    except (np.exceptions.TooHardError, ValueError):
        return True


def _is_clobbered(x: Any, target: torch.Tensor) -> bool:
    """Whether writing one element of `target` can change another element of x."""
    if not isinstance(x, torch.Tensor) or x is target:
        return False
    aligned = x.data_ptr() == target.data_ptr() and x.itemsize == target.itemsize
    if aligned and stretched(geometry_of(x), tuple(target.shape)) == target.stride():
        return False
    return share_memory(x, target)


def converted(x: torch.Tensor, dtype: torch.dtype) -> torch.Tensor:
    """A differentiable copy of x in `dtype`."""
    return map_of("cast", conversion(x.dtype, dtype)).entry((), x)[0]


@functools.lru_cache(maxsize=1024)
def storing(routine: Map, stored: tuple[torch.dtype, ...]) -> Map:
    """`routine`, with its first results rounded to their own dtypes and then cast to `stored`."""
    graph = routine.graph
    outputs = list(graph.outputs)
    for k, (own, dtype) in enumerate(zip(graph.dtypes, stored, strict=False)):
        if own is not dtype:
            outputs[k] = prims.cast(prims.cast(outputs[k], own), dtypes.compute_dtype(own))
    cast = Graph(graph.inputs, tuple(outputs), (*stored, *graph.dtypes[len(stored) :]))
    if cast == graph:
        return routine
    return map_of(routine.name, cast, origin=routine.origin_after("stored", stored))


def write(
    routine: Map, inputs: Sequence[Any], targets: Sequence[torch.Tensor]
) -> tuple[torch.Tensor, ...]:
    """Run an elementwise routine with its first results going to checked `targets`."""
    routine = storing(routine, tuple(target.dtype for target in targets))
    given = (*inputs, *targets)
    if torch_private.may_bypass_dispatcher(given) and not autograd.needs_gradient(given):
        inputs = [
            converted(x, x.dtype) if any(_is_clobbered(x, target) for target in targets) else x
            for x in inputs
        ]
        results = routine.run(inputs, (), targets)
        torch.autograd.graph.increment_version([t for t in targets if not t.is_inference()])
        return results
    # Torch's own `copy_` tells autograd, and whatever traces the call, of the write.
    inputs = list(inputs)
    if torch.is_grad_enabled():
        for target in targets if torch_private.may_bypass_dispatcher(given) else ():
            autograd.keep_saved(target, inputs)
        needs = tuple(getattr(x, "requires_grad", False) for x in inputs)
        for i in routine.needed(needs) if any(needs) else ():
            if isinstance(inputs[i], torch.Tensor) and any(
                torch_private.is_alias(inputs[i], t) for t in targets
            ):
                inputs[i] = inputs[i].clone()
    results = routine.entry((), *inputs)
    return (*(t.copy_(y) for t, y in zip(targets, results, strict=False)), *results[len(targets) :])
