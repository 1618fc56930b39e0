"""A stage that visits elements, as C++ on `rows.h`."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import NamedTuple

from ..spec.graph import Graph, Node, walk
from ..spec.totals import total_dtype
from . import templating
from .cpu import NATIVE, Cpp, cycles_per_vector, type_of
from .emit import emit, varying_nodes
from .lower import lower
from .pieces import in_pieces
from .stages import INDEX, Place, Stage

_LIGHT = 12  # cycles per vector, under which the loop's own instructions count


class _Operand(NamedTuple):
    name: str
    type: str
    slot: int
    kind: str
    text: str = ""


class _Scanning(Cpp):
    def __init__(self, scans: Sequence[Node]) -> None:
        self.names = {scan: f"scan{i}" for i, scan in enumerate(scans)}

    def expression(self, node: Node, args: Sequence[str]) -> str:
        if node.op == "scan":
            return f"{self.names[node]}({', '.join(args)})"
        return super().expression(node, args)


class StageKernel(NamedTuple):
    name: str
    machine: Graph
    reverse: bool
    kinds: tuple[str, ...]
    """How it treats each of its tensor inputs, then each output."""

    @staticmethod
    @functools.lru_cache(maxsize=1024)
    def of(name: str, stage: Stage, places: tuple[Place, ...], operands: int) -> StageKernel:
        def kind(k: int, is_read: bool) -> str:
            if k == INDEX:
                return "index"
            place = places[k]
            if place.fold and not is_read:
                return "total" if place.fold == "total" else place.fold.title()
            if place.extent is None:
                return "row"
            return "optional" if place.optional else "operand" if k < operands else "held"

        kinds = (*(kind(k, True) for k in stage.reads), *(kind(k, False) for k in stage.writes))
        return StageKernel(name, lower(stage.graph, NATIVE), stage.reverse, kinds)

    @property
    def widest(self) -> int:
        """Bytes in the widest type that it computes with, and at least those of a position."""
        varying = varying_nodes(walk(self.machine.outputs))
        return max(4, *(x.dtype.itemsize for x in (*varying, *self.machine.outputs)))

    @property
    def cost(self) -> float:
        """Rough cycles per element."""
        return cycles_per_vector(self.machine) * self.widest / 32

    def source(self) -> str:
        machine = self.machine
        scans = [x for x in walk(machine.outputs) if x.op == "scan"]
        # Scans come first, so that none lands in a branch that is rarely taken.
        whole = Graph(machine.inputs, (*scans, *machine.outputs), ())
        body = emit(whole, _Scanning(scans))
        body = body if scans else in_pieces(body)
        *numbers, kept = [x for x in machine.inputs if x.op == "number"]
        tensors = [x for x in machine.inputs if x.op == "input"]
        named = [(f"x{x.attr}", x, "") for x in tensors]
        named += [
            (f"y{k}", y, body.results[len(scans) + k][0]) for k, y in enumerate(machine.outputs)
        ]
        operands = [
            _Operand(name, type_of(x.dtype), slot, kind, text)
            for slot, ((name, x, text), kind) in enumerate(zip(named, self.kinds, strict=True))
        ]
        reads, outputs = operands[: len(tensors)], operands[len(tensors) :]
        walkers = [x for x in operands if x.kind not in ("index", "row", "Sum", "Max")]
        adds_floats = any(y.kind == "Sum" and y.type[0] == "f" for y in outputs)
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
            walkers=", ".join(f"{x.name}_row" for x in walkers),
            scans=[{"name": f"scan{i}", "parameters": _scan(x)} for i, x in enumerate(scans)],
            reverse=self.reverse,
            adds_floats=adds_floats,
            unrolled=adds_floats and cycles_per_vector(machine) < _LIGHT,
            body=body,
        )


def _scan(x: Node) -> str:
    flags = (x.attr[1], x.args[0].value == 1)
    types = map(type_of, (x.dtype, total_dtype(x.dtype)))
    return ", ".join([*types, "N", *(str(flag).lower() for flag in flags)])
