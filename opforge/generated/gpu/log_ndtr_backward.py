# Written by `opforge generate`, format 1. Do not edit.
# log_ndtr_backward(float32, float32) -> float32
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
    t1 = x0 * -0.5
    t2 = t1 * x0
    t3 = at_most(170.18, at_least(-170.18, t2))
    t4 = as_int32(t3 * 1.442695)
    t5 = as_float32(t4 & 0x7fffffff)
    t6 = tl.where(t5 < 8.388608e+06, (t5 + 8.388608e+06) - 8.388608e+06, t5)
    t7 = as_float32(as_int32(t6) | (t4 & -0x80000000))
    t8 = tl.fma(t7, -0.6931472, t3)
    t9 = tl.where(as_float32(as_int32(t2) & 0x7fffffff) < 170.18, tl.fma(t1, x0, negate32(t2)), 0.0)
    t10 = tl.fma(t7, 1.9046542e-09, t9)
    t11 = t8 + t10
    t12 = 1.0 + t11
    t13 = tl.fma(tl.fma(0.00019857919, t11, 0.0013933837), t11, 0.008333361)
    t14 = tl.fma(tl.fma(t13, t11, 0.041666463), t11, 0.16666667)
    t15 = tl.fma(t11 * t11, tl.fma(t14, t11, 0.5), tl.fma(t10 - (t11 - t8), t12, t11 - (t12 - 1.0)))
    t16 = tl.floor(t7 * 0.5)
    t17 = (t12 + t15) * as_float32(as_int32(t16 + 8.388735e+06) << 23)
    t18 = as_float32(as_int32((t7 - t16) + 8.388735e+06) << 23)
    t19 = t17 * t18
    t20 = as_float32(as_int32(x0) & 0x7fffffff) * 0.70710677
    t21 = at_most(1.8446744e+19, t20)
    t22 = tl.fma(tl.div_rn(t21, t21 + 4.0), 2.0, -1.0)
    t23 = tl.fma(tl.fma(5.629158e-05, t22, -0.00012396365), t22, -0.00035219605)
    t24 = tl.fma(tl.fma(t23, t22, 0.0025404522), t22, -0.0081177745)
    t25 = tl.fma(tl.fma(t24, t22, 0.01857089), t22, -0.03315824)
    t26 = tl.fma(tl.fma(t25, t22, 0.046869826), t22, -0.050520755)
    t27 = tl.fma(tl.fma(t26, t22, 0.034048136), t22, 0.007689907)
    t28 = tl.fma(tl.fma(t27, t22, -0.06981055), t22, 0.11649756)
    t29 = t20 + 0.5
    t30 = tl.div_rn(1.0, t29)
    t31 = (t28 + 0.5) * t30
    t32 = negate32(t31)
    t33 = t29 - t20
    t34 = tl.fma(t32, (t20 - (t29 - t33)) + (0.5 - t33), tl.fma(t32, t29, 0.5) + t28)
    t35 = tl.where(1.8446744e+19 < t20, tl.div_rn(0.5641896, t20), tl.fma(t34, t30, t31))
    t36 = 0.5 * t35
    t37 = tl.where(t0, t36, tl.fma(negate32(t36), t19, 1.0))
    t38 = tl.div_rn(tl.where(t0, 0.3989423, 0.3989423 * t19), t37)
    return x1 * t38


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
