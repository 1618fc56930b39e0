"""Training steps of whole models: eager, through the back end, with `fuse`, and through Inductor.

A step is a forward and a backward pass. Each way takes its first in a fresh process with empty
caches; run as a module, this file is that process.
"""

from __future__ import annotations

import copy
import ctypes
import dataclasses
import functools
import json
import math
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch

from ...fusion.modules import fuse
from ...spec.dtypes import as_dtype, name_of
from ..measuring import environment, fresh, memory, timing
from ..reports.text import bytes_text, table, time_text
from . import architectures, networks, shares
from .judging import HALF_MARGIN, TOLERANCE, Widening, judged, largest_error, with_kinks

FORMAT_VERSION = 1

_WAYS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(networks.NETWORKS, ("opforge", "inductor")),
    "llama with of.swiglu": ("inductor",),
    "smollm2": ("fuse", "opforge", "inductor"),
}
_WARM_UP_SECONDS = 1.0
_LONG_STEP = 0.25  # seconds: what ran before it no longer matters
_EFFORT = timing.Effort(seconds=2.0, min_rounds=15, max_rounds=201)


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
    rest: float | None = None
    """The time of a step outside those, under the profiler."""
    dtype: str = "float32"


def _step(model: torch.nn.Module, forward: Callable[..., Any], batch: torch.Tensor) -> list[Any]:
    model.zero_grad()
    predictions, loss = forward(batch)
    loss.backward()
    return [predictions.detach(), loss.detach()]


def _results(model: torch.nn.Module, step: timing.Call) -> list[Any]:
    torch.manual_seed(0)
    return [*step(), *(parameter.grad for parameter in model.parameters())]


def _in_float64(model: torch.nn.Module, batch: torch.Tensor) -> list[Any]:
    wide = copy.deepcopy(model).double()
    given = batch.double() if batch.is_floating_point() else batch
    with Widening():
        return _results(wide, lambda: _step(wide, wide, given))


def _started(model: Any, batch: torch.Tensor, way: str) -> tuple[Any, timing.Call, float]:
    """The model that this way trains, its step, and how long the first one took."""
    if way == "fuse":
        model = copy.deepcopy(model)
    start = time.perf_counter()
    if way in ("eager", "fuse"):
        forward = fuse(model) if way == "fuse" else model
    else:
        forward = torch.compile(model, backend=way)
    step = functools.partial(_step, model, forward, batch)
    step()
    timing.synchronize(batch.device)
    return model, step, time.perf_counter() - start


def _draws(step: timing.Call, device: torch.device) -> bool:
    def next_number(step: timing.Call) -> float:
        torch.manual_seed(0)
        step()
        return float(torch.rand((), dtype=torch.float64, device=device))

    return next_number(step) != next_number(lambda: None)


def _with_eagers_masks(model: torch.nn.Module, batch: torch.Tensor, way: str) -> timing.Call:
    """Inductor has a generator of its own, so the step that is judged is not the one timed."""
    options: Any = {"fallback_random": True} if way == "inductor" else None
    forward = torch.compile(model, backend=way, options=options)
    step = functools.partial(_step, model, forward, batch)
    step()
    return step


Verdict = tuple[bool, float, str | None]


def _judged_at_its_kinks(
    found: list[Any], model: torch.nn.Module, batch: torch.Tensor, way: str
) -> Verdict | None:
    """Against an eager step whose ReLUs take the sides that this way's take in a copy."""
    model, kinks = with_kinks(model)
    if not kinks or way == "fuse":
        return None
    _results(model, _with_eagers_masks(model, batch, way))
    for kink in kinks:
        kink.is_fixed = True
    expected = _results(model, functools.partial(_step, model, model, batch))
    if not all(kink.is_fair for kink in kinks):
        return None
    is_right, gap, note = judged(found, expected, lambda: _in_float64(model, batch))
    return is_right, gap, note or "with its own side of 0 at each ReLU"


