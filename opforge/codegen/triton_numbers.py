"""Taking the arithmetic on Python numbers out of a kernel, where every thread would repeat it."""

from __future__ import annotations

import functools
from typing import NamedTuple

import torch

from ..spec import prims as p
from ..spec.graph import Graph, Node, const, leaf, node, rebuild, rewrite, walk

# What a host can work out. Anything else stays in the kernel, with all that depends on it.
ON_HOST = frozenset({
    "number", "const", "result", "cast", "convert", "bitcast", "real", "imag", "pair",
    "add", "sub", "mul", "div", "neg", "abs", "fma", "sqrt", "floor", "trunc", "rint",
    "lesser", "greater", "copysign", "signbit", "quotient", "fmod", "gcd",
    "and", "or", "xor", "not", "shl", "shr", "lt", "le", "eq", "ne", "where", "rarely",
})  # fmt: skip


class Hoisted(NamedTuple):
    kernel: Graph
    """Its inputs are the tensors, in their order, then the outputs of `host` as numbers."""
    host: Graph
    """From the numbers that were given, in their order, to real ones of 32 or 64 bits."""


def _passed(x: Node) -> Node:
    """x in a type that every version of Triton takes as an argument."""
    if x.dtype is torch.bool:
        return p.where(x, const(1, torch.int32), 0)
    if x.dtype.itemsize < 4:
        return p.cast(x, torch.float32 if x.dtype.is_floating_point else torch.int32)
    return x


@functools.lru_cache(maxsize=1024)
def hoisted(graph: Graph) -> Hoisted:
    tensors = [x for x in graph.inputs if x.op == "input"]
    given = tuple(x for x in graph.inputs if x.op == "number")
    if not given:
        return Hoisted(graph, Graph((), (), ()))
    outputs = rewrite(
        graph.outputs,
        lambda n, args: args[0] if n.op == "result" else rebuild(n, args),
        lambda n: n.args[:1] if n.op == "result" else n.args,
    )
    uniform: set[Node] = set()
    moved = set(given)  # the uniform nodes that are more than constants
    for current in walk(outputs):
        if current.op in ON_HOST and uniform.issuperset(current.args):
            uniform.add(current)
            if moved.intersection(current.args):
                moved.add(current)
    numbers: dict[Node, Node] = {}

    def received(x: Node) -> Node:
        if x.dtype.is_complex:
            return p.pair(received(p.real(x)), received(p.imag(x)))
        if x.op == "const":
            return x
        sent = _passed(x)
        number = numbers.setdefault(
            sent, leaf(len(tensors) + len(numbers), sent.dtype, number=True)
        )
        return p.cast(number, x.dtype)

    renamed = {x: node(x.op, x.dtype, attr=k) for k, x in enumerate(tensors)}
    outputs = rewrite(
        outputs,
        lambda n, args: received(n) if n in moved else renamed.get(n, rebuild(n, args)),
        lambda n: () if n in moved else n.args,
    )
    kernel = Graph((*renamed.values(), *numbers.values()), tuple(outputs), graph.dtypes)
    return Hoisted(kernel, Graph(given, tuple(numbers), tuple(x.dtype for x in numbers)))
