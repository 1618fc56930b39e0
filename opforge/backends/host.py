"""A graph of Python numbers, worked out on the host with the bits that a kernel gives.

NumPy's scalars do it at first. A long graph that keeps meeting new numbers gets a CPU kernel.
"""

from __future__ import annotations

import contextlib
import functools
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ..codegen.lower import lower
from ..codegen.scalars import function_of, scalar_type
from ..spec import prims
from ..spec.bounded import Bounded
from ..spec.dtypes import is_inexact
from ..spec.graph import Graph, walk
from .batch import Batch, Runner
from .errors import UnavailableError

_REMEMBERED = 64  # an optimiser gives each of its groups' numbers once for every parameter
_STEPS_BEFORE_KERNEL, _SHORT = 4096, 32


def _struct_code(dtype: torch.dtype) -> str:
    return "d" if is_inexact(dtype) else "q" if dtype.is_signed else "Q"


class Evaluator:
    """From the numbers of a call to those that its kernel takes."""

    def __init__(self, graph: Graph) -> None:
        machine = lower(graph, frozenset({torch.float16}))
        order = walk(machine.outputs)
        constants = [n for n in order if n.op == "const"]
        computed = [n for n in order if n.args]
        place = {n: i for i, n in enumerate((*machine.inputs, *constants, *computed))}
        self._types = [scalar_type(x.dtype) for x in machine.inputs]
        self._constants = [scalar_type(n.dtype)(n.value) for n in constants]
        self._steps = [(function_of(n), [place[x] for x in n.args]) for n in computed]
        self._results = [place[n] for n in machine.outputs]
        self._complex = any(x.dtype.is_complex for x in graph.inputs)
        codes = (_struct_code(x.dtype) for x in graph.inputs)
        self._pack = struct.Struct("".join(code * (1 + self._complex) for code in codes)).pack
        self._graph, self._steps_taken = graph, 0
        self._words = struct.Struct("".join(map(_struct_code, graph.dtypes)))
        self._known = Bounded[bytes, list[Any]](_REMEMBERED)

    def __call__(self, numbers: Sequence[Any]) -> Sequence[Any]:
        parts = [y for x in numbers for y in (x.real, x.imag)] if self._complex else numbers
        key = self._pack(*parts)  # unlike ==, it tells -0.0 from 0.0 and finds a NaN again
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = self._evaluate(numbers)
        return found

    def words(self, numbers: Sequence[Any], items: int) -> np.ndarray:
        """For numbers that may be lists, a row for each result: int64, or a float64's bits."""
        count = items if any(type(x) is list for x in numbers) else 1
        words = self._by_kernel(numbers, count)
        if words is None:
            rows = ([x[i] if type(x) is list else x for x in numbers] for i in range(count))
            packed = b"".join([self._words.pack(*self(row)) for row in rows])
            words = np.frombuffer(packed, np.int64).reshape(count, len(self._results)).T
        return np.broadcast_to(words, (len(words), items))

    @functools.cached_property
    def _kernel(self) -> Runner | None:
        from .cpu.batch import CpuBatch

        kinds = {"d": torch.float64, "q": torch.int64, "Q": torch.uint64}
        wide = tuple(kinds[_struct_code(dtype)] for dtype in self._graph.dtypes)
        outputs = tuple(map(prims.cast, self._graph.outputs, wide))
        with contextlib.suppress(UnavailableError):
            return CpuBatch(Batch("numbers", Graph(self._graph.inputs, outputs, wide)))
        return None

    def _by_kernel(self, numbers: Sequence[Any], count: int) -> np.ndarray | None:
        """Each set of numbers is an item with one element."""
        if (
            len(self._steps) < _SHORT
            or self._steps_taken < _STEPS_BEFORE_KERNEL
            or not self._kernel
        ):
            return None
        words = np.empty((len(self._results), count), np.int64)
        first = words.ctypes.data
        table = np.arange(first - 8 * count, first + words.nbytes, 8).reshape(-1, count)
        table[0] = 1
        self._kernel(table, numbers)
        return words

    def _evaluate(self, numbers: Sequence[Any]) -> list[Any]:
        if (words := self._by_kernel(numbers, 1)) is not None:
            return list(self._words.unpack(words.tobytes()))
        self._steps_taken += len(self._steps)
        with np.errstate(all="ignore"):
            values = [held(x) for held, x in zip(self._types, numbers, strict=True)]
            values += self._constants
            for function, places in self._steps:
                values.append(function(*[values[i] for i in places]))
        return [values[i].item() for i in self._results]


evaluator = functools.lru_cache(maxsize=1024)(Evaluator)
