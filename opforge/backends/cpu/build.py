"""Turning sources into function addresses: from memory, from the cache, or by compiling."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import hashlib
import logging
import math
import os
import queue
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...codegen import templating
from ...codegen.cpu import named
from .. import cache
from ..errors import UnavailableError
from . import compiler, machine
from .compiler import CompileError, Compiler

_KERNELS_PER_CALL = 48
_SILENT_SECONDS = 5.0
_FEW = 8  # more units than this are not one call's, but a command's that builds ahead


@dataclass(eq=False, repr=False)  # each method that it makes delays the first call
class Unit:
    """A C++ source that defines one function, `OPFORGE_ENTRY`."""

    content: str
    """Stands for the source, together with the templates' fingerprint."""
    source: Callable[[], str]
    flags: tuple[str, ...] = ()
    alone: bool = False
    """Whether it gets a compiler call to itself."""

    @functools.cached_property
    def key(self) -> str:
        described = repr((self.content, templating.fingerprint(), compiler.flags(self.flags)))
        return hashlib.sha256(described.encode()).hexdigest()[:32]


@functools.cache
def template_unit(name: str, *flags: str) -> Unit:
    return Unit(name, functools.partial(templating.read, name), flags, alone=True)


_addresses: dict[str, int] = {}
_libraries: dict[str, ctypes.CDLL] = {}
_lock = threading.RLock()
_broken: list[UnavailableError] = []


def _reset_lock() -> None:
    global _lock
    _lock = threading.RLock()


if hasattr(os, "fork"):
    os.register_at_fork(after_in_child=_reset_lock)


def addresses(units: Sequence[Unit]) -> list[int]:
    """Each unit's function. Those that are not cached are built, many to a compiler call."""
    if not all(unit.key in _addresses for unit in units):
        with _lock:
            missing = [unit for unit in {u.key: u for u in units}.values() if not load(unit)]
            if missing:
                _build_all(missing)
    return [_addresses[unit.key] for unit in units]


def _identity() -> str | None:
    """Without a working compiler, an entry that any compiler made will do."""
    with contextlib.suppress(UnavailableError):
        return None if _broken else compiler.find().identity
    return None


def can_have(unit: Unit) -> bool:
    """Whether `unit` is built, or there is a compiler for it."""
    return load(unit) or _identity() is not None


def load(unit: Unit) -> bool:
    """Load `unit` if it is built already."""
    if unit.key not in _addresses:
        path = cache.find_library(unit.key, _identity(), _libraries)
        with contextlib.suppress(OSError, AttributeError):
            if path is not None:
                _open(path, [unit])
    return unit.key in _addresses


def _open(path: Path, units: Sequence[Unit]) -> None:
    if path.name not in _libraries:
        _libraries[path.name] = ctypes.CDLL(str(path))
    for unit in units:
        function = _libraries[path.name][f"opforge_{unit.key}"]
        _addresses[unit.key] = ctypes.cast(function, ctypes.c_void_p).value or 0


def _batches(units: Sequence[Unit], workers: int) -> list[list[Unit]]:
    batches = [[unit] for unit in units if unit.alone]
    by_flags = defaultdict(list)
    for unit in units:
        if not unit.alone:
            by_flags[unit.flags].append(unit)
    for group in by_flags.values():
        count = max(
            math.ceil(len(group) / _KERNELS_PER_CALL), min(workers, math.ceil(len(group) / 4))
        )
        batches += [group[i::count] for i in range(count)]
    return batches


def _build_all(units: Sequence[Unit]) -> None:
    if _broken:
        raise _broken[0]
    found = compiler.find()
    workers = machine.cores()
    batches = _batches(units, workers)
    pending = iter(batches)
    stop: list[bool] = []
    ended: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()

    def work() -> None:
        try:
            for batch in pending:
                if not stop:
                    _build(found, batch, stop)
            ended.put(None)
        except BaseException as error:
            ended.put(error)

    # A ThreadPoolExecutor would take no work from a thread that outlives the main one.
    threads = [threading.Thread(target=work) for _ in batches[:workers]]
    silent_until = time.monotonic() + _SILENT_SECONDS if len(units) <= _FEW else None
    try:
        for thread in threads:
            thread.start()
        for _ in threads:
            try:
                error = ended.get(timeout=silent_until and max(silent_until - time.monotonic(), 0))
            except queue.Empty:
                # Logged, since a warning may be set to raise, and then the clock would decide.
                logging.getLogger("opforge").warning(
                    "opforge: still compiling a kernel after %g s. A long formula takes a while, "
                    "but only once: the kernel is cached.",
                    _SILENT_SECONDS,
                )
                silent_until, error = None, ended.get()
            if error is not None:
                raise error
    except CompileError:
        check_compiler(found)
        raise
    finally:
        stop.append(True)
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()


def check_compiler(found: Compiler) -> None:
    """Raises UnavailableError, now and for later builds, if it cannot build an empty kernel."""
    with tempfile.TemporaryDirectory(prefix="opforge-") as folder:
        source = Path(folder, "trial.cpp")
        source.write_text('#include "simd.h"\n')
        try:
            found.run(source, source.with_suffix(".so"), compiler.flags())
        except CompileError as error:
            detail = " ".join(str(error).split("\n", 1)[-1].split())[:300].rstrip(":")
            _broken.append(
                UnavailableError(f"the compiler {found.command[0]} does not work ({detail})")
            )
            raise _broken[0] from None


def _build(found: Compiler, batch: list[Unit], stop: Sequence[bool]) -> None:
    with cache.exclusive("".join(unit.key for unit in batch), stop):
        batch = [unit for unit in batch if not load(unit)]  # another process may have been first
        if not batch or stop:
            return
        text = "".join(named(unit.source(), f"opforge_{unit.key}") for unit in batch)
        with tempfile.TemporaryDirectory(prefix="opforge-") as folder:
            source, library = Path(folder, "kernels.cpp"), Path(folder, "kernels.so")
            source.write_text(text, encoding="utf-8")
            found.run(source, library, compiler.flags(batch[0].flags), stop)
            stored = cache.store_library(library, [unit.key for unit in batch], found.identity)
            try:
                _open(stored, batch)
            except OSError:  # the cache was deleted just now, or code may not run from it
                _open_beside_source(library, stored.name, batch)


def _open_beside_source(library: Path, name: str, batch: Sequence[Unit]) -> None:
    try:
        _open(library.rename(library.with_name(name)), batch)
    except OSError as error:
        raise UnavailableError(f"a built kernel cannot be loaded ({error})") from None