class Contest:
    """A model and its steps, one for eager and one for each way. Each has taken its first."""

    def __init__(self, name: str, ways: Sequence[str], device: torch.device, dtype: str) -> None:
        torch.manual_seed(0)
        model, batch = networks.NETWORKS[name]()
        self.model, self.device = model.to(device, as_dtype(dtype)), device
        self.batch = batch.to(device, as_dtype(dtype) if batch.is_floating_point() else None)
        self.owners, self.steps, self.first = {}, {}, {}
        for way in ("eager", *ways):
            self.owners[way], self.steps[way], self.first[way] = _started(model, self.batch, way)
        self._exact = functools.cache(functools.partial(_in_float64, model, self.batch))

    def timings(self, effort: timing.Effort) -> dict[str, timing.Timing]:
        start = time.perf_counter()
        while time.perf_counter() - start < _WARM_UP_SECONDS:
            for step in [*self.steps.values()][1:]:
                step()
        clock = timing.WallClock(self.device, warm=self.first["eager"] < _LONG_STEP)
        return timing.interleaved(self.steps, clock, effort)

    @functools.cached_property
    def _expected(self) -> list[Any]:
        return _results(self.model, self.steps["eager"])

    def verdict(self, way: str) -> Verdict:
        model, batch, step = self.model, self.batch, self.steps[way]
        if way == "inductor" and _draws(self.steps["eager"], self.device):
            step = _with_eagers_masks(model, batch, way)
        expected, found = self._expected, _results(self.owners[way], step)
        first = judged(found, expected, self._exact)
        if first[0] or largest_error(found[:2], expected[:2]) > TOLERANCE:
            return first
        return _judged_at_its_kinks(found, model, batch, way) or first

    def peak_bytes(self, way: str) -> int | None:
        self.owners[way].zero_grad()
        with suppress(AttributeError, OSError):  # memory that malloc has kept would not be counted
            ctypes.CDLL(None).malloc_trim(0)
        return memory.peak_bytes(self.steps[way], self.device)


def measure(
    name: str, ways: Sequence[str], device: torch.device, dtype: str, timed: bool
) -> list[Row]:
    """A row for eager and for each way. Only the first way in a process has a true first step."""
    try:
        contest = Contest(name, ways, device, dtype)
    except networks.MissingError as error:
        return [Row(name, way, "skipped", str(error)) for way in ("eager", *ways)]
    if not timed:
        return [Row(name, way, first_step=first) for way, first in contest.first.items()]
    rows, timings = [], contest.timings(_EFFORT)
    for way, step in contest.steps.items():
        is_right, gap, note = contest.verdict(way)
        share, rest = shares.outside_products(step, device)
        row = Row(
            name,
            way,
            "ok" if is_right else "wrong",
            note,
            step=timings[way].median,
            speedup=timings["eager"].median / timings[way].median,
            spread=timings[way].spread,
            peak_bytes=contest.peak_bytes(way),
            first_step=contest.first[way],
            error=None if way == "eager" or math.isinf(gap) else gap,
            ceiling=1 - share if way == "eager" else None,
            rest=rest,
        )
        rows.append(row)
    return rows


def _in_new_process(
    name: str, ways: Sequence[str], device: torch.device, dtype: str, timed: bool
) -> list[Row]:
    arguments = [json.dumps([name, ways, str(device), dtype, timed])]
    with tempfile.TemporaryDirectory(prefix="opforge-models-") as folder:
        try:
            return [Row(**row) for row in fresh.run(__name__, arguments, folder)]
        except fresh.FailedError as error:
            return [Row(name, ways[0], "failed", str(error))]


