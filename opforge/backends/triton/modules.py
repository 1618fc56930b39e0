"""Kernel sources as modules. Triton reads a kernel's text from a file, so each gets one."""

from __future__ import annotations

import contextlib
import functools
import linecache
import os
import threading
from typing import Any

from .. import cache

front_end = threading.RLock()
"""Held to interpret or to compile: the interpreter patches `triton.language` while it runs."""

if hasattr(os, "fork"):
    os.register_at_fork(
        before=front_end.acquire,
        after_in_parent=front_end.release,
        after_in_child=front_end.release,
    )


@functools.lru_cache(maxsize=1024)
def load(source: str) -> dict[str, Any]:
    """The names that `source` defines. What runs is the text given, whatever the file holds."""
    data = source.encode()
    name = f"triton_{cache.digest(data)}"
    path, intact = cache.directory() / f"{name}.py", False
    with contextlib.suppress(OSError):
        intact = path.read_bytes() == data
    if not intact:
        path = cache.write(path.name, data)
    # With no time stamp, this entry stands even if the cache is cleared meanwhile.
    linecache.cache[str(path)] = (len(data), None, source.splitlines(keepends=True), str(path))
    names: dict[str, Any] = {"__name__": name, "__file__": str(path)}
    exec(compile(source, str(path), "exec", dont_inherit=True), names)
    return names
