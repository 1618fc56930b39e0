"""The CPU back end's table: a machine graph as C++ on the vector types of `simd.h`."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import torch

from ..spec.dtypes import name_of
from ..spec.graph import Graph, Node, walk
from . import externs, templating
from .emit import emit, float_bits, float_literal, parts, usual_children, varying_nodes
from .lower import lower
from .pairs import paired
from .pieces import in_pieces

NATIVE = frozenset({torch.float16})

GRANULE_BYTES = 64
"""A kernel takes whole granules of its widest type. No instruction set has a wider vector."""

_INFIX = {"add": "+", "sub": "-", "mul": "*", "div": "/", "and": "&", "or": "|", "xor": "^"}
_INFIX |= {"lt": "<", "le": "<=", "eq": "==", "ne": "!=", "shl": "<<", "shr": ">>"}
_ON_MASKS = {"and": "both", "or": "either", "xor": "differ"}
_CALLS = {"where": "select", "rarely": "select", "widen": "from_half", "narrow": "to_half"}

# Rough cycles per vector, where that is not about one. They decide when threads pay.
_COSTS = {"div": 5, "sqrt": 6, "quotient": 20, "gcd": 200, "extern": 60, "bitcast": 0, "input": 2}
_LIGHT = 0.4  # cycles per byte, under which the loop's own instructions count


def type_of(dtype: torch.dtype) -> str:
    dtype = dtype.to_real()
    letter = "f" if dtype.is_floating_point else "i" if dtype.is_signed else "u"
    return f"{letter}{8 * dtype.itemsize}"


class Cpp:
    def constant(self, node: Node, uniform: bool) -> str:
        lanes, value = "1" if uniform else "N", node.value
        if node.dtype is torch.bool:
            return f"splat<{lanes}>(i8({-value}))"
        if not node.dtype.is_floating_point:
            text = (
                str(value)
                if abs(value) < 2**16
                else f"{value % 2 ** (8 * node.dtype.itemsize):#x}u"
            )
            return f"splat<{lanes}>({type_of(node.dtype)}({text}))"
        if math.isfinite(value):
            return (
                f"splat<{lanes}>({float_literal(node)}{'f' if node.dtype is torch.float32 else ''})"
            )
        bits = f"i{8 * node.dtype.itemsize}({float_bits(node):#x})"
        return f"bitcast<{type_of(node.dtype)}>(splat<{lanes}>({bits}))"

    def expression(self, node: Node, args: Sequence[str]) -> str:
        op = node.op
        if op in ("extern", "real", "imag"):
            return externs.expression(node, args)
        if op in ("neg", "not"):
            return f"({'-' if op == 'neg' else '~'}{args[0]})"
        if op in _ON_MASKS and node.dtype is torch.bool:
            return f"{_ON_MASKS[op]}({args[0]}, {args[1]})"
        if op in _INFIX:
            return f"({args[0]} {_INFIX[op]} {args[1]})"
        if op in ("convert", "bitcast"):
            return f"{op}<{type_of(node.dtype)}>({args[0]})"
        return f"{_CALLS.get(op, op)}({', '.join(args)})"

    def spread(self, node: Node, name: str) -> str:
        return f"splat<N>(i8({name}[0]))" if node.dtype is torch.bool else f"splat<N>({name}[0])"

    def assign(self, name: str, text: str) -> str:
        return f"const auto {name} = {text[1:-1] if text.startswith('(') else text};"

    def branch(
        self, name: str, condition: str, usual: str, body: list[str], slow: str
    ) -> list[str]:
        inside = [*body, f"{name} = select({condition}, {slow}, {name});"]
        opening = [f"auto {name} = {usual};", f"if (any({condition})) [[unlikely]] {{"]
        return [*opening, *("  " + line for line in inside), "}"]


def cycles_per_vector(machine: Graph) -> float:
    varying = varying_nodes(walk(machine.outputs))
    hot = [n for n in walk(machine.outputs, usual_children) if n in varying]
    stores = sum(len(parts(output)) for output in machine.outputs)
    return sum(_COSTS.get(n.op, 1) for n in hot) / 2 + stores


class CpuKernel(NamedTuple):
    """One graph as a loop over contiguous rows. The drivers bring every layout to that form."""

    name: str
    graph: Graph
    machine: Graph
    widest: int
    """Bytes in the widest real type that the loop computes with."""
    cost: float
    """Rough cycles per element."""
    per_lane: int
    """Elements of a tensor in each of the machine graph's."""
    gapped: tuple[int, ...] = ()
    """The tensors among the inputs of which it reads every second element."""
    counting: int | None = None
    """An int32 tensor of positions, of which it reads one vector and then counts on. Such a kernel
    is a batch's, and never streams."""

    @staticmethod
    @functools.lru_cache(maxsize=1024)
    def of(name: str, graph: Graph, counting: int | None = None) -> CpuKernel:
        pairs = paired(graph, NATIVE, counting)
        machine, per_lane = pairs or lower(graph, NATIVE), 2 if pairs else 1
        varying = varying_nodes(walk(machine.outputs))
        stored = [part for output in machine.outputs for part in parts(output)]
        widest = max(n.dtype.to_real().itemsize for n in (*varying, *stored))
        cycles = cycles_per_vector(machine)
        cost = cycles * widest / 32 / per_lane
        return CpuKernel(name, graph, machine, widest, cost, per_lane, (), counting)

    @property
    def granule(self) -> int:
        return GRANULE_BYTES // self.widest * self.per_lane

    def source(self) -> str:
        machine = self.machine
        numbers = [x for x in machine.inputs if x.op == "number"]
        described = [name_of(x.dtype) + " number" * (x.op == "number") for x in self.graph.inputs]
        results = ", ".join(map(name_of, self.graph.dtypes))
        operands = [*(x.dtype for x in machine.inputs if x.op == "input"), *machine.dtypes]
        # When all operands are complex and of one size, their lanes may come in any order.
        alike = len(set(operands)) == 1 and operands[0].itemsize == 2 * self.widest
        return externs.declarations(machine) + templating.render(
            "kernel.cpp.j2",
            title=f"{self.name}({', '.join(described)}) -> {results}",
            widest=self.widest,
            granule=self.granule // self.per_lane,
            paired=self.per_lane == 2,
            unroll=4 if self.cost * self.per_lane < _LIGHT * self.widest else 1,
            sizes=[d.itemsize * (1 + (k in self.gapped)) for k, d in enumerate(operands)],
            gapped=self.gapped,
            counting=self.counting,
            span="16" if alike else "kVectorBytes",
            numbers=[(f"x{x.attr}", type_of(x.dtype), x.dtype.is_complex) for x in numbers],
            tensors=[
                (f"x{x.attr}", type_of(x.dtype), x.dtype.is_complex)
                for x in machine.inputs
                if x.op == "input"
            ],
            body=in_pieces(emit(machine, Cpp())),
        )


def named(source: str, entry: str) -> str:
    """A kernel's or a driver's source, whose function is called `entry`. Many can share a file."""
    return f"#undef OPFORGE_ENTRY\n#define OPFORGE_ENTRY {entry}\n{source}"
