"""Every private torch API that the runtime relies on.

A name that a later torch drops has a slower substitute, or fails the one feature that needs it.
"""

from __future__ import annotations

import contextlib
import ctypes
import functools
import operator
import pkgutil
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import torch
from torch.autograd import forward_ad
from torch.compiler import is_dynamo_compiling

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

FOUND: dict[str, bool] = {}
"""Whether this torch has each name that was looked for."""


def _find(name: str, substitute: Any) -> Any:
    """`name` is a module, a colon, and attributes."""
    try:
        found, FOUND[name] = pkgutil.resolve_name(name), True
    except (ImportError, AttributeError):
        found, FOUND[name] = substitute, False
    return found


def _needed(name: str) -> Any:
    """A function that only the way through torch's dispatcher needs."""

    def refuse(*args: Any) -> None:
        raise RuntimeError(
            f"opforge needs {name.replace(':', '.')} to run under torch's compilers, transforms "
            f"and modes, and torch {torch.__version__} lacks it; upgrade opforge, or use an "
            "older torch"
        )

    return _find(name, refuse)


def _always(*args: Any) -> bool:
    return True


SingleLevelFunction = _find("torch.autograd.function:_SingleLevelFunction", torch.autograd.Function)
single_level_functions = _needed("torch._functorch.utils:enable_single_level_autograd_function")
forward_grad_enabled = _needed("torch:_C._is_fwd_grad_enabled")
set_forward_grad_enabled = _needed("torch.autograd.forward_ad:_set_fwd_grad_enabled")
_below_autograd = _needed("torch:_C._AutoDispatchBelowAutograd")
_after_autograd = _find("torch:_C._after_autograd_keyset", None)

_dispatch_keys = _find("torch:_C._dispatch_keys", None)
_parse_dispatch_key = _find("torch:_C._parse_dispatch_key", None)
_is_alias_of = _find("torch:_C._is_alias_of", _always)
_creation_meta = _find("torch:_C._autograd._get_creation_meta", None)
_foreach_add = _find("torch:_foreach_add_", lambda tensors, n: [x.add_(n) for x in tensors])
_unsafe_view = _find("torch:ops.aten._unsafe_view.default", torch.Tensor.view)
keeps_graph = _find("torch:_C._autograd._get_current_graph_task_keep_graph", _always)
onednn_linear = _find("torch:ops.mkldnn._linear_pointwise.default", None)
increment_version = _find("torch:_C._increment_version", torch.autograd.graph.increment_version)
profiling = _find("torch:_C._autograd._profiler_enabled", bool)
profiled_as = _find("torch:_C._profiler._RecordFunctionFast", torch.profiler.record_function)

_TensorGuards = _find("torch:_C._dynamo.guards.TensorGuards", None)
_set_strategy = _find("torch:_C._dynamo.eval_frame.set_code_exec_strategy", None)
_Strategy = _find("torch:_C._dynamo.eval_frame._FrameExecStrategy", None)
_SKIP = _find("torch:_C._dynamo.eval_frame._FrameAction.SKIP", None)


def untraced(function: F) -> F:
    """`function`, marked so that Dynamo enters neither it nor what it calls. That costs nothing."""
    if None not in (_set_strategy, _Strategy, _SKIP):
        _set_strategy(function.__code__, _Strategy(_SKIP, _SKIP))
    vars(function)["_torchdynamo_disable"] = True
    return function


_has_function_mode = _find("torch:_C._is_torch_function_mode_enabled", _always)
_function_modes = _find("torch:_C._len_torch_function_stack", int)
_function_mode_at = _find("torch:_C._get_function_stack_at", None)
_pop_function_mode = _find("torch:_C._pop_torch_function_stack", None)
_push_function_mode = _find("torch:_C._push_on_torch_function_stack", None)
_DeviceContext = _find("torch.utils._device:DeviceContext", None)
if None in (_function_mode_at, _pop_function_mode, _push_function_mode):
    _function_modes = int


@untraced
def _is_function_mode_watching() -> bool:
    """A default device is a function mode too, but it only sees to the making of tensors."""
    return _has_function_mode() and not (
        _function_modes() == 1 and type(_function_mode_at(0)) is _DeviceContext
    )


def default_device() -> torch.device | None:
    """That of `torch.set_default_device` or `with torch.device(...)`, if no other mode is on."""
    if is_dynamo_compiling() or _function_modes() != 1:
        return None
    mode = _function_mode_at(0)
    return mode.device if type(mode) is _DeviceContext else None


