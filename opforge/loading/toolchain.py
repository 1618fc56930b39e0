"""Running the compiler on a user's files, and keeping what it made."""

from __future__ import annotations

import contextlib
import json
import os
import re
import shlex
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..backends import cache
from ..backends.cpu import compiler
from ..backends.errors import UnavailableError

LANGUAGES = {".c": "c"} | dict.fromkeys((".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp"), "c++")
_RECORD_VERSION = 1
_OWN_FLAGS = ("-O3", "-fvisibility=hidden")
_LINK_ONLY = ("-shared", "-l", "-L", "-Wl,")


class _Verbatim(compiler.Compiler):
    def command_line(self, source: Path, library: Path, options: Sequence[str]) -> list[str]:
        return [*self.command, *options, "-o", str(library)]


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="opforge-") as folder:
        yield Path(folder)


def complaint(error: compiler.CompileError) -> str:
    """What the compiler said, without the command line."""
    return re.sub(r"(?s)\A.*?\nended with status -?\d+:\n", "", str(error)).strip() or str(error)


@dataclass(frozen=True)
class Toolchain:
    include_paths: tuple[Path, ...]
    cflags: tuple[str, ...]
    directory: Path | None
    """Where builds are kept. None is the kernel cache."""
    verbose: bool

    def flags(self, language: str) -> list[str]:
        """The kernels' own flags, which keep arithmetic exact, around the user's."""
        given = (*_OWN_FLAGS, *(f"-I{path}" for path in self.include_paths), *self.cflags)
        flags = [
            flag
            for flag in compiler.flags(given)
            if flag != "-w"
            and not (flag.startswith("-std=") and ("++" in flag) == (language == "c"))
        ]
        return [*flags, "-Werror=implicit-function-declaration"] if language == "c" else flags

    def compile(self, source: Path, language: str, output: Path, *more: str) -> Path:
        flags = [flag for flag in self.flags(language) if not flag.startswith(_LINK_ONLY)]
        self._run([*flags, *more, "-c", "-x", language, str(source)], output)
        return output

    def link(self, objects: Sequence[Path], output: Path, *, cxx: bool) -> Path:
        flags = [*self.flags("c++"), "-lm"]
        if cxx and "++" not in Path(compiler.find().command[0]).name:
            flags.append("-lc++" if sys.platform == "darwin" else "-lstdc++")
        self._run([*map(str, objects), *flags], output)
        return output

    def _run(self, options: Sequence[str], output: Path) -> None:
        found = compiler.find()
        verbatim = _Verbatim(found.command, found.identity)
        if self.verbose:
            print(shlex.join(verbatim.command_line(output, output, options)), flush=True)
        verbatim.run(output, output, options)

    def dependencies(self, source: Path, language: str) -> list[str]:
        """Compile `source`, and give the files whose content or absence its meaning rests on."""
        with scratch() as folder:
            rule = folder / "rule"
            self.compile(source, language, folder / "source.o", "-MD", "-MT", "x", "-MF", str(rule))
            text = os.fsdecode(rule.read_bytes()).removeprefix("x:").replace("\\\n", " ")
        words = re.findall(r"(?:\\ |[^ \t\n])+", text)
        read = [re.sub(r"\\([ #:])", r"\1", word).replace("$$", "$") for word in words]
        # A header that appears earlier on the search path would hide one that was read.
        roots = [source.parent, *self.include_paths]
        names = [
            path.relative_to(root)
            for path in map(Path, read)
            for root in roots
            if path.is_relative_to(root) and path != source
        ]
        return sorted({*read, *(str(root / name) for root in roots for name in names)})

    def path(self, name: str) -> Path:
        return (self.directory or cache.directory()) / name

    def keep(self, name: str, data: bytes) -> None:
        if self.directory is None:
            cache.write(name, data)
        else:
            cache.write_into(self.directory, name, data)

    def remember(self, key: str, record: dict[str, Any]) -> None:
        stamp = {"version": _RECORD_VERSION, "compiler": compiler.find().identity}
        self.keep(f"extern-{key}.json", json.dumps(stamp | record, indent=1).encode())

    def recall(self, key: str) -> dict[str, Any]:
        """What `remember` was given; empty if that is gone, damaged or another compiler's."""
        try:
            record = json.loads(self.path(f"extern-{key}.json").read_bytes())
            with contextlib.suppress(UnavailableError):  # with no compiler, any one's will do
                if record["compiler"] != compiler.find().identity:
                    return {}
            return record if record["version"] == _RECORD_VERSION else {}
        except (OSError, ValueError, KeyError, TypeError):
            return {}
