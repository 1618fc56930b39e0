"""`opforge build`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click
import torch

from ..backends import cache
from ..backends.cpu import machine
from ..backends.cpu.compiler import CompileError
from ..backends.errors import UnavailableError
from ..export import ahead
from ..spec.errors import SpecError
from .common import (
    Mistake,
    choose,
    dtype_option,
    every_op,
    ops_argument,
    progress,
    spec_option,
)


@click.command()
@spec_option
@dtype_option
@ops_argument
def command(specs: Sequence[Path], dtypes: Sequence[torch.dtype], names: Sequence[str]) -> None:
    """Build CPU kernels into the cache, so that they run where there is no compiler.

    The default dtypes are float32 and bfloat16, or for an op that takes neither, its main one.
    """
    ops, built = choose(names, every_op(specs)), 0
    if problem := cache.problem():
        raise Mistake(f"{problem}; set OPFORGE_CACHE_DIR to a writable directory of your own")
    try:
        with progress("build", len(ops)) as advance:
            chosen = {name: ahead.dtypes_for(op, dtypes) for name, op in ops.items()}
            ahead.build_shared(list(dict.fromkeys(d for taken in chosen.values() for d in taken)))
            for name, op in ops.items():
                if taken := chosen[name]:
                    ahead.build(op, taken)
                    built += 1
                else:
                    click.echo(f"skipped {name}: it takes none of these dtypes")
                advance(name)
    except (UnavailableError, CompileError) as error:
        raise click.ClickException(str(error)) from None
    except SpecError as error:
        raise Mistake(str(error)) from None
    if not built:
        raise Mistake("--dtype: none of these ops takes any of these dtypes; name others")
    click.echo(f"Built {built} op{'s' * (built != 1)} for {machine.isa()} in {cache.directory()}.")
