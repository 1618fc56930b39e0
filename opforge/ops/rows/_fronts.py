"""From torch's arguments to a call along the last dimension.

These work on tensors, real or traced, and on the rows of a row formula, which take no other
dimension.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import Any

import torch

from ...spec import dtypes, geometry
from ...spec.op import Op
from ...spec.rows import parts
from ...spec.rows.values import Dimensioned, Row, Stacked
from ...spec.specs import ElementwiseSpec

_identity = Op(ElementwiseSpec("copy", lambda x: x))


def is_row(x: Any) -> bool:
    return isinstance(x, Row | Stacked)


def checked(op: str, name: str, x: Any) -> Any:
    if not isinstance(x, torch.Tensor | Dimensioned):
        raise TypeError(
            f"{op}: argument {name!r} must be a tensor, not {type(x).__name__}; convert it with "
            "torch.as_tensor"
        )
    return x


def written(op: str, result: Any, out: Any) -> Any:
    try:
        return result if out is None else _identity(result, out=out)
    except (TypeError, ValueError, RuntimeError) as error:
        error.args = (re.sub("^copy", op, str(error)),)
        raise


def autocast(x: Any, dtype: Any = None, *, on_cpu: bool = False) -> Any:
    """`dtype`, or float32 where autocast would run torch's op in that."""
    if dtype is None and isinstance(x, torch.Tensor) and x.dtype in dtypes.HALVES:
        kind = "cpu" if x.is_cpu else x.device.type
        widens = (on_cpu or kind != "cpu") and torch.amp.is_autocast_available(kind)
        return torch.float32 if widens and torch.is_autocast_enabled(kind) else None
    return dtype


def mapped(op: str, run: Callable[[Any], Any], x: Any, dim: Any) -> Any:
    """`run` along `dim`, for a result of x's shape."""
    if is_row(checked(op, "input", x)):
        return run(parts.along(op, x, dim))
    if dim == -1:
        return run(x)
    dims = geometry.dimensions(f"{op}: dim", () if dim is None else dim, x.dim())
    if dims == (x.dim() - 1,) or not x.dim():
        return run(x)
    moved, last, rows = as_rows(x, dims or tuple(range(x.dim())))
    return run(rows).reshape(moved.shape).movedim(last, tuple(sorted(dims)) or last)


def as_rows(x: torch.Tensor, dims: geometry.Shape) -> tuple[torch.Tensor, geometry.Shape, Any]:
    """x with `dims` moved to the end, where they then are, and that with them flattened."""
    last = tuple(range(x.dim() - len(dims), x.dim()))
    moved = x.movedim(tuple(sorted(dims)), last)
    return moved, last, moved.flatten(last[0])


def reduced(op: str, run: Callable[[Any, bool], Any], x: Any, dim: Any, keepdim: Any) -> Any:
    """`run(rows, keepdim)` over `dim`, which may be several, or None for all."""
    if not isinstance(keepdim, bool):
        raise TypeError(f"{op}: keepdim must be True or False, not {keepdim!r:.80}")
    if is_row(checked(op, "input", x)):
        return run(parts.along(op, x, dim), keepdim)
    if dim == -1:
        return run(x, keepdim)
    dims = geometry.dimensions(f"{op}: dim", () if dim is None else dim, x.dim())
    dims = dims or tuple(range(x.dim()))
    if dims == (x.dim() - 1,) or not x.dim():
        return run(x, keepdim)
    result = run(as_rows(x, dims)[2], False)
    return (
        result.reshape([1 if d in dims else n for d, n in enumerate(x.shape)])
        if keepdim
        else result
    )


def trailing(op: str, x: Any, shape: Any, **beside: Any) -> tuple[Any, ...]:
    """x and the tensors `beside` it, with the dimensions of a `normalized_shape` flattened."""
    if not isinstance(shape, tuple | list):
        if isinstance(shape, torch.Tensor | Dimensioned):
            raise TypeError(
                f"{op}: normalized_shape must hold sizes, not be a tensor; as in torch, write "
                f"{op}(x, x.shape[-1:], weight)"
            )
        shape = (shape,)
    shape = tuple(shape)
    if is_row(checked(op, "input", x)) and len(shape) != 1:
        parts.along(op, x, (-2, -1))
    own = x.shape if isinstance(x, torch.Tensor) else x.sizes
    if not shape or own[-len(shape) :] != shape:
        raise parts.ShapeError(
            f"{op}: normalized_shape {shape} must be the end of the input's shape {tuple(own)}"
        )
    for name, other in beside.items():
        if other is not None and checked(op, name, other).shape != shape:
            raise parts.ShapeError(
                f"{op}: {name} has shape {tuple(other.shape)}, not normalized_shape {shape}"
            )
    if len(shape) == 1:
        return x, *beside.values()
    count = math.prod(shape)
    return x.flatten(-len(shape)), *(t if t is None else t.reshape(count) for t in beside.values())
