# Written by `opforge generate`, format 1. Do not edit.
# logaddexp2(float32, float32) -> float32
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
    t5 = tl.where(t4 < -160.0, -160.0, t4)
    t6 = tl.where(160.0 < t5, 160.0, t5)
    t7 = tl.fma(t6, 1.0, 1.2583166e+07)
    t8 = (t6 - (t7 - 1.2583166e+07)) * 0.6931472
    t9 = t8 * t8
    t10 = tl.fma(0.0013882524, t9, tl.fma(0.008366557, t8, 0.0416672))
    t11 = tl.fma(t10, t9, tl.fma(0.16666543, t8, 0.49999997))
    t12 = as_uint32(t7)
    t13 = t12 >> 1
    t14 = as_float32(t13 << 23)
    t15 = tl.fma(tl.fma(t9, t11, t8), t14, t14) * as_float32((t12 - t13) << 23)
    t16 = (as_int32(t15 + 1.0) - 0x3f400000) >> 23
    t17 = t16.to(tl.float32)
    t18 = as_float32(t0 - (t16 << 23))
    t19 = tl.fma(t15, t18, t18 - 1.0)
    t20 = tl.div_rn(t19, t19 + 2.0)
    t21 = t20 * t20
    t22 = tl.fma(tl.fma(0.30360553, t21, 0.39957827), t21, 0.6666695)
    t23 = tl.fma(t20, tl.fma(t21, t22, negate32(t19)), t17 * -1.9046542e-09)
    t24 = as_int32(tl.fma(t17, 0.6931472, t19 + t23)) & 0x7fffffff
    t25 = as_int32(t15)
    t26 = ~((-1.0 < t15) & (t15 < 1.2676506e+30))
    t36 = as_float32(t24 | (t25 & -0x80000000))
    if anywhere(t26):
        t27 = (t25 - 0x3f400000) >> 23
        t28 = t27.to(tl.float32)
        t29 = as_float32(t25 - (t27 << 23)) - 1.0
        t30 = tl.div_rn(t29, t29 + 2.0)
        t31 = t30 * t30
        t32 = tl.fma(tl.fma(0.30360553, t31, 0.39957827), t31, 0.6666695)
        t33 = tl.fma(t30, tl.fma(t31, t32, negate32(t29)), t28 * -1.9046542e-09)
        t34 = tl.where(t15 < -1.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), t15)
        t35 = tl.where((0.0 < t15) & (t15 < float("inf")), tl.fma(t28, 0.6931472, t29 + t33), tl.where(t15 == -1.0, float("-inf"), t34))
        t36 = tl.where(t26, t35, t36)
    return tl.where(t1, x1, x0) + (t36 * 1.442695)


@triton.jit
def logaddexp2_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
