"""Sums and means."""

from __future__ import annotations

from ..spec.define import register
from ..spec.op import Traits
from ..spec.specs import ReductionSpec

_TRAITS = Traits(in_place=False)

register(
    ReductionSpec(
        "sum",
        lambda x: x,
        doc="The sum over `dim`, or over everything. Integers and bools give int64.",
    ),
    _TRAITS,
)
register(
    ReductionSpec(
        "mean",
        lambda x: x,
        reduce="mean",
        doc="The mean over `dim`, or over everything. Integers and bools give the default float.",
    ),
    _TRAITS,
)
