"""The `opforge` command. Exit codes: 0 all well, 1 a check failed, 2 wrong use."""

from __future__ import annotations

import builtins
import importlib

import click

from .. import __version__
from ..backends.cache import limit as cache_limit
from ..backends.cpu import machine
from .common import Mistake

COMMANDS = ("generate", "verify", "bench", "list", "show", "build", "cache", "doctor")
"""Each is the `command` of the module of its name, imported when it is asked for."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> builtins.list[str]:
        return [*COMMANDS]  # here `list` is the command's module

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return importlib.import_module(f"{__name__}.{cmd_name}").command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Generate, verify and benchmark the kernels of PyTorch ops."""
    try:
        machine.isa()
        cache_limit()
    except ValueError as error:  # a bad environment variable
        raise Mistake(str(error)) from None
