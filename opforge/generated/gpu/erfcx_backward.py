# Written by `opforge generate`, format 1. Do not edit.
# erfcx_backward(float32, float32) -> float32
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
    t0 = x0 < 0.0
    t1 = x0 * x0
    t2 = at_most(170.18, at_least(-170.18, t1))
    t3 = as_int32(t2 * 1.442695)
    t4 = as_float32(t3 & 0x7fffffff)
    t5 = tl.where(t4 < 8.388608e+06, (t4 + 8.388608e+06) - 8.388608e+06, t4)
    t6 = as_float32(as_int32(t5) | (t3 & -0x80000000))
    t7 = tl.fma(t6, -0.6931472, t2)
    t8 = tl.where(as_float32(as_int32(t1) & 0x7fffffff) < 170.18, tl.fma(x0, x0, negate32(t1)), 0.0)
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
    t19 = at_most(1.8446744e+19, t18)
    t20 = tl.fma(tl.div_rn(t19, t19 + 4.0), 2.0, -1.0)
    t21 = tl.fma(tl.fma(5.629158e-05, t20, -0.00012396365), t20, -0.00035219605)
    t22 = tl.fma(tl.fma(t21, t20, 0.0025404522), t20, -0.0081177745)
    t23 = tl.fma(tl.fma(t22, t20, 0.01857089), t20, -0.03315824)
    t24 = tl.fma(tl.fma(t23, t20, 0.046869826), t20, -0.050520755)
    t25 = tl.fma(tl.fma(t24, t20, 0.034048136), t20, 0.007689907)
    t26 = tl.fma(tl.fma(t25, t20, -0.06981055), t20, 0.11649756)
    t27 = t18 + 0.5
    t28 = tl.div_rn(1.0, t27)
    t29 = (t26 + 0.5) * t28
    t30 = negate32(t29)
    t31 = t27 - t18
    t32 = tl.fma(t30, (t18 - (t27 - t31)) + (0.5 - t31), tl.fma(t30, t27, 0.5) + t26)
    t33 = tl.where(1.8446744e+19 < t18, tl.div_rn(0.5641896, t18), tl.fma(t32, t28, t29))
    t34 = tl.where(t0, tl.fma(t16 * t17, 2.0, negate32(t33)), t33)
    t35 = 1.0 - tl.div_rn(8.0, x0 + 4.0)
    t36 = tl.fma(tl.fma(3.818035e-05, t35, 0.00014915316), t35, -0.0005032232)
    t37 = tl.fma(tl.fma(t36, t35, -0.00037529523), t35, 0.0022342924)
    t38 = tl.fma(tl.fma(t37, t35, -0.0016228452), t35, -0.003208394)
    t39 = tl.fma(tl.fma(t38, t35, 0.009124847), t35, -0.008715756)
    t40 = tl.fma(tl.fma(t39, t35, -0.0065070833), t35, 0.036619503)
    t41 = tl.fma(tl.fma(t40, t35, -0.06406943), t35, 0.058149505)
    t42 = tl.fma(tl.fma(t41, t35, 0.004453211), t35, -0.1167089)
    t43 = tl.div_rn(tl.fma(t42, t35, 0.59094226), x0 + 1.0)
    t44 = tl.where(t0, tl.fma(x0, t34, -0.5641896), negate32(t43) * t34)
    return x1 * (2.0 * t44)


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
