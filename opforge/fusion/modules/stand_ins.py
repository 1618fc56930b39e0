"""Stand-ins for the objects that a `forward` reaches, which note each read through them.

Constants, tensors and pure functions are handed over as they are, a list as a copy, and any other
object as a stand-in. Its attributes are looked up step by step, as Python would do it.
"""

from __future__ import annotations

import abc
import functools
import operator
import types
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import nn

from ...runtime.torch_private import is_plain
from . import reach, torch_private
from .calls import Refused
from .reads import MISSING, Reads

_MOST_ITEMS = 256
_CODE = (type, types.FunctionType, types.ModuleType, property, staticmethod, classmethod)
_SLOTS = (types.GetSetDescriptorType, types.MemberDescriptorType)
NATIVE = (types.WrapperDescriptorType, types.MethodDescriptorType)
CACHE = type(functools.cache(abs))
_IMMUTABLE_TYPE = 1 << 8
_BINARY = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul", "and", "or", "xor"]
OPERATORS = [f"__{side}{name}__" for name in _BINARY for side in ("", "r", "i")]
OPERATORS += [f"__{name}__" for name in ["eq", "ne", "lt", "le", "gt", "ge"]]
_SPECIAL = (
    "call bool len iter next reversed contains getitem setitem delitem enter exit hash index int "
    "float neg abs repr str format delattr"
)


