"""The graph of one operator. It is made once for each set of constants and dtypes."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ...spec import dtypes, faults, prims, trace
from ...spec.dtypes import Kind
from ...spec.graph import Graph, Node, leaf, rebuild, rewrite
from ...spec.signature import Arg, Static
from ...spec.specs import ElementwiseSpec
from ...spec.value import Value, lift
from .. import eager
from . import aten, rows, torch_private
from .nodes import UnfusableError

Signature = tuple[Arg | Static, ...]

_STAND_IN = ElementwiseSpec("step", lambda x: x)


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
        return str(error).partition("\n")[0].removeprefix(f"{_STAND_IN.name}: ")
    outputs = without_calls([y.node for y in results], {})
    return Graph(tuple(inputs), tuple(outputs), tuple(y.dtype for y in results))


def without_calls(roots: Sequence[Node], leaves: dict[Node, Node]) -> list[Node]:
    """`roots` on other leaves, and without what only derivatives need."""

    def rule(x: Node, args: list[Node]) -> Node:
        if x.op in ("real", "imag"):
            return (prims.real if x.op == "real" else prims.imag)(args[0])
        if x.op == "result":
            return args[0]
        return leaves[x] if x in leaves else rebuild(x, args)

    return rewrite(roots, rule, lambda x: x.args[:1] if x.op == "result" else x.args)


def checked(found: Graph | str) -> Graph:
    if isinstance(found, str):
        raise UnfusableError(found)
    return found


@functools.lru_cache(maxsize=4096)
def pointwise(
    target: Any, signature: Signature, keywords: tuple[str, ...], device: torch.device, *key: Any
) -> Graph | str:
    """The last of the arguments are given by `keywords`."""
    names = [argument.name for argument in torch_private.schema(target).arguments]
    name, function = aten.name_of(target), aten.formula_for(target)
    assert function is not None

    def formula(*values: Any) -> Sequence[Value]:
        split = len(values) - len(keywords)
        args, kwargs = values[:split], dict(zip(keywords, values[split:], strict=True))
        if names[2:split] == ["alpha"] and name in ("add", "sub", "rsub"):  # given by position
            args, kwargs = args[:-1], {**kwargs, "alpha": args[-1]}
        found = eager.step(name, target, function, args, kwargs, device)
        return found if isinstance(found, tuple) else (found,)

    return _traced(signature, formula)


@functools.lru_cache(maxsize=1024)
def along_rows(
    target: Any, signature: Signature, stored: tuple[torch.dtype | None, ...]
) -> Graph | str:
    """The signature starts with the row's length. A result that is stored as None is not wanted."""
    row = rows.FORMULAS[target]
    working = dtypes.compute_dtype(next(x.dtype for x in signature[1:] if isinstance(x, Arg)))

    def formula(length: Any, *values: Any) -> Sequence[Value]:
        wide = [Value(prims.cast(x.node, working)) if isinstance(x, Value) else x for x in values]
        found = row.function(Value(prims.cast(lift(length).node, working)), *wide)
        results = found if isinstance(found, tuple) else (found,)
        return [
            Value(y.node, dtype) if k in row.over_rows else eager.rounded(y, dtype)
            for k, (y, dtype) in enumerate(zip(results, stored, strict=True))
            if dtype is not None
        ]

    return _traced(signature, formula)


@functools.lru_cache(maxsize=1024)
def by_hand(graph: Graph, signature: Signature) -> Graph | str:
    """An op of ours that was called by hand, or its derivative. It keeps its own meaning."""
    if faults.has_checks(graph.outputs):
        return "it checks its values, even those that a later `where` does not take"

    def formula(*inputs: Any) -> Sequence[Value]:
        leaves = {
            source: prims.cast(lift(x).node, source.dtype)
            for source, x in zip(graph.inputs, inputs, strict=True)
        }
        found = zip(without_calls(graph.outputs, leaves), graph.dtypes, strict=True)
        return [Value(prims.cast(y, dtype), dtype) for y, dtype in found]

    return _traced(signature, formula)


@functools.cache
def copies(dtype: torch.dtype, count: int) -> Graph:
    return checked(_traced((Arg(dtype),) * count, lambda *values: values))
