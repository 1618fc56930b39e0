"""Functions that make a `Tensor`. A dtype is torch's, NumPy's or a name."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from ..ops.casts import cast
from ..spec import dtypes
from ..spec.signature import NUMBERS, plain
from ..spec.stand_in import StandIn
from ..spec.value import Value
from . import nested
from .methods import Methods, call_torch
from .tensor import Tensor, unwrapped, wrapped

Shape = int | Sequence[Any]


def _dtype(function: str, dtype: Any) -> torch.dtype | None:
    return None if dtype is None else dtypes.as_dtype(dtype, f"{function}: dtype")


def from_numpy(array: np.ndarray | np.generic) -> torch.Tensor:
    """The array as a tensor: shared if torch can address it, and else a copy."""
    array = np.asarray(array)
    odd_steps = any(step < 0 or step % max(array.itemsize, 1) for step in array.strides)
    if odd_steps or not (array.dtype.isnative and array.flags.writeable and array.flags.aligned):
        array = array.astype(array.dtype.newbyteorder("="), order="C")
    return torch.from_numpy(array)


def tensor(data: Any, dtype: Any = None, device: Any = None, requires_grad: bool = False) -> Tensor:
    """A new tensor with a copy of `data`: numbers, nested lists, an array or a tensor."""
    dtype, data = _dtype("tensor", dtype), nested.mapped(unwrapped, data)
    if isinstance(data, np.ndarray | np.generic):
        data = from_numpy(data)
    if isinstance(data, torch.Tensor):
        made = cast(data.detach().to(device=device), dtype or data.dtype)
    elif isinstance(data, Methods) and not requires_grad:  # traced, as a random draw is
        return cast(data.detach(), dtype or data.dtype)  # type: ignore[attr-defined]
    elif any(isinstance(item, StandIn) for item in nested.leaves(data)):
        raise TypeError("tensor: data is traced and has no values yet; use cast or torch.stack")
    else:
        try:
            made = torch.tensor(data, dtype=dtype, device=device)
        except RuntimeError as error:
            kind = TypeError if "infer dtype" in str(error) else ValueError
            raise kind(f"tensor: {error}") from None
    return Tensor(made.requires_grad_(requires_grad))


def _fill_value(function: str, value: Any) -> Any:
    value = plain(unwrapped(value))
    if isinstance(value, torch.Tensor) and value.numel() == 1:
        return value.item()
    if not isinstance(value, NUMBERS):
        raise TypeError(f"{function}: value must be a number, not {type(value).__name__}")
    return value


def _filled(function: str, shape: Any, value: Any, dtype: Any, device: Any, grad: bool) -> Tensor:
    sizes = [plain(n) for n in (shape if isinstance(shape, tuple | list) else (shape,))]
    sizes = [n.__index__() if isinstance(n, torch.Tensor | Tensor) else n for n in sizes]
    if not all(type(n) is int or isinstance(n, StandIn | torch.SymInt) for n in sizes):
        raise TypeError(f"{function}: shape must be an int or a tuple of ints, not {shape!r:.80}")
    if any(type(n) is int and n < 0 for n in sizes):
        raise ValueError(f"{function}: shape {tuple(sizes)} has a negative size")
    options = {"dtype": _dtype(function, dtype), "device": device, "requires_grad": grad}
    return wrapped(call_torch(torch.full, sizes, _fill_value(function, value), **options))


def _filled_like(function: str, x: Any, value: Any, dtype: Any, device: Any, grad: bool) -> Tensor:
    if isinstance(x, Value):  # inside a formula
        return call_torch(torch.full_like, x, value, dtype=_dtype(function, dtype))
    if not isinstance(x, torch.Tensor | Methods):
        raise TypeError(f"{function}: x must be a tensor, not {type(x).__name__}")
    options = {"dtype": _dtype(function, dtype), "device": device, "requires_grad": grad}
    return wrapped(call_torch(torch.full_like, x, _fill_value(function, value), **options))


def _taking_sizes(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """Let the shape also come as several arguments, as in `zeros(2, 3)`."""

    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        sizes = int | np.integer | torch.SymInt | torch.Tensor | StandIn
        count = next((i for i, x in enumerate(args) if not isinstance(x, sizes)), len(args))
        return function(*((args[:count], *args[count:]) if count > 1 else args), **kwargs)

    return wrapper


@_taking_sizes
def zeros(
    shape: Shape, dtype: Any = None, device: Any = None, requires_grad: bool = False
) -> Tensor:
    """A tensor of zeros, in torch's default dtype unless one is given."""
    return _filled("zeros", shape, 0.0, dtype, device, requires_grad)


@_taking_sizes
def ones(
    shape: Shape, dtype: Any = None, device: Any = None, requires_grad: bool = False
) -> Tensor:
    """A tensor of ones, in torch's default dtype unless one is given."""
    return _filled("ones", shape, 1.0, dtype, device, requires_grad)


def full(
    shape: Shape, value: complex, dtype: Any = None, device: Any = None, requires_grad: bool = False
) -> Tensor:
    """A tensor filled with `value`, whose type gives the dtype unless one is given."""
    return _filled("full", shape, value, dtype, device, requires_grad)


def zeros_like(
    x: Any, dtype: Any = None, device: Any = None, requires_grad: bool = False
) -> Tensor:
    """Zeros with the shape of x, and by default its dtype and device."""
    return _filled_like("zeros_like", x, 0, dtype, device, requires_grad)


def ones_like(x: Any, dtype: Any = None, device: Any = None, requires_grad: bool = False) -> Tensor:
    """Ones with the shape of x, and by default its dtype and device."""
    return _filled_like("ones_like", x, 1, dtype, device, requires_grad)


def full_like(
    x: Any, value: complex, dtype: Any = None, device: Any = None, requires_grad: bool = False
) -> Tensor:
    """`value` in the shape of x, and by default in its dtype and on its device."""
    return _filled_like("full_like", x, value, dtype, device, requires_grad)
