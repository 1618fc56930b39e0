# Written by `opforge generate`, format 1. Do not edit.
# i1e(float32) -> float32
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
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = negate32(t1)
    t3 = tl.where(t2 < -170.18, -170.18, t2)
    t4 = tl.where(170.18 < t3, 170.18, t3)
    t5 = as_int32(t4 * 1.442695)
    t6 = as_float32(t5 & 0x7fffffff)
    t7 = tl.where(t6 < 8.388608e+06, (t6 + 8.388608e+06) - 8.388608e+06, t6)
    t8 = as_float32(as_int32(t7) | (t5 & -0x80000000))
    t9 = tl.fma(t8, -0.6931472, t4)
    t10 = tl.fma(t8, 1.9046542e-09, 0.0)
    t11 = t9 + t10
    t12 = 1.0 + t11
    t13 = tl.fma(tl.fma(0.00019857919, t11, 0.0013933837), t11, 0.008333361)
    t14 = tl.fma(tl.fma(t13, t11, 0.041666463), t11, 0.16666667)
    t15 = tl.fma(t11 * t11, tl.fma(t14, t11, 0.5), tl.fma(t10 - (t11 - t9), t12, t11 - (t12 - 1.0)))
    t16 = x0 * x0
    t17 = tl.fma(tl.fma(2.7504444e-18, t16, 3.5045517e-16), t16, 1.6178233e-13)
    t18 = tl.fma(tl.fma(t17, t16, 3.3182825e-11), t16, 5.6621063e-09)
    t19 = tl.fma(tl.fma(t18, t16, 6.780216e-07), t16, 5.4254575e-05)
    t20 = tl.fma(tl.fma(t19, t16, 0.0026041628), t16, 0.06250001)
    t21 = tl.floor(t8 * 0.5)
    t22 = ((t12 + t15) * (tl.fma(t20, t16, 0.5) * t1)) * as_float32(as_int32(t21 + 8.388735e+06) << 23)
    t23 = as_float32(as_int32((t8 - t21) + 8.388735e+06) << 23)
    t24 = tl.div_rn(16.0, t1) - 1.0
    t25 = tl.fma(tl.fma(-4.314169e-07, t24, -2.0091145e-06), t24, -1.4990884e-05)
    t26 = tl.fma(tl.fma(t25, t24, -0.00021916875), t24, -0.009749585)
    t27 = tl.div_rn(tl.fma(t26, t24, 0.38939846), tl.sqrt_rn(t1))
    t28 = as_int32(tl.where(t1 < 8.0, t22 * t23, t27)) & 0x7fffffff
    return as_float32(t28 | (t0 & -0x80000000))


@triton.jit
def i1e_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
