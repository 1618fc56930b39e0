"""Seeded arguments for a formula in one case."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import torch

from ...spec.dtypes import Kind, is_inexact
from ...spec.geometry import Shape
from ...spec.op import Op
from ...spec.probe import (
    example_arguments,
    example_values,
    main_signature,
    signature_for,
    trainable,
)
from ...spec.rows.probe import RowInput, row_shapes
from ...spec.signature import Arg, Signature
from ...spec.specs import OpSpec
from . import inputs
from .cases import GIVEN, Case, NotApplicableError
from .inputs import Draw

_TYPICAL = 6.0
"""A built-in's domain may reach far into its tails, where torch is slow and real data is not."""


def arguments_for(op: Op, case: Case, device: torch.device) -> dict[str, Any]:
    """By name, with `dim` and `keepdim`. Every tensor that can have a gradient requires one."""
    if isinstance(op.spec, OpSpec):
        return _from_example(op, case, device)
    names = op.spec.parameters.names
    example = dict(op.traits.examples[0]) if op.traits else {}
    example |= {k: v for k, v in case.arguments.items() if k in names}
    signature = signature_for(op, case.dtype, example)
    values = example_values(op, example) | dict(case.arguments)
    entries = zip(names, signature, strict=True)
    args = {n: a for n, a in entries if isinstance(a, Arg) and a.kind != Kind.NUMBER}
    draws = {name: _draw(op, name, arg.dtype, values) for name, arg in args.items()}
    full = [name for name, arg in args.items() if arg.kind is Kind.TENSOR]
    if not full:
        raise NotApplicableError("no input is left to be a tensor")
    if case.layout == GIVEN:
        own = example_arguments(op) or {}
        tensors = {n: own[n].detach().to(device, a.dtype, copy=True) for n, a in args.items()}
    elif case.along_rows:
        tensors = _along_rows(op, signature, draws, case, device)
    else:
        updates = getattr(op.spec, "updates", ())
        odd = "bias" if "bias" in full else ([n for n in full if n not in updates] or full)[-1]
        made = inputs.make(
            [draws[name] for name in full],
            case.shape or case.size,
            case.layout,
            device,
            rank=2 if "dim" in values or op.needs_shapes(signature) else 1,
            odd=full.index(odd),
            is_bias=odd == "bias" and len(full) > 1,
        )
        tensors = dict(zip(full, made, strict=True))
        for name in (name for name in args if name not in full):
            tensors[name] = draws[name]((), torch.Generator(device).manual_seed(0))
    trained = trainable(op, values | tensors)
    return values | {n: x.detach().requires_grad_(n in trained) for n, x in tensors.items()}


def _from_example(op: Op, case: Case, device: torch.device) -> dict[str, Any]:
    """How the shapes and indices of such a formula hang together, only its example can tell."""
    example = example_arguments(op)
    if example is None or case.layout != GIVEN:
        raise NotApplicableError(
            "an `@op` is timed on its spec's `example`, with no --size, --shape or --layout; give "
            "it one, or call opforge.benchmark(op, *arguments)"
        )
    values, main = example | dict(case.arguments), example_dtype(op)
    for name, x in values.items():
        if isinstance(x, torch.Tensor):
            x = x.detach().to(device, case.dtype if x.dtype is main else x.dtype, copy=True)
            values[name] = x.requires_grad_(is_inexact(x.dtype))
    return values


def example_dtype(op: Op) -> torch.dtype:
    """That of the first floats in the spec's `example`, or else of its first tensor."""
    found = [x.dtype for x in (example_arguments(op) or {}).values() if isinstance(x, torch.Tensor)]
    return next(filter(is_inexact, found), found[0] if found else torch.float32)


def _draw(op: Op, name: str, dtype: torch.dtype, values: Mapping[str, Any]) -> Draw:
    bounds = (getattr(op.spec, "domain", None) or {}).get(name)
    if op.traits is None or not is_inexact(dtype):
        return Draw(dtype, bounds if op.traits is None else None)
    if op.spec.name == "cast" and str(values["dtype"]).removeprefix("torch.").startswith("uint"):
        return Draw(dtype, (0, _TYPICAL))  # torch leaves a cast out of range undefined
    low, high = bounds or (-math.inf, math.inf)
    if low <= -_TYPICAL and high >= _TYPICAL:
        return Draw(dtype)
    typical = max(low, -_TYPICAL), min(high, _TYPICAL)
    return Draw(dtype, typical if typical[0] < typical[1] else bounds)


def _largest(shapes: list[Shape]) -> Shape:
    return max(shapes, key=lambda shape: (math.prod(shape), len(shape)))


def example_shape(op: Op) -> Shape | None:
    """That of the largest tensor in the spec's `example`."""
    tensors = [x for x in (example_arguments(op) or {}).values() if isinstance(x, torch.Tensor)]
    return _largest([tuple(x.shape) for x in tensors]) if tensors else None


def _length_of(found: Mapping[str, RowInput]) -> int:
    return (_largest([x.shape for x in found.values()]) or (1,))[-1]


def length_taken(op: Op, length: int) -> int:
    """`length`, or the nearest that a row formula takes."""
    try:
        return _length_of(row_shapes(op, main_signature(op), 2, length))
    except (TypeError, ValueError):  # the case will say why
        return length


def _along_rows(
    op: Op, signature: Signature, draws: Mapping[str, Draw], case: Case, device: torch.device
) -> dict[str, torch.Tensor]:
    assert case.shape is not None
    *lead, length = case.shape
    rows, generator = math.prod(lead), torch.Generator(device).manual_seed(0)
    found, taller = (row_shapes(op, signature, count, length) for count in (rows, rows + 1))
    main = _largest([x.shape for x in found.values()])
    if main[-1:] != (length,) or math.prod(main) != case.size:
        raise NotApplicableError(f"the formula does not take this shape; it does take {main}")
    tensors = {}
    for name, (shape, below) in found.items():
        draw = draws[name]
        if below is not None and draw.bounds is None:
            draw = Draw(draw.dtype, (0, below - 1))
        layout = case.layout if shape == main else "flat"
        if len(main) == 2 and shape[:1] != taller[name].shape[:1]:  # it has the rows
            shape = (*lead, *shape[1:])
        tensors[name] = inputs.rows(draw, shape, layout, generator)
    return tensors
