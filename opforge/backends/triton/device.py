"""Compiling a call for a GPU, and launching it.

Triton's own launch works out anew, for each call, which arguments to specialise on. A plan
knows that already, so the kernel is compiled from an explicit signature and its launcher is
called directly. Only the alignment of the pointers is left to look at.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
import triton
from triton.compiler import ASTSource

from ...codegen.triton import for_nvidia, source
from ...codegen.triton_blocks import VECTOR_BYTES
from ..errors import UnavailableError
from . import modules
from .cards import Card
from .launch import Launch


class Variant(NamedTuple):
    """All that a compiled kernel depends on, but for the target."""

    source: str
    entry: str
    signature: tuple[tuple[str, str], ...]
    constants: tuple[tuple[str, Any], ...]
    multiples: tuple[int, ...]
    """For each parameter, what it is known to be a multiple of."""
    threads: int

    @staticmethod
    def of(call: Launch, aligned: Sequence[bool] = ()) -> Variant:
        """`aligned` says which pointers are. Left out, all are."""
        kernel, signature = call.kernel, call.signature()
        known = dict(call.multiples)
        for k, holds in enumerate(aligned or [True] * len(call.tensors)):
            known[f"p{k}"] = VECTOR_BYTES if holds else 1
        return Variant(
            source(kernel),
            kernel.entry,
            tuple(signature.items()),
            tuple((name, call.values[name]) for name in kernel.constants),
            tuple(known.get(name, 1) for name in signature),
            call.threads,
        )


def require_compiler() -> None:
    if triton.knobs.runtime.interpret:
        raise UnavailableError("TRITON_INTERPRET is set, so Triton compiles nothing; unset it")


def compiled(variant: Variant, target: Any) -> Any:
    """Triton's compiled kernel, from its own cache if it is there. No device is needed."""
    options = {
        "num_warps": max(variant.threads // target.warp_size, 1),
        "enable_fp_fusion": False,
        "sanitize_overflow": False,
    }
    text = variant.source
    if target.backend == "cuda":
        text = for_nvidia(text)
        options["enable_reflect_ftz"] = False
    hints = {(i,): [["tt.divisibility", m]] for i, m in enumerate(variant.multiples) if m > 1}
    with modules.front_end:
        function = modules.load(text)[variant.entry]
        described = ASTSource(function, dict(variant.signature), dict(variant.constants), hints)
        return triton.compile(described, target=target, options=options)


def driver() -> Any:
    """Triton's driver. Its first use builds a small C module."""
    require_compiler()
    try:
        return triton.runtime.driver.active
    except Exception as error:  # what it raises depends on the version and on what is missing
        raise UnavailableError(
            f"Triton cannot reach the GPU ({type(error).__name__}: {error}); "
            "it needs a C compiler, Python's headers and the GPU driver's library"
        ) from error


@functools.cache
def card_of(device: torch.device) -> Card:
    active = driver()
    with torch.cuda.device(device.index):
        return Card.of(active.get_current_target())


_loaded: dict[tuple[Variant, int], Any] = {}
"""Never emptied: a CUDA graph may hold a kernel, and Triton unloads one that is dropped."""


def _load(variant: Variant, index: int) -> tuple[Any, int, Any]:
    """The launcher, the function and its metadata. Device `index` must be the current one."""
    with modules.front_end:
        kernel = _loaded.get((variant, index))
        if kernel is None:
            kernel = _loaded[variant, index] = compiled(variant, driver().get_current_target())
        launcher = kernel.run  # reading this is what loads `function`
    return launcher, kernel.function, kernel.packed_metadata


class DeviceStep:
    """Launches on the tensors' device and its current stream, and never waits for it."""

    def __init__(self, call: Launch, device: torch.device) -> None:
        active = driver()
        source(call.kernel)  # a graph that has no Triton form is refused before anything runs
        self.call, self.index = call, device.index
        self._current_device = active.get_current_device
        self._current_stream = active.get_current_stream
        self._tensors, self._programs, self._trailing = call.tensors, call.programs, call.trailing
        self._number_slots, self._host = call.number_slots, call.host
        self._kernels: dict[tuple[bool, ...], tuple[Any, int, Any]] = {}

    def __call__(self, values: Sequence[Any]) -> None:
        if self._current_device() == self.index:
            self._launch(values)
        else:
            with torch.cuda.device(self.index):
                self._launch(values)

    def _launch(self, values: Sequence[Any]) -> None:
        arguments = [values[slot].data_ptr() + offset for slot, offset in self._tensors]
        aligned: tuple[bool, ...] = ()
        if functools.reduce(operator.or_, arguments) % VECTOR_BYTES:
            aligned = tuple([pointer % VECTOR_BYTES == 0 for pointer in arguments])
        kernel = self._kernels.get(aligned)
        if kernel is None:
            kernel = self._kernels[aligned] = _load(Variant.of(self.call, aligned), self.index)
        if self._number_slots:
            arguments += self._host([values[slot] for slot in self._number_slots])
        launcher, function, metadata = kernel
        stream = self._current_stream(self.index)
        # The three Nones are the launch's description and Triton's two profiling hooks.
        launcher(
            self._programs, 1, 1, stream, function, metadata, None, None, None,
            *arguments, *self._trailing,
        )  # fmt: skip
