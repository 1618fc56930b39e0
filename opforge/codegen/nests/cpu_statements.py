"""The statements of one innermost loop as C++, a vector at a time, or those between loops."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import torch

from ...spec.axes.indices import Axis, Poly
from ...spec.graph import Node
from ..cpu import type_of
from .cpu_names import Access, CpuNames, braced
from .cpu_plan import is_float_sum
from .cpu_values import CpuValues
from .loops import ForLoop, descend
from .statements import Statement

_IN_LANES = 8
"""The terms that a float32 lane takes before its sum goes to float64."""


def is_max(s: Statement) -> bool:
    return getattr(s.node.attr, "kind", None) == "max"


def identity_of(s: Statement, dtype: torch.dtype) -> str:
    kind = type_of(dtype)
    return (
        f"lowest<{kind}>()"
        if is_max(s)
        else f"{kind}(0)"
        if s.kind in ("dot", "recur")
        else f"kNothing<{kind}>"
    )


def _is_in_lanes(scan: Statement) -> bool:
    is_float = scan.node.dtype.is_floating_point
    return scan.node.attr.kind == "linear" and (is_float or scan.terms[0].value == 1)


def runs_in_lanes(loop: ForLoop) -> bool:
    """Listed positions, and scans other than real linear ones, go one element at a time."""
    return loop.is_leaf and not any(
        loop.level.axis in s.ordered_axes and (s.kind == "segment" or not _is_in_lanes(s))
        for s, _ in descend([loop])
    )


class Writing:
    def __init__(
        self,
        writer: CpuNames,
        statements: Sequence[Statement],
        axis: Axis | None,
        held: Collection[Node] | None = None,
    ) -> None:
        own = {s.node for s in statements if s.kind == "hold" and s.node.op != "copy"}
        self.writer, self.statements, self.axis = writer, statements, axis
        self.values = CpuValues(writer, axis, writer.nesting.held - own if held is None else held)
        self.registers: dict[Statement, str] = {}
        self.after: list[str] = []

    def scalars(self) -> list[str]:
        for s in self.statements:
            self.write(s)
        return ["constexpr int N = 1;", *self.values.before]

    def vectors(self, span: str, loop: ForLoop) -> list[str]:
        bodies = []
        for is_edge in (False, True):
            self.values.start(is_edge)
            for s in self.statements:
                self.write(s)
            bodies.append(self.values.lines)
        flushes = [
            f"{name}.flush();"
            for s, name in self.registers.items()
            if is_float_sum(s) and s.node.dtype is torch.float32
        ]
        first = [f"if (taken++ == {_IN_LANES}) {{ taken = 1; {' '.join(flushes)} }}"]
        return [*self._loop(span, bodies, first * bool(flushes), bool(loop.reverse)), *self.after]

    def any_lane(self, condition: Node, span: str) -> list[str]:
        """A loop that returns false as soon as `condition` holds."""
        bodies = []
        for is_edge in (False, True):
            self.values.start(is_edge)
            mask = self.values.vector(condition)
            mask = f"both({mask}, {self.values.lanes()}.mask<N>())" if is_edge else mask
            bodies.append([*self.values.lines, f"if (any({mask})) return false;"])
        return ["{", *self._loop(span, bodies, [], False), "}"]

    def _loop(
        self, span: str, bodies: list[list[str]], first: list[str], reverse: bool
    ) -> list[str]:
        assert self.axis is not None
        values, at = self.values, self.writer.place(self.axis)
        inner, edge = ([*first, *body] for body in bodies)
        start, going, step = "all.low", f"{at} < all.high", f"{at} += N"
        tests = [f"{at} >= inside.low", f"{at} + N <= inside.high"]
        if reverse:
            start = "all.low + (all.high - all.low + N - 1) / N * N - N"
            going, step, tests = f"{at} >= all.low", f"{at} -= N", tests[::-1]
        body = braced(f"if ({tests[0]}) for (; {tests[1]}; {step})", inner)
        body += braced(f"if ({going})", edge)
        return [
            f"constexpr int N = kVectorBytes / {values.widest};",
            f"const Span all = {span};",
            *values.before,
            f"const Span inside = all{''.join(values.limits.values())};",
            "i64 taken = 0;",
            *braced(f"for (i64 {at} = {start}; {going}; {step})", body),
        ]

    def write(self, s: Statement) -> None:
        values = self.values
        if s.store:
            target = Access(self.writer.pointer(s.store.slot), s.node.dtype, s.store.address)
            values.store(target, values.vector(s.node))
        elif s.kind == "hold":
            self.hold(s, values.vector(s.terms[0]))
        elif s.kind == "recur":
            self.hold(s, self.scan(s))
        elif s.kind == "scatter":
            home, at = self.writer.homes[s.node], self.writer.own(s)
            own = {axis.position: Poly() for axis in s.node.axes - s.domain}
            start = f"{at.pointer} + ({values.scalar(at.address.replaced(own))}) * 8"
            step = values.scalar((at.address.step(self.axis) if self.axis else None) or Poly())
            terms = f"{values.index(s.terms[1])}, {values.vector(s.terms[0])}"
            errors = values.scalar(home.errors)
            values.write(f"scatter({start}, {step}, {errors}, {terms}, {values.count});")
        elif self.axis in s.over:
            self.along(s)
        else:
            self.across(s)

    def hold(self, s: Statement, text: str) -> None:
        nesting = self.writer.nesting
        readers = [t for t in nesting.statements if s in nesting.needs[t]]
        self.values.define(s.node, text)
        is_passed_on = any(t not in self.statements or nesting.looks_up(t, s.node) for t in readers)
        if is_passed_on or self.writer.homes[s.node] in self.writer.stored:
            self.values.store(self.writer.own(s), text)

    def register(self, s: Statement, kind: str) -> bool:
        """Declare what a statement keeps from one vector to the next. False if that was done."""
        if s in self.registers:
            return False
        self.registers[s] = self.writer.fresh()
        self.values.before.append(f"{kind} {self.registers[s]};")
        return True

    def along(self, s: Statement) -> None:
        values, at, kind = self.values, self.writer.own(s), type_of(s.node.dtype)
        term = values.neutral(values.vector(s.terms[0]), identity_of(s, s.node.dtype))
        if self.register(s, f"{'Largest' if is_max(s) else 'Running'}<{kind}, N>"):
            errors, path = self.writer.homes[s.node].errors, self.writer.nesting.paths[s]
            adds = sum(loop.level.axis in s.over for loop in path) > 1
            place = f"{at.pointer}, {values.scalar(at.address)}, {values.scalar(errors)}"
            self.after.append(f"{self.registers[s]}.finish<{str(adds).lower()}>({place});")
        values.write(f"{self.registers[s]}.add({term});")

    def across(self, s: Statement) -> None:
        values, at, (x, *_) = self.values, self.writer.own(s), s.terms
        if s in self.writer.near:
            at = self.writer.access(self.writer.near[s])
            if x.op == "mul" and x not in values.held:
                factors = ", ".join(map(values.vector, x.args))
                values.store(at, f"fma({factors}, {values.load(at)})")
                return
        term = values.vector(x)
        if s not in self.writer.near and is_float_sum(s):
            self.add_wide(at, self.writer.homes[s.node].errors, term)
            return
        values.store(
            at,
            f"greater({term}, {values.load(at)})" if is_max(s) else f"{term} + {values.load(at)}",
        )

    def add_wide(self, at: Access, errors: Poly, term: str) -> None:
        values = self.values
        beyond = values.scalar(errors)
        place = f"{at.pointer}, {values.scalar(at.address)}, {beyond}"
        values.write(f"add_wide({place}, {term}, {values.count});")

    def scan(self, s: Statement) -> str:
        values, (kind, axis, reverse), own = self.values, s.node.attr, type_of(s.node.dtype)
        terms, lines = (
            [values.vector(x) for x in s.terms],
            values.lines if self.axis else values.before,
        )
        only_adds = s.terms[0].value == 1
        if axis == self.axis:
            wide = "f64" if s.node.dtype.is_floating_point else own
            self.register(
                s, f"Scan<{own}, {wide}, N, {str(reverse).lower()}, {str(only_adds).lower()}>"
            )
            a, b = (
                values.neutral(x, f"{own}({start})") for x, start in zip(terms, (1, 0), strict=True)
            )
            return values.named(f"{self.registers[s]}({a}, {b}, false)", lines)
        home = self.writer.near[s]
        at = self.writer.access(home)
        state = values.named(values.load(at), lines)
        other = at._replace(address=at.address + home.errors)
        if kind in ("real", "imag"):
            (ar, ai, br, bi), imaginary = terms, values.named(values.load(other), lines)
            values.store(at, f"{ar} * {state} - {ai} * {imaginary} + {br}")
            values.store(other, f"{ar} * {imaginary} + {ai} * {state} + {bi}")
            return state if kind == "real" else imaginary
        if kind == "max":
            values.store(at, f"greater({terms[0]}, {state})")
        elif home.has_errors:
            lost = values.named(values.load(other), lines)
            self.add_wide(at, home.errors, terms[1])
            return values.named(f"settled({state}, {lost})", lines)
        elif only_adds:
            values.store(at, f"{state} + convert<{type_of(home.dtype)}>({terms[1]})")
        else:
            fused = s.node.dtype.is_floating_point
            values.store(
                at,
                f"fma({terms[0]}, {state}, {terms[1]})"
                if fused
                else f"{terms[0]} * {state} + {terms[1]}",
            )
        return values.named(f"convert<{own}>({state})", lines)
