"""Views of a tensor's storage, and copies through them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ..backends.layout import geometry_of
from ..spec import geometry
from ..spec.geometry import Geometry
from ..spec.stand_in import dispatching
from . import dispatch
from .resolve import Call, dense
from .routines.gather import Gather, Overwrite, params_of, viewing
from .routines.mapping import reordering
from .writes import converted

Sizes = Sequence[int]


def _either(op: str, **spellings: Any) -> Any:
    """The value of an argument that has our name and torch's."""
    (ours, first), (torchs, second) = spellings.items()
    if first is not None and second is not None:
        raise TypeError(f"{op}: {ours!r} and {torchs!r} are one argument; give only one of them")
    return second if first is None else first


def _view(
    op: str, x: Any, shape: Any, stride: Any, offset: Any, **torchs: Any
) -> tuple[torch.Tensor, Geometry]:
    """The tensor, and the checked view of its storage."""
    x = dense(op, "x", _either(op, x=x, input=torchs["input"]))
    shape = _either(op, shape=shape, size=torchs["size"])
    offset = _either(op, offset=offset, storage_offset=torchs["storage_offset"])
    if shape is None or stride is None:
        raise TypeError(f"{op}() is missing argument {'shape' if shape is None else 'stride'!r}")
    try:
        start = x.storage_offset() if offset is None else offset
        view = geometry.checked(shape, stride, start, _storage_size(x), "the storage")
        if view.offset < 0 or any(step < 0 for step in view.strides):
            raise ValueError(f"stride {view.strides} and offset {view.offset} cannot be negative")
    except (TypeError, ValueError) as error:
        error.args = (f"{op}: {error}",)
        raise
    return x, view


def _storage_size(x: Any) -> int:
    try:
        return x.untyped_storage().nbytes() // x.itemsize
    except NotImplementedError:  # a transform's wrapper shows no storage; x itself is known to fit
        return x.storage_offset() + geometry_of(x).bounds()[1]


def _flat(x: Any, low: int, high: int) -> tuple[torch.Tensor, int]:
    """A row-major tensor that holds x's storage from `low` to `high`, and where it starts."""
    start = x.storage_offset()
    if x.is_contiguous() and start <= low and high <= start + x.numel():
        return x, start
    return x.as_strided((high - low,), (1,), low if low < high else 0), low


@dispatching
def as_strided(
    x: Any = None,
    shape: Sizes | None = None,
    stride: Sizes | None = None,
    offset: int | None = None,
    *,
    input: Any = None,
    size: Sizes | None = None,
    storage_offset: int | None = None,
) -> Any:
    """A view of x's storage, checked to lie inside it.

    `stride` and `offset` count elements. `offset` counts from the start of the storage, and
    None keeps x's own. Where the view overlaps itself, torch adds its gradient up in x's own
    dtype: with half types, use `as_strided_copy`.
    """
    x, view = _view(
        "as_strided",
        x,
        shape,
        stride,
        offset,
        input=input,
        size=size,
        storage_offset=storage_offset,
    )
    # A compiled graph must follow x's own offset, and not keep the one that it was traced with.
    own_offset = offset is None and storage_offset is None
    return x.as_strided(view.shape, view.strides, None if own_offset else view.offset)


@dispatching
def as_strided_copy(
    x: Any = None,
    shape: Sizes | None = None,
    stride: Sizes | None = None,
    offset: int | None = None,
    *,
    input: Any = None,
    size: Sizes | None = None,
    storage_offset: int | None = None,
) -> Any:
    """`as_strided` as a new contiguous tensor. Its gradient adds overlaps up in float64."""
    x, view = _view(
        "as_strided_copy",
        x,
        shape,
        stride,
        offset,
        input=input,
        size=size,
        storage_offset=storage_offset,
    )
    flat, start = _flat(x, *view.bounds())
    params = params_of(view.shape, view._replace(offset=view.offset - start))
    return viewing(Gather, "as_strided_copy", x.dtype).entry(params, flat)[0]


@dispatching
def as_strided_scatter(
    x: Any = None,
    src: Any = None,
    shape: Sizes | None = None,
    stride: Sizes | None = None,
    offset: int | None = None,
    *,
    input: Any = None,
    size: Sizes | None = None,
    storage_offset: int | None = None,
) -> Any:
    """A copy of x as it would be after `as_strided(x, ...).copy_(src)`."""
    op = "as_strided_scatter"
    x, view = _view(
        op, x, shape, stride, offset, input=input, size=size, storage_offset=storage_offset
    )
    if dense(op, "src", src).shape != view.shape:
        raise ValueError(f"{op}: src has shape {tuple(src.shape)} but the view has {view.shape}")
    own = geometry_of(x)._replace(offset=x.storage_offset())
    bounds = [bound for part in (own, view) if part.numel for bound in part.bounds()] or [
        own.offset
    ]
    flat, start = _flat(x, min(bounds), max(bounds))
    src = src if src.dtype is x.dtype else converted(src, x.dtype)
    params = params_of(flat.shape, view._replace(offset=view.offset - start))
    (written,) = viewing(Overwrite, op, x.dtype).entry(params, flat, src)
    if flat is x:
        return written
    params = params_of(own.shape, own._replace(offset=own.offset - start))
    return viewing(Gather, op, x.dtype).entry(params, written)[0]


_RANKS = {torch.channels_last: 4, torch.channels_last_3d: 5}


def _reordering_call(x: Any, memory_format: Any = torch.contiguous_format) -> Call | None:
    dense("contiguous", "x", x)
    if memory_format is not torch.contiguous_format:
        if not isinstance(memory_format, torch.memory_format):
            raise TypeError(
                "contiguous: memory_format must be a torch.memory_format, not "
                f"{memory_format!r:.80}"
            )
        if memory_format not in _RANKS:
            raise ValueError(
                f"contiguous: memory_format {memory_format} names no layout; use "
                "contiguous_format, channels_last or channels_last_3d"
            )
        if _RANKS[memory_format] != x.dim():
            raise ValueError(
                f"contiguous: memory_format {memory_format} does not fit {x.dim()} dimensions; "
                "channels_last takes 4 and channels_last_3d takes 5"
            )
    if x.is_contiguous(memory_format=memory_format):
        return None
    return Call(reordering(x.dtype, x.dim(), memory_format), [x], ["x"])


@dispatching
def contiguous(x: Any, memory_format: torch.memory_format = torch.contiguous_format) -> Any:
    """x in the given memory format: x itself if it already is, else a copy."""
    dispatch.count(contiguous, _reordering_call)
    call = _reordering_call(x, memory_format)
    return x if call is None else call.run()
