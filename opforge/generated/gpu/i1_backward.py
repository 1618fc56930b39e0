# Written by `opforge generate`, format 1. Do not edit.
# i1_backward(float32, float32) -> float32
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
    t3 = x0 * x0
    t4 = tl.fma(tl.fma(5.716126e-17, t3, 5.8155097e-15), t3, 2.6342006e-12)
    t5 = tl.fma(tl.fma(t4, t3, 4.6235132e-10), t3, 6.8004994e-08)
    t6 = tl.fma(tl.fma(t5, t3, 6.7793135e-06), t3, 0.00043404382)
    t7 = tl.fma(tl.fma(t6, t3, 0.015624949), t3, 0.25000006)
    t8 = tl.fma(t7, t3, 1.0)
    t9 = tl.where(t1 < -170.18, -170.18, t1)
    t10 = tl.where(170.18 < t9, 170.18, t9)
    t11 = as_int32(t10 * 1.442695)
    t12 = as_float32(t11 & 0x7fffffff)
    t13 = tl.where(t12 < 8.388608e+06, (t12 + 8.388608e+06) - 8.388608e+06, t12)
    t14 = as_float32(as_int32(t13) | (t11 & -0x80000000))
    t15 = tl.fma(t14, -0.6931472, t10)
    t16 = tl.fma(t14, 1.9046542e-09, 0.0)
    t17 = t15 + t16
    t18 = 1.0 + t17
    t19 = tl.fma(tl.fma(0.00019857919, t17, 0.0013933837), t17, 0.008333361)
    t20 = tl.fma(tl.fma(t19, t17, 0.041666463), t17, 0.16666667)
    t21 = tl.fma(t16 - (t17 - t15), t18, t17 - (t18 - 1.0))
    t22 = t18 + tl.fma(t17 * t17, tl.fma(t20, t17, 0.5), t21)
    t23 = tl.div_rn(16.0, t1) - 1.0
    t24 = tl.fma(tl.fma(3.6999913e-07, t23, 1.6386248e-06), t23, 1.1102877e-05)
    t25 = tl.fma(tl.fma(t24, t23, 0.00013615654), t23, 0.003360558)
    t26 = tl.sqrt_rn(t1)
    t27 = tl.div_rn(tl.fma(t25, t23, 0.4021765), t26)
    t28 = tl.floor(t14 * 0.5)
    t29 = (t22 * t27) * as_float32(as_int32(t28 + 8.388735e+06) << 23)
    t30 = as_float32(as_int32((t14 - t28) + 8.388735e+06) << 23)
    t31 = tl.where(t2, t8, tl.where(1000.0 < t1, float("inf"), t29 * t30))
    t32 = tl.fma(tl.fma(-0.0017903646, t3, 0.010416667), t3, -0.0625)
    t33 = negate32(t1)
    t34 = tl.where(t33 < -170.18, -170.18, t33)
    t35 = tl.where(170.18 < t34, 170.18, t34)
    t36 = as_int32(t35 * 1.442695)
    t37 = as_float32(t36 & 0x7fffffff)
    t38 = tl.where(t37 < 8.388608e+06, (t37 + 8.388608e+06) - 8.388608e+06, t37)
    t39 = as_float32(as_int32(t38) | (t36 & -0x80000000))
    t40 = tl.fma(t39, -0.6931472, t35)
    t41 = tl.fma(t39, 1.9046542e-09, 0.0)
    t42 = t40 + t41
    t43 = 1.0 + t42
    t44 = tl.fma(tl.fma(0.00019857919, t42, 0.0013933837), t42, 0.008333361)
    t45 = tl.fma(tl.fma(t44, t42, 0.041666463), t42, 0.16666667)
    t46 = tl.fma(t41 - (t42 - t40), t43, t42 - (t43 - 1.0))
    t47 = t43 + tl.fma(t42 * t42, tl.fma(t45, t42, 0.5), t46)
    t48 = tl.fma(tl.fma(2.7504444e-18, t3, 3.5045517e-16), t3, 1.6178233e-13)
    t49 = tl.fma(tl.fma(t48, t3, 3.3182825e-11), t3, 5.6621063e-09)
    t50 = tl.fma(tl.fma(t49, t3, 6.780216e-07), t3, 5.4254575e-05)
    t51 = tl.fma(tl.fma(t50, t3, 0.0026041628), t3, 0.06250001)
    t52 = tl.floor(t39 * 0.5)
    t53 = as_float32(as_int32(t52 + 8.388735e+06) << 23)
    t54 = as_float32(as_int32((t39 - t52) + 8.388735e+06) << 23)
    t55 = ((t47 * (tl.fma(t51, t3, 0.5) * t1)) * t53) * t54
    t56 = tl.fma(tl.fma(-4.314169e-07, t23, -2.0091145e-06), t23, -1.4990884e-05)
    t57 = tl.fma(tl.fma(t56, t23, -0.00021916875), t23, -0.009749585)
    t58 = tl.where(t2, t55, tl.div_rn(tl.fma(t57, t23, 0.38939846), t26))
    t59 = (as_int32(t58) & 0x7fffffff) | (t0 & -0x80000000)
    t60 = tl.div_rn(as_float32(t59), tl.where(t2, ((t47 * t8) * t53) * t54, t27))
    t61 = tl.where(t1 < 0.01, tl.fma(t32, t3, 0.5), tl.div_rn(t60, x0))
    t62 = tl.where(t1 == float("inf"), float("inf"), t31 * (1.0 - t61))
    return x1 * t62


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
