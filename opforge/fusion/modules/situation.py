"""All that a module's call may depend on, read anew at each call."""

from __future__ import annotations

import copy
import functools
import random
import threading
import types
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import nn

from ...runtime.torch_private import is_plain
from ...spec import dtypes
from . import reach, torch_private

PLAIN = frozenset({int, float, bool, str, bytes, type(None), torch.dtype, torch.device, torch.Size})
_CODE = (type, types.FunctionType, types.BuiltinFunctionType, types.ModuleType, types.MethodType)
_ALWAYS = (torch.Tensor, np.generic, *_CODE)
_ENTRY_POINTS = ("forward", "__call__", "__getattr__", "__getitem__", "__next__")
_UNSET = object()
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


def _setting(owner: Any, name: str) -> Any:
    """What a class, a Python module, a dict of globals or a closure's cell holds."""
    try:
        if isinstance(owner, types.CellType):
            return owner.cell_contents
        return (owner if isinstance(owner, dict) else vars(owner))[name]
    except (KeyError, ValueError):
        return _UNSET


def _restore(owner: Any, name: str, old: Any) -> None:
    if not isinstance(owner, dict):
        delattr(owner, name) if old is _UNSET else setattr(owner, name, old)
    elif old is _UNSET:
        del owner[name]
    else:
        owner[name] = old


