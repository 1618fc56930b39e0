"""What `gpu_check` runs, the most telling work first, and how long each part should take.

The stages are made from the tests in `tests/gpu`, the bench suite and the catalogue.
"""

from __future__ import annotations

import dataclasses
import re
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch

from opforge.bench.problems import row_suite, suite
from opforge.bench.problems.cases import Case, shape_text
from opforge.bench.problems.subjects import is_along_rows
from opforge.cli.common import available_ops, every_op
from opforge.spec.dtypes import ALL, STORABLE, name_of
from opforge.spec.op import Op
from opforge.spec.probe import main_dtype
from opforge.spec.registry import AXIS_OPS
from opforge.verify.cases.strided_cases import FUNCTIONS

ROOT = Path(__file__).resolve().parent.parent
KINDS, WAYS_IN = ROOT / "tests/gpu/test_kinds.py", ROOT / "tests/gpu/test_ways_in.py"
SPEC_FILE = ROOT / "examples/my_ops.py"

SCRATCH = "{scratch}"
"""In a command or a variable: a folder that lasts as long as the stage."""
REPORT = f"{SCRATCH}/report.json"

_OPFORGE = (sys.executable, "-m", "opforge")
_PYTEST = (sys.executable, "-m", "pytest", "-q", "-rs", "-p", "no:cacheprovider")
_COMMON = ("float32", "bfloat16")
_OTHERS = [name_of(dtype) for dtype in ALL if name_of(dtype) not in _COMMON]
_SIZES = (2**26, 2**22, 2**12)
_TIMED_FIRST = ("copysign", "swiglu", "sum", "rms_norm")
_IN_THE_SUITE_AS = {"as_strided_copy": "windows"}

# Triton 3.6 compiles one of verify's elementwise kernels for sm_90 in 0.21 s of one core. An op
# needs 12 in a dtype, and one along rows up to 61 in its main dtype. The other figures are guesses.
_KERNEL, _ROW_KERNEL, _KERNELS, _MAIN_ROW_KERNELS = 0.25, 0.6, 12, 61
_START = 12  # torch, the device, and the launchers that Triton builds
_TIMED_CASE, _COMPILED_PEER, _TEST, _TEST_FILE = 1.2, 10, 30, 90


class Stage(NamedTuple):
    name: str
    command: Sequence[str]
    seconds: float
    """An estimate for a GPU, with cold caches."""
    alone: bool = False
    """A timing: nothing else may run beside it."""
    counts: bool = True
    """False for one that only fills the caches of the timings."""
    variables: Mapping[str, str] = {}
    unsupported: bytes | None = None
    """What it prints where the machine cannot run it, which is no failure."""


def catalogue() -> dict[str, Any]:
    return {**every_op([]), **FUNCTIONS}


def tests_in(path: Path) -> list[str]:
    return re.findall(r"^def (test_\w+)", path.read_text("utf-8"), re.MULTILINE)


def _batches(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[i : i + size] for i in range(0, len(items), size)]


def _main_dtype(op: Any) -> str:
    return name_of(main_dtype(op)) if isinstance(op, Op) else "float32"


def _is_shaped(op: Any) -> bool:
    return is_along_rows(op) or op in AXIS_OPS.values()


def _compile_seconds(op: Any, dtypes: int) -> float:
    if _is_shaped(op):
        return (_MAIN_ROW_KERNELS + _KERNELS * (dtypes - 1)) * _ROW_KERNEL
    return _KERNELS * dtypes * _KERNEL


