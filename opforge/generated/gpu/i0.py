# Written by `opforge generate`, format 1. Do not edit.
# i0(float32) -> float32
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
    t0 = as_float32(as_int32(x0) & 0x7fffffff)
    t1 = x0 * x0
    t2 = tl.fma(tl.fma(5.716126e-17, t1, 5.8155097e-15), t1, 2.6342006e-12)
    t3 = tl.fma(tl.fma(t2, t1, 4.6235132e-10), t1, 6.8004994e-08)
    t4 = tl.fma(tl.fma(t3, t1, 6.7793135e-06), t1, 0.00043404382)
    t5 = tl.fma(tl.fma(t4, t1, 0.015624949), t1, 0.25000006)
    t6 = tl.where(t0 < -170.18, -170.18, t0)
    t7 = tl.where(170.18 < t6, 170.18, t6)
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
    t20 = tl.div_rn(16.0, t0) - 1.0
    t21 = tl.fma(tl.fma(3.6999913e-07, t20, 1.6386248e-06), t20, 1.1102877e-05)
    t22 = tl.fma(tl.fma(t21, t20, 0.00013615654), t20, 0.003360558)
    t23 = tl.div_rn(tl.fma(t22, t20, 0.4021765), tl.sqrt_rn(t0))
    t24 = tl.floor(t11 * 0.5)
    t25 = (t19 * t23) * as_float32(as_int32(t24 + 8.388735e+06) << 23)
    t26 = as_float32(as_int32((t11 - t24) + 8.388735e+06) << 23)
    t27 = tl.where(t0 < 8.0, tl.fma(t5, t1, 1.0), tl.where(1000.0 < t0, float("inf"), t25 * t26))
    return t27


@triton.jit
def i0_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
