"""Axes, and whole-number arithmetic on positions and sizes in a normal form.

An index is an int64 node. `Poly` is the same thing multiplied out, so that equal indices become
one node, and so that bounds and exact quotients can be read off.
"""

from __future__ import annotations

import functools
import hashlib
import math
import operator
import weakref
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

import torch

from .. import primitives as rule
from .. import prims as p
from ..graph import Node, const, node, walk
from ..primitives import declare

INDEX = torch.int64

# A `size` holds an expression of the call's shapes. A whole one is never negative.
declare("size", rule.anything, derivative=None, pointwise=False)
declare(
    "position", rule.anything, derivative=None, pointwise=False, axes=lambda _, a: frozenset({a})
)

_keys: weakref.WeakKeyDictionary[Node, str] = weakref.WeakKeyDictionary()


def key_of(x: Node) -> str:
    """A hash of the expression, the same in every process. It orders what has no other order."""
    if x not in _keys:
        for n in walk([x], lambda n: [arg for arg in n.args if arg not in _keys]):
            text = repr((n.op, n.dtype, n.attr, [_keys[arg] for arg in n.args]))
            _keys[n] = hashlib.sha256(text.encode()).hexdigest()[:24]
    return _keys[x]


class Axis(NamedTuple):
    """A loop variable from 0 up to `size`. `rank` tells apart those of one size."""

    size: Node
    rank: int = 0

    def __repr__(self) -> str:
        return f"{key_of(self.size)}.{self.rank}"

    @property
    def position(self) -> Node:
        return node("position", INDEX, attr=self)

    @property
    def fixed(self) -> int | None:
        """Its size, if that is the same in every call."""
        return self.size.value


def ordered(axes: Iterable[Axis]) -> tuple[Axis, ...]:
    return tuple(sorted(axes, key=repr))


def fresh_axes(sizes: Iterable[Node], avoid: Iterable[Axis] = ()) -> tuple[Axis, ...]:
    """The first axis of each size that is not in use, so that like code gets like nodes."""
    taken, found = set(avoid), []
    for size in sizes:
        axis = Axis(size)
        while axis in taken:
            axis = Axis(size, axis.rank + 1)
        taken.add(axis)
        found.append(axis)
    return tuple(found)


Monomial = tuple[Node, ...]
_polys: weakref.WeakKeyDictionary[Node, Poly] = weakref.WeakKeyDictionary()
_RING: dict[str, Callable[..., Poly]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "neg": operator.neg,
}
_MOST_TERMS = 64


class Poly:
    """A sum of whole multiples of products. The factors are nodes that are no sum or product."""

    __slots__ = ("terms",)

    def __init__(self, terms: Iterable[tuple[Monomial, int]] = ()) -> None:
        found: dict[Monomial, int] = {}
        for monomial, factor in terms:
            found[monomial] = found.get(monomial, 0) + factor
        self.terms = {monomial: factor for monomial, factor in found.items() if factor}

    @staticmethod
    def of(x: Poly | Node | int) -> Poly:
        if isinstance(x, Poly):
            return x
        if isinstance(x, int):
            return Poly([((), x)])
        if x.op not in _RING:
            return Poly.of(x.value) if x.op == "const" else Poly([((x,), 1)])
        if x not in _polys:
            for n in walk([x], lambda n: [a for a in n.args if a.op in _RING and a not in _polys]):
                found = _RING[n.op](*map(Poly.of, n.args))
                _polys[n] = found if len(found.terms) <= _MOST_TERMS else Poly([((n,), 1)])
        return _polys[x]

    def __add__(self, other: Poly | Node | int) -> Poly:
        return Poly([*self.terms.items(), *Poly.of(other).terms.items()])

    def __neg__(self) -> Poly:
        return Poly((monomial, -factor) for monomial, factor in self.terms.items())

    def __sub__(self, other: Poly | Node | int) -> Poly:
        return self + -Poly.of(other)

    def __mul__(self, other: Poly | Node | int) -> Poly:
        return Poly(
            (tuple(sorted(a + b, key=key_of)), j * k)
            for a, j in self.terms.items()
            for b, k in Poly.of(other).terms.items()
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly | Node | int) and self.terms == Poly.of(other).terms

    def __repr__(self) -> str:
        return key_of(self.node())

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    @property
    def value(self) -> int | None:
        return None if any(self.terms) else self.terms.get((), 0)

    @property
    def atoms(self) -> set[Node]:
        return {atom for monomial in self.terms for atom in monomial}

    @property
    def axes(self) -> frozenset[Axis]:
        return frozenset().union(*(atom.axes for atom in self.atoms))

    @property
    def is_affine(self) -> bool:
        """Whether it is a sum of positions, each times sizes."""
        varying = ([atom.op for atom in monomial if atom.op != "size"] for monomial in self.terms)
        return all(ops in ([], ["position"]) for ops in varying)

    def node(self) -> Node:
        terms = []
        for monomial in sorted(self.terms, key=lambda m: (not m, [*map(key_of, m)])):
            factor = self.terms[monomial]
            factors = [const(factor, INDEX)] if factor != 1 or not monomial else []
            terms.append(functools.reduce(operator.mul, [*monomial, *factors]))
        return functools.reduce(operator.add, terms) if terms else const(0, INDEX)

    def replaced(self, atoms: Mapping[Node, Poly]) -> Poly:
        total = Poly()
        for monomial, factor in self.terms.items():
            total += product(atoms.get(atom, atom) for atom in monomial) * factor
        return total

    def step(self, axis: Axis) -> Poly | None:
        """What one step along `axis` adds. None if that is not the same everywhere along it."""
        at, found = axis.position, []
        for monomial, factor in self.terms.items():
            along = [atom for atom in monomial if axis in atom.axes]
            if along and along != [at]:
                return None
            if along:
                found.append((tuple(atom for atom in monomial if atom is not at), factor))
        return Poly(found)

    def evaluate(self, value_of: Callable[[Node], int]) -> int:
        return sum(
            functools.reduce(operator.mul, map(value_of, monomial), factor)
            for monomial, factor in self.terms.items()
        )


