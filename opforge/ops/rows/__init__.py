"""The built-ins that work along a row, and torch's spellings in a row formula."""

from . import extremes, losses, norms, ordinary, sequences, shapes, softmax

__all__ = ["extremes", "losses", "norms", "ordinary", "sequences", "shapes", "softmax"]
