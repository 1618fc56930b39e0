"""Numbers that write down what is done with them, so that one plan serves many shapes.

A planner runs once on symbols, of class `Taped`. Each step of arithmetic goes on a `SizeTape`, and
so does the outcome of each comparison, as a guard. `templates/tape.h` repeats the steps on other
sizes, and gives up at the first guard that fails. Whatever else reads a symbol (a hash, `int`,
`range`, C code) pins it: the tape then holds for that value alone. So any planner is right on a
tape, and one that keeps to arithmetic, and to `min`, `max`, `gcd` and `if_positive` of this module,
needs few tapes.
"""

from __future__ import annotations

import builtins
import functools
import math
import operator
import struct
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

_NAMES = (
    *("add", "sub", "mul", "floordiv", "mod", "lshift", "rshift", "min", "max", "gcd"),
    *("constant", "bit_length", "float", "floor", "single"),
    *("constant.", "add.", "sub.", "mul.", "truediv.", "lt.", "le.", "eq."),
    *("eq", "ne", "lt", "ge", "gt", "le"),
)
_CODES = {name: code for code, name in enumerate(_NAMES)}
"""`Code` of `templates/tape.h`. Those with a dot work on floats, and the last six are guards."""
_OPPOSITE = {"eq": "ne", "lt": "ge", "le": "gt", "ne": "eq", "ge": "lt", "gt": "le"}
_NEUTRAL = {"add": 0, "sub": 0, "mul": 1, "floordiv": 1, "lshift": 0, "rshift": 0}
_COMMUTING = frozenset(("add", "mul", "min", "max", "gcd"))
_INSTRUCTION = struct.Struct("=hhiq")
INSTRUCTION_BYTES = _INSTRUCTION.size
_LIMIT, _EXACT = 2**63, 2**53

_Step = tuple[str, int, int, bool]
"""A name, a register, and another register or, with True, a constant."""


def bits(number: float) -> int:
    return int.from_bytes(struct.pack("<d", number), "little", signed=True)


class SizeTape:
    """Its first registers are the inputs, and each step fills one more."""

    def __init__(self, inputs: Sequence[int]) -> None:
        self.inputs = [Taped(self, at, value) for at, value in enumerate(inputs)]
        self.is_open = True
        """Once it is not, a symbol that some cache has kept acts as its value."""
        self._steps: list[Any] = [None] * len(inputs)
        self._known: dict[_Step, Taped] = {}
        self._guards: dict[_Step, None] = {}

    def own(self, x: Any) -> Any:
        """x, or its value if it is a symbol that this tape cannot follow."""
        return x if type(x) is not Taped or (x.tape is self and self.is_open) else pinned(x)

    def step(self, name: str, a: Taped, b: Any, value: Any) -> Taped:
        key = (name, a.at, b.at, False) if type(b) is Taped else (name, a.at, b, True)
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = Taped(self, len(self._steps), value)
            self._steps.append(key)
        return found

    def guard(self, name: str, a: Taped, b: Any) -> None:
        key = (name, a.at, b.at, False) if type(b) is Taped else (name, a.at, b, True)
        self._guards[key] = None

    def constant(self, value: Any) -> Taped:
        is_float = type(value) is float
        word = bits(value) if is_float else value
        return self.step("constant" + "." * is_float, self.inputs[0], word, value)

    def as_float(self, x: Any) -> Taped:
        if type(x) is not Taped:
            return self.constant(float(x))
        return x if type(x.hint) is float else self.step("float", x, 0, float(x.hint))

    def program(self, results: Iterable[Taped]) -> tuple[bytes, list[int]]:
        """The steps that the guards and then `results` need, and the register of each result.

        Two programs of one planner are the same up to the guard at which they part.
        """
        first, code = len(self.inputs), list[bytes]()
        place = {at: at for at in range(first)}

        def write(name: str, a: int, b: int, constant: bool) -> None:
            code.append(
                _INSTRUCTION.pack(_CODES[name], constant, place[a], b if constant else place[b])
            )

        def reach(at: int) -> int:
            stack = [at]
            while at not in place:
                _, a, b, constant = step = self._steps[stack[-1]]
                if a not in place:
                    stack.append(a)
                elif not constant and b not in place:
                    stack.append(b)
                else:
                    place[stack.pop()] = first + len(code)
                    write(*step)
            return place[at]

        for name, a, b, constant in list(self._guards):
            reach(a), constant or reach(b)
            write(name, a, b, constant)
        registers = [reach(x.at) for x in results]
        return b"".join(code), registers


