"""A program over axes on the CPU: sharing each kernel's grid out, and calling them in turn."""

from __future__ import annotations

import array
import ctypes
import functools
import math
import mmap
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from ...codegen.cpu import NATIVE
from ...codegen.nests import cpu_plan
from ...codegen.nests.cpu import CpuSource, CpuWriter
from ...codegen.nests.cpu_plan import Planned
from ...codegen.nests.factors import with_torchs_products
from ...codegen.nests.homes import Home
from ...codegen.nests.memory import Facts, Layout, cost
from ...codegen.nests.prepare import prepare
from ...spec.axes.indices import Axis
from ...spec.axes.nodes import dims_of
from ...spec.axes.program import AxisProgram
from ..nests import Product, Schedules, Sizes
from ..work import NestWork, Step
from . import build, machine, pool
from .build import Unit
from .plan import HUGE_PAGES_FROM

_WORTH_A_TASK = 1 << 17
"""Rough instructions on single elements."""
_MOST_TASKS = 256
_TERMS_A_SHARE = 128
_MOST_SHARES, _MOST_LARGE_SHARES, _LARGE = 64, 8, 1 << 14

_Entry = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_char_p, ctypes.c_void_p, ctypes.c_void_p)
_Sort = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int64, ctypes.c_int64, ctypes.c_void_p)


class CpuNests:
    """A program's kernels, for one layout."""

    def __init__(self, program: AxisProgram, layout: Layout, facts: Facts) -> None:
        prepared = prepare(program, layout, NATIVE, True, facts)
        prepared = with_torchs_products(program, prepared, NATIVE, facts)
        self.kernels, self.stored = cpu_plan.plan(program, prepared, facts)
        self.sources = {
            planned: CpuWriter(planned, self.stored.values(), facts).source()
            for planned in self.kernels
            if planned.nesting is not None
        }
        self.units = {
            planned: Unit(source.text, source.text.__str__, alone=len(source.text) > 12_000)
            for planned, source in self.sources.items()
        }
        self.costs = {
            planned: [
                (s.domain, 1 if s.kind == "dot" else 2 + sum(map(cost, s.terms)))
                for s in planned.kernel.statements
            ]
            for planned in self.sources
        }


SCHEDULES = Schedules(CpuNests)


