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

ROW_OPS: dict[str, Any] = {}
"""Each built-in `Op` that works along a row."""

ROW_SPELLINGS: dict[str, Callable[..., Any]] = {}
"""What torch's further names mean inside a row formula."""

AXIS_OPS: dict[str, Any] = {}
"""Each built-in `Op` that is a formula of `@op`."""

AXIS_SPELLINGS: dict[str, Callable[..., Any]] = {}
"""What torch's names mean in a formula of `@op`, where that is more than in a row formula."""

RANDOM_OPS: dict[str, Any] = {}
"""Each built-in `Op` that draws random numbers."""

LOOKUP: list[Any] = []
"""The one `Op` behind `table[code]`, which the runtime runs in a way of its own."""

COMPOSITES: set[str] = set()
"""The spellings that are written in other ops, and so take rows as they take single elements."""

_ORDERINGS = ("sort", "argsort", "topk", "kthvalue", "median", "mode", "quantile")
_SHAPED_BY_DATA = ("nonzero", "argwhere", "unique", "masked_select", "bincount", "item", "tolist")

ALONG_THE_LAST = "a row formula works along the last dimension alone; use @opforge.op"


def works_along_rows(name: str) -> str:
    return (
        f"`{name}` is not pointwise, and this formula sees one element at a time; use @opforge.op"
    )


def needs_axes(name: str) -> str:
    return f"`{name}` works along more than the last dimension; use @opforge.op"


def spelled(name: str, *, along_rows: bool = False) -> Callable[..., Any]:
    """The pointwise function that torch's function or method `name` traces to."""
    name = name.removeprefix("special_")
    if name in SPELLINGS:
        return SPELLINGS[name]
    if name.endswith("_") and (name[:-1] in SPELLINGS or name[:-1] in ROW_SPELLINGS):
        raise SpecError(f"`{name}` writes in place, which a formula cannot; use `{name[:-1]}`")
    if name in ROW_SPELLINGS:
        raise SpecError(works_along_rows(name))
    if name in AXIS_SPELLINGS:
        raise SpecError(needs_axes(name) if along_rows else works_along_rows(name))
    if name in (*_ORDERINGS, *_SHAPED_BY_DATA):
        cause = "sorts" if name in _ORDERINGS else "depends on data for its shape"
        raise SpecError(
            f"`{name}` {cause}, which a formula cannot do; call it outside the formula, and pass "
            "the indices in"
        )
    known = [*SPELLINGS, *({**ROW_SPELLINGS, **AXIS_SPELLINGS} if along_rows else ())]
    swapped = [other for other in known if sorted(other) == sorted(name)]
    nearest = ", ".join(
        difflib.get_close_matches(name, swapped, n=3, cutoff=0.75)
        or difflib.get_close_matches(name, known, n=3, cutoff=0.8)
    )
    way_out = "call it outside the formula" if along_rows else "this formula is pointwise"
    raise SpecError(
        f"`{name}` cannot be traced: {way_out}. "
        + (f"The nearest that it can call: {nearest}" if nearest else "See `opforge list`")
    )


def exported() -> dict[str, Any]:
    """The catalogue under each of its public names: own names, aliases and in-place forms."""
    found = {}
    for op in (*BUILTINS.values(), *ROW_OPS.values(), *AXIS_OPS.values(), *RANDOM_OPS.values()):
        assert op.traits is not None
        for name in () if op.traits.private else (op.spec.name, *op.traits.aliases):
            found[name] = op
            if op.traits.in_place:
                found[name + "_"] = op.in_place
    return found
