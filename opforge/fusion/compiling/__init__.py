"""The `opforge` back end of `torch.compile`: work on elements and rows is one kernel.

It takes the forward and backward graphs from AOTAutograd. Equal groups share a kernel, and a
graph's CPU kernels build in parallel. To save memory, an activation's result is not saved where its
input is, and cross-entropy on class numbers saves the logits and two values a row. On the CPU a
kernel writes over a buffer that it is the last to read, a table that is also the output layer gets
both its gradients in one buffer, and large products reuse memory.
"""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from torch import fx

from ...backends import selection
from ...backends.errors import UnavailableError
from . import (
    batch_norms,
    buffers,
    functions,
    halves,
    hazards,
    heads,
    layers,
    losses,
    routines,
    saving,
    torch_private,
    unused,
    views,
)
from .groups import schedule_of
from .lifetimes import Lifetimes
from .writer import Writer, report


def compile_graph(
    module: fx.GraphModule,
    inputs: Sequence[Any],
    *,
    mode: str | None = None,
    options: Mapping[str, Any] | None = None,
) -> Callable[..., Any]:
    """What `torch.compile(backend="opforge")` calls. `options={"log": True}` prints a report."""
    options = dict(options or {})
    log = options.pop("log", False)
    if options or mode not in (None, "default"):
        given = f"option {next(iter(options))!r}" if options else f"mode {mode!r}"
        raise ValueError(f"the opforge back end has no {given}; it takes options={{'log': True}}")
    if hazards.may_write_through_strides(module):
        if log:
            print("opforge: nothing fused: the graph may write through as_strided", file=sys.stderr)
        return module.forward
    functions.substitute(module)
    compiler = functools.partial(_compile, log=bool(log))

    def backward(graph: fx.GraphModule, donated: Sequence[int]) -> Callable[..., Any]:
        return unused.by_gradients(graph, functools.partial(compiler, donated=donated))

    def inference(graph: fx.GraphModule) -> Callable[..., Any]:
        _prepare(graph.graph)
        return compiler(graph)

    compiled, written = torch_private.compile_ahead(
        module, inputs, compiler, backward, inference, functools.partial(saving.partition, _prepare)
    )
    return hazards.unless_overlapping(compiled, module.forward, written, inputs)


def _prepare(graph: fx.Graph) -> None:
    views.drop_aliases(graph)
    heads.take_in_blocks(graph)
    losses.split_cross_entropy(graph)
    batch_norms.split(graph)


def _compile(module: fx.GraphModule, log: bool, donated: Sequence[int] = ()) -> Callable[..., Any]:
    graph = module.graph
    views.simplify(graph)
    layers.open_up(graph)
    views.move_past_neighbours(graph)
    halves.work_on_halves(graph)
    buffers.add_embeddings_in_place(graph)
    steps, schedule = schedule_of(graph, {})
    inputs = graph.find_nodes(op="placeholder")
    writer = Writer(module, steps, Lifetimes(steps, schedule, [inputs[i] for i in donated]))
    fused = writer.write(schedule)
    try:
        routines.build(writer.planned)
    except UnavailableError as error:
        selection.warn_of_fallback(str(error))
        steps, schedule = schedule_of(graph, dict.fromkeys(graph.nodes, str(error)))
        fused = Writer(module, steps, writer.lifetimes).write(schedule)
    if log:
        print(report(schedule), file=sys.stderr)
    return torch_private.boxed(fused)
