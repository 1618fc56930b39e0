"""`Rows`: a graph along the last dimension. Its derivatives are of the same kind."""

from __future__ import annotations

import dataclasses
import functools
import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import torch

from ...backends.layout import dense_strides, fastest_first, known, same_shape
from ...backends.rows import row_works
from ...backends.schedule import Output
from ...spec import derive, dtypes
from ...spec.geometry import Shape, row_major
from ...spec.graph import Node, leaf
from ...spec.rows.ports import Port, RowGraph
from .routine import Grads, Params, Pullback, Routine, Tensors


class Gradient(Protocol):
    """A spec's own gradient. `needs` says which inputs want one."""

    def __call__(
        self, inputs: Sequence[Any], grads: Sequence[Any], needs: tuple[bool, ...]
    ) -> Grads:
        """From a gradient for each result to one for each input."""

    def transposed(self, inputs: Sequence[Any], zeros: Sequence[Any], tangents: Grads) -> Grads:
        """Forward mode, since a gradient is linear. `zeros` has some like each result."""


class _Derived(NamedTuple):
    routine: Rows
    reads: tuple[int, ...]
    """Its inputs, as positions in: the original inputs, then the seeds."""
    starts: tuple[int, ...]
    """For each of its ports, the original one that starts at the same element."""
    writes: tuple[int, ...]
    """What its results are derivatives for."""

    def params(self, original: Params, shapes: Sequence[Shape]) -> Params:
        starts = tuple(original[2][k] for k in self.starts)
        return (*original[:2], starts, *(tuple(shapes[i]) for i in self.writes))


