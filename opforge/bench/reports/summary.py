"""What a set of results comes to."""

from __future__ import annotations

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from ..measuring.measure import KERNEL_PEERS, PEERS, TORCH_PEERS, Result
from ..problems.cases import OUT

LARGE = 2**20
TINY = 64
FAR_BEHIND = 0.9
BEST = "best"
"""In place of a peer: in each case, the fastest of torch's."""
_OF_TORCH = (*TORCH_PEERS, *KERNEL_PEERS)


@dataclass(frozen=True)
class Mean:
    """The geometric mean of the speed-ups over one peer, in the cases where it was timed."""

    speedup: float
    cases: int


@dataclass(frozen=True)
class Summary:
    overall: dict[str, Mean]
    """This and `large` hold the elementwise cases."""
    large: dict[str, Mean]
    """From `LARGE` elements up."""
    rows: dict[str, Mean]
    """The cases along rows."""
    groups: dict[str, dict[str, Mean]]
    """For each group of formulas. These also have the mean over the `BEST` peer."""
    lowest: dict[str, float]
    """For each group, its least speed-up over the `BEST` peer."""
    lost: list[tuple[Result, float]]
    """Above `TINY` elements, the speed-ups below 1 over the best torch peer. Worst first."""
    tiny: list[tuple[Result, float]]
    """Up to `TINY` elements, our time as a multiple of eager's."""
    of_limit: list[tuple[Result, float]]
    """With `out=` from `LARGE` elements up, our speed as a share of the copy's."""


def _means(results: Sequence[Result], with_best: bool = False) -> dict[str, Mean]:
    found = {peer: _ratios(results, peer) for peer in PEERS if peer != "copy"}
    found |= {BEST: _ratios(results, *_OF_TORCH)} if with_best else {}
    return {
        peer: Mean(statistics.geometric_mean(ratio for _, ratio in ratios), len(ratios))
        for peer, ratios in found.items()
        if ratios
    }


def _ratios(results: Sequence[Result], *peers: str) -> list[tuple[Result, float]]:
    return [(result, ratio) for result in results if (ratio := result.speedup(*peers))]


def summarise(results: Sequence[Result]) -> Summary:
    tiny = [result for result in results if result.case.size <= TINY]
    rest = [result for result in results if result.case.size > TINY]
    large = [result for result in results if result.case.size >= LARGE]
    lost = [pair for pair in _ratios(rest, *_OF_TORCH) if pair[1] < 1]
    groups: dict[str, list[Result]] = {}
    for result, _ in _ratios(results, *_OF_TORCH):
        if result.case.group:
            groups.setdefault(result.case.group, []).append(result)
    return Summary(
        overall=_means([result for result in results if result.case.is_elementwise]),
        large=_means([result for result in large if result.case.is_elementwise]),
        rows=_means([result for result in results if result.case.along_rows]),
        groups={name: _means(own, with_best=True) for name, own in groups.items()},
        lowest={name: min(x for _, x in _ratios(own, *_OF_TORCH)) for name, own in groups.items()},
        lost=sorted(lost, key=lambda pair: pair[1]),
        tiny=[(result, 1 / ratio) for result, ratio in _ratios(tiny, "eager")],
        of_limit=_ratios([result for result in large if result.case.mode == OUT], "copy"),
    )
