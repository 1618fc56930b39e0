# Written by `opforge generate`, format 1. Do not edit.
# log2(float32) -> float32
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
    t0 = (1.1754943508222875e-38 <= x0) & (x0 < float("inf"))
    t1 = as_int32(x0)
    t2 = (t1 - 0x3f400000) >> 23
    t3 = as_float32(t1 - (t2 << 23)) - 1.0
    t4 = tl.div_rn(t3, t3 + 2.0)
    t5 = t4 * t4
    t6 = tl.fma(tl.fma(0.30360553, t5, 0.39957827), t5, 0.6666695)
    t7 = tl.fma(t4 * 1.442695, tl.fma(t5, t6, negate32(t3)), t3 * 1.925963e-08)
    t8 = tl.fma(t2.to(tl.float32), 1.0, tl.fma(t3, 1.442695, t7))
    t9 = ~t0
    t20 = t8
    if anywhere(t9):
        t10 = as_int32(x0 * 1.1529215e+18)
        t11 = (t10 - 0x3f400000) >> 23
        t12 = as_float32(t10 - (t11 << 23)) - 1.0
        t13 = tl.div_rn(t12, t12 + 2.0)
        t14 = t13 * t13
        t15 = tl.fma(tl.fma(0.30360553, t14, 0.39957827), t14, 0.6666695)
        t16 = tl.fma(t13 * 1.442695, tl.fma(t14, t15, negate32(t12)), t12 * 1.925963e-08)
        t17 = tl.fma(t11.to(tl.float32) - 60.0, 1.0, tl.fma(t12, 1.442695, t16))
        t18 = tl.where(x0 < 0.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), x0)
        t19 = tl.where((0.0 < x0) & (x0 < 1.1754943508222875e-38), t17, tl.where(x0 == 0.0, float("-inf"), t18))
        t20 = tl.where(t9, t19, t20)
    return t20


@triton.jit
def log2_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
