"""The largest and the smallest of a row, where they are, and whether any or all are true."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import torch

from ...spec import dtypes, registry
from ...spec import prims as p
from ...spec.define import front_of, row_core
from ...spec.dtypes import Kind
from ...spec.graph import Node
from ...spec.rows import parts
from ...spec.rows.sizes import ShapeError
from ...spec.rows.values import Dimensioned, Row
from .._rules import refuse
from ..comparison import where
from . import _fronts, _steps
from ._steps import on_nodes, spelling


def _ordered(bits: Node) -> Node:
    """Between a float's bits and an integer that sorts as the float does, either way."""
    return bits ^ (bits >> 8 * bits.dtype.itemsize - 1) & torch.iinfo(bits.dtype).max


def keys_of(op: str, x: Any, smallest: bool, *, zeros_tie: bool = False) -> Any:
    """Integers that are largest where x is most extreme, and above all at a NaN."""
    x = parts.tensor(op, x)
    if x.dtype not in dtypes.REALS:
        raise refuse(op, x.dtype, "compare abs or real parts")
    if x.length == 0:
        raise ShapeError(f"{op}: the dimension is empty, so it has no extreme")

    def key(node: Node) -> Node:
        if not node.dtype.is_floating_point:
            wide = p.cast(node, torch.int64 if node.dtype is torch.int64 else torch.int32)
            return ~wide if smallest else wide
        plain = _ordered(p.bits(node + 0.0 if zeros_tie else node))
        return p.where(p.isnan(node), torch.iinfo(plain.dtype).max, ~plain if smallest else plain)

    return on_nodes(key, x)


def from_keys(keys: Any, dtype: torch.dtype, smallest: bool) -> Any:
    def value(key: Node) -> Node:
        key, working = ~key if smallest else key, dtypes.compute_dtype(dtype)
        return (
            p.bitcast(_ordered(key), working) if dtype.is_floating_point else p.cast(key, working)
        )

    return parts.relabelled(on_nodes(value, keys), dtype)


def _extreme(op: str, x: Row, smallest: bool, keepdim: bool) -> Row:
    found = from_keys(_steps.largest(keys_of(op, x, smallest)), x.dtype, smallest)
    if x.is_floating_point():
        ties = (x == found) | x.isnan()
        shares = parts.summed(parts.relabelled(ties, x.dtype))
        found = _steps.standing(found, parts.summed(where(ties, x, 0)) / shares)
    return parts.dropped(found, keepdim)


def _position(op: str, x: Row, smallest: bool) -> Row:
    keys = keys_of(op, x, smallest, zeros_tie=True)
    first = where(keys == _steps.largest(keys), ~_steps.positions(x), -(2**31))
    return parts.relabelled(~_steps.largest(first), torch.int64)


@row_core()
def _amax(x: Any, keepdim: bool = False) -> Any:
    return _extreme("amax", x, False, keepdim)


@row_core()
def _amin(x: Any, keepdim: bool = False) -> Any:
    return _extreme("amin", x, True, keepdim)


@row_core()
def _argmax(x: Any, keepdim: bool = False) -> Any:
    return parts.dropped(_position("argmax", x, False), keepdim)


@row_core()
def _argmin(x: Any, keepdim: bool = False) -> Any:
    return parts.dropped(_position("argmin", x, True), keepdim)


@front_of(_amax)
def amax(input: Any, dim: Any = (), keepdim: bool = False, *, out: Any = None) -> Any:
    """The largest over `dim`, or NaN if there is one. Ties share the gradient."""
    return _fronts.written("amax", _fronts.reduced("amax", _amax, input, dim, keepdim), out)


@front_of(_amin)
def amin(input: Any, dim: Any = (), keepdim: bool = False, *, out: Any = None) -> Any:
    """The smallest over `dim`, or NaN if there is one. Ties share the gradient."""
    return _fronts.written("amin", _fronts.reduced("amin", _amin, input, dim, keepdim), out)


@front_of(_argmax)
def argmax(input: Any, dim: Any = None, keepdim: bool = False, *, out: Any = None) -> Any:
    """Where the first NaN is along `dim`, or else the first of the largest."""
    return _fronts.written("argmax", _fronts.reduced("argmax", _argmax, input, dim, keepdim), out)


@front_of(_argmin)
def argmin(input: Any, dim: Any = None, keepdim: bool = False, *, out: Any = None) -> Any:
    """Where the first NaN is along `dim`, or else the first of the smallest."""
    return _fronts.written("argmin", _fronts.reduced("argmin", _argmin, input, dim, keepdim), out)


class Extreme(NamedTuple):
    values: Row
    indices: Row


def _with_position(name: str, smallest: bool) -> Callable[..., Any]:
    def extreme(input: Any, dim: Any = None, keepdim: bool = False, *, other: Any = None) -> Any:
        is_tensor = isinstance(dim, Dimensioned | torch.Tensor) or (
            getattr(dim, "kind", Kind.NUMBER) is not Kind.NUMBER
        )
        if other is not None or is_tensor:
            return registry.BUILTINS[f"{name}imum"](input, dim if is_tensor else other)
        if dim is None:
            return over(lambda x, keep: _extreme(name, x, smallest, keep), input, None, False)
        found, position = (over(run, input, dim, keepdim) for run in (value, place))
        return Extreme(found, position)

    def place(x: Row, keepdim: bool) -> Row:
        return parts.dropped(_position(name, x, smallest), keepdim)

    def value(x: Row, keepdim: bool) -> Row:
        """Unlike `amax`, torch gives the whole gradient to the position that it reports."""
        found = _extreme(name, x, smallest, True)
        if x.is_floating_point():
            found = _steps.standing(found, _steps.picked(x, place(x, True)))
        return parts.dropped(found, keepdim)

    over = functools.partial(_fronts.reduced, name)
    return extreme


spelling("max")(_with_position("max", False))
spelling("min")(_with_position("min", True))


def _finds(op: str, wanted: bool) -> Callable[..., Any]:
    def test(x: Row, keepdim: bool) -> Row:
        some = _steps.largest((x.bool() == wanted).int()) > 0
        found = some if wanted else ~some
        return parts.dropped(found.byte() if x.dtype is torch.uint8 else found, keepdim)

    return lambda input, dim=None, keepdim=False: _fronts.reduced(op, test, input, dim, keepdim)


spelling("any")(_finds("any", True))
spelling("all")(_finds("all", False))
