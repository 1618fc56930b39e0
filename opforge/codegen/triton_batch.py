"""A Triton kernel over many runs of elements, which it finds in a table."""

from __future__ import annotations

from dataclasses import dataclass

import torch

from . import templating
from .triton import Flat, TritonKernel, identifier
from .triton_dialect import function, part_names, type_of
from .triton_operands import Pointer, held_as


@dataclass(frozen=True)
class BatchKernel(TritonKernel):
    """Its form is `Flat`. With a sum, each program stores its share, unrounded, in `shares`.

    The table is int64, in rows of `items` words: each item's first program, its length, its
    address in each operand, and the bits of each number, with a float's as a float64.
    """

    counting: int | None = None

    @property
    def entry(self) -> str:
        return f"{identifier(self.name)}_foreach_kernel".lstrip("0123456789")

    @property
    def fixed(self) -> list[str]:
        return ["items"]

    @property
    def constants(self) -> list[str]:
        return ["BLOCK", "SPAN", "ALIGNED"]

    def functions(self, prefix: str = "", typed: bool = False) -> str:
        assert isinstance(self.form, Flat)
        graph = self.graph
        read = [x for x in graph.inputs if x.op == "input"]
        inputs = [Pointer(k, f"x{x.attr}", x.dtype) for k, x in enumerate(read)]
        results = [Pointer(len(read) + j, f"y{j}", dtype) for j, dtype in enumerate(graph.dtypes)]
        outputs = [] if self.sums else results
        taken = [part for x in graph.inputs for part in part_names(f"x{x.attr}", x.dtype)]
        loop = templating.render(
            "triton_batch.py.j2",
            entry=self.entry,
            summed=bool(self.sums),
            pointers=[(x.k, type_of(held_as(x.dtype))) for x in (*inputs, *outputs)],
            numbers=[(name, _from_word(dtype)) for name, dtype in self.numbers.items()],
            still=self.form.still,
            counting=self.counting,
            inputs=inputs,
            outputs=outputs,
            evaluate=f"{', '.join(y.parts for y in results)} = element({', '.join(taken)})",
        )
        return "\n\n".join([function("element", graph), loop])


def _from_word(dtype: torch.dtype) -> str:
    return ".to(tl.float64, bitcast=True)" * dtype.is_floating_point + f".to({type_of(dtype)})"
