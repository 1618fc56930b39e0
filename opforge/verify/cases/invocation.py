"""One call of a formula op on given values: running it, and saying what it must give."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import torch

from ...backends.work import faults_waived
from ...spec import dtypes
from ...spec.errors import SpecError
from ...spec.geometry import Shape
from ...spec.graph import Graph
from ...spec.op import Op
from ...spec.signature import Arg, Signature, signature_of
from ...spec.specs import FormulaSpec, ReductionSpec
from ..bounds import floats, interval
from ..bounds.calls import builtin_name, named_graph
from ..bounds.expected import Expected, Formula, stored
from ..bounds.floats import Array
from ..bounds.interval import Interval
from ..references import REFERENCES
from . import samples
from .case import FaultError, Outcome
from .layouts import CONTIGUOUS, Layout, Placed


def result_labels(count: int) -> list[str]:
    return ["result"] if count == 1 else [f"result {k}" for k in range(count)]


@dataclass(eq=False)
class FormulaCall:
    op: Op
    values: Mapping[str, Any]
    """The arguments by name. Tensors are on the CPU, and may need broadcasting."""

    @property
    def spec(self) -> FormulaSpec:
        assert isinstance(self.op.spec, FormulaSpec)
        return self.op.spec


@dataclass(eq=False)
class Invocation(FormulaCall):
    dim: Shape | None = None
    """What a reduction sums over; None for everything."""
    keepdim: bool = False
    needs: Sequence[str] | None = None
    """The tensors that need a gradient. Default: all that can."""
    alike: int | None = None
    """A dimension along which incoming gradients repeat, as the tensors' values do."""
    gaps: list[str] = field(default_factory=list)

    @cached_property
    def signature(self) -> Signature:
        return signature_of(self.spec, [self.values[n] for n in self.spec.parameters.names])

    @cached_property
    def graph(self) -> Graph:
        return named_graph(self.spec, self.signature)

    @cached_property
    def tensors(self) -> dict[str, torch.Tensor]:
        return {name: x for name, x in self.values.items() if isinstance(x, torch.Tensor)}

    @cached_property
    def shape(self) -> Shape:
        return np.broadcast_shapes(*(x.shape for x in self.tensors.values()))

    @cached_property
    def axes(self) -> Shape:
        """The dimensions that the results are summed over."""
        if not isinstance(self.spec, ReductionSpec):
            return ()
        return tuple(range(len(self.shape))) if self.dim is None else self.dim

    @cached_property
    def _kept_shape(self) -> Shape:
        return tuple(1 if d in self.axes else n for d, n in enumerate(self.shape))

    @cached_property
    def _result_shape(self) -> Shape:
        return tuple(
            n for d, n in enumerate(self._kept_shape) if self.keepdim or d not in self.axes
        )

    @cached_property
    def _result_dtypes(self) -> list[torch.dtype]:
        found = list(self.op.trace(self.signature).graph.dtypes)
        if isinstance(self.spec, ReductionSpec):
            whole = torch.int64 if self.spec.reduce == "sum" else torch.get_default_dtype()
            return [dtype if dtypes.is_inexact(dtype) else whole for dtype in found]
        for k, name in enumerate(getattr(self.spec, "updates", ())):
            found[k] = self.values[name].dtype
        return found

    @cached_property
    def _seeds(self) -> dict[int, torch.Tensor]:
        """The incoming gradient of each result that can have one."""
        rng, shape = samples.generator("seeds"), self._result_shape
        own = tuple(1 if d == self.alike else n for d, n in enumerate(shape))

        def drawn(dtype: torch.dtype) -> torch.Tensor:
            x = samples.seeds(dtype, math.prod(own), rng).reshape(own)
            return floats.tensor_of(np.array(np.broadcast_to(x, shape), order="C"), dtype)

        return {
            k: drawn(dtype)
            for k, dtype in enumerate(self.op.trace(self.signature).graph.dtypes)
            if dtypes.is_inexact(dtype)
        }

    @cached_property
    def _wrt(self) -> list[str]:
        names = self.tensors if self.needs is None else self.needs
        # An updated input gets two gradients, and torch cannot add those in float8.
        updated = getattr(self.spec, "updates", ())
        names = [n for n in names if n not in updated or self.tensors[n].dtype not in dtypes.FLOAT8]
        return [n for n in names if dtypes.is_inexact(self.tensors[n].dtype) and self._seeds]

    def call(self, tensors: Mapping[str, torch.Tensor], **options: Any) -> tuple[Any, ...]:
        if isinstance(self.spec, ReductionSpec):
            options |= {"dim": self.dim, "keepdim": self.keepdim}
        with faults_waived():
            found = self.op(**{**self.values, **tensors}, **options)
        return found if isinstance(found, tuple) else (found,)

    def run(
        self,
        device: torch.device,
        layouts: Sequence[Layout] = (CONTIGUOUS,),
        shape: Shape | None = None,
        out: bool = False,
    ) -> Outcome:
        """Call the op, forward and backward, with its tensors in `shape` and in these layouts.

        With `out`, and for an op that updates its inputs, it also writes between guard bytes.
        """
        turns = itertools.cycle(layouts)

        def place(x: torch.Tensor) -> Placed:
            return Placed.holding(x if shape is None else x.reshape(shape), next(turns), device)

        placed = {name: place(x) for name, x in self.tensors.items()}
        inputs = {name: p.tensor.detach() for name, p in placed.items()}
        leaves = [inputs[name].requires_grad_() for name in self._wrt]
        updates: Sequence[str] = getattr(self.spec, "updates", ())
        results = self.call({**inputs, **{name: inputs[name].clone() for name in updates}})
        labels = result_labels(len(results))
        outcome = {label: y.detach() for label, y in zip(labels, results, strict=True)}
        if leaves:
            seeds = [place(seed).tensor for seed in self._seeds.values()]
            outcome |= self._gradients([results[k] for k in self._seeds], leaves, seeds)
        written: list[Placed] = []
        if out or updates:
            plain = {name: p.tensor for name, p in placed.items()}
            if updates:
                written = [placed.pop(name) for name in updates]
                self.call(plain)
            else:
                written = [Placed(y.shape, y.dtype, next(turns), device) for y in results]
                targets = tuple(p.tensor for p in written)
                several = self.op.trace(self.signature).several
                self.call(plain, out=targets if several else targets[0])
            outcome |= {f"{n} in `out`": p.tensor for n, p in zip(labels, written, strict=False)}
        if not all(p.guards_are_intact() for p in written):
            raise FaultError("the guard bytes around an output were overwritten")
        for name, p in placed.items():
            if not p.is_unchanged():
                raise FaultError(f"the input {name}, or a guard byte around it, was overwritten")
        return outcome

    def _gradients(
        self, results: list[torch.Tensor], leaves: list[torch.Tensor], seeds: list[torch.Tensor]
    ) -> Outcome:
        try:
            grads = torch.autograd.grad(results, leaves, seeds, materialize_grads=True)
        except SpecError as error:
            self.gaps[:] = [f"no gradient: {str(error).splitlines()[0]}"]
            return {}
        return {f"gradient of {name}": grad for name, grad in zip(self._wrt, grads, strict=True)}

    def _flat(self, x: Array) -> Array:
        return np.broadcast_to(x, self.shape).flatten()

    @cached_property
    def formula(self) -> Formula:
        inputs = {}
        for name, entry in zip(self.spec.parameters.names, self.signature, strict=True):
            if isinstance(entry, Arg):
                x = self.values[name]
                is_tensor = isinstance(x, torch.Tensor)
                array = (
                    floats.array_of(x) if is_tensor else np.array(x, floats.held_as(entry.dtype))
                )
                inputs[name] = self._flat(array)
        return Formula(self.graph, inputs)

    def _summed(self, bound: Interval, axes: Shape, dtype: torch.dtype, by: int = 1) -> Interval:
        bound = bound.reshaped(lambda x: x.reshape(self.shape))
        if by > 1 or any(self.shape[axis] != 1 for axis in axes):
            return interval.either_zero(interval.summed(bound, axes, dtype, by))
        return bound

    @cached_property
    def _divisor(self) -> int:
        is_mean = getattr(self.spec, "reduce", None) == "mean"
        return math.prod(self.shape[d] for d in self.axes) if is_mean else 1

    def _expected_result(self, k: int) -> Expected:
        expected, dtype = self.formula.result(k), self._result_dtypes[k]
        bound, unrounded = expected.bound, None
        is_composite = builtin_name(self.spec) not in REFERENCES
        if is_composite and expected.true is None and dtypes.is_inexact(expected.dtype):
            unrounded = self.formula.unrounded(k).reshape(self.shape)
            unrounded = interval.added(unrounded, self.axes) / self._divisor
        if isinstance(self.spec, ReductionSpec):
            if not dtypes.is_inexact(expected.dtype):
                whole = np.float64 if dtype.is_floating_point else np.int64
                bound = bound.map(lambda x: x.astype(whole))
            bound = self._summed(bound, self.axes, dtype, self._divisor)
            expected = Expected(bound, dtype, {})
        elif dtype is not expected.dtype:
            bound, expected = stored(bound, expected.dtype), replace(expected, true=None)
        bound = stored(bound, dtype).reshaped(lambda x: x.reshape(self._result_shape))
        return replace(expected, bound=bound, dtype=dtype, unrounded=unrounded)

    @cached_property
    def _incoming(self) -> dict[int, Array]:
        seeds = self._seeds.items()
        return {k: self._flat(floats.array_of(x).reshape(self._kept_shape)) for k, x in seeds}

    def gradient_terms(self, as_written: bool = True) -> dict[str, Interval]:
        """For each tensor that needs a gradient, what each element adds to it."""
        if not self._wrt or self.gaps:
            return {}
        seeds = {k: Interval.exactly(flat) for k, flat in self._incoming.items()}
        for k, flat in self._incoming.items() if self._divisor > 1 else ():
            share = floats.per_part(lambda x: x / self._divisor, floats.widened(flat))
            seeds[k] = interval.outward(share, share, dtypes.compute_dtype(self._seeds[k].dtype))
        positions = [list(self.formula.inputs).index(name) for name in self._wrt]
        return dict(
            zip(self._wrt, self.formula.gradients(seeds, positions, as_written), strict=True)
        )

    def shown(self) -> dict[str, Array]:
        """What each element of a gradient is computed from."""
        labels = result_labels(len(self._result_dtypes))
        incoming = {f"gradient of {labels[k]}": flat for k, flat in self._incoming.items()}
        return {**self.formula.inputs, **incoming}

    def expect(self) -> dict[str, Expected]:
        labels = result_labels(len(self._result_dtypes))
        found = {label: self._expected_result(k) for k, label in enumerate(labels)}
        for name, bound in self.gradient_terms().items():
            x = self.tensors[name]
            own = (1,) * (len(self.shape) - x.dim()) + tuple(x.shape)
            axes = tuple(d for d, n in enumerate(own) if n != self.shape[d])
            bound = stored(self._summed(bound, axes, x.dtype), x.dtype)
            bound = interval.either_zero(bound).reshaped(operator.methodcaller("reshape", x.shape))
            found[f"gradient of {name}"] = Expected(bound, x.dtype, {} if axes else self.shown())
        return found
