"""What a run found, as text and as JSON."""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import torch

from .. import __version__
from ..spec.dtypes import name_of
from .cases.case import Case, Mismatch, Note, Tally, Tier
from .targets import Target

JSON_VERSION = 1

_FAILURES_SHOWN_PER_OP = 3


def header(mode: str) -> dict[str, Any]:
    """What every JSON report of `verify` starts with."""
    return {
        "version": JSON_VERSION,
        "mode": mode,
        "opforge": __version__,
        "torch": torch.__version__,
    }


def figure(ulps: float) -> str:
    return f"{ulps:.2f}" if ulps < 1000 else f"{ulps:.1e}"


def table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


@dataclass(frozen=True)
class Failure:
    case: str
    mismatch: Mismatch
    arguments: tuple[str, ...]
    """What `opforge verify` needs to repeat it, but for the files that hold the op."""

    def command(self, common: Sequence[str]) -> str:
        return shlex.join(["opforge", "verify", *common, *self.arguments])

    def lines(self, title: str, common: Sequence[str]) -> Iterator[str]:
        wrong = self.mismatch
        yield f"FAILED {title}: {wrong.what} ({self.case})"
        if wrong.index is not None:
            inputs = "".join(f"{name} = {value}, " for name, value in wrong.inputs.items())
            yield f"  input   {inputs}at index {list(wrong.index)}; {wrong.count} wrong in all"
        yield f"  got     {wrong.got}"
        yield f"  wanted  {wrong.wanted}"
        if wrong.undefined:
            yield "  hint    the reference has no value here; leave such inputs out with `domain=`"
        yield f"  repeat  {self.command(common)}"

    def as_json(self, common: Sequence[str]) -> dict[str, Any]:
        return {"case": self.case, **asdict(self.mismatch), "command": self.command(common)}


@dataclass
class Entry:
    """The cases of one op and dtype on one target."""

    op: str
    dtype: torch.dtype | None
    target: Target
    passed: int = 0
    failed: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    warm: int = 0
    """The cases that were also repeated through the native launcher."""
    selection: tuple[str, ...] = ()
    """The arguments that choose these cases, where the op's name and dtype do not."""

    def skip(self, reason: str) -> None:
        self.skipped[reason] += 1

    def fail(self, case: Case | None, mismatches: Sequence[Mismatch]) -> None:
        target = self.target
        arguments = ["--backend", target.backend, "--device", str(target.device)]
        if self.selection:
            arguments += self.selection
        elif case is None:
            arguments.append(self.op)
        else:
            covered = case.tier <= (Tier.COVERING if target.is_native else Tier.CORE)
            arguments += ["--dtype", name_of(case.dtype), *["--full"] * (not covered), self.op]
        label = "planning its cases" if case is None else case.label
        self.failed += 1
        self.failures += [Failure(label, wrong, tuple(arguments)) for wrong in mismatches]

    @property
    def title(self) -> str:
        dtype = "" if self.dtype is None else f" in {name_of(self.dtype)}"
        return f"{self.op}{dtype} on {self.target.backend}"

    @property
    def status(self) -> str:
        return "failed" if self.failed else "passed" if self.passed else "skipped"


