"""A user's C and C++ files, and the wrappers through which kernels call their functions.

A wrapper is a small library for one function and dtype. It is loaded for the whole process to
see, so a kernel needs only its name and none of the user's flags.
"""

from __future__ import annotations

import ctypes
import os
import re
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import torch

from ..backends import cache
from ..backends.cpu.compiler import CompileError
from ..codegen import externs, templating
from ..codegen.externs import Extern
from ..spec.dtypes import name_of
from ..spec.errors import DtypeError, SpecError
from .toolchain import LANGUAGES, Toolchain, complaint, scratch

_loaded: dict[str, ctypes.CDLL] = {}
_lock = threading.RLock()


def _content(path: str | Path) -> bytes | None:
    try:
        return Path(path).read_bytes()
    except OSError:
        return None


def _hashes(paths: Iterable[str]) -> dict[str, str | None]:
    found = {path: _content(path) for path in paths}
    return {path: None if data is None else cache.digest(data) for path, data in found.items()}


def _key(*parts: Any) -> str:
    return cache.digest(ascii(parts).encode())


def _language(source: Path) -> str:
    return LANGUAGES[source.suffix.lower()]


class Sources:
    """Making one compiles each file, unless that has been done and nothing has changed."""

    def __init__(self, paths: Sequence[Path], toolchain: Toolchain) -> None:
        self.toolchain = toolchain
        self._files = {path: self._checked(path) for path in paths}
        self.digest = _key(
            [(toolchain.flags(_language(path)), files) for path, files in self._files.items()],
            templating.read("extern.c.j2"),
        )
        self._refusals: dict[str, str] = {}

    def _checked(self, source: Path) -> dict[str, str | None]:
        """The hash of each file that `source` depends on."""
        key = _key(str(source), self.toolchain.flags(_language(source)))
        files = self.toolchain.recall(key).get("files")
        if not (isinstance(files, dict) and files and files == _hashes(files)):
            try:
                files = _hashes(self.toolchain.dependencies(source, _language(source)))
            except CompileError as error:
                raise CompileError(f"{source} does not compile:\n{complaint(error)}") from None
            self.toolchain.remember(key, {"files": files})
        return files

    def function(self, symbol: str, dtype: torch.dtype, arity: int) -> Extern:
        """`symbol` for `arity` arguments of `dtype`, loaded and ready for a kernel to call."""
        key = _key(self.digest, symbol, dtype, arity)
        extern = Extern(symbol, f"opforge_extern_{key}")
        with _lock:
            if extern.entry not in _loaded and key not in self._refusals:
                record = self.toolchain.recall(key)
                if "refusal" not in record and not self._open_kept(extern, record):
                    record = self._build(extern, dtype, arity)
                    self.toolchain.remember(key, record)
                if "refusal" in record:
                    self._refusals[key] = record["refusal"]
        if key in self._refusals:
            raise DtypeError(
                f"`{symbol}` cannot take {arity} {name_of(dtype)} and return one; cast the input, "
                f"or add an overload. The compiler says:\n{self._refusals[key]}"
            )
        return extern

    def _open_kept(self, extern: Extern, record: dict[str, Any]) -> bool:
        path = self.toolchain.path(str(record.get("library")))
        data = _content(path)
        try:
            if data is not None and path.name == f"{cache.digest(data)}.so":
                _open(extern, path)
        except (OSError, AttributeError):
            return False
        return extern.entry in _loaded

    def _build(self, extern: Extern, dtype: torch.dtype, arity: int) -> dict[str, str]:
        for source, files in self._files.items():
            if files != _hashes(files):
                raise CompileError(
                    f"{source}, or a header of it, has changed since it was loaded, and "
                    f"`{extern}` is not built for {name_of(dtype)} yet; load it again"
                )
        refusals = []
        with scratch() as folder:
            wrapper = folder / "opforge_wrapper"
            wrapper.write_text(externs.wrapper(extern, dtype, arity))
            for source in self._mentioning(extern.symbol):
                try:
                    built = self.toolchain.compile(
                        wrapper, _language(source), folder / "wrapper.o", "-include", str(source)
                    )
                except CompileError as error:
                    # A full disk or a killed compiler says nothing of the function.
                    if not re.search(r":\d+:\d+: error", complaint(error)):
                        raise
                    refusals.append(complaint(error).replace(f"{folder}{os.sep}", ""))
                else:
                    return {"library": self._link(extern, source, built)}
        return {"refusal": "\n".join(refusals)}

    def _mentioning(self, symbol: str) -> list[Path]:
        """The sources that may define `symbol`: those that name it, or else whose headers do."""
        word = re.compile(rb"\b%s\b" % symbol.rpartition(":")[2].encode())
        found = [source for source in self._files if word.search(_content(source) or b"")]
        found += [
            source
            for source, files in self._files.items()
            if source not in found and any(word.search(_content(path) or b"") for path in files)
        ]
        if not found:
            raise SpecError(f"`{symbol}` is in none of {', '.join(map(str, self._files))}")
        return found

    def _link(self, extern: Extern, main: Path, wrapper: Path) -> str:
        others = [s for s in self._files if str(s) not in self._files[main] and s.suffix[1] != "h"]
        objects = [
            self.toolchain.compile(source, _language(source), wrapper.with_name(f"{i}.o"))
            for i, source in enumerate(others)
        ]
        cxx = any(_language(source) != "c" for source in (main, *others))
        library = wrapper.with_name(f"{extern.entry}.so")
        try:
            self.toolchain.link([wrapper, *objects], library, cxx=cxx)
            _open(extern, library)
        except (CompileError, OSError) as error:
            cause = complaint(error) if isinstance(error, CompileError) else error
            raise CompileError(
                f"`{extern}` of {main} cannot be linked; list the files it needs in `sources`, "
                f"and each library as -l in `extra_cflags`:\n{cause}"
            ) from None
        data = library.read_bytes()
        self.toolchain.keep(f"{cache.digest(data)}.so", data)
        return f"{cache.digest(data)}.so"


def _open(extern: Extern, path: Path) -> None:
    library = ctypes.CDLL(str(path), ctypes.RTLD_GLOBAL)
    library[extern.entry]
    _loaded[extern.entry] = library
