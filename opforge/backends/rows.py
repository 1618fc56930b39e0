"""From a graph of rows and the tensors of a call to the loops that fill its results."""

from __future__ import annotations

import dataclasses
import functools
import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from ..codegen.emit import parts
from ..codegen.stages import RowKernel
from ..spec import dtypes
from ..spec import prims as p
from ..spec.faults import unchecked, value_children
from ..spec.geometry import Geometry, Shape, row_major
from ..spec.graph import Graph, Node, leaf, rebuild, rewrite, walk
from ..spec.row_prims import LONGEST_ROW
from ..spec.rows.ports import Port, RowGraph
from . import work
from .checks import Checks, checks_of, is_on_cpu
from .layout import geometry_of, plan_layout
from .schedule import Output
from .work import Refusal, RowLoop, Strand, Work

_FEW_ROWS = 8


class _View(NamedTuple):
    """A port in one call. `rows` has the first element of each row, in the loop's rank."""

    slot: int
    dtype: torch.dtype
    rows: Geometry
    step: int
    extent: int | None


@functools.lru_cache(maxsize=1024)
def real_kernel(
    name: str, rows: RowGraph, outputs: tuple[tuple[int, torch.dtype], ...], totals: int
) -> tuple[RowKernel, tuple[int, ...]]:
    """The kernel for those outputs in those dtypes, and the inputs that it reads.

    It is real: a complex operand becomes two, and what only derivatives need is dropped.
    """
    values = [rows.graph.outputs[k] for k, _ in outputs]
    reached = set(walk(values, value_children))
    read = tuple(i for i, x in enumerate(rows.graph.inputs) if x in reached)
    leaves: dict[Node, Node] = {}
    inputs: list[Node] = []
    extents: list[int | None] = []
    for i in read:
        x = rows.graph.inputs[i]
        if x.op == "number":
            new = [leaf(len(inputs), x.dtype, number=True)]
        else:
            new = [leaf(len(inputs) + j, x.dtype.to_real()) for j in range(_reals(x.dtype))]
            extents += [rows.reads[i].extent] * len(new)
        inputs += new
        leaves[x] = p.pair(*new) if len(new) == 2 else new[0]

    def real(x: Node, args: list[Node]) -> Node:
        if x.op in ("real", "imag"):
            return (p.real if x.op == "real" else p.imag)(args[0])
        if x.op in ("result", "standing"):
            return args[0]
        return leaves[x] if x in leaves else rebuild(x, args)

    nodes: list[Node] = []
    stored, summed = list[torch.dtype](), 0
    for at, ((k, dtype), y) in enumerate(
        zip(outputs, rewrite(values, real, value_children), strict=True)
    ):
        own = parts(p.pair(p.real(y), p.imag(y)) if dtype.is_complex else y)
        nodes += own
        stored += [dtype.to_real()] * len(own)
        extents += [rows.writes[k].extent if k < len(rows.writes) else None] * len(own)
        summed += len(own) * (at >= len(outputs) - totals)
    graph = Graph(tuple(inputs), tuple(nodes), tuple(stored))
    return RowKernel(name, graph, tuple(extents), summed), read


@functools.lru_cache(maxsize=1024)
def _with_flags(name: str, rows: RowGraph, on_cpu: bool) -> tuple[RowGraph, Checks]:
    """The graph with a further output for each fault of tensors, in the place of its checks."""
    slots, extents = (tuple(x.tensor for x in rows.reads), tuple(y.extent for y in rows.writes))
    checks, graph = checks_of(name, rows.graph, on_cpu, slots, extents), unchecked(rows.graph)
    flags = tuple(checks.of_tensors.values())
    graph = Graph(graph.inputs, graph.outputs + flags, graph.dtypes + (torch.bool,) * len(flags))
    return dataclasses.replace(rows, graph=graph), checks


def _reals(dtype: torch.dtype) -> int:
    return 2 if dtype.is_complex else 1


def _are_apart(a: tuple[int, int, int], b: tuple[int, int, int]) -> bool:
    """Whether two parts of a row, each a start, a step and a length, surely share no element."""
    ends = [start + step * (length - 1) for start, step, length in (a, b)]
    return ends[0] < b[0] or ends[1] < a[0] or (a[0] - b[0]) % math.gcd(a[1], b[1]) != 0


