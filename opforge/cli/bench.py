"""`opforge bench`."""

from __future__ import annotations

import ast
import contextlib
import importlib
import importlib.util
import itertools
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click
import torch

from ..bench import environment, facade, measure, plot, scaling, startup, suite, tables
from ..bench.cases import MODES, Case
from ..bench.choice import DEFAULT_OPS, Choice
from ..bench.inputs import LAYOUTS
from ..bench.measure import ARRAY_PEERS, OURS, PEERS, SKIPPED, Result
from ..bench.report import Report
from ..bench.subjects import EXTRAS, Subject, parameters_of
from ..bench.timing import Effort
from ..spec.dtypes import as_dtype
from ..spec.errors import DtypeError
from . import common
from .common import Mistake

EFFORT = Effort()

_MAX_POWER = 40


def _sizes(ctx: click.Context, param: click.Parameter, given: Sequence[str]) -> list[int]:
    sizes = []
    for text in itertools.chain.from_iterable(item.split(",") for item in given):
        found = re.fullmatch(r"2\^(\d{1,2})|(\d{1,13})", text.strip(), re.ASCII)
        size = 0 if found is None else 2 ** int(found[1]) if found[1] else int(found[2])
        if not 1 <= size <= 2**_MAX_POWER:
            raise Mistake(
                f"--size: {text!r} is not a number of elements from 1 to 2^{_MAX_POWER}; "
                "write it as 4096 or 2^12"
            )
        sizes.append(size)
    return sizes


def _arguments(ctx: click.Context, param: click.Parameter, given: Sequence[str]) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for item in given:
        name, _, text = item.partition("=")
        if not (name.isidentifier() and text):
            raise Mistake(f"--arg: {item!r} is not NAME=VALUE, as in --arg dim=0")
        arguments[name] = text
        with contextlib.suppress(DtypeError):
            arguments[name] = as_dtype(text)
        with contextlib.suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
            arguments[name] = ast.literal_eval(text)
    return arguments


def _device(ctx: click.Context, param: click.Parameter, name: str | None) -> torch.device:
    count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    found = re.fullmatch(r"cpu|cuda(?::(\d{1,3}))?", name or ("cuda" if count else "cpu"), re.ASCII)
    if found is None:
        raise Mistake(f"--device: {name!r} cannot be timed; use cpu, cuda or cuda:N")
    if found[0] == "cpu":
        return torch.device("cpu")
    if int(found[1] or 0) >= count:
        raise Mistake(f"--device {name}: torch sees {count} CUDA devices; use --device cpu")
    return torch.device("cuda", int(found[1] or 0))


