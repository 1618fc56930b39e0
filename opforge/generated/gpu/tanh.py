# Written by `opforge generate`, format 1. Do not edit.
# tanh(float32) -> float32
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
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = t1 * t1
    t3 = t2 * t2
    t4 = tl.fma(-0.005717064, t3, tl.fma(0.020650605, t2, -0.053743504))
    t5 = tl.fma(t4, t3, tl.fma(0.13331491, t2, -0.33333284))
    t6 = t1 + t1
    t7 = tl.where(40.0 < t6, 40.0, t6)
    t8 = tl.fma(t7, 1.442695, 1.2583039e+07)
    t9 = tl.fma(t8 - 1.2583039e+07, -0.6931472, t7)
    t10 = t9 * t9
    t11 = tl.fma(0.0013882524, t10, tl.fma(0.008366557, t9, 0.0416672))
    t12 = tl.fma(t11, t10, tl.fma(0.16666543, t9, 0.49999997))
    t13 = as_float32(as_uint32(t8) << 23)
    t14 = tl.div_rn(2.0, tl.fma(tl.fma(t10, t12, t9), t13, t13 + 1.0))
    t15 = tl.where(t1 < 0.625, tl.fma(t1 * t2, t5, t1), 1.0 - t14)
    return as_float32(as_int32(t15) | (t0 & -0x80000000))


@triton.jit
def tanh_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
