"""An angle as a whole number of quarter turns and a rest of at most about pi/4."""

from __future__ import annotations

import math
from typing import NamedTuple

import torch

from ...spec import prims as p
from ...spec.graph import Node, const
from . import series
from .double_word import (
    LN2,
    PI,
    Double,
    constant,
    exact_product,
    exact_sum,
    exponent_bias,
    fraction_bits,
    ordered_sum,
    pieces,
    product,
    widened,
)

# From 2**this up, three floats of pi/2 leave too few digits.
_HUGE_EXPONENT = {torch.float32: 16, torch.float64: 40}


class Angle(NamedTuple):
    quarters: Node
    """An integer as wide as the float. Only its two lowest bits count."""
    rest: Double


def reduce(size: Node) -> Angle:
    """For an angle that is not negative. The rest is NaN for an infinite one."""
    dtype = size.dtype
    shifter = 1.5 * 2.0 ** fraction_bits(dtype)
    shifted = p.fma(size, float(2 / PI), shifter)
    turns = shifted - shifter
    first, second, third = pieces(PI / 2, dtype, 3)
    # Both steps are exact: what the first leaves is a multiple of the product's last digit.
    step = exact_product(turns, -second)
    high, low = ordered_sum(p.fma(turns, -first, size), step.high)
    low = p.fma(turns, -third, low + step.low)
    huge, far = size >= 2.0 ** _HUGE_EXPONENT[dtype], _reduce_huge(size)
    return Angle(
        p.rarely(huge, far.quarters, p.bits(shifted)),
        Double(p.rarely(huge, far.rest.high, high), p.rarely(huge, far.rest.low, low)),
    )


def reduce_half_turns(size: Node) -> Angle:
    """The same for the angle pi * size."""
    digits = fraction_bits(size.dtype)
    within = p.fma(p.floor(size * 0.5), -2.0, size)
    shifted = p.fma(within, 2.0, 1.5 * 2.0**digits)
    rest = p.fma(shifted - 1.5 * 2.0**digits, -0.5, within)
    pi = constant(PI, size.dtype)
    high, low = exact_product(rest, pi.high)
    return Angle(p.bits(shifted), Double(high, p.fma(rest, pi.low, low)))


def reduce_doublings(size: Node) -> Angle:
    """The same for the angle ln(2) * size, by which 2**(i * size) turns."""
    angle, length = product(widened(size), constant(LN2, size.dtype)), len(series.TWO_OVER_PI)
    quarters, rest = reduce(angle.high)
    near = exact_sum(rest.high, rest.low + angle.low)
    # ln(2) is the sum of 1 / (k * 2**k).
    table = sum((int(series.TWO_OVER_PI, 16) >> k) // k for k in range(1, 4 * length))
    huge, far = size >= 2.0 ** _HUGE_EXPONENT[size.dtype], _reduce_huge(size, f"{table:0{length}x}")
    return Angle(
        p.rarely(huge, far.quarters, quarters),
        Double(p.rarely(huge, far.rest.high, near.high), p.rarely(huge, far.rest.low, near.low)),
    )


def _shift_in_zeros(word: Node, count: int) -> Node:
    return word >> count & (1 << 8 * word.dtype.itemsize - count) - 1


def _window(table: str, position: Node, padding: int, stages: int) -> list[Node]:
    """Three words of the bits of `table`, from `position` on, after `padding` zeros in front."""
    width = 8 * position.dtype.itemsize
    digits, length = int(table, 16), 4 * len(table) + padding
    ends = range(width, width * (2**stages + 4), width)
    words = [const(digits >> length - end, position.dtype) for end in ends]
    # Kernels have no tables, so each bit of the position moves the words along, or does not.
    for stage in reversed(range(stages)):
        moved = p.ne(position & width << stage, 0)
        words = [p.where(moved, b, a) for a, b in zip(words, words[2**stage :], strict=False)]
    offset = position & width - 1
    return [
        words[i] << offset | _shift_in_zeros(words[i + 1], 1) >> width - 1 - offset
        for i in range(3)
    ]


def _upper_product(short: Node, word: Node) -> Node:
    """The upper word of the product of a significand and an unsigned word."""
    half = 4 * word.dtype.itemsize
    mask = (1 << half) - 1
    a_low, a_high, b_low, b_high = short & mask, short >> half, word & mask, word >> half & mask
    first = a_high * b_low + _shift_in_zeros(a_low * b_low, half)
    second = a_low * b_high + (first & mask)
    return a_high * b_high + (first >> half) + _shift_in_zeros(second, half)


def _reduce_huge(size: Node, table: str = series.TWO_OVER_PI) -> Angle:
    """Payne and Hanek's method: multiply by only those bits of 2/pi that matter modulo 4.

    The words are as wide as the float. Wider ones would halve the lanes of the whole kernel.
    """
    dtype, bits = size.dtype, p.bits(size)
    digits, bias, width = fraction_bits(dtype), exponent_bias(dtype), 8 * dtype.itemsize
    least = _HUGE_EXPONENT[dtype]
    significand = bits & (1 << digits) - 1 | 1 << digits
    stages = ((bias - least) // width).bit_length()
    first, second, third = _window(
        table, (bits >> digits) - (bias + least), digits + 2 - least, stages
    )

    partial, sign = significand * second, 1 << width - 1
    lower = partial + _upper_product(significand, third)
    upper = significand * first + _upper_product(significand, second)
    upper = p.where((lower ^ sign) < (partial ^ sign), upper + 1, upper)
    quarters = upper + (1 << width - 3) >> width - 2

    # The signed fraction of a quarter turn, cut into three integers that floats hold exactly.
    upper, lower = upper << 2 | _shift_in_zeros(lower, width - 2), lower << 2
    cut = 2 * width // 3
    spill = 2 * cut - width
    middle = (upper & (1 << spill) - 1) << width - cut | _shift_in_zeros(lower, cut)
    a, b, c = (
        p.convert(part, dtype) * 2.0 ** (place * cut - 2 * width)
        for part, place in ((upper >> spill, 2), (middle, 1), (lower & (1 << cut) - 1, 0))
    )
    head = exact_sum(a, b)
    rest = product(ordered_sum(head.high, head.low + c), constant(PI / 2, dtype))
    return Angle(quarters, Double(p.where(size < math.inf, rest.high, math.nan), rest.low))
