"""Fit the coefficients of the exponentials, logarithms and error functions.

python tools/fit_polynomials.py > opforge/ops/numerics/fitted.py
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import mpmath as mp
import numpy as np
from minimax import Fit, minimax

HEADER = '''\
"""Coefficients, the constant term first. Written by tools/fit_polynomials.py; do not edit."""

import torch

Table = dict[torch.dtype, tuple[float, ...]]'''


def of_root(function: Any) -> Any:
    return lambda z: function(mp.sqrt(z))


def fits(single: bool) -> Iterator[tuple[str, str, Fit]]:
    """Each table's name, what it approximates, and its fit for float32 or for float64."""
    yield (
        "EXP",
        "(e^r - 1 - r) / r^2 for |r| <= ln(2)/2.",
        minimax(
            lambda r: (mp.expm1(r) - r) / r**2,
            *(-0.3468, 0.3468, 4 if single else 9),
            weight=lambda r: r**2 / abs(mp.expm1(r)),
        ),
    )
    yield (
        "LOG",
        "(2 atanh(s) - 2s) / s^3 in s^2, for |s| <= 1/5.",
        minimax(
            of_root(lambda s: 2 * (mp.atanh(s) - s) / s**3),
            *(0, 0.04, 2 if single else 6),
            weight=lambda z: z / 2,
        ),
    )
    yield (
        "TANH",
        "(tanh(x) - x) / x^3 in x^2, for |x| <= 5/8.",
        minimax(
            of_root(lambda x: (mp.tanh(x) - x) / x**3),
            *(0, 0.625**2, 4 if single else 10),
            weight=lambda z: z,
        ),
    )
    yield (
        "TANHSHRINK",
        "(x - tanh(x)) / x^3 in x^2, for |x| <= 2.",
        minimax(of_root(lambda x: (x - mp.tanh(x)) / x**3), 0, 4, *((2, 2) if single else (4, 4))),
    )
    yield (
        "SINH",
        "(sinh(x) - x) / x^3 in x^2, for |x| <= 1.",
        minimax(
            of_root(lambda x: (mp.sinh(x) - x) / x**3), 0, 1, 2 if single else 6, weight=lambda z: z
        ),
    )
    yield (
        "ERF",
        "erf(x) / x - 1 in x^2, for |x| <= 1.",
        minimax(
            of_root(lambda x: mp.erf(x) / x - 1), 0, 1, 6 if single else 11, weight=lambda z: 1
        ),
    )
    if single:
        yield (
            "SHORT_EXP",
            "(e^r - 1) / r for |r| <= ln(2)/2.",
            minimax(
                lambda r: mp.expm1(r) / r, -0.3468, 0.3468, 4, weight=lambda r: abs(r) / mp.exp(r)
            ),
        )
        yield (
            "LOG1P",
            "(log(1 + e) - e) / e^2 for 0 <= e <= 1.",
            minimax(
                lambda e: (mp.log1p(e) - e) / e**2, 0, 1, 8, weight=lambda e: e**2 / mp.log1p(e)
            ),
        )
        yield (
            "ERFC_ROOT",
            "The fourth root of erfc(1 + t) for 0 <= t <= 3, weighted for the error of erf.",
            minimax(
                lambda t: mp.erfc(1 + t) ** 0.25,
                *(0, 3, 8),
                weight=lambda t: 4 * mp.erfc(1 + t) ** 0.75,
            ),
        )
    degrees = (4, 5) if single else (10, 11)
    yield (
        "ERFC",
        "erfc(x) e^(x^2) from 0 to where erfc underflows.",
        minimax(
            lambda x: mp.erfc(x) * mp.exp(x * x), 0, 10.1 if single else 27.3, *degrees, crowd=4
        ),
    )
    yield (
        "NORMAL",
        "ndtr(-x) e^(x^2/2) from 0 to where ndtr underflows.",
        minimax(
            lambda x: mp.ncdf(-x) * mp.exp(x * x / 2),
            0,
            14.7 if single else 38.8,
            *degrees,
            crowd=4,
        ),
    )


def main() -> None:
    tables: dict[str, tuple[str, list[str]]] = {}
    for dtype in ("float32", "float64"):
        for name, meaning, fit in fits(dtype == "float32"):
            parts = {name: (meaning, fit.numerator)}
            if len(fit.denominator) > 1:
                parts[f"{name}_BELOW"] = (f"The denominator of {name}.", fit.denominator)
            for part, (doc, coefficients) in parts.items():
                lines = tables.setdefault(part, (doc, []))[1]
                lines.append(f"    torch.{dtype}: (  # error 2^{math.log2(fit.error):.1f}")
                lines += [f"        {np.dtype(dtype).type(c)!s}," for c in coefficients]
                lines.append("    ),")
    print(HEADER)
    for name, (doc, lines) in tables.items():
        print("", f"{name}: Table = {{", *lines, "}", f'"""{doc}"""', sep="\n")


if __name__ == "__main__":
    main()
