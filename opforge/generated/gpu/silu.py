# Written by `opforge generate`, format 1. Do not edit.
# silu(float32) -> float32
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
    t0 = x0 < as_float32(tl.full((), -0x80000000, tl.int32))
    t1 = tl.where(t0, as_float32(tl.full((), -0x80000000, tl.int32)), x0)
    t2 = as_float32(as_int32(x0) | -0x80000000)
    t3 = tl.where(t2 < -112.0, -112.0, t2)
    t4 = tl.fma(t3, 1.442695, 1.2583079e+07)
    t5 = t4 - 1.2583079e+07
    t6 = tl.fma(t5, 1.9046542e-09, tl.fma(t5, -0.6931472, t3))
    t7 = t6 * t6
    t8 = tl.fma(0.0013882524, t7, tl.fma(0.008366557, t6, 0.0416672))
    t9 = tl.fma(t8, t7, tl.fma(0.16666543, t6, 0.49999997))
    t10 = tl.fma(t7, t9, t6)
    t11 = as_float32(as_uint32(t4) << 23)
    t12 = t3 * t11
    t13 = tl.div_rn(tl.fma(t10, t12, t12), tl.fma(t10, t11, t11 + 1.0995116e+12))
    return t1 + t13


@triton.jit
def silu_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
