# Written by `opforge generate`, format 1. Do not edit.
# i1_backward(float32, float32) -> float32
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
    t3 = x0 * x0
    t4 = tl.fma(tl.fma(5.716126e-17, t3, 5.8155097e-15), t3, 2.6342006e-12)
    t5 = tl.fma(tl.fma(t4, t3, 4.6235132e-10), t3, 6.8004994e-08)
    t6 = tl.fma(tl.fma(t5, t3, 6.7793135e-06), t3, 0.00043404382)
    t7 = tl.fma(tl.fma(t6, t3, 0.015624949), t3, 0.25000006)
    t8 = tl.fma(t7, t3, 1.0)
    t9 = at_most(170.18, at_least(-170.18, t1))
    t10 = as_int32(t9 * 1.442695)
    t11 = as_float32(t10 & 0x7fffffff)
    t12 = tl.where(t11 < 8.388608e+06, (t11 + 8.388608e+06) - 8.388608e+06, t11)
    t13 = as_float32(as_int32(t12) | (t10 & -0x80000000))
    t14 = tl.fma(t13, -0.6931472, t9)
    t15 = tl.fma(t13, 1.9046542e-09, 0.0)
    t16 = t14 + t15
    t17 = 1.0 + t16
    t18 = tl.fma(tl.fma(0.00019857919, t16, 0.0013933837), t16, 0.008333361)
    t19 = tl.fma(tl.fma(t18, t16, 0.041666463), t16, 0.16666667)
    t20 = tl.fma(t15 - (t16 - t14), t17, t16 - (t17 - 1.0))
    t21 = t17 + tl.fma(t16 * t16, tl.fma(t19, t16, 0.5), t20)
    t22 = tl.div_rn(16.0, t1) - 1.0
    t23 = tl.fma(tl.fma(3.6999913e-07, t22, 1.6386248e-06), t22, 1.1102877e-05)
    t24 = tl.fma(tl.fma(t23, t22, 0.00013615654), t22, 0.003360558)
    t25 = tl.sqrt_rn(t1)
    t26 = tl.div_rn(tl.fma(t24, t22, 0.4021765), t25)
    t27 = tl.floor(t13 * 0.5)
    t28 = (t21 * t26) * as_float32(as_int32(t27 + 8.388735e+06) << 23)
    t29 = as_float32(as_int32((t13 - t27) + 8.388735e+06) << 23)
    t30 = tl.where(t2, t8, tl.where(1000.0 < t1, float("inf"), t28 * t29))
    t31 = tl.fma(tl.fma(-0.0017903646, t3, 0.010416667), t3, -0.0625)
    t32 = at_most(170.18, at_least(-170.18, negate32(t1)))
    t33 = as_int32(t32 * 1.442695)
    t34 = as_float32(t33 & 0x7fffffff)
    t35 = tl.where(t34 < 8.388608e+06, (t34 + 8.388608e+06) - 8.388608e+06, t34)
    t36 = as_float32(as_int32(t35) | (t33 & -0x80000000))
    t37 = tl.fma(t36, -0.6931472, t32)
    t38 = tl.fma(t36, 1.9046542e-09, 0.0)
    t39 = t37 + t38
    t40 = 1.0 + t39
    t41 = tl.fma(tl.fma(0.00019857919, t39, 0.0013933837), t39, 0.008333361)
    t42 = tl.fma(tl.fma(t41, t39, 0.041666463), t39, 0.16666667)
    t43 = tl.fma(t38 - (t39 - t37), t40, t39 - (t40 - 1.0))
    t44 = t40 + tl.fma(t39 * t39, tl.fma(t42, t39, 0.5), t43)
    t45 = tl.fma(tl.fma(2.7504444e-18, t3, 3.5045517e-16), t3, 1.6178233e-13)
    t46 = tl.fma(tl.fma(t45, t3, 3.3182825e-11), t3, 5.6621063e-09)
    t47 = tl.fma(tl.fma(t46, t3, 6.780216e-07), t3, 5.4254575e-05)
    t48 = tl.fma(tl.fma(t47, t3, 0.0026041628), t3, 0.06250001)
    t49 = tl.floor(t36 * 0.5)
    t50 = as_float32(as_int32(t49 + 8.388735e+06) << 23)
    t51 = as_float32(as_int32((t36 - t49) + 8.388735e+06) << 23)
    t52 = ((t44 * (tl.fma(t48, t3, 0.5) * t1)) * t50) * t51
    t53 = tl.fma(tl.fma(-4.314169e-07, t22, -2.0091145e-06), t22, -1.4990884e-05)
    t54 = tl.fma(tl.fma(t53, t22, -0.00021916875), t22, -0.009749585)
    t55 = tl.where(t2, t52, tl.div_rn(tl.fma(t54, t22, 0.38939846), t25))
    t56 = (as_int32(t55) & 0x7fffffff) | (t0 & -0x80000000)
    t57 = tl.div_rn(as_float32(t56), tl.where(t2, ((t44 * t8) * t50) * t51, t26))
    t58 = tl.where(t1 < 0.01, tl.fma(t31, t3, 0.5), tl.div_rn(t57, x0))
    t59 = tl.where(t1 == float("inf"), float("inf"), t30 * (1.0 - t58))
    return x1 * t59


@triton.jit
def i1_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
