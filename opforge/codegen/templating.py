"""The files in `opforge/templates`."""

from __future__ import annotations

import functools
import hashlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import jinja2

DIRECTORY = Path(__file__).parent.parent / "templates"


@functools.cache
def _environment() -> jinja2.Environment:
    import jinja2  # a warm cache renders nothing, so it need not pay for this import

    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(DIRECTORY),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )


def render(template: str, /, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def read(name: str) -> str:
    return (DIRECTORY / name).read_text(encoding="utf-8")


@functools.cache
def fingerprint() -> str:
    """A hash of the C++ templates and of the code that fills them.

    With a machine graph's digest it stands for the source text, without rendering it.
    """
    names = ("cpu.py", "cpu_rows.py", "emit.py", "externs.py", "pieces.py")
    writers = [Path(__file__).with_name(name) for name in names]
    digest = hashlib.sha256()
    for path in sorted([*DIRECTORY.glob("*.h"), *DIRECTORY.glob("*.cpp*"), *writers]):
        digest.update(path.read_bytes())
    return digest.hexdigest()
