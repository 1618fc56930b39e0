"""Clocks, and timing several calls in turns so that drift hits them all alike."""

from __future__ import annotations

import gc
import itertools
import math
import random
import statistics
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import torch

Call = Callable[[], Any]

EVENTS_FROM = 2**20
"""On a GPU, smaller cases are bound by the host, so the wall clock times them."""
_BEYOND_CACHES = 2**23


@dataclass(frozen=True)
class Effort:
    """How long to measure."""

    seconds: float = 0.15
    """For each call, if its least number of rounds takes less."""
    sample_seconds: float = 0.003
    min_rounds: int = 7
    max_rounds: int = 51


@dataclass(frozen=True)
class Timing:
    """Seconds per call."""

    median: float
    low: float
    """The first quartile."""
    high: float
    """The third quartile."""
    samples: int

    @staticmethod
    def of(samples: list[float]) -> Timing:
        low, median, high = statistics.quantiles(samples, n=4, method="inclusive")
        return Timing(median, low, high, len(samples))

    @property
    def spread(self) -> float:
        """Half the distance between the quartiles, as a share of the median."""
        return (self.high - self.low) / 2 / self.median

    def is_near(self, other: Timing) -> bool:
        """Whether the noise of the two exceeds their difference."""
        noise = (self.high - self.low + other.high - other.low) / 2
        return abs(self.median - other.median) < noise


def synchronize(device: torch.device) -> None:
    if device.type != "cpu":
        torch.accelerator.synchronize(device)


class WallClock:
    """Times calls made back to back.

    With `warm`, each sample follows an untimed call: the one before was another contender's,
    which left the caches and the threads in another state.
    """

    name = "wall"

    def __init__(self, device: torch.device, warm: bool = True) -> None:
        self.device, self.warm = device, warm

    def batch(self, call: Call, effort: Effort) -> tuple[int, float]:
        """How many calls make one sample, and what that sample costs in seconds."""
        count, seconds = self.long_sample(call, 1, effort)
        return count, (count + self.warm) * seconds

    def long_sample(self, call: Call, count: int, effort: Effort) -> tuple[int, float]:
        """A sample of `count` calls, or of as many more as it takes, and that number.

        Any sample may raise the count, since the one that set it may have met a stall.
        """
        while (seconds := self.sample(call, count)) * count < effort.sample_seconds / 2:
            count = min(math.ceil(effort.sample_seconds / seconds), 32 * count)
        return count, seconds

    def sample(self, call: Call, count: int) -> float:
        """Seconds per call."""
        if self.warm:
            call()
        synchronize(self.device)
        start = time.perf_counter()
        for _ in itertools.repeat(None, count):
            call()
        synchronize(self.device)
        return max(time.perf_counter() - start, 1e-9) / count


class EventClock(WallClock):
    """Times single calls on a CUDA device, each with a cold L2 cache."""

    name = "events"
    _MIN_SWEEP_BYTES = 256 << 20
    _MAX_SWEEPS = 64

    def __init__(self, device: torch.device) -> None:
        super().__init__(device)
        cache = getattr(torch.cuda.get_device_properties(device), "L2_cache_size", 0)
        size = max(4 * cache, self._MIN_SWEEP_BYTES)
        self.buffer = torch.zeros(size // 4, dtype=torch.float32, device=device)
        # Reading evicts as writing does, and leaves no dirty lines for the call to write back.
        self.sweep = self.buffer.sum
        self.sweep_seconds = min(WallClock(device).sample(self.sweep, 8) for _ in range(3))

    def batch(self, call: Call, effort: Effort) -> tuple[int, float]:
        """The count is of sweeps, which keep the device busy until the whole call is queued.

        With too few, the time between the events would include waiting for the host.
        """
        queueing = []
        for _ in range(3):
            synchronize(self.device)
            start = time.perf_counter()
            call()
            queueing.append(time.perf_counter() - start)
        sweeps = min(2 + math.ceil(2 * min(queueing) / self.sweep_seconds), self._MAX_SWEEPS)
        return sweeps, self.sample(call, sweeps) + sweeps * self.sweep_seconds

    def long_sample(self, call: Call, count: int, effort: Effort) -> tuple[int, float]:
        return count, self.sample(call, count)

    def sample(self, call: Call, count: int) -> float:
        stream = torch.cuda.current_stream(self.device)
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
        synchronize(self.device)
        for _ in range(count):
            self.sweep()
        start.record(stream)
        call()
        end.record(stream)
        end.synchronize()
        return max(start.elapsed_time(end) / 1e3, 1e-9)


def clock_for(device: torch.device, size: int) -> WallClock:
    on_device = device.type == "cuda" and size >= EVENTS_FROM
    return EventClock(device) if on_device else WallClock(device, warm=size < _BEYOND_CACHES)


def interleaved(
    calls: Mapping[str, Call], clock: WallClock, effort: Effort, restore: Call = lambda: None
) -> dict[str, Timing]:
    """Each round takes one sample of every call, in a new order. `restore` runs before each."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        counts, cost = {}, 0.0
        for name, call in calls.items():
            restore()
            counts[name], taken = clock.batch(call, effort)
            cost += taken
        rounds = int(effort.seconds * len(calls) / cost)
        samples: dict[str, list[float]] = {name: [] for name in calls}
        order, shuffler = list(calls), random.Random(0)
        for _ in range(min(max(rounds, effort.min_rounds), effort.max_rounds)):
            shuffler.shuffle(order)
            for name in order:
                restore()
                counts[name], seconds = clock.long_sample(calls[name], counts[name], effort)
                samples[name].append(seconds)
    finally:
        if collecting:
            gc.enable()
    return {name: Timing.of(taken) for name, taken in samples.items()}
