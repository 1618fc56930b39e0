"""How long a new op's first call takes, in fresh processes with caches of their own.

Run as a module, this file is that process.
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import torch

from ..spec.define import elementwise
from .timing import synchronize

_FORMULAS = (
    lambda a, b: a * torch.sigmoid(a) * b,
    lambda a, b: torch.tanh(a / 30) * 30 + b,
    lambda a, b: torch.where(a > 0, a, 0.1 * a) * b,
    lambda a, b: torch.exp(-a * a) + b,
)
_SIZE = 2**16
_REPEATS = {"opforge": 3, "compile": 1}
_CACHES = ("OPFORGE_CACHE_DIR", "TRITON_CACHE_DIR", "TORCHINDUCTOR_CACHE_DIR", "TMPDIR")
"""Inductor keeps its precompiled headers under the last."""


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


def _in_new_process(contender: str, device: torch.device, folder: str) -> list[float]:
    # The package may be run from a checkout that is not installed.
    paths = filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
    environment = os.environ | {name: os.path.join(folder, name.lower()) for name in _CACHES}
    environment["PYTHONPATH"] = os.pathsep.join(paths)
    os.makedirs(environment["TMPDIR"], exist_ok=True)
    command = [sys.executable, "-m", __name__, contender, str(device)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def measure(contender: str, device: torch.device) -> Startup:
    """For "opforge" or "compile"."""
    runs = []
    for _ in range(_REPEATS[contender]):
        with tempfile.TemporaryDirectory(prefix="opforge-startup-") as folder:
            try:
                cold, *further = _in_new_process(contender, device, folder)
                runs.append((cold, max(further), _in_new_process(contender, device, folder)[0]))
            except subprocess.CalledProcessError as error:
                return Startup(failure=(error.stderr.strip() or str(error)).splitlines()[-1])
    cold, later, warm = map(statistics.median, zip(*runs, strict=True))
    return Startup(cold, later, warm)


if __name__ == "__main__":
    print(json.dumps(_first_calls(sys.argv[1], torch.device(sys.argv[2]))))
