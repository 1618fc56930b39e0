"""Matrix products, and sums over the pairs of two sets."""

from __future__ import annotations

import string
from collections.abc import Hashable, Sequence
from typing import Any

import torch

from ...spec import dtypes
from ...spec import prims as p
from ...spec.axes import nodes, traced
from ...spec.axes.indices import Poly, product
from ...spec.axes.symbols import flattened
from ...spec.axes.traced import At, Steps, TracedTensor
from ...spec.errors import DtypeError, SpecError
from ...spec.graph import Node, node
from ...spec.rows.sizes import ShapeError
from ...spec.trace import state
from ..comparison import where
from . import views
from ._common import spelling, tensor

Labels = Sequence[Hashable]


def autocast(*factors: Any) -> list[Any]:
    """The factors as torch's autocast hands them to a product."""
    dtype = state.rows.autocast
    narrowed = (*dtypes.HALVES, torch.float32) if dtype else ()
    return [
        x.to(dtype) if getattr(x, "dtype", None) in narrowed and x.dtype is not dtype else x
        for x in factors
    ]


def _sum_of_products(
    a: Node, b: Node, over: frozenset[Any], roles: Any, dtype: torch.dtype
) -> Node:
    if a.dtype.is_complex:

        def part(x: Node, y: Node) -> Node:
            return nodes.dot(x, y, over, roles, x.dtype)

        (ar, ai), (br, bi) = ((p.real(z), p.imag(z)) for z in (a, b))
        return p.pair(part(ar, br) - part(ai, bi), part(ar, bi) + part(ai, br))
    (a, first), (b, second) = nodes.normalised(a, over), nodes.normalised(b, over)
    found = nodes.dot(a, b, over, roles, dtype)
    for op, factor in (*first, *second):  # with no terms the result is 0, not 0 / 0
        has_terms = product(axis.size for axis in over).node() > 0
        found = node(op, found.dtype, found, p.where(has_terms, factor, 1))
    return found


def contracted(
    op: str, a: TracedTensor, left: Labels, b: TracedTensor, right: Labels, kept: Labels
) -> TracedTensor:
    """The sum of a * b over the labels that are not `kept`. Each dimension has a label."""
    a, b = autocast(a, b)
    if a.dtype is not b.dtype or a.dtype in (torch.bool, *dtypes.CAST_ONLY):
        names = " and ".join(dtypes.name_of(x.dtype) for x in (a, b))
        raise DtypeError(f"`{op}` needs factors of one numeric dtype, not {names}; cast them")
    dtype, sizes = a.dtype, dict[Hashable, Any]()
    for label, size in (*zip(left, a.sizes, strict=True), *zip(right, b.sizes, strict=True)):
        try:
            (sizes[label],) = traced.broadcast([(sizes.get(label, 1),), (size,)])
        except ShapeError:
            raise ShapeError(f"`{op}` cannot multiply shapes {a.sizes} and {b.sizes}") from None
    wide = dtype if dtypes.is_inexact(dtype) else torch.int64
    sources = [(x if wide is dtype else traced.relabelled(x, wide)).source for x in (a, b)]
    summed = [label for label in sizes if label not in kept]

    def element(at: At) -> Steps:
        fine = traced.axes_for((sizes[label] for label in summed), at)
        index = dict(zip((*kept, *summed), (*at, *traced.places(fine)), strict=True))
        factors = []
        for source, labels in zip(sources, (left, right), strict=True):
            factors.append((yield source, traced.within(source.sizes, [*map(index.get, labels)])))  # type: ignore[list-item]
        x, y = factors
        over = flattened(fine)
        free = [axis for own in at for axis in _fastest_last(own)]
        choices = (
            [axis for axis in free if axis in x.axes - y.axes],
            [axis for axis in free if axis in y.axes - x.axes],
            [axis for axis in over if axis in x.axes & y.axes],
        )
        roles = [axes[-1] if axes else None for axes in choices]
        return _sum_of_products(x, y, frozenset(over), roles, dtype)

    found = TracedTensor(wide, (sizes[label] for label in kept), element)
    return found if wide is dtype else traced.relabelled(found, dtype)


def _fastest_last(index: Poly) -> list[Any]:
    return sorted(index.axes, key=lambda axis: (index.step(axis) == 1, repr(axis)))


@spelling("matmul", "linalg_matmul", "__matmul__")
def matmul(input: Any, other: Any) -> TracedTensor:
    a, b = tensor("matmul", input), tensor("matmul", other)
    if not (a.ndim and b.ndim) or a.sizes[-1] != b.sizes[-min(b.ndim, 2)]:
        raise ShapeError(f"`matmul` cannot multiply shapes {a.sizes} and {b.sizes}")
    rows, columns = ["m"] * (a.ndim > 1), ["n"] * (b.ndim > 1)
    left, right = [*range(2 - a.ndim, 0), *rows, "k"], [*range(2 - b.ndim, 0), "k", *columns]
    kept = [*range(2 - max(a.ndim, b.ndim), 0), *rows, *columns]
    return contracted("matmul", a, left, b, right, kept)


spelling("__rmatmul__")(lambda x, other: matmul(other, x))


