"""Finding shapes that a row formula takes, when no call gives them."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import torch

from .. import dtypes, registry
from ..dtypes import Kind
from ..geometry import Shape
from ..graph import walk
from ..op import Op
from ..probe import NoExampleError, example_arguments
from ..signature import Arg, Signature
from ..specs import FormulaSpec
from .sizes import evaluate
from .tracing import Nested, Pass, RowTrace, trace_rows

Form = Callable[[int, int], Shape]
"""An input's shape, given the number of rows and their length."""

_ROWS, _LENGTH = 5, 24
_FIXED_LENGTHS = (3, 4, 2, 5, 6, 7, 8, 9, 16, 32, 64, 128)
_MAX_TRIALS = 150
_WEIGHTS = ("w", "weight", "bias", "gamma", "beta", "gain")

_FORMS: tuple[Form, ...] = (
    lambda rows, n: (rows, n),
    lambda rows, n: (n,),
    lambda rows, n: (rows,),
    lambda rows, n: (rows, n // 2),
    lambda rows, n: (rows, 1),
)


class RowInput(NamedTuple):
    shape: Shape
    below: int | None = None
    """For integers that are positions in a row: draw them from 0 up to, but without, this."""


class _Found(NamedTuple):
    forms: tuple[Form, ...]
    rows: int
    length: int
    """With `rows`, a size at which the forms are known to fit."""
    stretches: bool


def row_shapes(op: Op, signature: Signature, rows: int, length: int) -> dict[str, RowInput]:
    """A shape for each tensor of `signature`, for a call with about `rows` rows of `length`.

    They are those of the spec's `example`, scaled, or else the first of the usual ones that fit.
    A length that the formula refuses gives way to the next that it takes, or to its only one.
    Raises NoExampleError when nothing fits.
    """
    op = getattr(op, "core", op)
    forms, own_rows, own_length, stretches = _forms(op, signature)
    lengths = [length + i for i in range(4)] + [-(-length // n) * n for n in (6, 8, 32, own_length)]
    lengths = sorted({n for n in lengths if n >= length}) if stretches else []
    sizes = [*((rows, n) for n in (*lengths, own_length)), (own_rows, own_length)]
    for size in sizes:
        shapes = [form(*size) for form in forms]
        if traced := _traced(op, signature, shapes):
            break
    assert traced is not None
    limits = _limits(traced, _per_input(signature, shapes))
    found = {}
    for (name, (position, arg)), shape in zip(_tensors(op, signature).items(), shapes, strict=True):
        is_per_row = len(shape) < max(map(len, shapes)) or shape[-1:] == (1,)
        usual = size[1] if is_per_row and arg.dtype in (torch.int32, torch.int64) else None
        below = limits.get(position, usual) if dtypes.is_integer(arg.dtype) else None
        found[name] = RowInput(shape, below)
    return found


def _tensors(op: Op, signature: Signature) -> dict[str, tuple[int, Arg]]:
    """Each tensor's position among the inputs that are not static, and its entry."""
    named = zip(op.spec.parameters.names, signature, strict=True)
    args = [(name, entry) for name, entry in named if isinstance(entry, Arg)]
    return {name: (i, arg) for i, (name, arg) in enumerate(args) if arg.kind is not Kind.NUMBER}


def _per_input(signature: Signature, shapes: Sequence[Shape]) -> list[Any]:
    rest = iter(shapes)
    return [None if e.kind is Kind.NUMBER else next(rest) for e in signature if isinstance(e, Arg)]


def _traced(op: Op, signature: Signature, shapes: Sequence[Shape]) -> RowTrace | None:
    assert isinstance(op.spec, FormulaSpec)
    try:
        traced = trace_rows(op.spec, signature, _per_input(signature, shapes), torch.device("cpu"))
    except Exception:  # a formula may refuse shapes with any error of its own
        return None
    updated = getattr(op.spec, "updates", ())
    given = dict(zip(_tensors(op, signature), shapes, strict=True))
    for name, sizes in zip(updated, traced.shapes, strict=False):
        if tuple(evaluate(n, _per_input(signature, shapes)) for n in sizes) != given.get(name):
            return None
    return traced


def _limits(traced: RowTrace, shapes: Sequence[Any]) -> dict[int, int]:
    """For each input that a range check reads, the least length that is checked against."""
    found: dict[int, int] = {}
    for step in traced.steps:
        if isinstance(step, Pass):
            graph, count = step.rows.graph, len(step.tensors)
            checks = [n for n in walk(graph.outputs) if n.op == "checked"]
            nodes = walk(n.args[1] for n in checks if n.attr.error is IndexError)
            read = [
                p.tensor for n, p in zip(graph.inputs, step.rows.reads, strict=True) if n in nodes
            ]
            lengths = [evaluate(step.numbers[i - count], shapes) for i in read if i >= count]
            lengths = lengths or [n.value for n in nodes if type(n.value) is int and n.value > 0]
            if lengths:
                found |= {step.tensors[i]: int(min(lengths)) for i in read if i < count}
        elif isinstance(step, Nested) and step.op in registry.LOOKUP:
            table, code = step.arguments
            among = [table] if table in range(len(shapes)) else traced.tables
            lengths = [shape[-1] for at, shape in enumerate(shapes) if shape and at in among]
            if lengths and isinstance(code, int):
                found[code] = min(lengths)
    return found


@functools.lru_cache(maxsize=256)
def _forms(op: Op, signature: Signature) -> _Found:
    tensors = {name: arg for name, (_, arg) in _tensors(op, signature).items()}
    example = example_arguments(op) or {}

    def fits(forms: Sequence[Form], rows: int, length: int) -> bool:
        return _traced(op, signature, [form(rows, length) for form in forms]) is not None

    if all(isinstance(example.get(name), torch.Tensor) for name in tensors) and example:
        shapes = [tuple(example[name].shape) for name in tensors]
        own = _traced(op, signature, shapes)
        tables = [
            own is not None and at in own.tables for at, _ in _tensors(op, signature).values()
        ]
        others = [shape for shape, is_table in zip(shapes, tables, strict=True) if not is_table]
        main = max(others or shapes, key=lambda shape: (math.prod(shape), len(shape))) or (1,)
        rows, length = math.prod(main[:-1]), main[-1]
        # A table keeps its length, which the codes were made for.
        ways = (
            _scaled(shape, main)[-1 if t else 0 :] for shape, t in zip(shapes, tables, strict=True)
        )
        choices = list(itertools.product(*ways))
        choices = [forms for forms in choices[:_MAX_TRIALS] if fits(forms, rows, length)]
        for times in (2, 1):
            for forms in choices:
                if fits(forms, 2 * rows + 1, times * length):
                    return _Found(forms, rows, length, times > 1)
        if choices:
            return _Found(choices[-1], rows, length, False)
        raise NoExampleError(f"{op.spec.name}: the formula does not take its own `example`")
    for length in (_LENGTH, *_FIXED_LENGTHS):
        for forms in itertools.islice(_usual(tensors), _MAX_TRIALS if length == _LENGTH else 24):
            if fits(forms, 11 if length == _ROWS else _ROWS, length):
                rows = 11 if length == _ROWS else _ROWS
                return _Found(forms, rows, length, fits(forms, rows, 2 * length))
    raise NoExampleError(
        f"{op.spec.name}: none of the usual shapes fits the formula; give it "
        "`example=lambda: (x, ...)` with the arguments of a call"
    )


def _usual(tensors: Mapping[str, Arg]) -> Iterator[tuple[Form, ...]]:
    """The likeliest forms first. The first tensor is whole rows for as long as that may work."""
    orders: list[Sequence[Form]] = []
    for name, arg in tensors.items():
        first = _FORMS[1 if name.split("_")[-1] in _WEIGHTS and orders else 0]
        rest = [form for form in _FORMS if form is not first]
        orders.append([lambda rows, n: ()] if arg.kind is Kind.ZERO_DIM else [first, *rest])
    picks = itertools.islice(itertools.product(*(range(len(o)) for o in orders)), 5**5)
    for pick in sorted(picks, key=lambda p: (any(p[:1]), len(set(p) - {0}), sum(map(bool, p)))):
        yield tuple(order[k] for order, k in zip(orders, pick, strict=True))


def _scaled(shape: Shape, main: Shape) -> list[Form]:
    """The ways in which `shape` may follow the example's `main` one. In the last it stays."""
    lead, length = main[:-1], main[-1]

    def leading(rows: int) -> Shape:
        inner = math.prod(lead[1:])
        if inner and rows % inner == 0:
            return (rows // inner, *lead[1:])
        return (*[1] * (len(lead) - 1), rows)

    def form(at: int, has_row: bool, rows: int, n: int) -> Shape:
        pairs = zip(shape[: len(shape) - has_row], lead[at:], leading(rows)[at:], strict=False)
        last = 1 if shape[-1] == 1 != length else shape[-1] * n // max(length, 1)
        follows = shape == main or (shape == lead and not has_row)
        sizes = (new if own == old and (follows or own != 1) else own for own, old, new in pairs)
        return (*sizes, *[last] * has_row)

    found: list[Form] = []
    for has_row in (True, False) if shape else ():
        own = shape[: len(shape) - has_row]
        for at in range(len(lead) - len(own), -1, -1):
            if all(a in (1, b) for a, b in zip(own, lead[at:], strict=False)):
                found.append(functools.partial(form, at, has_row))
    if shape == lead != (length,):
        found.reverse()
    return [*found[:3], lambda rows, n: shape]
