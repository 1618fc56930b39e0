"""Finding attention that is written out, in Dynamo's graph.

That is a product, a few steps on its scores, a softmax, perhaps dropout, and a second product,
where nothing else reads a value on the way.
"""

from __future__ import annotations

import operator
from collections.abc import Iterator
from typing import Any

import torch
import torch.nn.functional as F
from torch import fx

from ..substitutes import attention
from ..substitutes.measured import SHORTEST, are_measured, sizes
from . import torch_private

_SHORTEST_IF_BARE = 1024
"""With no mask and no dropout. Shorter scores are as quickly stored as worked out again."""
_NAMES: dict[Any, str] = {
    **dict.fromkeys([operator.matmul, torch.matmul, torch.bmm, "matmul", "bmm"], "product"),
    **dict.fromkeys([operator.add, operator.iadd, torch.add, "add", "add_"], "add"),
    **dict.fromkeys([operator.sub, operator.isub, torch.sub, "sub", "sub_"], "sub"),
    **dict.fromkeys([operator.mul, operator.imul, torch.mul, "mul", "mul_"], "mul"),
    **dict.fromkeys([operator.truediv, operator.itruediv, torch.div, "div", "div_"], "div"),
    **dict.fromkeys([torch.tanh, F.tanh, "tanh"], "tanh"),
    **dict.fromkeys([torch.masked_fill, "masked_fill", "masked_fill_"], "masked_fill"),
    **dict.fromkeys([torch.softmax, F.softmax, "softmax"], "softmax"),
    **dict.fromkeys(["to", "type", "type_as", "float", "contiguous"], "cast"),
    torch.where: "where",
    F.dropout: "dropout",
}
_HARMLESS = {
    *("size", "transpose", "permute", "view", "reshape", "expand", "unsqueeze", "contiguous"),
    *("to", "bool", "tril", "triu", "logical_not", "repeat_interleave", "item"),
    *(operator.getitem, operator.eq, operator.ne, operator.invert, operator.and_, operator.or_),
    *(operator.add, operator.sub, operator.mul, operator.truediv, operator.pow, getattr),
    *(operator.lt, operator.le, operator.gt, operator.ge, operator.neg),
    *(torch.full, torch.ones, torch.arange, torch.tensor, torch.tril, torch.triu),
}
"""They neither write nor draw nor change a mode, so the steps may all wait until after them."""


def take_written_out(graph: fx.Graph) -> bool:
    """Says whether there was any."""
    softmaxes = [node for node in graph.nodes if _name(node) == "softmax"]
    return bool([node for node in softmaxes if _take(node)])


def _name(node: Any) -> str | None:
    is_call = isinstance(node, fx.Node) and node.op in ("call_function", "call_method")
    return _NAMES.get(node.target) if is_call else None


def _value(x: Any) -> Any:
    return x.meta.get("example_value") if isinstance(x, fx.Node) else x


def _is_tensor(x: Any, dtype: torch.dtype = torch.float32) -> bool:
    x = _value(x)
    is_plain = isinstance(x, torch.Tensor) and torch_private.stands_for_plain_tensor(x)
    return is_plain and x.dtype is dtype and x.is_cpu


def _is_number(x: Any) -> bool:
    return isinstance(_value(x), int | float | torch.SymFloat)


def _argument(node: fx.Node, position: int, name: str, default: Any = None) -> Any:
    return node.args[position] if position < len(node.args) else node.kwargs.get(name, default)


def _step(node: fx.Node, scores: fx.Node) -> tuple[Any, ...] | None:
    """One of `attention.STEPS`, with its arguments other than the scores."""
    name, others = _name(node), [x for x in node.args if x is not scores]
    if name not in attention.STEPS or node.kwargs or len(others) != len(node.args) - 1:
        return None
    place = node.args.index(scores)
    if name == "where":
        name, place = ("where", "masked_fill")[place == 2], 0
    if name in ("masked_fill", "where"):
        fits = len(others) == 2 and _is_tensor(others[0], torch.bool)
        fits = fits and (_is_number(others[1]) or _is_tensor(others[1]))
    else:
        fits = all(_is_number(x) or (name == "add" and _is_tensor(x)) for x in others)
        fits = fits and len(others) == (name != "tanh")
    is_symmetric = node.target in (operator.add, operator.mul, torch.add, torch.mul)
    return (name, *others) if fits and (place == 0 or is_symmetric) else None


def _following(node: fx.Node) -> Iterator[fx.Node]:
    """The chain of sole readers."""
    while len(node.users) == 1:
        (node,) = node.users
        yield node


def _product_before(softmax: fx.Node) -> fx.Node | None:
    shape, stack = sizes(_value(softmax)), [softmax]
    for node in stack:
        for x in node.all_input_nodes:
            if len(x.users) == 1 and _name(x) and _is_tensor(x) and sizes(_value(x)) == shape:
                if _name(x) == "product":
                    return x
                stack.append(x)
    return None


def _take(softmax: fx.Node) -> bool:
    first = _product_before(softmax) if _is_tensor(softmax) else None
    if first is None or _argument(softmax, 1, "dim") not in (-1, _value(first).dim() - 1):
        return False
    chain, steps, chance, shape = [first], list[Any](), 0.0, sizes(_value(first))
    for node in _following(first):
        name, scores, is_weighted = _name(node), chain[-1], softmax in chain
        chain.append(node)
        if name == "product" and is_weighted:
            return node.args[0] is scores and _replace(chain, steps, chance)
        if not _is_tensor(node) or sizes(_value(node)) != shape:
            return False
        if not _value(node).is_contiguous():
            return False
        if name == "dropout" and is_weighted and chance == 0.0:
            is_on = _argument(node, 2, "training", True)
            chance = _argument(node, 1, "p", 0.5) if is_on else 0.0
            if not (isinstance(chance, int | float) and 0 <= chance < 1):
                return False
        elif not (node is softmax or (name == "cast" and node.args[0] is scores)):
            steps.append(None if is_weighted else _step(node, scores))
    return False


def _replace(chain: list[fx.Node], steps: list[Any], chance: float) -> bool:
    first, last = chain[0], chain[-1]
    given = [*first.args, *last.args[1:]]
    if None in steps or first.kwargs or last.kwargs or not all(map(_is_tensor, [*given, last])):
        return False
    query, keys, value = (sizes(_value(x)) for x in given)
    if len(query) < 3 or not query[:-2] == keys[:-2] == value[:-2] or len(value) != len(query):
        return False
    is_bare = not chance and not any(isinstance(_value(x), torch.Tensor) for s in steps for x in s)
    shortest = _SHORTEST_IF_BARE if is_bare else SHORTEST
    if not attention.pays(sizes(_value(first)), query[-1], value[-1], shortest=shortest):
        return False
    if not are_measured(*map(_value, given)):
        return False
    node = first
    while (node := node.next) is not last:
        if node not in chain and (node.target not in _HARMLESS or "out" in node.kwargs):
            return False
    with last.graph.inserting_before(last):
        made = last.graph.call_function(attention.written_out, (*given, steps, chance))
    last.replace_all_uses_with(made, propagate_meta=True)
    for node in reversed(chain):
        node.graph.erase_node(node)
    return True
