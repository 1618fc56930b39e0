"""Speed-ups as a picture: one line per case, one mark per peer."""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...spec.dtypes import name_of
from ..measuring.environment import headline
from ..measuring.measure import Result
from ..problems.cases import FORWARD, OUT, size_text
from .report import Report

FORMATS = (".png", ".svg", ".pdf")

# Shapes tell the peers apart as well as colours do.
_MARKS = {
    "eager": ("eager torch", "o", "#0072b2"),
    "compile": ("torch.compile", "D", "#d55e00"),
    "numpy": ("NumPy", "s", "#009e73"),
    "numba": ("Numba", "^", "#cc79a7"),
    "numexpr": ("numexpr", "v", "#e69f00"),
    "copy": ("the fastest copy", "|", "#444444"),
}
_ROW_INCHES, _PANEL_INCHES = 0.2, 6.8
_MOST_IN_ONE_COLUMN = 40


def _label(result: Result) -> str:
    case = result.case
    parts = [case.title, name_of(case.dtype), case.layout, case.mode]
    return ", ".join(part for part in parts if part not in ("flat", FORWARD))


def _shown(result: Result, peer: str) -> float | None:
    """The copy allocates nothing, so it is a like-for-like peer only beside `out=`."""
    return None if peer == "copy" and result.case.mode != OUT else result.speedup(peer)


def _panel(axes: Any, size: int, results: Sequence[Result], limits: tuple[float, float]) -> None:
    axes.set_xscale("log", base=2)
    axes.axvspan(limits[0], 1, color="#f3f3f3", zorder=0)
    axes.axvline(1, color="black", linewidth=0.8)
    for peer, (label, marker, colour) in _MARKS.items():
        points = [(x, row) for row, r in enumerate(results) if (x := _shown(r, peer))]
        if points:
            style = {"marker": marker, "color": colour, "s": 60 if peer == "copy" else 24}
            axes.scatter(*zip(*points, strict=True), label=label, zorder=3, **style)
    powers = range(math.ceil(math.log2(limits[0])), math.floor(math.log2(limits[1])) + 1)
    ticks = [power for power in powers if power % (1 + len(powers) // 9) == 0]
    axes.set_xticks(
        [2.0**p for p in ticks], [f"{2**p}×" if p >= 0 else f"1/{2**-p}" for p in ticks]
    )
    axes.set_yticks(range(len(results)), [_label(result) for result in results], parse_math=False)
    axes.set(xlim=limits, ylim=(len(results) - 0.4, -0.6))
    axes.set_title(f"{size_text(size)} elements", loc="left", fontsize=9, fontweight="bold")
    axes.grid(color="#dddddd", linewidth=0.5)
    axes.minorticks_off()
    axes.tick_params(length=0, labelsize=8)
    axes.spines[:].set_visible(False)


def draw(report: Report, path: Path) -> bool:
    """Write the plot, with one panel per size. False if there is nothing to draw."""
    from matplotlib.figure import Figure

    by_size: dict[int, list[Result]] = {}
    for result in sorted(report.results, key=lambda result: result.case.size):
        if any(_shown(result, peer) for peer in _MARKS):
            by_size.setdefault(result.case.size, []).append(result)
    ratios = [x for result in report.results for peer in _MARKS if (x := _shown(result, peer))]
    if not ratios:
        return False
    limits = min(*ratios, 0.6) / 1.25, max(*ratios, 1.8) * 1.25
    counts = [len(results) for results in by_size.values()]
    columns = 2 if sum(counts) > _MOST_IN_ONE_COLUMN and len(counts) > 1 else 1
    heights = [max(counts[i : i + columns]) for i in range(0, len(counts), columns)]
    inches = _PANEL_INCHES * columns + 1, _ROW_INCHES * sum(heights) + 0.55 * len(heights) + 1.2
    figure: Any = Figure(figsize=inches, dpi=130, layout="constrained")
    grid = figure.add_gridspec(len(heights), columns, height_ratios=heights)
    legend: dict[str, Any] = {}
    for i, (size, results) in enumerate(by_size.items()):
        axes = figure.add_subplot(grid[divmod(i, columns)])
        _panel(axes, size, results, limits)
        handles, labels = axes.get_legend_handles_labels()
        legend |= dict(zip(labels, handles, strict=True))
    figure.suptitle("How many times faster opforge is than each peer (shaded: slower)", fontsize=11)
    key = figure.legend(
        list(legend.values()),
        list(legend),
        loc="outside lower center",
        ncols=len(legend),
        frameon=False,
        fontsize=8,
        title=headline(report.environment),
        title_fontsize=7,
    )
    key.get_title().set(color="#555555", parse_math=False)
    figure.savefig(path)
    return True
