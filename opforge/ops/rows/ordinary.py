"""What ordinary torch code does around its arithmetic, in a formula of either kind."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

import torch

from ...spec import dtypes, registry
from ...spec.define import row_core
from ...spec.dtypes import Kind
from ...spec.errors import SpecError
from ...spec.op import Op
from ...spec.ordinary import is_constant
from ...spec.parameters import with_inputs
from ...spec.rows import parts
from ...spec.rows.sizes import ShapeError, TracedSize
from ...spec.rows.values import Dimensioned, Row
from ...spec.specs import ElementwiseSpec, OpSpec, RowSpec
from ...spec.stand_in import InFormula
from ...spec.trace import state
from ...spec.value import Value, composite, lift, spelling
from ..casts import cast
from . import _steps


@composite("as_tensor")
def _as_tensor(x: Any, dtype: Any = None, device: Any = None) -> Any:
    if x.is_tensor:
        return x if dtype in (None, x.dtype) else cast(x, dtype)
    x = state.rows.number(x) if isinstance(x, TracedSize) else x
    return cast(x, dtype or dtypes.default_of(x.dtype))


@composite("new_full")
def _new_full(x: Any, size: Any, fill_value: Any, *, dtype: Any = None, device: Any = None) -> Row:
    size = tuple(size)
    return Row.of(cast(lift(fill_value), dtype or x.dtype), size[:-1], size[-1] if size else None)


def _filled(value: int) -> Any:
    def new(x: Any, *size: Any, **options: Any) -> Row:
        is_packed = len(size) == 1 and isinstance(size[0], tuple | list)
        return _new_full(x, size[0] if is_packed else size, value, **options)

    return new


composite("new_zeros")(_filled(0))
composite("new_ones")(_filled(1))


@composite("broadcast_tensors")
def _broadcast_tensors(*tensors: Any) -> tuple[Any, ...]:
    if any(isinstance(x, Dimensioned) for x in tensors):
        return tuple(parts.aligned([state.rows.result(x) for x in tensors]))
    values = [lift(x) for x in tensors]
    kind = max(Kind.ZERO_DIM, *(x.kind for x in values))
    return tuple(Value(x.node, x.dtype, kind) for x in values)


@row_core()
def _lookup(table: Any, code: Any) -> Any:
    """What a lookup means. The runtime reads the one entry and does not search."""
    code = parts.unsqueezed(code, 0)
    code = torch.where(code < 0, code + table.length, code)
    return parts.dropped(_steps.picked(table, code))


registry.LOOKUP.append(_lookup)


@composite("table[code]")
def _looked_up(table: Any, code: Row) -> Row:
    if code.dtype not in (torch.int32, torch.int64):
        raise _steps.refuse("the code in `table[code]`", code.dtype, "it must be int32 or int64")
    table = parts.as_row(table)
    if table.ndim != 1:
        raise ShapeError(f"in `table[code]` the table must have one dimension, not {table.ndim}")
    state.rows.tables.append(table)
    result = Row(table.dtype, code.lead, code.length, ())
    return state.rows.nested(_lookup, [_uncopied(table), _uncopied(code)], result)


def _uncopied(row: Row) -> Any:
    """The leaf of a row that is all of a tensor, which a nested call is then given as it is."""
    value = row.value(row.pieces[0].node)
    is_widened = value.node.op == "cast" and value.node.args[0].dtype is row.dtype
    value.node = value.node.args[0] if is_widened else value.node
    part = state.rows.parts.get(value.node)
    if part is None or len(row.pieces) > 1 or part.step != 1 or part.start != 0:
        return row
    return value if state.rows.tensors[part.tensor] == (row.dtype, row.sizes) else row


class _Context:
    """The `ctx` of an `autograd.Function`."""

    def __init__(self, needs_input_grad: tuple[bool, ...]) -> None:
        self.needs_input_grad = needs_input_grad
        self.saved_tensors: tuple[Any, ...] = ()
        self.marked: tuple[Any, ...] = ()

    def save_for_backward(self, *tensors: Any) -> None:
        self.saved_tensors = tensors

    def mark_non_differentiable(self, *tensors: Any) -> None:
        self.marked = tensors

    def set_materialize_grads(self, value: bool) -> None:
        """A formula's gradients are always there."""

    def mark_dirty(self, *tensors: Any) -> None:
        raise SpecError("an `autograd.Function` in a formula cannot write in place")


def _tupled(x: Any) -> tuple[Any, ...]:
    return x if isinstance(x, tuple) else (x,)


@contextlib.contextmanager
def _unrecorded() -> Iterator[None]:
    """Torch records neither pass of a Function, so a `torch.no_grad()` in one changes nothing."""
    outer, state.with_grad = state.with_grad, False
    try:
        yield
    finally:
        state.with_grad = outer


@spelling("autograd.Function")
def _applied(function: Any, *args: Any, **kwargs: Any) -> Any:
    """An op whose formula is the function's forward, and whose gradient is its backward."""
    args = tuple(lift(x) if isinstance(x, torch.Tensor) and is_constant(x) else x for x in args)
    has_vjp = function.vjp is not torch.autograd.Function.vjp
    marked: set[int] = set()
    traced = [i for i, x in enumerate(args) if isinstance(x, InFormula)]
    needs = tuple(
        i in traced and x.is_tensor and dtypes.is_inexact(x.dtype) for i, x in enumerate(args)
    )

    def run(values: tuple[Any, ...]) -> tuple[_Context, Any]:
        given = dict(zip(traced, values, strict=True))
        inputs, ctx = tuple(given.get(i, x) for i, x in enumerate(args)), _Context(needs)
        if function.setup_context is torch.autograd.Function.setup_context:
            return ctx, function.forward(ctx, *inputs, **kwargs)
        result = function.forward(*inputs, **kwargs)
        function.setup_context(ctx, inputs, result)
        return ctx, result

    @_unrecorded()
    def formula(*values: Any) -> Any:
        ctx, result = run(values)
        marked.update(k for k, y in enumerate(_tupled(result)) if id(y) in map(id, ctx.marked))
        return result

    @_unrecorded()
    def gradient(grad: Any, *values: Any) -> tuple[Any, ...]:
        backward = function.vjp if has_vjp else function.backward
        found = _tupled(backward(run(values)[0], *_tupled(grad)))
        if len(found) < len(args):
            raise SpecError(f"{function.__name__}.backward must return {len(args)} gradients")
        return tuple(found[i] for i in traced)

    formula.__module__ = gradient.__module__ = function.__module__  # they run the user's code
    with_inputs(formula, len(traced))
    inputs = [args[i] for i in traced]
    try:
        result = Op(ElementwiseSpec("function", formula, gradient=gradient))(*inputs)
    except SpecError:
        if state.rows is None or not state.rows.along_rows:
            raise
        kind = OpSpec if state.rows.has_axes else RowSpec
        result = Op(kind("function", formula, gradient=gradient))(*inputs)
    results = tuple(y.detach() if k in marked else y for k, y in enumerate(_tupled(result)))
    return results if isinstance(result, tuple) else results[0]
