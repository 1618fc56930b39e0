"""Writing generated files: whole or not at all, and never over anything else."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

FORMAT = 1
_MARK = "Written by `opforge generate`"
_COMMENTS = {".cpp": "// {}", ".h": "// {}", ".py": "# {}", ".pyi": "# {}", ".md": "<!-- {} -->"}


def marked(path: Path, text: str) -> str:
    """`text` under the first line by which a generated file is known."""
    return _COMMENTS[path.suffix].format(f"{_MARK}, format {FORMAT}. Do not edit.") + "\n" + text


def is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return _MARK.encode() in file.readline(200)


def differing(files: Mapping[Path, str]) -> list[Path]:
    def same(path: Path) -> bool:
        return path.is_file() and path.read_bytes().replace(b"\r\n", b"\n") == files[path].encode()

    return [path for path in files if not same(path)]


def stale(folder: Path, files: Iterable[Path]) -> list[Path]:
    """Generated files under `folder` that are not among `files`."""
    return sorted(path for path in set(folder.glob("*/*")) - set(files) if is_ours(path))


def write(files: Mapping[Path, str]) -> None:
    """Raises FileExistsError, before it writes anything, if another's file is in the way."""
    for path in files:
        if os.path.lexists(path) and not is_ours(path):
            raise FileExistsError(
                f"{path} was not written by opforge; move it, or choose another --out"
            )
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        part = path.with_name(f".{path.name}.{os.getpid()}.part")
        try:
            part.write_bytes(text.encode())
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)