def _parts(source: CpuSource, work: int, sums: dict[Home, int], sizes: Sizes) -> dict[Axis, int]:
    """How many parts each axis of the grid is cut into. The thread count has no say, since the
    parts of an axis that is summed along decide the bits. `sums` has the terms of each."""
    parts, wanted = dict.fromkeys(source.granules, 1), min(work // _WORTH_A_TASK, _MOST_TASKS)

    def burden(axis: Axis) -> tuple[bool, int]:
        """An innermost axis comes last, or each thread would read memory in scraps."""
        is_innermost = source.granules[axis] not in (1, cpu_plan.TILE)
        return is_innermost, sum(sizes(home.length) for home in sums if axis in home.shared_by)

    for axis in sorted(parts, key=burden):
        tasks = math.prod(parts.values())
        most = min(-(-sizes(axis.size) // source.granules[axis]), wanted // tasks)
        if burden(axis)[0] or source.granules[axis] == cpu_plan.TILE:
            most = min(most, -(-(_MOST_LARGE_SHARES if burden(axis)[0] else _MOST_SHARES) // tasks))
        for home in (home for home in sums if axis in home.shared_by):
            limit = _MOST_LARGE_SHARES if sizes(home.length) > _LARGE else _MOST_SHARES
            terms = max(sums[home] // _TERMS_A_SHARE, 2)
            most = min(
                most, -(-limit // tasks), terms // math.prod(parts[a] for a in home.shared_by)
            )
        parts[axis] = max(most, 1)
    return parts


class CpuNestPlan:
    def __init__(self, nest: NestWork, fresh: dict[int, int]) -> None:
        self.nest, self.sizes = nest, Sizes(nest)
        self.built = SCHEDULES.find(nest, self.sizes)
        self.huge = [slot for slot, size in fresh.items() if size >= HUGE_PAGES_FROM]
        kinds = {
            (planned.nesting is None, s.kind)
            for planned in self.built.kernels
            for s in planned.kernel.statements
        }
        self.helpers: dict[str, Unit] = {}
        if (False, "dot") in kinds:
            flags = ["-DOPFORGE_PAIRS"] * machine.multiplies_pairs()
            self.helpers["product.cpp"] = build.template_unit("product.cpp", *flags)
        if (True, "sorted") in kinds:
            self.helpers["sort.cpp"] = build.template_unit("sort.cpp")
        self.units = [*self.helpers.values(), *self.built.units.values()]

    def words(self, planned: Planned) -> list[int]:
        """Those of `Call::Words` from `tasks` on."""
        source, sizes = self.built.sources[planned], self.sizes
        own = {planned.homes[s.node]: s.over for s in planned.kernel.statements if not s.store}
        sums = {home: sizes.count(over) for home, over in own.items() if home.shared_by}
        work = sum(sizes.count(axes) * each for axes, each in self.built.costs[planned])
        parts = _parts(source, work, sums, sizes)
        sizes.planned |= {("parts", axis): count for axis, count in parts.items()}
        sizes.planned |= {
            ("shares", home): math.prod(map(parts.__getitem__, home.shared_by)) for home in sums
        }
        offsets, scratch = sizes.offsets(source.scratch)
        sizes.planned |= {("offset", k): offset for k, offset in enumerate(offsets)}
        values = [sizes.atom(atom) for atom in source.sizes]
        bits = [
            struct.unpack("q", struct.pack("d", x))[0] if atom.dtype.is_floating_point else x
            for atom, x in zip(source.sizes, values, strict=True)
        ]
        return [math.prod(parts.values()), scratch, *bits]

    def step(self, parallel_for: int, packed: Callable[[Any], bytes]) -> Step:
        built, sizes = self.built, self.sizes
        helpers = dict(zip(self.helpers, build.addresses(list(self.helpers.values())), strict=True))
        words = {planned: self.words(planned) for planned in built.sources}
        offsets, total = sizes.offsets(built.stored.values())
        places = dict(zip(built.stored.values(), offsets, strict=True))
        calls: list[Callable[[Sequence[Any], torch.Tensor], None]] = []
        native = []
        for planned in built.kernels:
            first = planned.kernel.statements[0].node
            if planned in words:
                own = [parallel_for, helpers.get("product.cpp", 0), *words[planned]]
                (address,) = build.addresses([built.units[planned]])
                entry = functools.partial(_Entry(address), array.array("q", own).tobytes())
                native.append((address, own, built.sources[planned]))
                calls.append(
                    functools.partial(_kernel, entry, built.sources[planned], places, packed)
                )
            elif first.op == "dot":
                calls.append(
                    functools.partial(
                        Product(self.nest, planned.kernel, built.stored, sizes), places
                    )
                )
            else:
                keys, counts = (
                    first.args[0],
                    (sizes.count(dims_of(first.args[0])), sizes(first.args[1])),
                )
                ends = places[built.stored[keys.args[0]]], places[built.stored[first]]
                calls.append(functools.partial(_sort, _Sort(helpers["sort.cpp"]), ends, counts))
        is_large = self.huge or total >= HUGE_PAGES_FROM or self.nest.places
        if is_large or len(native) < len(calls):
            return _NestStep(calls, total, self.huge, self.nest.given)
        rooms = {home: sizes.offsets([home])[1] for home in places}
        return _NativeNestStep(calls, total, (), self.nest.given, native, rooms)


def _kernel(
    entry: Any,
    source: CpuSource,
    places: dict[Home, int],
    packed: Any,
    values: Sequence[Any],
    arena: torch.Tensor,
) -> None:
    start = arena.data_ptr()
    own = [
        values[x].data_ptr() if isinstance(x, int) else start + places[x] for x in source.pointers
    ]
    pointers = array.array("Q", own)
    numbers = array.array("d", b"".join([packed(values[slot]) for slot in source.numbers]))
    if entry(pointers.buffer_info()[0], numbers.buffer_info()[0]):
        raise MemoryError("opforge: no memory is left for a kernel's scratch space")


def _sort(
    sort: Any,
    ends: tuple[int, int],
    counts: tuple[int, int],
    values: Sequence[Any],
    arena: torch.Tensor,
) -> None:
    sort(arena.data_ptr() + ends[0], *counts, arena.data_ptr() + ends[1])


@dataclass
class _NestStep:
    calls: Sequence[Callable[..., None]]
    arena_bytes: int
    huge: Sequence[int]
    given: Callable[[Sequence[Any]], Sequence[Any]]

    def __post_init__(self) -> None:
        self.trades = pool.steps({0: self.arena_bytes})

    def __call__(self, values: Sequence[Any]) -> None:
        arena = torch.empty(self.arena_bytes, dtype=torch.uint8, device="cpu")
        for trade in self.trades:
            trade([arena])
        for slot in self.huge:
            _advise_huge_pages(values[slot])
        if self.arena_bytes >= HUGE_PAGES_FROM:
            _advise_huge_pages(arena)
        values = self.given(values)
        for call in self.calls:
            call(values, arena)


@dataclass
class _NativeNestStep(_NestStep):
    """Generated kernels alone, which the launcher can call. It gives each home a tensor."""

    kernels: Sequence[tuple[int, list[int], CpuSource]]
    rooms: dict[Home, int]

    def record(self, recorder: Any, values: Sequence[Any]) -> None:
        cpu = torch.device("cpu")
        held = {home: recorder.empty((n,), torch.uint8, cpu) for home, n in self.rooms.items()}
        for address, words, source in self.kernels:
            tensors = [values[x] if isinstance(x, int) else held[x] for x in source.pointers]
            numbers = [values[slot] for slot in source.numbers]
            recorder.cpu_step(address, words[2], tensors, numbers, words)


def _advise_huge_pages(x: torch.Tensor) -> None:
    """Page faults cost more than a loop, and huge pages take a 512th as many."""
    if hasattr(mmap, "MADV_HUGEPAGE"):
        start = -(-x.data_ptr() // mmap.PAGESIZE) * mmap.PAGESIZE
        length = ctypes.c_size_t(x.data_ptr() + x.nbytes - start)
        ctypes.CDLL(None).madvise(ctypes.c_void_p(start), length, mmap.MADV_HUGEPAGE)