class Rows(Routine):
    """`params` is the leading shape, the lengths, the ports' starts, then each result's shape."""

    def __init__(
        self, name: str, rows: RowGraph, sources: Sequence[Node], gradient: Gradient | None
    ) -> None:
        ports = repr((rows.reads, rows.writes, rows.dtypes))
        digest = hashlib.sha256((rows.graph.digest + ports).encode()).hexdigest()
        super().__init__(name, digest, sources, len(rows.dtypes))
        self.rows, self.gradient, self.graph = rows, gradient, (rows.graph, gradient)
        self._inexact = tuple(k for k, dtype in enumerate(rows.dtypes) if dtypes.is_inexact(dtype))
        self.derived_backward = functools.cache(self._derive_backward)
        self._forward = functools.cache(self._derive_forward)

    def outputs(self, inputs: Sequence[Any], params: Params) -> list[Output]:
        return [
            Output(shape, self._strides(inputs, k, shape), dtype)
            for k, (shape, dtype) in enumerate(zip(params[3:], self.rows.dtypes, strict=True))
        ]

    def _strides(self, inputs: Sequence[Any], result: int, shape: Shape) -> Shape:
        """A result is laid out like the first input that has its rows."""
        own = next(port for port in self.rows.writes if port.tensor == result)
        for port in self.rows.reads if own.extent is not None else ():
            x = inputs[port.tensor]
            if port.extent is not None and (port.lead, port.along) == (own.lead, own.along):
                strides = x.stride()
                if same_shape(x.shape[:-1], shape[:-1]) and not any(known(s == 0) for s in strides):
                    if x.is_contiguous():
                        break
                    return dense_strides(shape, fastest_first(tuple(x.shape), [strides]))
        return row_major(shape)

    def works(self, inputs: Sequence[Any], params: Params, outputs: list[Output]) -> list[Any]:
        return row_works(self.name, self.rows, inputs, params, outputs)

    def _derived(
        self,
        suffix: str,
        derivative: derive.Derivative,
        seeds: Sequence[int],
        seeded: Sequence[torch.dtype],
        written: Sequence[int],
        stored: Sequence[torch.dtype],
    ) -> _Derived:
        """`seeds` and `written` count the ports that are read, then those that are written."""
        ports, first = (*self.rows.reads, *self.rows.writes), len(self.sources)
        origins = [[*range(len(self.rows.reads)), *seeds][i] for i in derivative.reads]
        reads = [
            ports[k]._replace(tensor=ports[k].tensor + first * (i >= len(self.rows.reads)))
            for i, k in zip(derivative.reads, origins, strict=True)
        ]
        targets = [written[i] for i in derivative.writes]
        tensors = sorted({port.tensor for port in reads})
        results = sorted({ports[k].tensor for k in targets})
        rows = RowGraph(
            derivative.graph,
            tuple(port._replace(tensor=tensors.index(port.tensor)) for port in reads),
            tuple(ports[k]._replace(tensor=results.index(ports[k].tensor)) for k in targets),
            tuple(stored[i] for i in results),
        )
        every = [*self.sources, *(leaf(0, dtype) for dtype in seeded)]
        sources = tuple(
            leaf(at, every[i].dtype, number=every[i].op == "number") for at, i in enumerate(tensors)
        )
        origin = self.origin_after(suffix, tuple(seeds), tuple(written))
        routine = rows_of(f"{self.name}_{suffix}", rows, sources, None, origin)
        return _Derived(routine, tuple(tensors), (*origins, *targets), tuple(results))

    def _derive_backward(self, needs: tuple[bool, ...], seeded: tuple[int, ...]) -> _Derived:
        rows = self.rows
        wrt = [i for i, port in enumerate(rows.reads) if needs[port.tensor]]
        outputs = [k for k, port in enumerate(rows.writes) if port.tensor in seeded]
        derivative = derive.backward(rows.graph, wrt, outputs)
        seeds = [len(rows.reads) + k for k in outputs]
        stored = [source.dtype for source in self.sources]
        return self._derived("backward", derivative, seeds, rows.dtypes, wrt, stored)

    def _derive_forward(self, seeded: tuple[int, ...]) -> _Derived:
        rows = self.rows
        seeds = [i for i, port in enumerate(rows.reads) if port.tensor in seeded]
        derivative = derive.forward(rows.graph, seeds)
        written = range(len(rows.reads), len(rows.reads) + len(rows.writes))
        kinds = [source.dtype for source in self.sources]
        return self._derived("tangent", derivative, seeds, kinds, written, rows.dtypes)

    def needed(self, needs: tuple[bool, ...]) -> Sequence[int]:
        if self.gradient is not None:
            return range(len(needs))
        return [i for i in self.derived_backward(needs, self._inexact).reads if i < len(needs)]

    def pullback(
        self,
        shapes: Sequence[Shape],
        params: Params,
        needs: tuple[bool, ...],
        held: Sequence[int],
        seeded: tuple[int, ...],
    ) -> Pullback:
        seeded = tuple(k for k in seeded if k in self._inexact)
        places = {i: at for at, i in enumerate(held)}
        if (gradient := self.gradient) is not None:
            return lambda values, grads: gradient(
                [values[places[i]] for i in range(len(needs))],
                self._filled(grads, next(g for g in grads if g is not None), params),
                needs,
            )
        derived = self.derived_backward(needs, seeded)
        routine, own = derived.routine, derived.params(params, shapes)
        picks = [places.get(i, len(held) + i - len(needs)) for i in derived.reads]
        outputs = tuple(k for k, port in enumerate(self.rows.writes) if port.tensor in seeded)
        used, unused = (
            {self.rows.reads[i].tensor for i in ports}
            for ports in derive.reached(self.rows.graph, outputs)
        )
        read = {port.tensor for port in self.rows.reads} - (unused - used)
        zeros = [i for i in read if needs[i] and seeded and i not in derived.writes]

        def pull(values: Sequence[Any], grads: Sequence[Any]) -> Grads:
            results: Grads = [None] * len(needs)
            if derived.writes:
                found = routine.entry(own, *map((*values, *grads).__getitem__, picks))
                for i, grad in zip(derived.writes, found, strict=True):
                    results[i] = grad
            for i in zeros:
                results[i] = grads[seeded[0]].new_zeros(shapes[i], dtype=self.sources[i].dtype)
            return results

        return pull

    def _filled(self, grads: Sequence[Any], like: torch.Tensor, params: Params) -> list[Any]:
        """`grads` with zeros for the results that have none."""
        return [
            like.new_zeros((), dtype=dtype).expand(shape) if grad is None else grad
            for grad, dtype, shape in zip(grads, self.rows.dtypes, params[3:], strict=True)
        ]

    def jvp(self, inputs: Sequence[Any], params: Params, tangents: Grads) -> Grads:
        results: Grads = [None] * self.results
        seeded = tuple(
            i
            for i, source in enumerate(self.sources)
            if tangents[i] is not None and source.op == "input" and dtypes.is_inexact(source.dtype)
        )
        if self.gradient is not None:
            given = [t if i in seeded else None for i, t in enumerate(tangents)]
            zeros = self._filled(results, next(t for t in tangents if t is not None), params)
            return self.gradient.transposed(inputs, zeros, given)
        derived = self._forward(seeded)
        if derived.writes:
            values = [*inputs, *tangents]
            own = derived.params(params, params[3:])
            found = derived.routine.entry(own, *(values[i] for i in derived.reads))
            for k, tangent in zip(derived.writes, found, strict=True):
                results[k] = tangent
        return results

    def vmap(
        self, batch: int, inputs: Sequence[Any], batched: Sequence[bool], params: Params
    ) -> Tensors:
        def ahead(port: Port) -> Port:
            lead = [None] * (len(params[0]) - len(port.lead)) + list(port.lead)
            dims = [None if d is None else d + 1 for d in (*lead, port.along)]
            return port._replace(lead=(0, *dims[:-1]), along=dims[-1])

        reads = tuple(ahead(port) if batched[port.tensor] else port for port in self.rows.reads)
        rows = dataclasses.replace(
            self.rows, reads=reads, writes=tuple(map(ahead, self.rows.writes))
        )
        gradient: Any = self.gradient and _Batched(self.gradient, tuple(batched))
        routine = rows_of(self.name, rows, self.sources, gradient, self.origin_after("vmap", reads))
        shapes = [(batch, *shape) for shape in (params[0], *params[3:])]
        return routine.entry((shapes[0], *params[1:3], *shapes[1:]), *inputs)


