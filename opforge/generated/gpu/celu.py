# Written by `opforge generate`, format 1. Do not edit.
# celu(float32, float64 number) -> float32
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
    t0 = x1.to(tl.float32)
    t1 = tl.div_rn(x0, t0)
    t2 = tl.where(t1 < -120.0, -120.0, t1)
    t3 = tl.where(120.0 < t2, 120.0, t2)
    t4 = tl.fma(t3, 1.442695, 1.2583166e+07)
    t5 = t4 - 1.2583166e+07
    t6 = tl.fma(t5, 1.9046542e-09, tl.fma(t5, -0.6931472, t3))
    t7 = t6 * t6
    t8 = tl.fma(0.0013882524, t7, tl.fma(0.008366557, t6, 0.0416672))
    t9 = tl.fma(t8, t7, tl.fma(0.16666543, t6, 0.49999997))
    t10 = as_uint32(t4)
    t11 = t10 >> 1
    t12 = as_float32(t11 << 23)
    t13 = tl.fma(tl.fma(t7, t9, t6), t12, t12) * as_float32((t10 - t11) << 23)
    t14 = tl.where(t1 < -40.0, -40.0, t1)
    t15 = tl.fma(t14, 1.442695, 1.2583039e+07)
    t16 = as_float32(as_uint32(t15) << 23)
    t17 = t15 - 1.2583039e+07
    t18 = tl.fma(t17, -0.6931472, t14)
    t19 = t17 * 1.9046542e-09
    t20 = t18 + t19
    t21 = t20 * t20
    t22 = tl.fma(0.0013882524, t21, tl.fma(0.008366557, t20, 0.0416672))
    t23 = tl.fma(t22, t21, tl.fma(0.16666543, t20, 0.49999997))
    t24 = tl.fma(t16, tl.fma(t21, t23, t19), tl.fma(t16, t18, t16 - 1.0))
    t25 = (as_int32(t24) & 0x7fffffff) | (as_int32(t1) & -0x80000000)
    t26 = tl.where(x0 <= 0.0, t0 * tl.where(87.0 < t1, t13, as_float32(t25)), x0)
    return t26


@triton.jit
def celu_kernel(p0, p1, x1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
    y0 = element(x0, x1)
    if left == BLOCK:
        tl.store(p1 + start + i, y0)
    else:
        tl.store(p1 + start + i, y0, inside)
