"""The kernel cache on disk. It is disposable: whatever is stale or damaged is built again.

A library is named by the hash of its bytes, which is checked before it is loaded. A small
`.ref` file per kernel names the library that holds it. Files appear by atomic rename.
"""

from __future__ import annotations

import atexit
import contextlib
import functools
import hashlib
import os
import shutil
import stat
import tempfile
import warnings
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

_DEFAULT_LIMIT_MIB = 1024
_SUFFIXES = (".so", ".ref", ".py", ".json", ".lock", ".part")
_SUBDIRECTORY = "kernels-v1"


def configured() -> Path | None:
    """Where the cache is meant to be. None when there is no home to put it in."""
    if chosen := os.environ.get("OPFORGE_CACHE_DIR"):
        return Path(os.path.abspath(os.path.expanduser(chosen)), _SUBDIRECTORY)
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(base, "opforge", _SUBDIRECTORY) if os.path.isabs(base) else None


def distrust(folder: Path) -> str | None:
    """Why code must not be loaded from `folder`, if it must not."""
    if not hasattr(os, "geteuid"):  # Windows has neither these owners nor these modes
        return None
    for path in (folder, folder.parent):
        with contextlib.suppress(FileNotFoundError):
            status = path.stat()
            if status.st_uid not in (os.geteuid(), 0):
                return f"{path} belongs to another user"
            shared = status.st_mode & stat.S_IWOTH or (
                status.st_mode & stat.S_IWGRP and status.st_gid != os.getegid()
            )
            if shared and (path is folder or not status.st_mode & stat.S_ISVTX):
                return f"other users can write to {path}"
    return None


@functools.cache
def _temporary() -> Path:
    folder, owner = Path(tempfile.mkdtemp(prefix="opforge-cache-")), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:  # not a forked child
            shutil.rmtree(folder, ignore_errors=True)

    return folder


@functools.cache
def _instead(cause: str) -> Path:
    warnings.warn(
        f"opforge: {cause}, so kernels are kept for this process only. "
        "Set OPFORGE_CACHE_DIR to a writable directory of your own.",
        RuntimeWarning,
        stacklevel=2,
    )
    return _temporary()


def directory() -> Path:
    """The directory to read from."""
    folder = configured()
    if folder is None:
        return _instead("there is no home directory for the kernel cache")
    try:
        cause = distrust(folder)
    except OSError as error:
        cause = f"the kernel cache {folder} cannot be used ({error.strerror})"
    return folder if cause is None else _instead(cause)


def _created(folder: Path) -> Path:
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def write_into(folder: Path, name: str, data: bytes) -> Path:
    handle, part = tempfile.mkstemp(".part", dir=_created(folder))
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
        os.replace(part, folder / name)
    finally:
        Path(part).unlink(missing_ok=True)
    return folder / name


def problem() -> str | None:
    """Why kernels that are built now would not be kept, if they would not."""
    folder = configured()
    if folder is None:
        return "there is no home directory for the kernel cache"
    try:
        if cause := distrust(folder):
            return cause
        write_into(folder, f"{os.getpid()}.part", b"trial").unlink()
    except OSError as error:
        return f"the kernel cache {folder} cannot be written ({error.strerror})"
    return None


def write(name: str, data: bytes) -> Path:
    """Store a file, in the cache if it can be written to and else in a temporary directory."""
    folder = directory()
    try:
        return write_into(folder, name, data)
    except OSError as error:
        return write_into(
            _instead(f"the kernel cache {folder} cannot be written ({error.strerror})"), name, data
        )


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def find_library(key: str, compiler: str | None, checked: Container[str]) -> Path | None:
    """The intact library that holds kernel `key`. Those named in `checked` are not read again."""
    folder = directory()
    try:
        name, built_by = (folder / f"{key}.ref").read_text().split()
        if compiler is not None and built_by != digest(compiler.encode()):
            return None
        if name not in checked:
            if name != digest((folder / name).read_bytes()) + ".so":
                return None
            with contextlib.suppress(OSError):
                os.utime(folder / name)  # pruning drops what was not used for longest
    except (OSError, ValueError):
        return None
    return folder / name


def store_library(library: Path, keys: Sequence[str], compiler: str) -> Path:
    data = library.read_bytes()
    stored = write(digest(data) + ".so", data)
    for key in keys:
        write(f"{key}.ref", f"{stored.name} {digest(compiler.encode())}".encode())
    if stored.name.startswith("0"):  # one build in sixteen looks at the size
        prune(limit())
    return stored


@contextlib.contextmanager
def exclusive(what: str, stop: Sequence[object]) -> Iterator[None]:
    """Keep other processes from building `what` meanwhile. The lock dies with its process."""
    import filelock

    with contextlib.ExitStack() as stack:
        # Without a lock the work may be done twice, which is harmless.
        with contextlib.suppress(OSError, NotImplementedError):
            lock = filelock.FileLock(_created(directory()) / f"{digest(what.encode())[:2]}.lock")
            while not stop and not lock.is_locked:
                with contextlib.suppress(filelock.Timeout):
                    stack.enter_context(lock.acquire(timeout=0.2, poll_interval=0.01))
        yield


def limit() -> int:
    """The size in bytes that the cache is kept under: `OPFORGE_CACHE_MIB`."""
    text = os.environ.get("OPFORGE_CACHE_MIB", "")
    if text and not text.isdecimal():
        raise ValueError(
            f"OPFORGE_CACHE_MIB is {text!r}; set it to a whole number of MiB, or unset it"
        )
    return int(text or _DEFAULT_LIMIT_MIB) << 20


def entries() -> list[tuple[Path, os.stat_result]]:
    """The cache's files, longest unused first."""
    found = []
    with contextlib.suppress(OSError):
        for path in directory().iterdir():
            with contextlib.suppress(OSError):
                if path.suffix in _SUFFIXES:
                    found.append((path, path.stat()))
    return sorted(found, key=lambda entry: entry[1].st_mtime)


def prune(size: int) -> int:
    """Delete the longest unused files until `size` bytes are left. Returns the bytes freed."""
    files = [(path, status) for path, status in entries() if path.suffix != ".ref"]
    excess, freed = sum(status.st_size for _, status in files) - size, 0
    for path, status in files:
        if freed < excess or not size:
            with contextlib.suppress(OSError):
                path.unlink()
                freed += status.st_size
    for path, _ in entries() if freed or not size else ():
        with contextlib.suppress(OSError, ValueError):
            if (
                path.suffix == ".ref"
                and not path.with_name(path.read_text().partition(" ")[0] or "?").exists()
            ):
                path.unlink()
    return freed
