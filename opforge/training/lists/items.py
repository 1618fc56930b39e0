"""The arguments of many calls of one op, and all that a plan for them depends on."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import torch

from ...backends.layout import strides_like
from ...runtime import torch_private
from ...spec.signature import ALWAYS_STATIC, plain, static
from ...spec.specs import FormulaSpec

_NO_KEY = object()
_TENSORS = frozenset(torch_private.PLAIN_TYPES)
_STORAGE_BYTES = torch.UntypedStorage.nbytes


class Positions:
    """Stands for an int32 tensor like an item's first, which counts its elements as they lie in
    memory. A batch needs no such tensor."""

    @staticmethod
    def of(x: torch.Tensor) -> torch.Tensor:
        counted = torch.arange(x.numel(), device=x.device).int()
        return counted.as_strided(x.shape, strides_like(tuple(x.shape), [x]))


class Items:
    """A column is a list with a value for each item, or one value for them all.

    There is one for each parameter, then one for each tensor of `out`.
    """

    def __init__(self, spec: FormulaSpec, args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
        given = {name: value for name, value in kwargs.items() if name != "out"}
        values = spec.parameters.bind(f"{spec.name}.foreach", args, given, ("out",))
        self.spec, self.out = spec, kwargs.get("out")
        self.columns: list[Any] = []
        lengths = {}
        for name, value in zip(spec.parameters.names, values, strict=True):
            if isinstance(value, (list,) if name in spec.static else (list, tuple)):
                value, lengths[name] = list(value), len(value)
            self.columns.append(value)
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

    def outline(self) -> tuple[tuple[Any, ...], list[torch.Tensor]] | None:
        """A key for all but what `torch_private.guard` checks, and the tensors for that to check.

        None if a value is no tensor, number or constant. It also splits `out` into columns, so
        it is called once.
        """
        if self.out is not None:
            rows = [x if isinstance(x, tuple | list) else (x,) for x in self.out]
            if len({*map(len, rows)}) > 1 or len({*map(type, self.out)} - _TENSORS) > 1:
                return None
            if not all(type(x) in _TENSORS for row in rows for x in row):
                return None
            self.columns += map(list, zip(*rows, strict=True))
        self.repeats = self._repeats()
        keys, tensors = [], []
        for c, column in enumerate(self.columns):
            values = column if type(column) is list else [column]
            kinds, key = {*map(type, values)}, []  # type: set[type], list[Any]
            if self._is_static(c) or not (kinds <= _TENSORS or kinds == {float}):
                if _NO_KEY in (key := [self.key_of(c, x) for x in values]):
                    return None
            elif float not in kinds and self.repeats[c] == c:
                tensors += values
                try:
                    key += map(_STORAGE_BYTES, map(torch.Tensor.untyped_storage, values))
                except RuntimeError:  # it is sparse, say
                    return None
                key += map(torch.Tensor.storage_offset, values)
            keys.append((type(column) is list, *key))
        return (*keys, self.count, self.out and type(self.out[0]), self.repeats), tensors

    def _is_static(self, c: int) -> bool:
        names = self.spec.parameters.names
        return c < len(names) and names[c] in self.spec.static

    def key_of(self, c: int, x: Any) -> Any:
        """All that a call depends on in one value of a column."""
        x = plain(x)
        if self._is_static(c):
            return static(self.spec.name, self.spec.parameters.names[c], x)
        if type(x) in _TENSORS and torch_private.is_plain(x):
            return *torch_private.described(x), x.untyped_storage().nbytes(), x.storage_offset()
        if isinstance(x, ALWAYS_STATIC):
            return type(x), x
        if type(x) is int:
            return int if -(2**63) <= x < 2**63 else x
        return type(x) if type(x) in (float, complex, Positions) else _NO_KEY

    def _repeats(self) -> tuple[int, ...]:
        """For each column, the first that holds the very same tensors."""
        firsts: list[int] = []
        for c, column in enumerate(self.columns):
            earlier = range(c) if type(column) is list else ()
            firsts.append(next((e for e in earlier if _same(self.columns[e], column)), c))
        return tuple(firsts)


def _same(a: Any, b: list[Any]) -> bool:
    return type(a) is list and type(b[0]) in _TENSORS and all(map(operator.is_, a, b))
