"""What a computation is called in `torch.ops.opforge`, and so in the files of `torch.export`.

A name comes from what the user wrote: the formula with each built-in left as a call, and its
`gradient`. How a built-in is computed may then change without orphaning a file. Two routines with
one name share one op, so a name must stand for all that is computed.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from ..spec import dtypes, registry, row_prims, trace
from ..spec.axes.program import AxisProgram
from ..spec.axes.tracing import AxisTrace, trace_axes
from ..spec.axes.written import as_written
from ..spec.dtypes import Kind
from ..spec.graph import Graph, Node, leaf, walk
from ..spec.op import Op
from ..spec.rows.gradients import gradient_spec
from ..spec.rows.tracing import Nested, Pass, RowTrace, trace_rows
from ..spec.signature import ALWAYS_STATIC, Arg, Signature, Static
from ..spec.specs import FormulaSpec
from ..spec.stand_in import Compiled
from ..spec.value import Value, lift
from .routines.routine import Routine

DEEPEST = 3
"""A `gradient` may call ops that have one, itself among them, without end."""


def name_of(routine: Routine) -> str:
    """The same in every process, whatever ran before."""
    return Namer().routine(routine, [(source.op, source.dtype) for source in routine.sources])


@functools.lru_cache(maxsize=4096)
def name_of_call(traced: RowTrace | AxisTrace) -> str:
    """For all the steps of a trace together. It says nothing of how they are cut or laid out."""
    content = (
        Namer().over_axes(traced) if isinstance(traced, AxisTrace) else Namer().as_written(traced)
    )
    return f"{traced.example[0].name}_{hashed(content)[:16]}"


def hashed(content: Any) -> str:
    return hashlib.sha256(str(content).encode()).hexdigest()


def ops_called(name: str) -> list[Op]:
    """All of this name that are alive, the private parts of built-ins too."""
    alive = list(Compiled.callables.values())
    return [op for op in alive if isinstance(op, Op) and op.spec.name == name]


def is_builtin(spec: FormulaSpec) -> bool:
    names = (spec.name, spec.name.removesuffix("_"))
    tables = (registry.BUILTINS, registry.ROW_OPS, registry.RANDOM_OPS)
    own = [table[name].spec for table in tables for name in names if name in table]
    own += [op.spec for op in registry.LOOKUP]
    return any(
        isinstance(x, FormulaSpec) and (x.formula, x.gradient) == (spec.formula, spec.gradient)
        for x in own
    )


@contextlib.contextmanager
def keeping_calls() -> Iterator[None]:
    """What is traced inside keeps each op as a call."""
    before, trace.state.naming = trace.state.naming, True
    try:
        yield
    finally:
        trace.state.naming = before


def _children(node: Node) -> Sequence[Node]:
    skips_body = node.op == "result" and is_builtin(node.args[1].attr.spec)
    return node.args[1:] if skips_body else node.args


def _layout(traced: RowTrace) -> list[Any]:
    """All that a pass's inputs and `params` mean."""
    passes = [step for step in traced.steps if isinstance(step, Pass)]
    return [(p.rows.graph.digest, p.rows.reads, p.rows.writes, p.tensors) for p in passes]


