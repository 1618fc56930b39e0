"""An optimiser's stochastic rounding, whose random bits cost a few instructions an element.

Threefry draws a key for each step and a mask for each rounding, which all elements share. That
alone makes an element's bits uniform, and independent between its roundings and steps. A cheap
hash of the position then only has to tell the elements apart.
"""

from __future__ import annotations

from typing import Any

import torch

from ...ops import random_bits
from ...ops.casts import cast
from ...spec import prims
from ...spec.graph import Node, const
from ...spec.op import Op
from ...spec.specs import ElementwiseSpec
from ...spec.value import Value, lift


def _drawn(key: random_bits.Words, count: int) -> random_bits.Words:
    return random_bits.threefry(key, (const(count, torch.uint32), const(0, torch.uint32)))


def _hashed(key: random_bits.Words, position: Node) -> Node:
    """16 bits. All that follows the addition can be undone, so they are as uniform as the key."""
    x = (prims.bitcast(position >> 1, torch.uint32) ^ key[0]) * 0x85EBCA6B + key[1]
    x = (x ^ x >> 15) * 0xC2B2AE35
    x = x ^ x >> 16
    return prims.where(prims.eq(position & 1, 0), x & 0xFFFF, x >> 16)  # neighbours share a word


def _stochastic(x: Value, seed: Any, step: Any, position: Value, dtype: Any, k: int) -> Value:
    """The k-th rounding of an element, after `step` steps."""
    key = random_bits.key_of(lift(seed + cast(step, torch.int64)).node, 0)
    own, mask = _hashed(_drawn(key, 0), position.node), _drawn(key, 1 + k // 2)[k % 2]
    if x.node.dtype is torch.float32 and dtype is torch.bfloat16:
        return Value(random_bits.carried(x.node, own ^ mask >> 16 if k else own), dtype, x.kind)
    word = Value(own << 16 ^ mask)
    return random_bits.rounded(x, word, word, dtype)


def _as_a_cast(grad: Any, *given: Any) -> tuple[Any, ...]:
    return grad, None, None, None


round_stochastically = Op(
    ElementwiseSpec("rounded", _stochastic, static=("dtype", "k"), gradient=_as_a_cast)
)