class Proxy:
    __slots__ = ("_follower", "_name")

    def __init__(self, follower: Objects, name: str) -> None:
        object.__setattr__(self, "_follower", follower)
        object.__setattr__(self, "_name", name)

    def __getattribute__(self, name: str) -> Any:
        return _follower_of(self).attribute(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        _follower_of(self).write(self, name, value)


def _follower_of(x: Proxy) -> Objects:
    return object.__getattribute__(x, "_follower")


def is_stand_in(x: Any) -> bool:
    return type(x) is Proxy


def variable_of(x: Proxy) -> str:
    return object.__getattribute__(x, "_name")


def _special(name: str) -> Callable[..., Any]:
    return lambda x, /, *args, **kwargs: _follower_of(x).special(x, name, args, kwargs)


for _name in (*OPERATORS, *(f"__{name}__" for name in _SPECIAL.split())):
    setattr(Proxy, _name, _special(_name))


def real(x: Any) -> Any:
    """x, with each stand-in in it replaced by its object."""
    kind = type(x)
    if kind is Proxy:
        return _follower_of(x).reads[variable_of(x)]
    if kind is tuple or kind is list or kind is dict:
        items = [*x.values()] if kind is dict else x
        found = [*map(real, items)]
        if not all(map(operator.is_, found, items)):
            return dict(zip(x, found, strict=True)) if kind is dict else kind(found)
    return x


def contents(x: Any) -> list[Any]:
    if type(x) is types.CellType:
        return [] if x == types.CellType() else [x.cell_contents]
    return [*x, *x.values()] if isinstance(x, dict) else [*x]


class Objects(abc.ABC):
    """What one run has been handed, and what it has read and written through that."""

    rehearses = False
    """Whether only the result matters. Writes are then kept aside, where they are read again."""

    def __init__(self, reads: Reads) -> None:
        self.reads = reads
        self.is_live = False
        """Whether the stand-ins that are left just pass everything on to their objects."""
        self.names: set[str] = set()
        """Each name that the code may have asked a tensor for."""
        self.tensors: list[str] = []
        self.copies: list[tuple[Any, str]] = []
        self._known: dict[int, tuple[str, Any]] = {}
        """By an object's id, its variable and what was handed over for it."""
        self._distinct: list[str] = []
        self._watched: list[tuple[Any, list[Any], str]] = []
        self._written: dict[str, dict[str, Any]] = {}
        """The attributes of objects that the call made itself."""

    def tensor(self, x: torch.Tensor, variable: str) -> torch.Tensor:
        return x

    @abc.abstractmethod
    def special(self, x: Proxy, name: str, args: Any, kwargs: Any) -> Any:
        """A call of a stand-in, or of one of its operators."""

    def watch(self, x: Any, what: str) -> Any:
        """x is the call's own copy of something, so a change to it would be lost."""
        self._watched.append((x, contents(x), what))
        return x

    def refuse_writes(self) -> None:
        for x, old, what in self._watched:
            new = contents(x)
            if len(new) != len(old) or not all(map(operator.is_, new, old)):
                raise Refused(f"it writes to {what}", for_good=True)

    def finish(self) -> None:
        """Notes the reads that no stand-in saw."""
        self.refuse_writes()
        for name in filter(reach.is_patched_in, sorted(self.names)):
            raise Refused(f"a tensor's `{name}` is not torch's")
        for variable in self.tensors:
            own = vars(self.reads[variable])
            self.reads.require(f"{variable}.__dict__.keys() == {self.reads.constant({*own})}")
            for name in sorted(self.names.intersection(own)):
                if not reach.is_constant(own[name]):
                    raise Refused(f"it reads an object from a tensor's `{name}`")
                self.reads.fixed(f"{variable}.__dict__[{name!r}]")
        if len(self._distinct) > 1:
            ids = ", ".join(f"id({variable})" for variable in self._distinct)
            self.reads.require(f"len({{{ids}}}) == {len(self._distinct)}")

    def close(self) -> None:
        """Stand-ins are in cycles, and must not keep a model until the collector runs."""
        self.reads.variables = dict.fromkeys(self.reads.variables)
        vars(self).clear()

    # What is handed over

    def given(self, variable: str, *, is_argument: bool = False) -> Any:
        reads, x = self.reads, self.reads[variable]
        kind = type(x)
        if reach.is_constant(x):
            reads.require_same(variable)
            return x
        if x is MISSING or reach.is_pure(x):
            reads.require(f"{variable} is {reads.constant(x)}")
            return x
        if kind is types.MethodType:  # each read makes another
            reads.require(f"type({variable}) is {reads.constant(kind)}")
            return kind(self.read(f"{variable}.__func__"), self.read(f"{variable}.__self__"))
        if id(x) in self._known:
            first, found = self._known[id(x)]
            if first != variable:
                reads.require(f"{variable} is {first}")
            return found
        if issubclass(kind, (*_CODE, *_SLOTS, *NATIVE, CACHE, types.BuiltinFunctionType)):
            reads.require(f"{variable} is {reads.constant(x)}")
        elif not is_argument:
            reads.require(f"type({variable}) is {reads.constant(kind)}")
        if issubclass(kind, torch.Tensor | nn.Module | list):
            self._distinct.append(variable)
        self._known[id(x)] = variable, Proxy(self, variable)
        if issubclass(kind, torch.Tensor):
            self._known[id(x)] = variable, self._tensor(variable, is_argument)
        elif kind is np.ndarray and x.size <= _MOST_ITEMS and not x.dtype.hasobject:
            reads.fixed(f"({variable}.dtype.str, {variable}.shape, {variable}.tobytes())")
            self._known[id(x)] = variable, np.frombuffer(x.tobytes(), x.dtype).reshape(x.shape)
        elif kind in (tuple, list, set) or reach.is_record(kind):
            self._known[id(x)] = variable, self._copy(variable)
        return self._known[id(x)][1]

    def read(self, expression: str) -> Any:
        return self.given(self.reads.read(expression))

    def _tensor(self, variable: str, is_argument: bool) -> torch.Tensor:
        x = self.reads[variable]
        with torch_private.unrecorded():
            if not is_plain(x):
                raise Refused("a tensor is more than plain memory")
        self.reads.held += [] if is_argument else [variable]
        self.tensors.append(variable)
        return self.tensor(x, variable)

    def _copy(self, variable: str) -> Any:
        kind, count = type(self.reads[variable]), self.reads.fixed(f"len({variable})")
        if count > _MOST_ITEMS:
            raise Refused("it holds too much to check at each call")
        items = self.reads.read(f"tuple({variable})")
        found = getattr(kind, "_make", kind)([self.read(f"{items}[{i}]") for i in range(count)])
        if kind is list or kind is set:
            self.copies.append((self.watch(found, "an attribute"), variable))
        return found

    def _source(self, x: Any) -> str:
        """An expression for something that the code holds."""
        if is_stand_in(x):
            return variable_of(x)
        if type(x) in (str, bytes, int):
            return repr(x)
        if not (reach.is_constant(x) or reach.is_pure(x)):
            raise Refused(f"it looks something up by a {type(x).__name__}")
        return self.reads.constant(x)

    def item(self, mapping: str, key: Any) -> Any:
        if self.is_live:
            return dict.get(self.reads[mapping], real(key), MISSING)
        get = f"{mapping}.get(" if type(self.reads[mapping]) is dict else f"dict.get({mapping}, "
        return self.read(f"{get}{self._source(key)}, MISSING)")

    # Attributes

    def _member(self, classes: Sequence[type], name: str) -> Any:
        for base in classes:
            if base.__flags__ & _IMMUTABLE_TYPE:
                if name in vars(base):
                    return self._unchanging(vars(base)[name])
                continue
            members = self.reads.read(f"{self.reads.constant(base)}.__dict__")
            found = self.read(f"{members}.get({name!r}, MISSING)")
            if found is not MISSING:
                return found
        return MISSING

    def _unchanging(self, x: Any) -> Any:
        if reach.is_constant(x) or reach.is_pure(x):
            return x
        name = self.reads.constant(x)
        return self._known.setdefault(id(x), (name, Proxy(self, name)))[1]

    def _class_of(self, x: Any) -> Any:
        return type(real(x)) if self.is_live else self._unchanging(type(real(x)))

    def _bound(self, member: Any, instance: Any, owner: Any = None) -> Any:
        """What the `__get__` of a class's member gives."""
        x, kind = real(member), type(real(member))
        if kind in (types.FunctionType, CACHE, *NATIVE):
            return member if instance is None else types.MethodType(member, instance)
        if not is_stand_in(member):
            return member
        owner = self._class_of(instance) if owner is None else owner
        if kind is staticmethod or kind is classmethod:
            function = self.read(f"{variable_of(member)}.__func__")
            return function if kind is staticmethod else types.MethodType(function, owner)
        if kind is types.ClassMethodDescriptorType:
            return types.MethodType(member, owner)
        if instance is None and (kind is property or kind in _SLOTS):
            return member
        if kind is property:
            return self.read(f"{variable_of(member)}.fget")(instance)
        if kind in _SLOTS:
            if variable_of(instance) in self._written and not self.rehearses:
                raise Refused(f"it reads the `{x.__name__}` of an object that it made")
            return self.read(f"{variable_of(member)}.__get__({variable_of(instance)})")
        get = self._member(kind.__mro__, "__get__")
        return member if get is MISSING else get(member, instance, owner)

    def attribute(self, x: Proxy, name: str) -> Any:
        value = real(x)
        if self.is_live:
            return getattr(value, name)
        kind = type(value)
        if name == "__class__":
            return self._class_of(x)
        if name == "__torch_function__":
            raise Refused(f"it gives torch a {kind.__name__}")
        try:
            return self._member(kind.__mro__, "__getattribute__")(x, name)
        except AttributeError:
            if issubclass(kind, types.ModuleType):
                last = self.item(self.reads.constant(vars(value)), "__getattr__")
                if last is not MISSING:
                    return last(name)
            last = self._member(kind.__mro__, "__getattr__")
            if last is MISSING:
                raise
        return last(x, name)

    def _looked_up(self, x: Proxy, name: str) -> Any:
        """What `object.__getattribute__` gives, or for a class, `type`'s."""
        value, variable = real(x), variable_of(x)
        kind = type(value)
        if name in self._written.get(variable, ()):
            return self._written[variable][name]
        member = self._member(kind.__mro__, name)
        if hasattr(type(real(member)), "__set__"):
            return self._bound(member, x)
        if issubclass(kind, type):
            if (own := self._member(value.__mro__, name)) is not MISSING:
                return self._bound(own, None, x)
        elif kind.__dictoffset__:
            own = self.item(
                self.reads.read(f"object.__getattribute__({variable}, '__dict__')"), name
            )
            if own is not MISSING and not reach.stands_in(real(own)):
                return own
        if member is MISSING:
            raise AttributeError(f"{kind.__name__!r} object has no attribute {name!r}")
        return self._bound(member, x)

    def write(self, x: Proxy, name: str, value: Any) -> None:
        kind, variable = type(real(x)), variable_of(x)
        is_stored = kind.__setattr__ is object.__setattr__ or (
            kind.__setattr__ is nn.Module.__setattr__ and reach.is_constant(value)
        )
        is_simple = is_stored and not hasattr(type(getattr(kind, name, None)), "__set__")
        if self.is_live:
            setattr(real(x), name, real(value))
        elif self.rehearses or (variable in self._written and is_simple):
            self._written.setdefault(variable, {})[name] = value
        else:
            raise Refused("it writes to an attribute", for_good=True)

    def go_live(self) -> None:
        self.is_live = True
        for copy, variable in self.copies:
            copy.clear()
            (copy.extend if type(copy) is list else copy.update)(self.reads[variable])
        for variable, attributes in self._written.items():
            vars(self.reads[variable]).update(real(attributes))
