"""Running a `forward` so that each thing it reads is seen, and nothing outside it is changed.

Its own bytecode runs, with other globals, closures and defaults. Constants, tensors and pure
functions are handed over as they are, a list as a copy, and any other object as a stand-in, which
notes what is read through it. What a stand-in has no rule for is refused.
"""

from __future__ import annotations

import builtins
import collections
import functools
import importlib.util
import operator
import sys
import types
import warnings
from collections.abc import Callable, Sequence
from contextvars import ContextVar, Token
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
_NATIVE = (types.WrapperDescriptorType, types.MethodDescriptorType)
_CACHE = type(functools.cache(abs))
_ORDINARY: tuple[type, ...] = (
    object,
    dict,
    types.ModuleType,
    types.SimpleNamespace,
    types.FunctionType,
)
_ORDINARY += (functools.partial, collections.defaultdict, ContextVar, _CACHE)
"""Native types that look an attribute up as `object` does."""
_DICTS = (dict, collections.OrderedDict)
_OF_WHOLE_DICTS = {"keys", "values", "items", "copy", "__iter__", "__len__", "__eq__", "__ne__"}
_IMMUTABLE_TYPE = 1 << 8
_BINARY = ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "matmul", "and", "or", "xor"]
_OPERATORS = [f"__{side}{name}__" for name in _BINARY for side in ("", "r", "i")]
_OPERATORS += [f"__{name}__" for name in ["eq", "ne", "lt", "le", "gt", "ge"]]
_SPECIAL = (
    "call bool len iter next reversed contains getitem setitem delitem enter exit hash index int "
    "float neg abs repr str format delattr"
)


