"""All that a module's call may depend on, read anew at each call."""

from __future__ import annotations

import copy
import functools
import inspect
import threading
import types
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import nn

from ...runtime.torch_private import is_plain
from ...spec import dtypes
from . import torch_private

PLAIN = frozenset({int, float, bool, str, bytes, type(None), torch.dtype, torch.device, torch.Size})
_CODE = (type, types.FunctionType, types.BuiltinFunctionType, types.ModuleType, types.MethodType)
_OF_EVERY_MODULE = {*vars(nn.Module()), "forward", "_replicate_for_data_parallel"} - {"training"}
_MOST_ITEMS = 64
_MOST_ENTRIES = 4096


class _Active(threading.local):
    recording = False


active = _Active()


class Refused(BaseException):
    """Why a call stays torch's. It is no `Exception`, so that a `forward` cannot catch it."""

    for_good = False
    """Whether that holds for every call of the module."""
    by_size = False
    """Whether other sizes might be fused."""


def autocast_of(device: str) -> torch.dtype | None:
    return torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else None


class _Same:
    """Equal for one object alone, whatever that says."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


def _is_simple(x: Any) -> bool:
    """Whether it is a few plain values or tensors."""
    if not isinstance(x, tuple | list | dict) or len(x) > _MOST_ITEMS:
        return False
    items = x.values() if isinstance(x, dict) else x
    return all(type(y) in PLAIN or isinstance(y, torch.Tensor) or _is_simple(y) for y in items)


def _names_in(code: types.CodeType) -> set[str]:
    inner = (_names_in(c) for c in code.co_consts if isinstance(c, types.CodeType))
    return {*code.co_names, *(c for c in code.co_consts if isinstance(c, str))}.union(*inner)


@functools.lru_cache(maxsize=1024)
def _mentioned(kind: Any) -> tuple[frozenset[str], list[tuple[Any, str]]]:
    """The names in a class's methods, and the globals and class attributes that are settings."""
    names: set[str] = set()
    settings: dict[tuple[Any, str], None] = {}
    bases = [base for base in kind.__mro__ if not base.__module__.startswith(("torch.", "built"))]
    for base in bases:
        for name, member in vars(base).items():
            method: Any = member.fget if isinstance(member, property) else member
            method = inspect.unwrap(method)
            if isinstance(method, types.FunctionType) and name != "__init__":
                own, home = _names_in(method.__code__), inspect.getmodule(method)
                names |= own
                settings |= {(home, n): None for n in own if n in method.__globals__ and home}
    settings |= {(kind, n): None for n in names if any(n in vars(base) for base in bases)}
    return frozenset(names), [at for at in settings if type(getattr(*at, ())) in PLAIN]


