"""Padding, rolling, depthwise convolutions and pooling. A window is a load at index + offset."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import torch

from ...spec import dtypes
from ...spec import prims as p
from ...spec.axes import traced
from ...spec.axes.indices import Poly, below, both, inside
from ...spec.axes.traced import At, Steps, TracedTensor, size_of
from ...spec.errors import SpecError
from ...spec.rows.sizes import ShapeError
from .._rules import refuse
from ..comparison import where
from ..rows import _steps
from . import made, products, selections, views
from ._common import dimension, spelling, tensor, whole, wholes, with_entry

_EDGES: dict[str, Callable[[Poly, Poly], tuple[Poly, Poly]]] = {
    "reflect": lambda i, n: (-i, n * 2 - 2 - i),
    "replicate": lambda i, n: (Poly(), n - 1),
    "circular": lambda i, n: (i + n, i - n),
}
"""Where an index i that is before, or behind, a dimension of n elements reads."""


def _padded(
    x: TracedTensor, d: int, before: Any, after: Any, mode: str, value: Any
) -> TracedTensor:
    source, size = x.source, x.sizes[d]
    most = {"reflect": size - 1, "circular": size}.get(mode)
    is_empty = mode != "constant" and size == 0
    if size + before + after < 0 or is_empty or (most is not None and max(before, after) > most):
        raise ShapeError(
            f"cannot pad dimension {d} of shape {x.sizes} by {before} and {after} in mode {mode!r}"
        )
    sizes = with_entry(x.sizes, d, size + before + after)

    def element(at: At) -> Steps:
        index, length = at[d] - size_of(before), size_of(size)
        found = yield from traced.looked_up(source, with_entry(at, d, index))
        edges = (
            zip(
                (below(index, 0), below(length - 1, index)),
                _EDGES[mode](index, length),
                strict=True,
            )
            if mode in _EDGES
            else ()
        )
        for is_outside, place in edges:
            if is_outside.value is not False:
                found = p.where(
                    is_outside,
                    (yield from traced.looked_up(source, with_entry(at, d, place))),
                    found,
                )
        return found

    found = TracedTensor(x.dtype, sizes, element)
    if (
        mode != "constant"
        or value is None
        or (type(value) in (int, float) and repr(abs(value)) == repr(value) and value == 0)
    ):
        return found
    is_own = traced.from_indices(
        sizes, lambda at: inside(at[d] - size_of(before), size_of(size)), torch.bool
    )
    return where(is_own, found, x.new_full((), value))


@spelling("pad")
def pad(input: Any, pad: Sequence[Any], mode: str = "constant", value: Any = None) -> TracedTensor:
    x, amounts = tensor("pad", input), wholes("pad", [pad])
    if mode != "constant" and mode not in _EDGES:
        raise ValueError(f"`pad` takes the modes constant, {', '.join(_EDGES)}, not {mode!r:.80}")
    if len(amounts) % 2 or len(amounts) > 2 * x.ndim:
        raise ShapeError(
            f"`pad` takes two amounts for each of up to {x.ndim} dimensions, not {amounts}"
        )
    for k, (before, after) in enumerate(zip(amounts[::2], amounts[1::2], strict=True)):
        d = x.ndim - 1 - k
        if mode == "circular" and min(before, after) < 0:  # what is cut off does not come round
            x = _padded(x, d, min(before, 0), min(after, 0), "constant", None)
            before, after = max(before, 0), max(after, 0)
        x = _padded(x, d, before, after, mode, value)
    return views.reshape(x, x.sizes)


spelling("constant_pad_nd")(lambda input, amounts, value=0: pad(input, amounts, "constant", value))


@spelling("roll")
def _roll(input: Any, shifts: Any, dims: Any = None) -> TracedTensor:
    x = tensor("roll", input)
    if dims is None or (isinstance(dims, tuple | list) and not dims):
        return views.reshape(_roll(views.flatten(x), shifts, 0), x.sizes)
    shifts, dims = wholes("roll", [shifts]), wholes("roll", [dims])
    if len(shifts) != len(dims):
        raise ShapeError(f"`roll` has {len(shifts)} shifts for {len(dims)} dimensions")
    for shift, dim in zip(shifts, dims, strict=True):
        d = dimension("roll", dim, x.ndim)
        if x.sizes[d] != 0:
            shift = shift if -x.sizes[d] <= shift <= x.sizes[d] else shift % x.sizes[d]
            x = _padded(x, d, shift, -shift, "circular", None)
    return views.reshape(x, x.sizes)


@spelling("diff")
def _diff(
    input: Any, n: Any = 1, dim: Any = -1, prepend: Any = None, append: Any = None
) -> TracedTensor:
    x, given = tensor("diff", input), [t for t in (prepend, input, append) if t is not None]
    x = selections.cat(given, dim) if len(given) > 1 and n else x
    d = dimension("diff", dim, x.ndim)
    for _ in range(whole("diff", n)):
        length = max(x.sizes[d] - 1, 0)
        later, earlier = (_windows(x, {d: (length, 1, 1, 1, -k)})[..., 0] for k in (1, 0))
        x = later ^ earlier if x.dtype is torch.bool else later - earlier
    return x.clone()


Window = tuple[Any, int, int, int, Any]
"""How many there are, their size, stride and dilation, and the padding before the first."""


def _windows(x: TracedTensor, windows: dict[int, Window]) -> TracedTensor:
    """x with a window's place in each of these dimensions, and its offsets in new last ones."""
    source, rank = x.source, x.ndim

    def element(at: At) -> Steps:
        return traced.looked_up(source, _sources(at, rank, windows))

    return TracedTensor(x.dtype, _sizes(x, windows), element)


