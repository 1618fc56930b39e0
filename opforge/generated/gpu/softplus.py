# Written by `opforge generate`, format 1. Do not edit.
# softplus(float32, float64 number, float64 number) -> float32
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
    t0 = x1.to(tl.float32)
    t1 = x2.to(tl.float32)
    t2 = as_int32(tl.full((), 1.0, tl.float32))
    t3 = x0 * t0
    t4 = as_float32(as_int32(t3) | -0x80000000)
    t5 = tl.where(t4 < -112.0, -112.0, t4)
    t6 = tl.fma(t5, 1.442695, 1.2583079e+07)
    t7 = t6 - 1.2583079e+07
    t8 = tl.fma(t7, 1.9046542e-09, tl.fma(t7, -0.6931472, t5))
    t9 = t8 * t8
    t10 = tl.fma(0.0013882524, t9, tl.fma(0.008366557, t8, 0.0416672))
    t11 = tl.fma(t10, t9, tl.fma(0.16666543, t8, 0.49999997))
    t12 = as_float32(as_uint32(t6) << 23)
    t13 = tl.fma(tl.fma(t9, t11, t8), t12, t12) * 9.094947e-13
    t14 = (as_int32(t13 + 1.0) - 0x3f400000) >> 23
    t15 = t14.to(tl.float32)
    t16 = as_float32(t2 - (t14 << 23))
    t17 = tl.fma(t13, t16, t16 - 1.0)
    t18 = tl.div_rn(t17, t17 + 2.0)
    t19 = t18 * t18
    t20 = tl.fma(tl.fma(0.30360553, t19, 0.39957827), t19, 0.6666695)
    t21 = tl.fma(t18, tl.fma(t19, t20, negate32(t17)), t15 * -1.9046542e-09)
    t22 = tl.where(t3 < 0.0, 0.0, t3) + tl.fma(t15, 0.6931472, t17 + t21)
    t23 = tl.where(t1 < t3, x0, tl.div_rn(negate32(negate32(t22)), t0))
    return t23


@triton.jit
def softplus_kernel(p0, p1, x1, x2, n, BLOCK: tl.constexpr):
    i = tl.arange(0, BLOCK)
    start = tl.program_id(0).to(tl.int64) * BLOCK
    left = tl.minimum(n - start, BLOCK).to(tl.int32)
    inside = i < left
    if left == BLOCK:
        x0 = tl.load(p0 + start + i)
    else:
        x0 = tl.load(p0 + start + i, inside)
    y0 = element(x0, x1, x2)
    if left == BLOCK:
        tl.store(p1 + start + i, y0)
    else:
        tl.store(p1 + start + i, y0, inside)
