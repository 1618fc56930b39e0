"""Finding the dtypes and a signature that an op takes, when no call gives one."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import torch

from . import dtypes
from .dtypes import Kind
from .errors import DtypeError, SpecError
from .op import Op
from .rows.sizes import ShapeError
from .signature import Arg, Signature, Static, signature_of
from .specs import FormulaSpec

_MAX_TRIALS = 64
_TRIAL_SHAPE = (24, 24)
_PREFERRED = (torch.float32, torch.int32, torch.complex64, torch.bool)


class NoExampleError(SpecError):
    """The op has a static parameter for which no value is known."""


def example_values(op: Op, example: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """Values for the parameters that are not tensors: defaults, then the example's.

    A static parameter with no default takes the upper end of its `domain`.
    """
    spec = op.spec
    if example is None:
        example = op.traits.examples[0] if op.traits else {}
    values = {**spec.parameters.defaults, **example}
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


def _tensor_dtypes(count: int, dtype: torch.dtype) -> Iterator[list[torch.dtype]]:
    """All tensors in `dtype`, then ever more of them as a mask or as integers."""
    for odd in range(max(count, 1)):
        for positions in itertools.combinations(range(count), odd):
            for other in (torch.bool, torch.int32)[: 2 if odd else 1]:
                yield [other if i in positions else dtype for i in range(count)]


def result_dtypes(op: Op, signature: Signature) -> tuple[torch.dtype, ...] | None:
    """The dtypes of the results. None where only the shapes of a call can tell."""
    if not op.needs_shapes(signature):
        return op.trace(signature).graph.dtypes
    kinds = [entry.kind for entry in signature if isinstance(entry, Arg)]
    shapes = [{Kind.TENSOR: _TRIAL_SHAPE, Kind.ZERO_DIM: ()}.get(kind) for kind in kinds]
    try:
        return op.trace_rows(signature, shapes, torch.device("cpu")).dtypes
    except DtypeError:
        raise
    except Exception as error:
        if isinstance(error, ShapeError) or getattr(error, "depends_on_shapes", False):
            return None
        raise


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
    tensors = [name for name in names if name not in known]
    failures = []
    for choice in itertools.islice(_tensor_dtypes(len(tensors), dtype), _MAX_TRIALS):
        entries.update({name: Arg(d) for name, d in zip(tensors, choice, strict=True)})
        signature = tuple(entries.values())
        try:
            result_dtypes(op, signature)
        except DtypeError as error:
            failures.append(error)
        else:
            return signature
    raise failures[0]


def _by_preference(op: Op) -> list[torch.dtype]:
    return sorted(op.spec.dtypes or dtypes.ALL, key=lambda d: (*_PREFERRED, d).index(d))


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
    """The dtype that stands for the op: float32 where it takes that.

    Where the formula cannot be traced it is the most usual one, and a call gives the reason.
    """
    try:
        return next(dtypes_taken(op))
    except (StopIteration, TypeError, ValueError):
        return _by_preference(op)[0]


def main_signature(op: Op) -> Signature:
    """The signature in the op's main dtype. Raises whatever stands in the way of one."""
    return signature_for(op, next(dtypes_taken(op), _by_preference(op)[0]))


def differentiable(signature: Signature) -> list[int]:
    """Positions, among the graph's inputs, of the tensors that can need a gradient."""
    args = [entry for entry in signature if isinstance(entry, Arg)]
    return [
        i
        for i, arg in enumerate(args)
        if arg.kind is not Kind.NUMBER and dtypes.is_inexact(arg.dtype)
    ]
