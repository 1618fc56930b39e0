"""Finding the dtypes and a signature that an op takes, when no call gives one."""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import torch

from . import dtypes
from .axes.tracing import is_size
from .dtypes import Kind
from .errors import DtypeError, SpecError, failing_line
from .graph import Graph, walk
from .op import Op
from .rows.sizes import ShapeError
from .rows.tracing import Pass, RowTrace
from .signature import Arg, Signature, Static, plain, signature_of
from .specs import FormulaSpec, OpSpec, RowSpec

_MAX_TRIALS = 128
_TRIAL_SHAPE = (24, 24)
_PREFERRED = (torch.float32, torch.int32, torch.complex64, torch.bool)


class NoExampleError(SpecError):
    """The op has a static parameter for which no value is known."""


_examples: weakref.WeakKeyDictionary[Any, dict[str, Any]] = weakref.WeakKeyDictionary()


def example_arguments(op: Op) -> dict[str, Any] | None:
    """One value for each parameter, from the spec's `example`. None if it has none.

    That is called once, with torch's generator seeded and then put back. Do not write to these.
    """
    spec = op.spec
    if not isinstance(spec, FormulaSpec) or spec.example is None:
        return None
    if spec not in _examples:
        try:
            with torch.random.fork_rng(devices=[]):
                torch.default_generator.manual_seed(0)
                given = spec.example()
            args = given if isinstance(given, tuple | list) else (given,)
            args, named = ((), given) if isinstance(given, Mapping) else (args, {})
            values = [plain(x) for x in spec.bind(args, named)[0]]
            signature_of(spec, values)
        except Exception as error:
            raise SpecError(
                f"{spec.name}: `example` must give the arguments of a call, as in "
                f"`lambda: (x, w)`, but: {type(error).__name__}: {error}{failing_line(error)}"
            ) from None
        _examples[spec] = dict(zip(spec.parameters.names, values, strict=True))
    return _examples[spec]


def _example_tensors(op: Op) -> dict[str, Arg]:
    return {
        name: Arg(x.dtype, Kind.TENSOR if x.dim() else Kind.ZERO_DIM)
        for name, x in (example_arguments(op) or {}).items()
        if isinstance(x, torch.Tensor)
    }


def _leading_dtype(tensors: Iterable[Arg]) -> torch.dtype:
    """The dtype that an example goes by: its first float's, else its first tensor's."""
    return min(
        (x.dtype for x in tensors), key=lambda d: (not dtypes.is_inexact(d), d is torch.bool)
    )


