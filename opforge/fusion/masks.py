"""Eager's dropout masks on the CPU, drawn several times as fast by `templates/twister.cpp`.

Torch takes one number at a time from its generator. The kernel goes on from the generator's state,
and leaves it where torch would. It is used only once it has given torch's draws in a trial.
"""

from __future__ import annotations

import ctypes
import functools
import math
from collections.abc import Callable

import torch

from ..backends import selection
from ..backends.errors import UnavailableError
from ..backends.layout import dense_strides
from ..runtime.torch_private import may_bypass_dispatcher
from .torch_private import TwisterState

_FEWEST = 1 << 12
"""Elements. Reading and setting the state costs as much as torch takes for fewer."""
_Kernel = Callable[..., int]


def dropout_mask(shape: list[int], order: tuple[int, ...], kept: float) -> torch.Tensor:
    """Drawn as the CPU's dropout draws it, in the order in which the elements lie in memory."""
    strides = dense_strides(tuple(shape), order)
    return drawn(torch.empty_strided(shape, strides, dtype=torch.bool, device="cpu"), kept)


def drawn(mask: torch.Tensor, kept: float) -> torch.Tensor:
    """`mask.bernoulli_(kept)`, for new bools with no gaps in memory."""
    is_ours = may_bypass_dispatcher([mask]) and mask.numel() >= _FEWEST
    kernel = _kernel() if is_ours and selection.name_for(mask.device) == "cpu" else None
    if kernel is None or not _fill(kernel, mask, kept, torch.default_generator):
        mask.bernoulli_(kept)
    return mask


def _fill(kernel: _Kernel, mask: torch.Tensor, kept: float, generator: torch.Generator) -> bool:
    """False if another thread drew meanwhile, whose numbers must not be used again."""
    before = generator.get_state()
    after = before.clone()
    state, bound = TwisterState.from_address(after.data_ptr()), math.ceil(kept * 2**53)
    state.used = kernel(state.words, state.used, bound, mask.data_ptr(), mask.numel())
    if not torch.equal(before, generator.get_state()):
        return False
    generator.set_state(after)
    return True


@functools.cache
def _kernel() -> _Kernel | None:
    """None where torch draws in another way, as it does through MKL on some processors."""
    from ..backends.cpu import build, compiler

    ours, theirs = (torch.Generator("cpu").manual_seed(0) for _ in range(2))
    if ours.get_state().nbytes < ctypes.sizeof(TwisterState):
        return None
    try:
        (address,) = build.addresses([build.template_unit("twister.cpp")])
    except (UnavailableError, compiler.CompileError):
        return None
    word, pointer = ctypes.c_int64, ctypes.c_void_p
    kernel = ctypes.CFUNCTYPE(word, pointer, word, word, pointer, word)(address)
    found, expected = torch.zeros(2, _FEWEST, dtype=torch.bool, device="cpu")
    _fill(kernel, found, 0.5, ours)
    expected.bernoulli_(0.5, generator=theirs)
    is_same = torch.equal(found, expected) and torch.equal(ours.get_state(), theirs.get_state())
    return kernel if is_same else None
