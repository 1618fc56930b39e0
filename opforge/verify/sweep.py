"""Every input of one unary op in one dtype, with the worst error in ULPs beside torch's."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch

from ..spec import dtypes
from ..spec.op import Op
from .bounds import floats
from .bounds.calls import builtin_name
from .bounds.floats import Array
from .cases.case import Mismatch, Tally, judged
from .cases.invocation import Invocation, result_labels
from .references import REFERENCES

CHUNK = 1 << 16
"""Inputs at a time. The buffers of a chunk stay in the second-level cache."""

CHUNKS_PER_STEP = 1 << 10

_VECTORISED = ("exp", "log", "tanh", "erf", "sin", "cos", "expm1", "log1p", "sigmoid", "silu")
"""For finite float32 inputs torch's float64 forms of these are good to 2^-28 ULP, and quick."""

_ROUNDING = 0.499
"""Once the worst error is this, a correctly rounded result cannot change it in two decimals."""

_TINY = 2.0**-27
"""Below this a function is its first two terms, so a chunk's ends tell how all of it rounds."""

_EXPONENT = np.int64(0x7FF << 52)


def torch_function(name: str) -> Callable[..., Any] | None:
    spaces = (torch.nn.functional, torch, torch.special)
    return next((getattr(s, name) for s in spaces if callable(getattr(s, name, None))), None)


@dataclass
class Worst:
    ulp: float = 0.0
    input: str | None = None

    def update(self, errors: Array, x: Array) -> None:
        i = int(errors.argmax())
        if errors[i] > self.ulp:
            self.ulp, self.input = float(errors[i]), floats.text(x[i])


