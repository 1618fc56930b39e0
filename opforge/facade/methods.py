"""The methods that the facade shares with the traced tensors of a program."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

import torch

from .. import ops as _ops  # noqa: F401  # the methods come from the whole catalogue
from ..ops.casts import CAST_METHODS
from ..runtime import strided
from ..spec import dtypes, registry
from ..spec.errors import DtypeError
from ..spec.stand_in import ARITHMETIC, COMPARISONS, StandIn, handler_of
from . import functions, nested

_TORCH_OPERATORS = {
    getattr(torch.Tensor, method): name
    for python, name in (ARITHMETIC | dict(zip(COMPARISONS, COMPARISONS, strict=True))).items()
    for method in (f"__{python}__", name)
}


def call_torch(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call a function that only knows torch's tensors."""
    handler: Any = handler_of(nested.leaves((args, kwargs)))
    if handler is None:
        return function(*args, **kwargs)
    return handler.__torch_function__(function, (handler,), args, kwargs)


def operator_behind(function: Any, args: tuple[Any, ...], kwargs: Any) -> Any:
    """The op for `a + b` and its like, which reach torch first when `a` is torch's tensor."""
    if kwargs or len(args) != 2 or not isinstance(args[1], StandIn):
        return None
    return registry.BUILTINS.get(_TORCH_OPERATORS.get(function, ""))


def _reduction(name: str) -> Callable[..., Any]:
    def method(self: Any, dim: Any = None, keepdim: Any = False, **options: Any) -> Any:
        op = registry.BUILTINS[name]
        if not options:
            return op(self, dim=dim, keepdim=keepdim)
        # NumPy's spellings, which torch's methods take too.
        dim, keepdim = options.pop("axis", dim), options.pop("keepdims", keepdim)
        dtype = options.pop("dtype", None)
        if dtype is None:
            return op(self, dim=dim, keepdim=keepdim, **options)
        return op(self.to(dtype), dim=dim, keepdim=keepdim, **options).to(dtype)

    method.__name__, method.__doc__ = name, registry.BUILTINS[name].__doc__
    return method


def _reshaped(x: torch.Tensor, *shape: Any, **named: Any) -> torch.Tensor:
    if not x.is_contiguous() and not named and x.dtype in dtypes.STORABLE:
        try:
            return x.view(*shape)
        except RuntimeError:  # the strides allow no view
            x = strided.contiguous(x)
    return x.reshape(*shape, **named)


_reshaped.__name__ = "reshape"


def _destination(args: tuple[Any, ...], dtype: Any, device: Any) -> tuple[Any, Any]:
    """The dtype and the device that the arguments of `to` name."""
    for given in args:
        if isinstance(given, torch.Tensor | Methods):
            dtype, device = given.dtype, given.device
        elif isinstance(given, torch.device) or type(given) is int:
            device = given
        elif isinstance(given, str):
            try:
                dtype = dtypes.as_dtype(given)
            except DtypeError:
                try:
                    device = torch.device(given)
                except RuntimeError:
                    raise ValueError(f"to: {given!r} names neither a dtype nor a device") from None
        elif isinstance(given, bool):
            raise TypeError("to: give `non_blocking` and `copy` by name")
        elif given is not None:
            dtype = given
    return (None if dtype is None else dtypes.as_dtype(dtype, "to: dtype")), device


class Methods(StandIn):
    """Each catalogue op as a method. A subclass gives `dtype`, `device` and torch's methods."""

    __slots__ = ()
    dtype: Any
    device: Any

    sum = _reduction("sum")
    mean = _reduction("mean")
    cast_ = functions.cast_
    as_strided = strided.as_strided
    as_strided_copy = strided.as_strided_copy
    as_strided_scatter = strided.as_strided_scatter
    contiguous = strided.contiguous

    @property
    def real(self) -> Any:
        """The real part, as a new tensor."""
        return registry.BUILTINS["real"](self)

    @property
    def imag(self) -> Any:
        """The imaginary part, as a new tensor."""
        return registry.BUILTINS["imag"](self)

    def astype(self, dtype: Any) -> Any:
        """The same as `cast`."""
        return registry.BUILTINS["cast"](self, dtype)

    def to(
        self, *args: Any, dtype: Any = None, device: Any = None, copy: Any = False, **options: Any
    ) -> Any:
        """This tensor with another dtype or device, or itself if it has them already."""
        dtype, device = _destination(args, dtype, device)
        moved = self
        if options or (device is not None and torch.device(device) != self.device):
            moved = call_torch(torch.Tensor.to, self, device=device, **options)
        if dtype not in (None, self.dtype) or (copy and moved is self):
            return moved.astype(dtype or self.dtype)
        return moved

    def type_as(self, other: Any) -> Any:
        return self.to(other)

    def type(self, dtype: Any = None, **options: Any) -> Any:
        if isinstance(dtype, torch.dtype):
            return self.to(dtype, **options)
        return call_torch(torch.Tensor.type, self, dtype, **options)

    def where(self, condition: Any, other: Any) -> Any:
        return registry.BUILTINS["where"](condition, self, other)

    def flip(self, *dims: Any, **named: Any) -> Any:
        one_by_one = dims and not isinstance(dims[0], tuple | list)
        return registry.BUILTINS["flip"](self, *((dims,) if one_by_one else dims), **named)

    def copy_(self, src: Any, non_blocking: Any = False) -> Any:
        if getattr(src, "device", self.device) != self.device:
            src = src.to(self.device, non_blocking=non_blocking)
        return registry.BUILTINS["copy_"](self, src)

    def reshape(self, *shape: Any, **named: Any) -> Any:
        """A view where the strides allow one, and else a copy."""
        return call_torch(_reshaped, self, *shape, **named)

    def __getitem__(self, index: Any) -> Any:
        return call_torch(operator.getitem, self, index)

    def __setitem__(self, index: Any, value: Any) -> None:
        call_torch(operator.setitem, self, index, value)

    def __matmul__(self, other: Any) -> Any:
        return call_torch(torch.matmul, self, other)

    def __rmatmul__(self, other: Any) -> Any:
        return call_torch(torch.matmul, other, self)


def _method(op: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        return op(self, *args, **kwargs)

    method.__name__, method.__doc__ = op.__name__, op.__doc__
    return method


def _cast_to(dtype: torch.dtype) -> Callable[..., Any]:
    return lambda self, **options: self.to(dtype, **options)


CATALOGUE = {name: op for name, op in registry.exported().items() if name not in vars(Methods)}
"""The ops whose method is just the op."""

for _name, _op in CATALOGUE.items():
    setattr(Methods, _name, _method(_op))
for _name, _dtype in CAST_METHODS.items():
    setattr(Methods, _name, _cast_to(_dtype))
for _python, _name in ARITHMETIC.items():
    setattr(Methods, f"__i{_python}__", _method(CATALOGUE[_name + "_"]))
