"""Reading and checking the options of `opforge bench`."""

from __future__ import annotations

import ast
import contextlib
import importlib
import importlib.util
import itertools
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import torch

from ..bench.measuring import measure
from ..bench.measuring.measure import ARRAY_PEERS, PEERS
from ..bench.problems.axis_suite import WORKLOADS
from ..bench.problems.choice import DEFAULT_OPS
from ..bench.problems.subjects import EXTRAS, Subject
from ..bench.reports import plot
from ..spec.dtypes import as_dtype
from ..spec.errors import DtypeError
from . import common
from .common import Mistake

_MAX_POWER = 40
_MAX_RANK = 8


def parse_sizes(ctx: click.Context, param: click.Parameter, given: Sequence[str]) -> list[int]:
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


def parse_shapes(
    ctx: click.Context, param: click.Parameter, given: Sequence[str]
) -> list[tuple[int, ...]]:
    shapes = []
    for text in itertools.chain.from_iterable(item.split(",") for item in given):
        is_shape = re.fullmatch(r"\d{1,13}(x\d{1,13})*", text.strip(), re.ASCII)
        shape = tuple(map(int, text.split("x"))) if is_shape else (0,)
        if len(shape) > _MAX_RANK or not 1 <= math.prod(shape) <= 2**_MAX_POWER:
            raise Mistake(
                f"--shape: {text!r} is not a shape of 1 to {_MAX_RANK} dimensions and 1 to "
                f"2^{_MAX_POWER} elements; write it as 4096x1024"
            )
        shapes.append(shape)
    return shapes


def parse_arguments(
    ctx: click.Context, param: click.Parameter, given: Sequence[str]
) -> dict[str, Any]:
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


def parse_device(ctx: click.Context, param: click.Parameter, name: str | None) -> torch.device:
    count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    found = re.fullmatch(r"cpu|cuda(?::(\d{1,3}))?", name or ("cuda" if count else "cpu"), re.ASCII)
    if found is None:
        raise Mistake(f"--device: {name!r} cannot be timed; use cpu, cuda or cuda:N")
    if found[0] == "cpu":
        return torch.device("cpu")
    if int(found[1] or 0) >= count:
        raise Mistake(f"--device {name}: torch sees {count} CUDA devices; use --device cpu")
    return torch.device("cuda", int(found[1] or 0))


def parse_plot_path(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    if path is not None and path.suffix.lower() not in plot.FORMATS:
        raise Mistake(f"--plot: {path} must end in one of {', '.join(plot.FORMATS)}")
    if path is not None and importlib.util.find_spec("matplotlib") is None:
        raise Mistake("--plot needs matplotlib; `pip install matplotlib`")
    return common.writable(ctx, param, path)


def choose_peers(asked: Sequence[str], device: torch.device, is_suite: bool) -> list[str]:
    for peer in asked:
        if not measure.is_installed(peer):
            raise Mistake(f"--peer {peer}: it is not installed; `pip install {peer}`")
        if peer in ARRAY_PEERS and device.type != "cpu":
            raise Mistake(f"--peer {peer}: it runs on the CPU only; add --device cpu")
    if asked:
        return [peer for peer in PEERS if peer in asked]
    left_out = ARRAY_PEERS if device.type != "cpu" else ("numpy",) if is_suite else ()
    return [peer for peer in PEERS if peer not in left_out and measure.is_installed(peer)]


def choose_subjects(specs: Sequence[Path], names: Sequence[str], every: bool) -> dict[str, Subject]:
    available: dict[str, Subject] = {**common.every_op(specs)}
    available |= {} if specs else {**EXTRAS, **(WORKLOADS if every else {})}
    if workloads := [name for name in names if name in WORKLOADS and name not in available]:
        raise Mistake(f"{workloads[0]} is a case of the suite; add --suite")
    return common.choose(names or (() if specs or every else DEFAULT_OPS), available)


def refuse_others(flag: str, *allowed: str) -> None:
    """Refuse the options that `flag` would ignore."""
    ctx = click.get_current_context()
    for param in ctx.command.params:
        name, source = param.opts[0], ctx.get_parameter_source(param.name or "")
        is_given = source is click.core.ParameterSource.COMMANDLINE and ctx.params[param.name or ""]
        if is_given and name not in (flag, "--device", *allowed):
            raise Mistake(f"{flag} does not go with {name if name != 'names' else 'op names'}")
