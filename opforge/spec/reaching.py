"""The places outside a user's function that it may read a constant from, found in its bytecode.

A chain such as `config.scale` or `TABLE["k"]` is followed exactly, and so are calls of the user's
other functions. An object that is passed on whole counts with each attribute that the code names.
Of an installed package other than the function's own, only what methods ask `self` for is followed.
"""

from __future__ import annotations

import contextlib
import dis
import enum
import functools
import importlib.util
import inspect
import numbers
import operator
import os
import sys
import types
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from .errors import LIBRARIES

Hop = tuple[Callable[[Any, Any], Any], Any]
"""A way from one object to another, and the name or key that it takes."""

_PLAIN = (numbers.Number, np.generic, str, bytes, enum.Enum, torch.dtype, torch.device, type(None))
_LAYERS = os.path.dirname(torch.nn.modules.__file__) + os.sep
_OTHERS = (*LIBRARIES, os.path.dirname(np.__file__) + os.sep)
_STANDARD = os.path.dirname(os.__file__) + os.sep
_WRITES = frozenset(["append", "extend", "insert", "add", "update", "clear"])
_WHEN_CALLED = ("__call__", "forward", "backward", "setup_context")
_ALWAYS = ("__getitem__", "__getattr__", "__iter__", "__len__", "__wrapped__")
_MOST_ELEMENTS, _MOST_OBJECTS = 4096, 1000
_NOTHING = object()


class Spot(NamedTuple):
    text: str
    """As the user writes it."""
    root: Any
    hops: tuple[Hop, ...] = ()

    def then(self, way: Callable[[Any, Any], Any], key: Any) -> Spot:
        text = f"{self.text}.{key}" if way is getattr else f"{self.text}[{key!r}]"
        return Spot(text, self.root, (*self.hops, (way, key)))

    def through(self, function: Callable[[Any], Any]) -> Spot:
        return self._replace(hops=(*self.hops, (_applied, function)))

    def value(self) -> Any:
        x = self.root
        for way, key in self.hops:
            x = way(x, key)
        return x


def _applied(x: Any, function: Callable[[Any], Any]) -> Any:
    return function(x)


def _get(mapping: Any, key: Any) -> Any:
    return os.getenv(key) if mapping is os else mapping.get(key)


def _elements(x: Any) -> Any:
    return x.tolist()


def _is_plain(x: Any) -> bool:
    """Whether it is a constant that nobody can write to."""
    return isinstance(x, _PLAIN) or (isinstance(x, tuple | frozenset) and all(map(_is_plain, x)))


def _package(home: Mapping[str, Any]) -> str:
    return str(home.get("__name__")).partition(".")[0]


def is_library(home: Mapping[str, Any]) -> bool:
    """Given a module's globals. Torch's layers do not count, as the user sets their attributes."""
    path = home.get("__file__") or _STANDARD
    if path.startswith(_OTHERS):
        return not path.startswith(_LAYERS) or path == inspect.getfile(torch.nn.Module)
    return _package(home) in sys.stdlib_module_names and path.startswith(_STANDARD)


def _is_opaque(x: Any) -> bool:
    if isinstance(x, types.ModuleType):
        return is_library(vars(x))
    return str(type(x).__module__).startswith("opforge.")  # an op's own call is seen as it runs


class Chain(NamedTuple):
    scope: str
    """One of "global", "local" and "module"."""
    name: str
    hops: tuple[Hop, ...]


def _hops(steps: Sequence[dis.Instruction], at: int) -> Iterator[Hop]:
    """Those that the instructions from `at` on take."""

    def is_next(k: int, *names: str) -> bool:
        return any(x.opname in names and not x.is_jump_target for x in steps[at + k : at + k + 1])

    constants = ("LOAD_CONST", "LOAD_SMALL_INT")
    while True:
        if is_next(0, "LOAD_ATTR", "LOAD_METHOD"):
            if steps[at].argval in ("get", "getenv") and is_next(1, *constants):
                yield _get, steps[at + 1].argval
                return
            yield getattr, steps[at].argval
            at += 1
        elif is_next(0, *constants) and (
            is_next(1, "BINARY_SUBSCR")
            or (is_next(1, "BINARY_OP") and steps[at + 1].argrepr == "[]")
        ):
            yield operator.getitem, steps[at].argval
            at += 2
        else:
            return


def instructions(code: types.CodeType) -> list[dis.Instruction]:
    return [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]


