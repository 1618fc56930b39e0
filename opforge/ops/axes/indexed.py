"""Reads and sums at indices that are data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from ...spec import dtypes
from ...spec import prims as p
from ...spec import row_prims as r
from ...spec.axes import nodes, traced
from ...spec.axes.indices import Poly, digits
from ...spec.axes.symbols import flattened
from ...spec.axes.traced import At, Steps, TracedTensor, size_of
from ...spec.errors import SpecError
from ...spec.graph import const
from ...spec.rows.sizes import ShapeError
from ...spec.trace import state
from .._rules import refuse
from ..comparison import where
from ..rows._steps import on_nodes
from ..rows.extremes import from_keys, keys_of
from . import made, views
from ._common import dimension, spelling, tensor, whole, with_entry


def checked(op: str, index: Any, size: Any, *, wraps: bool = False) -> TracedTensor:
    """Positions from 0 to `size` as int64. Any other ends the call with an IndexError."""
    index = tensor(op, index)
    if index.dtype in (torch.bool, torch.uint8):
        raise SpecError(
            f"`{op}` by a mask gives a shape that depends on data; use `torch.where`, or call "
            "`nonzero` outside the formula and pass the indices in"
        )
    if index.dtype not in (torch.int32, torch.int64):
        raise refuse(f"the index of `{op}`", index.dtype, "it must be int32 or int64")
    given = traced.relabelled(index, torch.int64).source

    def counted(at: At) -> Steps:
        found = yield given, at
        if not wraps or state.rows.symbols.never_negative(Poly.of(found)):
            return found
        return p.where(found < 0, found + size_of(size).node(), found)

    def is_outside(at: At) -> Steps:
        found = yield result, at
        ends = (Poly.of(found), size_of(size) - found - 1)
        if all(map(state.rows.symbols.never_negative, ends)):
            return const(False, torch.bool)
        return (found < 0) | (found >= size_of(size).node())

    places = TracedTensor(torch.int64, index.sizes, counted)
    result = places.source
    message = f"`{op}` has an index that is {'' if wraps else 'negative or '}out of range"
    state.rows.check(TracedTensor(torch.bool, index.sizes, is_outside), message)
    return places


def _read(x: TracedTensor, indices: Sequence[TracedTensor]) -> TracedTensor:
    """x at one index for each of its dimensions. They broadcast."""
    source, sources = x.source, [index.source for index in indices]

    def element(at: At) -> Steps:
        found = []
        for index in sources:
            found.append(Poly.of((yield index, traced.within(index.sizes, at))))
        return (yield from traced.looked_up(source, found))

    return TracedTensor(
        x.dtype, traced.broadcast([(), *(index.sizes for index in indices)]), element
    )


def _along(d: int, length: Any, rank: int) -> TracedTensor:
    """The positions along one of `rank` dimensions."""
    return views.reshape(made.positions(length), with_entry([1] * rank, d, length))


def _everywhere(op: str, x: TracedTensor, given: dict[int, Any], wraps: bool) -> list[TracedTensor]:
    """An index for each dimension of x, as torch's `x[i, :, j]` means them."""
    indices = {d: checked(op, index, x.sizes[d], wraps=wraps) for d, index in given.items()}
    try:
        count = len(traced.broadcast([index.sizes for index in indices.values()]))
    except ShapeError as error:
        raise IndexError(f"the indices of `{op}` do not fit together: {error}") from None
    rest = [d for d in range(x.ndim) if d not in indices]
    first = min(indices) if max(indices) - min(indices) < len(indices) else 0
    behind, rank = (None,) * (len(rest) - first), len(rest) + count
    found = {d: index[(..., *behind)] for d, index in indices.items()}
    for at, d in enumerate(rest):
        found[d] = _along(at if at < first else at + count, x.sizes[d], rank)
    return [found[d] for d in range(x.ndim)]


def picked(
    op: str, x: TracedTensor, indices: dict[int, Any], *, wraps: bool = False
) -> TracedTensor:
    return _read(x, _everywhere(op, x, indices, wraps))


def _vector(op: str, index: Any) -> TracedTensor:
    if tensor(op, index).ndim > 1:
        raise IndexError(f"the index of `{op}` must be a vector, not of shape {index.sizes}")
    return views.flatten(index)


@spelling("index_select")
def _index_select(input: Any, dim: Any, index: Any) -> TracedTensor:
    x, index = tensor("index_select", input), _vector("index_select", index)
    if not x.ndim:
        return views.reshape(_index_select(x[None], dim, index), ())
    return picked("index_select", x, {dimension("index_select", dim, x.ndim): index})


