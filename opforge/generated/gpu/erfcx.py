# Written by `opforge generate`, format 1. Do not edit.
# erfcx(float32) -> float32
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
def element(x0):
    t0 = x0 * x0
    t1 = at_most(170.18, at_least(-170.18, t0))
    t2 = as_int32(t1 * 1.442695)
    t3 = as_float32(t2 & 0x7fffffff)
    t4 = tl.where(t3 < 8.388608e+06, (t3 + 8.388608e+06) - 8.388608e+06, t3)
    t5 = as_float32(as_int32(t4) | (t2 & -0x80000000))
    t6 = tl.fma(t5, -0.6931472, t1)
    t7 = tl.where(as_float32(as_int32(t0) & 0x7fffffff) < 170.18, tl.fma(x0, x0, negate32(t0)), 0.0)
    t8 = tl.fma(t5, 1.9046542e-09, t7)
    t9 = t6 + t8
    t10 = 1.0 + t9
    t11 = tl.fma(tl.fma(0.00019857919, t9, 0.0013933837), t9, 0.008333361)
    t12 = tl.fma(tl.fma(t11, t9, 0.041666463), t9, 0.16666667)
    t13 = tl.fma(t9 * t9, tl.fma(t12, t9, 0.5), tl.fma(t8 - (t9 - t6), t10, t9 - (t10 - 1.0)))
    t14 = tl.floor(t5 * 0.5)
    t15 = (t10 + t13) * as_float32(as_int32(t14 + 8.388735e+06) << 23)
    t16 = as_float32(as_int32((t5 - t14) + 8.388735e+06) << 23)
    t17 = as_float32(as_int32(x0) & 0x7fffffff)
    t18 = at_most(1.8446744e+19, t17)
    t19 = tl.fma(tl.div_rn(t18, t18 + 4.0), 2.0, -1.0)
    t20 = tl.fma(tl.fma(5.629158e-05, t19, -0.00012396365), t19, -0.00035219605)
    t21 = tl.fma(tl.fma(t20, t19, 0.0025404522), t19, -0.0081177745)
    t22 = tl.fma(tl.fma(t21, t19, 0.01857089), t19, -0.03315824)
    t23 = tl.fma(tl.fma(t22, t19, 0.046869826), t19, -0.050520755)
    t24 = tl.fma(tl.fma(t23, t19, 0.034048136), t19, 0.007689907)
    t25 = tl.fma(tl.fma(t24, t19, -0.06981055), t19, 0.11649756)
    t26 = t17 + 0.5
    t27 = tl.div_rn(1.0, t26)
    t28 = (t25 + 0.5) * t27
    t29 = negate32(t28)
    t30 = t26 - t17
    t31 = tl.fma(t29, (t17 - (t26 - t30)) + (0.5 - t30), tl.fma(t29, t26, 0.5) + t25)
    t32 = tl.where(1.8446744e+19 < t17, tl.div_rn(0.5641896, t17), tl.fma(t31, t27, t28))
    t33 = tl.where(x0 < 0.0, tl.fma(t15 * t16, 2.0, negate32(t32)), t32)
    return t33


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
