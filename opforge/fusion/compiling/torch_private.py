"""Every private torch API that the back end relies on. Each is imported where it is used."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch


def compile_ahead(
    module: torch.fx.GraphModule,
    inputs: Sequence[Any],
    compiler: Callable[..., Any],
    prepare: Callable[[torch.fx.Graph], None],
    fusable: Callable[[Any], bool],
    revise: Callable[[list[Any]], list[Any]],
    finish: Callable[[torch.fx.Graph, torch.fx.Graph, int, list[Any]], None],
) -> tuple[Callable[..., Any], list[bool]]:
    """Hand AOTAutograd's graphs to `compiler`. Also says of each input whether it is written.

    `compiler` is also told which inputs it may overwrite, unless the pass `keeps_graph`.
    `prepare` may change the joint graph, or that for inference. Torch then picks what to save,
    and knows that the operators which are `fusable` cost little to compute again. `revise`
    has the last word on it. `finish` gets both graphs, how many results precede what is saved,
    and the inputs whose elements forward writes to.
    """
    from unittest import mock

    from torch._dynamo.backends.common import aot_autograd
    from torch._functorch import config, partitioners

    written: list[bool] = []
    donated: list[int] = []
    parted: list[tuple[torch.fx.Graph, int]] = []

    def forward(graph: torch.fx.GraphModule, examples: Any) -> Any:
        found: Any = torch._guards.TracingContext.get().fw_metadata
        written.extend(x.mutates_data or x.mutates_metadata for x in found.input_info)
        if parted:
            given = graph.graph.find_nodes(op="placeholder")[len(found.tokens) :]
            changed = [x for x, k in zip(given, found.input_info, strict=False) if k.mutates_data]
            finish(graph.graph, *parted.pop(), changed)
        if found.bw_donated_idxs:  # while torch knows of any, it refuses `retain_graph`
            donated.extend(found.bw_donated_idxs)
            found.bw_donated_idxs.clear()
        return compiler(graph, ())

    def backward(graph: torch.fx.GraphModule, examples: Any) -> Any:
        return compiler(graph, donated)

    def inference(graph: torch.fx.GraphModule, examples: Any) -> Any:
        prepare(graph.graph)
        return forward(graph, examples)

    def partition(joint: torch.fx.GraphModule, *args: Any, **kwargs: Any) -> Any:
        prepare(joint.graph)
        kinds: Any = partitioners.get_default_op_list()
        for node in joint.graph.nodes:
            if fusable(node):
                kinds.fusible_ops.add(partitioners.get_aten_target(node))
                kinds.recomputable_ops.add(partitioners.get_aten_target(node))
        choose, draws = partitioners.choose_saved_values_set, any(map(_draws, joint.graph.nodes))

        def chosen(graph: Any, found: Any, memory_budget: float = 1) -> Any:
            # To meet a budget, torch would draw random numbers again, and get others.
            return revise(choose(graph, found, 1 if draws else memory_budget))

        with mock.patch.multiple(
            partitioners, get_default_op_list=lambda: kinds, choose_saved_values_set=chosen
        ):
            first, second = partitioners.min_cut_rematerialization_partition(joint, *args, **kwargs)
        parted.append((second.graph, kwargs["num_fwd_outputs"]))
        return first, second

    backend = aot_autograd(
        fw_compiler=forward,
        bw_compiler=backward,
        inference_compiler=inference,
        partition_fn=partition,
        keep_inference_input_mutations=True,
    )
    # Eagerly, a backward pass that is called outside autocast casts nothing.
    with config.patch(backward_pass_autocast="off"):
        return backend(module, inputs), written


def _draws(node: torch.fx.Node) -> bool:
    """Whether it draws random numbers outside a checkpoint. Attention does only for dropout."""
    if torch.Tag.nondeterministic_seeded not in getattr(node.target, "tags", ()):
        return False
    names = [argument.name for argument in schema(node.target).arguments]
    given = dict(zip(names, node.args, strict=False)) | dict(node.kwargs)
    return "recompute" not in node.meta and (
        "dropout_p" not in names or bool(given.get("dropout_p"))
    )


def keeps_graph() -> bool:
    """Whether saved tensors may be read again. True outside a backward pass."""
    return torch._C._autograd._get_current_graph_task_keep_graph()


def keep_in_backward(node: torch.fx.Node) -> None:
    """Keep a node of the joint graph out of the forward graph, which would then save it."""
    node.meta["partitioner_tag"] = "must_be_in_backward"


def gives_new_tensors(target: Any) -> bool:
    """Whether an operator is known to keep no view of its arguments."""
    if not is_aten(target) or "unsafe" in target.__name__ or schema(target).is_mutable:
        return False
    return not any(result.alias_info for result in schema(target).returns)


def storage_of(x: torch.Tensor) -> int:
    """Equal for tensors that share their memory."""
    return x.untyped_storage()._cdata if torch._C._has_storage(x) else id(x)


def boxed(module: torch.fx.GraphModule) -> Callable[[list[Any]], Any]:
    """`module` as a function that empties its list of arguments, which frees each after use.

    Its casts are written out. Torch turns autocast off only if it was on while tracing.
    """
    module.graph.set_codegen(torch.fx.graph._BoxedCodeGen())
    module.recompile()
    forward = module.forward

    def run(args: list[Any]) -> Any:
        if not torch._C._is_any_autocast_enabled():
            return forward(args)
        with torch._C._DisableAutocast():
            return forward(args)

    run._boxed_call = True  # type: ignore[attr-defined]
    return run


def is_aten(target: Any) -> bool:
    return isinstance(target, torch._ops.OpOverload) and target.namespace == "aten"


def schema(target: Any) -> Any:
    """An operator's schema; None for any other callable."""
    return getattr(target, "_schema", None)


def example_size(size: Any) -> int | None:
    """The value that a size had while it was traced, with no guard. None if it depends on data."""
    if not isinstance(size, torch.SymInt):
        return size
    return size.node.hint


def size_key(size: Any) -> Any:
    """Equal for sizes that are known to be equal, and hashable. It adds no guard."""
    if not isinstance(size, torch.SymInt):
        return size
    expression = size.node.expr
    return int(expression) if expression.is_number else expression


@contextlib.contextmanager
def real_tensors() -> Iterator[None]:
    """Leave fake mode, and every other dispatch mode."""
    from torch.utils._python_dispatch import _disable_current_modes

    with _disable_current_modes():
        yield
