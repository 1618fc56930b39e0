"""Every private torch API that `fuse` relies on."""

from __future__ import annotations

import functools
from typing import Any

import torch
from torch.nn.modules import module as modules
from torch.utils._python_dispatch import TorchDispatchMode

from ...runtime.torch_private import DUAL_LEVEL, OBSERVERS, profiling

_WATCHERS = [observer.python for observer in OBSERVERS if observer.python is not profiling]
OPERATORS = (type(torch.ops.aten.add), type(torch.ops.aten.add.Tensor))


class DispatchMode(TorchDispatchMode):
    @classmethod
    def _should_skip_dynamo(cls) -> bool:
        """Else the first operator would import Dynamo, which takes seconds."""
        return False


def is_watched() -> bool:
    """Whether a mode, a tracer or a transform expects to see torch's own operators."""
    return DUAL_LEVEL[0]["_current_level"] >= 0 or any(watches() for watches in _WATCHERS)


def schema(function: Any) -> Any:
    """An operator's schema; None for any other callable."""
    return getattr(function, "_schema", None)


@functools.cache
def is_composite(operator: Any) -> bool:
    key = torch._C.DispatchKey.CompositeImplicitAutograd
    has_kernel = torch._C._dispatch_has_kernel_for_dispatch_key
    name = operator.name()
    return has_kernel(name, key) and not has_kernel(name, torch._C.DispatchKey.CPU)


def decomposed(operator: Any, args: Any, kwargs: Any) -> Any:
    """Runs eager's own composite, where `decompose` would prefer the compiler's."""
    return operator._op_dk(torch._C.DispatchKey.CompositeImplicitAutograd, *args, **kwargs)


def module_members(module: torch.nn.Module) -> tuple[dict[str, Any], ...]:
    return module._parameters, module._buffers, module._modules


def module_has_hooks(module: torch.nn.Module) -> bool:
    return bool(
        module._forward_hooks
        or module._forward_pre_hooks
        or module._backward_hooks
        or module._backward_pre_hooks
        or modules._global_forward_hooks
        or modules._global_forward_pre_hooks
        or modules._global_backward_hooks
        or modules._global_backward_pre_hooks
    )


def no_function_modes() -> Any:
    return torch._C.DisableTorchFunction()
