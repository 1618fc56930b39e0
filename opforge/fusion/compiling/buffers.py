"""Sparing torch's ops fresh memory, which costs more than a light loop over it."""

from __future__ import annotations

from collections import Counter
from typing import Any

import torch
from torch import fx

from ...backends.cpu import pool
from ...runtime import products
from .nodes import Before, is_result, replace, shape_key, shape_of, size_of, value_of
from .torch_private import example_size
from .views import RESHAPES

_ops = torch.ops.aten
_EMBEDDING = _ops.embedding_dense_backward.default
PRODUCTS = (_ops.mm.default, _ops.addmm.default)


def layout_of(node: Any) -> Any:
    x = value_of(node)
    return isinstance(x, torch.Tensor) and (
        shape_of(node),
        shape_key(x.stride()),
        x.dtype,
        x.device,
    )


def spare_term(node: Any) -> int | None:
    """For an addition, the position of a term that nothing else reads and that can take the sum."""
    if node.target is not _ops.add.Tensor or node.kwargs or len(node.all_input_nodes) != 2:
        return None
    for position, term in enumerate(node.args):
        if layout_of(term) == layout_of(node) and len(term.users) == 1:
            # A result that is a view could not be written to by the caller.
            while term.target in RESHAPES and len(term.users) == 1 and not is_result(node):
                term = term.args[0]
            if term.target in (*PRODUCTS, add_rows) and len(term.users) == 1:
                return position
    return None


def _is_large(node: fx.Node) -> bool:
    y = value_of(node)
    return y.is_cpu and pool.serves(size_of(node) * y.itemsize)


def _sizes(node: Any) -> tuple[Any, ...]:
    """Of a product: rows, terms and columns."""
    a, b = map(value_of, node.args[-2:])
    return (*a.shape, b.shape[1])


def _gains(node: Any) -> bool:
    if node.target not in PRODUCTS or node.kwargs or not size_of(node):
        return False
    y = value_of(node)
    if not y.is_cpu or any(value_of(x).layout is not torch.strided for x in node.args):
        return False
    if not y.is_contiguous() or not size_of(node.args[-1]):
        return False
    traced: Any = [*map(example_size, _sizes(node))]
    return _is_large(node) or (y.dtype is torch.float32 and products.suits_onednn(traced, None))


def better_products(graph: fx.Graph) -> dict[fx.Node, int | None]:
    """The nodes for which `products.product` can beat their operator, each with its `calls`."""
    sizes = {node: shape_key(_sizes(node)) for node in graph.nodes if _gains(node)}
    counts = Counter(sizes.values())
    return {
        node: None if all(isinstance(n, int) for n in key) else counts[key]
        for node, key in sizes.items()
    }


def add_rows(total: Any, grad: torch.Tensor, indices: torch.Tensor, padding: int) -> torch.Tensor:
    """An embedding's gradient, added to `total`. A number in its place stands for so many zeros."""
    if isinstance(total, int):
        total = products.empty(grad, total, grad.shape[-1]).zero_()
    grad, indices = grad.reshape(-1, grad.shape[-1]), indices.reshape(-1)
    if padding >= 0:
        grad = grad.masked_fill((indices == padding)[:, None], 0)
    return total.index_add_(0, indices, grad)


def add_embeddings_in_place(graph: fx.Graph) -> None:
    """A table that is also the output layer gets both its gradients in one buffer."""
    for node in graph.find_nodes(op="call_function", target=_EMBEDDING):
        grad, indices, count, padding, by_frequency = node.args
        y = value_of(node)
        if by_frequency or not y.is_cpu or y.dtype not in (torch.float32, torch.float64):
            continue
        if not isinstance(padding, int) or not size_of(grad):
            continue
        user = next(iter(node.users)) if len(node.users) == 1 else None
        spare = None if user is None else spare_term(user)
        if user is not None and spare is not None and layout_of(user) == layout_of(node):
            node, count = user, user.args[spare]
        elif not _is_large(node):
            continue
        replace(node, Before(node).giving(value_of(node), add_rows, count, grad, indices, padding))
