"""A language model's last layer and its loss, forward and backward: time and peak memory."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as F

from ...ops.axes.heads import linear_cross_entropy
from ...spec.dtypes import name_of
from ...spec.geometry import Shape
from ..measuring import environment, memory
from ..measuring.compare import difference
from ..measuring.timing import Call, Effort, WallClock, interleaved
from ..reports.text import bytes_text, digits, table, time_text

NAME = "linear_cross_entropy"
SHAPE = (4096, 576, 50_000)
"""Tokens, width and vocabulary."""
FORMAT_VERSION = 1

_EAGER = "eager linear, then cross_entropy"
_EFFORT = Effort(min_rounds=3)


@dataclasses.dataclass
class Way:
    name: str
    seconds: float
    extra_bytes: int | None
    """The peak, less the gradients."""
    differs: str | None


def _calls(shape: Shape, dtype: torch.dtype, device: torch.device) -> dict[str, Call]:
    tokens, width, classes = shape
    like: dict[str, Any] = {"device": device, "generator": torch.Generator(device).manual_seed(0)}
    x = torch.randn(tokens, width, **like).to(dtype).requires_grad_()
    w = (torch.randn(classes, width, **like) * width**-0.5).to(dtype).requires_grad_()
    target = torch.randint(classes, (tokens,), **like)
    losses = {
        _EAGER: lambda: F.cross_entropy(F.linear(x, w), target),
        "opforge": lambda: linear_cross_entropy(x, w, target),
        'opforge, reduction="none"': (
            lambda: linear_cross_entropy(x, w, target, reduction="none").mean()
        ),
    }
    if hasattr(F, NAME):  # without options, it is the two eager steps
        options = torch.nn.LinearCrossEntropyOptions()
        losses[f"torch's {NAME}"] = lambda: F.linear_cross_entropy(x, w, target, options=options)

    def with_backward(loss: Call) -> Call:
        return lambda: (y := loss(), *torch.autograd.grad(y, (x, w)))

    return {name: with_backward(loss) for name, loss in losses.items()}


def _with_extra_bytes(call: Call, device: torch.device) -> tuple[list[torch.Tensor], int | None]:
    results: list[torch.Tensor] = []
    peak = memory.peak_bytes(lambda: results.extend(call()), device)
    extra = peak and max(peak - sum(grad.nbytes for grad in results[1:]), 0)
    return results or list(call()), extra


def measure(shape: Shape, dtype: torch.dtype, device: torch.device) -> list[Way]:
    calls = _calls(shape, dtype, device)
    for call in _calls((min(shape[0], 64), 1, shape[2]), dtype, device).values():
        call()  # what is built or imported once is no part of a peak
    found, wanted = {}, None
    for name, call in calls.items():
        results, extra = _with_extra_bytes(call, device)
        wanted = wanted or results
        # All three are sums, which the logits' size tells `difference`.
        logits = results[0].new_empty(()).expand(shape[0], shape[2])
        gap = difference(results, wanted, [logits])
        found[name] = extra, gap.text if gap and gap.is_serious else None
    del results, wanted
    timings = interleaved(calls, WallClock(device, warm=False), _EFFORT)
    return [Way(name, timings[name].median, *found[name]) for name in calls]


def _lines(ways: list[Way], logits: int) -> Iterator[str]:
    rows = [["forward+backward", "time", "vs eager", "beyond gradients", "of the logits"]]
    for way in ways:
        share = "-" if way.extra_bytes is None else digits(way.extra_bytes / logits)
        speed = [time_text(way.seconds), digits(ways[0].seconds / way.seconds) + "x"]
        rows.append([way.name, *speed, bytes_text(way.extra_bytes), share])
    yield from table(rows, 1)
    yield from (f"{way.name}, against eager: {way.differs}" for way in ways if way.differs)


def run(shape: Shape, dtype: torch.dtype, device: torch.device, json_path: Path | None) -> bool:
    """Print the table. False if our results are not eager's."""
    described, ways = environment.describe(device), measure(shape, dtype, device)
    logits = shape[0] * shape[2] * dtype.itemsize
    title = "{} tokens of width {}, {} classes".format(*shape)
    title += f", {name_of(dtype)}: the logits are {bytes_text(logits)}"
    print(environment.headline(described), title, "", *_lines(ways, logits), sep="\n")
    if json_path is not None:
        report: dict[str, Any] = {"format": "opforge-bench-head", "version": FORMAT_VERSION}
        report |= {"environment": described, "shape": shape, "dtype": name_of(dtype)}
        report["rows"] = list(map(dataclasses.asdict, ways))
        json_path.write_text(json.dumps(report, indent=1) + "\n", encoding="utf-8")
    return not any(way.differs for way in ways if way.name.startswith("opforge"))
