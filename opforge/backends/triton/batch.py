"""A batch on a GPU, or in the interpreter: one launch, which reads a table of the items."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ...codegen import triton_blocks as blocks
from ...codegen.triton import Flat, source, weight
from ...codegen.triton_batch import BatchKernel
from ...codegen.triton_blocks import VECTOR_BYTES
from ...codegen.triton_numbers import hoisted
from ..batch import Batch, by_item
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


def launch_of(batch: Batch, aligned: bool = True, interpreted: bool = False) -> BatchLaunch:
    """`aligned` says whether every run starts where a vector may."""
    graph = hoisted(batch.graph).kernel
    kernel = BatchKernel(
        batch.name, graph, int(batch.summed), Flat(batch.still), counting=batch.counting
    )
    moving = [dtype.itemsize for k, dtype in enumerate(batch.dtypes) if k not in batch.still]
    size = blocks.size_by_rule(moving, weight(graph), "flat", kernel.sums)
    block = size.area
    count = blocks.power_of_two(sum(batch.sizes) // block // _PROGRAMS_TO_FILL_A_GPU)
    if interpreted:  # it pays for each block
        block = min(blocks.power_of_two(max(batch.sizes) // 4), _LARGEST_INTERPRETED_BLOCK)
        block, count = max(block, size.area), 2
    span = block * min(count, _BLOCKS_PER_PROGRAM)
    values = {"items": len(batch.sizes), "BLOCK": block, "SPAN": span}
    values["ALIGNED"] = VECTOR_BYTES if aligned else 1
    tensors = ((0, 0), (1, 0))[: 1 + batch.summed]
    return BatchLaunch(kernel, tensors, (), values, int(batch.starts(span)[-1]), size.threads)


def _uploaded(table: np.ndarray, device: torch.device) -> torch.Tensor:
    """From pinned memory the copy does not wait. Torch reuses that once the copy is done."""
    with torch.cuda.device(device):
        pinned = torch.from_numpy(table).pin_memory()
        there = pinned.to(device, non_blocking=True)
        if torch.cuda.is_current_stream_capturing():
            _captured.append((pinned, there))
    return there


class TritonBatch:
    def __init__(self, batch: Batch, device: torch.device) -> None:
        self._batch, self._device = batch, device
        on_host = hoisted(batch.graph).host
        self._host, self._passed = evaluator(on_host), on_host.dtypes
        self._moving = [k for k in range(len(batch.dtypes)) if k not in batch.still]
        self._launches = [launch_of(batch, a, device.type == "cpu") for a in (False, True)]
        call = self._launches[0]
        source(call.kernel)  # a graph that has no Triton form is refused before anything runs
        self._head = np.array([batch.starts(call.values["SPAN"])[:-1], batch.sizes], np.int64)
        if device.type == "cuda":
            from .device import DeviceStep, card_of

            call.require_fit(card_of(device))
            self._steps = [DeviceStep(launch, device) for launch in self._launches]

    def table(self, addresses: Sequence[Sequence[int]], numbers: Sequence[Any]) -> np.ndarray:
        passed = list(map(self._host, by_item(numbers)))
        words = np.empty((len(self._passed), len(self._batch.sizes)), np.int64)
        for k, dtype in enumerate(self._passed):
            held = "f8" if dtype.is_floating_point else "i8" if dtype.is_signed else "u8"
            words[k].view(held)[:] = np.array([own[k] for own in passed], held)
        return np.concatenate([self._head, np.array(addresses, np.int64), words])

    def __call__(
        self, addresses: Sequence[Sequence[int]], numbers: Sequence[Any]
    ) -> torch.Tensor | None:
        table = self.table(addresses, numbers)
        aligned = not (table[2:][self._moving] % VECTOR_BYTES).any()
        call, shares = self._launches[aligned], []
        if self._batch.summed:
            shares = [torch.empty(call.programs, dtype=torch.float64, device=self._device)]
        if self._device.type == "cuda":
            self._steps[aligned]([_uploaded(table, self._device), *shares])
        else:
            self._interpret(call, [torch.from_numpy(table), *shares], addresses)
        return shares[0] if shares else None

    def _interpret(
        self, call: Launch, given: Sequence[torch.Tensor], addresses: Sequence[Sequence[int]]
    ) -> None:
        from .interpreter import run

        batch = self._batch
        spans = [(x.data_ptr(), x.data_ptr() + x.nbytes) for x in given]
        for k, (dtype, own) in enumerate(zip(batch.dtypes, addresses, strict=True)):
            for at, size in zip(own, batch.sizes, strict=True):
                spans.append((at, at + dtype.itemsize * (1 if k in batch.still else size)))
        run(call, [*(x.data_ptr() for x in given), *call.trailing], spans)
