# Written by `opforge generate`, format 1. Do not edit.
# mish_backward(float32, float32) -> float32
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
def element(x0, x1):
    t0 = 0.0 < x0
    t1 = as_float32(as_int32(x0) | -0x80000000)
    t2 = tl.where(t1 < -112.0, -112.0, t1)
    t3 = tl.fma(t2, 1.442695, 1.2583079e+07)
    t4 = t3 - 1.2583079e+07
    t5 = tl.fma(t4, 1.9046542e-09, tl.fma(t4, -0.6931472, t2))
    t6 = t5 * t5
    t7 = tl.fma(0.0013882524, t6, tl.fma(0.008366557, t5, 0.0416672))
    t8 = tl.fma(t7, t6, tl.fma(0.16666543, t5, 0.49999997))
    t9 = as_float32(as_uint32(t3) << 23)
    t10 = tl.fma(tl.fma(t6, t8, t5), t9, t9)
    t11 = t10 * 9.094947e-13
    t12 = tl.where(t0, t11 + t11, t11 + 2.0)
    t13 = (t2 * tl.fma(t11, 4.0, 4.0)) * tl.where(t0, t11, 1.0)
    t14 = tl.where(t0, tl.fma(t12, t11 + 1.0, 1.0), tl.fma(t12, t11, 2.0))
    t15 = tl.div_rn(t10 * (t12 + tl.div_rn(t13, t14)), t14 * 1.0995116e+12)
    return x1 * tl.where(t0, 1.0 - t15, t15)


@triton.jit
def mish_backward_kernel(p0, p1, p2, n, BLOCK: tl.constexpr):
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
