"""Time per element and peak memory, as a large input grows tenfold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..problems.cases import Case
from .measure import Result

BASE_SIZE = 2**24
FACTORS = (1, 3, 10)


@dataclass(frozen=True)
class Step:
    result: Result
    seconds_per_element: float
    growth: float
    """The time per element, as a multiple of that at the smallest size."""
    peak_share: float | None
    """The peak memory of a call, as a multiple of its outputs."""


def series(case: Case) -> list[Case]:
    return [replace(case, size=case.size * factor) for factor in FACTORS]


def steps(results: Sequence[Result]) -> list[Step]:
    """The steps that were timed, given the results of one series after another."""
    found = []
    for start in range(0, len(results), len(FACTORS)):
        first = None
        for result in results[start : start + len(FACTORS)]:
            if (seconds := result.seconds()) is not None:
                each, peak = seconds / result.case.size, result.peak_bytes
                first = first or each
                share = None if peak is None else peak / result.output_bytes
                found.append(Step(result, each, each / first, share))
    return found