class Namer:
    """Turns an origin into plain values, whose text is hashed."""

    def routine(self, routine: Routine, sources: Any) -> str:
        content = routine.digest if routine.origin is None else self.origin(routine.origin)
        return f"{routine.name}_{hashed((content, sources, routine.results))[:16]}"

    def origin(self, origin: Any) -> Any:
        """See `Routine.origin`."""
        if isinstance(origin, RowTrace):
            return self.rows(origin)
        if isinstance(origin, Graph):
            return self.nodes(origin.outputs, DEEPEST), origin.dtypes
        if isinstance(origin, AxisProgram):  # its digest names no `gradient` of an elementwise op
            calls = [n for n in walk(y.value for y in origin.results) if n.op == "call"]
            return origin.digest, [self.use(n.attr, DEEPEST) for n in calls]
        if not isinstance(origin, tuple):
            return origin
        if origin and isinstance(origin[0], FormulaSpec):
            spec, signature, graph = origin
            # The formula is run again, and what it reads from outside may have changed.
            with contextlib.suppress(Exception):
                if trace.trace(spec, signature).graph.digest == graph.digest:
                    with keeping_calls():
                        graph = trace.trace(spec, signature).graph
            return self.origin(graph)
        return [self.origin(part) for part in origin]

    def nodes(self, roots: Sequence[Node], depth: int) -> str:
        order = walk(roots, _children)
        index = {node: i for i, node in enumerate(order)}
        uses = {use: self.use(use, depth) for use in {n.attr for n in order if n.op == "call"}}
        rows = [
            (
                n.op,
                n.dtype,
                [index[a] for a in _children(n)],
                uses[n.attr] if n.op == "call" else n.attr,
            )
            for n in order
        ]
        return hashed((rows, [index[root] for root in roots]))

    def use(self, use: trace.Use, depth: int) -> Any:
        if is_builtin(use.spec):
            return self.builtin(use.spec, use.signature)
        # Its static values show in its body.
        return self.gradient(use, depth - 1) if use.spec.gradient and depth else None

    def builtin(self, spec: FormulaSpec, signature: Signature) -> Any:
        tensors = {e.dtype for e in signature if isinstance(e, Arg) and e.kind is not Kind.NUMBER}
        arguments: list[Any] = []
        for name, entry in zip(spec.parameters.names, signature, strict=True):
            default = spec.parameters.defaults.get(name, NotImplemented)
            if isinstance(entry, Arg):  # having no dimensions only matters to promotion
                is_weak = entry.kind is Kind.ZERO_DIM and len(tensors) > 1
                is_optional = isinstance(default, ALWAYS_STATIC)
                kind = entry.dtype, entry.kind is Kind.NUMBER, is_weak
                arguments.append(self.optional(name, kind) if is_optional else kind)
            elif entry.text != repr(default):  # so that a built-in can gain an optional parameter
                arguments.append((name, entry.text))
        promoted_to = None if any(map(dtypes.is_inexact, tensors)) else torch.get_default_dtype()
        return spec.name, arguments, promoted_to

    def optional(self, name: str, kind: Any) -> Any:
        """An input that its place does not tell apart, as `max` where `min` is left out."""
        return name, kind

    def gradient(self, use: trace.Use, depth: int) -> Any:
        entries = [*(e for e in use.signature if isinstance(e, Arg)), *use.results]
        leaves = [leaf(i, dtypes.compute_dtype(e.dtype)) for i, e in enumerate(entries)]
        seeds = leaves[-len(use.results) :]
        grads = tuple(Value(seed, r.dtype) for seed, r in zip(seeds, use.results, strict=True))
        assert use.spec.gradient is not None
        trace.state.depth += 2
        try:
            with keeping_calls():
                given = use.spec.parameters.call(
                    use.spec.gradient, use.values(leaves), grads if use.several else grads[0]
                )
            found = given if isinstance(given, tuple | list) else (given,)
            return [None if g is None else self.nodes([lift(g).node], depth) for g in found]
        except Exception:  # reported if a backward pass does come
            return None
        finally:
            trace.state.depth -= 2

    def rows(self, traced: RowTrace) -> Any:
        """For one pass, which is given `params`."""
        return name_of_call(traced), _layout(traced)

    def as_written(self, traced: RowTrace) -> Any:
        if is_builtin(traced.example[0]):
            return self.builtin(*traced.example[:2])
        with contextlib.suppress(Exception):  # as in `origin`
            if _layout(trace_rows(*traced.example)) == _layout(traced):
                traced = _traced(traced.example)
        return self.steps(traced, DEEPEST)

    def over_axes(self, traced: AxisTrace) -> Any:
        spec, signature, shapes, device = traced.example
        if any(op.spec is spec and op.traits for op in ops_called(spec.name)):
            return self.builtin(spec, signature), traced.autocast
        with contextlib.suppress(Exception), traced.modes():  # as in `origin`
            if trace_axes(*traced.example).program.digest == traced.program.digest:
                with keeping_calls():
                    written = as_written(
                        spec, signature, shapes, device, lambda x: self.nodes([x], DEEPEST)
                    )
                return written, traced.autocast
        return self.origin(traced.program), sorted(map(repr, traced.guards))

    def steps(self, traced: RowTrace, depth: int) -> Any:
        """Each tensor is described by what it is made from, so their order does not count."""
        spec, signature = traced.example[:2]
        count = sum(isinstance(entry, Arg) for entry in signature)
        made: list[Any] = [(i, d, shape is None) for i, (d, shape) in enumerate(traced.tensors)]
        for step, first in zip(traced.steps, traced.firsts, strict=True):
            if isinstance(step, Pass):
                made[first : first + len(step.rows.dtypes)] = self.results(step, made, depth)
            elif isinstance(step, Nested):
                inner = _example(step.op.spec, step.arguments, traced)
                content = (
                    self.builtin(*inner[:2])
                    if is_builtin(step.op.spec)
                    else self.steps(_traced(inner), depth)
                )
                pairs = zip(step.arguments, inner[1], strict=True)
                read = [made[x] if type(x) is int else x for x, e in pairs if isinstance(e, Arg)]
                for k in range(step.results):
                    made[first + k] = hashed((content, read, k))
            else:
                made[first] = "supplied", step.sizes
        gradient = None
        if spec.gradient is not None and depth:
            inputs = traced.tensors[:count]
            needs = tuple(shape is not None and dtypes.is_inexact(d) for d, shape in inputs)
            with contextlib.suppress(Exception):  # reported if a backward pass does come
                back = gradient_spec(spec, signature, len(traced.results), traced.several, needs)
                inner = _example(back, (*traced.results, *range(count)), traced)
                gradient = self.steps(_traced(inner), depth - 1)
        return made[:count], [made[i] for i in traced.results], gradient

    def results(self, step: Pass, made: Sequence[Any], depth: int) -> list[str]:
        """A pass's tensors. A leaf is described by what it reads, and a loop by its length."""
        rows, (lead, lengths, starts, *shapes) = step.rows, step.params
        tensors = [*(made[i] for i in step.tensors), *step.numbers]
        places = [
            (port.lead, port.along, port.step, start, port.extent is None or lengths[port.extent])
            for port, start in zip((*rows.reads, *rows.writes), starts, strict=True)
        ]
        found: dict[Node, str] = {}
        for n in walk(rows.graph.outputs, _children):
            attr = self.use(n.attr, depth) if n.op == "call" else n.attr
            if n.op in ("input", "number"):
                attr = tensors[rows.reads[attr].tensor], places[attr]
            elif n.op in row_prims.ALONG:
                attr = (lengths[attr[0]], attr[1]) if n.op == "scan" else lengths[attr]
            found[n] = hashed((n.op, n.dtype, [found[a] for a in _children(n)], attr))
        values = [found[n] for n in rows.graph.outputs]
        parts = list(zip(rows.writes, places[len(rows.reads) :], values, strict=True))
        return [
            hashed((lead, shape, dtype, [p[1:] for p in parts if p[0].tensor == k]))
            for k, (shape, dtype) in enumerate(zip(shapes, rows.dtypes, strict=True))
        ]


def _traced(example: tuple[Any, ...]) -> RowTrace:
    with keeping_calls():
        return trace_rows(*example)


def _example(spec: FormulaSpec, arguments: Sequence[Any], outer: RowTrace) -> tuple[Any, ...]:
    """What `trace_rows` takes, for a call on constants and on tensors of `outer`."""
    signature: list[Arg | Static] = []
    shapes: list[Any] = []
    for name, x in zip(spec.parameters.names, arguments, strict=True):
        if isinstance(x, Static) and (name in spec.static or isinstance(x.value, ALWAYS_STATIC)):
            signature.append(x)
            continue
        dtype, shape = outer.tensors[x] if type(x) is int else (dtypes.number_dtype(x.value), None)
        kind = Kind.NUMBER if shape is None else Kind.TENSOR if shape else Kind.ZERO_DIM
        signature.append(Arg(dtype, kind))
        shapes.append(shape)
    return spec, tuple(signature), shapes, outer.example[3]
