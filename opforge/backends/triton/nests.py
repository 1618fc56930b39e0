"""The launches of a program over axes, and the steps of torch's between them."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ...codegen.nests import triton_plan
from ...codegen.nests.factors import with_torchs_products
from ...codegen.nests.homes import Home
from ...codegen.nests.memory import Facts, Layout
from ...codegen.nests.prepare import prepare
from ...codegen.nests.triton import TritonNest, TritonWriter
from ...codegen.nests.triton_plan import Tiled
from ...codegen.triton_dialect import NATIVE
from ...spec.axes.nodes import dims_of
from ...spec.axes.program import AxisProgram
from ...spec.graph import Node
from ..nests import Product, Schedules, Sizes, held_in
from ..work import NestWork, Step
from .launch import Launch

_PROGRAMS, _MOST_SHARES, _TRIPS_A_SHARE = 1024, 256, 4
_ARENA = -1
"""The slot of the memory between kernels."""


class TritonNests:
    def __init__(self, program: AxisProgram, layout: Layout, facts: Facts) -> None:
        prepared = prepare(program, layout, NATIVE, False, facts)
        prepared = with_torchs_products(program, prepared, NATIVE, facts)
        self.kernels, self.stored, held = triton_plan.plan(program, prepared, facts)
        self.sources: list[list[TritonNest]] = []
        for k, tiled in enumerate(self.kernels):
            kinds = (TritonWriter.source, TritonWriter.finishing)[
                : tiled.kernel.is_generated + bool(tiled.shares)
            ]
            self.sources.append(
                [
                    write(TritonWriter(tiled, self.stored, held, facts), f"kernel{k}")
                    for write in kinds
                ]
            )


SCHEDULES = Schedules(TritonNests)


class TritonNestPlan:
    def __init__(self, nest: NestWork) -> None:
        self.name, self.sizes, self.nest = nest.name, Sizes(nest), nest
        self.built = built = SCHEDULES.find(nest, self.sizes)
        self.shares = [self._shares(tiled) for tiled in built.kernels]
        homes = [*built.stored.values()]
        for tiled, count in zip(built.kernels, self.shares, strict=True):
            homes += tiled.shares.values()
            self.sizes.planned |= {("shares", home): count for home in tiled.shares.values()}
        offsets, self.arena_bytes = self.sizes.offsets(homes)
        self.places = dict(zip(homes, offsets, strict=True))

    def _blocks(self, tiled: Tiled, axes: Any) -> int:
        return math.prod(-(-self.sizes(axis.size) // tiled.blocks.get(axis, 1)) for axis in axes)

    def _shares(self, tiled: Tiled) -> int:
        if not tiled.shares:
            return 1
        trips = self._blocks(tiled, next(iter(tiled.shares)).attr.over) // _TRIPS_A_SHARE
        return max(
            min(_PROGRAMS // max(self._blocks(tiled, tiled.kernel.grid), 1), _MOST_SHARES, trips), 1
        )

    def launches(self, k: int) -> list[Launch]:
        tiled, sizes, found = self.built.kernels[k], self.sizes, []
        sizes.planned["shares", None] = self.shares[k]
        for kernel, shares in zip(self.built.sources[k], (self.shares[k], 1), strict=False):
            fixed = dict(zip(kernel.fixed, map(sizes.atom, kernel.sizes), strict=True))
            slots = [
                (x if x.op == "number" else x.args[0]).attr for x in kernel.given if x.op != "size"
            ]
            floats = {x: float(sizes.atom(x)) for x in kernel.given if x.op == "size"}
            launch = Launch(
                kernel,  # type: ignore[arg-type]
                tuple(
                    (x, 0) if isinstance(x, int) else (_ARENA, self.places[x])
                    for x in kernel.targets
                ),
                tuple(slots),
                fixed,
                self._blocks(tiled, tiled.kernel.grid) * shares,
                tiled.threads,
                {name: 16 for name, size in fixed.items() if size % 16 == 0},
                functools.partial(_numbers, kernel.given, floats),
            )
            found += [launch] if launch.programs else []
        return found

    @property
    def calls(self) -> list[Launch]:
        return [launch for k in range(len(self.shares)) for launch in self.launches(k)]

    def step(self, launching: Callable[[Launch], Step], device: torch.device) -> Step:
        built, steps = self.built, list[Step]()
        for k, tiled in enumerate(built.kernels):
            first = tiled.kernel.statements[0].node
            if tiled.kernel.is_generated:
                steps += map(launching, self.launches(k))
                continue
            own = (
                Product(self.nest, tiled.kernel, built.stored, self.sizes)
                if first.op == "dot"
                else _Sort(first, built.stored, self.sizes)
            )
            steps.append(lambda values, own=own: own(self.places, values, values[_ARENA]))  # type: ignore[misc]

        def run(values: Sequence[Any]) -> None:
            values = (
                *self.nest.given(values),
                torch.empty(self.arena_bytes, dtype=torch.uint8, device=device),
            )
            for step in steps:
                step(values)

        return run


def _numbers(given: Sequence[Node], floats: dict[Node, float], numbers: Sequence[Any]) -> list[Any]:
    rest = iter(numbers)
    return [
        floats[x] if x in floats else next(rest) if x.op == "number" else getattr(next(rest), x.op)
        for x in given
    ]


class _Sort:
    """Torch's stable sort, which does not make the host wait."""

    def __init__(self, order: Node, homes: dict[Node, Home], sizes: Sizes) -> None:
        self.keys, self.order = homes[order.args[0].args[0]], homes[order]
        self.length, self.count = sizes.count(dims_of(order.args[0])), sizes(order.args[1]) + 2

    def __call__(self, places: dict[Home, int], values: Sequence[Any], arena: torch.Tensor) -> None:
        keys, positions = held_in(arena, places, self.keys)[: self.length].sort(stable=True)
        found = held_in(arena, places, self.order)
        found[: self.count] = torch.searchsorted(keys, torch.arange(self.count, device=keys.device))
        found[self.count : self.count + self.length] = positions
