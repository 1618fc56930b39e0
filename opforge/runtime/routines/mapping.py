"""`Map`: a graph at every element, with any output summed down to a smaller shape.

That one form is an elementwise op, a reduction, and every derivative of both.
"""

from __future__ import annotations

import functools
import itertools
import math
import operator
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch

from ...backends import checks, work
from ...backends.hoisting import Hoister
from ...backends.layout import (
    broadcast_shape,
    dense_strides,
    geometry_of,
    known,
    same_shape,
    strides_like,
)
from ...backends.outline import Outline
from ...backends.schedule import Output
from ...spec import derive, dtypes, faults, prims
from ...spec.errors import SpecError
from ...spec.geometry import Shape, row_major
from ...spec.graph import Graph, walk
from .routine import Grads, Params, Pullback, Routine, Tensors


class _Derived(NamedTuple):
    routine: Map
    reads: tuple[int, ...]
    writes: tuple[int, ...]


class Map(Routine):
    """`params` is empty, or the loop's shape followed by each output's.

    Empty means that all are the inputs' broadcast shape. With `mean`, each sum is divided by
    its count. `order` fixes the outputs' dimensions in memory, fastest first.
    """

    pointwise = True

    def __init__(self, name: str, graph: Graph, mean: bool, order: Shape | None) -> None:
        digest = f"{graph.digest}{'mean' * mean}{''.join(map(str, order or ()))}"
        super().__init__(name, digest, graph.inputs, len(graph.outputs))
        self.graph, self.mean, self.order = graph, mean, order
        self._tensors = [i for i, source in enumerate(graph.inputs) if source.op == "input"]
        self._inexact = tuple(k for k, dtype in enumerate(graph.dtypes) if dtypes.is_inexact(dtype))
        self.needed = functools.cache(self._needed)  # type: ignore[method-assign]
        self.derived_backward = functools.cache(self._derive_backward)
        self.derived_forward = functools.cache(self._derive_forward)

    def shapes(self, shapes: Sequence[Shape], params: Params) -> Params:
        """`params` in full, given the inputs' shapes."""
        return params or (broadcast_shape(self.name, shapes),) * (1 + self.results)

    def outputs(self, inputs: Sequence[Any], params: Params) -> list[Output]:
        tensors = [inputs[i] for i in self._tensors]
        shape, *shapes = self.shapes([t.shape for t in tensors], params)
        if params and broadcast_shape(self.name, [*params, *(t.shape for t in tensors)]) != shape:
            raise ValueError(f"{self.name}: a tensor does not broadcast to {shape}")
        strides = (
            strides_like(shape, tensors) if self.order is None else dense_strides(shape, self.order)
        )
        return [
            Output(own, strides if same_shape(own, shape) else row_major(own), dtype)
            for own, dtype in zip(shapes, self.graph.dtypes, strict=True)
        ]

    def works(
        self, inputs: Sequence[Any], params: Params, outputs: list[Output]
    ) -> list[work.Work]:
        shape = params[0] if params else outputs[0].shape
        first = len(inputs)
        if 0 in shape:
            nothing = math.nan if self.mean else 0.0
            return [
                work.fill(nothing, y.dtype, first + k, y.view)
                for k, y in enumerate(outputs)
                if 0 not in y.shape
            ]
        # Outputs that are summed over the same dimensions share a pass, and the first pass
        # also writes those that are not summed.
        groups: dict[tuple[bool, ...], list[int]] = defaultdict(list)
        for k, output in enumerate(outputs):
            kept = (1,) * (len(shape) - len(output.shape)) + output.shape
            groups[tuple(map(operator.ne, kept, shape))].append(k)
        whole = groups.pop((False,) * len(shape), [])
        graph, read, works = self.hoisted(inputs, shape, outputs)
        for dims, summed in groups.items() or [((), [])]:
            chosen, whole = [*whole, *summed], []
            operands = [*read, *((first + k, outputs[k].view) for k in chosen)]
            divisor = math.prod(itertools.compress(shape, dims)) if self.mean else 1
            works.append(
                work.loop(self.name, graph.select(chosen), shape, operands, len(summed), divisor)
            )
        return works

    def hoisted(
        self, inputs: Sequence[Any], shape: Shape, outputs: list[Output]
    ) -> tuple[Graph, list[Any], list[work.Work]]:
        """The graph for the loop over `shape`, its inputs, and the works that come before it."""
        graph = faults.unchecked(self.graph)
        before: list[Any] = []
        if graph != self.graph:
            before = checks.before_loop(self.name, self.graph, inputs, outputs)
        read = [(i, geometry_of(x) if i in self._tensors else None) for i, x in enumerate(inputs)]
        hoister = Hoister(self.name, inputs[self._tensors[0]].device, len(inputs), outputs)
        return *hoister(graph, shape, read), [*before, *hoister.works]

    def _derive_backward(
        self, wrt: tuple[int, ...], seeded: tuple[int, ...], zeros: tuple[int, ...] = ()
    ) -> _Derived:
        """It also writes the gradients of the inputs `zeros`, which are known to be zero."""
        graph, reads, writes = derive.backward(self.graph, wrt, seeded, divided=self.mean)
        if zeros:
            stored = tuple(self.sources[i].dtype for i in zeros)
            filled = (prims.zero(dtypes.compute_dtype(dtype)) for dtype in stored)
            graph = Graph(graph.inputs, (*graph.outputs, *filled), graph.dtypes + stored)
            writes = (*writes, *map(wrt.index, zeros))
        origin = self.origin_after("backward", wrt, seeded, reads, writes)
        routine = map_of(f"{self.name}_backward", graph, origin=origin)
        return _Derived(routine, reads, tuple(wrt[i] for i in writes))

    def _derive_forward(self, seeded: tuple[int, ...]) -> _Derived:
        graph, reads, writes = derive.forward(self.graph, seeded)
        origin = self.origin_after("tangent", seeded, reads, writes)
        routine = map_of(f"{self.name}_tangent", graph, self.mean, origin=origin)
        return _Derived(routine, reads, writes)

    def _needed(self, needs: tuple[bool, ...]) -> Sequence[int]:
        try:
            reads = self.derived_backward(_positions(needs), self._inexact).reads
        except SpecError:  # reported if a backward pass does come
            return ()
        return [i for i in reads if i < len(needs)]

    @functools.cached_property
    def _passed_on(self) -> tuple[int, ...]:
        """The inputs whose gradient is the incoming one as it is, as in a sum of two."""
        if self.results != 1 or self.mean:
            return ()
        wrt = tuple(i for i in self._tensors if self.sources[i].dtype is self.graph.dtypes[0])
        try:
            graph, reads, writes = derive.backward(self.graph, wrt, (0,))
        except SpecError:
            return ()
        seed = graph.inputs[reads.index(len(self.sources))]
        widened = prims.cast(seed, dtypes.compute_dtype(seed.dtype))
        return tuple(
            wrt[i] for i, grad in zip(writes, graph.outputs, strict=True) if grad is widened
        )

    def pullback(
        self,
        shapes: Sequence[Shape],
        params: Params,
        needs: tuple[bool, ...],
        held: Sequence[int],
        seeded: tuple[int, ...],
    ) -> Pullback:
        seeded = tuple(k for k in seeded if k in self._inexact)
        if not seeded:
            return lambda values, grads: [None] * len(needs)
        shape, *own = self.shapes([shapes[i] for i in self._tensors], params)
        whole = {i for i in _positions(needs) if same_shape(shapes[i], shape)}
        passed = [i for i in self._passed_on if i in whole and same_shape(own[0], shape)]
        wrt = tuple(i for i in _positions(needs) if i not in passed)
        routine, reads, writes = self.derived_backward(wrt, seeded) if wrt else (self, (), ())
        used, unused = derive.reached(self.graph, seeded)
        zeros = [i for i in wrt if i not in writes and (i in used or i not in unused)]
        count = (_count(shape, own[seeded[0]]),) if self.mean else ()
        # Where each of the derivative's inputs lies among the values, the gradients and the count.
        places = {i: at for at, i in enumerate(held)}
        places |= {i: len(held) + k for i, k in enumerate((*seeded, self.results), len(needs))}
        picks = [places[i] for i in reads]

        def way(routine: Map, writes: tuple[int, ...]) -> tuple[Any, ...]:
            derived = (shape, *[shapes[i] for i in writes])
            if not params and whole.issuperset(writes):
                derived = ()
            return routine, derived, writes, [i for i in zeros if i not in writes]

        # The kernel writes zeros on its way, but a trace or a further derivative gains by
        # seeing them as zeros.
        apart = fused = way(routine, writes)
        if writes and (filled := tuple(i for i in zeros if i in whole)):
            fused = way(*self.derived_backward(wrt, seeded, filled)[::2])

        def pull(values: Sequence[Any], grads: Sequence[Any]) -> Grads:
            results: Grads = [None] * len(needs)
            is_watched = zeros and (
                torch.is_grad_enabled() or type(grads[seeded[0]]) not in (torch.Tensor, Outline)
            )
            routine, derived, writes, unwritten = apart if is_watched else fused
            if writes:
                found = routine.entry(derived, *map((*values, *grads, *count).__getitem__, picks))
                for k, i in enumerate(writes):
                    results[i] = found[k]
            for i in passed:
                results[i] = grads[0]
            for i in unwritten:
                results[i] = grads[seeded[0]].new_zeros(shapes[i], dtype=self.sources[i].dtype)
            return results

        return pull

    def jvp(self, inputs: Sequence[Any], params: Params, tangents: Grads) -> Grads:
        results: Grads = [None] * self.results
        seeded = tuple(
            i
            for i in self._tensors
            if tangents[i] is not None and dtypes.is_inexact(self.sources[i].dtype)
        )
        routine, reads, writes = self.derived_forward(seeded)
        if writes:
            shape, *shapes = self.shapes([inputs[i].shape for i in self._tensors], params)
            values = [*inputs, *(tangents[i] for i in seeded)]
            found = routine.entry(
                (shape, *(shapes[k] for k in writes)), *(values[i] for i in reads)
            )
            for k, tangent in zip(writes, found, strict=True):
                results[k] = tangent
        return results

    def vmap(
        self, batch: int, inputs: Sequence[Any], batched: Sequence[bool], params: Params
    ) -> Tensors:
        shape, *shapes = self.shapes([inputs[i].shape[batched[i] :] for i in self._tensors], params)

        def padded(own: Sequence[int]) -> Shape:
            return (batch, *[1] * (len(shape) - len(own)), *own)

        inputs = [
            x.reshape(padded(x.shape[1:])) if has else x
            for x, has in zip(inputs, batched, strict=True)
        ]
        found = map_of(self.name, self.graph, self.mean, origin=self.origin).entry(
            tuple(map(padded, (shape, *shapes))), *inputs
        )
        return tuple(
            y if len(own) == len(shape) else y.reshape(batch, *own)
            for y, own in zip(found, shapes, strict=True)
        )


