"""`verify --compile-only`: build kernels for GPUs that are not there, and read the result."""

from __future__ import annotations

import contextlib
import dataclasses
import json
import math
import multiprocessing
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import torch

from ... import __version__
from ...backends import selection
from ...backends.cpu import machine
from ...backends.triton.cards import Card
from ...backends.triton.launch import Launch
from ...codegen.nests.triton import TritonNest
from ...codegen.triton import Blocked, Flat, source
from ...codegen.triton_blocks import VECTOR_BYTES
from ...codegen.triton_rows import TritonRows
from ...codegen.triton_stages import sweeps
from ...spec.errors import SpecError
from ...spec.op import Op
from ...spec.registry import BUILTINS, ROW_OPS
from . import assembly, axis_cases, budgets
from .assembly import Reading
from .compile_cases import Case, Covering

JSON_VERSION = 1

_KERNELS_PER_PROCESS = 64  # fewer do not pay for importing torch again
# These functions are exact. They estimate a quotient with such instructions, then correct it.
_ESTIMATES = {
    "libdevice.fmod": r"(div|rcp)\.approx|\.ftz",
    "moderate_reciprocal": r"^rcp\.approx\.ftz\.f32$",
}

_SHARED_KIB = {
    **{"sm_80": 163, "sm_86": 99, "sm_87": 163, "sm_89": 99},
    **{"sm_90": 227, "sm_100": 227, "sm_103": 227, "sm_120": 99},
    **{"gfx90a": 64, "gfx942": 64, "gfx950": 160, "gfx1100": 64, "gfx1200": 64, "gfx1201": 64},
}
"""The shared memory that one program may have on each target."""


def _target(arch: str) -> Any:
    from triton.backends.compiler import GPUTarget

    # LLVM ends the process on a processor that it does not know, so a name must be on this list.
    if arch not in _SHARED_KIB:
        *others, last = _SHARED_KIB
        raise ValueError(f"{arch!r:.40} is not a known --arch; use {', '.join(others)} or {last}")
    if arch.startswith("sm_"):
        return GPUTarget("cuda", int(arch[3:]), 32)
    return GPUTarget("hip", arch, 64 if arch.startswith("gfx9") else 32)


def build(variant: Any, arch: str) -> Reading | str:
    """What was compiled, or why nothing was."""
    from ...backends.triton import device

    try:
        return assembly.read(device.compiled(variant, _target(arch)))
    except Exception as error:  # each stage of the compiler has its own kinds
        return f"{type(error).__name__}: {str(error).strip()[-600:]}"


def _expected_along_rows(call: Launch, kernel: TritonRows) -> tuple[int, int]:
    sizes, cut, phase = [0] * len(kernel.places), sweeps(kernel.rows).sweeps, kernel.nest.phase
    for k, (along, between) in enumerate(kernel.nest.steps):
        extent = kernel.extents[k]
        size = f"n{extent}" if along == 1 else "m" if between == 1 else ""
        if extent is not None and {f"s{k}_0", f"t{k}"} & call.multiples.keys():
            own = call.values["ROWS"] * call.values[f"COLS{extent}"] // call.threads
            count = min(own, call.multiples.get(size, 1))
            sizes[k] = 8 * min(VECTOR_BYTES, kernel.dtypes[k].itemsize * count)
    run = cut if phase is None else cut[phase : phase + 1]
    loads = max((sizes[k] for sweep in run for k in sweep.reads), default=0)
    return loads, max((sizes[k] for sweep in run for k in sweep.writes), default=0)


