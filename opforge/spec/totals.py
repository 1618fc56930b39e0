"""The graphs on either side of a sum: its terms, and the rounding of its total."""

from __future__ import annotations

import torch

from . import derive, dtypes
from .graph import Graph, leaf


def unrounded(graph: Graph, sums: int) -> Graph:
    """`graph` with its last `sums` outputs left in the dtype that they are computed in."""
    full = len(graph.outputs) - sums
    terms = (x.dtype for x in graph.outputs[full:])
    return Graph(graph.inputs, graph.outputs, (*graph.dtypes[:full], *terms))


def total_dtype(term: torch.dtype) -> torch.dtype:
    """The dtype that terms are added up in."""
    if term.is_complex:
        return torch.complex128
    return torch.float64 if term.is_floating_point else torch.int64


def finishing(term: torch.dtype, stored: torch.dtype) -> Graph:
    """From a total and a divisor to the element that is stored."""
    total, divisor = leaf(0, total_dtype(term)), leaf(1, torch.float64, number=True)
    result = derive.divide(total, divisor) if dtypes.is_inexact(term) else total
    return Graph((total, divisor), (result,), (stored,))
