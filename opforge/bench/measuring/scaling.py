"""Time per element and peak memory, as a large input grows tenfold."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..problems.cases import BACKWARD, Case
from .measure import Result

BASE_SIZE = 2**24
BASE_ROWS_SIZE = 2**23
FACTORS = (1, 3, 10)


@dataclass(frozen=True)
class Step:
    result: Result
    seconds_per_element: float
    growth: float
    """The time per element, as a multiple of that at the smallest size."""
    peak_share: float | None
    """The peak memory of a call, as a multiple of its outputs and gradients."""


def series(case: Case) -> list[Case]:
    """As many cases as `FACTORS`. A row op gets ten times the rows, then ten times the length."""
    if case.shape is None:
        return [replace(case, size=case.size * factor) for factor in FACTORS]
    (first, *rest), most = case.shape, FACTORS[-1]
    shapes = [(first * factor, *rest) for factor in FACTORS]
    if case.along_rows:
        *lead, length = case.shape
        first, *rest = lead or [1]
        shapes = [case.shape, (first * most, *rest, length), (*lead, length * most)]
    return [replace(case, size=math.prod(shape), shape=shape) for shape in shapes]


def made_bytes(result: Result) -> int:
    """What a call has to allocate: its outputs and gradients."""
    return result.gradient_bytes + (0 if result.case.mode == BACKWARD else result.output_bytes)


def steps(results: Sequence[Result]) -> list[Step]:
    """The steps that were timed, given the results of one series after another."""
    found = []
    for start in range(0, len(results), len(FACTORS)):
        first = None
        for result in results[start : start + len(FACTORS)]:
            if (seconds := result.seconds()) is not None:
                each, peak = seconds / result.case.size, result.peak_bytes
                first = first or each
                share = None if peak is None else peak / made_bytes(result)
                found.append(Step(result, each, each / first, share))
    return found
