"""Norms and variances. Each scales its row by a power of two, so that no square overflows."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import torch

from ...spec import dtypes, registry
from ...spec.define import front_of, row_core
from ...spec.errors import SpecError
from ...spec.rows import parts
from ...spec.rows.sizes import ShapeError, TracedSize
from ...spec.rows.values import Row
from ...spec.signature import Arg
from ...spec.specs import OpSpec
from ...spec.value import lift
from ..arithmetic import fma
from ..comparison import where
from ..extrema import minimum
from . import _fronts, _steps
from ._steps import spelling
from .shapes import cat

_TENSOR = Arg(torch.float32)
_SHRINK = 2.0**-32  # a row's sum of such multiples cannot overflow
_MODERATE = 2.0**24


def _at_least(size: Row, least: Any) -> Row:
    """`fmax` for a size that is no NaN, in a fifth of its steps."""
    return where(least > size, least, size)


def _scale(size: Row, eps: Any) -> Row:
    _steps.check_numbers(eps=eps)
    return _steps.inverse_scale(_at_least(size, abs(eps) ** 0.5))


def _needs_no_scale(square: Row, eps: Any) -> Row:
    """Whether a mean square is so near 1 that the steps of its gradients stay in range too."""
    size = square + abs(eps)
    return (size > 1 / _MODERATE) & (size < _MODERATE)


def _affine(y: Row, weight: Any, bias: Any, dtype: torch.dtype) -> Row:
    if weight is not None:
        y = y * weight if bias is None else fma(y, weight, bias)
    elif bias is not None:
        y = y + bias
    if y.is_complex():
        raise _steps.refuse("a norm", y.dtype, "give it a real weight and bias")
    return parts.relabelled(y, dtype)


@row_core(static=("dtype",), examples=({"weight": _TENSOR}, {}))
def _rms_norm(x: Any, weight: Any = None, eps: Any = None, dtype: Any = None) -> Any:
    x, dtype = _steps.working("rms_norm", x, dtype)
    eps = torch.finfo(x.dtype).eps if eps is None else eps
    scale = _scale(_steps.largest(x.abs()), eps)
    is_moderate = _needs_no_scale(parts.summed(x * x) / _steps.count(x), eps)
    scale = _steps.shortcut(scale, 1.0, is_moderate)
    x = x * scale
    square = parts.summed(x * x) / _steps.count(x)
    return _affine(x * (square + eps * scale * scale).rsqrt(), weight, None, dtype)


class _Moments(NamedTuple):
    """`gaps - shift` is (x - mean) * scale, and `squares` the sum of the squares of that."""

    gaps: Row
    shift: Row
    squares: Row
    scale: Row
    centre: Row


def _moments(x: Row, eps: Any = 0.0, *, shortcuts: bool = True) -> _Moments:
    """First the nearest float to the mean, and then what that lacks: a large mean does no harm.

    With `shortcuts`, a plain mean does for that float unless the row is nearly constant or needs a
    scale. And 0 does where the mean is small, so that the plain sums are all there is to add up.
    """
    count, fixed = _steps.count(x), x.detach()
    first = fixed if x.length is None else parts.take(fixed, 0, 1, 1) if count != 0 else 0.0
    small = fma(fixed, _SHRINK, first * -_SHRINK)
    centre = (parts.summed(small) / count + first * _SHRINK) * (1 / _SHRINK)
    reach = _steps.largest(small.abs()) * (1 / _SHRINK)
    # centre * scale must be a float.
    scale = _scale(_at_least(reach, centre.abs() * 2.0**-100), eps)
    offset = -centre * scale
    if shortcuts:
        mean, square = parts.summed(x) / count, parts.summed(x * x) / count
        varies = (mean * mean < square * (1 - 2.0**-16)) | (mean == 0)
        is_plain = _needs_no_scale(square, eps) & varies
        is_centred = is_plain & (mean * mean * 4 <= square)
        scale = _steps.shortcut(scale, 1.0, is_plain)
        centre = _steps.shortcut(_steps.shortcut(centre, mean, is_plain), 0.0, is_centred)
        offset = _steps.shortcut(_steps.shortcut(offset, -mean, is_plain), -0.0, is_centred)
    gaps = fma(x, scale, offset)
    total = parts.summed(gaps)
    squares = parts.summed(gaps * gaps) - total * (total / count)
    return _Moments(gaps, total / count, where(squares < 0, 0, squares), scale, centre)


@row_core(static=("dtype",), examples=({"weight": _TENSOR, "bias": _TENSOR}, {}))
def _layer_norm(
    x: Any, weight: Any = None, bias: Any = None, eps: Any = 1e-5, dtype: Any = None
) -> Any:
    x, dtype = _steps.working("layer_norm", x, dtype)
    gaps, shift, squares, scale, _ = _moments(x, eps)
    inverse = (squares / _steps.count(x) + eps * scale * scale).rsqrt()
    return _affine(fma(gaps, inverse, -shift * inverse), weight, bias, dtype)


def mean_and_inverse_deviation(x: Any, eps: Any) -> tuple[Row, Row]:
    """What `layer_norm` takes out of a row. Beside it in a formula, they cost no further pass."""
    x, _ = _steps.working("layer_norm", x)
    _, shift, squares, scale, centre = _moments(x, eps)
    inverse = (squares / _steps.count(x) + eps * scale * scale).rsqrt()
    return centre + shift / scale, inverse * scale


@row_core(static=("dtype",), examples=({"weight": _TENSOR, "bias": _TENSOR}, {}))
def _group_norm(
    x: Any, weight: Any = None, bias: Any = None, eps: Any = 1e-5, dtype: Any = None
) -> Any:
    return _layer_norm(x, weight, bias, eps, dtype)


@row_core(examples=({"weight": _TENSOR}, {}))
def _add_rms_norm(x: Any, residual: Any, weight: Any = None, eps: Any = None) -> Any:
    total = x + residual
    total = total.to(total.dtype)
    return parts.relabelled(_rms_norm(total, weight, eps), x.dtype), total


def _spread(op: str, x: Any, correction: Any) -> tuple[Row, Any, Row]:
    """The variance times the square of a scale, that scale, and the variance with no scale."""
    _steps.check_numbers(correction=correction)
    reals = [_steps.working(op, part)[0] for part in _parts_of(parts.tensor(op, x))]
    found = [_moments(part, shortcuts=False) for part in reals]  # they would save no visit
    scale = found[0].scale if len(found) == 1 else minimum(*(m.scale for m in found))
    squares = found[0].squares
    if len(found) > 1:
        squares = sum(m.squares * (scale / m.scale) ** 2 for m in found)  # type: ignore[assignment]
    freedom = registry.BUILTINS["clamp_min"](_steps.count(x) - correction, 0)
    gaps = [part - moments.centre for part, moments in zip(reals, found, strict=True)]
    plain = sum(parts.summed(d * d) - parts.summed(d) ** 2 / _steps.count(x) for d in gaps)
    return squares / freedom, scale, plain / freedom


def _parts_of(x: Row) -> list[Row]:
    return [x.real, x.imag] if x.is_complex() else [x]


def _root(square: Row) -> Row:
    """As in torch, the gradient of a length is 0 at 0."""
    return where(square == 0, 0, square.sqrt())


@row_core()
def _var(x: Any, keepdim: bool = False, correction: Any = 1) -> Any:
    variance, scale, plain = _spread("var", x, correction)
    # A gradient that is divided by the scale twice may leave the range.
    variance = _steps.standing(variance / scale / scale, plain)
    return parts.dropped(parts.relabelled(variance, x.dtype.to_real()), keepdim)


@row_core()
def _std(x: Any, keepdim: bool = False, correction: Any = 1) -> Any:
    variance, scale, _ = _spread("std", x, correction)
    return parts.dropped(parts.relabelled(_root(variance) / scale, x.dtype.to_real()), keepdim)


def _length(op: str, x: Row, order: Any) -> tuple[Row, Any]:
    """A vector norm times a scale, and that scale."""
    order = order.fixed() if isinstance(order, TracedSize) else order
    order = 2 if order in (None, "fro") else order if isinstance(order, str) else lift(order)
    if not isinstance(order, int):
        if isinstance(order, str):
            raise SpecError(f"{op}: the order {order!r} is a matrix's; give a number")
        known = order.node.value
        order = (
            order.needs_static(f"the order of {op}", "pass a constant") if known is None else known
        )
    size = x if order == 2 and not x.is_complex() else x.abs()
    size = _steps.working(op, size)[0]
    if abs(order) == math.inf:
        return registry.ROW_OPS["amax" if order > 0 else "amin"](size, -1, True), 1.0
    if order == 0:
        return parts.relabelled(size != 0, size.dtype).sum(-1, keepdim=True), 1.0
    bound = _steps.largest(size.abs()) if order > 0 else -_steps.largest(-size)
    scale = _steps.inverse_scale(bound)
    total = parts.summed((size * scale) ** order)
    root = total.sqrt() if order == 2 else total ** (1 / order)
    return where(total == 0, 0, root) if order > 0 else root, scale


@spelling("norm")
def norm(
    input: Any, p: Any = "fro", dim: Any = None, keepdim: bool = False, dtype: Any = None
) -> Row:
    def length_of(x: Row, keep: bool) -> Row:
        length, scale = _length("norm", x, p)
        return parts.dropped(parts.relabelled(length / scale, x.dtype.to_real()), keep)

    return _fronts.reduced(
        "norm", length_of, input if dtype is None else input.to(dtype), dim, keepdim
    )


@spelling("linalg_vector_norm", "linalg_norm")
def _vector_norm(x: Any, ord: Any = 2, dim: Any = None, keepdim: bool = False, **rest: Any) -> Row:
    return norm(x, ord, dim, keepdim, **rest)


@row_core(static=("p", "dtype"), examples=({}, {"p": 1.0}, {"p": 3.0}))
def _normalize(x: Any, p: Any = 2.0, eps: Any = 1e-12, dtype: Any = None) -> Any:
    x = parts.tensor("normalize", x if dtype is None else x.to(dtype))
    _steps.check_numbers(eps=eps)
    length, scale = _length("normalize", x, p)
    wide = parts.relabelled(x, dtypes.compute_dtype(x.dtype))
    is_short = length / scale < eps
    scale = where(is_short, 1.0, scale)
    return parts.relabelled(wide * scale / where(is_short, eps, length), x.dtype)


@front_of(_rms_norm)
def rms_norm(input: Any, normalized_shape: Any, weight: Any = None, eps: Any = None) -> Any:
    """x / sqrt(mean(x^2) + eps) * weight, over the last dimensions, in x's dtype."""
    x, weight = _fronts.trailing("rms_norm", input, normalized_shape, weight=weight)
    y = _rms_norm(x, weight, eps, _fronts.autocast(x))
    return y if x is input else y.reshape(input.shape)


