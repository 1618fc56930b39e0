"""The Triton back end's table: a machine graph as a function on blocks of elements."""

from __future__ import annotations

import functools
import heapq
import math
from collections.abc import Sequence

import numpy as np
import torch

from ..spec import prims as p
from ..spec.dtypes import name_of
from ..spec.errors import CpuOnlyError
from ..spec.graph import Graph, Node, node, rebuild, rewrite, walk
from .emit import emit, float_bits, float_literal, varying_nodes
from .lower import lower

NATIVE = frozenset({torch.float16, torch.bfloat16})

_INFIX = {"add": "+", "sub": "-", "mul": "*", "div": "/", "quotient": "//"}
_INFIX |= {"and": "&", "or": "|", "xor": "^", "shl": "<<", "shr": ">>"}
_COMPARISONS = {"lt": "<", "le": "<=", "eq": "==", "ne": "!="}
_CALLS = {"where": "tl.where", "rarely": "tl.where", "fma": "tl.fma", "floor": "tl.floor"}
_CALLS |= {"sqrt": "tl.sqrt", "fmod": "exact_fmod", "gcd": "common_divisor"}
_CALLS |= {"lesser": "at_most", "greater": "at_least"}
# In float32, Triton's `/` and `tl.sqrt` are approximate.
_ROUNDED = {"div": "tl.div_rn", "sqrt": "tl.sqrt_rn"}

# Rough instructions per element, where that is not about one.
_COSTS = {"div": 8, "sqrt": 8, "quotient": 20, "fmod": 60, "gcd": 100, "bitcast": 0, "input": 0}
_WORTH_A_BRANCH = 24  # asking a whole block whether it needs a branch costs about as much


def type_of(dtype: torch.dtype) -> str:
    return "tl.int1" if dtype is torch.bool else f"tl.{name_of(dtype.to_real())}"


def _cost(current: Node) -> int:
    if current.op == "div" and current.attr:
        return 3 if current.args[0].value == 1 else 6
    return _COSTS.get(current.op, 1)


def cost(nodes: Sequence[Node]) -> int:
    """Rough instructions per element. A 64-bit value takes two registers, and counts twice."""
    return sum(_cost(n) * (1 + (n.dtype.itemsize > 4)) for n in nodes if n.args)


def _sign(x: Node) -> int:
    return -1 << 8 * x.dtype.itemsize - 1


def _on_magnitude(op: str, x: Node) -> Node:
    size = p.bitcast(p.bits(x) & ~_sign(x), x.dtype)
    if op == "trunc":
        rounded = p.floor(size)
    else:  # from `whole` on, a float has no fraction, so adding it does the rounding
        whole = 1 / torch.finfo(x.dtype).eps
        rounded = p.where(size < whole, size + whole - whole, size)
    return p.bitcast(p.bits(rounded) | p.bits(x) & _sign(x), x.dtype)


def _is_bound(op: str, first: Node) -> bool:
    """Whether IEEE's minimum or maximum with this operand gives what `op` does."""
    if first.op != "const" or first.dtype is not torch.float32 or math.isnan(first.value):
        return False
    return first.value != 0 or bool(float_bits(first)) == (op == "greater")


def expand(current: Node, args: list[Node]) -> Node:
    """The primitives that Triton lacks, or defines otherwise, in terms of the others."""
    op = current.op
    if op == "extern":
        raise CpuOnlyError(
            f"the formula calls the C function '{current.attr}', which has no Triton twin; "
            "run the op on CPU tensors, or write that function with opforge's own ops"
        )
    if op in ("lesser", "greater") and not _is_bound(op, args[0]):
        a, b = args
        return p.where(a < b if op == "lesser" else a > b, a, b)
    if op == "div" and current.attr and args[0].value == 2 and current.dtype is torch.float32:
        return p.moderate_division(1.0, args[1]) * 2.0
    if op in ("trunc", "rint"):
        return _on_magnitude(op, args[0])
    if op == "not" and current.dtype is not torch.bool:
        return args[0] ^ -1
    return rebuild(current, args)


def _skipped(branch: Node, order: Sequence[Node], place: dict[Node, int]) -> list[Node]:
    """The nodes in `place` that only the slow arm needs. It looks no further back than they lie."""
    condition, slow, usual = branch.args
    anyway, seen = {condition, usual}, {x for x in branch.args if x in place}
    waiting, latest_first = {slow} & seen - anyway, sorted(-place[x] for x in seen)
    skipped = []
    while waiting:
        current = order[-heapq.heappop(latest_first)]
        children = {x for x in current.args if x in place}
        if current in anyway:
            anyway |= children
            waiting -= children
        else:
            skipped.append(current)
            waiting = (waiting | (children - anyway)) - {current}
        for child in children - seen:
            heapq.heappush(latest_first, -place[child])
        seen |= children
    return skipped


def _with_fewer_branches(outputs: Sequence[Node]) -> list[Node]:
    order = walk(outputs)
    varying = varying_nodes(order)
    place = {n: i for i, n in enumerate(order) if n in varying and n.args}

    def rule(current: Node, args: list[Node]) -> Node:
        if current.op != "rarely" or current not in varying:
            return rebuild(current, args)
        condition, _, usual = current.args
        if (
            cost(_skipped(current, order, place)) < _WORTH_A_BRANCH
            or not {condition, usual} & varying
        ):
            return node("where", current.dtype, *args)
        if usual not in varying:  # both arms of an `if` must leave a value of one shape
            args[2] = node("where", current.dtype, args[0], args[2], args[2])
        return rebuild(current, args)

    return rewrite(outputs, rule)


