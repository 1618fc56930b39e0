# Written by `opforge generate`, format 1. Do not edit.
# logaddexp(float32, float32) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_int32(x):
    return x.to(tl.int32, bitcast=True)


@triton.jit
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


@triton.jit
def negate32(x):
    return (x.to(tl.int32, bitcast=True) ^ (-1 << 31)).to(tl.float32, bitcast=True)


@triton.jit
def anywhere(condition):
    if len(condition.shape) > 0:
        condition = tl.max(condition.to(tl.int32)) > 0
    return condition


@triton.jit
def element(x0, x1):
    t0 = as_int32(tl.full((), 1.0, tl.float32))
    t1 = x0 < x1
    t2 = as_float32(as_int32(x0) & 0x7fffffff) == float("inf")
    t3 = tl.where((x0 == x1) & t2, 0.0, x0 - x1)
    t4 = tl.where(t1, t3, negate32(t3))
    t5 = tl.where(t4 < -120.0, -120.0, t4)
    t6 = tl.where(120.0 < t5, 120.0, t5)
    t7 = tl.fma(t6, 1.442695, 1.2583166e+07)
    t8 = t7 - 1.2583166e+07
    t9 = tl.fma(t8, 1.9046542e-09, tl.fma(t8, -0.6931472, t6))
    t10 = t9 * t9
    t11 = tl.fma(0.0013882524, t10, tl.fma(0.008366557, t9, 0.0416672))
    t12 = tl.fma(t11, t10, tl.fma(0.16666543, t9, 0.49999997))
    t13 = as_uint32(t7)
    t14 = t13 >> 1
    t15 = as_float32(t14 << 23)
    t16 = tl.fma(tl.fma(t10, t12, t9), t15, t15) * as_float32((t13 - t14) << 23)
    t17 = (as_int32(t16 + 1.0) - 0x3f400000) >> 23
    t18 = t17.to(tl.float32)
    t19 = as_float32(t0 - (t17 << 23))
    t20 = tl.fma(t16, t19, t19 - 1.0)
    t21 = tl.div_rn(t20, t20 + 2.0)
    t22 = t21 * t21
    t23 = tl.fma(tl.fma(0.30360553, t22, 0.39957827), t22, 0.6666695)
    t24 = tl.fma(t21, tl.fma(t22, t23, negate32(t20)), t18 * -1.9046542e-09)
    t25 = as_int32(tl.fma(t18, 0.6931472, t20 + t24)) & 0x7fffffff
    t26 = as_int32(t16)
    t27 = ~((-1.0 < t16) & (t16 < 1.2676506e+30))
    t37 = as_float32(t25 | (t26 & -0x80000000))
    if anywhere(t27):
        t28 = (t26 - 0x3f400000) >> 23
        t29 = t28.to(tl.float32)
        t30 = as_float32(t26 - (t28 << 23)) - 1.0
        t31 = tl.div_rn(t30, t30 + 2.0)
        t32 = t31 * t31
        t33 = tl.fma(tl.fma(0.30360553, t32, 0.39957827), t32, 0.6666695)
        t34 = tl.fma(t31, tl.fma(t32, t33, negate32(t30)), t29 * -1.9046542e-09)
        t35 = tl.where(t16 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t16)
        t36 = tl.where((0.0 < t16) & (t16 < float("inf")), tl.fma(t29, 0.6931472, t30 + t34), tl.where(t16 == -1.0, float("-inf"), t35))
        t37 = tl.where(t27, t36, t37)
    return tl.where(t1, x1, x0) + t37


@triton.jit
def logaddexp_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
