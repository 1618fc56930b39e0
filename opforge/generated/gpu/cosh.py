# Written by `opforge generate`, format 1. Do not edit.
# cosh(float32) -> float32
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
def element(x0):
    t0 = as_float32(as_int32(x0) & 0x7fffffff)
    t1 = tl.where(t0 < -120.0, -120.0, t0)
    t2 = tl.where(120.0 < t1, 120.0, t1)
    t3 = tl.fma(t2, 1.442695, 1.2583165e+07)
    t4 = t3 - 1.2583165e+07
    t5 = tl.fma(t4, 1.9046542e-09, tl.fma(t4, -0.6931472, t2))
    t6 = t5 * t5
    t7 = tl.fma(0.0013882524, t6, tl.fma(0.008366557, t5, 0.0416672))
    t8 = tl.fma(t7, t6, tl.fma(0.16666543, t5, 0.49999997))
    t9 = as_uint32(t3)
    t10 = t9 >> 1
    t11 = as_float32(t10 << 23)
    t12 = tl.fma(tl.fma(t6, t8, t5), t11, t11) * as_float32((t9 - t10) << 23)
    return t12 + tl.div_rn(0.25, t12)


@triton.jit
def cosh_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
