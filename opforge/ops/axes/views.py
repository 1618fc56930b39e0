"""Views that keep every element: other orders of dimensions, other shapes, and repeats."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from ...spec import geometry, registry
from ...spec.axes import traced
from ...spec.axes.indices import Poly, digits, flat
from ...spec.axes.traced import At, TracedTensor, size_of, viewed
from ...spec.errors import SpecError
from ...spec.rows.sizes import ShapeError, hint_of, is_one
from ...spec.trace import state
from ._common import dimension, spelling, tensor, whole, wholes, with_entry


@spelling("permute")
def permute(input: Any, *order: Any, dims: Any = None) -> TracedTensor:
    x = tensor("permute", input)
    found = [dimension("permute", d, x.ndim) for d in wholes("permute", order or (dims or (),))]
    if sorted(found) != list(range(x.ndim)):
        raise ShapeError(f"`permute` must name each of {x.ndim} dimensions once, not {found}")
    back = [found.index(d) for d in range(x.ndim)]
    return viewed(x, (x.sizes[d] for d in found), lambda at: (at[d] for d in back))


@spelling("transpose", "swapaxes", "swapdims")
def transpose(input: Any, dim0: Any, dim1: Any) -> TracedTensor:
    x = tensor("transpose", input)
    a, b = (dimension("transpose", d, x.ndim) for d in (dim0, dim1))
    return permute(x, [{a: b, b: a}.get(d, d) for d in range(x.ndim)])


@spelling("t")
def _t(input: Any) -> TracedTensor:
    if input.ndim > 2:
        raise ShapeError(f"`t` takes at most 2 dimensions, not {input.ndim}; use `mT`")
    return transpose(input, 0, -1)


spelling("T")(lambda x: permute(x, [*reversed(range(x.ndim))]))
spelling("mT")(lambda x: transpose(x, -2, -1))
spelling("H")(lambda x: _t(x).conj())
spelling("mH", "adjoint")(lambda x: transpose(x, -2, -1).conj())
spelling("permute_copy")(permute)


@spelling("movedim", "moveaxis")
def movedim(input: Any, source: Any, destination: Any) -> TracedTensor:
    x = tensor("movedim", input)
    old, new = (geometry.dimensions("movedim", dims, x.ndim) for dims in (source, destination))
    if len(old) != len(new):
        raise ShapeError(f"`movedim` has {len(old)} sources for {len(new)} destinations")
    rest = (d for d in range(x.ndim) if d not in old)
    return permute(x, [old[new.index(d)] if d in new else next(rest) for d in range(x.ndim)])


def _groups(old: Sequence[Any], new: Sequence[Any]) -> Iterator[tuple[list[int], list[int]]]:
    """The shortest runs of dimensions that have as many elements in both shapes."""
    left = [[d for d, n in enumerate(sizes) if not is_one(n)] for sizes in (old, new)]
    is_empty = any(hint_of(n) == 0 for n in old)
    while left[0] and left[1]:
        runs = [left[0].pop(0)], [left[1].pop(0)]
        while any(left):
            a, b = (math.prod(s[d] for d in run) for s, run in zip((old, new), runs, strict=True))
            if traced.is_same(a, b) or (not is_empty and hint_of(a) == hint_of(b) and a == b):
                break
            side = int(hint_of(b) < hint_of(a) or not left[0]) if left[1] else 0
            runs[side].append(left[side].pop(0))
        yield runs


@spelling("reshape", "view")
def reshape(input: Any, *given: Any, shape: Any = None, dtype: Any = None) -> TracedTensor:
    x, given = tensor("reshape", input), given or (shape if dtype is None else dtype,)
    if isinstance(given[0], torch.dtype):
        return traced.pointwise(lambda value: registry.spelled("view")(value, *given), [x])
    old, sizes = x.sizes, wholes("reshape", given)
    missing = [d for d, n in enumerate(sizes) if n < 0]
    if len(missing) == 1 and sizes[missing[0]] == -1:
        count, rest = list(old), []
        for size in with_entry(sizes, missing[0]):
            same = [d for d, n in enumerate(count) if traced.is_same(n, size)]
            count.pop(same[0]) if same else rest.append(size)
        if all(n != 0 for n in rest):
            sizes[missing.pop()] = math.prod(count) // math.prod(rest)
    if missing or math.prod(sizes) != math.prod(old):
        raise ShapeError(f"shape {tuple(sizes)} does not fit a tensor of shape {old}")
    groups = list(_groups(old, sizes))
    for own, made in groups:
        if min(len(own), len(made)) == 1:
            factors = [old[d] for d in own] if len(own) > 1 else [sizes[d] for d in made]
            _ = math.prod(old[d] for d in own) == math.prod(sizes[d] for d in made)
            state.rows.symbols.products.append(factors)

    def place(at: At) -> list[Poly]:
        found = [Poly()] * len(old)
        for own, made in groups:
            index = flat((at[d] for d in made), (size_of(sizes[d]) for d in made))
            for d, digit in zip(own, digits(index, (size_of(old[d]) for d in own)), strict=True):
                found[d] = digit
        return found

    return viewed(x, sizes, place)


spelling("view_as", "reshape_as")(lambda x, other: reshape(x, other.sizes))


@spelling("flatten")
def flatten(input: Any, start_dim: Any = 0, end_dim: Any = -1) -> TracedTensor:
    x = tensor("flatten", input)
    first, last = (dimension("flatten", d, x.ndim) for d in (start_dim, end_dim))
    if first > last:
        raise ShapeError("`flatten` needs a start_dim that is not after end_dim")
    sizes = x.sizes
    return reshape(x, (*sizes[:first], math.prod(sizes[first : last + 1]), *sizes[last + 1 :]))


spelling("ravel")(lambda input: flatten(input))


@spelling("unflatten")
def unflatten(input: Any, dim: Any, sizes: Sequence[Any]) -> TracedTensor:
    x = tensor("unflatten", input)
    return reshape(x, with_entry(x.sizes, dimension("unflatten", dim, x.ndim), *sizes))


@spelling("unsqueeze")
def unsqueeze(input: Any, dim: Any) -> TracedTensor:
    x = tensor("unsqueeze", input)
    d = dimension("unsqueeze", dim, x.ndim + 1)
    return viewed(x, (*x.sizes[:d], 1, *x.sizes[d:]), lambda at: with_entry(at, d))


@spelling("squeeze")
def squeeze(input: Any, dim: Any = None) -> TracedTensor:
    x = tensor("squeeze", input)
    dims = range(x.ndim) if dim is None else geometry.dimensions("squeeze: dim", dim, x.ndim)
    return traced.without(x, [d for d in dims if x.sizes[d] == 1])


@spelling("expand", "broadcast_to")
def expand(input: Any, *given: Any, size: Any = None) -> TracedTensor:
    x, sizes = tensor("expand", input), wholes("expand", given or (size,))
    extra = len(sizes) - x.ndim
    sizes = [x.sizes[d - extra] if d >= extra >= 0 and n == -1 else n for d, n in enumerate(sizes)]
    pairs = zip(x.sizes[::-1], sizes[::-1], strict=False)
    if (
        extra < 0
        or any(n < 0 for n in sizes)
        or any(not is_one(a) and a != b and a != 1 for a, b in pairs)
    ):
        raise ShapeError(f"cannot expand shape {x.sizes} to {tuple(sizes)}")
    return traced.expanded(x, sizes)


spelling("expand_as")(lambda x, other: expand(x, other.sizes))


@spelling("broadcast_tensors")
def broadcast_tensors(*tensors: Any) -> tuple[TracedTensor, ...]:
    return tuple(traced.aligned([state.rows.result(x) for x in tensors]))


@spelling("meshgrid")
def _meshgrid(*tensors: Any, indexing: str | None = "ij") -> tuple[TracedTensor, ...]:
    given = list(tensors[0] if isinstance(tensors[0], tuple | list) else tensors)
    dims = list(range(len(given)))
    if indexing == "xy":
        dims[:2] = dims[:2][::-1]
    shapes = ([-1 if d == own else 1 for d in range(len(given))] for own in dims)
    return broadcast_tensors(*map(reshape, given, shapes))


@spelling("repeat_interleave")
def repeat_interleave(input: Any, repeats: Any, dim: Any = None, *, output_size: Any = None) -> Any:
    if isinstance(repeats, TracedTensor):
        raise SpecError(
            "`repeat_interleave` by a tensor has a shape that depends on data; call it outside "
            "the formula on an `arange`, and pass those indices in"
        )
    x = flatten(input) if dim is None else tensor("repeat_interleave", input)
    d = dimension("repeat_interleave", 0 if dim is None else dim, x.ndim)
    x = unsqueeze(x if x.ndim else flatten(x), d + 1)
    return flatten(expand(x, with_entry(x.sizes, d + 1, whole("repeats", repeats))), d, d + 1)


@spelling("repeat")
def _repeat(input: Any, *repeats: Any) -> TracedTensor:
    x, times = tensor("repeat", input), wholes("repeat", repeats)
    if len(times) < x.ndim:
        raise ShapeError(f"`repeat` needs a count for each of {x.ndim} dimensions, not {times}")
    pairs = list(zip(times, (*[1] * (len(times) - x.ndim), *x.sizes), strict=True))
    x = expand(
        reshape(x, [n for _, size in pairs for n in (1, size)]), [n for p in pairs for n in p]
    )
    return reshape(x, [count * size for count, size in pairs])


@spelling("tile")
def _tile(input: Any, *dims: Any) -> TracedTensor:
    times = wholes("tile", dims)
    return _repeat(input, [*[1] * (input.ndim - len(times)), *times])


@spelling("flip")
def flip(input: Any, *given: Any, dims: Any = None) -> TracedTensor:
    x = tensor("flip", input)
    turned, sizes = (
        geometry.dimensions("flip: dims", wholes("flip", given or (dims,)), x.ndim),
        x.sizes,
    )
    return viewed(
        x,
        sizes,
        lambda at: (size_of(sizes[d]) - 1 - i if d in turned else i for d, i in enumerate(at)),
    )


spelling("fliplr")(lambda input: flip(input, 1))
spelling("flipud")(lambda input: flip(input, 0))


@spelling("view_as_real")
def _view_as_real(input: Any) -> Any:
    return torch.stack((input.real, input.imag), -1)


@spelling("view_as_complex")
def _view_as_complex(input: Any) -> Any:
    if not input.ndim or input.sizes[-1] != 2:
        raise ShapeError(f"`view_as_complex` needs a last dimension of 2, not shape {input.sizes}")
    return torch.complex(input[..., 0], input[..., 1])
