"""From the faults of a graph to the works that look for them."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from ..codegen.triton_numbers import ON_HOST
from ..spec import prims as p
from ..spec.faults import Flags, flags_of
from ..spec.geometry import Geometry
from ..spec.graph import Graph, Node, const, walk
from . import host
from .layout import broadcast_shape, geometry_of
from .schedule import Output
from .work import Refusal, Work, loop


class Checks(NamedTuple):
    of_numbers: list[Refusal]
    of_tensors: Flags


def is_on_cpu(inputs: Sequence[Any]) -> bool:
    return all(x.device.type == "cpu" for x in inputs if isinstance(x, torch.Tensor))


@functools.lru_cache(maxsize=4096)
def checks_of(
    name: str, graph: Graph, on_cpu: bool, slots: tuple[int, ...], extents: tuple[Any, ...] = ()
) -> Checks:
    """`slots` has that of each input, and `extents` that of each output of a row graph."""
    found = Checks([], {})
    for fault, flag in flags_of(graph.outputs, extents).items():
        if fault.cpu_only and not on_cpu:
            continue
        if all(x.op in ON_HOST for x in walk([flag])):
            own, read = Graph(graph.inputs, (flag,), (torch.bool,)).pruned()
            given = tuple(slots[i] for i in read)
            found.of_numbers.append(Refusal(name, fault, given, host.evaluator(own)))
        else:
            found.of_tensors[fault] = flag
    return found


@functools.lru_cache(maxsize=1024)
def _counting(inputs: tuple[Node, ...], flags: tuple[Node, ...]) -> tuple[Graph, tuple[int, ...]]:
    """The graph whose sums count where each flag is set, and the inputs that it reads."""
    terms = tuple(p.where(flag, const(1, torch.float32), 0) for flag in flags)
    return Graph(inputs, terms, (torch.float32,) * len(terms)).pruned()


def before_loop(
    name: str, graph: Graph, inputs: Sequence[Any], outputs: list[Output]
) -> list[Work | Refusal]:
    """What checks the inputs of a loop that is not empty. It appends temporaries to `outputs`."""
    of_numbers, of_tensors = checks_of(name, graph, is_on_cpu(inputs), tuple(range(len(inputs))))
    if not of_tensors:
        return [*of_numbers]
    counts, read = _counting(graph.inputs, tuple(of_tensors.values()))
    first = len(inputs) + len(outputs)
    outputs += [Output((), (), dtype) for dtype in counts.dtypes]
    operands = [
        (i, geometry_of(inputs[i]) if graph.inputs[i].op == "input" else None) for i in read
    ]
    shape = broadcast_shape(name, [view.shape for _, view in operands if view is not None])
    operands += [(slot, Geometry((), ())) for slot in range(first, first + len(of_tensors))]
    refusals = [Refusal(name, fault, (slot,)) for slot, fault in enumerate(of_tensors, first)]
    counted = loop(f"{name}_check", counts, shape, operands, len(refusals) if shape else 0)
    return [*of_numbers, counted, *refusals]
