"""Running a formula on rows, to get the graphs that compute it."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch

from .. import dtypes, limits, prims, registry, temporaries, trace
from .. import row_prims as r
from ..dtypes import Kind
from ..errors import NeedsShapesError, SpecError
from ..graph import Graph, Node, leaf, rebuild, rewrite, walk
from ..signature import NUMBERS, Signature, Static, plain
from ..specs import ElementwiseSpec, FormulaSpec, OpSpec, ReductionSpec, RowSpec
from ..trace import state
from ..value import Value, lift, without_writes
from . import parts
from .leaves import Leaves, Part
from .ports import Port, RowGraph
from .sizes import Expr, TracedSize, evaluate, expr_of, hint_of, is_one
from .supplies import Supplied
from .values import Dimensioned, Row, Stacked


class Summed(NamedTuple):
    """A result that is added up to the shape of `like`, as the gradient of that input is."""

    row: Row
    like: Row


@dataclass(frozen=True, eq=False)
class Pass:
    """One run of a row graph. Its results become further tensors of the trace."""

    rows: RowGraph
    tensors: tuple[int, ...]
    sources: tuple[tuple[torch.dtype, bool], ...]
    """For each of `tensors` and `numbers`: its dtype, and whether it is a Python number."""
    numbers: tuple[Expr, ...]
    """Sizes that the graph computes with. They are its inputs after `tensors`."""
    params: tuple[tuple[Expr, ...], ...]
    """The leading shape, each extent's length, each port's start, then each result's shape."""


@dataclass(frozen=True, eq=False)
class Nested:
    """A call of an op that gives its own gradient. Its results become further tensors too."""

    op: Any
    arguments: tuple[int | Static, ...]
    results: int


@dataclass(frozen=True, eq=False)
class RowTrace:
    guards: tuple[tuple[Expr, bool], ...]
    steps: tuple[Pass | Nested | Supplied, ...]
    """Mostly one pass."""
    firsts: tuple[int, ...]
    """For each step, the tensor that is its first result."""
    results: tuple[int, ...]
    several: bool
    dtypes: tuple[torch.dtype, ...]
    shapes: tuple[tuple[Expr, ...], ...]
    example: tuple[Any, ...]
    """The arguments of `trace_rows` that gave it."""
    tables: frozenset[int]
    """The tensors that `table[code]` looks up in, and those that they are made from."""
    tensors: tuple[tuple[torch.dtype, Any], ...]
    """The dtype of each input and further tensor, and its shape in the example."""

    @functools.cached_property
    def supplied(self) -> int:
        """How many steps are `Supplied`. Any at all mean that the formula draws."""
        return sum(isinstance(step, Supplied) for step in self.steps)

    def holds_for(self, shapes: Sequence[Any]) -> bool:
        return all(bool(evaluate(test, shapes)) is outcome for test, outcome in self.guards)


