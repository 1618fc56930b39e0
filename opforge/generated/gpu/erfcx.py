# Written by `opforge generate`, format 1. Do not edit.
# erfcx(float32) -> float32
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
    t0 = x0 * x0
    t1 = tl.where(t0 < -170.18, -170.18, t0)
    t2 = tl.where(170.18 < t1, 170.18, t1)
    t3 = as_int32(t2 * 1.442695)
    t4 = as_float32(t3 & 0x7fffffff)
    t5 = tl.where(t4 < 8.388608e+06, (t4 + 8.388608e+06) - 8.388608e+06, t4)
    t6 = as_float32(as_int32(t5) | (t3 & -0x80000000))
    t7 = tl.fma(t6, -0.6931472, t2)
    t8 = tl.where(as_float32(as_int32(t0) & 0x7fffffff) < 170.18, tl.fma(x0, x0, negate32(t0)), 0.0)
    t9 = tl.fma(t6, 1.9046542e-09, t8)
    t10 = t7 + t9
    t11 = 1.0 + t10
    t12 = tl.fma(tl.fma(0.00019857919, t10, 0.0013933837), t10, 0.008333361)
    t13 = tl.fma(tl.fma(t12, t10, 0.041666463), t10, 0.16666667)
    t14 = tl.fma(t10 * t10, tl.fma(t13, t10, 0.5), tl.fma(t9 - (t10 - t7), t11, t10 - (t11 - 1.0)))
    t15 = tl.floor(t6 * 0.5)
    t16 = (t11 + t14) * as_float32(as_int32(t15 + 8.388735e+06) << 23)
    t17 = as_float32(as_int32((t6 - t15) + 8.388735e+06) << 23)
    t18 = as_float32(as_int32(x0) & 0x7fffffff)
    t19 = 1.8446744e+19 < t18
    t20 = tl.where(t19, 1.8446744e+19, t18)
    t21 = tl.fma(tl.div_rn(t20, t20 + 4.0), 2.0, -1.0)
    t22 = tl.fma(tl.fma(5.629158e-05, t21, -0.00012396365), t21, -0.00035219605)
    t23 = tl.fma(tl.fma(t22, t21, 0.0025404522), t21, -0.0081177745)
    t24 = tl.fma(tl.fma(t23, t21, 0.01857089), t21, -0.03315824)
    t25 = tl.fma(tl.fma(t24, t21, 0.046869826), t21, -0.050520755)
    t26 = tl.fma(tl.fma(t25, t21, 0.034048136), t21, 0.007689907)
    t27 = tl.fma(tl.fma(t26, t21, -0.06981055), t21, 0.11649756)
    t28 = t18 + 0.5
    t29 = tl.div_rn(1.0, t28)
    t30 = (t27 + 0.5) * t29
    t31 = negate32(t30)
    t32 = t28 - t18
    t33 = tl.fma(t31, (t18 - (t28 - t32)) + (0.5 - t32), tl.fma(t31, t28, 0.5) + t27)
    t34 = tl.where(t19, tl.div_rn(0.5641896, t18), tl.fma(t33, t29, t30))
    t35 = tl.where(x0 < 0.0, tl.fma(t16 * t17, 2.0, negate32(t34)), t34)
    return t35


@triton.jit
def erfcx_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
