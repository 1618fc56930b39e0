# Written by `opforge generate`, format 1. Do not edit.
# i0e(float32) -> float32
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
    t0 = as_float32(as_int32(x0) & 0x7fffffff)
    t1 = at_most(170.18, at_least(-170.18, negate32(t0)))
    t2 = as_int32(t1 * 1.442695)
    t3 = as_float32(t2 & 0x7fffffff)
    t4 = tl.where(t3 < 8.388608e+06, (t3 + 8.388608e+06) - 8.388608e+06, t3)
    t5 = as_float32(as_int32(t4) | (t2 & -0x80000000))
    t6 = tl.fma(t5, -0.6931472, t1)
    t7 = tl.fma(t5, 1.9046542e-09, 0.0)
    t8 = t6 + t7
    t9 = 1.0 + t8
    t10 = tl.fma(tl.fma(0.00019857919, t8, 0.0013933837), t8, 0.008333361)
    t11 = tl.fma(tl.fma(t10, t8, 0.041666463), t8, 0.16666667)
    t12 = tl.fma(t8 * t8, tl.fma(t11, t8, 0.5), tl.fma(t7 - (t8 - t6), t9, t8 - (t9 - 1.0)))
    t13 = x0 * x0
    t14 = tl.fma(tl.fma(5.716126e-17, t13, 5.8155097e-15), t13, 2.6342006e-12)
    t15 = tl.fma(tl.fma(t14, t13, 4.6235132e-10), t13, 6.8004994e-08)
    t16 = tl.fma(tl.fma(t15, t13, 6.7793135e-06), t13, 0.00043404382)
    t17 = tl.fma(tl.fma(t16, t13, 0.015624949), t13, 0.25000006)
    t18 = tl.floor(t5 * 0.5)
    t19 = ((t9 + t12) * tl.fma(t17, t13, 1.0)) * as_float32(as_int32(t18 + 8.388735e+06) << 23)
    t20 = as_float32(as_int32((t5 - t18) + 8.388735e+06) << 23)
    t21 = tl.div_rn(16.0, t0) - 1.0
    t22 = tl.fma(tl.fma(3.6999913e-07, t21, 1.6386248e-06), t21, 1.1102877e-05)
    t23 = tl.fma(tl.fma(t22, t21, 0.00013615654), t21, 0.003360558)
    t24 = tl.div_rn(tl.fma(t23, t21, 0.4021765), tl.sqrt_rn(t0))
    return tl.where(t0 < 8.0, t19 * t20, t24)


@triton.jit
def i0e_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
