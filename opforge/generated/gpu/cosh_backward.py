# Written by `opforge generate`, format 1. Do not edit.
# cosh_backward(float32, float32) -> float32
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
def element(x0, x1):
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = t1 * t1
    t3 = tl.fma(0.000203774, t2 * t2, tl.fma(0.008330211, t2, 0.16666718))
    t4 = tl.where(t1 < -120.0, -120.0, t1)
    t5 = tl.where(120.0 < t4, 120.0, t4)
    t6 = tl.fma(t5, 1.442695, 1.2583165e+07)
    t7 = t6 - 1.2583165e+07
    t8 = tl.fma(t7, 1.9046542e-09, tl.fma(t7, -0.6931472, t5))
    t9 = t8 * t8
    t10 = tl.fma(0.0013882524, t9, tl.fma(0.008366557, t8, 0.0416672))
    t11 = tl.fma(t10, t9, tl.fma(0.16666543, t8, 0.49999997))
    t12 = as_uint32(t6)
    t13 = t12 >> 1
    t14 = as_float32(t13 << 23)
    t15 = tl.fma(tl.fma(t9, t11, t8), t14, t14) * as_float32((t12 - t13) << 23)
    t16 = tl.where(t1 < 1.0, tl.fma(t1 * t2, t3, t1), t15 - tl.div_rn(0.25, t15))
    t17 = x1 * as_float32(as_int32(t16) | (t0 & -0x80000000))
    return t17


@triton.jit
def cosh_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
    y0 = element(x0, x1)
    if left == BLOCK:
        tl.store(p2 + start + i, y0)
    else:
        tl.store(p2 + start + i, y0, inside)