class Report:
    def __init__(self, targets: Sequence[Target], mode: str) -> None:
        self.targets, self.mode = targets, mode
        self.entries: dict[tuple[str, torch.dtype | None, Target], Entry] = {}
        self._notes: dict[tuple[str, str], dict[torch.dtype, str]] = {}

    def _entry(self, op: str, dtype: torch.dtype | None, target: Target) -> Entry:
        if (op, dtype, target) not in self.entries:
            self.entries[op, dtype, target] = Entry(op, dtype, target)
        return self.entries[op, dtype, target]

    def entry(self, case: Case, target: Target) -> Entry:
        return self._entry(case.op, case.dtype, target)

    def skip_op(self, op: str, reason: str) -> None:
        for target in self.targets:
            self._entry(op, None, target).skip(reason)

    def fail_op(self, op: str, mismatch: Mismatch) -> None:
        for target in self.targets:
            self._entry(op, None, target).fail(None, [mismatch])

    def note(self, case: Case, notes: Sequence[Note]) -> None:
        for claim, example in notes:
            self._notes.setdefault((case.op, claim), {}).setdefault(case.dtype, example)

    @property
    def notes(self) -> Iterator[tuple[str, str]]:
        """Each claim on an op once, with the dtypes that it holds in and an example."""
        for (op, claim), examples in self._notes.items():
            example = examples.get(torch.float32) or next(iter(examples.values()))
            where = ", ".join(map(name_of, examples))
            yield op, f"{claim} in {where}: {example}" if example else claim

    @property
    def passed(self) -> int:
        return sum(entry.passed for entry in self.entries.values())

    @property
    def failed(self) -> int:
        return sum(entry.failed for entry in self.entries.values())

    @property
    def ok(self) -> bool:
        """Whether something was checked, and nothing was wrong."""
        return self.passed > 0 and not self.failed

    def _by_op(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {}
        for entry in self.entries.values():
            found.setdefault(entry.op, []).append(entry)
        return found

    def _table(self) -> Iterator[str]:
        rows = [["op", *(target.backend for target in self.targets), "worst ULP"]]
        for op, entries in self._by_op().items():
            row = [op]
            for target in self.targets:
                own = [entry for entry in entries if entry.target == target]
                passed, failed = sum(e.passed for e in own), sum(e.failed for e in own)
                row.append(
                    f"{failed} FAILED" if failed else f"{passed} passed" if passed else "skipped"
                )
            ulps = [e.tally.worst_ulp for e in entries if e.tally.worst_ulp is not None]
            rows.append([*row, figure(max(ulps)) if ulps else ""])
        return table(rows)

    def _skips(self) -> Iterator[str]:
        counts: Counter[tuple[str, str]] = Counter()
        ops: dict[tuple[str, str], dict[str, None]] = {}
        for entry in self.entries.values():
            for reason, count in entry.skipped.items():
                counts[entry.target.backend, reason] += count
                ops.setdefault((entry.target.backend, reason), {})[entry.op] = None
        for (backend, reason), count in counts.items():
            names = ops[backend, reason]
            of = ", ".join(names) if len(names) <= 8 else f"{len(names)} ops"
            yield f"skipped on {backend}: {count} of the cases of {of}: {reason}"

    def failure_lines(self, common: Sequence[str] = ()) -> Iterator[str]:
        for op, entries in self._by_op().items():
            # One of each kind first: the same fault shows again in every other dtype and layout.
            kinds: dict[tuple[str, bool], tuple[Entry, Failure]] = {}
            for entry in sorted(entries, key=lambda entry: entry.dtype is not torch.float32):
                for failure in entry.failures:
                    is_complex = entry.dtype is not None and entry.dtype.is_complex
                    kinds.setdefault(
                        (failure.mismatch.what.split(" in ")[0], is_complex), (entry, failure)
                    )
            shown = list(kinds.values())[:_FAILURES_SHOWN_PER_OP]
            for entry, failure in shown:
                yield ""
                yield from failure.lines(entry.title, common)
            if sum(len(entry.failures) for entry in entries) > len(shown):
                failing = (name_of(e.dtype) for e in entries if e.failed and e.dtype is not None)
                names = ", ".join(dict.fromkeys(failing))
                yield f"  {op} fails in {names}; `--json` lists every failure"

    def lines(self, common: Sequence[str] = ()) -> Iterator[str]:
        """`common` is the arguments that name the spec files."""
        for target in self.targets:
            yield f"{target.backend}: {target.description}"
        yield ""
        if self.mode != "fuzz":
            yield from self._table()
        yield from self.failure_lines(common)
        yield ""
        for op, text in self.notes:
            yield f"note on {op}: {text}"
        yield from self._skips()
        entries = self.entries.values()
        skipped = sum(entry.skipped.total() for entry in entries)
        compared, unbounded = (
            sum(getattr(e.tally, n) for e in entries) for n in ("compared", "unbounded")
        )
        yield (
            f"{self.passed} cases passed, {self.failed} failed, {skipped} skipped ({self.mode}). "
            f"{compared:,} values were compared; {unbounded:,} more have no error bound."
        )
        if warm := sum(entry.warm for entry in entries):
            yield f"{warm} of the cases also ran warm, through the native launcher."
        elif self.passed and any(target.is_native for target in self.targets):
            yield "Warm calls were not checked: there is no native launcher here."

    def as_json(self, common: Sequence[str] = ()) -> dict[str, Any]:
        return {
            **header(self.mode),
            "ok": self.ok,
            "backends": [target.as_json() for target in self.targets],
            "results": [
                {
                    "op": entry.op,
                    "dtype": entry.dtype and name_of(entry.dtype),
                    "backend": entry.target.backend,
                    "status": entry.status,
                    "passed": entry.passed,
                    "failed": entry.failed,
                    "skipped": dict(entry.skipped),
                    "warm": entry.warm,
                    **asdict(entry.tally),
                    "failures": [failure.as_json(common) for failure in entry.failures],
                }
                for entry in self.entries.values()
            ],
            "notes": [{"op": op, "text": text} for op, text in self.notes],
        }
