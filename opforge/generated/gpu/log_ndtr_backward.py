# Written by `opforge generate`, format 1. Do not edit.
# log_ndtr_backward(float32, float32) -> float32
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
    t1 = x0 * -0.5
    t2 = t1 * x0
    t3 = tl.where(t2 < -170.18, -170.18, t2)
    t4 = tl.where(170.18 < t3, 170.18, t3)
    t5 = as_int32(t4 * 1.442695)
    t6 = as_float32(t5 & 0x7fffffff)
    t7 = tl.where(t6 < 8.388608e+06, (t6 + 8.388608e+06) - 8.388608e+06, t6)
    t8 = as_float32(as_int32(t7) | (t5 & -0x80000000))
    t9 = tl.fma(t8, -0.6931472, t4)
    t10 = tl.where(as_float32(as_int32(t2) & 0x7fffffff) < 170.18, tl.fma(t1, x0, negate32(t2)), 0.0)
    t11 = tl.fma(t8, 1.9046542e-09, t10)
    t12 = t9 + t11
    t13 = 1.0 + t12
    t14 = tl.fma(tl.fma(0.00019857919, t12, 0.0013933837), t12, 0.008333361)
    t15 = tl.fma(tl.fma(t14, t12, 0.041666463), t12, 0.16666667)
    t16 = tl.fma(t12 * t12, tl.fma(t15, t12, 0.5), tl.fma(t11 - (t12 - t9), t13, t12 - (t13 - 1.0)))
    t17 = tl.floor(t8 * 0.5)
    t18 = (t13 + t16) * as_float32(as_int32(t17 + 8.388735e+06) << 23)
    t19 = as_float32(as_int32((t8 - t17) + 8.388735e+06) << 23)
    t20 = t18 * t19
    t21 = as_float32(as_int32(x0) & 0x7fffffff) * 0.70710677
    t22 = 1.8446744e+19 < t21
    t23 = tl.where(t22, 1.8446744e+19, t21)
    t24 = tl.fma(tl.div_rn(t23, t23 + 4.0), 2.0, -1.0)
    t25 = tl.fma(tl.fma(5.629158e-05, t24, -0.00012396365), t24, -0.00035219605)
    t26 = tl.fma(tl.fma(t25, t24, 0.0025404522), t24, -0.0081177745)
    t27 = tl.fma(tl.fma(t26, t24, 0.01857089), t24, -0.03315824)
    t28 = tl.fma(tl.fma(t27, t24, 0.046869826), t24, -0.050520755)
    t29 = tl.fma(tl.fma(t28, t24, 0.034048136), t24, 0.007689907)
    t30 = tl.fma(tl.fma(t29, t24, -0.06981055), t24, 0.11649756)
    t31 = t21 + 0.5
    t32 = tl.div_rn(1.0, t31)
    t33 = (t30 + 0.5) * t32
    t34 = negate32(t33)
    t35 = t31 - t21
    t36 = tl.fma(t34, (t21 - (t31 - t35)) + (0.5 - t35), tl.fma(t34, t31, 0.5) + t30)
    t37 = tl.where(t22, tl.div_rn(0.5641896, t21), tl.fma(t36, t32, t33))
    t38 = 0.5 * t37
    t39 = tl.where(t0, t38, tl.fma(negate32(t38), t20, 1.0))
    t40 = tl.div_rn(tl.where(t0, 0.3989423, 0.3989423 * t20), t39)
    return x1 * t40


@triton.jit
def log_ndtr_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
