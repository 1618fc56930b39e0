"""Filling the kernel cache ahead of time."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from ..backends.cpu import pool
from ..backends.selection import building_ahead
from ..ops.casts import cast
from ..runtime import strided
from ..runtime.launcher import native
from ..spec import probe
from ..spec.axes.probe import arguments
from ..spec.dtypes import Kind, is_inexact
from ..spec.errors import DtypeError, SpecError
from ..spec.op import Op
from ..spec.signature import Signature, Static
from ..spec.specs import FormulaSpec, OpSpec
from . import samples
from .axes import over_axes

_USUAL = (torch.float32, torch.bfloat16)

_SHAPE = (4, 6)
_REPEATS = 1024  # enough rows that work on a broadcast operand is done apart
_MOST_INPUTS_FOR_SUBSETS = 3


def _arguments(signature: Signature) -> list[Any]:
    def value(entry: Any) -> Any:
        if isinstance(entry, Static):
            return entry.value
        ones = torch.ones(_SHAPE, dtype=entry.dtype)
        return ones[0, 0].item() if entry.kind is Kind.NUMBER else ones

    return [value(entry) for entry in signature]


def _variants(values: list[Any]) -> Iterator[list[Any]]:
    """The arguments, then with each tensor after the first broadcast, or as a Python number."""
    yield values
    for i in [i for i, x in enumerate(values) if isinstance(x, torch.Tensor)][1:]:
        for other in (values[i][0], 1.0, 1):
            yield [*values[:i], other, *values[i + 1 :]]
        tall = [x.repeat(_REPEATS, 1) if isinstance(x, torch.Tensor) else x for x in values]
        yield [*tall[:i], values[i][0], *tall[i + 1 :]]


def _note_call(op: Op, values: Sequence[Any]) -> None:
    op.spec.parameters.call(op, values)
    names = op.spec.parameters.names
    inexact = [*map(names.index, probe.trainable(op, dict(zip(names, values, strict=True))))]
    sizes = (
        range(1, len(inexact) + 1)
        if len(inexact) <= _MOST_INPUTS_FOR_SUBSETS
        else (1, len(inexact))
    )
    for wrt in (
        ()
        if getattr(op.spec, "updates", ())
        else (c for n in sizes for c in itertools.combinations(inexact, n))
    ):
        inputs = [x.detach().requires_grad_() if i in wrt else x for i, x in enumerate(values)]
        results = op.spec.parameters.call(op, inputs)
        _note_backward(results if isinstance(results, tuple) else (results,))


def _note_backward(results: Sequence[torch.Tensor]) -> None:
    if wanted := [y for y in results if y.requires_grad]:
        torch.autograd.backward(wanted, [torch.zeros_like(y) for y in wanted])


def _note_formula(op: Op, signature: Signature) -> None:
    core = getattr(op, "core", op)
    if isinstance(core.spec, OpSpec):
        calls = [core.spec.parameters.bind(core.spec.name, (), arguments(core, signature))]
    elif not core.needs_shapes(signature):
        calls = list(_variants(_arguments(signature)))
    else:
        calls = [samples.row_arguments(core, signature)]
        given = dict(zip(op.spec.parameters.names, calls[0], strict=True))
        if op.traits and given.get("eps", 0) is None:  # models give one
            calls.append([*(given | {"eps": 1e-6}).values()])
        if op.traits and op.spec.name == "cross_entropy":  # its mean takes further kernels
            x = given["x"].detach().requires_grad_()
            _note_backward([op(x, given["target"], given["weight"])])
    for values in calls:
        with contextlib.suppress(DtypeError, SpecError, ValueError):
            _note_call(core, values)


def _note_strided(dtype: torch.dtype) -> None:
    """Every strided op of one dtype runs on the same few kernels."""
    x = torch.ones(_SHAPE, dtype=dtype, requires_grad=is_inexact(dtype))
    _note_backward([strided.contiguous(x.T)])
    _note_backward([strided.as_strided_copy(x, (3, 3), stride) for stride in ((1, 1), (6, 2))])


def dtypes_for(op: Op, asked: Sequence[torch.dtype]) -> list[torch.dtype]:
    """Those of `asked` that the op takes. With none asked: the usual ones, or else its main one."""
    found = list(probe.dtypes_taken(op, asked or _USUAL))
    return found if found or asked else list(itertools.islice(probe.dtypes_taken(op), 1))


def build(op: Op, dtypes: Sequence[torch.dtype]) -> None:
    """Build what `op` needs, forward and backward, for each of `dtypes`."""
    op = over_axes(op) or op
    with building_ahead():
        for dtype in dtypes:
            if not isinstance(op.spec, FormulaSpec):
                _note_strided(dtype)
                continue
            for example in op.traits.examples if op.traits else [{}]:
                with contextlib.suppress(DtypeError):
                    _note_formula(op, probe.signature_for(op, dtype, example))


def build_shared(dtypes: Sequence[torch.dtype]) -> None:
    """Build what all ops share: the drivers, the launcher, the pool, and copies for `out=`."""
    with building_ahead():
        for dtype in dtypes:
            _note_strided(dtype)
            cast(torch.ones(1, dtype=dtype), dtype)
    pool.entry()
    native.maker()
