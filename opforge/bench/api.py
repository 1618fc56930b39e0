"""`opforge.benchmark`."""

from __future__ import annotations

import html
import inspect
from typing import Any

import torch

from ..facade.tensor import unwrapped
from ..runtime import torch_private
from ..spec.op import Op
from ..spec.signature import plain
from .measuring import environment
from .measuring.measure import TORCH_PEERS, measure
from .measuring.timing import Effort
from .problems.cases import BOTH, FORWARD, GIVEN, Case
from .problems.subjects import Called, is_along_rows
from .reports import tables
from .reports.report import Report

EFFORT = Effort()


class Benchmark(Report):
    """A report that prints as a table. `as_json()` has every figure."""

    def __repr__(self) -> str:
        return tables.render(self, with_summary=False)

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre; overflow-x: auto">{html.escape(repr(self))}</pre>'


def _own(value: Any) -> Any:
    """A tensor as a leaf with memory of its own and the same strides, gaps and overlaps too."""
    x = plain(unwrapped(value))
    if not isinstance(x, torch.Tensor) or x.layout is not torch.strided or not x.numel():
        return x
    span = 1 + sum((n - 1) * stride for n, stride in zip(x.shape, x.stride(), strict=True))
    memory = x.detach().as_strided((span,), (1,)).clone()
    return memory.as_strided(x.shape, x.stride()).requires_grad_(x.requires_grad)


def _by_name(op: Op, args: list[Any], kwargs: dict[str, Any]) -> dict[str, Any]:
    if op.front is not None:
        return inspect.signature(op).bind(*args, **kwargs).arguments
    values, options = op.spec.bind(args, kwargs)
    return dict(zip(op.spec.parameters.names, values, strict=True)) | options


def benchmark(op: Op, /, *arguments: Any, **keywords: Any) -> Benchmark:
    """Time `op(*arguments, **keywords)` beside eager torch and `torch.compile`.

    The backward is timed too if an argument requires a gradient. Results are compared before
    they are timed. The arguments and torch's generator are left as they were.
    """
    if torch_private.default_device():
        return torch_private.without_default_device(benchmark, op, *arguments, **keywords)
    if not isinstance(op, Op):
        raise TypeError(
            f"benchmark: op must be an opforge op, not {op!r:.80}; make one with "
            "@opforge.op, @opforge.elementwise or @opforge.rowwise"
        )
    if "out" in keywords:
        raise TypeError("benchmark: it takes no `out`; for that, use `opforge bench --mode out`")
    with torch.inference_mode(False), torch.enable_grad():
        args, kwargs = [*map(_own, arguments)], {name: _own(x) for name, x in keywords.items()}
        tensors = [x for x in (*args, *kwargs.values()) if isinstance(x, torch.Tensor)]
        largest = max(tensors, key=torch.Tensor.numel, default=torch.empty(0))
        device = largest.device
        if not largest.numel() or device.type not in ("cpu", "cuda"):
            raise ValueError(
                "benchmark: give the op's arguments after it, with at least one tensor that is "
                "not empty, on the CPU or a CUDA device"
            )
        with torch.random.fork_rng([device] if device.type == "cuda" else []):
            with torch.no_grad():  # a call that the op refuses gets the op's own error
                op(*map(_own, args), **{name: _own(x) for name, x in kwargs.items()})
            subject = Called(op, _by_name(op, args, kwargs))
            shape, along_rows = tuple(largest.shape), is_along_rows(op)
            cases = [
                Case(
                    op.spec.name, largest.dtype, largest.numel(), GIVEN, mode, {}, shape, along_rows
                )
                for mode in (FORWARD, BOTH)[: 1 + any(x.requires_grad for x in tensors)]
            ]
            results = [measure(subject, case, TORCH_PEERS, device, EFFORT) for case in cases]
    return Benchmark(environment.describe(device), results)
