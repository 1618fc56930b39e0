"""How much of a step lies outside matrix products, convolutions and attention."""

from __future__ import annotations

import re
import statistics
import time
from typing import Any

import torch

from ..measuring import timing

_HEAVY = re.compile(
    r"aten::(mm|addmm|bmm|baddbmm|convolution\w*|_scaled_dot_product\w*attention\w*)"
    r"|opforge::product"
)
_STEPS = 5


def _is_heavy(event: Any) -> bool:
    is_math = "math" in event.name  # that attention is other ops, which count for themselves
    return bool(_HEAVY.fullmatch(event.name)) and not is_math


def _is_inside_heavy(event: Any) -> bool:
    parent = event.cpu_parent
    return parent is not None and (_is_heavy(parent) or _is_inside_heavy(parent))


def _profiled(step: timing.Call, device: torch.device) -> tuple[float, float]:
    on_gpu = device.type == "cuda"
    kinds = torch.profiler.ProfilerActivity
    activities = [kinds.CPU, *[kinds.CUDA] * on_gpu]
    # A profiler of all threads is one that opforge does not notice, so its calls keep their speed.
    config = None if on_gpu else torch.profiler._ExperimentalConfig(profile_all_threads=True)
    with torch.profiler.profile(activities=activities, experimental_config=config) as profile:
        start = time.perf_counter()
        step()
        timing.synchronize(device)
        whole = (time.perf_counter() - start) * 1e6
    events = [event for event in profile.events() or () if event.device_type.name == "CPU"]
    if on_gpu:
        whole = sum(event.self_device_time_total for event in events)
    heavy = [event for event in events if _is_heavy(event) and not _is_inside_heavy(event)]
    rest = whole - sum(e.device_time_total if on_gpu else e.cpu_time_total for e in heavy)
    return rest / (whole or 1), rest / 1e6


def outside_products(step: timing.Call, device: torch.device) -> tuple[float, float]:
    """As a share, and in seconds. On a GPU, only the time in which kernels run counts."""
    shares, seconds = zip(*(_profiled(step, device) for _ in range(_STEPS)), strict=True)
    return statistics.median(shares), statistics.median(seconds)
