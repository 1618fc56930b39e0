"""How much arithmetic a kernel does for its memory traffic, and how much some may do."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...backends.triton.launch import Launch
from .paths import Count


def figures(call: Launch, path: Sequence[Count]) -> dict[str, float]:
    """Of the whole grid. `path` has the counts at each depth of loops."""
    effort, threads = call.effort, call.programs * call.threads
    runs = [threads * math.prod(effort.trips[:depth]) for depth in range(len(path))]
    instructions, float64 = (
        sum(count * times for count, times in zip(counts, runs, strict=True))
        for counts in zip(*path, strict=True)
    )
    return {
        "instructions_per_byte": round(instructions / effort.bytes, 3),
        "float64_per_element": round(float64 / effort.elements, 4),
    }


class Budget(NamedTuple):
    figure: str
    limit: float
    arch: str
    dtype: str
    ops: tuple[str, ...]
    loops: tuple[str, ...]


_ACTIVATIONS = ("silu", "sigmoid", "tanh", "gelu", "softplus", "log", "swiglu", "bias_gelu")
_SUMS = ("sum of all", "sum of rows", "sum of columns")
_ALONG_ROWS = ("rms_norm", "layer_norm", "softmax", "cross_entropy", "cumsum", "amax", "amin")
_LENGTHS = ("rows of 64", "rows of 4096", "rows of 131072")

BUDGETS = (
    # An H100 issues 11.15 instructions in the time that it moves a byte. This is 0.8 of that.
    Budget("instructions_per_byte", 8.9, "sm_90", "bfloat16", _ACTIVATIONS, ("flat",)),
    Budget("instructions_per_byte", 8.9, "sm_90", "bfloat16", ("bias_gelu",), ("rows", _SUMS[1])),
    Budget("instructions_per_byte", 11.15, "sm_90", "bfloat16", _ALONG_ROWS, _LENGTHS),
    # On an L4 or an RTX card, one float64 instruction takes as long as 64 others.
    Budget("float64_per_element", 0.1, "sm_89", "float32", ("adamw_step_",), ("flat",)),
    Budget("float64_per_element", 0.1, "sm_89", "float32", ("sum", "mean"), ("flat", *_SUMS)),
)


def excesses(row: Mapping[str, Any]) -> Iterator[str]:
    """The budgets that a row of the report is over."""
    for figure, limit, arch, dtype, ops, loops in BUDGETS:
        held = (row["arch"], row["dtype"]) == (arch, dtype)
        if held and row["op"] in ops and row["loop"] in loops and row[figure] > limit:
            yield f"has {row[figure]} {figure.replace('_', ' ')}, over its budget of {limit}"
