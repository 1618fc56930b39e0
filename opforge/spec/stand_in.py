"""The base of everything that stands in for a tensor, with Python's operators as ops."""

from __future__ import annotations

import functools
import itertools
import weakref
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, TypeVar, cast

import torch
from torch.compiler import is_dynamo_compiling

from . import registry
from .hooks import Hooks
from .type_checks import apparent_class

F = TypeVar("F", bound=Callable[..., Any])

ARITHMETIC = {"add": "add", "sub": "sub", "mul": "mul", "truediv": "div", "pow": "pow"}
ARITHMETIC |= {"floordiv": "floor_divide", "mod": "remainder"}
ARITHMETIC |= {"and": "bitwise_and", "or": "bitwise_or", "xor": "bitwise_xor"}
ARITHMETIC |= {"lshift": "bitwise_left_shift", "rshift": "bitwise_right_shift"}
"""Python's name of each operator that has a reflected and an in-place form, and its op."""
COMPARISONS = ("lt", "le", "gt", "ge", "eq", "ne")


def _forward(name: str) -> Callable[..., Any]:
    return lambda *operands: registry.BUILTINS[name](*operands)


def _reflected(name: str) -> Callable[..., Any]:
    return lambda self, other: registry.BUILTINS[name](other, self)


class StandIn:
    """An op that is given one hands the whole call to its class's `__opforge__`."""

    __slots__ = ()
    __array_priority__ = 1000  # NumPy scalars on the left defer to the reflected operator
    priority: ClassVar[int] = 0
    """When a call mixes classes, the highest takes it."""
    is_wrapper: ClassVar[bool] = False
    """Whether it only holds a torch tensor, so that `__opforge__` can run any function on that."""

    @classmethod
    def __opforge__(
        cls, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        raise NotImplementedError

    __hash__ = object.__hash__
    __add__, __radd__ = _forward("add"), _reflected("add")
    __sub__, __rsub__ = _forward("sub"), _reflected("sub")
    __mul__, __rmul__ = _forward("mul"), _reflected("mul")
    __truediv__, __rtruediv__ = _forward("div"), _reflected("div")
    __floordiv__, __rfloordiv__ = _forward("floor_divide"), _reflected("floor_divide")
    __mod__, __rmod__ = _forward("remainder"), _reflected("remainder")
    __pow__, __rpow__ = _forward("pow"), _reflected("pow")
    __and__, __rand__ = _forward("bitwise_and"), _reflected("bitwise_and")
    __or__, __ror__ = _forward("bitwise_or"), _reflected("bitwise_or")
    __xor__, __rxor__ = _forward("bitwise_xor"), _reflected("bitwise_xor")
    __lshift__, __rlshift__ = _forward("bitwise_left_shift"), _reflected("bitwise_left_shift")
    __rshift__, __rrshift__ = _forward("bitwise_right_shift"), _reflected("bitwise_right_shift")
    __lt__, __le__, __gt__, __ge__ = _forward("lt"), _forward("le"), _forward("gt"), _forward("ge")
    __eq__, __ne__ = _forward("eq"), _forward("ne")
    __neg__, __pos__ = _forward("neg"), _forward("positive")
    __abs__, __invert__ = _forward("abs"), _forward("bitwise_not")


class InFormula(StandIn):
    """What a formula is given for a tensor or a number."""

    __slots__ = ("__weakref__", "_views")
    _views: list[Any] | None
    """Weak references to all that share its memory in torch. It may be missing."""
    dtype: torch.dtype
    __class__ = apparent_class()

    @property
    def is_tensor(self) -> bool:
        return False

    @property
    def stands_for(self) -> type:
        """What `isinstance` goes by in a user's code."""
        if self.is_tensor:
            return torch.Tensor
        if self.dtype.is_complex or self.dtype.is_floating_point:
            return complex if self.dtype.is_complex else float
        return bool if self.dtype is torch.bool else int

    def can_become(self, other: Any) -> bool:
        """Whether `other` has this shape, as far as the trace knows."""
        raise NotImplementedError

    def become(self, other: Any) -> None:
        """Take the elements of `other`, which has this dtype."""
        raise NotImplementedError


def handler_of(arguments: Iterable[Any]) -> type[StandIn] | None:
    """The class that takes a call with these arguments, looking into lists and tuples too."""
    best: type[StandIn] | None = None
    for argument in arguments:
        if type(argument) is torch.Tensor:
            continue
        for item in argument if type(argument) in (list, tuple) else (argument,):
            if isinstance(item, StandIn) and (best is None or item.priority > best.priority):
                best = type(item)
    return best


class Compiled:
    """Ops and `dispatching` functions under Dynamo, whose graphs can only name them by a string."""

    callables: ClassVar[weakref.WeakValueDictionary[str, Any]] = weakref.WeakValueDictionary()
    _serial = itertools.count()

    @staticmethod
    def key_for(function: Any) -> str:
        key = f"{function.__name__}#{next(Compiled._serial)}"
        Compiled.callables[key] = function
        return key


def dispatching(function: F) -> F:
    """Give a plain function on tensors the dispatch that ops have."""

    def dispatch(*args: Any, **kwargs: Any) -> Any:
        handler = handler_of((*args, *kwargs.values()) if kwargs else args)
        if handler is None:
            return Hooks.execute_function(function, args, kwargs)
        return handler.__opforge__(wrapper, args, kwargs)

    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        if is_dynamo_compiling():
            return Hooks.execute_compiled(wrapper, args, kwargs)
        return wrapper.entry(*args, **kwargs)  # type: ignore[attr-defined]

    # These mean what they do on an `Op`.
    vars(wrapper).update(key=Compiled.key_for(wrapper), dispatch=dispatch, entry=dispatch, calls=0)
    return cast(F, wrapper)
