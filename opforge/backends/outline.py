"""What a planner may know of a tensor while its plan is recorded: all but the memory."""

from __future__ import annotations

import math
from typing import Any, NoReturn

import torch

from ..spec.geometry import Shape
from ..spec.tape import Taped, pinned


class UnrecordableError(Exception):
    """A call does something that a recipe cannot repeat."""


class Outline(torch.Tensor):
    """It answers in symbols, and refuses all that it does not define. As a tensor, it is empty."""

    layout = torch.strided  # type: ignore[assignment]
    is_nested = is_quantized = is_leaf = is_meta = False  # type: ignore[assignment]
    shape: Any = None
    dtype: Any = None
    device: Any = None
    requires_grad: Any = None
    strides: Shape
    inference: bool
    recorder: Any
    slot: int
    """The value of the recipe whose data pointer it has."""
    is_view: bool
    """Whether that value has another shape or other strides."""

    @staticmethod
    def of(shape: Shape, strides: Shape, **fields: Any) -> Outline:
        outline = torch.Tensor.__new__(Outline)
        has_symbols = any(type(size) is Taped for size in shape)
        shape = tuple(shape) if has_symbols else torch.Size(shape)
        vars(outline).update(fields, shape=shape, strides=tuple(strides))
        return outline

    @classmethod
    def __torch_function__(
        cls, func: Any, types: Any, args: Any = (), kwargs: Any = None
    ) -> NoReturn:
        raise UnrecordableError(f"{func} needs a real tensor")

    ndim: Any = property(lambda self: len(self.shape))
    itemsize: Any = property(lambda self: self.dtype.itemsize)
    is_cpu: Any = property(lambda self: self.device.type == "cpu")
    is_cuda: Any = property(lambda self: self.device.type == "cuda")

    def dim(self) -> int:
        return len(self.shape)

    def size(self, dim: Any = None) -> Any:
        return self.shape if dim is None else self.shape[dim]

    def stride(self, dim: Any = None) -> Any:
        return self.strides if dim is None else self.strides[dim]

    def numel(self) -> int:
        return math.prod(self.shape)

    def is_inference(self) -> bool:
        return self.inference

    def is_contiguous(self, memory_format: Any = torch.contiguous_format) -> bool:
        order = list(reversed(range(len(self.shape))))
        if 0 in self.shape:
            if memory_format is torch.contiguous_format:
                return True
            return self.on_meta().is_contiguous(memory_format=memory_format)
        if memory_format is not torch.contiguous_format:
            if len(order) != {torch.channels_last: 4, torch.channels_last_3d: 5}[memory_format]:
                return False
            order.insert(0, order.pop(-2))
        step = 1
        for d in order:
            if self.shape[d] != 1 and self.strides[d] != step:
                return False
            step *= self.shape[d]
        return True

    def on_meta(self) -> torch.Tensor:
        """A tensor that torch can answer questions about. It pins the sizes."""
        shape, strides = ([pinned(n) for n in values] for values in (self.shape, self.strides))
        return torch.empty_strided(shape, strides, device="meta")

    def viewed(self, shape: Shape, strides: Shape) -> Outline:
        fields: Any = vars(self) | {"shape": shape, "strides": strides, "is_view": True}
        return Outline.of(**fields)

    def unsqueeze(self, dim: int) -> Outline:
        stride = self.shape[dim] * self.strides[dim] if dim < len(self.shape) else 1
        shape, strides = list(self.shape), list(self.strides)
        shape.insert(dim, 1), strides.insert(dim, stride)  # type: ignore[func-returns-value]
        return self.viewed(tuple(shape), tuple(strides))

    def expand(self, shape: Shape) -> Outline:  # type: ignore[override]
        if self.shape:
            raise UnrecordableError("only a 0-dim outline can be expanded")
        return self.viewed(shape, (0,) * len(shape))

    def new_zeros(self, shape: Shape, *, dtype: Any = None) -> Outline:  # type: ignore[override]
        return self.recorder.zeros(tuple(shape), dtype or self.dtype, self.device)
