# Written by `opforge generate`, format 1. Do not edit.
# i1e_backward(float32, float32) -> float32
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
def element(x0, x1):
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = t1 < 8.0
    t3 = at_most(170.18, at_least(-170.18, negate32(t1)))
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
    t15 = t11 + t14
    t16 = x0 * x0
    t17 = tl.fma(tl.fma(5.716126e-17, t16, 5.8155097e-15), t16, 2.6342006e-12)
    t18 = tl.fma(tl.fma(t17, t16, 4.6235132e-10), t16, 6.8004994e-08)
    t19 = tl.fma(tl.fma(t18, t16, 6.7793135e-06), t16, 0.00043404382)
    t20 = tl.fma(tl.fma(t19, t16, 0.015624949), t16, 0.25000006)
    t21 = tl.floor(t7 * 0.5)
    t22 = as_float32(as_int32(t21 + 8.388735e+06) << 23)
    t23 = as_float32(as_int32((t7 - t21) + 8.388735e+06) << 23)
    t24 = tl.div_rn(16.0, t1) - 1.0
    t25 = tl.fma(tl.fma(3.6999913e-07, t24, 1.6386248e-06), t24, 1.1102877e-05)
    t26 = tl.fma(tl.fma(t25, t24, 0.00013615654), t24, 0.003360558)
    t27 = tl.sqrt_rn(t1)
    t28 = tl.where(t2, ((t15 * tl.fma(t20, t16, 1.0)) * t22) * t23, tl.div_rn(tl.fma(t26, t24, 0.4021765), t27))
    t29 = tl.fma(tl.fma(-0.0017903646, t16, 0.010416667), t16, -0.0625)
    t30 = tl.fma(tl.fma(2.7504444e-18, t16, 3.5045517e-16), t16, 1.6178233e-13)
    t31 = tl.fma(tl.fma(t30, t16, 3.3182825e-11), t16, 5.6621063e-09)
    t32 = tl.fma(tl.fma(t31, t16, 6.780216e-07), t16, 5.4254575e-05)
    t33 = tl.fma(tl.fma(t32, t16, 0.0026041628), t16, 0.06250001)
    t34 = ((t15 * (tl.fma(t33, t16, 0.5) * t1)) * t22) * t23
    t35 = tl.fma(tl.fma(-4.314169e-07, t24, -2.0091145e-06), t24, -1.4990884e-05)
    t36 = tl.fma(tl.fma(t35, t24, -0.00021916875), t24, -0.009749585)
    t37 = tl.where(t2, t34, tl.div_rn(tl.fma(t36, t24, 0.38939846), t27))
    t38 = (as_int32(t37) & 0x7fffffff) | (t0 & -0x80000000)
    t39 = as_float32(t38)
    t40 = tl.where(t1 < 0.01, tl.fma(t29, t16, 0.5), tl.div_rn(tl.div_rn(t39, t28), x0))
    t41 = tl.where(0.0 < x0, tl.full((), 1.0, tl.float32), tl.full((), 0.0, tl.float32))
    t42 = (t28 * (1.0 - t40)) - (tl.where(x0 < 0.0, -1.0, t41) * t39)
    return x1 * tl.where(t1 == float("inf"), 0.0, t42)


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
