# Written by `opforge generate`, format 1. Do not edit.
# entr_backward(float32, float32) -> float32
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
def element(x0, x1):
    t0 = (1.1754943508222875e-38 <= x0) & (x0 < float("inf"))
    t1 = as_int32(x0)
    t2 = (t1 - 0x3f400000) >> 23
    t3 = t2.to(tl.float32)
    t4 = as_float32(t1 - (t2 << 23)) - 1.0
    t5 = tl.div_rn(t4, t4 + 2.0)
    t6 = t5 * t5
    t7 = tl.fma(tl.fma(0.30360553, t6, 0.39957827), t6, 0.6666695)
    t8 = tl.fma(t5, tl.fma(t6, t7, negate32(t4)), t3 * -1.9046542e-09)
    t9 = ~t0
    t20 = tl.fma(t3, 0.6931472, t4 + t8)
    if anywhere(t9):
        t10 = as_int32(x0 * 1.1529215e+18)
        t11 = (t10 - 0x3f400000) >> 23
        t12 = t11.to(tl.float32) - 60.0
        t13 = as_float32(t10 - (t11 << 23)) - 1.0
        t14 = tl.div_rn(t13, t13 + 2.0)
        t15 = t14 * t14
        t16 = tl.fma(tl.fma(0.30360553, t15, 0.39957827), t15, 0.6666695)
        t17 = tl.fma(t14, tl.fma(t15, t16, negate32(t13)), t12 * -1.9046542e-09)
        t18 = tl.where(x0 < 0.0, as_float32(tl.full((), 0x7fc00000, tl.int32)), x0)
        t19 = tl.where((0.0 < x0) & (x0 < 1.1754943508222875e-38), tl.fma(t12, 0.6931472, t13 + t17), tl.where(x0 == 0.0, float("-inf"), t18))
        t20 = tl.where(t9, t19, t20)
    return negate32(x1) * (1.0 + t20)


@triton.jit
def entr_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