class Situation:
    """`kind` is equal for calls that run the same code, given the same `shapes`."""

    def __init__(self, module: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.tensors: list[torch.Tensor] = []
        """The arguments, and then the module's own."""
        self._places: dict[int, int] = {}
        self._containers: list[Any] = []
        self._settings: list[tuple[Any, str]] = []
        self._names: frozenset[str] = frozenset()
        self._entries: list[Any] = [torch.is_grad_enabled(), torch.get_default_dtype(), *kwargs]
        for x in (*args, *kwargs.values()):
            self._read(x, is_argument=True)
        self.arguments = self.tensors[:]
        self._read_module(module)
        if not self.arguments:
            raise Refused("it was given no tensor")
        if torch_private.is_watched() or not all(map(is_plain, self.tensors)):
            raise Refused("a tensor is more than plain memory, or torch is tracing the call")
        self.device = "cpu" if self.arguments[0].is_cpu else "cuda"
        self._entries += (autocast_of(self.device), torch.is_inference_mode_enabled())
        self.kind = tuple(self._entries)
        self.shapes = tuple([(x.shape, x.stride()) for x in self.arguments])

    def __str__(self) -> str:
        described = (f"{dtypes.name_of(x.dtype)} {x.dim()}-d" for x in self.arguments)
        return f"{', '.join(described)} on {self.arguments[0].device}"

    def family(self) -> Any:
        """Equal for contiguous arguments that differ only in how many rows they have."""
        if not all(x.is_contiguous() and x.numel() for x in self.arguments):
            return None
        return "rows", *[(*[n == 1 for n in x.shape], *x.shape[-1:]) for x in self.arguments]

    def _read(self, x: Any, *, is_argument: bool = False) -> None:
        kind, entries = type(x), self._entries
        if kind in PLAIN:
            entries += (kind, repr(x) if kind is float and (x == 0 or x != x) else x)
        elif isinstance(x, torch.Tensor):
            place = self._places.setdefault(id(x), len(self.tensors))
            if place == len(self.tensors):
                self.tensors.append(x)
            if x.layout is not torch.strided or x.is_nested:
                raise Refused("a tensor is sparse or nested")
            sizes = x.dim() if is_argument else (x.shape, x.stride())
            entries += (place, x.dtype, x.device, x.requires_grad, sizes)
        elif len(entries) > _MOST_ENTRIES:
            raise Refused("it holds too much to check at each call")
        elif isinstance(x, tuple | list | set | dict):
            entries += (kind, len(x))
            if not isinstance(x, tuple):
                self._containers.append(x)
            for item in x.items() if isinstance(x, dict) else x:
                self._read(item, is_argument=is_argument)
        elif isinstance(x, np.generic | np.ndarray) and x.size <= _MOST_ITEMS:
            entries += (x.dtype, x.shape, x.tobytes())
        elif is_argument:
            raise Refused(f"an argument is a {kind.__name__}, not a tensor or a plain value")
        elif isinstance(x, _CODE):
            entries.append(x)
        elif isinstance(x, nn.Module):
            self._read_module(x, is_child=True)
        elif isinstance(x, np.ndarray):
            raise Refused("it holds too much to check at each call")
        else:
            entries.append(_Same(x))
            if self._is_new(x):
                self._read_attributes(getattr(x, "__dict__", {}))

    def _is_new(self, x: Any) -> bool:
        is_new = id(x) not in self._places
        self._places[id(x)] = -1
        return is_new

    def _read_attributes(self, attributes: Mapping[str, Any]) -> None:
        """Large things, such as a wrapper's state, count only if the module's code names them."""
        self._containers.append(attributes)
        for name in attributes:
            if name not in _OF_EVERY_MODULE:
                x = attributes[name]
                self._entries.append(name)
                if (
                    type(x) in PLAIN
                    or name in self._names
                    or isinstance(x, (torch.Tensor, np.generic, *_CODE))
                    or _is_simple(x)
                ):
                    self._read(x)

    def _read_module(self, module: nn.Module, *, is_child: bool = False) -> None:
        self._entries.append(type(module))
        if not self._is_new(module):
            return
        if is_child:
            if torch_private.module_has_hooks(module):
                raise Refused(f"its child {type(module).__name__} has hooks")
            own = vars(module).get("forward")
            self._entries.append(own and _Same(own))
        names, settings = _mentioned(type(module))  # type: ignore[arg-type]
        self._names = self._names | names if self._names else names
        self._settings += settings
        for at in settings:
            self._read(getattr(*at, None))
        self._read_attributes(vars(module))
        for members in torch_private.module_members(module):
            self._containers.append(members)
            for name, x in members.items():
                self._entries.append(name)
                self._read(x)

    def remembered(self) -> Any:
        """A function that puts every attribute back as it is now, and says whether it had to."""
        held = [(x, copy.copy(x)) for x in self._containers]
        settings = [(at, getattr(*at, None)) for at in self._settings]

        def items(x: Any) -> list[int]:
            return [*map(id, x), *map(id, x.values() if isinstance(x, dict) else ())]

        def put_back() -> bool:
            changed = [(x, old) for x, old in held if items(x) != items(old)]
            for x, old in changed:
                x.clear()
                (x.extend if isinstance(x, list) else x.update)(old)
            moved = [(at, old) for at, old in settings if getattr(*at, None) is not old]
            for (owner, name), old in moved:
                setattr(owner, name, old)
            return bool(changed or moved)

        return put_back
