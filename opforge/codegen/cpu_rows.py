"""A stage that visits elements, as C++ on `rows.h`."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

import torch

from ..spec.graph import Graph, Node, walk
from ..spec.totals import total_dtype
from . import templating
from .cpu import NATIVE, Cpp, cycles_per_vector, type_of
from .emit import emit, usual_children, varying_nodes
from .lower import lower
from .pieces import in_pieces
from .stages import INDEX, Place, Stage

_COPIES = ((48, 4), (120, 2))
"""Up to so many primitives, so many vectors are computed side by side. One alone would leave the
processor waiting for each result."""
_NOT_KEPT = "not_kept"
_NAME = re.compile(r"\b[tx]\d+\b")


class _Copy(NamedTuple):
    """One of the vectors that are computed side by side."""

    suffix: str
    own: frozenset[str]

    def name(self, text: str) -> str:
        return _NAME.sub(lambda found: found[0] + self.suffix * (found[0] in self.own), text)


def _interleaved(lines: Sequence[str], copies: Sequence[_Copy]) -> list[str]:
    """Each statement for every copy in turn. A block stays whole."""
    statements: list[list[str]] = []
    for line in lines:
        if line.startswith((" ", "}")):
            statements[-1].append(line)
        else:
            statements.append([line])
    return [copy.name(line) for statement in statements for copy in copies for line in statement]


class _Operand(NamedTuple):
    name: str
    type: str
    slot: int
    kind: str
    text: str = ""


class _Scanning(Cpp):
    def __init__(self, scans: Sequence[Node], kept: Node) -> None:
        self.kept = kept
        self.names = {scan: f"scan{i}" for i, scan in enumerate(scans)}

    def expression(self, node: Node, args: Sequence[str]) -> str:
        if node.op == "scan":
            return f"{self.names[node]}({', '.join(args)})"
        return super().expression(node, args)

    def branch(
        self, name: str, condition: str, usual: str, body: list[str], slow: str
    ) -> list[str]:
        if condition != _NOT_KEPT:
            return super().branch(name, condition, usual, body, slow)
        inside = [*body, f"{name} = {slow};"]
        return [f"auto {name} = {usual};", "if (!sweep.kept) {", *(f"  {x}" for x in inside), "}"]

    def spread(self, node: Node, name: str) -> str:
        is_flag = node.op == "eq" and node.args[0] is self.kept
        return _NOT_KEPT if is_flag else super().spread(node, name)


def widest_type(stages: Sequence[Stage]) -> int:
    """Bytes in the widest type that elements are computed in, and at least those of a position."""
    sweeps = [lower(stage.graph, NATIVE).outputs for stage in stages if stage.extent is not None]
    nodes = [x for outputs in sweeps for x in (*varying_nodes(walk(outputs)), *outputs)]
    return max([4, *(x.dtype.itemsize for x in nodes)])


class StageKernel(NamedTuple):
    name: str
    machine: Graph
    reverse: bool
    kinds: tuple[str, ...]
    """How it treats each of its tensor inputs, then each output."""
    widest: int
    """All stages of a kernel have as many lanes as a vector holds of this many bytes."""

    @staticmethod
    def of(name: str, stage: Stage, places: tuple[Place, ...], widest: int) -> StageKernel:
        def kind(k: int, is_read: bool) -> str:
            if k == INDEX:
                return "index"
            place = places[k]
            if place.fold and not is_read:
                return "total" if place.fold == "total" else place.fold.title()
            return "row" if place.extent is None else "elements"

        kinds = (*(kind(k, True) for k in stage.reads), *(kind(k, False) for k in stage.writes))
        return StageKernel(name, lower(stage.graph, NATIVE), stage.reverse, kinds, widest)

    @property
    def cost(self) -> float:
        """Rough cycles per element."""
        return cycles_per_vector(self.machine) * self.widest / 32

    def source(self) -> str:
        machine = self.machine
        *numbers, kept = [x for x in machine.inputs if x.op == "number"]
        scans = [x for x in walk(machine.outputs) if x.op == "scan"]
        size = len(walk(machine.outputs, usual_children))
        count = next((count for most, count in _COPIES if size <= most), 1)
        results, kinds = list(machine.outputs), list(self.kinds)
        for k in range(-len(results), 0) if count > 1 and not self.reverse else ():
            if kinds[k] == "elements" and (word := _in_upper_half(results[k])) is not None:
                results[k], kinds[k] = word, "upper"
        # Scans come first, so that none lands in a branch that is rarely taken.
        whole = Graph(machine.inputs, (*scans, *results), ())
        body = emit(whole, _Scanning(scans, kept))
        body = body if scans else in_pieces(body)
        tensors = [x for x in machine.inputs if x.op == "input"]
        named = [(f"x{x.attr}", x, "") for x in tensors]
        named += [(f"y{k}", y, body.results[len(scans) + k][0]) for k, y in enumerate(results)]
        operands = [
            _Operand(name, type_of(x.dtype), slot, kind, text)
            for slot, ((name, x, text), kind) in enumerate(zip(named, kinds, strict=True))
        ]
        reads, outputs = operands[: len(tensors)], operands[len(tensors) :]
        walkers = [x for x in operands if x.kind not in ("index", "row", "Sum", "Max")]
        own = {x.name for x in reads if x.kind != "row"}
        own |= {name for line in body.varying for name in re.findall(r"auto (t\d+) =", line)}
        return templating.render(
            "rows_stage.cpp.j2",
            title=self.name,
            widest=self.widest,
            numbers=[(f"x{x.attr}", type_of(x.dtype), x.dtype.is_complex) for x in numbers],
            kept=f"x{kept.attr}",
            index=next((x.name for x in reads if x.kind == "index"), None),
            of_rows=[x for x in reads if x.kind == "row"],
            elements=[x for x in reads if x in walkers],
            outputs=outputs,
            walkers=walkers,
            copies=[_Copy(f"_{u}" * bool(u), frozenset(own)) for u in range(count)],
            interleaved=functools.partial(_interleaved, body.varying),
            scans=[{"name": f"scan{i}", "parameters": _scan(x)} for i, x in enumerate(scans)],
            reverse=self.reverse,
            body=body,
        )


def _in_upper_half(y: Node) -> Node | None:
    """The uint32 whose upper half y is, as a bfloat16 is after its rounding."""
    if y.op == "convert" and y.dtype is torch.uint16:
        (x,) = y.args
        if x.op == "shr" and x.dtype is torch.uint32 and x.args[1].value == 16:
            return x.args[0]
    return None


def _scan(x: Node) -> str:
    flags = (x.attr[1], x.args[0].value == 1)
    types = map(type_of, (x.dtype, total_dtype(x.dtype)))
    return ", ".join([*types, "N", *(str(flag).lower() for flag in flags)])
