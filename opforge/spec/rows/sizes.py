"""Sizes in a trace: expressions of the inputs' shapes, with a guard for each comparison."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import torch

from ..stand_in import InFormula, StandIn
from ..temporaries import noted
from ..trace import state
from ..type_checks import apparent_class

Expr = Any
"""A number, ("dim", tensor, d), ("linear", constant, ((expr, factor), ...)), or an operator's
name followed by its operands. ("int", input, 0) is an argument, which stands for its own shape."""


def _broadcast(*sizes: Any) -> Any:
    found = 1
    for size in sizes:
        if found == 1:
            found = size
        elif size != 1 and size != found:
            raise ShapeError(f"sizes {found} and {size} do not broadcast; one of them must be 1")
    return found


_OPERATORS: dict[str, Callable[..., Any]] = {
    name: getattr(operator, name)
    for name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "lt", "le", "eq")
} | {"broadcast": _broadcast}


class ShapeError(ValueError):
    """A formula's tensors do not fit together."""


def evaluate(expr: Expr, shapes: Sequence[Any]) -> Any:
    if type(expr) is not tuple:
        return expr
    if expr[0] in ("dim", "int"):
        return shapes[expr[1]][expr[2]]
    if expr[0] == "linear":
        return sum((evaluate(atom, shapes) * factor for atom, factor in expr[2]), expr[1])
    return _OPERATORS[expr[0]](*[evaluate(operand, shapes) for operand in expr[1:]])


def expr_of(size: Any) -> Expr:
    return size.expr if isinstance(size, TracedSize) else size


def hint_of(size: Any) -> Any:
    """Its value in the call that is being traced. Reading it adds no guard."""
    return size.hint if isinstance(size, TracedSize) else size


def _linear(*terms: tuple[Expr, int]) -> Expr:
    """A sum of multiples in a normal form, so that n - (n - 1) is known to be 1."""
    constant, factors = 0, dict[Expr, int]()
    for expr, factor in terms:
        if type(expr) is int:
            expr = ("linear", expr, ())
        own, atoms = expr[1:] if expr[0] == "linear" else (0, ((expr, 1),))
        constant += own * factor
        for atom, times in atoms:
            factors[atom] = factors.get(atom, 0) + times * factor
    atoms = tuple(sorted((item for item in factors.items() if item[1]), key=repr))
    if len(atoms) == 1 and (constant, atoms[0][1]) == (0, 1):
        return atoms[0][0]
    return ("linear", constant, atoms) if atoms else constant


def _is_whole(size: Any) -> bool:
    return size.whole if isinstance(size, TracedSize) else isinstance(size, int)


def _combined(name: str, a: Any, b: Any) -> Any:
    hint, x, y = _OPERATORS[name](hint_of(a), hint_of(b)), expr_of(a), expr_of(b)
    whole = _is_whole(a) and _is_whole(b) and name != "truediv"
    whole = whole and (name != "pow" or b >= 0)
    expr: Expr = (name, x, y)
    if whole and name in ("add", "sub"):
        expr = _linear((x, 1), (y, 1 if name == "add" else -1))
    elif whole and name == "mul" and int in (type(x), type(y)):
        expr = _linear((y, x) if type(x) is int else (x, y))
    elif whole and name in ("floordiv", "mod") and y == 1:
        expr = x if name == "floordiv" else 0
    return TracedSize(expr, hint, whole) if type(expr) is tuple else expr


def _arithmetic(name: str, *, reflected: bool = False) -> Callable[..., Any]:
    on_tensors = getattr(StandIn, f"__{'r' * reflected}{name}__")

    def method(self: TracedSize, other: Any) -> Any:
        if isinstance(other, bool):
            other = int(other)
        if isinstance(other, TracedSize | int | float):
            return _combined(name, other, self) if reflected else _combined(name, self, other)
        return on_tensors(self, other) if isinstance(other, StandIn) else NotImplemented

    return method


def _holds(name: str, a: Any, b: Any) -> bool:
    if expr_of(a) == expr_of(b):
        return name != "lt"
    outcome = bool(_OPERATORS[name](hint_of(a), hint_of(b)))
    state.rows.guards[name, expr_of(a), expr_of(b)] = outcome
    return outcome


