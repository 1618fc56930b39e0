"""One graph over many runs of elements, as a back end is asked to do it in one launch."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from ..spec.graph import Graph

Runner = Callable[[Sequence[Sequence[int]], Sequence[Any]], torch.Tensor | None]
"""Takes each operand's address in each item, and for each of the graph's numbers a value or a
list of one for each item. A summed batch gives float64 shares, which add up to its total."""


def by_item(numbers: Sequence[Any]) -> list[list[Any]]:
    """A runner's numbers, as a row for each item, or as one row if all items have the same."""
    count = max((len(x) for x in numbers if isinstance(x, list)), default=1)
    return [[x[i] if isinstance(x, list) else x for x in numbers] for i in range(count)]


@dataclass(frozen=True)
class Batch:
    """Its operands are the graph's inputs that are tensors, then the outputs that are stored."""

    name: str
    graph: Graph
    sizes: tuple[int, ...]
    """How many adjacent elements each item has. None has 0."""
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

    def starts(self, length: int) -> np.ndarray:
        """With the items cut into pieces of `length`: the first piece of each, then their count."""
        return np.cumsum([0, *(-(-size // length) for size in self.sizes)], dtype=np.int64)