@functools.lru_cache(maxsize=1024)
def machine_graph(graph: Graph) -> Graph:
    machine = lower(graph, NATIVE)
    outputs = _with_fewer_branches(rewrite(machine.outputs, expand))
    return Graph(machine.inputs, tuple(outputs), machine.dtypes)


def _literal(constant: Node) -> str | None:
    """A constant as a Python number, if one can stand for it in every Triton version."""
    value = constant.value
    if constant.dtype is torch.bool:
        return None
    if not constant.dtype.is_floating_point:
        return str(value) if abs(value) < 2**16 else f"{value:#x}"
    if math.isnan(value) or (value == 0 and float_bits(constant)):
        return None
    if math.isinf(value):
        return f'float("{value}")'
    if constant.dtype is torch.float64:
        return repr(value)
    # Triton reads a literal as a double, and takes it for float64 outside the normal range.
    if value and not abs(value) >= 2.0**-126:
        return None
    short = float_literal(constant)
    safe = 2.0**-125 < abs(value) < 2.0**127 and np.float32(float(short)) == value
    return short if safe else repr(value)


def _bare(text: str) -> str:
    """An expression without the brackets around the whole of it."""
    depth = 0
    for character in text[:-1]:
        depth += (character == "(") - (character == ")")
        if not depth:
            return text
    return text[1:-1] if text.startswith("(") else text


class Triton:
    def constant(self, node: Node, uniform: bool) -> str:
        if not node.dtype.is_floating_point or _literal(node):
            return f"tl.full((), {_literal(node) or int(node.value)}, {type_of(node.dtype)})"
        width = 8 * node.dtype.itemsize
        return f"as_float{width}(tl.full((), {float_bits(node):#x}, tl.int{width}))"

    def operands(self, node: Node, args: Sequence[str]) -> list[str]:
        """`args`, with plain numbers wherever Triton gives them the right type by itself."""
        first = node.op in ("where", "rarely")
        if all(x.op == "const" for x in node.args[first:]):
            return list(args)
        adapts = first or (node.op in _INFIX and node.op != "quotient")
        return [
            (_literal(x) or text)
            if x.op == "const" and (adapts or x.dtype in (torch.float32, torch.int32))
            else text
            for x, text in zip(node.args, args, strict=True)
        ]

    def expression(self, node: Node, args: Sequence[str]) -> str:
        op, dtype = node.op, node.dtype
        args = self.operands(node, args)
        listed = ", ".join(map(_bare, args))
        if op == "div" and node.attr and dtype is torch.float32:
            if node.args[0].value == 1:
                return f"moderate_reciprocal({_bare(args[1])})"
            return f"moderate_division({listed})"
        if op in _ROUNDED and dtype is torch.float32:
            return f"{_ROUNDED[op]}({listed})"
        if op == "neg" and dtype.is_floating_point:
            return f"negate{8 * dtype.itemsize}({listed})"
        if op in ("neg", "not"):
            return f"({'-' if op == 'neg' else '~'}{args[0]})"
        if op in _INFIX or op in _COMPARISONS:
            return f"({args[0]} {_INFIX.get(op) or _COMPARISONS[op]} {args[1]})"
        if op == "bitcast" and (dtype.is_floating_point or node.args[0].dtype.is_floating_point):
            return f"as_{name_of(dtype)}({listed})"
        if op in ("convert", "bitcast"):
            return f"{args[0]}.to({type_of(dtype)})"
        if op == "widen" and node.attr is torch.bfloat16:
            return f"from_bfloat16({listed})"
        if op == "widen":
            return f"as_float16({listed}).to(tl.float32)"
        if op == "narrow":
            return f"as_uint16({args[0]}.to({type_of(node.attr)}))"
        return f"{_CALLS[op]}({listed})"

    def spread(self, node: Node, name: str) -> None:
        return None

    def assign(self, name: str, text: str) -> str:
        return f"{name} = {_bare(text)}"

    def branch(
        self, name: str, condition: str, usual: str, body: list[str], slow: str
    ) -> list[str]:
        inside = [*body, f"{name} = tl.where({condition}, {_bare(slow)}, {name})"]
        opening = [self.assign(name, usual), f"if anywhere({condition}):"]
        return [*opening, *("    " + line for line in inside)]


def part_names(name: str, dtype: torch.dtype) -> list[str]:
    return [f"{name}_re", f"{name}_im"] if dtype.is_complex else [name]


@functools.lru_cache(maxsize=1024)
def function(name: str, graph: Graph) -> str:
    """A jit function from the parts of each input to the parts of each output.

    Tensor inputs must all have the block's shape. A result that depends on none is a scalar.
    """
    machine = machine_graph(graph)
    body = emit(machine, Triton())
    taken = [part for x in machine.inputs for part in part_names(f"x{x.attr}", x.dtype)]
    results = ", ".join(_bare(text) for result in body.results for text in result)
    lines = [*body.uniform, *body.varying, f"return {results}"]
    return f"@triton.jit\ndef {name}({', '.join(taken)}):\n" + "".join(f"    {s}\n" for s in lines)
