# Written by `opforge generate`, format 1. Do not edit.
# i1e(float32) -> float32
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
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def element(x0):
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = at_most(170.18, at_least(-170.18, negate32(t1)))
    t3 = as_int32(t2 * 1.442695)
    t4 = as_float32(t3 & 0x7fffffff)
    t5 = tl.where(t4 < 8.388608e+06, (t4 + 8.388608e+06) - 8.388608e+06, t4)
    t6 = as_float32(as_int32(t5) | (t3 & -0x80000000))
    t7 = tl.fma(t6, -0.6931472, t2)
    t8 = tl.fma(t6, 1.9046542e-09, 0.0)
    t9 = t7 + t8
    t10 = 1.0 + t9
    t11 = tl.fma(tl.fma(0.00019857919, t9, 0.0013933837), t9, 0.008333361)
    t12 = tl.fma(tl.fma(t11, t9, 0.041666463), t9, 0.16666667)
    t13 = tl.fma(t9 * t9, tl.fma(t12, t9, 0.5), tl.fma(t8 - (t9 - t7), t10, t9 - (t10 - 1.0)))
    t14 = x0 * x0
    t15 = tl.fma(tl.fma(2.7504444e-18, t14, 3.5045517e-16), t14, 1.6178233e-13)
    t16 = tl.fma(tl.fma(t15, t14, 3.3182825e-11), t14, 5.6621063e-09)
    t17 = tl.fma(tl.fma(t16, t14, 6.780216e-07), t14, 5.4254575e-05)
    t18 = tl.fma(tl.fma(t17, t14, 0.0026041628), t14, 0.06250001)
    t19 = tl.floor(t6 * 0.5)
    t20 = ((t10 + t13) * (tl.fma(t18, t14, 0.5) * t1)) * as_float32(as_int32(t19 + 8.388735e+06) << 23)
    t21 = as_float32(as_int32((t6 - t19) + 8.388735e+06) << 23)
    t22 = tl.div_rn(16.0, t1) - 1.0
    t23 = tl.fma(tl.fma(-4.314169e-07, t22, -2.0091145e-06), t22, -1.4990884e-05)
    t24 = tl.fma(tl.fma(t23, t22, -0.00021916875), t22, -0.009749585)
    t25 = tl.div_rn(tl.fma(t24, t22, 0.38939846), tl.sqrt_rn(t1))
    t26 = as_int32(tl.where(t1 < 8.0, t20 * t21, t25)) & 0x7fffffff
    return as_float32(t26 | (t0 & -0x80000000))


@triton.jit
def i1e_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
