"""How long a new op's first call takes, in fresh processes with caches of their own.

Run as a module, this file is that process.
"""

from __future__ import annotations

import json
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass

import torch

from ...spec.define import elementwise
from . import fresh
from .timing import synchronize

_FORMULAS = (
    lambda a, b: a * torch.sigmoid(a) * b,
    lambda a, b: torch.tanh(a / 30) * 30 + b,
    lambda a, b: torch.where(a > 0, a, 0.1 * a) * b,
    lambda a, b: torch.exp(-a * a) + b,
)
_SIZE = 2**16
_REPEATS = {"opforge": 3, "compile": 1}


@dataclass(frozen=True)
class Startup:
    """Seconds from defining an op to its first result. Importing the packages is left out."""

    cold: float | None = None
    further: float | None = None
    """Each further new op in the same process: the slowest of them."""
    warm: float | None = None
    """The first op of a second process, which finds the caches filled."""
    failure: str | None = None


def _first_calls(contender: str, device: torch.device) -> list[float]:
    a, b = torch.randn(2, _SIZE, device=device)
    seconds = []
    for formula in _FORMULAS:
        wanted = formula(a, b)
        synchronize(device)
        start = time.perf_counter()
        if contender == "opforge":
            got = elementwise(formula, name="new_op")(a, b)
        else:
            got = torch.compile(formula, fullgraph=True)(a, b)
        synchronize(device)
        seconds.append(time.perf_counter() - start)
        torch.testing.assert_close(got, wanted)
    return seconds


def measure(contender: str, device: torch.device) -> Startup:
    """For "opforge" or "compile"."""
    runs = []
    for _ in range(_REPEATS[contender]):
        with tempfile.TemporaryDirectory(prefix="opforge-startup-") as folder:
            try:
                cold, *further = fresh.run(__name__, [contender, str(device)], folder)
                warm, *_ = fresh.run(__name__, [contender, str(device)], folder)
            except fresh.FailedError as error:
                return Startup(failure=str(error))
        runs.append((cold, max(further), warm))
    cold, later, warm = map(statistics.median, zip(*runs, strict=True))
    return Startup(cold, later, warm)


if __name__ == "__main__":
    print(json.dumps(_first_calls(sys.argv[1], torch.device(sys.argv[2]))))