def hint(x: Any) -> Any:
    """x's value while the tape is recorded. Nothing guards it, so no plan may depend on it."""
    return x.hint if type(x) is Taped else x


def pinned(x: Any) -> Any:
    """x's value, which its tape then holds for alone."""
    if type(x) is not Taped:
        return x
    if x.tape.is_open:
        x.tape.guard("eq", x, bits(x.hint) if type(x.hint) is float else x.hint)
    return x.hint


def _fit_floats(*numbers: Any) -> bool:
    return all(type(x) is float or (type(x) in (int, bool) and abs(x) <= _EXACT) for x in numbers)


def _apply(tape: SizeTape, name: str, function: Callable[..., Any], a: Any, b: Any) -> Any:
    a, b = tape.own(a), tape.own(b)
    x, y = a.hint if type(a) is Taped else a, b.hint if type(b) is Taped else b
    if a is x and b is y:
        return function(x, y)
    whole = type(x) in (int, bool) and type(y) in (int, bool)
    if whole and name != "truediv" and -_LIMIT < x < _LIMIT and -_LIMIT < y < _LIMIT:
        if a is x and name in _COMMUTING:
            a, b, x, y = b, a, y, x
        if b is y:
            if y == _NEUTRAL.get(name):
                return a
            if (name, y) in (("mul", 0), ("mod", 1), ("gcd", 1)):
                return function(x, y)
        elif a is b and name in ("min", "max", "sub"):
            return 0 if name == "sub" else a
        can = 0 <= y < 63 if "shift" in name else y > 0 or name not in ("floordiv", "mod")
        if can and -_LIMIT < (value := function(x, y)) < _LIMIT:
            return tape.step(name, tape.constant(+x) if a is x else a, +b, +value)
    elif name + "." in _CODES and _fit_floats(x, y) and (y or name != "truediv"):
        return tape.step(name + ".", tape.as_float(a), tape.as_float(b), function(x, y))
    return function(pinned(a), pinned(b))


