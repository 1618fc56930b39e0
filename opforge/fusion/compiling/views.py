"""Which values of a graph share memory.

A view that changes nothing costs a call and would cut a group in two, so it is dropped.
"""

from __future__ import annotations

import operator
import sys
from typing import Any

import torch
from torch import fx

from ...runtime import library
from .. import aten
from .nodes import (
    Before,
    broadcast_key,
    erase,
    is_result,
    is_tensor,
    is_view,
    replace,
    shape_of,
    size_of,
    value_of,
)

_ops = torch.ops.aten
_ALIASES = (_ops.detach.default, _ops.alias.default)
RESHAPES = (_ops.view.default, _ops._unsafe_view.default)
_TURNS = (_ops.transpose.int, _ops.permute.default, _ops.t.default)
_COPIES = (_ops.clone.default, _ops._to_copy.default)


def drop_aliases(graph: fx.Graph) -> None:
    """Below autograd a `detach` does nothing. Only the graph's results keep theirs."""
    for node in graph.nodes:
        if node.target in _ALIASES or _takes_all(node):
            _bypass(node, node.args[0])


def _takes_all(node: Any) -> bool:
    """As `x[:, :]` does, and its gradient, which would be a fill and a copy."""
    if node.target is _ops.slice.Tensor:
        return node.args[2:] == (0, sys.maxsize)
    return (
        node.target is _ops.slice_backward.default
        and node.args[3:] == (0, sys.maxsize, 1)
        and _is_dense(node.args[0])
        and not _reaches_a_result(node)
    )


def _reaches_a_result(node: fx.Node) -> bool:
    """Itself or as a view. The caller may write to a result, so a copy that is one must stay."""
    views = [user for user in node.users if is_view(user.target)]
    return is_result(node) or any(map(_reaches_a_result, views))


def simplify(graph: fx.Graph) -> None:
    drop_aliases(graph)
    for node in graph.nodes:
        if node.target not in (*RESHAPES, _ops.t.default, _ops.expand.default):
            continue
        source = node.args[0]
        if node.target is _ops.t.default:
            if source.target is node.target:
                _bypass(node, source.args[0], _is_own_product(source))
        elif not all(isinstance(value_of(x), torch.Tensor) for x in (node, source)):
            continue
        elif shape_of(source) == shape_of(node):
            _bypass(node, source)
        elif node.target is _ops.expand.default:
            for user in list(node.users):
                if _broadcasts_anyway(user, node):
                    user.replace_input_with(node, source)
                elif _is_only_broadcast(user, node):
                    replace(user, Before(user)(user.target, source, *user.args[1:]))
        elif source.target in RESHAPES and shape_of(source.args[0]) == shape_of(node):
            _bypass(node, source.args[0])
        elif source.target in RESHAPES and _is_dense(source.args[0]) and not is_result(node):
            node.replace_input_with(source, source.args[0])
            erase(source)


def _is_own_product(turn: Any) -> bool:
    """Whether it turns a product that nothing else reads, as a weight's gradient is."""
    source = turn.args[0]
    return source.target is _ops.mm.default and len(source.users) == len(turn.users) == 1


def _is_dense(node: fx.Node) -> bool:
    return bool(size_of(node)) and value_of(node).is_contiguous()


def _is_along_last(node: Any) -> bool:
    rank = value_of(node.args[0]).dim() if node.args and is_tensor(node.args[0]) else 0
    return aten.is_along_last(node.target, node.args, node.kwargs, rank)


def _is_computed(node: Any) -> bool:
    """Whether a kernel of ours may be what writes it."""
    source = node.args[0] if node.target is operator.getitem else node
    return (
        is_tensor(node)
        and source.op == "call_function"
        and (
            aten.pointwise(source.target) is not None
            or source.target is _ops.cat.default
            or source.target in library.ROUTINES
            or _is_along_last(source)
        )
    )


