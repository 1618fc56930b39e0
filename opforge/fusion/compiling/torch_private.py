"""Every private torch API that the back end relies on. Each is imported where it is used."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch

from .. import aten
from ..torch_private import example_size as example_size
from ..torch_private import schema


def compile_ahead(
    module: torch.fx.GraphModule,
    inputs: Sequence[Any],
    forward: Callable[..., Any],
    backward: Callable[..., Any],
    inference: Callable[..., Any],
    partition: Callable[..., Any],
) -> tuple[Callable[..., Any], list[bool]]:
    """Hand each of AOTAutograd's graphs to its compiler. Also says which inputs are written.

    `backward` is told which inputs it may overwrite, unless the pass `keeps_graph`. It gets
    None as the gradient of a result that is not used.
    """
    from torch._dynamo.backends.common import aot_autograd
    from torch._functorch import config
    from torch._inductor import config as inductor_config

    traced: list[Any] = []
    donated: list[int] = []

    def noting(compiler: Callable[..., Any]) -> Callable[..., Any]:
        def run(graph: torch.fx.GraphModule, examples: Any) -> Any:
            found: Any = torch._guards.TracingContext.get().fw_metadata
            traced.append(found)
            if found.bw_donated_idxs:  # while torch knows of any, it refuses `retain_graph`
                donated.extend(found.bw_donated_idxs)
                found.bw_donated_idxs.clear()
            return compiler(graph)

        return run

    backend = aot_autograd(
        fw_compiler=noting(forward),
        bw_compiler=lambda graph, examples: backward(graph, donated),
        inference_compiler=noting(inference),
        partition_fn=partition,
        keep_inference_input_mutations=True,
    )
    # Eagerly, a backward pass that is called outside autocast casts nothing, and a draw that
    # nothing reads still moves the generator.
    with config.patch(backward_pass_autocast="off"), inductor_config.patch(fallback_random=True):
        compiled = backend(module, inputs)
    written = [x.mutates_data or x.mutates_metadata for found in traced for x in found.input_info]
    if any(y.requires_grad for found in traced for y in (*found.input_info, *found.output_info)):
        compiled = _passing_none(compiled, traced[0], any(written))
    return compiled, written


def _passing_none(compiled: Callable[..., Any], traced: Any, writes: bool) -> Callable[..., Any]:
    """Tells each call's autograd node to make no zeros for the gradients that it does not get.

    Around tensor subclasses, and under compiled autograd, torch could not do without them.
    """
    from torch._dynamo import config

    def run(*inputs: Any) -> Any:
        first = torch._C._autograd._get_sequence_nr()
        results = compiled(*inputs)
        found = (*results, *inputs) if writes else results
        nodes: list[Any] = [x.grad_fn for x in found if isinstance(x, torch.Tensor)]
        for node in nodes:  # a view or a write may stand in front of it
            if node is None or node._sequence_nr() < first or hasattr(node, "variable"):
                continue
            if getattr(getattr(node, "_forward_cls", None), "metadata", None) is traced:
                node.set_materialize_grads(bool(config.compiled_autograd))
                break
            nodes += [source for source, _ in node.next_functions]
        return results

    return run


def min_cut(
    joint: torch.fx.GraphModule, inputs: Any, results: int, free: Sequence[int]
) -> tuple[torch.fx.GraphModule, torch.fx.GraphModule]:
    """Torch's choice of what to save. The inputs at the positions `free` cost nothing."""
    from torch._functorch import compile_utils, config, partitioners

    draws = [node for node in joint.graph.nodes if aten.draws(node.target)]
    # Torch would take two like calls of `randn_like`, and of some other draws, for one.
    for turn, node in enumerate(draws):
        node.update_kwarg("turn", turn)
    joint.graph = compile_utils.fx_graph_cse(joint.graph)
    for node in joint.graph.nodes:
        if aten.draws(node.target):
            node.kwargs = {name: x for name, x in node.kwargs.items() if name != "turn"}
    with config.patch(cse=False):
        forward, backward = partitioners.min_cut_rematerialization_partition(
            joint, inputs, num_fwd_outputs=results, static_lifetime_input_indices=list(free)
        )
    again = torch._prims.rng_prims.run_with_rng_state  # torch gives a checkpoint's draws no value
    for node in backward.graph.find_nodes(op="call_function", target=again):
        fakes: Any = torch.fx.node.map_arg((node.args, node.kwargs), lambda x: x.meta["val"])
        (state, operator, *args), kwargs = fakes
        with state.fake_mode:
            node.meta["val"] = operator(*args, **kwargs)
    return forward, backward


def computed_when_needed(backward: torch.fx.GraphModule) -> torch.fx.GraphModule:
    """Moves what is computed again to just before its first reader."""
    from torch._functorch import partitioners

    return partitioners.reordering_to_mimic_autograd_engine(backward)


def has_memory_budget() -> bool:
    from torch._functorch import config

    return config.activation_memory_budget < 1


def is_backward(node: torch.fx.Node) -> bool:
    """Whether eager torch runs it in the backward pass."""
    return node.meta.get("partitioner_tag") in ("is_backward", "must_be_in_backward")


def autograd_turn(node: torch.fx.Node) -> int | None:
    """Equal for a step of the forward pass and those of its gradient."""
    return node.meta.get("seq_nr")


def checkpoint_of(node: torch.fx.Node) -> int | None:
    return node.meta.get("ac_graph_id")


def is_incoming_gradient(node: torch.fx.Node) -> bool:
    return node.op == "placeholder" and node.name.removeprefix("tangents_").isdigit()


def size_function(size: torch.SymInt, symbols: Sequence[Any]) -> Callable[..., int]:
    """Works `size` out from the values of its `symbols_of`."""
    from torch.utils._sympy.interp import sympy_interp
    from torch.utils._sympy.reference import PythonReferenceAnalysis

    expression = size.node.expr

    @functools.lru_cache(maxsize=256)
    def evaluated(*values: int) -> int:
        known = dict(zip(symbols, values, strict=True))
        return int(sympy_interp(PythonReferenceAnalysis, known, expression))

    return lambda *values: evaluated(*values)


def symbols_of(size: torch.SymInt) -> list[Any]:
    """Each is the `size_key` of one of the graph's inputs."""
    return sorted(size.node.expr.free_symbols, key=str)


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


def plain_tensors(x: torch.Tensor) -> list[torch.Tensor]:
    """The strided tensors that hold its elements."""
    if hasattr(x, "__tensor_flatten__"):
        inner = [getattr(x, name) for name in x.__tensor_flatten__()[0]]
        return [t for y in inner if isinstance(y, torch.Tensor) for t in plain_tensors(y)]
    if torch._C._has_storage(x):
        return [x]
    return [x._values()] if x.is_sparse else []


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

    return taking_a_list(run)


def taking_a_list(run: Any) -> Callable[[list[Any]], Any]:
    run._boxed_call = True
    return run


def is_aten(target: Any) -> bool:
    return isinstance(target, torch._ops.OpOverload) and target.namespace == "aten"


def stands_for_plain_tensor(x: torch.Tensor) -> bool:
    """Whether Dynamo's example is of no subclass, and under no transform of `torch.func`."""
    from torch._subclasses import FakeTensor

    return type(x) is FakeTensor and x.layout is torch.strided and not x.is_nested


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
