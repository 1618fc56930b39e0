"""Best polynomial and rational approximations, by Remez exchange on a fixed grid."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any, NamedTuple

import mpmath as mp

Function = Callable[[Any], Any]

_DIGITS = 60
_GRID = 400
_ROUNDS = 8


class Fit(NamedTuple):
    """Coefficients, the constant term first. The denominator's last one is 1."""

    numerator: list[float]
    denominator: list[float]
    error: float
    """The largest weighted error, before the coefficients were rounded."""


def minimax(
    function: Function,
    low: float,
    high: float,
    degree: int,
    over: int = 0,
    *,
    weight: Function | None = None,
    crowd: float = 0.0,
) -> Fit:
    """The fit of `degree`, divided by one of degree `over`, with the least weighted error.

    The error is relative unless `weight(x)` is given. No sample lies on an end or in the middle
    of the interval, so `function` may be 0/0 there. `crowd` above 0 moves the samples toward
    `low`, for a function that flattens over a long interval.
    """
    with mp.workdps(_DIGITS):
        steps = [(1 - mp.cospi((i + mp.mpf(0.5)) / _GRID)) / 2 for i in range(_GRID)]
        xs = [low + (high - low) * t / (1 + crowd * (1 - t)) for t in steps]
        ys = [function(x) for x in xs]
        weights = [weight(x) if weight else 1 / abs(y) for x, y in zip(xs, ys, strict=True)]
        count = degree + over + 2
        chosen = [int((i + 0.3) * _GRID / (count - 0.35)) for i in range(count)]
        below = [mp.mpf(1)]
        best = Fit([], [], mp.inf)
        for _ in range(_ROUNDS):
            for _ in range(3 if over else 1):
                points = [(xs[i], ys[i], weights[i]) for i in chosen]
                above, below = _level(points, degree, over, below)
            errors = [
                (_value(above, x) / _value(below, x) - y) * w
                for x, y, w in zip(xs, ys, weights, strict=True)
            ]
            worst = float(max(map(abs, errors)))
            if worst < best.error:
                best = Fit(*([float(c / below[-1]) for c in cs] for cs in (above, below)), worst)
            chosen = _peaks(errors, count)
            if len(chosen) < count:
                break
        return best


def _value(coefficients: list[Any], x: Any) -> Any:
    return mp.polyval(coefficients[::-1], x)


def _level(points: list[Any], degree: int, over: int, below: list[Any]) -> tuple[Any, Any]:
    """The fit whose error alternates at `points`. The last denominator keeps the system linear."""
    rows = [
        [x**k for k in range(degree + 1)]
        + [-y * x**k for k in range(1, over + 1)]
        + [(-1) ** i * _value(below, x) / w]
        for i, (x, y, w) in enumerate(points)
    ]
    solution = list(mp.lu_solve(mp.matrix(rows), mp.matrix([y for _, y, _ in points])))
    return solution[: degree + 1], [mp.mpf(1), *solution[degree + 1 : -1]]


def _peaks(errors: list[Any], count: int) -> list[int]:
    """Where the error is largest in each run of one sign."""
    runs = itertools.groupby(range(len(errors)), lambda i: errors[i] > 0)
    peaks = [max(run, key=lambda i: abs(errors[i])) for _, run in runs]
    while len(peaks) > count:
        peaks.pop(0 if abs(errors[peaks[0]]) < abs(errors[peaks[-1]]) else -1)
    return peaks
