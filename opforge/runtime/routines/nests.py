"""`Nests`: a program over axes, as loop nests. Its derivatives are of the same kind."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

import torch

from ...backends import selection
from ...backends.blocks import in_blocks
from ...backends.checks import is_on_cpu
from ...backends.layout import dense_strides, fastest_first, known
from ...backends.outline import Outline, UnrecordableError
from ...backends.schedule import Output
from ...backends.work import NestWork, Refusal
from ...spec import dtypes
from ...spec.axes import program as programs
from ...spec.axes.program import AxisProgram, Derived
from ...spec.axes.symbols import Fine, value_of
from ...spec.geometry import Shape, row_major
from ...spec.graph import leaf, walk
from ...spec.tape import pinned
from .. import autograd, products, torch_private
from .routine import Grads, Params, Pullback, Routine, Tensors


def _shape(fine: Fine, params: Params) -> Shape:
    return tuple(math.prod(value_of(axis.size, params) for axis in dim) for dim in fine)


def _along_axes(fine: Fine, strides: Sequence[int], params: Params) -> Shape:
    return tuple(
        stride * math.prod(value_of(axis.size, params) for axis in dim[k + 1 :])
        for dim, stride in zip(fine, strides, strict=True)
        for k in range(len(dim))
    )


class Nests(Routine):
    """`params` has the shapes that the formula was given. Only backward reads the last `saved`
    results, and they have no gradient."""

    pins_sizes = True

    def __init__(self, name: str, program: AxisProgram, saved: int) -> None:
        sources = [leaf(i, x.dtype, number=x.op == "number") for i, x in enumerate(program.sources)]
        super().__init__(name, program.digest, sources, len(program.results))
        self.program = self.graph = program
        self.saved, self.origin = saved, (program, saved)
        shown = program.results[: self.results - saved]
        self._inexact = tuple(k for k, y in enumerate(shown) if dtypes.is_inexact(y.dtype))
        self.derived_backward = functools.cache(self._derive_backward)
        self._forward = functools.cache(self._derive_forward)
        self.saving = functools.cache(self._saving)

    def for_training(self, inputs: Sequence[Any]) -> Nests:
        """The form that also gives the sums which backward would have to work out again."""
        if not autograd.needs_gradient(inputs) or torch.compiler.is_exporting():
            return self
        return self.saving(tuple([getattr(x, "requires_grad", False) for x in inputs]))

    def _saving(self, needs: tuple[bool, ...]) -> Nests:
        program = programs.saving(self.program, [i for i, need in enumerate(needs) if need])
        return nests_of(self.name, program, len(program.results) - self.results)

    @functools.cached_property
    def _models(self) -> list[list[int]]:
        """For each result, the inputs whose order of dimensions it may take, best first."""
        found, fines = [], self.program.fines
        for y in self.program.results:
            if y.like is not None:
                found.append([y.like] if y.like >= 0 else [])
                continue
            reached = walk([y.value], programs.computed_children)
            alike = [
                (fine != y.fine, i)
                for i, (fine, source) in enumerate(zip(fines, self.program.sources, strict=True))
                if source.op == "given" and source in reached and len(fine) == len(y.fine)
                if fine == y.fine or (len(fine) > 2 and fine[:2] == y.fine[:2])
            ]
            found.append(
                [] if any(n.op == "dot" for n in reached) else [i for _, i in sorted(alike)]
            )
        return found

    def outputs(self, inputs: Sequence[Any], params: Params) -> list[Output]:
        found = []
        for y, models in zip(self.program.results, self._models, strict=True):
            shape = _shape(y.fine, params)
            strides = row_major(shape)
            for x in (inputs[i] for i in models):
                if not any(known(stride == 0) for stride in x.stride()):
                    if not x.is_contiguous():
                        strides = dense_strides(shape, fastest_first(tuple(x.shape), [x.stride()]))
                    break
            found.append(Output(shape, strides, y.dtype))
        return found

    def works(self, inputs: Sequence[Any], params: Params, outputs: list[Output]) -> list[Any]:
        program, strides = self.program, list[Shape]()
        for i, (x, fine) in enumerate(zip(inputs, program.fines, strict=True)):
            is_tensor = program.sources[i].op == "given"
            if is_tensor and tuple(x.shape) != _shape(fine, params):
                raise ValueError(
                    f"{self.name}: input {i} must have shape {_shape(fine, params)}, not "
                    f"{tuple(x.shape)}"
                )
            strides.append(_along_axes(fine, x.stride(), params) if is_tensor else ())
        for y, out in zip(program.results, outputs, strict=True):
            strides.append(_along_axes(y.fine, out.strides, params))
        first, count = len(strides), len(program.checks)
        outputs += [Output((), (), torch.bool)] * count
        refusals = [
            Refusal(self.name, fault, (slot,))
            for slot, (_, fault) in enumerate(program.checks, first)
            if not fault.cpu_only or is_on_cpu(inputs)
        ]
        sizes, steps = (tuple(tuple(map(pinned, x)) for x in own) for own in (params, strides))
        whole = NestWork(self.name, program, sizes, (*steps, *[()] * count), products.of_batches)
        device = next(x.device for x in inputs if hasattr(x, "device"))
        stores_states = {device.type, selection.name_for(device)} != {"cpu"}
        return [*in_blocks(whole, outputs, stores_states), *refusals]

    def _derive_backward(
        self, needs: tuple[bool, ...], seeded: tuple[int, ...]
    ) -> tuple[Nests, Derived]:
        wrt = [i for i, need in enumerate(needs) if need]
        derived = programs.backward(self.program, wrt, seeded, self.saved)
        derived = derived._replace(writes=tuple(wrt[k] for k in derived.writes))
        return nests_of(f"{self.name}_backward", derived.program), derived

    def _derive_forward(self, seeded: tuple[int, ...]) -> tuple[Nests, Derived]:
        derived = programs.forward(self.program, seeded, self.results - self.saved)
        return nests_of(f"{self.name}_tangent", derived.program), derived

    @functools.cached_property
    def _is_loss(self) -> bool:
        return programs.is_loss(self.program.results[: self.results - self.saved])

    def _held(self, read: int) -> int:
        """From the inputs of backward to this call's inputs and results."""
        return read if read < len(self.sources) else read + self.results - self.saved

    def needed(self, needs: tuple[bool, ...]) -> Sequence[int]:
        if not self._inexact:
            return ()
        reads = self.derived_backward(needs, self._inexact)[1].reads
        return [self._held(i) for i in reads if i < len(needs) + self.saved]

    def pullback(
        self,
        shapes: Sequence[Shape],
        params: Params,
        needs: tuple[bool, ...],
        held: Sequence[int],
        seeded: tuple[int, ...],
    ) -> Pullback:
        seeded, first = tuple(k for k in seeded if k in self._inexact), len(needs) + self.saved
        if not seeded:
            return lambda values, grads: [None] * len(needs)
        routine, derived = self.derived_backward(needs, seeded)
        picks = [
            held.index(self._held(i)) if i < first else len(held) + i - first for i in derived.reads
        ]
        reached = set(walk(self.program.results[k].value for k in seeded))
        used = [
            i for i, source in enumerate(self.program.sources) if needs[i] and source in reached
        ]

        results = self.program.results
        is_early = [y.like for y in results[1:]] == [*derived.writes] and self._is_loss
        early = range(len(needs) + 1, len(needs) + self.results) if is_early else ()

        def pull(values: Sequence[Any], grads: Sequence[Any]) -> Grads:
            found = {}
            if derived.writes:
                given = [*map((*values, *grads).__getitem__, picks)]
                targets = _spent(routine, [values[held.index(k)] for k in early], given)
                made = (
                    routine.run(given, params, targets)
                    if targets
                    else routine.entry(params, *given)
                )
                found = dict(zip(derived.writes, made, strict=True))
            for i in (i for i in used if i not in found):
                found[i] = grads[seeded[0]].new_zeros(shapes[i], dtype=self.sources[i].dtype)
            return [found.get(i) for i in range(len(needs))]

        return pull

    def jvp(self, inputs: Sequence[Any], params: Params, tangents: Grads) -> Grads:
        seeded = tuple(
            i
            for i, source in enumerate(self.sources)
            if tangents[i] is not None and source.op == "input" and dtypes.is_inexact(source.dtype)
        )
        found = {}
        if seeded and (derived := self._forward(seeded))[1].writes:
            values = [*inputs, *tangents]
            pushed = derived[0].entry(params, *(values[i] for i in derived[1].reads))
            found = dict(zip(derived[1].writes, pushed, strict=True))
        return [found.get(k) for k in range(self.results)]

    def vmap(
        self, batch: int, inputs: Sequence[Any], batched: Sequence[bool], params: Params
    ) -> Tensors:
        program = _batched(self.program, tuple(batched), len(params))
        return nests_of(self.name, program, self.saved).entry((*params, (batch,)), *inputs)


def _spent(scaling: Nests, early: Sequence[Any], given: Sequence[Any]) -> list[torch.Tensor]:
    """The gradients that a loss took in forward, if backward may scale them where they lie."""
    if early and type(early[0]) is Outline:
        raise UnrecordableError("whether the graph is kept is no part of the key")
    is_last_use = early and not (torch.is_grad_enabled() or torch_private.keeps_graph())
    if not (is_last_use and torch_private.may_bypass_dispatcher(given)):
        return []
    fits = [x.dtype for x in early] == [y.dtype for y in scaling.program.results]
    return [x.detach() for x in early] if fits else []


_batched = functools.lru_cache(maxsize=256)(programs.batched)


@functools.lru_cache(maxsize=4096)
def nests_of(name: str, program: AxisProgram, saved: int = 0) -> Nests:
    return Nests(name, program, saved)
