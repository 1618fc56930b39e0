"""The kernels of a formula that is traced with shapes, noted from a call that runs nothing."""

from __future__ import annotations

import dataclasses
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ..backends import selection
from ..backends.cpu.backend import Collector
from ..backends.cpu.build import Unit
from ..backends.triton.plan import TritonPlan
from ..backends.work import Step, Work
from ..codegen.cpu import named
from ..codegen.triton import with_helpers
from ..spec import derive
from ..spec.describe import describe
from ..spec.dtypes import is_inexact
from ..spec.errors import CpuOnlyError, SpecError
from ..spec.op import Op
from ..spec.probe import trainable
from ..spec.rows.ports import Port
from ..spec.rows.tracing import Nested, Pass, RowTrace
from ..spec.signature import Arg, Signature, Static
from . import samples

_CPU = torch.device("cpu")


@dataclass(frozen=True)
class RowPass:
    """The forward or the backward of a call. On the CPU each of its stages is a function."""

    name: str
    lines: Sequence[str]
    works: Sequence[Work]
    """What a back end is asked to do for contiguous rows."""
    units: Sequence[Unit]

    def equations(self) -> Sequence[str]:
        return self.lines

    def cpu_text(self) -> str:
        return "".join(
            "\n" + named(unit.source(), f"opforge_{self.name}_stage{k}")
            for k, unit in enumerate(self.units)
        )

    def triton_source(self) -> str | None:
        """None where `works` have no Triton form."""
        try:
            kernels = [call.kernel for work in self.works for call in TritonPlan(work).calls]
            texts = [
                dataclasses.replace(kernel, name=f"{kernel.name}_{k}").functions(f"launch{k}_")
                if k
                else kernel.functions()
                for k, kernel in enumerate(dict.fromkeys(kernels))
            ]
        except CpuOnlyError:
            return None
        return f"# {self.name}\n" + with_helpers("\n\n".join(texts))


class _Notes(Collector):
    def __init__(self) -> None:
        super().__init__()
        self.works: list[Work] = []

    def prepare(
        self, works: Sequence[Work], fresh: dict[int, int], device: torch.device
    ) -> list[Step]:
        self.works += works
        return super().prepare(works, fresh, device)

    def taken(self, name: str, lines: Sequence[str]) -> RowPass:
        """What was noted since the last time, without the drivers that all ops share."""
        units = {u.content: u for u in self.wanted if not u.content.endswith(".cpp")}
        found = RowPass(name, lines, self.works, list(units.values()))
        self.works, self.wanted = [], []
        return found


def row_passes(op: Op, signature: Signature) -> list[RowPass]:
    """The forward, then the backward if any input can need a gradient."""
    op = getattr(op, "core", op)
    spec, values = op.spec, samples.row_arguments(op, signature)
    named_entries = zip(spec.parameters.names, signature, values, strict=True)
    inputs = {name: x for name, entry, x in named_entries if isinstance(entry, Arg)}
    trace = op.trace_rows(signature, [getattr(x, "shape", None) for x in inputs.values()], _CPU)
    forward, backward = _equations(trace, list(inputs))
    if getattr(spec, "gradient", None):
        backward = ["The spec's own `gradient` gives it."]
    return noted(op, values, forward, backward)


def noted(
    op: Op, values: Sequence[Any], forward: Sequence[str], backward: Sequence[str]
) -> list[RowPass]:
    """The passes of a call on `values`, with these equations. It sets `requires_grad`."""
    spec = op.spec
    given = dict(zip(spec.parameters.names, values, strict=True))
    leaves = [given[name] for name in trainable(op, given)]
    leaves = [] if getattr(spec, "updates", ()) else [x.requires_grad_() for x in leaves]
    notes = _Notes()
    with selection.overridden(notes, threading.get_ident()), torch.enable_grad():
        results = spec.parameters.call(op, values)
        found = [notes.taken(spec.name, forward)]
        if roots := [
            y for y in (results if isinstance(results, tuple) else [results]) if y.requires_grad
        ]:
            try:
                torch.autograd.grad(
                    roots, leaves, [*map(torch.zeros_like, roots)], allow_unused=True
                )
            except SpecError:  # its derivative needs a function that is missing
                return found
            found.append(notes.taken(f"{spec.name}_backward", backward))
    return found


def _equations(trace: RowTrace, inputs: list[str]) -> tuple[list[str], list[str]]:
    """Those of the formula, and those of its derivative."""
    outs = {i: f"out{k}" if trace.several else "out" for k, i in enumerate(trace.results)}
    names, forward, backward = list(inputs), list[str](), list[str]()

    def added(count: int) -> list[str]:
        new = [outs.get(i, f"kept{i}") for i in range(len(names), len(names) + count)]
        names.extend(new)
        return new

    for step in trace.steps:
        if isinstance(step, Pass):
            sizes = [f"size{k or ''}" for k in range(len(step.numbers))]
            reads = list(_of_ports(step.rows.reads, [*(names[i] for i in step.tensors), *sizes]))
            writes = list(_of_ports(step.rows.writes, added(len(step.rows.dtypes))))
            forward += describe(step.rows.graph, reads, writes)
            backward[:0] = _derivative(step, reads, writes)
        elif isinstance(step, Nested):
            given = (x.text if isinstance(x, Static) else names[x] for x in step.arguments)
            call = f"{step.op.spec.name}({', '.join(given)})"
            forward.append(f"{', '.join(added(step.results))} = {call}")
            backward.insert(0, f"Then through {call}, by its own `gradient`.")
        else:
            names.append("seed" if step.sizes is None else f"start{len(names)}")
    return forward, backward


def _of_ports(ports: Sequence[Port], names: Sequence[str]) -> Iterator[str]:
    """A tensor that is taken in several parts has a name for each."""
    tensors = [port.tensor for port in ports]
    for k, tensor in enumerate(tensors):
        part = f"[part {tensors[:k].count(tensor)}]" if tensors.count(tensor) > 1 else ""
        yield names[tensor] + part


def _derivative(step: Pass, reads: list[str], writes: list[str]) -> list[str]:
    graph = step.rows.graph
    wrt = [i for i, x in enumerate(graph.inputs) if x.op == "input" and is_inexact(x.dtype)]
    seeded = [k for k in range(len(writes)) if is_inexact(graph.dtypes[k])]
    try:
        derived: Any = derive.backward(graph, wrt, seeded)
    except SpecError:
        return []
    known = [*reads, *(f"grad_{writes[k]}" for k in seeded)]
    grads = [f"grad_{reads[wrt[i]]}" for i in derived.writes]
    return describe(derived.graph, [known[i] for i in derived.reads], grads)
