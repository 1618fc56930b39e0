"""Torch's functions as a formula of `@op` says them, and the built-ins that are such formulas."""

from . import (
    attention,
    heads,
    indexed,
    made,
    norms,
    products,
    scans,
    selections,
    sequences,
    views,
    windows,
)

__all__ = [
    "attention",
    "heads",
    "indexed",
    "made",
    "norms",
    "products",
    "scans",
    "selections",
    "sequences",
    "views",
    "windows",
]
