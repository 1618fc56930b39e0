# Written by `opforge generate`, format 1. Do not edit.
# elu_backward(float32, float64 number, float32) -> float32
import triton
import triton.language as tl


@triton.jit
def as_float32(x):
    return x.to(tl.float32, bitcast=True)


@triton.jit
def as_uint32(x):
    return x.to(tl.uint32, bitcast=True)


@triton.jit
def element(x0, x1, x2):
    t0 = x1.to(tl.float32)
    t1 = x0 <= 0.0
    t2 = ~t1
    t3 = tl.where(x0 < -120.0, -120.0, x0)
    t4 = tl.where(120.0 < t3, 120.0, t3)
    t5 = tl.fma(t4, 1.442695, 1.2583166e+07)
    t6 = t5 - 1.2583166e+07
    t7 = tl.fma(t6, 1.9046542e-09, tl.fma(t6, -0.6931472, t4))
    t8 = t7 * t7
    t9 = tl.fma(0.0013882524, t8, tl.fma(0.008366557, t7, 0.0416672))
    t10 = tl.fma(t9, t8, tl.fma(0.16666543, t7, 0.49999997))
    t11 = as_uint32(t5)
    t12 = t11 >> 1
    t13 = as_float32(t12 << 23)
    t14 = tl.fma(tl.fma(t8, t10, t7), t13, t13) * as_float32((t11 - t12) << 23)
    t15 = tl.where(t2, x2, 0.0) + tl.where(t1, (x2 * t0) * t14, 0.0)
    return tl.where(t2 | t1, t15, 0.0)


@triton.jit
def elu_backward_kernel(p0, p1, p2, x1, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x2 = tl.load(p1 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x2 = tl.load(p1 + start + i, inside)
    y0 = element(x0, x1, x2)
    if left == BLOCK:
        tl.store(p2 + start + i, y0)
    else:
        tl.store(p2 + start + i, y0, inside)
