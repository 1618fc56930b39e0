"""A batch on a GPU, or in the interpreter: one launch, which reads a table of the items."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ...codegen import triton_blocks as blocks
from ...codegen.triton import Flat, source, weight
from ...codegen.triton_batch import BatchKernel
from ...codegen.triton_blocks import VECTOR_BYTES
from ...codegen.triton_numbers import hoisted
from ..batch import Batch
from ..host import evaluator
from .launch import Launch

_BLOCKS_PER_PROGRAM = 16  # finding its item costs a program a chain of some ten loads
_PROGRAMS_TO_FILL_A_GPU = 2048
_LARGEST_INTERPRETED_BLOCK = 1 << 15

_captured: list[tuple[torch.Tensor, torch.Tensor]] = []
"""Never emptied: each replay of a CUDA graph copies its tables from the host again."""


@dataclasses.dataclass(frozen=True)
class BatchLaunch(Launch):
    def signature(self) -> dict[str, str]:
        shares = {"shares": "*fp64"} if self.kernel.sums else {}
        constants = dict.fromkeys(self.kernel.constants, "constexpr")
        return {"table": "*i64", **shares, "items": "i32", **constants}


@functools.lru_cache(maxsize=1024)
def _kernel_of(batch: Batch) -> tuple[BatchKernel, Any]:
    """With the size of its blocks."""
    graph = hoisted(batch.graph).kernel
    kernel = BatchKernel(
        batch.name, graph, int(batch.summed), Flat(batch.still), counting=batch.counting
    )
    moving = [dtype.itemsize for k, dtype in enumerate(batch.dtypes) if k not in batch.still]
    return kernel, blocks.size_by_rule(moving, weight(graph), "flat", kernel.sums)


def _starts(sizes: np.ndarray, span: int) -> np.ndarray:
    """The first program of each item, and then their count."""
    return np.concatenate([[0], (-(-sizes // span)).cumsum()])


def launch_of(
    batch: Batch, sizes: np.ndarray, aligned: bool = True, interpreted: bool = False
) -> BatchLaunch:
    """`aligned` says whether every run starts where a vector may."""
    kernel, size = _kernel_of(batch)
    block = size.area
    count = blocks.power_of_two(int(sizes.sum()) // block // _PROGRAMS_TO_FILL_A_GPU)
    if interpreted:  # it pays for each block
        block = min(blocks.power_of_two(int(sizes.max()) // 4), _LARGEST_INTERPRETED_BLOCK)
        block, count = max(block, size.area), 2
    span = block * min(count, _BLOCKS_PER_PROGRAM)
    values = {"items": len(sizes), "BLOCK": block, "SPAN": span}
    values["ALIGNED"] = VECTOR_BYTES if aligned else 1
    tensors = ((0, 0), (1, 0))[: 1 + batch.summed]
    return BatchLaunch(kernel, tensors, (), values, int(_starts(sizes, span)[-1]), size.threads)


def _uploaded(table: np.ndarray, device: torch.device) -> torch.Tensor:
    """From pinned memory the copy does not wait. Torch reuses that once the copy is done."""
    with torch.cuda.device(device):
        pinned = torch.from_numpy(table).pin_memory()
        there = pinned.to(device, non_blocking=True)
        if torch.cuda.is_current_stream_capturing():
            _captured.append((pinned, there))
    return there


class TritonBatch:
    counts = False

    def __init__(self, batch: Batch, device: torch.device) -> None:
        self._batch, self._device = batch, device
        self._host = evaluator(hoisted(batch.graph).host)
        unaligned = {*batch.still, batch.counting}
        self._moving = [1 + k for k in range(len(batch.dtypes)) if k not in unaligned]
        self._steps: dict[Any, Any] = {}
        source(_kernel_of(batch)[0])  # a graph that has no Triton form is refused before any runs
        if device.type == "cuda":
            from .device import card_of

            self._card = card_of(device)

    def __call__(self, table: np.ndarray, numbers: Sequence[Any]) -> torch.Tensor | None:
        sizes, device = table[0], self._device
        aligned = not (table[self._moving] % VECTOR_BYTES).any()
        call = launch_of(self._batch, sizes, aligned, device.type == "cpu")
        starts = _starts(sizes, call.values["SPAN"])[None, :-1]
        words = np.concatenate([starts, table, self._host.words(numbers, len(sizes))])
        shares = []
        if self._batch.summed:
            shares = [torch.empty(call.programs, dtype=torch.float64, device=device)]
        if device.type == "cuda":
            self._launch(call, [_uploaded(words, device), *shares])
        else:
            self._interpret(call, [torch.from_numpy(words), *shares], table.tolist())
        return shares[0] if shares else None

    def _launch(self, call: Launch, given: Sequence[torch.Tensor]) -> None:
        from .device import DeviceStep

        call.require_fit(self._card)
        if (constants := call.trailing[1:]) not in self._steps:
            self._steps[constants] = DeviceStep(call, self._device)
        pointers = [x.data_ptr() for x in given]
        self._steps[constants].launch(call.programs, pointers, (), call.trailing)

    def _interpret(self, call: Launch, given: Sequence[torch.Tensor], table: list[Any]) -> None:
        from .interpreter import run

        batch, (sizes, *addresses) = self._batch, table
        spans = [(x.data_ptr(), x.data_ptr() + x.nbytes) for x in given]
        for k, (dtype, own) in enumerate(zip(batch.dtypes, addresses, strict=True)):
            for at, size in zip(own, sizes, strict=True):
                if k != batch.counting:
                    spans.append((at, at + dtype.itemsize * (1 if k in batch.still else size)))
        run(call, [*(x.data_ptr() for x in given), *call.trailing], spans)