def _comparison(python: str, test: Callable[[Any, Any], bool]) -> Callable[..., Any]:
    def method(self: TracedSize, other: Any) -> Any:
        if isinstance(other, TracedSize | int | float):
            return test(self, other)
        return (
            getattr(StandIn, python)(self, other) if isinstance(other, StandIn) else NotImplemented
        )

    return method


class Shaped(InFormula):
    """What only a trace with shapes has. It hands calls to that trace."""

    __slots__ = ()
    priority = 110
    __array_ufunc__ = None

    @classmethod
    def __opforge__(
        cls, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        return noted(tracer().call(function, args, kwargs), function.__name__, *args[:1])


def tracer() -> Any:
    if state.rows is None:
        raise ValueError("a traced tensor was used after its formula ended; return it instead")
    return state.rows


class TracedSize(Shaped):
    """A number that follows from the inputs' shapes. It acts as a Python number does."""

    __slots__ = ("expr", "hint", "whole")

    def __init__(self, expr: Expr, hint: Any, whole: bool = True) -> None:
        self.expr, self.hint, self.whole = expr, hint, whole

    __add__, __radd__ = _arithmetic("add"), _arithmetic("add", reflected=True)
    __sub__, __rsub__ = _arithmetic("sub"), _arithmetic("sub", reflected=True)
    __mul__, __rmul__ = _arithmetic("mul"), _arithmetic("mul", reflected=True)
    __mod__, __rmod__ = _arithmetic("mod"), _arithmetic("mod", reflected=True)
    __pow__, __rpow__ = _arithmetic("pow"), _arithmetic("pow", reflected=True)
    __truediv__, __rtruediv__ = _arithmetic("truediv"), _arithmetic("truediv", reflected=True)
    __floordiv__, __rfloordiv__ = _arithmetic("floordiv"), _arithmetic("floordiv", reflected=True)
    __lt__ = _comparison("__lt__", lambda a, b: _holds("lt", a, b))
    __le__ = _comparison("__le__", lambda a, b: _holds("le", a, b))
    __gt__ = _comparison("__gt__", lambda a, b: _holds("lt", b, a))
    __ge__ = _comparison("__ge__", lambda a, b: _holds("le", b, a))
    __eq__ = _comparison("__eq__", lambda a, b: _holds("eq", a, b))
    __ne__ = _comparison("__ne__", lambda a, b: not _holds("eq", a, b))

    @property
    def stands_for(self) -> type:
        return int if self.whole else float

    # Torch takes a symbol wherever it takes a number, and asks it for no value.
    __class__ = apparent_class(lambda size: torch.SymInt if size.whole else torch.SymFloat)

    def fixed(self) -> Any:
        """Its value, which the trace then holds for alone."""
        value = int(self.hint) if self.whole else float(self.hint)
        _holds("eq", self, value)
        return value

    def __neg__(self) -> Any:
        return self * -1

    def __bool__(self) -> bool:
        return not _holds("eq", self, 0)

    def __hash__(self) -> int:
        return hash(self.fixed())

    def __index__(self) -> int:
        return operator.index(self.fixed())

    def __int__(self) -> int:
        return int(self.fixed())

    def __float__(self) -> float:
        return float(self.fixed())

    def __repr__(self) -> str:
        return str(self.hint)

    def __format__(self, spec: str) -> str:
        return format(self.hint, spec)


def is_one(size: Any) -> bool:
    """Whether `size` is 1 in every call."""
    return type(size) is int and size == 1


def broadcast_size(sizes: Sequence[Any]) -> Any:
    """The size that `sizes` broadcast to. It adds no guard: each call checks it anew."""
    members: dict[Expr, None] = {}
    for expr in map(expr_of, sizes):
        is_group = type(expr) is tuple and expr[0] == "broadcast"
        members |= dict.fromkeys(expr[1:] if is_group else () if is_one(expr) else (expr,))
    hint = _broadcast(*map(hint_of, sizes))
    expr = ("broadcast", *sorted(members, key=repr)) if len(members) > 1 else next(iter(members), 1)
    return TracedSize(expr, hint) if type(expr) is tuple else expr


def refuse_shapes(shapes: Sequence[Sequence[Any]], way_out: str = "") -> NoReturn:
    listed = " and ".join(str(tuple(shape)) for shape in shapes)
    raise ShapeError(f"shapes {listed} do not broadcast{way_out}") from None
