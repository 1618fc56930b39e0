"""The graph of one operator. It is made once for each set of constants and dtypes.

A graph along rows has no `spread` here; a kernel gets them once it is whole.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ...spec import dtypes, faults, prims, row_prims, trace
from ...spec.dtypes import Kind
from ...spec.errors import SpecError
from ...spec.geometry import Shape
from ...spec.graph import Graph, Node, leaf, rebuild, rewrite
from ...spec.parameters import with_inputs
from ...spec.rows.ports import Port
from ...spec.rows.sizes import evaluate
from ...spec.rows.tracing import Pass, trace_rows
from ...spec.signature import Arg, Static
from ...spec.specs import ElementwiseSpec, RowSpec
from ...spec.value import Value, lift
from .. import aten, eager
from .nodes import UnfusableError

Signature = tuple[Arg | Static, ...]

_STAND_IN = ElementwiseSpec("step", lambda x: x)
_FOR_DERIVATIVES = ("result", "standing")
ALONE = "it is a kernel of its own"
CHECKS = f"{ALONE}, since it checks its inputs"
FEWER_RESULTS = "a kernel would give only the first of its results"


def _cause(error: Exception) -> str:
    return str(error).partition("\n")[0].removeprefix(f"{_STAND_IN.name}: ")


def _traced(signature: Signature, formula: Callable[..., Sequence[Value]]) -> Graph | str:
    """The graph, or why there is none."""
    inputs: list[Node] = []
    values = []
    for entry in signature:
        if isinstance(entry, Arg):
            inputs.append(leaf(len(inputs), entry.dtype, number=entry.kind is Kind.NUMBER))
            values.append(Value(inputs[-1], entry.dtype, entry.kind))
        else:
            values.append(entry.value)
    try:
        with trace.formula_running(_STAND_IN):
            results = formula(*values)
    except (TypeError, ValueError) as error:
        return _cause(error)
    outputs = _plain([y.node for y in results], {})
    return Graph(tuple(inputs), tuple(outputs), tuple(y.dtype for y in results))


def _plain(roots: Sequence[Node], leaves: dict[Node, Node]) -> list[Node]:
    """`roots` on other leaves, without what only derivatives need, and with no `spread`."""

    def rule(x: Node, args: list[Node]) -> Node:
        if x.op in ("real", "imag"):
            return (prims.real if x.op == "real" else prims.imag)(args[0])
        if x.op in (*_FOR_DERIVATIVES, "spread"):
            return args[0]
        return leaves[x] if x in leaves else rebuild(x, args)

    return rewrite(roots, rule, lambda x: x.args[:1] if x.op in _FOR_DERIVATIVES else x.args)


def checked(found: Graph | str) -> Graph:
    if isinstance(found, str):
        raise UnfusableError(found)
    return found


@functools.lru_cache(maxsize=4096)
def pointwise(
    target: Any, signature: Signature, keywords: tuple[str, ...], device: torch.device, *key: Any
) -> Graph | str:
    """The last of the arguments are given by `keywords`."""

    def formula(*values: Any) -> Sequence[Value]:
        split = len(values) - len(keywords)
        kwargs = dict(zip(keywords, values[split:], strict=True))
        return aten.at_each_element(target, values[:split], kwargs, device)

    return _traced(signature, formula)


def inlined(graph: Graph, inputs: Sequence[Node]) -> list[Node]:
    """The outputs, with a value for each input that it holds exactly."""
    leaves: dict[Node, Node] = {}
    for source, x in zip(graph.inputs, inputs, strict=True):
        wide = dtypes.compute_dtype(source.dtype)
        leaves |= {
            prims.cast(source, wide): prims.cast(x, wide),
            source: prims.cast(x, source.dtype),
        }
    return _plain(graph.outputs, leaves)


def element(x: Node, position: int | None) -> Node:
    """A row of floats, or its element at a position. Adding -0.0 changes nothing."""
    if position is None:
        return x
    return row_prims.total(prims.where(prims.eq(row_prims.index(0), position), x, -0.0), 0)


def is_first_element(x: Node) -> bool:
    is_candidate = x.op == "sum" and x.args[0].op == "where" and x.dtype.is_floating_point
    return is_candidate and x is element(x.args[0].args[1], 0)


@functools.lru_cache(maxsize=1024)
def along_rows(
    target: Any,
    names: tuple[str, ...],
    signature: Signature,
    shapes: tuple[Shape | None, ...],
    stored: tuple[torch.dtype | None, ...],
    device: torch.device,
) -> Graph | str:
    """The signature starts with the row's length. A result that is stored as None is not wanted.

    `shapes` has an example for each of its further inputs, or None for a number.
    """
    along = aten.ALONG[aten.name_of(target)]

    def results(*values: Any) -> tuple[Any, ...]:
        rest, entries = iter(values), zip(names, signature[1:], strict=True)
        named = {name: x.value if isinstance(x, Static) else next(rest) for name, x in entries}
        found = along.formula(**named), *along.rest(**named)
        if len(found) < len(stored):
            raise SpecError(FEWER_RESULTS)
        return tuple(y for y, dtype in zip(found, stored, strict=True) if dtype is not None)

    def formula(length: Any, *values: Any) -> Sequence[Value]:
        (step,) = traced.steps
        assert isinstance(step, Pass)
        sizes = [s and (*s[:-1], length if s[-1] > 1 else 1) for s in shapes]
        given = [x for x in values if isinstance(x, Value)]
        given += [lift(evaluate(number, sizes)) for number in step.numbers]
        read = [
            element(given[port.tensor].node, start if _picks(port, shapes) else None)
            for port, start in zip(step.rows.reads, step.params[2], strict=False)
        ]
        wanted = [(k, dtype) for k, dtype in enumerate(stored) if dtype is not None]
        return [
            Value(y, dtype) if k and along.rest_over_rows else eager.rounded(Value(y), dtype)
            for y, (k, dtype) in zip(inlined(step.rows.graph, read), wanted, strict=True)
        ]

    try:
        spec = RowSpec(_STAND_IN.name, with_inputs(results, len(shapes)))
        inputs = tuple(x for x in signature[1:] if isinstance(x, Arg))
        traced = trace_rows(spec, inputs, shapes, device)
    except (TypeError, ValueError) as error:
        return _cause(error)
    return _traced(signature, formula)


def _picks(port: Port, shapes: Sequence[Any]) -> bool:
    """Whether it reads one element of a longer row."""
    return port.extent is None and port.along is not None and shapes[port.tensor][-1] > 1


@functools.lru_cache(maxsize=1024)
def by_hand(
    graph: Graph, signature: Signature, picks: tuple[int | None, ...], summed: tuple[bool, ...]
) -> Graph | str:
    """An op of ours that was called by hand, or its derivative. It keeps its own meaning.

    An input may be read at one position of its rows, and an output is rounded unless `summed`.
    """
    if faults.has_checks(graph.outputs):
        return CHECKS

    def formula(*inputs: Any) -> Sequence[Value]:
        read = [element(lift(x).node, at) for x, at in zip(inputs, picks, strict=True)]
        found = zip(inlined(graph, read), graph.dtypes, summed, strict=True)
        return [Value(y if later else prims.cast(y, dtype), dtype) for y, dtype, later in found]

    return _traced(signature, formula)


@functools.cache
def copies(dtype: torch.dtype, count: int) -> Graph:
    return checked(_traced((Arg(dtype),) * count, lambda *values: values))