def move_past_neighbours(graph: fx.Graph) -> None:
    """Put a view after the cast, copy or sum that follows it, so that it cuts no group in two."""
    for node in list(graph.nodes):
        if node.target in _COPIES and not is_result(node):
            _move_copy(node)
        elif node.target is _ops.sum.dim_IntList and not is_result(node):
            _move_sum(node)
        elif node.target is _ops.add.Tensor and not is_result(node):
            _move_addition(node)
    simplify(graph)


def _move_copy(node: Any) -> None:
    view, y = node.args[0], value_of(node)
    if view.target not in (*RESHAPES, *_TURNS) or not _is_computed(view.args[0]):
        return
    source, before = view.args[0], Before(node)
    if not size_of(node) or len(view.users) > 1 or y.device != value_of(source).device:
        return
    if view.target is _ops.permute.default:
        dims = [d % y.dim() for d in view.args[1]]
        moved = y.permute([dims.index(d) for d in range(y.dim())])
    elif view.target in _TURNS:
        moved = view.target(y, *view.args[1:])
    elif y.is_contiguous():
        moved = y.new_empty(value_of(source).shape)
    else:
        return
    copy = before.laying_out(moved, node.target, source, **node.kwargs)
    replace(node, before.giving(y, view.target, copy, *view.args[1:]))


def _move_addition(node: Any) -> None:
    """As where the gradient of a loss meets that of the logits themselves."""
    terms, y = node.args, value_of(node)
    if len(terms) != 2 or not all(map(is_tensor, terms)) or not size_of(node):
        return
    if not all(shape_of(x) == shape_of(node) and _is_dense(x) for x in terms):
        return
    for view, other in (terms, terms[::-1]):
        if view.target in RESHAPES and len(view.users) == 1 and other.op == "placeholder":
            source, before = view.args[0], Before(node)
            if _is_computed(source) and _is_dense(source):
                sizes = [before.size(source, d) for d in range(value_of(source).dim())]
                moved = {view: source, other: before(_ops.view.default, other, sizes)}
                total = before(node.target, *map(moved.get, terms), **node.kwargs)
                return replace(node, before.giving(y, view.target, total, view.args[1]))


def _move_sum(node: Any) -> None:
    """A sum of all rows, as for a bias, does not care how they are numbered."""
    source = view = node.args[0]
    while source.target in RESHAPES:
        source = source.args[0]
    if source is view or not _is_computed(source) or node.kwargs or not size_of(view):
        return
    rank, own = value_of(view).dim(), value_of(source).dim()
    if min(rank, own) < 2 or shape_of(source)[-1] != shape_of(view)[-1]:
        return
    if sorted(d % rank for d in node.args[1] or ()) == list(range(rank - 1)):
        before = Before(node)
        total = before(node.target, source, list(range(own - 1)), True)
        shape = [1] * (value_of(node).dim() - 1) + [-1]
        replace(node, before.giving(value_of(node), _ops.view.default, total, shape))


def _bypass(view: fx.Node, source: fx.Node, in_results: bool = False) -> None:
    for user in list(view.users):
        if (in_results or user.op != "output") and not aten.writes(user.target):
            user.replace_input_with(view, source)
    erase(view)


def _is_only_broadcast(user: Any, expand: Any) -> bool:
    """Whether `user` scales an expanded value for steps that broadcast, as a mean's gradient."""
    if user.target not in (_ops.div.Scalar, _ops.mul.Scalar) or not shape_of(expand.args[0]):
        return False
    return all(_broadcasts_anyway(reader, user) for reader in user.users)


def _broadcasts_anyway(user: fx.Node, expand: Any) -> bool:
    """A 0-dim tensor keeps its `expand`, since without it it would count for less in promotion."""
    if user.op != "call_function" or aten.pointwise(user.target) is None:
        return False
    if not shape_of(expand.args[0]):
        return False
    others = [value_of(node) for node in user.all_input_nodes if node is not expand]
    return broadcast_key([x for x in others if isinstance(x, torch.Tensor)]) == shape_of(expand)
