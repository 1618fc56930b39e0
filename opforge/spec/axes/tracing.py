"""Running a formula of `@op`, to get its program."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

from .. import dtypes, limits, registry, trace
from ..dtypes import Kind
from ..errors import SpecError
from ..faults import Fault
from ..graph import Node, leaf, node
from ..rows.sizes import Expr, TracedSize, evaluate
from ..rows.tracing import Tracer, example_size
from ..signature import NUMBERS, Arg, Signature, Static, plain
from ..specs import FormulaSpec, StridedSpec
from ..trace import state
from ..value import Value, lift, without_writes
from . import nodes, traced
from .checks import with_checks
from .indices import INDEX
from .program import AxisProgram, AxisResult
from .sharing import with_shared_products
from .symbols import Fine, Symbols, flattened
from .traced import At, Source, Steps, TracedTensor


@dataclass(frozen=True, eq=False)
class AxisTrace:
    guards: tuple[tuple[Expr, bool], ...]
    program: AxisProgram
    """Its inputs are the arguments that are no whole numbers, and last a seed if it `draws`."""
    several: bool
    draws: bool
    example: tuple[Any, ...]
    """The arguments of `trace_axes` that gave it."""
    autocast: torch.dtype | None

    def modes(self) -> contextlib.AbstractContextManager[Any]:
        """Autocast as it was for this trace, for running the formula again."""
        device = self.example[3]
        if self.autocast is autocast_dtype(device):
            return contextlib.nullcontext()
        return torch.autocast(device.type, self.autocast, enabled=self.autocast is not None)

    def holds_for(self, shapes: Sequence[Any]) -> bool:
        return all(bool(evaluate(test, shapes)) is outcome for test, outcome in self.guards)


def is_size(entry: Arg | Static) -> bool:
    """Whether the argument is traced as a size is, so that it can give a shape or a dimension."""
    return entry == Arg(INDEX, Kind.NUMBER)


def autocast_dtype(device: torch.device) -> torch.dtype | None:
    is_on = torch.amp.is_autocast_available(device.type) and torch.is_autocast_enabled(device.type)
    return torch.get_autocast_dtype(device.type) if is_on else None


class AxisTracer(Tracer):
    has_axes = True

    def __init__(self, spec: FormulaSpec, device: torch.device, shapes: Sequence[Any]) -> None:
        super().__init__(spec, device)
        self.along_rows, self.symbols = True, Symbols(self.guards, shapes)
        self.inputs: list[Source | Node] = []
        self.checks: list[tuple[Source, str]] = []
        self.autocast = autocast_dtype(device)
        self.seed: TracedTensor | None = None
        self.block_rows: int | None = None
        """That of the program, for a formula to set."""
        self._seeds = self._rule_depth = 0

    def given(self, tag: int | str, dtype: torch.dtype, sizes: Sequence[Any]) -> TracedTensor:
        def element(at: At) -> Node:
            return traced.read(*_given(tag, dtype, sizes), at)

        return TracedTensor(dtype, sizes, element)

    def size(self, size: TracedSize) -> Any:
        """A dimension of an input, as the formula sees it."""
        return 1 if size == 1 else size

    def argument(self, position: int, dtype: torch.dtype, sizes: Sequence[Any]) -> TracedTensor:
        return self.given(position, dtype, [*map(self.size, sizes)])

    def run(self, spec: FormulaSpec, signature: Signature, shapes: Sequence[Any]) -> Any:
        """What the outermost formula returns."""
        state.depth = 1
        values, given = list[Any](), iter(enumerate(shapes))
        for entry in signature:
            if isinstance(entry, Static):
                values.append(entry.value)
                continue
            (i, shape), position = next(given), len(self.inputs)
            if is_size(entry):
                values.append(TracedSize(("int", i, 0), shape[0]))
            elif entry.kind is Kind.NUMBER:
                self.inputs.append(number := leaf(position, entry.dtype, number=True))
                values.append(Value(number, entry.dtype, entry.kind))
            else:
                sizes = [TracedSize(("dim", i, d), n) for d, n in enumerate(shape)]
                values.append(self.argument(position, entry.dtype, sizes))
                self.inputs.append(values[-1].source)
        returned = self.inline(spec, values)
        return returned if spec.gradient is None else self.ruled(spec, values, returned)

    def supplied(self, sizes: Any = None) -> Any:
        if self.seed is None:
            self.seed = self.given(len(self.inputs), INDEX, ())
        return self.seed

    def number(self, size: TracedSize) -> Value:
        if size.whole:
            return Value(node("size", INDEX, attr=("unsettled", size.expr)), kind=Kind.NUMBER)
        return Value(node("size", torch.float64, attr=size.expr), kind=Kind.NUMBER)

    def takes(self, function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
        """A tensor of one number stays torch's, and is taken for a constant when it is used."""
        if function in (torch.tensor, torch.full, torch.zeros, torch.ones) and args:
            if isinstance(args[0], tuple | list):
                return len(args[0]) > 0 or super().takes(function, args, kwargs)
            return function is not torch.tensor
        is_range = function in (torch.arange, torch.eye, torch.linspace)
        return is_range or super().takes(function, args, kwargs)

    def _spelled(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        if name not in registry.AXIS_SPELLINGS or not (self.along_rows or name == "__getitem__"):
            return super()._spelled(name, args, kwargs)
        return registry.AXIS_SPELLINGS[name](*args, **self.keywords(without_writes(name, kwargs)))

    def call(self, op: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        self.count_call()
        name = op.__name__
        is_copy = isinstance(getattr(op, "spec", None), StridedSpec) and op.traits is not None
        if is_copy and name in registry.AXIS_SPELLINGS:
            return registry.AXIS_SPELLINGS[name](*args, **kwargs)
        return super().call(op, args, kwargs)

    def count_call(self) -> None:
        self.calls += state.depth <= 1
        if self.calls > 4 * limits.MAX_FORMULA_OPS:
            raise SpecError(f"a formula may call {limits.MAX_FORMULA_OPS} ops at most; split it")

    calls = 0

    def inline(self, spec: FormulaSpec, values: Sequence[Any]) -> Any:
        names = spec.parameters.names
        values = [self.admitted(spec, name, x) for name, x in zip(names, values, strict=True)]
        tensors = [x for x in values if isinstance(x, TracedTensor)]
        trace.check_dtypes(spec, [Value(leaf(0, x.dtype), x.dtype, x.kind) for x in tensors])
        returned = spec.parameters.call(spec.formula, values)
        several = isinstance(returned, tuple | list)
        results = [self.result(x) for x in (returned if several else (returned,))]
        if not 1 <= len(results) <= limits.MAX_OUTPUTS:
            raise SpecError(f"a formula must return from 1 to {limits.MAX_OUTPUTS} values")
        return tuple(results) if several else results[0]

    @staticmethod
    def admitted(spec: FormulaSpec, name: str, x: Any) -> Any:
        if isinstance(x, TracedTensor) and name in spec.static:
            raise SpecError(f"`{name}` of {spec.name} is static, so it cannot be a tensor")
        is_kept = isinstance(x, TracedTensor | TracedSize) or type(x) is int
        return x if is_kept else trace.admit(spec, name, x)

    def result(self, x: Any) -> TracedTensor:
        if isinstance(x, TracedTensor):
            return x
        if not isinstance(plain(x), (Value, TracedSize, torch.Tensor, *NUMBERS)):
            raise SpecError(f"a formula must return a value or a tuple of values, not {x!r:.80}")
        value = self.number(x) if isinstance(x, TracedSize) else lift(x)
        dtype = dtypes.default_of(value.dtype) if value.kind is Kind.NUMBER else value.dtype
        template = Value(value.node, dtype).node
        return TracedTensor(dtype, (), lambda at: traced.settled(template, {}))

    def nested(self, op: Any, values: Sequence[Any], results: Any) -> Any:
        return self.ruled(op.spec, values, results) if op.spec.gradient else results

    def ruled(self, spec: FormulaSpec, values: Sequence[Any], returned: Any) -> Any:
        """The results of a spec's formula, with the derivatives that its `gradient` gives."""
        several = isinstance(returned, tuple)
        results = returned if several else (returned,)
        self._seeds += len(results)
        kinds = [
            (f"seed {self._seeds - k}", dtypes.compute_dtype(y.dtype), y.sizes)
            for k, y in enumerate(results)
        ]
        seeds = [
            traced.relabelled(self.given(*k), y.dtype) for k, y in zip(kinds, results, strict=True)
        ]
        inputs = {
            name: x
            for name, x in zip(spec.parameters.names, values, strict=True)
            if isinstance(x, TracedTensor) and dtypes.is_inexact(x.dtype)
        }
        sources = [x.source for x in inputs.values()]
        if self._rule_depth < limits.MAX_RULE_DEPTH:
            grads = self._gradients(spec, values, tuple(seeds) if several else seeds[0])
            sources += [_summed_to(name, grads.get(name), x).source for name, x in inputs.items()]

        def with_rule(k: int, y: TracedTensor) -> TracedTensor:
            own = y.source

            def element(at: At) -> Steps:
                tables = []
                for source in (own, *sources):
                    table, fine = yield from traced.tabled(source)
                    tables.append(table)
                attr = nodes.GradientRule(
                    spec.name, tuple(_given(*kind)[0] for kind in kinds), len(inputs)
                )
                rule = node("rule", torch.float32, *tables[1:], attr=attr)
                value, fine = tables[0], traced.axes_for(own.sizes)
                found = node("ruled", value.dtype, value, rule, attr=value.attr._replace(tag=k))
                return traced.read(found, fine, at)

            return TracedTensor(y.dtype, y.sizes, element)

        found = tuple(with_rule(k, y) for k, y in enumerate(results))
        return found if several else found[0]

    def _gradients(self, spec: FormulaSpec, values: Sequence[Any], seeds: Any) -> dict[str, Any]:
        assert spec.gradient is not None
        streams, checks = self.streams, len(self.checks)
        self._rule_depth += 1
        try:
            returned = spec.parameters.call(spec.gradient, values, seeds)
        finally:
            self._rule_depth -= 1
        del self.checks[checks:]
        if self.streams != streams:
            raise SpecError(
                "a `gradient` cannot draw, since it would not get the formula's numbers; leave it "
                "out to have it derived"
            )
        returned = returned if isinstance(returned, tuple | list) else (returned,)
        named = dict(zip(spec.parameters.names, values, strict=True))
        declared = [name for name in named if name not in spec.static]
        given = [
            n
            for n in declared
            if isinstance(named[n], (TracedTensor, TracedSize, Value, *NUMBERS))
            and not isinstance(named[n], bool)
        ]
        if len(returned) not in (len(declared), len(given)):
            raise SpecError(
                f"gradient returned {len(returned)} values; it must return one, or None, for each "
                f"of {', '.join(given)}"
            )
        return dict(
            zip(declared if len(returned) == len(declared) else given, returned, strict=True)
        )

    def check(self, bad: TracedTensor, message: str) -> None:
        """End the call with an IndexError if any element of `bad` is true."""
        self.checks.append((bad.source, message))

    def program(self, results: Sequence[TracedTensor], kinds: Sequence[torch.dtype]) -> Steps:
        self.symbols.settle()
        inputs = [*self.inputs, *([] if self.seed is None else [self.seed.source])]
        sources, fines = [], list[Fine]()
        for i, (x, dtype) in enumerate(zip(inputs, (*kinds, INDEX), strict=False)):
            source, fine = (x, ()) if isinstance(x, Node) else _given(i, dtype, x.sizes)
            sources.append(source)
            fines.append(fine)
        found, flags = [], []
        for y in results:
            table, fine = yield from traced.tabled(y.source)
            found.append(AxisResult(table.args[0], fine, y.dtype))
        for bad, message in self.checks:
            table, _ = yield from traced.tabled(bad)
            flags.append(
                {Fault(IndexError, message): nodes.anywhere(table.args[0], table.attr.dims)}
            )
        values = with_shared_products([y.value for y in found])
        shown = tuple(y._replace(value=x) for y, x in zip(found, values, strict=True))
        program = AxisProgram(tuple(sources), tuple(fines), shown, (), self.block_rows)
        return with_checks(program, flags)


def _given(tag: Any, dtype: torch.dtype, sizes: Sequence[Any]) -> tuple[Node, Fine]:
    fine = traced.axes_for(sizes)
    return nodes.given(tag, dtype, flattened(fine)), fine


def _summed_to(name: str, grad: Any, x: TracedTensor) -> TracedTensor:
    found = state.rows.result(0 if grad is None else grad)
    found = found.real if x.is_complex() < found.is_complex() else found
    sizes = traced.broadcast([found.sizes, x.sizes])
    found = traced.expanded(traced.relabelled(found, x.dtype), sizes)
    extra = len(sizes) - len(x.sizes)
    own = (*[1] * extra, *x.sizes)
    summed = traced.reduced(found, [d for d, n in enumerate(own) if n != sizes[d]], "sum")
    return traced.viewed(summed, x.sizes, lambda at: (*[traced.Poly()] * extra, *at))


def trace_axes(
    spec: FormulaSpec, signature: Signature, shapes: Sequence[Any], device: torch.device
) -> AxisTrace:
    """`shapes` has an entry for each input that is not static: (n,) for a whole number n."""
    tracer = AxisTracer(spec, device, shapes)
    kinds = [entry.dtype for entry in signature if isinstance(entry, Arg) and not is_size(entry)]
    with trace.formula_running(spec, rows=tracer):
        returned = tracer.run(spec, signature, shapes)
        several = isinstance(returned, tuple)
        program = traced.finished(tracer.program(returned if several else (returned,), kinds))
    example = (spec, signature, [tuple(map(example_size, shape)) for shape in shapes], device)
    guards, draws = tuple(tracer.guards.items()), tracer.seed is not None
    return AxisTrace(guards, program, several, draws, example, tracer.autocast)
