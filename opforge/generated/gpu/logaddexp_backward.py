# Written by `opforge generate`, format 1. Do not edit.
# logaddexp_backward(float32, float32, float32) -> float32, float32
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
def element(x0, x1, x2):
    t0 = as_float32(as_int32(x0) & 0x7fffffff) == float("inf")
    t1 = tl.where((x0 == x1) & t0, 0.0, x0 - x1)
    t2 = as_float32(as_int32(t1) | -0x80000000)
    t3 = tl.where(t2 < -112.0, -112.0, t2)
    t4 = tl.fma(t3, 1.442695, 1.2583079e+07)
    t5 = t4 - 1.2583079e+07
    t6 = tl.fma(t5, 1.9046542e-09, tl.fma(t5, -0.6931472, t3))
    t7 = t6 * t6
    t8 = tl.fma(0.0013882524, t7, tl.fma(0.008366557, t6, 0.0416672))
    t9 = tl.fma(t8, t7, tl.fma(0.16666543, t6, 0.49999997))
    t10 = tl.fma(t7, t9, t6)
    t11 = as_float32(as_uint32(t4) << 23)
    t12 = tl.fma(t10, t11, t11)
    t13 = tl.fma(t10, t11, t11 + 1.0995116e+12)
    t14 = tl.div_rn(tl.where(0.0 < t1, 1.0995116e+12, t12), t13)
    t15 = tl.div_rn(tl.where(0.0 < negate32(t1), 1.0995116e+12, t12), t13)
    return x2 * t14, x2 * t15


@triton.jit
def logaddexp_backward_kernel(p0, p1, p2, p3, p4, n, BLOCK: tl.constexpr):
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
