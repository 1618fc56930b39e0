"""`opforge cache`."""

from __future__ import annotations

import click

from ..backends import cache
from .common import Mistake

_MIB = 1 << 20


@click.command()
@click.option(
    "--prune",
    metavar="MIB",
    type=click.IntRange(min=0),
    help="Drop the longest unused kernels, down to this size.",
)
@click.option("--clear", is_flag=True, help="Drop everything.")
def command(prune: int | None, clear: bool) -> None:
    """Show, prune or clear the kernel cache."""
    folder = cache.configured()
    if folder is None or (folder.exists() and cache.distrust(folder)):
        raise Mistake(f"{cache.problem()}; set OPFORGE_CACHE_DIR to a directory of your own")
    if clear or prune is not None:
        click.echo(f"Freed {cache.prune(0 if clear else (prune or 0) * _MIB) / _MIB:.1f} MiB.")
    entries = cache.entries()
    kernels = sum(path.suffix in (".ref", ".py") for path, _ in entries)
    size = sum(status.st_size for _, status in entries) / _MIB
    click.echo(
        f"{folder}: {kernels} kernels, {size:.1f} MiB of at most {cache.limit() // _MIB} MiB."
    )