def _spell_ranked(name: str, ranks: tuple[int, int]) -> None:
    @spelling(name)
    def of_ranks(input: Any, mat2: Any) -> TracedTensor:
        a, b = tensor(name, input), tensor(name, mat2)
        if (a.ndim, b.ndim) != ranks or a.sizes[:-2] != b.sizes[:-2]:
            raise ShapeError(f"`{name}` cannot multiply shapes {a.sizes} and {b.sizes}")
        return matmul(a, b)

    @spelling(*{"bmm": ["baddbmm"], "dot": []}.get(name, [f"add{name}"]))
    def added(input: Any, a: Any, b: Any, *, beta: Any = 1, alpha: Any = 1) -> TracedTensor:
        found = of_ranks(a, b) * alpha
        is_unread = input.new_full((), beta, dtype=torch.complex128) == 0  # not even its NaN
        return found + where(is_unread, 0, autocast(input)[0] * beta)


for _name, _ranks in {"mm": (2, 2), "bmm": (3, 3), "mv": (2, 1), "dot": (1, 1)}.items():
    _spell_ranked(_name, _ranks)

spelling("outer", "ger")(lambda input, vec2: input[:, None] * vec2)
spelling("linalg_vecdot")(lambda x, y, *, dim=-1: (x.conj() * y).sum(dim))


@spelling("linear")
def linear(input: Any, weight: Any, bias: Any = None) -> TracedTensor:
    found = matmul(input, tensor("linear", weight).t())
    return found if bias is None else found + autocast(bias)[0]


@spelling("tensordot")
def _tensordot(a: Any, b: Any, dims: Any = 2, out: None = None) -> TracedTensor:
    if not isinstance(dims, tuple | list):
        dims = range(a.ndim - int(dims), a.ndim), range(int(dims))
    pairs = {j % b.ndim: i % a.ndim for i, j in zip(*dims, strict=True)}
    left, right = [*range(a.ndim)], [pairs.get(d, a.ndim + d) for d in range(b.ndim)]
    return contracted(
        "tensordot", a, left, b, right, [x for x in left + right if x not in pairs.values()]
    )


def _labels(equation: str, text: str, rank: int) -> list[Hashable]:
    """The dimensions that `...` stands for are counted from their end."""
    before, dots, after = text.partition("...")
    hidden = rank - len(before + after)
    if not set(before + after) <= set(string.ascii_letters) or hidden < 0 or (hidden and not dots):
        raise ShapeError(
            f"in `einsum` {equation!r:.80}, {text!r:.80} does not fit {rank} dimensions"
        )
    return [*before, *range(-hidden, 0), *after]


@spelling("einsum")
def _einsum(equation: Any, *operands: Any) -> TracedTensor:
    if not isinstance(equation, str):
        raise SpecError("`einsum` in a formula takes its subscripts as a string")
    given = operands[0] if operands and isinstance(operands[0], tuple | list) else operands
    factors = [tensor("einsum", x) for x in given]
    inputs, arrow, output = equation.replace(" ", "").partition("->")
    if len(inputs.split(",")) != len(factors):
        raise ShapeError(f"`einsum` {equation!r:.80} does not have {len(factors)} operands")
    labels = [
        _labels(equation, text, x.ndim) for text, x in zip(inputs.split(","), factors, strict=True)
    ]
    hidden = max(sum(isinstance(label, int) for label in own) for own in labels)
    if not arrow:
        output = "..." + "".join(sorted(c for c in inputs if c.isalpha() and inputs.count(c) == 1))
    kept = _labels(equation, output, len(output.replace("...", "")) + hidden * ("..." in output))
    if len(set(kept)) < len(kept) or not set(kept) <= {label for own in labels for label in own}:
        raise ShapeError(
            f"the result of `einsum` {equation!r:.80} repeats a letter, or has a new one"
        )
    if len(factors) == 1:
        factors, labels = [*factors, factors[0].new_ones(())], [*labels, []]
    found, left = factors[0], labels[0]
    for at in range(1, len(factors)):
        later = {*kept, *(label for own in labels[at + 1 :] for label in own)}
        own = (
            kept
            if at == len(factors) - 1
            else [x for x in dict.fromkeys(left + labels[at]) if x in later]
        )
        found, left = contracted("einsum", found, left, factors[at], labels[at], own), own
    return found


@spelling("cdist")
def _cdist(x1: Any, x2: Any, p: Any = 2.0, compute_mode: Any = None) -> TracedTensor:
    """From differences, since the form with a product cancels for points that are near."""
    a, b = tensor("cdist", x1), tensor("cdist", x2)
    if min(a.ndim, b.ndim) < 2 or a.sizes[-1] != b.sizes[-1]:
        raise ShapeError(
            f"`cdist` needs two sets of points of one width, not {a.sizes} and {b.sizes}"
        )
    gaps = a[..., :, None, :] - b[..., None, :, :]
    if float(getattr(getattr(p, "node", None), "value", None) or p) != 2:
        return gaps.norm(p, -1)
    squares = (gaps * gaps).sum(-1)
    return where(squares == 0, 0, squares.sqrt())


@spelling("cosine_similarity")
def _cosine_similarity(x1: Any, x2: Any, dim: Any = 1, eps: Any = 1e-8) -> TracedTensor:
    a, b = views.broadcast_tensors(x1, x2)
    a, b = (x / x.norm(2, dim, True).clamp(min=eps) for x in (a, b))
    return (a * b).sum(dim)
