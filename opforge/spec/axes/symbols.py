"""What is known of a trace's sizes once its formula has run: which are equal, and which are
products or sums of others."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import Any

from ..graph import Node, node
from ..rows.sizes import Expr, evaluate, expr_of
from .indices import (
    INDEX,
    LARGE,
    MARKED_LARGE,
    Axis,
    Poly,
    bounds,
    fresh_axes,
    is_given,
    is_natural,
    multiples,
    product,
)

Fine = tuple[tuple[Axis, ...], ...]
"""The axes of each dimension: none for a size of 1, and several where a reshape splits it."""


def flattened(fine: Fine) -> tuple[Axis, ...]:
    return tuple(axis for dim in fine for axis in dim)


class Symbols:
    def __init__(self, guards: dict[Expr, bool], shapes: Sequence[Any]) -> None:
        self.guards, self.shapes = guards, shapes
        self.products: list[Sequence[Any]] = []
        """Sizes that a reshape makes one dimension of, or one dimension into."""
        self.sums: list[Sequence[Any]] = []
        """Sizes that `cat` makes one dimension of."""
        self._solved: dict[Node, Poly] = {}
        self._known: dict[Expr, Poly] = {}

    def settle(self) -> None:
        """Solve the equalities, so that sizes which must be equal are one and share their axes."""
        for (name, *sides), holds in list(self.guards.items()):
            if (
                name == "eq"
                and holds
                and all(type(evaluate(x, self.shapes)) is not float for x in sides)
            ):
                self._equate(self._expanded(sides[0]) - self._expanded(sides[1]))

    def _equate(self, zero: Poly) -> None:
        candidates = []
        for monomial, factor in zero.terms.items():
            rest = (Poly([(monomial, factor)]) - zero) * factor
            if len(monomial) == 1 and abs(factor) == 1 and monomial[0] not in rest.atoms:
                is_plain = all(times > 0 for times in rest.terms.values())
                candidates.append((is_plain, repr(monomial[0].attr), monomial[0], rest))
        if candidates:
            *_, atom, value = max(candidates, key=lambda found: found[:2])
            self._solved = {x: poly.replaced({atom: value}) for x, poly in self._solved.items()}
            self._solved[atom] = value

    def _expanded(self, expr: Expr) -> Poly:
        if type(expr) is not tuple:
            return Poly.of(int(expr))
        if expr[0] == "linear":
            return sum((self._expanded(x) * factor for x, factor in expr[2]), Poly.of(expr[1]))
        if expr[0] == "mul":
            return self._expanded(expr[1]) * self._expanded(expr[2])
        if expr[0] in ("floordiv", "mod"):
            divisor = self._expanded(expr[2])
            whole, rest = multiples(self._expanded(expr[1]), divisor)
            if rest == 0 or 0 < (rest.value or 0) < (divisor.value or 0):
                return whole if expr[0] == "floordiv" else rest
        sign = 1 if expr[0] == "dim" or self._holds(("le", 0, expr)) else -1
        magnitude = expr if sign > 0 else ("mul", -1, expr)
        if is_given(expr) and self._holds(("le", LARGE, magnitude)):
            magnitude = (*MARKED_LARGE, magnitude)
        atom = node("size", INDEX, attr=magnitude)
        return self._solved.get(atom, Poly.of(atom)) * sign

    def _holds(self, test: Expr) -> bool:
        self.guards[test] = bool(evaluate(test, self.shapes))
        return self.guards[test]

    def poly(self, size: Any) -> Poly:
        expr = expr_of(size)
        if expr not in self._known:
            self._known[expr] = self._expanded(expr)
        return self._known[expr]

    def never_negative(self, x: Poly) -> bool:
        """Whether bounds show that for this call. The trace then serves only such calls."""
        low = bounds(x, is_natural)[0]
        if low is None:  # such as a clamp to `n - 1`, which is not negative unless n is 0
            low = bounds(x, self.never_negative)[0]
        if low is None or all(factor > 0 for factor in low.terms.values()):
            return low is not None
        total: Expr = 0
        for monomial, factor in low.terms.items():
            term: Expr = factor
            for atom in monomial:
                term = ("mul", term, atom.attr)
            total = ("add", total, term)
        return self._holds(("le", 0, total))

    @functools.cached_property
    def _factors(self) -> dict[Poly, list[Poly]]:
        found: dict[Poly, list[Poly]] = {}
        for sizes in self.products:
            factors = [x for x in map(self.poly, sizes) if x != 1]
            if len(factors) > 1 and 0 not in factors:
                found.setdefault(product(factors), factors)
        return found

    def pieces(self, size: Any) -> list[Poly]:
        """The lengths that a dimension of this size was joined from."""
        whole = self.poly(size)
        joins = ([*map(self.poly, sizes)] for sizes in self.sums)
        return next((found for found in joins if sum(found, Poly()) == whole), [whole])

    def _split(self, size: Poly) -> list[Node]:
        if size in self._factors:
            return [part for factor in self._factors[size] for part in self._split(factor)]
        return [] if size == 1 else [size.node()]

    def axes(self, sizes: Iterable[Poly], avoid: Iterable[Axis] = ()) -> Fine:
        splits = [self._split(size) for size in sizes]
        found = iter(fresh_axes((size for split in splits for size in split), avoid))
        return tuple(tuple(next(found) for _ in split) for split in splits)


def value_of(size: Node, params: Sequence[Any]) -> Any:
    """What a node of sizes alone is in a call."""
    if size.op == "size":
        return evaluate(size.attr, params)
    return Poly.of(size).evaluate(lambda atom: evaluate(atom.attr, params))
