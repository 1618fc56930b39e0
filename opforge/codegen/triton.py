"""Triton kernels as text: an element function inside one of three loops."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch

from ..spec.dtypes import name_of
from ..spec.graph import Graph, walk
from ..spec.totals import finishing, total_dtype, unrounded
from . import templating
from .emit import varying_nodes
from .lower import stored_as
from .triton_dialect import cost, function, machine_graph, part_names, type_of
from .triton_numbers import hoisted

Step = int | None
"""What a kernel knows of a stride: that it is 0, that it is 1, or with None nothing."""


@dataclass(frozen=True)
class Flat:
    """One run of elements. With sums, all of it is added up."""

    still: frozenset[int] = frozenset()
    """The operands that are one element for the whole run."""


@dataclass(frozen=True)
class Blocked:
    """Blocks of rows and columns, under any number of outer dimensions."""

    steps: tuple[tuple[Step, Step], ...]
    """For each operand, along the columns and along the rows."""
    reduced: tuple[bool, ...]
    """For each dimension."""
    wide: bool
    """Whether indices need 64 bits."""


@dataclass(frozen=True)
class Gathered:
    """Each position of the target adds up the elements of a view that fall on it."""

    rank: int
    repeats: int
    """How many of the view's first dimensions have stride 0."""
    wide: bool


class Pointer(NamedTuple):
    """A tensor as the templates see it."""

    k: int
    name: str
    dtype: torch.dtype

    @property
    def parts(self) -> str:
        return ", ".join(part_names(self.name, self.dtype))

    def _arguments(self, offset: Sequence[str], mask: str) -> tuple[str, str]:
        pointer = f"p{self.k}"
        if self.dtype is not torch.complex128:
            return " + ".join([pointer, *offset]), mask and f", {mask}"
        return f"pairs({pointer}, {' + '.join(offset)})", mask and f", tl.expand_dims({mask}, -1)"

    def load(self, offset: Sequence[str], mask: str = "", spread: str = "") -> str:
        """A statement. With `spread`, the values are broadcast to that shape."""
        text = "tl.load({}{})".format(*self._arguments(offset, mask))
        if spread and self.dtype is torch.complex128:
            spread += ", 2"
        if spread:
            text = f"tl.broadcast_to({text}, [{spread}])"
        split = {torch.complex64: "unpack", torch.complex128: "tl.split"}.get(self.dtype)
        return f"{self.parts} = {split}({text})" if split else f"{self.parts} = {text}"

    def store(self, offset: Sequence[str], shape: str, mask: str = "") -> str:
        value = self.parts
        if self.dtype is torch.complex64:
            value = f"pack({value})"
        elif self.dtype is torch.complex128:
            value = f"tl.join(tl.broadcast_to({self.name}_re, [{shape}]), {self.name}_im)"
        address, mask = self._arguments(offset, mask)
        return f"tl.store({address}, {value}{mask})"


def held_as(dtype: torch.dtype) -> torch.dtype:
    """What a pointer to elements of `dtype` points to. A complex64 moves as one integer."""
    return torch.int64 if dtype is torch.complex64 else stored_as(dtype).to_real()


def identifier(name: str) -> str:
    """A name that Python, PTX and a profiler all take."""
    return re.sub(r"[^A-Za-z0-9_]", "_", name)[:80]