def product(factors: Iterable[Poly | Node | int]) -> Poly:
    return functools.reduce(operator.mul, factors, Poly.of(1))


Bounds = tuple[Poly | None, Poly | None]
Judge = Callable[[Poly], bool]
"""Says whether something is certainly not negative."""

_scales: weakref.WeakKeyDictionary[Node, float] = weakref.WeakKeyDictionary()

LARGE = 2**31
"""A factor below this leaves room in int64 for the positions and sizes that it multiplies."""
MARKED_LARGE = ("mul", 1)
"""How the expression of a `size` starts if an int argument makes it `LARGE` or more."""


def is_given(expr: object) -> bool:
    """Whether the expression of a `size` holds an int argument."""
    return type(expr) is tuple and (expr[:1] == ("int",) or any(map(is_given, expr)))


def _scale_of_atom(atom: Node) -> float:
    if atom.op in ("size", "position"):
        return math.inf if atom.op == "size" and atom.attr[:2] == MARKED_LARGE else 1
    if atom.op not in ("quotient", "fmod", "lesser", "greater", "abs"):
        return math.inf
    if atom not in _scales:
        ends = [end for end in _bounds_of_atom(atom, is_natural) if end is not None]
        scales = [_scale(x) for x in (ends if len(ends) == 2 else map(Poly.of, atom.args))]
        divisor = atom.args[1].value if atom.op == "quotient" else 1
        _scales[atom] = max(1, max(scales) / abs(divisor or 1))
    return _scales[atom]


def _scale(x: Poly) -> float:
    """The most that it multiplies positions and sizes by. A tensor's values have no such limit."""
    scaled = (atom for atoms in x.terms if len(atoms) > 1 for atom in atoms)
    if any(atom.op == "size" and is_given(atom.attr) for atom in scaled):
        return math.inf
    return max(
        (
            min(abs(factor), 2**63) * math.prod(map(_scale_of_atom, atoms))
            for atoms, factor in x.terms.items()
        ),
        default=0,
    )


def may_wrap(x: Node) -> bool:
    """Whether its own sums and products may pass an end of int64, and so leave its bounds."""
    return x.op in _RING and _scale(Poly.of(x)) >= LARGE


def _bounds_of_operand(x: Node, judge: Judge) -> Bounds:
    return (None, None) if may_wrap(x) else bounds(Poly.of(x), judge)


def _bounds_of_atom(atom: Node, judge: Judge) -> Bounds:
    """These hold for the value that a kernel computes, so memory may be read on their word."""
    if atom.op == "size":
        return Poly.of(atom), Poly.of(atom)
    if atom.op == "position":
        return Poly(), Poly.of(atom.attr.size) - 1
    if atom.op in ("quotient", "fmod") and all(
        not may_wrap(x) and is_natural(Poly.of(x)) for x in atom.args
    ):
        has_end = atom.op == "fmod" and not atom.args[1].axes
        return Poly(), Poly.of(atom.args[1]) - 1 if has_end else None
    if atom.op == "abs" and _scale(Poly.of(atom.args[0])) < LARGE:
        return Poly(), None
    if atom.op in ("lesser", "greater"):
        limits_first = sorted(atom.args, key=lambda x: len(x.axes))
        lows, highs = zip(*(_bounds_of_operand(x, judge) for x in limits_first), strict=True)
        if atom.op == "lesser":
            return _common(lows, -1, judge), _first(highs)
        return _first(lows), _common(highs, 1, judge)
    return None, None


