"""`opforge list`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from ..export import reference
from ..loading.loader import installed_ops
from .common import every_op, printable, spec_option


@click.command()
@spec_option
def command(specs: Sequence[Path]) -> None:
    """List the ops, with their kind and what they compute."""
    installed = {} if specs else installed_ops()
    ops = sorted({**installed, **every_op(specs)}.items())
    width = max(len(name) for name, _ in ops)
    for name, op in ops:
        summary = printable(reference.summary_of(op))
        click.echo(f"{name:{width}}  {reference.kind_of(op):11}  {summary}".rstrip())