def _sizes(x: TracedTensor, windows: dict[int, Window]) -> list[Any]:
    return [
        *(windows[d][0] if d in windows else n for d, n in enumerate(x.sizes)),
        *(w[1] for w in windows.values()),
    ]


def _sources(at: At, rank: int, windows: dict[int, Window]) -> list[Poly]:
    found = list(at[:rank])
    for offset, (d, (_, _, stride, dilation, before)) in zip(
        at[rank:], windows.items(), strict=True
    ):
        found[d] = at[d] * stride + offset * dilation - size_of(before)
    return found


def _are_inside(
    x: TracedTensor, windows: dict[int, Window], *, or_padding: bool = False
) -> TracedTensor:
    own, rank = x.sizes, x.ndim

    def test(at: At) -> Any:
        places, margins = (
            _sources(at, rank, windows),
            {d: size_of(w[4] * or_padding) for d, w in windows.items()},
        )
        return both(*(inside(places[d] + m, size_of(own[d]) + m * 2) for d, m in margins.items()))

    return traced.from_indices(_sizes(x, windows), test, torch.bool)


@spelling("unfold")
def _unfold(input: Any, *args: Any, **kwargs: Any) -> TracedTensor:
    """The method. `F.unfold`, which has the same name, comes with keywords."""
    if "stride" in kwargs:
        return _patches(input, *args, **kwargs)
    dim, size, step = (
        *args,
        *(kwargs[name] for name in ("dimension", "size", "step")[len(args) :]),
    )
    x, size, step = tensor("unfold", input), int(whole("unfold", size)), int(whole("unfold", step))
    if not x.ndim:
        return _unfold(x[None], dim, size, step)[0]
    d = dimension("unfold", dim, x.ndim)
    if not 0 <= size <= x.sizes[d] or step < 1:
        raise ShapeError(f"windows of {size}, {step} apart, do not fit dimension {d} of {x.sizes}")
    return _windows(x, {d: ((x.sizes[d] - size) // step + 1, size, step, 1, 0)})


def _patches(
    x: TracedTensor, kernel_size: Any, dilation: Any, padding: Any, stride: Any
) -> TracedTensor:
    found = _windows(x, _plan("unfold", x, 2, kernel_size, stride, padding, dilation))
    return found.movedim((-2, -1), (-4, -3)).flatten(-2).flatten(-4, -2)


def _each(op: str, name: str, value: Any, count: int, least: int) -> list[int]:
    found = [int(x) for x in wholes(op, [value])]
    if len(found) not in (1, count) or min(found) < least:
        raise ValueError(
            f"`{op}`: {name} must be 1 or {count} numbers from {least} up, not {found}"
        )
    return found * (count // len(found))


def _plan(
    op: str,
    x: TracedTensor,
    count: int,
    size: Any,
    stride: Any,
    padding: Any,
    dilation: Any,
    ceil: bool = False,
) -> dict[int, Window]:
    """The windows over x's last `count` dimensions."""
    if x.ndim - count not in (1, 2):
        raise ShapeError(f"`{op}` takes {count + 1} or {count + 2} dimensions, not shape {x.sizes}")
    sizes, dilations = (
        _each(op, "kernel_size", size, count, 1),
        _each(op, "dilation", dilation, count, 1),
    )
    strides = (
        sizes
        if stride is None or (isinstance(stride, tuple | list) and not stride)
        else _each(op, "stride", stride, count, 1)
    )
    spans = [(n - 1) * apart + 1 for n, apart in zip(sizes, dilations, strict=True)]
    is_same = isinstance(padding, str) and padding == "same"
    if is_same and max(strides) > 1:
        raise ValueError(f"`{op}`: padding='same' needs a stride of 1")
    margins = _each(
        op,
        "padding",
        0 if isinstance(padding, str) and padding in ("same", "valid") else padding,
        count,
        0,
    )
    found = {}
    for k, d in enumerate(range(x.ndim - count, x.ndim)):
        length, margin, step = x.sizes[d], margins[k], strides[k]
        places = (length + 2 * margin - spans[k] + (step - 1) * ceil) // step + 1
        if ceil and (places - 1) * step >= length + margin:
            places -= 1
        if is_same:
            places, margin = length, (spans[k] - 1) // 2
        if places < 1:
            raise ShapeError(
                f"`{op}`: a window of {spans[k]} does not fit shape {x.sizes} with padding {margin}"
            )
        found[d] = (places, sizes[k], step, dilations[k], margin)
    return found


def _convolved(
    count: int,
    input: Any,
    weight: Any,
    bias: Any = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: Any = 1,
) -> TracedTensor:
    op = f"conv{count}d"
    x, weight, bias = products.autocast(tensor(op, input), tensor(op, weight), bias)
    if weight.ndim != count + 2:
        raise ShapeError(
            f"the weight of `{op}` must have {count + 2} dimensions, not shape {weight.sizes}"
        )
    windows = _plan(op, x, count, weight.sizes[2:], stride, padding, dilation)
    d = x.ndim - count - 1
    if weight.sizes[1] != 1 or groups != x.sizes[d]:
        raise SpecError(
            f"`{op}` in a formula must be depthwise, with as many groups as channels; call a full "
            "convolution outside the formula, and pass its result in"
        )
    if x.dtype is not weight.dtype:
        raise refuse(f"the weight of `{op}`", weight.dtype, "cast it to the dtype of the input")
    channels = weight.sizes[0]
    if channels != groups:
        if channels // groups * groups != channels:
            raise ShapeError(
                f"`{op}` cannot share {channels} output channels among {groups} groups"
            )
        x = views.repeat_interleave(x, channels // groups, d)
    taps = _windows(x, windows) * weight[(slice(None), 0, *[None] * count)]
    found = traced.relabelled(taps.sum(tuple(range(-count, 0))), x.dtype)
    if bias is not None and tensor(op, bias).sizes != (channels,):
        raise ShapeError(f"the bias of `{op}` has shape {bias.sizes}, not ({channels},)")
    return found if bias is None else found + bias[(..., *[None] * count)]


def _pooling(op: str, x: TracedTensor, count: int, *options: Any) -> dict[int, Window]:
    windows = _plan(op, x, count, *options)
    if any(2 * margin > (size - 1) * apart + 1 for _, size, _, apart, margin in windows.values()):
        raise ValueError(f"`{op}`: the padding must be at most half of the window")
    return windows


def _averaged(
    count: int,
    input: Any,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: Any = None,
) -> TracedTensor:
    op = f"avg_pool{count}d"
    x, dims = tensor(op, input), tuple(range(-count, 0))
    windows = _pooling(op, x, count, kernel_size, stride, padding, 1, ceil_mode)
    divisor = divisor_override
    if divisor is None and count_include_pad and not ceil_mode:
        divisor = math.prod(window[1] for window in windows.values())
    elif divisor is None:
        divisor = _are_inside(x, windows, or_padding=count_include_pad).sum(dims)
    total = _windows(x, windows).sum(dims)
    found = (
        total / divisor if dtypes.is_inexact(x.dtype) else total.div(divisor, rounding_mode="trunc")
    )
    return traced.relabelled(found, x.dtype)


def _largest(
    count: int,
    input: Any,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    dilation: Any = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """As in torch, the first of equals takes the whole gradient, and the last of several NaN."""
    op = f"max_pool{count}d"
    x = tensor(op, input)
    windows = _pooling(op, x, count, kernel_size, stride, padding, dilation, ceil_mode)
    values, are_inside = (
        t.flatten(-count) for t in (_windows(x, windows), _are_inside(x, windows))
    )
    least = -math.inf if x.is_floating_point() else torch.iinfo(x.dtype).min
    found = where(are_inside, values.detach(), least).amax(-1, True)
    offsets = made.positions(values.sizes[-1]).int()
    ranks = where(values.isnan(), offsets + 1, where(values == found, -offsets, -(2**30)))
    best = traced.reduced(where(are_inside, ranks, -(2**30)).int(), [x.ndim], "max")
    is_chosen = offsets == where(best > 0, best - 1, -best)
    if x.is_floating_point():
        found = _steps.standing(found, where(is_chosen, values, 0).sum(-1, True))
    if not return_indices:
        return found[..., 0]
    places = views.reshape(made.positions(math.prod(x.sizes[-count:])), x.sizes[-count:])
    places = _windows(traced.expanded(places, x.sizes), windows).flatten(-count)
    return found[..., 0], where(is_chosen, places, 0).sum(-1)


def _adaptive(count: int, input: Any, output_size: Any) -> TracedTensor:
    op = f"adaptive_avg_pool{count}d"
    x = tensor(op, input)
    wanted = output_size if isinstance(output_size, tuple | list) else [output_size] * count
    for d, size in zip(range(x.ndim - count, x.ndim), wanted, strict=True):
        size = x.sizes[d] if size is None else whole(op, size)
        if size < 1 or x.sizes[d] // size * size != x.sizes[d]:
            raise SpecError(
                f"`{op}` in a formula needs sizes that divide the input's; call it outside"
            )
        x = views.unflatten(x, d, (size, x.sizes[d] // size)).mean(d + 1)
    return x


for _count in (1, 2, 3):
    spelling(f"conv{_count}d")(functools.partial(_convolved, _count))
    spelling(f"avg_pool{_count}d")(functools.partial(_averaged, _count))
    spelling(f"max_pool{_count}d", f"max_pool{_count}d_with_indices")(
        functools.partial(_largest, _count)
    )
    spelling(f"adaptive_avg_pool{_count}d")(functools.partial(_adaptive, _count))
