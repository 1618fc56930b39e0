"""The suite's largest cases again, with torch told to ask for huge pages as opforge does."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...spec.dtypes import name_of
from ..problems.cases import Case
from . import fresh

SIZE = 2**24
VARIABLE = "THP_MEM_ALLOC_ENABLE"


def is_repeated(case: Case) -> bool:
    return case.size == SIZE and case.is_elementwise


def measure(cases: Sequence[Case], peers: Sequence[str]) -> dict[str, Any]:
    """The JSON report of these cases. Torch reads the variable once, so it takes a new process."""
    words = ["--suite", "--no-rows", "--device=cpu", f"--size={SIZE}"]
    words += [f"--peer={peer}" for peer in peers]
    for case in cases:
        words += [case.op, f"--dtype={name_of(case.dtype)}"]
        words += [f"--layout={case.layout}", f"--mode={case.mode}"]
    with tempfile.TemporaryDirectory(prefix="opforge-") as folder:
        path = Path(folder, "report.json")
        done = subprocess.run(
            [sys.executable, "-m", "opforge", "bench", *dict.fromkeys(words), f"--json={path}"],
            env=fresh.environment() | {VARIABLE: "1"},
            capture_output=True,
            text=True,
        )
        if not path.exists():
            raise fresh.failure(done)
        return json.loads(path.read_text(encoding="utf-8")) | {"is_sound": not done.returncode}
