"""`load`: ops from spec files, C and C++ files, and installed packages."""

from __future__ import annotations

import os
import shlex
import types
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..backends import cache
from ..spec.define import define
from ..spec.errors import SpecError
from ..spec.op import Op
from ..spec.specs import Spec
from . import extern, files

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from .sources import Sources

ENTRY_POINTS = "opforge.ops"

PathLike = str | os.PathLike[str]


class _Loaded(types.ModuleType):
    """What `load` returns. A spec file that holds one offers its ops too."""


def _ops_among(values: Iterable[Any], where: object) -> dict[str, Op]:
    flat = [
        item
        for value in values
        for item in (vars(value).values() if isinstance(value, _Loaded) else [value])
    ]
    ops = [value for value in flat if isinstance(value, Op) and value.traits is None]
    defined = {op.spec for op in ops}
    for spec in dict.fromkeys(v for v in flat if isinstance(v, Spec) and v not in defined):
        try:
            ops.append(define(spec))
        except SpecError as error:
            raise SpecError(f"{where}: {error}") from None
    found: dict[str, Op] = {}
    for op in ops:
        if found.setdefault(op.spec.name, op).spec is not op.spec:
            raise SpecError(f"{where}: two ops are named {op.spec.name!r}; rename one")
    return found


def ops_in_file(path: Path, sources: Sources | None = None) -> dict[str, Op]:
    """The ops and specs that a Python file has at its top level, by name."""
    path = Path(os.path.abspath(path))
    identity = os.fsencode(path) + (b"" if sources is None else sources.digest.encode())
    name = f"opforge_spec_{cache.digest(identity)}"
    outer, extern.loading.sources = extern.loading.sources, sources
    try:
        if sources is not None:
            extern.SOURCES[name] = sources
        module, *siblings = files.run(path, name)
        for sibling in siblings if sources is not None else ():
            sibling.__name__ = f"{name}.{sibling.__name__}"
            extern.SOURCES[sibling.__name__] = extern.SOURCES[name]
        return _ops_among(vars(module).values(), path)
    finally:
        extern.loading.sources = outer


def _entry_points() -> list[EntryPoint]:
    from importlib import metadata

    return list(metadata.entry_points(group=ENTRY_POINTS))


def _offered(entry: EntryPoint) -> dict[str, Op]:
    try:
        found = entry.load()
    except Exception as error:
        raise SpecError(
            f"the installed ops {entry.name!r} ({entry.value}) cannot be imported: "
            f"{type(error).__name__}: {error}"
        ) from error
    values = vars(found).values() if isinstance(found, types.ModuleType) else [found]
    return _ops_among(list(values), entry.value)


def installed_ops() -> dict[str, Op]:
    """The ops that installed packages offer. A broken package gets a warning."""
    found: dict[str, Op] = {}
    for entry in _entry_points():
        try:
            found = _offered(entry) | found
        except SpecError as error:
            warnings.warn(f"opforge: {error}", RuntimeWarning, stacklevel=2)
    return found


def _installed(name: str) -> dict[str, Op]:
    entries = {entry.name: entry for entry in _entry_points()}
    if name not in entries:
        raise ValueError(
            f"load: no installed package offers ops named {name!r} (there are: "
            f"{', '.join(sorted(entries)) or 'none'}); to load files, give `sources`"
        )
    return _offered(entries[name])


def _paths(argument: str, given: Any) -> list[Path]:
    given = [given] if isinstance(given, str | os.PathLike) else given or []
    items = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(item, str | os.PathLike) for item in items):
        raise TypeError(f"load: {argument} must be paths, not {given!r:.80}")
    return list(dict.fromkeys(Path(os.path.abspath(os.path.expanduser(item))) for item in items))


def _flags(given: Any) -> tuple[str, ...]:
    flags = shlex.split(given) if isinstance(given, str) else given or ()
    if not (isinstance(flags, list | tuple) and all(isinstance(flag, str) for flag in flags)):
        raise TypeError(f"load: extra_cflags must be a list of strings, not {given!r:.80}")
    return tuple(flags)


def _build_directory(given: Any) -> Path | None:
    if given is None:
        return None
    if not isinstance(given, str | os.PathLike):
        raise TypeError(f"load: build_directory must be a path, not {given!r:.80}")
    (folder,) = _paths("build_directory", given)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        cause = cache.distrust(folder)
    except OSError as error:
        cause = f"{folder} cannot be made ({error.strerror})"
    if cause is not None:
        raise ValueError(f"load: build_directory will not do, since {cause}; name one of your own")
    return folder


def _from_files(
    sources: Any, include_paths: Any, cflags: Any, directory: Any, verbose: bool
) -> dict[str, Op]:
    from .sources import Sources
    from .toolchain import LANGUAGES, Toolchain

    paths, includes = _paths("sources", sources), _paths("extra_include_paths", include_paths)
    for path in paths:
        if not path.is_file():
            raise FileNotFoundError(f"load: sources names {path}, which is no file")
        if path.suffix.lower() not in (".py", *LANGUAGES):
            raise ValueError(f"load: {path} must end in one of .py, {', '.join(LANGUAGES)}")
    for path in includes:
        if not path.is_dir():
            raise FileNotFoundError(f"load: extra_include_paths names {path}, which is no folder")
    python = [path for path in paths if path.suffix.lower() == ".py"]
    if not python:
        raise ValueError("load: sources has no .py file; the ops' specs go in one")
    toolchain = Toolchain(tuple(includes), _flags(cflags), _build_directory(directory), verbose)
    native = [path for path in paths if path not in python]
    built = Sources(native, toolchain) if native else None
    found: dict[str, Op] = {}
    for path in python:
        for name, op in ops_in_file(path, built).items():
            if _origin(found.setdefault(name, op)) != _origin(op):
                raise SpecError(f"{path}: an earlier source has an op named {name!r}; rename one")
    return found


def _origin(op: Op) -> object:
    """Where an op is written. One source may import another, which then runs twice."""
    function = getattr(op.spec, "formula", None) or getattr(op.spec, "geometry", None)
    code = getattr(function, "__code__", None)
    return op if code is None else (code.co_filename, code.co_firstlineno)


def load(
    name: str,
    sources: Sequence[PathLike] | PathLike | None = None,
    *,
    extra_include_paths: Sequence[PathLike] | None = None,
    extra_cflags: Sequence[str] | None = None,
    build_directory: PathLike | None = None,
    verbose: bool = False,
) -> types.ModuleType:
    """A module of the ops that some files define, each under its spec's name.

    Args:
        name: The module's name.
        sources: Python files with specs, and C or C++ files with the functions that their
            formulas call through `extern`. Without them, the ops are those that an installed
            package offers as `name` in the entry-point group "opforge.ops".
        extra_include_paths: Folders in which the compiler looks for headers.
        extra_cflags: Further flags for the compiler. Those that make arithmetic inexact are
            left out.
        build_directory: Where the C and C++ builds are kept. Default: the kernel cache.
        verbose: Print each compiler command.
    """
    if not isinstance(name, str):
        raise TypeError(
            f"load: name must be a string, not {type(name).__name__}; sources follow it"
        )
    if sources is None:
        ops = _installed(name)
    else:
        ops = _from_files(sources, extra_include_paths, extra_cflags, build_directory, verbose)
    if not ops:
        raise ValueError(
            f"load: {name!r} has no op; use opforge.define or @opforge.elementwise at a top level"
        )
    module = _Loaded(name)
    vars(module).update(ops, __all__=list(ops))
    return module
