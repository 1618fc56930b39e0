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

RANDOM_OPS: dict[str, Any] = {}
"""Each built-in `Op` that draws random numbers."""

LOOKUP: list[Any] = []
"""The one `Op` behind `table[code]`, which the runtime runs in a way of its own."""

COMPOSITES: set[str] = set()
"""The spellings that are written in other ops, and so take rows as they take single elements."""

_PRODUCTS = ("matmul", "mm", "bmm", "mv", "addmm", "linear", "einsum", "outer", "tensordot")
_ORDERINGS = ("sort", "argsort", "topk", "kthvalue", "median", "mode", "quantile")
_TURNS = ("T", "mT", "t", "transpose", "permute", "movedim", "moveaxis", "swapaxes", "swapdims")

ALONG_THE_LAST = (
    "a row formula works along the last dimension alone; bring the dimension there with `movedim` "
    "before the call"
)


def works_along_rows(name: str) -> str:
    return (
        f"`{name}` is not pointwise, and this formula sees one element at a time; to work along "
        "the last dimension, use @opforge.rowwise"
    )


def no_matrix_product(name: str) -> str:
    return f"`{name}` is a matrix product, which a formula cannot do; do it outside the formula"


def spelled(name: str, *, along_rows: bool = False) -> Callable[..., Any]:
    """The pointwise function that torch's function or method `name` traces to."""
    name = name.removeprefix("special_")
    if name in SPELLINGS:
        return SPELLINGS[name]
    if name.endswith("_") and (name[:-1] in SPELLINGS or name[:-1] in ROW_SPELLINGS):
        raise SpecError(f"`{name}` writes in place, which a formula cannot; use `{name[:-1]}`")
    if name in ROW_SPELLINGS:
        raise SpecError(works_along_rows(name))
    if name in _PRODUCTS:
        raise SpecError(no_matrix_product(name))
    if name in _ORDERINGS:
        raise SpecError(f"`{name}` sorts, which a formula cannot do; do it outside the formula")
    if along_rows and name in _TURNS:
        raise SpecError(f"`{name}` cannot be traced: {ALONG_THE_LAST}")
    known = [*SPELLINGS, *(ROW_SPELLINGS if along_rows else ())]
    swapped = [other for other in known if sorted(other) == sorted(name)]
    nearest = ", ".join(
        difflib.get_close_matches(name, swapped, n=3, cutoff=0.75)
        or difflib.get_close_matches(name, known, n=3, cutoff=0.8)
    )
    can = "pointwise ops and those along a row" if along_rows else "pointwise ops only"
    raise SpecError(
        f"`{name}` cannot be traced: this formula can call {can}. "
        + (f"The nearest that it can call: {nearest}" if nearest else "See `opforge list`")
    )


def exported() -> dict[str, Any]:
    """The catalogue under each of its public names: own names, aliases and in-place forms."""
    found = {}
    for op in (*BUILTINS.values(), *ROW_OPS.values(), *RANDOM_OPS.values()):
        assert op.traits is not None
        for name in () if op.traits.private else (op.spec.name, *op.traits.aliases):
            found[name] = op
            if op.traits.in_place:
                found[name + "_"] = op.in_place
    return found
