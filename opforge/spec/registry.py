"""The built-in ops by name, and every torch spelling that leads to one."""

from __future__ import annotations

import difflib
from collections.abc import Callable
from typing import Any

from .errors import SpecError

BUILTINS: dict[str, Any] = {}
"""Each built-in `Op` under its own name. In-place forms are `op.in_place`."""

SPELLINGS: dict[str, Callable[..., Any]] = {}
"""What a torch function or tensor method of each name means inside a formula."""


def spelled(name: str) -> Callable[..., Any]:
    """What torch's function or method `name` traces to."""
    name = name.removeprefix("special_")
    if name in SPELLINGS:
        return SPELLINGS[name]
    if name.endswith("_") and name[:-1] in SPELLINGS:
        raise SpecError(f"`{name}` writes in place, which a formula cannot; use `{name[:-1]}`")
    nearest = ", ".join(difflib.get_close_matches(name, SPELLINGS, n=3, cutoff=0.5))
    raise SpecError(
        f"`{name}` cannot be traced: a formula sees one element at a time and can call "
        f"pointwise ops only. The nearest that it can call: {nearest or 'see `opforge list`'}"
    )


def exported() -> dict[str, Any]:
    """The catalogue under each of its public names: own names, aliases and in-place forms."""
    found = {}
    for op in BUILTINS.values():
        assert op.traits is not None
        for name in () if op.traits.private else (op.spec.name, *op.traits.aliases):
            found[name] = op
            if op.traits.in_place:
                found[name + "_"] = op.in_place
    return found
