"""The backward graph for a pass in which some results get no gradient.

Autograd does not run what no gradient reaches. Zeros in its place would give a parameter zeros
for None, and NaN where they meet an infinity.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection, Sequence
from typing import Any

import torch
from torch import fx

from . import torch_private
from .buffers import layout_of
from .nodes import Before, is_dense, is_tensor, shape_of, size_in, value_of

_ops = torch.ops.aten


def by_gradients(
    module: fx.GraphModule, compiler: Callable[[fx.GraphModule], Callable[..., Any]]
) -> Callable[[list[Any]], Any]:
    """Compiles `module` when it is called, once for each set of gradients that are None."""
    inputs = module.graph.find_nodes(op="placeholder")
    gradients = [i for i, x in enumerate(inputs) if torch_private.is_incoming_gradient(x)]

    @functools.cache
    def compiled(*missing: int) -> Callable[..., Any]:
        graph = fx.Graph()
        graph.output(graph.graph_copy(module.graph, {}))
        if missing:
            given = graph.find_nodes(op="placeholder")
            _prune(graph, [given[i] for i in gradients], [given[i] for i in missing])
        return compiler(fx.GraphModule(module, graph))

    return torch_private.taking_a_list(
        lambda args: compiled(*[i for i in gradients if args[i] is None])(args)
    )


def _prune(graph: fx.Graph, gradients: Sequence[fx.Node], missing: Collection[fx.Node]) -> None:
    flowing, absent = set(gradients), dict.fromkeys(missing)
    for node in list(graph.nodes):
        sources = [x for x in node.all_input_nodes if x in flowing]
        if not sources:
            continue
        gaps = [x for x in sources if x in absent]
        if node.op == "output":
            node.args = fx.node.map_arg(node.args, lambda x: None if x in absent else x)
            continue
        is_size = isinstance(value_of(node), torch.SymInt)
        if not is_size:
            flowing.add(node)
        if gaps == sources and not is_size:
            absent[node] = None
        elif gaps and (term := _other_term(node, gaps[0])) is not None:
            flowing.add(term)
            node.replace_all_uses_with(term)
            graph.erase_node(node)
        else:
            for x in gaps:
                node.replace_input_with(x, _zeros(x, node))
    for node in reversed(absent):
        if node.op != "placeholder":
            graph.erase_node(node)


def _other_term(node: Any, gap: fx.Node) -> fx.Node | None:
    """Where autograd adds two gradients up, the one that is there."""
    if node.target is not _ops.add.Tensor or node.kwargs or len(node.args) != 2:
        return None
    term, y = node.args[node.args[0] is gap], value_of(node)
    if not is_tensor(term) or layout_of(term) == layout_of(node):
        return term if is_tensor(term) else None
    if (shape_of(term), value_of(term).dtype) != (shape_of(node), y.dtype) or not is_dense(y):
        return None
    return Before(node).laying_out(y, _ops.clone.default, term)


def zeros(shape: list[int], strides: list[int], **options: Any) -> torch.Tensor:
    reach = sum((n - 1) * step for n, step in zip(shape, strides, strict=True) if n)
    return torch.zeros(reach + 1, **options).as_strided(shape, strides)


def _zeros(like: fx.Node, reader: fx.Node) -> fx.Node:
    """For a step that takes several gradients, as that of `chunk` does. Eagerly it gets zeros."""
    x = value_of(like)
    sizes = ([size_in(like.graph, n) for n in each] for each in (x.shape, x.stride()))
    return Before(reader).giving(x, zeros, *sizes, dtype=x.dtype, device=x.device)
