"""Every private torch API that `fuse` relies on."""

from __future__ import annotations

import contextlib
import functools
import types
from collections.abc import Iterator
from typing import Any

import torch
from torch.nn.modules import module as modules
from torch.utils._python_dispatch import TorchDispatchMode, _disable_current_modes

from ...runtime.torch_private import DUAL_LEVEL, OBSERVERS, profiling

_WATCHERS = [observer.python for observer in OBSERVERS if observer.python is not profiling]
_OPERATORS = (type(torch.ops.aten.add), type(torch.ops.aten.add.Tensor))
_OF_TENSORS = {"torch.nn.functional", "torch.functional", "torch._tensor"}
_NATIVE = {f"torch._C._{name}" for name in ("nn", "linalg", "special", "fft")}
is_jit_tracing = getattr(torch._C, "_is_tracing", lambda: True)  # without it nothing is fused
is_any_autocast_enabled = torch._C._is_any_autocast_enabled
has_function_mode = getattr(torch._C, "_is_torch_function_mode_enabled", lambda: True)


class DispatchMode(TorchDispatchMode):
    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        """Else the first operator would import Dynamo, which takes seconds."""
        return False


def is_watched() -> bool:
    """Whether a mode, a tracer or a transform expects to see torch's own operators."""
    for watches in _WATCHERS:
        if watches():
            return True
    return DUAL_LEVEL[0]["_current_level"] >= 0


def is_operator(x: Any) -> bool:
    """Whether it is one of torch's functions on tensors."""
    kind = type(x)
    if kind is types.BuiltinFunctionType:
        return x.__module__ in _NATIVE or getattr(torch._C._VariableFunctions, x.__name__, 0) is x
    if kind is types.FunctionType:
        home = x.__globals__.get("__name__")
        return home in _OF_TENSORS or (
            home == "torch._jit_internal" and x.__module__ in _OF_TENSORS
        )
    return kind in _OPERATORS or x is torch._C._get_tracing_state


@functools.cache
def is_composite(operator: Any) -> bool:
    key = torch._C.DispatchKey.CompositeImplicitAutograd
    has_kernel = torch._C._dispatch_has_kernel_for_dispatch_key
    name = operator.name()
    return has_kernel(name, key) and not has_kernel(name, torch._C.DispatchKey.CPU)


def decomposed(operator: Any, args: Any, kwargs: Any) -> Any:
    """Runs eager's own composite, where `decompose` would prefer the compiler's."""
    return operator._op_dk(torch._C.DispatchKey.CompositeImplicitAutograd, *args, **kwargs)


def calls_only_forward(module: torch.nn.Module) -> bool:
    return type(module).__call__ is torch.nn.Module.__call__ and not (
        module._forward_hooks
        or module._forward_pre_hooks
        or module._backward_hooks
        or module._backward_pre_hooks
        or module._compiled_call_impl
        or modules._global_forward_hooks
        or modules._global_forward_pre_hooks
        or modules._global_backward_hooks
        or modules._global_backward_pre_hooks
    )


def saves_through_hooks() -> bool:
    """Whether something, such as a checkpoint, sees what autograd saves."""
    return torch._C._autograd._top_saved_tensors_default_hooks(True) is not None


def storage_of(x: torch.Tensor) -> int:
    """Equal for live tensors that share their storage."""
    with no_function_modes():
        return x.untyped_storage()._cdata


@contextlib.contextmanager
def unrecorded() -> Iterator[None]:
    with no_function_modes(), _disable_current_modes():
        yield


def no_function_modes() -> Any:
    return torch._C.DisableTorchFunction()
