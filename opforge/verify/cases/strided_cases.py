"""The cases of strided ops and of the plain functions. Each moves elements, or adds them up."""

from __future__ import annotations

import functools
import itertools
import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from ...facade import functions
from ...runtime import strided
from ...spec import dtypes
from ...spec.geometry import Geometry, Shape
from ...spec.op import Op
from ...spec.specs import StridedSpec
from ..bounds import floats, interval
from ..bounds.calls import NoReferenceError, builtin_name
from ..bounds.expected import Expected, stored
from ..bounds.floats import Array
from ..bounds.interval import Interval
from . import samples
from .case import Case, FaultError, Outcome, Tier
from .layouts import CONTIGUOUS, TRANSPOSED, Layout, Placed

_LAYOUTS = {
    "contiguous": CONTIGUOUS,
    "transposed": TRANSPOSED,
    "stepped": Layout(step=2, offset=1),
    "sliced": Layout(padding=3),
}
_SHAPES: tuple[Shape, ...] = ((35, 33), (1155,), (5, 7, 33), (3, 5, 7, 11))
_GUESSES: tuple[Any, ...] = (3, 1, 0, (1, 0))
"""Tried for a geometry's parameters that have no default."""

_MOVES: dict[str, Callable[..., Array]] = {"permute_copy": np.transpose, "flip": np.flip}

_VIEWS = {
    "windows": Geometry((300, 37), (3, 1), 5),
    "transposing": Geometry((33, 35), (1, 33), 0),
    "gaps": Geometry((9, 5, 7), (120, 21, 2), 11),
    "repeating": Geometry((4, 70), (0, 2), 1),
    "empty": Geometry((0, 4), (4, 1), 0),
}
_LONG_WINDOWS = Geometry((255, 255), (1, 1), 0)


def _viewed(x: Array, view: Geometry) -> Array:
    steps = (
        index * stride for index, stride in zip(np.indices(view.shape), view.strides, strict=True)
    )
    return x.ravel()[sum(steps, np.full(view.shape, view.offset))]


def _scattered(x: Array, source: Array, view: Geometry) -> Array:
    y = x.flatten()
    y[_viewed(np.arange(x.size), view)] = source
    return y.reshape(x.shape)


@dataclass(eq=False)
class _Move:
    """A function that only moves elements, beside a reference that does the same in NumPy."""

    function: Callable[..., torch.Tensor]
    reference: Callable[..., Array]
    inputs: Mapping[str, torch.Tensor]
    takes_out: bool = False
    alike: bool = False
    """Whether all incoming gradients are one value, so that a careless sum of them drifts."""

    @functools.cached_property
    def sources(self) -> Array:
        """Where each result comes from, counted through all the inputs."""
        numbered, start = [], 0
        for x in self.inputs.values():
            numbered.append(np.arange(start, start + x.numel()).reshape(x.shape))
            start += x.numel()
        return np.asarray(self.reference(*numbered)).astype(np.int64)

    @property
    def dtype(self) -> torch.dtype:
        return next(iter(self.inputs.values())).dtype

    @functools.cached_property
    def seed(self) -> Array:
        count = 1 if self.alike else self.sources.size
        drawn = samples.seeds(self.dtype, count, samples.generator("seeds"))
        return np.resize(drawn, self.sources.size)

    def run(self, device: torch.device, layout: Layout) -> Outcome:
        placed = [Placed.holding(x, layout, device) for x in self.inputs.values()]
        needs = dtypes.is_inexact(self.dtype)
        leaves = [p.tensor.detach().requires_grad_(needs) for p in placed]
        y = self.function(*leaves)
        outcome = {"result": y.detach()}
        if needs and y.shape == self.sources.shape:
            seed = floats.tensor_of(self.seed, self.dtype).reshape(y.shape).to(device)
            grads = torch.autograd.grad(y, leaves, seed, materialize_grads=True)
            outcome |= {f"gradient of {n}": g for n, g in zip(self.inputs, grads, strict=True)}
        if self.takes_out:
            out = Placed(y.shape, y.dtype, layout, device)
            outcome["result in `out`"] = self.function(placed[0].tensor, out=out.tensor)
            if not out.guards_are_intact():
                raise FaultError("the guard bytes around the output were overwritten")
        if not all(p.is_unchanged() for p in placed):
            raise FaultError("an input, or a guard byte around it, was overwritten")
        return outcome

    def expect(self) -> dict[str, Expected]:
        values = np.concatenate([floats.array_of(x).ravel() for x in self.inputs.values()])
        moved = np.asarray(values[self.sources])
        found = {"result": Expected(Interval.exactly(moved), self.dtype, {}, nan_bits=True)}
        if not dtypes.is_inexact(self.dtype):
            return found
        seed, compute = floats.widened(self.seed), dtypes.compute_dtype(self.dtype)
        total, scale = np.zeros(len(values), seed.dtype), np.zeros(len(values))
        np.add.at(total, self.sources.ravel(), seed)
        np.add.at(scale, self.sources.ravel(), floats.size(self.seed))
        uses = np.bincount(self.sources.ravel(), minlength=len(values))
        depths = np.array([interval.depth_of_sum(n, self.dtype) for n in range(uses.max() + 1)])
        margin = depths[uses] * torch.finfo(compute).eps / 2 * scale
        bound = interval.outward(total, total, compute).padded(margin, compute)
        bound, start = interval.either_zero(stored(bound, self.dtype)), 0
        for name, x in self.inputs.items():
            own = np.arange(start, start + x.numel()).reshape(x.shape)
            found[f"gradient of {name}"] = Expected(
                bound.reshaped(operator.methodcaller("take", own)), x.dtype, {}
            )
            start += x.numel()
        return found

    def cases(
        self, op: str, label: str, layouts: Sequence[str] = tuple(_LAYOUTS)
    ) -> Iterator[Case]:
        for i, name in enumerate(layouts):
            run = functools.partial(self.run, layout=_LAYOUTS[name])
            tier = Tier.COVERING if i > 1 else Tier.CORE
            yield Case(op, self.dtype, f"{label}, {name}", tier, run, self.expect)