def chains_in(steps: Sequence[dis.Instruction]) -> tuple[list[Chain], set[str]]:
    """What they load, and the names that they may ask any object for."""
    chains, names, module, chained = [], set(), "", 0
    for at, step in enumerate(steps):
        op, name = step.opname, step.argval
        if op in ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF") or "LOAD_FAST" in op:
            *bare, name = name if isinstance(name, tuple) else (name,)
            hops = tuple(_hops(steps, at + 1))
            scope = "global" if op in ("LOAD_GLOBAL", "LOAD_NAME") else "local"
            chains += [*(Chain(scope, x, ()) for x in bare), Chain(scope, name, hops)]
            chained = at + sum(1 if way is getattr else 2 for way, _ in hops)
        elif op == "IMPORT_NAME":
            module = "." * steps[at - 2].argval + name
            if steps[at + 1].opname != "IMPORT_FROM":
                chains.append(Chain("module", module, ()))
        elif op == "IMPORT_FROM":
            chains.append(Chain("module", module, ((getattr, name),)))
        elif at > chained and op in ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "LOAD_CONST"):
            names |= {name} if isinstance(name, str) else set()
    return chains, names


@functools.lru_cache(maxsize=4096)
def _chains(code: types.CodeType) -> tuple[tuple[Chain, ...], frozenset[str]]:
    chains, names = chains_in(instructions(code))
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            own, further = _chains(inner)
            chains += own
            names |= further
    return tuple(chains), frozenset(names)


