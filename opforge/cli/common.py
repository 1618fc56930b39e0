"""What the commands share: choosing ops and dtypes, and showing progress."""

from __future__ import annotations

import contextlib
import difflib
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click
import torch

from ..loading.loader import installed_ops, ops_in_file
from ..spec import registry
from ..spec.dtypes import as_dtype
from ..spec.errors import DtypeError
from ..spec.op import Op


class Mistake(click.ClickException):
    """Wrong use. It is shown without a traceback or the usage text."""

    exit_code = 2


def _dtypes(ctx: click.Context, param: click.Parameter, names: Sequence[str]) -> list[torch.dtype]:
    try:
        return [as_dtype(name, "--dtype") for given in names for name in given.split(",")]
    except DtypeError as error:
        raise Mistake(str(error)) from None


ops_argument = click.argument("names", metavar="[OP]...", nargs=-1)
spec_option = click.option(
    "--spec",
    "specs",
    multiple=True,
    metavar="FILE.py",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Take the ops from this file instead of the catalogue. May be repeated.",
)
dtype_option = click.option(
    "--dtype",
    "dtypes",
    multiple=True,
    metavar="T",
    callback=_dtypes,
    help="Only this dtype. May be repeated.",
)


def available_ops(specs: Sequence[Path]) -> dict[str, Op]:
    """The ops of the spec files, or with none the catalogue, each under its own name."""
    if not specs:
        return {n: op for n, op in registry.BUILTINS.items() if op.traits and not op.traits.private}
    found: dict[str, Op] = {}
    for path in specs:
        try:
            ops = ops_in_file(path)
        except Exception as error:
            raise Mistake(str(error)) from None
        if not ops:
            raise Mistake(
                f"{path} defines no op; use opforge.define, or a decorator such as "
                "@opforge.op or @opforge.elementwise, at its top level"
            )
        found |= ops
    return found


def every_op(specs: Sequence[Path]) -> dict[str, Op]:
    """`available_ops`, and in the catalogue also those that are traced with shapes."""
    shaped = registry.ROW_OPS | registry.AXIS_OPS | registry.RANDOM_OPS
    return available_ops(specs) | ({} if specs else shaped)


def choose(names: Sequence[str], available: Mapping[str, Any]) -> dict[str, Any]:
    """The named entries of `available`, or with no names all of them. Aliases count."""
    chosen = {}
    for given in names or available:
        name = given
        if name not in available and name in (exported := registry.exported()):
            name = exported[name].spec.name.removesuffix("_")
        if name not in available:
            available = {**installed_ops(), **available}
        if name not in available:
            nearest = ", ".join(difflib.get_close_matches(given, list(available), cutoff=0.75))
            hint = f"did you mean {nearest}?" if nearest else "see `opforge list`"
            if given.endswith(".py"):
                hint = f"for a spec file, use --spec {given}"
            raise Mistake(f"there is no op named {given!r}; {hint}")
        chosen[name] = available[name]
    return chosen


def writable(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    """An option callback that refuses an output file before the long work, not after it."""
    if path is not None and (path.is_dir() or not path.parent.is_dir()):
        raise Mistake(
            f"{param.opts[0]}: cannot write {path}; name a file in a directory that exists"
        )
    return path


@contextlib.contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[str], None]]:
    """Gives `advance(label)`. It draws a bar on a terminal, and nothing when piped."""
    if not (sys.stderr.isatty() and sys.stdout.isatty()):
        yield lambda label: None
        return
    from rich import progress as bars
    from rich.console import Console

    label = bars.TextColumn("{task.fields[label]}", markup=False)
    columns = (bars.TextColumn(title), bars.BarColumn(), bars.MofNCompleteColumn(), label)
    # No refresh thread: it would disturb timings.
    with bars.Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False
    ) as bar:
        task = bar.add_task(title, total=total, label="")
        yield lambda text: bar.update(task, advance=1, label=text, refresh=True)


def printable(text: str) -> str:
    """A user's text, with control characters spelled out so that a terminal obeys none."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
