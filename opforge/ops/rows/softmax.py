"""Softmax and its relatives. Each subtracts the row's largest value before it takes e^x."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from ...spec.define import front_of, row_core
from ...spec.op import Op, Traits
from ...spec.rows import parts
from ...spec.rows.values import Row
from ...spec.specs import ElementwiseSpec
from .._inexact import apply
from ..comparison import where
from ..numerics import exponential
from . import _fronts, _steps


class Shifted(NamedTuple):
    """logsumexp(x) is `peak + rest`, and log_softmax(x) is `below - rest`."""

    peak: Row
    below: Row
    rest: Row


def _decay(x: Any) -> Any:
    return apply("exp", exponential.decay, x)


decayed = Op(
    ElementwiseSpec("decay", _decay, gradient=lambda grad, x: grad * decayed(x)),
    Traits(private=True),
)


def shifted(x: Row, *, bounded: bool = True) -> Shifted:
    """Unless `bounded`, a row with +inf gives +inf and not NaN, at some cost."""
    peak = _steps.largest(x)
    peak = where(peak == -math.inf if bounded else peak.abs() == math.inf, 0, peak)
    below = x - peak
    # The peak's own 1 stays out of the sum, or it would round the other terms away.
    ones = parts.relabelled(below == 0, x.dtype)
    powers = decayed(below) if bounded else below.exp()
    others = parts.summed(powers - ones) + (parts.summed(ones) - 1)
    return Shifted(peak, below, where(others == -1, -math.inf, others.log1p()))


def surprise(x: Row, position: Row) -> Row:
    """-log_softmax(x) at one position of each row, in fewer steps than `shifted` takes.

    That position's term stays out of the sum. Either it is the peak's 1, or the result is above
    log(2) and loses nothing to that 1.
    """
    peak = _steps.largest(x)
    own, powers = _steps.picked(x, position) - peak, decayed(x - peak)
    others = parts.summed(where(_steps.is_at(x, position), -0.0, powers))
    rest = (others + (decayed(own) - 1)).log1p()
    return _steps.standing(rest, parts.summed(powers).log()) - own


@row_core(static=("dtype",))
def _softmax(x: Any, dtype: Any = None) -> Any:
    x, dtype = _steps.working("softmax", x, dtype)
    powers = decayed(x - _steps.largest(x))
    return parts.relabelled(powers * (1 / parts.summed(powers)), dtype)


@row_core(static=("dtype",))
def _log_softmax(x: Any, dtype: Any = None) -> Any:
    x, dtype = _steps.working("log_softmax", x, dtype)
    _, below, rest = shifted(x)
    return parts.relabelled(below - rest, dtype)


@row_core(static=("dtype",))
def _logsumexp(x: Any, keepdim: bool = False, dtype: Any = None) -> Any:
    if parts.tensor("logsumexp", x).is_complex():
        peak = shifted(x.real).peak
        total = (x - peak).exp().sum(-1, keepdim=True)
        return parts.dropped(total.log() + peak, keepdim)
    x, dtype = _steps.working("logsumexp", x, dtype, integers=True)
    peak, _, rest = shifted(x, bounded=False)
    return parts.dropped(parts.relabelled(peak + rest, dtype), keepdim)


def _over(op: str, core: Any, x: Any, dim: Any, dtype: Any) -> Any:
    if isinstance(dtype, int):  # the functional form has a `_stacklevel` in this place
        dtype = None
    if dim is None:  # torch's old rule
        dim = 0 if _fronts.checked(op, "input", x).dim() in (0, 1, 3) else 1
    if isinstance(dim, tuple | list):
        raise TypeError(f"{op}: dim must be one dimension, not {dim!r:.80}")
    dtype = _fronts.autocast(x, dtype)
    return _fronts.mapped(op, lambda rows: core(rows, dtype), x, dim)


@front_of(_softmax)
def softmax(input: Any, dim: Any = None, dtype: Any = None, *, _stacklevel: int = 3) -> Any:
    """e^x over its sum along `dim`. With `dtype`, the input is cast first."""
    return _over("softmax", _softmax, input, dim, dtype)


@front_of(_log_softmax)
def log_softmax(input: Any, dim: Any = None, dtype: Any = None, *, _stacklevel: int = 3) -> Any:
    """The logarithm of `softmax`, with all its digits at the largest value too."""
    return _over("log_softmax", _log_softmax, input, dim, dtype)


@front_of(_logsumexp)
def logsumexp(input: Any, dim: Any, keepdim: bool = False, *, out: Any = None) -> Any:
    """log(sum(e^x)) over `dim`. A row of -inf gives -inf, and passes no gradient on."""
    dtype = _fronts.autocast(input) if out is None else None
    result = _fronts.reduced(
        "logsumexp", lambda rows, keep: _logsumexp(rows, keep, dtype), input, dim, keepdim
    )
    return _fronts.written("logsumexp", result, out)
