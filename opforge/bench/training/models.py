"""Training steps of whole models: eager, through the opforge back end, and through Inductor.

A step is a forward and a backward pass. Each way runs in a fresh process with empty caches; run
as a module, this file is that process.
"""

from __future__ import annotations

import copy
import ctypes
import dataclasses
import functools
import json
import math
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from ..measuring import environment, fresh, memory, timing
from ..reports.text import bytes_text, table, time_text
from . import networks

FORMAT_VERSION = 1
TOLERANCE = 1e-4
"""For each tensor: its largest difference from eager's, over eager's largest magnitude."""

_WAYS = {
    "lstm": ("opforge", "inductor"),
    "llama": ("opforge", "inductor"),
    "llama with of.swiglu": ("inductor",),
    "distilgpt2": ("opforge", "inductor"),
    "smollm2": ("opforge", "inductor"),
    "bert": ("opforge", "inductor"),
    "vit": ("opforge", "inductor"),
}
_HEAVY = re.compile(
    r"aten::(mm|addmm|bmm|baddbmm|convolution\w*|_scaled_dot_product\w*attention\w*)"
)
_NEGLIGIBLE = 1e-4
_WARM_UP_SECONDS = 1.0
_EFFORT = timing.Effort(seconds=2.0, min_rounds=9, max_rounds=201)


@dataclass(frozen=True)
class Row:
    """One model, run one way. Times are in seconds."""

    model: str
    way: str
    status: str = "ok"
    """Or "wrong", "failed" or "skipped"."""
    note: str | None = None
    step: float | None = None
    speedup: float | None = None
    """Over eager steps that were timed in turns with these, in the same process."""
    spread: float | None = None
    peak_bytes: int | None = None
    first_step: float | None = None
    error: float | None = None
    ceiling: float | None = None
    """The share of an eager step that is matrix products, convolutions and attention."""


def _step(model: torch.nn.Module, forward: Callable[..., Any], batch: torch.Tensor) -> torch.Tensor:
    model.zero_grad()
    predictions, loss = forward(batch)
    loss.backward()
    return predictions.detach()


def _peak_bytes(model: torch.nn.Module, step: timing.Call, device: torch.device) -> int | None:
    model.zero_grad()
    with suppress(AttributeError, OSError):  # memory that malloc has kept would not be counted
        ctypes.CDLL(None).malloc_trim(0)
    return memory.peak_bytes(step, device)


def ceiling(step: timing.Call, device: torch.device) -> float | None:
    """See `Row.ceiling`. On a GPU it is a share of the time in which kernels run."""
    on_gpu = device.type == "cuda"
    kinds = torch.profiler.ProfilerActivity
    with torch.profiler.profile(activities=[kinds.CPU, *[kinds.CUDA] * on_gpu]) as profile:
        start = time.perf_counter()
        step()
        timing.synchronize(device)
        whole = (time.perf_counter() - start) * 1e6
    events = [event for event in profile.events() or () if event.device_type.name == "CPU"]
    if on_gpu:
        whole = sum(event.self_device_time_total for event in events)

    def is_heavy(event: Any) -> bool:
        is_math = "math" in event.name  # that attention is other ops, which count for themselves
        return bool(_HEAVY.fullmatch(event.name)) and not is_math

    def is_inside_heavy(event: Any) -> bool:
        parent = event.cpu_parent
        return parent is not None and (is_heavy(parent) or is_inside_heavy(parent))

    heavy = [event for event in events if is_heavy(event) and not is_inside_heavy(event)]
    taken = sum(event.device_time_total if on_gpu else event.cpu_time_total for event in heavy)
    return taken / whole if whole else None


def _results(model: torch.nn.Module, step: timing.Call) -> list[Any]:
    return [step(), *(parameter.grad for parameter in model.parameters())]


def largest_error(found: list[Any], expected: list[Any]) -> float:
    """See `TOLERANCE`. A NaN or a missing gradient counts as infinite."""
    if any((x is None) != (y is None) for x, y in zip(found, expected, strict=True)):
        return math.inf
    pairs = [(x, y) for x, y in zip(found, expected, strict=True) if y is not None]
    # A gradient that is 0 but for rounding, such as that of a key's bias, has no digits to compare.
    floor = max([0.0, *(float(y.abs().max()) for _, y in pairs[1:])]) * _NEGLIGIBLE
    errors = [
        float((x - y).abs().max() / y.abs().max().clamp(min=floor + torch.finfo(y.dtype).tiny))
        for x, y in pairs
    ]
    return math.inf if any(map(math.isnan, errors)) else max(errors)


def _error(
    model: torch.nn.Module, batch: torch.Tensor, found: list[Any], eager: list[Any]
) -> float:
    """Against eager. Where that is too large, eager may be what is off, and float64 judges."""
    gap = largest_error(found, eager)
    if gap <= TOLERANCE:
        return gap
    wide = copy.deepcopy(model).double()
    given = batch.double() if batch.is_floating_point() else batch
    return min(gap, largest_error(found, _results(wide, lambda: _step(wide, wide, given))))