def _arithmetic(name: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    function = getattr(operator, name)

    def method(self: Taped, other: Any) -> Any:
        return _apply(self.tape, name, function, self, other)

    def reflected(self: Taped, other: Any) -> Any:
        return _apply(self.tape, name, function, other, self)

    return method, reflected


def _comparison(name: str) -> Callable[..., Any]:
    function = getattr(operator, name)

    def method(self: Taped, other: Any) -> Any:
        tape, x = self.tape, self.hint
        other = tape.own(other)
        y = other.hint if type(other) is Taped else other
        if type(y) not in (int, bool, float):
            is_apart = other is None or type(other) in (str, tuple)
            return function(x if is_apart else pinned(self), other)
        outcome = function(x, y)
        if not tape.is_open:
            return outcome
        if type(x) is not float and type(y) is not float:
            if other is not self and -_LIMIT < y < _LIMIT:
                tape.guard(name if outcome else _OPPOSITE[name], self, +other)
        elif _fit_floats(x, y):
            a, b = tape.as_float(self), tape.as_float(other)
            test, a, b = {"gt": ("lt.", b, a), "ge": ("le.", b, a), "ne": ("eq.", a, b)}.get(
                name, (name + ".", a, b)
            )
            holds = int(outcome != (name == "ne"))
            tape.guard("eq", tape.step(test, a, b, holds), holds)
        else:
            pinned(self), pinned(other)
        return outcome

    return method


def _pinning(function: Callable[..., Any], *, reflected: bool = False) -> Callable[..., Any]:
    def method(*given: Any) -> Any:
        return function(*map(pinned, given[::-1] if reflected else given))

    return method


class Taped:
    """A number on a tape. It is no subclass of int, which C code would read unseen."""

    __slots__ = ("at", "hint", "tape")

    def __init__(self, tape: SizeTape, at: int, hint: Any) -> None:
        self.tape, self.at, self.hint = tape, at, hint

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """What `isinstance` goes by."""
        return type(self.hint)

    __add__, __radd__ = _arithmetic("add")
    __sub__, __rsub__ = _arithmetic("sub")
    __mul__, __rmul__ = _arithmetic("mul")
    __truediv__, __rtruediv__ = _arithmetic("truediv")
    __floordiv__, __rfloordiv__ = _arithmetic("floordiv")
    __mod__, __rmod__ = _arithmetic("mod")
    __lshift__, __rlshift__ = _arithmetic("lshift")
    __rshift__, __rrshift__ = _arithmetic("rshift")
    __eq__, __ne__, __lt__ = _comparison("eq"), _comparison("ne"), _comparison("lt")
    __le__, __gt__, __ge__ = _comparison("le"), _comparison("gt"), _comparison("ge")

    __hash__, __index__, __int__ = _pinning(hash), _pinning(operator.index), _pinning(int)
    __float__, __complex__, __round__ = _pinning(float), _pinning(complex), _pinning(round)
    __repr__, __format__, __invert__ = _pinning(repr), _pinning(format), _pinning(operator.invert)
    __pow__, __rpow__ = _pinning(pow), _pinning(pow, reflected=True)
    __and__ = __rand__ = _pinning(operator.and_)
    __or__ = __ror__ = _pinning(operator.or_)
    __xor__ = __rxor__ = _pinning(operator.xor)
    __trunc__ = _pinning(math.trunc)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return np.array(pinned(self), dtype)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(self.hint, name):
            raise AttributeError(name)
        return getattr(pinned(self), name)

    def __bool__(self) -> bool:
        return self != 0

    def __pos__(self) -> Taped:
        return self

    def __neg__(self) -> Any:
        return self * -1

    def __abs__(self) -> Any:
        return abs(pinned(self)) if type(self.hint) is float else max(self, -self)

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Any, Any]:
        return other // self, other % self

    def __floor__(self) -> Any:
        if type(self.hint) is not float:
            return self
        if self.tape.is_open and abs(self.hint) < _EXACT:
            return self.tape.step("floor", self, 0, math.floor(self.hint))
        return math.floor(pinned(self))

    def __ceil__(self) -> Any:
        return -math.floor(-self)

    def bit_length(self) -> Any:
        length = self.hint.bit_length()
        return self.tape.step("bit_length", self, 0, length) if self.tape.is_open else length


def single(x: Any) -> Any:
    """The float32 that is nearest to a float."""
    value = float(np.float32(hint(x)))
    if type(x) is Taped and x.tape.is_open:
        return x.tape.step("single", x.tape.as_float(x), 0, value)
    return value


def if_positive(count: Any, then: Any, otherwise: Any) -> Any:
    """`then if count > 0 else otherwise` for integers, with no guard."""
    return otherwise + max(min(count, 1), 0) * (then - otherwise)


def _without_branches(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    def pair(a: Any, b: Any) -> Any:
        symbol = a if type(a) is Taped else b
        if type(symbol) is not Taped or not (isinstance(a, int) and isinstance(b, int)):
            return function(a, b)
        return _apply(symbol.tape, name, function, a, b)

    def folded(*given: Any, **options: Any) -> Any:
        if len(given) == 2 and not options:
            return pair(*given)
        items = list(given[0]) if len(given) == 1 and name != "gcd" else given
        if "key" in options or len(items) < 2:
            return function(*items) if name == "gcd" else function(items, **options)
        return functools.reduce(pair, items)

    return folded


min = _without_branches("min", builtins.min)
max = _without_branches("max", builtins.max)
gcd = _without_branches("gcd", math.gcd)
