"""The dtypes that ops take, and torch's rules for promoting them."""

from __future__ import annotations

import enum
from collections.abc import Iterable

import numpy as np
import torch

from .errors import DtypeError

INTEGERS = (torch.uint8, torch.int8, torch.int16, torch.int32, torch.int64)
HALVES = (torch.float16, torch.bfloat16)
FLOATS = (*HALVES, torch.float32, torch.float64)
COMPLEX = (torch.complex64, torch.complex128)
REALS = (torch.bool, *INTEGERS, *FLOATS)
ALL = (*REALS, *COMPLEX)
FLOAT8 = (torch.float8_e4m3fn, torch.float8_e5m2)
CAST_ONLY = (torch.uint16, torch.uint32, torch.uint64, *FLOAT8)
STORABLE = (*ALL, *CAST_ONLY)
NARROW_FLOATS = (*HALVES, *FLOAT8)
"""Floats that exist only in memory: arithmetic on them runs in float32."""

SIGNED_OF_SIZE = {1: torch.int8, 2: torch.int16, 4: torch.int32, 8: torch.int64}
UNSIGNED_OF_SIZE = {1: torch.uint8, 2: torch.uint16, 4: torch.uint32, 8: torch.uint64}


class Kind(enum.IntEnum):
    """How strongly an operand pulls in promotion."""

    NUMBER = 0
    ZERO_DIM = 1
    TENSOR = 2


def name_of(dtype: torch.dtype) -> str:
    return str(dtype).removeprefix("torch.")


def as_dtype(value: object, argument: str = "dtype") -> torch.dtype:
    """The torch dtype that a torch dtype, a NumPy dtype or a name stands for."""
    found = value
    if isinstance(found, np.dtype) or (isinstance(found, type) and issubclass(found, np.generic)):
        found = np.dtype(found).name
    if isinstance(found, str):
        found = vars(torch).get(found.removeprefix("torch."))
    if isinstance(found, torch.dtype) and found in STORABLE:
        return found
    known = ", ".join(map(name_of, STORABLE))
    raise DtypeError(f"{argument}: {value!r} is not a dtype that opforge takes; use one of {known}")


def compute_dtype(dtype: torch.dtype) -> torch.dtype:
    return torch.float32 if dtype in NARROW_FLOATS else dtype


def is_integer(dtype: torch.dtype) -> bool:
    return not (is_inexact(dtype) or dtype is torch.bool)


def is_inexact(dtype: torch.dtype) -> bool:
    """Whether `dtype` is float or complex, and so can carry a gradient."""
    return dtype.is_floating_point or dtype.is_complex


def complex_of(dtype: torch.dtype) -> torch.dtype:
    if dtype is torch.float16:
        raise DtypeError("the result would be complex32, which is not supported; cast to float32")
    return torch.complex128 if dtype is torch.float64 else torch.complex64


def number_dtype(number: complex) -> torch.dtype:
    """The dtype that holds a Python number exactly."""
    if isinstance(number, bool):
        return torch.bool
    if isinstance(number, int):
        if not -(2**63) <= number < 2**64:
            raise ValueError(
                f"an integer of {number.bit_length()} bits does not fit in 64; pass it as a float"
            )
        return torch.int64 if number < 2**63 else torch.uint64
    return torch.float64 if isinstance(number, float) else torch.complex128


def default_of(dtype: torch.dtype) -> torch.dtype:
    """The dtype that a Python number held in `dtype` takes when it becomes a tensor."""
    if dtype.is_complex:
        return complex_of(torch.get_default_dtype())
    return torch.get_default_dtype() if dtype.is_floating_point else dtype


def result_type(operands: Iterable[tuple[torch.dtype, Kind]]) -> torch.dtype:
    """`torch.result_type` for any number of operands. Numbers alone stay in 64 bits."""
    by_kind: dict[Kind, torch.dtype] = {}
    for dtype, kind in operands:
        if kind is Kind.NUMBER and dtype is torch.uint64:
            dtype = torch.int64
        if dtype in CAST_ONLY:
            raise DtypeError(f"only `cast` takes {name_of(dtype)}; cast it to another dtype first")
        by_kind[kind] = torch.promote_types(by_kind.get(kind, dtype), dtype)
    if Kind.NUMBER in by_kind and len(by_kind) > 1:
        by_kind[Kind.NUMBER] = default_of(by_kind[Kind.NUMBER])
    weakest, *stronger = (by_kind[kind] for kind in sorted(by_kind))
    for dtype in stronger:
        weakest = _combine(dtype, weakest)
    return weakest


def _combine(strong: torch.dtype, weak: torch.dtype) -> torch.dtype:
    """A weaker operand only counts when it is of a higher category."""
    if strong.is_complex:
        return strong
    if weak.is_complex:
        return complex_of(strong) if strong.is_floating_point else weak
    if strong is torch.bool or (weak.is_floating_point and not strong.is_floating_point):
        return weak
    return strong
