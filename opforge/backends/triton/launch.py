"""One launch of one kernel: all that the device, the interpreter and the compile check need."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch

from ...codegen.triton import Flat, TritonKernel
from ...codegen.triton_operands import held_as
from ...spec.totals import total_dtype
from ..errors import UnavailableError
from .cards import Card

_DIVISORS = {"divisor": "fp64", "by_high": "fp32", "by_low": "fp32"}


class Effort(NamedTuple):
    """What a launch gets done. `verify --compile-only` sets its instructions against this."""

    elements: int = 1
    """Of the whole call, also where this launch only finishes another's sums."""
    bytes: int = 1
    """Read and written, with each element counted once."""
    trips: tuple[float, ...] = ()
    """How often a program goes round its outermost loops, round those inside them, and so on."""


@dataclass(frozen=True)
class Launch:
    """One launch of one kernel."""

    kernel: TritonKernel
    tensors: tuple[tuple[int, int], ...]
    """For each pointer: the slot, and the bytes to add."""
    number_slots: tuple[int, ...]
    values: Mapping[str, Any]
    """Of the kernel's fixed parameters and constants."""
    programs: int
    threads: int
    multiples: Mapping[str, int] = field(default_factory=dict)
    """Powers of two that divide some of `values`. They let the compiler use vectors."""
    host: Callable[[list[Any]], Sequence[Any]] = list
    """From the numbers in `number_slots` to the kernel's; see `triton_numbers.hoisted`."""
    effort: Effort = field(default_factory=Effort)

    def require_fit(self, card: Card) -> None:
        if not card.holds(self.programs, self.threads):
            raise UnavailableError(
                f"{self.kernel.name} needs {self.programs} programs of {self.threads} threads, "
                "more than this GPU's grid holds; split the tensors, or make them contiguous"
            )

    @property
    def trailing(self) -> tuple[Any, ...]:
        """The arguments that are the same in every launch."""
        return tuple(self.values[name] for name in (*self.kernel.fixed, *self.kernel.constants))

    def numbers(self, values: Sequence[Any]) -> Sequence[Any]:
        return self.host([values[slot] for slot in self.number_slots])

    def signature(self) -> dict[str, str]:
        """Triton's name for the type of each parameter."""
        kernel = self.kernel
        stored = kernel.dtypes
        if self.values.get("SPLIT"):
            stored[-kernel.sums :] = map(total_dtype, kernel.terms.dtypes[-kernel.sums :])
        index = "i64" if isinstance(kernel.form, Flat) or kernel.form.wide else "i32"
        pointers = zip(kernel.pointers, stored, strict=True)
        return {
            **{f"p{k}": "*" + _type(held_as(dtype)) for k, dtype in pointers},
            **{name: _type(dtype) for name, dtype in kernel.numbers.items()},
            **{name: _DIVISORS.get(name, index) for name in kernel.fixed},
            **dict.fromkeys(kernel.constants, "constexpr"),
        }


def _type(dtype: torch.dtype) -> str:
    letter = "fp" if dtype.is_floating_point else "i" if dtype.is_signed else "u"
    return f"{letter}{8 * dtype.itemsize}"
