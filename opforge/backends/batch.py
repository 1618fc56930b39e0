"""One graph over many runs of elements, as a back end is asked to do it in one launch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
import torch

from ..spec.graph import Graph


class Runner(Protocol):
    counts: bool
    """Whether it takes a further row of the table: float32 CPU counters, to add 1 to each."""

    def __call__(self, table: np.ndarray, numbers: Sequence[Any]) -> torch.Tensor | None:
        """`table` is int64, with a column for each item. Its first row has how many adjacent
        elements there are, which is never 0, and the next ones each operand's address.

        Each of the graph's `numbers` is a value, or a list with one for each item. A summed batch
        gives float64 shares, which add up to its total.
        """


class Batch(NamedTuple):
    """Its operands are the graph's inputs that are tensors, then the outputs that are stored."""

    name: str
    graph: Graph
    still: frozenset[int] = frozenset()
    """The operands that are one element for a whole item."""
    counting: int | None = None
    """An int32 operand that is not in memory: each element's position in its item."""
    fresh: int = 0
    """How many of the last operands are newly allocated."""
    summed: bool = False
    """Whether the one output, a float64, is added up over all items and not stored."""

    @property
    def dtypes(self) -> list[torch.dtype]:
        read = [x.dtype for x in self.graph.inputs if x.op == "input"]
        return read if self.summed else [*read, *self.graph.dtypes]
