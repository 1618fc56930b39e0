"""Every private torch API that the runtime relies on."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import operator
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import torch
from torch._functorch.utils import enable_single_level_autograd_function
from torch.autograd import forward_ad
from torch.autograd.function import _SingleLevelFunction

F = TypeVar("F", bound=Callable[..., Any])

SingleLevelFunction: Any = _SingleLevelFunction
single_level_functions = enable_single_level_autograd_function
forward_grad_enabled = torch._C._is_fwd_grad_enabled
set_forward_grad_enabled = forward_ad._set_fwd_grad_enabled

_is_alias_of = torch._C._is_alias_of  # type: ignore[attr-defined]
profiling = torch._C._autograd._profiler_enabled
profiled_as = torch._C._profiler._RecordFunctionFast


class Query(NamedTuple):
    """A function of torch's, and the C++ function that gives the same answer."""

    python: Callable[..., Any]
    symbol: str
    argument: int = 0
    mask: int = 0xFF
    """The bits of its result."""


def _includes(python: Callable[[], bool], key: str) -> Query:
    symbol = "_ZN3c104impl28tls_is_dispatch_key_includedENS_11DispatchKeyE"
    return Query(python, symbol, int(torch._C._parse_dispatch_key(key)))  # type: ignore[call-overload]


OBSERVERS = (
    Query(
        torch._C._len_torch_dispatch_stack, "_ZN3c104impl20TorchDispatchModeTLS9stack_lenEv", 0, -1
    ),
    Query(torch._C._is_torch_function_mode_enabled, "_ZN2at4impl27torch_function_mode_enabledEv"),
    _includes(torch._C._is_tracing, "Tracer"),
    _includes(torch._C._are_functorch_transforms_active, "FuncTorchDynamicLayerFrontMode"),
    Query(profiling, "_ZN5torch8profiler4impl15profilerEnabledEv"),
)
"""Each is true while something watches torch's ops, which a raw kernel would slip past."""

SETTINGS = (
    Query(torch.is_grad_enabled, "_ZN3c108GradMode10is_enabledEv"),
    Query(torch.get_default_dtype, "_ZN3c1031get_default_dtype_as_scalartypeEv"),
    Query(operator.attrgetter("requires_grad"), "_ZNK3c1010TensorImpl13requires_gradEv"),
)
"""What else a call depends on. The last is asked of each tensor."""

DUAL_LEVEL = (vars(forward_ad), "_current_level")
"""Where torch keeps the forward-mode level, which is -1 outside `dual_level`."""

PLAIN_TYPES = (torch.Tensor, torch.nn.Parameter)
_PLAIN_KEYS = {"ADInplaceOrView"} | {
    layer + device for layer in ("", "Autograd", "Autocast") for device in ("CPU", "CUDA")
}
_is_plain: dict[int, bool] = {}
plain_key_bits = bytearray()
"""The key sets that were found plain so far, eight bytes each."""


def key_bits(tensor: torch.Tensor) -> int:
    return torch._C._dispatch_keys(tensor).raw_repr()


def is_plain(tensor: torch.Tensor) -> bool:
    """Whether `tensor` is just its memory: not meta, sparse, lazily negated, wrapped, ..."""
    if type(tensor) not in PLAIN_TYPES:
        return False
    bits = key_bits(tensor)
    if bits not in _is_plain:
        names = str(torch._C._dispatch_keys(tensor)).removeprefix("DispatchKeySet(").rstrip(")")
        _is_plain[bits] = set(names.split(", ")) <= _PLAIN_KEYS
        if _is_plain[bits]:
            plain_key_bits.extend(bits.to_bytes(8, sys.byteorder))
    return _is_plain[bits]


def may_bypass_dispatcher(values: Sequence[Any]) -> bool:
    """Whether a call on `values` may skip torch's dispatcher."""
    if forward_ad._current_level >= 0:
        return False
    for observer in OBSERVERS:
        if observer.python():
            return False
    for value in values:
        if isinstance(value, torch.Tensor):
            if not is_plain(value):
                return False
        elif isinstance(value, torch.SymInt | torch.SymFloat):
            return False
    return True


