# Written by `opforge generate`, format 1. Do not edit.
# floor_divide(float32, float32) -> float32
import triton
import triton.language as tl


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
def element(x0, x1):
    t0 = tl.floor(tl.div_rn(x0, x1))
    t1 = as_float32(as_int32(t0) & 0x7fffffff)
    t2 = tl.where(t0 == 0.0, x0, tl.fma(negate32(t0), x1, x0))
    t3 = 0.0 < x1
    t4 = x1 < 0.0
    t5 = tl.where(((t2 < 0.0) & t3) | ((0.0 < t2) & t4), t0 - 1.0, t0)
    t6 = 1.6777216e+07 <= t1
    t12 = t5
    if anywhere(t6):
        t7 = as_float32(as_int32(x0) & 0x7fffffff) == float("inf")
        t8 = tl.floor(tl.div_rn(t2, x1))
        t9 = tl.where(t8 == 0.0, t2, tl.fma(negate32(t8), x1, t2))
        t10 = tl.where(((t9 < 0.0) & t3) | ((0.0 < t9) & t4), t8 - 1.0, t8)
        t11 = tl.where(t7 & (x1 != 0.0), as_float32(tl.full((), 0x7fc00000, tl.int32)), tl.where(t1 < float("inf"), t0 + t10, t0))
        t12 = tl.where(t6, t11, t12)
    return t12


@triton.jit
def floor_divide_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
