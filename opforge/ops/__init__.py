"""The catalogue. Importing a module registers its ops."""

from . import (
    arithmetic,
    bitwise,
    casts,
    comparison,
    composite,
    division,
    extrema,
    floats,
    logical,
    powers,
    reductions,
    rounding,
    spellings,
    strided,
)

__all__ = [
    "arithmetic",
    "bitwise",
    "casts",
    "comparison",
    "composite",
    "division",
    "extrema",
    "floats",
    "logical",
    "powers",
    "reductions",
    "rounding",
    "spellings",
    "strided",
]
