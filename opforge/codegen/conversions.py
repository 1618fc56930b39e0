"""Casts between real dtypes, in terms of conversions that every machine does alike."""

from __future__ import annotations

import torch

from ..spec import dtypes
from ..spec import prims as p
from ..spec.graph import Node, const, node

# For each float8: its mantissa bits, its exponent bias, and the magnitude that larger ones become.
_FLOAT8 = {torch.float8_e4m3fn: (3, 7, 448.0), torch.float8_e5m2: (2, 15, 65536.0)}


def convert(x: Node, target: torch.dtype) -> Node:
    """A conversion in range. Small integers meet floats by way of int32."""
    whole = target if x.dtype.is_floating_point else x.dtype
    if x.dtype.is_floating_point != target.is_floating_point:
        if whole.itemsize < 4:
            x = p.convert(x, torch.int32)
        elif whole is torch.uint32:
            x = p.convert(x, torch.int64)
    return p.convert(x, target)


def cast(x: Node, target: torch.dtype) -> Node:
    """Between the dtypes that arithmetic runs in."""
    if x.dtype is target:
        return x
    if target is torch.bool:
        return p.ne(x, 0)
    if x.dtype is torch.bool:
        return p.where(x, const(1, target), 0)
    if x.dtype.is_floating_point and not target.is_floating_point:
        return _saturate(x, target)
    return convert(x, target)


def _saturate(x: Node, target: torch.dtype) -> Node:
    low, high = torch.iinfo(target).min, torch.iinfo(target).max
    above_low = p.greater(x, low)  # NaN becomes `low`
    safe = p.where(p.isnan(x), 0, above_low) if low else above_low
    if const(high, x.dtype).value == high:
        return convert(p.lesser(safe, high), target)
    too_big = x >= float(high + 1)
    return p.where(too_big, high, convert(p.where(too_big, 0, safe), target))


def _to_odd_float32(x: Node) -> Node:
    """x in float32, rounded to odd, so that one more rounding gives the nearest value to x."""
    if x.dtype.itemsize <= 2 or x.dtype is torch.float32:
        return cast(x, torch.float32)
    if x.dtype in (torch.int64, torch.uint64):
        large = x >= 2**53
        if x.dtype.is_signed:
            large = large | (x < -(2**53))
        sticky = x & ~0x7FF | p.where(p.ne(x & 0x7FF, 0), const(0x800, x.dtype), 0)
        x = p.where(large, sticky, x)
    x = convert(x, torch.float64)
    nearest = p.convert(x, torch.float32)
    back = p.convert(nearest, torch.float64)
    outward = p.where(x < 0, x - back, back - x) > 0
    toward_zero = p.where(outward, p.bits(nearest) - 1, p.bits(nearest))
    return p.bitcast(p.where(p.ne(back, x), toward_zero | 1, toward_zero), torch.float32)


def narrow(x: Node, target: torch.dtype) -> Node:
    """The bits of x rounded once to a narrow float."""
    x = _to_odd_float32(x)
    if target in dtypes.HALVES:
        return node("narrow", torch.uint16, x, attr=target)
    mantissa, bias, largest = _FLOAT8[target]
    dropped = 23 - mantissa
    size = p.lesser(p.bitcast(p.bits(x) & 0x7FFFFFFF, torch.float32), largest)
    normal = (_with_carry(p.bits(size), dropped) >> dropped) - ((127 - bias) << mantissa)
    # Adding a number whose last place is the smallest subnormal does the rounding.
    anchor = const(2.0 ** (1 - bias + dropped), torch.float32)
    subnormal = p.bits(size + anchor) - ((128 - bias + dropped) << 23)
    code = p.where(p.isnan(x), 0x7F, p.where(size < 2.0 ** (1 - bias), subnormal, normal))
    return p.convert(code | p.bits(x) >> 24 & 0x80, torch.uint8)


def widen(bits: Node, source: torch.dtype) -> Node:
    """The float32 that a narrow float's bits stand for."""
    if source in dtypes.HALVES:
        return node("widen", torch.float32, bits, attr=source)
    code = p.convert(bits, torch.uint16)
    if source is torch.float8_e5m2:
        return widen(code << 8, torch.float16)
    size = code & 0x7F
    as_half = p.where(p.eq(size, 0x7F), 0x7E00, size << 7) | (code & 0x80) << 8
    return widen(as_half, torch.float16) * 256.0


def _with_carry(bits: Node, count: int) -> Node:
    """`bits`, raised so that dropping the last `count` of them rounds to nearest even."""
    return bits + (bits >> count & 1) + ((1 << count - 1) - 1)


def bfloat16_by_bits(op: str, x: Node) -> Node:
    """`widen` or `narrow` for bfloat16, on a back end that has no instruction for it."""
    if op == "widen":
        return p.bitcast(p.convert(x, torch.uint32) << 16, torch.float32)
    return p.convert(bfloat16_in_upper_half(x) >> 16, torch.uint16)


def bfloat16_in_upper_half(x: Node) -> Node:
    """A uint32 whose upper half is the float32 x rounded to bfloat16."""
    if x.op == "where" and x.args[0] is p.isnan(x.args[1]):
        bits = p.bitcast(x.args[2], torch.uint32)
        if bits.op == "and" and bits is bits.args[0] & 0xFFFF0000:  # it is rounded already
            return p.where(x.args[0], 0xFFFFFFFF, bits.args[0])  # a NaN that takes just an `or`
    return p.where(p.isnan(x), 0x7FC0 << 16, _with_carry(p.bitcast(x, torch.uint32), 16))
