"""Random numbers as pure functions of a seed and an element's index.

The generator is Threefry-2x32 (Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy
as 1, 2, 3", 2011). It only adds, rotates and xors 32-bit words, which every machine does in full
vectors. The seed is its key, and the index its counter.
"""

from __future__ import annotations

import math
from typing import Any

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.dtypes import Kind
from ..spec.errors import DtypeError
from ..spec.graph import Node, const
from ..spec.op import Op
from ..spec.specs import ElementwiseSpec
from ..spec.value import Value, lift
from .numerics import circular, exponential
from .numerics.double_word import exponent_bias, fraction_bits

Words = tuple[Node, Node]
"""Two uint32, the low one first."""

ROUNDS = 13
"""The fewest with which its authors found it to pass all of BigCrush."""
_ROTATIONS = (13, 15, 26, 6, 17, 29, 16, 24)
_PARITY = 0x1BD11BDA
_STREAMS_APART = 0x9E3779B97F4A7C15


def threefry(key: Words, counter: Words, rounds: int = ROUNDS) -> Words:
    keys = (*key, key[0] ^ key[1] ^ _PARITY)
    a, b = counter[0] + keys[0], counter[1] + keys[1]
    for done in range(1, rounds + 1):
        turn = _ROTATIONS[(done - 1) % 8]
        a = a + b
        b = (b << turn | b >> 32 - turn) ^ a
        if done % 4 == 0:
            k = done // 4
            a, b = a + keys[k % 3], b + (keys[(k + 1) % 3] + k)
    return a, b


def words_of(whole: Node) -> Words:
    """An integer that is not negative, or any int64."""
    low = p.cast(whole, torch.uint32)
    if whole.dtype.itemsize <= 4:
        return low, const(0, torch.uint32)
    return low, p.cast(whole >> 32, torch.uint32)


def key_of(seed: Node, stream: int) -> Words:
    """Each stream of a seed has numbers of its own."""
    seed = p.cast(seed, torch.int64)
    return words_of(seed + stream * _STREAMS_APART if stream else seed)


def precision(dtype: torch.dtype) -> int:
    return 1 - round(math.log2(torch.finfo(dtype).eps))


def uniform(words: Words, dtype: torch.dtype) -> Node:
    """A multiple of 2^-precision from 0 to below 1. Only float64 takes the second word."""
    digits = precision(dtype)
    if dtype is not torch.float64:
        return _as_float(words[0] >> 32 - digits, torch.float32) * 2.0**-digits
    upper, lower = _as_float(words[0] >> 5, dtype), _as_float(words[1] >> 6, dtype)
    return upper * 2.0**-27 + lower * 2.0**-53


def _as_float(word: Node, dtype: torch.dtype) -> Node:
    """For a word below 2^31. Machines convert signed integers in one step."""
    return p.convert(p.bitcast(word, torch.int32), dtype)


def normal(radial: Words, angular: Words, dtype: torch.dtype) -> tuple[Node, Node]:
    """Two independent normal numbers, by Box and Muller's rule, in float32 or float64."""
    if dtype is torch.float64:
        level = 1 - uniform(radial, dtype)
    else:  # all 31 bits count near 0, which is where the tails come from
        level = (_as_float(radial[0] >> 1, dtype) + 0.5) * 2.0**-31
    radius = p.sqrt(-2 * exponential.log(level))
    sine, cosine = circular.sincospi(2 * uniform(angular, dtype))
    return radius * cosine, radius * sine


def carried(x: Node, half_word: Node) -> Node:
    """The float32 x at a neighbour in bfloat16, chosen by a random uint32 below 2^16."""
    bits = p.bitcast(x, torch.uint32) + half_word & 0xFFFF0000
    return p.where(p.isnan(x), x, p.bitcast(bits, x.dtype))


def _neighbour(x: Node, words: Words, dtype: torch.dtype) -> Node:
    """x, moved outward by the chance of its distance from the neighbour in `dtype` nearer 0."""
    if x.dtype is torch.float32 and dtype is torch.bfloat16:
        return carried(x, ~words[0] >> 16)
    width, bias, limits = fraction_bits(x.dtype), exponent_bias(x.dtype), torch.finfo(dtype)
    lowest, highest = (bias + math.frexp(edge)[1] - 1 for edge in (limits.tiny, limits.max))
    field = p.lesser(p.greater(p.bits(abs(x)) >> width, lowest), highest) - (precision(dtype) - 1)
    steps = abs(x) * p.bitcast(2 * bias - field << width, x.dtype)
    whole = p.floor(steps)
    chosen = p.where(uniform(words, x.dtype) < steps - whole, whole + 1, whole)
    return p.copysign(chosen * p.bitcast(field << width, x.dtype), x)


def narrow_float(dtype: Any) -> torch.dtype:
    target = dtypes.as_dtype(dtype, "stochastic_round: dtype")
    if target not in dtypes.NARROW_FLOATS:
        taken = ", ".join(map(dtypes.name_of, dtypes.NARROW_FLOATS))
        raise DtypeError(
            f"stochastic_round: dtype must be one of {taken}, not {dtypes.name_of(target)}"
        )
    return target


def _rounding(x: Value, first: Value, second: Value, dtype: torch.dtype) -> Value:
    """x as `dtype`, rounded by two random words. The gradient passes as through a cast."""
    node = _neighbour(x.node, (first.node, second.node), dtype)
    # Past the largest float16 or float8 it takes the cast to say what the neighbour is.
    if node.dtype is not torch.float32 or dtype is not torch.bfloat16:
        node = p.cast(node, dtype)
    return Value(node, dtype, max(x.kind, Kind.ZERO_DIM))


rounded = Op(
    ElementwiseSpec(
        "stochastic_rounding", _rounding, gradient=lambda grad, *given: (grad, None, None)
    )
)


def rounded_at(x: Any, dtype: Any, seed: Any, index: Any, stream: int = 0) -> Value:
    """`stochastic_round` in a formula that is given its seed and each element's index.

    Both are integers, as tensors or numbers. Roundings that share them need a `stream` each.
    """
    words = threefry(key_of(lift(seed).node, stream), words_of(lift(index).node))
    return rounded(x, *map(Value, words), narrow_float(dtype))
