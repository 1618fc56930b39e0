"""Tensors and sums as the Triton templates see them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import torch

from .lower import stored_as
from .triton_dialect import part_names, type_of


class Pointer(NamedTuple):
    k: int
    name: str
    dtype: torch.dtype

    @property
    def parts(self) -> str:
        return ", ".join(part_names(self.name, self.dtype))

    def _arguments(self, offset: Sequence[str], mask: str) -> tuple[str, str]:
        pointer = f"p{self.k}"
        if self.dtype is not torch.complex128:
            return " + ".join([pointer, *offset]), mask and f", {mask}"
        return f"pairs({pointer}, {' + '.join(offset)})", mask and f", tl.expand_dims({mask}, -1)"

    def load(self, offset: Sequence[str], mask: str = "", spread: str = "") -> str:
        """A statement. With `spread`, the values are broadcast to that shape."""
        text = "tl.load({}{})".format(*self._arguments(offset, mask))
        if spread and self.dtype is torch.complex128:
            spread += ", 2"
        if spread:
            text = f"tl.broadcast_to({text}, [{spread}])"
        split = {torch.complex64: "unpack", torch.complex128: "tl.split"}.get(self.dtype)
        return f"{self.parts} = {split}({text})" if split else f"{self.parts} = {text}"

    def store(self, offset: Sequence[str], shape: str, mask: str = "") -> str:
        value = self.parts
        if self.dtype is torch.complex64:
            value = f"pack({value})"
        elif self.dtype is torch.complex128:
            value = f"tl.join(tl.broadcast_to({self.name}_re, [{shape}]), {self.name}_im)"
        address, mask = self._arguments(offset, mask)
        return f"tl.store({address}, {value}{mask})"


def held_as(dtype: torch.dtype) -> torch.dtype:
    """What a pointer to elements of `dtype` points to. A complex64 moves as one integer."""
    return torch.int64 if dtype is torch.complex64 else stored_as(dtype).to_real()


class Sum(NamedTuple):
    output: Pointer
    total: Pointer
    """Where the output would go, as the type that is added up."""
    finish: str
    """The function that divides and rounds the total."""
    paired: bool

    @property
    def held(self) -> list[str]:
        """The variables of the running total."""
        name = self.total.name
        return (
            [f"{name}_high", f"{name}_low"] if self.paired else part_names(name, self.total.dtype)
        )

    @property
    def type(self) -> str:
        return type_of(torch.float32 if self.paired else self.total.dtype)

    @property
    def output_parts(self) -> list[str]:
        return part_names(self.output.name, self.total.dtype)