class _Batched(NamedTuple):
    """A `Gradient` for each sample of a batch."""

    gradient: Gradient
    batched: tuple[bool, ...]

    def __call__(
        self, inputs: Sequence[Any], grads: Sequence[Any], needs: tuple[bool, ...]
    ) -> Grads:
        def sample(own: dict[int, Any], seeds: Sequence[Any]) -> dict[int, Any]:
            found = self.gradient([own.get(i, x) for i, x in enumerate(inputs)], seeds, needs)
            return {i: grad for i, grad in enumerate(found) if grad is not None}

        found = torch.vmap(sample)({i: x for i, x in enumerate(inputs) if self.batched[i]}, grads)
        return [
            None if i not in found else found[i] if has else found[i].sum(0)
            for i, has in enumerate(self.batched)
        ]

    def transposed(self, inputs: Sequence[Any], zeros: Sequence[Any], tangents: Grads) -> Grads:
        def sample(k: int) -> Grads:
            own, seeds = (
                [
                    x[k] if has and x is not None else x
                    for x, has in zip(xs, self.batched, strict=True)
                ]
                for xs in (inputs, tangents)
            )
            return self.gradient.transposed(own, [zero[k] for zero in zeros], seeds)

        # No transform can be entered from a rule of forward mode, not even `vmap`.
        samples = list(map(sample, range(len(zeros[0])))) or [list(zeros)]
        return [
            None if ts[0] is None else torch.stack(ts).view(zero.shape)
            for *ts, zero in zip(*samples, zeros, strict=True)
        ]


@functools.lru_cache(maxsize=4096)
def rows_of(
    name: str, rows: RowGraph, sources: tuple[Node, ...], gradient: Gradient | None, origin: Any
) -> Rows:
    routine = Rows(name, rows, sources, gradient)
    routine.origin = origin
    return routine
