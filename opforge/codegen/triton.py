"""Triton kernels as text: an element function inside one of three loops."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass

import torch

from ..spec.dtypes import name_of
from ..spec.graph import Graph, walk
from ..spec.totals import finishing, total_dtype, unrounded
from . import float_pairs, templating
from .emit import varying_nodes
from .triton_dialect import cost, function, machine_graph, part_names, type_of
from .triton_numbers import hoisted
from .triton_operands import Pointer, Sum

# Where a full block and the last one share their arithmetic, joining them costs each element some
# five instructions. Past this weight that matters less than compiling the arithmetic twice.
_WRITTEN_TWICE = 100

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
    paired: bool = False
    """Whether the sums run in pairs of float32, and in float64 only if those are not finite."""

    @property
    def entry(self) -> str:
        return f"{identifier(self.name)}_kernel".lstrip("0123456789")

    @property
    def terms(self) -> Graph:
        return unrounded(self.graph, self.sums)

    @property
    def pointers(self) -> list[int]:
        """The number in the name of each pointer parameter."""
        return list(range(len(self.dtypes)))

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
        return names + ["divisor"] * bool(self.sums) + ["by_high", "by_low"] * self.paired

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
        texts = [function(f"{prefix}element", self.terms)]
        if not self.paired:
            return "\n\n".join([*texts, *self._loop(self.entry, prefix, typed)])
        wide = f"{prefix}in_float64"
        again = f"{wide}({', '.join([*self._parameters, *self.constants])})"
        texts += self._loop(wide, prefix, typed, decorator="@triton.jit(noinline=True)")
        return "\n\n".join([*texts, *self._loop(self.entry, prefix, typed, again)])

    @property
    def _parameters(self) -> list[str]:
        return [*(f"p{k}" for k in range(len(self.dtypes))), *self.numbers, *self.fixed]

    def _loop(
        self, entry: str, prefix: str, typed: bool, again: str = "", decorator: str = "@triton.jit"
    ) -> list[str]:
        """What rounds each total, then the loop. Given `again`, its totals are float32 pairs."""
        graph, terms = self.graph, self.terms
        read = [x for x in graph.inputs if x.op == "input"]
        inputs = [Pointer(k, f"x{x.attr}", x.dtype) for k, x in enumerate(read)]
        outputs = [Pointer(len(read) + j, f"y{j}", dtype) for j, dtype in enumerate(graph.dtypes)]
        whole = len(outputs) - self.sums
        texts, sums = [], []
        for j in range(whole, len(outputs)):
            term, stored = terms.dtypes[j], outputs[j]
            total = stored._replace(name=f"total{j}", dtype=total_dtype(term))
            finish = f"{prefix}finish{'_pair' * bool(again)}{j}"
            sums.append(Sum(stored, total, finish, bool(again)))
            last = float_pairs.finishing(stored.dtype) if again else finishing(term, stored.dtype)
            texts.append(function(finish, last))
        types = {"n": torch.int64, **self.numbers} if typed else {}
        parameters = [f"{n}: {type_of(types[n])}" if n in types else n for n in self._parameters]
        taken = [part for x in graph.inputs for part in part_names(f"x{x.attr}", x.dtype)]
        results = ", ".join(x.parts for x in outputs)
        loop = templating.render(
            f"triton_{type(self.form).__name__.lower()}.py.j2",
            decorator=decorator,
            entry=entry,
            parameters=", ".join([*parameters, *(f"{c}: tl.constexpr" for c in self.constants)]),
            types={name: type_of(dtype) for name, dtype in types.items()},
            form=self.form,
            inputs=inputs,
            outputs=outputs[:whole],
            sums=sums,
            again=again,
            evaluate=f"{results} = {prefix}element({', '.join(taken)})",
            place=self._place,
            twice=bool(read) and not self.sums and weight(terms) <= _WRITTEN_TWICE,
        )
        return [*texts, loop]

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


def with_helpers(functions: str, on_nvidia: str = "False") -> str:
    """Jit functions, after the imports and the small functions that they call.

    Where the expression `on_nvidia` is true, those take instructions that only NVIDIA has.
    """
    called = set(re.findall(r"(?<![\w.])(\w+)\(", functions))
    return templating.render("triton_helpers.py.j2", called=called, on_nvidia=on_nvidia) + functions


def for_nvidia(text: str) -> str:
    """What `with_helpers` wrote for any target, as it is compiled for NVIDIA's."""
    return text.replace("\nON_NVIDIA = tl.constexpr(False)", "\nON_NVIDIA = tl.constexpr(True)", 1)


@functools.lru_cache(maxsize=1024)
def source(kernel: TritonKernel) -> str:
    return f"# {kernel.title}\n{with_helpers(kernel.functions())}"


def flat_source(name: str, graph: Graph, sums: int = 0) -> str:
    """What the runtime builds for contiguous tensors; with `sums`, for a sum over everything."""
    return source(TritonKernel(name, hoisted(graph.pruned()[0]).kernel, sums))
