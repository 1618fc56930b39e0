"""Every private torch API that the integration relies on. Each is imported where it is used."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import Any

import torch


def register_backend_if_loaded(name: str, backend: Callable[..., Any]) -> bool:
    """Register `backend` unless `name` is known. False if Dynamo's registry is not loaded yet."""
    registry = sys.modules.get("torch._dynamo.backends.registry")
    if registry is None or not hasattr(registry, "lookup_backend"):
        return False
    if name not in getattr(registry, "_BACKENDS", [name]):
        registry.register_backend(backend, name=name)
    return True


def inductor_decompositions() -> dict[Any, Any] | None:
    """The table of the trace now running, if it is for Inductor. Each trace has its own copy."""
    from torch.fx.experimental import proxy_tensor

    decompositions = getattr(sys.modules["torch._inductor.decomposition"], "decompositions", {})
    mode = proxy_tensor.get_proxy_mode()
    table = getattr(mode, "decomposition_table", None)
    if mode is not None and table is None:  # torch 2.11 keeps it in a global
        table = getattr(proxy_tensor, "CURRENT_DECOMPOSITION_TABLE", None)
    telltale = torch.ops.aten.masked_scatter.default  # Inductor has a rule of its own for it
    if isinstance(table, dict) and table.get(telltale) is decompositions.get(telltale, False):
        return table
    return None


def aot_backend(compiler: Callable[..., Any], prepare: Callable[[torch.fx.Graph], None]) -> Any:
    """A Dynamo back end that hands AOTAutograd's forward and backward graphs to `compiler`.

    `prepare` may change the joint graph, before torch picks what to save and what to recompute.
    """
    from torch._dynamo.backends.common import aot_autograd
    from torch._functorch.partitioners import min_cut_rematerialization_partition

    def partition(joint: torch.fx.GraphModule, *args: Any, **kwargs: Any) -> Any:
        prepare(joint.graph)
        return min_cut_rematerialization_partition(joint, *args, **kwargs)

    return aot_autograd(
        fw_compiler=compiler,
        partition_fn=partition,
        keep_inference_input_mutations=True,
    )


def boxed(module: torch.fx.GraphModule) -> Callable[[list[Any]], Any]:
    """`module` as a function that empties its list of arguments, which frees each after use."""
    module.graph.set_codegen(torch.fx.graph._BoxedCodeGen())
    module.recompile()
    forward = module.forward

    def run(args: list[Any]) -> Any:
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
