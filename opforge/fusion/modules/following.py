"""Running a `forward` so that each thing it reads is seen, and nothing outside it is changed.

Its own bytecode runs, with other globals, closures and defaults, and so does that of each function
which it calls. Those hold the stand-ins of `stand_ins.py`. A call that has no rule here is refused.
"""

from __future__ import annotations

import builtins
import collections
import functools
import importlib.util
import sys
import types
import warnings
from collections.abc import Callable
from contextvars import ContextVar, Token
from typing import Any

import torch
from torch import nn

from . import reach, torch_private
from .calls import Refused
from .reads import MISSING, Reads
from .stand_ins import (
    CACHE,
    NATIVE,
    OPERATORS,
    Objects,
    Proxy,
    contents,
    is_stand_in,
    real,
    variable_of,
)

_ORDINARY: tuple[type, ...] = (
    object,
    dict,
    types.ModuleType,
    types.SimpleNamespace,
    types.FunctionType,
)
_ORDINARY += (functools.partial, collections.defaultdict, ContextVar, CACHE)
"""Native types that look an attribute up as `object` does."""
_DICTS = (dict, collections.OrderedDict)
_OF_WHOLE_DICTS = {"keys", "values", "items", "copy", "__iter__", "__len__", "__eq__", "__ne__"}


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


class Follower(Objects):
    """A subclass says what becomes of tensors, and of calls of children and of Functions."""

    def __init__(self, reads: Reads) -> None:
        super().__init__(reads)
        self.tokens: list[Token[Any]] = []
        """Of the context variables that the code has set, and has yet to reset."""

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

    def refuse_context(self) -> None:
        if self.tokens:
            raise Refused("it changes a context variable")

    def finish(self) -> None:
        super().finish()
        self.refuse_context()

    def special(self, x: Proxy, name: str, args: Any, kwargs: Any) -> Any:
        value = real(x)
        kind = type(value)
        if name == "__call__":
            return self._call(x, args, kwargs)
        if self.is_live:
            if name == "__bool__":
                return bool(value)
            if name in OPERATORS and not hasattr(kind, name):
                return NotImplemented
            return getattr(kind, name)(value, *real(args))
        method = self._member(kind.__mro__, name)
        if method is not MISSING:
            return method(x, *args)
        if name == "__bool__":
            return self._member(kind.__mro__, "__len__") is MISSING or len(x) > 0  # type: ignore[arg-type]
        if name in OPERATORS:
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
        if kind is CACHE or any(value is query for query in reach.QUERIES):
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
        if kind in NATIVE and args and is_stand_in(args[0]):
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
        if reach.matches_types(code) or _is_machinery(home):
            raise _unfollowed(function)
        self.reads.require(f"{variable}.__code__ is {self.reads.constant(code)}")
        self.names |= reach.names_in(code)
        cells = []
        for cell in function.__closure__ or ():
            held = [self.read(f"{self.reads.constant(cell)}.cell_contents") for _ in contents(cell)]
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
        raise Refused(f"it uses a `{type(real(x)).__name__}` object, whose state cannot be checked")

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


def _is_machinery(module: str) -> bool:
    """Our ops keep caches and count their calls. The benchmark's models are plain torch code."""
    package, *path = module.split(".")
    return package == "opforge" and path[:1] != ["bench"]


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