class Checking(Map):
    """Only the checks of a `Map` of this graph, for inputs that are not empty."""

    def __init__(self, name: str, graph: Graph) -> None:
        super().__init__(name, graph, False, None)
        self.results = 0
        reached = set(walk(faults.flags_of(graph.outputs).values()))
        self.reads = [i for i, source in enumerate(graph.inputs) if source in reached]

    def outputs(self, inputs: Sequence[Any], params: Params) -> list[Output]:
        return []

    def works(self, inputs: Sequence[Any], params: Params, outputs: list[Output]) -> list[Any]:
        return checks.before_loop(self.name, self.graph, inputs, outputs)


checking = functools.lru_cache(maxsize=1024)(Checking)


def _positions(flags: Sequence[bool]) -> tuple[int, ...]:
    return tuple(i for i, flag in enumerate(flags) if flag)


def _count(shape: Shape, kept: Sequence[int]) -> Any:
    """How many elements of `shape` fall on each element of `kept`."""
    kept = (1,) * (len(shape) - len(kept)) + tuple(kept)
    return 1.0 * math.prod(size for size, own in zip(shape, kept, strict=True) if known(own == 1))


@functools.lru_cache(maxsize=4096)
def map_of(
    name: str, graph: Graph, mean: bool = False, order: Shape | None = None, origin: Any = None
) -> Map:
    routine = Map(name, graph, mean, order)
    routine.origin = origin
    return routine


@functools.cache
def reordering(dtype: torch.dtype, rank: int, memory_format: torch.memory_format) -> Map:
    """A copy in a memory format."""
    order = list(reversed(range(rank)))
    if memory_format is not torch.contiguous_format:
        order.insert(0, order.pop(-2))
    return map_of("contiguous", work.conversion(dtype, dtype), False, tuple(order))
