"""A batch on the CPU: the kernel of a single call, under `templates/batch.cpp`."""

from __future__ import annotations

import array
import ctypes
import itertools
from collections.abc import Sequence
from typing import Any

import torch

from ...codegen.cpu import CpuKernel
from ...spec import prims
from ..batch import Batch, by_item
from . import build
from .backend import _parallel_for, packed
from .plan import CYCLES_PER_THREAD, HUGE_PAGES_FROM, SUM_TYPES, ceil, unit_of

_PIECE = 2048
_SQUARED_EXACTLY = (torch.float32, torch.bfloat16, torch.float16)
_BYTES_PER_CYCLE = 24
_Driver = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 4)


def _squared(batch: Batch) -> torch.dtype:
    """The input's dtype if the batch only adds up its exact squares, and otherwise float64."""
    if batch.summed and not batch.still and batch.dtypes in ([d] for d in _SQUARED_EXACTLY):
        x = prims.cast(prims.cast(batch.graph.inputs[0], torch.float32), torch.float64)
        if batch.graph.outputs[0] is x * x:
            return batch.dtypes[0]
    return torch.float64


class CpuBatch:
    def __init__(self, batch: Batch) -> None:
        graph, kernel = batch.graph, CpuKernel.of(batch.name, batch.graph)
        driver, function = build.addresses([build.template_unit("batch.cpp"), unit_of(kernel)])
        itemsizes = [dtype.itemsize for dtype in batch.dtypes]
        starts = batch.starts(_PIECE).tolist()
        cycles = sum(batch.sizes) * (kernel.cost + sum(itemsizes) / _BYTES_PER_CYCLE)
        grain = ceil(starts[-1], max(int(cycles // CYCLES_PER_THREAD), 1))
        inputs = sum(x.op == "input" for x in graph.inputs)
        counts = (inputs, len(itemsizes), len(graph.inputs) - inputs, len(batch.sizes))
        fields = [_parallel_for(), function, kernel.granule, *counts, grain, batch.fresh]
        counting = len(itemsizes) if batch.counting is None else batch.counting
        fields += [
            HUGE_PAGES_FROM,
            counting,
            SUM_TYPES[_squared(batch)],
            sum(1 << k for k in batch.still),
        ]
        self._plan = array.array("Q", [*fields, *itemsizes, *batch.sizes, *starts])
        self._driver, self._items = _Driver(driver), len(batch.sizes)
        self._shares = starts[-1] if batch.summed else 0

    def __call__(
        self, addresses: Sequence[Sequence[int]], numbers: Sequence[Any]
    ) -> torch.Tensor | None:
        table = array.array("Q", list(itertools.chain.from_iterable(addresses)))
        rows = by_item(numbers)
        given = array.array("d", b"".join([packed(x) for row in rows for x in row]))
        given *= self._items // len(rows)
        shares = None
        if self._shares:
            shares = torch.empty(self._shares, dtype=torch.float64, device="cpu")
        pointers = [words.buffer_info()[0] for words in (self._plan, table, given)]
        if self._driver(*pointers, None if shares is None else shares.data_ptr()):
            raise RuntimeError("opforge: torch's threads could not run a kernel")
        return shares
