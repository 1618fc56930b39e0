"""How the leaves and outputs of a row graph lie in tensors."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import torch

from ..graph import Graph


class Port(NamedTuple):
    """A part of each row of a tensor, or a Python number. Where it starts is left to the call."""

    tensor: int
    lead: tuple[int | None, ...] = ()
    """The tensor's dimension for each of the loop's last leading dimensions, or None."""
    along: int | None = None
    """The tensor's dimension that rows run along. None if it has one value a row."""
    step: int = 1
    extent: int | None = None
    """Which length the part has. None for one value a row."""


@dataclass(frozen=True)
class RowGraph:
    """A graph of rows, with no size in it.

    Outputs that meet in a tensor are added, and so are rows that a tensor is broadcast over.
    What no output reaches is 0.
    """

    graph: Graph
    reads: tuple[Port, ...]
    """One for each of the graph's inputs."""
    writes: tuple[Port, ...]
    """One for each of its outputs."""
    dtypes: tuple[torch.dtype, ...]
    """Of the tensors that are written."""
