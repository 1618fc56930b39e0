"""What one line of a benchmark measures."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import torch

from ...spec.dtypes import name_of
from ...spec.geometry import Shape

FORWARD, OUT, BOTH, BACKWARD = MODES = ("forward", "out", "forward+backward", "backward")
GIVEN = "given"
"""In place of a layout: the very tensors of a call, or of a spec's `example`."""


class NotApplicableError(Exception):
    """A case, or a peer in it, that does not exist: the gradient of an integer, say."""


@dataclass(frozen=True)
class Case:
    op: str
    dtype: torch.dtype
    size: int
    """Elements of the largest operand. A shape of several dimensions may hold a few less."""
    layout: str = "flat"
    mode: str = FORWARD
    arguments: Mapping[str, Any] = field(default_factory=dict)
    """Values for parameters that are not tensors, in place of the op's own examples."""
    shape: Shape | None = None
    """Of the largest operand. With none, the layout chooses one of about `size` elements."""
    along_rows: bool = False
    group: str | None = None
    """The group of the suite, if it is in one. Each has geometric means of its own."""

    @property
    def is_elementwise(self) -> bool:
        return not (self.along_rows or self.group)

    @property
    def has_backward(self) -> bool:
        return self.mode in (BOTH, BACKWARD)

    @property
    def title(self) -> str:
        """The op, with the arguments that were chosen for it."""
        given = ", ".join(f"{name}={value_text(v)}" for name, v in self.arguments.items())
        return f"{self.op}({given})" if given else self.op

    def columns(self) -> list[str]:
        extent = shape_text(self.shape) if self.shape else size_text(self.size)
        return [self.title, name_of(self.dtype), extent, self.layout, self.mode]

    def __str__(self) -> str:
        return " ".join(self.columns())


def value_text(value: Any) -> str:
    return name_of(value) if isinstance(value, torch.dtype) else repr(value)


def shape_text(shape: Shape) -> str:
    return "x".join(map(str, shape))


def size_text(size: int) -> str:
    return f"2^{size.bit_length() - 1}" if size >= 1024 and size.bit_count() == 1 else str(size)