@dataclass(frozen=True)
class TritonKernel:
    """Its parameters are the pointers, the numbers, `fixed`, then the constants.

    The last `sums` outputs are added up. Under the constant SPLIT, several programs share each
    sum, and store their totals unrounded for another kernel to add.
    """

    name: str
    graph: Graph
    sums: int = 0
    form: Flat | Blocked | Gathered = Flat()

    @property
    def entry(self) -> str:
        return f"{identifier(self.name)}_kernel".lstrip("0123456789")

    @property
    def terms(self) -> Graph:
        return unrounded(self.graph, self.sums)

    @property
    def dtypes(self) -> list[torch.dtype]:
        """Of the tensors: inputs, then outputs."""
        return [*(x.dtype for x in self.graph.inputs if x.op == "input"), *self.graph.dtypes]

    @property
    def numbers(self) -> dict[str, torch.dtype]:
        """The parameters that Python numbers fill. A complex one fills two."""
        return {
            part: x.dtype.to_real()
            for x in self.graph.inputs
            if x.op == "number"
            for part in part_names(f"x{x.attr}", x.dtype)
        }

    @property
    def fixed(self) -> list[str]:
        """The parameters that follow from the layout: sizes `n`, block counts `c`, strides `s`."""
        form, names = self.form, ["n"]
        if isinstance(form, Gathered):
            names += ["first", "last", *(f"{x}{d}" for d in range(form.rank) for x in "ncsv")]
        elif isinstance(form, Blocked):
            dims = range(len(form.reduced))
            names = ["n0", "n1", *(f"c{d}" for d in dims)]
            for k, steps in enumerate(form.steps):
                names += [f"s{k}_{d}" for d in dims if d > 1 or steps[d] is None]
        if self.sums and not isinstance(form, Flat):
            names += ["steps", "splits", "totals"]
        return names + ["divisor"] * bool(self.sums)

    @property
    def constants(self) -> list[str]:
        block = ["BLOCK"] if isinstance(self.form, Flat) else ["ROWS", "COLS"]
        return block + ["SPLIT"] * bool(self.sums)

    @property
    def title(self) -> str:
        inputs = [name_of(x.dtype) + " number" * (x.op == "number") for x in self.graph.inputs]
        outputs = ", ".join(map(name_of, self.graph.dtypes))
        return f"{identifier(self.name)}({', '.join(inputs)}) -> {outputs}"

    def functions(self, prefix: str = "", typed: bool = False) -> str:
        """The kernel and its element functions, whose names start with `prefix`.

        `typed` annotates the parameters, for a launch through Triton's own argument binding.
        """
        graph, terms = self.graph, self.terms
        read = [x for x in graph.inputs if x.op == "input"]
        inputs = [Pointer(k, f"x{x.attr}", x.dtype) for k, x in enumerate(read)]
        outputs = [Pointer(len(read) + j, f"y{j}", dtype) for j, dtype in enumerate(graph.dtypes)]
        whole = len(outputs) - self.sums
        texts, sums = [function(f"{prefix}element", terms)], []
        for j in range(whole, len(outputs)):
            term, stored = terms.dtypes[j], outputs[j]
            total = stored._replace(name=f"total{j}", dtype=total_dtype(term))
            parts = list(zip(*(part_names(x.name, term) for x in (total, stored)), strict=True))
            sums.append((stored, total, type_of(total.dtype), parts, f"{prefix}finish{j}"))
            texts.append(function(f"{prefix}finish{j}", finishing(term, stored.dtype)))
        types = {"n": torch.int64, **self.numbers} if typed else {}
        named = [*(f"p{x.k}" for x in (*inputs, *outputs)), *self.numbers, *self.fixed]
        parameters = [f"{n}: {type_of(types[n])}" if n in types else n for n in named]
        taken = [part for x in graph.inputs for part in part_names(f"x{x.attr}", x.dtype)]
        results = ", ".join(x.parts for x in outputs)
        loop = templating.render(
            f"triton_{type(self.form).__name__.lower()}.py.j2",
            entry=self.entry,
            parameters=", ".join([*parameters, *(f"{c}: tl.constexpr" for c in self.constants)]),
            types={name: type_of(dtype) for name, dtype in types.items()},
            form=self.form,
            inputs=inputs,
            outputs=outputs[:whole],
            sums=sums,
            evaluate=f"{results} = {prefix}element({', '.join(taken)})",
            place=self._place,
        )
        return "\n\n".join([*texts, loop])

    def _place(self, operand: Pointer) -> tuple[list[str], str]:
        """In a blocked loop: the terms of an operand's offset, and its mask."""
        assert isinstance(self.form, Blocked)
        k, summed = operand.k, operand.k >= len(self.dtypes) - self.sums
        dims = [d for d, reduced in enumerate(self.form.reduced) if not (reduced and summed)]
        offset, masks = [f"i{d} * s{k}_{d}" for d in reversed(dims) if d > 1], []
        for d, index in ((1, "rows"), (0, "cols")):
            step = self.form.steps[k][d]
            if step != 0:
                offset.append(index if step else f"{index} * s{k}_{d}")
                masks.append(f"({index} < n{d})")
        if k < len(self.dtypes) - self.sums and self.form.steps[k][0] != 0 == self.form.steps[k][1]:
            # Each thread reads a repeated row from the cache. Loaded once, it would have to be
            # handed round through shared memory, behind a barrier.
            offset.append("tl.full([ROWS, 1], 0, tl.int32)")
        if not masks:
            offset.append("tl.full([1, 1], 0, tl.int32)")
        return offset, " & ".join(masks) if len(masks) != 1 else masks[0][1:-1]


@functools.lru_cache(maxsize=1024)
def weight(graph: Graph) -> int:
    """Rough instructions per element, with every branch taken."""
    return cost(list(varying_nodes(walk(machine_graph(graph).outputs))))


def with_helpers(functions: str) -> str:
    """Jit functions, after the imports and the small functions that they call."""
    called = set(re.findall(r"(?<![\w.])(\w+)\(", functions))
    return templating.render("triton_helpers.py.j2", called=called) + functions


@functools.lru_cache(maxsize=1024)
def source(kernel: TritonKernel) -> str:
    return f"# {kernel.title}\n{with_helpers(kernel.functions())}"


def flat_source(name: str, graph: Graph, sums: int = 0) -> str:
    """What the runtime builds for contiguous tensors; with `sums`, for a sum over everything."""
    return source(TritonKernel(name, hoisted(graph.pruned()[0]).kernel, sums))
