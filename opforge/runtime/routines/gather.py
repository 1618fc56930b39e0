"""The routines behind strided ops: reading through a view, and the two ways to write through one.

A view is given in the row-major elements of a tensor, whatever that tensor's own strides.
`params` is always (a shape, the view's strides, (the view's offset,)).
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

import torch

from ...backends import work
from ...backends.layout import geometry_of
from ...backends.schedule import Output
from ...spec import geometry
from ...spec.dtypes import name_of
from ...spec.geometry import Geometry, Shape, row_major
from ...spec.graph import leaf
from .routine import Grads, Params, Pullback, Routine, Tensors


def params_of(shape: Sequence[int], view: Geometry) -> Params:
    return (tuple(shape), view.strides, (view.offset,))


def _digits(position: int, shape: Shape) -> list[int]:
    """The index of a row-major position, with its sign on every digit."""
    sign = -1 if position < 0 else 1
    return [
        sign * (abs(position) // step % size)
        for size, step in zip(shape, row_major(shape), strict=True)
    ]


def in_memory(view: Geometry, x: torch.Tensor) -> Geometry | None:
    """`view` in x's own strides. None if it steps across the end of a dimension that has gaps."""
    if x.is_contiguous():
        return view
    shape, strides = geometry_of(x)[:2]
    start = _digits(view.offset, shape)
    moves = [
        _digits(stride * (size > 1), shape)
        for size, stride in zip(view.shape, view.strides, strict=True)
    ]
    for d, size in enumerate(shape):
        low, high = Geometry(view.shape, tuple(move[d] for move in moves), start[d]).bounds()
        if low < 0 or high > size:
            return None

    def address(index: Sequence[int]) -> int:
        return sum(i * stride for i, stride in zip(index, strides, strict=True))

    return Geometry(view.shape, tuple(map(address, moves)), address(start))


class _Viewing(Routine):
    """A linear routine on tensors of one dtype, with one contiguous result."""

    arity = 1

    def __init__(self, name: str, dtype: torch.dtype) -> None:
        sources = [leaf(i, dtype) for i in range(self.arity)]
        super().__init__(name, f"{type(self).__name__}{name_of(dtype)}", sources, 1)
        self.dtype = dtype

    def shapes(self, inputs: Sequence[Any], params: Params) -> tuple[Shape, Shape]:
        """The shape of the view, and of the tensor that it looks into."""
        return tuple(inputs[-1].shape), params[0]

    def view(self, inputs: Sequence[Any], params: Params) -> Geometry:
        shape, whole = self.shapes(inputs, params)
        return geometry.checked(shape, params[1], params[2][0], math.prod(whole), "the tensor")

    def outputs(self, inputs: Sequence[Any], params: Params) -> list[Output]:
        return [Output(params[0], row_major(params[0]), self.dtype)]

    def jvp(self, inputs: Sequence[Any], params: Params, tangents: Grads) -> Grads:
        full = [
            torch.zeros_like(x) if t is None else t for x, t in zip(inputs, tangents, strict=True)
        ]
        return list(self.entry(params, *full))

    def vmap(
        self, batch: int, inputs: Sequence[Any], batched: Sequence[bool], params: Params
    ) -> Tensors:
        inputs = [
            x if has else x.expand(batch, *x.shape) for x, has in zip(inputs, batched, strict=True)
        ]
        whole = inputs[0].shape[1:] if isinstance(self, Gather) else params[0]
        return self.entry(((batch, *params[0]), (math.prod(whole), *params[1]), params[2]), *inputs)

    def gather(self, grad: Any, shape: Shape, params: Params) -> torch.Tensor:
        return viewing(Gather, f"{self.name}_backward", self.dtype).entry(
            (tuple(shape), *params[1:]), grad
        )[0]


