"""The catalogue. Importing a module registers its ops."""

from . import arithmetic, casts, comparison, powers, reductions, strided

__all__ = ["arithmetic", "casts", "comparison", "powers", "reductions", "strided"]
