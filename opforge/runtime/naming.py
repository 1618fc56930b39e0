"""What a routine is called in `torch.ops.opforge`, and so in the files of `torch.export`.

A name comes from what the user wrote: the formula with each built-in left as a call. How a
built-in is computed may then change without orphaning a file.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Sequence
from typing import Any

import torch

from ..spec import dtypes, registry, trace
from ..spec.dtypes import Kind
from ..spec.graph import Node, leaf, walk
from ..spec.rows.supplies import Supplied
from ..spec.rows.tracing import Pass, RowTrace, trace_rows
from ..spec.signature import Arg, Static
from ..spec.specs import FormulaSpec
from ..spec.value import Value, lift
from .routines.routine import Routine

_GRADIENTS_DEEP = 3
"""A `gradient` may call ops that have one, itself among them, without end."""
_FORMER = re.compile(r"(\w+)_[0-9a-f]{12}(_\d+)?")


def name_of(routine: Routine) -> str:
    """The same in every process and release, for a routine that has an `origin`."""
    before, trace.state.naming = trace.state.naming, True
    try:
        content = routine.digest if routine.origin is None else _origin(routine.origin)
    finally:
        trace.state.naming = before
    sources = [(source.op, source.dtype) for source in routine.sources]
    return f"{routine.name}_{_hash((content, sources, routine.results))[:16]}"


def _hash(content: Any) -> str:
    return hashlib.sha256(str(content).encode()).hexdigest()


def _origin(origin: Any) -> Any:
    if isinstance(origin, RowTrace):
        return _along_rows(origin)
    if not isinstance(origin, tuple):
        return origin
    if origin and isinstance(origin[0], FormulaSpec):
        graph = trace.trace(*origin).graph
        return _written(graph.outputs, _GRADIENTS_DEEP), graph.dtypes
    return [_origin(part) for part in origin]


def _along_rows(traced: RowTrace) -> Any:
    spec, signature = traced.example[:2]
    if spec.name in registry.ROW_OPS and registry.ROW_OPS[spec.name].spec is spec:
        # How the inputs meet tells apart the traces that one signature has.
        passes = [step.rows for step in traced.steps if isinstance(step, Pass)]
        return signature, [sorted({str(port[:3]) for port in rows.reads}) for rows in passes]
    return [
        (_written(step.rows.graph.outputs, _GRADIENTS_DEEP), step.rows.reads, step.rows.writes)
        if isinstance(step, Pass)
        else (step.op.spec.name, step.arguments)
        for step in trace_rows(*traced.example).steps
        if not isinstance(step, Supplied)
    ]


def _is_builtin(spec: FormulaSpec) -> bool:
    ops = map(registry.BUILTINS.get, (spec.name, spec.name.removesuffix("_")))
    return any(op and getattr(op.spec, "formula", None) is spec.formula for op in ops)


def _children(node: Node) -> Sequence[Node]:
    skips_body = node.op == "result" and _is_builtin(node.args[1].attr.spec)
    return node.args[1:] if skips_body else node.args


def _written(roots: Sequence[Node], depth: int) -> str:
    order = walk(roots, _children)
    index = {node: i for i, node in enumerate(order)}
    uses = {use: _use(use, depth) for use in {n.attr for n in order if n.op == "call"}}
    rows = [
        (
            n.op,
            n.dtype,
            [index[a] for a in _children(n)],
            uses[n.attr] if n.op == "call" else n.attr,
        )
        for n in order
    ]
    return _hash((rows, [index[root] for root in roots]))


def _use(use: trace.Use, depth: int) -> Any:
    spec = use.spec
    if not _is_builtin(spec):  # its static values show in its body
        return _gradient(use, depth - 1) if spec.gradient and depth else None
    tensors = {e.dtype for e in use.signature if isinstance(e, Arg) and e.kind is not Kind.NUMBER}
    arguments: list[Any] = []
    for name, entry in zip(spec.parameters.names, use.signature, strict=True):
        if isinstance(entry, Static):
            # Leaving defaults out lets a built-in gain an optional parameter.
            if entry.text != repr(spec.parameters.defaults.get(name, NotImplemented)):
                arguments.append((name, entry.text))
        else:  # having no dimensions only matters to promotion
            is_weak = entry.kind is Kind.ZERO_DIM and len(tensors) > 1
            arguments.append((entry.dtype, entry.kind is Kind.NUMBER, is_weak))
    promoted_to = None if any(map(dtypes.is_inexact, tensors)) else torch.get_default_dtype()
    return spec.name, arguments, promoted_to


def _gradient(use: trace.Use, depth: int) -> Any:
    entries = [*(e for e in use.signature if isinstance(e, Arg)), *use.results]
    leaves = [leaf(i, dtypes.compute_dtype(e.dtype)) for i, e in enumerate(entries)]
    seeds = leaves[-len(use.results) :]
    grads = tuple(Value(seed, r.dtype) for seed, r in zip(seeds, use.results, strict=True))
    assert use.spec.gradient is not None
    trace.state.depth += 2
    try:
        given = use.spec.parameters.call(
            use.spec.gradient, use.values(leaves), grads if use.several else grads[0]
        )
        found = given if isinstance(given, tuple | list) else (given,)
        return [None if g is None else _written([lift(g).node], depth) for g in found]
    except Exception:  # reported if a backward pass does come
        return None
    finally:
        trace.state.depth -= 2


class FormerNames:
    """The names of version 0.1, which hashed the expanded graph and so no longer match."""

    def __init__(self) -> None:
        self._guessed: dict[Routine, str] = {}

    def find(self, name: str, routines: Iterable[Routine]) -> Routine | None:
        """The routine that a file means by `name`, of those that are registered."""
        former = _FORMER.fullmatch(name)
        if former is None:
            return None
        named = [routine for routine in routines if routine.name == former[1]]
        # Graphs that differed only in `gradient` shared a hash, and were numbered as they came.
        same = [r for r in named if name.startswith(f"{r.name}_{_hash(r.digest)[:12]}")]
        twin = int((former[2] or "_0")[1:])
        if twin < len(same):
            self._guessed[same[twin]] = name
            return same[twin]
        # Two names stood for two computations, so one routine cannot serve both.
        free = {name_of(r): r for r in named if self._guessed.get(r, name) == name}
        if len(free) > 1:
            raise LookupError(
                f"{name} was saved by an earlier opforge, and is ambiguous: {len(free)} forms of "
                f"{former[1]} have run here, with other dtypes, static values or formulas. Load "
                "the file in a process that ran only its own, or export the model again"
            )
        for routine in free.values():
            self._guessed[routine] = name
            return routine
        return None
