# Written by `opforge generate`, format 1. Do not edit.
# i0(float32) -> float32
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
    t0 = as_float32(as_int32(x0) & 0x7fffffff)
    t1 = x0 * x0
    t2 = tl.fma(tl.fma(5.716126e-17, t1, 5.8155097e-15), t1, 2.6342006e-12)
    t3 = tl.fma(tl.fma(t2, t1, 4.6235132e-10), t1, 6.8004994e-08)
    t4 = tl.fma(tl.fma(t3, t1, 6.7793135e-06), t1, 0.00043404382)
    t5 = tl.fma(tl.fma(t4, t1, 0.015624949), t1, 0.25000006)
    t6 = at_most(170.18, at_least(-170.18, t0))
    t7 = as_int32(t6 * 1.442695)
    t8 = as_float32(t7 & 0x7fffffff)
    t9 = tl.where(t8 < 8.388608e+06, (t8 + 8.388608e+06) - 8.388608e+06, t8)
    t10 = as_float32(as_int32(t9) | (t7 & -0x80000000))
    t11 = tl.fma(t10, -0.6931472, t6)
    t12 = tl.fma(t10, 1.9046542e-09, 0.0)
    t13 = t11 + t12
    t14 = 1.0 + t13
    t15 = tl.fma(tl.fma(0.00019857919, t13, 0.0013933837), t13, 0.008333361)
    t16 = tl.fma(tl.fma(t15, t13, 0.041666463), t13, 0.16666667)
    t17 = tl.fma(t12 - (t13 - t11), t14, t13 - (t14 - 1.0))
    t18 = t14 + tl.fma(t13 * t13, tl.fma(t16, t13, 0.5), t17)
    t19 = tl.div_rn(16.0, t0) - 1.0
    t20 = tl.fma(tl.fma(3.6999913e-07, t19, 1.6386248e-06), t19, 1.1102877e-05)
    t21 = tl.fma(tl.fma(t20, t19, 0.00013615654), t19, 0.003360558)
    t22 = tl.div_rn(tl.fma(t21, t19, 0.4021765), tl.sqrt_rn(t0))
    t23 = tl.floor(t10 * 0.5)
    t24 = (t18 * t22) * as_float32(as_int32(t23 + 8.388735e+06) << 23)
    t25 = as_float32(as_int32((t10 - t23) + 8.388735e+06) << 23)
    t26 = tl.where(t0 < 8.0, tl.fma(t5, t1, 1.0), tl.where(1000.0 < t0, float("inf"), t24 * t25))
    return t26


@triton.jit
def i0_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
