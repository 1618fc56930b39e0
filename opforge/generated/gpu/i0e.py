# Written by `opforge generate`, format 1. Do not edit.
# i0e(float32) -> float32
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
    t0 = as_float32(as_int32(x0) & 0x7fffffff)
    t1 = negate32(t0)
    t2 = tl.where(t1 < -170.18, -170.18, t1)
    t3 = tl.where(170.18 < t2, 170.18, t2)
    t4 = as_int32(t3 * 1.442695)
    t5 = as_float32(t4 & 0x7fffffff)
    t6 = tl.where(t5 < 8.388608e+06, (t5 + 8.388608e+06) - 8.388608e+06, t5)
    t7 = as_float32(as_int32(t6) | (t4 & -0x80000000))
    t8 = tl.fma(t7, -0.6931472, t3)
    t9 = tl.fma(t7, 1.9046542e-09, 0.0)
    t10 = t8 + t9
    t11 = 1.0 + t10
    t12 = tl.fma(tl.fma(0.00019857919, t10, 0.0013933837), t10, 0.008333361)
    t13 = tl.fma(tl.fma(t12, t10, 0.041666463), t10, 0.16666667)
    t14 = tl.fma(t10 * t10, tl.fma(t13, t10, 0.5), tl.fma(t9 - (t10 - t8), t11, t10 - (t11 - 1.0)))
    t15 = x0 * x0
    t16 = tl.fma(tl.fma(5.716126e-17, t15, 5.8155097e-15), t15, 2.6342006e-12)
    t17 = tl.fma(tl.fma(t16, t15, 4.6235132e-10), t15, 6.8004994e-08)
    t18 = tl.fma(tl.fma(t17, t15, 6.7793135e-06), t15, 0.00043404382)
    t19 = tl.fma(tl.fma(t18, t15, 0.015624949), t15, 0.25000006)
    t20 = tl.floor(t7 * 0.5)
    t21 = ((t11 + t14) * tl.fma(t19, t15, 1.0)) * as_float32(as_int32(t20 + 8.388735e+06) << 23)
    t22 = as_float32(as_int32((t7 - t20) + 8.388735e+06) << 23)
    t23 = tl.div_rn(16.0, t0) - 1.0
    t24 = tl.fma(tl.fma(3.6999913e-07, t23, 1.6386248e-06), t23, 1.1102877e-05)
    t25 = tl.fma(tl.fma(t24, t23, 0.00013615654), t23, 0.003360558)
    t26 = tl.div_rn(tl.fma(t25, t23, 0.4021765), tl.sqrt_rn(t0))
    return tl.where(t0 < 8.0, t21 * t22, t26)


@triton.jit
def i0e_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