class Situation:
    """`kind` is equal for calls that run the same code, given the same `shapes`."""

    def __init__(
        self, module: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any], default_device: Any
    ) -> None:
        self.tensors: list[torch.Tensor] = []
        """The arguments, and then the module's own."""
        self._places: dict[int, int] = {}
        self._containers: list[Any] = []
        self._settings: list[tuple[Any, str, Any]] = []
        self._owners: list[tuple[Any, Mapping[str, Any]]] = []
        """Those whose members count only if they are named."""
        self.names = set(_ENTRY_POINTS)
        """Each name in the code that the call can reach."""
        self._entries: list[Any] = [torch.is_grad_enabled(), torch.get_default_dtype(), *kwargs]
        for x in (*args, *kwargs.values()):
            self._read(x, is_argument=True)
        self.arguments = self.tensors[:]
        self._read_module(module)
        self._read_what_is_named()
        if not self.arguments:
            raise Refused("it was given no tensor")
        if torch_private.is_watched() or not all(map(is_plain, self.tensors)):
            raise Refused("a tensor is more than plain memory, or torch is tracing the call")
        self.device = "cpu" if self.arguments[0].is_cpu else "cuda"
        self._entries += (
            autocast_of(self.device),
            torch.is_inference_mode_enabled(),
            default_device,
        )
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
        elif not is_argument and isinstance(x, _CODE):
            self._read_code(x)
        elif isinstance(x, torch.Tensor):
            place = self._places.setdefault(id(x), len(self.tensors))
            if place == len(self.tensors):
                self.tensors.append(x)
                if x.__dict__:
                    self._owners.append((x, x.__dict__))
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
        elif isinstance(x, nn.Module):
            self._read_module(x, is_child=True)
        elif isinstance(x, np.ndarray):
            raise Refused("it holds too much to check at each call")
        else:
            self._read_object(x)

    def _is_new(self, x: Any) -> bool:
        is_new = id(x) not in self._places
        self._places[id(x)] = -1
        return is_new

    def _read_code(self, x: Any) -> None:
        if type(x) is types.FunctionType:
            self._entries.append(x)
            if self._is_new(x):
                self._read_function(x)
        elif isinstance(x, types.ModuleType):
            self._entries.append(x)
            if reach.is_installed(x.__name__):
                self.names.add(x.__name__.rpartition(".")[2])
            elif self._is_new(x):
                self._owners.append((x, vars(x)))
        elif isinstance(x, type):
            self._read_class(x)
        else:
            self._entries.append(getattr(x, "__func__", x.__name__))
            self._read((getattr(x, "__func__", None), x.__self__))

    def _read_function(self, function: types.FunctionType) -> None:
        home = function.__globals__
        file = home.get("__name__", "")
        if reach.is_library(file):
            if "__wrapped__" in vars(function):
                self._read(vars(function)["__wrapped__"])
            return
        names, outer = reach.names_in(function.__code__)
        self.names |= names
        for name in outer:
            self._settings.append((home, name, x := home.get(name, _UNSET)))
            if x is _UNSET or x is torch:
                continue
            is_near = type(x) is types.FunctionType and x.__globals__ is home
            if not reach.is_installed(file) or is_near or _is_simple((x,)):
                self._read(x)
            else:
                self._entries.append(_Same(x))
                self.names.update(["random"] if x is random else ())
        for cell in function.__closure__ or ():
            self._settings.append((cell, "cell_contents", x := _setting(cell, "cell_contents")))
            self._read(x)
        if function.__defaults__ or function.__kwdefaults__:
            self._read((function.__defaults__, function.__kwdefaults__))

    def _read_class(self, kind: type) -> None:
        self._entries.append(kind)
        for base in reach.followed_bases(kind):
            if self._is_new(base):
                self._owners.append((base, vars(base)))

    def _read_object(self, x: Any) -> None:
        self._entries.append(_Same(x))
        if isinstance(x, reach.CONSTANTS) or not self._is_new(x):
            return
        if isinstance(x, functools.partial):
            self._read((x.func, x.args, x.keywords))
        elif isinstance(x, property):
            self._read(x.fget)
        elif hasattr(type(x), "__get__") and hasattr(x, "__wrapped__"):  # a method or a cache
            self._read(x.__wrapped__)
        elif reach.hides_state(x):
            raise Refused(f"it uses a {type(x).__name__}, whose state cannot be checked")
        else:
            self._read_class(type(x))
            self._read_attributes(getattr(x, "__dict__", {}))

    def _read_attributes(self, attributes: Mapping[str, Any]) -> None:
        """Large things, such as a wrapper's state, count only if the code names them."""
        self._containers.append(attributes)
        rest = {}
        for name in attributes:
            if name not in _OF_EVERY_MODULE:
                x = attributes[name]
                self._entries.append(name)
                if type(x) in PLAIN or isinstance(x, _ALWAYS) or _is_simple(x):
                    self._read(x)
                else:
                    rest[name] = x
        if rest:
            self._owners.append((None, rest))

    def _read_module(self, module: nn.Module, *, is_child: bool = False) -> None:
        kind = type(module)
        self._read_class(kind)
        if not self._is_new(module):
            return
        self._entries.append(kind.forward)
        if is_child:
            if torch_private.module_has_hooks(module):
                raise Refused(f"its child {kind.__name__} has hooks")
            own = vars(module).get("forward")
            if type(own) in (*_CODE, functools.partial):
                self._read(own)
            else:
                self._entries.append(own and _Same(own))
        self._read_attributes(vars(module))
        for members in torch_private.module_members(module):
            self._containers.append(members)
            for name, x in members.items():
                self._entries.append(name)
                self._read(x)

    def _read_what_is_named(self) -> None:
        """Reading a method names more, so it goes on until nothing is new."""
        owners, seen, known = self._owners, set[tuple[int, str]](), None
        while known != (known := (len(self.names), len(owners))):
            for at, (owner, members) in enumerate(owners):
                for name in sorted(self.names.intersection(members)):
                    if (at, name) not in seen:
                        seen.add((at, name))
                        self._entries += (at, name)
                        if owner is not None:
                            self._settings.append((owner, name, members[name]))
                        self._read(members[name])

    def remembered(self) -> Any:
        """A function that puts every attribute back as it is now, and says whether it had to."""
        held = [(x, copy.copy(x)) for x in self._containers]

        def items(x: Any) -> list[int]:
            return [*map(id, x), *map(id, x.values() if isinstance(x, dict) else ())]

        def put_back() -> bool:
            changed = [(x, old) for x, old in held if items(x) != items(old)]
            for x, old in changed:
                x.clear()
                (x.extend if isinstance(x, list) else x.update)(old)
            moved = [at for at in self._settings if _setting(*at[:2]) is not at[2]]
            for at in moved:
                _restore(*at)
            return bool(changed or moved)

        return put_back