@spelling("embedding")
def _embedding(
    input: Any,
    weight: Any,
    padding_idx: Any = None,
    max_norm: Any = None,
    *rest: Any,
    **options: Any,
) -> TracedTensor:
    if (
        max_norm is not None
        or any(rest[1:])
        or options.get("scale_grad_by_freq")
        or options.get("sparse")
    ):
        raise SpecError(
            "`embedding` in a formula takes no max_norm, scale_grad_by_freq or sparse; call it "
            "outside the formula"
        )
    if tensor("embedding", weight).ndim != 2:
        raise ShapeError(f"the weight of `embedding` must be a matrix, not of shape {weight.sizes}")
    rows = picked("embedding", weight, {0: input})
    if padding_idx is None:
        return rows
    unlearned = padding_idx + weight.sizes[0] if padding_idx < 0 else padding_idx
    return where((input == unlearned)[..., None], rows.detach(), rows)


@spelling("one_hot")
def _one_hot(tensor: Any, num_classes: Any = -1) -> TracedTensor:
    if whole("one_hot", num_classes) < 0:
        raise SpecError("`one_hot` needs `num_classes` in a formula, as its shape must be known")
    return (
        checked("one_hot", tensor, num_classes)[..., None] == made.positions(num_classes)
    ).long()


def _beside(
    op: str, x: TracedTensor, dim: Any, index: Any, *, wraps: bool = False
) -> list[TracedTensor]:
    """An index for each dimension of x, as `gather` and `scatter` mean them."""
    d, index = dimension(op, dim, x.ndim), tensor(op, index)
    pairs = enumerate(zip(index.sizes, x.sizes, strict=False))
    if index.ndim != x.ndim or any(a != b and a > b for at, (a, b) in pairs if at != d):
        raise ShapeError(
            f"the index of `{op}` has shape {index.sizes}, which does not fit {x.sizes} outside "
            f"dimension {d}"
        )
    found = [_along(at, length, x.ndim) for at, length in enumerate(index.sizes)]
    return list(with_entry(found, d, checked(op, index, x.sizes[d], wraps=wraps)))


def _ranked(x: Any) -> Any:
    """As in torch, a tensor with no dimensions is indexed as a vector of one."""
    return x[None] if isinstance(x, TracedTensor) and not x.ndim else x


@spelling("gather")
def gather(input: Any, dim: Any, index: Any, *, sparse_grad: bool = False) -> TracedTensor:
    x = _ranked(tensor("gather", input))
    return views.reshape(_read(x, _beside("gather", x, dim, _ranked(index))), index.sizes)


@spelling("take_along_dim")
def _take_along_dim(input: Any, indices: Any, dim: Any = None) -> TracedTensor:
    op = "take_along_dim"
    if dim is None:
        return _take_along_dim(views.flatten(input), views.flatten(indices), 0)
    x, index, d = tensor(op, input), tensor(op, indices), dimension(op, dim, input.ndim)
    if x.ndim != index.ndim:
        raise ShapeError(f"`{op}` needs indices with {x.ndim} dimensions, not {index.ndim}")
    sizes = traced.broadcast([with_entry(t.sizes, d, 1) for t in (x, index)])
    x, index = (traced.expanded(t, with_entry(sizes, d, t.sizes[d])) for t in (x, index))
    return _read(x, _beside(op, x, d, index, wraps=True))


spelling("take")(lambda input, index: picked("take", views.flatten(input), {0: index}, wraps=True))


def _gathered(
    sizes: Sequence[Any], indices: Sequence[TracedTensor], terms: TracedTensor, kind: str
) -> TracedTensor:
    """A tensor with the "sum" or the "max" of the terms whose indices are each element's."""
    terms = traced.aligned([terms, *indices])[0]
    values, sources = terms.source, [index.source for index in indices]

    def element(at: At) -> Steps:
        own, fine, targets = traced.axes_for(values.sizes), traced.axes_for(sizes), list[Poly]()
        for index, dim in zip(sources, fine, strict=True):
            place = yield index, traced.within(index.sizes, traced.places(own))
            targets += digits(Poly.of(place), (axis.size for axis in dim))

        def summed(part: Any) -> Any:
            found = nodes.add_at(part, targets, flattened(own), flattened(fine), kind)
            return traced.read(found, fine, at)

        return nodes.per_part(summed, (yield values, traced.places(own)))

    return TracedTensor(terms.dtype, sizes, element)


def _added(
    op: str, x: TracedTensor, indices: Sequence[TracedTensor], terms: TracedTensor
) -> TracedTensor:
    if terms.dtype is not x.dtype:
        raise refuse(f"the source of `{op}`", terms.dtype, "cast it to the dtype of the input")
    wide = x.dtype if dtypes.is_inexact(x.dtype) else torch.int64
    total = _gathered(x.sizes, indices, traced.relabelled(terms, wide), "sum")
    return traced.relabelled(traced.relabelled(x, wide) + total, x.dtype)


def _rows(
    op: str, x: TracedTensor, dim: Any, index: Any, source: TracedTensor
) -> list[TracedTensor]:
    d, index = dimension(op, dim, x.ndim), _vector(op, index)
    if source.sizes != with_entry(x.sizes, d, index.sizes[0]):
        raise ShapeError(
            f"the source of `{op}` has shape {source.sizes}, not that of the input, {x.sizes}, "
            f"with the index's {index.sizes[0]} in dimension {d}"
        )
    return _everywhere(op, x, {d: index}, False)


