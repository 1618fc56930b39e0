"""A Triton kernel for a graph of rows, as text.

A program takes a block of ROWS rows. An extent either fits its COLS columns, and then stays in
registers from stage to stage, or each stage loops over it. Sums and scans are spelled out as
trees of pairs. Their bits so do not depend on how the compiler deals a block out to threads,
which changes with the alignment of the tensors.
"""

from __future__ import annotations

import dataclasses
import math
import re
from dataclasses import dataclass
from typing import NamedTuple

import torch

from . import templating
from .stages import Place, RowKernel
from .triton import Step, TritonKernel
from .triton_dialect import function, type_of
from .triton_row_blocks import can_be_parted
from .triton_stages import Sweep, sweeps


class Nest(NamedTuple):
    """What a kernel knows of its loop."""

    steps: tuple[tuple[Step, Step], ...]
    """For each operand, along a row and from row to row."""
    inner: tuple[bool, ...]
    """For each dimension, whether a program loops over its share of it. Blocks cut the first."""
    looped: frozenset[int] = frozenset()
    """The extents that do not fit a block."""
    across: bool = False
    """Whether neighbours in memory belong to neighbouring rows."""
    wide: bool = False
    """Whether offsets within a block of rows need 64 bits."""
    phase: int | None = None
    """Where programs share a row, each stage is a launch. This is the stage."""
    ragged: bool = False
    """Whether a row may end among the SPAN // LANES neighbours that a thread adds up first."""


class Fold(NamedTuple):
    """A reduction along rows."""

    k: int
    is_max: bool
    dtype: torch.dtype

    @property
    def paired(self) -> bool:
        """Whether a loop keeps it as `high + low`."""
        return not self.is_max and self.dtype.is_floating_point

    @property
    def identity(self) -> str:
        if not self.dtype.is_floating_point:
            lowest = torch.iinfo(self.dtype).min
            return f"tl.full((), {lowest if self.is_max else 0}, {type_of(self.dtype)})"
        if self.is_max:
            return f'tl.full((), float("{-math.inf}"), {type_of(self.dtype)})'
        return f"minus_zero({type_of(self.dtype)})"


