"""What a forward pass saves for its backward pass."""

from __future__ import annotations

from typing import Any

import torch
from torch import fx

from . import aten
from .nodes import Before, is_result, is_tensor, is_view, size_of, value_of
from .views import RESHAPES

_MOST_STEPS = 16
_WORTH_DROPPING = 1 << 16  # elements


def is_cheap(node: fx.Node) -> bool:
    return node.op == "call_function" and aten.formula_for(node.target) is not None


def without_activations(saved: list[fx.Node]) -> list[fx.Node]:
    """Torch saves an activation's result for the product that follows, and its input as well.

    The kernel for its gradient reads that input anyway, and can write the result again.
    """
    kept = dict.fromkeys(saved)
    for node in reversed(saved):
        if _is_large(node) and _follows_from(node, kept):
            del kept[node]
    return list(kept)


def _is_large(node: fx.Node) -> bool:
    return is_tensor(node) and node.op != "placeholder" and size_of(node) >= _WORTH_DROPPING


def _follows_from(node: fx.Node, kept: dict[fx.Node, None]) -> bool:
    cone, computes = [node], False
    for step in cone:
        if step is not node and step in kept:
            if not _is_large(step):
                return False
        elif len(cone) > _MOST_STEPS or "recompute" in step.meta or is_result(step):
            return False
        elif step.target in RESHAPES or (
            is_cheap(step) and all(map(is_tensor, step.all_input_nodes))
        ):
            computes |= is_cheap(step)
            cone += [x for x in step.all_input_nodes if is_tensor(x) and x not in cone]
        else:
            return False
    return computes


def snapshot(x: torch.Tensor) -> torch.Tensor:
    """A copy with the very strides that backward was traced for."""
    return x.new_empty_strided(x.shape, x.stride()).copy_(x)


def _writes(graph: fx.Graph) -> list[Any]:
    return graph.find_nodes(op="call_function", target=torch.ops.aten.copy_.default)


def copy_written_inputs(
    forward: fx.Graph, backward: fx.Graph, results: int, written: list[fx.Node]
) -> None:
    """Torch may save an input that forward then writes to, and compute from it again in backward.

    What is saved follows so many `results`. An input that backward writes to must stay itself.
    """
    output: Any = forward.output_node()
    in_backward = {write.args[0].name for write in _writes(backward)}
    at_risk = {x for x in written if x.name not in in_backward}
    first_write = min([*_writes(forward), output])
    copies: dict[fx.Node, fx.Node] = {}

    def safe(node: Any) -> Any:
        if node in at_risk and node not in copies and value_of(node).layout is torch.strided:
            copies[node] = Before(first_write)(snapshot, node)
        elif is_view(node.target) and (source := safe(node.args[0])) is not node.args[0]:
            return Before(output)(node.target, source, *node.args[1:], **node.kwargs)
        return copies.get(node, node)

    given = output.args[0]
    output.args = ((*given[:results], *map(safe, given[results:])),)
