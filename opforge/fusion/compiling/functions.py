"""Calls that are taken whole, in Dynamo's graph, before AOTAutograd splits them into operators."""

from __future__ import annotations

import torch
from torch import fx

from .. import substitutes
from . import attention, torch_private


def substitute(module: fx.GraphModule) -> None:
    """Each rule is asked as AOTAutograd traces the call, and so in that call's own modes."""
    for part in module.modules():
        if not isinstance(part, fx.GraphModule):
            continue
        calls = [
            node
            for function in substitutes.RULES
            for node in part.graph.find_nodes(op="call_function", target=function)
            if all(map(_is_plain, (node, *node.all_input_nodes)))
        ]
        for node in calls:
            with part.graph.inserting_before(node):
                made = part.graph.call_function(
                    substitutes.faster(node.target), node.args, node.kwargs
                )
            node.replace_all_uses_with(made, propagate_meta=True)
            part.graph.erase_node(node)
        if attention.take_written_out(part.graph) or calls:
            part.recompile()


def _is_plain(node: fx.Node) -> bool:
    x = node.meta.get("example_value")
    if isinstance(x, torch.Tensor):
        return torch_private.stands_for_plain_tensor(x)
    return x is not None
