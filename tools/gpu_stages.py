"""What `gpu_check` runs, the most telling work first, and how long each part should take."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch

from opforge.bench.problems import suite
from opforge.spec.dtypes import ALL, STORABLE, name_of
from opforge.spec.op import Op
from opforge.spec.probe import main_dtype

ROOT = Path(__file__).resolve().parent.parent
REPORT = "{report}"
"""In a command: the file that it writes its JSON to."""

FIRST = {"copysign": "copysign", "cast": "cast", "as_strided_copy": "windows"}
FIRST |= {"swiglu": "swiglu", "sum": "sum", "rms_norm": "rms_norm"}
"""By the name that `verify` knows, with the one that `bench` does."""

_OPFORGE = (sys.executable, "-m", "opforge")
_PYTEST = (sys.executable, "-m", "pytest", "-q", "-rs", "-p", "no:cacheprovider", "-m", "gpu")
_COMMON = ("float32", "bfloat16")
_OTHERS = [name_of(dtype) for dtype in ALL if name_of(dtype) not in _COMMON]
_SIZES = {"cuda": (2**26, 2**22, 2**12), "cpu": (2**12,)}
_OPS_PER_STAGE, _DTYPES_PER_STAGE = 4, 5

# Measured: Triton 3.6 compiles one of verify's kernels for sm_90 in 0.21 s of one core, on average.
# An op needs 12 of them in a dtype, and one of FIRST up to 31. The rest are generous guesses.
_KERNEL, _KERNELS, _KERNELS_OF_FIRST = 0.25, 12, 31
_START = 12  # torch, the device, and the launchers that Triton builds
_TIMED_CASE, _COMPILED_PEER, _TEST_FILE = 1.2, 10, 90


class Stage(NamedTuple):
    name: str
    command: Sequence[str]
    seconds: float
    """An estimate, with cold caches."""
    alone: bool = False
    """A timing: nothing else may run beside it."""
    counts: bool = True
    """False for one that only fills the caches of the timings."""
    variables: Mapping[str, str] = {}


def _batches(items: Sequence[str], size: int) -> list[Sequence[str]]:
    return [items[i : i + size] for i in range(0, len(items), size)]


def _verify(names: Sequence[str], dtypes: Sequence[str], device: str) -> Stage:
    listed = ",".join(dtypes)
    command = [*_OPFORGE, "verify", "--device", device, "--backend", "triton", "--dtype", listed]
    kernels = sum(_KERNELS_OF_FIRST if name in FIRST else _KERNELS for name in names) * len(dtypes)
    title = f"verify {' '.join(names)} in {listed}"
    return Stage(title, [*command, "--json", REPORT, *names], _START + kernels * _KERNEL)


def _bench(title: str, words: Sequence[str], cases: int, device: str) -> Stage:
    command = [*_OPFORGE, "bench", "--device", device, "--json", REPORT, *words]
    return Stage(title, command, _START + cases * _TIMED_CASE, alone=True)


def _first(ops: Mapping[str, Any], device: str) -> Iterator[Stage]:
    """Without torch.compile, whose first use alone would take a good part of the minute."""
    names = [name for name in FIRST if name in ops]
    yield from (_verify([name], [dtype], device) for name in names for dtype in _COMMON)
    if timed := [FIRST[name] for name in names]:
        size = "2^26" if device == "cuda" else "2^12"
        words = [*timed, "--size", size, "--peer", "eager", "--peer", "copy"]
        yield _bench(f"bench {' '.join(timed)}", words, 2 * len(timed), device)


def _tests() -> Iterator[Stage]:
    """Only the files that have GPU tests: others may import what this machine lacks."""
    for path in sorted(ROOT.glob("tests/**/test_*.py")):
        # The catalogue's test is all of `verify`, which other stages share out.
        if "mark.gpu" in path.read_text("utf-8") and path.name != "test_verify_catalogue.py":
            yield Stage(f"tests {path.name}", [*_PYTEST, str(path)], _TEST_FILE)
    if sanitizer := shutil.which("compute-sanitizer"):
        tests = [*_PYTEST, "-k", "in_bare_allocations", str(ROOT / "tests/backends/test_gpu.py")]
        # Torch's allocator would hide a stray access inside one of its own large blocks.
        variables = {"PYTORCH_NO_CUDA_MEMORY_CACHING": "1"}
        command = [sanitizer, "--error-exitcode", "1", *tests]
        yield Stage("sanitizer", command, _TEST_FILE, variables=variables)


def _catalogue(ops: Mapping[str, Any], device: str, full: bool) -> Iterator[Stage]:
    """An op gets the common dtypes, its main one, and two of the others in turn."""
    every = [name_of(dtype) for dtype in STORABLE]
    for name in (name for name in FIRST if name in ops):
        rest = [dtype for dtype in every if dtype not in _COMMON] if name == "cast" else _OTHERS
        yield from (_verify([name], some, device) for some in _batches(rest, _DTYPES_PER_STAGE))
    names = [name for name in ops if name not in FIRST]
    for k, batch in enumerate(_batches(names, 1 if full else _OPS_PER_STAGE)):
        main = [name_of(main_dtype(ops[name])) for name in batch if isinstance(ops[name], Op)]
        in_turn = [_OTHERS[(2 * k + i) % len(_OTHERS)] for i in (0, 1)]
        dtypes = every if full else list(dict.fromkeys([*_COMMON, *main, *in_turn]))
        yield _verify(batch, dtypes, device)


def _suite(
    named: Sequence[str], device: str, out: Path, full: bool
) -> tuple[list[Stage], list[Stage]]:
    """The stages that compile what the suite times, and those that time it, largest first."""
    wanted = [FIRST.get(name, name) for name in named]
    cases = [c for c in suite.cases(torch.device(device)) if c.op in wanted or not named]
    cases = [case for case in cases if full or case.size in _SIZES[device]]
    chosen = sorted({case.op for case in cases}) if named else []
    sizes = sorted({case.size for case in cases})
    timings = []
    for size in reversed(sizes):
        words = ["--suite", *chosen, "--size", str(size)]
        words += ["--plot", str(out / "bench.png")] * (size == sizes[-1])
        words += ["--peer", "eager"] * (device != "cuda")
        title = " ".join(["bench suite", *chosen, "at", str(size)])
        timings.append(_bench(title, words, sum(case.size == size for case in cases), device))
    ahead = []
    for op in dict.fromkeys(case.op for case in cases if device == "cuda"):
        seconds = _START + sum(case.op == op for case in cases) * _COMPILED_PEER
        command = [*_OPFORGE, "bench", "--device", device, "--suite", op]
        command += ["--size", ",".join(map(str, sizes))]
        ahead.append(Stage(f"compile the peers of {op}", command, seconds, counts=False))
    return ahead, timings


def stages(ops: Mapping[str, Any], named: bool, device: str, out: Path, full: bool) -> list[Stage]:
    """`named` says that `ops` were chosen, and are not the whole catalogue."""
    ahead, timings = _suite(list(ops) if named else [], device, out, full)
    found = [*_first(ops, device), *(_tests() if device == "cuda" else ()), *ahead]
    if not named:
        spec = ["--spec", str(ROOT / "examples" / "my_ops.py")]
        command = [*_OPFORGE, "verify", "--device", device, "--backend", "triton", "--json", REPORT]
        found.append(Stage("verify a spec file", [*command, *spec], _TEST_FILE))
        words = [*spec, "gated_softcap", "--peer", "eager", "--peer", "copy"]
        timings.insert(1, _bench("bench a spec file", words, 4, device))
    return [*found, *_catalogue(ops, device, full), *timings]


def estimate(stages: Sequence[Stage], workers: int) -> float:
    """Seconds until the last of them ends, if each starts as soon as it may."""
    free = [0.0] * workers
    for stage in stages:
        if stage.alone:
            free = [max(free) + stage.seconds] * workers
        else:
            free[free.index(min(free))] += stage.seconds
    return max(free)
