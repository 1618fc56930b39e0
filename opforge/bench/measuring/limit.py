"""The limit for a memory-bound op: the fastest plain copy that moves as many bytes."""

from __future__ import annotations

import ctypes
import functools
from concurrent.futures import ThreadPoolExecutor

import torch

from ...spec.registry import BUILTINS
from .timing import Call, Effort, WallClock, interleaved

_TRIAL = Effort(seconds=0, sample_seconds=0.001, min_rounds=3)


@functools.cache
def _pool(threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, thread_name_prefix="opforge-copy")


def copies(source: torch.Tensor, target: torch.Tensor) -> dict[str, Call]:
    """The ways to copy one flat tensor to another. Each wins at some size on some machine."""
    ways: dict[str, Call] = {
        "torch's copy_": functools.partial(target.copy_, source),
        "opforge's copy_": functools.partial(BUILTINS["copy_"], target, source),
    }
    if source.device.type != "cpu":
        return ways

    def moves(parts: int) -> list[Call]:
        pairs = zip(target.chunk(parts), source.chunk(parts), strict=True)
        return [
            functools.partial(ctypes.memmove, to.data_ptr(), part.data_ptr(), part.nbytes)
            for to, part in pairs
        ]

    own, *others = moves(torch.get_num_threads())

    def threaded() -> None:
        started = [_pool(len(others)).submit(move) for move in others]
        own()
        for move in started:
            move.result()

    ways["memmove"] = moves(1)[0]
    if others:
        ways["memmove on threads"] = threaded
    return ways


class Copy:
    """A copy that reads and writes `moved` bytes in all. Its buffers live as long as it does."""

    def __init__(self, moved: int, clock: WallClock) -> None:
        self.source = torch.ones(max(moved // 8, 1), dtype=torch.float32, device=clock.device)
        self.target = torch.zeros_like(self.source)
        ways = copies(self.source, self.target)
        for call in ways.values():
            call()
        trial = interleaved(ways, clock, _TRIAL)
        self.way = min(trial, key=lambda way: trial[way].median)
        self.call = ways[self.way]
