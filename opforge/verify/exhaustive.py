"""`verify --exhaustive`: choosing the sweeps, and the accuracy table that they make."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import torch

from ..backends import selection
from ..backends.errors import UnavailableError
from ..spec import dtypes, probe
from ..spec.dtypes import name_of
from ..spec.errors import CpuOnlyError, DtypeError
from ..spec.op import Op
from ..spec.signature import Arg
from ..spec.specs import ElementwiseSpec
from .bounds.calls import NoReferenceError
from .report import Failure, figure, header
from .sweep import Sweep, Worst
from .targets import Target

SWEPT = (
    *(dtype for dtype in dtypes.STORABLE if dtype.itemsize < 4),
    torch.float32,
)


def _sweep(op: Op, dtype: torch.dtype) -> Sweep | None:
    """None unless the op has one tensor input, and takes this dtype for it."""
    if not isinstance(op.spec, ElementwiseSpec):
        return None
    try:
        fixed = probe.example_values(op)
        signature = probe.signature_for(op, dtype)
    except (DtypeError, probe.NoExampleError):
        return None
    entries = dict(zip(op.spec.parameters.names, signature, strict=True))
    tensors = [name for name in entries if name not in fixed]
    if len(tensors) != 1 or entries[tensors[0]] != Arg(dtype):
        return None
    return Sweep(op, dtype, fixed, tensors[0])


def plan(ops: Mapping[str, Op], only: Sequence[torch.dtype], named: bool) -> list[Sweep]:
    """The sweeps of the unary ops. If they were `named`, any other op is an error."""
    for dtype in only:
        if dtype not in SWEPT:
            known = ", ".join(map(name_of, SWEPT))
            raise ValueError(f"{name_of(dtype)} has too many values; use one of {known}")
    sweeps = []
    for name, op in ops.items():
        own = [s for s in (_sweep(op, dtype) for dtype in only or SWEPT) if s is not None]
        if named and not own:
            raise ValueError(
                f"{name} is no elementwise op of one tensor in these dtypes; leave it out"
            )
        sweeps += own
    if not sweeps:
        raise ValueError("none of the ops is an elementwise op of one tensor in these dtypes")
    return sweeps


def _figure(worst: Worst | None) -> str:
    if worst is None:
        return "–"
    if math.isinf(worst.ulp):
        return "not finite"
    return figure(worst.ulp)


def _json(worst: Worst | None) -> dict[str, Any] | None:
    """JSON has no infinity, so an error that is not finite is null."""
    return worst and {**asdict(worst), "ulp": None if math.isinf(worst.ulp) else worst.ulp}  # type: ignore[return-value]


@dataclass
class Table:
    sweeps: Sequence[Sweep]
    target: Target
    skipped: dict[Sweep, str]

    def _failure(self, sweep: Sweep) -> Failure | None:
        if sweep.mismatch is None:
            return None
        place = ("--backend", self.target.backend, "--device", str(self.target.device))
        choice = ("--exhaustive", "--dtype", name_of(sweep.dtype), sweep.op.spec.name)
        return Failure("every input", sweep.mismatch, (*place, *choice))

    def _status(self, sweep: Sweep) -> str:
        return "skipped" if sweep in self.skipped else "failed" if sweep.mismatch else "passed"

    def _cells(self, sweep: Sweep | None) -> list[str]:
        if sweep is None or sweep in self.skipped:
            return ["–" if sweep is None else "skipped", "–"]
        ours = "exact" if sweep.is_exact and not sweep.ours.ulp else _figure(sweep.ours)
        return ["FAILED" if sweep.mismatch else ours, _figure(sweep.torchs)]

    def lines(self, common: Sequence[str] = ()) -> Iterator[str]:
        peers = f"{self.target.description}, and torch {torch.__version__}"
        yield f"Worst error in ULPs over every input: {peers}."
        yield ""
        found = {(sweep.op, sweep.dtype): sweep for sweep in self.sweeps}
        columns = [dtype for dtype in SWEPT if any(s.dtype is dtype for s in self.sweeps)]
        rows = [["op", *(title for dtype in columns for title in (name_of(dtype), "torch"))]]
        rows.append(["---", *["---:"] * (2 * len(columns))])
        for op in dict.fromkeys(sweep.op for sweep in self.sweeps):
            cells = (cell for dtype in columns for cell in self._cells(found.get((op, dtype))))
            rows.append([f"`{op.spec.name}`", *cells])
        yield from (f"| {' | '.join(row)} |" for row in rows)
        for sweep in self.sweeps:
            title = f"{sweep.op.spec.name} in {name_of(sweep.dtype)} on {self.target.backend}"
            if (failure := self._failure(sweep)) is not None:
                yield ""
                yield from failure.lines(title, common)
            elif sweep in self.skipped:
                yield f"\nskipped {title}: {self.skipped[sweep]}"

    def as_json(self, common: Sequence[str] = ()) -> dict[str, Any]:
        statuses = set(map(self._status, self.sweeps))
        return {
            **header("exhaustive"),
            "ok": "passed" in statuses and "failed" not in statuses,
            "backends": [self.target.as_json()],
            "results": [
                {
                    "op": sweep.op.spec.name,
                    "dtype": name_of(sweep.dtype),
                    "backend": self.target.backend,
                    "status": self._status(sweep),
                    "inputs": sweep.inputs,
                    "compared": sweep.tally.compared,
                    "unbounded": sweep.tally.unbounded,
                    "worst": _json(sweep.ours),
                    "torch_worst": _json(sweep.torchs),
                    "failures": [f.as_json(common) for f in [self._failure(sweep)] if f],
                }
                for sweep in self.sweeps
            ],
        }


def run(sweeps: Sequence[Sweep], target: Target, advance: Callable[[str], None]) -> Table:
    table, threads = Table(sweeps, target, {}), torch.get_num_threads()
    if target.backend == "cpu":
        with selection.building_ahead():
            for sweep in sweeps:
                sweep.op(**sweep.fixed, **{sweep.parameter: torch.zeros(64, dtype=sweep.dtype)})
    torch.set_num_threads(1)  # a chunk is over before more threads could start
    try:
        with np.errstate(all="ignore"), selection.use_backend(target.backend):
            for sweep in sweeps:
                try:
                    for _ in sweep.run(target.device):
                        advance(f"{sweep.op.spec.name} in {name_of(sweep.dtype)}")
                except (NoReferenceError, CpuOnlyError, UnavailableError) as error:
                    table.skipped[sweep] = str(error)
    finally:
        torch.set_num_threads(threads)
    return table