def _plot_path(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    if path is not None and path.suffix.lower() not in plot.FORMATS:
        raise Mistake(f"--plot: {path} must end in one of {', '.join(plot.FORMATS)}")
    if path is not None and importlib.util.find_spec("matplotlib") is None:
        raise Mistake("--plot needs matplotlib; `pip install matplotlib`")
    return common.writable(ctx, param, path)


def _peers(asked: Sequence[str], device: torch.device, is_suite: bool) -> list[str]:
    for peer in asked:
        if not measure.is_installed(peer):
            raise Mistake(f"--peer {peer}: it is not installed; `pip install {peer}`")
        if peer in ARRAY_PEERS and device.type != "cpu":
            raise Mistake(f"--peer {peer}: it runs on the CPU only; add --device cpu")
    if asked:
        return [peer for peer in PEERS if peer in asked]
    left_out = ARRAY_PEERS if device.type != "cpu" else ("numpy",) if is_suite else ()
    return [peer for peer in PEERS if peer not in left_out and measure.is_installed(peer)]


def _subjects(specs: Sequence[Path], names: Sequence[str], every: bool) -> dict[str, Subject]:
    available: dict[str, Subject] = {**common.available_ops(specs), **({} if specs else EXTRAS)}
    return common.choose(names or (() if specs or every else DEFAULT_OPS), available)


def _refuse_others(flag: str, *allowed: str) -> None:
    """Refuse the options that `flag` would ignore."""
    ctx = click.get_current_context()
    for param in ctx.command.params:
        name, source = param.opts[0], ctx.get_parameter_source(param.name or "")
        is_given = source is click.core.ParameterSource.COMMANDLINE and ctx.params[param.name or ""]
        if is_given and name not in (flag, "--device", *allowed):
            raise Mistake(f"{flag} does not go with {name if name != 'names' else 'op names'}")


def _timed(
    title: str,
    cases: Sequence[Case],
    subjects: Mapping[str, Subject],
    peers: Sequence[str],
    device: torch.device,
    peak: bool = False,
) -> list[Result]:
    results = []
    with common.progress(title, len(cases)) as advance:
        for case in cases:
            advance(str(case))
            results.append(
                measure.measure(subjects[case.op], case, peers, device, EFFORT, peak=peak)
            )
    if all(result.entries[OURS].status == SKIPPED for result in results):
        raise Mistake(f"nothing to time. {cases[0]}: {results[0].entries[OURS].note}")
    return results


def _write(report: Report, json_path: Path | None, plot_path: Path | None) -> None:
    try:
        if json_path is not None:
            json_path.write_text(json.dumps(report.as_json(), indent=1) + "\n", encoding="utf-8")
        if plot_path is not None and not plot.draw(report, plot_path):
            click.echo(f"No peer to draw was timed, so {plot_path} was not written.", err=True)
    except OSError as error:
        raise Mistake(f"cannot write {error.filename}: {error.strerror}") from None


_FILE = click.Path(path_type=Path)


@click.command("bench")
@common.ops_argument
@common.spec_option
@click.option(
    "--device",
    metavar="D",
    callback=_device,
    help="cpu, cuda or cuda:N. Default: a GPU if there is one.",
)
@common.dtype_option
@click.option(
    "--size",
    "sizes",
    multiple=True,
    metavar="N",
    callback=_sizes,
    help="Elements, as 4096 or 2^12. May be repeated.",
)
@click.option(
    "--layout",
    "layouts",
    multiple=True,
    type=click.Choice(LAYOUTS),
    help="How the inputs lie in memory. May be repeated.",
)
@click.option(
    "--mode",
    "modes",
    multiple=True,
    type=click.Choice(MODES),
    help="What is timed; `out` is forward with out=. May be repeated.",
)
@click.option(
    "--arg",
    "arguments",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_arguments,
    help="An argument that is not a tensor. May be repeated.",
)
@click.option(
    "--peer",
    "asked_peers",
    multiple=True,
    type=click.Choice(PEERS),
    help="Only this peer. May be repeated.",
)
@click.option(
    "--json",
    "json_path",
    metavar="FILE",
    type=_FILE,
    callback=common.writable,
    help="Write every figure to this file.",
)
@click.option(
    "--plot",
    "plot_path",
    metavar="FILE",
    type=_FILE,
    callback=_plot_path,
    help="Draw the speed-ups, as .png, .svg or .pdf.",
)
@click.option(
    "--suite",
    "with_suite",
    is_flag=True,
    help="Run the fixed suite. Op names and the options above filter it.",
)
@click.option(
    "--scaling",
    "with_scaling",
    is_flag=True,
    help="Time per element and peak memory, from 2^24 elements to ten times that.",
)
@click.option(
    "--startup",
    "with_startup",
    is_flag=True,
    help="The first call of a new op, in fresh processes.",
)
@click.option("--facade", "with_facade", is_flag=True, help="What opforge.Tensor adds to a call.")
@click.option("--models", is_flag=True, help="Training steps of whole models. Runs alone.")
@click.option(
    "--tune", is_flag=True, help="Search Triton block sizes and keep the best. Runs alone."
)
def command(
    names: Sequence[str],
    specs: Sequence[Path],
    device: torch.device,
    asked_peers: Sequence[str],
    json_path: Path | None,
    plot_path: Path | None,
    with_suite: bool,
    with_scaling: bool,
    with_startup: bool,
    with_facade: bool,
    models: bool,
    tune: bool,
    **options: Any,
) -> None:
    """Time ops beside eager torch, torch.compile, NumPy and a copy of the same bytes.

    Results are compared first: the exit code is 1 if an op fails or a peer disagrees with it.
    """
    choice = Choice(**options)
    if device.type == "cuda":
        torch.cuda.set_device(device)
    if models:
        _refuse_others("--models", "--json")
        run = importlib.import_module("..bench.models", __package__).run
        raise SystemExit(0 if run(device, json_path) else 1)
    if tune:
        _refuse_others("--tune", "names", "--spec", "--dtype")
        if device.type != "cuda":
            raise Mistake("--tune searches block sizes for a GPU, so it needs --device cuda")
        ops = common.choose(names or (() if specs else DEFAULT_OPS), common.available_ops(specs))
        run = importlib.import_module("..bench.tuning", __package__).run
        raise SystemExit(0 if run(ops, choice.dtypes, device) else 1)

    plain = not (with_suite or with_scaling or with_startup or with_facade)
    if with_suite and (specs or choice.arguments):
        raise Mistake("the suite's ops are fixed, so --suite takes no --spec or --arg")
    if not (plain or with_suite or with_scaling):
        flags = ("--startup", "--facade")
        _refuse_others(flags[0] if with_startup else flags[1], *flags, "--peer", "--json")
    elif plot_path is not None and not (plain or with_suite):
        raise Mistake("--scaling has no plot; add --suite, or drop --plot")
    peers = _peers(asked_peers, device, with_suite)
    subjects = _subjects(specs, names, every=False) if plain or with_scaling else {}
    for name in choice.arguments:
        if not any(name in parameters_of(subject) for subject in subjects.values()):
            raise Mistake(f"--arg: none of {', '.join(subjects)} has a parameter named {name!r}")

    try:
        report = Report(environment.describe(device))
    except ValueError as error:
        raise Mistake(str(error)) from None
    if with_suite:
        named = _subjects((), names, every=True)
        cases = choice.among(suite.cases(device), named)
        if not cases:
            raise Mistake(
                "no case of the suite fits these ops and options; drop --suite or some of them"
            )
        report.results = _timed("Suite", cases, named, peers, device)
    elif plain:
        report.results = _timed("Timing", choice.cases(subjects, device), subjects, peers, device)
    if with_scaling:
        bases = choice.cases(subjects, device, sizes=[scaling.BASE_SIZE], modes=MODES[:1])
        cases = [case for base in bases for case in scaling.series(base)]
        report.scaling = _timed("Scaling", cases, subjects, asked_peers or ["eager"], device, True)
    if with_startup:
        contenders = [OURS, *(peer for peer in peers if peer == "compile")]
        with common.progress("Start-up", len(contenders)) as advance:
            for name in contenders:
                advance(name)
                report.startup[name] = startup.measure(name, device)
    if with_facade:
        report.facade = facade.measure(device, EFFORT)

    click.echo(tables.render(report, with_summary=with_suite))
    _write(report, json_path, plot_path)
    raise SystemExit(0 if report.is_sound else 1)
