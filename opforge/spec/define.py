"""Turning specs into ops: users' with a trial run, and the catalogue's."""

from __future__ import annotations

import contextlib
import dataclasses
import inspect
from collections.abc import Callable
from typing import Any, overload

from . import derive, registry
from .dtypes import is_inexact
from .errors import NeedsStaticError, SpecError, calling_line, failing_line
from .op import FrontedOp, Op, Traits
from .probe import NoExampleError, differentiable, main_signature, result_dtypes
from .specs import ElementwiseSpec, FormulaSpec, OpSpec, ReductionSpec, RowSpec, Spec


def define(spec: Spec) -> Op:
    """The op that `spec` describes.

    The formula is traced once here, so that a mistake in it is reported where it was made.
    That of an `OpSpec` needs shapes, and waits for a call. Nothing is compiled before one.
    """
    if not isinstance(spec, Spec):
        raise SpecError(
            "define takes an OpSpec, an ElementwiseSpec, a RowSpec, a ReductionSpec or a "
            f"StridedSpec, not {type(spec).__name__}; for a function use @opforge.op"
            + calling_line()
        )
    op = Op(spec)
    if isinstance(spec, FormulaSpec) and not isinstance(spec, OpSpec):
        try:
            _try_out(op, spec)
        except Exception as error:
            if not _may_be_static(spec, error):
                raise _refusal(spec, error) from None
    return op


def _try_out(op: Op, spec: FormulaSpec) -> None:
    if spec.example is not None:  # it may be large, so it is made only where guesses fail
        with contextlib.suppress(Exception):
            bare = dataclasses.replace(spec, example=None)
            return _try_out(Op(bare), bare)  # type: ignore[arg-type]
    signature = main_signature(op)
    stored = result_dtypes(op, signature)
    if stored is not None and len(getattr(spec, "updates", ())) > len(stored):
        raise SpecError("updates names more inputs than the formula has outputs")
    if spec.gradient is not None and not op.needs_shapes(signature):
        graph = op.trace(signature).graph
        seeded = [i for i, dtype in enumerate(graph.dtypes) if is_inexact(dtype)]
        # A gradient may call the op itself, or a later one, and neither has its name yet.
        with contextlib.suppress(NameError):
            derive.backward(graph, differentiable(signature), seeded)


def _may_be_static(spec: FormulaSpec, error: Exception) -> bool:
    """Whether a call could avoid `error` by passing a bool, string or dtype, which are static."""
    if isinstance(error, NoExampleError):
        return True
    if not isinstance(error, NeedsStaticError) or error.parameter is None:
        return False
    parameters = spec.parameters
    required = [name for name in parameters.names if name not in parameters.defaults]
    return len(required) > 1 and 0 < error.parameter < len(required)


def _refusal(spec: FormulaSpec, error: Exception) -> SpecError:
    message = str(error)
    if not isinstance(error, TypeError | ValueError):
        message = f"the formula raised {type(error).__name__}: {message}"
    if not message.startswith(spec.name):
        message = f"{spec.name}: {message}"
    if "\n  at " not in message:
        message += failing_line(error) or calling_line()
    return SpecError(message)


def _spec_of(kind: Any, formula: Callable[..., Any], fields: dict[str, Any]) -> Any:
    name = getattr(formula, "__name__", None)
    named = {"name": "op" if name == "<lambda>" else name, "doc": inspect.getdoc(formula), **fields}
    return kind(formula=formula, **named)


def _decorated(kind: Any, formula: Callable[..., Any] | None, fields: dict[str, Any]) -> Any:
    if formula is None:
        return lambda formula: _decorated(kind, formula, fields)
    return define(_spec_of(kind, formula, fields))


@overload
def op(formula: Callable[..., Any], /, **fields: Any) -> Op: ...
@overload
def op(**fields: Any) -> Callable[[Callable[..., Any]], Op]: ...
def op(formula: Callable[..., Any] | None = None, /, **fields: Any) -> Any:
    """Define an op from plain torch code. Keywords are the fields of `OpSpec`."""
    return _decorated(OpSpec, formula, fields)


@overload
def elementwise(formula: Callable[..., Any], /, **fields: Any) -> Op: ...
@overload
def elementwise(**fields: Any) -> Callable[[Callable[..., Any]], Op]: ...
def elementwise(formula: Callable[..., Any] | None = None, /, **fields: Any) -> Any:
    """Define an op from a function. Keywords are the fields of `ElementwiseSpec`."""
    return _decorated(ElementwiseSpec, formula, fields)


@overload
def rowwise(formula: Callable[..., Any], /, **fields: Any) -> Op: ...
@overload
def rowwise(**fields: Any) -> Callable[[Callable[..., Any]], Op]: ...
def rowwise(formula: Callable[..., Any] | None = None, /, **fields: Any) -> Any:
    """Define an op that works along the last dimension. Keywords are the fields of `RowSpec`."""
    return _decorated(RowSpec, formula, fields)


@overload
def reduction(formula: Callable[..., Any], /, **fields: Any) -> Op: ...
@overload
def reduction(**fields: Any) -> Callable[[Callable[..., Any]], Op]: ...
def reduction(formula: Callable[..., Any] | None = None, /, **fields: Any) -> Any:
    """Define an op that adds a function up. Keywords are the fields of `ReductionSpec`."""
    return _decorated(ReductionSpec, formula, fields)


def register(spec: Spec, traits: Traits) -> Op:
    """Add a built-in. It has no trial run, which keeps `import opforge` quick."""
    if spec.name in registry.BUILTINS:
        raise SpecError(f"the catalogue has two ops named {spec.name}")
    op = registry.BUILTINS[spec.name] = Op(spec, traits)
    for name in () if traits.private else (spec.name, *traits.aliases, *traits.spellings):
        registry.SPELLINGS[name] = op
    return op


def builtin(**fields: Any) -> Callable[[Callable[..., Any]], Op]:
    """`elementwise` for the catalogue. It also takes the fields of `Traits`."""
    traits = _traits_among(fields)
    return lambda formula: register(_spec_of(ElementwiseSpec, formula, fields), traits)


def _traits_among(fields: dict[str, Any]) -> Traits:
    return Traits(**{name: fields.pop(name) for name in Traits.__annotations__ if name in fields})


def row_core(kind: Any = RowSpec, /, **fields: Any) -> Callable[[Callable[..., Any]], Op]:
    """`rowwise` for the formula of a built-in, named as that is but for an underscore."""
    traits = _traits_among(fields | {"private": True, "in_place": False})
    own = {name: value for name, value in fields.items() if name not in Traits.__annotations__}
    return lambda formula: Op(
        _spec_of(kind, formula, {"name": formula.__name__.lstrip("_"), **own}), traits
    )


def front_of(core: Op) -> Callable[[Callable[..., Any]], Op]:
    """Add a built-in that the decorated function serves with calls of `core`."""

    def add(front: Callable[..., Any]) -> Op:
        name, op = core.spec.name, FrontedOp(core, front)
        if isinstance(core.spec, OpSpec):
            registry.AXIS_OPS[name] = registry.AXIS_SPELLINGS[name] = op
        else:
            registry.ROW_OPS[name] = registry.ROW_SPELLINGS[name] = op
        return op

    return add