class Tracer(Leaves):
    has_axes = False
    """Whether tensors are `TracedTensor`, and not `Row`s."""

    def __init__(self, spec: FormulaSpec, device: torch.device) -> None:
        super().__init__(device)
        self.along_rows = isinstance(spec, RowSpec)
        self.steps: list[Any] = []
        """A pass is still its leading shape, its results and their dtypes."""
        self.firsts: list[int] = []
        self.tables: list[Row] = []
        """Inputs that were looked up in, and so give an elementwise result no shape."""
        self.streams = 0
        """How many sets of random numbers the formula has taken from its seed."""
        self._supplied: dict[Any, Row] = {}

    def supplied(self, sizes: tuple[Any, ...] | None = None) -> Row:
        """The tensor that `Supplied` describes."""
        key = sizes and tuple(map(expr_of, sizes))
        if key not in self._supplied:
            self.firsts.append(len(self.tensors))
            self.steps.append(Supplied(key))
            own = (*sizes[:-1], 1) if sizes else ()
            self._supplied[key] = self.add_tensor(torch.int64, torch.int64, own)
        return self._supplied[key]

    def takes(self, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
        """Whether a call of torch's is the trace's, although it may have no traced tensor."""
        if function is torch.arange and self.along_rows and all(type(x) is int for x in args):
            return bool(args)
        given = (x if isinstance(x, tuple | list) else (x,) for x in (*args, *kwargs.values()))
        return any(type(x) is TracedSize for items in given for x in items)

    def call_spelled(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if args and (plain_name := temporaries.functional(name, kwargs)):
            rest = {key: x for key, x in kwargs.items() if key != "inplace"}
            return temporaries.written(name, args[0], self.call_spelled(plain_name, args, rest))
        result, sources = self._spelled(name, args, kwargs), args[1:] if name == "einsum" else args
        if name not in ("broadcast_tensors", "meshgrid", "einsum"):
            return temporaries.noted(result, name, *sources[:1])
        sources = tuple(sources[0]) if isinstance(sources[0], tuple | list) else sources
        for y, source in zip(
            result if isinstance(result, tuple) else [result], sources, strict=False
        ):
            temporaries.noted(y, name, source)
        return result

    def _spelled(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        kwargs = without_writes(name, kwargs)
        name = name.removeprefix("special_")
        if self.along_rows and name in registry.ROW_SPELLINGS:
            return registry.ROW_SPELLINGS[name](*args, **self.keywords(kwargs))
        function = registry.spelled(name, along_rows=self.along_rows)
        if hasattr(function, "spec") or name in registry.COMPOSITES or name.startswith("is_"):
            return function(*args, **kwargs)
        # Such a function takes its result's shape from its first argument alone.
        rest = [x.dtype if isinstance(x, Dimensioned) and name in _CASTS else x for x in args[1:]]
        return parts.pointwise(lambda *values: function(*values, **kwargs), [args[0], *rest])

    @staticmethod
    def keywords(kwargs: dict[str, Any]) -> dict[str, Any]:
        return {_KEYWORDS.get(key, key): value for key, value in kwargs.items()}

    def call(self, op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        spec = getattr(op, "spec", None)
        if not isinstance(spec, FormulaSpec):
            raise SpecError(f"a formula cannot call `{op.__name__}`; call it outside the formula")
        if isinstance(spec, OpSpec) and not self.has_axes:
            raise SpecError(registry.needs_axes(spec.name))
        if not (self.along_rows or isinstance(spec, ElementwiseSpec)):
            raise SpecError(registry.works_along_rows(spec.name))
        if op.front is not None:
            return op.front(*args, **kwargs)
        if getattr(spec, "updates", ()) or "out" in kwargs:
            raise SpecError(f"a formula cannot write in place, as this call of `{spec.name}` does")
        if isinstance(spec, ReductionSpec):
            return self.reduction(spec, args, kwargs)
        bound = spec.parameters.bind(spec.name, args, kwargs)
        values = [
            x.fixed() if isinstance(x, TracedSize) and name in spec.static else x
            for name, x in zip(spec.parameters.names, bound, strict=True)
        ]
        if isinstance(spec, ElementwiseSpec):
            try:
                return parts.pointwise(lambda *given: trace.inline(spec, given), values)
            except NeedsShapesError:
                pass
        results = self.inline(spec, values)
        is_named = state.naming and op.traits is not None  # so its formula is free to change
        return self.nested(op, values, results) if spec.gradient or is_named else results

    def reduction(self, spec: ReductionSpec, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        values, options = spec.bind(args, kwargs)
        terms = parts.pointwise(lambda *given: trace.inline(spec, given), values)

        def reduce(term: Any) -> Row:
            return parts.added_up(spec.name, spec.reduce == "mean", term, **options)

        if spec.keeps_dtype(values):
            return parts.relabelled(reduce(terms), terms.dtype)
        return tuple(map(reduce, terms)) if isinstance(terms, tuple) else reduce(terms)

    def inline(self, spec: FormulaSpec, values: Sequence[Any]) -> Any:
        values = [
            parts.as_row(x) if isinstance(x, Stacked) else _admitted(spec, name, x)
            for name, x in zip(spec.parameters.names, values, strict=True)
        ]
        rows = [x for x in values if isinstance(x, Row)]
        trace.check_dtypes(spec, [row.value(row.pieces[0].node) for row in rows])
        outer, self.along_rows = self.along_rows, isinstance(spec, RowSpec)
        try:
            returned = spec.parameters.call(spec.formula, values)
        finally:
            self.along_rows = outer
        several = isinstance(returned, tuple | list) and not isinstance(returned, Summed)
        results = [self.result(x) for x in (returned if several else (returned,))]
        if not 1 <= len(results) <= limits.MAX_OUTPUTS:
            raise SpecError(f"a formula must return from 1 to {limits.MAX_OUTPUTS} values")
        if not isinstance(spec, RowSpec):  # as for any elementwise op, all inputs give the shape
            if self.tables and (tables := self._in_tables()):
                rows = [row for row in rows if not set() < self._read_by(row) <= tables]
            results = [parts.aligned([result, *rows])[0] for result in results]
        return tuple(results) if several else results[0]

    def _read_by(self, x: Any) -> set[int]:
        """The tensors that a row is computed from."""
        nodes = walk([piece.node for piece in x.pieces]) if isinstance(x, Row) else ()
        return {self.parts[node].tensor for node in nodes if node in self.parts}

    def _in_tables(self) -> frozenset[int]:
        found: set[Any] = set()
        for step, first in reversed([*zip(self.steps, self.firsts, strict=True)]):
            if isinstance(step, tuple):
                for tensor, row in enumerate(step[1], first):
                    found |= self._read_by(row) if tensor in found else set()
            elif isinstance(step, Nested) and found & {*range(first, first + step.results)}:
                found |= {x for x in step.arguments if isinstance(x, int)}
            elif isinstance(step, Nested) and step.op in registry.LOOKUP:
                found.add(step.arguments[0])
        return frozenset(found)

    def result(self, x: Any) -> Any:
        if isinstance(x, Summed):
            return x
        if isinstance(x, Row | Stacked):
            return parts.as_row(x)
        if not isinstance(plain(x), (Value, TracedSize, torch.Tensor, *NUMBERS)):
            raise SpecError(f"a formula must return a value or a tuple of values, not {x!r:.80}")
        value = self.number(x) if isinstance(x, TracedSize) else lift(x)
        dtype = dtypes.default_of(value.dtype) if value.kind is Kind.NUMBER else value.dtype
        return Row.of(Value(value.node, dtype), (), None)

    def store(
        self, lead: tuple[Any, ...], results: list[Any], stored: list[torch.dtype]
    ) -> list[Row]:
        """Add a pass that writes `results`. Gives the rows that read them back."""
        self.firsts.append(len(self.tensors))
        self.steps.append((lead, results, stored))
        rows = [x.like if isinstance(x, Summed) else x for x in results]
        return [self.add_tensor(d, x.dtype, x.sizes) for x, d in zip(rows, stored, strict=True)]

    def stored(self, row: Row) -> Row:
        """The row as a tensor of its own, in one piece and not yet rounded."""
        return self.store(row.lead, [row], [dtypes.compute_dtype(row.dtype)])[0]

    def nested(self, op: Any, values: Sequence[Any], results: Any) -> Any:
        arguments: list[int | Static] = []
        for x in values:
            if isinstance(x, Value) and x.node in self.parts:
                arguments.append(self.parts[x.node].tensor)
            elif isinstance(x, Value) and x.node.value is not None:
                arguments.append(Static(x.node.value))
            elif isinstance(x, Value | TracedSize | Dimensioned):
                row = self.result(x)
                self.store(row.lead, [row], [row.dtype])
                arguments.append(len(self.tensors) - 1)
            else:
                arguments.append(Static(x))
        self.firsts.append(len(self.tensors))
        several = isinstance(results, tuple)
        self.steps.append(Nested(op, tuple(arguments), len(results) if several else 1))
        read = [
            self.add_tensor(y.dtype, y.dtype, y.sizes) for y in (results if several else [results])
        ]
        read = [
            parts.one_to_a_row(row) if y.length is None else row
            for row, y in zip(read, results if several else [results], strict=True)
        ]
        return tuple(read) if several else read[0]

    def finish(self, returned: Any, inputs: int, example: tuple[Any, ...]) -> RowTrace:
        several = isinstance(returned, tuple) and not isinstance(returned, Summed)
        results = list(returned) if several else [returned]
        groups: dict[Any, list[int]] = {}
        for k in range(len(results)):
            groups.setdefault(self._first_alike(results, k), []).append(k)
        places: dict[int, int] = {}
        rows = [x.like if isinstance(x, Summed) else x for x in results]
        for first, members in groups.items():
            places |= {k: len(self.tensors) + at for at, k in enumerate(members)}
            lead = _computed(results[first]).lead
            self.store(lead, [results[k] for k in members], [rows[k].dtype for k in members])
        steps, tables = list(self.steps), self._in_tables()
        for at, (step, first) in enumerate(zip(self.steps, self.firsts, strict=True)):
            if isinstance(step, tuple):
                # Given every input, a table would need a gradient as soon as any of them did.
                is_table = first in tables and any(map(self._read_by, step[1]))
                steps[at] = _Passing(self, 0 if is_table else inputs).of(*step)
        return RowTrace(
            tuple(self.guards.items()),
            tuple(steps),
            tuple(self.firsts),
            tuple(places[k] for k in range(len(results))),
            several,
            tuple(row.dtype for row in rows),
            tuple(tuple(map(expr_of, row.sizes)) for row in rows),
            example,
            tables,
            tuple((d, own and tuple(map(example_size, own))) for d, own in self.tensors),
        )

    @staticmethod
    def _first_alike(results: Sequence[Any], k: int) -> int:
        """The first result with as many rows as result k, with which it can share a pass."""
        return next(
            j for j in range(k + 1) if _computed(results[j]).lead == _computed(results[k]).lead
        )


_KEYWORDS = {"axis": "dim", "keepdims": "keepdim", "split_size": "split_size_or_sections"}
"""Torch's second names for keywords."""
_CASTS = ("to", "type", "astype", "type_as")


def _computed(result: Any) -> Row:
    return result.row if isinstance(result, Summed) else result


def _admitted(spec: FormulaSpec, name: str, x: Any) -> Any:
    if isinstance(x, Row) and name in spec.static:
        raise SpecError(f"`{name}` of {spec.name} is static, so it cannot be a tensor")
    return x if isinstance(x, Row | TracedSize) else trace.admit(spec, name, x)


class _Passing:
    """Takes the sizes out of a pass's nodes, and numbers its leaves and extents."""

    def __init__(self, tracer: Tracer, inputs: int) -> None:
        self.tracer, self.inputs = tracer, inputs
        self.extents: dict[Expr, int] = {}

    def extent(self, length: Expr) -> int:
        return self.extents.setdefault(self.tracer.extent(length), len(self.extents))

    def port(self, part: Part, tensor: int) -> Port:
        extent = None if is_one(part.length) else self.extent(expr_of(part.length))
        return Port(tensor, part.lead, part.along, part.step, extent)

    def of(self, lead: tuple[Any, ...], results: list[Any], stored: list[torch.dtype]) -> Pass:
        written = [found for k, x in enumerate(results) for found in _written(k, x)]
        nodes = [
            prims.cast(node, dtypes.compute_dtype(stored[part.tensor])) for part, node in written
        ]
        kinds = [stored[part.tensor] for part, _ in written]
        order, tracer = walk(nodes), self.tracer
        read = {n: tracer.parts[n] for n in order if n in tracer.parts}
        numbers = {n: expr for expr, n in tracer.numbers.items() if n in set(order)}
        tensors = sorted({*range(self.inputs), *(part.tensor for part in read.values())})
        reads = [self.port(part, tensors.index(part.tensor)) for part in read.values()]
        reads += [Port(len(tensors) + i) for i in range(len(numbers))]
        leaves = {
            n: leaf(i, n.dtype, number=n.op == "number") for i, n in enumerate([*read, *numbers])
        }

        def numbered(node: Node, args: list[Node]) -> Node:
            if node.op in r.ALONG:
                return r.with_extent(node, args, self.extent(r.extent_of(node)))
            return leaves[node] if node in leaves else rebuild(node, args)

        graph = Graph(tuple(leaves.values()), tuple(rewrite(nodes, numbered)), tuple(kinds))
        writes = tuple(self.port(part, part.tensor) for part, _ in written)
        starts = [*(part.start for part in read.values()), *[0] * len(numbers)]
        starts += [part.start for part, _ in written]
        shapes = [(x.like if isinstance(x, Summed) else x).sizes for x in results]
        return Pass(
            RowGraph(graph, tuple(reads), writes, tuple(stored)),
            tuple(tensors),
            (
                *((tracer.tensors[i][0], tracer.tensors[i][1] is None) for i in tensors),
                *((n.dtype, True) for n in numbers),
            ),
            tuple(numbers.values()),
            tuple(tuple(map(expr_of, sizes)) for sizes in (lead, self.extents, starts, *shapes)),
        )


def _written(tensor: int, result: Any) -> list[tuple[Part, Node]]:
    row = _computed(result)
    rank = len(result.like.sizes if isinstance(result, Summed) else row.sizes)
    along = rank - 1 if rank and row.length is not None else None
    lead = tuple(range(rank if along is None else along))
    return [(Part(tensor, lead, along, *piece[:3]), piece.node) for piece in row.pieces]


def example_size(size: Any) -> int:
    size = hint_of(size)
    return size if isinstance(size, int) else size.node.hint or 2


def trace_rows(
    spec: FormulaSpec, signature: Signature, shapes: Sequence[Any], device: torch.device
) -> RowTrace:
    """`shapes` has one entry for each input that is not static: None for a Python number."""
    tracer = Tracer(spec, device)
    values: list[Any] = []
    with trace.formula_running(spec, rows=tracer):
        state.depth = 1
        for entry in signature:
            position = len(tracer.tensors)
            if isinstance(entry, Static):
                values.append(entry.value)
            elif entry.kind is Kind.NUMBER:
                values.append(tracer.add_number(entry.dtype))
            else:
                sizes = [
                    TracedSize(("dim", position, d), n) for d, n in enumerate(shapes[position])
                ]
                values.append(tracer.add_tensor(entry.dtype, entry.dtype, sizes))
        inputs = len(tracer.tensors)
        try:
            hints = [shape and tuple(map(example_size, shape)) for shape in shapes]
            example = (spec, signature, hints, device)
            return tracer.finish(tracer.inline(spec, values), inputs, example)
        except Exception as error:
            error.depends_on_shapes = tracer.consulted  # type: ignore[attr-defined]
            raise
