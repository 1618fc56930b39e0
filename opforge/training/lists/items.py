"""The arguments of many calls of one op, and all that a plan for them depends on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import torch

from ...backends.layout import strides_like
from ...runtime import torch_private
from ...spec.hooks import Hooks
from ...spec.signature import ALWAYS_STATIC, plain, static
from ...spec.specs import FormulaSpec

_NO_KEY = object()
_SEQUENCES = (list, tuple)
_TENSORS = frozenset(torch_private.PLAIN_TYPES)


class Positions:
    """Stands for an int32 tensor like an item's first, which counts its elements as they lie in
    memory. A batch needs no such tensor."""

    @staticmethod
    def of(x: torch.Tensor) -> torch.Tensor:
        counted = torch.arange(x.numel(), device=x.device).int()
        return Hooks.beside(counted.as_strided(x.shape, strides_like(tuple(x.shape), [x])), [x])


_OWN_KEYS = frozenset({float, complex, Positions})
"""The types in which a call does not depend on the value."""


class Items:
    """A column is a list with a value for each item, or one value for them all.

    There is one for each parameter, then one for each tensor of `out`, then the `counters`. Those
    are one-element tensors or None, and each grows by 1 with its item's call.
    """

    repeat: Any = None
    """The `Repeat` that the call has left, if any."""

    def __init__(
        self,
        spec: FormulaSpec,
        args: Sequence[Any],
        kwargs: Mapping[str, Any],
        counters: list[torch.Tensor | None] | None = None,
    ) -> None:
        given = kwargs and {name: value for name, value in kwargs.items() if name != "out"}
        values = spec.parameters.bind(f"{spec.name}.foreach", args, given, ("out",))
        self.spec, self.out = spec, kwargs.get("out")
        self.columns, self.counters, self.is_counted = values, counters, counters is not None
        names, lengths = spec.parameters.names, {}
        for c, value in enumerate(values):
            if type(value) is list:
                lengths[names[c]] = len(value)
            elif isinstance(value, list if names[c] in spec.static else _SEQUENCES):
                values[c], lengths[names[c]] = list(value), len(value)
        if self.out is not None:
            if not isinstance(self.out, list | tuple):
                raise TypeError(
                    f"{spec.name}.foreach: `out` must be a list with an entry for each item, "
                    f"not {type(self.out).__name__}"
                )
            lengths["out"] = len(self.out)
        if not lengths:
            raise TypeError(f"{spec.name}.foreach: no argument is a list; call {spec.name} itself")
        if len(set(lengths.values())) > 1:
            listed = ", ".join(f"{name!r} has {length}" for name, length in lengths.items())
            raise ValueError(f"{spec.name}.foreach: the lists must be of one length, but {listed}")
        self.count = next(iter(lengths.values()))

    def arguments(self, item: int) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """The `args` and `kwargs` of one call."""
        names, split = self.spec.parameters.names, self.spec.parameters.positional
        values = [x[item] if type(x) is list else x for x in self.columns[: len(names)]]
        values = [Positions.of(values[0]) if type(x) is Positions else x for x in values]
        kwargs = dict(zip(names[split:], values[split:], strict=True))
        if self.out is not None:
            kwargs["out"] = self.out[item]
        return tuple(values[:split]), kwargs

    def counters_of(self, chosen: Sequence[int]) -> list[torch.Tensor]:
        counters = self.counters
        return [counters[i] for i in chosen if counters[i] is not None] if counters else []  # type: ignore[misc]

    def outline(self) -> tuple[Any, ...] | None:
        """A key for all that the items share. None if a value is no tensor, number or constant.

        It also completes the columns and says what they hold, so it is called once.
        """
        spec, columns = self.spec, self.columns
        names = spec.parameters.names
        if self.out is not None:
            rows = [x if isinstance(x, tuple | list) else (x,) for x in self.out]
            if len({*map(len, rows)}) > 1 or len({*map(type, self.out)} - _TENSORS) > 1:
                return None
            if not all(type(x) in _TENSORS for row in rows for x in row):
                return None
            columns += map(list, zip(*rows, strict=True))
        updated = map(names.index, getattr(spec, "updates", ()))
        self.written = (*updated, *range(len(names), len(columns)))
        if self.is_counted:
            columns.append(self.counters)
        self.tensors: list[int] = []
        """The columns that hold any."""
        self.numbers: list[int] = []
        """The lists that hold just floats, or just int64."""
        keys, varied = list[Any](map(type, columns)), []
        statics = tuple(map(names.index, spec.static))
        for c, column in enumerate(columns):
            if keys[c] in _OWN_KEYS and c not in statics:
                continue
            if keys[c] is not list:
                keys[c] = self._key_of(c, column)
                if keys[c] is torch.Tensor:
                    self.tensors.append(c)
            elif c not in statics and _TENSORS.issuperset(map(type, column)):
                self.tensors.append(c)
            elif c not in statics and _are_numbers(column):
                keys[c] = list, type(column[0])
                self.numbers.append(c)
            else:
                varied.append(own := tuple([self._key_of(c, x) for x in column]))
                keys[c] = _NO_KEY if _NO_KEY in own else tuple
                if torch.Tensor in own:
                    self.tensors.append(c)
        if _NO_KEY in keys:
            return None
        self.varied = tuple(varied)
        """For each column whose entries are not all of one kind, a key for each entry."""
        return *keys, self.out and type(self.out[0]), self.is_counted, *self.tensors

    def is_told_by_types(self) -> bool:
        """Whether `outline` follows from the types of the columns and of their entries."""
        kinds = {*map(type, self.columns)} - _OWN_KEYS - _TENSORS
        return kinds == {list} and not self.varied and not self.spec.static

    def refilled(self, columns: list[Any], counters: list[Any]) -> Items:
        """With other values, which have the same `outline`."""
        other = object.__new__(Items)
        vars(other).update(vars(self), columns=columns, counters=counters)
        return other

    def _key_of(self, c: int, x: Any) -> Any:
        """All that a call depends on in a value that is no tensor."""
        x, names = plain(x), self.spec.parameters.names
        if c < len(names) and names[c] in self.spec.static:
            return static(self.spec.name, names[c], x)
        if type(x) in _TENSORS:
            return torch.Tensor
        if isinstance(x, ALWAYS_STATIC):
            return type(x), x
        if type(x) is int:
            return int if -(2**63) <= x < 2**63 else x
        return type(x) if type(x) in _OWN_KEYS else _NO_KEY

    def described(self, item: int) -> tuple[Any, ...]:
        """With `outline`, all that an item's call depends on."""
        values = [self.columns[c] for c in self.tensors]
        values = [x[item] if type(x) is list else x for x in values]
        tensors = [type(x) in _TENSORS and torch_private.described(x) for x in values]
        return *tensors, *[column[item] for column in self.varied]


def _are_numbers(column: list[Any]) -> bool:
    kinds = {*map(type, column)}
    return kinds == {float} or (kinds == {int} and min(column) >= -(2**63) and max(column) < 2**63)
