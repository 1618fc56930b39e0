"""Every private torch API that the integration relies on. Each is imported where it is used."""

from __future__ import annotations

import sys
from collections.abc import Callable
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


def recomputes_freely() -> bool:
    """Whether the trace now running may compute anything again in backward, a draw too."""
    from torch._functorch import config

    marks = torch.fx.traceback.get_current_meta()
    budgets = [x for name, x in {**marks, **marks.get("custom", {})}.items() if "budget" in name]
    return config.aggressive_recomputation or min([config.activation_memory_budget, *budgets]) < 1


def last_traced() -> torch.fx.Node:
    from torch.fx.experimental import proxy_tensor

    mode: Any = proxy_tensor.get_proxy_mode()
    return next(iter(reversed(mode.tracer.graph.nodes)))
