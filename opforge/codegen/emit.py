"""Writing a machine graph as statements, in whichever language a `Dialect` gives."""

from __future__ import annotations

import itertools
from collections import ChainMap, Counter
from collections.abc import Mapping, MutableMapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
import torch

from ..spec import prims
from ..spec.graph import Graph, Node, walk

_LONGEST_INLINE = 48


class Dialect(Protocol):
    def constant(self, node: Node, uniform: bool) -> str: ...

    def expression(self, node: Node, args: Sequence[str]) -> str: ...

    def spread(self, node: Node, name: str) -> str | None:
        """A uniform value as one per element; None where the language does that by itself."""

    def assign(self, name: str, text: str) -> str: ...

    def branch(
        self, name: str, condition: str, usual: str, body: list[str], slow: str
    ) -> list[str]:
        """Statements that set `name` to `usual`, and run `body` only if some element needs it."""


class Body(NamedTuple):
    uniform: list[str]
    """Statements that depend on no tensor. They run once, before the loop."""
    varying: list[str]
    results: list[tuple[str, ...]]
    """For each output, its expression, or its real and imaginary ones."""


def parts(output: Node) -> tuple[Node, ...]:
    return output.args if output.op == "pair" else (output,)


def varying_nodes(order: Sequence[Node]) -> set[Node]:
    """The nodes whose value depends on a tensor."""
    varying: set[Node] = set()
    for current in order:
        if current.op == "input" or any(child in varying for child in current.args):
            varying.add(current)
    return varying


def usual_children(current: Node) -> Sequence[Node]:
    """A node's arguments, less the branch that is rarely taken."""
    return current.args[::2] if current.op == "rarely" else current.args


class _Writer:
    def __init__(self, roots: Sequence[Node], dialect: Dialect) -> None:
        self.dialect = dialect
        self.order = walk(roots)
        self.varying = varying_nodes(self.order)
        self.uses = Counter([*(child for n in self.order for child in n.args), *roots])
        self.names = (f"t{i}" for i in itertools.count())

    def named(self, text: str, lines: list[str]) -> str:
        if text.isidentifier():
            return text
        name = next(self.names)
        lines.append(self.dialect.assign(name, text))
        return name

    def write(self, current: Node, texts: MutableMapping[Node, str], lines: list[str]) -> None:
        text = self.dialect.expression(current, [texts[child] for child in current.args])
        inline = self.uses[current] == 1 and len(text) <= _LONGEST_INLINE
        texts[current] = text if inline else self.named(text, lines)

    def write_uniform(
        self, given: Mapping[Node, str], roots: Sequence[Node]
    ) -> tuple[list[str], dict[Node, str]]:
        """The statements before the loop, and what the loop calls each value that it takes."""
        lines: list[str] = []
        texts = dict(given)
        for current in self.order:
            if current.op == "const":
                texts[current] = self.dialect.constant(current, uniform=True)
            elif current not in self.varying and current not in texts:
                self.write(current, texts, lines)
        taken = [*(child for n in self.order if n in self.varying for child in n.args), *roots]
        for current in dict.fromkeys(taken):
            if current.op == "const":
                texts[current] = self.dialect.constant(current, uniform=False)
            elif current not in self.varying and not current.dtype.is_complex:
                spread = self.dialect.spread(current, texts[current])
                texts[current] = self.named(spread or texts[current], lines)
        return lines, texts

    def write_varying(self, roots: Sequence[Node], texts: dict[Node, str]) -> list[str]:
        lines: list[str] = []
        for current in walk(roots, lambda n: () if n in texts else usual_children(n)):
            if current in texts:
                continue
            if current.op != "rarely":
                self.write(current, texts, lines)
                continue
            condition, slow, usual = current.args
            texts[condition] = self.named(texts[condition], lines)
            inner: ChainMap[Node, str] = ChainMap({}, texts)
            body: list[str] = []
            for needed in walk([slow], lambda n: () if n in texts else n.args):
                if needed not in inner:
                    self.write(needed, inner, body)
            texts[current] = next(self.names)
            lines += self.dialect.branch(
                texts[current], texts[condition], texts[usual], body, inner[slow]
            )
        return lines


def emit(graph: Graph, dialect: Dialect) -> Body:
    """The statements of a kernel, whose template loads the inputs under `input_names`."""
    roots = [part for output in graph.outputs for part in parts(output)]
    writer = _Writer(roots, dialect)
    uniform, texts = writer.write_uniform(input_names(graph), roots)
    varying = writer.write_varying(roots, texts)
    return Body(uniform, varying, [tuple(texts[x] for x in parts(out)) for out in graph.outputs])


def input_names(graph: Graph) -> dict[Node, str]:
    """`x0` for input 0, and `x0_re` and `x0_im` for its parts if it is complex."""
    names = {source: f"x{source.attr}" for source in graph.inputs}
    for source in graph.inputs:
        if source.dtype.is_complex:
            names[prims.real(source)] = f"x{source.attr}_re"
            names[prims.imag(source)] = f"x{source.attr}_im"
    return names


def float_literal(constant: Node) -> str:
    """The shortest decimal that gives a finite float constant back."""
    return (
        str(np.float32(constant.value)) if constant.dtype is torch.float32 else repr(constant.value)
    )


def float_bits(constant: Node) -> int:
    """A float constant's bits, as a signed integer."""
    size = constant.dtype.itemsize
    return int(np.array(constant.value, f"f{size}").view(f"i{size}"))