@untraced
def without_default_device(function: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
    """Call `function`. A default device would send each look at a tensor through Python."""
    if _function_modes() != 1 or type(_function_mode_at(0)) is not _DeviceContext:
        return function(*args, **kwargs)
    mode = _pop_function_mode()
    try:
        return function(*args, **kwargs)
    finally:
        _push_function_mode(mode)


class Query(NamedTuple):
    """A function of torch's, and the C++ function that gives the same answer.

    That of an observer may also say yes where the Python one then says no.
    """

    python: Callable[..., Any]
    symbol: str
    argument: int = 0
    mask: int = 0xFF
    """The bits of its result."""


def _observer(name: str, symbol: str, argument: int = 0, mask: int = 0xFF) -> Query:
    """Where there is no telling, torch is taken to be watching."""
    return Query(_find(name, _always), symbol, argument, mask)


def _includes(name: str, key: str) -> Query:
    code = _parse_dispatch_key and _parse_dispatch_key(key)
    if code is None:
        return _observer(name, "absent")
    return _observer(
        name, "_ZN3c104impl28tls_is_dispatch_key_includedENS_11DispatchKeyE", int(code)
    )


_TRANSFORMS = _includes(
    "torch:_C._are_functorch_transforms_active", "FuncTorchDynamicLayerFrontMode"
)
OBSERVERS = (
    _observer(
        "torch:_C._len_torch_dispatch_stack",
        "_ZN3c104impl20TorchDispatchModeTLS9stack_lenEv",
        0,
        -1,
    ),
    Query(_is_function_mode_watching, "_ZN2at4impl27torch_function_mode_enabledEv"),
    _includes("torch:_C._is_tracing", "Tracer"),
    _TRANSFORMS,
    Query(profiling, "_ZN5torch8profiler4impl15profilerEnabledEv"),
)
"""Each is true while something watches torch's ops, which a raw kernel would slip past."""

_AUTOCAST_SYMBOL = "_ZN2at8autocast19is_autocast_enabledEN3c1010DeviceTypeE"
SETTINGS = (
    Query(torch.is_grad_enabled, "_ZN3c108GradMode10is_enabledEv"),
    Query(torch.get_default_dtype, "_ZN3c1031get_default_dtype_as_scalartypeEv"),
    Query(operator.attrgetter("requires_grad"), "_ZNK3c1010TensorImpl13requires_gradEv"),
    Query(functools.partial(torch.is_autocast_enabled, "cpu"), _AUTOCAST_SYMBOL, 0),
    Query(functools.partial(torch.is_autocast_enabled, "cuda"), _AUTOCAST_SYMBOL, 1),
)
"""What else a call depends on. The third is asked of each tensor."""

_has_level = _find("torch.autograd.forward_ad:_current_level", None) is not None
DUAL_LEVEL = (vars(forward_ad) if _has_level else {"_current_level": 0}, "_current_level")
"""Where torch keeps the forward-mode level, which is -1 outside `dual_level`."""

PLAIN_TYPES = (torch.Tensor, torch.nn.Parameter)
_PLAIN_KEYS = {"ADInplaceOrView"} | {
    layer + device for layer in ("", "Autograd", "Autocast") for device in ("CPU", "CUDA")
}
_is_plain: dict[int, bool] = {}
plain_key_bits = bytearray()
"""The key sets that were found plain so far, eight bytes each."""


def key_bits(tensor: torch.Tensor) -> int:
    return _dispatch_keys(tensor).raw_repr()


def is_plain(tensor: torch.Tensor) -> bool:
    """Whether `tensor` is just its memory: not meta, sparse, lazily negated, wrapped, ..."""
    if type(tensor) not in PLAIN_TYPES or _dispatch_keys is None:
        return False
    bits = key_bits(tensor)
    if bits not in _is_plain:
        names = str(_dispatch_keys(tensor)).removeprefix("DispatchKeySet(").rstrip(")")
        _is_plain[bits] = set(names.split(", ")) <= _PLAIN_KEYS
        if _is_plain[bits]:
            plain_key_bits.extend(bits.to_bytes(8, sys.byteorder))
    return _is_plain[bits]


_is_legacy_batched = _find("torch:_C._functorch.is_legacy_batchedtensor", _always)


def is_transformed(x: torch.Tensor) -> bool:
    """Whether `torch.func`, forward mode or a batch of gradients is at work on x."""
    return DUAL_LEVEL[0]["_current_level"] >= 0 or _TRANSFORMS.python() or _is_legacy_batched(x)


def described(x: torch.Tensor) -> tuple[Any, ...]:
    """A dense tensor, but for its storage."""
    return key_bits(x), x.shape, x.stride(), x.dtype, x.get_device(), x.requires_grad


def guard(tensors: Sequence[torch.Tensor]) -> Callable[..., bool]:
    """Tells whether as many other tensors are `described` as these plain ones are."""
    if _TensorGuards is not None:
        check = _TensorGuards(*tensors, dynamic_dims_sizes=None, dynamic_dims_strides=None).check
        if check(*tensors):  # it fails any tensor that comes twice
            return check
    known = list(map(described, tensors))
    return lambda *others: all(map(is_plain, others)) and list(map(described, others)) == known


def may_bypass_dispatcher(values: Sequence[Any]) -> bool:
    """Whether a call on `values` may skip torch's dispatcher."""
    if DUAL_LEVEL[0]["_current_level"] >= 0:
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


def bare_apply(function: type[torch.autograd.Function], backward: Any) -> Any:
    """`function.apply` with no Python layer, forward or backward. Those serve other styles.

    The engine then calls `backward` as a method of the node.
    """
    if not hasattr(function, "_backward_cls"):
        return function.apply
    function._backward_cls.apply = backward
    return super(torch.autograd.Function, function).apply  # type: ignore[misc]


@contextlib.contextmanager
def below_autograd(op: Any, keyset: Any) -> Iterator[Any]:
    """From an Autograd kernel, gives the rest of the dispatch of `op` as a function."""
    with _below_autograd():
        yield (
            op
            if _after_autograd is None
            else functools.partial(op.redispatch, keyset & _after_autograd)
        )


def reshaped(new: torch.Tensor, shape: Sequence[int]) -> torch.Tensor:
    """`new.view(shape)` that autograd does not take for a view. Nothing else may hold `new`."""
    return _unsafe_view(new, shape)


def recorded_since(tensor: torch.Tensor, values: Sequence[Any]) -> set[Any]:
    """The autograd nodes behind `values` that are newer than `tensor`, and so may have saved it."""
    base = tensor if tensor._base is None else tensor._base
    if base.grad_fn is None or (base is tensor and use_count(tensor) == 1):
        return set()
    written = base.grad_fn._sequence_nr()
    stack, found = [getattr(x, "grad_fn", None) for x in values], set()
    while stack:
        node = stack.pop()
        if node is not None and node not in found and node._sequence_nr() > written:
            found.add(node)
            stack += [source for source, _ in node.next_functions]
    return found


def copy_saved(node: Any, storage: torch.Tensor) -> None:
    """Replace with a copy each tensor that a Function's node has saved in that one's storage."""
    with contextlib.suppress(RuntimeError):  # they are freed or changed, and backward will say so
        slots = node._raw_saved_tensors
        # Reading what another hook has packed, as a checkpoint's does, would run that hook.
        if all(slot.unpack_hook in (None, torch.detach) for slot in slots):
            for slot, saved in zip(slots, node.saved_tensors, strict=True):
                if slot.unpack_hook is None and is_alias(saved, storage):
                    slot.register_hooks(torch.clone, torch.detach)


_hooks_are_allowed = _find("torch:_C._autograd._saved_tensors_hooks_is_enabled", _always)


def saving_as_it_is() -> contextlib.AbstractContextManager[Any]:
    """Hides what autograd saves from the hooks around, such as a checkpoint's."""
    if not _hooks_are_allowed():
        return contextlib.nullcontext()
    return torch.autograd.graph.saved_tensors_hooks(lambda x: x, lambda x: x)


def use_count(tensor: torch.Tensor) -> int:
    return tensor._use_count()  # type: ignore[attr-defined]


def is_view(tensor: torch.Tensor) -> bool:
    return tensor._is_view()


def is_guarded_view(tensor: torch.Tensor) -> bool:
    """Whether autograd refuses to record a write to this view."""
    base = tensor._base
    if base is None:
        return False
    if base.is_leaf and base.requires_grad:
        return True
    return _creation_meta is not None and _creation_meta(tensor).name != "DEFAULT"


def has_hooks(tensor: torch.Tensor) -> bool:
    return bool(tensor._backward_hooks)


def is_alias(a: torch.Tensor, b: torch.Tensor) -> bool:
    """Whether two tensors may have one storage. A transform's wrappers hide theirs."""
    return a is b or not (is_plain(a) and is_plain(b)) or _is_alias_of(a, b)


WRAP_SYMBOL = "_Z16THPVariable_WrapRKN2at10TensorBaseE"
"""Gives an at::Tensor its Python object."""


def _offset_of(words: dict[int, int], size: int) -> int | None:
    """The first offset at which each address holds its word. Nothing is read beyond that."""
    for offset in range(0, size, 8):
        if all(ctypes.c_uint64.from_address(at + offset).value == w for at, w in words.items()):
            return offset
    return None


def native_offsets() -> tuple[int, int] | None:
    """Where a Python tensor keeps its TensorImpl, and where that keeps its dispatch keys.

    They are found by looking at tensors of several kinds, so no torch header is needed.
    """
    with torch.inference_mode():
        samples = [torch.empty(1, device="cpu")]
    with torch.inference_mode(False):
        plain = torch.empty(1, dtype=torch.complex64, device="cpu")
        samples += [plain, plain.conj(), torch.empty(1, device="meta")]
    largest_impl = 26 * 8  # the keys are its last member, and its size varies among versions
    try:
        impl = _offset_of({id(t): t._cdata for t in samples}, torch._C.TensorBase.__basicsize__)
        keys = _offset_of({t._cdata: key_bits(t) for t in samples}, largest_impl)
    except (AttributeError, TypeError):
        return None
    return None if impl is None or keys is None else (impl, keys)


def version(tensor: torch.Tensor) -> int:
    """How often `tensor`'s storage has been written in place."""
    return tensor._version


def share_storage(a: torch.Tensor, b: torch.Tensor) -> bool:
    return _is_alias_of(a, b)


def add_one(counters: Sequence[torch.Tensor]) -> None:
    if counters:
        _foreach_add(list(counters), 1)
