"""`opforge bench`."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click
import torch

from ..bench.measuring import (
    environment,
    facade,
    fresh,
    huge_pages,
    measure,
    new_shapes,
    scaling,
    startup,
)
from ..bench.measuring.measure import OURS, PEERS, SKIPPED, Result
from ..bench.measuring.timing import Effort
from ..bench.problems import axis_suite, row_suite, suite
from ..bench.problems.cases import BOTH, FORWARD, MODES, Case
from ..bench.problems.choice import DEFAULT_OPS, Choice
from ..bench.problems.inputs import LAYOUTS
from ..bench.problems.subjects import Subject, is_along_rows, parameters_of
from ..bench.reports import plot, tables
from ..bench.reports.report import Report
from ..bench.training import head
from ..spec.dtypes import FLOATS
from ..spec.errors import SpecError
from . import common
from .bench_options import (
    choose_peers,
    choose_subjects,
    parse_arguments,
    parse_device,
    parse_plot_path,
    parse_shapes,
    parse_sizes,
    refuse_others,
)
from .common import Mistake

EFFORT = Effort()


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


def _cases(choice: Choice, subjects: Mapping[str, Subject], device: torch.device) -> list[Case]:
    try:
        return choice.cases(subjects, device)
    except SpecError as error:  # an `example` that does not run
        raise Mistake(str(error)) from None


def _write(report: Report, json_path: Path | None, plot_path: Path | None) -> None:
    try:
        if json_path is not None:
            json_path.write_text(json.dumps(report.as_json(), indent=1) + "\n", encoding="utf-8")
        if plot_path is not None and not plot.draw(report, plot_path):
            click.echo(f"No peer to draw was timed, so {plot_path} was not written.", err=True)
    except OSError as error:
        raise Mistake(f"cannot write {error.filename}: {error.strerror}") from None


def _time_head(
    names: Sequence[str], choice: Choice, device: torch.device, json_path: Path | None
) -> bool:
    refuse_others(head.NAME, "names", "--dtype", "--shape", "--json")
    shapes, dtypes = choice.shapes or [head.SHAPE], choice.dtypes or [torch.float32]
    if (
        {len(names), len(shapes), len(dtypes)} != {1}
        or len(shapes[0]) != 3
        or dtypes[0] not in FLOATS
    ):
        raise Mistake(
            f"{head.NAME} is timed alone, in one float --dtype and one --shape of tokens, width "
            "and classes, such as 4096x576x50000"
        )
    return head.run(shapes[0], dtypes[0], device, json_path)


_FILE = click.Path(path_type=Path)


@click.command("bench")
@common.ops_argument
@common.spec_option
@click.option(
    "--device",
    metavar="D",
    callback=parse_device,
    help="cpu, cuda or cuda:N. Default: a GPU if there is one.",
)
@common.dtype_option
@click.option(
    "--size",
    "sizes",
    multiple=True,
    metavar="N",
    callback=parse_sizes,
    help="Elements, as 4096 or 2^12. May be repeated.",
)
@click.option(
    "--shape",
    "shapes",
    multiple=True,
    metavar="AxB",
    callback=parse_shapes,
    help="The shape of the largest input, as 4096x1024. May be repeated.",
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
    callback=parse_arguments,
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
    callback=parse_plot_path,
    help="Draw the speed-ups, as .png, .svg or .pdf.",
)
@click.option(
    "--suite",
    "with_suite",
    is_flag=True,
    help="Run the fixed suite. Op names and the options above filter it.",
)
@click.option(
    "--rows/--no-rows",
    default=None,
    help="With --suite: only its cases along rows, or only the elementwise ones.",
)
@click.option(
    "--group",
    "groups",
    multiple=True,
    type=click.Choice([*axis_suite.GROUPS, "all"]),
    help="With --suite: only this group of formulas. May be repeated.",
)
@click.option(
    "--long", "with_long", is_flag=True, help="With --suite: the groups' further and longest cases."
)
@click.option(
    "--huge-pages",
    "with_huge_pages",
    is_flag=True,
    help="With --suite: its cases of 2^24 elements again, with huge pages for torch too.",
)
@click.option(
    "--scaling",
    "with_scaling",
    is_flag=True,
    help="Time per element and peak memory, up to ten times the elements, rows or length.",
)
@click.option(
    "--startup",
    "with_startup",
    is_flag=True,
    help="The first call of a new op, in fresh processes.",
)
@click.option(
    "--new-shapes",
    "with_new_shapes",
    is_flag=True,
    help="Small calls that each have a shape not met before. The whole suite includes them.",
)
@click.option("--facade", "with_facade", is_flag=True, help="What opforge.Tensor adds to a call.")
@click.option(
    "--models", is_flag=True, help="Training steps of whole models, or of those named. Runs alone."
)
@click.option("--optimisers", is_flag=True, help="An AdamW step and clipping. Runs alone.")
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
    rows: bool | None,
    groups: Sequence[str],
    with_long: bool,
    with_huge_pages: bool,
    with_scaling: bool,
    with_startup: bool,
    with_facade: bool,
    with_new_shapes: bool,
    models: bool,
    optimisers: bool,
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
        refuse_others("--models", "names", "--dtype", "--json")
        if not {torch.float32, torch.bfloat16}.issuperset(choice.dtypes):
            raise Mistake("--models takes --dtype float32 or bfloat16")
        from ..bench.training.models import run as time_models
        from ..bench.training.networks import NETWORKS

        if unknown := [name for name in names if name not in NETWORKS]:
            known = ", ".join(NETWORKS)
            raise Mistake(f"--models: there is no model {unknown[0]!r}; choose from {known}")
        raise SystemExit(0 if time_models(device, json_path, choice.dtypes, names) else 1)
    if head.NAME in names:
        raise SystemExit(0 if _time_head(names, choice, device, json_path) else 1)
    if optimisers:
        refuse_others("--optimisers", "--dtype", "--json")
        if not {torch.float32, torch.bfloat16}.issuperset(choice.dtypes):
            raise Mistake("--optimisers takes --dtype float32 or bfloat16")
        from ..bench.training.steps import run as time_steps

        raise SystemExit(0 if time_steps(device, choice.dtypes, json_path) else 1)
    if tune:
        refuse_others("--tune", "names", "--spec", "--dtype")
        if device.type != "cuda":
            raise Mistake("--tune searches block sizes for a GPU, so it needs --device cuda")
        ops = common.choose(names or (() if specs else DEFAULT_OPS), common.available_ops(specs))
        from ..bench.measuring.tuning import run as search

        raise SystemExit(0 if search(ops, choice.dtypes, device) else 1)

    plain = not (with_suite or with_scaling or with_startup or with_facade or with_new_shapes)
    if rows is not None and not with_suite:
        raise Mistake("--rows and --no-rows choose among the suite's cases; add --suite")
    if (groups or with_long) and not with_suite:
        raise Mistake("--group and --long choose among the suite's cases; add --suite")
    if with_huge_pages and not (with_suite and device.type == "cpu"):
        raise Mistake("--huge-pages repeats the suite's CPU cases; add --suite and --device cpu")
    if with_suite and (specs or choice.arguments):
        raise Mistake("the suite's ops are fixed, so --suite takes no --spec or --arg")
    if not (plain or with_suite or with_scaling):
        flags = {"--startup": with_startup, "--facade": with_facade, "--new-shapes": True}
        refuse_others(next(filter(flags.get, flags)), *flags, "--peer", "--json")
    elif plot_path is not None and not (plain or with_suite):
        raise Mistake("--scaling has no plot; add --suite, or drop --plot")
    peers = choose_peers(asked_peers, device, with_suite)
    subjects = choose_subjects(specs, names, every=False) if plain or with_scaling else {}
    for name in choice.arguments:
        if not any(name in parameters_of(subject) for subject in subjects.values()):
            raise Mistake(f"--arg: none of {', '.join(subjects)} has a parameter named {name!r}")

    try:
        report = Report(environment.describe(device))
    except ValueError as error:
        raise Mistake(str(error)) from None
    if with_suite:
        named = choose_subjects((), names, every=True)
        grouped = [] if rows is not None else axis_suite.cases(device, with_long)
        if groups:
            cases = [case for case in grouped if {case.group, "all"} & set(groups)]
        else:
            cases = [*suite.cases(device), *row_suite.cases(device), *grouped]
        cases = [case for case in choice.among(cases, named) if rows in (None, case.along_rows)]
        if not cases:
            raise Mistake(
                "no case of the suite fits these ops and options; drop --suite or some of them"
            )
        again = [case for case in cases if with_huge_pages and huge_pages.is_repeated(case)]
        theirs = [peer for peer in peers if peer in measure.TORCH_PEERS]
        if with_huge_pages and not (again and theirs):
            raise Mistake("--huge-pages needs a case of 2^24 elements, and eager or compile")
        report.results = _timed("Suite", cases, named, peers, device)
        try:
            report.huge_pages = huge_pages.measure(again, theirs) if again else None
        except fresh.FailedError as error:
            click.echo(f"The run with huge pages failed: {error}", err=True)
    elif plain:
        report.results = _timed("Timing", _cases(choice, subjects, device), subjects, peers, device)
    if with_scaling:
        bases = []
        for name, subject in subjects.items():
            if is_along_rows(subject):
                bases += choice.cases(
                    {name: subject}, device, [scaling.BASE_ROWS_SIZE], [FORWARD, BOTH]
                )
            else:
                bases += choice.cases({name: subject}, device, [scaling.BASE_SIZE], [FORWARD])
        cases = [case for base in bases for case in scaling.series(base)]
        report.scaling = _timed("Scaling", cases, subjects, asked_peers or ["eager"], device, True)
    if with_startup:
        contenders = [OURS, *(peer for peer in peers if peer == "compile")]
        with common.progress("Start-up", len(contenders)) as advance:
            for name in contenders:
                advance(name)
                report.startup[name] = startup.measure(name, device)
    if with_new_shapes or (
        with_suite and not (names or rows or groups or any(vars(choice).values()))
    ):
        report.new_shapes = new_shapes.measure(device)
    if with_facade:
        report.facade = facade.measure(device, EFFORT)

    click.echo(tables.render(report, with_summary=with_suite))
    _write(report, json_path, plot_path)
    raise SystemExit(0 if report.is_sound else 1)