def bare_apply(function: type[torch.autograd.Function]) -> Any:
    """`function.apply` with no Python layer, forward or backward. Those serve other styles."""
    function._backward_cls.apply = function.backward  # type: ignore[attr-defined]
    return super(torch.autograd.Function, function).apply  # type: ignore[misc]


def untraced(function: F) -> F:
    """`function`, marked so that Dynamo enters neither it nor what it calls. That costs nothing."""
    frames: Any = torch._C._dynamo.eval_frame
    skip = frames._FrameAction.SKIP
    frames.set_code_exec_strategy(function.__code__, frames._FrameExecStrategy(skip, skip))
    vars(function)["_torchdynamo_disable"] = True
    return function


@contextlib.contextmanager
def below_autograd(op: Any, keyset: Any) -> Iterator[Any]:
    """From an Autograd kernel, gives the rest of the dispatch of `op` as a function."""
    with torch._C._AutoDispatchBelowAutograd():
        yield functools.partial(op.redispatch, keyset & torch._C._after_autograd_keyset)


def reshaped(new: torch.Tensor, shape: Sequence[int]) -> torch.Tensor:
    """`new.view(shape)` that autograd does not take for a view. Nothing else may hold `new`."""
    return torch.ops.aten._unsafe_view.default(new, shape)


def use_count(tensor: torch.Tensor) -> int:
    return tensor._use_count()  # type: ignore[attr-defined]


def is_view(tensor: torch.Tensor) -> bool:
    return tensor._is_view()


def has_hooks(tensor: torch.Tensor) -> bool:
    return bool(tensor._backward_hooks)


def is_alias(a: torch.Tensor, b: torch.Tensor) -> bool:
    """Whether two tensors may have one storage. A transform's wrappers hide theirs."""
    return a is b or not (is_plain(a) and is_plain(b)) or _is_alias_of(a, b)


increment_version = torch._C._increment_version
WRAP_SYMBOL = "_Z16THPVariable_WrapRKN2at10TensorBaseE"
"""Gives an at::Tensor its Python object."""


def _offset_of(words: dict[int, int], size: int) -> int | None:
    """The first offset at which each address holds its word. Nothing is read beyond that."""
    for offset in range(0, size, 8):
        if all(ctypes.c_uint64.from_address(at + offset).value == w for at, w in words.items()):
            return offset
    return None


def native_offsets() -> tuple[int | None, int | None]:
    """Where a Python tensor keeps its TensorImpl, and where that keeps its dispatch keys.

    They are found by looking at tensors of several kinds, so no torch header is needed.
    """
    with torch.inference_mode():
        samples = [torch.empty(1, device="cpu")]
    with torch.inference_mode(False):
        plain = torch.empty(1, device="cpu")
        samples += [plain, torch._neg_view(plain), torch.empty(1, device="meta")]
    largest_impl = 26 * 8  # the keys are its last member, and its size varies among versions
    return (
        _offset_of({id(t): t._cdata for t in samples}, torch._C.TensorBase.__basicsize__),
        _offset_of({t._cdata: key_bits(t) for t in samples}, largest_impl),
    )


def version(tensor: torch.Tensor) -> int:
    """How often `tensor`'s storage has been written in place."""
    return tensor._version


def share_storage(a: torch.Tensor, b: torch.Tensor) -> bool:
    return _is_alias_of(a, b)


def add_one(counters: Sequence[torch.Tensor]) -> None:
    if counters:
        torch._foreach_add_(list(counters), 1)


def adam_tensors(optimizer: Any, group: dict[str, Any]) -> tuple[list[Any], ...]:
    """Parameters, gradients, both averages, the maxima and the step counts, made as torch does."""
    lists: tuple[list[Any], ...] = ([], [], [], [], [], [])
    optimizer._init_group(group, *lists)
    return lists
