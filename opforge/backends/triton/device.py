"""Compiling a call for a GPU, and launching it.

Triton's own launch works out anew, for each call, which arguments to specialise on. A plan
knows that already, so the kernel is compiled from an explicit signature and its launcher is
called directly. Only the alignment of the pointers is left to look at.
"""

from __future__ import annotations

import functools
import operator
import struct
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
import triton
from triton.compiler import ASTSource

from ...codegen.nests.triton import TritonNest
from ...codegen.triton import for_nvidia, source
from ...codegen.triton_blocks import VECTOR_BYTES
from ...spec.tape import bits, pinned
from ..errors import UnavailableError
from . import direct, modules, registers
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
    is_nest: bool

    @staticmethod
    def of(call: Launch, aligned: Sequence[bool] = ()) -> Variant:
        """`aligned` says which pointers are. Left out, all are."""
        kernel, signature = call.kernel, call.signature()
        known = dict(call.multiples)
        for name, holds in zip(signature, aligned or [True] * len(call.tensors), strict=False):
            known[name] = VECTOR_BYTES if holds else 1
        return Variant(
            source(kernel),
            kernel.entry,
            tuple(signature.items()),
            tuple((name, pinned(call.values[name])) for name in kernel.constants),
            tuple(pinned(known.get(name, 1)) for name in signature),
            pinned(call.threads),
            isinstance(kernel, TritonNest),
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
        if not (variant.is_nest and target.backend == "cuda"):
            return triton.compile(described, target=target, options=options)
        # ptxas may spill a few registers so that more programs fit. Another limit mostly ends that.
        warps, tried = options["num_warps"], list[tuple[int, int, Any]]()
        for other in (
            {},
            {"maxnreg": 255},
            {"num_warps": 2 * warps},
            {"num_warps": warps // 2 or 1},
        ):
            kernel = triton.compile(described, target=target, options=options | other)
            tried.append((registers.spilled(kernel), len(tried), kernel))
            if not tried[-1][0]:
                break
        return min(tried)[-1]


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


def _load(variant: Variant, index: int) -> tuple[Any, int, Any, Any]:
    """Device `index` must be the current one."""
    with modules.front_end:
        kernel = _loaded.get((variant, index))
        if kernel is None:
            kernel = _loaded[variant, index] = compiled(variant, driver().get_current_target())
        launcher = kernel.run  # reading this is what loads `function`
    return launcher, kernel.function, kernel.packed_metadata, kernel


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
        self._kernels: dict[tuple[bool, ...], tuple[Any, int, Any, Any]] = {}

    def __call__(self, values: Sequence[Any]) -> None:
        pointers = [values[slot].data_ptr() + offset for slot, offset in self._tensors]
        slots = self._number_slots
        numbers = self._host([values[slot] for slot in slots]) if slots else ()
        self.launch(self._programs, pointers, numbers, self._trailing)

    def _kernel(self, aligned: tuple[bool, ...]) -> tuple[Any, int, Any, Any]:
        """The launcher, the function, its metadata, and the compiled kernel that has them."""
        found = self._kernels.get(aligned)
        if found is None:
            with torch.cuda.device(self.index):
                found = self._kernels[aligned] = _load(Variant.of(self.call, aligned), self.index)
        return found

    def launch(
        self, programs: int, pointers: Sequence[int], numbers: Sequence[Any], trailing: Any
    ) -> None:
        if self._current_device() != self.index:
            with torch.cuda.device(self.index):
                return self.launch(programs, pointers, numbers, trailing)
        aligned: tuple[bool, ...] = ()
        if functools.reduce(operator.or_, pointers) % VECTOR_BYTES:
            aligned = tuple([pointer % VECTOR_BYTES == 0 for pointer in pointers])
        launcher, function, metadata, _ = self._kernel(aligned)
        stream = self._current_stream(self.index)
        # The three Nones are the launch's description and Triton's two profiling hooks.
        launcher(
            programs, 1, 1, stream, function, metadata, None, None, None,
            *pointers, *numbers, *trailing,
        )  # fmt: skip

    def record(self, recorder: Any, values: Sequence[Any]) -> None:
        """Write `GpuStep` of `templates/recipe.h`."""
        call, types = self.call, self.call.signature()
        kernel = self._kernel(())[-1]  # its variant pins all that the machine code depends on
        fixed = [call.values[name] for name in call.kernel.fixed]
        constants = [pinned(call.values[name]) for name in call.kernel.constants]
        count = len(call.tensors)
        codes = ("d" if isinstance(value, float) else "q" for value in fixed)
        unpack = struct.Struct(f"q{count}Q{''.join(codes)}").unpack

        def in_python(words: bytes, numbers: Sequence[Any]) -> None:
            programs, *rest = unpack(words)
            self.launch(programs, rest[:count], numbers, (*rest[count:], *constants))

        objects = in_python, self._current_device, self._current_stream, self.index, call.host
        words = [*direct.fields(kernel, types), *map(recorder.value, objects), call.programs]
        words += [count, len(fixed), len(call.number_slots), len(call.kernel.numbers)]
        words += [word for slot, offset in call.tensors for word in (values[slot].slot, offset)]
        words += [bits(value) if type(value) is float else value for value in fixed]
        words += [recorder.value(values[slot]) for slot in call.number_slots]
        words += [direct.passing(types[n]) for n in (*call.kernel.numbers, *call.kernel.fixed)]
        recorder.launch(words)
