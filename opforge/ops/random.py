"""Random numbers in a formula, and the two ops that are nothing else.

An element's number follows from its index, so a formula that draws is traced with shapes. The
trace asks each call for a seed, and for the index of each row's first element.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch

from ..spec import dtypes, registry
from ..spec import prims as p
from ..spec.axes.indices import Poly, flat
from ..spec.axes.traced import TracedTensor, from_indices, size_of
from ..spec.dtypes import Kind
from ..spec.errors import NeedsShapesError, SpecError
from ..spec.faults import Fault, checked
from ..spec.graph import const
from ..spec.hooks import Hooks
from ..spec.op import FrontedOp, Op, Traits
from ..spec.row_prims import LONGEST_ROW
from ..spec.rows import parts
from ..spec.rows.sizes import TracedSize
from ..spec.rows.values import Dimensioned, Row
from ..spec.signature import plain
from ..spec.specs import ElementwiseSpec
from ..spec.trace import state
from ..spec.value import Value, composite
from . import random_bits as bits
from ._rules import refuse
from .rows import _fronts, _steps

_SHORT_ROW = 256
_FEW_ROWS = 64  # their steps cost less than two views
_NO_CHANCE = Fault(ValueError, "`p` of dropout must be from 0 to 1")


def _generate(seed: Value, first: Value, position: Value, stream: int) -> tuple[Value, Value]:
    low, high = bits.words_of(first.node)
    counted = low + p.cast(position.node, torch.uint32)
    counter = counted, p.where(counted < low, high + 1, high)
    words = bits.threefry(bits.key_of(seed.node, stream), counter)
    return Value(words[0]), Value(words[1])


def _uniform(first: Value, second: Value, dtype: torch.dtype) -> Value:
    return Value(bits.uniform((first.node, second.node), dtype), dtype)


def _normal(a: Value, b: Value, c: Value, d: Value, dtype: torch.dtype) -> tuple[Value, Value]:
    one, other = bits.normal((a.node, b.node), (c.node, d.node), dtypes.compute_dtype(dtype))
    return Value(one, dtype), Value(other, dtype)


def _factor(word: Value, chance: Value, dtype: torch.dtype) -> Value:
    """0 by that chance, and else what keeps the mean."""
    share = p.cast(chance.node, torch.float64)
    scale = p.where(p.eq(share, 1), 0, 1 / (1 - share))
    is_valid = (share >= 0) & (share <= 1)
    below = p.cast(p.where(is_valid, share, 0) * 2.0**32, torch.uint32)
    kept = p.cast(p.where(is_valid, scale, math.nan), dtype)
    return Value(p.where(word.node < below, const(0, dtype), kept))


# Each is an op so that `verify` can put a reference in its place.
generate = Op(ElementwiseSpec("random_words", _generate, static=("stream",)))
uniform = Op(ElementwiseSpec("random_uniform", _uniform))
normal = Op(ElementwiseSpec("random_normal", _normal))
factor = Op(ElementwiseSpec("dropout_factor", _factor))


def _shaped(op: str, x: Any) -> Row:
    if isinstance(x, Dimensioned):
        return parts.tensor(op, x)
    if not isinstance(x, Value) or x.kind is Kind.NUMBER:
        raise TypeError(f"`{op}` takes a tensor, not {x!r:.80}; make that parameter a tensor")
    raise NeedsShapesError(
        f"`{op}` cannot draw here, as in a `gradient`; draw in the formula, and have that derived"
    )


def _words(like: Row) -> tuple[Row, Row]:
    """Two new random words for each element."""
    tracer, length = state.rows, _steps.count(like)
    seed, tracer.streams = tracer.supplied(), tracer.streams + 1
    if isinstance(like, TracedTensor):
        sizes = like.sizes
        first = from_indices(
            sizes, lambda at: flat((*at[:-1], Poly()), map(size_of, sizes or (1,))).node()
        )
    else:
        first = tracer.supplied((*like.lead, length)) if like.lead else tracer.result(0)
        first = Row(first.dtype, like.lead, None if like.length is None else 1, first.pieces)
    return generate(seed, first, _steps.positions(like), tracer.streams - 1)


def _drawn_as(op: str, x: Row, dtype: Any, options: dict[str, Any]) -> torch.dtype:
    for name, value in options.items():
        if name not in ("memory_format", "layout", "device") and value not in (None, False):
            raise SpecError(f"in a formula `{op}` takes no `{name}`; leave it out")
    dtype = x.dtype if dtype is None else dtypes.as_dtype(dtype, f"{op}: dtype")
    if dtype not in (*dtypes.FLOATS, *dtypes.COMPLEX):
        raise refuse(op, dtype, "give it a float `dtype`")
    return dtype


@composite("rand_like")
def _rand_like(input: Any, *, dtype: Any = None, **options: Any) -> Row:
    x = _shaped("rand_like", input)
    dtype = _drawn_as("rand_like", x, dtype, options)
    if dtype.is_complex:
        return torch.complex(*(uniform(*_words(x), dtype.to_real()) for _ in range(2)))  # type: ignore[return-value]
    return uniform(*_words(x), dtype)


@composite("randn_like")
def _randn_like(input: Any, *, dtype: Any = None, **options: Any) -> Row:
    x = _shaped("randn_like", input)
    dtype = _drawn_as("randn_like", x, dtype, options)
    words = _words(x)
    angular = _words(x) if dtype.to_real() is torch.float64 else words[::-1]
    one, other = normal(*words, *angular, dtype.to_real())
    return torch.complex(one * 0.5**0.5, other * 0.5**0.5) if dtype.is_complex else one  # type: ignore[return-value]


def _check_chance(p: Any) -> None:
    if not 0 <= p <= 1:
        raise ValueError(f"dropout: p must be from 0 to 1, not {p}")


def _checked_chance(chance: Value) -> Value:
    """For one that the front cannot see."""
    x = chance.node
    return chance.like(checked(x, ~((x >= 0) & (x <= 1)), _NO_CHANCE))


def _dropout(input: Any, p: Any = 0.5) -> Any:
    x = _shaped("dropout", input)
    if not dtypes.is_inexact(x.dtype) or x.dtype in dtypes.FLOAT8:
        raise refuse("dropout", x.dtype, "cast the input to a float dtype")
    if isinstance(p, Dimensioned):
        if p.sizes or not p.is_floating_point():
            raise TypeError("dropout: p must be a number, or a float tensor with no dimensions")
        p = parts.pointwise(_checked_chance, [p.detach()])
    working = dtypes.compute_dtype(x.dtype).to_real()
    return parts.relabelled(x * factor(_words(x)[0], p, working), x.dtype)


def _stochastic_round(x: Any, dtype: Any = torch.bfloat16) -> Any:
    x = _shaped("stochastic_round", x)
    if not x.is_floating_point():
        raise refuse("stochastic_round", x.dtype, "cast the input to a float dtype")
    return bits.rounded(x, *_words(x), bits.narrow_float(dtype))


def _core(formula: Callable[..., Any], **fields: Any) -> Op:
    return Op(ElementwiseSpec(formula.__name__.lstrip("_"), formula, **fields))


class _RandomOp(FrontedOp):
    def inline(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        return self.front(*args, **kwargs)  # type: ignore[misc]


def _front_of(core: Op) -> Callable[[Callable[..., Any]], Op]:
    def add(front: Callable[..., Any]) -> Op:
        op = registry.RANDOM_OPS[core.spec.name] = _RandomOp(core, front)
        op.traits = Traits(in_place=False)
        return op

    return add


def _as_one_row(core: Op, x: Any, option: Any) -> Any:
    """The same numbers without a step for each row, which is most of the work if rows are short."""
    is_short = isinstance(x, torch.Tensor) and x.dim() > 1 and isinstance(x.numel(), int)
    is_short = is_short and x.shape[-1] < _SHORT_ROW
    is_short = is_short and _FEW_ROWS * x.shape[-1] < x.numel() <= LONGEST_ROW
    if is_short and x.is_contiguous() and not Hooks.is_distributed(x):
        return core(x.view(-1), option).view(x.shape)
    return core(x, option)


_dropping, _rounding = _core(_dropout), _core(_stochastic_round, static=("dtype",))


@_front_of(_dropping)
def dropout(input: Any, p: Any = 0.5, training: bool = True) -> Any:
    """Each element made 0 with chance p, and the others divided by 1 - p. No mask is kept."""
    x = input if isinstance(input, Value) else _fronts.checked("dropout", "input", input)
    known = plain(p.node.value if isinstance(p, Value) else p)
    if isinstance(known, int | float):
        _check_chance(known)
        if known == 0:
            if training and isinstance(x, Dimensioned):  # later draws are as if p were an argument
                state.rows.streams += 1
            return x
        p = known * 1.0  # `float` would tie the launcher's recipe to this value
    elif isinstance(p, TracedSize | torch.SymFloat | torch.SymInt):
        _check_chance(p)
    elif isinstance(p, Value) and not p.is_tensor and not p.is_complex():
        p = _checked_chance(p)
    elif isinstance(known, str | complex) or p is None:
        raise TypeError(f"dropout: p must be a number from 0 to 1, not {p!r:.80}")
    return _as_one_row(_dropping, x, p) if training else x


@composite("dropout")
def _either_dropout(input: Any, p: Any = 0.5, training: bool = True, train: Any = None) -> Any:
    """`torch.dropout` has another name than `F.dropout` for the switch."""
    return dropout(input, p, training if train is None else train)


@_front_of(_rounding)
def stochastic_round(x: Any, dtype: Any) -> Any:
    """One of the two neighbours of x in bfloat16, float16 or a float8, so that x is the mean."""
    x = x if isinstance(x, Value) else _fronts.checked("stochastic_round", "x", x)
    return _as_one_row(_rounding, x, bits.narrow_float(dtype))