@spelling("index_add")
def _index_add(input: Any, dim: Any, index: Any, source: Any, *, alpha: Any = None) -> TracedTensor:
    op = "index_add"
    x, source = _ranked(tensor(op, input)), _ranked(tensor(op, source))
    terms = source if alpha is None else traced.relabelled(source * alpha, source.dtype)
    return views.reshape(_added(op, x, _rows(op, x, dim, index, source), terms), input.sizes)


def _scattered(op: str, input: Any, dim: Any, index: Any, src: Any) -> tuple[Any, ...]:
    x, index, src = (_ranked(tensor(op, t)) for t in (input, index, src))
    if src.ndim != index.ndim or any(
        a != b and a > b for a, b in zip(index.sizes, src.sizes, strict=True)
    ):
        raise ShapeError(f"`{op}` has an index of shape {index.sizes} for a source of {src.sizes}")
    return x, _beside(op, x, dim, index), traced.viewed(src, index.sizes, lambda at: at)


@spelling("scatter_add")
def _scatter_add(input: Any, dim: Any, index: Any, src: Any) -> TracedTensor:
    found = _added("scatter_add", *_scattered("scatter_add", input, dim, index, src))
    return views.reshape(found, input.sizes)


def _in_order(op: str) -> SpecError:
    return SpecError(
        f"`{op}` without accumulation depends on the order of its writes; use `index_add`, "
        "`scatter_add` or `accumulate=True` on zeros, or `torch.where`"
    )


@spelling("index_put")
def _index_put(
    input: Any, indices: Sequence[Any], values: Any, accumulate: bool = False
) -> TracedTensor:
    op = "index_put"
    if not accumulate:
        raise _in_order(op)
    x, given = tensor(op, input), {d: i for d, i in enumerate(indices) if i is not None}
    if not given or len(indices) > x.ndim:
        raise IndexError(f"{len(given)} indices do not fit {x.ndim} dimensions")
    places = _everywhere(op, x, given, True)
    sizes = traced.broadcast([index.sizes for index in places])
    return _added(op, x, places, views.expand(values, sizes))


@spelling("scatter")
def _scatter(
    input: Any, dim: Any, index: Any, src: Any = None, *, value: Any = None, reduce: Any = None
) -> TracedTensor:
    if reduce != "add":
        raise _in_order("scatter")
    terms = (
        src
        if isinstance(src, TracedTensor)
        else index.new_full(index.sizes, value if src is None else src, dtype=input.dtype)
    )
    return _scatter_add(input, dim, index, terms)


def _reduced_at(
    op: str,
    x: TracedTensor,
    indices: Sequence[TracedTensor],
    terms: TracedTensor,
    reduce: str,
    include_self: bool,
) -> TracedTensor:
    def counted(flags: TracedTensor) -> TracedTensor:
        return _gathered(x.sizes, indices, traced.relabelled(flags, torch.int64), "sum")

    count = counted(made.full((), 1))
    if reduce in ("sum", "mean"):
        total = _added(
            op, x if include_self else where(count == 0, x, x.zeros_like()), indices, terms
        )
        divisor = (count + int(include_self)).clamp(min=1)
        if reduce == "sum":
            return total
        found = total / divisor if dtypes.is_inexact(x.dtype) else total // divisor
        return traced.relabelled(found, x.dtype)
    if reduce not in ("amax", "amin"):
        raise SpecError(f"`{op}` in a formula takes sum, mean, amax or amin, not {reduce!r:.80}")
    smallest = reduce == "amin"
    keys, own = (
        _gathered(x.sizes, indices, keys_of(op, terms, smallest), "max"),
        keys_of(op, x, smallest),
    )
    keys = keys.maximum(own) if include_self else where(count == 0, own, keys)
    found = from_keys(keys, x.dtype, smallest)
    if not x.is_floating_point():
        return found
    ties, is_own = terms == _read(found, indices), (x == found) & ((count == 0) | include_self)
    shares = _added(op, where(is_own, x, 0), indices, where(ties, terms, 0))
    shares = shares / (counted(ties) + is_own).clamp(min=1)
    return traced.relabelled(on_nodes(r.standing, found, shares), x.dtype)


@spelling("scatter_reduce")
def _scatter_reduce(
    input: Any, dim: Any, index: Any, src: Any, reduce: str, *, include_self: bool = True
) -> TracedTensor:
    op = "scatter_reduce"
    x, indices, terms = _scattered(op, input, dim, index, src)
    found = _reduced_at(op, x, indices, terms, reduce, include_self)
    return views.reshape(found, input.sizes)


@spelling("index_reduce")
def _index_reduce(
    input: Any, dim: Any, index: Any, source: Any, reduce: str, *, include_self: bool = True
) -> TracedTensor:
    op = "index_reduce"
    x, source = _ranked(tensor(op, input)), _ranked(tensor(op, source))
    found = _reduced_at(op, x, _rows(op, x, dim, index, source), source, reduce, include_self)
    return views.reshape(found, input.sizes)