def measure(name: str, way: str, device: torch.device) -> list[Row]:
    """Eager's row, then that of `way`. Only the first call in a process has a true first step."""
    torch.manual_seed(0)
    try:
        model, batch = (x.to(device) for x in networks.NETWORKS[name]())
    except networks.MissingError as error:
        return [Row(name, "eager", "skipped", str(error)), Row(name, way, "skipped", str(error))]
    assert isinstance(model, torch.nn.Module) and isinstance(batch, torch.Tensor)
    steps, first = {}, {}
    for key in ("eager", way):
        start = time.perf_counter()
        forward = model if key == "eager" else torch.compile(model, backend=way)
        steps[key] = functools.partial(_step, model, forward, batch)
        steps[key]()
        timing.synchronize(device)
        first[key] = time.perf_counter() - start
    start = time.perf_counter()
    while time.perf_counter() - start < _WARM_UP_SECONDS:
        steps[way]()
    timings = timing.interleaved(steps, timing.WallClock(device), _EFFORT)
    gap = _error(model, batch, _results(model, steps[way]), _results(model, steps["eager"]))
    return [
        Row(
            name,
            key,
            "ok" if key == "eager" or gap <= TOLERANCE else "wrong",
            step=timings[key].median,
            speedup=timings["eager"].median / timings[key].median,
            spread=timings[key].spread,
            peak_bytes=_peak_bytes(model, steps[key], device),
            first_step=first[key],
            error=None if key == "eager" or math.isinf(gap) else gap,
            ceiling=ceiling(steps[key], device) if key == "eager" else None,
        )
        for key in steps
    ]


def _in_new_process(name: str, way: str, device: torch.device) -> list[Row]:
    with tempfile.TemporaryDirectory(prefix="opforge-models-") as folder:
        try:
            return [Row(**row) for row in fresh.run(__name__, [name, way, str(device)], folder)]
        except fresh.FailedError as error:
            return [Row(name, way, "failed", str(error))]


def _rows(device: torch.device) -> list[Row]:
    rows: dict[tuple[str, str], Row] = {}
    for name, ways in _WAYS.items():
        for way in ways:
            print(f"{name}: {way}", file=sys.stderr, flush=True)
            found = _in_new_process(name, way, device)
            for row in found:
                rows.setdefault((name, row.way), row)
            if found[0].status == "skipped":
                break
    return list(rows.values())


def _lines(rows: list[Row]) -> Iterator[str]:
    cells = [["model", "way", "step", "", "over eager", "peak memory", "first step", "error"]]
    cells[0].append("ceiling")
    cells += [
        [
            row.model,
            row.way,
            time_text(row.step),
            f"±{row.spread:.0%}",
            f"{row.speedup:.2f}x",
            bytes_text(row.peak_bytes),
            time_text(row.first_step),
            "WRONG" if row.status == "wrong" else "-" if row.error is None else f"{row.error:.0e}",
            "-" if row.ceiling is None else f"{row.ceiling:.0%}",
        ]
        for row in rows
        if row.step is not None
    ]
    yield from table(cells, 2)
    yield ""
    yield "A step is forward and backward. The first has empty caches, and imports the compiler."
    yield f"Error: in predictions and gradients, as a share of eager's; the limit is {TOLERANCE:g}."
    yield "Past it, eager in float64 is the judge."
    yield "Ceiling: the share of matrix products, convolutions and attention, which stay torch's."
    plain, with_op = (
        next((row.step for row in rows if (row.model, row.way) == (name, "inductor")), None)
        for name in ("llama", "llama with of.swiglu")
    )
    if plain and with_op:
        yield f"Under Inductor, of.swiglu gives {plain / with_op:.2f}x the plain formula's speed."
    yield from dict.fromkeys(
        f"{row.model}{f', {row.way}' * (row.status == 'failed')}: {row.status}: {row.note}"
        for row in rows
        if row.note
    )


def run(device: torch.device, json_path: Path | None) -> bool:
    """Print the table. False if a way that involves opforge failed, or gave a wrong result."""
    described = environment.describe(device)
    rows = _rows(device)
    print(environment.headline(described), "", *_lines(rows), sep="\n")
    if json_path is not None:
        report = {"format": "opforge-bench-models", "version": FORMAT_VERSION}
        report |= {"environment": described, "rows": list(map(dataclasses.asdict, rows))}
        json_path.write_text(json.dumps(report, indent=1, allow_nan=False) + "\n")
    ours = [row for row in rows if row.way == "opforge" or row.model == "llama with of.swiglu"]
    return all(row.status in ("ok", "skipped") for row in ours)


if __name__ == "__main__":
    measured = measure(sys.argv[1], sys.argv[2], torch.device(sys.argv[3]))
    print(json.dumps(list(map(dataclasses.asdict, measured))))
