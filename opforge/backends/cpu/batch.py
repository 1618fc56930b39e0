"""A batch on the CPU: the kernel of a single call, under `templates/batch.cpp`."""

from __future__ import annotations

import array
import ctypes
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ...codegen.cpu import CpuKernel
from ...spec import prims
from ..batch import Batch
from . import build
from .backend import _parallel_for, packed
from .plan import CYCLES_PER_THREAD, HUGE_PAGES_FROM, SUM_TYPES, unit_of

_PIECE = 2048
_SQUARED_EXACTLY = (torch.float32, torch.bfloat16, torch.float16)
_BYTES_PER_CYCLE = 24
_Driver = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_char_p] * 3, *[ctypes.c_int64] * 4)


def _squared(batch: Batch) -> torch.dtype:
    """The input's dtype if the batch only adds up its exact squares, and otherwise float64."""
    if batch.summed and not batch.still and batch.dtypes in ([d] for d in _SQUARED_EXACTLY):
        x = prims.cast(prims.cast(batch.graph.inputs[0], torch.float32), torch.float64)
        if batch.graph.outputs[0] is x * x:
            return batch.dtypes[0]
    return torch.float64


def _pack_each(values: list[Any], words: array.array[float], first: int, step: int) -> None:
    """The values of one number in all items, which are all floats, integers or complex."""
    if type(values[0]) is float:
        words[first::step] = array.array("d", values)
        return
    try:
        words[first::step] = array.array("d", array.array("q", values).tobytes())
    except (OverflowError, TypeError):
        own = array.array("d", b"".join(map(packed, values)))
        words[first::step], words[first + 1 :: step] = own[::2], own[1::2]


class CpuBatch:
    counts = True

    def __init__(self, batch: Batch) -> None:
        graph, kernel = batch.graph, CpuKernel.of(batch.name, batch.graph, batch.counting)
        driver, function = build.addresses([build.template_unit("batch.cpp"), unit_of(kernel)])
        itemsizes = [dtype.itemsize for dtype in batch.dtypes]
        per_thread = CYCLES_PER_THREAD / (kernel.cost + sum(itemsizes) / _BYTES_PER_CYCLE)
        inputs = sum(x.op == "input" for x in graph.inputs)
        counting = len(itemsizes) if batch.counting is None else batch.counting
        still = sum(1 << k for k in {*batch.still, batch.counting} if k is not None)
        fields = [_parallel_for(), function, kernel.granule, kernel.per_lane]
        fields += [inputs, len(itemsizes), len(graph.inputs) - inputs, 1 + int(per_thread)]
        fields += [batch.fresh, HUGE_PAGES_FROM, counting, SUM_TYPES[_squared(batch)], still]
        self._plan = array.array("Q", [*fields, *itemsizes]).tobytes()
        self._zeros = array.array("d", [0, 0] * (len(graph.inputs) - inputs))
        self._driver, self._summed, self._rows = _Driver(driver), batch.summed, 1 + len(itemsizes)

    def __call__(self, table: np.ndarray, numbers: Sequence[Any]) -> torch.Tensor | None:
        (rows, items), shares = table.shape, None
        words, listed = self._zeros[:], []
        for k, x in enumerate(numbers):
            if type(x) is float:
                words[2 * k] = x
            elif type(x) is list:
                listed.append(k)
            else:
                words[2 * k : 2 * k + 2] = array.array("d", packed(x))
        words *= items if listed else 1
        for k in listed:
            _pack_each(numbers[k], words, 2 * k, len(self._zeros))
        if self._summed:
            pieces = ((table[0] + (_PIECE - 1)) // _PIECE).sum()
            shares = torch.empty(pieces, dtype=torch.float64, device="cpu")
        options = bool(listed), rows > self._rows, 0 if shares is None else shares.data_ptr()
        if self._driver(self._plan, table.tobytes(), words.tobytes(), items, *options):
            raise RuntimeError("opforge: torch's threads could not run a kernel")
        return shares