class Proxy:
    __slots__ = ("_follower", "_name")

    def __init__(self, follower: Follower, name: str) -> None:
        object.__setattr__(self, "_follower", follower)
        object.__setattr__(self, "_name", name)

    def __getattribute__(self, name: str) -> Any:
        return _follower_of(self).attribute(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        _follower_of(self).write(self, name, value)


def _follower_of(x: Proxy) -> Follower:
    return object.__getattribute__(x, "_follower")


def is_stand_in(x: Any) -> bool:
    return type(x) is Proxy


def variable_of(x: Proxy) -> str:
    return object.__getattribute__(x, "_name")


def _special(name: str) -> Callable[..., Any]:
    return lambda x, /, *args, **kwargs: _follower_of(x).special(x, name, args, kwargs)


for _name in (*_OPERATORS, *(f"__{name}__" for name in _SPECIAL.split())):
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


class _Globals(dict[str, Any]):
    """Python asks it for each name. Only what the code assigns is stored in it."""

    def __init__(self, follower: Follower, function: types.FunctionType) -> None:
        super().__init__(__builtins__={"__import__": follower.imported}, __warningregistry__={})
        self.follower, self.homes = follower, (function.__globals__, vars(builtins))

    def __missing__(self, name: str) -> Any:
        for home in self.homes:
            found = self.follower.item(self.follower.reads.constant(home), name)
            if found is not MISSING:
                return found
        raise KeyError(name)


class _Super:
    def __init__(self, find: Callable[[str], Any]) -> None:
        self.find = find

    def __getattribute__(self, name: str) -> Any:
        return object.__getattribute__(self, "find")(name)


def _contents(x: Any) -> list[Any]:
    if type(x) is types.CellType:
        return [] if x == types.CellType() else [x.cell_contents]
    return [*x, *x.values()] if isinstance(x, dict) else [*x]


class Follower:
    """A subclass says what becomes of tensors, and of calls of children and of Functions."""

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
        self.tokens: list[Token[Any]] = []
        """Of the context variables that the code has set, and has yet to reset."""
        self._known: dict[int, tuple[str, Any]] = {}
        """By an object's id, its variable and what was handed over for it."""
        self._distinct: list[str] = []
        self._watched: list[tuple[Any, list[Any], str]] = []
        self._written: dict[str, dict[str, Any]] = {}
        """The attributes of objects that the call made itself."""

    def tensor(self, x: torch.Tensor, variable: str) -> torch.Tensor:
        return x

    def child(self, child: Proxy, args: Any, kwargs: Any) -> Any:
        raise NotImplementedError

    def applied(self, function: Proxy, args: Any, kwargs: Any) -> Any:
        raise NotImplementedError

    def run(self, args: Any, kwargs: Any) -> Any:
        """Follows the call that the reads are of."""
        for i in range(len(self.reads["v1"])):
            self.given(self.reads.read(f"v1[{i}]"), is_argument=True)
        return self.forward(self.given("v0"), self._copied(args), self._copied(kwargs))

    def _copied(self, x: Any) -> Any:
        kind = type(x)
        if kind is dict:
            return self.watch({key: self._copied(item) for key, item in x.items()}, "an argument")
        if kind is list:
            return self.watch([*map(self._copied, x)], "an argument")
        is_tuple = kind is tuple or reach.is_record(kind)
        return getattr(kind, "_make", kind)(map(self._copied, x)) if is_tuple else x

    def way_of(self, child: Proxy) -> reach.Way:
        return self.reads.fixed(f"reach.way_of({variable_of(child)})")

    def forward(self, module: Proxy, args: Any, kwargs: Any) -> Any:
        """Runs its class's `forward`."""
        found = self._member(type(real(module)).__mro__, "forward")
        return self._bound(found, module)(*args, **kwargs)

    def watch(self, x: Any, what: str) -> Any:
        """x is the call's own copy of something, so a change to it would be lost."""
        self._watched.append((x, _contents(x), what))
        return x

    def refuse_context(self) -> None:
        if self.tokens:
            raise Refused("it changes a context variable")

    def refuse_writes(self) -> None:
        for x, old, what in self._watched:
            new = _contents(x)
            if len(new) != len(old) or not all(map(operator.is_, new, old)):
                raise Refused(f"it writes to {what}", for_good=True)

    def finish(self) -> None:
        """Notes the reads that no stand-in saw."""
        self.refuse_writes()
        self.refuse_context()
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
        if issubclass(kind, (*_CODE, *_SLOTS, *_NATIVE, _CACHE, types.BuiltinFunctionType)):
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
        if kind in (types.FunctionType, _CACHE, *_NATIVE):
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

    # Calls

    def special(self, x: Proxy, name: str, args: Any, kwargs: Any) -> Any:
        value = real(x)
        kind = type(value)
        if name == "__call__":
            return self._call(x, args, kwargs)
        if self.is_live:
            if name == "__bool__":
                return bool(value)
            if name in _OPERATORS and not hasattr(kind, name):
                return NotImplemented
            return getattr(kind, name)(value, *real(args))
        method = self._member(kind.__mro__, name)
        if method is not MISSING:
            return method(x, *args)
        if name == "__bool__":
            return self._member(kind.__mro__, "__len__") is MISSING or len(x) > 0  # type: ignore[arg-type]
        if name in _OPERATORS:
            return NotImplemented
        raise Refused(f"it asks a {kind.__name__} for `{name}`")

    def _call(self, x: Proxy, args: Any, kwargs: Any) -> Any:
        value, variable = real(x), variable_of(x)
        kind = type(value)
        if value is super:
            return self._super(*args)
        if self.is_live:
            return value(*real(args), **real(kwargs))
        if issubclass(kind, nn.Module):
            return self.child(x, args, kwargs)
        if id(value) in _OWN_WAY:
            return _OWN_WAY[id(value)](self, *args, **kwargs)
        if value is nn.Module.__init__ and value.__module__.startswith("torch."):
            return self._start_module(*args, **kwargs)  # Dynamo replaces it, so it has no fixed id
        if self.rehearses and (value is print or value is warnings.warn):
            return None
        if kind is _CACHE or any(value is query for query in reach.QUERIES):
            given = [*map(self._source, args)]
            given += [f"{key}={self._source(item)}" for key, item in kwargs.items()]
            with torch_private.unrecorded():
                return self.read(f"{variable}({', '.join(given)})")
        if kind is functools.partial:
            return x.func(*x.args, *args, **{**x.keywords, **kwargs})
        if (function := self._function_applied(value, args)) is not None:
            return self.applied(function, args[kind is not types.BuiltinFunctionType :], kwargs)
        if kind is types.FunctionType:
            return self.followed(x)(*args, **kwargs)
        if kind in _NATIVE and args and is_stand_in(args[0]):
            return self._native(value, *args, **kwargs)
        if issubclass(kind, type) and kind.__call__ is type.__call__:
            return self._made(x, args, kwargs)
        method = self._member(kind.__mro__, "__call__")
        if type(real(method)) is not types.FunctionType:
            raise _unfollowed(value)
        return method(x, *args, **kwargs)

    def _function_applied(self, callee: Any, args: Any) -> Proxy | None:
        """The `autograd.Function` whose `apply` this is. Later torches have that in C++."""
        if type(callee) is types.BuiltinFunctionType:
            owner, is_apply = callee.__self__, callee.__name__ == "apply"
        else:
            own = vars(torch.autograd.Function).get("apply")
            owner, is_apply = real(args[:1] and args[0]), callee is getattr(own, "__func__", own)
        if is_apply and isinstance(owner, type) and issubclass(owner, torch.autograd.Function):
            return self._unchanging(owner)
        return None

    def followed(self, x: Proxy) -> types.FunctionType:
        """A function with the same code, which reaches the outside only through this follower."""
        function, variable = real(x), variable_of(x)
        code, home = function.__code__, function.__globals__.get("__name__", "")
        if reach.matches_types(code) or home.partition(".")[0] == "opforge":
            raise _unfollowed(function)
        self.reads.require(f"{variable}.__code__ is {self.reads.constant(code)}")
        self.names |= reach.names_in(code)
        cells = []
        for cell in function.__closure__ or ():
            held = [
                self.read(f"{self.reads.constant(cell)}.cell_contents") for _ in _contents(cell)
            ]
            cells.append(self.watch(types.CellType(*held), "a variable of its closure"))
        names = self.watch(_Globals(self, function), "a global")
        defaults = function.__defaults__ and self.read(f"{variable}.__defaults__")
        found = types.FunctionType(code, names, None, defaults, tuple(cells))
        if function.__kwdefaults__:
            found.__kwdefaults__ = {**self.read(f"{variable}.__kwdefaults__")}
        return found

    def _native(self, method: Any, x: Proxy, /, *args: Any, **kwargs: Any) -> Any:
        """A method that is written in C."""
        owner, name, variable = method.__objclass__, method.__name__, variable_of(x)
        if name == "__getattribute__" and owner in (type, *_ORDINARY):
            return self._looked_up(x, *args)
        if owner in _DICTS and name in ("get", "__getitem__", "__contains__"):
            found = self.item(variable, args[0])
            if name == "__contains__":
                return found is not MISSING
            if found is not MISSING or name == "get":
                return (*args, None)[1] if found is MISSING else found
            if not hasattr(type(real(x)), "__missing__"):
                raise KeyError(args[0])
        elif owner in _DICTS and name in _OF_WHOLE_DICTS:
            keys = self.read(f"tuple({self.reads.constant(owner)}.keys({variable}))")
            return getattr({key: self.item(variable, key) for key in keys}, name)(*args)
        elif owner is ContextVar and name in ("get", "set", "reset"):
            return self._in_context(method, x, *args)
        elif owner is object and name in ("__eq__", "__ne__", "__hash__", "__init__"):
            return None if name == "__init__" else method(x, *args)
        elif issubclass(type(real(x)), type) and name in ("__repr__", "__str__", "__format__"):
            return method(real(x), *args)
        elif name in ("__setitem__", "__delitem__", "__delattr__"):
            raise Refused("it writes to an attribute", for_good=True)
        raise Refused(f"it uses a {type(real(x)).__name__}, whose state cannot be checked")

    def _in_context(self, method: Any, x: Proxy, *args: Any) -> Any:
        """A trial runs in a copy of the context, so a variable may really be set."""
        variable, name = real(x), method.__name__
        if name == "set":
            self.tokens.append(variable.set(*args))
            return self.tokens[-1]
        if name == "reset" and not (self.tokens and self.tokens.pop() is args[0]):
            raise Refused("it changes a context variable")
        if name == "reset" or any(token.var is variable for token in self.tokens):
            return method(variable, *args)
        found = self.read(f"{variable_of(x)}.get({'MISSING' if args else ''})")
        return args[0] if found is MISSING else found

    def _id(self, x: Any) -> int:
        if not is_stand_in(x) or variable_of(x) in self._written:
            raise _unfollowed(id)
        return self.reads.fixed(f"id({variable_of(x)})")

    def _made(self, x: Proxy, args: Any, kwargs: Any) -> Proxy:
        kind = real(x)
        if kind.__new__ is not object.__new__ or hasattr(kind, "__del__") or kind is object:
            raise _unfollowed(kind)
        made: Any = Proxy(self, self.reads.constant(object.__new__(kind)))
        self._written[variable_of(made)] = {}
        made.__init__(*args, **kwargs)
        return made

    def _start_module(self, x: Proxy) -> None:
        """As for `nn.SiLU()(x)`."""
        if variable_of(x) not in self._written or x.call_super_init:
            raise _unfollowed(nn.Module.__init__)
        nn.Module.__init__(real(x))

    def _super(self, *args: Any) -> Any:
        if not args:
            frame: Any = sys._getframe()
            while type(frame.f_globals) is not _Globals:
                frame = frame.f_back
            args = frame.f_locals["__class__"], frame.f_locals[frame.f_code.co_varnames[0]]
        start, x = args
        is_class = issubclass(type(real(x)), type)
        classes = (real(x) if is_class else type(real(x))).__mro__

        def find(name: str) -> Any:
            if self.is_live:
                return getattr(super(real(start), real(x)), name)
            member = self._member(classes[classes.index(real(start)) + 1 :], name)
            if member is MISSING:
                raise AttributeError(f"'super' object has no attribute {name!r}")
            return self._bound(member, None, x) if is_class else self._bound(member, x)

        return _Super(find)

    def imported(self, name: str, names: _Globals, _: Any, wanted: Any, level: int) -> Any:
        if self.is_live:
            return __import__(name, names.homes[0], None, wanted, level)
        name = importlib.util.resolve_name("." * level + name, names.homes[0].get("__package__"))
        with torch_private.unrecorded():  # the call itself would import it
            __import__(name, fromlist=wanted)
        return self.item(self.reads.constant(sys.modules), name if wanted else name.split(".")[0])

    def _asked(self, ask: Callable[..., Any], x: Any, name: str, *default: Any) -> Any:
        self.names.add(name)
        return ask(x, name, *default)


def _unfollowed(callee: Any) -> Refused:
    is_named = issubclass(type(callee), (type, types.FunctionType, types.BuiltinFunctionType))
    name = callee.__name__ if is_named else type(callee).__name__
    return Refused(f"it calls `{name}`, which cannot be followed")


_OWN_WAY: dict[int, Callable[..., Any]] = {
    id(type): Follower._class_of,
    id(id): Follower._id,
    id(isinstance): lambda _, x, kinds: isinstance(real(x), real(kinds)),
    id(issubclass): lambda _, x, kinds: issubclass(real(x), real(kinds)),
    id(callable): lambda _, x: callable(real(x)),
    id(getattr): lambda follower, *args: follower._asked(getattr, *args),
    id(hasattr): lambda follower, *args: follower._asked(hasattr, *args),
}
"""Functions that would see a stand-in, or read a tensor's attribute unseen."""
