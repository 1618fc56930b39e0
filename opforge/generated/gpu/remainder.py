# Written by `opforge generate`, format 1. Do not edit.
# remainder(float32, float32) -> float32
import triton
import triton.language as tl
from triton.language.extra import libdevice


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def anywhere(condition):
    if len(condition.shape) > 0:
        condition = tl.max(condition.to(tl.int32)) > 0
    return condition


@triton.jit
def exact_fmod(x, y):
    return libdevice.fmod(x, y)


@triton.jit
def element(x0, x1):
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = as_float32(as_int32(x1) & 0x7fffffff)
    t3 = as_int32(tl.div_rn(t1, t2))
    t4 = as_int32(tl.floor(as_float32(t3 & 0x7fffffff))) | (t3 & -0x80000000)
    t5 = as_float32(t4)
    t6 = tl.fma(negate32(t5), t2, t1)
    t7 = tl.where(t6 < 0.0, t6 + t2, t6)
    t8 = (~(t5 < 8.388608e+06)) | (t7 != t7)
    t9 = t7
    if anywhere(t8):
        t9 = tl.where(t8, exact_fmod(t1, t2), t9)
    t10 = (as_int32(t9) & 0x7fffffff) | (t0 & -0x80000000)
    t11 = as_float32(t10)
    t12 = tl.where((t11 != 0.0) & ((t11 < 0.0) ^ (x1 < 0.0)), t11 + x1, t11)
    return t12


@triton.jit
def remainder_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        y0 = element(x0, x1)
        tl.store(p2 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        y0 = element(x0, x1)
        tl.store(p2 + start + i, y0, inside)
