"""What each built-in must compute, keyed by its name and written without any of its code."""

from . import activations, arithmetic, elementary, selection, special
from .table import REFERENCES, Reference

__all__ = [
    "REFERENCES",
    "Reference",
    "activations",
    "arithmetic",
    "elementary",
    "selection",
    "special",
]