class _Planner:
    def __init__(
        self,
        name: str,
        rows: RowGraph,
        inputs: Sequence[Any],
        params: Sequence[Shape],
        outputs: list[Output],
    ) -> None:
        self.name, self.rows, self.inputs, self.outputs = name, rows, inputs, outputs
        self.lead, self.lengths, self.starts = params[:3]
        self.before: list[Work] = []
        self.after: list[Work | Refusal] = []
        if any(length > LONGEST_ROW for length in self.lengths):
            raise ValueError(f"{name}: a row may have {LONGEST_ROW} elements at most; cut it up")

    def length(self, extent: int | None) -> int:
        return 1 if extent is None else self.lengths[extent]

    def view(
        self, slot: int, dtype: torch.dtype, tensor: Geometry, port: Port, start: int
    ) -> _View:
        """Checked, since `torch.ops` lets anyone give a routine any `params`."""
        named = [d for d in (*port.lead, port.along) if d is not None]
        dims = [None] * (len(self.lead) - len(port.lead)) + list(port.lead)
        fits = len(named) == len(tensor.shape) and len(dims) == len(self.lead)
        shape = tuple(1 if d is None or not fits else tensor.shape[d] for d in dims)
        fits = fits and all(n == 1 or n == full for n, full in zip(shape, self.lead, strict=True))
        length, stride = self.length(port.extent), 0
        if fits and port.along is not None and length != 0:
            stride, last = tensor.strides[port.along], start + port.step * (length - 1)
            fits = 0 <= start <= last < tensor.shape[port.along]
        if not fits:
            raise ValueError(f"{self.name}: a tensor of shape {tensor.shape} does not fit the call")
        strides = tuple(0 if d is None else tensor.strides[d] for d in dims)
        first = Geometry(shape, strides, tensor.offset + start * stride)
        return _View(slot, dtype, first, stride * port.step, port.extent)

    def temporary(self, shape: Shape, dtype: torch.dtype) -> tuple[int, Geometry]:
        self.outputs.append(Output(shape, row_major(shape), dtype))
        return len(self.inputs) + len(self.outputs) - 1, self.outputs[-1].view

    def targets(self, result: int) -> dict[int, _View]:
        """Where the graph's outputs for one result go, once they are summed over rows."""
        slot, output = len(self.inputs) + result, self.outputs[result]
        ports = {k: port for k, port in enumerate(self.rows.writes) if port.tensor == result}
        starts = self.starts[len(self.rows.reads) :]
        cells = [(starts[k], port.step, self.length(port.extent)) for k, port in ports.items()]
        cells = [cell for cell in cells if cell[2] != 0]
        along = {port.along for port in ports.values()}
        dtype, views = output.dtype, [output.view] * len(ports)
        has_elements = math.prod(output.shape) != 0
        if len(along) > 1 or not all(
            itertools.starmap(_are_apart, itertools.combinations(cells, 2))
        ):
            # Each gets a layer of its own, and the layers are added up.
            dtype = dtypes.compute_dtype(dtype)
            layers, whole = self.temporary((len(ports), *output.shape), dtype)
            views = [
                Geometry(output.shape, whole.strides[1:], k * whole.strides[0])
                for k in range(len(ports))
            ]
            if has_elements:
                self.before.append(work.fill(0.0, dtype, layers, whole))
                self.after.append(
                    self.sum((layers, whole), dtype, (slot, output.view), output.dtype)
                )
            slot = layers
        elif has_elements:
            size = next((output.shape[d] for d in along if d is not None), 1)
            if sum(cell[2] for cell in cells) != size or math.prod(self.lead) == 0:
                self.before.append(work.fill(0.0, dtype, slot, output.view))
        return {
            k: self.view(slot, dtype, view, port, starts[k])
            for (k, port), view in zip(ports.items(), views, strict=True)
        }

    def sum(
        self,
        source: tuple[int, Geometry],
        term: torch.dtype,
        target: tuple[int, Geometry],
        stored: torch.dtype,
    ) -> Work:
        graph = work.conversion(term, stored)
        return work.loop(self.name, graph, source[1].shape, [source, target], 1)

    def summed_later(self, target: _View, lead: Shape) -> _View:
        """A temporary with rows of shape `lead`, which a loop of its own adds up into `target`."""
        dtype, length = dtypes.compute_dtype(target.dtype), self.length(target.extent)
        slot, whole = self.temporary((*lead, length), dtype)
        rows = target.rows
        into = Geometry((*rows.shape, length), (*rows.strides, target.step), rows.offset)
        if length != 0:
            self.after.insert(0, self.sum((slot, whole), dtype, (target.slot, into), target.dtype))
        return _View(slot, dtype, Geometry(lead, whole.strides[:-1]), 1, target.extent)

    def works(self) -> list[Work | Refusal]:
        rows, lead = self.rows, self.lead
        written = {k: v for y in range(len(rows.dtypes)) for k, v in self.targets(y).items()}
        if math.prod(lead) == 0:
            return [*self.before, *self.after]
        summed = [k for k, v in written.items() if v.extent is not None and v.rows.shape != lead]
        kept = tuple(
            full if any(written[k].rows.shape[d] != 1 for k in summed) else 1
            for d, full in enumerate(lead)
        )
        for k, view in written.items():
            wanted = kept if k in summed else lead
            if view.rows.shape != wanted:
                written[k] = self.summed_later(view, wanted)
        totals = summed if kept != lead else []
        on_cpu = is_on_cpu(self.inputs)
        rows, (of_numbers, of_tensors) = _with_flags(self.name, rows, on_cpu)
        for k, fault in enumerate(of_tensors, len(rows.writes)):
            slot, flags = self.temporary(lead, torch.bool)
            written[k] = _View(slot, torch.bool, flags, 0, None)
            self.after.append(Refusal(self.name, fault, (slot,)))
        order = [*(k for k in sorted(written) if k not in totals), *totals]
        stored = tuple((k, written[k].dtype) for k in order)
        kernel, read = real_kernel(self.name, rows, stored, len(totals))
        tensors = [i for i in read if rows.graph.inputs[i].op == "input"]
        views = []
        for i in tensors:
            port, dtype = rows.reads[i], rows.graph.inputs[i].dtype
            tensor = geometry_of(self.inputs[port.tensor])
            views.append(self.view(port.tensor, dtype, tensor, port, self.starts[i]))
        views += map(written.__getitem__, order)
        numbers = tuple(rows.reads[i].tensor for i in read if i not in tensors)
        loop = self.loop(kernel, views, numbers, len(totals))
        return [*of_numbers, *self.before, loop, *self.after]

    def loop(
        self, kernel: RowKernel, views: Sequence[_View], numbers: tuple[int, ...], totals: int
    ) -> RowLoop:
        full = len(views) - totals
        # Operands with elements decide the order, since they are most of the memory.
        order = sorted(range(full), key=lambda k: views[k].extent is None)
        order += range(full, len(views))
        geometries = [views[k].rows for k in order]
        layout = plan_layout(self.lead, geometries[:full], [], geometries[full:])
        dims = [d for d, size in enumerate(layout.sizes) if size != 1] or [0]
        able = [d for d in dims if layout.reduced[d] or not totals]
        first = next((d for d in able if layout.sizes[d] >= _FEW_ROWS), able[0])
        dims = [first, *(d for d in dims if d != first)]
        strands = []
        for k, view in enumerate(views):
            strides, reals = layout.strides[order.index(k)], _reals(view.dtype)
            own = tuple(strides[d] * reals for d in dims)
            strands += [
                Strand(view.slot, view.rows.offset * reals + part, view.step * reals, own)
                for part in range(reals)
            ]
        sizes, reduced = [layout.sizes[d] for d in dims], [layout.reduced[d] for d in dims]
        return RowLoop(kernel, tuple(strands), numbers, self.lengths, tuple(sizes), tuple(reduced))


def row_works(
    name: str, rows: RowGraph, inputs: Sequence[Any], params: Sequence[Shape], outputs: list[Output]
) -> list[Work | Refusal]:
    """`params` starts with the leading shape, each extent's length and each port's start.

    It may append temporaries to `outputs`.
    """
    return _Planner(name, rows, inputs, params, outputs).works()
