"""What a back end is asked to do, and what it hands back."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import torch

from ..codegen.stages import RowKernel
from ..spec import dtypes
from ..spec import prims as p
from ..spec.axes.program import AxisProgram
from ..spec.faults import Fault
from ..spec.geometry import Geometry, Shape
from ..spec.graph import Graph, const, leaf
from ..spec.totals import unrounded
from . import torch_private
from .layout import Layout, plan_layout

Step = Callable[[Sequence[Any]], None]
"""Runs on a launch's values: its inputs, then its outputs. Work refers to them by slot.

One that serves tensors of any shape says so with a true `holds_no_sizes`."""


@dataclass(frozen=True)
class Loop:
    """Evaluate a graph at each point of a layout. The last `sums` outputs are added up."""

    name: str
    graph: Graph
    slots: tuple[int, ...]
    """The slot of each of the graph's inputs, then of each of its outputs."""
    layout: Layout
    """Its operands are the inputs that are tensors, then the outputs."""
    sums: int = 0
    divisor: int = 1

    @property
    def tensor_slots(self) -> tuple[int, ...]:
        numbers = {i for i, x in enumerate(self.graph.inputs) if x.op == "number"}
        return tuple(slot for i, slot in enumerate(self.slots) if i not in numbers)

    @property
    def number_slots(self) -> tuple[int, ...]:
        return tuple(self.slots[i] for i, x in enumerate(self.graph.inputs) if x.op == "number")

    def terms(self) -> Graph:
        """The graph with its summed outputs left unrounded."""
        return unrounded(self.graph, self.sums)


@dataclass(frozen=True)
class Overlap:
    """Add each element of a source to the position that an overlapping view gives it.

    Counted in reals, so a complex tensor has one more dimension, of size two. The target is
    `size` adjacent reals, and is written whole: a position that nothing lands on gets 0.
    """

    dtype: torch.dtype
    slots: tuple[int, int]
    """The source's, then the target's."""
    source: Geometry
    view: Geometry
    """It has the source's shape. Its strides are not negative, and do not fall from one
    dimension to the next."""
    size: int


class Strand(NamedTuple):
    """Where an operand's rows lie, in elements of its dtype from its slot's data pointer."""

    slot: int
    offset: int
    step: int
    """From one element of a row to the next."""
    strides: Shape
    """From one row to the next, in each of the loop's dimensions."""


@dataclass(frozen=True)
class RowLoop:
    """Evaluate a graph of rows, for each row of a loop nest that is not empty."""

    kernel: RowKernel
    strands: tuple[Strand, ...]
    """One for each of the kernel's operands. No output shares memory with an input."""
    number_slots: tuple[int, ...]
    lengths: Shape
    """For each extent. Any may be 0."""
    sizes: Shape
    """The nest, fastest dimension first. It has at least one."""
    reduced: tuple[bool, ...]
    """Which dimensions the kernel's totals are summed over. If it has any, the first is."""

    @property
    def tensor_slots(self) -> tuple[int, ...]:
        return tuple(strand.slot for strand in self.strands)


class _Current(threading.local):
    is_waived = False


_current = _Current()


@contextlib.contextmanager
def faults_waived() -> Iterator[None]:
    """Let this thread's calls pass, so that `verify` can give a kernel any values."""
    outer, _current.is_waived = _current.is_waived, True
    try:
        yield
    finally:
        _current.is_waived = outer


@dataclass(frozen=True)
class Refusal:
    """Ends a call unless the tensor in `slots` is all zeros. No back end sees it.

    On a GPU the device asserts that, so that the host need not wait.
    """

    name: str
    fault: Fault
    slots: tuple[int, ...]
    on_host: Callable[[Sequence[Any]], Sequence[Any]] | None = None
    """With this, `slots` hold Python numbers, from which it works the flag out."""
    holds_no_sizes = True

    def __call__(self, values: Sequence[Any]) -> None:
        if self.on_host is not None:
            is_bad = self.on_host([values[slot] for slot in self.slots])[0]
        else:
            flags = values[self.slots[0]]
            is_bad = flags.any() if flags.dim() else flags
            if flags.is_cuda:
                if not _current.is_waived:
                    torch_private.assert_on_device(is_bad.logical_not(), self.message)
                return
        if is_bad and not _current.is_waived:
            raise self.fault.error(self.message)

    @property
    def message(self) -> str:
        return f"{self.name}: {self.fault.message}"


@dataclass(frozen=True)
class NestWork:
    """Evaluate a program over axes. Its slots are its inputs, its results, then its checks."""

    name: str
    program: AxisProgram
    params: tuple[Shape, ...]
    strides: tuple[Shape, ...]
    """For each slot, along each of its axes."""
    product: Callable[[torch.Tensor, torch.Tensor, torch.Tensor, bool], None]
    """Writes the product of two batches of matrices to a third, or adds it."""
    places: tuple[tuple[int, int], ...] = ()
    """Where it is one of a call's several: for each slot, the call's, and the elements to skip."""
    first_row: int = 0
    """Where it is for a block of rows."""

    def given(self, values: Sequence[Any]) -> Sequence[Any]:
        """Its own values, of which only the memory counts, from those of the call."""
        found = []
        for slot, skipped in self.places:
            x = values[slot]
            found.append(x.as_strided((1,), (1,), x.storage_offset() + skipped) if skipped else x)
        return found or values


Work = Loop | Overlap | RowLoop | NestWork


class Backend(Protocol):
    name: str

    def prepare(
        self, works: Sequence[Work], fresh: dict[int, int], device: torch.device
    ) -> list[Step]:
        """One step per work. `fresh` has the bytes of each slot that is newly allocated."""


def loop(
    name: str,
    graph: Graph,
    shape: Shape,
    operands: Sequence[tuple[int, Geometry | None]],
    sums: int = 0,
    divisor: int = 1,
) -> Loop:
    """`operands` has a slot and a view for each input and output. A number has no view."""
    count = len(graph.inputs)
    graph, kept = graph.pruned()
    inputs, outputs = [operands[i] for i in kept], operands[count:]
    read = [view for _, view in inputs if view is not None]
    written = [view for _, view in outputs if view is not None]
    full = len(written) - sums
    layout = plan_layout(shape, read, written[:full], written[full:])
    return Loop(name, graph, tuple(slot for slot, _ in (*inputs, *outputs)), layout, sums, divisor)


def conversion(source: torch.dtype, target: torch.dtype) -> Graph:
    x = leaf(0, source)
    return Graph((x,), (p.cast(x, dtypes.compute_dtype(source)),), (target,))


def fill(value: float, dtype: torch.dtype, slot: int, view: Geometry) -> Loop:
    constant = p.cast(const(value, torch.float64), dtypes.compute_dtype(dtype))
    return loop("fill", Graph((), (constant,), (dtype,)), view.shape, [(slot, view)])


def copying(dtype: torch.dtype) -> Graph:
    """A copy of bits. As integers, all dtypes of one size share a kernel."""
    same = dtype if dtype is torch.bool else dtypes.SIGNED_OF_SIZE.get(dtype.itemsize, dtype)
    return conversion(same, same)


def copy(
    name: str, dtype: torch.dtype, source: tuple[int, Geometry], target: tuple[int, Geometry]
) -> Loop:
    return loop(name, copying(dtype), target[1].shape, [source, target])