class Gather(_Viewing):
    """A view of x, copied. The shape in `params` is the view's."""

    def shapes(self, inputs: Sequence[Any], params: Params) -> tuple[Shape, Shape]:
        return params[0], tuple(inputs[0].shape)

    def works(
        self, inputs: Sequence[Any], params: Params, outputs: list[Output]
    ) -> list[work.Work]:
        (x,), view, result = inputs, self.view(inputs, params), (1, outputs[0].view)
        if not view.numel:
            return []
        direct = in_memory(view, x)
        if direct is not None:
            return [work.copy(self.name, self.dtype, (0, direct), result)]
        outputs.append(Output(tuple(x.shape), row_major(x.shape), self.dtype))
        return [
            work.copy(self.name, self.dtype, (0, geometry_of(x)), (2, outputs[1].view)),
            work.copy(self.name, self.dtype, (2, view), result),
        ]

    def pullback(
        self,
        shapes: Sequence[Shape],
        params: Params,
        needs: tuple[bool, ...],
        held: Sequence[int],
        seeded: tuple[int, ...],
    ) -> Pullback:
        scatter = viewing(Scatter, f"{self.name}_backward", self.dtype)
        return lambda values, grads: scatter.entry((tuple(shapes[0]), *params[1:]), *grads)


class Scatter(_Viewing):
    """Zeros of the shape in `params`, with the input added through a view: Gather's transpose."""

    def works(
        self, inputs: Sequence[Any], params: Params, outputs: list[Output]
    ) -> list[work.Work]:
        view, source, whole = self.view(inputs, params), geometry_of(inputs[0]), outputs[0].view
        if view.overlaps_itself():
            return [self._overlap(source, view, whole.numel)]
        works: list[work.Work] = []
        if view.numel < whole.numel:
            works.append(work.fill(0.0, self.dtype, 1, whole))
        if view.numel:
            works.append(work.copy(self.name, self.dtype, (0, source), (1, view)))
        return works

    def _overlap(self, source: Geometry, view: Geometry, size: int) -> work.Overlap:
        parts = 2 if self.dtype.is_complex else 1
        dims = [(1, 1, 2)] if parts == 2 else []
        start = 0
        for count, step, stride in zip(view.shape, source.strides, view.strides, strict=True):
            if stride < 0:  # run this dimension backwards
                start, step, stride = start + (count - 1) * step, -step, -stride
            if count > 1:
                dims.append((stride * parts, step * parts, count))
        dims.sort(key=lambda dim: (dim[0], abs(dim[1])))
        strides, steps, shape = zip(*dims, strict=True)
        return work.Overlap(
            self.dtype.to_real(),
            (0, 1),
            Geometry(shape, steps, start * parts),
            Geometry(shape, strides, view.bounds()[0] * parts),
            size * parts,
        )

    def pullback(
        self,
        shapes: Sequence[Shape],
        params: Params,
        needs: tuple[bool, ...],
        held: Sequence[int],
        seeded: tuple[int, ...],
    ) -> Pullback:
        return lambda values, grads: [self.gather(grads[0], shapes[0], params)]


class Overwrite(_Viewing):
    """A copy of the first input, of the shape in `params`, with the second written in a view."""

    arity = 2

    def works(
        self, inputs: Sequence[Any], params: Params, outputs: list[Output]
    ) -> list[work.Work]:
        (base, source), view, whole = inputs, self.view(inputs, params), outputs[0].view
        if tuple(base.shape) != whole.shape:
            raise ValueError(
                f"{self.name}: the base has shape {tuple(base.shape)}, not {whole.shape}"
            )
        if view.overlaps_itself():
            raise ValueError(
                f"{self.name}: the view overlaps itself, so the result is not defined; change "
                "its strides"
            )
        copies = [((0, geometry_of(base)), whole), ((1, geometry_of(source)), view)]
        return [
            work.copy(self.name, self.dtype, read, (2, target))
            for read, target in copies
            if target.numel
        ]

    def pullback(
        self,
        shapes: Sequence[Shape],
        params: Params,
        needs: tuple[bool, ...],
        held: Sequence[int],
        seeded: tuple[int, ...],
    ) -> Pullback:
        def pull(values: Sequence[Any], grads: Sequence[Any]) -> Grads:
            (grad,) = grads
            return [
                self.entry(params, grad, grad.new_zeros(()).expand(shapes[1]))[0]
                if needs[0]
                else None,
                self.gather(grad, shapes[1], params) if needs[1] else None,
            ]

        return pull


@functools.lru_cache(maxsize=1024)
def viewing(kind: type[_Viewing], name: str, dtype: torch.dtype) -> Routine:
    return kind(name, dtype)
