# Written by `opforge generate`, format 1. Do not edit.
# celu(float32, float32 number) -> float32
import triton
import triton.language as tl

ON_NVIDIA = tl.constexpr(False)  # the results are the same either way


@triton.jit
def at_most(bound, x):
    if ON_NVIDIA:
        x = tl.minimum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound < x, bound, x)
    return x


@triton.jit
def at_least(bound, x):
    if ON_NVIDIA:
        x = tl.maximum(x, bound, propagate_nan=tl.PropagateNan.ALL)
    else:
        x = tl.where(bound > x, bound, x)
    return x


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
    t0 = tl.div_rn(x0, x1)
    t1 = at_most(120.0, at_least(-120.0, t0))
    t2 = tl.fma(t1, 1.442695, 1.2583166e+07)
    t3 = t2 - 1.2583166e+07
    t4 = tl.fma(t3, 1.9046542e-09, tl.fma(t3, -0.6931472, t1))
    t5 = t4 * t4
    t6 = tl.fma(0.0013882524, t5, tl.fma(0.008366557, t4, 0.0416672))
    t7 = tl.fma(t6, t5, tl.fma(0.16666543, t4, 0.49999997))
    t8 = as_uint32(t2)
    t9 = t8 >> 1
    t10 = as_float32(t9 << 23)
    t11 = tl.fma(tl.fma(t5, t7, t4), t10, t10) * as_float32((t8 - t9) << 23)
    t12 = at_least(-40.0, t0)
    t13 = tl.fma(t12, 1.442695, 1.2583039e+07)
    t14 = as_float32(as_uint32(t13) << 23)
    t15 = t13 - 1.2583039e+07
    t16 = tl.fma(t15, -0.6931472, t12)
    t17 = t15 * 1.9046542e-09
    t18 = t16 + t17
    t19 = t18 * t18
    t20 = tl.fma(0.0013882524, t19, tl.fma(0.008366557, t18, 0.0416672))
    t21 = tl.fma(t20, t19, tl.fma(0.16666543, t18, 0.49999997))
    t22 = tl.fma(t14, tl.fma(t19, t21, t17), tl.fma(t14, t16, t14 - 1.0))
    t23 = (as_int32(t22) & 0x7fffffff) | (as_int32(t0) & -0x80000000)
    t24 = tl.where(x0 <= 0.0, x1 * tl.where(87.0 < t0, t11, as_float32(t23)), x0)
    return t24


@triton.jit
def celu_kernel(p0, p1, x1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        y0 = element(x0, x1)
        tl.store(p1 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        y0 = element(x0, x1)
        tl.store(p1 + start + i, y0, inside)