@front_of(_layer_norm)
def layer_norm(
    input: Any, normalized_shape: Any, weight: Any = None, bias: Any = None, eps: Any = 1e-5
) -> Any:
    """(x - mean) / sqrt(variance + eps) * weight + bias, over the last dimensions, in x's dtype."""
    x, weight, bias = _fronts.trailing(
        "layer_norm", input, normalized_shape, weight=weight, bias=bias
    )
    y = _layer_norm(x, weight, bias, eps, _fronts.autocast(x))
    return y if x is input else y.reshape(input.shape)


@front_of(_add_rms_norm)
def add_rms_norm(x: Any, residual: Any, weight: Any = None, eps: Any = None) -> Any:
    """The `rms_norm` of x + residual over the last dimension, and that sum."""
    _fronts.checked("add_rms_norm", "x", x)
    return _add_rms_norm(x, residual, weight, eps)


def standardised(x: Any, dims: tuple[int, ...], eps: Any) -> tuple[Any, Any, Any]:
    """(x - mean) / sqrt(variance + eps) over `dims`, that mean, and the sum of squares about it."""
    moved, last, rows = _fronts.as_rows(x, dims)
    gaps, shift, squares, scale, centre = _moments(rows, eps)
    inverse = (squares / _steps.count(rows) + eps * scale * scale).rsqrt()
    y = fma(gaps, inverse, -shift * inverse).reshape(moved.shape).movedim(last, dims)
    return y, (centre + shift / scale)[..., 0], (squares / scale / scale)[..., 0]


