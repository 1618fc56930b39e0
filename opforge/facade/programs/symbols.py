"""The values that a captured function computes with. They hand each call to the recorder."""

from __future__ import annotations

import operator
import threading
from collections.abc import Callable, Iterator
from typing import Any, Protocol

import torch

from ...spec.stand_in import ARITHMETIC, COMPARISONS, StandIn
from ..methods import Methods, operator_behind
from .replay import Replay
from .tape import Dim, Slot, Tape


class Recording(Protocol):
    """What a symbol needs of the recorder that made it."""

    tape: Tape
    fed_storages: set[Any]

    def record(
        self,
        function: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        draws: bool = False,
    ) -> Any: ...

    def symbol(self, value: Any) -> Any: ...


class _Active(threading.local):
    recorder: Recording | None = None


active = _Active()


class _Recorded(StandIn):
    """Hands every call that it meets to the recorder."""

    __slots__ = ()
    priority = 50

    @classmethod
    def __opforge__(
        cls, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        if active.recorder is None:
            raise ValueError(
                "a traced tensor was used after its capture ended; return it from the captured "
                "function, and fetch it"
            )
        return active.recorder.record(function, args, kwargs)

    @classmethod
    def __torch_function__(
        cls, function: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        return cls.__opforge__(
            operator_behind(function, args, kwargs) or function, args, kwargs or {}
        )


class Symbol(_Recorded):
    """A value that only a run of the program has."""

    __slots__ = ("recorder", "slot")
    __array_ufunc__ = None

    def __init__(self, recorder: Recording, slot: Slot) -> None:
        self.recorder, self.slot = recorder, slot

    def value(self, use: str) -> Any:
        """Its value now, which it has only if no feed went into it."""
        if self.slot.fed or self.slot.storage in self.recorder.fed_storages:
            raise TypeError(
                f"{use} needs a value while the program is captured, but this one depends on fed "
                "data or a random draw; use opforge.where to choose by it, or compute it from "
                "constants"
            )
        return Replay(self.recorder.tape, [self.slot]).run({}, None)[0]

    def __bool__(self) -> bool:
        return bool(self.value("`if`, `and`, `or` or `assert`"))

    def __int__(self) -> int:
        return int(self.value("`int()`"))

    def __float__(self) -> float:
        return float(self.value("`float()`"))

    def __index__(self) -> int:
        return operator.index(self.value("an index or `range()`"))

    def __array__(self, *args: Any, **kwargs: Any) -> Any:
        return self.value("NumPy").__array__(*args, **kwargs)

    def __repr__(self) -> str:
        return f"<traced {self.slot}>"


class Number(Symbol):
    """The size of a `None` dimension, or arithmetic on such sizes."""

    __slots__ = ()

    def __neg__(self) -> Any:
        return self.__opforge__(operator.neg, (self,), {})


def _on_numbers(python: str, *, reflected: bool = False) -> Callable[..., Any]:
    function = getattr(operator, f"__{python}__")
    on_tensors = getattr(StandIn, f"__{'r' * reflected}{python}__")

    def method(self: Number, other: Any) -> Any:
        if isinstance(other, Number | int | float):
            return self.__opforge__(function, (other, self) if reflected else (self, other), {})
        return NotImplemented if other is None else on_tensors(self, other)

    return method


for _python in (*ARITHMETIC, *COMPARISONS):
    setattr(Number, f"__{_python}__", _on_numbers(_python))
for _python in ARITHMETIC:
    setattr(Number, f"__r{_python}__", _on_numbers(_python, reflected=True))


class Traced(Symbol, Methods):
    """A tensor inside a captured function. It has the methods of `opforge.Tensor`."""

    __slots__ = ()
    device = torch.device("cpu")  # constants are made here, and follow the feeds in each run
    requires_grad = is_nested = is_sparse = False

    @property
    def dtype(self) -> torch.dtype:  # type: ignore[override]
        return self.slot.dtype

    @property
    def ndim(self) -> int:
        return len(self.slot.shape or ())

    @property
    def shape(self) -> tuple[Any, ...]:
        own: Any = self.slot.shape
        if not any(isinstance(size, Dim) for size in own):
            return torch.Size(own)
        return self.__opforge__(torch.Tensor.size, (self,), {})

    def size(self, dim: int | None = None) -> Any:
        return self.shape if dim is None else self.shape[dim]

    def dim(self) -> int:
        return self.ndim

    def __len__(self) -> int:
        if not self.ndim:
            raise TypeError("len() of a 0-d tensor")
        if isinstance(self.shape[0], Number):
            raise TypeError("`len()` and `for` need a first dimension that is not None; use .shape")
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(torch.Tensor, name):
            raise AttributeError(f"a traced tensor has no attribute {name!r}")
        found = getattr(torch.Tensor, name)
        if callable(found):
            return lambda *args, **kwargs: self.__opforge__(found, (self, *args), kwargs)
        return self.__opforge__(getattr, (self, name), {})


class Overwritten(_Recorded, torch.Tensor):  # type: ignore[misc]
    """What a real tensor turns into, until the capture ends, once traced data is written to it."""

    @classmethod
    def __torch_function__(
        cls, function: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        if function.__name__ == "__get__" and active.recorder is not None:
            return getattr(active.recorder.symbol(args[0]), function.__self__.__name__)
        return super().__torch_function__(function, types, args, kwargs)