class _Search:
    def __init__(self, package: str) -> None:
        self.package = package
        self.found: list[Spot] = []
        self._names: set[str] = {*_ALWAYS}
        self._seen: dict[Any, Any] = {}
        self._passed_on: list[tuple[Spot, Any, set[str]]] = []
        """Objects, and the names that each has been asked for."""

    def finish(self) -> list[Spot]:
        while left := [item for item in self._passed_on if not self._names <= item[2]]:
            for place, x, asked in left:
                new = sorted(self._names - asked)
                asked.update(new)
                for name in new:
                    self._attribute(place, x, name)
        return self.found

    def _is_new(self, *objects: Any) -> bool:
        key = tuple(map(id, objects))
        if key in self._seen or len(self._seen) >= _MOST_OBJECTS:
            return False
        self._seen[key] = objects
        return True

    def _is_installed(self, home: Mapping[str, Any]) -> bool:
        return _package(home) != self.package and "-packages" in (home.get("__file__") or "")

    def reach(self, place: Spot, x: Any) -> None:
        """x, which lies at `place`, may be used in any way."""
        if _is_plain(x):
            self._names |= {x} if isinstance(x, str) else set()
            self.found += [place] if place.hops else []
        elif isinstance(x, torch.Tensor | np.ndarray):
            self._passed_on.append((place, x, set()))
            self.found += [place.through(_elements)] if _count(x) == 1 else []
        elif isinstance(x, types.MethodType | types.BuiltinMethodType):
            self._bound(place, x)
        elif not self._is_new(x):
            return
        elif isinstance(x, list | tuple | dict | set):
            self._items(place, x)
        elif isinstance(x, functools.partial):
            for name in ("func", "args", "keywords"):
                self.reach(place.then(getattr, name), getattr(x, name))
        elif not (_is_opaque(x) or (inspect.ismodule(x) and self._is_installed(vars(x)))):
            self._passed_on.append((place, x, set()))
            if isinstance(x, types.FunctionType):
                self._function(x)
            for name in (*_WHEN_CALLED, *["__init__"] * isinstance(x, type)):
                self._attribute(place, x, name)

    def _bound(self, place: Spot, method: Any) -> None:
        text = place.text.rpartition(".")[0] or "self"
        owner = place.then(getattr, "__self__")._replace(text=text)
        function = getattr(method, "__func__", None)
        if isinstance(function, types.FunctionType) and not is_library(function.__globals__):
            self._method(function, owner)
        elif (name := getattr(method, "__name__", "")) not in _WRITES:
            self._names.add(name)
            self.reach(owner, method.__self__)

    def _items(self, place: Spot, x: Any) -> None:
        items = x.items() if isinstance(x, dict) else enumerate(x)
        if all(_is_plain(item) for _, item in items):
            self.found.append(place)
        elif not isinstance(x, set):
            self.found.append(place.through(len))
            for key in list(x) if isinstance(x, dict) else range(len(x)):
                self.reach(place.then(operator.getitem, key), x[key])

    def _attribute(self, place: Spot, x: Any, name: str) -> None:
        """It runs no code of the object's."""
        if isinstance(x, torch.Tensor | np.ndarray):
            is_listed = name == "tolist" or (name == "__iter__" and isinstance(x, np.ndarray))
            if is_listed and _count(x) <= _MOST_ELEMENTS:
                self.found.append(place.through(_elements))
            return
        is_data = name in getattr(x, "__dict__", ()) and not isinstance(x, type)
        if isinstance(x, torch.nn.Module):
            is_data |= any(
                name in vars(x)[kind] for kind in ("_modules", "_parameters", "_buffers")
            )
        for owner in (x if isinstance(x, type) else type(x)).__mro__:
            own = vars(owner).get(name, _NOTHING)
            own = own.fget if isinstance(own, property) else own
            if isinstance(own, staticmethod):
                self.reach(Spot(name, own.__func__), own.__func__)
            elif isinstance(own, types.FunctionType | classmethod):
                self._method(getattr(own, "__func__", own), place)
            elif own is not _NOTHING:
                is_data |= isinstance(own, types.MemberDescriptorType) or not hasattr(
                    own, "__get__"
                )
        if is_data:
            self._follow(place, x, ((getattr, name),))

    def _method(self, function: Any, owner: Spot) -> None:
        if isinstance(function, types.FunctionType) and self._is_new(function, owner.value()):
            self._function(function, owner)
            if hasattr(function, "__wrapped__"):
                self._method(function.__wrapped__, owner)

    def _function(self, function: types.FunctionType, owner: Spot | None = None) -> None:
        code, home = function.__code__, function.__globals__
        if is_library(home):
            return
        chains, names = _chains(code)
        if self._is_installed(home):
            chains = tuple(x for x in chains if x.scope == "local" or x.name == "super")
            names = frozenset(_WHEN_CALLED) & names
        self._names |= {name for name in names if not name.startswith("__")}
        cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
        local = {name: Spot(name, cell, ((getattr, "cell_contents"),)) for name, cell in cells}
        own = code.co_varnames[0] if owner is not None and code.co_argcount else None
        for x in (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()):
            self.reach(Spot("a default argument", x), x)
        for scope, name, hops in chains:
            place = local.get(name) if scope == "local" else None
            if scope == "global" and name in home:
                place = Spot(name, home, ((operator.getitem, name),))
            elif scope == "module":
                place = _module(name, home)
            if owner is not None and (name == "super" or (name == own and not hops)):
                if self._is_new(owner.value(), self):
                    self._passed_on.append((owner, owner.value(), set()))
            elif owner is not None and (scope, name) == ("local", own):
                self._follow(owner, owner.value(), hops)
            elif place is not None:
                with contextlib.suppress(ValueError):  # a cell that is still empty
                    self._follow(place, place.value(), hops)
            elif not self._is_installed(home):
                self._names |= {x for _, x in hops if isinstance(x, str) and x[:2] != "__"}

    def _follow(self, place: Spot, x: Any, hops: Iterable[Hop]) -> None:
        for way, key in hops:
            if x is not os and _is_opaque(x):
                return
            if way is _get and x is not os and not isinstance(x, Mapping):
                self._names |= {"get", str(key)}
                break
            if _is_plain(x) and not hasattr(x, "_fields"):
                break
            try:
                place, x = place.then(way, key), way(x, key)
            except Exception:  # the code fails there too, or does not get there
                return
        self.found += [place] if callable(x) and place.hops else []
        self.reach(place, x)


def _count(x: Any) -> int:
    return x.size if isinstance(x, np.ndarray) else x.numel()


def _module(name: str, home: Mapping[str, Any]) -> Spot | None:
    with contextlib.suppress(ImportError, KeyError):
        name = importlib.util.resolve_name(name, home.get("__package__"))
        return Spot(name, sys.modules[name])
    return None


def places_read(function: Any, given: Mapping[str, Any]) -> list[Spot]:
    """Where `function` may find constants and functions, when its arguments include `given`."""
    search = _Search(str(getattr(function, "__module__", "")).partition(".")[0])
    for name, x in {getattr(function, "__name__", "self"): function, **given}.items():
        search.reach(Spot(name, x), x)
    return search.finish()
