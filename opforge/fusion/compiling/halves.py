"""Work on rows that are cut in two and joined again, as by a rotary embedding and its gradient.

The cuts move up to the inputs and the join down to the result. What lies between is then one loop
over half a row, which writes both halves in place.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import fx

from .nodes import LAID_OUT, Before, argument, is_tensor, replace, shape_of, size_of, value_of

_ops = torch.ops.aten
_ARITHMETIC = (_ops.add.Tensor, _ops.sub.Tensor, _ops.mul.Tensor, _ops.neg.default)
_LIGHT = (*_ARITHMETIC, _ops._to_copy.default, _ops.clone.default)


def work_on_halves(graph: fx.Graph) -> None:
    slices: dict[tuple[fx.Node, int], fx.Node] = {}
    for node in list(graph.nodes):
        if node.users and _is_light(node):
            _Cutter(node, slices).visit(node)


def _half(node: Any) -> int:
    """Half the length of its rows, or 0."""
    length = shape_of(node)[-1] if is_tensor(node) and value_of(node).dim() else None
    return length // 2 if isinstance(length, int) and length % 2 == 0 and size_of(node) else 0


def _is_light(node: Any) -> bool:
    """Not in a way that pins memory, moves it, or needs a rank."""
    if node.target not in _LIGHT or not _half(node):
        return False
    return node.kwargs.get("memory_format") in (None, torch.contiguous_format) and not (
        node.kwargs.get("pin_memory")
    )


def _side(whole: Any, dim: int, start: Any, stop: Any, step: Any = 1) -> int | None:
    """Which half of `whole` a slice is."""
    half, rank = _half(whole), value_of(whole).dim()
    if not half or dim % rank != rank - 1 or any(isinstance(x, fx.Node) for x in (start, stop)):
        return None
    bounds = slice(start, stop).indices(2 * half)[:2] if step == 1 else None
    return {(0, half): 0, (half, 2 * half): 1}.get(bounds)  # type: ignore[arg-type]


def _sliced_side(node: Any) -> int | None:
    if node.target is not _ops.slice.Tensor or len(node.args) < 4:
        return None
    return _side(*node.args)


def _joined(node: Any) -> list[fx.Node | None] | None:
    """The halves that a node is made of. None stands for zeros."""
    if node.target is _ops.slice_backward.default:
        side = _side(node, *node.args[2:])
        return None if side is None else [node.args[0] if k == side else None for k in (0, 1)]
    if node.target is not _ops.cat.default or len(node.args[0]) != 2 or not _half(node):
        return None
    y = value_of(node)
    shape = (*shape_of(node)[:-1], _half(node))
    if argument(node, 1, 0) % y.dim() == y.dim() - 1 and all(
        shape_of(x) == shape and value_of(x).dtype is y.dtype for x in node.args[0]
    ):
        return list(node.args[0])
    return None


class _Cutter:
    def __init__(self, node: fx.Node, slices: dict[tuple[fx.Node, int], fx.Node]) -> None:
        self.before, self.made = Before(node), slices

    def visit(self, node: Any) -> None:
        sides = [_sliced_side(user) for user in node.users]
        if sorted(map(str, sides)) == ["0", "1"]:
            if not any(map(_is_stored, node.users)):
                parts = [self.computed(node, side or 0) for side in sides]
                for user, part in zip(list(node.users), parts, strict=True):
                    for reader in user.users:
                        reader.meta[LAID_OUT] = True
                    replace(user, part)
        elif any(self.takes_apart(node, x) for x in node.all_input_nodes):
            pieces = [self.computed(node, side) for side in (0, 1)]
            replace(node, self.before.laying_out(value_of(node), _ops.cat.default, pieces, -1))

    def takes_apart(self, node: Any, x: fx.Node) -> bool:
        if not is_tensor(x) or len(x.users) > 1 or shape_of(x) != shape_of(node):
            return False
        pieces = _joined(x)
        return pieces is not None and (None not in pieces or _is_plain_sum(node))

    def computed(self, node: Any, side: int) -> Any:
        args = [self.part(x, side, node) for x in node.args]
        if None in args:
            kept = next((x for x in args if x is not None), None)
            return kept or self.sliced(node.args[0], side)
        return self.before(node.target, *args, **node.kwargs)

    def part(self, x: Any, side: int, reader: Any) -> Any:
        if not _half(x):  # it is broadcast along the row
            return x
        pieces = _joined(x)
        if pieces is not None and (pieces[side] is not None or _is_plain_sum(reader)):
            return pieces[side]
        if _is_light(x) and len(x.users) == 1 and shape_of(x) == shape_of(reader):
            return self.computed(x, side)
        return self.sliced(x, side)

    def sliced(self, x: fx.Node, side: int) -> fx.Node:
        if (x, side) not in self.made or not self.made[x, side].users:
            bounds = side * _half(x), (side + 1) * _half(x)
            self.made[x, side] = self.before(_ops.slice.Tensor, x, -1, *bounds)
        return self.made[x, side]


def _is_stored(part: fx.Node) -> bool:
    """Whether a reader may count on the strides of a slice."""
    readers = (*_LIGHT, _ops.cat.default, _ops.slice_backward.default)
    return any(user.target not in readers for user in part.users)


def _is_plain_sum(node: Any) -> bool:
    kind = shape_of(node), value_of(node).dtype
    return (
        node.target is _ops.add.Tensor
        and not node.kwargs
        and all(is_tensor(x) and (shape_of(x), value_of(x).dtype) == kind for x in node.args)
    )
