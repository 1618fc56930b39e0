# Written by `opforge generate`, format 1. Do not edit.
# tanhshrink(float32) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


@triton.jit
def element(x0):
    t0 = as_float32(as_int32(x0) & 0x7fffffff)
    t1 = x0 * x0
    t2 = tl.fma(tl.fma(0.00032907, t1, 0.9242473), t1, 19.26604)
    t3 = tl.div_rn(t2, tl.fma(tl.fma(1.0, t1, 25.891987), t1, 57.79812))
    t4 = t0 + t0
    t5 = tl.where(40.0 < t4, 40.0, t4)
    t6 = tl.fma(t5, 1.442695, 1.2583039e+07)
    t7 = tl.fma(t6 - 1.2583039e+07, -0.6931472, t5)
    t8 = t7 * t7
    t9 = tl.fma(0.0013882524, t8, tl.fma(0.008366557, t7, 0.0416672))
    t10 = tl.fma(t9, t8, tl.fma(0.16666543, t7, 0.49999997))
    t11 = as_float32(as_uint32(t6) << 23)
    t12 = tl.div_rn(2.0, tl.fma(tl.fma(t8, t10, t7), t11, t11 + 1.0))
    t13 = tl.where(t0 < 2.0, t0 * (t1 * t3), t0 - (1.0 - t12))
    t14 = as_int32(t13) | (as_int32(x0 + 0.0) & -0x80000000)
    return as_float32(t14)


@triton.jit
def tanhshrink_kernel(p0, p1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
    y0 = element(x0)
    if left == BLOCK:
        tl.store(p1 + start + i, y0)
    else:
        tl.store(p1 + start + i, y0, inside)
