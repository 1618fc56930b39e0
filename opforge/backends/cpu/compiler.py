"""Finding and running the C++ compiler."""

from __future__ import annotations

import contextlib
import functools
import importlib.util
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...codegen import templating
from ..errors import UnavailableError
from . import machine

# Results are the same on every machine only if the compiler contracts and reorders nothing.
# These come after any other flags, so they win.
_EXACT = (
    "-fno-fast-math",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-fno-trapping-math",
    "-fwrapv",
    "-fno-strict-aliasing",
)
_COMMON = ("-std=c++17", "-O2", "-fPIC", "-shared", "-pipe", "-w", "-fno-stack-protector")
# Merely loading a library that was linked with one of these makes the process flush subnormals.
_FORBIDDEN = ("-ffast-math", "-Ofast", "-funsafe-math-optimizations", "-mdaz-ftz")
BARE = ("-fno-exceptions", "-fno-rtti")
"""For a source that needs no C++ runtime, which is then not linked."""
_SECONDS_ALLOWED = 900


class CompileError(RuntimeError):
    """The compiler refused a source."""


def flags(extra: Sequence[str] = ()) -> tuple[str, ...]:
    """`extra` is a unit's own. Without any, it is `BARE`."""
    own = extra or BARE
    given = (*own, *shlex.split(os.environ.get("OPFORGE_CFLAGS", "")))
    return (
        *_COMMON,
        *machine.ISA_FLAGS[machine.isa()],
        *(f for f in given if f not in _FORBIDDEN),
        *_EXACT,
    )


class Compiler(NamedTuple):
    command: tuple[str, ...]
    identity: str
    """Changes when the compiler does. Finding it runs nothing."""

    def command_line(self, source: Path, library: Path, options: Sequence[str]) -> list[str]:
        link = ["-Wl,-undefined,dynamic_lookup"] if sys.platform == "darwin" else []
        if "-fno-exceptions" in options and not any(f.startswith("-fsanitize") for f in options):
            link += ["-nodefaultlibs", "-lm", "-lc"] if sys.platform == "linux" else []
        include = f"-I{templating.DIRECTORY}"
        return [
            *self.command,
            *options,
            include,
            "-x",
            "c++",
            str(source),
            "-o",
            str(library),
            *link,
        ]

    def run(
        self, source: Path, library: Path, options: Sequence[str], stop: Sequence[object] = ()
    ) -> None:
        """Build `library`. The compiler is ended as soon as `stop` is not empty."""
        command = self.command_line(source, library, options)
        try:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                env={**os.environ, "TMPDIR": str(source.parent)},
                start_new_session=True,
            )
        except OSError as error:
            raise CompileError(f"cannot run {shlex.join(self.command)}: {error}") from None
        deadline, output = time.monotonic() + _SECONDS_ALLOWED, None
        try:
            while output is None and not stop and time.monotonic() < deadline:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    output = process.communicate(timeout=0.1)[0]
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.communicate()
        if process.returncode or not library.exists():
            raise CompileError(
                f"{shlex.join(command)}\nended with status {process.returncode}:\n{output or ''}"
            )


@functools.cache
def find() -> Compiler:
    """`CXX`, else `CC`, else the first compiler on the path, else the ziglang package."""
    if sys.platform == "win32":
        raise UnavailableError("there is no CPU back end for Windows")
    for variable in ("CXX", "CC"):
        if os.environ.get(variable, "").strip():
            found = _located(
                [word for word in shlex.split(os.environ[variable]) if word not in _FORBIDDEN]
            )
            if found is None:
                raise UnavailableError(
                    f"{variable} is {os.environ[variable]!r}, which is not a program"
                )
            return found
    for name in ("c++", "g++", "clang++"):
        if found := _located([name]):
            return found
    zig = importlib.util.find_spec("ziglang")
    if zig and zig.origin and (found := _located([str(Path(zig.origin).with_name("zig")), "cc"])):
        return found
    raise UnavailableError(
        "no C++ compiler was found; install g++ or clang, or the `compiler` extra"
    )


def _located(words: list[str]) -> Compiler | None:
    path = shutil.which(words[0]) if words else None
    if path is None:
        return None
    status = os.stat(path)
    return Compiler(
        (path, *words[1:]),
        repr((os.path.realpath(path), words[1:], status.st_size, int(status.st_mtime))),
    )
