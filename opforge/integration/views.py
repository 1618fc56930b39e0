"""Which values of a graph share memory.

A view that changes nothing costs a call and would cut a group in two, so it is dropped.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import fx

from . import aten, torch_private
from .nodes import broadcast_key, shape_key, value_of

_ops = torch.ops.aten
_ALIASES = (_ops.detach.default, _ops.alias.default)
_RESHAPES = (_ops.view.default, _ops._unsafe_view.default)
_FRESH = (_ops.mm.default, _ops.addmm.default, _ops.embedding_dense_backward.default)


def drop_aliases(graph: fx.Graph) -> None:
    """Below autograd a `detach` does nothing. Only the graph's results keep theirs."""
    for node in graph.nodes:
        if node.target in _ALIASES:
            _bypass(node, node.args[0])


def simplify(graph: fx.Graph) -> None:
    drop_aliases(graph)
    for node in graph.nodes:
        if node.target not in (*_RESHAPES, _ops.t.default, _ops.expand.default):
            continue
        source = node.args[0]
        if node.target is _ops.t.default:
            if source.target is node.target:
                _bypass(node, source.args[0])
        elif not all(isinstance(value_of(x), torch.Tensor) for x in (node, source)):
            continue
        elif _shape(source) == _shape(node):
            _bypass(node, source)
        elif node.target is _ops.expand.default:
            for user in list(node.users):
                if _broadcasts_anyway(user, node):
                    user.replace_input_with(node, source)
        elif source.target in _RESHAPES and _shape(source.args[0]) == _shape(node):
            _bypass(node, source.args[0])


def spare_term(node: Any) -> int | None:
    """For an addition, the position of a term that nothing else reads and that can take the sum."""
    if node.target is not _ops.add.Tensor or node.kwargs or len(node.all_input_nodes) != 2:
        return None
    for position, term in enumerate(node.args):
        if _layout(term) == _layout(node) and len(term.users) == 1:
            # A result that is a view could not be written to by the caller.
            is_result = any(user.op == "output" for user in node.users)
            while term.target in _RESHAPES and len(term.users) == 1 and not is_result:
                term = term.args[0]
            if term.target in _FRESH and len(term.users) == 1:
                return position
    return None


def _layout(node: fx.Node) -> Any:
    x = value_of(node)
    return isinstance(x, torch.Tensor) and (_shape(node), shape_key(x.stride()), x.dtype, x.device)


def _shape(node: fx.Node) -> tuple[Any, ...]:
    return shape_key(value_of(node).shape)


def _bypass(view: fx.Node, source: fx.Node) -> None:
    for user in list(view.users):
        if user.op != "output" and not getattr(
            torch_private.schema(user.target), "is_mutable", False
        ):
            user.replace_input_with(view, source)


def _broadcasts_anyway(user: fx.Node, expand: Any) -> bool:
    """A 0-dim tensor keeps its `expand`, since without it it would count for less in promotion."""
    if aten.formula_for(user.target) is None or not _shape(expand.args[0]):
        return False
    others = [value_of(node) for node in user.all_input_nodes if node is not expand]
    return broadcast_key([x for x in others if isinstance(x, torch.Tensor)]) == _shape(expand)
