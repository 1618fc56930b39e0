# Written by `opforge generate`, format 1. Do not edit.
# logsigmoid(float32) -> float32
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
def element(x0):
    t0 = as_int32(tl.full((), 1.0, tl.float32))
    t1 = negate32(x0)
    t2 = as_float32(as_int32(x0) | -0x80000000)
    t3 = tl.where(t2 < -112.0, -112.0, t2)
    t4 = tl.fma(t3, 1.442695, 1.2583079e+07)
    t5 = t4 - 1.2583079e+07
    t6 = tl.fma(t5, 1.9046542e-09, tl.fma(t5, -0.6931472, t3))
    t7 = t6 * t6
    t8 = tl.fma(0.0013882524, t7, tl.fma(0.008366557, t6, 0.0416672))
    t9 = tl.fma(t8, t7, tl.fma(0.16666543, t6, 0.49999997))
    t10 = as_float32(as_uint32(t4) << 23)
    t11 = tl.fma(tl.fma(t7, t9, t6), t10, t10) * 9.094947e-13
    t12 = (as_int32(t11 + 1.0) - 0x3f400000) >> 23
    t13 = t12.to(tl.float32)
    t14 = as_float32(t0 - (t12 << 23))
    t15 = tl.fma(t11, t14, t14 - 1.0)
    t16 = tl.div_rn(t15, t15 + 2.0)
    t17 = t16 * t16
    t18 = tl.fma(tl.fma(0.30360553, t17, 0.39957827), t17, 0.6666695)
    t19 = tl.fma(t16, tl.fma(t17, t18, negate32(t15)), t13 * -1.9046542e-09)
    t20 = tl.where(t1 < 0.0, 0.0, t1) + tl.fma(t13, 0.6931472, t15 + t19)
    return negate32(t20)


@triton.jit
def logsigmoid_kernel(p0, p1, n, BLOCK: tl.constexpr):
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