def _rows_of(name: str, ways: Sequence[str], device: torch.device, dtype: str) -> list[Row]:
    """The last way's process times them all. If that fails, each is timed alone, to see which."""
    print(f"{name} in {dtype}: {', '.join(ways)}", file=sys.stderr, flush=True)
    *others, last = ways
    starts = {way: _in_new_process(name, [way], device, dtype, False)[-1] for way in others}
    working = [way for way, row in starts.items() if row.status != "failed"]
    rows = {row.way: row for row in _in_new_process(name, [last, *working], device, dtype, True)}
    if rows[last].status == "failed" and working:
        for way in (last, *working):
            rows |= {row.way: row for row in _in_new_process(name, [way], device, dtype, True)}
    for way, start in starts.items():
        rows[way] = replace(rows[way], first_step=start.first_step) if way in working else start
    return [replace(rows[way], dtype=dtype) for way in ("eager", *ways) if way in rows]


def _lines(rows: list[Row]) -> Iterator[str]:
    cells = [
        [
            f"model in {rows[0].dtype}",
            "way",
            "step",
            "",
            "over eager",
            "peak memory",
            "first step",
            "error",
        ]
    ]
    cells[0] += ["ceiling", "rest"]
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
            time_text(row.rest),
        ]
        for row in rows
        if row.step is not None
    ]
    yield from table(cells, 2)
    yield ""
    yield "A step is forward and backward. The first has empty caches, and imports the compiler."
    yield f"Error: in predictions, loss and gradients, as a share of eager's; limit {TOLERANCE:g}."
    if rows[0].dtype == "float32":
        yield "Past it, gradients must be nearer than eager's to those in float64."
    else:
        yield f"Past it, each may be {HALF_MARGIN} times as far from float64 as eager's."
    yield "Ceiling: the share of matrix products, convolutions and attention in an eager step."
    yield "Rest: the time outside those, under the profiler."
    plain, with_op = (
        next((row.step for row in rows if (row.model, row.way) == (name, "inductor")), None)
        for name in ("llama", "llama with of.swiglu")
    )
    if plain and with_op:
        yield f"Under Inductor, of.swiglu gives {plain / with_op:.2f}x the plain formula's speed."
    yield from dict.fromkeys(
        f"{row.model}{f', {row.way}' * (row.status != 'skipped')}: {row.status}: {row.note}"
        for row in rows
        if row.note
    )


def _on_changing_lengths(device: torch.device) -> dict[str, float]:
    found = {}
    with suppress(networks.MissingError):
        for name in architectures.ARCHITECTURES:
            found[name] = architectures.speedup(name, device)
            print(f"{name} on lengths that change: {found[name]:.2f}x eager", flush=True)
    return found


def run(
    device: torch.device,
    json_path: Path | None,
    dtypes: Sequence[torch.dtype] = (),
    names: Sequence[str] = (),
) -> bool:
    """Print the tables. False if a way that involves opforge failed, or gave a wrong result."""
    described, rows = environment.describe(device), []
    print(environment.headline(described))
    for dtype in map(name_of, dtypes or [torch.float32]):
        own = [row for name in names or _WAYS for row in _rows_of(name, _WAYS[name], device, dtype)]
        print("", *_lines(own), sep="\n", flush=True)
        rows += own
    is_whole = not names and any(row.dtype == "float32" for row in rows)
    changing = _on_changing_lengths(device) if is_whole else {}
    if json_path is not None:
        report = {"format": "opforge-bench-models", "version": FORMAT_VERSION}
        report |= {"environment": described, "rows": list(map(dataclasses.asdict, rows))}
        report["changing_lengths"] = changing
        json_path.write_text(json.dumps(report, indent=1, allow_nan=False) + "\n")
    ours = [
        row for row in rows if row.way in ("opforge", "fuse") or row.model == "llama with of.swiglu"
    ]
    return all(row.status in ("ok", "skipped") for row in ours)


if __name__ == "__main__":
    name, ways, device_name, dtype, timed = json.loads(sys.argv[1])
    measured = measure(name, ways, torch.device(device_name), dtype, timed)
    print(json.dumps(list(map(dataclasses.asdict, measured))))
