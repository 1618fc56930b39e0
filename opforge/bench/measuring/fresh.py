"""Running a module in a new process, with caches of its own."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

_CACHES = ("OPFORGE_CACHE_DIR", "TRITON_CACHE_DIR", "TORCHINDUCTOR_CACHE_DIR", "TMPDIR")
"""Inductor keeps its precompiled headers under the last."""


class FailedError(Exception):
    """The process failed. The message is its most telling line."""


def environment() -> dict[str, str]:
    """The package may be run from a checkout that is not installed."""
    paths = filter(None, [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}


def failure(done: subprocess.CompletedProcess[str]) -> FailedError:
    lines = done.stderr.strip().splitlines() or [f"exit status {done.returncode}"]
    return FailedError(next((line for line in reversed(lines) if "Error" in line), lines[-1]))


def run(module: str, arguments: list[str], folder: str) -> Any:
    """The JSON on the last line that `module` prints. Its caches are in `folder`."""
    variables = environment() | {name: os.path.join(folder, name.lower()) for name in _CACHES}
    os.makedirs(variables["TMPDIR"], exist_ok=True)
    command = [sys.executable, "-m", module, *arguments]
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    if done.returncode:
        raise failure(done)
    return json.loads(done.stdout.splitlines()[-1])