def _drawn(dtype: torch.dtype, shape: Shape) -> torch.Tensor:
    (x,) = samples.columns([dtype], [None], samples.generator(dtype, shape))
    return floats.tensor_of(np.resize(x, shape), dtype)


def _calls(op: Op, spec: StridedSpec) -> Iterator[tuple[Shape, dict[str, Any]]]:
    """Shapes and arguments that the geometry accepts."""
    _, *names = spec.parameters.names
    unknown = [name for name in names if name not in spec.parameters.defaults]
    guesses = itertools.islice(itertools.product(_GUESSES, repeat=len(unknown)), 256)
    examples = (
        op.traits.examples if op.traits else [dict(zip(unknown, g, strict=True)) for g in guesses]
    )
    for shape in _SHAPES:
        for example in examples:
            try:
                op(
                    torch.empty(shape, dtype=(spec.dtypes or dtypes.ALL)[0], device="meta"),
                    **example,
                )
            except Exception:  # a guess that the user's geometry cannot take, in whatever way
                continue
            yield shape, dict(example)
            if not op.traits:
                break


def _reference(spec: StridedSpec, arguments: Mapping[str, Any]) -> Callable[[Array], Array]:
    rest = [{**spec.parameters.defaults, **arguments}[name] for name in spec.parameters.names[1:]]
    name = builtin_name(spec)
    if name is not None:
        if name not in _MOVES:
            raise NoReferenceError(f"the built-in {name} has no reference")
        return lambda x: _MOVES[name](x, *rest)
    if spec.reference is not None:
        return lambda x: spec.parameters.call(spec.reference, [x, *rest])  # type: ignore[arg-type]

    def by_geometry(x: Array) -> Array:
        outline = torch.empty(x.shape, device="meta")
        shape, strides, offset = spec.parameters.call(spec.geometry, [outline, *rest])
        return _viewed(x, Geometry(tuple(np.ravel(shape)), tuple(np.ravel(strides)), offset))

    return by_geometry


def move_of(op: Op, x: torch.Tensor, arguments: Mapping[str, Any]) -> _Move:
    spec = op.spec
    assert isinstance(spec, StridedSpec)
    function, inputs = functools.partial(op, **arguments), {spec.parameters.names[0]: x}
    return _Move(function, _reference(spec, arguments), inputs, True)


def cases(op: Op, dtype: torch.dtype) -> list[Case]:
    spec = op.spec
    assert isinstance(spec, StridedSpec)
    if dtype not in (spec.dtypes or dtypes.ALL):
        return []
    found: list[Case] = []
    for shape, arguments in _calls(op, spec):
        move = move_of(op, _drawn(dtype, shape), arguments)
        label = "".join(f"{name}={value}, " for name, value in arguments.items())
        found += move.cases(spec.name, f"{label}shape {shape}")
    if not found:
        raise NoReferenceError("no arguments were found that the geometry takes; give it defaults")
    return found


