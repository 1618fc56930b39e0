# Written by `opforge generate`, format 1. Do not edit.
# softplus_backward(float32, float64 number, float64 number, float32) -> float32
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
def element(x0, x1, x2, x3):
    t0 = x1.to(tl.float32)
    t1 = x2.to(tl.float32)
    t2 = x0 * t0
    t3 = t1 < t2
    t4 = ~t3
    t5 = as_float32(as_int32(t2) | -0x80000000)
    t6 = tl.where(t5 < -112.0, -112.0, t5)
    t7 = tl.fma(t6, 1.442695, 1.2583079e+07)
    t8 = t7 - 1.2583079e+07
    t9 = tl.fma(t8, 1.9046542e-09, tl.fma(t8, -0.6931472, t6))
    t10 = t9 * t9
    t11 = tl.fma(0.0013882524, t10, tl.fma(0.008366557, t9, 0.0416672))
    t12 = tl.fma(t11, t10, tl.fma(0.16666543, t9, 0.49999997))
    t13 = tl.fma(t10, t12, t9)
    t14 = as_float32(as_uint32(t7) << 23)
    t15 = tl.where(0.0 < t2, 1.0995116e+12, tl.fma(t13, t14, t14))
    t16 = tl.div_rn(t15, tl.fma(t13, t14, t14 + 1.0995116e+12))
    t17 = negate32(negate32(tl.div_rn(x3, t0)) * t16) * t0
    t18 = tl.where(t3 | t4, tl.where(t3, x3, 0.0) + tl.where(t4, t17, 0.0), 0.0)
    return t18


@triton.jit
def softplus_backward_kernel(p0, p1, p2, x1, x2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
        x3 = tl.load(p1 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
        x3 = tl.load(p1 + start + i, inside)
    y0 = element(x0, x1, x2, x3)
    if left == BLOCK:
        tl.store(p2 + start + i, y0)
    else:
        tl.store(p2 + start + i, y0, inside)
