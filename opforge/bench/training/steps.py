"""`opforge bench --optimisers`: an AdamW step and gradient clipping, beside torch's quickest."""

from __future__ import annotations

import dataclasses
import itertools
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from ...optim import AdamW
from ...spec.dtypes import name_of
from ...spec.geometry import Shape
from ...training.lists.clipping import clip_grad_norm_
from ...training.optim.rule import ROUNDINGS
from ..measuring import environment, timing
from ..reports.text import table, time_text
from . import networks

FORMAT_VERSION = 1
EFFORT = timing.Effort(seconds=0.5, min_rounds=7, max_rounds=101)

_TOLERATED = {torch.float32: 1e-4, torch.bfloat16: 2**-5}
"""As a share of the peer's largest magnitude."""
_NORM_DRIFT = 2**-8  # torch's float32 norm of 28 million elements is 0.16% short


def _smollm2() -> list[Shape]:
    """The parameters of SmolLM2-135M, whose embedding is its head too."""
    attention = [(576, 576), (192, 576), (192, 576), (576, 576)]
    layer = [*attention, (1536, 576), (1536, 576), (576, 1536), (576,), (576,)]
    return [(49152, 576), *layer * 30, (576,)]


MODELS: dict[str, Callable[[], list[Shape]]] = {
    "SmolLM2-135M": _smollm2,
    "llama": lambda: [tuple(x.shape) for x in networks.llama()[0].parameters()],
}


@dataclass(frozen=True)
class Row:
    """Times are in seconds."""

    model: str
    dtype: str
    case: str
    peer: str
    ours: float
    theirs: float
    speedup: float
    spread: float
    agrees: bool


Params = list[torch.Tensor]
Contenders = Iterator[tuple[str, str, timing.Call, timing.Call]]


def _clipper(clip: Callable[..., Any], params: Params, **options: Any) -> timing.Call:
    """Each call has a lower bound than the last, so each has to scale the gradients."""
    start = sum(x.numel() for x in params) ** 0.5 / 2
    bounds = (start * 0.99**k for k in itertools.count())
    return lambda: clip(params, next(bounds), **options)


def _contenders(ours: Params, theirs: Params) -> Contenders:
    is_rounded = ours[0].dtype is torch.bfloat16
    for rounding in ROUNDINGS if is_rounded else ROUNDINGS[:1]:
        case = f"AdamW, {rounding}" if is_rounded else "AdamW"
        yield (
            case,
            "fused=True",
            AdamW(ours, rounding=rounding).step,
            torch.optim.AdamW(theirs, fused=True).step,
        )
    clip = _clipper(torch.nn.utils.clip_grad_norm_, theirs, foreach=True)
    yield "clip_grad_norm_", "foreach=True", _clipper(clip_grad_norm_, ours), clip


def _agree(ours: Params, theirs: Params) -> bool:
    def close(x: Any, y: Any, slack: float) -> bool:
        return (x - y).abs().max() <= (_TOLERATED[y.dtype] + slack) * y.abs().max()

    pairs = zip(ours, theirs, strict=True)
    return all(close(x, y, 0) and close(x.grad, y.grad, _NORM_DRIFT) for x, y in pairs)


def measure(model: str, dtype: torch.dtype, device: torch.device) -> Iterator[Row]:
    torch.manual_seed(0)
    shapes = MODELS[model]()
    ours, theirs = ([torch.empty(s, dtype=dtype, device=device) for s in shapes] for _ in range(2))
    for x, y in zip(ours, theirs, strict=True):
        x.grad = torch.randn_like(x)
        y.grad = x.grad.clone()
    for case, peer, *calls in _contenders(ours, theirs):
        for x in (*ours, *theirs):
            x.zero_()  # so that the comparison sees the step alone
        for call in calls:
            call()
        agrees = _agree(ours, theirs)
        clock = timing.WallClock(device, warm=sum(x.numel() for x in ours) < 2**23)
        own, other = timing.interleaved(dict(zip("ab", calls, strict=True)), clock, EFFORT).values()
        figures = own.median, other.median, other.median / own.median, max(own.spread, other.spread)
        del calls, call  # the state
        yield Row(model, name_of(dtype), case, peer, *figures, agrees)


def run(device: torch.device, dtypes: Sequence[torch.dtype], json_path: Path | None) -> bool:
    """Print the table. False if a result is not torch's."""
    described = environment.describe(device)
    rows = [
        row for model in MODELS for d in dtypes or _TOLERATED for row in measure(model, d, device)
    ]
    cells = [["model", "dtype", "case", "torch's", "opforge", "torch", "speed-up", ""]]
    for row in rows:
        times = time_text(row.ours), time_text(row.theirs)
        verdict = f"{row.speedup:.2f}x" if row.agrees else "WRONG"
        cells.append(
            [row.model, row.dtype, row.case, row.peer, *times, verdict, f"±{row.spread:.0%}"]
        )
    print(environment.headline(described), "", *table(cells, 4), sep="\n")
    if json_path is not None:
        report = {"format": "opforge-bench-optimisers", "version": FORMAT_VERSION}
        report |= {"environment": described, "rows": list(map(dataclasses.asdict, rows))}
        json_path.write_text(json.dumps(report, indent=1, allow_nan=False) + "\n")
    return all(row.agrees for row in rows)