@dataclasses.dataclass(frozen=True)
class Plan:
    device: str
    """On the CPU it is a rehearsal: the same commands, with the least work that tries each."""
    out: Path
    full: bool = False
    named: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    """The ops to check, if not everything."""

    @property
    def rehearses(self) -> bool:
        return self.device == "cpu"

    def stages(self) -> list[Stage]:
        if self.named:
            return [*self._catalogue(), *self._peers(), *self._suite()]
        first = [*self._each_test(KINDS), *self._spec_file(), *self._first_timings()]
        checks = [*self._sanitizers(), *self._other_tests(), *self._each_test(WAYS_IN)]
        timings = [*self._suite(), *self._training()]
        return [*first, *checks, *self._peers(), *timings, *self._catalogue()]

    def _verify(self, ops: Mapping[str, Any], dtypes: Sequence[str], *words: str) -> Stage:
        listed = ",".join(dict.fromkeys(dtypes))
        command = [*_OPFORGE, "verify", "--device", self.device, "--backend", "triton", *words]
        command += ["--json", REPORT, "--dtype", listed, *ops]
        seconds = _START + sum(_compile_seconds(op, len(set(dtypes))) for op in ops.values())
        return Stage(f"verify {' '.join(ops)} in {listed}", command, seconds)

    def _bench(self, title: str, cases: int, *words: str) -> Stage:
        command = [*_OPFORGE, "bench", "--device", self.device, "--json", REPORT, *words]
        return Stage(f"bench {title}", command, _START + cases * _TIMED_CASE, alone=True)

    def _each_test(self, path: Path) -> Iterator[Stage]:
        tests, kind = tests_in(path), path.stem.removeprefix("test_").replace("_", " ")
        for some in _batches(tests, 4 if self.rehearses else 1):
            command = [*_PYTEST, "-m", "not gpu" if self.rehearses else "gpu"]
            command += [f"{path}::{test}" for test in some]
            names = " ".join(test.removeprefix("test_") for test in some)
            yield Stage(f"{kind}: {names}", command, _TEST)

    def _spec_file(self) -> Iterator[Stage]:
        spec, ops = ("--spec", str(SPEC_FILE)), available_ops([SPEC_FILE])
        yield Stage("doctor", [*_OPFORGE, "doctor"], _START)
        yield Stage(
            "generate a spec file", [*_OPFORGE, "generate", *spec, "--out", SCRATCH], _START
        )
        for names in _batches(list(ops), len(ops) if self.rehearses else 1):
            yield self._verify({name: ops[name] for name in names}, _COMMON, *spec)

    def _first_timings(self) -> Iterator[Stage]:
        """Without torch.compile, whose first use alone takes a good part of a minute."""
        words = [
            "--size",
            "2^12" if self.rehearses else "2^26",
            "--peer",
            "eager",
            "--peer",
            "copy",
        ]
        yield self._bench("a spec file", 8, "--spec", str(SPEC_FILE), *words)
        yield self._bench(" ".join(_TIMED_FIRST), 8, *_TIMED_FIRST, *words)

    def _sanitizers(self) -> Iterator[Stage]:
        if self.rehearses or not (sanitizer := shutil.which("compute-sanitizer")):
            return
        # Torch's allocator would hide a stray access inside one of its own large blocks.
        variables = {"PYTORCH_NO_CUDA_MEMORY_CACHING": "1"}
        layouts = f"{ROOT}/tests/backends/test_gpu.py::test_each_loop_in_bare_allocations"
        for tool, *more in [("memcheck", layouts), ("racecheck",)]:
            command = [sanitizer, "--tool", tool, "--error-exitcode", "1"]
            command += ["--target-processes", "application-only", "--report-api-errors", "no"]
            command += ["--kernel-name-exclude", "kns=_Z"]  # torch's kernels have mangled names
            command += [*_PYTEST, "-m", "gpu", str(KINDS), *more]
            stage = Stage(f"sanitizer {tool}", command, _TEST_FILE, variables=variables)
            yield stage._replace(unsupported=b"Device not supported")

    def _other_tests(self) -> Iterator[Stage]:
        """Only the files that have GPU tests: others may import what this machine lacks."""
        # The catalogue's test is all of `verify`, which other stages share out.
        done = (KINDS, WAYS_IN, ROOT / "tests/verify/test_verify_catalogue.py")
        paths = [path for path in sorted(ROOT.glob("tests/**/test_*.py")) if path not in done]
        paths = [path for path in paths if "mark.gpu" in path.read_text("utf-8")]
        for some in _batches(paths, len(paths) if self.rehearses else 1):
            command = [*_PYTEST, "-m", "gpu", *["--collect-only"] * self.rehearses, *map(str, some)]
            title = "collect the GPU tests" if self.rehearses else f"tests {some[0].name}"
            yield Stage(title, command, _TEST_FILE)

    def _cases(self) -> list[Case]:
        device = torch.device(self.device)
        sizes = _SIZES[-1:] if self.rehearses else _SIZES
        cases = [case for case in suite.cases(device) if self.full or case.size in sizes]
        wanted = [_IN_THE_SUITE_AS.get(name, name) for name in self.named]
        return [c for c in (*cases, *row_suite.cases(device)) if c.op in wanted or not wanted]

    def _peers(self) -> Iterator[Stage]:
        """Side by side they compile what `_suite` times alone."""
        cases = [] if self.rehearses else self._cases()
        for op in dict.fromkeys(case.op for case in cases):
            sizes = [case.size for case in cases if case.op == op]
            command = [*_OPFORGE, "bench", "--device", self.device, "--suite", op]
            command += ["--size", ",".join(map(str, sorted(set(sizes))))]
            seconds = _START + len(sizes) * _COMPILED_PEER
            yield Stage(f"compile the peers of {op}", command, seconds, counts=False)

    def _suite(self) -> list[Stage]:
        """The largest size, the rows, and then the smaller sizes."""
        cases, by_size, by_rows = self._cases(), [], []
        common = ["--suite", *["--peer", "eager"] * self.rehearses]
        for size in sorted({case.size for case in cases if not case.along_rows}, reverse=True):
            own = [case.op for case in cases if case.size == size and not case.along_rows]
            names = sorted(set(own)) if self.named else []
            words = [*common, "--no-rows", "--size", str(size), *names]
            words += ["--plot", str(self.out / "bench.png")] * (not by_size)
            title = " ".join(["suite", *names, "at", str(size)])
            by_size.append(self._bench(title, len(own), *words))
        for names in _batches(list(dict.fromkeys(c.op for c in cases if c.along_rows)), 3):
            rows = [case for case in cases if case.along_rows and case.op in names]
            words = [*common, "--rows", *names]
            if self.rehearses and not self.full:
                words += ["--shape", shape_text(min(rows, key=lambda case: case.size).shape)]
            by_rows.append(self._bench(f"suite {' '.join(names)}", len(rows), *words))
        return [*by_size[:1], *by_rows, *by_size[1:]]

    def _training(self) -> Iterator[Stage]:
        small = ["--shape", "64x32x1000"] * self.rehearses
        yield self._bench("linear_cross_entropy", 8, "linear_cross_entropy", *small)
        yield self._bench(
            "optimisers", 12, "--optimisers", *["--dtype", "bfloat16"] * self.rehearses
        )
        if self.full:
            yield self._bench("models", 400, "--models")
        if self.full and not self.rehearses:
            command = [*_OPFORGE, "bench", "--device", self.device, "--tune", "swiglu"]
            own_cache = {"OPFORGE_CACHE_DIR": SCRATCH}  # so that it changes no later timing
            yield Stage("bench --tune", command, _TEST_FILE, alone=True, variables=own_cache)

    def _catalogue(self) -> Iterator[Stage]:
        """An op gets its main dtype, the common ones, and two others in turn. Rows go first."""
        ops, every = self.named or catalogue(), [name_of(dtype) for dtype in STORABLE]
        singly = list(ops) if self.named or self.full else [] if self.rehearses else ["cast"]
        yield from (self._verify({name: ops[name]}, every) for name in singly)
        main = {name: _main_dtype(ops[name]) for name in ops if name not in singly}
        rows = [name for name in main if _is_shaped(ops[name])]
        rest = sorted((name for name in main if name not in rows), key=main.__getitem__)
        size = 4 if self.rehearses else 1
        for k, names in enumerate([*_batches(rows, size), *_batches(rest, 4 * size)]):
            dtypes = [main[name] for name in names]
            if not self.rehearses:
                dtypes += [*_COMMON, *(_OTHERS[(2 * k + i) % len(_OTHERS)] for i in (0, 1))]
            yield self._verify({name: ops[name] for name in names}, dtypes)


def estimate(stages: Sequence[Stage], workers: int) -> float:
    """Seconds until the last of them ends, if each starts as soon as it may."""
    free = [0.0] * workers
    for stage in stages:
        if stage.alone:
            free = [max(free) + stage.seconds] * workers
        else:
            free[free.index(min(free))] += stage.seconds
    return max(free)
