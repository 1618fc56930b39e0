"""One loop for steps that reshape, permute and reduce along any dimensions.

Each dimension of each value is a list of axes, outermost first. A reshape splits axes, and a
broadcast makes two the same. The axes that are reduced then become the row, and views of the
inputs and results put it last.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch

from .. import aten
from . import operators
from .recording import Called, Seen

Dims = list[list[int]]


class ConflictError(Exception):
    """The steps fit no single loop."""


class Turn(NamedTuple):
    """A reshape, a permutation, a broadcast and a reshape."""

    split: tuple[int, ...]
    order: tuple[int, ...]
    spread: tuple[int, ...] | None
    shape: tuple[int, ...]

    def __call__(self, x: torch.Tensor) -> torch.Tensor:
        if self.spread is not None or self.order != tuple(range(len(self.order))):
            x = (x if x.shape == self.split else x.reshape(self.split)).permute(self.order)
            x = x if self.spread is None else x.expand(self.spread)
        return x if x.shape == self.shape else x.reshape(self.shape)


class Axes:
    def __init__(self, calls: Sequence[Called], values: Sequence[Seen]) -> None:
        self.values = values
        self.sizes: list[int] = []
        self.parts: dict[int, list[int]] = {}
        self.dims: dict[int, Dims] = {}
        self.rows: list[list[int]] = []
        for call in calls:
            self.dims[call.results[0]] = self._after(call)
        owned = [self._flat(dims) for dims in self.dims.values()]
        rows = [self._leaves(row) for row in self.rows]
        if any(len(set(own)) < len(own) for own in owned) or any(r != rows[0] for r in rows):
            raise ConflictError
        self.row = rows[0] if rows else []
        ordered = dict.fromkeys(itertools.chain(*sorted(owned, key=len, reverse=True)))
        self.lead = [axis for axis in ordered if axis not in self.row]

    def _new(self, size: int) -> list[int]:
        self.sizes.append(size)
        return [len(self.sizes) - 1] * (size != 1)

    def _leaves(self, axes: Iterable[int]) -> list[int]:
        return [x for a in axes for x in (self._leaves(self.parts[a]) if a in self.parts else [a])]

    def _flat(self, dims: Dims) -> list[int]:
        return self._leaves(itertools.chain(*dims))

    def _unite(self, a: list[int], b: list[int]) -> None:
        while (a := self._leaves(a)) and (b := self._leaves(b)):
            small, large = sorted((a[0], b[0]), key=self.sizes.__getitem__)
            times, left = divmod(self.sizes[large], self.sizes[small])
            if left:
                raise ConflictError
            if small == large:
                a, b = a[1:], b[1:]
            else:
                self.parts[large] = [small, *self._new(times)]

    def _reshaped(self, dims: Dims, shape: Sequence[int]) -> Dims:
        new = [self._new(size) for size in shape]
        self._unite(self._flat(dims), self._flat(new))
        return new

    def _of(self, value: int) -> Dims:
        if value not in self.dims:
            self.dims[value] = [self._new(size) for size in self.values[value].shape]
        return self.dims[value]

    def _broadcast(self, operands: Sequence[Dims]) -> Dims:
        found: Dims = []
        for group in itertools.zip_longest(*map(reversed, operands), fillvalue=[]):
            full = [axes for axes in group if axes]
            for axes in full[1:]:
                self._unite(full[0], axes)
            found.insert(0, full[0] if full else [])
        return found

    def _after(self, call: Called) -> Dims:
        name, shape = aten.name_of(call.function), self.values[call.results[0]].shape
        x, *others = operands = [self._of(value) for value in call.reads]
        if name in operators.RESHAPES:
            return self._reshaped(x, shape)
        if name in operators.TURNS:
            order = list(call.args[1]) if name == "permute" else list(range(len(x)))
            if name != "permute" and x:
                i, j = call.args[1:] or (0, -1)
                order[i], order[j] = order[j], order[i]
            return [x[d] for d in order]
        if name not in aten.ALONG:
            return self._broadcast(operands)
        named = aten.by_name(call.function, call.args, call.kwargs)
        if aten.ALONG[name].by_channel:
            for other in others:
                self._unite(x[1], other[0])
            if "group" in named:
                self.rows.append(self._reshaped(x, (shape[0], named["group"], _rest(named)))[2])
            elif named["training"]:
                self.rows.append(self._flat([x[0], *x[2:]]))
            return x
        along, x = (
            aten.mixed(call.function, call.args, call.kwargs, len(x)),
            self._broadcast(operands),
        )
        self.rows.append(self._flat([x[d] for d in along]))
        if not aten.ALONG[name].reduces:
            return x
        kept = [[] if d in along else axes for d, axes in enumerate(x)]
        return kept if named["keepdim"] else [x[d] for d in range(len(x)) if d not in along]

    def _shape(self, axes: Iterable[int], own: Sequence[int]) -> tuple[int, ...]:
        return tuple(self.sizes[axis] if axis in own else 1 for axis in axes)

    def into(self, value: int) -> Turn:
        """From an input to the loop's shape, with 1 where it is broadcast."""
        own, loop = self._flat(self.dims[value]), [*self.lead, *self.row]
        padded = [*(axis for axis in loop if axis not in own), *own]
        lead, row = self._shape(self.lead, own), self._shape(self.row, own)
        full = self._shape(self.row, self.row)
        spread = None if math.prod(row) == 1 or row == full else (*lead, *full)
        length = (math.prod(full if spread else row),) if self.rows else ()
        order = tuple(map(padded.index, loop))
        if spread is None and [axis for axis in loop if axis in own] == own:
            order = ()
        return Turn(self._shape(padded, own), order, spread, (*lead, *length))

    def out_of(self, value: int) -> Turn:
        """From a result of the loop to the shape that torch gives it."""
        own = self._flat(self.dims[value])
        if 0 < len(set(own) & set(self.row)) < len(self.row):
            raise ConflictError
        held = [axis for axis in (*self.lead, *self.row) if axis in own]
        shape = self.values[value].shape
        return Turn(self._shape(held, own), tuple(map(held.index, own)), None, shape)


def _rest(group_norm: dict[str, int]) -> int:
    return group_norm["C"] // group_norm["group"] * group_norm["HxW"]
