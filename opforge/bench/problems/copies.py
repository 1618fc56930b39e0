"""Problems that only move elements."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

from ...runtime.strided import contiguous
from ...spec import geometry
from ...spec.define import define
from ...spec.dtypes import name_of
from ...spec.op import Op
from ...spec.probe import example_values
from ...spec.registry import BUILTINS
from ...spec.specs import StridedSpec
from . import inputs
from .arrays import numpy_dtype
from .cases import Case, NotApplicableError
from .inputs import Draw
from .problem import Problem, call_of
from .terms import Function, Term, function_of


def _windows(x: Any, size: int = 16, step: int = 1) -> Any:
    return ((x.shape[0] - size) // step + 1, size), (step, 1), 0


WINDOWS = define(StridedSpec("windows", _windows))


def _numpy_copy(library: str, dtype: torch.dtype, view: Function, out: bool) -> Function:
    if library != "numpy":
        raise NotApplicableError("it is timed on elementwise ops")
    numpy_dtype(dtype)
    if out:
        return lambda x, target: np.copyto(target, view(x))
    return lambda x: view(x).copy()


class Selection(Problem):
    """An op from a `StridedSpec`."""

    def __init__(
        self, op: Op, case: Case, device: torch.device, given: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(case)
        assert isinstance(op.spec, StridedSpec)
        self.op, self.spec = op, op.spec
        if given is not None:
            self.values = dict(given)
            self.take(given)
            self.view = self._view_of(self.tensors[0])
            return
        if case.dtype not in (op.spec.dtypes or (case.dtype,)):
            raise NotApplicableError(f"{op.spec.name} does not take {name_of(case.dtype)}")
        self.values = example_values(op) | dict(case.arguments)
        for name in (name for name in op.spec.parameters.names[1:] if name not in self.values):
            raise NotApplicableError(f"no value is known for {name!r}; pass --arg {name}=VALUE")
        self._fit(case.shape or case.size, device)
        if not case.shape and self.view.numel > 2 * case.size:  # that of the largest operand
            expansion = round(self.view.numel / case.size)
            self._fit(max(case.size // expansion, min(case.size, 4 * expansion)), device)

    def _view_of(self, x: torch.Tensor) -> geometry.Geometry:
        first, *rest = self.spec.parameters.names
        values = [x, *(self.values[name] for name in rest)]
        shape, strides, offset = self.spec.parameters.call(self.spec.geometry, values)
        return geometry.checked(shape, strides, offset, x.numel(), repr(first))

    def _fit(self, size: int | geometry.Shape, device: torch.device) -> None:
        """Draw the input in the lowest rank that the geometry takes."""
        causes = []
        for rank in (1, 2, 3, 4):
            (x,) = inputs.make([Draw(self.case.dtype)], size, self.case.layout, device, rank=rank)
            try:
                self.view = self._view_of(x)
            except Exception as error:
                causes.append(f"on shape {tuple(x.shape)}: {error}")
            else:
                self.tensors = [x]
                return
        raise NotApplicableError(f"the geometry fits no input; {causes[0]}")

    def ours(self, outputs: int = 0) -> Function:
        leaf = Term(None)
        values = {**self.values, self.spec.parameters.names[0]: leaf}
        return call_of(self.op, [leaf], values, outputs)

    def in_torch(self, compiled: bool = False) -> Function:
        shape, strides, _ = self.view
        x, values, flipped = Term(None), self.values, [d for d, s in enumerate(strides) if s < 0]
        builtin = self.spec.name if self.op.traits else None
        if self.op is WINDOWS and self.tensors[0].dim() == 1:
            view = Term(None, "unfold", (x, 0, values["size"], values["step"]))
        elif builtin == "permute_copy":
            view = Term(None, "permute", (x, values["dims"]))
        elif builtin == "flip":
            view = x
        else:
            where = shape, tuple(map(abs, strides)), self.view.bounds()[0]
            view = Term(None, "as_strided", (Term(None, "contiguous", (x,)), *where))
        if flipped:
            view = Term(None, "flip", (view, flipped))
        if self.out:
            out = Term(None)
            return function_of([x, out], Term(None, "copy_", (out, view)))
        if flipped:
            return function_of([x], Term(None, "contiguous", (view,)))
        # `contiguous` would hand back the view itself where that happens to be contiguous.
        copy = Term(None, "clone", (view,), {"memory_format": torch.contiguous_format})
        return function_of([x], copy)

    def on_arrays(self, library: str) -> Function:
        shape, strides, offset = self.view
        steps = [stride * self.case.dtype.itemsize for stride in strides]

        def view(x: Any) -> Any:
            return np.lib.stride_tricks.as_strided(x.ravel()[offset:], shape, steps)

        return _numpy_copy(library, self.case.dtype, view, self.out)

    def bytes_read(self, results: list[torch.Tensor]) -> int:
        return min(super().bytes_read(results), inputs.footprint(results[0]))


class Reordering(Problem):
    """`contiguous`. With `out=` it is `copy_` into a tensor of that memory format."""

    def __init__(self, format: torch.memory_format, case: Case, device: torch.device) -> None:
        super().__init__(case)
        self.format, self.is_image = format, format is torch.channels_last
        rank = 4 if self.is_image else 1
        size = case.shape or case.size
        self.tensors = inputs.make([Draw(case.dtype)], size, case.layout, device, rank=rank)
        if self.is_image and self.tensors[0].dim() != 4:
            raise NotApplicableError("channels-last takes four dimensions")
        if self.tensors[0].is_contiguous(memory_format=format):
            raise NotApplicableError("the input has that memory format already")

    def ours(self, outputs: int = 0) -> Function:
        format, copy = self.format, BUILTINS["copy_"]
        if outputs:
            return lambda x, out: copy(out, x)
        return (lambda x: contiguous(x, format)) if self.is_image else lambda x: contiguous(x)

    def in_torch(self, compiled: bool = False) -> Function:
        if self.out:
            return lambda x, out: out.copy_(x)
        if self.is_image:
            return lambda x: x.contiguous(memory_format=torch.channels_last)
        return lambda x: x.contiguous()

    def on_arrays(self, library: str) -> Function:
        copy = _numpy_copy(library, self.case.dtype, lambda x: x, self.out)
        if self.is_image and not self.out:
            return lambda x: copy(x.transpose(0, 2, 3, 1)).transpose(0, 3, 1, 2)
        return copy