def expected_bits(call: Launch) -> tuple[int, int]:
    """How wide the widest load and the widest store must be, where the layout allows vectors."""
    kernel, form = call.kernel, call.kernel.form
    if isinstance(kernel, TritonNest):  # a window or an index rules vectors out
        return 0, 0
    count = len(kernel.dtypes)
    if isinstance(kernel, TritonRows):
        return _expected_along_rows(call, kernel)
    if isinstance(form, Flat):
        area = call.values["BLOCK"]
        runs = [VECTOR_BYTES * (k not in form.still) for k in range(count)]
    elif isinstance(form, Blocked):
        area = call.values["ROWS"] * call.values["COLS"]
        # Lines of an odd length start at places where no vector can.
        lengths = [call.values[f"n{s.index(1)}"] if 1 in s else 0 for s in form.steps]
        runs = [n and math.gcd(n, VECTOR_BYTES) for n in lengths]
    else:
        return 0, 0
    sizes = [
        8 * min(VECTOR_BYTES, dtype.itemsize * area // call.threads, dtype.itemsize * run)
        for dtype, run in zip(kernel.dtypes, runs, strict=True)
    ]
    inputs = count - len(kernel.graph.outputs)
    return max(sizes[:inputs], default=0), max(sizes[inputs : count - kernel.sums], default=0)


def problems(call: Launch, reading: Reading | str) -> list[str]:
    if isinstance(reading, str):
        return [f"does not compile: {reading}"]
    found = []
    widths = zip(("load", "store"), (reading.load_bits, reading.store_bits), strict=True)
    for (access, bits), expected in zip(widths, expected_bits(call), strict=True):
        # A compiler drops a load whose value cannot matter, as in `x & 0`.
        if bits < expected and (bits or access == "store"):
            found.append(f"its widest {access} has {bits} bits, not {expected}")
    if reading.spilled_bytes:
        found.append(f"spills {reading.spilled_bytes} bytes of registers")
    if reading.float_atomics:
        found.append("adds floats with atomics, in an order that changes between runs")
    if axis_cases.multiplies_halves(call) and not reading.tensor_cores:
        found.append("multiplies half types without the tensor cores")
    excused = [pattern for name, pattern in _ESTIMATES.items() if name in source(call.kernel)]
    inexact = [text for text in reading.inexact if not any(re.search(x, text) for x in excused)]
    if inexact:
        found.append(f"is not exact: {', '.join(inexact)}")
    return found


@contextlib.contextmanager
def _mapping(jobs: int) -> Iterator[Callable[..., Iterator[Any]]]:
    """`map`, on as many cores as pay. Triton's front end is Python, so threads would not."""
    workers = min(machine.cores(), jobs // _KERNELS_PER_PROCESS, 16)
    if workers < 2:
        yield map
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


class _Job(NamedTuple):
    case: Case
    call: Launch
    place: int
    arch: str
    variant: Any


def _jobs(cases: Iterator[Case], archs: Sequence[str]) -> list[_Job]:
    """Loops that come to the same launch are listed once, under the first of them."""
    from ...backends.triton.device import Variant

    found: dict[Any, _Job] = {}
    for case in cases:
        for arch in archs:
            for k, call in enumerate(case.calls(Card.of(_target(arch)))):
                job = _Job(case, call, k, arch, Variant.of(call))
                found.setdefault((job.variant, arch), job)
    return list(found.values())


def _row(job: _Job, reading: Reading | str, is_builtin: bool) -> dict[str, Any]:
    case, call = job.case, job.call
    row: dict[str, Any] = {
        "op": case.op,
        "kernel": case.kernel
        + ("", ", second launch", f", launch {job.place + 1}")[min(job.place, 2)],
        "dtype": case.dtype,
        "loop": case.loop,
        "arch": job.arch,
    }
    found = problems(call, reading)
    if not isinstance(reading, str):
        row |= dataclasses.asdict(reading)
        del row["path"]
        if not isinstance(call.kernel, TritonNest):  # its plan does not know its loops' trips
            row |= budgets.figures(call, reading.path)
        if reading.shared_bytes > (most := 1024 * _SHARED_KIB[job.arch]):
            found.append(f"needs {reading.shared_bytes} bytes of shared memory, and has {most}")
        found += budgets.excesses(row) if is_builtin else ()
    return {**row, "problems": found}


def _lines(rows: Sequence[dict[str, Any]], archs: Sequence[str]) -> Iterator[str]:
    yield f"{'target':<9}{'kernels':>8}{'failed':>8}{'128-bit':>9}{'most registers':>16}" + (
        f"{'most shared KiB':>17}{'on tensor cores':>17}"
    )
    for arch in archs:
        own = [row for row in rows if row["arch"] == arch]
        failed = sum(bool(row["problems"]) for row in own)
        full = sum(max(row.get("load_bits", 0), row.get("store_bits", 0)) >= 128 for row in own)
        registers = max((row.get("registers", 0) for row in own), default=0)
        shared = -(-max((row.get("shared_bytes", 0) for row in own), default=0) // 1024)
        cores = sum(row.get("tensor_cores", False) for row in own)
        yield f"{arch:<9}{len(own):>8}{failed:>8}{full:>9}{registers:>16}{shared:>17}{cores:>17}"
    for row in rows:
        for problem in row["problems"]:
            yield "FAIL {kernel} {dtype} {loop} {arch}: ".format(**row) + problem


def run(
    ops: Mapping[str, Op],
    dtypes: Sequence[torch.dtype],
    archs: Sequence[str],
    full: bool,
    json_path: Path | None,
    advance: Callable[[str], None],
) -> bool:
    """Prints a report. True if every kernel compiled, with vectors, exact, unspilled, in budget."""
    selection.named("triton")
    import triton

    from ...backends.triton import device

    device.require_compiler()
    archs = list(dict.fromkeys(arch.strip() for arch in archs))
    for arch in archs:
        _target(arch)
    covering, refused = Covering(ops, dtypes, full), {}
    planned: dict[str, list[_Job]] = {name: [] for name in ops}
    for name, op in ops.items():
        try:
            planned[name] = _jobs(covering.cases(name, op), archs)
        except SpecError as error:
            refused[name] = str(error)
    jobs = [job for own in planned.values() for job in own]
    if not jobs and not refused:
        raise ValueError("none of these ops takes any of these dtypes")
    rows, builtins = [], BUILTINS | ROW_OPS
    with _mapping(len(jobs)) as mapped:
        readings = mapped(build, [job.variant for job in jobs], [job.arch for job in jobs])
        for name, own in planned.items():
            rows += [_row(job, next(readings), ops[name] is builtins.get(name)) for job in own]
            advance(name)
    ok = not refused and not any(row["problems"] for row in rows)
    print("\n".join(_lines(rows, archs)))
    for name, reason in refused.items():
        print(f"FAIL {name}: {reason}")
    count = sum(map(bool, planned.values()))
    verdict = "passed" if ok else "FAILED"
    built = f"{count} op{'s' * (count != 1)} compiled with Triton {triton.__version__}"
    print(f"{verdict}: {built}; nothing was run")
    if json_path is not None:
        header = {"format": "opforge-compile-only", "version": JSON_VERSION, "ok": ok}
        header |= {"opforge": __version__, "triton": triton.__version__}
        text = json.dumps({**header, "kernels": rows, "refused": refused}, indent=1)
        json_path.write_text(text + "\n", encoding="utf-8")
    return ok
