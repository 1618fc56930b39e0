"""The table of references, and the ways to add to it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..bounds.floats import Array

Function = Callable[..., Any]


@dataclass(frozen=True)
class Reference:
    """One op on NumPy arrays. Its functions take the op's parameters, by position.

    Operands arrive in their common dtype, with integers as int64 and real ones kept real.
    """

    value: Function
    gradient: Function | None = None
    """`gradient(g, *parameters)` gives an array or None for each parameter in turn."""
    exact: str = ""
    """The NumPy kinds of operand ("f", "c") for which `value`, run in the op's own type, gives
    the very bits. Otherwise it is given a wider type. Integers are always exact."""
    monotone: bool = False
    """Whether the values at the corners of a box of real inputs bound all those inside it."""
    periodic: bool = False
    """Whether it turns or has poles at a fixed spacing, however large the input."""
    branch_points: tuple[complex, ...] = ()
    """Those of its complex form, other than 0."""
    jumps: bool = False
    piecewise: bool = False
    """Whether it is made of straight pieces, so that the gradient has no error of its own."""
    raw: bool = False
    """Whether operands come unconverted; `value` then gets the result's dtype first."""
    nan_bits: bool = False
    """Whether a NaN's sign and payload count in the result."""
    sign_of: int | None = None
    """An operand whose sign is read even from a NaN."""
    signed_roots: bool = True
    """Whether a result of zero has a sign that counts."""
    value_scale: Function | None = None
    """What the result's ULPs are those of, where the manual says that it is not the result."""
    slope_scale: Function | None = None
    """What the derivative's ULPs are those of, where its closed form cancels or magnifies."""
    by_number: Function | None = None
    """What stands for `value` where the second parameter is a Python number."""
    guards: Function | None = None
    """For each parameter, where it takes part at all. Elsewhere its gradient is exactly 0."""


REFERENCES: dict[str, Reference] = {}


def define(names: str, value: Function, gradient: Function | None = None, **traits: Any) -> None:
    for name in names.split():
        REFERENCES[name] = Reference(value, gradient, **traits)


def by_slopes(slopes: Function) -> Function:
    """The gradient that goes with partial derivatives, in torch's conjugate convention."""

    def gradient(g: Array, *parameters: Any) -> Sequence[Array | None]:
        found = slopes(*parameters)
        found = found if isinstance(found, tuple) else (found,)
        return [None if slope is None else g * np.conj(slope) for slope in found]

    return gradient


def smooth(names: str, value: Function, slopes: Function | None, **traits: Any) -> None:
    define(names, value, slopes and by_slopes(slopes), **traits)


def piecewise(names: str, value: Function, slopes: Function, **traits: Any) -> None:
    smooth(names, value, slopes, **{"exact": "fc", "piecewise": True, "monotone": True, **traits})


def step(names: str, value: Function, **traits: Any) -> None:
    """An exact function that is constant between its jumps."""
    piecewise(names, value, lambda *parameters: (), jumps=True, **traits)


def each(function: Function, *arrays: Array, dtype: Any = None) -> Array:
    """`function` of single values, for what NumPy cannot do exactly."""
    arrays = tuple(np.broadcast_arrays(*arrays))
    results = [function(*values) for values in zip(*(x.ravel() for x in arrays), strict=True)]
    return np.array(results, dtype or arrays[0].dtype).reshape(arrays[0].shape)


def turning(value: Function, phase: Function) -> Function:
    """The `value_scale` of a complex power. Past 1024 radians its phase is good to a ULP."""

    def scale(*parameters: Array) -> Any:
        y = value(*parameters)
        angle = abs(phase(*parameters))
        return np.where(angle > 1024, abs(y) * angle, 0) if y.dtype.kind == "c" else 0

    return scale


def pi(like: Array) -> Any:
    return np.arccos(like.real.dtype.type(-1))


def number(text: str, like: Array) -> Any:
    """A constant with all the digits of `like`'s type."""
    return like.real.dtype.type(text)
