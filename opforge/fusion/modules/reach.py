"""What a followed `forward` is handed as it is: values that cannot change, and pure functions.

Such a function reaches nothing but its arguments, or torch's operators, which are recorded.
"""

from __future__ import annotations

import builtins
import cmath
import contextlib
import dis
import enum
import functools
import itertools
import math
import operator
import sys
import types
from typing import Any

import numpy as np
import torch
from torch import nn

from . import torch_private

PLAIN = frozenset({int, float, bool, str, bytes, type(None), torch.dtype, torch.device, torch.Size})
_FIXED = PLAIN | {complex, range, types.EllipsisType, types.NotImplementedType}
_FIXED |= {torch.layout, torch.memory_format, torch.finfo, torch.iinfo}
_BUILTINS = (
    "abs all any bin bytes chr delattr dict divmod enumerate filter format frozenset hex iter len "
    "list map max min next ord pow repr reversed round set setattr slice sorted sum tuple zip"
)
_MATHS = (math, cmath, operator, itertools)
_PURE = [
    *_FIXED,
    *(getattr(builtins, name) for name in _BUILTINS.split()),
    *(x for home in _MATHS for name, x in vars(home).items() if callable(x) and name[0] != "_"),
    *(functools.reduce, functools.partial, contextlib.nullcontext),
    *(np.array, np.asarray, np.prod, np.sum, np.mean, np.float32, np.float64),
    *(torch.Tensor, nn.Parameter, torch.is_tensor, torch.no_grad, torch.enable_grad),
    *(torch.set_grad_enabled, torch.autocast, torch.jit.is_tracing, torch.compiler.is_compiling),
    # Calls in which these give other answers have another `ModuleCall`.
    *(torch.is_grad_enabled, torch.is_inference_mode_enabled, torch.is_autocast_enabled),
    torch.get_default_dtype,
]
_PURE_IDS = frozenset(map(id, _PURE))
QUERIES = (
    *(torch.get_autocast_dtype, torch.cuda.is_available, torch.get_float32_matmul_precision),
    *(torch.are_deterministic_algorithms_enabled, torch.get_num_threads),
)
"""They read a setting and change nothing, so they can be asked again at each call."""

_INERT: dict[type, Any] = {x: x.forward for x in (nn.Linear, nn.Conv1d, nn.Conv2d, nn.Conv3d)}
LAYERS = (
    *_INERT,
    *(nn.Bilinear, nn.Embedding, nn.EmbeddingBag, nn.RNNBase, nn.RNNCellBase),
    *(nn.ConvTranspose1d, nn.ConvTranspose2d, nn.ConvTranspose3d),
)


def _is_written(x: Any) -> bool:
    """Whether a member of a class is code that neither Python nor its `namedtuple` wrote."""
    x = getattr(x, "fget", None) or getattr(x, "__func__", x)
    if not isinstance(x, types.FunctionType):
        return False
    home = x.__globals__.get("__name__", "")
    return not (home.partition(".")[0] in sys.stdlib_module_names or home.startswith("namedtuple_"))


@functools.lru_cache(maxsize=1024)
def _has_code(kind: type) -> bool:
    """No member of an enum runs its class's `_missing_`."""
    members = (x for base in kind.__mro__ for name, x in vars(base).items() if name != "_missing_")
    return any(map(_is_written, members))


def is_record(kind: type) -> bool:
    """Whether it is a named tuple with no methods of its own."""
    is_named = issubclass(kind, tuple) and hasattr(kind, "_make") and not kind.__dictoffset__
    return is_named and not _has_code(kind)


def is_constant(x: Any) -> bool:
    kind = type(x)
    if kind is tuple or kind is frozenset:
        return all(map(is_constant, x))
    if kind is slice:
        return is_constant((x.start, x.stop, x.step))
    if issubclass(kind, enum.Enum):
        return not _has_code(kind) and is_constant(x.value)
    return kind in _FIXED or issubclass(kind, np.number | np.bool_)


def is_same(x: Any, constant: Any) -> bool:
    """1, 1.0 and True are three values, 0.0 and -0.0 two, and NaN is one."""
    kind = type(constant)
    if type(x) is not kind:
        return False
    if kind is tuple:
        return len(x) == len(constant) and all(map(is_same, x, constant))
    if kind in (int, str, bytes):
        return x == constant
    return repr(x) == repr(constant) and (x == constant or x != x)


def is_pure(x: Any) -> bool:
    kind = type(x)
    if id(x) in _PURE_IDS or kind is np.ufunc or torch_private.is_operator(x):
        return True
    if kind is types.MethodDescriptorType or kind is types.WrapperDescriptorType:
        return issubclass(torch.Tensor, x.__objclass__) and x.__objclass__ is not object
    return issubclass(kind, type) and (issubclass(x, BaseException) or is_record(x))


@functools.lru_cache(maxsize=4096)
def names_in(code: types.CodeType) -> frozenset[str]:
    """Its strings count too, since `attrgetter` and `__dict__` take one for a name."""
    inner = (names_in(x) for x in code.co_consts if isinstance(x, types.CodeType))
    return frozenset(x for x in (*code.co_names, *code.co_consts) if type(x) is str).union(*inner)


@functools.lru_cache(maxsize=4096)
def matches_types(code: types.CodeType) -> bool:
    """Whether it has a `match` that asks for an object's type, unseen by a stand-in."""
    if any(step.opname.startswith("MATCH_") for step in dis.get_instructions(code)):
        return True
    return any(matches_types(x) for x in code.co_consts if isinstance(x, types.CodeType))


def is_patched_in(name: str) -> bool:
    """Whether tensors have a method of that name that is not torch's."""
    x = getattr(nn.Parameter, name, None)
    x = getattr(x, "fget", x)
    return type(x) is types.FunctionType and not x.__globals__["__name__"].startswith("torch.")


def layer_in(module: nn.Module) -> nn.Module | None:
    return next((child for child in module.modules() if isinstance(child, LAYERS)), None)


def stands_in(forward: Any) -> bool:
    """Whether a module's own `forward` is the one that `fuse` gave it."""
    return hasattr(type(forward), "stands_in")


class Way(enum.Enum):
    """What a call of a child does."""

    HOOKED = "something besides its class's `forward`"
    BARE = "that `forward` alone"
    INERT = "a product, which changes nothing and shows its argument and its result to no one"


def way_of(child: nn.Module) -> Way:
    own, kind = child.__dict__.get("forward"), type(child)
    if not ((own is None or stands_in(own)) and torch_private.calls_only_forward(child)):
        return Way.HOOKED
    return Way.INERT if _INERT.get(kind) is kind.forward else Way.BARE
