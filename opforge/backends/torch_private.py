"""Every private torch API that planning a layout relies on."""

from __future__ import annotations

from typing import Any

import torch


def check_at_run_time(condition: Any) -> None:
    torch._check(condition)


def assert_on_device(condition: torch.Tensor, message: str) -> None:
    torch._assert_async(condition, message)


def is_contiguous(tensor: torch.Tensor) -> bool:
    """False, and not an error, where that depends on a size that tracing cannot see."""
    if type(tensor) in (torch.Tensor, torch.nn.Parameter):
        return tensor.is_contiguous()
    return torch._prims_common.is_contiguous_or_false(tensor)


def storage_address(tensor: torch.Tensor) -> int:
    """Where its `c10::StorageImpl` lies."""
    return torch._C._storage_address(tensor)  # type: ignore[attr-defined]


def is_profiling() -> bool:
    return torch.autograd._profiler_enabled()
