# Written by `opforge generate`, format 1. Do not edit.
# i1e_backward(float32, float32) -> float32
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
def element(x0, x1):
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = t1 < 8.0
    t3 = negate32(t1)
    t4 = tl.where(t3 < -170.18, -170.18, t3)
    t5 = tl.where(170.18 < t4, 170.18, t4)
    t6 = as_int32(t5 * 1.442695)
    t7 = as_float32(t6 & 0x7fffffff)
    t8 = tl.where(t7 < 8.388608e+06, (t7 + 8.388608e+06) - 8.388608e+06, t7)
    t9 = as_float32(as_int32(t8) | (t6 & -0x80000000))
    t10 = tl.fma(t9, -0.6931472, t5)
    t11 = tl.fma(t9, 1.9046542e-09, 0.0)
    t12 = t10 + t11
    t13 = 1.0 + t12
    t14 = tl.fma(tl.fma(0.00019857919, t12, 0.0013933837), t12, 0.008333361)
    t15 = tl.fma(tl.fma(t14, t12, 0.041666463), t12, 0.16666667)
    t16 = tl.fma(t11 - (t12 - t10), t13, t12 - (t13 - 1.0))
    t17 = t13 + tl.fma(t12 * t12, tl.fma(t15, t12, 0.5), t16)
    t18 = x0 * x0
    t19 = tl.fma(tl.fma(5.716126e-17, t18, 5.8155097e-15), t18, 2.6342006e-12)
    t20 = tl.fma(tl.fma(t19, t18, 4.6235132e-10), t18, 6.8004994e-08)
    t21 = tl.fma(tl.fma(t20, t18, 6.7793135e-06), t18, 0.00043404382)
    t22 = tl.fma(tl.fma(t21, t18, 0.015624949), t18, 0.25000006)
    t23 = tl.floor(t9 * 0.5)
    t24 = as_float32(as_int32(t23 + 8.388735e+06) << 23)
    t25 = as_float32(as_int32((t9 - t23) + 8.388735e+06) << 23)
    t26 = tl.div_rn(16.0, t1) - 1.0
    t27 = tl.fma(tl.fma(3.6999913e-07, t26, 1.6386248e-06), t26, 1.1102877e-05)
    t28 = tl.fma(tl.fma(t27, t26, 0.00013615654), t26, 0.003360558)
    t29 = tl.sqrt_rn(t1)
    t30 = tl.where(t2, ((t17 * tl.fma(t22, t18, 1.0)) * t24) * t25, tl.div_rn(tl.fma(t28, t26, 0.4021765), t29))
    t31 = tl.fma(tl.fma(-0.0017903646, t18, 0.010416667), t18, -0.0625)
    t32 = tl.fma(tl.fma(2.7504444e-18, t18, 3.5045517e-16), t18, 1.6178233e-13)
    t33 = tl.fma(tl.fma(t32, t18, 3.3182825e-11), t18, 5.6621063e-09)
    t34 = tl.fma(tl.fma(t33, t18, 6.780216e-07), t18, 5.4254575e-05)
    t35 = tl.fma(tl.fma(t34, t18, 0.0026041628), t18, 0.06250001)
    t36 = ((t17 * (tl.fma(t35, t18, 0.5) * t1)) * t24) * t25
    t37 = tl.fma(tl.fma(-4.314169e-07, t26, -2.0091145e-06), t26, -1.4990884e-05)
    t38 = tl.fma(tl.fma(t37, t26, -0.00021916875), t26, -0.009749585)
    t39 = tl.where(t2, t36, tl.div_rn(tl.fma(t38, t26, 0.38939846), t29))
    t40 = (as_int32(t39) & 0x7fffffff) | (t0 & -0x80000000)
    t41 = as_float32(t40)
    t42 = tl.where(t1 < 0.01, tl.fma(t31, t18, 0.5), tl.div_rn(tl.div_rn(t41, t30), x0))
    t43 = tl.where(0.0 < x0, tl.full((), 1.0, tl.float32), tl.full((), 0.0, tl.float32))
    t44 = (t30 * (1.0 - t42)) - (tl.where(x0 < 0.0, -1.0, t43) * t41)
    return x1 * tl.where(t1 == float("inf"), 0.0, t44)


@triton.jit
def i1e_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
    y0 = element(x0, x1)
    if left == BLOCK:
        tl.store(p2 + start + i, y0)
    else:
        tl.store(p2 + start + i, y0, inside)