def example_values(op: Op, example: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Values for the parameters that are not tensors: defaults, then the example's.

    A static parameter with no default takes the upper end of its `domain`.
    """
    spec = op.spec
    if example is None:
        example = op.traits.examples[0] if op.traits else {}
    values, tensors = dict(spec.parameters.defaults), _example_tensors(op)
    for name, value in (example_arguments(op) or {}).items():
        if name in values or name not in tensors:
            values[name] = tensors.get(name, value)
    values |= example
    for name in spec.static if isinstance(spec, FormulaSpec) else ():
        if name not in values:
            domain = getattr(spec, "domain", None) or {}
            if name not in domain:
                raise NoExampleError(
                    f"{spec.name}: no value is known for static parameter {name!r}; "
                    "give it a default or a `domain`"
                )
            values[name] = domain[name][1]
    return values


def _tensor_dtypes(count: int, dtype: torch.dtype, whole: torch.dtype) -> Iterator[list[Any]]:
    """All tensors in `dtype`, then ever more of them as masks or as `whole` numbers."""
    for odd in range(max(count, 1)):
        for positions in itertools.combinations(range(count), odd):
            for others in itertools.product((torch.bool, whole), repeat=odd):
                changed = dict(zip(positions, others, strict=True))
                yield [changed.get(i, dtype) for i in range(count)]


def _trial(op: Op, signature: Signature) -> Graph | RowTrace | None:
    if not op.needs_shapes(signature):
        return op.trace(signature).graph
    given, shapes = example_arguments(op) or {}, list[Any]()
    for name, entry in zip(op.spec.parameters.names, signature, strict=True):
        if isinstance(entry, Arg):
            usual = getattr(given.get(name), "shape", _TRIAL_SHAPE)
            shapes.append({Kind.TENSOR: tuple(usual), Kind.ZERO_DIM: ()}.get(entry.kind))
    try:
        if isinstance(op.spec, OpSpec):
            _trial_over_axes(op, signature, shapes)
            return None
        return op.trace_rows(signature, shapes, torch.device("cpu"))
    except DtypeError:
        raise
    except Exception as error:
        if isinstance(error, ShapeError) or getattr(error, "depends_on_shapes", False):
            return None
        raise


def _trial_over_axes(op: Op, signature: Signature, shapes: list[Any]) -> None:
    """Without an `example` the shapes are a guess, so only an error about dtypes counts."""
    values, names = example_values(op), op.spec.parameters.names
    inputs = [(n, x) for n, x in zip(names, signature, strict=True) if isinstance(x, Arg)]
    params = [
        (values[name],) if is_size(entry) else shape or ()
        for (name, entry), shape in zip(inputs, shapes, strict=True)
    ]
    try:
        op.trace_axes(signature, params, torch.device("cpu"))
    except Exception as error:
        if isinstance(error, DtypeError) or example_arguments(op) is not None:
            raise


def result_dtypes(op: Op, signature: Signature) -> tuple[torch.dtype, ...] | None:
    """The dtypes of the results. None where only the shapes of a call can tell."""
    traced = _trial(op, signature)
    return None if traced is None else traced.dtypes


def _counts_with_bools(traced: Graph | RowTrace | None) -> bool:
    """Whether a bool input is turned into an integer, as q is in `q & 15`."""
    graphs = [traced] if isinstance(traced, Graph) else []
    if isinstance(traced, RowTrace):
        graphs = [step.rows.graph for step in traced.steps if isinstance(step, Pass)]
    return any(
        dtypes.is_integer(n.dtype) and (n.args[0].op, n.args[0].dtype) == ("input", torch.bool)
        for graph in graphs
        for n in walk(graph.outputs)
        if n.op == "cast"
    )


def _as_in_example(op: Op, dtype: torch.dtype) -> dict[str, Arg]:
    """The example's tensors, with `dtype` for its leading one. That must be of the same kind."""
    tensors = _example_tensors(op)
    own = _leading_dtype(tensors.values())
    if not any(own in kind and dtype in kind for kind in ((own,), dtypes.FLOATS, dtypes.COMPLEX)):
        raise DtypeError(
            f"{op.spec.name}: its `example` is in {dtypes.name_of(own)}, which "
            f"{dtypes.name_of(dtype)} cannot stand in for"
        )
    return {name: Arg(dtype, x.kind) if x.dtype is own else x for name, x in tensors.items()}


def signature_for(
    op: Op, dtype: torch.dtype, example: Mapping[str, Any] | None = None
) -> Signature:
    """A signature with tensors of `dtype`, but for any that must be masks or integers.

    `example` gives arguments that are not tensors. An entry that is an `Arg` stays one, which
    makes a tensor of a parameter that has a default. Raises DtypeError when the op does not
    take `dtype`.
    """
    spec = op.spec
    assert isinstance(spec, FormulaSpec)
    known = example_values(op, example)
    names = spec.parameters.names
    given = [None if isinstance(known.get(name), Arg) else known.get(name) for name in names]
    entries: dict[str, Arg | Static] = dict(zip(names, signature_of(spec, given), strict=True))
    entries.update({name: value for name, value in known.items() if isinstance(value, Arg)})
    if _example_tensors(op):
        entries |= {n: x for n, x in _as_in_example(op, dtype).items() if n not in (example or {})}
        _trial(op, tuple(entries.values()))
        return tuple(entries.values())
    tensors = [name for name in names if name not in known]
    whole = torch.int64 if isinstance(spec, OpSpec | RowSpec) else torch.int32
    failures, unlikely = [], []
    for choice in itertools.islice(_tensor_dtypes(len(tensors), dtype, whole), _MAX_TRIALS):
        entries.update({name: Arg(d) for name, d in zip(tensors, choice, strict=True)})
        signature = tuple(entries.values())
        try:
            traced = _trial(op, signature)
        except DtypeError as error:
            failures.append(error)
            continue
        if dtype is torch.bool or torch.bool not in choice or not _counts_with_bools(traced):
            return signature
        unlikely.append(signature)
    if unlikely:
        return unlikely[0]
    raise failures[0]


def _by_preference(op: Op) -> list[torch.dtype]:
    tensors = _example_tensors(op).values()
    first = (_leading_dtype(tensors),) if tensors else ()
    taken = dict.fromkeys((*first, *(op.spec.dtypes or dtypes.ALL)))
    return sorted(taken, key=lambda d: (*first, *_PREFERRED, d).index(d))


def dtypes_taken(op: Op, among: Iterable[torch.dtype] | None = None) -> Iterator[torch.dtype]:
    """Those of `among` that the op takes. By default all that it takes, its main one first."""
    for dtype in _by_preference(op) if among is None else among:
        if isinstance(op.spec, FormulaSpec):
            try:
                signature_for(op, dtype)
            except DtypeError:
                continue
        elif dtype not in (op.spec.dtypes or dtypes.STORABLE):
            continue
        yield dtype


def main_dtype(op: Op) -> torch.dtype:
    """The dtype that stands for the op: its example's, or float32 where it takes that.

    Where the formula cannot be traced it is the most usual one, and a call gives the reason.
    """
    taken = op.spec.dtypes or dtypes.ALL
    try:
        return next(dtypes_taken(op))
    except (StopIteration, TypeError, ValueError):
        return next((d for d in _PREFERRED if d in taken), taken[0])


def main_signature(op: Op) -> Signature:
    """The signature in the op's main dtype. Raises whatever stands in the way of one."""
    return signature_for(op, next(dtypes_taken(op), _by_preference(op)[0]))


def tables_among(op: Op, values: Mapping[str, Any]) -> list[str]:
    """Which of a call's arguments the table of a `table[code]` is made from."""
    spec = op.spec
    if op.traits or isinstance(spec, OpSpec) or not isinstance(spec, FormulaSpec):
        return []
    names = spec.parameters.names
    given = spec.parameters.bind(spec.name, (), {n: values[n] for n in names if n in values})
    signature = signature_of(spec, given)
    inputs = {n: x for n, x, a in zip(names, given, signature, strict=True) if isinstance(a, Arg)}
    shapes = [tuple(x.shape) if isinstance(x, torch.Tensor) else None for x in inputs.values()]
    try:
        if not op.needs_shapes(signature):
            return []
        tables = op.trace_rows(signature, shapes, torch.device("cpu")).tables
    except Exception:  # a formula may refuse with any error, which the call itself will raise
        return []
    return [name for at, name in enumerate(inputs) if at in tables]


def trainable(op: Op, values: Mapping[str, Any]) -> list[str]:
    """Which of a call's arguments may need a gradient."""
    tables = tables_among(op, values)
    tensors = {name: x for name, x in values.items() if isinstance(x, torch.Tensor)}
    return [
        name for name, x in tensors.items() if dtypes.is_inexact(x.dtype) and name not in tables
    ]


def differentiable(signature: Signature) -> list[int]:
    """Positions, among the graph's inputs, of the tensors that can need a gradient."""
    args = [entry for entry in signature if isinstance(entry, Arg)]
    return [
        i
        for i, arg in enumerate(args)
        if arg.kind is not Kind.NUMBER and dtypes.is_inexact(arg.dtype)
    ]
