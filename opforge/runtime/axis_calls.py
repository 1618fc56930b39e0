"""From the trace of an `OpSpec`, and a call's inputs, to a call of its routine."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..spec.axes.tracing import AxisTrace, is_size
from ..spec.rows.supplies import Supplied
from ..spec.signature import Arg, Signature
from .draws import supply
from .routines.nests import nests_of
from .routines.routine import Params, Tensors


def _are_sizes(signature: Signature) -> list[bool]:
    return [is_size(entry) for entry in signature if isinstance(entry, Arg)]


def params_of(signature: Signature, inputs: Sequence[Any]) -> Params:
    """The shape of each input. A whole number n stands for the shape (n,)."""
    pairs = zip(inputs, _are_sizes(signature), strict=True)
    return tuple((x,) if is_whole else tuple(getattr(x, "shape", ())) for x, is_whole in pairs)


def sources_of(trace: AxisTrace, inputs: Sequence[Any]) -> list[Any]:
    """Those of a call's inputs that the trace's program reads."""
    pairs = zip(inputs, _are_sizes(trace.example[1]), strict=True)
    return [x for x, is_whole in pairs if not is_whole]


def run(trace: AxisTrace, params: Params, inputs: Sequence[Any]) -> Tensors:
    sources = sources_of(trace, inputs)
    sources += [supply(Supplied(), sources, ())] if trace.draws else []
    routine = nests_of(trace.example[0].name, trace.program)
    return routine.for_training(sources).entry(params, *sources)[: routine.results]
