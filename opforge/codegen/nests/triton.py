"""One kernel of a program over axes as Triton source."""

from __future__ import annotations

import math
from dataclasses import dataclass

import torch

from ...spec.axes.indices import ordered
from ...spec.graph import Node
from ..triton import Flat, identifier
from ..triton_dialect import type_of
from .homes import Home, word
from .statements import Statement
from .triton_loops import indented
from .triton_sums import TritonSums, identity_of
from .triton_values import Scope


@dataclass(frozen=True, eq=False)
class TritonNest:
    """It answers what a `Launch` asks of a kernel."""

    name: str
    body: tuple[str, ...]
    targets: tuple[Home | int, ...]
    dtypes: list[torch.dtype]
    given: tuple[Node, ...]
    """The numbers that it takes, and the sizes that are floats."""
    sizes: tuple[Node, ...]
    form = Flat()
    constants = ()

    @property
    def entry(self) -> str:
        return identifier(self.name)

    @property
    def title(self) -> str:
        return self.name

    @property
    def pointers(self) -> list[int]:
        return list(range(len(self.targets)))

    @property
    def numbers(self) -> dict[str, torch.dtype]:
        return {f"x{k}": x.dtype for k, x in enumerate(self.given)}

    @property
    def fixed(self) -> list[str]:
        return [f"n{k}" for k in range(len(self.sizes))]

    def functions(self) -> str:
        taken = [
            *(f"p{k}" for k in self.pointers),
            *self.numbers,
            *self.fixed,
        ]
        return f"@triton.jit\ndef {self.entry}({', '.join(taken)}):\n" + "".join(
            f"    {s}\n" for s in self.body
        )


class TritonWriter(TritonSums):
    def scan(self, s: Statement) -> None:
        (kind, axis, reverse), values, dtype = s.node.attr, self.values, s.node.dtype
        others, in_blocks = s.node.axes - {axis}, axis in self.tiled.blocks
        shape = [
            math.prod(self.tiled.blocks[a] for a in values.dims(others)),
            self.tiled.blocks.get(axis, 1),
        ]
        only_adds = s.terms[0].value == 1 and kind == "linear"
        wide = torch.float64 if only_adds and dtype.is_floating_point and not in_blocks else dtype
        if in_blocks:
            state, other = (
                values.named(f"tl.full([{shape[0]}, 1], 0, {type_of(dtype)})", self.root)
                for _ in range(2)
            )
        else:
            state, other = (self.full(others, identity_of(s, wide), self.root) for _ in range(2))
        with self.loop([axis], self.root, reverse=reverse) as scope:
            terms = [values.spread(values.value(x, scope), x.axes, s.node.axes) for x in s.terms]
            if in_blocks:
                live = values.masks(s.node.axes, scope)
                a, b = (
                    values.named(f"tl.reshape(tl.where({live}, {x}, {start}), {shape})", scope)
                    for x, start in zip(terms, (1, 0), strict=True)
                )
                step = (
                    f"{other} = running_sum({b}, {state}, {other}"
                    if only_adds
                    else f"= recurrence({a}, {b}, {state}, tl.full([{shape[0]}, 1], 1, tl.int1)"
                )
                scope.lines.append(
                    f"before, {state}{', ' if only_adds else ' '}{step}, {int(reverse)})"
                )
                self.keep(s, f"tl.reshape(before, {values.shape(s.node.axes)})", scope)
                return
            self.keep(s, f"{other if kind == 'imag' else state}.to({type_of(dtype)})", scope)
            if kind in ("real", "imag"):
                ar, ai, br, bi = terms
                real = f"{ar} * {state} - {ai} * {other} + {br}"
                scope.lines.append(
                    f"{state}, {other} = {real}, {ar} * {other} + {ai} * {state} + {bi}"
                )
            elif kind == "max":
                scope.lines.append(f"{state} = tl.where({terms[0]} > {state}, {terms[0]}, {state})")
            elif only_adds and dtype is torch.float64:
                scope.lines.append(f"{state}, {other} = add_to_pair({state}, {other}, {terms[1]})")
            else:
                kept = state if only_adds else f"{terms[0]} * {state}"
                scope.lines.append(f"{state} = {kept} + {terms[1]}.to({type_of(wide)})")

    def keep(self, s: Statement, text: str, scope: Scope) -> None:
        home = self.tiled.shares.get(s.node) or self.homes[s.node]
        pointer = self.values.pointer(home, home.dtype)
        if home.shared_by:
            pointer, text = (
                f"{pointer} + share * {self.values.size(home.share)}",
                f"{text}.to({type_of(home.dtype)})",
            )
        self.values.store(pointer, home.address(), s.node.axes, scope, text)

    def opened(self) -> None:
        """Find this program's block of the grid."""
        root, order = self.root, [*self.tiled.blocks]
        root.lines += ["zero = tl.full((), 0, tl.int64)"]
        grid = sorted(
            ordered(self.tiled.kernel.grid), key=lambda a: order.index(a) if a in order else -1
        )
        root.lines.append(f"share = {self.bind(grid, '(zero + tl.program_id(0))', root)}")
        for axis in self.values.dims(self.tiled.whole):
            self.start(axis, "zero", root)

    def source(self, name: str) -> TritonNest:
        self.opened()
        values, root = self.values, self.root
        for s in self.tiled.kernel.statements:
            if s.kind == "recur":
                self.scan(s)
            elif not s.store and s.node in self.homes:
                self.keep(s, values.value(s.node, root), root)
        stores = [s.store for s in self.tiled.kernel.statements if s.store]
        for inner in dict.fromkeys(frozenset(x.axes) - set(root.places) for x in stores):
            looped = sorted(ordered(inner), key=lambda axis: axis in self.tiled.blocks)
            with self.loop(looped, root) as scope:
                for slot, x, address, axes in stores:
                    if set(axes) - set(root.places) == inner:
                        text = values.spread(values.value(x, scope), x.axes, axes)
                        values.store(values.pointer(slot, x.dtype), address, axes, scope, text)
        return self.finished(name)

    def finishing(self, name: str) -> TritonNest:
        """The kernel that adds the shares of a split one up."""
        self.opened()
        values, root = self.values, self.root
        for n, shares in self.tiled.shares.items():
            s, home, scope = self.own[n], self.homes[n], Scope(root)
            total = self.full(n.axes, identity_of(s, shares.dtype), root)
            pointer = f"{values.pointer(shares, shares.dtype)} + part * {values.size(shares.share)}"
            term = values.named(values.load(pointer, shares.address(), n.axes, scope), scope)
            is_max = getattr(n.attr, "kind", "") == "max"
            scope.lines.append(
                f"{total} = tl.where({term} > {total}, {term}, {total})"
                if is_max
                else f"{total} += {term}"
            )
            root.lines += [
                f"for part in range(zero, {values.size(word('shares', None))}):",
                *indented(scope.lines),
            ]
            values.store(
                values.pointer(home, home.dtype),
                home.address(),
                n.axes,
                root,
                f"{total}.to({type_of(home.dtype)})",
            )
        return self.finished(f"{name}_finish")

    def finished(self, name: str) -> TritonNest:
        values = self.values
        kinds = [dtype for _, dtype in values.pointers.values()]
        return TritonNest(
            name,
            tuple(self.root.lines),
            tuple(values.pointers),
            kinds,
            tuple(values.numbers),
            tuple(values.sizes),
        )