def by_channel(y: Any, weight: Any, bias: Any, dtype: torch.dtype) -> Any:
    """With a weight and a bias for each index of the second dimension."""
    behind = (..., *[None] * (y.ndim - 2))
    weight, bias = (t if t is None else t[behind] for t in (weight, bias))
    return _affine(y, weight, bias, dtype)


def _groups_example() -> tuple[Any, ...]:
    return torch.randn(4, 12, 9, 19), 3, torch.randn(12), torch.randn(12), 1e-5, None


@row_core(OpSpec, name="group_norm", static=("dtype",), example=_groups_example)
def by_groups(x: Any, groups: Any, weight: Any, bias: Any, eps: Any, dtype: Any) -> Any:
    x, dtype = _steps.working("group_norm", x, dtype)
    grouped = x.unflatten(1, (groups, x.shape[1] // groups))
    y = standardised(grouped, tuple(range(2, grouped.ndim)), eps)[0]
    return by_channel(y.flatten(1, 2), weight, bias, dtype)


@front_of(_group_norm)
def group_norm(
    input: Any, num_groups: int, weight: Any = None, bias: Any = None, eps: Any = 1e-5
) -> Any:
    """`layer_norm` of each sample's groups of channels, with a weight and a bias a channel."""
    shape = _fronts.checked("group_norm", "input", input).shape
    if not isinstance(num_groups, int | torch.SymInt):
        raise TypeError(f"group_norm: num_groups must be an int, not {num_groups!r:.80}")
    if len(shape) < 2 or num_groups < 1 or shape[1] % num_groups:
        raise ShapeError(
            f"group_norm: the input's second dimension must divide into {num_groups} groups, but "
            f"its shape is {tuple(shape)}"
        )
    for name, given in (("weight", weight), ("bias", bias)):
        if given is not None and _fronts.checked("group_norm", name, given).shape != shape[1:2]:
            raise ShapeError(
                f"group_norm: {name} has shape {tuple(given.shape)}, not ({shape[1]},), which is "
                "one value a channel"
            )
    dtype = _fronts.autocast(input)
    if _fronts.is_row(input):
        groups = parts.along("group_norm", input, 1).chunk(num_groups, -1)
        y = cat([_group_norm(group, None, None, eps) for group in groups], -1)
        return _affine(y, weight, bias, input.dtype)
    return by_groups(input, num_groups, weight, bias, eps, dtype)


@front_of(_normalize)
def normalize(input: Any, p: Any = 2.0, dim: Any = 1, eps: Any = 1e-12, out: Any = None) -> Any:
    """x / max(its p-norm along `dim`, eps)."""
    dtype = _fronts.autocast(input) if out is None else None
    result = _fronts.mapped("normalize", lambda x: _normalize(x, p, eps, dtype), input, dim)
    return _fronts.written("normalize", result, out)


def _deviation(op: str, core: Any, x: Any, dim: Any, unbiased: Any, *rest: Any) -> Any:
    keepdim, correction, out = rest
    if isinstance(dim, bool):  # `var(x, False)`
        dim, unbiased = None, dim
    if unbiased is not None and correction is not None:
        raise TypeError(f"{op}: give `unbiased` or `correction`, not both")
    lost = correction if correction is not None else 1 if unbiased is None else int(unbiased)
    result = _fronts.reduced(op, lambda rows, keep: core(rows, keep, lost), x, dim, keepdim)
    return _fronts.written(op, result, out)


@front_of(_var)
def var(
    input: Any,
    dim: Any = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: Any = None,
    out: Any = None,
) -> Any:
    """The variance over `dim`: the sum of squares over the count less `correction`, or less 1."""
    return _deviation("var", _var, input, dim, unbiased, keepdim, correction, out)


@front_of(_std)
def std(
    input: Any,
    dim: Any = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: Any = None,
    out: Any = None,
) -> Any:
    """The square root of `var`."""
    return _deviation("std", _std, input, dim, unbiased, keepdim, correction, out)


def _with_mean(op: Any) -> Any:
    def both(
        input: Any, dim: Any = None, unbiased: Any = None, keepdim: bool = False, **rest: Any
    ) -> Any:
        found = op(input, dim, unbiased, keepdim, **rest)
        return found, input.mean(None if isinstance(dim, bool) else dim, keepdim)

    return both


spelling("var_mean")(_with_mean(var))
spelling("std_mean")(_with_mean(std))
