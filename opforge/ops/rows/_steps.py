"""What the formulas of the built-ins share."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch

from ...spec import dtypes, registry
from ...spec import prims as p
from ...spec import row_prims as r
from ...spec.axes.indices import Poly
from ...spec.axes.traced import TracedTensor, from_indices
from ...spec.faults import Fault, checked
from ...spec.graph import Node
from ...spec.rows import parts
from ...spec.rows.sizes import TracedSize
from ...spec.rows.values import Row
from ...spec.value import Value, lift
from .._rules import refuse
from ..casts import cast
from ..comparison import where
from ..numerics.double_word import exponent_bias, fraction_bits


def spelling(*names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Let row formulas reach a function as `torch.<name>(x)` and `x.<name>()`."""

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        registry.ROW_SPELLINGS.update(dict.fromkeys(names, function))
        return function

    return register


def on_nodes(function: Callable[..., Node], *rows: Any) -> Any:
    """A function of primitives at each element. The result has the dtype of its node."""
    return parts.pointwise(lambda *values: Value(function(*(lift(v).node for v in values))), rows)


def working(op: str, x: Any, dtype: Any = None, *, integers: bool = False) -> tuple[Row, Any]:
    """A float x in the dtype that it is computed in, and the dtype that results have."""
    x = parts.tensor(op, x if dtype is None else cast(x, dtype))
    if integers and not dtypes.is_inexact(x.dtype):
        x = parts.relabelled(x, torch.get_default_dtype())
    if x.dtype not in dtypes.FLOATS:
        raise refuse(op, x.dtype, "cast the input to a float dtype")
    return parts.relabelled(x, dtypes.compute_dtype(x.dtype)), x.dtype


def check_numbers(**options: Any) -> None:
    """A tensor with dimensions would give an option another value at each element."""
    for name, value in options.items():
        if isinstance(value, Row | TracedTensor | Value):
            fits = not (value.dtype.is_complex or (not isinstance(value, Value) and value.ndim))
        else:
            fits = isinstance(value, int | float | TracedSize)
        if not fits:
            raise TypeError(f"{name} must be a real number or a 0-dim tensor, not {value!r:.80}")


def check_flag(name: str, value: Any) -> None:
    if not isinstance(value, bool):
        raise TypeError(f"{name} must be True or False, not {value!r:.80}")


def count(x: Row) -> Any:
    return 1 if x.length is None else x.length


def largest(x: Row) -> Row:
    """With no gradient, and skipping NaN."""

    def combine(a: Node, b: Node) -> Node:
        return p.greater(a, p.where(p.isnan(b), a, b) if b.dtype.is_floating_point else b)

    return parts.reduced(x.detach(), r.largest, combine).detach()


def positions(x: Row) -> Row:
    """Each element's position in x, as int32."""
    if isinstance(x, TracedTensor):
        return from_indices(x.sizes[-1:], lambda at: (*at, Poly())[0].node(), torch.int32)
    return Row.of(Value(parts.positions(count(x))), (), x.length)


def standing(value: Row, surrogate: Row) -> Row:
    return parts.relabelled(on_nodes(r.standing, value, surrogate), value.dtype)


def shortcut(general: Row, usual: Any, holds: Row) -> Row:
    """A value for each row. Where `holds`, `usual` does as well, and spares a visit to the row."""
    if not isinstance(general, Row):
        return general
    return on_nodes(lambda a, b, c: r.shortcut(a, p.cast(b, a.dtype), c), general, usual, holds)


def inverse_scale(size: Any) -> Any:
    """A power of two that brings a float `size` near 1, and whose own inverse is a float too."""

    def scale(x: Node) -> Node:
        width, bias = fraction_bits(x.dtype), exponent_bias(x.dtype)
        field = p.lesser(p.greater(2 * bias - (p.bits(abs(x)) >> width), 1), 2 * bias - 1)
        return p.bitcast(field << width, x.dtype)

    return on_nodes(scale, size)


def is_at(x: Any, position: Any) -> Any:
    return positions(x) == on_nodes(lambda node: p.cast(node, torch.int32), position)


def picked(x: Any, position: Any) -> Any:
    """The element at one position of each row, which must exist."""
    if x.is_complex():
        return on_nodes(p.pair, picked(x.real, position), picked(x.imag, position))
    hit = is_at(x, position)
    if not x.is_floating_point():
        wide = parts.relabelled(x, torch.int64)
        return parts.relabelled(parts.summed(where(hit, wide, 0)), x.dtype)
    # Adding -0.0 changes nothing, not even a zero's sign.
    return parts.summed(where(hit, x, -0.0))


def within(message: str, found: Row, position: Row, length: Any, counted: Any = True) -> Row:
    """What was `found` at a position, which ends the call with an IndexError if out of range."""
    position = parts.relabelled(position, torch.int64)
    bad = ((position < 0) | (position >= length)) & counted
    found = where(bad, math.nan if dtypes.is_inexact(found.dtype) else 0, found)
    return on_nodes(lambda x, flag: checked(x, flag, Fault(IndexError, message)), found, bad)