def _first(candidates: Iterable[Poly | None]) -> Poly | None:
    return next((x for x in candidates if x is not None), None)


def _common(both: tuple[Poly | None, ...], sign: int, judge: Judge) -> Poly | None:
    """The one that is known to be the larger, or with a `sign` of -1 the smaller."""
    a, b = both
    if a is None or b is None:
        return None
    return a if judge((a - b) * sign) else b if judge((b - a) * sign) else None


def bounds(x: Poly, judge: Judge) -> Bounds:
    """The least and the most that it can be while all its axes have elements, in sizes alone."""
    ends: list[Poly | None] = [Poly(), Poly()]
    for monomial, factor in x.terms.items():
        varying = [atom for atom in monomial if atom.op != "size"]
        scale = product(atom for atom in monomial if atom.op == "size") * factor
        own: Bounds = (Poly.of(1), Poly.of(1))
        if varying:
            own = _bounds_of_atom(varying[0], judge) if len(varying) == 1 else (None, None)
        for k, end in enumerate(own if factor > 0 else own[::-1]):
            known = ends[k]
            ends[k] = None if end is None or known is None else known + end * scale
    return ends[0], ends[1]


def is_natural(x: Poly) -> bool:
    """Whether it is certainly not negative."""
    low = bounds(x, is_natural)[0]
    return low is not None and all(factor > 0 for factor in low.terms.values())


def below(a: Poly, b: Poly | Node | int) -> Node:
    """`a < b`, as a constant where bounds decide it."""
    gap = Poly.of(b) - a
    if is_natural(gap - 1) or is_natural(-gap):
        return const(is_natural(gap - 1), torch.bool)
    return a.node() < Poly.of(b).node()


def both(*conditions: Node) -> Node:
    if any(x.value is False for x in conditions):
        return const(False, torch.bool)
    open_ = list(dict.fromkeys(x for x in conditions if x.value is None))
    return functools.reduce(operator.and_, open_) if open_ else const(True, torch.bool)


def inside(index: Poly, size: Poly | Node | int) -> Node:
    return both(below(Poly.of(-1), index), below(index, size))


def _without(monomial: Monomial, divisor: Monomial) -> Monomial | None:
    rest = list(monomial)
    for atom in divisor:
        if atom not in rest:
            return None
        rest.remove(atom)
    return tuple(rest)


def multiples(x: Poly, divisor: Poly) -> tuple[Poly, Poly]:
    """q and r with x = q * divisor + r, where r has no term that the divisor divides."""
    if not divisor.terms:
        return Poly(), x
    lead, times = max(divisor.terms.items(), key=lambda t: (len(t[0]), [*map(key_of, t[0])]))
    whole = Poly()
    while found := [
        (rest, factor // times)
        for monomial, factor in x.terms.items()
        if (rest := _without(monomial, lead)) is not None and (factor % times == 0 or not monomial)
        if factor // times
    ]:
        whole, x = whole + Poly(found), x - Poly(found) * divisor
    return whole, x


def divided(x: Poly, divisor: Poly) -> tuple[Poly, Poly]:
    """Python's `divmod`, for a positive divisor."""
    whole, rest = multiples(x, divisor)
    if rest == 0 or inside(rest, divisor).value:
        return whole, rest
    if inside(rest + divisor, divisor).value:
        return whole - 1, rest + divisor
    a, b = rest.node(), divisor.node()
    quotient, remainder = p.quotient(a, b), p.fmod(a, b)
    if not is_natural(rest):
        quotient = p.where(remainder < 0, quotient - 1, quotient)
        remainder = p.where(remainder < 0, remainder + b, remainder)
    return whole + quotient, Poly.of(remainder)


def digits(index: Poly, sizes: Iterable[Poly | Node]) -> list[Poly]:
    """A flat index as one for each of `sizes`, slowest first. Only that can be out of range."""
    sizes, found = list(sizes), []
    for size in reversed(sizes[1:]):
        index, digit = divided(index, Poly.of(size))
        found.append(digit)
    return [index, *reversed(found)] if sizes else []


def flat(indices: Iterable[Poly | Node], sizes: Iterable[Poly | Node]) -> Poly:
    total = Poly()
    for index, size in zip(indices, sizes, strict=True):
        total = total * size + index
    return total


def flat_position(axes: Iterable[Axis]) -> Poly:
    axes = list(axes)
    return flat((axis.position for axis in axes), (axis.size for axis in axes))
