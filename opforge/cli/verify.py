"""`opforge verify`."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click
import torch

from ..backends.selection import NAMES
from ..verify import runner
from ..verify.cases import strided_cases
from ..verify.targets import Target, targets
from . import common
from .common import Mistake

_ARCHS = "sm_80,sm_89,sm_90,sm_100,gfx942"


def _targets(device: str | None, backends: Sequence[str]) -> list[Target]:
    try:
        place = None if device is None else torch.device(device)
        if place is not None:
            torch.zeros(1, device=place).cpu()
    except Exception as error:  # torch has no one error for a device that it cannot use
        cause = str(error).splitlines()[0][:120]
        raise Mistake(f"--device: {device!r} cannot be used ({cause}); try cpu") from None
    try:
        return targets(place, backends)
    except ValueError as error:
        raise Mistake(f"--backend: {error}") from None


def _finish(lines: Iterable[str], document: dict[str, Any], json_path: Path | None) -> bool:
    click.echo("\n".join(lines))
    if json_path is not None:
        try:
            json_path.write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8")
        except OSError as error:
            raise Mistake(f"--json: cannot write {json_path}: {error.strerror}") from None
    return bool(document["ok"])


def _refuse_unused(mode: str, given: dict[str, Any]) -> None:
    for option, value in given.items():
        if value not in (None, False, (), []):
            raise Mistake(f"{option} has no meaning {mode}; leave it out")


@click.command("verify")
@common.ops_argument
@common.spec_option
@common.dtype_option
@click.option("--device", metavar="D", help="Only this device, such as cpu or cuda.")
@click.option(
    "--backend",
    "backends",
    multiple=True,
    type=click.Choice(NAMES),
    help="Only this back end. May be repeated.",
)
@click.option("--full", is_flag=True, help="Run every case, not only the covering set.")
@click.option(
    "--exhaustive",
    is_flag=True,
    help="Try every input of unary ops, in up to 32 bits, and print a Markdown accuracy table.",
)
@click.option(
    "--fuzz",
    metavar="SECONDS",
    type=click.FloatRange(0, 1e9, min_open=True),
    help="Check random formulas for this long.",
)
@click.option("--seed", type=click.IntRange(0), help="The first formula of --fuzz. Default: 0.")
@click.option("--compile-only", is_flag=True, help="Compile the Triton kernels and run nothing.")
@click.option("--arch", metavar="A,B", help=f"The GPUs of --compile-only. Default: {_ARCHS}.")
@click.option(
    "--json",
    "json_path",
    metavar="FILE",
    type=click.Path(path_type=Path),
    callback=common.writable,
    help="Also write the report to this file.",
)
def command(
    names: tuple[str, ...],
    specs: tuple[Path, ...],
    dtypes: list[torch.dtype],
    device: str | None,
    backends: tuple[str, ...],
    full: bool,
    exhaustive: bool,
    fuzz: float | None,
    seed: int | None,
    compile_only: bool,
    arch: str | None,
    json_path: Path | None,
) -> None:
    """Check ops and their gradients against independent references."""
    if exhaustive + compile_only + (fuzz is not None) > 1:
        raise Mistake("give only one of --exhaustive, --fuzz and --compile-only")
    if fuzz is not None and math.isnan(fuzz):
        raise Mistake("--fuzz: nan is not a number of seconds")
    if fuzz is None and seed is not None:
        raise Mistake("--seed has no meaning without --fuzz; leave it out")
    if not compile_only:
        _refuse_unused("without --compile-only", {"--arch": arch})
    files = [word for path in specs for word in ("--spec", str(path))]
    if fuzz is not None:
        _refuse_unused("with --fuzz", {"an op's name": names, "--spec": specs, "--full": full})
        from ..verify import fuzz as fuzzer

        with common.progress("fuzz", round(fuzz)) as advance:
            report = fuzzer.run(fuzz, seed or 0, _targets(device, backends), dtypes, advance)
        ok = _finish(report.lines(), report.as_json(), json_path)
    elif compile_only:
        _refuse_unused("with --compile-only", {"--device": device, "--backend": backends})
        ok = _compile_only(
            common.choose(names, common.every_op(specs)), dtypes, arch, full, json_path
        )
    elif exhaustive:
        _refuse_unused("with --exhaustive", {"--full": full})
        ok = _exhaustive(names, specs, dtypes, device, backends, json_path)
    else:
        subjects = {**common.every_op(specs), **({} if specs else strided_cases.FUNCTIONS)}
        chosen, places = common.choose(names, subjects), _targets(device, backends)
        with common.progress("verify", len(chosen)) as advance:
            report = runner.run(chosen, places, dtypes, full, advance)
        ok = _finish(report.lines(files), report.as_json(files), json_path)
    raise SystemExit(0 if ok else 1)


def _compile_only(
    ops: dict[str, Any],
    dtypes: list[torch.dtype],
    arch: str | None,
    full: bool,
    json_path: Path | None,
) -> bool:
    from ..backends.errors import UnavailableError
    from ..verify.compiled import compile_only

    try:
        with common.progress("compile", len(ops)) as advance:
            return compile_only.run(
                ops, dtypes, (arch or _ARCHS).split(","), full, json_path, advance
            )
    except (UnavailableError, ValueError) as error:
        raise Mistake(f"--compile-only: {error}") from None


def _exhaustive(
    names: Sequence[str],
    specs: Sequence[Path],
    dtypes: list[torch.dtype],
    device: str | None,
    backends: Sequence[str],
    json_path: Path | None,
) -> bool:
    from ..verify import exhaustive

    if len(set(backends)) > 1:
        raise Mistake("--exhaustive measures one back end at a time; give one --backend")
    target = _targets(device, backends)[0]
    if target.missing is not None:
        raise Mistake(f"the {target.backend} back end cannot run: {target.missing}")
    ops = common.choose(names, common.available_ops(specs))
    try:
        sweeps = exhaustive.plan(ops, dtypes, named=bool(names))
    except ValueError as error:
        raise Mistake(f"--exhaustive: {error}") from None
    with common.progress("sweep", sum(sweep.steps for sweep in sweeps)) as advance:
        table = exhaustive.run(sweeps, target, advance)
    files = [word for path in specs for word in ("--spec", str(path))]
    return _finish(table.lines(files), table.as_json(files), json_path)
