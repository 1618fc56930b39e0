"""Running a formula on traced values, to get its graph."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from . import dtypes, limits, prims, temporaries, torch_private
from .dtypes import Kind
from .errors import DtypeError, SpecError, failing_line
from .graph import Graph, Node, leaf, node
from .signature import ALWAYS_STATIC, NUMBERS, Arg, Signature, Static, plain, static
from .specs import FormulaSpec
from .value import Value, lift


class _State(threading.local):
    depth = 0
    """How many formulas are running, one inside the other."""
    calls = 0
    """Ops that the outermost formula has called."""
    with_grad = False
    """Whether torch's grad mode was on when it started."""
    naming = False
    """Whether every op stays a named `call` node, which is how `verify` reads a formula."""
    rows: Any = None
    """The `Tracer` of a formula that is traced with shapes."""


state = _State()


@dataclass(frozen=True)
class Use:
    """The attribute of a `call` node: a use of a spec that gives its own gradient.

    The `call` node's arguments are the inputs. Each output is a `result` node, whose
    arguments are the value that the formula computed and the `call` node.
    """

    spec: FormulaSpec
    signature: Signature
    results: tuple[Arg, ...]
    several: bool

    def __repr__(self) -> str:
        return f"{self.spec.name}{self.signature}"

    def values(self, args: Sequence[Node]) -> list[Any]:
        """What the formula was given, with `args` as the inputs that are not static."""
        nodes = iter(args)
        return [
            entry.value
            if isinstance(entry, Static)
            else Value(next(nodes), entry.dtype, entry.kind)
            for entry in self.signature
        ]


@dataclass(frozen=True)
class Trace:
    graph: Graph
    several: bool
    """Whether the formula returned a tuple."""


def inline(spec: FormulaSpec, arguments: Sequence[Any]) -> Any:
    """The formula's result, given one traced value, number or static value per parameter."""
    if state.depth == 1:
        state.calls += 1
        if state.calls > limits.MAX_FORMULA_OPS:
            raise SpecError(f"a formula may call {limits.MAX_FORMULA_OPS} ops at most; split it")
    if state.with_grad and not torch.is_grad_enabled():
        raise SpecError("`torch.no_grad()` has no effect in a formula; use `x.detach()`")
    values = [admit(spec, *named) for named in zip(spec.parameters.names, arguments, strict=True)]
    check_dtypes(spec, values)
    state.depth += 1
    try:
        returned = spec.parameters.call(spec.formula, values)
    finally:
        state.depth -= 1
    several = isinstance(returned, tuple | list)
    results = _results(returned if several else (returned,))
    if spec.gradient is not None or (state.naming and results[0].node.op != "const"):
        results = _keep_call(spec, values, results, several)
    results = [temporaries.noted(y.like(y.node), spec.name, *arguments[:1]) for y in results]
    return tuple(results) if several else results[0]


def admit(spec: FormulaSpec, name: str, argument: Any) -> Any:
    argument = plain(argument)
    if name not in spec.static:
        return argument if isinstance(argument, ALWAYS_STATIC) else lift(argument)
    if not isinstance(argument, Value):
        return argument
    if argument.kind is not Kind.NUMBER or argument.node.value is None:
        argument.needs_static(f"`{name}` of {spec.name}", "pass a constant")
    return argument.node.value


def check_dtypes(spec: FormulaSpec, values: Sequence[Any]) -> None:
    if spec.dtypes is None:
        return
    tensors = [v for v in values if isinstance(v, Value) and v.kind is not Kind.NUMBER]
    if all(v.dtype in spec.dtypes for v in tensors):
        return
    dtype = dtypes.result_type((v.dtype, v.kind) for v in tensors)
    if dtype not in spec.dtypes:
        taken = ", ".join(map(dtypes.name_of, spec.dtypes))
        raise DtypeError(f"{spec.name} takes {taken}, not {dtypes.name_of(dtype)}; cast the input")


def _results(returned: Sequence[Any]) -> list[Value]:
    if not 1 <= len(returned) <= limits.MAX_OUTPUTS:
        raise SpecError(f"a formula must return from 1 to {limits.MAX_OUTPUTS} values")
    for item in returned:
        if not isinstance(plain(item), (Value, torch.Tensor, *NUMBERS)):
            raise SpecError(f"a formula must return a value or a tuple of values, not {item!r:.80}")
    return [lift(item) for item in returned]


def _keep_call(
    spec: FormulaSpec, values: Sequence[Any], results: Sequence[Value], several: bool
) -> list[Value]:
    signature = tuple(
        Arg(v.dtype, v.kind) if isinstance(v, Value) else static(spec.name, name, v)
        for name, v in zip(spec.parameters.names, values, strict=True)
    )
    attr = Use(spec, signature, tuple(Arg(r.dtype, r.kind) for r in results), several)
    inputs = [v.node for v in values if isinstance(v, Value)]
    call = node("call", results[0].node.dtype, *inputs, attr=attr)
    return [
        r.like(node("result", r.node.dtype, r.node, call, attr=i)) for i, r in enumerate(results)
    ]


class _Ranges(TorchFunctionMode):
    """`torch.arange(n)` has no traced tensor that could hand it to the formula's trace."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if state.rows is not None and state.rows.takes(func, args, kwargs):
            if func in (torch.sym_max, torch.sym_min):  # `torch.export` turns Python's into these
                a, b = args
                return b if (b > a if func is torch.sym_max else b < a) else a
            return state.rows.call_spelled(func.__name__, args, kwargs)
        return func(*args, **kwargs)


@contextlib.contextmanager
def formula_running(spec: FormulaSpec, rows: Any = None) -> Iterator[None]:
    """Around an outermost formula. Its errors get the op's name and the user's line."""
    outer = state.depth, state.calls, state.with_grad, state.rows
    state.depth, state.calls, state.with_grad, state.rows = 0, 0, torch.is_grad_enabled(), rows
    try:
        ranges = contextlib.nullcontext() if rows is None else _Ranges()
        with spec.parameters.outside.outermost(), torch_private.no_dispatch_modes(), ranges:
            yield
    except (TypeError, ValueError, IndexError) as error:
        cause = str(error) if str(error).startswith(spec.name) else f"{spec.name}: {error}"
        if "does not support ufuncs" in cause:
            cause = f"{spec.name}: a formula cannot call NumPy; use opforge's or torch's ops"
        error.args = (cause + failing_line(error),)
        raise
    finally:
        state.depth, state.calls, state.with_grad, state.rows = outer


def trace(spec: FormulaSpec, signature: Signature) -> Trace:
    """The graph of `spec` for one signature. Its inputs are those that are not static."""
    inputs: list[Node] = []
    values: list[Any] = []
    for entry in signature:
        if isinstance(entry, Static):
            values.append(entry.value)
        else:
            inputs.append(leaf(len(inputs), entry.dtype, number=entry.kind is Kind.NUMBER))
            values.append(Value(inputs[-1], entry.dtype, entry.kind))
    with formula_running(spec):
        returned = inline(spec, values)
    several = isinstance(returned, tuple)
    results = returned if several else (returned,)
    stored = tuple(
        dtypes.default_of(r.dtype) if r.kind is Kind.NUMBER else r.dtype for r in results
    )
    outputs = tuple(
        prims.cast(r.node, dtypes.compute_dtype(d)) for r, d in zip(results, stored, strict=True)
    )
    return Trace(Graph(tuple(inputs), outputs, stored), several)
