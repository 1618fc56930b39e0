"""`bench --tune`: try block sizes on a GPU, and keep those that beat the rule."""

from __future__ import annotations

import functools
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch

from ...backends.errors import UnavailableError
from ...backends.triton import tuned
from ...backends.triton.backend import step_of
from ...backends.triton.plan import kind_of
from ...backends.work import Loop, Work
from ...codegen.triton_blocks import Size
from ...export import samples
from ...export.kernels import Pass, passes
from ...spec.dtypes import name_of
from ...spec.errors import DtypeError, SpecError
from ...spec.geometry import Geometry
from ...spec.op import Op
from ..problems.inputs import Draw
from .timing import Effort, EventClock, Timing, interleaved

SHAPE = (4096, 8192)
_LAYOUTS = ("flat", "rows", "tiled")
_DTYPES = (torch.float32, torch.bfloat16)
_EFFORT = Effort(seconds=0.02, min_rounds=9, max_rounds=25)
_LEAST_GAIN = 1.02


def winner(rule: Timing, timings: Mapping[Size, Timing]) -> Size | None:
    """The fastest size, unless its lead over the rule's could be noise."""
    best = min(timings, key=lambda size: timings[size].median)
    clear = timings[best].median * _LEAST_GAIN < rule.median and timings[best].high < rule.low
    return best if clear else None


def _real(value: Any, generator: torch.Generator) -> Any:
    if not isinstance(value, torch.Tensor):
        return value
    extent = Geometry(tuple(value.shape), value.stride()).bounds()[1]
    return Draw(value.dtype)((extent,), generator).as_strided(value.shape, value.stride())


def _fixed(size: Size, work: Work, count: int, rule: Size) -> Size:
    return size


def _search(loop: Loop, values: Sequence[Any], device: torch.device) -> tuple[Size | None, float]:
    """The size to keep, if any, and how much faster than the rule's it is."""
    steps = {"rule": step_of(loop, device, lambda work, count, rule: rule)}
    for size in tuned.CANDIDATES:
        steps[str(size)] = step_of(loop, device, functools.partial(_fixed, size))
    calls = {name: functools.partial(step, values) for name, step in steps.items()}
    for call in calls.values():
        call()  # compiles
    timings = interleaved(calls, EventClock(device), _EFFORT)
    best = winner(timings["rule"], {size: timings[str(size)] for size in tuned.CANDIDATES})
    return best, timings["rule"].median / timings[str(best or "rule")].median


def _loops(op: Op, dtype: torch.dtype) -> Iterator[tuple[Loop, list[Any]]]:
    """Sums and rows are left out: their order is fixed."""
    seen = set()
    for each in passes(op, dtype):
        if not isinstance(each, Pass) or each.sums:
            continue
        for layout in _LAYOUTS:
            (loop,), values = samples.loops(each.name, each.graph, layout, SHAPE)
            if tuned.key_of(loop) not in seen:
                seen.add(tuned.key_of(loop))
                yield loop, values


def _tune(op: Op, dtype: torch.dtype, device: torch.device) -> int:
    generator, count = torch.Generator(device).manual_seed(0), 0
    for loop, described in _loops(op, dtype):
        best, gain = _search(loop, [_real(value, generator) for value in described], device)
        tuned.keep(device, {tuned.key_of(loop): best})
        verdict = "the rule stands"
        if best is not None:
            verdict = f"{best.per_thread} elements x {best.threads} threads, {gain:.2f}x the rule"
        print(f"{loop.name} {name_of(dtype)} {kind_of(loop.layout)}: {verdict}", flush=True)
        count += 1
    return count


def run(ops: Mapping[str, Op], dtypes: Sequence[torch.dtype], device: torch.device) -> bool:
    """Prints a line per kernel. True if some kernel was tuned and none failed."""
    if device.type == "cuda" and device.index is None:
        device = torch.device("cuda", torch.cuda.current_device())
    count, ok = 0, True
    for name, op in ops.items():
        for dtype in dtypes or _DTYPES:
            try:
                count += _tune(op, dtype, device)
            except DtypeError:
                print(f"{name} does not take {name_of(dtype)}")
            except (SpecError, UnavailableError, torch.OutOfMemoryError) as error:
                print(f"{name} {name_of(dtype)} was not tuned: {error}", file=sys.stderr)
                ok = False
    print(f"{count} kernels tuned for {torch.cuda.get_device_name(device)}")
    return ok and count > 0
