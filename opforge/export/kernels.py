"""The kernels that stand for an op: forward and backward, for one signature."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

import torch

from ..backends import work
from ..codegen import triton
from ..codegen.cpu import CpuKernel, named
from ..runtime.resolve import summable
from ..runtime.routines.mapping import Map, map_of
from ..spec import probe
from ..spec.axes.probe import arguments
from ..spec.describe import describe
from ..spec.dtypes import FLOATS, is_inexact
from ..spec.errors import DtypeError, SpecError
from ..spec.faults import unchecked
from ..spec.graph import Graph, walk
from ..spec.op import Op
from ..spec.signature import Arg, Signature
from ..spec.specs import OpSpec, ReductionSpec, StridedSpec
from ..spec.totals import unrounded
from .axes import axis_passes, over_axes
from .rows import RowPass, row_passes

MAIN: Sequence[torch.dtype | None] = (None,)
"""In place of dtypes: the op's main signature."""


@dataclass(frozen=True)
class Pass:
    """One kernel, with names for its inputs and outputs."""

    name: str
    graph: Graph
    inputs: Sequence[str]
    outputs: Sequence[str]
    sums: int = 0

    def equations(self) -> list[str]:
        return describe(self.graph, self.inputs, self.outputs)

    def cpu_source(self) -> str:
        return CpuKernel.of(self.name, unrounded(self.graph.pruned()[0], self.sums)).source()

    def cpu_text(self) -> str:
        return "\n" + named(self.cpu_source(), f"opforge_{self.name}")

    def triton_source(self) -> str | None:
        """None if the kernel calls C++, which has no Triton form."""
        if any(node.op == "extern" for node in walk(self.graph.outputs)):
            return None
        return triton.flat_source(self.name, self.graph.pruned()[0], self.sums)


def signature_of(op: Op, dtype: torch.dtype | None) -> Signature:
    return probe.main_signature(op) if dtype is None else probe.signature_for(op, dtype)


def _numbered(stem: str, count: int) -> list[str]:
    return [stem] if count == 1 else [f"{stem}{k}" for k in range(count)]


def _strided_passes(spec: StridedSpec, dtype: torch.dtype | None) -> list[Pass]:
    """Either way the kernel is a copy. The geometry reaches it as strides, at run time."""
    if dtype is None:
        dtype = spec.dtypes[0] if spec.dtypes else torch.float32
    if spec.dtypes and dtype not in spec.dtypes:
        raise DtypeError(f"{spec.name} does not take {dtype}")
    copy = work.copying(dtype)
    forward = Pass(spec.name, copy, ["x[view]"], ["out"])
    return [forward, Pass(f"{spec.name}_backward", copy, ["grad"], ["added_to_grad_x[view]"])][
        : 1 + is_inexact(dtype)
    ]


def passes(op: Op, dtype: torch.dtype | None = None) -> Sequence[Pass | RowPass]:
    """The forward kernel, then the backward one if any input can need a gradient."""
    spec = op.spec
    if isinstance(spec, StridedSpec):
        return _strided_passes(spec, dtype)
    if core := over_axes(op):
        return axis_passes(core, arguments(core, signature_of(core, dtype)))
    signature = signature_of(op, dtype)
    if op.needs_shapes(signature):
        return row_passes(op, signature)
    graph = op.trace(signature).graph
    reduces = isinstance(spec, ReductionSpec)
    routine = (
        summable(spec.name, graph, getattr(spec, "reduce", "") == "mean")
        if reduces
        else map_of(spec.name, graph)
    )
    names = [
        n
        for n, entry in zip(spec.parameters.names, signature, strict=True)
        if isinstance(entry, Arg)
    ]
    outputs = _numbered("term" if reduces else "out", routine.results)
    forward = Pass(spec.name, unchecked(routine.graph), names, outputs, routine.results * reduces)
    return [forward, *_backward(routine, names, tuple(probe.differentiable(signature)))]


def _backward(routine: Map, names: Sequence[str], wrt: tuple[int, ...]) -> list[Pass]:
    seeded = tuple(k for k, dtype in enumerate(routine.graph.dtypes) if is_inexact(dtype))
    try:
        derived, reads, writes = routine.derived_backward(wrt, seeded)
    except SpecError:  # its derivative needs a function that is missing
        return []
    known = [*names, *_numbered("grad", len(seeded)), "count"]
    grads = [f"grad_{names[i]}" for i in writes]
    return [Pass(derived.name, derived.graph, [known[i] for i in reads], grads)] if writes else []


def cpu_file(found: Sequence[Pass | RowPass]) -> str:
    return "".join(one.cpu_text() for one in found)


def triton_sources(found: Sequence[Pass | RowPass]) -> list[str]:
    """One for each pass, or none at all if any has no Triton form."""
    sources = [source for one in found if (source := one.triton_source()) is not None]
    return sources if len(sources) == len(found) else []


def signatures(op: Op, dtypes: Sequence[torch.dtype]) -> list[Signature]:
    """One per dtype. With none given: the main signature, and every float that the op takes."""
    if isinstance(op.spec, StridedSpec):
        raise SpecError(
            f"{op.spec.name} is a strided op, which is planned at run time and cannot stand alone"
        )
    if isinstance(op.spec, OpSpec):
        raise SpecError(
            f"{op.spec.name} is a formula of @opforge.op, whose kernels are planned for each "
            "call's layout, so it cannot stand alone; leave --standalone out to get their source"
        )
    found = [signature_of(op, dtype) for dtype in dtypes or MAIN]
    for dtype in () if dtypes else FLOATS:
        with contextlib.suppress(DtypeError):
            found.append(signature_of(op, dtype))
    return list(dict.fromkeys(found))
