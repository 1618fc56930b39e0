"""Fit the coefficients of the powers, the trigonometric functions and the special functions.

python tools/fit_series.py > opforge/ops/numerics/series.py
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import mpmath as mp
import numpy as np
from minimax import minimax

HEADER = '''"""Coefficients, constant term first. Written by tools/fit_series.py; do not edit."""

import torch

Table = dict[torch.dtype, tuple[float, ...]]

# fmt: off'''

Function = Callable[[Any], Any]


class Series(NamedTuple):
    name: str
    meaning: str
    function: Function
    interval: tuple[float, float]
    degrees: tuple[int | None, int]
    """For float32, where there is such a table, and for float64."""
    weight: Function | None = None
    """What turns an error of the fit into one of the result. Default: relative."""


def of_root(function: Function) -> Function:
    return lambda z: function(mp.sqrt(z))


def erfcx(x: Any) -> Any:
    with mp.workdps(100):
        return mp.erfc(x) * mp.exp(x * x)


def erfcx_scaled(t: Any) -> Any:
    x = 4 * (1 + t) / (1 - t)
    return (x + 0.5) * erfcx(x) - 0.5


def erfcx_excess(t: Any) -> Any:
    x = 4 * (1 + t) / (1 - t)
    return (x + 1) * (1 / (mp.sqrt(mp.pi) * erfcx(x)) - x)


def erfinv_central(t: Any) -> Any:
    x = mp.sqrt(-mp.expm1(-t - 2))
    return mp.erfinv(x) / x


def erfinv_tail(t: Any) -> Any:
    root = 1 / (t + 0.25) ** 2 / 8
    return root - mp.findroot(lambda y: mp.log(mp.erfc(y)) + root**2, root)


def bessel_far(order: int) -> Function:
    return lambda t: (x := 16 / (t + 1)) and mp.besseli(order, x) * mp.exp(-x) * mp.sqrt(x)


def all_series() -> Iterator[Series]:
    with mp.workdps(60):
        digamma_root = mp.findroot(mp.digamma, 1.46)
    yield Series(
        "ATANH_TAIL",
        "(2 atanh(s) - 2s - 2s^3/3) / s^5 in s^2, for |s| <= 0.172.",
        of_root(lambda s: 2 * (mp.atanh(s) - s - s**3 / 3) / s**5),
        *((0, 0.0295), (2, 6), lambda z: z * z / 2),
    )
    yield Series(
        "EXP_TAIL",
        "(e^r - 1 - r) / r^2 for |r| <= ln(2)/2.",
        lambda r: (mp.expm1(r) - r) / r**2,
        *((-0.3475, 0.3475), (5, 10)),
    )
    yield Series(
        "SINH",
        "(sinh(x) - x) / x^3 in x^2, for |x| <= 1.",
        of_root(lambda x: (mp.sinh(x) - x) / x**3),
        *((0, 1), (3, 6), lambda z: z),
    )
    yield Series(
        "SIN",
        "(sin(r) - r) / r^3 in r^2, for |r| <= 0.8.",
        of_root(lambda r: (mp.sin(r) - r) / r**3),
        *((0, 0.64), (2, 5), lambda z: z),
    )
    yield Series(
        "COS",
        "(cos(r) - 1 + r^2/2) / r^4 in r^2, for |r| <= 0.8.",
        of_root(lambda r: (mp.cos(r) - 1 + r * r / 2) / r**4),
        *((0, 0.64), (2, 5), lambda z: z * z),
    )
    yield Series(
        "ASIN",
        "(asin(x) - x) / x^3 in x^2, for |x| <= 1/2.",
        of_root(lambda x: (mp.asin(x) - x) / x**3),
        *((0, 0.25), (4, 12), lambda z: z),
    )
    yield Series(
        "ATAN",
        "(atan(x) - x) / x^3 in x^2, for |x| <= 1.",
        of_root(lambda x: (mp.atan(x) - x) / x**3),
        *((0, 1), (8, 19), lambda z: z),
    )
    yield Series(
        "ERFCX",
        "(x + 1/2) erfcx(x) - 1/2 in (x - 4) / (x + 4), for x >= 0.",
        *(erfcx_scaled, (-1, 1), (12, 25), lambda t: 2),
    )
    yield Series(
        "ERFCX_EXCESS",
        "(x + 1) (1 / (sqrt(pi) erfcx(x)) - x) in (x - 4) / (x + 4), for x >= 0.",
        *(erfcx_excess, (-1, 1), (15, 33)),
    )
    yield Series(
        "ERFINV",
        "erfinv(x) / x in w - 2, where w = -log(1 - x^2) <= 4.",
        *(erfinv_central, (-2, 2), (8, 19)),
    )
    yield Series(
        "ERFINV_TAIL",
        "t - erfinv(1 - exp(-t^2)) in 1 / sqrt(8t) - 1/4, for 2.1 <= t <= 27.3.",
        *(erfinv_tail, (-0.1824, -0.006), (7, 23), lambda t: 8 * (t + 0.25) ** 2),
    )
    yield Series(
        "LGAMMA",
        "lgamma(2 + t) / t for -0.65 <= t <= 0.35.",
        *(lambda t: mp.loggamma(2 + t) / t, (-0.651, 0.351), (None, 19)),
    )
    yield Series(
        "STIRLING",
        "x (lgamma(x) - (x - 1/2) log(x) + x - log(2 pi)/2) in 1/x^2, for x >= 8.",
        of_root(
            lambda v: (
                (mp.loggamma(1 / v) + (1 / v - 0.5) * mp.log(v) + 1 / v) / v
                - mp.log(2 * mp.pi) / 2 / v
            )
        ),
        *((0, 1 / 64), (None, 5), lambda z: mp.sqrt(z) / 8),
    )
    yield Series(
        "DIGAMMA",
        "digamma(x) / (x - its root) in x - 3/2, for 1 <= x <= 2.",
        *(lambda t: mp.digamma(t + 1.5) / (t + 1.5 - digamma_root), (-0.5, 0.5), (None, 22)),
    )
    yield Series(
        "DIGAMMA_FAR",
        "x^2 (log(x) - 1/(2x) - digamma(x)) in 1/x^2, for x >= 8.",
        of_root(lambda v: (-mp.log(v) - v / 2 - mp.digamma(1 / v)) / v**2),
        *((0, 1 / 64), (None, 5), lambda z: z / 2),
    )
    for order in (0, 1):
        yield Series(
            f"I{order}",
            f"i{order}(x){' / x' * order} in x^2, for |x| <= 8.",
            of_root(lambda x, order=order: mp.besseli(order, x) / x**order),
            *((0, 64), (9, 15)),
        )
        yield Series(
            f"I{order}_FAR",
            f"i{order}e(x) sqrt(x) in 16/x - 1, for x >= 8.",
            *(bessel_far(order), (-1, 1), (5, 24)),
        )


def wrapped(text: str, indent: int) -> list[str]:
    return textwrap.wrap(text, 100, initial_indent=" " * indent, subsequent_indent=" " * indent)


def main() -> None:
    print(HEADER)
    for series in all_series():
        print(f"{series.name}: Table = {{")
        for dtype, degree in zip(("float32", "float64"), series.degrees, strict=True):
            if degree is not None:
                fit = minimax(series.function, *series.interval, degree, weight=series.weight)
                text = " ".join(f"{np.dtype(dtype).type(c)!s}," for c in fit.numerator)
                print(f"    torch.{dtype}: (  # error 2^{math.log2(fit.error):.1f}")
                print(*wrapped(text, 8), "    ),", sep="\n")
        print("}", f'"""{series.meaning}"""\n', sep="\n")
    with mp.workprec(1400):
        digits = f"{int(mp.ldexp(2 / mp.pi, 1280)):x}"
    print("TWO_OVER_PI = (", *(f'    "{row}"' for row in textwrap.wrap(digits, 80)), ")", sep="\n")
    print('"""The hexadecimal digits of 2/pi, after the point."""\n# fmt: on')


if __name__ == "__main__":
    main()