@dataclass(frozen=True)
class TritonRows(TritonKernel):
    """Pointer k is for place k: the operands, then those of `spilled`.

    A total's pointer is to partial rows, one for each program's share, for another kernel to add.
    """

    extents: tuple[int | None, ...] = ()
    nest: Nest = dataclasses.field(default=Nest((), ()))

    @staticmethod
    def of(kernel: RowKernel, nest: Nest) -> TritonRows:
        return TritonRows(
            kernel.name, kernel.graph, kernel.totals, extents=kernel.extents, nest=nest
        )

    @property
    def rows(self) -> RowKernel:
        return RowKernel(self.name, self.graph, self.extents, self.sums)

    @property
    def places(self) -> tuple[Place, ...]:
        return sweeps(self.rows).places

    @property
    def used(self) -> list[int]:
        """The extents that have a stage."""
        return sorted({s.extent for s in sweeps(self.rows).sweeps if s.extent is not None})

    @property
    def spilled(self) -> list[int]:
        """The places that go through memory: the scans of long rows, and shares of reductions."""
        return [
            k
            for k, place in enumerate(self.places)
            if k >= len(self.extents)
            and (place.extent in self.nest.looped or (place.fold and self.nest.phase is not None))
        ]

    @property
    def pointers(self) -> list[int]:
        return [*range(len(self.extents)), *self.spilled]

    @property
    def dtypes(self) -> list[torch.dtype]:
        return [self.places[k].dtype for k in self.pointers]

    @property
    def fixed(self) -> list[str]:
        """Lengths `n`, block counts `c`, and strides: `t` along a row, and `s` between rows."""
        nest, dims = self.nest, range(len(self.nest.inner))
        names = ["m", *(f"n{e}" for e in self.used), *(f"c{d}" for d in dims)]
        for k, (along, between) in enumerate(nest.steps[: len(self.extents) - self.sums]):
            names += [f"t{k}"] * (along is None)
            names += [f"s{k}_{d}" for d in dims if d or between is None]
        names += ["steps", "each", "shares"] * any(nest.inner)
        return names + ["segments"] * (nest.phase is not None)

    @property
    def constants(self) -> list[str]:
        """LANES threads share a row, and take SPAN neighbours at a time. A sum adds up each
        thread's neighbours, halves its columns down to LANES, and then adds neighbours again.
        A total adds RUN terms as they are."""
        names = ["ROWS", *(f"{x}{e}" for e in self.used for x in ("COLS", "SPAN", "LANES"))]
        return names + ["RUN"] * bool(self.sums) + ["SEGMENTS"] * (self.nest.phase is not None)

    def folds(self, sweep: Sweep) -> list[Fold]:
        own = [(k, self.places[k]) for k in sweep.writes]
        return [Fold(k, x.fold == "max", x.dtype) for k, x in own if x.fold in ("sum", "max")]

    def nothing(self, k: int) -> str:
        """A sum with no terms."""
        return Fold(k, False, self.places[k].dtype).identity

    @property
    def parted(self) -> bool:
        """Whether a block is loaded and stored as parts of SPAN columns each.

        Triton would give a short row a thread for each vector, and each of those would repeat the
        arithmetic of the whole row. So the parts are stacked, as [parts * ROWS, SPAN]: the first
        takes all the threads, and the others lie in their registers. A third axis would not do,
        since versions of Triton deal threads out over its neighbours in different orders.
        """
        return not self.nest.looped and can_be_parted(self.rows, self.nest.across)

    def _address(self, k: int, rows: str, cols: str | None) -> str:
        along, between = self.nest.steps[k]
        stride = f"s{k}_0" if between is None else between
        first = [f"i{d} * s{k}_{d}" for d in range(1, len(self.nest.inner))]
        pointer = f"p{k} + ({' + '.join([f'first * {stride}', *first])})"
        offset = f"{rows} * {self._narrowed(stride)}" if between != 1 else rows
        if cols is None or along == 0:
            return f"{pointer} + {offset}"
        step = "" if along == 1 else f" * {self._narrowed(f't{k}')}"
        return f"{pointer} + ({offset} + {cols}{step})"

    def _is_parted(self, k: int) -> bool:
        return self.parted and self.extents[k] is not None and self.nest.steps[k][0] != 0

    def _access(self, k: int) -> tuple[str, str]:
        """The pointers of a block of an operand, and their mask."""
        extent = self.extents[k]
        if extent is None:
            return self._address(k, "rows", None), "live"
        if self.nest.steps[k][0] == 0:
            return self._address(k, "rows", None), f"live & (n{extent} > 0)"
        if self.parted:
            return self._address(k, "part_rows", "part_cols"), "part_live"
        return self._address(k, "rows", f"cols{extent}"), f"live & inside{extent}"

    def load(self, k: int, *options: str) -> str:
        text = f"tl.load({', '.join([*self._access(k), *options])})"
        return f"from_parts({text}, ROWS)" if self._is_parted(k) else text

    def load_at(self, k: int, position: str) -> str:
        return f"tl.load({self._address(k, 'rows', position)}, live & exists)"

    def store(self, k: int, value: str) -> str:
        pointers, mask = self._access(k)
        value = f"in_parts({value}, SPAN{self.extents[k]})" if self._is_parted(k) else value
        return f"tl.store({pointers}, {value}, {mask})"

    def _narrowed(self, stride: str | int) -> str:
        return str(stride) if self.nest.wide or stride == 0 else f"{stride}.to(tl.int32)"

    def functions(self, prefix: str = "", typed: bool = False) -> str:
        cut, phase = list(enumerate(sweeps(self.rows).sweeps)), self.nest.phase
        cut = cut if phase is None else cut[: phase + 1]
        run = [(i, s) for i, s in cut if phase in (None, i) or s.extent is None]
        texts = [
            function(f"{prefix}stage{i}{piece.scan}", piece.graph)
            for i, sweep in run
            for piece in sweep.pieces
        ]
        types = {**self.numbers, **dict.fromkeys(self.fixed, torch.int64)} if typed else {}
        names = [*(f"p{k}" for k in self.pointers), *self.numbers, *self.fixed]
        parameters = [f"{n}: {type_of(types[n])}" if n in types else n for n in names]
        loop = templating.render(
            "triton_rows.py.j2",
            kernel=self,
            nest=self.nest,
            places=self.places,
            operands=len(self.extents),
            sweeps=cut,
            prefix=prefix,
            parameters=", ".join([*parameters, *(f"{c}: tl.constexpr" for c in self.constants)]),
            types={name: type_of(dtype) for name, dtype in types.items()},
            type_of=type_of,
        )
        return "\n\n".join([*texts, _tidied(loop)])


def _tidied(text: str) -> str:
    """With blank lines only between functions."""
    lines = "".join(f"{line}\n" for line in text.splitlines() if line.strip())
    return re.sub(r"\n@", "\n\n\n@", lines)
