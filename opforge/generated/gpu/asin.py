# Written by `opforge generate`, format 1. Do not edit.
# asin(float32) -> float32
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
def element(x0):
    t0 = tl.full((), 1.0, tl.float32) * tl.full((), 1.5707964, tl.float32)
    t1 = as_int32(x0)
    t2 = as_float32(t1 & 0x7fffffff)
    t3 = 0.5 < t2
    t4 = tl.where(t3, tl.fma(t2, -0.5, 0.5), t2 * t2)
    t5 = tl.sqrt_rn(t4)
    t6 = tl.where(t3, t5, t2)
    t7 = -2.0 * t6
    t8 = t0 + t7
    t9 = tl.fma(tl.fma(0.04221842, t4, 0.024147674), t4, 0.04547709)
    t10 = tl.fma(tl.fma(t9, t4, 0.074952416), t4, 0.16666754)
    t11 = tl.where(t3 & (0.0 < t4), tl.div_rn(tl.fma(negate32(t5), t5, t4), t5 + t5), 0.0)
    t12 = tl.fma(t6 * t4, t10, t11)
    t13 = tl.fma(1.0, -4.371139e-08, (t7 - (t8 - t0)) + (-2.0 * t12))
    t14 = as_int32(tl.where(t3, t8 + t13, t6 + t12)) & 0x7fffffff
    return as_float32(t14 | (t1 & -0x80000000))


@triton.jit
def asin_kernel(p0, p1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        y0 = element(x0)
        tl.store(p1 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        y0 = element(x0)
        tl.store(p1 + start + i, y0, inside)
