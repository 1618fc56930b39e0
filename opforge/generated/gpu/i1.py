# Written by `opforge generate`, format 1. Do not edit.
# i1(float32) -> float32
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
def element(x0):
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = x0 * x0
    t3 = tl.fma(tl.fma(2.7504444e-18, t2, 3.5045517e-16), t2, 1.6178233e-13)
    t4 = tl.fma(tl.fma(t3, t2, 3.3182825e-11), t2, 5.6621063e-09)
    t5 = tl.fma(tl.fma(t4, t2, 6.780216e-07), t2, 5.4254575e-05)
    t6 = tl.fma(tl.fma(t5, t2, 0.0026041628), t2, 0.06250001)
    t7 = at_most(170.18, at_least(-170.18, t1))
    t8 = as_int32(t7 * 1.442695)
    t9 = as_float32(t8 & 0x7fffffff)
    t10 = tl.where(t9 < 8.388608e+06, (t9 + 8.388608e+06) - 8.388608e+06, t9)
    t11 = as_float32(as_int32(t10) | (t8 & -0x80000000))
    t12 = tl.fma(t11, -0.6931472, t7)
    t13 = tl.fma(t11, 1.9046542e-09, 0.0)
    t14 = t12 + t13
    t15 = 1.0 + t14
    t16 = tl.fma(tl.fma(0.00019857919, t14, 0.0013933837), t14, 0.008333361)
    t17 = tl.fma(tl.fma(t16, t14, 0.041666463), t14, 0.16666667)
    t18 = tl.fma(t13 - (t14 - t12), t15, t14 - (t15 - 1.0))
    t19 = t15 + tl.fma(t14 * t14, tl.fma(t17, t14, 0.5), t18)
    t20 = tl.div_rn(16.0, t1) - 1.0
    t21 = tl.fma(tl.fma(-4.314169e-07, t20, -2.0091145e-06), t20, -1.4990884e-05)
    t22 = tl.fma(tl.fma(t21, t20, -0.00021916875), t20, -0.009749585)
    t23 = tl.div_rn(tl.fma(t22, t20, 0.38939846), tl.sqrt_rn(t1))
    t24 = tl.floor(t11 * 0.5)
    t25 = (t19 * t23) * as_float32(as_int32(t24 + 8.388735e+06) << 23)
    t26 = as_float32(as_int32((t11 - t24) + 8.388735e+06) << 23)
    t27 = tl.where(t1 < 8.0, tl.fma(t6, t2, 0.5) * t1, tl.where(1000.0 < t1, float("inf"), t25 * t26))
    t28 = (as_int32(t27) & 0x7fffffff) | (t0 & -0x80000000)
    return as_float32(t28)


@triton.jit
def i1_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
