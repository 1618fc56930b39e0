"""What a forward pass saves for its backward pass."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import fx
from torch.utils.checkpoint import CheckpointPolicy

from ...runtime import library
from .. import aten
from . import torch_private
from .nodes import Before, is_dense, is_tensor, is_view, size_in, size_of, value_of
from .own_ops import constant_in
from .torch_private import autograd_turn, checkpoint_of, is_backward, storage_of
from .views import RESHAPES

_ops = torch.ops.aten
_MOST_STEPS = 16
_WORTH_DROPPING = 1 << 16  # elements
_AGAIN = (CheckpointPolicy.MUST_RECOMPUTE, CheckpointPolicy.PREFER_RECOMPUTE)


def partition(
    prepare: Callable[[fx.Graph], None],
    joint: fx.GraphModule,
    inputs: Any,
    *,
    num_fwd_outputs: int,
    static_lifetime_input_indices: Sequence[int] | None = None,
    **_: Any,
) -> tuple[fx.GraphModule, fx.GraphModule]:
    """The forward and the backward graph. `prepare` may change the joint one."""
    given, parameters = (
        joint.graph.find_nodes(op="placeholder"),
        static_lifetime_input_indices or (),
    )
    read = _read_eagerly(joint.graph)
    if torch_private.has_memory_budget():  # it is met as by a checkpoint, which reads them all
        read |= {given[i].name for i in parameters}
    prepare(joint.graph)
    free = [i for i in parameters if given[i].name in read]
    forward, backward = _cut(joint, inputs, num_fwd_outputs, free)
    if any(aten.draws(node.target) and not is_backward(node) for node in backward.graph.nodes):
        # To meet a budget torch computes anything again, but only for a checkpoint's draws does
        # it put the generator back.
        for node in joint.graph.nodes:
            if aten.draws(node.target) and not is_backward(node):
                node.meta["recompute"] = CheckpointPolicy.PREFER_RECOMPUTE
        forward, backward = _cut(joint, inputs, num_fwd_outputs, free)
    if _drop_activations(forward.graph, backward.graph, num_fwd_outputs):
        backward = torch_private.computed_when_needed(backward)
    _spell_numbers_out(forward.graph, backward.graph, num_fwd_outputs)
    _forget_what_is_not_read(forward.graph, backward.graph, num_fwd_outputs)
    _copy_what_may_be_written(forward.graph, backward.graph, num_fwd_outputs, read)
    forward.recompile()
    backward.recompile()
    return forward, backward


def _cut(
    joint: fx.GraphModule, inputs: Any, results: int, free: Sequence[int]
) -> tuple[fx.GraphModule, fx.GraphModule]:
    """Torch leaves a draw that nothing reads in both graphs. Each keeps only its own."""
    modules = torch_private.min_cut(joint, inputs, results, free)
    for module, side in zip(modules, (False, True), strict=True):
        for node in reversed(module.graph.nodes):
            stays = is_backward(node) is side if aten.draws(node.target) else node.is_impure()
            if not (node.users or stays):
                module.graph.erase_node(node)
    return modules


def _base(node: Any) -> fx.Node:
    """What it is a view of, so that torch counts a write to one as a write to both."""
    while is_view(node.target) and node.target is not _ops._unsafe_view.default:
        if not is_tensor(node.args[0]) and not is_view(node.args[0].target):
            break  # one of an operator's several results
        node = node.args[0]
    return node


def _read_eagerly(joint: fx.Graph) -> set[str]:
    """The names of the values that eager's backward pass reads.

    A checkpoint reads its inputs if the gradient of one of its own steps needs a value.
    """
    steps = [node for node in joint.nodes if not isinstance(value_of(node), torch.SymInt)]
    readers = set(filter(is_backward, steps))
    forward = {x for x in steps if x not in readers and not torch_private.is_incoming_gradient(x)}
    checkpoints = {autograd_turn(x): checkpoint_of(x) for x in reversed(steps) if x in forward}
    run_again = {
        checkpoints.get(autograd_turn(node))
        for node in readers
        if not forward.isdisjoint(node.all_input_nodes)
    }
    for node in reversed(steps):
        is_repeated = node.meta.get("recompute") in _AGAIN and checkpoint_of(node) in run_again
        if is_repeated and not readers.isdisjoint(node.users):
            readers.add(node)
    return {_base(x).name for node in readers for x in node.all_input_nodes}


def _is_cheap(node: fx.Node) -> bool:
    return node.op == "call_function" and aten.pointwise(node.target) is not None


def _is_large(node: fx.Node) -> bool:
    return is_tensor(node) and node.op != "placeholder" and size_of(node) >= _WORTH_DROPPING


def _cone(node: fx.Node, kept: Sequence[fx.Node], results: Sequence[Any]) -> list[fx.Node]:
    """The few cheap steps that lead from other large values in `kept` to this one, if any do."""
    cone = [node]
    for step in cone:
        if len(cone) > _MOST_STEPS or "recompute" in step.meta or step in results:
            return []
        sources = [x for x in step.all_input_nodes if is_tensor(x)]
        if step.target not in RESHAPES and not (
            _is_cheap(step) and sources == step.all_input_nodes
        ):
            return []
        if not all(_is_large(x) for x in sources if x in kept):
            return []
        cone += [x for x in sources if x not in cone and x not in kept]
    return cone if any(map(_is_cheap, cone)) else []


def _drop_activations(forward: fx.Graph, backward: fx.Graph, count: int) -> bool:
    """Torch saves an activation's result for the product that follows, and its input as well.

    The kernel for its gradient reads that input anyway, and can write the result again.
    """
    output: Any = forward.output_node()
    results, kept = output.args[0][:count], list(output.args[0][count:])
    again: set[fx.Node] = set()
    for node in kept[::-1]:
        if _is_large(node) and (cone := _cone(node, kept, results)):
            again.update(cone)
            kept.remove(node)
    there = {node.name: node for node in backward.nodes}
    first = next(node for node in backward.nodes if node.op != "placeholder")
    for node in sorted(again):
        with backward.inserting_before(first):
            made = backward.node_copy(
                node, lambda x: there[x.name] if is_tensor(x) else size_in(backward, value_of(x))
            )
        if (old := there.get(node.name)) is not None:
            first = first.next if old is first else first
            old.replace_all_uses_with(made)
            if old.op != "placeholder":
                backward.erase_node(old)
        there[node.name] = made
    return bool(again)


def _received(forward: fx.Graph, backward: fx.Graph, count: int) -> dict[fx.Node, fx.Node]:
    """For each saved tensor, the input of `backward` that gets it."""
    output: Any = forward.output_node()
    sides = output.args[0][count:], backward.find_nodes(op="placeholder")
    return dict(zip(*(filter(is_tensor, nodes) for nodes in sides), strict=False))


def _spell_numbers_out(forward: fx.Graph, backward: fx.Graph, count: int) -> None:
    """Torch saves the tensor in which a number travels to an op of ours, and so hides it."""
    for node, received in _received(forward, backward, count).items():
        x, users = value_of(node), [u for u in received.users if u.target in library.ROUTINES]
        number = constant_in(node) if users and not x.dim() else None
        if isinstance(number, fx.Node):
            size = value_of(number)
            number = size_in(backward, size) if isinstance(size, torch.SymInt) else None
        for user in users if number is not None else ():
            made = Before(user).giving(
                x, _ops.full.default, [], number, dtype=x.dtype, device=x.device
            )
            user.replace_input_with(received, made)


def _forget_what_is_not_read(forward: fx.Graph, backward: fx.Graph, count: int) -> None:
    output: Any = forward.output_node()
    results, saved = output.args[0][:count], list(output.args[0][count:])
    for node, received in _received(forward, backward, count).items():
        if not received.users:
            saved.remove(node)
            backward.erase_node(received)
    output.args = ((*results, *saved),)


def snapshot(x: torch.Tensor, whole: bool) -> torch.Tensor:
    """A copy with the very strides that backward was traced for, and if `whole` its storage."""
    start: Any = x.storage_offset()
    if whole:
        first, length = 0, x.untyped_storage().nbytes() // x.itemsize
    else:
        reach = sum((n - 1) * step for n, step in zip(x.shape, x.stride(), strict=True))
        first, length = start, reach + 1 if x.numel() else 0
    return (
        x.as_strided((length,), (1,), first).clone().as_strided(x.shape, x.stride(), start - first)
    )


def _writes(graph: fx.Graph) -> list[Any]:
    return graph.find_nodes(op="call_function", target=_ops.copy_.default)


def _is_read_by_strides(node: fx.Node) -> bool:
    return any(
        "as_strided" in str(user.target) or (is_view(user.target) and _is_read_by_strides(user))
        for user in node.users
    )


def _copy(node: fx.Node, whole: bool) -> fx.Node:
    """Made beside the node's first reader, so that one kernel may do the work of both."""
    value, before = value_of(node), Before(min([*node.users, *_writes(node.graph)]))
    with value.fake_mode:
        like = value.new_empty_strided(value.shape, value.stride())
    if whole or not is_dense(value):
        return before.giving(like, snapshot, node, whole)
    return before.giving(like, _ops.clone.default, node)


def _copy_what_may_be_written(
    forward: fx.Graph, backward: fx.Graph, count: int, read: set[str]
) -> None:
    """Eagerly, an input or a result that backward does not `read` may be written before it runs.

    So may an input that forward itself writes to. One that backward writes to must stay itself.
    """
    output: Any = forward.output_node()
    results, saved = output.args[0][:count], output.args[0][count:]
    outside = [x for x in (*forward.find_nodes(op="placeholder"), *results) if is_tensor(x)]
    shared = {storage_of(value_of(x)) for x in outside}
    safe = read - {write.args[0].name for write in _writes(forward)}
    safe |= {write.args[0].name for write in _writes(backward)}
    received = _received(forward, backward, count)

    def own(node: fx.Node) -> fx.Node:
        if not is_tensor(node) or value_of(node).layout is not torch.strided:
            return node
        if storage_of(value_of(node)) not in shared or _base(node).name in safe:
            return node
        made = _copy(node, _is_read_by_strides(received[node]))
        received[node].meta = {**received[node].meta, "val": value_of(made)}
        return made

    output.args = ((*results, *[own(node) for node in saved]),)
