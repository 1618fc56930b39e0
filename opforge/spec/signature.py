"""A call's signature: all that a trace may depend on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch

from .dtypes import STORABLE, Kind, name_of, number_dtype
from .errors import DtypeError
from .specs import FormulaSpec
from .tape import pinned


@dataclass(frozen=True)
class Arg:
    """An input whose value is only known at run time."""

    dtype: torch.dtype
    kind: Kind = Kind.TENSOR

    def __repr__(self) -> str:
        return f"{name_of(self.dtype)} {self.kind.name.lower()}"


@dataclass(frozen=True)
class Static:
    """An input that is fixed at compile time. 1, 1.0 and True differ, as do 0.0 and -0.0."""

    value: Any
    text: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", repr(self.value))

    def __repr__(self) -> str:
        return self.text


Signature = tuple[Arg | Static, ...]

NUMBERS = (int, float, complex)
ALWAYS_STATIC = (bool, str, torch.dtype, np.dtype, type, torch.memory_format, type(None))


def plain(value: Any) -> Any:
    """A NumPy scalar as the Python number it holds; anything else as it is."""
    return value.item() if isinstance(value, np.number | np.bool_) else value


def _concrete(value: Any) -> Any:
    """Reading a symbolic number makes torch guard on it, and compile again when it changes."""
    if type(value) in (list, tuple):
        return tuple(map(_concrete, value))
    kind = {torch.SymInt: int, torch.SymFloat: float, torch.SymBool: bool}.get(type(value))
    return pinned(value) if kind is None else kind(value)


def static(op: str, name: str, value: Any) -> Static:
    value = _concrete(value)
    if isinstance(value, torch.Tensor) or value.__hash__ is None:
        raise TypeError(
            f"{op}: argument {name!r} is static, so it must be a number, string or other "
            f"hashable constant, not {type(value).__name__}"
        )
    return Static(value)


def signature_of(spec: FormulaSpec, values: Sequence[Any]) -> Signature:
    """The signature of a call, given one value per parameter."""
    entries: list[Arg | Static] = []
    for name, value in zip(spec.parameters.names, values, strict=True):
        if name in spec.static or isinstance(value, (*ALWAYS_STATIC, torch.SymBool)):
            entries.append(static(spec.name, name, value))
        elif isinstance(value, torch.Tensor):
            if value.dtype not in STORABLE:
                raise DtypeError(
                    f"{spec.name}: argument {name!r} has dtype {name_of(value.dtype)}, "
                    "which opforge does not take; convert it first"
                )
            entries.append(Arg(value.dtype, Kind.TENSOR if value.dim() else Kind.ZERO_DIM))
        elif isinstance(value, NUMBERS):
            try:
                entries.append(Arg(number_dtype(value), Kind.NUMBER))
            except ValueError as error:
                raise ValueError(f"{spec.name}: argument {name!r}: {error}") from None
        elif isinstance(value, torch.SymInt | torch.SymFloat):
            exact = isinstance(value, torch.SymInt)
            entries.append(Arg(torch.int64 if exact else torch.float64, Kind.NUMBER))
        else:
            raise TypeError(
                f"{spec.name}: argument {name!r} must be a tensor or a Python number, not "
                f"{type(value).__name__}; convert it with torch.as_tensor"
            )
    return tuple(entries)
