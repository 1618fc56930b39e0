# Written by `opforge generate`, format 1. Do not edit.
# acos(float32) -> float32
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
    t0 = as_int32(tl.full((), 1.0, tl.float32)) & 0x7fffffff
    t1 = as_int32(x0)
    t2 = as_float32(t1 & 0x7fffffff)
    t3 = 0.5 < t2
    t4 = as_float32(t0 | (t1 & -0x80000000))
    t5 = tl.where(t3, 1.0 - t4, 1.0)
    t6 = t5 * 1.5707964
    t7 = tl.where(t3, t4 + t4, negate32(t4))
    t8 = tl.where(t3, tl.fma(t2, -0.5, 0.5), t2 * t2)
    t9 = tl.sqrt_rn(t8)
    t10 = tl.where(t3, t9, t2)
    t11 = t7 * t10
    t12 = t6 + t11
    t13 = tl.fma(tl.fma(0.04221842, t8, 0.024147674), t8, 0.04547709)
    t14 = tl.fma(tl.fma(t13, t8, 0.074952416), t8, 0.16666754)
    t15 = tl.where(t3 & (0.0 < t8), tl.div_rn(tl.fma(negate32(t9), t9, t8), t9 + t9), 0.0)
    t16 = (t11 - (t12 - t6)) + (t7 * tl.fma(t10 * t8, t14, t15))
    return t12 + tl.fma(t5, -4.371139e-08, t16)


@triton.jit
def acos_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
