# Written by `opforge generate`, format 1. Do not edit.
# xlogy_backward(float32, float32, float32) -> float32, float32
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
def element(x0, x1, x2):
    t0 = x0 == 0.0
    t1 = (1.1754943508222875e-38 <= x1) & (x1 < float("inf"))
    t2 = as_int32(x1)
    t3 = (t2 - 0x3f400000) >> 23
    t4 = t3.to(tl.float32)
    t5 = as_float32(t2 - (t3 << 23)) - 1.0
    t6 = tl.div_rn(t5, t5 + 2.0)
    t7 = t6 * t6
    t8 = tl.fma(tl.fma(0.30360553, t7, 0.39957827), t7, 0.6666695)
    t9 = tl.fma(t6, tl.fma(t7, t8, negate32(t5)), t4 * -1.9046542e-09)
    t10 = ~t1
    t22 = tl.fma(t4, 0.6931472, t5 + t9)
    if anywhere(t10):
        t11 = as_int32(x1 * 1.1529215e+18)
        t12 = (t11 - 0x3f400000) >> 23
        t13 = t12.to(tl.float32) - 60.0
        t14 = as_float32(t11 - (t12 << 23)) - 1.0
        t15 = tl.div_rn(t14, t14 + 2.0)
        t16 = t15 * t15
        t17 = tl.fma(tl.fma(0.30360553, t16, 0.39957827), t16, 0.6666695)
        t18 = tl.fma(t15, tl.fma(t16, t17, negate32(t14)), t13 * -1.9046542e-09)
        t19 = x1 == 0.0
        t20 = tl.where(x1 < 0.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), x1)
        t21 = tl.where((0.0 < x1) & (x1 < 1.1754943508222875e-38), tl.fma(t13, 0.6931472, t14 + t18), tl.where(t19, float("-inf"), t20))
        t22 = tl.where(t10, t21, t22)
    t23 = tl.where((x2 == 0.0) & (x1 == x1), 0.0, x2 * t22)
    t24 = x1 == 0.0
    t25 = x2 * tl.where(t0 & t24, 0.0, tl.div_rn(x0, x1))
    return tl.where(t0 & (x1 <= 0.0), 0.0, t23), t25


@triton.jit
def xlogy_backward_kernel(p0, p1, p2, p3, p4, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        x2 = tl.load(p2 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        x2 = tl.load(p2 + start + i, inside)
    y0, y1 = element(x0, x1, x2)
    if left == BLOCK:
        tl.store(p3 + start + i, y0)
        tl.store(p4 + start + i, y1)
    else:
        tl.store(p3 + start + i, y0, inside)
        tl.store(p4 + start + i, y1, inside)
