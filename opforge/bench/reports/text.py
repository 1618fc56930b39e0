"""Figures and tables as plain text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence


def digits(value: float) -> str:
    return f"{value:.{0 if abs(value) >= 99.95 else 1 if abs(value) >= 9.995 else 2}f}"


def time_text(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    units = ((1.0, "s"), (1e-3, "ms"), (1e-6, "us"))
    scale, unit = next((unit for unit in units if abs(seconds) >= unit[0]), (1e-9, "ns"))
    return f"{digits(seconds / scale)} {unit}"


def bytes_text(count: int | None) -> str:
    if count is None:
        return "-"
    scale, unit = next((u for u in ((2**20, "MiB"), (2**10, "KiB")) if count >= u[0]), (1, "B"))
    return f"{count / scale:.4g} {unit}"


def table(rows: Iterable[Sequence[str]], labels: int) -> Iterator[str]:
    """The first `labels` columns are set left, the others right."""
    cells = list(rows)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            c.ljust(widths[i]) if i < labels else c.rjust(widths[i]) for i, c in enumerate(row)
        )
        yield "  ".join(padded).rstrip()
