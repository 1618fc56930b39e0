"""Ops from spec files."""

from __future__ import annotations

import runpy
from pathlib import Path

from ..spec.define import define
from ..spec.op import Op
from ..spec.specs import Spec


def ops_in_file(path: Path) -> dict[str, Op]:
    """The ops and specs that a Python file defines at its top level, by name."""
    values = runpy.run_path(str(path)).values()
    ops = {v.spec.name: v for v in values if isinstance(v, Op) and v.traits is None}
    return {v.name: define(v) for v in values if isinstance(v, Spec)} | ops