@dataclass(eq=False)
class Sweep:
    op: Op
    dtype: torch.dtype
    fixed: Mapping[str, Any]
    """The arguments other than the tensor."""
    parameter: str
    ours: Worst = field(default_factory=Worst)
    torchs: Worst | None = None
    tally: Tally = field(default_factory=Tally)
    mismatch: Mismatch | None = None
    is_exact: bool = False
    """Whether each input has one right result, and so no error to measure."""

    @property
    def inputs(self) -> int:
        return 2 if self.dtype is torch.bool else 256**self.dtype.itemsize

    @property
    def steps(self) -> int:
        return math.ceil(self.inputs / CHUNK / CHUNKS_PER_STEP)

    @functools.cached_property
    def peer(self) -> Callable[[torch.Tensor], torch.Tensor] | None:
        function = torch_function(self.op.spec.name) if builtin_name(self.op.spec) else None
        if function is None:
            return None
        rest = [self.fixed[name] for name in self.op.spec.parameters.names if name in self.fixed]
        for form in (lambda x: function(x, *rest), lambda x: function(x, **self.fixed)):
            with contextlib.suppress(TypeError, RuntimeError):  # torch lacks the form or the dtype
                if isinstance(form(torch.ones(1, dtype=self.dtype)), torch.Tensor):
                    return form
        return None

    def _call(self, x: torch.Tensor) -> Invocation:
        return Invocation(self.op, {**self.fixed, self.parameter: x}, needs=())

    def _judge(self, x: torch.Tensor, device: torch.device) -> None:
        """The check that `verify` always makes, which takes any op and any value."""
        call = self._call(x)
        results, values = call.call({self.parameter: x.to(device, copy=True)}), floats.array_of(x)
        expected = call.expect()
        for k, label in enumerate(result_labels(len(results))):
            wrong = judged(label, results[k], expected[label], self.tally)
            self.mismatch = self.mismatch or wrong
        dtype, first = results[0].dtype, next(iter(expected.values()))
        self.is_exact = first.true is None and not first.bound.uncertain.any()
        if not dtypes.is_inexact(dtype):
            return
        true = call.formula.truth[call.graph.outputs[0]]
        self.ours.update(floats.ulp_error(floats.array_of(results[0]), true, dtype), values)
        if self.peer is not None:
            theirs = floats.array_of(self.peer(x.to(device, copy=True)))
            self.torchs = self.torchs or Worst()
            self.torchs.update(floats.ulp_error(theirs, true, dtype), values)

    def run(self, device: torch.device, chunks: range | None = None) -> Iterator[None]:
        """Yields after each step. `chunks` picks out a part of the float32 inputs."""
        if self.dtype.itemsize < 4:
            patterns = torch.arange(self.inputs).to(dtypes.SIGNED_OF_SIZE[self.dtype.itemsize])
            self._judge(patterns.view(self.dtype), device)
            yield
            return
        self._judge(torch.linspace(0.25, 2, CHUNK), device)  # so that there is a worst to beat
        self.tally = Tally()
        quick = _Quick(self, device) if _Quick.takes(self) else None
        base, bits = np.arange(CHUNK, dtype=np.uint32), np.empty(CHUNK, np.uint32)
        x = torch.from_numpy(bits.view(np.float32))
        for i, chunk in enumerate(chunks or range(self.inputs // CHUNK), 1):
            np.add(base, np.uint32(chunk * CHUNK), out=bits)
            if quick is not None and quick.passes(x):
                self.tally.compared += CHUNK
            else:
                self._judge(x, device)
            if i % CHUNKS_PER_STEP == 0:
                yield


class _Quick:
    """A few passes over a chunk of float32 for a named function. In doubt it says no."""

    @staticmethod
    def takes(sweep: Sweep) -> bool:
        reference = REFERENCES.get(builtin_name(sweep.op.spec) or "")
        is_named = reference is not None and not (reference.exact or reference.raw)
        is_plain = all(isinstance(value, str | None) for value in sweep.fixed.values())
        return is_named and is_plain and bool(getattr(sweep.op.spec, "max_ulp", None))

    def __init__(self, sweep: Sweep, device: torch.device) -> None:
        self.sweep, self.device = sweep, device
        name = sweep.op.spec.name
        self.reference = REFERENCES[name]
        self.vectorised = torch_function(name) if name in _VECTORISED else None
        self.limit: float = getattr(sweep.op.spec, "max_ulp")  # noqa: B009
        self.wide, self.scale, self.error = (np.empty(CHUNK) for _ in range(3))
        self.nearest, self.signs = np.empty(CHUNK, np.float32), np.empty(CHUNK, np.int32)

    def _value(self, x: Array) -> Array:
        return self.reference.value(x, *self.sweep.fixed.values())

    def _true(self, x: Array) -> Array:
        self.wide[:] = x
        if self.vectorised is None:
            return self._value(self.wide)
        return self.vectorised(torch.from_numpy(self.wide)).numpy()

    def passes(self, tensor: torch.Tensor) -> bool:
        sweep, x, there = self.sweep, tensor.numpy(), tensor.to(self.device)
        if np.isinf(x[0]):
            return False
        ours = sweep.op(there, **sweep.fixed).cpu().numpy()
        measured = [(sweep.ours, ours)]
        if sweep.peer is not None and sweep.torchs is not None:
            measured.append((sweep.torchs, sweep.peer(there).cpu().numpy()))
        true, ends = None, self._value(x[:: CHUNK - 1].astype(np.float64)).astype(np.float32)
        is_tiny = abs(x[-1]) < _TINY
        if (self.reference.monotone or is_tiny or np.isnan(x[0])) and floats.same(*ends[:, None]):
            self.nearest.fill(ends[0])  # and so it is all the way between the ends
        elif is_tiny and floats.same(ends, x[:: CHUNK - 1]).all():
            self.nearest[:] = x
        else:
            self.nearest[:] = true = self._true(x)
        scaled = False
        for worst, got in measured:
            if np.isnan(ends).all() and true is None:
                if np.isnan(got).all():
                    continue
                return False
            np.bitwise_xor(got.view(np.int32), self.nearest.view(np.int32), out=self.signs)
            lowest = self.signs.min()
            if lowest == 0 and worst.ulp >= _ROUNDING and self.signs.max() == 0:
                continue
            true = self._true(x) if true is None else true
            if not scaled:
                scaled = True
                np.bitwise_and(true.view(np.int64), _EXPONENT, out=self.scale.view(np.int64))
                np.maximum(self.scale, 2.0**-126, out=self.scale)
            np.subtract(got, true, out=self.error)
            np.divide(self.error, self.scale, out=self.error)
            most = max(self.error.max(), -self.error.min()) * 2.0**23
            if got is ours and (lowest < 0 or not most <= self.limit):
                return False
            if not most <= worst.ulp:
                worst.update(floats.ulp_error(got, true, torch.float32), x)
        return True
