"""`Tensor`: a torch tensor whose operators and methods run opforge's kernels."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor as TorchTensor

from ..spec import dtypes, registry
from . import functions, nested
from .methods import Methods, call_torch, operator_behind


def _forwarded(name: str, *, settable: bool = False) -> Any:
    def get(self: Tensor) -> Any:
        return wrapped(getattr(self._tensor, name))

    def put(self: Tensor, value: Any) -> None:
        setattr(self._tensor, name, unwrapped(value))

    return property(get, put if settable else None)


class Tensor(Methods):
    """A torch tensor, wrapped with no copy.

    Operators and methods run opforge's kernel where there is one, and torch's otherwise.
    Torch's functions and modules take it, and give one back.
    """

    __slots__ = ("__weakref__", "_is_row", "_tensor")
    __module__ = "opforge"  # pickles name it
    priority, is_wrapper = 10, True
    _tensor: TorchTensor
    _is_row: bool

    def __init__(self, tensor: TorchTensor | Tensor) -> None:
        tensor = unwrapped(tensor)
        if not isinstance(tensor, TorchTensor):
            raise TypeError(
                f"Tensor wraps a torch tensor, not {type(tensor).__name__}; "
                "make one from data with opforge.tensor"
            )
        self._tensor = tensor

    shape, dtype, device, ndim = map(_forwarded, ("shape", "dtype", "device", "ndim"))
    data = _forwarded("data", settable=True)
    requires_grad = _forwarded("requires_grad", settable=True)

    @property
    def grad(self) -> Any:
        x = self._tensor
        # Torch's helpers iterate over what is not their tensor, and skip rows with no gradient.
        if hasattr(self, "_is_row") and not (x.retains_grad or (x.is_leaf and x.grad is not None)):
            raise TypeError(
                "a row from iterating over an opforge.Tensor has no `grad`. Where torch takes a "
                "tensor or a list of them, as clip_grad_norm_ does, pass `x.torch()`"
            )
        return wrapped(x.grad)

    @grad.setter
    def grad(self, value: Any) -> None:
        self._tensor.grad = unwrapped(value)

    def torch(self) -> TorchTensor:
        """The wrapped tensor itself, with its place in the autograd graph."""
        return self._tensor

    def numpy(self, *, force: bool = True) -> np.ndarray:
        """The values as an array, which shares their memory if they are on the CPU."""
        if self.dtype is torch.bfloat16 or self.dtype in dtypes.FLOAT8:
            raise TypeError(f"NumPy has no {dtypes.name_of(self.dtype)}; cast to float32 first")
        return self._tensor.numpy(force=force)

    def backward(self, gradient: Any = None, *args: Any, **kwargs: Any) -> None:
        """Torch's `backward`. With no `gradient` it starts from ones, whatever the shape."""
        if gradient is None:
            gradient = torch.ones_like(self._tensor)
        call_torch(TorchTensor.backward, self, gradient, *args, **kwargs)

    def _cast_in_place(self, dtype: Any) -> Tensor:
        old, target = self._tensor, dtypes.as_dtype(dtype, "cast_: dtype")
        if old.dtype is target:
            return self
        new = self._tensor = _cast(old, target)
        if old.requires_grad and dtypes.is_inexact(target) and (old.is_leaf or old.retains_grad):
            # It had a `grad`, and keeps one.
            new.requires_grad_().retain_grad()
            new.grad = None if old.grad is None else _cast(old.grad, target)
        return self

    @classmethod
    def __opforge__(
        cls, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        if function is functions.cast_:
            return _cast_(*args, **kwargs)
        return call_unwrapped(function, args, kwargs)

    @classmethod
    def __torch_function__(
        cls, function: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        op = operator_behind(function, args, kwargs)
        if op is None:
            return call_unwrapped(function, args, kwargs or {})
        return wrapped(op(unwrapped(args[0]), unwrapped(args[1])))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name in ("_is_row", "_tensor"):
            raise AttributeError(f"'Tensor' object has no attribute {name!r}")
        return wrapped(getattr(self._tensor, name))

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *(n for n in dir(self._tensor) if n[0] != "_")})

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        array = self.numpy()
        shared = self._tensor.is_cpu and not (self._tensor.is_conj() or self._tensor.is_neg())
        if copy is False and not (shared and (dtype is None or array.dtype == dtype)):
            raise ValueError("this tensor cannot become that array without a copy; drop copy=False")
        return array.astype(array.dtype if dtype is None else dtype, copy=bool(copy))

    def __dlpack__(self, **options: Any) -> Any:
        # `torch.as_tensor` comes this way too, and must not lose a gradient in silence.
        if self._tensor.requires_grad:
            raise BufferError(
                "DLPack cannot carry a gradient; use .torch() to keep it, or .detach() to drop it"
            )
        return self._tensor.resolve_conj().resolve_neg().__dlpack__(**options)

    def __dlpack_device__(self) -> Any:
        return self._tensor.__dlpack_device__()

    def __reduce__(self) -> tuple[Any, ...]:
        return Tensor, (self._tensor,)

    def __deepcopy__(self, memo: dict[int, Any]) -> Tensor:
        x = self._tensor
        # A graph cannot be copied, so the copy starts one of its own, as an unpickled tensor does.
        return Tensor(copy.deepcopy(x, memo) if x.is_leaf else x.detach().clone().requires_grad_())

    def __repr__(self) -> str:
        x = self._tensor
        text = repr(x.data if type(x) is torch.nn.Parameter else x)
        if type(x) is torch.nn.Parameter and x.requires_grad:
            text = text[:-1] + ", requires_grad=True)"
        if not text.startswith("tensor("):
            return f"opforge.Tensor({text})"
        return "opforge." + text.replace("\n ", "\n " + " " * len("opforge."))

    def __format__(self, spec: str) -> str:
        return format(self._tensor.detach(), spec) if spec or not self.ndim else repr(self)

    def __len__(self) -> int:
        return len(self._tensor)

    def __iter__(self) -> Iterator[Tensor]:
        return map(_row if self._tensor.requires_grad else Tensor, self._tensor)

    def __contains__(self, value: Any) -> bool:
        return bool((self == value).any())

    def __bool__(self) -> bool:
        return bool(self._tensor)

    def __int__(self) -> int:
        return int(self._tensor.detach())

    def __float__(self) -> float:
        return float(self._tensor.detach())

    def __complex__(self) -> complex:
        return complex(self._tensor.detach())

    def __index__(self) -> int:
        return self._tensor.__index__()


torch.serialization.add_safe_globals([Tensor])
_cast = registry.BUILTINS["cast"]


def unwrapped(value: Any) -> Any:
    return value._tensor if isinstance(value, Tensor) else value


def wrapped(value: Any) -> Any:
    return Tensor(value) if isinstance(value, TorchTensor) else value


def _row(x: TorchTensor) -> Tensor:
    row = Tensor(x)
    row._is_row = True
    return row


def _cast_(x: Any, dtype: Any) -> Tensor:
    if not isinstance(x, Tensor):
        raise TypeError("cast_: dtype must be a dtype, not a tensor; pass its `.dtype`")
    return x._cast_in_place(dtype)


def call_unwrapped(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    """Call `function` on torch's tensors. A result that is an argument comes back as it came."""
    given: list[Any] = []

    def unwrap(value: Any) -> Any:
        given.append(value)
        return unwrapped(value)

    def wrap(value: Any) -> Any:
        if not isinstance(value, TorchTensor):
            return value
        for argument in given:
            if unwrapped(argument) is value:
                return argument
        return Tensor(value)

    kwargs, args = nested.mapped(unwrap, (kwargs, args))  # `out=` comes first
    return nested.mapped(wrap, function(*args, **kwargs))
