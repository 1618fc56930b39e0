# Written by `opforge generate`, format 1. Do not edit.
# entr(float32) -> float32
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
def anywhere(condition):
    if len(condition.shape) > 0:
        condition = tl.max(condition.to(tl.int32)) > 0
    return condition


@triton.jit
def element(x0):
    t0 = x0 < 0.0
    t1 = x0 == 0.0
    t2 = (1.1754943508222875e-38 <= x0) & (x0 < float("inf"))
    t3 = as_int32(x0)
    t4 = (t3 - 0x3f400000) >> 23
    t5 = t4.to(tl.float32)
    t6 = as_float32(t3 - (t4 << 23)) - 1.0
    t7 = tl.div_rn(t6, t6 + 2.0)
    t8 = t7 * t7
    t9 = tl.fma(tl.fma(0.30360553, t8, 0.39957827), t8, 0.6666695)
    t10 = tl.fma(t7, tl.fma(t8, t9, negate32(t6)), t5 * -1.9046542e-09)
    t11 = ~t2
    t22 = tl.fma(t5, 0.6931472, t6 + t10)
    if anywhere(t11):
        t12 = as_int32(x0 * 1.1529215e+18)
        t13 = (t12 - 0x3f400000) >> 23
        t14 = t13.to(tl.float32) - 60.0
        t15 = as_float32(t12 - (t13 << 23)) - 1.0
        t16 = tl.div_rn(t15, t15 + 2.0)
        t17 = t16 * t16
        t18 = tl.fma(tl.fma(0.30360553, t17, 0.39957827), t17, 0.6666695)
        t19 = tl.fma(t16, tl.fma(t17, t18, negate32(t15)), t14 * -1.9046542e-09)
        t20 = tl.where(t0, as_float32(tl.full((), 0x7fc00000, tl.int32)), x0)
        t21 = tl.where((0.0 < x0) & (x0 < 1.1754943508222875e-38), tl.fma(t14, 0.6931472, t15 + t19), tl.where(t1, float("-inf"), t20))
        t22 = tl.where(t11, t21, t22)
    t23 = tl.where(t0, float("-inf"), tl.where(t1, 0.0, negate32(x0) * t22))
    return t23


@triton.jit
def entr_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
