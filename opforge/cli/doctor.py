"""`opforge doctor`."""

from __future__ import annotations

import importlib.util
import platform
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click
import torch

from .. import __version__
from ..backends import cache, selection
from ..backends.cpu import build, compiler, machine
from ..runtime.launcher import native
from ..spec.registry import BUILTINS

_ON_WINDOWS = "run opforge under WSL" if sys.platform == "win32" else ""


class Finding(NamedTuple):
    text: str
    fix: str = ""
    serious: bool = False
    """Whether ops are slow or unusable without the fix."""


def _versions() -> Finding:
    return Finding(
        f"opforge {__version__}, torch {torch.__version__}, Python {platform.python_version()}"
    )


def _cpu() -> Finding:
    return Finding(f"{machine.isa()}, {torch.get_num_threads()} threads")


def _cache() -> Finding:
    if problem := cache.problem():
        return Finding(problem, "set OPFORGE_CACHE_DIR to a writable directory of your own", True)
    return Finding(str(cache.directory()))


def _runs_on(backend: str, device: str) -> None:
    x = torch.arange(1.0, 68.0, device=device)
    with selection.use_backend(backend):
        if not torch.equal(BUILTINS["copysign"](x, -x), -x):
            raise RuntimeError("a kernel gave a wrong result")


def _compiler() -> Finding:
    try:
        found = compiler.find()
        build.check_compiler(found)
        _runs_on("cpu", "cpu")
    except RuntimeError as error:
        fix = "install g++, clang or opforge's `compiler` extra, or point CXX at one that works"
        return Finding(str(error), _ON_WINDOWS or fix, True)
    return Finding(f"{shlex.join(found.command)} builds kernels that run")


def _launcher() -> Finding:
    if native.is_turned_off():
        return Finding("turned off by OPFORGE_LAUNCHER=0")
    if native.maker() is not None:
        return Finding("native")
    fix = "install a compiler and Python's headers (python3-dev)"
    return Finding(
        "not available, so each call costs some 50 microseconds more", _ON_WINDOWS or fix
    )


def _huge_pages() -> Finding:
    setting = Path("/sys/kernel/mm/transparent_hugepage/enabled")
    if not setting.exists():
        return Finding("this system has none")
    if "[never]" in setting.read_text():
        return Finding("off, so large outputs are slower to fill", f"write `madvise` to {setting}")
    return Finding("on")


def _triton() -> Finding:
    has_gpu = torch.cuda.is_available()
    if importlib.util.find_spec("triton") is None:
        return Finding("not installed, so there are no GPU kernels", "pip install triton", has_gpu)
    version = importlib.import_module("triton").__version__
    if not has_gpu:
        return Finding(f"{version}; there is no GPU, so `verify` uses the interpreter")
    try:
        _runs_on("triton", "cuda")
    except Exception as error:  # Triton has no base class for its errors
        return Finding(
            f"{version} fails: {error}", "install the Triton that this torch asks for", True
        )
    return Finding(f"{version} runs on {torch.cuda.get_device_name()}")


_CHECKS: dict[str, Callable[[], Finding]] = {
    "versions": _versions,
    "CPU": _cpu,
    "cache": _cache,
    "compiler": _compiler,
    "launcher": _launcher,
    "huge pages": _huge_pages,
    "Triton": _triton,
}


@click.command()
def command() -> None:
    """Check the installation, and name each problem and its fix."""
    failed = False
    for name, check in _CHECKS.items():
        text, fix, serious = check()
        failed |= serious
        click.echo(f"{'FAIL' if serious else 'note' if fix else 'ok':4}  {name:10}  {text}")
        if fix:
            click.echo(f"{'':18}Fix: {fix}.")
    sys.exit(int(failed))
