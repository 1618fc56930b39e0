"""Running a user's Python file, however an editor saved it."""

from __future__ import annotations

import codecs
import contextlib
import importlib
import importlib.util
import linecache
import os
import sys
import traceback
import types
from collections.abc import Iterator
from pathlib import Path

from ..spec.errors import SpecError, failing_line


def _text(path: Path) -> str:
    data = path.read_bytes()
    try:
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            text = data.decode("utf-16").replace("\r\n", "\n")
        else:
            text = importlib.util.decode_source(data)
    except (SyntaxError, UnicodeError):
        before = data.decode("utf-8", "replace").partition("\ufffd")[0]
        line = before.count("\n") + 1 if len(before.encode()) < len(data) else 1
        raise SpecError(f"{path}:{line}: this is not UTF-8; save the file as UTF-8") from None
    if "\0" in text:  # Python refuses it without saying where
        line = text.partition("\0")[0].count("\n") + 1
        raise SpecError(f"{path}:{line}: this line holds a null byte; save the file as UTF-8 text")
    return text


def _explained(path: Path, error: BaseException) -> str:
    """The error and the user's line behind it, with none of the stack in between."""
    if isinstance(error, SyntaxError):
        where = f"{error.filename or path}:{error.lineno or 1}"
        return (
            f"{type(error).__name__}: {error.msg}\n  at {where}\n    {(error.text or '').strip()}"
        )
    message = str(error) if isinstance(error, SpecError) else f"{type(error).__name__}: {error}"
    if "\n  at " in message:
        return message
    folder = str(path.parent) + os.sep
    own = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename.startswith(folder)
        and "site-packages" not in frame.filename[len(folder) :]
        if not frame.filename.startswith(str(Path(__file__).parents[2]) + os.sep)
    ]
    if not own:
        return message + failing_line(error)
    return f"{message}\n  at {own[-1].filename}:{own[-1].lineno}\n    {own[-1].line}"


def _lies_in(module: object, folder: Path) -> bool:
    found = getattr(module, "__spec__", None)
    places = [] if found is None else [*(found.submodule_search_locations or [found.origin or ""])]
    return any(Path(place).parent == folder for place in places)


@contextlib.contextmanager
def _siblings(folder: Path, found: list[types.ModuleType]) -> Iterator[None]:
    """Let imports see `folder`, and add the modules that come from there to `found`.

    They are then forgotten, so that the next load sees an edit, or another folder's `helpers.py`.
    """
    if any(Path(entry).absolute() == folder for entry in sys.path if isinstance(entry, str)):
        yield  # the program itself may import them too, and must get the same modules
        return
    before, wrote_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True  # bytecode hides an edit that is made within the second
    importlib.invalidate_caches()
    try:
        yield
    finally:
        new = sys.modules.keys() - before
        roots = {name for name in new if "." not in name and _lies_in(sys.modules[name], folder)}
        found += [sys.modules.pop(name) for name in new if name.partition(".")[0] in roots]
        sys.dont_write_bytecode = wrote_bytecode
        with contextlib.suppress(ValueError):
            sys.path.remove(str(folder))


def run(path: Path, name: str) -> list[types.ModuleType]:
    """Run the file as module `name`. Gives that module, then the siblings that it imported."""
    text, module = _text(path), types.ModuleType(name)
    module.__file__, modules = str(path), [module]
    # Errors quote these lines, whatever the encoding and however the file changes later.
    linecache.cache[str(path)] = (len(text), None, [f"{x}\n" for x in text.split("\n")], str(path))
    sys.modules[name] = module  # `dataclass` looks there. Pickle must not find it, and so copies.
    try:
        with _siblings(path.parent, modules):
            exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise SpecError(_explained(path, error).rstrip()) from None
    finally:
        sys.modules.pop(name, None)
    return modules