def _as_strided_copy(dtype: torch.dtype) -> Iterator[Case]:
    views = _VIEWS | ({"like terms": _LONG_WINDOWS} if dtype is torch.float32 else {})
    for label, view in views.items():
        function = functools.partial(strided.as_strided_copy, shape=view.shape, stride=view.strides)
        move = _Move(
            lambda x, f=function, view=view: f(x, offset=x.storage_offset() + view.offset),
            functools.partial(_viewed, view=view),
            {"x": _drawn(dtype, (35, 33))},
            alike=view is _LONG_WINDOWS,
        )
        yield from move.cases("as_strided_copy", label, ["contiguous"])


def _as_strided_scatter(dtype: torch.dtype) -> Iterator[Case]:
    for label, view in _VIEWS.items():
        if not view.overlaps_itself():
            move = _Move(
                lambda x, src, view=view: strided.as_strided_scatter(
                    x, src, view.shape, view.strides, x.storage_offset() + view.offset
                ),
                functools.partial(_scattered, view=view),
                {"x": _drawn(dtype, (35, 33)), "src": _drawn(dtype, view.shape)},
            )
            yield from move.cases("as_strided_scatter", label, ["contiguous"])


def _contiguous(dtype: torch.dtype) -> Iterator[Case]:
    def in_format(x: torch.Tensor, memory_format: torch.memory_format) -> torch.Tensor:
        y = strided.contiguous(x, memory_format)
        if not y.is_contiguous(memory_format=memory_format):
            raise FaultError(f"the result has strides {y.stride()}, which is not {memory_format}")
        return y

    formats = {(35, 33): torch.contiguous_format, (3, 19, 5, 7): torch.channels_last}
    for shape, memory_format in formats.items():
        function = functools.partial(in_format, memory_format=memory_format)
        move = _Move(function, lambda x: x, {"x": _drawn(dtype, shape)})
        yield from move.cases("contiguous", str(memory_format).removeprefix("torch."))


def _add_n(dtype: torch.dtype) -> Iterator[Case]:
    for count, tier in ((1, Tier.COVERING), (5, Tier.CORE), (70, Tier.COVERING)):
        rng, shape = samples.generator("add_n", count), (7, 19)
        terms = samples.ordinary(dtype, count * math.prod(shape), rng).reshape(count, *shape)
        seed = samples.seeds(dtype, math.prod(shape), rng) if dtypes.is_inexact(dtype) else None
        run = functools.partial(_run_add_n, terms, seed, dtype)
        expect = functools.partial(_expect_add_n, terms, seed, dtype)
        yield Case("add_n", dtype, f"{count} tensors", tier, run, expect)


def _run_add_n(
    terms: Array, seed: Array | None, dtype: torch.dtype, device: torch.device
) -> Outcome:
    layouts = itertools.cycle(_LAYOUTS.values())
    tensors = [
        Placed.holding(x, next(layouts), device).tensor for x in floats.tensor_of(terms, dtype)
    ]
    last = tensors[-1].requires_grad_(seed is not None)
    y = functions.add_n(tensors)
    if seed is None:
        return {"result": y}
    (grad,) = torch.autograd.grad(
        y, last, floats.tensor_of(seed, dtype).reshape(y.shape).to(device)
    )
    return {"result": y.detach(), "gradient of the last tensor": grad}


def _expect_add_n(terms: Array, seed: Array | None, dtype: torch.dtype) -> dict[str, Expected]:
    total = interval.summed(Interval.exactly(terms), (0,), dtype).reshaped(lambda x: x[0])
    found = {"result": Expected(stored(total, dtype), dtype, {})}
    if seed is not None:
        passed_on = Interval.exactly(seed.reshape(terms.shape[1:]))
        found["gradient of the last tensor"] = Expected(passed_on, dtype, {})
    return found


FUNCTIONS: dict[str, Callable[[torch.dtype], Iterator[Case]]] = {
    "add_n": _add_n,
    "as_strided_copy": _as_strided_copy,
    "as_strided_scatter": _as_strided_scatter,
    "contiguous": _contiguous,
}
"""The plain functions that run kernels of their own, and each one's cases for a dtype."""
