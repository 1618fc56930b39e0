# Written by `opforge generate`, format 1. Do not edit.
# i1(float32) -> float32
import triton
import triton.language as tl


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
    t7 = tl.where(t1 < -170.18, -170.18, t1)
    t8 = tl.where(170.18 < t7, 170.18, t7)
    t9 = as_int32(t8 * 1.442695)
    t10 = as_float32(t9 & 0x7fffffff)
    t11 = tl.where(t10 < 8.388608e+06, (t10 + 8.388608e+06) - 8.388608e+06, t10)
    t12 = as_float32(as_int32(t11) | (t9 & -0x80000000))
    t13 = tl.fma(t12, -0.6931472, t8)
    t14 = tl.fma(t12, 1.9046542e-09, 0.0)
    t15 = t13 + t14
    t16 = 1.0 + t15
    t17 = tl.fma(tl.fma(0.00019857919, t15, 0.0013933837), t15, 0.008333361)
    t18 = tl.fma(tl.fma(t17, t15, 0.041666463), t15, 0.16666667)
    t19 = tl.fma(t14 - (t15 - t13), t16, t15 - (t16 - 1.0))
    t20 = t16 + tl.fma(t15 * t15, tl.fma(t18, t15, 0.5), t19)
    t21 = tl.div_rn(16.0, t1) - 1.0
    t22 = tl.fma(tl.fma(-4.314169e-07, t21, -2.0091145e-06), t21, -1.4990884e-05)
    t23 = tl.fma(tl.fma(t22, t21, -0.00021916875), t21, -0.009749585)
    t24 = tl.div_rn(tl.fma(t23, t21, 0.38939846), tl.sqrt_rn(t1))
    t25 = tl.floor(t12 * 0.5)
    t26 = (t20 * t24) * as_float32(as_int32(t25 + 8.388735e+06) << 23)
    t27 = as_float32(as_int32((t12 - t25) + 8.388735e+06) << 23)
    t28 = tl.where(t1 < 8.0, tl.fma(t6, t2, 0.5) * t1, tl.where(1000.0 < t1, float("inf"), t26 * t27))
    t29 = (as_int32(t28) & 0x7fffffff) | (t0 & -0x80000000)
    return as_float32(t29)


@triton.jit
def i1_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
