# Written by `opforge generate`, format 1. Do not edit.
# erfcx_backward(float32, float32) -> float32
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
    t0 = x0 < 0.0
    t1 = x0 * x0
    t2 = tl.where(t1 < -170.18, -170.18, t1)
    t3 = tl.where(170.18 < t2, 170.18, t2)
    t4 = as_int32(t3 * 1.442695)
    t5 = as_float32(t4 & 0x7fffffff)
    t6 = tl.where(t5 < 8.388608e+06, (t5 + 8.388608e+06) - 8.388608e+06, t5)
    t7 = as_float32(as_int32(t6) | (t4 & -0x80000000))
    t8 = tl.fma(t7, -0.6931472, t3)
    t9 = tl.where(as_float32(as_int32(t1) & 0x7fffffff) < 170.18, tl.fma(x0, x0, negate32(t1)), 0.0)
    t10 = tl.fma(t7, 1.9046542e-09, t9)
    t11 = t8 + t10
    t12 = 1.0 + t11
    t13 = tl.fma(tl.fma(0.00019857919, t11, 0.0013933837), t11, 0.008333361)
    t14 = tl.fma(tl.fma(t13, t11, 0.041666463), t11, 0.16666667)
    t15 = tl.fma(t11 * t11, tl.fma(t14, t11, 0.5), tl.fma(t10 - (t11 - t8), t12, t11 - (t12 - 1.0)))
    t16 = tl.floor(t7 * 0.5)
    t17 = (t12 + t15) * as_float32(as_int32(t16 + 8.388735e+06) << 23)
    t18 = as_float32(as_int32((t7 - t16) + 8.388735e+06) << 23)
    t19 = as_float32(as_int32(x0) & 0x7fffffff)
    t20 = 1.8446744e+19 < t19
    t21 = tl.where(t20, 1.8446744e+19, t19)
    t22 = tl.fma(tl.div_rn(t21, t21 + 4.0), 2.0, -1.0)
    t23 = tl.fma(tl.fma(5.629158e-05, t22, -0.00012396365), t22, -0.00035219605)
    t24 = tl.fma(tl.fma(t23, t22, 0.0025404522), t22, -0.0081177745)
    t25 = tl.fma(tl.fma(t24, t22, 0.01857089), t22, -0.03315824)
    t26 = tl.fma(tl.fma(t25, t22, 0.046869826), t22, -0.050520755)
    t27 = tl.fma(tl.fma(t26, t22, 0.034048136), t22, 0.007689907)
    t28 = tl.fma(tl.fma(t27, t22, -0.06981055), t22, 0.11649756)
    t29 = t19 + 0.5
    t30 = tl.div_rn(1.0, t29)
    t31 = (t28 + 0.5) * t30
    t32 = negate32(t31)
    t33 = t29 - t19
    t34 = tl.fma(t32, (t19 - (t29 - t33)) + (0.5 - t33), tl.fma(t32, t29, 0.5) + t28)
    t35 = tl.where(t20, tl.div_rn(0.5641896, t19), tl.fma(t34, t30, t31))
    t36 = tl.where(t0, tl.fma(t17 * t18, 2.0, negate32(t35)), t35)
    t37 = 1.0 - tl.div_rn(8.0, x0 + 4.0)
    t38 = tl.fma(tl.fma(3.818035e-05, t37, 0.00014915316), t37, -0.0005032232)
    t39 = tl.fma(tl.fma(t38, t37, -0.00037529523), t37, 0.0022342924)
    t40 = tl.fma(tl.fma(t39, t37, -0.0016228452), t37, -0.003208394)
    t41 = tl.fma(tl.fma(t40, t37, 0.009124847), t37, -0.008715756)
    t42 = tl.fma(tl.fma(t41, t37, -0.0065070833), t37, 0.036619503)
    t43 = tl.fma(tl.fma(t42, t37, -0.06406943), t37, 0.058149505)
    t44 = tl.fma(tl.fma(t43, t37, 0.004453211), t37, -0.1167089)
    t45 = tl.div_rn(tl.fma(t44, t37, 0.59094226), x0 + 1.0)
    t46 = tl.where(t0, tl.fma(x0, t36, -0.5641896), negate32(t45) * t36)
    return x1 * (2.0 * t46)


@triton.jit
def erfcx_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
