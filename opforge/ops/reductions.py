"""Sums and means."""

from __future__ import annotations

from typing import Any

from ..spec import dtypes, registry
from ..spec.define import register
from ..spec.errors import DtypeError
from ..spec.op import Traits
from ..spec.specs import ReductionSpec
from .casts import cast


def _term(x: Any, *, dtype: Any = None) -> Any:
    return x if dtype is None else cast(x, dtype)


def _term_of_mean(x: Any, *, dtype: Any = None) -> Any:
    if dtype is not None and not dtypes.is_inexact(dtypes.as_dtype(dtype)):
        raise DtypeError(f"dtype must be a float or complex one, not {dtype}")
    return _term(x, dtype=dtype)


for _spec in (
    ReductionSpec(
        "sum",
        _term,
        static=("dtype",),
        doc="The sum over `dim`, or over everything, in `dtype`. Integers and bools give int64.",
    ),
    ReductionSpec(
        "mean",
        _term_of_mean,
        static=("dtype",),
        reduce="mean",
        doc="The mean over `dim`, or over everything, in `dtype`. Integers give the default float.",
    ),
):
    registry.ROW_SPELLINGS[_spec.name] = register(_spec, Traits(in_place=False))
