"""`opforge show`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click
import torch

from ..export import kernels, reference
from ..export.explain import explained_example
from ..spec.errors import DtypeError, SpecError
from ..spec.probe import example_arguments
from ..spec.specs import OpSpec
from .common import Mistake, choose, dtype_option, every_op, printable, spec_option


def _section(title: str, text: str) -> None:
    click.secho(f"\n== {title} ==", bold=True)
    click.echo(printable(text.strip("\n")))


@click.command()
@spec_option
@dtype_option
@click.argument("name", metavar="OP")
def command(specs: Sequence[Path], dtypes: Sequence[torch.dtype], name: str) -> None:
    """Show an op's formula, its derivative, and its C++ and Triton source."""
    (op,) = choose([name], every_op(specs)).values()
    try:
        shown = [kernels.passes(op, dtype) for dtype in dtypes or kernels.MAIN]
    except (DtypeError, SpecError) as error:
        raise Mistake(str(error)) from None
    heading = f"{op.spec.name}({', '.join(reference.parameters_of(op))}): {reference.kind_of(op)}"
    click.echo(printable(f"{heading}\n{op.spec.doc or ''}".strip()))
    if isinstance(op.spec, OpSpec) and (example := example_arguments(getattr(op, "core", op))):
        _section("Kernels", str(explained_example(getattr(op, "core", op), example)))
    for found in shown:
        for title, one in zip(("Formula", "Derivative"), found, strict=False):
            if equations := one.equations():
                _section(title, "\n".join(equations))
        _section("C++", kernels.cpu_file(found))
        if sources := kernels.triton_sources(found):
            _section("Triton", "\n".join(sources))
