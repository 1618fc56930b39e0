# Written by `opforge generate`, format 1. Do not edit.
# cosh_backward(float32, float32) -> float32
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
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


@triton.jit
def element(x0, x1):
    t0 = as_int32(x0)
    t1 = as_float32(t0 & 0x7fffffff)
    t2 = t1 * t1
    t3 = tl.fma(0.000203774, t2 * t2, tl.fma(0.008330211, t2, 0.16666718))
    t4 = at_most(120.0, at_least(-120.0, t1))
    t5 = tl.fma(t4, 1.442695, 1.2583165e+07)
    t6 = t5 - 1.2583165e+07
    t7 = tl.fma(t6, 1.9046542e-09, tl.fma(t6, -0.6931472, t4))
    t8 = t7 * t7
    t9 = tl.fma(0.0013882524, t8, tl.fma(0.008366557, t7, 0.0416672))
    t10 = tl.fma(t9, t8, tl.fma(0.16666543, t7, 0.49999997))
    t11 = as_uint32(t5)
    t12 = t11 >> 1
    t13 = as_float32(t12 << 23)
    t14 = tl.fma(tl.fma(t8, t10, t7), t13, t13) * as_float32((t11 - t12) << 23)
    t15 = tl.where(t1 < 1.0, tl.fma(t1 * t2, t3, t1), t14 - tl.div_rn(0.25, t14))
    t16 = x1 * as_float32(as_int32(t15) | (t0 & -0x80000000))
    return t16


@triton.jit
def cosh_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x1 = tl.load(p1 + start + i)
        y0 = element(x0, x1)
        tl.store(p2 + start + i, y0)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x1 = tl.load(p1 + start + i, inside)
        y0 = element(x0, x1)
        tl.store(p2 + start + i, y0, inside)
