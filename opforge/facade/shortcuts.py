"""The facade's operators and methods, in a form that adds next to nothing to a call.

Each spells out what a helper would do, and leaves what is unusual to the general form. They look
their op up by name, since Dynamo cannot trace an operator that closes over one.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch.compiler import is_dynamo_compiling

from ..spec import registry
from ..spec.op import Op
from ..spec.stand_in import ARITHMETIC, COMPARISONS, StandIn
from . import nested
from .methods import CATALOGUE, Methods
from .tensor import Tensor, call_unwrapped, wrapped

_OPERANDS = frozenset({torch.Tensor, torch.nn.Parameter, int, float, complex, bool})
_CONSTANTS = frozenset({int, float, complex, bool, str, torch.dtype, type(None)})
_PLAIN = _OPERANDS | _CONSTANTS
_OPS = CATALOGUE | {name: registry.BUILTINS[name] for name in ("sum", "mean")}
_new = object.__new__


def call(op: Op, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    """A call whose first argument is a Tensor."""
    first = args[0]._tensor
    if kwargs or len(args) > 2:
        rest = [x._tensor if type(x) is Tensor else x for x in args[1:]]
        if not (
            _PLAIN.issuperset(map(type, rest)) and _CONSTANTS.issuperset(map(type, kwargs.values()))
        ):
            return call_unwrapped(op, args, kwargs)
        found = op.entry(first, *rest, **kwargs)
    elif len(args) == 1:
        found = op.entry(first)
    elif type(args[1]) is Tensor:
        found = op.entry(first, args[1]._tensor)
    elif type(args[1]) in _PLAIN:
        found = op.entry(first, args[1])
    else:
        return call_unwrapped(op, args, kwargs)
    if found is first:
        return args[0]
    if type(found) is tuple or (op.traits is None and getattr(op.spec, "updates", False)):
        given = {id(x._tensor if type(x) is Tensor else x): x for x in args}
        return nested.mapped(lambda y: given[id(y)] if id(y) in given else wrapped(y), found)
    result = _new(Tensor)
    result._tensor = found
    return result


def _unusual(op: Op, x: Tensor, other: Any, *, reflected: bool = False) -> Any:
    if not isinstance(other, StandIn | torch.Tensor | int | float | np.generic | np.ndarray):
        return NotImplemented
    return op(other, x) if reflected else op(x, other)


def _operator(name: str) -> Callable[..., Any]:
    def method(self: Tensor, other: Any) -> Any:
        op = _OPS[name]
        if type(other) is Tensor:
            other = other._tensor
        elif type(other) not in _OPERANDS:
            return _unusual(op, self, other)
        if is_dynamo_compiling():
            return Tensor(op(self._tensor, other))
        result = _new(Tensor)
        result._tensor = op.entry(self._tensor, other)
        return result

    return method


def _reflected(name: str) -> Callable[..., Any]:
    def method(self: Tensor, other: Any) -> Any:
        op = _OPS[name]
        if type(other) not in _OPERANDS:
            return _unusual(op, self, other, reflected=True)
        if is_dynamo_compiling():
            return Tensor(op(other, self._tensor))
        result = _new(Tensor)
        result._tensor = op.entry(other, self._tensor)
        return result

    return method


def _method(name: str) -> Callable[..., Any]:
    makes_new = not name.endswith("_")

    def method(*args: Any, **kwargs: Any) -> Any:
        if is_dynamo_compiling():
            return _OPS[name](*args, **kwargs)
        if kwargs or len(args) != 2 or type(args[1]) is not Tensor or not makes_new:
            return call(_OPS[name], args, kwargs)
        result = _new(Tensor)  # no built-in of two inputs has several outputs
        result._tensor = _OPS[name].entry(args[0]._tensor, args[1]._tensor)
        return result

    method.__name__, method.__doc__ = name, _OPS[name].__doc__
    return method


def _reduction(name: str) -> Callable[..., Any]:
    def method(*args: Any, **kwargs: Any) -> Any:
        if is_dynamo_compiling() or (kwargs and not kwargs.keys() <= {"dim", "keepdim"}):
            return getattr(Methods, name)(*args, **kwargs)
        return call(_OPS[name], args, kwargs)

    method.__name__, method.__doc__ = name, _OPS[name].__doc__
    return method


def _torchs(name: str) -> Callable[..., Any]:
    """One of torch's own methods. Torch itself hands back a call with further Tensors in it."""

    def method(self: Tensor, /, *args: Any, **kwargs: Any) -> Any:
        found = getattr(self._tensor, name)(*args, **kwargs)
        if found is self._tensor:
            return self
        if type(found) is not torch.Tensor:
            return nested.mapped(wrapped, found)
        result = _new(Tensor)
        result._tensor = found
        return result

    method.__name__ = name
    return method


_view, _item = _torchs("reshape"), _torchs("__getitem__")


def _getitem(self: Tensor, index: Any) -> Any:
    return (_item if type(index) in (int, slice) else Methods.__getitem__)(self, index)


def _reshape(self: Tensor, /, *shape: Any, **named: Any) -> Any:
    """A view where the strides allow one, and else a copy."""
    return (_view if self._tensor.is_contiguous() else Methods.reshape)(self, *shape, **named)


def add_methods() -> None:
    methods = {name: _method(name) for name in CATALOGUE}
    for python, name in (ARITHMETIC | dict(zip(COMPARISONS, COMPARISONS, strict=True))).items():
        methods[f"__{python}__"] = _operator(name)
        if python in ARITHMETIC:
            methods[f"__r{python}__"] = _reflected(name)
            methods[f"__i{python}__"] = methods[name + "_"]
    for python, name in {"neg": "neg", "abs": "abs", "invert": "bitwise_not"}.items():
        methods[f"__{python}__"] = methods[name]
    methods |= {"sum": _reduction("sum"), "mean": _reduction("mean"), "astype": methods["cast"]}
    methods |= {"reshape": _reshape, "__getitem__": _getitem}
    for name in dir(torch.Tensor):
        if name[0] != "_" and not hasattr(Tensor, name) and callable(getattr(torch.Tensor, name)):
            methods[name] = _torchs(name)
    for name, method in methods.items():
        setattr(Tensor, name, method)
