"""Everything that one run measured, and its JSON form."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from typing import Any

from ...spec.dtypes import name_of
from ..measuring import scaling
from ..measuring.facade import Overhead
from ..measuring.measure import OURS, Entry, Result
from ..measuring.new_shapes import NewShapes
from ..measuring.startup import Startup
from ..measuring.timing import Timing
from ..problems.cases import value_text
from .summary import Mean, summarise

FORMAT_VERSION = 1


@dataclass
class Report:
    environment: dict[str, Any]
    results: list[Result] = field(default_factory=list)
    scaling: list[Result] = field(default_factory=list)
    startup: dict[str, Startup] = field(default_factory=dict)
    facade: list[Overhead] = field(default_factory=list)
    huge_pages: dict[str, Any] | None = None
    new_shapes: list[NewShapes] = field(default_factory=list)
    """The report of a second run, in which torch asked for them too."""

    @property
    def is_sound(self) -> bool:
        started = OURS not in self.startup or self.startup[OURS].failure is None
        repeated = self.huge_pages is None or self.huge_pages["is_sound"]
        return (
            started
            and repeated
            and all(result.is_sound for result in (*self.results, *self.scaling))
        )

    def as_json(self) -> dict[str, Any]:
        steps = {id(step.result): step for step in scaling.steps(self.scaling)}
        return {
            "format": "opforge-bench",
            "version": FORMAT_VERSION,
            "environment": self.environment,
            "cases": [_result(result) for result in self.results],
            "summary": _summary(self.results),
            "with_huge_pages": self.huge_pages,
            "scaling": [_result(r) | _step(steps.get(id(r))) for r in self.scaling],
            "startup": {name: dataclasses.asdict(found) for name, found in self.startup.items()},
            "new_shapes": [dataclasses.asdict(x) | {"cost": x.cost} for x in self.new_shapes],
            "facade": [
                {
                    "call": found.call,
                    "plain": _timing(found.plain),
                    "wrapped": _timing(found.wrapped),
                    "added": found.added,
                }
                for found in self.facade
            ],
        }


def _timing(timing: Timing | None) -> dict[str, Any] | None:
    if timing is None:
        return None
    return {"median": timing.median, "q1": timing.low, "q3": timing.high, "samples": timing.samples}


def _entry(result: Result, name: str, entry: Entry) -> dict[str, Any]:
    return {
        "status": entry.status,
        "note": entry.note,
        "seconds": _timing(entry.timing),
        "gb_per_s": result.moved_bytes / entry.timing.median / 1e9 if entry.timing else None,
        "speedup": result.speedup(name),
        "saved_bytes": entry.saved_bytes,
    }


def _result(result: Result) -> dict[str, Any]:
    case = result.case
    return {
        "name": str(case),
        "op": case.op,
        "arguments": {name: value_text(value) for name, value in case.arguments.items()},
        "dtype": name_of(case.dtype),
        "size": case.size,
        "layout": case.layout,
        "mode": case.mode,
        "shapes": result.shapes,
        "dtypes": [name_of(dtype) for dtype in result.dtypes],
        "along_rows": case.along_rows,
        "group": case.group,
        "too_close": result.too_close(),
        "clock": result.clock,
        "input_bytes": result.input_bytes,
        "output_bytes": result.output_bytes,
        "gradient_bytes": result.gradient_bytes,
        "moved_bytes": result.moved_bytes,
        "peak_bytes": result.peak_bytes,
        "contenders": {name: _entry(result, name, e) for name, e in result.entries.items()},
    }


def _step(step: scaling.Step | None) -> dict[str, Any]:
    return {"growth": step.growth if step else None}


def _means(means: dict[str, Mean]) -> dict[str, Any]:
    return {peer: dataclasses.asdict(mean) for peer, mean in means.items()}


def _summary(results: list[Result]) -> dict[str, Any]:
    summary = summarise(results)
    means = {"overall": summary.overall, "large": summary.large, "rows": summary.rows}
    lists = {"lost": summary.lost, "tiny": summary.tiny, "of_limit": summary.of_limit}
    return {
        **{name: _means(found) for name, found in means.items()},
        "groups": {name: _means(found) for name, found in summary.groups.items()},
        "lowest": summary.lowest,
        **{k: {str(result.case): ratio for result, ratio in v} for k, v in lists.items()},
    }
